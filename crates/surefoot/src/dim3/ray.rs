//! Rays and points against the convex pieces that are not aligned boxes.

use glam::{DVec3, Vec3};

use super::hull::Face;
use super::{Solid, closest, rounded};
use crate::geometry::{Convex, Core, Slack, Strike};
use crate::math::{Pose, smaller};
use crate::tolerance::NOISE;

pub fn holds(solid: &Solid, point: DVec3) -> bool {
    match solid.core {
        Core::Segment(..) => rounded::overlaps(&Convex::point(point), solid, 0.0),
        _ => cast_ray(solid, point, DVec3::ZERO).is_some(),
    }
}

#[inline(always)]
pub fn cast_ray(solid: &Solid, origin: DVec3, delta: DVec3) -> Option<Strike<Vec3>> {
    match &solid.core {
        Core::Facet(triangle) => triangle.cast_ray(origin, delta),
        _ => cast_at_volume(solid, origin, delta),
    }
}

fn cast_at_volume(solid: &Solid, origin: DVec3, delta: DVec3) -> Option<Strike<Vec3>> {
    let point = Convex::point(origin);
    let (enter, normal) = match &solid.core {
        Core::Turned(half, pose) => {
            let face = |axis: usize, sign: f64| Face {
                normal: DVec3::AXES[axis] * sign,
                offset: half[axis].into(),
            };
            clip((0..3).flat_map(|axis| [face(axis, 1.0), face(axis, -1.0)]), pose, origin, delta)?
        }
        Core::Hull(hull, pose) => clip(hull.faces.iter().copied(), pose, origin, delta)?,
        _ if solid.radius > 0.0 => {
            return rounded::sweep(&point, delta, solid, Slack::NONE);
        }
        _ => return None,
    };
    Some(if enter < 0.0 {
        Strike::inside(closest::separation(&point, solid))
    } else {
        Strike::at(enter, normal)
    })
}

/// Where the ray's line gets behind all the faces, if the ray itself is ever there.
fn clip(
    faces: impl Iterator<Item = Face>,
    pose: &Pose<Vec3>,
    origin: DVec3,
    delta: DVec3,
) -> Option<(f64, DVec3)> {
    // The rows of the true inverse, which the transpose of an `f32` rotation is not.
    let [x, y, z] = pose.rotation.axes.map(|axis| axis.as_dvec3());
    let rows = [y.cross(z), z.cross(x), x.cross(y)].map(|row| row / x.cross(y).dot(z));
    let to_world = |normal: DVec3| rows[0] * normal.x + rows[1] * normal.y + rows[2] * normal.z;
    let [start, heading] =
        [origin - pose.position, delta].map(|vector| DVec3::from(rows.map(|row| row.dot(vector))));
    let noise = (origin.abs().max_element() + start.abs().max_element()) * NOISE;

    let (mut enter, mut exit, mut entered) = (f64::NEG_INFINITY, f64::INFINITY, DVec3::ZERO);
    for Face { normal, offset } in faces {
        let height = start.dot(normal) - offset;
        let (height, rise) =
            (if height.abs() <= noise { 0.0 } else { height }, heading.dot(normal));
        if rise.abs() <= heading.abs().max_element() * NOISE {
            // On the face itself, the half-open rule of boxes decides.
            let leans_out = || {
                to_world(normal).to_array().into_iter().find(|part| part.abs() > 1e-9) > Some(0.0)
            };
            if height > 0.0 || (height == 0.0 && leans_out()) {
                return None;
            }
        } else if rise > 0.0 {
            exit = smaller(exit, -height / rise);
        } else if -height / rise > enter {
            (enter, entered) = (-height / rise, normal);
        }
    }
    (enter <= exit + NOISE && exit > 0.0 && enter <= 1.0)
        .then(|| (enter, to_world(entered).normalize_or_zero()))
}
