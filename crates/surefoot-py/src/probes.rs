//! Colour probes and the ground sensor.

use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::PyType;
use surefoot::{GroundSensor, IVec2, ProbeCounts, Side, Vec2};

use crate::args::{Any, OMITTED, Object, Read, arg, named, read};
use crate::backdrop::with_backdrop;
use crate::dimension::{pixel, point};
use crate::errors::{Result, wrong_type};
use crate::keywords::{Keywords, for_each_keyword, unknown_keyword};
use crate::records::record;
use crate::words::Word;

/// Pixels round a sprite, each of which watches one side of it, measured from its top-left corner.
///
/// They read a backdrop, which is one of these:
///
/// An image, as for `Mask.from_image`. `colours` is a `Colours` or one colour, and `outside` is
///     what lies off it: "empty", "solid" or "wrap".
/// A `Mask`, or a `pygame.Mask`.
/// A `World2`, with the keywords of a query.
#[pyclass(frozen, eq, module = "surefoot")]
#[derive(PartialEq)]
pub struct Probes(pub surefoot::Probes);

struct Probe(Side, IVec2);

impl Read for Probe {
    fn read(value: &Any) -> Result<Self> {
        let (side, offset): (Any, Any) =
            value.extract().map_err(|_| wrong_type("(side, offset)", value))?;
        Ok(Self(read(&side)?, read(&offset)?))
    }
}

type Offsets = Vec<(&'static str, (i32, i32))>;

#[pymethods]
impl Probes {
    #[new]
    #[pyo3(signature = (offsets = None))]
    fn new(offsets: Option<&Any>) -> Result<Self> {
        let add = |probes: surefoot::Probes, Probe(side, offset)| probes.point(side, offset);
        let given = arg!(offsets: Vec<Probe> = Vec::new());
        Ok(Self(given.into_iter().try_fold(surefoot::Probes::new(), add)?))
    }

    /// Probes just outside the most prominent pixels of a sprite.
    ///
    /// `top`, `bottom`, `left` and `right` say how many: 10, 10, 5 and 5 by default.
    #[staticmethod]
    #[pyo3(signature = (mask, **counts))]
    fn from_mask(mask: &Any, counts: Option<&Keywords>) -> Result<Self> {
        let mut all = ProbeCounts::default();
        for_each_keyword(counts, |keyword, value| {
            match keyword {
                "top" => all.top = read(value)?,
                "bottom" => all.bottom = read(value)?,
                "left" => all.left = read(value)?,
                "right" => all.right = read(value)?,
                _ => unknown_keyword(&[&["top", "bottom", "left", "right"]])?,
            }
            Ok(())
        })?;
        Ok(Self(surefoot::Probes::from_mask_with(arg!(mask: Arc<surefoot::Mask>).as_ref(), all)))
    }

    /// The four strips, one pixel thick, that touch the sides of a box.
    #[staticmethod]
    fn round_box(size: &Any) -> Result<Self> {
        named("size", size, |size| {
            let [width, height] = read(size)?;
            Ok(Self(surefoot::Probes::round_box(width, height)?))
        })
    }

    /// These probes and a line of more, which runs right for the top and the bottom, and otherwise down.
    fn with_strip(&self, side: &Any, start: &Any, length: &Any) -> Result<Self> {
        Ok(Self(self.0.clone().strip(arg!(side: Side), arg!(start: IVec2), arg!(length: u32))?))
    }

    /// Each probe's side and offset, in the order in which they are read.
    #[getter]
    fn offsets(&self) -> Offsets {
        self.0.offsets().map(|(side, offset)| (side.word(), pixel(offset))).collect()
    }

    /// The first hit in the order top, bottom, left, right, or None.
    #[pyo3(signature = (backdrop, top_left, **reading))]
    fn first(
        &self,
        backdrop: &Any,
        top_left: &Any,
        reading: Option<&Keywords>,
    ) -> Result<Option<Object>> {
        let top_left = arg!(top_left: Vec2);
        with_backdrop(backdrop, reading, |backdrop| {
            backdrop.show(self.0.first(backdrop, top_left)?)
        })
    }

    /// The first hit on each side.
    #[pyo3(signature = (backdrop, top_left, **reading))]
    fn sides(
        &self,
        py: Python,
        backdrop: &Any,
        top_left: &Any,
        reading: Option<&Keywords>,
    ) -> Result<Object> {
        let top_left = arg!(top_left: Vec2);
        with_backdrop(backdrop, reading, |backdrop| {
            let (hits, show) = (self.0.sides(backdrop, top_left)?, |hit| backdrop.show(hit));
            record!(
                py,
                SideHits(show(hits.top)?, show(hits.bottom)?, show(hits.left)?, show(hits.right)?)
            )
        })
    }

    /// Every probe that hits.
    #[pyo3(signature = (backdrop, top_left, **reading))]
    fn hits(
        &self,
        backdrop: &Any,
        top_left: &Any,
        reading: Option<&Keywords>,
    ) -> Result<Vec<Option<Object>>> {
        let top_left = arg!(top_left: Vec2);
        with_backdrop(backdrop, reading, |backdrop| {
            self.0.hits(backdrop, top_left)?.map(|hit| backdrop.show(Some(hit))).collect()
        })
    }

    /// Moves the sprite a pixel at a time, and gives where a probe that faces that way first hits, or None.
    #[pyo3(signature = (backdrop, top_left, displacement, **reading))]
    fn sweep(
        &self,
        backdrop: &Any,
        top_left: &Any,
        displacement: &Any,
        reading: Option<&Keywords>,
    ) -> Result<Option<Object>> {
        let (py, top_left, delta) = (backdrop.py(), arg!(top_left: Vec2), arg!(displacement: Vec2));
        with_backdrop(backdrop, reading, |backdrop| {
            let Some(stop) = self.0.sweep(backdrop, top_left, delta)? else { return Ok(None) };
            record!(py, ProbeStop(point(stop.position), backdrop.show(Some(stop.hit))?)).map(Some)
        })
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (Offsets,)) {
        (py.get_type::<Self>(), (self.offsets(),))
    }

    fn __repr__(&self) -> String {
        format!("<Probes at {} pixels>", self.0.offsets().count())
    }
}

/// How far the ground is from a point, and its slope, or None if it is not within `reach` pixels.
///
/// The backdrop is as for `Probes`. The slope is fitted over `spread` pixels (4) each way. Another
/// `side` than "bottom" measures a wall or a ceiling.
#[pyfunction]
#[pyo3(signature = (backdrop, point, reach, *, spread = OMITTED, side = OMITTED, **reading))]
pub fn sense_ground(
    backdrop: &Any,
    point: &Any,
    reach: &Any,
    spread: Option<&Any>,
    side: Option<&Any>,
    reading: Option<&Keywords>,
) -> Result<Option<Object>> {
    let (py, from, usual) = (backdrop.py(), arg!(point: Vec2), GroundSensor::new(arg!(reach: u32)));
    let sensor = GroundSensor {
        spread: arg!(spread: u32 = usual.spread),
        side: arg!(side: Side = usual.side),
        ..usual
    };
    with_backdrop(backdrop, reading, |backdrop| {
        let Some(ground) = sensor.read(backdrop, from)? else { return Ok(None) };
        let (normal, hit) = (<(f32, f32)>::from(ground.normal), backdrop.show(Some(ground.hit))?);
        record!(py, GroundReading(ground.distance, normal, ground.slope_degrees, hit)).map(Some)
    })
}
