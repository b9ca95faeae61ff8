//! The sieve for a ray.

use fearless_simd::{f32x8, prelude::*};
use glam::Vec3A;

use super::{ERROR, Sieve};
use crate::dim3::packet::Packet;
use crate::dim3::wide::{Eight, Wide};
use crate::math::Each;

/// A ray, in a frame that is sheared so that the ray runs down its third axis.
#[derive(Clone, Copy)]
pub struct Ray {
    axes: [usize; 3],
    origin: [f32; 3],
    shear: [f32; 2],
    pace: f32,
    /// How far the true ray may be from this one.
    blur: f32,
}

impl Ray {
    /// The true ray starts within `blur` of this one on every axis.
    #[inline(always)]
    pub fn new(origin: Vec3A, delta: Vec3A, blur: f32) -> Self {
        let lengths = delta.abs();
        let longest = lengths.cmpge(Vec3A::splat(lengths.max_element())).bitmask();
        let main = (longest | 4).trailing_zeros() as usize;
        let axes = [(9 >> (2 * main)) & 3, (18 >> (2 * main)) & 3, main];
        let (origin, delta) = (origin.extend(0.0).to_array(), delta.extend(0.0).to_array());
        let pace = 1.0 / delta[main];
        Self {
            axes,
            origin: axes.each(|axis| origin[axis]),
            shear: [delta[axes[0]] * pace, delta[axes[1]] * pace],
            pace,
            // Shearing may double it.
            blur: 2.0 * blur,
        }
    }

    #[inline(always)]
    fn project<S: Simd>(&self, simd: S, packet: &Packet, corner: usize) -> Eight<S> {
        let depth = packet.column(simd, corner, self.axes[2].min(2)) - self.origin[2];
        let x = packet.column(simd, corner, self.axes[0].min(2)) - self.origin[0];
        let y = packet.column(simd, corner, self.axes[1].min(2)) - self.origin[1];
        Wide([x - depth * self.shear[0], y - depth * self.shear[1], depth])
    }
}

impl Sieve for Ray {
    #[inline(always)]
    fn sift<S: Simd>(&self, simd: S, packet: &Packet, limit: f32) -> (u64, f32x8<S>) {
        let (a, b, c) = (
            self.project(simd, packet, 0),
            self.project(simd, packet, 1),
            self.project(simd, packet, 2),
        );
        let (low, high) = (a.min(b).min(c), a.max(b).max(c));
        let size = high.abs().max(low.abs());
        let blur = size.max_element() * ERROR + self.blur;
        // Twice the area that the ray makes with each edge. Inside, they all have one sign.
        let areas = Wide([a.0[0], b.0[0], c.0[0]]).cross(Wide([a.0[1], b.0[1], c.0[1]])).0;
        let doubt = (size.0[0] + size.0[1] + blur) * blur * 2.0;
        let is_inside = areas[0].min(areas[1]).min(areas[2]).simd_ge(-doubt)
            | areas[0].max(areas[1]).max(areas[2]).simd_le(doubt);
        let (first, second) = ((low.0[2] - blur) * self.pace, (high.0[2] + blur) * self.pace);
        let enter = first.min(second);
        let is_in_reach = enter.simd_le(limit) & first.max(second).simd_ge(0.0);
        ((is_inside & is_in_reach & packet.used(simd)).to_bitmask(), enter)
    }
}
