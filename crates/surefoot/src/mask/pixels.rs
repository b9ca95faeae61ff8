//! A borrowed view of a game's image.

use std::fmt;

use glam::IVec2;

use super::colours::Test;
use super::{Area, Colours, check_image_size};
use crate::{Error, Result};

/// The bytes of a pixel, in the order that they have in memory. `x` is a byte that means nothing.
/// A pixel with no alpha is opaque.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "each name spells out its bytes")]
pub enum PixelFormat {
    Rgba,
    Bgra,
    Argb,
    Abgr,
    Rgbx,
    Bgrx,
    Xrgb,
    Xbgr,
    Rgb,
    Bgr,
    /// One byte, which is an index into a palette.
    Indexed,
}

impl PixelFormat {
    /// The size of a pixel.
    #[inline]
    pub const fn bytes(self) -> usize {
        match self {
            Self::Indexed => 1,
            Self::Rgb | Self::Bgr => 3,
            _ => 4,
        }
    }

    /// The bytes that have red, green and blue, and the one that has alpha.
    #[inline]
    pub(super) const fn channels(self) -> ([usize; 3], Option<usize>) {
        match self {
            Self::Rgba => ([0, 1, 2], Some(3)),
            Self::Bgra => ([2, 1, 0], Some(3)),
            Self::Argb => ([1, 2, 3], Some(0)),
            Self::Abgr => ([3, 2, 1], Some(0)),
            Self::Rgbx | Self::Rgb => ([0, 1, 2], None),
            Self::Bgrx | Self::Bgr => ([2, 1, 0], None),
            Self::Xrgb => ([1, 2, 3], None),
            Self::Xbgr => ([3, 2, 1], None),
            Self::Indexed => ([0; 3], None),
        }
    }
}

/// An image that the game owns, borrowed and not copied. Pixel (0, 0) is at the top left.
///
/// ```
/// use surefoot::{Colours, Mask, Pixels};
///
/// let bytes = [255, 0, 0, 255, 0, 0, 0, 0];
/// let image = Pixels::rgba(&bytes, 2, 1)?;
/// assert_eq!(image.colour([0, 0]), Some([255, 0, 0, 255]));
/// assert_eq!(Mask::from_pixels(&image, Colours::OPAQUE)?.count(), 1);
/// # Ok::<(), surefoot::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Pixels<'a> {
    pub(super) bytes: &'a [u8],
    pub(super) size: IVec2,
    pub(super) stride: usize,
    format: PixelFormat,
    pub(super) palette: Option<&'a [[u8; 4]]>,
}

impl<'a> Pixels<'a> {
    /// An image whose rows start `stride` bytes apart. The buffer may be longer than it needs.
    pub fn with_stride(
        bytes: &'a [u8],
        width: u32,
        height: u32,
        format: PixelFormat,
        stride: usize,
    ) -> Result<Self> {
        let (size, row) = (check_image_size(width, height)?, width as usize * format.bytes());
        if stride < row {
            return Err(Error::Invalid("the image's stride is less than the bytes in one row"));
        }
        let needed = match (row, height as usize) {
            (0, _) | (_, 0) => 0,
            (_, rows) => stride.saturating_mul(rows - 1).saturating_add(row),
        };
        if bytes.len() < needed {
            return Err(Error::BufferSize { bytes: bytes.len(), needed });
        }
        Ok(Self { bytes, size, stride, format, palette: None })
    }

    /// An image with nothing between its rows. The buffer must be exactly as long as they are.
    pub fn new(bytes: &'a [u8], width: u32, height: u32, format: PixelFormat) -> Result<Self> {
        let stride = (width as usize).saturating_mul(format.bytes());
        let pixels = Self::with_stride(bytes, width, height, format, stride)?;
        let needed = stride * height as usize;
        if bytes.len() != needed {
            return Err(Error::BufferSize { bytes: bytes.len(), needed });
        }
        Ok(pixels)
    }

    /// [`new`](Self::new), for red, green, blue and alpha.
    pub fn rgba(bytes: &'a [u8], width: u32, height: u32) -> Result<Self> {
        Self::new(bytes, width, height, PixelFormat::Rgba)
    }

