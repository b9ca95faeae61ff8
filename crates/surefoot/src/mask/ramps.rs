//! The slopes that stairs of pixels stand for.
//!
//! From each outer corner, a ramp goes along the stairs to the furthest-out corner that a straight
//! line of pixels could reach. Together the ramps cover the stairs of any slope or gentle curve.
//! They never stand out past the pixels' own corners, and a step of three by two or more has none.

use arrayvec::ArrayVec;
use glam::{IVec2, ivec2};

use super::{Area, Mask, WORD};
use crate::simd::set_bits;

/// The longest ramp along either axis, in pixels. Less, and the normals of a slope wobble. More,
/// and a body rises long before a lone bump.
const REACH: i32 = 12;

/// What must be known round an area to find its ramps.
const RIM: i32 = REACH + 1;

/// A straight line between two corners of pixels.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ramp {
    pub ends: [IVec2; 2],
    /// Square to it, away from the pixels, and of any length.
    pub outward: IVec2,
    /// A set pixel that it touches.
    pub pixel: IVec2,
}

/// A copy of the pixels round a small area.
pub(crate) struct Window {
    pub area: Area,
    rows: [u64; WORD as usize],
}

/// Calls `visit` with at least the ramps that touch `area`, among the pixels that `copy` gives.
pub(crate) fn for_each_ramp(area: Area, copy: impl Fn(&mut Window), visit: &mut dyn FnMut(Ramp)) {
    const SIDE: i32 = WORD - 2 * RIM;
    for y in area.rows().step_by(SIDE as usize) {
        for x in (area.min.x..area.max.x).step_by(SIDE as usize) {
            let inner = area.within(Area::sized(IVec2::splat(SIDE)).moved(ivec2(x, y)));
            let area = Area { min: inner.min - RIM, max: inner.max + RIM };
            let mut window = Window { area, rows: [0; WORD as usize] };
            copy(&mut window);
            window.for_each_ramp(Area { min: IVec2::splat(RIM), max: inner.max - area.min }, visit);
        }
    }
}

impl Window {
    pub fn copy_mask(&mut self, mask: &Mask) {
        let bits = self.area.moved(-self.area.min).bits_in(0);
        for (row, y) in self.rows.iter_mut().zip(self.area.rows()) {
            *row = mask.word_from(ivec2(self.area.min.x, y)) & bits;
        }
    }

    pub fn fill(&mut self, area: Area) {
        let area = area.within(self.area).moved(-self.area.min);
        area.rows().for_each(|y| self.rows[y as usize] |= area.bits_in(0));
    }

    #[inline(always)]
    fn row(&self, y: i32) -> u64 {
        self.rows.get(y as usize).copied().unwrap_or(0)
    }

    #[inline(always)]
    fn has(&self, pixel: IVec2) -> bool {
        self.row(pixel.y).unbounded_shr(pixel.x as u32) & 1 != 0
    }

    /// `wanted` is measured from the window's corner.
    fn for_each_ramp(&self, wanted: Area, visit: &mut dyn FnMut(Ramp)) {
        let mut ramps = ArrayVec::<Ramp, 32>::new();
        let mut hand_over = |ramp: Ramp| {
            let corner = self.area.min;
            let ends = ramp.ends.map(|end| end + corner);
            visit(Ramp { ends, pixel: ramp.pixel + corner, ..ramp });
        };
        self.for_each_corner(|pixel, outward| {
            let corner = pixel + outward.max(IVec2::ZERO);
            for axis in IVec2::AXES {
                let (out, along) = (outward * axis, outward * axis - outward);
                if !touches(wanted, corner, corner + (out + along) * REACH) {
                    continue;
                }
                let Some(end) = self.furthest_out(pixel, along, out) else { continue };
                let outward = out * end.x - along * end.y;
                let end = corner + along * end.x + out * end.y;
                let ramp = Ramp { ends: [corner, end], outward, pixel };
                if touches(wanted, corner, end)
                    && !ramps.iter_mut().any(|old| old.take_in(&ramp))
                    && ramps.try_push(ramp).is_err()
                {
                    hand_over(ramp);
                }
            }
        });
        ramps.into_iter().for_each(hand_over);
    }

    /// Calls `visit` with each set pixel and diagonal for which both sides are open.
    #[inline(always)]
    fn for_each_corner(&self, mut visit: impl FnMut(IVec2, IVec2)) {
        for y in 0..self.area.max.y - self.area.min.y {
            let row = self.row(y);
            for dy in [-1, 1] {
                let open = row & !self.row(y + dy);
                for (dx, beside) in [(-1, row << 1), (1, row >> 1)] {
                    set_bits(open & !beside).for_each(|x| visit(ivec2(x as i32, y), ivec2(dx, dy)));
                }
            }
        }
    }

    /// Climbs the stairs whose treads run `along` and whose risers run `out`, from the first pixel
    /// of a tread. Gives how far along and how far out the best ramp ends.
    fn furthest_out(&self, mut pixel: IVec2, along: IVec2, out: IVec2) -> Option<IVec2> {
        let (mut end, mut best) = (IVec2::ZERO, None);
        let mut hollows = ArrayVec::<IVec2, { REACH as usize }>::new();
        loop {
            end.x += 1;
            pixel += along;
            if end.x > REACH || !(self.has(pixel + out) || self.has(pixel)) {
                return best;
            }
            if !self.has(pixel + out) {
                continue;
            }
            hollows.push(end);
            let is_open = |pixel: IVec2| !self.has(pixel + out - along);
            loop {
                end.y += 1;
                pixel += out;
                if end.y == REACH || !self.has(pixel + out) || !is_open(pixel) {
                    break;
                }
            }
            if best.is_none_or(|best: IVec2| best.perp_dot(end) >= 0) {
                // The hollows of a straight line of pixels are never deeper than this.
                if hollows.iter().any(|hollow| hollow.perp_dot(end) > end.x + end.y) {
                    return best;
                }
                best = Some(end);
            }
            if end.y == REACH || !is_open(pixel) {
                return best;
            }
        }
    }
}

/// Whether the rectangle between two corners touches an area.
#[inline(always)]
fn touches(area: Area, a: IVec2, b: IVec2) -> bool {
    (a.min(b).cmple(area.max) & a.max(b).cmpge(area.min)).all()
}

impl Ramp {
    /// Lengthens it to cover another that is part of the same line. False if that is not.
    fn take_in(&mut self, other: &Self) -> bool {
        let ([from, to], [a, b]) = (self.ends, other.ends);
        let is_on_the_line = |point: IVec2| (to - from).perp_dot(point - from) == 0;
        let is_joined = is_on_the_line(a)
            && is_on_the_line(b)
            && self.outward.dot(other.outward) > 0
            && touches(Area { min: from.min(to), max: from.max(to) }, a, b);
        if is_joined {
            let mut ends = [from, to, a, b];
            ends.sort_unstable_by_key(|end| end.x);
            self.ends = [ends[0], ends[3]];
        }
        is_joined
    }
}
