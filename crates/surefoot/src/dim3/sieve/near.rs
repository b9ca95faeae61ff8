//! The sieve for a shape that goes a short way, or stays still.

use fearless_simd::{f32x8, prelude::*};
use glam::Vec3;

use super::Sieve;
use super::body::{Body, unit};
use crate::dim3::packet::Packet;
use crate::dim3::wide::Eight;

/// All that a body covers as it goes from `-half_way` to `half_way`.
#[derive(Clone, Copy)]
pub struct Near {
    pub body: Body,
    pub half_way: Option<Vec3>,
}

impl Near {
    /// `reach` with how far the way reaches along `axis` added.
    #[inline(always)]
    fn widen<S: Simd>(&self, simd: S, axis: Eight<S>, reach: f32x8<S>) -> f32x8<S> {
        match self.half_way {
            Some(way) => reach + axis.dot(Eight::splat(simd, way)).abs(),
            None => reach,
        }
    }
}

impl Sieve for Near {
    #[inline(always)]
    fn sift<S: Simd>(&self, simd: S, packet: &Packet, _: f32) -> (u64, f32x8<S>) {
        let (body, zero) = (&self.body, f32x8::splat(simd, 0.0));
        let core = body.core() + self.half_way.unwrap_or(Vec3::ZERO).abs();
        let seen = body.see(simd, packet, core.max_element() + body.radius);
        let radius = seen.blur + body.radius;
        let gaps = (seen.low - Eight::splat(simd, core)).max(Eight::splat(simd, -core) - seen.high);
        let gap_squared = gaps.max(Eight::splat(simd, Vec3::ZERO)).squared();
        let mut is_near = gap_squared.simd_le(radius * radius) & packet.used(simd);
        if !is_near.any_true() {
            return (0, zero);
        }

        let edges = seen.edges();
        let normal = unit(edges[0].cross(edges[1]));
        let (lowest, highest) = seen.shadow(normal);
        let gap = lowest.max(-highest) - self.widen(simd, normal, body.core_reach(simd, normal));
        is_near &= gap.simd_le(radius);
        if !is_near.any_true() {
            return (0, zero);
        }

        // The less that the ball dips into the plane, the narrower it is there.
        let dip = body.dip(simd, normal, lowest + highest, radius - gap);
        let gap = gap.max(0.0);
        let width_squared = radius * radius - gap * gap;
        for (edge, start) in edges.into_iter().zip(seen.corners) {
            let inward = normal.cross(edge);
            let outside =
                inward.dot(start) - self.widen(simd, inward, body.dip_reach(simd, &dip, inward));
            is_near &= (outside * outside.abs()).simd_le(width_squared * edge.squared());
        }
        (is_near.to_bitmask(), zero)
    }
}
