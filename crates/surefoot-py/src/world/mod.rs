//! Worlds: the class that both dimensions share, and reading its colliders.

mod batches;
mod edit;
mod leaks;
mod moves;
mod pairs;
mod queries;
mod reference;
mod snapshots;
mod world2;
mod world3;
mod zones;

use std::any;
use std::sync::{Mutex, PoisonError};

use pyo3::prelude::*;
use pyo3::types::{PyIterator, PyList};
use pyo3::{PyTraverseError, PyVisit};
pub use reference::WorldRef;
pub use snapshots::Snapshot;
use surefoot::{ColliderId, Space, Target};
pub use world2::World2;
pub use world3::World3;

use crate::args::{Any, Object, arg, named, read};
use crate::attached::Attached;
use crate::dimension::{Both, Dimension, Either, Point, each, point};
use crate::errors::Result;
use crate::labels;
use crate::records::{self, Records};
use crate::rotation::Rotation;
use crate::shapes::Shape;
use crate::stored;
use crate::words::Word;

/// A set of colliders: what `World2` and `World3` have in common.
///
/// There is no step to call: every query sees every earlier change. A collider is named by the
/// id that `insert` gives. `len`, `in` and iteration work on ids.
#[pyclass(subclass, generic, weakref, module = "surefoot")]
pub struct World {
    pub inner: Both!(surefoot::World),
    pub attached: Attached,
    spare_buffers: Mutex<Option<Box<dyn any::Any + Send>>>,
}

/// The lists that the library's calls reuse.
#[derive(Default)]
struct Buffers<V: Space> {
    pairs: surefoot::Pairs<V>,
    swept_pairs: surefoot::SweptPairs<V>,
    hits: surefoot::Hits<V>,
    moves: surefoot::Moves<V>,
    pushes: surefoot::Pushes<V>,
}

/// Reads the argument in a variable of its own name as the id of a collider that is in the world.
macro_rules! live {
    ($world:expr, $name:ident) => {
        $crate::args::named(stringify!($name), $name, |id| {
            $crate::world::present($world, $crate::args::read(id)?)
        })?
    };
}
pub(crate) use live;

#[inline(always)]
pub fn present<V: Space>(world: &surefoot::World<V>, id: ColliderId) -> Result<ColliderId> {
    if world.contains(id) { Ok(id) } else { Err(surefoot::Error::StaleId(id).into()) }
}

impl World {
    fn base(inner: Both!(surefoot::World), attached: Attached) -> PyClassInitializer<Self> {
        Self { inner, attached, spare_buffers: Mutex::default() }.into()
    }

    /// A `World2` or a `World3`.
    pub fn wrap(py: Python, inner: Both!(surefoot::World), attached: Attached) -> Result<Object> {
        let (which, base) = (inner.which(), Self::base(inner, attached));
        Ok(match which {
            Either::Two(()) => Py::new(py, base.add_subclass(World2))?.into_any(),
            Either::Three(()) => Py::new(py, base.add_subclass(World3))?.into_any(),
        })
    }

    /// Lends the library's world to a method that only one dimension has.
    fn view<V: Dimension, T>(
        slf: &Bound<Self>,
        ask: impl FnOnce(&surefoot::World<V>) -> Result<T>,
    ) -> Result<T> {
        ask(slf.try_borrow()?.inner.get()?)
    }

    /// As [`view`](Self::view), to change it.
    fn edit<V: Dimension, T>(
        slf: &Bound<Self>,
        edit: impl FnOnce(&mut surefoot::World<V>) -> Result<T>,
    ) -> Result<T> {
        edit(slf.try_borrow_mut()?.inner.get_mut()?)
    }

    pub fn records<'py>(&self, py: Python<'py>) -> Records<'_, 'py> {
        Records { py, attached: &self.attached }
    }

    /// Another thread or a callback that asks before these are given back gets new ones.
    fn take_buffers<V: Dimension>(&self) -> Box<Buffers<V>> {
        let spare = self.spare_buffers.lock().unwrap_or_else(PoisonError::into_inner).take();
        spare.and_then(|buffers| buffers.downcast().ok()).unwrap_or_default()
    }

    fn give_back<V: Dimension>(&self, buffers: Box<Buffers<V>>) {
        *self.spare_buffers.lock().unwrap_or_else(PoisonError::into_inner) = Some(buffers);
    }
}

