//! Several vectors at once, one in each SIMD lane.

use std::ops::{Add, Mul, Sub};

use fearless_simd::{f32x8, f64x4, prelude::*};
use glam::{DVec3, Vec3};

#[derive(Clone, Copy)]
pub struct Wide<F>(pub [F; 3]);

/// A vector for each triangle of a packet.
pub type Eight<S> = Wide<f32x8<S>>;

/// A precise vector for each edge of a triangle, and a spare.
pub type Four<S> = Wide<f64x4<S>>;

impl<F: Copy + Add<Output = F> + Sub<Output = F> + Mul<Output = F>> Wide<F> {
    #[inline(always)]
    pub fn dot(self, other: Self) -> F {
        self.0[0] * other.0[0] + self.0[1] * other.0[1] + self.0[2] * other.0[2]
    }

    #[inline(always)]
    pub fn cross(self, other: Self) -> Self {
        let ([x, y, z], [u, v, w]) = (self.0, other.0);
        Self([y * w - z * v, z * u - x * w, x * v - y * u])
    }

    #[inline(always)]
    pub fn times(self, factor: F) -> Self {
        Self([self.0[0] * factor, self.0[1] * factor, self.0[2] * factor])
    }

    #[inline(always)]
    pub fn squared(self) -> F {
        self.dot(self)
    }
}

impl<S: Simd> Eight<S> {
    #[inline(always)]
    pub fn splat(simd: S, vector: Vec3) -> Self {
        Self([
            f32x8::splat(simd, vector.x),
            f32x8::splat(simd, vector.y),
            f32x8::splat(simd, vector.z),
        ])
    }

    #[inline(always)]
    pub fn abs(self) -> Self {
        Self([self.0[0].abs(), self.0[1].abs(), self.0[2].abs()])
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
    pub fn min_element(self) -> f32x8<S> {
        self.0[0].min(self.0[1]).min(self.0[2])
    }

    #[inline(always)]
    pub fn max_element(self) -> f32x8<S> {
        self.0[0].max(self.0[1]).max(self.0[2])
    }
}

impl<S: Simd> Four<S> {
    #[inline(always)]
    pub fn splat(simd: S, vector: DVec3) -> Self {
        Self([
            f64x4::splat(simd, vector.x),
            f64x4::splat(simd, vector.y),
            f64x4::splat(simd, vector.z),
        ])
    }

    /// The spare lane repeats the last.
    #[inline(always)]
    pub fn of(simd: S, [a, b, c]: [DVec3; 3]) -> Self {
        Self([
            [a.x, b.x, c.x, c.x].simd_into(simd),
            [a.y, b.y, c.y, c.y].simd_into(simd),
            [a.z, b.z, c.z, c.z].simd_into(simd),
        ])
    }

    #[inline(always)]
    pub fn lane(self, lane: usize) -> DVec3 {
        DVec3::new(self.0[0][lane], self.0[1][lane], self.0[2][lane])
    }
}

impl<F: Copy + Add<Output = F>> Add for Wide<F> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self([self.0[0] + other.0[0], self.0[1] + other.0[1], self.0[2] + other.0[2]])
    }
}

impl<F: Copy + Sub<Output = F>> Sub for Wide<F> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self([self.0[0] - other.0[0], self.0[1] - other.0[1], self.0[2] - other.0[2]])
    }
}
