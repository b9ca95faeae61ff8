//! A probe in `f32`, from which each sieve is set up.

use glam::{Vec3, Vec3A};

use crate::index::{Motion, Probe, Sweeping};
use crate::math::Bounds;

/// Each number is only the nearest to the true one.
#[derive(Clone, Copy)]
pub struct Rough {
    pub low: Vec3A,
    pub high: Vec3A,
    pub delta: Vec3A,
    pub half_spine: Vec3A,
    pub radius: f32,
}

impl Rough {
    #[inline(always)]
    pub fn of(probe: &Probe<Vec3>) -> Self {
        Self {
            low: probe.bounds.min.as_vec3a(),
            high: probe.bounds.max.as_vec3a(),
            delta: match probe.motion {
                Motion::Along(delta) => delta.as_vec3a(),
                _ => Vec3A::ZERO,
            },
            half_spine: probe.half_spine.as_vec3a(),
            radius: probe.radius as f32,
        }
    }

    /// The largest coordinate on each axis.
    #[inline(always)]
    pub fn magnitude(&self) -> Vec3A {
        self.high.max(-self.low)
    }

    /// With a box that holds the whole of the way.
    #[inline(always)]
    pub fn swept(&self) -> Self {
        let rounding = self.delta.abs() * (2.0 * f32::EPSILON);
        Self {
            low: self.low + (self.delta.min(Vec3A::ZERO) - rounding),
            high: self.high + (self.delta.max(Vec3A::ZERO) + rounding),
            ..*self
        }
    }

    /// With its box and its way in the coordinates of a tree that is stretched so, and the true box
    /// strictly inside.
    #[inline(always)]
    pub fn in_tree(&self, stretch: Option<Vec3>) -> Self {
        let mut own = *self;
        if let Some(scale) = stretch.map(Vec3A::from) {
            let (low, high) = (self.low / scale, self.high / scale);
            (own.low, own.high, own.delta) = (low.min(high), low.max(high), self.delta / scale);
        }
        let margin = own.magnitude() * (3.0 * f32::EPSILON) + 1e-20;
        Self { low: own.low - margin, high: own.high + margin, ..own }
    }

    #[inline(always)]
    pub fn sweeping(&self) -> Sweeping {
        Sweeping::new(self.low.extend(0.0), self.high.extend(0.0), self.delta.extend(0.0))
    }

    #[inline(always)]
    pub fn bounds(&self) -> Bounds<Vec3> {
        Bounds { min: self.low.into(), max: self.high.into() }
    }
}
