//! The sieve for a ray.

use fearless_simd::{f32x8, mask32x8, prelude::*};
use glam::{Vec3A, Vec3Swizzles};

use super::{ERROR, Sieve};
use crate::dim3::packet::Packet;
use crate::dim3::wide::{Eight, Wide};
use crate::math::Each;

/// By a bit for each axis that is longest: the axes in an order that ends with one of those.
const ORDERS: [[u8; 4]; 8] = {
    let [x, y, z] = [[1, 2, 0, 0], [2, 0, 1, 0], [0, 1, 2, 0]];
    [x, x, y, x, z, x, y, x]
};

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

/// How a ray's line meets the triangles of a packet.
pub struct Crossings<S: Simd> {
    /// It may pass through these, ahead of its start.
    pub possible: mask32x8<S>,
    /// It does pass through these, well inside their edges.
    pub sure: mask32x8<S>,
    /// The fractions between which it would.
    pub earliest: f32x8<S>,
    pub latest: f32x8<S>,
}

impl Ray {
    /// The true ray starts within `blur` of this one on every axis.
    #[inline(always)]
    pub fn new(origin: Vec3A, delta: Vec3A, blur: f32) -> Self {
        let lengths = delta.abs();
        let longest = lengths.cmpge(lengths.yzx().max(lengths.zxy())).bitmask();
        let [a, b, c, _] = ORDERS[longest as usize % 8];
        let axes = [a, b, c].each(|axis| usize::from(axis).min(2));
        let (origin, delta) = (origin.extend(0.0).to_array(), delta.extend(0.0).to_array());
        let pace = 1.0 / delta[axes[2]];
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
        let [x, y, depth] = [0, 1, 2].each(
            #[inline(always)]
            |axis| packet.column(simd, corner, self.axes[axis]) - self.origin[axis],
        );
        Wide([x - depth * self.shear[0], y - depth * self.shear[1], depth])
    }

    #[inline(always)]
    pub fn crossings<S: Simd>(&self, simd: S, packet: &Packet) -> Crossings<S> {
        let corners = [0, 1, 2].each(
            #[inline(always)]
            |corner| self.project(simd, packet, corner),
        );
        let [x, y, depths] = [0, 1, 2].each(
            #[inline(always)]
            |axis| Wide([corners[0].0[axis], corners[1].0[axis], corners[2].0[axis]]),
        );
        let width = x.abs().max(y.abs()).max_element() + self.blur;
        let size = width + depths.abs().max_element();
        let doubt = (size * (5.0 * ERROR) + 4.0 * self.blur) * width;
        // Twice the area that the ray makes with each edge. Inside, they all have one sign.
        let areas = x.cross(y);
        let inside = areas.min_element().max(-areas.max_element());
        let scale = f32x8::splat(simd, self.pace) / (areas.0[0] + areas.0[1] + areas.0[2]);
        let (fraction, error) = (areas.dot(depths) * scale, doubt * size * 8.0 * scale.abs());
        let (earliest, latest) = (fraction - error, fraction + error);
        // A triangle that is seen edge on gives NaN, and may be met from the start.
        let (used, is_ahead) = (packet.used(simd), earliest.simd_gt(0.0));
        Crossings {
            possible: inside.simd_ge(-doubt) & !latest.simd_lt(0.0) & used,
            sure: inside.simd_gt(doubt) & is_ahead,
            earliest: is_ahead.select(earliest, f32x8::splat(simd, 0.0)),
            latest,
        }
    }
}

impl Sieve for Ray {
    #[inline(always)]
    fn sift<S: Simd>(&self, simd: S, packet: &Packet, limit: f32) -> (u64, f32x8<S>) {
        let Crossings { possible, earliest, .. } = self.crossings(simd, packet);
        ((possible & earliest.simd_le(limit)).to_bitmask(), earliest)
    }
}
