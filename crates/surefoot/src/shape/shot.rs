//! A ray as a terrain's short cut takes it, and what that gives.

use glam::Vec4;

use super::Impact;
use crate::Space;
use crate::index::{Limit, Motion, Probe};
use crate::limits::MAX_COORDINATE;
use crate::math::{Bounds, Vector};

/// A ray, with each vector in a SIMD register.
pub struct Shot {
    pub origin: Vec4,
    pub delta: Vec4,
}

impl Shot {
    #[inline(always)]
    pub fn is_within_limits(&self) -> bool {
        let most = Vec4::splat(MAX_COORDINATE);
        (self.origin.abs().cmple(most) & self.delta.abs().cmple(most)).all()
    }

    /// The origin and the displacement.
    #[inline(always)]
    pub fn vectors<V: Space>(&self) -> (V, V) {
        (Vector::from_fn(|axis| self.origin[axis]), Vector::from_fn(|axis| self.delta[axis]))
    }

    #[inline(always)]
    pub fn precise<V: Space>(&self) -> (V::Precise, V::Precise) {
        let (origin, delta) = self.vectors::<V>();
        (origin.widen(), delta.widen())
    }

    #[inline(always)]
    pub fn probe<'a, V: Space>(&self, limit: &'a Limit) -> Probe<'a, V> {
        let (origin, delta) = self.precise::<V>();
        Probe::new(Bounds::point(origin), Motion::Along(delta), limit)
    }
}

/// What a ray strikes first on a terrain.
pub enum Mark<V> {
    /// Only the full search can tell.
    Doubtful,
    Nothing,
    Face {
        triangle: u32,
        tag: Option<u32>,
        impact: Impact<V>,
        is_from_behind: bool,
    },
}
