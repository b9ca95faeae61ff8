//! Pixel masks: a bit for each pixel.
//!
//! A mask is stored as strips, each 64 pixels wide with one word a row, so that a shift along x is
//! the same shift of every word and a shift along y is none at all.

mod area;
mod colours;
mod components;
mod drawing;
mod images;
mod measures;
mod outline;
mod overlap;
mod patches;
mod pixels;
mod ramps;
mod scattered;
mod summary;
mod transforms;

use std::fmt;

pub(crate) use area::Area;
pub use colours::Colours;
pub use components::Component;
use glam::{IVec2, ivec2};
pub use pixels::{PixelFormat, Pixels};
pub(crate) use ramps::{Ramp, Window, for_each_ramp};
pub(crate) use scattered::Matcher;
use summary::Summary;

use crate::error::check_count;
use crate::limits::{MAX_IMAGE_PIXELS, MAX_IMAGE_SIDE};
use crate::simd::{LANES, set_bits};
use crate::{Bounds, Error, Result};

/// The pixels in a word: the width of a strip, and the side of a block.
pub(crate) const WORD: i32 = 64;

/// Which pixels of an image are solid. Pixel (0, 0) is at the top left.
///
/// ```
/// use surefoot::Mask;
///
/// let wedge = Mask::from_fn(16, 16, |x, y| x <= y)?;
/// assert_eq!(wedge.count(), 136);
/// assert!(wedge.get([0, 15]) && !wedge.get([15, 0]));
/// # Ok::<(), surefoot::Error>(())
/// ```
#[derive(Clone)]
pub struct Mask {
    size: IVec2,
    /// Strip after strip, the lowest bit leftmost. Bits past the width are zero, and so are the
    /// rows that follow each strip, which let a kernel read whole vectors.
    words: Vec<u64>,
    summary: Summary,
}

impl Mask {
    /// A mask with no pixel set. Either side may be zero.
    pub fn new(width: u32, height: u32) -> Result<Self> {
        check_image_size(width, height).map(Self::blank)
    }

    /// A mask with every pixel set.
    pub fn filled(width: u32, height: u32) -> Result<Self> {
        let size = check_image_size(width, height)?;
        Ok(Self::from_words(size, |_| u64::MAX))
    }

    /// Sets the pixels for whose column and row `is_set` is true. It is asked row by row.
    pub fn from_fn(
        width: u32,
        height: u32,
        mut is_set: impl FnMut(i32, i32) -> bool,
    ) -> Result<Self> {
        let size = check_image_size(width, height)?;
        Ok(Self::from_words(size, |first| {
            (0..WORD.min(size.x - first.x))
                .fold(0, |word, bit| word | u64::from(is_set(first.x + bit, first.y)) << bit)
        }))
    }

    /// As [`from_fn`](Self::from_fn), but asks for the 64 pixels that start at a column and a row,
    /// with the lowest bit leftmost. The column is a multiple of 64. Bits past the width are ignored.
    ///
    /// ```
    /// let mask = surefoot::Mask::from_word_fn(70, 2, |x, y| if y == 1 { 0b101 << (x / 64) } else { 0 })?;
    /// assert_eq!(mask.count(), 4);
    /// assert_eq!(mask.word_at([64, 1]), 0b1010);
    /// # Ok::<(), surefoot::Error>(())
    /// ```
    pub fn from_word_fn(
        width: u32,
        height: u32,
        mut word: impl FnMut(i32, i32) -> u64,
    ) -> Result<Self> {
        Ok(Self::from_words(check_image_size(width, height)?, |first| word(first.x, first.y)))
    }

    /// The number of columns.
    #[inline]
    pub fn width(&self) -> u32 {
        self.size.x as u32
    }

    /// The number of rows.
    #[inline]
    pub fn height(&self) -> u32 {
        self.size.y as u32
    }

    /// Whether a pixel is set. None outside the mask is.
    #[inline]
    pub fn get(&self, pixel: impl Into<IVec2>) -> bool {
        let pixel = pixel.into();
        self.word(pixel.x >> 6, pixel.y) >> (pixel.x & 63) & 1 != 0
    }

    /// The 64 pixels that start at any pixel and run right, with the lowest bit leftmost.
    pub fn word_at(&self, first: impl Into<IVec2>) -> u64 {
        self.word_from(first.into())
    }

