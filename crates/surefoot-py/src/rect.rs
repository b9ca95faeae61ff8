//! The plain rectangle.

use pyo3::prelude::*;
use pyo3::types::{PyIterator, PyTuple, PyType};
use surefoot::{Bounds, IVec2, Vec2};

use crate::args::{Any, Read, arg, read};
use crate::dimension::Dimension;
use crate::errors::{Result, invalid};
use crate::records::record_class;

/// A rectangle: its top-left corner and its size.
///
/// It is a sequence of four numbers, so pygame takes it. Its methods take pygame's rectangles too.
#[pyclass(frozen, sequence, module = "surefoot")]
pub struct Rect(pub surefoot::Rect);

impl Read for surefoot::Rect {
    fn read(value: &Any) -> Result<Self> {
        if let Ok(rect) = value.cast_exact::<Rect>() {
            return Ok(rect.get().0);
        }
        let [x, y, w, h] = read(value).or_else(|error| from_pairs(value).unwrap_or(Err(error)))?;
        Ok(Self::new(x, y, size(w)?, size(h)?))
    }
}

/// pygame's ((x, y), (w, h)). Our own `Bounds` looks the same, but is two corners.
#[cold]
fn from_pairs(value: &Any) -> Option<Result<[f32; 4]>> {
    let numbers = || {
        let [corner, second]: [Vec2; 2] = read(value)?;
        let is_bounds = value.is_instance(record_class!(value.py(), Bounds))?;
        let size = if is_bounds { second - corner } else { second };
        Ok([corner.x, corner.y, size.x, size.y])
    };
    (value.len().ok()? == 2 && value.get_item(0).ok()?.len().is_ok()).then(numbers)
}

/// Two corners or, in 2D, (x, y, w, h).
impl<V: Dimension> Read for Bounds<V> {
    fn read(value: &Any) -> Result<Self> {
        if V::LENGTH == 2 && value.len().is_ok_and(|length| length == 4) {
            let [x, y, w, h] = read::<[f32; 4]>(value)?;
            let corner = |at: [f32; 2]| V::from_fn(|axis| at[axis]);
            return Ok(Self { min: corner([x, y]), max: corner([x + w, y + h]) });
        }
        let [min, max] = read(value)?;
        Ok(Self { min, max })
    }
}

pub fn size(size: f32) -> Result<f32> {
    if size < 0.0 {
        Err(invalid(format!("a size cannot be negative, as {size} is")))
    } else {
        Ok(size)
    }
}

/// A number that is not negative.
pub struct Size(pub f32);

impl Read for Size {
    fn read(value: &Any) -> Result<Self> {
        size(read(value)?).map(Self)
    }
}

impl From<Bounds<IVec2>> for Rect {
    fn from(Bounds { min, max }: Bounds<IVec2>) -> Self {
        Self(Bounds { min: min.as_vec2(), max: max.as_vec2() }.into())
    }
}

impl Rect {
    fn numbers<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, [self.0.x, self.0.y, self.0.w, self.0.h])
    }
}

#[pymethods]
impl Rect {
    #[new]
    fn new(x: &Any, y: &Any, w: &Any, h: &Any) -> Result<Self> {
        Ok(Self(surefoot::Rect::new(arg!(x: f32), arg!(y: f32), arg!(w: Size).0, arg!(h: Size).0)))
    }

    /// The left edge.
    #[getter]
    fn x(&self) -> f32 {
        self.0.x
    }

    /// The top edge.
    #[getter]
    fn y(&self) -> f32 {
        self.0.y
    }

    /// The width.
    #[getter]
    fn w(&self) -> f32 {
        self.0.w
    }

    /// The height.
    #[getter]
    fn h(&self) -> f32 {
        self.0.h
    }

    /// Whether they overlap, or share an edge or a corner.
    fn touches(&self, other: &Any) -> Result<bool> {
        Ok(self.0.touches(arg!(other: surefoot::Rect)))
    }

    /// Whether they share more than an edge.
    fn overlaps(&self, other: &Any) -> Result<bool> {
        Ok(self.0.overlaps(arg!(other: surefoot::Rect)))
    }

    /// Whether `other` lies wholly within this one, edges included.
    fn contains(&self, other: &Any) -> Result<bool> {
        Ok(self.0.contains(arg!(other: surefoot::Rect)))
    }

    /// Whether the point is inside. The left and top edges count, the right and bottom do not.
    fn contains_point(&self, point: &Any) -> Result<bool> {
        Ok(self.0.contains_point(arg!(point: Vec2)))
    }

    /// The area that they share, or None.
    fn intersection(&self, other: &Any) -> Result<Option<Self>> {
        Ok(self.0.intersection(arg!(other: surefoot::Rect)).map(Self))
    }

    fn __len__(&self) -> usize {
        4
    }

    fn __getitem__<'py>(&self, index: &Any<'py>) -> PyResult<Any<'py>> {
        self.numbers(index.py())?.as_any().get_item(index)
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        self.numbers(py)?.try_iter()
    }

    fn __eq__(&self, other: &Any) -> bool {
        read(other).is_ok_and(|[x, y, w, h]: [f32; 4]| self.0 == surefoot::Rect::new(x, y, w, h))
    }

    fn __hash__(&self, py: Python) -> PyResult<isize> {
        self.numbers(py)?.hash()
    }

    fn __reduce__<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<(Bound<'py, PyType>, Bound<'py, PyTuple>)> {
        Ok((py.get_type::<Self>(), self.numbers(py)?))
    }

    fn __repr__(&self) -> String {
        format!("Rect({}, {}, {}, {})", self.0.x, self.0.y, self.0.w, self.0.h)
    }
}
