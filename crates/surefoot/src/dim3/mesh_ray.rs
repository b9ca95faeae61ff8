//! A short cut for the first triangle on a ray. Mostly the sieve alone can tell which that is.

use fearless_simd::{dispatch, f32x8, prelude::*, u32x8};
use glam::{Vec3, Vec3A};

use super::sieve::{Ray, Rough, SHORTEST_WAY};
use super::{Mesh, Rotation3};
use crate::geometry::Core;
use crate::index::{LaneTest, Limit, Sweeping, Unordered};
use crate::math::Pose;
use crate::shape::{Impact, Mark, Piece, Shot};
use crate::simd::{self, LANES};

/// What each lane has seen, over all the packets.
struct Suspects<S: Simd> {
    /// No triangle is struck before this, and no second one before `others`.
    earliest: f32x8<S>,
    others: f32x8<S>,
    /// The triangle in this leaf is sure to be struck by `latest`.
    leaves: u32x8<S>,
    latest: f32x8<S>,
}

impl<S: Simd> Suspects<S> {
    /// Nothing after this can be first. Fractions are positive, so their bits sort as they do.
    #[inline(always)]
    fn reach(&self) -> f32 {
        f32::from_bits(self.latest.to_bits().reduce_min())
    }

    /// The leaf and lane of a triangle that is sure to be struck before `limit` and any other.
    #[inline(always)]
    fn only_one(&self, limit: f32) -> Option<(usize, usize)> {
        let reach = self.reach();
        let lanes = self.earliest.simd_le(reach).to_bitmask();
        let lane = lanes.trailing_zeros() as usize % LANES;
        (lanes.is_power_of_two() & (reach < limit) & !self.others.simd_le(reach).any_true())
            .then_some((self.leaves[lane] as usize, lane))
    }
}

impl Mesh {
    #[inline(never)]
    pub(super) fn first_on_ray(
        &self,
        position: &Vec3,
        rotation: &Rotation3,
        shot: &Shot,
        reach: f32,
    ) -> Mark<Vec3> {
        dispatch!(simd::level(), simd => self.first_with(simd, (position, rotation), shot, reach))
    }

    #[inline(always)]
    fn first_with<S: Simd>(
        &self,
        simd: S,
        (position, rotation): (&Vec3, &Rotation3),
        shot: &Shot,
        reach: f32,
    ) -> Mark<Vec3> {
        let (start, blur, delta) = if self.is_plain(rotation) {
            let start = Vec3A::from_vec4(shot.origin) - Vec3A::from(*position);
            // As wide as `localised` makes a ray, with the rounding of its start.
            let blur = (start.abs() + position.abs().max_element()) * (2.0 * f32::EPSILON) + 1e-20;
            (start, blur, Vec3A::from_vec4(shot.delta))
        } else {
            let Rough { low, high, delta, .. } = self.in_tree(position, rotation, shot);
            ((low + high) * 0.5, high - low, delta)
        };
        let test = Sweeping::new(
            (start - blur).extend(0.0),
            (start + blur).extend(0.0),
            delta.extend(0.0),
        );
        let sieve = Ray::new(start, delta, blur.max_element());
        let suspects = match delta.abs().max_element() {
            length if length <= SHORTEST_WAY => return Mark::Doubtful,
            length if length < self.tree.short_ray => {
                self.suspects(simd, &Unordered(test), &sieve, reach)
            }
            _ => self.suspects(simd, &test, &sieve, reach),
        };
        if !suspects.earliest.simd_le(reach).any_true() {
            return Mark::Nothing;
        }
        let Some((leaf, lane)) = suspects.only_one(reach) else { return Mark::Doubtful };
        self.mark_on(&Pose::new(*position, *rotation), shot, leaf, lane).unwrap_or(Mark::Doubtful)
    }

    #[inline(never)]
    fn in_tree(&self, position: &Vec3, rotation: &Rotation3, shot: &Shot) -> Rough {
        let limit = Limit::whole();
        Rough::of(&self.localised(&Pose::new(*position, *rotation), &shot.probe(&limit)))
            .in_tree(self.stretch())
    }

    /// `None` if the triangle is switched off.
    #[inline(always)]
    fn mark_on(
        &self,
        pose: &Pose<Vec3>,
        shot: &Shot,
        leaf: usize,
        lane: usize,
    ) -> Option<Mark<Vec3>> {
        let mut spare = None;
        let packet = self.tree.leaves.packet(leaf, &mut spare);
        let Piece { convex, tag, .. } = self.piece(pose, packet, lane)?;
        let Core::Facet(triangle) = &convex.core else { return None };
        let (origin, delta) = shot.precise::<Vec3>();
        let strike = triangle.strike_plane(origin, delta)?;
        let impact = Impact::new(&strike, origin + delta * strike.fraction);
        Some(Mark::Face {
            triangle: packet.triangles[lane],
            tag,
            impact,
            is_from_behind: triangle.normal.dot(delta) > 0.0,
        })
    }

    #[inline(always)]
    fn suspects<S: Simd, T: LaneTest<Vec3>>(
        &self,
        simd: S,
        test: &T,
        sieve: &Ray,
        reach: f32,
    ) -> Suspects<S> {
        let never = f32x8::splat(simd, f32::INFINITY);
        let mut found = Suspects {
            leaves: u32x8::splat(simd, 0),
            earliest: never,
            others: never,
            latest: f32x8::splat(simd, reach),
        };
        self.for_each_packet(
            simd,
            test,
            reach,
            #[inline(always)]
            |leaf, packet| {
                let crossings = sieve.crossings(simd, packet);
                let earliest = crossings.possible.select(crossings.earliest, never);
                found.others = found.others.min(found.earliest.max(earliest));
                found.earliest = found.earliest.min(earliest);
                let is_better = crossings.sure & crossings.latest.simd_lt(found.latest);
                found.leaves = is_better.select(u32x8::splat(simd, leaf as u32), found.leaves);
                found.latest = is_better.select(crossings.latest, found.latest);
                if T::IS_ORDERED { found.reach() } else { reach }
            },
        );
        found
    }
}
