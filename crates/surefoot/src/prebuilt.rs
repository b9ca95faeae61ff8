//! Compiles the calls that a game makes every tick in this crate, for both dimensions.
//!
//! Generic code is otherwise compiled in the crate that uses it: again after each edit, and
//! unoptimised in a debug build. A function that is `#[inline(never)]` and is reached from here is
//! linked instead.

use std::hint::black_box;

use glam::{Vec2, Vec3};

use crate::{BoxPairs, ColliderId, Filter, Interest, Mover, Placed, Pushes, Referee, Space, World};

/// Nothing needs to call this. It is public so that it is compiled.
#[doc(hidden)]
#[inline(never)]
pub fn prebuilt() {
    calls::<Vec2>();
    calls::<Vec3>();
}

fn calls<V: Space>() {
    black_box(World::<V>::pairs as fn(_, _));
    black_box(World::<V>::pairs_between as fn(_, _, _, _));
    black_box(World::<V>::set_positions as fn(_, _, _, _) -> _);
    black_box(World::<V>::move_all as fn(_, _, _, _, _) -> _);
    black_box(World::<V>::save as fn(_, _));
    black_box(World::<V>::restore as fn(_, _));
    black_box(World::<V>::swept_pairs as fn(_, _, _, _) -> _);
    black_box(BoxPairs::<V>::between as fn(_, _, _) -> _);
    black_box(Interest::<V>::update as fn(_, _) -> _);
    black_box(Referee::<V>::judge as fn(_, _, _, _, _) -> _);
    black_box(with_vectors::<V> as fn(_, _, _, _, _));
}

/// Calls whose own signatures are generic have to be written out.
fn with_vectors<V: Space>(
    world: &mut World<V>,
    (id, mover): (ColliderId, &Mover<V>),
    (shape, vector): (&Placed<V>, V),
    filter: Filter,
    pushes: &mut Pushes<V>,
) {
    let (hits, found) = (&mut Vec::new(), &mut Vec::new());
    black_box(&(
        (world.insert(shape.clone()), world.remove(id), world.teleport(id, vector)),
        (world.move_and_slide(id, vector, mover), world.move_solid(id, vector, mover, pushes)),
        (world.cast_ray(vector, vector, filter), world.cast_shape(shape, vector, filter)),
        (world.cast_ray_any(vector, vector, filter), world.cast_shape_any(shape, vector, filter)),
        world.cast_ray_all(vector, vector, filter, hits),
        world.cast_shape_all(shape, vector, filter, hits),
        (world.overlapping(shape, filter, found), world.nearest(shape, 0.0, filter)),
        (world.first_overlapping(shape, filter), world.any_overlapping(shape, filter)),
        (shape.overlaps(shape), shape.contact(shape), shape.distance(shape)),
        shape.sweep(vector, shape),
    ));
}
