//! Masks from images, and images from masks.

use fearless_simd::{dispatch, prelude::*, u8x32, u32x8};
use glam::ivec2;

use super::colours::Test;
use super::{Colours, Mask, PixelFormat, Pixels, WORD, stride};
use crate::{Error, Result, simd};

impl Mask {
    /// Sets the pixels of an image that count.
    pub fn from_pixels(pixels: &Pixels, colours: Colours) -> Result<Self> {
        pixels.check(colours)?;
        Ok(match colours.test {
            Test::Between(low, high) if pixels.format() != PixelFormat::Indexed => {
                let flip = if colours.is_inverted { u64::MAX } else { 0 };
                match stored_range(pixels.format(), low, high) {
                    Some(range) => {
                        dispatch!(simd::level(), simd => from_colours(simd, pixels, range, flip))
                    }
                    None => Self::from_words(pixels.size, |_| flip),
                }
            }
            _ => from_indices(pixels, colours),
        })
    }

    /// Sets the pixels at which two images of one size differ by at most `tolerance` in each of
    /// red, green, blue and alpha.
    pub fn from_likeness(a: &Pixels, b: &Pixels, tolerance: [u8; 4]) -> Result<Self> {
        if a.size != b.size {
            return Err(Error::Invalid("the two images differ in size"));
        }
        a.check(Colours::OPAQUE).and(b.check(Colours::OPAQUE))?;
        Self::from_fn(a.width(), a.height(), |x, y| {
            a.colour([x, y]).is_some_and(|own| b.matches([x, y], Colours::within(own, tolerance)))
        })
    }

    /// A picture of the mask: four bytes a pixel, row by row.
    pub fn to_rgba(&self, set: [u8; 4], unset: [u8; 4]) -> Vec<u8> {
        let mut colours = vec![unset; self.size.element_product() as usize];
        for pixel in self.pixels() {
            colours[(pixel.y * self.size.x + pixel.x) as usize] = set;
        }
        colours.into_flattened()
    }
}

/// The lowest and the highest value of each byte of a stored pixel, unless no pixel is in range.
pub(super) fn stored_range(
    format: PixelFormat,
    low: [u8; 4],
    high: [u8; 4],
) -> Option<[[u8; 4]; 2]> {
    let ([red, green, blue], alpha) = format.channels();
    let mut range = [[0; 4], [255; 4]];
    for (channel, byte) in [red, green, blue].into_iter().chain(alpha).enumerate() {
        (range[0][byte], range[1][byte]) = (low[channel], high[channel]);
    }
    (alpha.is_some() || high[3] == 255).then_some(range)
}

#[inline(always)]
fn from_colours<S: Simd>(simd: S, pixels: &Pixels, [low, high]: [[u8; 4]; 2], flip: u64) -> Mask {
    let low: u8x32<S> = u32x8::splat(simd, u32::from_ne_bytes(low)).bitcast();
    let high: u8x32<S> = u32x8::splat(simd, u32::from_ne_bytes(high)).bitcast();
    let three_to_four = u8x32::from_fn(simd, |byte| (byte / 4 * 3 + byte % 4) as u8);
    let (size, mut mask) = (pixels.format().bytes(), Mask::blank(pixels.size));
    for y in mask.frame().rows() {
        let row = pixels.onwards_from(ivec2(0, y));
        let quick =
            if size == 4 { &row.as_chunks::<256>().0[..pixels.size.x as usize / 64] } else { &[] };
        for (strip, bytes) in quick.iter().enumerate() {
            let mut word = 0;
            for (group, eight) in bytes.as_chunks().0.iter().enumerate() {
                word |= in_range(u8x32::load_array_ref(simd, eight), low, high) << (8 * group);
            }
            mask.words[strip * stride(mask.size) + y as usize] = word ^ flip;
        }
        for strip in quick.len() as i32..mask.frame().strips().end {
            let mut word = 0;
            for x in (strip * WORD..pixels.size.x).step_by(8).take(8) {
                let mut eight = load_padded(simd, &row[x as usize * size..]);
                if size == 3 {
                    eight = eight.swizzle_dyn(three_to_four);
                }
                word |= in_range(eight, low, high) << (x % WORD);
            }
            word = (word ^ flip) & mask.frame().bits_in(strip);
            mask.words[strip as usize * stride(mask.size) + y as usize] = word;
        }
    }
    mask.summarise(mask.frame());
    mask
}

/// A bit for each of eight pixels, which is set if all four of its bytes are in range.
#[inline(always)]
fn in_range<S: Simd>(bytes: u8x32<S>, low: u8x32<S>, high: u8x32<S>) -> u64 {
    let (own, nearest): (u32x8<S>, u32x8<S>) =
        (bytes.bitcast(), bytes.max(low).min(high).bitcast());
    own.simd_eq(nearest).to_bitmask()
}

#[inline(always)]
fn load_padded<S: Simd>(simd: S, bytes: &[u8]) -> u8x32<S> {
    if let Some(whole) = bytes.first_chunk() {
        return u8x32::load_array_ref(simd, whole);
    }
    let mut padded = [0; 32];
    padded[..bytes.len()].copy_from_slice(bytes);
    u8x32::load_array(simd, padded)
}

fn from_indices(pixels: &Pixels, colours: Colours) -> Mask {
    let counts: [bool; 256] =
        std::array::from_fn(|index| pixels.index_matches(index as u8, colours));
    Mask::from_words(pixels.size, |first| {
        let indices = &pixels.onwards_from(first)[..WORD.min(pixels.size.x - first.x) as usize];
        indices.iter().rfold(0, |word, &index| word << 1 | u64::from(counts[usize::from(index)]))
    })
}
