//! Masks from images, and images from masks.

use fearless_simd::{dispatch, prelude::*, u8x64, u32x16};

use super::colours::Test;
use super::{Colours, Mask, PixelFormat, Pixels, WORD};
use crate::{Error, Result, simd};

impl Mask {
    /// Sets the pixels of an image that count.
    pub fn from_pixels(pixels: &Pixels, colours: Colours) -> Result<Self> {
        pixels.check(colours)?;
        Ok(match colours.test {
            Test::Between(low, high) if pixels.format() != PixelFormat::Indexed => {
                let flip = if colours.is_inverted { u64::MAX } else { 0 };
                let range = stored_range(pixels.format(), low, high);
                dispatch!(simd::level(), simd => from_colours(simd, pixels, range, flip))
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

/// The lowest and the highest value of each byte of a stored pixel.
fn stored_range(format: PixelFormat, low: [u8; 4], high: [u8; 4]) -> [[u8; 4]; 2] {
    let ([red, green, blue], alpha) = format.channels();
    if alpha.is_none() && high[3] < 255 {
        // Every pixel is opaque, so none is in range.
        return [[255; 4], [0; 4]];
    }
    let mut range = [[0; 4], [255; 4]];
    for (channel, byte) in [red, green, blue].into_iter().chain(alpha).enumerate() {
        (range[0][byte], range[1][byte]) = (low[channel], high[channel]);
    }
    range
}

#[inline(always)]
fn from_colours<S: Simd>(simd: S, pixels: &Pixels, [low, high]: [[u8; 4]; 2], flip: u64) -> Mask {
    let low: u8x64<S> = u32x16::splat(simd, u32::from_ne_bytes(low)).bitcast();
    let high: u8x64<S> = u32x16::splat(simd, u32::from_ne_bytes(high)).bitcast();
    let size = pixels.format().bytes();
    let three_to_four = u8x64::from_fn(simd, |byte| (byte / 4 * 3 + byte % 4) as u8);
    Mask::from_words(
        pixels.size,
        #[inline(always)]
        |first| {
            let (bytes, mut word) = (pixels.onwards_from(first), 0);
            for group in 0..(WORD.min(pixels.size.x - first.x) as usize).div_ceil(16) {
                let mut sixteen = load_padded(simd, &bytes[group * 16 * size..]);
                if size == 3 {
                    sixteen = sixteen.swizzle_dyn(three_to_four);
                }
                let excess: u32x16<S> =
                    (low.saturating_sub(sixteen) | sixteen.saturating_sub(high)).bitcast();
                word |= excess.simd_eq(0).to_bitmask() << (16 * group);
            }
            word ^ flip
        },
    )
}

#[inline(always)]
fn load_padded<S: Simd>(simd: S, bytes: &[u8]) -> u8x64<S> {
    if let Some(whole) = bytes.first_chunk() {
        return u8x64::load_array_ref(simd, whole);
    }
    let mut padded = [0; 64];
    padded[..bytes.len()].copy_from_slice(bytes);
    u8x64::load_array(simd, padded)
}

fn from_indices(pixels: &Pixels, colours: Colours) -> Mask {
    let counts: [bool; 256] =
        std::array::from_fn(|index| pixels.index_matches(index as u8, colours));
    Mask::from_words(pixels.size, |first| {
        let indices = &pixels.onwards_from(first)[..WORD.min(pixels.size.x - first.x) as usize];
        indices.iter().rfold(0, |word, &index| word << 1 | u64::from(counts[usize::from(index)]))
    })
}
