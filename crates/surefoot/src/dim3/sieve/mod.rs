//! The SIMD tests that rule out the triangles of a packet together.
//!
//! They work in `f32` and allow for their own rounding, so they never rule out a triangle that is
//! met. The few that are left get the exact test, which alone decides any result.

mod body;
mod far;
mod gaps;
mod near;
mod prisms;
mod ray;
mod rough;

pub use body::{Body, Seen};
pub use far::Far;
use fearless_simd::{f32x8, prelude::*};
pub use gaps::Gaps;
pub use near::Near;
pub use prisms::Prisms;
pub use ray::Ray;
pub use rough::Rough;

use super::packet::Packet;
use crate::simd::LANES;

/// A number for each triangle, as it is stored.
type Column = [f32; LANES];

/// A body's way, measured from where the triangles are.
#[derive(Clone, Copy)]
pub struct Way {
    pub from: glam::Vec3,
    pub delta: glam::Vec3,
}

/// A way that is no longer on any axis has no direction in `f32`.
pub const SHORTEST_WAY: f32 = 1e-18;

/// Covers the rounding of a few sums and products, as a fraction of their largest term.
const ERROR: f32 = 8.0 * f32::EPSILON;

/// A test of a probe against a packet.
pub trait Sieve: Copy {
    /// A bit for each triangle that may be met by `limit`, and a fraction before which each is not.
    fn sift<S: Simd>(&self, simd: S, packet: &Packet, limit: f32) -> (u64, f32x8<S>);
}

/// Lets every triangle through, for a search that grows outward.
#[derive(Clone, Copy)]
pub struct Everything;

impl Sieve for Everything {
    #[inline(always)]
    fn sift<S: Simd>(&self, simd: S, packet: &Packet, _: f32) -> (u64, f32x8<S>) {
        (packet.used(simd).to_bitmask(), f32x8::splat(simd, 0.0))
    }
}
