//! The sieve for a shape that goes a long way.

use fearless_simd::{f32x8, mask32x8, prelude::*};
use glam::Vec3;

use super::Sieve;
use super::body::{Body, Seen, unit};
use crate::dim3::packet::Packet;
use crate::dim3::wide::Eight;

#[derive(Clone, Copy)]
pub struct Far {
    body: Body,
    delta: Vec3,
    /// The unit vector along `delta`.
    heading: Vec3,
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
        let pace = speed.abs().max(1e-28).copysign(speed).recip();
        let (first, second) = (low * pace, high * pace);
        self.enter = self.enter.max(first.min(second));
        self.exit = self.exit.min(first.max(second));
    }

    #[inline(always)]
    fn is_open(&self) -> mask32x8<S> {
        self.enter.simd_le(self.exit)
    }
}

impl Far {
    #[inline(always)]
    pub fn new(body: Body, delta: Vec3) -> Self {
        Self { body, delta, heading: delta / delta.length() }
    }

    /// How far all but the ball reaches along `axis`.
    #[inline(always)]
    fn reach<S: Simd>(&self, simd: S, axis: Eight<S>) -> f32x8<S> {
        self.body.with_box(simd, axis, axis.dot(Eight::splat(simd, self.body.half_spine)).abs())
    }

    /// Narrows the window to when the shadows of the body and the triangles on a unit axis overlap.
    #[inline(always)]
    fn separate<S: Simd>(&self, simd: S, window: &mut Window<S>, axis: Eight<S>, seen: &Seen<S>) {
        let (low, high) = seen.shadow(axis);
        let reach = self.reach(simd, axis) + (seen.blur + self.body.radius);
        window.narrow(low - reach, high + reach, axis.dot(Eight::splat(simd, self.delta)));
    }
}

impl Sieve for Far {
    #[inline(always)]
    fn sift<S: Simd>(&self, simd: S, packet: &Packet, limit: f32) -> (mask32x8<S>, f32x8<S>) {
        let outer = self.body.core() + self.body.radius;
        let seen = self.body.see(simd, packet, outer.max_element());
        let mut window = Window { enter: f32x8::splat(simd, 0.0), exit: f32x8::splat(simd, limit) };
        for axis in 0..3 {
            let (reach, speed) = (seen.blur + outer[axis], f32x8::splat(simd, self.delta[axis]));
            window.narrow(seen.low.0[axis] - reach, seen.high.0[axis] + reach, speed);
        }
        if !(window.is_open() & packet.used(simd)).any_true() {
            return (mask32x8::splat(simd, false), window.enter);
        }

        let edges = seen.edges();
        self.separate(simd, &mut window, unit(edges[0].cross(edges[1])), &seen);
        // The outline as seen along the way rules out most of the rest.
        let (heading, radius) =
            (Eight::splat(simd, self.heading), seen.blur * 2.0 + self.body.radius);
        let mut is_in_line = window.is_open();
        let [a, b, c] = seen.corners;
        for (edge, start, opposite) in [(edges[0], a, c), (edges[1], b, a), (edges[2], c, b)] {
            let across = edge.cross(heading);
            let (near, far) = (across.dot(start), across.dot(opposite));
            let outside = near.min(far).max(-near.max(far)) - self.reach(simd, across);
            is_in_line &= outside
                .simd_le(across.squared().sqrt() * radius + edge.abs().max_element() * seen.blur);
        }
        (is_in_line, window.enter)
    }
}
