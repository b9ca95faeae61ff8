//! Finds the triangles of a mesh that a probe meets.

use fearless_simd::{dispatch, prelude::*};
use glam::{DVec3, Vec3};

use super::mesh::{Leaves, Mesh};
use super::packet::Packet;
use super::sheaf::Triangles;
use super::sieve::{Body, Everything, Far, Near, Ray, Sieve};
use super::triangle::Triangle;
use crate::geometry::{Convex, Core};
use crate::index::{
    Growing, LaneTest, Limit, Motion, Probe, Sweeping, Touching, for_each_lane, for_each_leaf,
    generous,
};
use crate::math::Each;
use crate::math::{Bounds, Pose};
use crate::shape::{Part, Piece, Terrain};
use crate::simd::{self, LANES};

use crate::{Label, Space};

impl Terrain<Vec3> for Mesh {
    type Sheaf = Triangles;

    #[inline]
    fn bounds(&self) -> Bounds<DVec3> {
        let own = self.tree.bounds.widen();
        Bounds::around([own.min, own.max].each(|corner| corner * self.look.scale.as_dvec3()))
    }

    fn label(&self, _: Part) -> Option<&Label> {
        None
    }

    #[inline(always)]
    fn visit<'a>(
        &'a self,
        pose: &Pose<Vec3>,
        probe: &Probe<Vec3>,
        visit: &mut impl FnMut(&Piece<'a, Vec3>),
    ) {
        self.search(&probe.within(pose), &mut move |packet, lane| {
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
        let corners = if pose.rotation.is_identity() && !look.is_scaled {
            corners.each(|corner| corner + pose.position)
        } else {
            place(corners, look.scale, pose)
        };
        let convex = Convex { core: Core::Facet(Triangle::new(corners)?), radius: 0.0 };
        Some(Piece { convex, part: Part::Triangle(index), tag: material.map(u32::from) })
    }

    #[inline(always)]
    fn unscale(&self, vector: DVec3) -> DVec3 {
        if self.look.is_scaled { vector / self.look.scale.as_dvec3() } else { vector }
    }

    /// A box in the coordinates of the tree that holds one in those of the scaled mesh.
    #[inline(always)]
    pub(super) fn tree_bounds(&self, bounds: &Bounds<DVec3>) -> Bounds<Vec3> {
        Bounds::outside(&match self.look.is_scaled {
            true => Bounds::around([self.unscale(bounds.min), self.unscale(bounds.max)]),
            false => *bounds,
        })
    }

    /// `probe` is in the coordinates of the scaled mesh, and the tree in those of the unscaled one.
    #[inline(always)]
    fn search(&self, probe: &Probe<Vec3>, visit: &mut Visitor) {
        let scale = self.look.scale;
        let stretch = self.look.is_scaled.then_some(scale);
        let (bounds, limit) = (self.tree_bounds(&probe.bounds), probe.limit);
        match probe.motion {
            Motion::Along(delta) if delta.abs().max_element() > 1e-18 => {
                let heading = Vec3::narrow(self.unscale(delta));
                let (thickness, length) =
                    (bounds.size().max_element(), heading.abs().max_element());
                if probe.radius == 0.0 && thickness <= length * 1e-3 {
                    let blur = 2.0 * (thickness + f32::EPSILON * bounds.magnitude());
                    let ray = Ray::new(bounds.min, heading, blur);
                    self.search_ray(&Sweeping::new(bounds, heading), &ray, limit, visit);
                } else if length <= bounds.size().min_element() {
                    let way = Touching(bounds.swept(heading).loosened());
                    self.search_near(
                        &way,
                        &Near {
                            body: Body::of(probe, delta * 0.5, stretch),
                            half_way: Some((delta * 0.5).as_vec3()),
                        },
                        limit,
                        visit,
                    );
                } else {
                    self.search_far(
                        &Sweeping::new(bounds, heading),
                        &Far::new(Body::of(probe, DVec3::ZERO, stretch), delta.as_vec3()),
                        limit,
                        visit,
                    );
                }
            }
            Motion::Outward(distance) => {
                let test = Growing::new(bounds, distance as f32 / scale.abs().min_element());
                self.search_outward(&test, limit, visit);
            }
            _ => self.search_near(
                &Touching(bounds),
                &Near { body: Body::of(probe, DVec3::ZERO, stretch), half_way: None },
                limit,
                visit,
            ),
        }
    }

    // These four are not generic, so that each kernel is compiled once and not in every caller.
    #[inline(never)]
    fn search_ray(&self, test: &Sweeping<Vec3>, ray: &Ray, limit: &Limit, visit: &mut Visitor) {
        self.search_by(test, ray, limit, visit);
    }

    #[inline(never)]
    fn search_near(&self, test: &Touching<Vec3>, near: &Near, limit: &Limit, visit: &mut Visitor) {
        self.search_by(test, near, limit, visit);
    }

    #[inline(never)]
    fn search_far(&self, test: &Sweeping<Vec3>, far: &Far, limit: &Limit, visit: &mut Visitor) {
        self.search_by(test, far, limit, visit);
    }

    #[inline(never)]
    fn search_outward(&self, test: &Growing<Vec3>, limit: &Limit, visit: &mut Visitor) {
        self.search_by(test, &Everything, limit, visit);
    }

    #[inline(always)]
    fn search_by(
        &self,
        test: &impl LaneTest<Vec3>,
        sieve: &impl Sieve,
        limit: &Limit,
        visit: &mut Visitor,
    ) {
        dispatch!(simd::level(), simd => self.search_with(simd, &{ *test }, &{ *sieve }, limit, visit));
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
            limit,
            #[inline(always)]
            |packet| {
                let met = sieve.sift(simd, packet, generous(limit));
                for_each_lane(
                    test,
                    met,
                    limit,
                    #[inline(always)]
                    |lane| visit(packet, lane),
                );
            },
        );
    }

    #[inline(always)]
    pub(super) fn for_each_packet<S: Simd>(
        &self,
        simd: S,
        test: &impl LaneTest<Vec3>,
        limit: &Limit,
        mut visit: impl FnMut(&Packet),
    ) {
        let tree = &*self.tree;
        for_each_leaf(
            simd,
            &tree.nodes,
            tree.root,
            (test, None),
            limit,
            #[inline(always)]
            |leaf| {
                let made;
                visit(match &tree.leaves {
                    Leaves::Stored(packets) => &packets[leaf],
                    Leaves::Grid(grid) => {
                        made = grid.packet(leaf);
                        &made
                    }
                });
            },
        );
    }
}
