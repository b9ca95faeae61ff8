//! The axes that may part two sharp cores, and the cores' shadows on them, four axes at a time.
//!
//! This decides results, so it uses only operations that every processor rounds alike.

use std::ops::ControlFlow::{self, Continue};

use fearless_simd::{f64x4, mask64x4, prelude::*};
use glam::{DVec3, Vec3};

use super::Solid;
use super::hull::Crease;
use super::hull_columns::EDGES_AT_ONCE;
use super::wide::{Four, Wide};
use crate::geometry::Core;
use crate::math::{Each, Pose};
use crate::simd::set_bits;

/// Enough for all the axes of two boxes.
const BATCH: usize = 16;

pub type Flow = ControlFlow<()>;

#[inline(always)]
fn for_each_face(solid: &Solid, visit: &mut impl FnMut(DVec3) -> Flow) -> Flow {
    match &solid.core {
        Core::Aligned(_) => [DVec3::Y, DVec3::X, DVec3::Z].into_iter().try_for_each(visit),
        Core::Turned(_, pose) => {
            let [x, y, z] = pose.rotation.axes.each(|axis| axis.as_dvec3());
            [z.cross(x), y.cross(z), x.cross(y)].into_iter().try_for_each(visit)
        }
        Core::Segment(..) => Continue(()),
        Core::Hull(hull, pose) => {
            hull.faces.iter().try_for_each(|face| visit(pose.rotation.apply(face.normal)))
        }
        Core::Facet(triangle) => visit(triangle.normal),
    }
}

/// The directions of the edges of anything but a hull, with zeros for those that it lacks.
#[inline(always)]
fn plain_edges(solid: &Solid) -> Option<[DVec3; 3]> {
    match &solid.core {
        Core::Aligned(_) => Some(DVec3::AXES),
        Core::Turned(_, pose) => Some(pose.rotation.axes.each(|axis| axis.as_dvec3())),
        Core::Facet(triangle) => Some(triangle.edges().each(|(start, end)| end - start)),
        Core::Segment(start, end) => Some([end - start, DVec3::ZERO, DVec3::ZERO]),
        Core::Hull(..) => None,
    }
}

/// Calls `visit` with each edge of the solid that `other` can rest on.
#[inline(always)]
fn for_each_edge(
    solid: &Solid,
    other: Option<&Crease>,
    mut visit: impl FnMut(Crease) -> Flow,
) -> Flow {
    if let Core::Hull(hull, pose) = &solid.core {
        // Few of the edges pass, so the other is turned to meet them.
        let other = other.map(|edge| edge.turned(|it| pose.rotation.undo(it)));
        for (index, edges) in hull.edges.chunks(EDGES_AT_ONCE).enumerate() {
            let meeting = match &other {
                Some(other) => hull.columns.edges_meeting(index * EDGES_AT_ONCE, other),
                None => u64::MAX >> (EDGES_AT_ONCE - edges.len()),
            };
            for edge in set_bits(meeting) {
                visit(edges[edge].turned(|it| pose.rotation.apply(it)))?;
            }
        }
        return Continue(());
    }
    for direction in plain_edges(solid).unwrap_or_default() {
        if other
            .is_none_or(|edge| edge.faces[0].dot(direction) * edge.faces[1].dot(direction) <= 0.0)
        {
            visit(Crease { direction, faces: [DVec3::ZERO; 2] })?;
        }
    }
    Continue(())
}

/// Faces come first. Any axis is a true bound, so spare ones do no harm.
#[inline(always)]
fn for_each_axis(a: &Solid, b: &Solid, mut test: impl FnMut(DVec3) -> Flow) -> Flow {
    for_each_face(b, &mut test)?;
    for_each_face(a, &mut test)?;
    let is_flat = |solid: &Solid| matches!(solid.core, Core::Facet(_) | Core::Segment(..));
    let are_flat = is_flat(a) && is_flat(b);
    // A point has no edge to cross with a triangle's.
    if let (Core::Facet(triangle), Some(_)) = (&a.core, b.as_point()) {
        for (start, end) in triangle.edges() {
            test((end - start).cross(triangle.normal))?;
        }
    }
    if let Some((own, others)) = plain_edges(a).zip(plain_edges(b)) {
        for own in own {
            for other in others {
                let axis = own.cross(other);
                test(axis)?;
                // Flat cores in one plane are parted only by axes within that plane.
                if are_flat {
                    test(axis.cross(own))?;
                    test(axis.cross(other))?;
                }
            }
        }
        return Continue(());
    }
    // A hull's edges are searched together, so the other's are the ones to go through.
    let (a, b) = if plain_edges(b).is_some() { (b, a) } else { (a, b) };
    for_each_edge(a, None, |own| {
        for_each_edge(b, Some(&own), |other| {
            let axis = own.direction.cross(other.direction);
            // Edges of two hulls that face the same way are on the far sides.
            let outward = |edge: &Crease| (edge.faces[0] + edge.faces[1]).dot(axis);
            if outward(&own) * outward(&other) > 0.0 { Continue(()) } else { test(axis) }
        })
    })
}

