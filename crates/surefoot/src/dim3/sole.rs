//! A short cut for the commonest way in which a sharp core meets a triangle: on the triangle's
//! face, and well clear of its outline. That needs no search among axes.

use fearless_simd::{dispatch, mask64x4, prelude::*};
use glam::{DVec3, Vec3};

use super::triangle::Triangle;
use super::wide::Four;
use super::{Solid, edges};
use crate::geometry::{Core, Separation, Slack, Strike};
use crate::math::{Each, larger};
use crate::simd;
use crate::tolerance::{NOISE, SQUARE};

/// How many times its depth a sunken core must be from any other way out.
const CLEARLY: f64 = 16.0;

/// The corner, edge or face of a core that is nearest to a triangle's plane.
pub struct Sole<'a> {
    triangle: &'a Triangle,
    /// Of the side of the triangle that the core is on.
    normal: DVec3,
    middle: DVec3,
    /// Half of each side of a box that lies along the plane, and zero for the others.
    arms: [DVec3; 3],
    /// Negative if it is through the plane.
    gap: f64,
    /// The core's, along the normal.
    thickness: f64,
}

impl<'a> Sole<'a> {
    #[inline(always)]
    pub fn of(solid: &Solid, other: &'a Solid) -> Option<Self> {
        let Core::Facet(triangle) = &other.core else { return None };
        let (centre, arms) = match &solid.core {
            Core::Aligned(bounds) => {
                (bounds.centre(), DVec3::AXES.each(|axis| axis * bounds.size() * 0.5))
            }
            Core::Turned(half, pose) => (
                pose.position,
                [0, 1, 2].each(|axis| pose.rotation.axes[axis].as_dvec3() * f64::from(half[axis])),
            ),
            Core::Hull(..) => {
                let [low, high] =
                    [-1.0, 1.0].each(|side| solid.core_support(triangle.normal * side));
                (low.midpoint(high), [(high - low) * 0.5, DVec3::ZERO, DVec3::ZERO])
            }
            _ => return None,
        };
        let height = triangle.height(centre);
        let normal = triangle.normal * 1f64.copysign(height);
        let (mut middle, mut reach) = (centre, 0.0);
        let arms = arms.each(
            #[inline(always)]
            |arm| {
                let rise = arm.dot(normal);
                let is_flush = f64::from(u8::from(rise == 0.0));
                middle -= arm * (1.0 - is_flush).copysign(rise);
                reach += rise.abs();
                arm * is_flush
            },
        );
        Some(Self {
            triangle,
            normal,
            middle,
            arms,
            gap: height.abs() - reach,
            thickness: 2.0 * reach,
        })
    }

    /// Whether, once shifted, it would still be over the triangle if it went `margin` to any side.
    #[inline(never)]
    fn is_over_face(&self, shift: DVec3, margin: f64) -> bool {
        let corners @ [a, b, c] =
            self.triangle.corners.each(|corner| corner - (self.middle + shift));
        let margin = margin + self.middle.abs().max_element() * NOISE;
        dispatch!(simd::level(), simd => {
            let by_edges = self.shares_shadows(simd, [b - a, c - b, a - c], corners, margin);
            (by_edges & self.shares_shadows(simd, self.arms, corners, margin)).all_true()
        })
    }

    /// Across each line, whether the sole and the corners round it overlap by `margin`.
    #[inline(always)]
    fn shares_shadows<S: Simd>(
        &self,
        simd: S,
        lines: [DVec3; 3],
        corners: [DVec3; 3],
        margin: f64,
    ) -> mask64x4<S> {
        let across = Four::of(simd, lines).cross(Four::splat(simd, self.normal));
        let [a, b, c] = corners.each(
            #[inline(always)]
            |corner| Four::splat(simd, corner).dot(across),
        );
        let [x, y, z] = self.arms.each(
            #[inline(always)]
            |arm| Four::splat(simd, arm).dot(across).abs(),
        );
        let reach = x + y + z - across.squared().sqrt() * margin;
        a.min(b).min(c).max(-a.max(b).max(c)).simd_le(reach)
    }

    /// `None` unless it is plain that the core lands on the face.
    pub fn strike(&self, delta: DVec3, slack: Slack) -> Option<Strike<Vec3>> {
        let (descent, length) = (-delta.dot(self.normal), delta.abs().element_sum());
        let fraction = self.gap / descent;
        let is_plain = self.gap >= 0.0
            && descent - self.gap > slack.touch + length * SQUARE
            && self.thickness > CLEARLY * slack.touch
            // It must sink past touching before it can leave by a side.
            && self.is_over_face(delta * fraction, slack.touch * (2.0 + length / descent));
        is_plain.then(|| Strike::at(fraction, self.normal))
    }

    /// `None` unless it is plain that the face is nearest.
    pub fn separation(&self) -> Option<Separation<Vec3>> {
        let margin = larger(-self.gap, 0.0) * CLEARLY;
        (self.thickness > margin && self.is_over_face(DVec3::ZERO, margin))
            .then_some(Separation { distance: self.gap, normal: self.normal })
    }

    /// The point of the triangle that is under the sole and nearest to its middle.
    pub fn contact_point(&self, normal: DVec3) -> Option<DVec3> {
        if normal != self.normal {
            return None;
        }
        let below = self.middle - normal * self.gap;
        if self.triangle.is_under(below) {
            return Some(below);
        }
        let point = edges::closest(&below, &below, &self.triangle.corners).on_b;
        let is_within = |arm: &DVec3| arm.dot(point - below).abs() <= arm.length_squared();
        let is_a_face = self.arms.iter().filter(|&&arm| arm != DVec3::ZERO).count() == 2;
        (is_a_face && self.arms.iter().all(is_within)).then_some(point)
    }
}
