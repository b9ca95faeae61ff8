//! The triangles of a mesh that are near a moving body, packed to be swept against eight at a time.

use fearless_simd::{dispatch, f32x8, prelude::*, u32x8};
use glam::{DVec3, Vec3};

use super::Mesh;
use super::packet::Packet;
use super::sieve::{Body, Gaps, Prisms, Ray, Rough, Seen, Sieve, Way};
use super::wide::{Eight, Wide};
use crate::index::{Limit, Motion, Probe, Touching};
use crate::math::{Bounds, Each, Pose};
use crate::shape::{Passing, Piece, Sheaves};
use crate::simd::{self, LANES, set_bits};

/// The longest way for which [`Gaps`] rule out more than [`Prisms`] do, in radii.
const SHORT_WAY: f32 = 1.5;

#[derive(Clone, Debug, Default)]
pub struct Triangles {
    /// Those past `count` are kept only for their memory.
    sheaves: Vec<Sheaf>,
    count: usize,
}

#[derive(Clone, Copy, Debug, Default)]
struct Sheaf {
    /// As the mesh has them.
    packet: Packet,
    /// In world directions, from the middle of the region.
    placed: Packet,
    /// The largest length, other than the corners', whose rounding matters.
    size: f32,
    /// A bit for each that may block.
    lanes: u8,
    gaps: Gaps,
    has_prisms: bool,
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

impl Sheaf {
    /// `offset` goes from the middle of the region to the mesh's position.
    #[inline(always)]
    fn place<S: Simd>(&mut self, simd: S, mesh: &Mesh, pose: &Pose<Vec3>, offset: DVec3) {
        let mut corners = self.packet.wide(simd);
        // An `f32` and what it leaves out, so that no precision is lost far from the mesh's origin.
        let (most, rest) = (offset.as_vec3(), (offset - offset.as_vec3().as_dvec3()).as_vec3());
        if mesh.look.is_scaled || !pose.rotation.is_identity() {
            let axes = [0, 1, 2]
                .each(|axis| Eight::splat(simd, pose.rotation.axes[axis] * mesh.look.scale[axis]));
            corners = corners.each(
                #[inline(always)]
                |Wide([x, y, z])| axes[0].times(x) + axes[1].times(y) + axes[2].times(z),
            );
            self.size += most.abs().max_element();
        }
        let (most, rest) = (Eight::splat(simd, most), Eight::splat(simd, rest));
        for (columns, corner) in self.placed.corners.iter_mut().zip(corners) {
            for (column, part) in columns.iter_mut().zip((corner + most + rest).0) {
                *column = part.into();
            }
        }
    }

    /// The lanes that the body may meet, and the fraction before which it does not.
    #[inline(always)]
    fn meet<S: Simd>(
        &mut self,
        simd: S,
        (body, way): (&Body, &Way),
        normals: &[Vec3],
    ) -> (u64, f32x8<S>) {
        let seen = Seen::of(self.placed.wide(simd), self.size);
        let (end, reach) = (way.from + way.delta, body.core() + body.radius);
        let below = seen.low - Eight::splat(simd, way.from.max(end) + reach);
        let above = Eight::splat(simd, way.from.min(end) - reach) - seen.high;
        let mut is_clear = below.max(above).max_element().simd_gt(seen.blur);
        for &normal in normals {
            let lowest = normal.dot(way.from).min(normal.dot(end)) - body.reach(normal);
            is_clear |= (seen.shadow(Eight::splat(simd, normal)).1 + seen.blur).simd_lt(lowest);
        }
        let among = u64::from(self.lanes) & !is_clear.to_bitmask();
        if among == 0 {
            return (0, seen.blur);
        }
        if body.is_upright_and_round() && way.delta.abs().max_element() < SHORT_WAY * body.radius {
            return self.gaps.meet(simd, &seen, (body, way), among);
        }
        if !std::mem::replace(&mut self.has_prisms, true) {
            self.prisms.fill(&seen);
        }
        self.prisms.meet(simd, (body, way), among, 1.0)
    }
}

impl Triangles {
    #[inline(always)]
    fn bind(&mut self, tray: &mut Tray, size: f32) {
        if self.count == self.sheaves.len() {
            self.sheaves.push(Sheaf::default());
        }
        let sheaf = &mut self.sheaves[self.count];
        (sheaf.lanes, sheaf.size, sheaf.has_prisms) = (tray.take(&mut sheaf.packet), size, false);
        sheaf.gaps.forget();
        self.count += 1;
    }
}

impl Sheaves<Vec3> for Triangles {
    const IS_USED: bool = true;

    #[inline(always)]
    fn count(&self) -> usize {
        self.count
    }

    #[inline(always)]
    fn clear(&mut self) {
        self.count = 0;
    }

    fn gather(&mut self, mesh: &Mesh, pose: &Pose<Vec3>, region: &Bounds<DVec3>) {
        let limit = Limit::whole();
        let probe = Probe::new(*region, Motion::Still, &limit).within(pose);
        let bounds = Rough::of(&probe).in_tree(mesh.stretch()).bounds();
        let (offset, size) = (pose.position - region.centre(), region.size().max_element() as f32);
        dispatch!(simd::level(), simd => {
            let first = self.count;
            let mut tray = Tray { corners: [[[0.0; 2 * LANES]; 3]; 3], triangles: [0; 2 * LANES], len: 0 };
            mesh.for_each_packet(simd, &Touching(bounds), &limit, #[inline(always)] |packet| {
                tray.add(simd, packet, &bounds);
                if tray.len >= LANES {
                    self.bind(&mut tray, size);
                }
            });
            if tray.len > 0 {
                self.bind(&mut tray, size);
            }
            for sheaf in &mut self.sheaves[first..self.count] {
                sheaf.place(simd, mesh, pose, offset);
            }
        });
    }

    #[inline(always)]
    fn piece<'a>(&self, mesh: &'a Mesh, pose: &Pose<Vec3>, lane: usize) -> Option<Piece<'a, Vec3>> {
        mesh.piece(pose, &self.sheaves[lane / LANES].packet, lane)
    }

    fn leave_out(&mut self, lane: usize) {
        self.sheaves[lane / LANES].lanes &= !(1 << (lane % LANES));
    }

    #[inline(never)]
    fn meet(&mut self, passing: &Passing<Vec3>, met: &mut Vec<(f32, u32)>) {
        dispatch!(simd::level(), simd => {
            let Passing { shape, from, delta, normals } = *passing;
            let (body, way) = (Body::new(shape.half, shape.half_spine, shape.radius), Way { from, delta });
            for (index, sheaf) in self.sheaves[..self.count].iter_mut().enumerate() {
                let (lanes, fractions) = sheaf.meet(simd, (&body, &way), normals);
                for lane in set_bits(lanes) {
                    met.push((fractions[lane % LANES], (index * LANES + lane) as u32));
                }
            }
        });
    }

    #[inline(never)]
    fn for_each_on_ray(&self, (from, delta): (Vec3, Vec3), blur: f32, visit: &mut dyn FnMut(usize)) {
        dispatch!(simd::level(), simd => {
            for (index, sheaf) in self.sheaves[..self.count].iter().enumerate() {
                let ray = Ray::new(from.into(), delta.into(), blur + sheaf.size * (16.0 * f32::EPSILON));
                for lane in set_bits(ray.sift(simd, &sheaf.placed, 1.0).0 & u64::from(sheaf.lanes)) {
                    visit(index * LANES + lane);
                }
            }
        });
    }
}
