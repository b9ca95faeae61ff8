//! Changing many pixels at once.

use std::ops::Range;

use glam::{IVec2, ivec2};

use super::{Area, Mask, WORD, stride};

/// # Drawing
///
/// `offset` is where the other mask's top-left pixel lies in this one. What falls outside is left out.
impl Mask {
    /// Sets every pixel.
    pub fn fill(&mut self) {
        self.rewrite(self.frame(), |_, _| u64::MAX);
    }

    /// Clears every pixel.
    pub fn clear(&mut self) {
        self.rewrite(self.extent(), |_, _| 0);
    }

    /// Sets the clear pixels, and clears the set ones.
    pub fn invert(&mut self) {
        self.rewrite(self.frame(), |_, word| !word);
    }

    /// Sets the pixels that are set in the other mask.
    pub fn draw(&mut self, other: &Self, offset: impl Into<IVec2>) {
        self.combine(other, offset.into(), |own, other| own | other);
    }

    /// Clears the pixels that are set in the other mask.
    pub fn erase(&mut self, other: &Self, offset: impl Into<IVec2>) {
        self.combine(other, offset.into(), |own, other| own & !other);
    }

    #[inline(always)]
    fn combine(&mut self, other: &Self, offset: IVec2, combine: impl Fn(u64, u64) -> u64) {
        let offset = Area::nearby(offset);
        self.rewrite(other.extent().moved(offset), |first, word| {
            combine(word, other.word_from(first - offset))
        });
    }

    /// Sets or clears stretches of rows, which are inside the mask and go downwards. Says how many
    /// pixels changed.
    pub(crate) fn paint(
        &mut self,
        spans: impl Iterator<Item = (i32, Range<i32>)>,
        is_set: bool,
    ) -> u32 {
        let (mut count, mut changed) = (0, Area::NOWHERE);
        for (y, columns) in spans.filter(|(_, columns)| !columns.is_empty()) {
            // A row of blocks at a time, or a long slanted line would cost as much as its bounds.
            if !changed.is_empty() && y / WORD != changed.min.y / WORD {
                self.summarise(std::mem::replace(&mut changed, Area::NOWHERE));
            }
            let span = Area { min: ivec2(columns.start, y), max: ivec2(columns.end, y + 1) };
            let before = count;
            for strip in span.strips() {
                let word = &mut self.words[strip as usize * stride(self.size) + y as usize];
                let flips = span.bits_in(strip) & if is_set { !*word } else { *word };
                *word ^= flips;
                count += flips.count_ones();
            }
            if count > before {
                changed = changed.joined(span);
            }
        }
        if !changed.is_empty() {
            self.summarise(changed);
        }
        count
    }
}
