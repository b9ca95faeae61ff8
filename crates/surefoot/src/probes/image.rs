//! Probing a game's image.

use glam::IVec2;

use super::Backdrop;
use crate::mask::Area;
use crate::{Colours, Pixels, Result, Side};

/// An image and the colours that count in it, from [`Pixels::backdrop`].
#[derive(Clone, Copy, Debug)]
pub struct ImageBackdrop<'a> {
    pixels: Pixels<'a>,
    colours: Colours,
    outside: Outside,
}

/// What a probe finds when it is off the image.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Outside {
    /// Nothing.
    #[default]
    Empty,
    /// A hit with no colour, so that the image's edges are walls.
    Solid,
    /// The image again, repeated in every direction. A hit's pixel is not wrapped.
    Wrap,
}

/// The pixel that a probe hit in an image.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Swatch {
    /// Red, green, blue and alpha. There is none off the image, or where indices have no palette.
    pub colour: Option<[u8; 4]>,
    /// Its palette index, if the image is indexed.
    pub index: Option<u8>,
}

impl<'a> Pixels<'a> {
    /// The image for [`Probes`](crate::Probes) to read, with nothing outside it. This copies no
    /// pixels, so make one for each frame.
    pub fn backdrop(self, colours: Colours) -> Result<ImageBackdrop<'a>> {
        self.check(colours)?;
        Ok(ImageBackdrop { pixels: self, colours, outside: Outside::Empty })
    }
}

impl ImageBackdrop<'_> {
    /// Chooses what lies off the image.
    #[must_use]
    pub fn outside(self, outside: Outside) -> Self {
        Self { outside, ..self }
    }

    #[inline(always)]
    fn size(&self) -> IVec2 {
        IVec2::new(self.pixels.width() as i32, self.pixels.height() as i32)
    }

    #[inline(always)]
    fn read_inside(&self, pixel: IVec2) -> Option<Swatch> {
        let swatch =
            || Swatch { colour: self.pixels.colour(pixel), index: self.pixels.index(pixel) };
        self.pixels.matches(pixel, self.colours).then(swatch)
    }

    #[cold]
    fn read_outside(&self, pixel: IVec2) -> Option<Swatch> {
        match self.outside {
            Outside::Empty => None,
            Outside::Solid => Some(Swatch::default()),
            Outside::Wrap => self.read_inside(pixel.rem_euclid(self.size().max(IVec2::ONE))),
        }
    }
}

impl Backdrop for ImageBackdrop<'_> {
    type Found = Swatch;

    #[inline(always)]
    fn read(&self, pixel: IVec2, _: Side) -> Option<Swatch> {
        if Area::sized(self.size()).holds(pixel) {
            self.read_inside(pixel)
        } else {
            self.read_outside(pixel)
        }
    }
}
