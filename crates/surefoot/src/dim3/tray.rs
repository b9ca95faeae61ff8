//! Repacking the chosen triangles of several packets into full ones.

use fearless_simd::{prelude::*, u32x8};
use glam::Vec3;

use super::packet::Packet;
use crate::math::Bounds;
use crate::simd::LANES;

/// Triangles that wait to fill a packet.
#[derive(Clone, Debug, Default)]
pub struct Tray {
    corners: [[[f32; 2 * LANES]; 3]; 3],
    triangles: [u32; 2 * LANES],
    pub len: usize,
}

impl Tray {
    /// Adds the triangles whose boxes touch `bounds`.
    #[inline(always)]
    pub fn add<S: Simd>(&mut self, simd: S, packet: &Packet, bounds: &Bounds<Vec3>) {
        let corners @ [a, b, c] = packet.wide(simd);
        let (low, high) = (a.min(b).min(c), a.max(b).max(c));
        let mut chosen = packet.used(simd);
        for axis in 0..3 {
            chosen &=
                low.0[axis].simd_le(bounds.max[axis]) & high.0[axis].simd_ge(bounds.min[axis]);
        }
        let room = self.len % LANES..self.len % LANES + LANES;
        for (columns, corner) in self.corners.iter_mut().zip(corners) {
            for (column, part) in columns.iter_mut().zip(corner.0) {
                part.compress(chosen).store_slice(&mut column[room.clone()]);
            }
        }
        let triangles = u32x8::load_array_ref(simd, &packet.triangles);
        triangles.compress(chosen).store_slice(&mut self.triangles[room]);
        self.len += chosen.to_bitmask().count_ones() as usize;
    }

    /// Moves up to eight into a packet, and gives a bit for each.
    #[inline(always)]
    pub fn take(&mut self, packet: &mut Packet) -> u8 {
        for (columns, waiting) in packet.corners.iter_mut().zip(&mut self.corners) {
            for (column, waiting) in columns.iter_mut().zip(waiting) {
                column.copy_from_slice(&waiting[..LANES]);
                waiting.copy_within(LANES.., 0);
            }
        }
        packet.triangles.copy_from_slice(&self.triangles[..LANES]);
        self.triangles.copy_within(LANES.., 0);
        let count = self.len.min(LANES);
        self.len -= count;
        ((1u32 << count) - 1) as u8
    }
}
