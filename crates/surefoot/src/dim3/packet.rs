//! Eight triangles, and the SIMD tests that rule them out together.
//!
//! These tests work in `f32` and allow for their own rounding, so they never rule out a triangle
//! that is met. The few that are left get the exact test, which alone decides any result.

use fearless_simd::{f32x8, mask32x8, prelude::*};
use glam::Vec3;

use super::wide::{Eight, Wide};
use crate::math::Each;
use crate::simd::LANES;

/// Covers the rounding of a few sums and products, as a fraction of their largest term.
const ERROR: f32 = 8.0 * f32::EPSILON;

#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(64))]
pub struct Packet {
    /// By corner, then by axis.
    pub corners: [[[f32; LANES]; 3]; 3],
    /// Each triangle's index in the mesh, or [`Packet::UNUSED`].
    pub triangles: [u32; LANES],
}

impl Packet {
    pub const UNUSED: u32 = u32::MAX;

    #[inline]
    pub fn of(triangles: impl Iterator<Item = (u32, [Vec3; 3])>) -> Self {
        let mut packet = Self { triangles: [Self::UNUSED; LANES], ..Self::default() };
        for (lane, (index, corners)) in triangles.enumerate() {
            packet.triangles[lane] = index;
            for (columns, corner) in packet.corners.iter_mut().zip(corners) {
                for axis in 0..3 {
                    columns[axis][lane] = corner[axis];
                }
            }
        }
        packet
    }

    #[inline(always)]
    pub fn triangle(&self, lane: usize) -> [Vec3; 3] {
        [0, 1, 2].each(
            #[inline(always)]
            |corner| {
                let [x, y, z] = &self.corners[corner];
                Vec3::new(x[lane % LANES], y[lane % LANES], z[lane % LANES])
            },
        )
    }

    #[inline(always)]
    pub fn used<S: Simd>(&self, simd: S) -> mask32x8<S> {
        !fearless_simd::u32x8::load_array_ref(simd, &self.triangles).simd_eq(Self::UNUSED)
    }

    #[inline(always)]
    fn column<S: Simd>(&self, simd: S, corner: usize, axis: usize) -> f32x8<S> {
        f32x8::load_array_ref(simd, &self.corners[corner][axis])
    }
}

/// A test of a probe against a packet.
pub trait Sieve: Copy {
    /// The triangles that may be met by `limit`, and a fraction before which each is not.
    fn sift<S: Simd>(&self, simd: S, packet: &Packet, limit: f32) -> (mask32x8<S>, f32x8<S>);
}

/// A ray, in a frame that is sheared so that the ray runs down its third axis.
#[derive(Clone, Copy)]
pub struct Ray {
    axes: [usize; 3],
    origin: [f32; 3],
    shear: [f32; 2],
    pace: f32,
    /// How far the true ray may be from this one.
    blur: f32,
}

impl Ray {
    #[inline(always)]
    pub fn new(origin: Vec3, delta: Vec3, blur: f32) -> Self {
        let main = crate::math::Vector::max_axis(delta.abs());
        let axes = [[1, 2, 0], [2, 0, 1], [0, 1, 2]][main];
        let (origin, delta) = (origin.to_array(), delta.to_array());
        let pace = 1.0 / delta[main];
        Self {
            axes,
            origin: axes.each(|axis| origin[axis]),
            shear: [delta[axes[0]] * pace, delta[axes[1]] * pace],
            pace,
            blur,
        }
    }

    #[inline(always)]
    fn project<S: Simd>(&self, simd: S, packet: &Packet, corner: usize) -> Eight<S> {
        let depth = packet.column(simd, corner, self.axes[2].min(2)) - self.origin[2];
        let x = packet.column(simd, corner, self.axes[0].min(2)) - self.origin[0];
        let y = packet.column(simd, corner, self.axes[1].min(2)) - self.origin[1];
        Wide([x - depth * self.shear[0], y - depth * self.shear[1], depth])
    }
}

