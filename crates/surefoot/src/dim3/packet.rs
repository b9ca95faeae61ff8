//! Eight triangles, laid out to be tested at once.

use fearless_simd::{f32x8, mask32x8, prelude::*};
use glam::Vec3;

use super::wide::{Eight, Wide};
use crate::math::Each;
use crate::simd::LANES;

#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(64))]
pub struct Packet {
    /// By corner, then by axis.
    pub corners: [[[f32; LANES]; 3]; 3],
    /// Each triangle's index in the mesh, or [`Packet::UNUSED`].
    pub triangles: [u32; LANES],
}

impl Packet {
    pub const UNUSED: u32 = u32::MAX;

    #[inline]
    pub fn of(triangles: impl Iterator<Item = (u32, [Vec3; 3])>) -> Self {
        let mut packet = Self { triangles: [Self::UNUSED; LANES], ..Self::default() };
        for (lane, (index, corners)) in triangles.enumerate() {
            packet.triangles[lane] = index;
            for (columns, corner) in packet.corners.iter_mut().zip(corners) {
                for axis in 0..3 {
                    columns[axis][lane] = corner[axis];
                }
            }
        }
        packet
    }

    #[inline(always)]
    pub fn triangle(&self, lane: usize) -> [Vec3; 3] {
        [0, 1, 2].each(
            #[inline(always)]
            |corner| {
                let [x, y, z] = &self.corners[corner];
                Vec3::new(x[lane % LANES], y[lane % LANES], z[lane % LANES])
            },
        )
    }

    /// The opposite of [`Self::of`].
    pub fn each(&self) -> impl Iterator<Item = (u32, [Vec3; 3])> {
        let lanes = (0..LANES).filter(|&lane| self.triangles[lane] != Self::UNUSED);
        lanes.map(|lane| (self.triangles[lane], self.triangle(lane)))
    }

    #[inline(always)]
    pub fn used<S: Simd>(&self, simd: S) -> mask32x8<S> {
        !fearless_simd::u32x8::load_array_ref(simd, &self.triangles).simd_eq(Self::UNUSED)
    }

    #[inline(always)]
    pub fn wide<S: Simd>(&self, simd: S) -> [Eight<S>; 3] {
        [0, 1, 2].each(
            #[inline(always)]
            |corner| {
                Wide([0, 1, 2].each(
                    #[inline(always)]
                    |axis| self.column(simd, corner, axis),
                ))
            },
        )
    }

    #[inline(always)]
    pub fn column<S: Simd>(&self, simd: S, corner: usize, axis: usize) -> f32x8<S> {
        f32x8::load_array_ref(simd, &self.corners[corner][axis])
    }
}
