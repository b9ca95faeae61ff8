//! The plane between each triangle and an upright capsule, at their nearest points.
//!
//! A triangle is wholly behind its plane, so the plane holds wherever the capsule goes. For a short
//! way from where it was measured, it is also a close fit.

use fearless_simd::{f32x8, prelude::*};
use glam::Vec3;

use super::body::{Body, Seen, unit};
use super::{Column, Way};
use crate::dim3::wide::{Eight, Wide};
use crate::math::Each;

/// Keeps a division from giving a NaN.
const TINY: f32 = 1e-30;

#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(32))]
pub struct Gaps {
    normal: [Column; 3],
    /// How far along the normal the capsule's centre is when it may touch the plane.
    level: Column,
    /// A bit for each plane that is its triangle's own.
    faces: u64,
    measured_at: Option<Vec3>,
}

#[inline(always)]
fn choose<S: Simd>(mask: fearless_simd::mask32x8<S>, a: Eight<S>, b: Eight<S>) -> Eight<S> {
    Wide([0, 1, 2].each(
        #[inline(always)]
        |axis| mask.select(a.0[axis], b.0[axis]),
    ))
}

/// The shortest way from an edge to a spine that reaches `half` up and down from the origin.
#[inline(always)]
fn from_edge<S: Simd>(start: Eight<S>, edge: Eight<S>, half: f32) -> Eight<S> {
    let ([x, y, z], [dx, dy, dz]) = (start.0, edge.0);
    let (ahead, run) = (-(x * dx + z * dz), dx * dx + dz * dz + TINY);
    let from_above = (ahead / run).max(0.0).min(1.0);
    let on_spine = (y + dy * from_above).max(-half).min(half);
    let along = ((ahead + (on_spine - y) * dy) * (run + dy * dy).recip()).max(0.0).min(1.0);
    let [x, y, z] = (start + edge.times(along)).0;
    Wide([-x, y.max(-half).min(half) - y, -z])
}

impl Gaps {
    #[inline(always)]
    pub fn forget(&mut self) {
        self.measured_at = None;
    }

    #[inline(always)]
    pub fn is_measured(&self) -> bool {
        self.measured_at.is_some()
    }

    #[inline(always)]
    pub fn measure<S: Simd>(&mut self, simd: S, seen: &Seen<S>, body: &Body, centre: Vec3) {
        let half = body.half_spine.y.abs();
        let (edges, zero) = (seen.edges(), f32x8::splat(simd, 0.0));
        let corners = seen.corners.each(
            #[inline(always)]
            |corner| corner - Eight::splat(simd, centre),
        );
        let face = edges[0].cross(edges[1]);
        let outward = face.times(f32x8::splat(simd, 1.0).copysign(-face.dot(corners[0])));
        let tip = Wide([zero, f32x8::splat(simd, half).copysign(-outward.0[1]), zero]);
        let mut nearest = from_edge(corners[0], edges[0], half);
        let is_over_face = seen.is_under(face, Eight::splat(simd, centre) + tip);
        for index in 1..3 {
            let way = from_edge(corners[index], edges[index], half);
            nearest = choose(way.squared().simd_lt(nearest.squared()), way, nearest);
        }
        // However rough the normal is, the level makes the plane a true one.
        let normal = unit(choose(is_over_face, outward, nearest));
        let reach = normal.0[1].abs() * half + (seen.blur + body.radius);
        self.level = (seen.shadow(normal).1 + reach).into();
        self.normal = normal.0.each(
            #[inline(always)]
            |part| part.into(),
        );
        (self.faces, self.measured_at) = (is_over_face.to_bitmask(), Some(centre));
    }

    /// Those of `among` whose planes the body reaches, and the fraction before which it does not.
    #[inline(always)]
    pub fn meet<S: Simd>(&self, simd: S, way: &Way, among: u64) -> (u64, f32x8<S>) {
        let normal = Wide([0, 1, 2].each(
            #[inline(always)]
            |axis| f32x8::load_array_ref(simd, &self.normal[axis]),
        ));
        let level = f32x8::load_array_ref(simd, &self.level);
        let gap = (normal.dot(Eight::splat(simd, way.from)) - level).max(0.0);
        let approach = (-normal.dot(Eight::splat(simd, way.delta))).max(TINY);
        (among & !gap.simd_gt(approach).to_bitmask(), gap / approach)
    }

    /// Whether measuring again may rule out some of what was met. The plane of a face is as good
    /// from anywhere, but that of an edge turns as the body goes past.
    #[inline(always)]
    pub fn is_stale(&self, met: u64, from: Vec3, radius: f32) -> bool {
        let near = radius / 64.0;
        self.measured_at.is_none_or(|place| {
            met & !self.faces != 0 && place.distance_squared(from) > near * near
        })
    }
}