impl Sieve for Ray {
    #[inline(always)]
    fn sift<S: Simd>(&self, simd: S, packet: &Packet, limit: f32) -> (mask32x8<S>, f32x8<S>) {
        let (a, b, c) = (
            self.project(simd, packet, 0),
            self.project(simd, packet, 1),
            self.project(simd, packet, 2),
        );
        let (low, high) = (a.min(b).min(c), a.max(b).max(c));
        let size = high.abs().max(low.abs());
        let blur = size.max_element() * ERROR + self.blur;
        // Twice the area that the ray makes with each edge. Inside, they all have one sign.
        let areas = Wide([a.0[0], b.0[0], c.0[0]]).cross(Wide([a.0[1], b.0[1], c.0[1]])).0;
        let doubt = (size.0[0] + size.0[1] + blur) * blur * 2.0;
        let is_inside = areas[0].min(areas[1]).min(areas[2]).simd_ge(-doubt)
            | areas[0].max(areas[1]).max(areas[2]).simd_le(doubt);
        let (first, second) = ((low.0[2] - blur) * self.pace, (high.0[2] + blur) * self.pace);
        let enter = first.min(second);
        (is_inside & enter.simd_le(limit) & first.max(second).simd_ge(0.0), enter)
    }
}

/// A moving shape that is the sum of a box, a segment and a ball, any of which may be nothing.
#[derive(Clone, Copy)]
pub struct Body {
    pub centre: Vec3,
    pub half: Vec3,
    pub half_spine: Vec3,
    pub radius: f32,
    pub delta: Vec3,
    /// What the packet's corners are multiplied by.
    pub scale: Vec3,
}

/// The fractions between which the body may be meeting each triangle.
struct Window<S: Simd> {
    enter: f32x8<S>,
    exit: f32x8<S>,
}

impl<S: Simd> Window<S> {
    /// Narrows to when a shadow that moves at `speed` is between `low` and `high`.
    #[inline(always)]
    fn narrow(&mut self, low: f32x8<S>, high: f32x8<S>, speed: f32x8<S>) {
        let pace = speed.abs().max(1e-30).copysign(speed).recip();
        let (first, second) = (low * pace, high * pace);
        self.enter = self.enter.max(first.min(second));
        self.exit = self.exit.min(first.max(second));
    }

    #[inline(always)]
    fn is_open(&self) -> mask32x8<S> {
        self.enter.simd_le(self.exit)
    }
}

impl Body {
    #[inline(always)]
    fn corner<S: Simd>(&self, simd: S, packet: &Packet, corner: usize) -> Eight<S> {
        let scaled = Wide([
            packet.column(simd, corner, 0) * self.scale.x,
            packet.column(simd, corner, 1) * self.scale.y,
            packet.column(simd, corner, 2) * self.scale.z,
        ]);
        scaled - Eight::splat(simd, self.centre)
    }

    /// Narrows the window to when the shadows of the body and the triangles on `axis` overlap.
    #[inline(always)]
    fn separate<S: Simd>(
        &self,
        simd: S,
        window: &mut Window<S>,
        axis: Eight<S>,
        corners: &[Eight<S>; 3],
        blur: f32x8<S>,
    ) {
        let (a, b, c) = (axis.dot(corners[0]), axis.dot(corners[1]), axis.dot(corners[2]));
        let reach = axis.abs().dot(Eight::splat(simd, self.half))
            + axis.dot(Eight::splat(simd, self.half_spine)).abs()
            + (axis.squared().sqrt() + 1e-18) * (blur + self.radius);
        window.narrow(
            a.min(b).min(c) - reach,
            a.max(b).max(c) + reach,
            axis.dot(Eight::splat(simd, self.delta)),
        );
    }
}

impl Sieve for Body {
    #[inline(always)]
    fn sift<S: Simd>(&self, simd: S, packet: &Packet, limit: f32) -> (mask32x8<S>, f32x8<S>) {
        let corners = [
            self.corner(simd, packet, 0),
            self.corner(simd, packet, 1),
            self.corner(simd, packet, 2),
        ];
        let [a, b, c] = corners;
        let (low, high) = (a.min(b).min(c), a.max(b).max(c));
        let outer = self.half + self.half_spine.abs() + self.radius;
        let size = low.abs().max(high.abs()).max_element() + outer.max_element();
        let blur = size * (2.0 * ERROR);

        let mut window = Window { enter: f32x8::splat(simd, 0.0), exit: f32x8::splat(simd, limit) };
        for axis in 0..3 {
            let reach = blur + outer[axis];
            window.narrow(
                low.0[axis] - reach,
                high.0[axis] + reach,
                f32x8::splat(simd, self.delta[axis]),
            );
        }
        // Scaled down, so that products of edges cannot overflow.
        let shrink = size.max(1e-18).recip();
        let edges = [b - a, c - b, a - c];
        let edges = [edges[0].times(shrink), edges[1].times(shrink), edges[2].times(shrink)];
        let normal = edges[0].cross(edges[1]);
        self.separate(simd, &mut window, normal, &corners, blur);
        if (window.is_open() & packet.used(simd)).any_true() {
            for edge in edges {
                self.separate(simd, &mut window, edge.cross(normal), &corners, blur);
            }
            // On a long way, the outline as seen along the way rules out most.
            if window.is_open().any_true() {
                let heading = Eight::splat(simd, self.delta / self.delta.abs().max_element());
                for edge in edges {
                    self.separate(simd, &mut window, edge.cross(heading), &corners, blur);
                }
            }
        }
        (window.is_open(), window.enter)
    }
}

