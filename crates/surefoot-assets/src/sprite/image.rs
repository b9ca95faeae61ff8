//! A decoded picture, and the limits on decoding.

use std::fmt;
use std::sync::Arc;

use glam::UVec2;
use surefoot::limits::MAX_IMAGE_SIDE;
use surefoot::{Colours, Mask, Pixels};

use crate::budget::Budget;
use crate::limits::{MAX_DRAWN_PIXELS, MAX_SPRITE_FRAMES, MAX_SPRITE_PIXELS};
use crate::{Error, Result};

const SIZE_IS_CHECKED: &str = "an image's size is checked before it is made";

pub(super) type Palette = Arc<[[u8; 4]; 256]>;

/// The entries that `colours` does not fill are opaque black.
pub(super) fn palette(colours: impl IntoIterator<Item = [u8; 4]>) -> Palette {
    let mut entries = [[0, 0, 0, 255]; 256];
    entries.iter_mut().zip(colours).for_each(|(entry, colour)| *entry = colour);
    Arc::new(entries)
}

/// A picture from a file. It keeps its palette indices if one palette describes it.
#[derive(Clone, PartialEq, Eq)]
pub struct Image {
    size: UVec2,
    /// Row by row: indices if there is a palette, and RGBA if not.
    bytes: Vec<u8>,
    palette: Option<Palette>,
}

impl Image {
    pub(super) fn rgba(size: UVec2, bytes: Vec<u8>) -> Self {
        Self { size, bytes, palette: None }
    }

    pub(super) fn indexed(size: UVec2, bytes: Vec<u8>, palette: Palette) -> Self {
        Self { size, bytes, palette: Some(palette) }
    }

    /// Its width and height. Neither is zero.
    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// A view of it, for colour probes or to read single pixels.
    pub fn pixels(&self) -> Pixels<'_> {
        let UVec2 { x, y } = self.size;
        let pixels = match &self.palette {
            Some(palette) => Pixels::indexed(&self.bytes, x, y).map(|p| p.palette(&**palette)),
            None => Pixels::rgba(&self.bytes, x, y),
        };
        pixels.expect(SIZE_IS_CHECKED)
    }

    /// Every pixel as red, green, blue and alpha, row by row.
    pub fn colours(&self) -> impl Iterator<Item = [u8; 4]> {
        self.bytes.chunks_exact(self.bytes_per_pixel()).map(|bytes| match &self.palette {
            Some(palette) => palette[usize::from(bytes[0])],
            None => [bytes[0], bytes[1], bytes[2], bytes[3]],
        })
    }

    /// The pixels whose alpha is above 127. In a picture with no transparency that is all of them,
    /// so give [`mask_of`](Self::mask_of) a colour key.
    pub fn mask(&self) -> Mask {
        self.mask_of(Colours::OPAQUE).expect(SIZE_IS_CHECKED)
    }

    /// The pixels that `colours` picks. It is an error to ask for an index if the picture has none.
    pub fn mask_of(&self, colours: Colours) -> Result<Mask> {
        Mask::from_pixels(&self.pixels(), colours).map_err(Error::invalid)
    }

    /// A copy of a rectangle, which must be inside.
    pub(super) fn crop(&self, corner: UVec2, size: UVec2) -> Self {
        let bytes = |pixels: u32| pixels as usize * self.bytes_per_pixel();
        let rows = self.bytes.chunks(bytes(self.size.x)).skip(corner.y as usize);
        let rows = rows.take(size.y as usize).map(|row| &row[bytes(corner.x)..][..bytes(size.x)]);
        Self { size, bytes: rows.collect::<Vec<_>>().concat(), palette: self.palette.clone() }
    }

    fn bytes_per_pixel(&self) -> usize {
        if self.palette.is_some() { 1 } else { 4 }
    }
}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Image").field(&self.pixels()).finish()
    }
}

/// Refuses a sprite by its header, before memory is set aside for it.
pub(super) fn check_size(size: UVec2, frames: usize) -> Result<()> {
    let refusal = if size.min_element() == 0 {
        Error::invalid("it has no pixels")
    } else if size.max_element() > MAX_IMAGE_SIDE {
        Error::too_large(MAX_IMAGE_SIDE, "pixels along one side")
    } else if frames > MAX_SPRITE_FRAMES {
        Error::too_large(MAX_SPRITE_FRAMES, "frames")
    } else if size.as_u64vec2().element_product() * frames as u64 > MAX_SPRITE_PIXELS {
        Error::too_large(MAX_SPRITE_PIXELS, "pixels in all frames together")
    } else {
        return Ok(());
    };
    Err(refusal.at(format!("a picture of {} x {}", size.x, size.y)))
}

/// Counts the pixels of the pieces that frames are made from, which may be many, and may overhang.
pub(super) struct Work(Budget);

impl Default for Work {
    fn default() -> Self {
        Self(Budget::new(MAX_DRAWN_PIXELS, "pixels in all layers of all frames"))
    }
}

impl Work {
    pub fn add(&mut self, pixels: u64) -> Result<()> {
        if pixels > MAX_SPRITE_PIXELS {
            return Err(Error::too_large(MAX_SPRITE_PIXELS, "pixels in one piece of a frame"));
        }
        self.0.spend(pixels)
    }
}
