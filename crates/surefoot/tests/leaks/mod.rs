//! Finding the ways out of a level.

mod disagreements;
mod flat;
mod on_foot;
mod rooms;

use surefoot::{Bounds, ColliderId, Exploration, Gait, Leak, Mover, Reach, Role, Space, World};

fn bounds_of_scenery<V: Space>(world: &World<V>) -> Bounds<V> {
    let scenery = world.ids().filter(|&id| world.role(id) == Ok(Role::Scenery));
    scenery.map(|id| world.bounds(id).unwrap()).reduce(|a, b| a.union(&b)).unwrap()
}

/// What is found on foot. Each leak and pit has been replayed, and never rises by more than the jump.
#[track_caller]
fn checked_exploration<V: Space>(
    world: &World<V>,
    body: ColliderId,
    gait: &Gait<V>,
) -> Exploration<V> {
    let found = world.explore(body, gait, |_| {}).unwrap();
    let replayed = |moves: &[V]| {
        let (mut world, mut risen) = (world.clone(), 0.0);
        for &delta in moves {
            risen += delta.dot(V::UP).max(0.0);
            assert!(risen <= gait.jump_height * 1.001, "a jump of {risen}");
            if world.move_and_slide(body, delta, &gait.mover).unwrap().grounded() {
                risen = 0.0;
            }
        }
        world
    };
    for leak in &found.leaks {
        assert!(!replayed(&leak.moves).bounds(body).unwrap().touches(&bounds_of_scenery(world)));
    }
    for pit in &found.pits {
        let error = replayed(&pit.moves).feet(body).unwrap() - pit.position;
        assert!(error.abs().max_element() < 1e-5, "{error:?}");
    }
    found
}

/// The leaks, each of which has been replayed without a hit to where the body is wholly outside.
#[track_caller]
fn checked_leaks<V: Space>(world: &World<V>, body: ColliderId, walker: Mover<V>) -> Vec<Leak<V>> {
    let leaks = world.find_leaks(body, |_| {}).unwrap().leaks;
    let level = bounds_of_scenery(world);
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
