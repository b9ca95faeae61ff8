//! Finding the ways out of a level.

mod flat;
mod rooms;

use surefoot::{ColliderId, Leak, Mover, Reach, Role, Space, World};

/// The leaks, each of which has been replayed without a hit to where the body is wholly outside.
#[track_caller]
fn checked_leaks<V: Space>(world: &World<V>, body: ColliderId, walker: Mover<V>) -> Vec<Leak<V>> {
    let leaks = world.find_leaks(body, |_| {}).unwrap();
    let scenery = world.ids().filter(|&id| world.role(id) == Ok(Role::Scenery));
    let level = scenery.map(|id| world.bounds(id).unwrap()).reduce(|a, b| a.union(&b)).unwrap();
    let mover = Mover { step: Reach::Off, snap: Reach::Off, ..walker };
    for leak in &leaks {
        let mut world = world.clone();
        for &delta in &leak.moves {
            assert_eq!(world.move_and_slide(body, delta, &mover).unwrap().first_hit, None);
        }
        assert!(!world.bounds(body).unwrap().touches(&level), "{leak:?}");
    }
    leaks
}
