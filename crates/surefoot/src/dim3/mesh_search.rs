//! Finds the triangles of a mesh that a probe meets.

use fearless_simd::{dispatch, prelude::*};
use glam::{DVec3, Vec3, Vec3A};

use super::Rotation3;
use super::mesh::{Leaves, Mesh};
use super::packet::Packet;
use super::sheaf::Triangles;
use super::sieve::{Body, Everything, Far, Near, Ray, Rough, SHORTEST_WAY, Sieve};
use super::triangle::Triangle;
use crate::Label;
use crate::geometry::{Convex, Core};
use crate::index::{
    Branches, Growing, LaneTest, Limit, Motion, Probe, Touching, for_each_lane, generous,
};
use crate::math::{Bounds, Each, Pose};
use crate::shape::{Mark, Part, Piece, Pill, Shot, Terrain};
use crate::simd::{self, LANES};
use crate::tolerance::ULP;

impl Terrain<Vec3> for Mesh {
    type Sheaves = Triangles;

    #[inline]
    fn bounds(&self) -> Bounds<DVec3> {
        let own = self.tree.bounds.widen();
        Bounds::around([own.min, own.max].each(|corner| corner * self.look.scale.as_dvec3()))
    }

    fn label(&self, _: Part) -> Option<&Label> {
        None
    }

    #[inline(always)]
    fn mark(&self, position: &Vec3, rotation: &Rotation3, shot: &Shot, reach: f32) -> Mark<Vec3> {
        self.first_on_ray(position, rotation, shot, reach)
    }

    #[inline(always)]
    fn any_near(
        &self,
        position: &Vec3,
        rotation: &Rotation3,
        pill: &Pill,
        is_met: impl FnMut(&Piece<Vec3>) -> bool,
    ) -> Option<bool> {
        self.is_plain(rotation).then(|| self.any_in_pill(position, pill, is_met))
    }

    #[inline(always)]
    fn visit<'a>(
        &'a self,
        pose: &Pose<Vec3>,
        probe: &Probe<Vec3>,
        visit: &mut impl FnMut(&Piece<'a, Vec3>),
    ) {
        self.search(&self.localised(pose, probe), &mut move |packet, lane| {
            if let Some(piece) = self.piece(pose, packet, lane) {
                visit(&piece);
            }
        });
    }
}

fn place(corners: [DVec3; 3], scale: Vec3, pose: &Pose<Vec3>) -> [DVec3; 3] {
    let [a, b, c] = corners.each(|corner| pose.apply(corner * scale.as_dvec3()));
    // A mirror would turn the front of each triangle inward.
    if scale.is_negative_bitmask().count_ones() % 2 == 1 { [a, c, b] } else { [a, b, c] }
}

type Visitor<'a> = dyn FnMut(&Packet, usize) + 'a;

impl Mesh {
    /// Whether its triangles are only moved, and neither turned nor scaled.
    #[inline(always)]
    pub(super) fn is_plain(&self, rotation: &Rotation3) -> bool {
        rotation.is_identity() && !self.look.is_scaled
    }

