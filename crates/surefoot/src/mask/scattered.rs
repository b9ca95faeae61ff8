//! Tests a few scattered pixels of an image against a rule.

use glam::IVec2;

use super::colours::Test;
use super::images::stored_range;
use super::{Colours, PixelFormat, Pixels};
use crate::Result;

/// The bit above each byte of a [`spread`] pixel.
const CARRIES: u64 = 0x0100_0100_0100_0100;

/// No byte is both at least the first and at most the second.
const NO_RANGE: [[u8; 4]; 2] = [[255; 4], [0; 4]];

/// An image, and a rule in the order of its bytes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Matcher<'a> {
    pub pixels: Pixels<'a>,
    colours: Colours,
    /// A byte is in range if adding it to the first and taking it from the second both leave a carry.
    range: [u64; 2],
}

impl<'a> Matcher<'a> {
    pub fn new(pixels: Pixels<'a>, colours: Colours) -> Result<Self> {
        pixels.check(colours)?;
        let [low, high] = match colours.test {
            Test::Between(low, high) if pixels.format() == PixelFormat::Indexed => [low, high],
            Test::Between(low, high) => {
                stored_range(pixels.format(), low, high).unwrap_or(NO_RANGE)
            }
            Test::Index(_) => Default::default(),
        };
        Ok(Self { pixels, colours, range: [CARRIES - spread(low), CARRIES + spread(high)] })
    }

    /// The first of the pixels at `offsets` from `corner` that counts. All must be inside the image.
    #[inline(always)]
    pub fn first(&self, corner: IVec2, offsets: &[IVec2]) -> Option<IVec2> {
        let (palette, [low, high]) = (self.pixels.palette.unwrap_or_default(), self.range);
        let in_range = |bytes| (low + spread(bytes)) & (high - spread(bytes)) & CARRIES == CARRIES;
        match (self.pixels.format().bytes(), self.colours.test) {
            (4, _) => self.first_of(corner, offsets, in_range),
            (3, _) => self.first_of(corner, offsets, |[a, b, c]| in_range([a, b, c, 0])),
            (_, Test::Index(wanted)) => self.first_of(corner, offsets, |[index]| index == wanted),
            _ => self.first_of(corner, offsets, |[index]| {
                in_range(palette.get(usize::from(index)).copied().unwrap_or_default())
            }),
        }
    }

    #[inline(always)]
    fn first_of<const BYTES: usize>(
        &self,
        corner: IVec2,
        offsets: &[IVec2],
        passes: impl Fn([u8; BYTES]) -> bool,
    ) -> Option<IVec2> {
        let Pixels { bytes, stride, .. } = self.pixels;
        for offset in offsets {
            let pixel = corner + *offset;
            let first = pixel.y as usize * stride + pixel.x as usize * BYTES;
            if passes(*bytes.get(first..)?.first_chunk()?) != self.colours.is_inverted {
                return Some(pixel);
            }
        }
        None
    }
}

/// Gives each byte sixteen bits, so that all four are compared at once.
#[inline(always)]
fn spread(bytes: [u8; 4]) -> u64 {
    let word = u64::from(u32::from_le_bytes(bytes));
    word & 0x00FF_00FF | (word & 0xFF00_FF00) << 24
}
