//! Adding, changing and removing colliders.

use pyo3::prelude::*;
use pyo3::types::PyBool;
use surefoot::{Collider, Label, Placed, Rotation};

use super::{World, live};
use crate::args::{Any, Object, Read, arg, items, named, read};
use crate::arrays::{self, Integers, Vectors, check_length};
use crate::dimension::{Dimension, Put, each};
use crate::errors::{Result, invalid};
use crate::keywords::{Keywords, for_each_keyword, unknown_keyword};

/// The keywords that `insert` and `insert_many` share.
const KIND: &[&str] = &["rotation", "scenery", "zone", "layers", "mask", "tag", "label", "one_way"];

/// A collider from the keywords of `insert`. One of many takes its place and its key from elsewhere.
fn describe<V: Dimension>(
    mut placed: Placed<V>,
    options: Option<&Keywords>,
    is_alone: bool,
) -> Result<Collider<V>>
where
    Rotation<V>: Read,
{
    let (mut place, mut role, mut facing) = (None, None, None);
    let (mut layers, mut mask, mut tag, mut key, mut label) = (1, u32::MAX, 0, None, None);
    let unknown = || match (is_alone, V::TOP_LEFT_AT) {
        (false, _) => unknown_keyword(&[KIND]),
        (true, None) => unknown_keyword(&[KIND, &["at", "feet", "key"]]),
        (true, Some(_)) => unknown_keyword(&[KIND, &["at", "feet", "key", "top_left"]]),
    };
    for_each_keyword(options, |keyword, value| {
        let mut anchor = |put: Put<V>| match place.replace((put, read::<V>(value)?)) {
            Some(_) => Err(invalid("give only one of at, feet and top_left")),
            None => Ok(()),
        };
        let mut give_role = |builder: fn(Collider<V>) -> Collider<V>| {
            if read(value)? && role.replace(builder).is_some() {
                return Err(invalid("a collider cannot be both scenery and a zone"));
            }
            Ok(())
        };
        match keyword {
            "at" if is_alone => anchor(Collider::at)?,
            "feet" if is_alone => anchor(Collider::feet_at)?,
            "top_left" if is_alone => V::TOP_LEFT_AT.map_or_else(unknown, anchor)?,
            "key" if is_alone => key = read(value)?,
            "rotation" => placed.rotation = read(value)?,
            "scenery" => give_role(Collider::scenery)?,
            "zone" => give_role(Collider::zone)?,
            "layers" => layers = read(value)?,
            "mask" => mask = read(value)?,
            "tag" => tag = read(value)?,
            "label" => label = read::<Option<Label>>(value)?,
            "one_way" if value.is_instance_of::<PyBool>() => {
                facing = read::<bool>(value)?.then_some(V::UP);
            }
            "one_way" => facing = Some(read(value)?),
            _ => unknown()?,
        }
        Ok(())
    })?;

    let mut collider = match place {
        None => Collider::from(placed),
        Some((put, position)) => put(placed.into(), position),
    };
    if let Some(role) = role {
        collider = role(collider);
    }
    if let Some(key) = key {
        collider = collider.key(key);
    }
    if let Some(label) = label {
        collider = collider.label(label);
    }
    if let Some(facing) = facing {
        collider = collider.one_way(facing);
    }
    Ok(collider.layers(layers).mask(mask).tag(tag))
}

#[pymethods]
impl World {
    /// Adds a collider, and returns its id. `data` is any object of yours, which hits and events carry.
    ///
    /// `shape` is a `Shape`, a `Mesh`, a `TileLayer`, a mask or a rectangle. The options are:
    ///
    /// at, feet, top_left: its position, by its centre, its underside or (in 2D) its corner.
    /// rotation: a `Rotation` or, in 2D, degrees.
    /// scenery, zone: its role. Otherwise it is a body, but a tile layer or a mesh is scenery.
    /// layers, mask: the layers that it is on (1) and those that it meets (all), one bit each.
    /// key: a number of your own that breaks ties, so that the order of insertion does not.
    /// tag: a number that hits carry, such as a kind of surface.
    /// label: a name, or a `Label`.
    /// one_way: the side from which it blocks. True is from above.
    #[pyo3(signature = (shape, *, data = None, **options))]
    fn insert(
        &mut self,
        shape: &Any,
        data: Option<&Any>,
        options: Option<&Keywords>,
    ) -> Result<u64> {
        let id = each!(&mut self.inner, |world| {
            world.insert(describe(arg!(shape: Placed<V>), options, true)?)?
        });
        data.map(|data| self.attached.set(id, data)).transpose()?;
        Ok(id.to_bits())
    }

