//! The Python objects that ride along with a world's colliders.

use pyo3::prelude::*;
use pyo3::types::PyDict;
use pyo3::{PyTraverseError, PyVisit};
use surefoot::{ColliderId, Space, World};

use crate::args::{Any, Object, Read, dict, read};
use crate::errors::Result;

pub struct Attached {
    /// By id. A dict, so that the garbage collector can see into it and break its cycles.
    objects: Py<PyDict>,
    /// Whether a snapshot or a copy has the same dict, which the next change must then copy.
    is_shared: bool,
    /// Removed colliders whose objects are kept for the events that name them.
    departed: Vec<ColliderId>,
}

impl Attached {
    pub fn new(py: Python) -> Self {
        Self { objects: PyDict::new(py).unbind(), is_shared: false, departed: Vec::new() }
    }

    pub fn get(&self, py: Python, id: ColliderId) -> Result<Option<Object>> {
        let objects = self.objects.bind(py);
        if objects.is_empty() {
            return Ok(None);
        }
        Ok(objects.get_item(id.to_bits())?.map(Bound::unbind))
    }

    pub fn set(&mut self, id: ColliderId, object: &Any) -> Result<()> {
        Ok(self.own(object.py())?.set_item(id.to_bits(), object)?)
    }

    /// Notes that a collider has been removed, and gives its object.
    pub fn depart(&mut self, py: Python, id: ColliderId) -> Result<Option<Object>> {
        let object = self.get(py, id)?;
        self.departed.extend(object.as_ref().map(|_| id));
        Ok(object)
    }

    /// As [`depart`](Self::depart), for all that something else has removed from the world.
    pub fn note_departures<V: Space>(&mut self, py: Python, world: &World<V>) -> Result<()> {
        let ids: Vec<ColliderId> = read(self.objects.bind(py))?;
        self.departed = ids.into_iter().filter(|&id| !world.contains(id)).collect();
        self.release(py, world)
    }

    /// Lets go of the objects of removed colliders, once no event is waiting.
    pub fn release<V: Space>(&mut self, py: Python, world: &World<V>) -> Result<()> {
        if !self.departed.is_empty() && world.waiting_events().len() == 0 {
            let objects = self.own(py)?.clone();
            for id in self.departed.drain(..) {
                objects.del_item(id.to_bits())?;
            }
        }
        Ok(())
    }

    /// The same objects, for a snapshot or a copy.
    pub fn share(&mut self, py: Python) -> Self {
        self.is_shared = true;
        self.share_again(py)
    }

    /// As [`share`](Self::share), for one that is never changed.
    pub fn share_again(&self, py: Python) -> Self {
        let objects = self.objects.clone_ref(py);
        Self { objects, is_shared: true, departed: self.departed.clone() }
    }

    pub fn to_dict(&self, py: Python) -> Result<Py<PyDict>> {
        Ok(self.objects.bind(py).copy()?.unbind())
    }

    pub fn traverse(&self, visit: PyVisit) -> std::result::Result<(), PyTraverseError> {
        visit.call(&self.objects)
    }

    fn own<'py>(&mut self, py: Python<'py>) -> Result<&Bound<'py, PyDict>> {
        if self.is_shared {
            (self.objects, self.is_shared) = (self.to_dict(py)?, false);
        }
        Ok(self.objects.bind(py))
    }
}

/// The opposite of [`Attached::to_dict`].
impl Read for Attached {
    fn read(value: &Any) -> Result<Self> {
        Ok(Self { objects: dict(value)?.copy()?.unbind(), is_shared: false, departed: Vec::new() })
    }
}
