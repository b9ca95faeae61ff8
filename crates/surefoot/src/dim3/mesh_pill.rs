//! A short cut to the triangles that a ball or a capsule overlaps. It sets out in `f32` alone.

use fearless_simd::{dispatch, prelude::*};
use glam::{Vec3, Vec3A};

use super::sieve::{Body, Near, Rough, Sieve};
use super::{Mesh, Rotation3};
use crate::index::Touching;
use crate::math::Pose;
use crate::shape::{Piece, Pill};
use crate::simd::{self, set_bits};

impl Mesh {
    /// For a mesh that [is plain](Self::is_plain).
    #[inline(never)]
    pub(super) fn any_in_pill(
        &self,
        position: &Vec3,
        pill: &Pill,
        is_met: impl FnMut(&Piece<Vec3>) -> bool,
    ) -> bool {
        dispatch!(simd::level(), simd => self.any_with(simd, position, pill, is_met))
    }

    #[inline(always)]
    fn any_with<S: Simd>(
        &self,
        simd: S,
        position: &Vec3,
        pill: &Pill,
        mut is_met: impl FnMut(&Piece<Vec3>) -> bool,
    ) -> bool {
        let centre = Vec3A::from_vec4(pill.half_spine.origin) - Vec3A::from(*position);
        let (half_spine, radius) = (Vec3A::from_vec4(pill.half_spine.delta), pill.radius);
        let near = Near { body: Body::round(centre, half_spine, radius), half_way: None };
        let half = half_spine.abs() + radius;
        let (low, high) = (centre - half, centre + half);
        let rough = Rough { low, high, delta: Vec3A::ZERO, half_spine, radius };
        let mut is_found = false;
        self.for_each_packet(
            simd,
            &Touching(rough.in_tree(None).bounds()),
            1.0,
            #[inline(always)]
            |_, packet| {
                for lane in set_bits(near.sift(simd, packet, 1.0).0) {
                    let pose = Pose::new(*position, Rotation3::IDENTITY);
                    if self.piece(&pose, packet, lane).is_some_and(|piece| is_met(&piece)) {
                        is_found = true;
                        // A reach below zero ends the search.
                        return -1.0;
                    }
                }
                1.0
            },
        );
        is_found
    }
}
