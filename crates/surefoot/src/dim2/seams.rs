//! The cuts between the pieces of a concave polygon.
//!
//! A point or a segment can lie exactly on a cut. It then only touches the piece on either side,
//! although it is inside the polygon.

use glam::{DVec2, Vec2};

use super::outline::outward_normal;
use crate::geometry::{Convex, Core, Separation};
use crate::math::{Direction, larger, smaller};
use crate::tolerance::NOISE;

/// The two ends of a cut, each between its neighbours on the polygon's outline.
pub type Seam = [[Vec2; 3]; 2];

/// The way out along a cut, if one piece is a point or a segment that lies on a cut of the other.
#[inline(always)]
pub fn way_out(a: &Convex<Vec2>, b: &Convex<Vec2>) -> Option<Separation<Vec2>> {
    match (&a.core, &b.core) {
        (&Core::Segment(start, end), Core::Hull(..)) if a.radius == 0.0 => {
            along(b, start, end, 1.0)
        }
        (Core::Hull(..), &Core::Segment(start, end)) if b.radius == 0.0 => {
            along(a, start, end, -1.0)
        }
        _ => None,
    }
}

fn along(piece: &Convex<Vec2>, start: DVec2, end: DVec2, sign: f64) -> Option<Separation<Vec2>> {
    seams(piece).find_map(|[[_, from, _], [_, to, _]]| {
        let (cut, start, end) = (to - from, start - from, end - from);
        let noise = NOISE * from.abs().max(to.abs()).max_element();
        let off_line = larger(cut.perp_dot(start).abs(), cut.perp_dot(end).abs());
        if off_line > noise * cut.abs().max_element() {
            return None;
        }
        let forward = cut.unit()?;
        let (start, end) = (start.dot(forward), end.dot(forward));
        let (back, on) = (larger(start, end), cut.norm() - smaller(start, end));
        (smaller(back, on) > noise).then(|| Separation {
            distance: -smaller(back, on),
            normal: forward * if back < on { -sign } else { sign },
        })
    })
}

/// The normal of the outline that faces `delta` most, if `point` is where a cut meets it.
#[cold]
pub fn normal_at_end(piece: &Convex<Vec2>, point: DVec2, delta: DVec2) -> Option<DVec2> {
    let [before, at, after] = seams(piece).flatten().find(|end| end[1] == point)?;
    let (a, b) = (outward_normal(at - before)?, outward_normal(after - at)?);
    Some(if a.dot(delta) <= b.dot(delta) { a } else { b })
}

#[inline(always)]
fn seams(piece: &Convex<Vec2>) -> impl Iterator<Item = [[DVec2; 3]; 2]> {
    let hull = match &piece.core {
        Core::Hull(hull, pose) => Some((hull, pose)),
        _ => None,
    };
    let seams = hull.map_or(&[][..], |(hull, _)| &hull.seams);
    let place =
        move |point: Vec2| hull.map_or(DVec2::ZERO, |(_, pose)| pose.apply(point.as_dvec2()));
    seams.iter().map(move |seam| seam.map(|end| end.map(place)))
}
