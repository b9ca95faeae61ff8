//! The triangles of a mesh that are near a moving body, packed to be swept against eight at a time.

use fearless_simd::{dispatch, f32x8, prelude::*, u32x8};
use glam::{DVec3, Vec3};

use super::Mesh;
use super::packet::Packet;
use super::sieve::{Body, Prisms, Rough, Seen, Way};
use super::wide::{Eight, Wide};
use crate::index::{Limit, Motion, Probe, Touching};
use crate::math::{Bounds, Each, Pose};
use crate::shape::{Piece, Sheaf, Silhouette};
use crate::simd::{self, LANES};

#[derive(Clone, Copy, Debug, Default)]
pub struct Triangles {
    packet: Packet,
    /// In world directions, from the middle of the region.
    prisms: Prisms,
}

/// Triangles that wait to fill a packet.
struct Tray {
    corners: [[[f32; 2 * LANES]; 3]; 3],
    triangles: [u32; 2 * LANES],
    len: usize,
}

impl Tray {
    /// Adds the triangles whose boxes touch `bounds`.
    #[inline(always)]
    fn add<S: Simd>(&mut self, simd: S, packet: &Packet, bounds: &Bounds<Vec3>) {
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
    fn take(&mut self, packet: &mut Packet) -> u8 {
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

impl Triangles {
    /// Works out the prisms. `offset` goes from the middle of the region to the mesh's position.
    #[inline(always)]
    fn prepare<S: Simd>(
        &mut self,
        simd: S,
        mesh: &Mesh,
        pose: &Pose<Vec3>,
        offset: DVec3,
        size: f32,
    ) {
        let mut corners = self.packet.wide(simd);
        // An `f32` and what it leaves out, so that no precision is lost far from the mesh's origin.
        let (most, rest) = (offset.as_vec3(), (offset - offset.as_vec3().as_dvec3()).as_vec3());
        let mut size = size;
        if mesh.look.is_scaled || !pose.rotation.is_identity() {
            let axes = [0, 1, 2]
                .each(|axis| Eight::splat(simd, pose.rotation.axes[axis] * mesh.look.scale[axis]));
            corners = corners.each(
                #[inline(always)]
                |Wide([x, y, z])| axes[0].times(x) + axes[1].times(y) + axes[2].times(z),
            );
            size += most.abs().max_element();
        }
        let (most, rest) = (Eight::splat(simd, most), Eight::splat(simd, rest));
        self.prisms.fill(&Seen::of(
            corners.each(
                #[inline(always)]
                |corner| corner + most + rest,
            ),
            size,
        ));
    }
}

impl Sheaf<Vec3> for Triangles {
    const IS_USED: bool = true;

    fn gather(
        mesh: &Mesh,
        pose: &Pose<Vec3>,
        region: &Bounds<DVec3>,
        sheaves: &mut Vec<(Self, u8)>,
    ) {
        let limit = Limit::whole();
        let probe = Probe::new(*region, Motion::Still, &limit).within(pose);
        let bounds = Rough::of(&probe).in_tree(mesh.stretch()).bounds();
        let (offset, size) = (pose.position - region.centre(), region.size().max_element() as f32);
        dispatch!(simd::level(), simd => {
            let first = sheaves.len();
            let mut tray = Tray { corners: [[[0.0; 2 * LANES]; 3]; 3], triangles: [0; 2 * LANES], len: 0 };
            mesh.for_each_packet(simd, &Touching(bounds), &limit, #[inline(always)] |packet| {
                tray.add(simd, packet, &bounds);
                if tray.len >= LANES {
                    bind(&mut tray, sheaves);
                }
            });
            if tray.len > 0 {
                bind(&mut tray, sheaves);
            }
            for (sheaf, _) in &mut sheaves[first..] {
                sheaf.prepare(simd, mesh, pose, offset, size);
            }
        });
    }

    #[inline(always)]
    fn piece<'a>(&self, mesh: &'a Mesh, pose: &Pose<Vec3>, lane: usize) -> Option<Piece<'a, Vec3>> {
        mesh.piece(pose, &self.packet, lane)
    }

    #[inline(never)]
    fn meet(
        &self,
        among: u8,
        shape: &Silhouette<Vec3>,
        from: Vec3,
        delta: Vec3,
        fractions: &mut [f32; LANES],
    ) -> u8 {
        let way = &Way { from, delta };
        dispatch!(simd::level(), simd => {
            let body = Body::new(shape.half, shape.half_spine, shape.radius);
            let (met, earliest): (u64, f32x8<_>) = self.prisms.meet(simd, (&body, way), among.into(), 1.0);
            *fractions = earliest.into();
            met as u8
        })
    }
}

#[inline(always)]
fn bind(tray: &mut Tray, sheaves: &mut Vec<(Triangles, u8)>) {
    sheaves.push(Default::default());
    if let Some((sheaf, lanes)) = sheaves.last_mut() {
        *lanes = tray.take(&mut sheaf.packet);
    }
}