    /// [`new`](Self::new), for one index a pixel.
    pub fn indexed(bytes: &'a [u8], width: u32, height: u32) -> Result<Self> {
        Self::new(bytes, width, height, PixelFormat::Indexed)
    }

    /// Gives an indexed image its colours, as RGBA. An index past the last is transparent.
    #[must_use]
    pub fn palette(self, palette: &'a [[u8; 4]]) -> Self {
        Self { palette: Some(palette), ..self }
    }

    /// A rectangle of the image, such as one frame of a sheet. It must be wholly inside.
    pub fn part(&self, top_left: impl Into<IVec2>, width: u32, height: u32) -> Result<Self> {
        let (top_left, size) = (top_left.into(), check_image_size(width, height)?);
        if top_left.min_element() < 0 || top_left.cmpgt(self.size - size).any() {
            return Err(Error::Invalid("the rectangle reaches outside the image"));
        }
        Ok(Self { bytes: self.onwards_from(top_left), size, ..*self })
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

    /// How its pixels are stored.
    #[inline]
    pub fn format(&self) -> PixelFormat {
        self.format
    }

    /// A pixel as RGBA, or `None` outside the image or in an indexed image with no palette.
    #[inline]
    pub fn colour(&self, pixel: impl Into<IVec2>) -> Option<[u8; 4]> {
        let bytes = self.at(pixel.into())?;
        if self.format == PixelFormat::Indexed {
            return self.colour_of(bytes[0]);
        }
        let ([red, green, blue], alpha) = self.format.channels();
        Some([bytes[red], bytes[green], bytes[blue], alpha.map_or(255, |alpha| bytes[alpha])])
    }

    /// A pixel's palette index, or `None` outside the image or if it is not indexed.
    #[inline]
    pub fn index(&self, pixel: impl Into<IVec2>) -> Option<u8> {
        self.at(pixel.into()).filter(|_| self.format == PixelFormat::Indexed).map(|bytes| bytes[0])
    }

    /// Whether a pixel counts. None does outside the image, or if [`check`](Self::check) fails.
    #[inline]
    pub fn matches(&self, pixel: impl Into<IVec2>, colours: Colours) -> bool {
        let pixel = pixel.into();
        match self.format {
            PixelFormat::Indexed => {
                self.index(pixel).is_some_and(|index| self.index_matches(index, colours))
            }
            _ => self.colour(pixel).is_some_and(|colour| colours.has_colour(colour)),
        }
    }

    /// Refuses a rule about indices if the image has none, and one about colours if it has none.
    pub fn check(&self, colours: Colours) -> Result<()> {
        match (colours.test, self.format == PixelFormat::Indexed) {
            (Test::Index(_), false) => {
                Err(Error::Invalid("the rule names a palette index, but the image is not indexed"))
            }
            (Test::Between(..), true) if self.palette.is_none() => {
                Err(Error::Invalid("the rule names colours, but the indexed image has no palette"))
            }
            _ => Ok(()),
        }
    }

    #[inline]
    pub(super) fn index_matches(&self, index: u8, colours: Colours) -> bool {
        match colours.test {
            Test::Index(wanted) => (index == wanted) != colours.is_inverted,
            Test::Between(..) => {
                self.colour_of(index).is_some_and(|colour| colours.has_colour(colour))
            }
        }
    }

    #[inline]
    fn colour_of(&self, index: u8) -> Option<[u8; 4]> {
        Some(self.palette?.get(usize::from(index)).copied().unwrap_or_default())
    }

    #[inline]
    fn at(&self, pixel: IVec2) -> Option<&'a [u8]> {
        Area::sized(self.size).holds(pixel).then(|| self.onwards_from(pixel))
    }

    /// The rest of the buffer.
    #[inline(always)]
    pub(super) fn onwards_from(&self, pixel: IVec2) -> &'a [u8] {
        let row = (pixel.y as usize).saturating_mul(self.stride);
        self.bytes.get(row.saturating_add(pixel.x as usize * self.format.bytes())..).unwrap_or(&[])
    }
}

impl fmt::Debug for Pixels<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "Pixels({} x {}, {:?})", self.size.x, self.size.y, self.format)
    }
}
