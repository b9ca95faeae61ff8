//! Pixel masks: making them, reading them and changing them.

mod component;
pub mod foreign;
mod operations;

use std::sync::Arc;

pub use component::Component;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyType};
use surefoot::{IVec2, Placed2};

use crate::args::{Any, OMITTED, Object, Read, arg, has_attribute, named, read};
use crate::arrays;
use crate::colours::{Rgba, Tolerance};
use crate::dimension::pixel;
use crate::errors::{Result, invalid, wrong_type};
use crate::images::Image;
use crate::rect::Rect;

/// Which pixels of an image are solid. `mask[x, y]` is one of them, and (0, 0) is at the top left.
///
/// Wherever a mask is taken, a `pygame.Mask` or a `pygame.Surface` will do, and is converted for
/// that call. A collider keeps the pixels that a mask had when it was given.
#[pyclass(eq, mapping, module = "surefoot")]
#[derive(PartialEq)]
pub struct Mask(Arc<surefoot::Mask>);

impl From<surefoot::Mask> for Mask {
    fn from(mask: surefoot::Mask) -> Self {
        Self(Arc::new(mask))
    }
}

/// Whether the value is a mask or a surface, of ours or of pygame's.
pub fn is_mask(value: &Any) -> Result<bool> {
    Ok(value.is_instance_of::<Mask>() || has_attribute(value, intern!(value.py(), "get_size"))?)
}

impl Read for Arc<surefoot::Mask> {
    fn read(value: &Any) -> Result<Self> {
        if let Ok(mask) = value.cast_exact::<Mask>() {
            Ok(mask.try_borrow()?.0.clone())
        } else if !is_mask(value)? {
            Err(wrong_type("a Mask, a pygame.Mask or a pygame.Surface", value))
        } else if has_attribute(value, intern!(value.py(), "overlap"))? {
            foreign::from_pygame(value, foreign::size(value)?).map(Self::new)
        } else {
            Image::read(value)?.mask(None).map(Self::new)
        }
    }
}

/// Lends another mask without touching its reference count, which shows in a call this short.
#[inline(always)]
fn with_other<T>(other: &Any, ask: impl FnOnce(&surefoot::Mask) -> T) -> Result<T> {
    match other.cast_exact::<Mask>() {
        Ok(mask) => Ok(ask(&mask.try_borrow()?.0)),
        Err(_) => Ok(ask(arg!(other: Arc<surefoot::Mask>).as_ref())),
    }
}

impl Mask {
    /// Its pixels, copied first if a collider shares them.
    fn own(&mut self) -> &mut surefoot::Mask {
        Arc::make_mut(&mut self.0)
    }

    /// The other mask is read first, since it may be this one.
    fn combine(
        slf: &Bound<Self>,
        (other, offset): (&Any, &Any),
        combine: fn(&mut surefoot::Mask, &surefoot::Mask, IVec2),
    ) -> Result<()> {
        let (other, offset) = (arg!(other: Arc<surefoot::Mask>), arg!(offset: IVec2));
        combine(slf.try_borrow_mut()?.own(), &other, offset);
        Ok(())
    }
}

#[pymethods]
impl Mask {
    #[new]
    #[pyo3(signature = (size, fill = OMITTED))]
    fn new(size: &Any, fill: Option<&Any>) -> Result<Self> {
        let make =
            if arg!(fill: bool = false) { surefoot::Mask::filled } else { surefoot::Mask::new };
        named("size", size, |size| {
            let [width, height] = read(size)?;
            Ok(make(width, height)?.into())
        })
    }

    /// The pixels of an image that `colours` picks.
    ///
    /// The image is a `pygame.Surface`, or an array of bytes with the shape (height, width, 3 or 4).
    /// One of shape (height, width) holds palette indices or booleans. By default it takes what
    /// pygame would: all but the colour key, or else an alpha above 127. Without colours it is all but 0.
    #[staticmethod]
    #[pyo3(signature = (image, colours = None))]
    fn from_image(image: &Any, colours: Option<&Any>) -> Result<Self> {
        let (image, colours) = (arg!(image: Image), arg!(colours?: surefoot::Colours));
        image.mask(colours).map(Self::from)
    }

    /// The pixels at which two images of one size differ by at most `tolerance` in each channel.
    #[staticmethod]
    #[pyo3(signature = (a, b, tolerance = OMITTED))]
    fn from_likeness(a: &Any, b: &Any, tolerance: Option<&Any>) -> Result<Self> {
        let Tolerance(tolerance) = arg!(tolerance: Tolerance = Tolerance([0; 4]));
        let (a, b) = (arg!(a: Image), arg!(b: Image));
        a.with_pixels(|a| {
            b.with_pixels(|b| Ok(surefoot::Mask::from_likeness(a, b, tolerance)?.into()))
        })
    }

