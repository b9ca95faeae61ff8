//! Eight vectors at once.

use std::ops::Sub;

use fearless_simd::{f32x8, prelude::*};
use glam::Vec3;

#[derive(Clone, Copy)]
pub struct Wide<S: Simd>(pub [f32x8<S>; 3]);

impl<S: Simd> Wide<S> {
    #[inline(always)]
    pub fn splat(simd: S, vector: Vec3) -> Self {
        Self([
            f32x8::splat(simd, vector.x),
            f32x8::splat(simd, vector.y),
            f32x8::splat(simd, vector.z),
        ])
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> f32x8<S> {
        self.0[0] * other.0[0] + self.0[1] * other.0[1] + self.0[2] * other.0[2]
    }

    #[inline(always)]
    pub fn cross(self, other: Self) -> Self {
        let ([x, y, z], [u, v, w]) = (self.0, other.0);
        Self([y * w - z * v, z * u - x * w, x * v - y * u])
    }

    #[inline(always)]
    pub fn times(self, factor: f32x8<S>) -> Self {
        Self([self.0[0] * factor, self.0[1] * factor, self.0[2] * factor])
    }

    #[inline(always)]
    pub fn abs(self) -> Self {
        Self([self.0[0].abs(), self.0[1].abs(), self.0[2].abs()])
    }

    #[inline(always)]
    pub fn length(self) -> f32x8<S> {
        self.dot(self).sqrt()
    }

    #[inline(always)]
    pub fn min(self, other: Self) -> Self {
        Self([self.0[0].min(other.0[0]), self.0[1].min(other.0[1]), self.0[2].min(other.0[2])])
    }

    #[inline(always)]
    pub fn max(self, other: Self) -> Self {
        Self([self.0[0].max(other.0[0]), self.0[1].max(other.0[1]), self.0[2].max(other.0[2])])
    }

    #[inline(always)]
    pub fn max_element(self) -> f32x8<S> {
        self.0[0].max(self.0[1]).max(self.0[2])
    }
}

impl<S: Simd> Sub for Wide<S> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self([self.0[0] - other.0[0], self.0[1] - other.0[1], self.0[2] - other.0[2]])
    }
}
