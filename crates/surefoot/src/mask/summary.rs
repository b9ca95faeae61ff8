//! Where a mask's set pixels are: in each block of 64 x 64, in each strip, and in all.
//!
//! It is exact, and a change brings up to date only the blocks that it touched.

use std::sync::OnceLock;

use glam::{IVec2, ivec2};

use super::{Area, Mask, WORD, stride};
use crate::digest::{Digest, Digested};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Block {
    /// Around its set pixels.
    pub extent: Area,
    /// Whether every pixel of `extent` is set.
    pub is_solid: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Summary {
    pub extent: Area,
    pub strips: Vec<Area>,
    /// Strip after strip.
    blocks: Vec<Block>,
    /// Of each strip, once it has been asked for.
    digests: Vec<OnceLock<u64>>,
}

impl Block {
    pub const EMPTY: Self = Self { extent: Area::NOWHERE, is_solid: false };

    /// Of some `bits` of the rows of a strip that start at `corner`.
    #[inline(always)]
    pub(super) fn of(corner: IVec2, words: &[u64], bits: u64) -> Self {
        let columns = words.iter().fold(0, |all, word| all | word) & bits;
        if columns == 0 {
            return Self::EMPTY;
        }
        let is_blank = |word: &&u64| **word & bits == 0;
        let top = words.iter().take_while(is_blank).count();
        let bottom = words.len() - words.iter().rev().take_while(is_blank).count();
        let extent = Area {
            min: corner + ivec2(columns.trailing_zeros() as i32, top as i32),
            max: corner + ivec2(WORD - columns.leading_zeros() as i32, bottom as i32),
        };
        let shared = words[top..bottom].iter().fold(bits, |all, word| all & word);
        Self { extent, is_solid: shared == extent.bits_in(corner.x / WORD) }
    }
}

impl Summary {
    pub fn blank(size: IVec2) -> Self {
        let strips = Area::sized(size).strips().len();
        Self {
            extent: Area::NOWHERE,
            strips: vec![Area::NOWHERE; strips],
            blocks: vec![Block::EMPTY; strips * blocks_a_strip(size)],
            digests: vec![OnceLock::new(); strips],
        }
    }
}

#[inline(always)]
fn blocks_a_strip(size: IVec2) -> usize {
    (size.y as usize).div_ceil(WORD as usize)
}

impl Mask {
    /// Around the set pixels.
    #[inline(always)]
    pub(crate) fn extent(&self) -> Area {
        self.summary.extent
    }

    /// The blocks of a strip that have the rows of `area`, which is inside the mask.
    #[inline(always)]
    pub(super) fn blocks(&self, strip: i32, area: Area) -> &[Block] {
        let first = strip as usize * blocks_a_strip(self.size);
        &self.summary.blocks[first..][area.min.y as usize >> 6..=(area.max.y as usize - 1) >> 6]
    }

    /// Takes note of a change within `area`, which is inside the mask.
    #[inline(always)]
    pub(super) fn summarise(&mut self, area: Area) {
        let (Self { size, words, summary }, side) = (self, WORD as usize);
        let count = blocks_a_strip(*size);
        for strip in area.strips() {
            let words = &words[strip as usize * stride(*size)..][..size.y as usize];
            let blocks = &mut summary.blocks[strip as usize * count..][..count];
            for index in area.min.y as usize / side..(area.max.y as usize).div_ceil(side) {
                let rows = &words[index * side..words.len().min((index + 1) * side)];
                blocks[index] = Block::of(ivec2(strip, index as i32) * WORD, rows, u64::MAX);
            }
            summary.digests[strip as usize].take();
            summary.strips[strip as usize] =
                blocks.iter().fold(Area::NOWHERE, |all, block| all.joined(block.extent));
        }
        summary.extent = summary.strips.iter().copied().fold(Area::NOWHERE, Area::joined);
    }
}

impl Digested for Mask {
    fn digest(&self) -> u64 {
        let strips = self.summary.digests.iter().zip(self.words.chunks(stride(self.size)));
        Digest::of(|digest| {
            digest.u32(self.width()).u32(self.height());
            for (known, words) in strips {
                let rows = &words[..self.size.y as usize];
                let of_rows =
                    || Digest::of(|strip| rows.iter().for_each(|&row| _ = strip.u64(row)));
                digest.u64(*known.get_or_init(of_rows));
            }
        })
    }
}
