//! The sieve for a shape that goes a long way.

use fearless_simd::{f32x8, prelude::*};
use glam::Vec3;

use super::body::Body;
use super::prisms::Prisms;
use super::{Sieve, Way};
use crate::dim3::packet::Packet;
use crate::dim3::wide::Eight;

#[derive(Clone, Copy)]
pub struct Far {
    body: Body,
    delta: Vec3,
    /// The unit vector along `delta`.
    heading: Vec3,
}

impl Far {
    #[inline(always)]
    pub fn new(body: Body, delta: Vec3) -> Self {
        Self { body, delta, heading: delta / delta.length() }
    }
}

impl Sieve for Far {
    #[inline(always)]
    fn sift<S: Simd>(&self, simd: S, packet: &Packet, limit: f32) -> (u64, f32x8<S>) {
        let body = &self.body;
        let seen = body.see(simd, packet, body.core().max_element() + body.radius);
        // The outline as seen along the way rules out most.
        let heading = Eight::splat(simd, self.heading);
        let radius = seen.blur * 2.0 + body.radius;
        let ([a, b, c], edges) = (seen.corners, seen.edges());
        let mut is_in_line = packet.used(simd);
        for (edge, start, opposite) in [(edges[0], a, c), (edges[1], b, a), (edges[2], c, b)] {
            let across = edge.cross(heading);
            let (near, far) = (across.dot(start), across.dot(opposite));
            let reach = body.core_reach(simd, across);
            let rounding = edge.abs().max_element() * seen.blur;
            let outside = near.min(far).max(-near.max(far)) - reach;
            is_in_line &= outside.simd_le(across.squared().sqrt() * radius + rounding);
        }
        if !is_in_line.any_true() {
            return (0, radius);
        }
        let mut prisms = Prisms::default();
        prisms.fill(&seen);
        let way = Way { from: Vec3::ZERO, delta: self.delta };
        prisms.meet(simd, (body, &way), is_in_line.to_bitmask(), limit)
    }
}
