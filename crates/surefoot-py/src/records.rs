//! Results, as the named tuples of `surefoot/_records.py`.

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyTuple, PyType};
use pyo3::{IntoPyObjectExt, intern};
use surefoot::{Bounds, ColliderId, Hit, IVec2, Impact, Part, Target, ZoneEvent};

use crate::args::{Any, Object, Read, read};
use crate::attached::Attached;
use crate::dimension::{Dimension, pixel, point};
use crate::errors::{Result, wrong_type};
use crate::labels;
use crate::words::Word;

/// The class of this name.
macro_rules! record_class {
    ($py:expr, $class:ident) => {{
        static CLASS: pyo3::sync::PyOnceLock<pyo3::Py<pyo3::types::PyType>> =
            pyo3::sync::PyOnceLock::new();
        CLASS.import($py, "surefoot._records", stringify!($class))?
    }};
}
pub(crate) use record_class;

/// An instance of the class, from its fields in order.
macro_rules! record {
    ($py:expr, $class:ident($($field:expr),+ $(,)?)) => {
        $crate::records::build($crate::records::record_class!($py, $class), ($($field,)+))
    };
}
pub(crate) use record;

pub fn build<'py>(class: &Bound<'py, PyType>, fields: impl IntoPyObject<'py>) -> Result<Object> {
    // A named tuple's own `__new__` is in Python, and takes twice as long.
    static NEW: PyOnceLock<Object> = PyOnceLock::new();
    let py = class.py();
    let new =
        NEW.get_or_try_init(py, || py.get_type::<PyTuple>().getattr("__new__").map(Bound::unbind))?;
    Ok(new.call1(py, (class, fields.into_bound_py_any(py)?))?)
}

/// Makes the records that name colliders, each with the object that is attached to it.
#[derive(Clone, Copy)]
pub struct Records<'a, 'py> {
    pub py: Python<'py>,
    pub attached: &'a Attached,
}

impl Records<'_, '_> {
    pub fn data(self, id: ColliderId) -> Result<Option<Object>> {
        self.attached.get(self.py, id)
    }

    pub fn target(self, target: &Target) -> Result<Object> {
        target_with(self.py, target, self.data(target.id)?)
    }

    pub fn hit<V: Dimension>(self, hit: &Hit<V>) -> Result<Object> {
        hit_with(self.py, hit, self.data(hit.target.id)?)
    }

    pub fn first_hit<V: Dimension>(self, hit: Option<Hit<V>>) -> Result<Option<Object>> {
        hit.map(|hit| self.hit(&hit)).transpose()
    }

    pub fn hits<V: Dimension>(self, hits: &[Hit<V>]) -> Result<Vec<Object>> {
        hits.iter().map(|hit| self.hit(hit)).collect()
    }

    pub fn event(self, event: &ZoneEvent) -> Result<Object> {
        record!(
            self.py,
            ZoneEvent(
                event.kind.word(),
                event.name(),
                event.zone.to_bits(),
                event.body.to_bits(),
                event.fraction,
                event.zone_key,
                event.body_key,
                self.data(event.zone)?,
                self.data(event.body)?,
                event.label().map(|label| labels::show(self.py, label)).transpose()?,
            )
        )
    }
}

pub fn target_with(py: Python, target: &Target, data: Option<Object>) -> Result<Object> {
    let part = match target.part {
        Part::Child(index) | Part::Triangle(index) => index.into_py_any(py)?,
        Part::Cell(place) | Part::Pixel(place) => pixel(place).into_py_any(py)?,
        _ => py.None(),
    };
    record!(py, Target(target.id.to_bits(), target.key, part, target.tag, data))
}

pub fn hit_with<V: Dimension>(py: Python, hit: &Hit<V>, data: Option<Object>) -> Result<Object> {
    let target = target_with(py, &hit.target, data)?;
    record!(py, Hit(target, hit.fraction, point(hit.normal), point(hit.point), hit.depth))
}

pub fn impact<V: Dimension>(py: Python, impact: Option<Impact<V>>) -> Result<Option<Object>> {
    let Some(Impact { fraction, normal, point: at, depth }) = impact else { return Ok(None) };
    record!(py, Impact(fraction, point(normal), point(at), depth)).map(Some)
}

pub fn numbers(ids: impl IntoIterator<Item = ColliderId>) -> Vec<u64> {
    ids.into_iter().map(ColliderId::to_bits).collect()
}

pub fn bounds<V: Dimension>(py: Python, bounds: Bounds<V>) -> Result<Object> {
    record!(py, Bounds(point(bounds.min), point(bounds.max)))
}

/// A `Target`, or an id for the whole collider. Only cells and triangles have anything of their
/// own to look up, so a part is taken to be one of those.
impl Read for Target {
    fn read(value: &Any) -> Result<Self> {
        let py = value.py();
        if !value.is_instance(record_class!(py, Target))? {
            let id = read::<ColliderId>(value).map_err(|_| wrong_type("a Target or an id", value));
            return id.map(Self::from);
        }
        let part = match value.getattr(intern!(py, "part"))? {
            part if part.is_none() => Part::Whole,
            part if part.is_instance_of::<PyTuple>() => Part::Cell(read::<IVec2>(&part)?),
            part => Part::Triangle(read(&part)?),
        };
        let tag = read(&value.getattr(intern!(py, "tag"))?)?;
        let key = value.getattr(intern!(py, "key"))?.extract()?;
        Ok(Self { id: read(&value.getattr(intern!(py, "id"))?)?, key, part, tag })
    }
}

impl<V: Dimension> Read for Hit<V> {
    fn read(value: &Any) -> Result<Self> {
        let (target, fraction, normal, point, depth): (Any, _, Any, Any, _) =
            value.extract().map_err(|_| wrong_type("a Hit", value))?;
        let impact = Impact { fraction, normal: read(&normal)?, point: read(&point)?, depth };
        Ok((read(&target)?, impact).into())
    }
}