    /// The same pixels as a `pygame.Mask` has, or as pygame would take from a surface.
    #[staticmethod]
    fn from_pygame(mask: &Any) -> Result<Self> {
        Ok(Self(arg!(mask: Arc<surefoot::Mask>)))
    }

    /// A `pygame.Mask` with the same pixels.
    fn to_pygame<'py>(&self, py: Python<'py>) -> Result<Any<'py>> {
        foreign::to_pygame(py, &self.0)
    }

    /// A NumPy array of booleans, of shape (height, width).
    fn to_array(&self, py: Python) -> Result<Object> {
        let (width, height) = (self.0.width() as usize, self.0.height() as usize);
        let mut flags = vec![0; width * height];
        self.0.pixels().for_each(|pixel| flags[pixel.y as usize * width + pixel.x as usize] = 1);
        arrays::array(py, &flags, "bool", &[height, width])
    }

    /// A picture of it, for `pygame.image.frombytes(data, mask.size, "RGBA")`. White on nothing by default.
    #[pyo3(signature = (set = OMITTED, unset = OMITTED))]
    fn to_rgba<'py>(
        &self,
        py: Python<'py>,
        set: Option<&Any>,
        unset: Option<&Any>,
    ) -> Result<Bound<'py, PyBytes>> {
        let (Rgba(set), Rgba(unset)) =
            (arg!(set: Rgba = Rgba([255; 4])), arg!(unset: Rgba = Rgba([0; 4])));
        Ok(PyBytes::new(py, &self.0.to_rgba(set, unset)))
    }

    /// Its width and height.
    #[getter]
    fn size(&self) -> (u32, u32) {
        (self.0.width(), self.0.height())
    }

    /// The number of set pixels.
    fn count(&self) -> u32 {
        self.0.count()
    }

    /// The smallest rectangle round the set pixels, or None if there are none.
    fn bounds(&self) -> Option<Rect> {
        self.0.bounds().map(Rect::from)
    }

    /// The set pixels, row by row.
    fn pixels(&self) -> Vec<(i32, i32)> {
        self.0.pixels().map(pixel).collect()
    }

    /// Sets every pixel.
    fn fill(&mut self) {
        self.own().fill();
    }

    /// Clears every pixel.
    fn clear(&mut self) {
        self.own().clear();
    }

    /// Sets the clear pixels, and clears the set ones.
    fn invert(&mut self) {
        self.own().invert();
    }

    /// Sets the pixels that are set in the other mask, whose top-left pixel is at `offset`.
    fn draw(slf: &Bound<Self>, other: &Any, offset: &Any) -> Result<()> {
        Self::combine(slf, (other, offset), surefoot::Mask::draw)
    }

    /// Clears the pixels that are set in the other mask, whose top-left pixel is at `offset`.
    fn erase(slf: &Bound<Self>, other: &Any, offset: &Any) -> Result<()> {
        Self::combine(slf, (other, offset), surefoot::Mask::erase)
    }

    /// Sets the pixels that a shape overlaps, and says how many changed.
    fn draw_shape(slf: &Bound<Self>, shape: &Any) -> Result<u32> {
        let shape = arg!(shape: Placed2);
        Ok(slf.try_borrow_mut()?.own().draw_shape(&shape)?)
    }

    /// Clears the pixels that a shape overlaps, and says how many changed.
    fn erase_shape(slf: &Bound<Self>, shape: &Any) -> Result<u32> {
        let shape = arg!(shape: Placed2);
        Ok(slf.try_borrow_mut()?.own().erase_shape(&shape)?)
    }

    /// A mask that can be changed without changing this one.
    fn copy(&self) -> Self {
        Self(self.0.clone())
    }

    fn __getitem__(&self, pixel: &Any) -> Result<bool> {
        Ok(self.0.get(arg!(pixel: IVec2)))
    }

    fn __setitem__(&mut self, pixel: &Any, value: &Any) -> Result<()> {
        Ok(self.own().set(arg!(pixel: IVec2), arg!(value: bool))?)
    }

    fn __delitem__(&mut self, pixel: &Any) -> Result<()> {
        Ok(self.own().set(arg!(pixel: IVec2), false)?)
    }

    // The state is the words of `foreign::words`, lowest byte first.
    #[allow(clippy::type_complexity)]
    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, ((u32, u32),), Vec<u8>) {
        let bytes = foreign::words(&self.0, u64::BITS).flat_map(u64::to_le_bytes).collect();
        (py.get_type::<Self>(), (self.size(),), bytes)
    }

    fn __setstate__(&mut self, state: &[u8]) -> Result<()> {
        let (words, []) = state.as_chunks() else {
            return Err(invalid("the mask's state is damaged"));
        };
        let words: Vec<_> = words.iter().copied().map(u64::from_le_bytes).collect();
        *self = foreign::from_words(self.size().into(), &words, u64::BITS)?.into();
        Ok(())
    }

    fn __repr__(&self) -> String {
        format!("<Mask of {} x {} with {} set>", self.0.width(), self.0.height(), self.0.count())
    }
}
