//! The settings of a move.

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use surefoot::{Mover2, Mover3, Reach};

use crate::args::{Any, Object, Read, arg, instance, read};
use crate::dimension::{Both, Dimension, Either, Point, Which, each, point};
use crate::errors::Result;
use crate::keywords::{Keywords, for_each_keyword, unknown_keyword};
use crate::records::{record, record_class};
use crate::rect::Size;
use crate::words::Word;

/// The settings of a move. It holds no state, so one can serve any number of bodies.
///
/// Start from `platformer`, `top_down`, `walker` or `flyer`, each of which takes these keywords:
///
/// up: the direction against gravity. If it is zero, every surface is a wall.
/// max_slope_degrees: the steepest ground, from 0 to 89.
/// step, snap, corner: the highest step up, the deepest drop that is followed, and the most that a
///     jump is shifted past a corner. Each is a distance or `OfHeight(fraction)`, and 0 is off.
/// response: "slide", "stop", "revert", "bounce", "pass_through" or "ignore".
/// keeps_horizontal_speed, drops_through, whole_pixels: see the attributes.
#[pyclass(frozen, eq, generic, module = "surefoot")]
#[derive(PartialEq)]
pub struct Mover(Both!(surefoot::Mover));

impl<V: Dimension> Read for surefoot::Mover<V> {
    #[inline(always)]
    fn read(value: &Any) -> Result<Self> {
        instance::<Mover>(value)?.get().0.get().copied()
    }
}

impl Read for Reach {
    fn read(value: &Any) -> Result<Self> {
        if value.is_instance(record_class!(value.py(), OfHeight))? {
            return Ok(Self::OfHeight(read::<Size>(&value.get_item(0)?)?.0));
        }
        read(value).map(|Size(size)| if size == 0.0 { Self::Off } else { Self::Distance(size) })
    }
}

fn show_reach(py: Python, reach: Reach) -> Result<Object> {
    match reach {
        Reach::Off => Ok(0.0.into_py_any(py)?),
        Reach::Distance(distance) => Ok(distance.into_py_any(py)?),
        Reach::OfHeight(fraction) => record!(py, OfHeight(fraction)),
    }
}

impl Mover {
    const SETTINGS: [&str; 9] = [
        "up",
        "max_slope_degrees",
        "step",
        "snap",
        "corner",
        "response",
        "keeps_horizontal_speed",
        "drops_through",
        "whole_pixels",
    ];

    fn with(mut mover: Both!(surefoot::Mover), settings: Option<&Keywords>) -> Result<Self> {
        each!(&mut mover, |mover| for_each_keyword(settings, |keyword, value| {
            match keyword {
                "up" => mover.up = read(value)?,
                "max_slope_degrees" => mover.max_slope_degrees = read(value)?,
                "step" => mover.step = read(value)?,
                "snap" => mover.snap = read(value)?,
                "corner" => mover.corner = read(value)?,
                "response" => mover.response = read(value)?,
                "keeps_horizontal_speed" => mover.keeps_horizontal_speed = read(value)?,
                "drops_through" => mover.drops_through = read(value)?,
                "whole_pixels" => mover.whole_pixels = read(value)?,
                _ => unknown_keyword(&[&Self::SETTINGS])?,
            }
            Ok(mover.check()?)
        }))?;
        Ok(Self(mover))
    }
}

#[pymethods]
impl Mover {
    /// A `platformer` or a `walker` with this up direction, whose length gives the dimension.
    #[new]
    #[pyo3(signature = (up, **settings))]
    fn new(up: &Any, settings: Option<&Keywords>) -> Result<Self> {
        let mut mover = match arg!(up: Which) {
            Either::Two(()) => Either::Two(Mover2::platformer()),
            Either::Three(()) => Either::Three(Mover3::walker()),
        };
        each!(&mut mover, |mover| mover.up = arg!(up: V));
        Self::with(mover, settings)
    }

