//! Queries by point, shape, ray and cast.

use pyo3::prelude::*;
use surefoot::{Placed, Target};

use super::World;
use crate::args::{Any, Object, Unchecked, arg};
use crate::dimension::{each, point};
use crate::errors::Result;
use crate::filter::filtered;
use crate::keywords::Keywords;
use crate::records::{Records, record};

fn targets(records: Records, found: &[Target]) -> Result<Vec<Object>> {
    found.iter().map(|target| records.target(target)).collect()
}

#[pymethods]
impl World {
    /// All that holds the point, in order of key.
    ///
    /// Every query takes these keywords:
    ///
    /// among: "solids" (bodies and scenery, the default), "bodies", "scenery", "zones" or "all".
    /// layers: only colliders on one of these.
    /// exclude: the id of one to leave out, such as whoever is asking.
    /// where: a function that says whether a `Target` counts. It may read the world.
    /// back_faces: False lets casts through a mesh's triangles from behind.
    #[pyo3(signature = (point, **filter))]
    fn at_point(&self, py: Python, point: &Any, filter: Option<&Keywords>) -> Result<Vec<Object>> {
        let (records, mut found) = (self.records(py), Vec::new());
        each!(&self.inner, |world| {
            let point = arg!(point: V);
            filtered(records, filter, |filter| world.at_point(point, filter, &mut found))?;
        });
        targets(records, &found)
    }

    /// The first that `at_point` would list, or None.
    #[pyo3(signature = (point, **filter))]
    fn first_at_point(
        &self,
        py: Python,
        point: &Any,
        filter: Option<&Keywords>,
    ) -> Result<Option<Object>> {
        let records = self.records(py);
        let found = each!(&self.inner, |world| {
            let point = arg!(point: V);
            filtered(records, filter, |filter| world.first_at_point(point, filter))?
        });
        found.map(|target| records.target(&target)).transpose()
    }

    /// Whether anything holds the point.
    #[pyo3(signature = (point, **filter))]
    fn any_at_point(&self, py: Python, point: &Any, filter: Option<&Keywords>) -> Result<bool> {
        each!(&self.inner, |world| {
            let point = arg!(point: V);
            filtered(self.records(py), filter, |filter| world.any_at_point(point, filter))
        })
    }

    /// All that the shape overlaps, in order of key. Touching is not overlapping.
    #[pyo3(signature = (shape, **filter))]
    fn overlapping(
        &self,
        py: Python,
        shape: &Any,
        filter: Option<&Keywords>,
    ) -> Result<Vec<Object>> {
        let (records, mut found) = (self.records(py), Vec::new());
        each!(&self.inner, |world| {
            let shape = arg!(shape: Placed<V>);
            filtered(records, filter, |filter| world.overlapping(&shape, filter, &mut found))?;
        });
        targets(records, &found)
    }

    /// The first that `overlapping` would list, or None.
    #[pyo3(signature = (shape, **filter))]
    fn first_overlapping(
        &self,
        py: Python,
        shape: &Any,
        filter: Option<&Keywords>,
    ) -> Result<Option<Object>> {
        let records = self.records(py);
        let found = each!(&self.inner, |world| {
            let shape = arg!(shape: Placed<V>);
            filtered(records, filter, |filter| world.first_overlapping(&shape, filter))?
        });
        found.map(|target| records.target(&target)).transpose()
    }

    /// Whether the shape overlaps anything.
    #[pyo3(signature = (shape, **filter))]
    fn any_overlapping(&self, py: Python, shape: &Any, filter: Option<&Keywords>) -> Result<bool> {
        each!(&self.inner, |world| {
            let shape = arg!(shape: Placed<V>);
            filtered(self.records(py), filter, |filter| world.any_overlapping(&shape, filter))
        })
    }

