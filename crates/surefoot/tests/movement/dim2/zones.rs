//! Entering and leaving zones.

use surefoot::Crossing::{self, Enter, Exit};
use surefoot::{
    Collider2, ColliderId, Filter, Label, Mover2, Response, Shape2, Tile, TileLayer, Travel,
    World2, vec2,
};

use super::stage::{ANY_BODY, block, body, on_every_stage};
use crate::support::Context;

/// The kind of each new event, and its zone's key.
fn crossings(world: &mut World2) -> Vec<(Crossing, u64)> {
    world.drain_events().map(|event| (event.kind, event.zone_key.unwrap())).collect()
}

fn occupants(world: &World2, zone: ColliderId) -> Vec<ColliderId> {
    let mut bodies = Vec::new();
    world.occupants(zone, &mut bodies).unwrap();
    bodies
}

#[test]
fn events_and_answers_describe_the_move_just_made() {
    on_every_stage(ANY_BODY, |stage| {
        let mut scene = stage.scene([85.0, 20.0, 10.0, 10.0]);
        let zone = scene.zone(1, [100.0, 0.0, 50.0, 50.0]);
        let found = scene.world.cast_ray(
            stage.point([0.0, 5.0]),
            stage.vector([200.0, 0.0]),
            Filter::ZONES,
        );
        assert_eq!(found.unwrap().unwrap().target.id, zone);

        scene.go([10.0, 0.0]);
        assert_eq!(occupants(&scene.world, zone), [scene.body]);
        let event = scene.world.next_event().unwrap();
        assert_eq!((event.kind, event.zone, event.body), (Enter, zone, scene.body));
        assert!((event.fraction - 0.5).abs() < 1e-3);

        scene.teleport([300.0, 20.0]);
        assert_eq!(occupants(&scene.world, zone), []);
        assert_eq!(crossings(&mut scene.world), [(Exit, 1)]);
    });
}

#[test]
fn every_way_of_parting_gives_one_exit_that_names_both() {
    type Parting = fn(&mut World2, ColliderId) -> surefoot::Result<()>;
    let partings: [Parting; 6] = [
        |world, id| world.remove(id),
        |world, id| world.set_enabled(id, false),
        |world, id| world.set_layers(id, 0, u32::MAX),
        |world, id| world.set_layers(id, 1, 2),
        |world, id| world.teleport(id, [7e5, 0.0]),
        |world, id| world.set_shape(id, Shape2::segment([7e5, 0.0], [7e5, 1.0])),
    ];
    on_every_stage(ANY_BODY, |stage| {
        for (index, part) in partings.iter().enumerate() {
            for is_the_zone in [false, true] {
                let _context = Context((index, is_the_zone));
                let mut scene = stage.scene([10.0, 10.0, 10.0, 10.0]);
                let (zone, body) = (scene.zone(1, [0.0, 0.0, 50.0, 50.0]), scene.body);
                let world = &mut scene.world;
                part(world, if is_the_zone { zone } else { body }).unwrap();
                assert!(!world.contains(zone) || occupants(world, zone).is_empty());
                assert!(!world.contains(body) || world.zones_of(body).unwrap().count() == 0);
                let events: Vec<_> = world
                    .drain_events()
                    .map(|event| (event.kind, event.zone, event.body))
                    .collect();
                assert_eq!(events, [(Enter, zone, body), (Exit, zone, body)]);
            }
        }
    });
}

#[test]
fn a_body_put_in_place_of_another_enters_under_its_own_name() {
    let mut world = World2::new();
    let zone = world.insert(body([0.0, 0.0, 50.0, 50.0]).zone()).unwrap();
    let old = world.insert(body([10.0, 10.0, 10.0, 10.0]).key(1)).unwrap();
    world.remove(old).unwrap();
    let new = world.insert(body([10.0, 10.0, 10.0, 10.0]).key(2)).unwrap();
    let events: Vec<_> = world
        .drain_events()
        .map(|event| (event.kind, event.body, event.body_key.unwrap()))
        .collect();
    assert_eq!(events, [(Enter, old, 1), (Exit, old, 1), (Enter, new, 2)]);
    assert_ne!(old, new);
    assert_eq!(occupants(&world, zone), [new]);
}

#[test]
fn an_exit_keeps_the_name_of_a_zone_that_is_gone() {
    let mut world = World2::new();
    world.insert(Collider2::circle(1.0)).unwrap();
    let zone = world.insert(Collider2::circle(5.0).zone().label(Label::named("lava"))).unwrap();
    world.remove(zone).unwrap();
    let names: Vec<_> = world.drain_events().map(|event| event.name().to_owned()).collect();
    assert_eq!(names, ["lava", "lava"]);
}