    /// A triangle of a packet, unless it is switched off.
    #[inline(always)]
    pub(super) fn piece(
        &self,
        pose: &Pose<Vec3>,
        packet: &Packet,
        lane: usize,
    ) -> Option<Piece<'static, Vec3>> {
        let (look, index) = (&*self.look, packet.triangles[lane % LANES]);
        let material = look.materials.get(index as usize).copied();
        if material.is_some_and(|material| look.is_off.get(usize::from(material)) == Some(&true)) {
            return None;
        }
        let corners = packet.triangle(lane).each(|corner| corner.as_dvec3());
        let corners = if self.is_plain(&pose.rotation) {
            corners.each(|corner| corner + pose.position)
        } else {
            place(corners, look.scale, pose)
        };
        let convex = Convex { core: Core::Facet(Triangle::new(corners)?), radius: 0.0 };
        Some(Piece { convex, part: Part::Triangle(index), tag: material.map(u32::from) })
    }

    /// The probe in the mesh's coordinates. A ray is widened to find the rims of triangles, which
    /// are as wide as the rounding of their places in the world.
    #[inline(always)]
    pub(super) fn localised<'a>(
        &self,
        pose: &Pose<Vec3>,
        probe: &Probe<'a, Vec3>,
    ) -> Probe<'a, Vec3> {
        let mut own = probe.within(pose);
        if probe.bounds.min == probe.bounds.max {
            let size = if self.is_plain(&pose.rotation) { 0.0 } else { self.bounds().magnitude() };
            own.bounds = own.bounds.padded(ULP * (pose.position.abs().max_element() + 2.0 * size));
        }
        own
    }

    /// `probe` is in the coordinates of the scaled mesh, and the tree in those of the unscaled one.
    #[inline(always)]
    fn search(&self, probe: &Probe<Vec3>, visit: &mut Visitor) {
        let (rough, limit) = (&Rough::of(probe), probe.limit);
        let length = rough.delta.abs().max_element();
        match probe.motion {
            Motion::Outward(distance) => self.search_outward(rough, distance as f32, limit, visit),
            Motion::Along(_) if length > SHORTEST_WAY => {
                let size = rough.high - rough.low;
                if probe.radius == 0.0 && size.cmple(Vec3A::splat(length * 1e-3)).all() {
                    self.search_ray(rough, limit, visit);
                } else if size.cmpge(Vec3A::splat(length)).all() {
                    self.search_near(rough, limit, visit);
                } else {
                    self.search_far(rough, limit, visit);
                }
            }
            _ => self.search_still(rough, limit, visit),
        }
    }

    /// What the tree's coordinates are multiplied by, if anything.
    #[inline(always)]
    pub(super) fn stretch(&self) -> Option<Vec3> {
        self.look.is_scaled.then_some(self.look.scale)
    }

    // These are not generic, so that each kernel is compiled once and not in every caller.
    #[inline(never)]
    fn search_ray(&self, rough: &Rough, limit: &Limit, visit: &mut Visitor) {
        dispatch!(simd::level(), simd => {
            let own = rough.in_tree(self.stretch());
            let test = own.sweeping();
            let ray = Ray::new(own.low, own.delta, (own.high - own.low).max_element());
            self.search_with(simd, &test, &ray, limit, visit);
        });
    }

    #[inline(never)]
    fn search_still(&self, rough: &Rough, limit: &Limit, visit: &mut Visitor) {
        dispatch!(simd::level(), simd => {
            let near = Near { body: Body::of(rough, Vec3A::ZERO, self.stretch()), half_way: None };
            self.search_with(simd, &Touching(rough.in_tree(self.stretch()).bounds()), &near, limit, visit);
        });
    }

    #[inline(never)]
    fn search_near(&self, rough: &Rough, limit: &Limit, visit: &mut Visitor) {
        dispatch!(simd::level(), simd => {
            let half_way = rough.delta * 0.5;
            let near = Near { body: Body::of(rough, half_way, self.stretch()), half_way: Some(half_way.into()) };
            self.search_with(simd, &Touching(rough.swept().in_tree(self.stretch()).bounds()), &near, limit, visit);
        });
    }

    #[inline(never)]
    fn search_far(&self, rough: &Rough, limit: &Limit, visit: &mut Visitor) {
        dispatch!(simd::level(), simd => {
            let own = rough.in_tree(self.stretch());
            let far = Far::new(Body::of(rough, Vec3A::ZERO, self.stretch()), rough.delta.into());
            self.search_with(simd, &own.sweeping(), &far, limit, visit);
        });
    }

    #[inline(never)]
    fn search_outward(&self, rough: &Rough, distance: f32, limit: &Limit, visit: &mut Visitor) {
        let bounds = rough.in_tree(self.stretch()).bounds();
        let test = Growing::new(bounds, distance / self.look.scale.abs().min_element());
        dispatch!(simd::level(), simd => self.search_with(simd, &test, &Everything, limit, visit));
    }

    #[inline(always)]
    fn search_with<S: Simd, T: LaneTest<Vec3>>(
        &self,
        simd: S,
        test: &T,
        sieve: &impl Sieve,
        limit: &Limit,
        visit: &mut Visitor,
    ) {
        self.for_each_packet(
            simd,
            test,
            generous(limit),
            #[inline(always)]
            |_, packet| {
                let met = sieve.sift(simd, packet, generous(limit));
                for_each_lane(
                    test,
                    met,
                    limit,
                    #[inline(always)]
                    |lane| visit(packet, lane),
                );
                generous(limit)
            },
        );
    }

    #[inline(always)]
    pub(super) fn for_each_packet<S: Simd>(
        &self,
        simd: S,
        test: &impl LaneTest<Vec3>,
        reach: f32,
        mut visit: impl FnMut(usize, &Packet) -> f32,
    ) {
        let tree = &*self.tree;
        let leaves = match &tree.leaves {
            Leaves::Stored(packets) => &packets[..],
            Leaves::Grid(_) => &[],
        };
        let mut spare = None;
        Branches { nodes: &tree.nodes, root: tree.root, leaves, layers: None }.for_each_leaf(
            simd,
            test,
            reach,
            #[inline(always)]
            |leaf| {
                visit(
                    leaf,
                    match leaves.get(leaf) {
                        Some(packet) => packet,
                        None => tree.leaves.packet(leaf, &mut spare),
                    },
                )
            },
        );
    }
}
