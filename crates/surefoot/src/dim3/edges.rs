//! A segment against the three edges of a triangle at once, in closed form and with no branches.
//!
//! These kernels decide results, so they use only operations that every processor rounds alike.
//! `min` and `max` are not among them: they differ on the NaN of an edge that is parallel to something.

use fearless_simd::{dispatch, f64x4, mask64x4, prelude::*};
use glam::DVec3;

use super::closest::Closest;
use super::wide::Four;
use crate::simd;

/// Segments, measured from the start of the segment that they are tested against.
struct Edges<S: Simd> {
    start: Four<S>,
    along: Four<S>,
}

impl<S: Simd> Edges<S> {
    #[inline(always)]
    fn around(simd: S, &[a, b, c]: &[DVec3; 3], origin: DVec3) -> Self {
        let start = Four::of(simd, [a, b, c]);
        Self { start: start - Four::splat(simd, origin), along: Four::of(simd, [b, c, a]) - start }
    }
}

/// Also gives 0 for a NaN.
#[inline(always)]
fn within_ends<S: Simd>(simd: S, fraction: f64x4<S>) -> f64x4<S> {
    let fraction = fraction.simd_gt(0.0).select(fraction, f64x4::splat(simd, 0.0));
    fraction.simd_lt(1.0).select(fraction, f64x4::splat(simd, 1.0))
}

#[inline(always)]
fn is_within_ends<S: Simd>(fraction: f64x4<S>) -> mask64x4<S> {
    fraction.simd_ge(0.0) & fraction.simd_le(1.0)
}

/// The edge with the least value. The first wins a tie.
#[inline(always)]
fn least<S: Simd>(values: f64x4<S>) -> usize {
    let better = usize::from(values[1] < values[0]);
    if (values[2] < values[0]) & (values[2] < values[1]) { 2 } else { better }
}

/// The nearest points of a segment and the outline of a triangle, whose corners may coincide.
#[inline(never)]
pub fn closest(start: &DVec3, end: &DVec3, corners: &[DVec3; 3]) -> Closest {
    dispatch!(simd::level(), simd => closest_with(simd, *start, *end, corners))
}

#[inline(always)]
fn closest_with<S: Simd>(simd: S, start: DVec3, end: DVec3, corners: &[DVec3; 3]) -> Closest {
    let Edges { start: corner, along: edge } = Edges::around(simd, corners, start);
    let (per_edge, ahead) = (edge.squared().recip(), corner.dot(edge));
    let (on_edge, offset);
    if start == end {
        on_edge = corner + edge.times(within_ends(simd, -ahead * per_edge));
        offset = Four::splat(simd, DVec3::ZERO) - on_edge;
    } else {
        let spine = Four::splat(simd, end - start);
        let (across, shared) = (spine.cross(edge), spine.dot(edge));
        let on_lines = within_ends(simd, corner.cross(edge).dot(across) / across.squared());
        let along_edge = within_ends(simd, (shared * on_lines - ahead) * per_edge);
        let along_spine = (shared * along_edge + corner.dot(spine)) * spine.squared().recip();
        on_edge = corner + edge.times(along_edge);
        offset = spine.times(within_ends(simd, along_spine)) - on_edge;
    }
    let lane = least(offset.squared());
    Closest { offset: offset.lane(lane), on_b: start + on_edge.lane(lane) }
}

/// A capsule on a line: it is at `start + delta * fraction`, for every fraction.
pub struct Passage {
    pub start: DVec3,
    pub spine: DVec3,
    pub radius: f64,
    pub delta: DVec3,
}

/// Where a capsule on a line first meets the outline of a triangle: the fraction, which may be
/// negative, and the way from the edge to the spine.
#[inline(never)]
pub fn first_contact(passage: &Passage, corners: &[DVec3; 3]) -> Option<(f64, DVec3)> {
    dispatch!(simd::level(), simd => first_contact_with(simd, passage, corners))
}

/// The earliest contact so far with each edge, and how far along the edge and the spine it is.
struct Earliest<S: Simd> {
    fraction: f64x4<S>,
    along_edge: f64x4<S>,
    along_spine: f64x4<S>,
}

impl<S: Simd> Earliest<S> {
    /// A fraction that is NaN is a miss.
    #[inline(always)]
    fn offer(&mut self, fraction: f64x4<S>, along_edge: f64x4<S>, along_spine: f64x4<S>) {
        let is_earlier = fraction.simd_lt(self.fraction)
            & is_within_ends(along_edge)
            & is_within_ends(along_spine);
        self.fraction = is_earlier.select(fraction, self.fraction);
        self.along_edge = is_earlier.select(along_edge, self.along_edge);
        self.along_spine = is_earlier.select(along_spine, self.along_spine);
    }
}