#[test]
fn a_fast_body_crosses_thin_zones_in_the_order_of_its_path() {
    on_every_stage(ANY_BODY, |stage| {
        let mut scene = stage.scene([0.0, 0.0, 10.0, 10.0]);
        for (key, x, width) in [(1, 700.0, 1.0), (2, 100.0, 1.0), (3, 300.0, 500.0)] {
            scene.zone(key, [x, -20.0, width, 50.0]);
        }
        scene.go([1000.0, 0.0]);
        let expected = [
            (Enter, 2, 0.09),
            (Exit, 2, 0.101),
            (Enter, 3, 0.29),
            (Enter, 1, 0.69),
            (Exit, 1, 0.701),
            (Exit, 3, 0.8),
        ];
        assert_eq!(
            scene
                .world
                .drain_events()
                .zip(expected)
                .filter(|(event, (kind, key, fraction))| {
                    (event.kind, event.zone_key) == (*kind, Some(*key))
                        && (event.fraction - fraction).abs() < 1e-4
                })
                .count(),
            6
        );
        scene.teleport([0.0, 0.0]);
        assert_eq!(crossings(&mut scene.world), []);
    });
}

#[test]
fn events_follow_the_slide_and_not_the_straight_line() {
    on_every_stage(ANY_BODY, |stage| {
        let mut scene = stage.scene([0.0, -60.0, 10.0, 10.0]);
        scene.cells(0..14, 0..1);
        scene.zone(1, [100.0, -4.0, 4.0, 4.0]);
        scene.zone(2, [100.0, -36.0, 4.0, 4.0]);
        scene.zone(3, [100.0, 40.0, 20.0, 20.0]);
        scene.zone(4, [30.0, -70.0, 160.0, 80.0]);
        scene.go([200.0, 200.0]);
        assert_eq!(crossings(&mut scene.world), [(Enter, 4), (Enter, 1), (Exit, 1), (Exit, 4)]);
    });
}

#[test]
fn a_bounce_leaves_a_zone_and_comes_back_and_a_revert_goes_nowhere() {
    let there_and_back = [(Enter, 1), (Exit, 1), (Enter, 1), (Exit, 1)];
    for (response, expected) in [(Response::Bounce, &there_and_back[..]), (Response::Revert, &[])] {
        let mut world = World2::new();
        world.insert(block([60.0, 0.0, 10.0, 10.0])).unwrap();
        world.insert(body([20.0, 0.0, 10.0, 10.0]).zone().key(1)).unwrap();
        let id = world.insert(body([0.0, 0.0, 10.0, 10.0])).unwrap();
        world.move_and_slide(id, [100.0, 0.0], &Mover2 { response, ..Mover2::top_down() }).unwrap();
        assert_eq!(crossings(&mut world), expected);
    }
}

#[test]
fn touching_a_zone_is_not_entering_it() {
    on_every_stage(ANY_BODY, |stage| {
        if !stage.is_whole() {
            return;
        }
        let mut scene = stage.scene([-30.0, -10.0, 10.0, 10.0]);
        scene.zone(1, [0.0, 0.0, 50.0, 50.0]);
        for delta in [[100.0, 0.0], [0.0, 20.0], [-20.0, 0.0], [0.0, 100.0]] {
            scene.go(delta);
        }
        assert_eq!(crossings(&mut scene.world), []);
    });
}

#[test]
fn a_zone_under_the_floor_is_not_entered_by_walking_over_it() {
    on_every_stage(ANY_BODY, |stage| {
        let mut scene = stage.scene([0.0, -25.0, 12.0, 20.0]);
        scene.solid([-20.0, 0.0, 200.0, 16.0]);
        scene.zone(1, [-20.0, 0.0, 200.0, 16.0]);
        for _ in 0..30 {
            scene.go([4.3, 3.1]);
        }
        assert_eq!(crossings(&mut scene.world), []);
    });
}

#[test]
fn a_point_on_a_shared_border_is_in_exactly_one_zone() {
    let mut world = World2::new();
    world.insert(body([0.0, 0.0, 16.0, 16.0]).zone().key(2)).unwrap();
    world.insert(body([16.0, 0.0, 16.0, 16.0]).zone().key(1)).unwrap();
    let id = world.insert(Collider2::new(Shape2::point()).at([8.0, 8.0])).unwrap();
    assert_eq!(crossings(&mut world), [(Enter, 2)]);
    let (right, left) = ([(Exit, 2), (Enter, 1)], [(Exit, 1), (Enter, 2)]);
    let moves = [
        (24.0, 8.0, &right[..]),
        (16.0, 8.0, &[]),
        (16.0, 2.0, &[]),
        (8.0, 8.0, &left),
        (16.0, 8.0, &right),
        (24.0, 3.0, &[]),
        (1.3, 7.0, &left),
    ];
    for travel in [Travel::Swept, Travel::Teleport] {
        for (x, y, expected) in moves {
            world.set_positions(&[id], &[vec2(x, y)], travel).unwrap();
            assert_eq!(crossings(&mut world), expected, "{travel:?} to {x}, {y}");
        }
    }
}

