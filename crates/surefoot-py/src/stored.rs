//! Snapshots as bytes. Shapes and rotations are pickled as a world with one collider.

use pyo3::prelude::*;
use pyo3::types::PyBytes;
use surefoot::{Collider, ColliderId, Placed, Snapshot, Space, World};

use crate::args::{Any, Read};
use crate::dimension::{Both, Dimension, Either, Which, each};
use crate::errors::{Result, invalid, wrong_type};

/// The number of dimensions in one byte, and then the snapshot in postcard's encoding.
pub fn write(py: Python, snapshot: &Both!(Snapshot)) -> Result<Py<PyBytes>> {
    let mut bytes = vec![snapshot.axes() as u8];
    py.detach(|| each!(snapshot, |snapshot| postcard::to_extend(snapshot, &mut bytes)))
        .map_err(|_| invalid("a label's properties are nested too deeply to store"))?;
    Ok(PyBytes::new(py, &bytes).unbind())
}

/// What [`write`] was given.
pub struct Stored(pub Both!(Snapshot));

impl Read for Stored {
    fn read(value: &Any) -> Result<Self> {
        let bytes: std::borrow::Cow<[u8]> =
            value.extract().map_err(|_| wrong_type("bytes", value))?;
        let damaged = || invalid("this is not a snapshot, is damaged, or is from a later release");
        let (which, rest): (Which, _) = match bytes.split_first() {
            Some((2, rest)) => (Either::Two(()), rest),
            Some((3, rest)) => (Either::Three(()), rest),
            _ => return Err(damaged()),
        };
        let snapshot =
            value.py().detach(|| each!(which, |()| postcard::from_bytes_exact(rest).map(V::wrap)));
        snapshot.map(Self).map_err(|_| damaged())
    }
}

pub fn restored<V: Space>(snapshot: &Snapshot<V>) -> World<V> {
    let mut world = World::new();
    world.restore(snapshot);
    world
}

/// A world with only this collider, from which its shape can be read.
pub fn alone<V: Space>(collider: impl Into<Collider<V>>) -> Result<(World<V>, ColliderId)> {
    let mut world = World::new();
    let id = world.insert(collider)?;
    Ok((world, id))
}

pub fn placed<V: Space>(world: &World<V>, id: ColliderId) -> Result<Placed<V>> {
    Ok(world.shape(id)?.clone().at(world.position(id)?).rotated(world.rotation(id)?))
}

/// What `__reduce__` gives: a function, and the arguments with which it makes the object again.
pub type Reduced<'py> = (Any<'py>, (Py<PyBytes>,));

/// Pickles a shape for the `_load` method of class `T`, which reads a [`StoredShape`].
pub fn reduce<'py, T: pyo3::PyClass>(
    py: Python<'py>,
    shape: Both!(Placed),
) -> Result<Reduced<'py>> {
    let snapshot = each!(shape, |shape| V::wrap(alone(shape)?.0.snapshot()));
    Ok((py.get_type::<T>().getattr("_load")?, (write(py, &snapshot)?,)))
}

pub struct StoredShape(pub Both!(Placed));

impl Read for StoredShape {
    fn read(value: &Any) -> Result<Self> {
        each!(Stored::read(value)?.0, |snapshot| {
            let world = restored(&snapshot);
            let id = world.ids().next().ok_or_else(|| invalid("the snapshot holds no shape"))?;
            Ok(Self(V::wrap(placed(&world, id)?)))
        })
    }
}
