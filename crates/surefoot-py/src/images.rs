//! Images that the game owns, as `surefoot/_images.py` describes them.

use std::cell::Cell;

use pyo3::exceptions::PyIndexError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::sync::PyOnceLock;
use surefoot::{Colours, IVec2, Mask, PixelFormat, Pixels, Swatch};

use crate::args::{Any, Object, Read, read};
use crate::colours::Rgba;
use crate::errors::Result;

pub struct Image {
    /// A flat memoryview. Rust may not borrow from it, so it is copied whole or read item by item.
    data: Object,
    /// Whether its items are whole pixels of four bytes, and not bytes.
    has_words: bool,
    pub size: [u32; 2],
    format: PixelFormat,
    stride: usize,
    palette: Option<Palette>,
    /// What counts unless the caller says.
    pub usual: Colours,
}

/// The colours of an indexed surface. Reading them all costs far more than a few probes do.
struct Palette {
    surface: Object,
    last: Cell<Option<(u8, [u8; 4])>>,
}

impl Palette {
    fn all(&self, py: Python) -> Result<Vec<[u8; 4]>> {
        let colours = self.surface.bind(py).call_method0(intern!(py, "get_palette"))?;
        Ok(read::<Vec<Rgba>>(&colours)?.into_iter().map(|Rgba(colour)| colour).collect())
    }

    fn colour(&self, py: Python, index: u8) -> Result<[u8; 4]> {
        if let Some((_, colour)) = self.last.get().filter(|&(last, _)| last == index) {
            return Ok(colour);
        }
        let colour = match self.surface.call_method1(py, intern!(py, "get_palette_at"), (index,)) {
            Err(error) if error.is_instance_of::<PyIndexError>(py) => [0; 4],
            colour => Rgba::read(colour?.bind(py))?.0,
        };
        self.last.set(Some((index, colour)));
        Ok(colour)
    }
}

impl Read for Image {
    fn read(value: &Any) -> Result<Self> {
        static DESCRIBE: PyOnceLock<Object> = PyOnceLock::new();
        let layout =
            DESCRIBE.import(value.py(), "surefoot._images", "describe")?.call1((value,))?;
        let (data, size, stride, format, palette, usual): (Any, Any, _, Any, Option<_>, Any) =
            layout.extract()?;
        Ok(Self {
            has_words: read::<usize>(&data.getattr(intern!(value.py(), "itemsize"))?)? > 1,
            data: data.unbind(),
            size: read(&size)?,
            format: read(&format)?,
            stride,
            palette: palette.map(|surface| Palette { surface, last: Cell::default() }),
            usual: read::<Option<_>>(&usual)?.unwrap_or(Colours::OPAQUE),
        })
    }
}

impl Image {
    fn pixels<'a>(
        &self,
        bytes: &'a [u8],
        [width, height]: [u32; 2],
        palette: &'a [[u8; 4]],
    ) -> Result<Pixels<'a>> {
        let pixels = Pixels::with_stride(bytes, width, height, self.format, self.stride)?;
        Ok(if self.palette.is_some() { pixels.palette(palette) } else { pixels })
    }

    pub fn with_pixels<T>(&self, ask: impl FnOnce(&Pixels) -> Result<T>) -> Result<T> {
        Python::attach(|py| {
            let palette =
                self.palette.as_ref().map_or(Ok(Vec::new()), |colours| colours.all(py))?;
            let bytes = self.data.call_method0(py, intern!(py, "tobytes"))?;
            let bytes: PyBackedBytes = bytes.extract(py).map_err(PyErr::from)?;
            ask(&self.pixels(&bytes, self.size, &palette)?)
        })
    }

    pub fn mask(&self, colours: Option<Colours>) -> Result<Mask> {
        self.with_pixels(|pixels| Ok(Mask::from_pixels(pixels, colours.unwrap_or(self.usual))?))
    }

    /// Refuses colours that this kind of image does not have.
    pub fn check(&self, colours: Colours) -> Result<()> {
        Ok(self.pixels(&[], [0, 0], &[])?.check(colours)?)
    }

    /// One pixel of the image, if it counts. Probes read so few that a copy would cost far more.
    pub fn swatch(&self, py: Python, pixel: IVec2, colours: Colours) -> Result<Option<Swatch>> {
        let (mut bytes, length) = ([0; 4], self.format.bytes());
        let first = pixel.y as usize * self.stride + pixel.x as usize * length;
        let item = |index: usize| self.data.bind(py).get_item(index);
        if self.has_words {
            bytes = read::<u32>(&item(first / length)?)?.to_ne_bytes();
        } else {
            for (byte, index) in bytes[..length].iter_mut().zip(first..) {
                *byte = read(&item(index)?)?;
            }
        }

        let judge = |palette: &[[u8; 4]]| {
            let (pixels, only) = (self.pixels(&bytes, [1, 1], palette)?, IVec2::ZERO);
            let swatch = || Swatch { colour: pixels.colour(only), index: pixels.index(only) };
            Ok(pixels.matches(only, colours).then(swatch))
        };
        match &self.palette {
            Some(palette) => judge(&[palette.colour(py, bytes[0])?; 256]),
            None => judge(&[]),
        }
    }
}