    /// For a 2D game seen from the side: slopes of 45 degrees, and steps of a quarter of the body's height.
    #[staticmethod]
    #[pyo3(signature = (**settings))]
    fn platformer(settings: Option<&Keywords>) -> Result<Self> {
        Self::with(Either::Two(Mover2::platformer()), settings)
    }

    /// For a 2D game seen from above: there is no ground, and every surface is a wall.
    #[staticmethod]
    #[pyo3(signature = (**settings))]
    fn top_down(settings: Option<&Keywords>) -> Result<Self> {
        Self::with(Either::Two(Mover2::top_down()), settings)
    }

    /// For a 3D character on foot: slopes of 45 degrees, and steps of a fifth of the body's height.
    #[staticmethod]
    #[pyo3(signature = (**settings))]
    fn walker(settings: Option<&Keywords>) -> Result<Self> {
        Self::with(Either::Three(Mover3::walker()), settings)
    }

    /// For something that flies or swims in 3D: every surface is a wall.
    #[staticmethod]
    #[pyo3(signature = (**settings))]
    fn flyer(settings: Option<&Keywords>) -> Result<Self> {
        Self::with(Either::Three(Mover3::flyer()), settings)
    }

    /// A copy with some settings changed.
    #[pyo3(signature = (**settings))]
    fn replace(&self, settings: Option<&Keywords>) -> Result<Self> {
        Self::with(self.0, settings)
    }

    /// The direction against gravity, or zero.
    #[getter]
    fn up(&self) -> Point {
        each!(&self.0, |mover| point(mover.up))
    }

    /// The steepest ground, itself included.
    #[getter]
    fn max_slope_degrees(&self) -> f32 {
        each!(&self.0, |mover| mover.max_slope_degrees)
    }

    /// The highest step that a body on the ground walks up.
    #[getter]
    fn step(&self, py: Python) -> Result<Object> {
        show_reach(py, each!(&self.0, |mover| mover.step))
    }

    /// The deepest drop, beyond the slope's own, over which a body keeps to the ground.
    #[getter]
    fn snap(&self, py: Python) -> Result<Object> {
        show_reach(py, each!(&self.0, |mover| mover.snap))
    }

    /// The most that a body is shifted sideways, past a corner that its jump only clips.
    #[getter]
    fn corner(&self, py: Python) -> Result<Object> {
        show_reach(py, each!(&self.0, |mover| mover.corner))
    }

    /// What a body does when it hits something.
    #[getter]
    fn response(&self) -> &'static str {
        each!(&self.0, |mover| mover.response.word())
    }

    /// Whether a slope costs no level distance.
    #[getter]
    fn keeps_horizontal_speed(&self) -> bool {
        each!(&self.0, |mover| mover.keeps_horizontal_speed)
    }

    /// Whether a body falls through the one-way surfaces that it would stand on.
    #[getter]
    fn drops_through(&self) -> bool {
        each!(&self.0, |mover| mover.drops_through)
    }

    /// Whether a body moves by whole numbers, and saves the rest for its next move.
    #[getter]
    fn whole_pixels(&self) -> bool {
        each!(&self.0, |mover| mover.whole_pixels)
    }

    fn __getnewargs_ex__<'py>(slf: &Bound<'py, Self>) -> Result<(Any<'py>, Bound<'py, PyDict>)> {
        let settings = PyDict::new(slf.py());
        for name in Self::SETTINGS {
            settings.set_item(name, slf.getattr(name)?)?;
        }
        Ok((pyo3::types::PyTuple::empty(slf.py()).into_any(), settings))
    }

    fn __repr__(slf: &Bound<Self>) -> PyResult<String> {
        let setting = |name: &&str| Ok(format!("{name}={}", slf.getattr(*name)?.repr()?));
        let settings = Self::SETTINGS.iter().map(setting).collect::<PyResult<Vec<_>>>()?;
        Ok(format!("Mover({})", settings.join(", ")))
    }
}
