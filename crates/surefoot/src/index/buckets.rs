//! The parts of a counting sort.

use crate::math::{larger, smaller};

#[inline(always)]
pub fn counts_to_starts(counts: &mut [u32]) {
    let mut total = 0;
    for count in counts {
        total += std::mem::replace(count, total);
    }
}

/// Divides a stretch of one axis evenly. What lies outside falls into the first or last division.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ruler {
    start: f32,
    scale: f32,
    last: f32,
}

impl Ruler {
    #[inline]
    pub fn new(start: f32, end: f32, divisions: usize) -> Self {
        let last = (divisions.clamp(1, 1 << 22) - 1) as f32;
        let scale = smaller((last + 1.0) / larger(end - start, 1e-20), 1e20);
        Self {
            start: start + 0.5 / scale,
            scale,
            last,
        }
    }

    #[inline(always)]
    pub fn divisions(&self) -> usize {
        self.last as usize + 1
    }

    #[inline(always)]
    pub fn division(&self, coordinate: f32) -> u32 {
        // Adding 2^23 leaves the nearest whole number in the low bits, faster than a cast does.
        const WHOLE: f32 = (1 << 23) as f32;
        (smaller(
            larger((coordinate - self.start) * self.scale, 0.0),
            self.last,
        ) + WHOLE)
            .to_bits()
            - WHOLE.to_bits()
    }
}