/// A line from the origin along `delta`, against endless cylinders along `axis`.
struct Cylinders<S: Simd> {
    axis: Four<S>,
    /// Square to both the line and the axis.
    across: Four<S>,
    /// The part of the line's direction that is square to the axis, scaled.
    inward: Four<S>,
    axis_squared: f64x4<S>,
    widest: f64x4<S>,
    per_across: f64x4<S>,
    per_axis: f64x4<S>,
    drift: f64x4<S>,
}

impl<S: Simd> Cylinders<S> {
    #[inline(always)]
    fn new(axis: Four<S>, delta: Four<S>, radius: f64) -> Self {
        let (across, axis_squared) = (delta.cross(axis), axis.squared());
        Self {
            axis,
            across,
            inward: axis.cross(across),
            axis_squared,
            widest: across.squared() * (radius * radius),
            per_across: across.squared().recip(),
            per_axis: axis_squared.recip(),
            drift: delta.dot(axis),
        }
    }

    /// When the line enters the cylinder through `base`, and how far along the axis.
    #[inline(always)]
    fn entry(&self, base: Four<S>) -> (f64x4<S>, f64x4<S>) {
        let aside = base.dot(self.across);
        let half_chord = ((self.widest - aside * aside) * self.axis_squared).sqrt();
        let fraction = (base.dot(self.inward) - half_chord) * self.per_across;
        (fraction, (fraction * self.drift - base.dot(self.axis)) * self.per_axis)
    }
}

/// When a line from the origin along `delta` enters a ball.
#[inline(always)]
fn ball_entry<S: Simd>(centre: Four<S>, delta: Four<S>, radius: f64) -> f64x4<S> {
    let half_chord = (delta.squared() * (radius * radius) - centre.cross(delta).squared()).sqrt();
    (centre.dot(delta) - half_chord) * delta.squared().recip()
}

/// The places of the capsule's start at which it touches an edge are a parallelogram with rounded
/// sides and corners. Each lane tests the face, three of the sides and two of the corners, and
/// the next lane has the rest.
#[inline(always)]
fn first_contact_with<S: Simd>(
    simd: S,
    passage: &Passage,
    corners: &[DVec3; 3],
) -> Option<(f64, DVec3)> {
    let Edges { start: corner, along: edge } = Edges::around(simd, corners, passage.start);
    let (spine, delta) = (Four::splat(simd, passage.spine), Four::splat(simd, passage.delta));
    let (zero, one, radius) = (f64x4::splat(simd, 0.0), f64x4::splat(simd, 1.0), passage.radius);
    let never = f64x4::splat(simd, f64::INFINITY);
    let mut first = Earliest { fraction: never, along_edge: zero, along_spine: zero };

    let round_edge = Cylinders::new(edge, delta, radius);
    let (fraction, along_edge) = round_edge.entry(corner);
    first.offer(fraction, along_edge, zero);
    first.offer(ball_entry(corner, delta, radius), zero, zero);

    if passage.spine != DVec3::ZERO {
        let (fraction, along_edge) = round_edge.entry(corner - spine);
        first.offer(fraction, along_edge, one);
        first.offer(ball_entry(corner - spine, delta, radius), zero, one);
        let (fraction, back) = Cylinders::new(spine, delta, radius).entry(corner);
        first.offer(fraction, zero, -back);

        let face = edge.cross(spine);
        let (speed, per_face) = (delta.dot(face), face.squared().recip());
        let fraction =
            (corner.dot(face) - (face.squared().sqrt() * radius).copysign(speed)) / speed;
        let turned = (delta.times(fraction) - corner).cross(face);
        // Where the edge is as good as parallel to the spine, the sides leave no face between them.
        let is_open = face.squared().simd_gt(round_edge.axis_squared * spine.squared() * 1e-18);
        first.offer(
            is_open.select(fraction, never),
            -turned.dot(spine) * per_face,
            -turned.dot(edge) * per_face,
        );
    }

    let lane = least(first.fraction);
    let on_spine = delta.times(first.fraction) + spine.times(first.along_spine);
    let offset = on_spine - corner - edge.times(first.along_edge);
    (first.fraction[lane] < f64::INFINITY).then(|| (first.fraction[lane], offset.lane(lane)))
}
