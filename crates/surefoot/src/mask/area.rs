//! Rectangles of pixels.

use std::ops::Range;

use glam::IVec2;

use super::WORD;
use crate::Bounds;

/// A rectangle of pixels. `max` is one past the last column and row.
pub(crate) type Area = Bounds<IVec2>;

impl Area {
    /// Holds nothing, and leaves any area unchanged when joined to it.
    pub(crate) const NOWHERE: Self =
        Self { min: IVec2::splat(1 << 28), max: IVec2::splat(-(1 << 28)) };

    #[inline(always)]
    pub(crate) fn sized(size: IVec2) -> Self {
        Self { min: IVec2::ZERO, max: size }
    }

    #[inline(always)]
    pub(crate) fn pixel(pixel: IVec2) -> Self {
        Self { min: pixel, max: pixel + 1 }
    }

    /// An offset that leaves any mask just as far out of reach, and that no sum overflows.
    #[inline(always)]
    pub(crate) fn nearby(offset: IVec2) -> IVec2 {
        offset.min(IVec2::splat(1 << 24)).max(IVec2::splat(-(1 << 24)))
    }

    #[inline(always)]
    pub(crate) fn moved(self, offset: IVec2) -> Self {
        Self { min: self.min + offset, max: self.max + offset }
    }

    #[inline(always)]
    pub(crate) fn is_empty(self) -> bool {
        (self.min.x >= self.max.x) | (self.min.y >= self.max.y)
    }

    #[inline(always)]
    pub(crate) fn holds(self, pixel: IVec2) -> bool {
        (self.min.cmple(pixel) & pixel.cmplt(self.max)).all()
    }

    #[inline(always)]
    pub(crate) fn within(self, other: Self) -> Self {
        Self { min: self.min.max(other.min), max: self.max.min(other.max) }
    }

    #[inline(always)]
    pub(crate) fn joined(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    #[inline(always)]
    pub(crate) fn rows(self) -> Range<i32> {
        self.min.y..self.max.y
    }

    #[inline(always)]
    pub(crate) fn strips(self) -> Range<i32> {
        self.min.x >> 6..(self.max.x + WORD - 1) >> 6
    }

    /// The bits of a strip's words that are in the area.
    #[inline(always)]
    pub(crate) fn bits_in(self, strip: i32) -> u64 {
        let below = |x: i32| !u64::MAX.unbounded_shl((x - strip * WORD).max(0) as u32);
        below(self.max.x) & !below(self.min.x)
    }
}
