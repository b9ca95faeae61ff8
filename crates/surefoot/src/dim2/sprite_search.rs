//! Finds the pixels that a probe meets, by halving the mask and taking the nearer half first.

use glam::{DVec2, Vec2, ivec2};

use super::sprite_grid::{Grid, touched};
use crate::Mask;
use crate::geometry::{Convex, Slack};
use crate::index::{Motion, Probe};
use crate::mask::{Area, WORD};
use crate::math::{Bounds, Direction, larger, smaller};
use crate::shape::{Grain, VisitPiece};
use crate::simd::set_bits;

/// An area of no more pixels than this is not worth halving.
const FEW_PIXELS: i32 = 8;

pub fn search(
    mask: &Mask,
    grid: &Grid,
    probe: &Probe<Vec2>,
    seeker: Option<&Convex<Vec2>>,
    grain: Grain,
    visit: &mut VisitPiece<Vec2>,
) {
    if mask.is_empty() {
        return;
    }
    let is_its_box = |seeker: &&Convex<Vec2>| {
        seeker.as_point().is_some()
            || (seeker.is_aligned() && grid.pose.rotation.is_quarter_turns())
    };
    let seeker = seeker.filter(|seeker| !is_its_box(seeker)).map(|seeker| (seeker, probe.motion));
    Search { mask, grid, probe: grid.in_pixels(probe), seeker, grain, visit }
        .descend(mask.extent());
}

struct Search<'a> {
    mask: &'a Mask,
    grid: &'a Grid,
    /// In pixels.
    probe: Probe<'a, Vec2>,
    /// A piece that fills the probe's box badly, and its motion in the world.
    seeker: Option<(&'a Convex<'a, Vec2>, Motion<DVec2>)>,
    grain: Grain,
    visit: &'a mut VisitPiece<'a, Vec2>,
}

impl Search<'_> {
    fn descend(&mut self, area: Area) {
        let Some(area) = self.within_reach(area) else { return };
        let is_few = |area: Area| (area.max - area.min).element_product() <= FEW_PIXELS;
        let area = if is_few(area) { area } else { self.mask.survey(area).extent };
        if area.is_empty() || !self.seeker_may_meet(area) {
            return;
        }
        // The highest bit in which the first and last pixels differ is at the border of the
        // largest blocks, so the halves soon match the mask's own.
        let differing = area.min ^ (area.max - 1);
        match self.grain {
            Grain::Patches if differing.max_element() < WORD => {
                self.mask.for_each_patch(area, &mut |patch| {
                    if !self.probe.limit.is_stopped() {
                        (self.visit)(&self.grid.piece(patch));
                    }
                });
            }
            Grain::Pixels if is_few(area) => self.visit_pixels(area),
            _ => {
                let axis = usize::from(differing.y > differing.x);
                let level = differing[axis].ilog2();
                let border = (area.max[axis] - 1) >> level << level;
                let (mut near, mut far) = (area, area);
                (near.max[axis], far.min[axis]) = (border, border);
                if self.meets_high_side_first(axis, border) {
                    (near, far) = (far, near);
                }
                self.descend(near);
                self.descend(far);
            }
        }
    }

    #[inline(always)]
    fn visit_pixels(&mut self, area: Area) {
        for y in area.rows() {
            for strip in area.strips() {
                for bit in set_bits(self.mask.word(strip, y) & area.bits_in(strip)) {
                    let pixel = ivec2(strip * WORD + bit as i32, y);
                    (self.visit)(&self.grid.piece(Area::pixel(pixel)));
                }
            }
        }
    }

    #[inline(always)]
    fn meets_high_side_first(&self, axis: usize, border: i32) -> bool {
        match self.probe.motion {
            Motion::Along(delta) if delta[axis] != 0.0 => delta[axis] < 0.0,
            _ => self.probe.bounds.centre()[axis] > f64::from(border),
        }
    }

    /// The part of an area that the probe's box covers before its limit.
    #[inline(always)]
    fn within_reach(&self, area: Area) -> Option<Area> {
        let (start, limit) = (&self.probe.bounds, self.probe.limit.get());
        let (ahead, behind) = (area.min.as_dvec2() - start.max, area.max.as_dvec2() - start.min);
        let region = match self.probe.motion {
            _ if self.probe.limit.is_stopped() => return None,
            Motion::Still => *start,
            Motion::Along(delta) => {
                let (mut from, mut to) = (0.0, limit);
                for axis in (0..2).filter(|&axis| delta[axis] != 0.0) {
                    let (a, b) = (ahead[axis] / delta[axis], behind[axis] / delta[axis]);
                    (from, to) = (larger(smaller(a, b), from), smaller(larger(a, b), to));
                }
                (from <= to)
                    .then(|| start.shifted(delta * from).union(&start.shifted(delta * to)))?
            }
            Motion::Outward(distance) => {
                let gap = ahead.max(-behind).max(DVec2::ZERO) * self.grid.scale;
                let reach = distance * limit / self.grid.scale.abs();
                (gap.norm() <= distance * limit)
                    .then(|| Bounds { min: start.min - reach, max: start.max + reach })?
            }
        };
        Some(touched(&region, area)).filter(|area| !area.is_empty())
    }

    /// False only if the seeker meets no pixel of the area before the limit.
    #[inline(always)]
    fn seeker_may_meet(&self, area: Area) -> bool {
        let Some((seeker, motion)) = self.seeker else { return true };
        let slack = Slack::around(&seeker.bounds());
        let margin = self.grid.scale.abs().min_element() / 16.0;
        let margin = margin + 2.0 * (self.grid.rounding() + slack.touch);
        let around = super::placed_box(&self.grid.own_box(area).padded(margin), &self.grid.pose);
        let limit = self.probe.limit.get();
        match motion {
            Motion::Still => seeker.overlaps(&around, 0.0),
            Motion::Along(delta) => {
                seeker.sweep(delta, &around, slack).is_some_and(|strike| strike.fraction <= limit)
            }
            Motion::Outward(distance) => seeker.separation(&around).distance <= distance * limit,
        }
    }
}