    /// Adds a collider at each of `positions`, and returns an array of their ids.
    ///
    /// `data` and `keys` have one item for each. The options are those of `insert`, but for the place
    /// and `key`.
    #[pyo3(signature = (shape, positions, *, data = None, keys = None, **options))]
    fn insert_many(
        slf: &Bound<Self>,
        shape: &Any,
        positions: &Any,
        data: Option<&Any>,
        keys: Option<&Any>,
        options: Option<&Keywords>,
    ) -> Result<Object> {
        let (py, which) = (slf.py(), slf.try_borrow()?.inner.which());
        let objects = |data: &Any| {
            Ok(items(data)?.map(|item| Ok(item?.unbind())).collect::<PyResult<Vec<_>>>()?)
        };
        let data = data.map(|data| named("data", data, objects)).transpose()?;
        let keys = arg!(keys?: Integers<u64>).map(|Integers(keys)| keys);
        // Without NumPy there would be no way to give the ids.
        arrays::integers(py, std::iter::empty())?;
        each!(which, |()| {
            let collider = describe(arg!(shape: Placed<V>), options, false)?;
            let Vectors(positions) = arg!(positions: Vectors<V>);
            for (name, length) in
                [("data", data.as_ref().map(Vec::len)), ("keys", keys.as_ref().map(Vec::len))]
            {
                check_length(name, length.unwrap_or(positions.len()), positions.len())?;
            }
            let this = &mut *slf.try_borrow_mut()?;
            let world: &mut surefoot::World<V> = this.inner.get_mut()?;
            let insert = |(index, &position): (usize, &V)| {
                let collider = collider.clone().at(position);
                world.insert(match &keys {
                    Some(keys) => collider.key(keys[index]),
                    None => collider,
                })
            };
            let ids: Vec<_> =
                positions.iter().enumerate().map(insert).collect::<surefoot::Result<_>>()?;
            for (&id, object) in ids.iter().zip(data.iter().flatten()) {
                this.attached.set(id, object.bind(py))?;
            }
            arrays::integers(py, ids.iter().map(|id| id.to_bits()))
        })
    }

    /// Takes a collider out, with an exit for each zone or body that it overlapped. Returns its data.
    fn remove(&mut self, id: &Any) -> Result<Option<Object>> {
        let py = id.py();
        each!(&mut self.inner, |world| {
            let id = live!(world, id);
            world.remove(id)?;
            let data = self.attached.depart(py, id)?;
            self.attached.release(py, world).map(|()| data)
        })
    }

    /// Attaches any object to a collider, in place of the one that it had.
    fn set_data(&mut self, id: &Any, data: &Any) -> Result<()> {
        self.attached.set(each!(&self.inner, |world| live!(world, id)), data)
    }

    /// Puts a collider's position somewhere else, whatever is in the way.
    fn teleport(&mut self, id: &Any, position: &Any) -> Result<()> {
        each!(&mut self.inner, |world| Ok(world.teleport(live!(world, id), arg!(position: V))?))
    }

    /// As `teleport`, by the middle of its underside: for a level's spawn point.
    fn teleport_feet(&mut self, id: &Any, feet: &Any) -> Result<()> {
        each!(&mut self.inner, |world| Ok(world.teleport_feet(live!(world, id), arg!(feet: V))?))
    }

    /// Turns a collider about its position, whatever is in the way.
    fn set_rotation(&mut self, id: &Any, rotation: &Any) -> Result<()> {
        each!(&mut self.inner, |world| {
            Ok(world.set_rotation(live!(world, id), arg!(rotation: Rotation<V>))?)
        })
    }

    /// Gives a collider another shape. It keeps its own position and rotation.
    fn set_shape(&mut self, id: &Any, shape: &Any) -> Result<()> {
        each!(&mut self.inner, |world| {
            Ok(world.set_shape(live!(world, id), arg!(shape: Placed<V>).shape)?)
        })
    }

    /// A disabled collider keeps its id and can be moved, but nothing finds it or is stopped by it.
    fn set_enabled(&mut self, id: &Any, enabled: &Any) -> Result<()> {
        each!(
            &mut self.inner,
            |world| Ok(world.set_enabled(live!(world, id), arg!(enabled: bool))?)
        )
    }

    /// Sets the layers that a collider is on, those that it meets, or both.
    #[pyo3(signature = (id, layers = None, mask = None))]
    fn set_layers(&mut self, id: &Any, layers: Option<&Any>, mask: Option<&Any>) -> Result<()> {
        each!(&mut self.inner, |world| {
            let id = live!(world, id);
            let old = world.layers(id)?;
            Ok(world.set_layers(id, arg!(layers: u32 = old.0), arg!(mask: u32 = old.1))?)
        })
    }

    /// Gives a box or a capsule a new height with its feet in place. False if there is no room.
    fn try_set_height(&mut self, id: &Any, height: &Any) -> Result<bool> {
        each!(&mut self.inner, |world| Ok(
            world.try_set_height(live!(world, id), arg!(height: f32))?
        ))
    }
}