#[pymethods]
impl World {
    fn __len__(&self) -> usize {
        each!(&self.inner, |world| world.len())
    }

    /// An empty world is still a world.
    fn __bool__(&self) -> bool {
        true
    }

    fn __contains__(&self, id: &Any) -> bool {
        read(id).is_ok_and(|id| each!(&self.inner, |world| world.contains(id)))
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        PyList::new(py, each!(&self.inner, |world| records::numbers(world.ids())))?.try_iter()
    }

    fn __repr__(&self) -> String {
        format!("<World{} with {} colliders>", self.inner.axes(), self.__len__())
    }

    fn __traverse__(&self, visit: PyVisit) -> std::result::Result<(), PyTraverseError> {
        self.attached.traverse(visit)
    }

    /// The collider's centre, or the point from which its vertices or cells are measured.
    fn position(&self, id: &Any) -> Result<Point> {
        each!(&self.inner, |world| Ok(point(world.position(live!(world, id))?)))
    }

    /// The middle of the underside of the collider's bounds.
    fn feet(&self, id: &Any) -> Result<Point> {
        each!(&self.inner, |world| Ok(point(world.feet(live!(world, id))?)))
    }

    /// The axis-aligned box round the collider.
    fn bounds(&self, id: &Any) -> Result<Object> {
        each!(&self.inner, |world| records::bounds(id.py(), world.bounds(live!(world, id))?))
    }

    /// The collider's rotation.
    fn rotation(&self, id: &Any) -> Result<Rotation> {
        each!(&self.inner, |world| Ok(Rotation(V::wrap(world.rotation(live!(world, id))?))))
    }

    /// The collider's shape, placed and turned as the collider is.
    fn shape(&self, id: &Any) -> Result<Object> {
        each!(&self.inner, |world| Shape::wrap(
            id.py(),
            V::wrap(stored::placed(world, live!(world, id))?)
        ))
    }

    /// The key that the collider was given, or None.
    fn key(&self, id: &Any) -> Result<Option<u64>> {
        each!(&self.inner, |world| Ok(world.key(live!(world, id))?))
    }

    /// The tag that the collider was given. Its tiles and triangles have their own.
    fn tag(&self, id: &Any) -> Result<u32> {
        each!(&self.inner, |world| Ok(world.tag(live!(world, id))?))
    }

    /// The direction from which a one-way collider blocks, or None.
    fn one_way(&self, id: &Any) -> Result<Option<Point>> {
        each!(&self.inner, |world| Ok(world.one_way(live!(world, id))?.map(point)))
    }

    /// The object that is attached to the collider, or None.
    fn data(&self, id: &Any) -> Result<Option<Object>> {
        self.attached.get(id.py(), each!(&self.inner, |world| live!(world, id)))
    }

    /// Whether the collider is a "body", "scenery" or a "zone".
    fn role(&self, id: &Any) -> Result<&'static str> {
        each!(&self.inner, |world| Ok(world.role(live!(world, id))?.word()))
    }

    /// The layers that the collider is on, and those that it meets.
    fn layers(&self, id: &Any) -> Result<(u32, u32)> {
        each!(&self.inner, |world| Ok(world.layers(live!(world, id))?))
    }

    /// Whether the collider takes part in queries, moves and zones.
    fn is_enabled(&self, id: &Any) -> Result<bool> {
        each!(&self.inner, |world| Ok(world.is_enabled(live!(world, id))?))
    }

    /// The label of the tile that a `Target` names or, failing that, of the collider. Takes an id too.
    fn label(&self, target: &Any) -> Result<Option<Object>> {
        let found = arg!(target: Target);
        let label = each!(&self.inner, |world| {
            named("target", target, |_| present(world, found.id))?;
            world.label(found)
        });
        label.map(|label| labels::show(target.py(), label)).transpose()
    }
}
