//! Finds the pixels at which two masks meet, where their grids differ only by a shift.
//!
//! Two pixels can meet only while the shift is within a pixel of one whole offset. So this goes
//! through the whole offsets on the way, and takes the pixels that both masks have at each.

use std::ops::ControlFlow;

use glam::{DVec2, IVec2, Vec2};

use super::chunks::Block;
use super::march::March;
use super::sprite_grid::Grid;
use crate::Mask;
use crate::index::{Limit, Motion};
use crate::mask::Area;
use crate::math::{Bounds, Vector};
use crate::shape::{Grain, VisitPair};
use crate::tolerance::ULP;

/// A long sweep rules out squares of offsets with this many bits a side at once.
const LEAP_BITS: i32 = 4;

/// The most rounding, in pixels, that leaves the two grids alike.
const MAX_BLUR: f64 = 0.25;

/// See [`Bitmap::pair_up`](crate::shape::Bitmap::pair_up).
pub fn pair_up(
    (own, own_grid): (&Mask, Grid),
    shift: DVec2,
    (other, grid): (&Mask, Grid),
    (motion, limit): (Motion<DVec2>, &Limit),
    grain: Grain,
    visit: &mut VisitPair<Vec2>,
) -> bool {
    let rotation = grid.pose.rotation;
    let delta = match motion {
        _ if own_grid.scale != grid.scale || own_grid.pose.rotation != rotation => return false,
        Motion::Still => DVec2::ZERO,
        Motion::Along(delta) => delta,
        Motion::Outward(_) => return false,
    };
    let (apart, is_square) =
        (own_grid.pose.position + shift - grid.pose.position, rotation.is_quarter_turns());
    // An `f32` rotation is not undone exactly by its transpose.
    let skew = if is_square { 0.0 } else { 4.0 * ULP * (apart.abs() + delta.abs()).element_sum() };
    let blur = (own_grid.rounding() + grid.rounding() + skew) / grid.scale.abs().min_element();
    if blur > MAX_BLUR {
        return false;
    }
    if own.is_empty() || other.is_empty() {
        return true;
    }
    let offset = rotation.undo(apart) / grid.scale + grid.middle - own_grid.middle;
    let delta = rotation.undo(delta) / grid.scale;
    let reach = DVec2::from_fn(|axis| {
        let stays_whole = delta[axis] == 0.0 && f64::from(offset[axis] as i32) == offset[axis];
        if is_square && stays_whole { 0.5 } else { 1.0 + blur }
    });

    let forward = IVec2::from(delta.cmpgt(DVec2::ZERO)) - IVec2::from(delta.cmplt(DVec2::ZERO));
    // Once on the way, what a pixel runs into has already been met by the pixels ahead of it.
    let is_sheltered =
        |pixel: IVec2| IVec2::AXES.into_iter().all(|axis| own.get(pixel + forward * axis));
    let mut meet = |offset: IVec2, when: f64| {
        let mut visit = |pixel: IVec2| {
            let own = own_grid.convex(Area::pixel(pixel - offset)).shifted(shift);
            visit(&own, &grid.piece(Area::pixel(pixel)));
        };
        match grain {
            Grain::Patches => other.overlap(own, offset).into_iter().for_each(visit),
            Grain::Pixels => other.for_each_shared(own, offset, &mut |pixel| {
                if when <= 0.0 || !is_sheltered(pixel - offset) {
                    visit(pixel);
                }
                if limit.is_stopped() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            }),
        }
    };

    let offsets = March { start: Bounds::centred(offset, reach), delta, limit };
    let all =
        (other.extent().min - own.extent().max + 1, other.extent().max - own.extent().min - 1);
    if delta.abs().max_element() <= f64::from(1 << LEAP_BITS) {
        for_each_point(&offsets, all, (0.0, 1.0), |offset, (when, _)| meet(offset, when));
        return true;
    }
    let leaps = (all.0 >> LEAP_BITS, all.1 >> LEAP_BITS);
    for_each_point(&offsets.coarser(LEAP_BITS), leaps, (0.0, 1.0), |leap, window| {
        let (first, last) = (leap << LEAP_BITS, ((leap + 1) << LEAP_BITS) - 1);
        if other.may_have(Area { min: own.extent().min + first, max: own.extent().max + last }) {
            for_each_point(&offsets, (first, last), window, |offset, (when, _)| meet(offset, when));
        }
    });
    true
}

/// Calls `visit` with each point of a block that the march covers, and when, roughly in order.
#[inline(always)]
fn for_each_point(
    march: &March,
    block: Block,
    window: (f64, f64),
    mut visit: impl FnMut(IVec2, (f64, f64)),
) {
    let fast = march.delta.abs().max_axis();
    for (line, window) in march.lines(fast, block, window) {
        for (across, window) in march.lines(1 - fast, block, window) {
            visit(
                if fast == 0 { IVec2::new(line, across) } else { IVec2::new(across, line) },
                window,
            );
        }
    }
}
