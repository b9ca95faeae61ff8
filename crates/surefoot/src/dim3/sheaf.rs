//! The triangles of a mesh that are near a moving body, packed to be swept against eight at a time.

use fearless_simd::{dispatch, f32x8, prelude::*};
use glam::{DVec3, Vec2, Vec3, Vec3Swizzles};

use super::Mesh;
use super::packet::Packet;
use super::sieve::{Body, Gaps, Prisms, Ray, Rough, Seen, Sieve, Way};
use super::tray::Tray;
use super::wide::{Eight, Wide};
use crate::index::{Limit, Motion, Probe, Touching};
use crate::math::{Bounds, Each, Pose, smaller};
use crate::shape::{Passing, Piece, Sheaves};
use crate::simd::{self, LANES, set_bits};

/// The longest way for which [`Gaps`] rule out more than [`Prisms`] do, in radii.
const SHORT_WAY: f32 = 1.5;

#[derive(Clone, Debug, Default)]
pub struct Triangles {
    /// Those past `count` are kept only for their memory.
    sheaves: Vec<Sheaf>,
    count: usize,
    tray: Tray,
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

    #[inline(always)]
    fn see<S: Simd>(&self, simd: S) -> Seen<S> {
        Seen::of(self.placed.wide(simd), self.size)
    }

    /// The lanes whose boxes the body meets, and that are not behind any of the normals.
    #[inline(always)]
    fn in_reach<S: Simd>(
        &self,
        simd: S,
        seen: &Seen<S>,
        (body, way): (&Body, &Way),
        normals: &[Vec3],
    ) -> u64 {
        let (from, delta) = (Eight::splat(simd, way.from), Eight::splat(simd, way.delta));
        let (end, reach) = (from + delta, Eight::splat(simd, body.core() + body.radius));
        let (below, above) =
            (seen.low - (from.max(end) + reach), from.min(end) - reach - seen.high);
        let mut is_clear = below.max(above).max_element().simd_gt(seen.blur);
        for &normal in normals {
            let lowest =
                normal.dot(way.from) + smaller(normal.dot(way.delta), 0.0) - body.reach(normal);
            is_clear |= (seen.shadow(Eight::splat(simd, normal)).1 + seen.blur).simd_lt(lowest);
        }
        u64::from(self.lanes) & !is_clear.to_bitmask()
    }

    /// Gives those of `among` that the body may meet, and the fraction before which it does not.
    #[inline(always)]
    fn meet_prisms<S: Simd>(
        &mut self,
        simd: S,
        seen: &Seen<S>,
        passing: (&Body, &Way),
        among: u64,
    ) -> (u64, f32x8<S>) {
        if !std::mem::replace(&mut self.has_prisms, true) {
            self.prisms.fill(seen);
        }
        self.prisms.meet(simd, passing, among, 1.0)
    }

    /// As [`Self::meet_prisms`], for an upright round body on a short way.
    #[inline(always)]
    fn meet_gaps<S: Simd>(
        &mut self,
        simd: S,
        seen: &Seen<S>,
        (body, way): (&Body, &Way),
        among: u64,
    ) -> (u64, f32x8<S>) {
        let mut met = (among, seen.blur);
        if self.gaps.is_measured() {
            met = self.gaps.meet(simd, way, among);
        }
        if met.0 != 0 && self.gaps.is_stale(met.0, way.from, body.radius) {
            self.gaps.measure(simd, seen, body, way.from);
            met = self.gaps.meet(simd, way, met.0);
        }
        met
    }
}

impl Triangles {
    /// Each way of meeting is a kernel of its own. In one, each would pay to set the other up.
    #[inline(always)]
    fn meet_each<S: Simd, const BY_GAPS: bool>(
        &mut self,
        simd: S,
        passing: &Passing<Vec3>,
        met: &mut Vec<(f32, u32)>,
    ) {
        let Passing { shape, from, delta, normals } = *passing;
        let body = match BY_GAPS {
            true => Body::new(None, Vec3::new(0.0, shape.half_spine.y, 0.0), shape.radius),
            false => Body::new(shape.half, shape.half_spine, shape.radius),
        };
        let passing = (&body, &Way { from, delta });
        for (index, sheaf) in self.sheaves[..self.count].iter_mut().enumerate() {
            let seen = sheaf.see(simd);
            let (lanes, fractions) = match sheaf.in_reach(simd, &seen, passing, normals) {
                0 => continue,
                among if BY_GAPS => sheaf.meet_gaps(simd, &seen, passing, among),
                among => sheaf.meet_prisms(simd, &seen, passing, among),
            };
            for lane in set_bits(lanes) {
                met.push((fractions[lane % LANES], (index * LANES + lane) as u32));
            }
        }
    }

    #[inline(always)]
    fn bind(&mut self, size: f32) {
        if self.count == self.sheaves.len() {
            self.sheaves.push(Sheaf::default());
        }
        let sheaf = &mut self.sheaves[self.count];
        (sheaf.lanes, sheaf.size, sheaf.has_prisms) =
            (self.tray.take(&mut sheaf.packet), size, false);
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
            mesh.for_each_packet(simd, &Touching(bounds), 1.0, #[inline(always)] |_, packet| {
                self.tray.add(simd, packet, &bounds);
                if self.tray.len >= LANES {
                    self.bind(size);
                }
                1.0
            });
            if self.tray.len > 0 {
                self.bind(size);
            }
            for sheaf in &mut self.sheaves[first..self.count] {
                sheaf.place(simd, mesh, pose, offset);
            }
        });
    }

    #[inline(always)]
    fn piece(&self, mesh: &Mesh, pose: &Pose<Vec3>, lane: usize) -> Option<Piece<'static, Vec3>> {
        mesh.piece(pose, &self.sheaves[lane / LANES].packet, lane)
    }

    fn leave_out(&mut self, lane: usize) {
        self.sheaves[lane / LANES].lanes &= !(1 << (lane % LANES));
    }

    #[inline(never)]
    fn meet(&mut self, passing: &Passing<Vec3>, met: &mut Vec<(f32, u32)>) {
        let Passing { shape, delta, .. } = passing;
        let is_upright_and_round = shape.half.is_none() && shape.half_spine.xz() == Vec2::ZERO;
        if is_upright_and_round && delta.abs().max_element() < SHORT_WAY * shape.radius {
            dispatch!(simd::level(), simd => self.meet_each::<_, true>(simd, passing, met));
        } else {
            dispatch!(simd::level(), simd => self.meet_each::<_, false>(simd, passing, met));
        }
    }

    #[inline(never)]
    fn faces_below(&self, point: Vec3, distance: f32, lanes: &mut Vec<(f32, u32)>) {
        dispatch!(simd::level(), simd => {
            let point = Eight::splat(simd, point);
            for (index, sheaf) in self.sheaves[..self.count].iter().enumerate() {
                let seen = sheaf.see(simd);
                let face = seen.edges()[0].cross(seen.edges()[1]);
                let height = face.dot(point - seen.corners[0]);
                let is_near = (height * height).simd_le(face.squared() * (distance * distance));
                let is_below = (height * face.0[1]).simd_gt(0.0);
                let found = (is_near & is_below & seen.is_under(face, point)).to_bitmask();
                for lane in set_bits(found & u64::from(sheaf.lanes)) {
                    lanes.push((0.0, (index * LANES + lane) as u32));
                }
            }
        });
    }

    #[inline(never)]
    fn for_each_on_ray(
        &self,
        (from, delta): (Vec3, Vec3),
        blur: f32,
        visit: &mut dyn FnMut(usize),
    ) {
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
