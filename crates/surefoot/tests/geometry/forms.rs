//! Asking a query in each of its forms, which must give one answer at every SIMD level.

use std::collections::HashMap;

use surefoot::{Filter, Hit, Impact, Placed, Space, Target, World};

use super::support::{Fault, at_every_level, ensure, listed};

/// All that a shape overlaps. A point is also asked about as a point.
pub fn overlaps<V: Space>(
    world: &World<V>,
    shape: &Placed<V>,
    is_point: bool,
    filter: Filter,
) -> Result<Vec<Target>, Fault> {
    let as_shape = at_every_level(|| {
        let all = listed(|found| world.overlapping(shape, filter, found));
        (all, world.first_overlapping(shape, filter), world.any_overlapping(shape, filter))
    });
    if is_point {
        let as_point = at_every_level(|| {
            let at = shape.position;
            let all = listed(|found| world.at_point(at, filter, found));
            (all, world.first_at_point(at, filter), world.any_at_point(at, filter))
        });
        ensure!(as_point == as_shape, "a point is found as its shape is", as_point, as_shape);
    }
    let (all, first, any) = as_shape;
    ensure!(
        first == Ok(all.first().copied()) && any == Ok(!all.is_empty()),
        "first and any agree with all the overlaps",
        first,
        any,
        all.first()
    );
    Ok(all)
}

/// All that a moving shape hits. A point is cast as a ray.
pub fn impacts<V: Space>(
    world: &World<V>,
    shape: &Placed<V>,
    is_point: bool,
    delta: V,
    filter: Filter,
) -> Result<HashMap<Target, Impact<V>>, Fault> {
    let (all, first, any) = at_every_level(|| {
        if is_point {
            let at = shape.position;
            let all = listed(|hits| world.cast_ray_all(at, delta, filter, hits));
            (all, world.cast_ray(at, delta, filter), world.cast_ray_any(at, delta, filter))
        } else {
            let all = listed(|hits| world.cast_shape_all(shape, delta, filter, hits));
            (
                all,
                world.cast_shape(shape, delta, filter),
                world.cast_shape_any(shape, delta, filter),
            )
        }
    });
    ensure!(
        first == Ok(all.first().copied()) && any == Ok(!all.is_empty()),
        "first and any agree with all the hits",
        first,
        any,
        all.first()
    );
    ensure!(all.is_sorted_by_key(|hit| hit.fraction), "hits are in order of fraction", all);
    let entry = |&Hit { target, fraction, normal, point, depth, .. }: &Hit<V>| {
        (target, Impact { fraction, normal, point, depth })
    };
    let impacts: HashMap<_, _> = all.iter().map(entry).collect();
    ensure!(impacts.len() == all.len(), "hits are listed once", all);
    Ok(impacts)
}