/// All that a body covers on a short way, or on none. Its centre is the middle of the way.
#[derive(Clone, Copy)]
pub struct Nearby<const IS_MOVING: bool>(pub Body);

impl<const IS_MOVING: bool> Nearby<IS_MOVING> {
    /// How far the box and the way reach from the centre along `axis`.
    #[inline(always)]
    fn reach<S: Simd>(&self, simd: S, axis: Eight<S>) -> f32x8<S> {
        let of_box = axis.abs().dot(Eight::splat(simd, self.0.half));
        if IS_MOVING {
            of_box + axis.dot(Eight::splat(simd, self.0.delta * 0.5)).abs()
        } else {
            of_box
        }
    }
}

impl<const IS_MOVING: bool> Sieve for Nearby<IS_MOVING> {
    #[inline(always)]
    fn sift<S: Simd>(&self, simd: S, packet: &Packet, _: f32) -> (mask32x8<S>, f32x8<S>) {
        let (body, zero) = (&self.0, f32x8::splat(simd, 0.0));
        let (a, b, c) = (
            body.corner(simd, packet, 0),
            body.corner(simd, packet, 1),
            body.corner(simd, packet, 2),
        );
        let (low, high) = (a.min(b).min(c), a.max(b).max(c));
        let core = body.half + body.half_spine.abs() + body.delta.abs() * 0.5;
        let flipped = Eight::splat(simd, Vec3::ZERO) - high;
        let size = (Eight::splat(simd, Vec3::ZERO) - low).max(high).max_element()
            + (core.max_element() + body.radius);
        let blur = size * (2.0 * ERROR);
        let radius = blur + body.radius;
        let gaps =
            (low.max(flipped) - Eight::splat(simd, core)).max(Eight::splat(simd, Vec3::ZERO));
        let mut is_near = gaps.squared().simd_le(radius * radius) & packet.used(simd);
        if !is_near.any_true() {
            return (is_near, zero);
        }

        // Scaled down, so that products of edges cannot overflow.
        let shrink = size.max(1e-18).recip();
        let edges = [(b - a).times(shrink), (c - b).times(shrink), (a - c).times(shrink)];
        let normal = edges[0].cross(edges[1]);
        let normal = normal.times((normal.squared().sqrt() + 1e-18).recip());
        let heights = [normal.dot(a), normal.dot(b), normal.dot(c)];
        let (lowest, highest) = (
            heights[0].min(heights[1]).min(heights[2]),
            heights[0].max(heights[1]).max(heights[2]),
        );
        let half_spine = Eight::splat(simd, body.half_spine);
        let tilt = normal.dot(half_spine);
        let gap = lowest.max(-highest) - tilt.abs() - self.reach(simd, normal);
        is_near &= gap.simd_le(radius);

        // Only the part of the spine that dips to within the radius of the plane can meet the
        // triangle, and the less it dips the narrower the ball is there.
        let dipping = ((radius - gap) / (tilt.abs() * 2.0 + blur * 0.01 + 1e-30) * 1.02).min(1.0);
        let sunk = (-dipping + 1.0).copysign(tilt * (lowest + highest));
        let gap = (gap - blur).max(0.0);
        let width_squared = radius * radius - gap * gap;
        for (edge, on_edge, opposite) in [(edges[0], a, c), (edges[1], b, a), (edges[2], c, b)] {
            let inward = normal.cross(edge);
            let lean = inward.dot(half_spine);
            let outside = inward.dot(on_edge).min(inward.dot(opposite))
                - (lean * sunk + lean.abs() * dipping)
                - self.reach(simd, inward);
            is_near &= (outside * outside.abs()).simd_le(width_squared * edge.squared());
        }
        (is_near, zero)
    }
}

/// Lets every triangle through, for a search that grows outward.
#[derive(Clone, Copy)]
pub struct Everything;

impl Sieve for Everything {
    #[inline(always)]
    fn sift<S: Simd>(&self, simd: S, _: &Packet, _: f32) -> (mask32x8<S>, f32x8<S>) {
        (mask32x8::splat(simd, true), f32x8::splat(simd, 0.0))
    }
}
