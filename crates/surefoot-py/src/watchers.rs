//! What follows a world's bodies from one update to the next: cells, interest sets and zone margins.

use pyo3::prelude::*;
use pyo3::{PyTraverseError, PyVisit};
use surefoot::{CellGrid, ColliderId};

use crate::args::{Any, OMITTED, Object, arg};
use crate::dimension::{Both, Cell, Dimension, each};
use crate::errors::Result;
use crate::records::{numbers, record};
use crate::rect::Size;
use crate::words::Word;
use crate::world::{WorldRef, live};

/// Follows the cells of a world's enabled bodies, or of those on some `layers`.
///
/// A body keeps its cell until it is `margin` outside it, so a border does not flicker.
#[pyclass(generic, module = "surefoot")]
pub struct CellTracker(WorldRef, Both!(surefoot::CellTracker));

#[pymethods]
impl CellTracker {
    #[new]
    #[pyo3(signature = (world, grid, *, margin = OMITTED, layers = None))]
    fn new(world: &Any, grid: &Any, margin: Option<&Any>, layers: Option<&Any>) -> Result<Self> {
        let (world, Size(margin)) = (arg!(world: WorldRef), arg!(margin: Size = Size(0.0)));
        let tracker = each!(world.which, |()| {
            let tracker = surefoot::CellTracker::new(arg!(grid: CellGrid<V>)).margin(margin)?;
            V::wrap(tracker.layers(arg!(layers: u32 = u32::MAX)))
        });
        Ok(Self(world, tracker))
    }

    /// The bodies whose cells differ from the last update's, in order of key.
    fn update(&mut self, py: Python) -> Result<Vec<Object>> {
        let world = self.0.borrow(py)?;
        each!(&mut self.1, |tracker| {
            let show = |change: &surefoot::CellChange<V>| {
                let (old, new) = (change.from.map(V::cell), change.to.map(V::cell));
                let data = world.records(py).data(change.body)?;
                record!(py, CellChange(change.body.to_bits(), change.key, data, old, new))
            };
            tracker.update(world.inner.get()?).iter().map(show).collect()
        })
    }

    /// The body's cell at the last update, or None.
    fn cell_of(&self, body: &Any) -> Result<Option<Cell>> {
        each!(&self.1, |tracker| Ok(tracker.cell_of(arg!(body: ColliderId)).map(V::cell)))
    }

    fn __copy__(&self, py: Python) -> Self {
        Self(self.0.again(py), self.1.clone())
    }

    fn __repr__(&self, py: Python) -> PyResult<String> {
        self.0.describe(py, "CellTracker")
    }

    fn __traverse__(&self, visit: PyVisit) -> std::result::Result<(), PyTraverseError> {
        self.0.traverse(visit)
    }
}

/// Interest sets: the enabled bodies, on any or some `layers`, that are in range of each observer.
///
/// A body stays in a set until it is `margin` out of range.
#[pyclass(module = "surefoot")]
pub struct Interest(WorldRef, Both!(surefoot::Interest));

#[pymethods]
impl Interest {
    #[new]
    #[pyo3(signature = (world, *, margin = OMITTED, layers = None))]
    fn new(world: &Any, margin: Option<&Any>, layers: Option<&Any>) -> Result<Self> {
        let (world, Size(margin)) = (arg!(world: WorldRef), arg!(margin: Size = Size(0.0)));
        let layers = arg!(layers: u32 = u32::MAX);
        let interest = each!(world.which, |()| V::wrap(
            surefoot::Interest::new().margin(margin)?.layers(layers)
        ));
        Ok(Self(world, interest))
    }

    /// Makes any collider an observer, or changes its range.
    fn watch(&mut self, observer: &Any, range: &Any) -> Result<()> {
        let this = self.0.borrow(observer.py())?;
        each!(&mut self.1, |interest| {
            let world = this.inner.get()?;
            Ok(interest.watch(world, live!(world, observer), arg!(range: Size).0)?)
        })
    }

    /// Drops an observer at the next update, with an exit for all that it saw.
    fn unwatch(&mut self, observer: &Any) -> Result<()> {
        each!(&mut self.1, |interest| interest.unwatch(arg!(observer: ColliderId)));
        Ok(())
    }

    /// The bodies in an observer's set at the last update, in the order in which they came.
    fn seen_by(&self, observer: &Any) -> Result<Vec<u64>> {
        let seen = each!(&self.1, |interest| interest.seen_by(arg!(observer: ColliderId)));
        Ok(numbers(seen.iter().copied()))
    }

    /// The changes since the last update: by the observer's key, exits first, then by the body's key.
    fn update(&mut self, py: Python) -> Result<Vec<Object>> {
        let world = self.0.borrow(py)?;
        let changes = each!(&mut self.1, |interest| {
            let world = world.inner.get()?;
            py.detach(|| interest.update(world))
        });
        let show = |change: &surefoot::InterestChange| {
            let (observer, body) = (change.observer.to_bits(), change.body.to_bits());
            record!(
                py,
                InterestChange(
                    change.kind.word(),
                    observer,
                    body,
                    change.observer_key,
                    change.body_key
                )
            )
        };
        changes.iter().map(show).collect()
    }

    fn __copy__(&self, py: Python) -> Self {
        Self(self.0.again(py), self.1.clone())
    }

    fn __repr__(&self, py: Python) -> PyResult<String> {
        self.0.describe(py, "Interest")
    }

    fn __traverse__(&self, visit: PyVisit) -> std::result::Result<(), PyTraverseError> {
        self.0.traverse(visit)
    }
}

/// Reads a world's zone events, and holds each exit back until the body is `margin` from the zone.
///
/// With `layers`, only the zones on one of those have the margin.
#[pyclass(module = "surefoot")]
pub struct ZoneMargin(WorldRef, surefoot::ZoneMargin);

#[pymethods]
impl ZoneMargin {
    #[new]
    #[pyo3(signature = (world, margin, *, layers = None))]
    fn new(world: &Any, margin: &Any, layers: Option<&Any>) -> Result<Self> {
        let margin = surefoot::ZoneMargin::new(arg!(margin: Size).0)?;
        Ok(Self(arg!(world: WorldRef), margin.layers(arg!(layers: u32 = u32::MAX))))
    }

    /// Use this in place of the world's `drain_events`.
    fn drain_events(&mut self, py: Python) -> Result<Vec<Object>> {
        let mut this = self.0.borrow_mut(py)?;
        let events: Vec<_> = each!(&mut this.inner, |world| self.1.drain_events(world).collect());
        this.hand_over(py, &events)
    }

    fn __copy__(&self, py: Python) -> Self {
        Self(self.0.again(py), self.1.clone())
    }

    fn __repr__(&self, py: Python) -> PyResult<String> {
        self.0.describe(py, "ZoneMargin")
    }

    fn __traverse__(&self, visit: PyVisit) -> std::result::Result<(), PyTraverseError> {
        self.0.traverse(visit)
    }
}