    /// Sets or clears a pixel, which must be inside the mask.
    pub fn set(&mut self, pixel: impl Into<IVec2>, is_set: bool) -> Result<()> {
        let pixel = pixel.into();
        if !self.frame().holds(pixel) {
            return Err(Error::Invalid("the pixel is outside the mask"));
        }
        if self.get(pixel) != is_set {
            self.rewrite(Area::pixel(pixel), |_, word| !word);
        }
        Ok(())
    }

    /// The number of set pixels.
    pub fn count(&self) -> u32 {
        self.words.iter().map(|word| word.count_ones()).sum()
    }

    /// Whether no pixel is set.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.extent().is_empty()
    }

    /// The smallest rectangle around the set pixels. Its `max` is one past the last column and row.
    #[inline]
    pub fn bounds(&self) -> Option<Bounds<IVec2>> {
        (!self.is_empty()).then(|| self.extent())
    }

    /// The set pixels, row by row.
    pub fn pixels(&self) -> impl Iterator<Item = IVec2> {
        let extent = self.extent();
        extent.rows().flat_map(move |y| {
            extent.strips().flat_map(move |strip| {
                set_bits(self.word(strip, y)).map(move |bit| ivec2(strip * WORD + bit as i32, y))
            })
        })
    }

    fn blank(size: IVec2) -> Self {
        let strips = Area::sized(size).strips().len();
        Self { size, words: vec![0; strips * stride(size)], summary: Summary::blank(size) }
    }

    /// Asks for the 64 pixels that start at each place, row by row.
    #[inline(always)]
    pub(crate) fn from_words(size: IVec2, mut word: impl FnMut(IVec2) -> u64) -> Self {
        let (mut mask, frame) = (Self::blank(size), Area::sized(size));
        for y in frame.rows() {
            for strip in frame.strips() {
                mask.words[strip as usize * stride(size) + y as usize] =
                    word(ivec2(strip * WORD, y)) & frame.bits_in(strip);
            }
        }
        mask.summarise(frame);
        mask
    }

    /// Changes the pixels of an area. `change` has each word and the place of its first pixel.
    #[inline(always)]
    fn rewrite(&mut self, area: Area, mut change: impl FnMut(IVec2, u64) -> u64) {
        let area = area.within(self.frame());
        if area.is_empty() {
            return;
        }
        for strip in area.strips() {
            let (inside, first) = (area.bits_in(strip), strip as usize * stride(self.size));
            for (word, y) in self.words[first + area.min.y as usize..].iter_mut().zip(area.rows()) {
                *word ^= (*word ^ change(ivec2(strip * WORD, y), *word)) & inside;
            }
        }
        self.summarise(area);
    }

    /// All its pixels, set or not.
    #[inline(always)]
    pub(crate) fn frame(&self) -> Area {
        Area::sized(self.size)
    }

    /// A row of a strip, or zero outside the mask.
    #[inline(always)]
    pub(crate) fn word(&self, strip: i32, y: i32) -> u64 {
        if strip < 0 || y as u32 >= self.height() {
            return 0;
        }
        let first = (strip as usize).saturating_mul(stride(self.size));
        self.words.get(first.saturating_add(y as usize)).copied().unwrap_or(0)
    }

    /// The 64 pixels that start at any place.
    #[inline(always)]
    pub(crate) fn word_from(&self, first: IVec2) -> u64 {
        let word = |strip: i32| u128::from(self.word(strip, first.y));
        ((word((first.x >> 6) + 1) << 64 | word(first.x >> 6)) >> (first.x & 63)) as u64
    }
}

/// The words from one strip to the next.
#[inline(always)]
fn stride(size: IVec2) -> usize {
    size.y as usize + LANES - 1
}

pub(crate) fn check_image_size(width: u32, height: u32) -> Result<IVec2> {
    check_count("image's width", width as usize, MAX_IMAGE_SIDE as usize)?;
    check_count("image's height", height as usize, MAX_IMAGE_SIDE as usize)?;
    let pixels = (width as usize).saturating_mul(height as usize);
    check_count("number of pixels", pixels, MAX_IMAGE_PIXELS)?;
    Ok(ivec2(width as i32, height as i32))
}

impl PartialEq for Mask {
    fn eq(&self, other: &Self) -> bool {
        self.size == other.size && self.words == other.words
    }
}

impl Eq for Mask {}

impl fmt::Debug for Mask {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "Mask({} x {}, {} set)", self.size.x, self.size.y, self.count())
    }
}
