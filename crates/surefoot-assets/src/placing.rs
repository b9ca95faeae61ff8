//! Putting a level's colliders into a world, in either dimension.

use std::path::Path;

use surefoot::{Collider, ColliderId, Placed, Shape, Space, World};

use crate::{Error, Result, Role};

pub(crate) fn with_role<V: Space>(collider: Collider<V>, role: Role) -> Collider<V> {
    match role {
        Role::Zone => collider.zone(),
        Role::OneWay => collider.scenery().one_way(V::UP),
        _ => collider.scenery(),
    }
}

/// One shape that covers all of `shapes`, if there are any.
pub(crate) fn union<V: Space>(mut shapes: Vec<Placed<V>>) -> surefoot::Result<Option<Placed<V>>> {
    if shapes.len() < 2 {
        return Ok(shapes.pop());
    }
    let origin = shapes[0].position;
    for shape in &mut shapes {
        shape.position -= origin;
    }
    Ok(Some(Shape::compound(shapes)?.at(origin)))
}

/// A new world with these colliders. An error names `file`.
pub(crate) fn world<V: Space>(colliders: Vec<Collider<V>>, file: &Path) -> Result<World<V>> {
    let mut world = World::new();
    insert(colliders, &mut world, file)?;
    Ok(world)
}

/// Adds all of the colliders, or none.
pub(crate) fn add<V: Space>(
    colliders: Vec<Collider<V>>,
    target: &mut World<V>,
    file: &Path,
) -> Result<Vec<ColliderId>> {
    // A rehearsal, because taking back half a level would leave its zones' events behind.
    world(colliders.clone(), file)?;
    insert(colliders, target, file)
}

fn insert<V: Space>(
    colliders: Vec<Collider<V>>,
    world: &mut World<V>,
    file: &Path,
) -> Result<Vec<ColliderId>> {
    let refused = |cause| Error::invalid(cause).in_file(file);
    let insert = |collider| world.insert(collider).map_err(refused);
    colliders.into_iter().map(insert).collect()
}
