//! Where two masks overlap.

use std::ops::ControlFlow::{self, Break, Continue};

use fearless_simd::{dispatch, prelude::*, u64x8};
use glam::{DVec2, IVec2, Vec2, ivec2};

use super::{Area, Mask, WORD, stride};
use crate::math::Direction;
use crate::simd::{self, LANES, set_bits};

/// # Overlaps
///
/// `offset` is where the other mask's top-left pixel lies in this one, and results are in this
/// one's pixels.
impl Mask {
    /// Whether a pixel is set in both.
    #[inline]
    pub fn overlaps(&self, other: &Self, offset: impl Into<IVec2>) -> bool {
        self.overlap(other, offset).is_some()
    }

    /// A pixel that is set in both: the quickest to find, which is the same on every machine.
    #[inline]
    pub fn overlap(&self, other: &Self, offset: impl Into<IVec2>) -> Option<IVec2> {
        let overlay = Overlay::new(self, other, offset.into());
        if overlay.shared.is_empty() {
            return None;
        }
        // Solid sprites that overlap at all mostly do in the middle.
        let middle = (overlay.shared.min + overlay.shared.max) >> 1;
        if self.bit(middle) & other.bit(middle - overlay.offset) != 0 {
            return Some(middle);
        }
        overlay.any_pixel()
    }

    /// The first pixel that is set in both, going row by row.
    pub fn first_overlap(&self, other: &Self, offset: impl Into<IVec2>) -> Option<IVec2> {
        let overlay = Overlay::new(self, other, offset.into());
        let top_of_each_stretch = std::iter::successors(overlay.any_pixel(), |last| {
            let mut rest = overlay;
            rest.shared.min.x = overlay.next_border(last.x);
            rest.any_pixel()
        });
        top_of_each_stretch.min_by_key(|pixel| pixel.y)
    }

    /// The number of pixels that are set in both.
    #[inline]
    pub fn overlap_area(&self, other: &Self, offset: impl Into<IVec2>) -> u32 {
        Overlay::new(self, other, offset.into()).area()
    }

    /// A mask of this one's size, with the pixels that are set in both.
    #[must_use]
    pub fn overlap_mask(&self, other: &Self, offset: impl Into<IVec2>) -> Self {
        let (offset, mut both) = (Area::nearby(offset.into()), Self::blank(self.size));
        both.rewrite(self.extent().within(other.extent().moved(offset)), |first, _| {
            self.word(first.x / WORD, first.y) & other.word_from(first - offset)
        });
        both
    }

    /// The unit direction in which moving this mask shrinks the overlap fastest. `None` if a move
    /// of one pixel favours no side: the masks are apart, or one is buried in the other.
    pub fn overlap_normal(&self, other: &Self, offset: impl Into<IVec2>) -> Option<Vec2> {
        let offset = Area::nearby(offset.into());
        let area = |shift: IVec2| f64::from(self.overlap_area(other, offset + shift));
        let slope = |axis: IVec2| area(axis) - area(-axis);
        DVec2::new(slope(IVec2::X), slope(IVec2::Y)).unit().map(|normal| normal.as_vec2())
    }

    /// One for a pixel that is set. It must be inside the mask.
    #[inline(always)]
    fn bit(&self, pixel: IVec2) -> u64 {
        self.words[(pixel.x >> 6) as usize * stride(self.size) + pixel.y as usize] >> (pixel.x & 63)
            & 1
    }

    /// Calls `visit` with each pixel that is set in both, until it breaks.
    pub(crate) fn for_each_shared(
        &self,
        other: &Self,
        offset: IVec2,
        visit: &mut dyn FnMut(IVec2) -> ControlFlow<()>,
    ) {
        let overlay = Overlay::new(self, other, offset);
        let _ = dispatch!(simd::level(), simd => overlay.try_each(simd, #[inline(always)] |corner, words| {
            for lane in set_bits(words.simd_ne(0).to_bitmask()) {
                for bit in set_bits(words[lane]) {
                    visit(corner + ivec2(bit as i32, lane as i32))?;
                }
            }
            Continue(())
        }));
    }
}

/// One mask laid over another.
#[derive(Clone, Copy)]
struct Overlay<'a> {
    under: &'a Mask,
    over: &'a Mask,
    offset: IVec2,
    /// Where both have set pixels around them.
    shared: Area,
}

impl<'a> Overlay<'a> {
    #[inline(always)]
    fn new(under: &'a Mask, over: &'a Mask, offset: IVec2) -> Self {
        let offset = Area::nearby(offset);
        Self { under, over, offset, shared: under.extent().within(over.extent().moved(offset)) }
    }

    /// Goes down each stretch between the borders of strips in turn, from the left.
    #[inline(always)]
    fn any_pixel(&self) -> Option<IVec2> {
        let found = dispatch!(simd::level(), simd => self.try_each(simd, #[inline(always)] |corner, words| {
            match words.simd_ne(0).to_bitmask() {
                0 => Continue(()),
                rows => {
                    let row = rows.trailing_zeros();
                    let column = words[row as usize % LANES].trailing_zeros();
                    Break(corner + ivec2(column as i32, row as i32))
                }
            }
        }));
        found.break_value()
    }

    #[inline(always)]
    fn area(&self) -> u32 {
        dispatch!(simd::level(), simd => {
            let mut counts = u64x8::splat(simd, 0);
            let _ = self.try_each(simd, #[inline(always)] |_, words| {
                counts += words.count_ones();
                Continue::<()>(())
            });
            counts.reduce_sum() as u32
        })
    }

    /// The first column after `x` at which a strip of either mask starts.
    #[inline(always)]
    fn next_border(&self, x: i32) -> i32 {
        x + WORD - (x & 63).max((x - self.offset.x) & 63)
    }

    /// Calls `visit` with eight rows at a time of the pixels that are set in both, and the place
    /// of the first bit. Where two strips cross, it takes only the rows that both occupy.
    #[inline(always)]
    fn try_each<S: Simd, T>(
        &self,
        simd: S,
        mut visit: impl FnMut(IVec2, u64x8<S>) -> ControlFlow<T>,
    ) -> ControlFlow<T> {
        let Self { under, over, offset, shared } = *self;
        let mut x = shared.min.x;
        while x < shared.max.x {
            let (own, other) = ((x >> 6) as usize, ((x - offset.x) >> 6) as usize);
            let rows = under.summary.strips[own].within(over.summary.strips[other].moved(offset));
            if rows.min.y < rows.max.y {
                let lead = (x & 63) - ((x - offset.x) & 63);
                let (left, right) = (lead.max(0) as u32, (-lead).max(0) as u32);
                // The last vector may pass the end, where one of the two is blank.
                let length = ((rows.max.y - rows.min.y) as usize).next_multiple_of(LANES);
                let own = &under.words[own * stride(under.size) + rows.min.y as usize..][..length];
                let first = other * stride(over.size) + (rows.min.y - offset.y) as usize;
                let other = &over.words[first..][..length];
                let mut corner = ivec2(x & !63, rows.min.y);
                for (own, other) in own.as_chunks().0.iter().zip(other.as_chunks().0) {
                    let shifted = (u64x8::load_array_ref(simd, other) << left) >> right;
                    visit(corner, u64x8::load_array_ref(simd, own) & shifted)?;
                    corner.y += LANES as i32;
                }
            }
            x = self.next_border(x);
        }
        Continue(())
    }
}