/// Some axes of any length, with zeros after the last.
#[derive(Default)]
#[repr(C, align(32))]
pub struct Batch {
    parts: [[f64; BATCH]; 3],
    len: usize,
}

/// Calls `visit` with all the axes that may part the two.
#[inline(never)]
pub fn for_each_batch(a: &Solid, b: &Solid, visit: &mut dyn FnMut(&Batch) -> Flow) -> Flow {
    let mut batch = Batch::default();
    for_each_axis(
        a,
        b,
        #[inline(always)]
        |axis| {
            if batch.len == BATCH {
                batch.pass_on(visit)?;
            }
            for (column, part) in batch.parts.iter_mut().zip(axis.to_array()) {
                column[batch.len % BATCH] = part;
            }
            batch.len += 1;
            Continue(())
        },
    )?;
    visit(&batch)
}

/// Four unit axes, and the range of displacements of the first core along each at which the shadows
/// of the cores overlap.
#[derive(Clone, Copy)]
pub struct Spans<S: Simd> {
    pub axis: Four<S>,
    pub low: f64x4<S>,
    pub high: f64x4<S>,
    /// The other lanes mean nothing.
    pub is_axis: mask64x4<S>,
}

impl Batch {
    #[inline(never)]
    fn pass_on(&mut self, visit: &mut dyn FnMut(&Self) -> Flow) -> Flow {
        visit(self)?;
        *self = Self::default();
        Continue(())
    }

    #[inline(always)]
    pub fn for_each_span<S: Simd>(
        &self,
        simd: S,
        (a, b): (&Solid, &Solid),
        mut visit: impl FnMut(Spans<S>) -> Flow,
    ) -> Flow {
        for first in (0..self.len.min(BATCH)).step_by(4) {
            let axis = Wide([0, 1, 2].each(
                #[inline(always)]
                |part| f64x4::from_slice(simd, &self.parts[part][first..first + 4]),
            ));
            let length = axis.squared().sqrt();
            // Dividing keeps a vector along an axis exact.
            let axis = Wide(axis.0.each(
                #[inline(always)]
                |part| part / length,
            ));
            let ((a_low, a_high), (b_low, b_high)) = (shadow(simd, a, axis), shadow(simd, b, axis));
            let is_axis = length.simd_gt(0.0);
            visit(Spans { axis, low: b_low - a_high, high: b_high - a_low, is_axis })?;
        }
        Continue(())
    }
}

/// The least and the most of the core's points along each axis.
#[inline(always)]
fn shadow<S: Simd>(simd: S, solid: &Solid, axis: Four<S>) -> (f64x4<S>, f64x4<S>) {
    let (centre, low, high) = match &solid.core {
        Core::Aligned(bounds) => {
            let reach = along(simd, bounds.size(), absolute(axis)) * 0.5;
            (bounds.centre(), -reach, reach)
        }
        Core::Turned(half, pose) => {
            let reach = along(simd, half.as_dvec3(), absolute(undone(simd, pose, axis)));
            (pose.position, -reach, reach)
        }
        Core::Segment(start, end) => {
            let reach = along(simd, end - start, axis).abs() * 0.5;
            (start.midpoint(*end), -reach, reach)
        }
        Core::Facet(triangle) => return span(simd, triangle.corners.into_iter(), axis),
        Core::Hull(hull, pose) => {
            let vertices = hull.vertices.iter().map(|vertex| vertex.as_dvec3());
            let (low, high) = span(simd, vertices, undone(simd, pose, axis));
            (pose.position, low, high)
        }
    };
    let centre = along(simd, centre, axis);
    (centre + low, centre + high)
}

#[inline(always)]
fn along<S: Simd>(simd: S, vector: DVec3, axis: Four<S>) -> f64x4<S> {
    Four::splat(simd, vector).dot(axis)
}

#[inline(always)]
fn absolute<S: Simd>(Wide([x, y, z]): Four<S>) -> Four<S> {
    Wide([x.abs(), y.abs(), z.abs()])
}

/// The axes in the coordinates of a shape.
#[inline(always)]
fn undone<S: Simd>(simd: S, pose: &Pose<Vec3>, axis: Four<S>) -> Four<S> {
    Wide(pose.rotation.axes.each(
        #[inline(always)]
        |own| along(simd, own.as_dvec3(), axis),
    ))
}

#[inline(always)]
fn span<S: Simd>(
    simd: S,
    points: impl Iterator<Item = DVec3>,
    axis: Four<S>,
) -> (f64x4<S>, f64x4<S>) {
    let (mut low, mut high) =
        (f64x4::splat(simd, f64::INFINITY), f64x4::splat(simd, f64::NEG_INFINITY));
    for point in points {
        // Not `min` and `max`, which differ between processors on zeros.
        let height = along(simd, point, axis);
        low = low.simd_lt(height).select(low, height);
        high = high.simd_gt(height).select(high, height);
    }
    (low, high)
}
