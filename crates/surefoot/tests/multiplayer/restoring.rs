//! What follows a world from outside, when that world is rolled back.

use surefoot::{CellGrid2, CellTracker, Collider2, Crossing, IVec2, World2, ZoneMargin};

#[test]
fn a_margin_loses_no_exit_when_the_world_replays_one_that_it_holds() {
    let (mut world, mut margin) = (World2::new(), ZoneMargin::new(2.0).unwrap());
    world.insert(Collider2::circle(10.0).zone()).unwrap();
    let hero = world.insert(Collider2::circle(1.0)).unwrap();
    assert_eq!(margin.drain_events(&mut world).count(), 1);
    let inside = world.snapshot();
    for _ in 0..2 {
        world.restore(&inside);
        world.teleport(hero, [11.5, 0.0]).unwrap();
        assert_eq!(margin.drain_events(&mut world).count(), 0);
    }
    world.teleport(hero, [50.0, 0.0]).unwrap();
    let kinds: Vec<_> = margin.drain_events(&mut world).map(|event| event.kind).collect();
    assert_eq!(kinds, [Crossing::Exit]);
}

#[test]
fn a_tracker_drops_a_body_whose_id_has_gone_to_scenery() {
    let mut world = World2::new();
    let mut tracker = CellTracker::new(CellGrid2::unbounded([10.0, 10.0]).unwrap());
    let empty = world.snapshot();
    let body = world.insert(Collider2::circle(1.0)).unwrap();
    tracker.update(&world);

    world.restore(&empty);
    assert_eq!(world.insert(Collider2::circle(1.0).scenery()).unwrap(), body);
    let changes: Vec<_> = tracker.update(&world).iter().map(|it| (it.from, it.to)).collect();
    assert_eq!(changes, [(Some(IVec2::ZERO), None)]);
}
