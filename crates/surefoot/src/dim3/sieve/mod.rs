//! The SIMD tests that rule out the triangles of a packet together.
//!
//! They work in `f32` and allow for their own rounding, so they never rule out a triangle that is
//! met. The few that are left get the exact test, which alone decides any result.

mod body;
mod far;
mod near;
mod ray;

pub use body::Body;
pub use far::Far;
use fearless_simd::{f32x8, mask32x8, prelude::*};
pub use near::Near;
pub use ray::Ray;

use super::packet::Packet;

/// Covers the rounding of a few sums and products, as a fraction of their largest term.
const ERROR: f32 = 8.0 * f32::EPSILON;

/// A test of a probe against a packet.
pub trait Sieve: Copy {
    /// The triangles that may be met by `limit`, and a fraction before which each is not.
    fn sift<S: Simd>(&self, simd: S, packet: &Packet, limit: f32) -> (mask32x8<S>, f32x8<S>);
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
