//! The points of a grid that a moving box covers, and when.

use glam::DVec2;

use super::chunks::Block;
use crate::index::Limit;
use crate::math::{Bounds, larger, smaller};

/// The first and last whole numbers in `low..=high` that are also in `first..=last`.
#[inline(always)]
pub fn whole_numbers(low: f64, high: f64, first: i32, last: i32) -> (i32, i32) {
    // Adding this leaves the nearest whole number in the low bits, faster than a cast does. A tie
    // may go either way, which the padding of `low` and `high` allows for.
    const WHOLE: f64 = (3u64 << 51) as f64;
    let nearest = |value: f64, least: i32, most: i32| {
        (smaller(larger(value, least.into()), most.into()) + WHOLE).to_bits() as i32
    };
    (nearest(low + 0.5, first, last + 1), nearest(high - 0.5, first - 1, last))
}

/// A box that moves over the points of a grid.
pub struct March<'a> {
    pub start: Bounds<DVec2>,
    pub delta: DVec2,
    pub limit: &'a Limit,
}

impl March<'_> {
    /// The same march over squares of points, with this many `bits` a side.
    #[inline(always)]
    pub fn coarser(&self, bits: i32) -> Self {
        let size = f64::from(1 << bits);
        let start =
            Bounds { min: (self.start.min - (size - 1.0)) / size, max: self.start.max / size };
        Self { start, delta: self.delta / size, limit: self.limit }
    }

    /// The columns (axis 0) or rows of `block` that the box covers within a window of fractions,
    /// in the order of the motion, each with its own window.
    #[inline(always)]
    pub fn lines(
        &self,
        axis: usize,
        block: Block,
        (from, to): (f64, f64),
    ) -> impl Iterator<Item = (i32, (f64, f64))> {
        let (low, high, speed) = (self.start.min[axis], self.start.max[axis], self.delta[axis]);
        let (least, most) = (smaller(speed * from, speed * to), larger(speed * from, speed * to));
        let (first, last) = whole_numbers(low + least, high + most, block.0[axis], block.1[axis]);
        let pace = 1.0 / speed;
        (0..last - first + 1)
            .map(move |step| {
                let line = if speed < 0.0 { last - step } else { first + step };
                let (a, b) = ((f64::from(line) - high) * pace, (f64::from(line) - low) * pace);
                let window = if pace.is_finite() {
                    (larger(smaller(a, b), from), smaller(larger(a, b), to))
                } else {
                    (from, to)
                };
                (line, window)
            })
            .take_while(|(_, window)| window.0 <= self.limit.get())
    }
}