#[test]
fn a_box_is_in_both_zones_as_it_crosses_their_border() {
    on_every_stage(ANY_BODY, |stage| {
        let mut scene = stage.scene([10.0, 10.0, 10.0, 10.0]);
        scene.zone(1, [0.0, 0.0, 50.0, 50.0]);
        scene.zone(2, [50.0, 0.0, 50.0, 50.0]);
        scene.go([60.0, 0.0]);
        assert_eq!(crossings(&mut scene.world), [(Enter, 1), (Enter, 2), (Exit, 1)]);
    });
}

#[test]
fn a_zone_of_many_pieces_is_one_zone_with_its_hollows() {
    let mut layer = TileLayer::new([16.0, 16.0]).unwrap();
    let full = layer.add_tile(Tile::full()).unwrap();
    for cell in [[0, 0], [2, 0], [0, 1], [1, 1], [2, 1]] {
        layer.set(cell, Some(full)).unwrap();
    }
    let cup = [[0, 0], [1, 0], [1, 1], [2, 1], [2, 0], [3, 0], [3, 2], [0, 2]];
    let cup = Shape2::polygon(cup.map(|[x, y]| vec2(x as f32, y as f32) * 16.0)).unwrap();
    let pair = Shape2::compound([
        Shape2::circle(1.0).at([-1.0, 0.0]),
        Shape2::rect(2.0, 2.0).at([1.0, 0.0]),
    ])
    .unwrap();
    for zone in [layer.into(), cup] {
        for shape in [
            Shape2::point(),
            Shape2::rect(4.0, 4.0),
            Shape2::circle(2.0),
            Shape2::segment([-2.0, -1.0], [2.0, 1.0]),
            pair.clone(),
        ] {
            let _context = Context(&shape);
            let mut world = World2::new();
            world.insert(Collider2::new(zone.clone()).zone().key(1)).unwrap();
            let id = world.insert(Collider2::new(shape.clone()).at([-9.0, 7.0])).unwrap();
            let (enter, exit) = ((Enter, 1), (Exit, 1));
            let moves = [
                ([41.0, 8.0], &[enter, exit, enter][..]),
                ([7.0, 9.0], &[exit, enter]),
                ([6.0, 25.0], &[]),
                ([70.0, 23.0], &[exit]),
            ];
            for (to, expected) in moves {
                world.set_positions(&[id], &[to.into()], Travel::Swept).unwrap();
                assert_eq!(crossings(&mut world), expected, "to {to:?}");
            }
        }
    }
}

#[test]
fn a_moving_zone_sweeps_over_bodies_in_order_and_ignores_scenery() {
    for shape in [Shape2::rect(4.0, 4.0), Shape2::circle(2.0), Shape2::capsule(1.0, 9.0)] {
        let mut world = World2::new();
        let zone = world.insert(Collider2::new(shape).zone()).unwrap();
        world.insert(Collider2::circle(3.0).at([40.0, 0.0]).scenery()).unwrap();
        let [last, first] =
            [100.0, 20.0].map(|x| world.insert(Collider2::circle(3.0).at([x, 0.0])).unwrap());
        world.set_positions(&[zone], &[vec2(100.0, 0.0)], Travel::Swept).unwrap();
        world.teleport(zone, [0.0, 0.0]).unwrap();
        let events: Vec<_> = world.drain_events().map(|event| (event.kind, event.body)).collect();
        assert_eq!(events, [(Enter, first), (Exit, first), (Enter, last), (Exit, last)]);
    }
}

#[test]
fn a_body_listed_twice_in_a_bulk_update_makes_both_trips() {
    let mut world = World2::new();
    world.insert(Collider2::rect(4.0, 4.0).at([50.0, 0.0]).zone().key(1)).unwrap();
    world.insert(Collider2::rect(4.0, 4.0).at([100.0, 50.0]).zone().key(2)).unwrap();
    let id = world.insert(Collider2::circle(1.0)).unwrap();
    world.set_positions(&[id, id], &[vec2(100.0, 0.0), vec2(100.0, 50.0)], Travel::Swept).unwrap();
    assert_eq!(crossings(&mut world), [(Enter, 1), (Exit, 1), (Enter, 2)]);
}
