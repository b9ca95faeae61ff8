//! A plane between a moving body and a piece. Once measured, it settles most of the move's sweeps
//! against that piece with one dot product.

use crate::Space;
use crate::geometry::{Convex, Core, Facet};
use crate::math::{Vector, smaller};
use crate::tolerance::CLEARANCE;

/// The body is clear of the piece wherever its position is above `height` along `normal`.
#[derive(Clone, Copy, Debug)]
pub struct Clearance<V: Space> {
    normal: V::Precise,
    height: f64,
    source: Source,
}

/// What the plane came from. Each is dearer to find than the one before, and leaves more room.
#[derive(Clone, Copy, Debug)]
enum Source {
    Nothing,
    Face,
    NearestPoints,
}

impl<V: Space> Clearance<V> {
    pub const UNKNOWN: Self =
        Self { normal: V::Precise::ZERO, height: f64::INFINITY, source: Source::Nothing };

    /// True only if the body is clear of the piece at `position`.
    #[inline(always)]
    pub fn has(&self, position: V::Precise) -> bool {
        V::AXES > 2 && position.dot(self.normal) > self.height
    }

    /// True only if `body`, which is at `from`, cannot reach `piece` as it moves by `delta`.
    #[inline(always)]
    pub fn allows(
        &mut self,
        body: &Convex<V>,
        from: V::Precise,
        delta: V::Precise,
        piece: &Convex<V>,
    ) -> bool {
        // For other pairs a sweep costs no more than the measurement.
        if V::AXES == 2 || body.radius == 0.0 {
            return false;
        }
        while from.dot(self.normal) + smaller(delta.dot(self.normal), 0.0) <= self.height {
            let (normal, source) = match (self.source, &piece.core) {
                (Source::NearestPoints, _) => return false,
                (Source::Nothing, Core::Facet(facet)) => {
                    let side = (from - facet.corners()[0]).dot(facet.normal());
                    (facet.normal() * 1f64.copysign(side), Source::Face)
                }
                _ => (body.separation(piece).normal, Source::NearestPoints),
            };
            let gap = -body.extent(-normal) - piece.extent(normal);
            let error = (from.abs().max_element() + body.radius) * CLEARANCE;
            *self = Self { normal, height: from.dot(normal) - gap + error, source };
        }
        true
    }
}
