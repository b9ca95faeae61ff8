//! What the sieves know of a shape.

use fearless_simd::{f32x8, mask32x8, prelude::*};
use glam::{Vec3, Vec3A};

use super::{ERROR, Rough};
use crate::dim3::packet::Packet;
use crate::dim3::wide::{Eight, Wide};
use crate::math::Each;

/// The sum of a box, a segment and a ball, any of which may be nothing.
#[derive(Clone, Copy)]
pub struct Body {
    centre: Vec3,
    /// Half the box, unless that is only rounding.
    half: Option<Vec3>,
    pub half_spine: Vec3,
    pub radius: f32,
    /// What the packet's corners are multiplied by.
    scale: Option<Vec3>,
}

/// A part of a body's spine, in halves of the whole from its centre.
pub struct Dip<S: Simd> {
    middle: f32x8<S>,
    half: f32x8<S>,
}

/// The triangles of a packet, measured from a body's centre.
pub struct Seen<S: Simd> {
    pub corners: [Eight<S>; 3],
    pub low: Eight<S>,
    pub high: Eight<S>,
    /// The most that rounding can put a distance out.
    pub blur: f32x8<S>,
}

impl Body {
    /// The shape of a probe, shifted by `offset`.
    #[inline(always)]
    pub fn of(rough: &Rough, offset: Vec3A, scale: Option<Vec3>) -> Self {
        let ulp = (rough.magnitude() + offset.abs()).max_element() * f32::EPSILON;
        let half = (rough.high - rough.low) * 0.5 - rough.half_spine.abs() - rough.radius;
        Self {
            centre: ((rough.low + rough.high) * 0.5 + offset).into(),
            half: (half.max_element() > 3.0 * ulp).then(|| half.max(Vec3A::ZERO).into()),
            half_spine: rough.half_spine.into(),
            // The diagonal of the box that is left out, with the rounding of that and of the centre.
            radius: rough.radius + 12.0 * ulp,
            scale,
        }
    }

    /// A ball or a capsule, whose centre has been rounded once.
    #[inline(always)]
    pub fn round(centre: Vec3A, half_spine: Vec3A, radius: f32) -> Self {
        let ulp = ((centre.abs() + half_spine.abs()).max_element() + radius) * f32::EPSILON;
        Self { centre: centre.into(), ..Self::new(None, half_spine.into(), radius + 4.0 * ulp) }
    }

    /// A shape that is measured from its own centre.
    #[inline(always)]
    pub fn new(half: Option<Vec3>, half_spine: Vec3, radius: f32) -> Self {
        Self { centre: Vec3::ZERO, half, half_spine, radius, scale: None }
    }

    /// Half the size of the box round all but the ball.
    #[inline(always)]
    pub fn core(&self) -> Vec3 {
        self.half.unwrap_or(Vec3::ZERO) + self.half_spine.abs()
    }

    /// How far it reaches along a unit vector.
    #[inline(always)]
    pub fn reach(&self, direction: Vec3) -> f32 {
        let of_box = self.half.map_or(0.0, |half| half.dot(direction.abs()));
        of_box + self.half_spine.dot(direction).abs() + self.radius
    }

    /// How far all but the ball reaches along `axis`.
    #[inline(always)]
    pub fn core_reach<S: Simd>(&self, simd: S, axis: Eight<S>) -> f32x8<S> {
        self.with_box(simd, axis, axis.dot(Eight::splat(simd, self.half_spine)).abs())
    }

    #[inline(always)]
    fn with_box<S: Simd>(&self, simd: S, axis: Eight<S>, reach: f32x8<S>) -> f32x8<S> {
        match self.half {
            Some(half) => reach + axis.abs().dot(Eight::splat(simd, half)),
            None => reach,
        }
    }

    /// Only the part of the spine that dips to within the radius of a plane can meet the triangle
    /// in it. The plane is on the `side` along its normal, and the ball reaches `depth` past it.
    #[inline(always)]
    pub fn dip<S: Simd>(
        &self,
        simd: S,
        normal: Eight<S>,
        side: f32x8<S>,
        depth: f32x8<S>,
    ) -> Dip<S> {
        let tilt = normal.dot(Eight::splat(simd, self.half_spine));
        let half = (depth / (tilt.abs() * 2.0 + 1e-30)).min(1.0);
        Dip { middle: (-half + 1.0).copysign(tilt * side), half }
    }

    /// As [`Self::core_reach`], for the part that dips.
    #[inline(always)]
    pub fn dip_reach<S: Simd>(&self, simd: S, dip: &Dip<S>, axis: Eight<S>) -> f32x8<S> {
        let lean = axis.dot(Eight::splat(simd, self.half_spine));
        self.with_box(simd, axis, lean * dip.middle + lean.abs() * dip.half)
    }

    /// `size` is the most that the body reaches from its centre.
    #[inline(always)]
    pub fn see<S: Simd>(&self, simd: S, packet: &Packet, size: f32) -> Seen<S> {
        let mut corners = packet.wide(simd);
        if let Some(scale) = self.scale {
            corners = corners.each(
                #[inline(always)]
                |Wide([x, y, z])| Wide([x * scale.x, y * scale.y, z * scale.z]),
            );
        }
        let centre = Eight::splat(simd, self.centre);
        Seen::of(
            corners.each(
                #[inline(always)]
                |corner| corner - centre,
            ),
            size,
        )
    }
}

impl<S: Simd> Seen<S> {
    /// `size` is the largest length, other than the corners', whose rounding matters.
    #[inline(always)]
    pub fn of([a, b, c]: [Eight<S>; 3], size: f32) -> Self {
        let (low, high) = (a.min(b).min(c), a.max(b).max(c));
        let farthest = high.max_element().max(-low.min_element());
        Self { corners: [a, b, c], low, high, blur: (farthest + size) * (2.0 * ERROR) }
    }

    #[inline(always)]
    pub fn edges(&self) -> [Eight<S>; 3] {
        let [a, b, c] = self.corners;
        [b - a, c - b, a - c]
    }

    /// Whether a point is straight above or below each, but for rounding. `face` is the cross
    /// product of the first two edges.
    #[inline(always)]
    pub fn is_under(&self, face: Eight<S>, point: Eight<S>) -> mask32x8<S> {
        let (edges, corners) = (self.edges(), self.corners);
        let [a, b, c] = [0, 1, 2].each(
            #[inline(always)]
            |index| edges[index].cross(face).dot(corners[index] - point).simd_ge(0.0),
        );
        a & b & c
    }

    /// The least and the most of the corners along `axis`.
    #[inline(always)]
    pub fn shadow(&self, axis: Eight<S>) -> (f32x8<S>, f32x8<S>) {
        let [a, b, c] = self.corners.each(
            #[inline(always)]
            |corner| axis.dot(corner),
        );
        (a.min(b).min(c), a.max(b).max(c))
    }
}

/// Of length one or, where `f32` cannot hold the square, shorter. A short axis rules out less.
#[inline(always)]
pub fn unit<S: Simd>(axis: Eight<S>) -> Eight<S> {
    axis.times((axis.squared().sqrt() + 1e-18).recip())
}
