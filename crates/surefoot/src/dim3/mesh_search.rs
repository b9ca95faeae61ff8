//! Finds the triangles of a mesh that a probe meets.

use fearless_simd::{dispatch, prelude::*};
use glam::{DVec3, Vec3};

use super::mesh::{Leaves, Mesh};
use super::packet::Packet;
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
    type Bitmap = std::convert::Infallible;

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
        let look = &*self.look;
        let is_plain = pose.rotation.is_identity() && !look.is_scaled;
        self.search(&probe.within(pose), &mut move |packet, lane| {
            let index = packet.triangles[lane % LANES];
            let material = look.materials.get(index as usize).copied();
            if material
                .is_some_and(|material| look.is_off.get(usize::from(material)) == Some(&true))
            {
                return;
            }
            let corners = packet.triangle(lane).each(|corner| corner.as_dvec3());
            let corners = if is_plain {
                corners.each(|corner| corner + pose.position)
            } else {
                place(corners, look.scale, pose)
            };
            if let Some(triangle) = Triangle::new(corners) {
                let convex = Convex { core: Core::Facet(triangle), radius: 0.0 };
                visit(&Piece { convex, part: Part::Triangle(index), tag: material.map(u32::from) });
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
    /// `probe` is in the coordinates of the scaled mesh, and the tree in those of the unscaled one.
    #[inline(always)]
    fn search(&self, probe: &Probe<Vec3>, visit: &mut Visitor) {
        let scale = self.look.scale;
        let stretch = self.look.is_scaled.then_some(scale);
        let unscale = |vector: DVec3| {
            if self.look.is_scaled { vector / scale.as_dvec3() } else { vector }
        };
        let unscaled = match self.look.is_scaled {
            true => Bounds::around([probe.bounds.min, probe.bounds.max].each(unscale)),
            false => probe.bounds,
        };
        let (bounds, limit) = (Bounds::<Vec3>::outside(&unscaled), probe.limit);

        match probe.motion {
            Motion::Along(delta) if delta.abs().max_element() > 1e-18 => {
                let heading = Vec3::narrow(unscale(delta));
                let (thickness, length) =
                    (bounds.size().max_element(), heading.abs().max_element());
                if probe.radius == 0.0 && thickness <= length * 1e-3 {
                    let blur = 2.0 * (thickness + f32::EPSILON * bounds.magnitude());
                    let ray = Ray::new(bounds.min, heading, blur);
                    self.search_by(&Sweeping::new(bounds, heading), &ray, limit, visit);
                } else if length <= bounds.size().min_element() {
                    let way = Touching(bounds.swept(heading).loosened());
                    self.search_by(
                        &way,
                        &Near {
                            body: Body::of(probe, delta * 0.5, stretch),
                            half_way: Some((delta * 0.5).as_vec3()),
                        },
                        limit,
                        visit,
                    );
                } else {
                    self.search_by(
                        &Sweeping::new(bounds, heading),
                        &Far::new(Body::of(probe, DVec3::ZERO, stretch), delta.as_vec3()),
                        limit,
                        visit,
                    );
                }
            }
            Motion::Outward(distance) => {
                let test = Growing::new(bounds, distance as f32 / scale.abs().min_element());
                self.search_by(&test, &Everything, limit, visit);
            }
            _ => self.search_by(
                &Touching(bounds),
                &Near { body: Body::of(probe, DVec3::ZERO, stretch), half_way: None },
                limit,
                visit,
            ),
        }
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
                let packet = match &tree.leaves {
                    Leaves::Stored(packets) => &packets[leaf],
                    Leaves::Grid(grid) => {
                        made = grid.packet(leaf);
                        &made
                    }
                };
                let (met, fractions) = sieve.sift(simd, packet, generous(limit));
                for_each_lane(
                    test,
                    (met & packet.used(simd), fractions),
                    limit,
                    #[inline(always)]
                    |lane| visit(packet, lane),
                );
            },
        );
    }
}
