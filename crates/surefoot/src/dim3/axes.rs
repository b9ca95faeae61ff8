//! Two sharp cores, by separating axes.
//!
//! The displacements at which they overlap form a convex polyhedron, whose every face is square to
//! a face of one core or to an edge of each. Overlap and sweeps are exact, with no iteration.

use std::ops::ControlFlow::{Break, Continue};

use fearless_simd::{dispatch, f64x4, prelude::*};
use glam::{DVec3, Vec3};

use super::shadows::{Flow, Spans, for_each_batch};
use super::sole::Sole;
use super::wide::Four;
use super::{Solid, gjk};
use crate::geometry::{Core, Separation, Slack, Strike};
use crate::math::{Direction, larger, smaller};
use crate::simd::{self, set_bits};
use crate::tolerance::NOISE;

/// Hulls have so many axes that it pays to settle the plain cases by distance first.
#[inline(always)]
fn has_hull(a: &Solid, b: &Solid) -> bool {
    matches!(a.core, Core::Hull(..)) || matches!(b.core, Core::Hull(..))
}

pub fn overlaps(a: &Solid, b: &Solid, noise: f64) -> bool {
    if has_hull(a, b)
        && let Some(overlaps) = gjk::plainly_overlaps(a, b)
    {
        return overlaps;
    }
    let mut has_axis = false;
    let is_parted = for_each_batch(a, b, &mut |batch| {
        dispatch!(simd::level(), simd => batch.for_each_span(simd, (a, b), #[inline(always)] |spans| {
            has_axis |= spans.is_axis.any_true();
            let is_shared = spans.low.simd_lt(-noise) & spans.high.simd_gt(noise);
            if (spans.is_axis & !is_shared).any_true() { Break(()) } else { Continue(()) }
        }))
    });
    has_axis && is_parted.is_continue()
}

/// The shortest way out, for cores that touch or overlap.
pub fn least_overlap(a: &Solid, b: &Solid) -> Separation<Vec3> {
    let mut best: Option<Separation<Vec3>> = None;
    let _ = for_each_batch(a, b, &mut |batch| {
        dispatch!(simd::level(), simd => batch.for_each_span(simd, (a, b), #[inline(always)] |spans| {
            keep_shallowest(&spans, &mut best);
            Continue(())
        }))
    });
    best.unwrap_or_else(|| {
        let spine = |solid: &Solid| match solid.core {
            Core::Segment(start, end) => (end - start).unit(),
            _ => None,
        };
        let spine = spine(a).or(spine(b)).unwrap_or_default();
        let aside = if spine.y.abs() < 0.9 { DVec3::Y } else { DVec3::X };
        Separation { distance: 0.0, normal: aside.across(spine).normalize() }
    })
}

#[inline(always)]
fn keep_shallowest<S: Simd>(spans: &Spans<S>, best: &mut Option<Separation<Vec3>>) {
    let to_beat = best.map_or(f64::NEG_INFINITY, |best| best.distance);
    let may_win = spans.is_axis & (spans.low.simd_gt(to_beat) | spans.high.simd_lt(-to_beat));
    for lane in set_bits(may_win.to_bitmask()).map(|lane| lane % 4) {
        let (axis, low, high) = (spans.axis.lane(lane), spans.low[lane], spans.high[lane]);
        let goes_along = if low == -high { axis.y >= 0.0 } else { -high > low };
        let (distance, normal) = if goes_along { (-high, axis) } else { (low, -axis) };
        if best.is_none_or(|best| distance > best.distance + distance.abs() * 1e-12) {
            *best = Some(Separation { distance, normal });
        }
    }
}

/// What the axes so far say of a sweep.
struct Course {
    delta: DVec3,
    length: f64,
    slack: Slack,
    /// For two thin cores, which can pass right through each other and never be more than touching.
    thin_noise: Option<f64>,
    has_axis: bool,
    /// When the cores meet.
    first: Strike<Vec3>,
    /// The stretch in which they do more than touch.
    deep: (f64, f64),
}

