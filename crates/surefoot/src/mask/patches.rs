//! A mask as rectangles: where its set pixels lie within an area, and patches that cover them.

use glam::ivec2;

use super::summary::Block;
use super::{Area, Mask, WORD, stride};

/// The stretches of set bits that have a bit of `wanted`, each as a word of its own.
#[inline(always)]
pub(super) fn runs(mut word: u64, wanted: u64) -> impl Iterator<Item = u64> {
    std::iter::from_fn(move || {
        let run = word & !(word | word.wrapping_sub(1)).wrapping_add(1);
        word &= !run;
        (run != 0).then_some(run)
    })
    .filter(move |run| run & wanted != 0)
}

impl Mask {
    /// A rectangle within `area` that has all the set pixels there. Within one block it is the
    /// smallest, and otherwise it comes from the summary alone.
    #[inline]
    pub(crate) fn survey(&self, area: Area) -> Block {
        let area = area.within(self.extent());
        if area.is_empty() {
            return Block::EMPTY;
        }
        let join = |all: Area, part: Area| {
            let part = part.within(area);
            if part.is_empty() { all } else { all.joined(part) }
        };
        let strips = area.strips();
        let extent = match self.blocks(strips.start, area) {
            _ if strips.len() > 1 => {
                let strips = &self.summary.strips[strips.start as usize..strips.end as usize];
                strips.iter().copied().fold(Area::NOWHERE, join)
            }
            [block] => return self.survey_block(block, area.within(block.extent)),
            blocks => blocks.iter().map(|block| block.extent).fold(Area::NOWHERE, join),
        };
        Block { extent, is_solid: false }
    }

    #[inline(always)]
    fn survey_block(&self, block: &Block, area: Area) -> Block {
        if block.is_solid || area.is_empty() || area == block.extent {
            return Block { extent: area, ..*block };
        }
        let strip = area.min.x / WORD;
        let words = &self.strip(strip)[area.min.y as usize..area.max.y as usize];
        Block::of(ivec2(strip * WORD, area.min.y), words, area.bits_in(strip))
    }

    /// False only if no pixel of `area` is set. It reads no pixels.
    #[inline]
    pub(crate) fn may_have(&self, area: Area) -> bool {
        let area = area.within(self.extent());
        let meets = |block: &Block| !block.extent.within(area).is_empty();
        !area.is_empty() && area.strips().any(|strip| self.blocks(strip, area).iter().any(meets))
    }

    /// Calls `visit` with each patch that has a pixel of `area`.
    ///
    /// A patch is a run of set pixels, with the equal runs above and below it in its block. So
    /// patches cover each set pixel once, and are the same whatever area is asked about.
    pub(crate) fn for_each_patch(&self, area: Area, visit: &mut dyn FnMut(Area)) {
        let area = area.within(self.extent());
        if area.is_empty() {
            return;
        }
        for strip in area.strips() {
            for block in self.blocks(strip, area) {
                let wanted = area.within(block.extent);
                if wanted.is_empty() {
                    continue;
                }
                if block.is_solid {
                    visit(block.extent);
                } else {
                    self.patches_of_block(strip, block.extent, wanted, visit);
                }
            }
        }
    }

    #[inline(always)]
    fn patches_of_block(&self, strip: i32, block: Area, wanted: Area, visit: &mut dyn FnMut(Area)) {
        let (words, bits) = (self.strip(strip), wanted.bits_in(strip));
        for y in wanted.rows() {
            for run in runs(words[y as usize], bits) {
                let has_run = |y: &i32| words[*y as usize] & (run | run << 1 | run >> 1) == run;
                if y > wanted.min.y && has_run(&(y - 1)) {
                    continue;
                }
                let above = (block.min.y..y).rev().take_while(has_run).count() as i32;
                let below = (y..block.max.y).take_while(has_run).count() as i32;
                visit(Area {
                    min: ivec2(strip * WORD + run.trailing_zeros() as i32, y - above),
                    max: ivec2((strip + 1) * WORD - run.leading_zeros() as i32, y + below),
                });
            }
        }
    }

    #[inline(always)]
    fn strip(&self, strip: i32) -> &[u64] {
        &self.words[strip as usize * stride(self.size)..]
    }
}
