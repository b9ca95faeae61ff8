//! A plane between a moving body and a piece. Once measured, it settles most of the move's sweeps
//! against that piece with one dot product.

use crate::Space;
use crate::geometry::Convex;
use crate::math::{Vector, smaller};
use crate::tolerance::CLEARANCE;

/// The body is clear of the piece wherever its position is above `height` along `normal`.
#[derive(Clone, Copy, Debug)]
pub struct Clearance<V: Space> {
    normal: V::Precise,
    height: f64,
}

impl<V: Space> Clearance<V> {
    pub const UNKNOWN: Self = Self { normal: V::Precise::ZERO, height: f64::INFINITY };

    /// `body` is at the origin, and the plane leaves it the most room round `position`.
    #[inline(always)]
    pub fn of(body: &Convex<V>, position: V::Precise, piece: &Convex<V>) -> Self {
        // For other pairs a sweep costs no more than the measurement.
        if V::AXES == 2 || body.radius == 0.0 {
            return Self::UNKNOWN;
        }
        let error = (position.abs().max_element() + body.radius) * CLEARANCE;
        let normal = body.shifted(position).separation(piece).normal;
        Self { normal, height: piece.extent(normal) + body.extent(-normal) + error }
    }

    /// True only if the body is clear of the piece at `position`.
    #[inline(always)]
    pub fn has(&self, position: V::Precise) -> bool {
        V::AXES > 2 && position.dot(self.normal) > self.height
    }

    /// True only if the body cannot reach the piece as it moves by `delta`.
    #[inline(always)]
    pub fn allows(&self, from: V::Precise, delta: V::Precise) -> bool {
        V::AXES > 2 && from.dot(self.normal) + smaller(delta.dot(self.normal), 0.0) > self.height
    }
}