impl Course {
    /// Breaks if the sweep is a miss.
    #[inline(always)]
    fn narrow<S: Simd>(&mut self, simd: S, spans: &Spans<S>) -> Flow {
        let (Spans { axis, low, high, is_axis }, touch) = (*spans, self.slack.touch);
        self.has_axis |= is_axis.any_true();
        let along = Four::splat(simd, self.delta).dot(axis);
        let (is_back, speed) = (along.simd_lt(0.0), along.abs());
        let (near, far) = (is_back.select(-high, low), is_back.select(-low, high));
        let is_moving = is_axis & speed.simd_gt(self.length * 1e-14);
        let is_beside = is_axis & !is_moving & !(near.simd_lt(-touch) & far.simd_gt(touch));
        let ends_flush = (speed - near).simd_le(touch * 1e-6 + self.length * NOISE);
        if (is_beside | (is_moving & ends_flush)).any_true() {
            return Break(());
        }

        // What has no thickness is still in the way, once the start is clear of it.
        let is_thick = (far - near).simd_gt(2.0 * touch) | far.simd_le(touch);
        let mut allowed = is_thick.select(f64x4::splat(simd, touch), f64x4::splat(simd, 0.0));
        if let Some(noise) = self.thin_noise {
            allowed = near.simd_gt(touch).select(f64x4::splat(simd, -noise), allowed);
        }
        let enter = is_moving.select((near + allowed) / speed, f64x4::splat(simd, self.deep.0));
        let exit = is_moving.select((far - allowed) / speed, f64x4::splat(simd, self.deep.1));
        for lane in 0..4 {
            self.deep = (larger(self.deep.0, enter[lane]), smaller(self.deep.1, exit[lane]));
        }
        if self.deep.0 > self.deep.1 || self.deep.1 <= 0.0 {
            return Break(());
        }

        let (fraction, tie) = (near / speed, f64x4::splat(simd, touch * 1e-6) / speed);
        let may_be_last = is_moving & (fraction + tie).simd_ge(self.first.fraction);
        for lane in set_bits(may_be_last.to_bitmask()).map(|lane| lane % 4) {
            let (fraction, tie, first) = (fraction[lane], tie[lane], &mut self.first);
            let (normal, up) = (axis.lane(lane) * -1f64.copysign(along[lane]), self.slack.up_axis);
            let is_more_level = normal[up].abs() > first.normal[up].abs() + 1e-6;
            if fraction > first.fraction + tie
                || (fraction >= first.fraction - tie && is_more_level)
            {
                *first = Strike::at(fraction, normal);
            }
        }
        Continue(())
    }
}

#[inline(always)]
fn is_thin(solid: &Solid) -> bool {
    match &solid.core {
        Core::Aligned(bounds) => bounds.size().min_element() == 0.0,
        Core::Turned(half, _) => half.min_element() == 0.0,
        Core::Segment(..) | Core::Facet(_) => true,
        Core::Hull(..) => false,
    }
}

pub fn sweep(a: &Solid, delta: DVec3, b: &Solid, slack: Slack) -> Option<Strike<Vec3>> {
    if let Some(strike) = Sole::of(a, b).and_then(|sole| sole.strike(delta, slack)) {
        return Some(strike);
    }
    if has_hull(a, b) {
        if gjk::plainly_misses(a, delta, b, slack) {
            return None;
        }
        if gjk::plainly_overlaps(a, b) == Some(true) {
            return Some(Strike::inside(least_overlap(a, b)));
        }
    }
    let mut course = Course {
        delta,
        length: delta.length(),
        slack,
        thin_noise: (is_thin(a) && is_thin(b))
            .then(|| a.bounds().union(&b.bounds()).magnitude() * NOISE),
        has_axis: false,
        first: Strike::at(f64::NEG_INFINITY, DVec3::ZERO),
        deep: (f64::NEG_INFINITY, f64::INFINITY),
    };
    let is_missed = for_each_batch(a, b, &mut |batch| {
        dispatch!(simd::level(), simd => {
            batch.for_each_span(simd, (a, b), #[inline(always)] |spans| course.narrow(simd, &spans))
        })
    });
    let Course { has_axis, first, deep, .. } = course;
    if is_missed.is_break() || !has_axis {
        None
    } else if first.fraction >= 0.0 {
        Some(first)
    } else if deep.0 < 0.0 {
        Some(Strike::inside(least_overlap(a, b)))
    } else {
        let normal = least_overlap(a, b).normal;
        Some(Strike::at(0.0, if normal.dot(delta) < 0.0 { normal } else { first.normal }))
    }
}