    /// The first hit on the line from `origin` to `origin + displacement`, or None.
    #[pyo3(signature = (origin, displacement, **filter))]
    fn cast_ray(
        &self,
        origin: &Any,
        displacement: &Any,
        filter: Option<&Keywords>,
    ) -> Result<Option<Object>> {
        let records = self.records(origin.py());
        each!(&self.inner, |world| {
            let (origin, delta) = (arg!(origin: V), arg!(displacement: V));
            records.first_hit(filtered(records, filter, |filter| {
                world.cast_ray(origin, delta, filter)
            })?)
        })
    }

    /// Whether the line hits anything: a test of line of sight.
    #[pyo3(signature = (origin, displacement, **filter))]
    fn cast_ray_any(
        &self,
        origin: &Any,
        displacement: &Any,
        filter: Option<&Keywords>,
    ) -> Result<bool> {
        let records = self.records(origin.py());
        each!(&self.inner, |world| {
            let (origin, delta) = (arg!(origin: V), arg!(displacement: V));
            filtered(records, filter, |filter| world.cast_ray_any(origin, delta, filter))
        })
    }

    /// Every hit on the line, nearest first.
    #[pyo3(signature = (origin, displacement, **filter))]
    fn cast_ray_all(
        &self,
        origin: &Any,
        displacement: &Any,
        filter: Option<&Keywords>,
    ) -> Result<Vec<Object>> {
        let records = self.records(origin.py());
        each!(&self.inner, |world| {
            let (origin, delta, mut hits) = (arg!(origin: V), arg!(displacement: V), Vec::new());
            filtered(records, filter, |filter| {
                world.cast_ray_all(origin, delta, filter, &mut hits)
            })?;
            records.hits(&hits)
        })
    }

    /// The first hit of a shape that moves by `displacement`, or None.
    #[pyo3(signature = (shape, displacement, **filter))]
    fn cast_shape(
        &self,
        shape: &Any,
        displacement: &Any,
        filter: Option<&Keywords>,
    ) -> Result<Option<Object>> {
        let records = self.records(shape.py());
        each!(&self.inner, |world| {
            let (shape, delta) = (arg!(shape: Placed<V>), arg!(displacement: V));
            records.first_hit(filtered(records, filter, |filter| {
                world.cast_shape(&shape, delta, filter)
            })?)
        })
    }

    /// Whether the moving shape hits anything.
    #[pyo3(signature = (shape, displacement, **filter))]
    fn cast_shape_any(
        &self,
        shape: &Any,
        displacement: &Any,
        filter: Option<&Keywords>,
    ) -> Result<bool> {
        let records = self.records(shape.py());
        each!(&self.inner, |world| {
            let (shape, delta) = (arg!(shape: Placed<V>), arg!(displacement: V));
            filtered(records, filter, |filter| world.cast_shape_any(&shape, delta, filter))
        })
    }

    /// Every hit of the moving shape, nearest first.
    #[pyo3(signature = (shape, displacement, **filter))]
    fn cast_shape_all(
        &self,
        shape: &Any,
        displacement: &Any,
        filter: Option<&Keywords>,
    ) -> Result<Vec<Object>> {
        let records = self.records(shape.py());
        each!(&self.inner, |world| {
            let (shape, delta, mut hits) =
                (arg!(shape: Placed<V>), arg!(displacement: V), Vec::new());
            filtered(records, filter, |filter| {
                world.cast_shape_all(&shape, delta, filter, &mut hits)
            })?;
            records.hits(&hits)
        })
    }

    /// What is nearest to the shape, or None if nothing is within `max_distance`.
    #[pyo3(signature = (shape, max_distance = None, **filter))]
    fn nearest(
        &self,
        shape: &Any,
        max_distance: Option<&Any>,
        filter: Option<&Keywords>,
    ) -> Result<Option<Object>> {
        let records = self.records(shape.py());
        let reach = arg!(max_distance: Unchecked = Unchecked(f64::INFINITY)).0 as f32;
        each!(&self.inner, |world| {
            let shape = arg!(shape: Placed<V>);
            let found = filtered(records, filter, |filter| world.nearest(&shape, reach, filter))?;
            let Some(found) = found else { return Ok(None) };
            let target = records.target(&found.target)?;
            record!(records.py, Nearest(target, found.distance, point(found.point))).map(Some)
        })
    }
}
