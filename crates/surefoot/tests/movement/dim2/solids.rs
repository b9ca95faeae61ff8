//! Solids that move: carrying, pushing and crushing.

use surefoot::{
    Collider2, ColliderId, Crossing, Error, Mover2, Pushes2, Rotation2, Shape2, Vec2, World2, vec2,
};

use super::stage::{ANY_BODY, Body, block, body, on_every_stage, top_left};
use crate::support::Context;

const MOVER: Mover2 = Mover2::platformer();

fn carry(world: &mut World2, solid: ColliderId, delta: [f32; 2]) -> Pushes2 {
    let mut pushes = Pushes2::new();
    world.move_solid(solid, delta, &MOVER, &mut pushes).unwrap();
    pushes
}

#[test]
fn a_rider_stays_on_a_rising_one_way_platform() {
    on_every_stage(ANY_BODY, |stage| {
        let mut scene = stage.scene([24.0, 183.0, 16.0, 16.0]);
        let platform = scene.one_way([0.0, 200.0, 64.0, 4.0], [0.0, -1.0]);
        scene.go([0.0, 2.0]);
        for _ in 0..40 {
            assert!(scene.move_solid(platform, [0.0, -3.0])[0].is_riding);
            assert_eq!(scene.go([0.0, 1.0]).ground.unwrap().target.id, platform);
        }
        scene.assert_near([24.0, 64.0], 4.0 * scene.tolerance());
    });
}

#[test]
fn a_one_way_platform_picks_up_only_a_body_that_is_above_it() {
    on_every_stage(ANY_BODY, |stage| {
        for (start, delta, end) in [
            ([24.0, 150.0], [0.0, -300.0], [24.0, -116.0]),
            ([24.0, 186.0], [0.0, -300.0], [24.0, 186.0]),
            ([24.0, 230.0], [0.0, 300.0], [24.0, 230.0]),
            ([90.0, 194.0], [300.0, 0.0], [90.0, 194.0]),
        ] {
            let _context = Context(start);
            let mut scene = stage.scene([start[0], start[1], 16.0, 16.0]);
            let platform = scene.one_way([0.0, 200.0, 64.0, 4.0], [0.0, -1.0]);
            scene.move_solid(platform, delta);
            scene.assert_near(end, 2.0 * scene.tolerance());
        }
    });
}

#[test]
fn an_idle_rider_goes_with_a_platform_in_any_direction_at_any_speed() {
    on_every_stage(ANY_BODY, |stage| {
        for [x, y] in [[2.0, 0.0], [-1.0, 3.0], [0.25, -0.5], [40.0, 30.0], [-35.0, -45.0]] {
            let _context = Context([x, y]);
            let mut scene = stage.scene([24.0, 79.0, 12.0, 20.0]);
            let platform = scene.moving([0.0, 100.0, 64.0, 4.0]);
            scene.go([0.0, 2.0]);
            for _ in 0..5 {
                let pushes = scene.move_solid(platform, [x, y]);
                assert!(pushes[0].is_riding && pushes[0].crush.is_none());
            }
            let moved = scene.go([0.0, 0.0]);
            assert!(moved.grounded() && moved.recovery == Vec2::ZERO);
            scene.assert_near([24.0 + 5.0 * x, 80.0 + 5.0 * y], 3.0 * scene.tolerance());
        }
    });
}

#[test]
fn a_solid_pushes_an_idle_body_and_then_crushes_it_against_a_wall() {
    on_every_stage(ANY_BODY, |stage| {
        for mover in [Mover2::platformer(), Mover2::top_down()] {
            let mut scene = stage.scene([80.0, 0.0, 16.0, 16.0]);
            scene.mover = mover;
            let wall = scene.solid([100.0, -40.0, 16.0, 96.0]);
            let ram = scene.moving([60.0, -40.0, 16.0, 96.0]);
            for (x, is_crushed) in [(80.0, false), (82.0, false), (84.0, true), (84.0, true)] {
                let pushes = scene.move_solid(ram, [3.0, 0.0]);
                scene.assert_near([x, 0.0], 2.0 * scene.tolerance());
                let culprits =
                    pushes.crushed().map(|(id, it)| (id, it.by.id, it.against.id)).next();
                assert_eq!(culprits, is_crushed.then_some((scene.body, ram, wall)));
            }
        }
    });
}

#[test]
fn a_solid_of_the_bodys_own_size_crushes_it_on_the_tick_that_the_room_runs_out() {
    let mut world = World2::new();
    let wall = world.insert(block([100.0, 0.0, 16.0, 16.0])).unwrap();
    let idle = world.insert(body([80.0, 0.0, 16.0, 16.0])).unwrap();
    let ram = world.insert(block([60.0, 0.0, 16.0, 16.0])).unwrap();
    for (x, is_crushed) in [(80.0, false), (82.0, false), (84.0, true)] {
        let crush = carry(&mut world, ram, [3.0, 0.0]).crushed().next();
        assert_eq!(top_left(&world, idle), [x, 0.0]);
        assert_eq!(
            crush.map(|(_, it)| (it.by.id, it.against.id)),
            is_crushed.then_some((ram, wall))
        );
    }
}

#[test]
fn a_solid_that_stops_flush_crushes_nothing() {
    on_every_stage(&[Body::Box], |stage| {
        let mut scene = stage.scene([80.0, 0.0, 16.0, 16.0]);
        scene.solid([100.0, -40.0, 16.0, 96.0]);
        let ram = scene.moving([60.0, -40.0, 16.0, 96.0]);
        let room = if stage.is_whole() { 8.0 } else { 8.0 - scene.gap() };
        assert_eq!(scene.move_solid(ram, [room, 0.0]).crushed().count(), 0);
        scene.assert_near([84.0, 0.0], 2.0 * scene.tolerance());
    });
}

#[test]
fn a_solid_too_fast_to_be_seen_inside_a_body_still_pushes_and_crushes() {
    on_every_stage(ANY_BODY, |stage| {
        let mut scene = stage.scene([80.0, 0.0, 16.0, 16.0]);
        let wall = scene.solid([240.0, -40.0, 1.0, 96.0]);
        let ram = scene.moving([60.0, -40.0, 1.0, 96.0]);
        assert_eq!(scene.move_solid(ram, [100.0, 0.0]).crushed().count(), 0);
        scene.assert_near([161.0, 0.0], 2.0 * scene.tolerance());
        assert_eq!(scene.move_solid(ram, [500.0, 0.0])[0].crush.unwrap().against.id, wall);
        scene.assert_near([224.0, 0.0], 2.0 * scene.tolerance());
    });
}

#[test]
fn a_lift_crushes_its_rider_against_the_ceiling_but_a_one_way_lift_leaves_it_behind() {
    on_every_stage(ANY_BODY, |stage| {
        for is_one_way in [false, true] {
            let mut scene = stage.scene([24.0, 83.0, 16.0, 16.0]);
            let (ceiling, deck) = (scene.solid([0.0, 60.0, 64.0, 16.0]), [0.0, 100.0, 64.0, 30.0]);
            let lift =
                if is_one_way { scene.one_way(deck, [0.0, -1.0]) } else { scene.moving(deck) };
            scene.go([0.0, 2.0]);
            assert_eq!(scene.move_solid(lift, [0.0, -5.0]).crushed().count(), 0);
            let crush = scene.move_solid(lift, [0.0, -5.0])[0].crush;
            assert_eq!(crush.map(|it| it.against.id), (!is_one_way).then_some(ceiling));
            scene.assert_near([24.0, 76.0], 2.0 * scene.tolerance());
        }
    });
}

#[test]
fn a_wall_scrapes_a_rider_off_without_crushing_it() {
    on_every_stage(ANY_BODY, |stage| {
        let mut scene = stage.scene([40.0, 83.0, 16.0, 16.0]);
        scene.solid([70.0, 20.0, 16.0, 79.0]);
        let platform = scene.moving([0.0, 100.0, 64.0, 4.0]);
        scene.go([0.0, 2.0]);
        for _ in 0..30 {
            assert_eq!(scene.move_solid(platform, [3.0, 0.0]).crushed().count(), 0);
        }
        scene.assert_near([54.0, 84.0], 2.0 * scene.tolerance());
        assert!(!scene.go([0.0, 0.0]).grounded());
    });
}

#[test]
fn a_pushed_body_goes_up_a_slope_and_along_a_slanted_wall() {
    on_every_stage(ANY_BODY, |stage| {
        for (mover, height) in [(Mover2::platformer(), 70.0), (Mover2::top_down(), 170.0)] {
            let mut scene = stage.scene([-20.0, -17.0, 16.0, 16.0]);
            scene.mover = mover;
            scene.solid([-100.0, 0.0, 100.0, 16.0]);
            scene.polygon(&[[0.0, 0.0], [100.0, -height], [100.0, 0.0]]);
            let ram = scene.moving([-40.0, -300.0, 16.0, 300.0]);
            for _ in 0..20 {
                assert_eq!(scene.move_solid(ram, [3.0, 0.0]).crushed().count(), 0);
            }
            assert!((scene.at().x - 36.0).abs() < 0.5 && scene.at().y < -30.0, "{}", scene.at());
        }
    });
}

#[test]
fn a_stack_and_a_row_of_bodies_ride_together() {
    for delta in [[3.0, 0.0], [-3.0, 0.0], [0.0, -5.0], [0.0, 5.0], [7.0, 7.0], [-7.0, -7.0]] {
        let mut world = World2::new();
        let platform = world.insert(block([0.0, 100.0, 64.0, 4.0])).unwrap();
        let corners = [[16.0, 84.0], [0.0, 52.0], [32.0, 84.0], [8.0, 68.0], [0.0, 84.0]];
        let ids = corners.map(|[x, y]| world.insert(body([x, y, 16.0, 16.0])).unwrap());
        let pushes = carry(&mut world, platform, delta);
        assert!(pushes.iter().map(|push| push.body).eq(ids), "{delta:?}");
        for (push, [x, y]) in pushes.iter().zip(corners) {
            assert_eq!((push.displacement, push.crush), (delta.into(), None));
            assert_eq!(top_left(&world, push.body), [x + delta[0], y + delta[1]]);
        }
    }
}

#[test]
fn a_row_of_bodies_is_pushed_as_one_until_the_first_is_crushed_against_the_next() {
    let mut world = World2::new();
    world.insert(block([100.0, 0.0, 16.0, 16.0])).unwrap();
    let [far, near] = [60.0, 40.0].map(|x| world.insert(body([x, 0.0, 16.0, 16.0])).unwrap());
    let ram = world.insert(block([20.0, 0.0, 16.0, 16.0])).unwrap();
    assert_eq!(carry(&mut world, ram, [32.0, 0.0]).crushed().count(), 0);
    assert_eq!([near, far].map(|id| top_left(&world, id)[0]), [68.0, 84.0]);
    let crushed: Vec<_> = carry(&mut world, ram, [1.0, 0.0]).crushed().collect();
    assert!(matches!(crushed[..], [(id, crush)] if id == near && crush.against.id == far));
}

#[test]
fn a_rider_on_two_platforms_is_carried_once() {
    let mut world = World2::new();
    let halves = [0.0, 32.0].map(|x| world.insert(block([x, 100.0, 32.0, 4.0])).unwrap());
    let rider = world.insert(body([24.0, 84.0, 16.0, 16.0])).unwrap();
    for order in [halves, [halves[1], halves[0]]] {
        for half in order {
            carry(&mut world, half, [2.0, 0.0]);
        }
    }
    assert_eq!(top_left(&world, rider), [28.0, 84.0]);
}

#[test]
fn a_move_says_how_far_the_ground_has_carried_the_body_since_the_last() {
    let mut world = World2::new();
    let platform = world.insert(block([0.0, 100.0, 64.0, 4.0])).unwrap();
    let rider = world.insert(body([24.0, 84.0, 16.0, 16.0])).unwrap();
    carry(&mut world, platform, [2.0, -1.0]);
    assert_eq!(world.move_and_slide(rider, [1.0, 1.0], &MOVER).unwrap().carried, vec2(2.0, -1.0));
    assert_eq!(world.move_and_slide(rider, [1.0, 1.0], &MOVER).unwrap().carried, Vec2::ZERO);

    carry(&mut world, platform, [2.0, 0.0]);
    world.remove(rider).unwrap();
    let another = world.insert(body([24.0, 0.0, 16.0, 16.0])).unwrap();
    assert_eq!(world.move_and_slide(another, [0.0, 1.0], &MOVER).unwrap().carried, Vec2::ZERO);
}

#[test]
fn a_rider_keeps_its_place_on_a_plank_that_tilts() {
    for shape in [Shape2::rect(12.0, 20.0), Shape2::circle(10.0), Shape2::capsule(6.0, 20.0)] {
        for (degrees, is_one_way) in [(0.5, false), (-0.5, true), (10.0, true), (-10.0, false)] {
            let _context = Context((shape.clone(), degrees));
            let mut world = World2::new();
            let plank = Collider2::rect(200.0, 4.0).scenery();
            let plank =
                world.insert(if is_one_way { plank.one_way([0.0, -1.0]) } else { plank }).unwrap();
            let rider = world.insert(Collider2::new(shape.clone()).feet_at([60.0, -2.0])).unwrap();
            let mut pushes = Pushes2::new();
            for _ in 0..(30.0 / f32::abs(degrees)) as u32 {
                let turn = Rotation2::from_degrees(degrees);
                world.move_and_turn_solid(plank, [0.0, 0.0], turn, &MOVER, &mut pushes).unwrap();
                assert!(pushes[0].is_riding && pushes[0].crush.is_none());
                let moved = world.move_and_slide(rider, [0.0, 0.0], &MOVER).unwrap();
                assert!(moved.grounded() && moved.recovery == Vec2::ZERO);
            }
            let distance = world.feet(rider).unwrap().length();
            assert!((distance - 60.0).abs() < 4.0, "{distance}");
        }
    }
}

#[test]
fn a_door_that_swings_a_quarter_turn_at_once_sweeps_a_body_ahead_of_it() {
    let mut world = World2::new();
    let leaf = Shape2::polygon([[0.0, -1.0], [100.0, -1.0], [100.0, 1.0], [0.0, 1.0]]).unwrap();
    let door = world.insert(Collider2::new(leaf).scenery()).unwrap();
    let idle = world.insert(Collider2::circle(5.0).at([20.0, 20.0])).unwrap();
    let (turn, mut pushes) = (Rotation2::from_degrees(90.0), Pushes2::new());
    world.move_and_turn_solid(door, [0.0, 0.0], turn, &Mover2::top_down(), &mut pushes).unwrap();
    let end = world.position(idle).unwrap();
    assert!((-6.5..=-6.0).contains(&end.x) && (20.0..40.0).contains(&end.y), "{end}");
    assert_eq!((pushes.len(), pushes[0].crush, world.rotation(door)), (1, None, Ok(turn)));
}

#[test]
fn a_carried_body_enters_the_zones_on_its_way_and_other_layers_are_left_alone() {
    let mut world = World2::new();
    let platform = world.insert(block([0.0, 100.0, 64.0, 4.0])).unwrap();
    world.insert(body([24.0, 84.0, 16.0, 16.0])).unwrap();
    let ghost = world.insert(body([0.0, 84.0, 16.0, 16.0]).mask(2)).unwrap();
    world.insert(body([100.0, 0.0, 4.0, 99.0]).zone()).unwrap();
    assert_eq!(carry(&mut world, platform, [300.0, 0.0]).len(), 1);
    assert!(world.drain_events().map(|event| event.kind).eq([Crossing::Enter, Crossing::Exit]));
    assert_eq!(top_left(&world, ghost), [0.0, 84.0]);
}

#[test]
fn a_bad_move_of_a_solid_is_refused_and_moves_nothing() {
    let mut world = World2::new();
    let platform = world.insert(block([0.0, 100.0, 64.0, 4.0])).unwrap();
    let rider = world.insert(body([24.0, 84.0, 16.0, 16.0])).unwrap();
    let zone = world.insert(body([0.0, 0.0, 4.0, 4.0]).zone()).unwrap();
    let mut refusal = |id, delta: [f32; 2], degrees| {
        let turn = Rotation2::from_degrees(degrees);
        world.move_and_turn_solid(id, delta, turn, &MOVER, &mut Pushes2::new()).unwrap_err()
    };
    assert!(matches!(refusal(platform, [f32::NAN, 0.0], 0.0), Error::NotFinite { .. }));
    assert!(matches!(refusal(platform, [2e9, 0.0], 0.0), Error::PastLimit { .. }));
    assert!(refusal(platform, [1.0, 0.0], 120.0).to_string().contains("quarter turn"));
    assert!(refusal(platform, [1.0, 0.0], f32::NAN).to_string().contains("NaN"));
    assert!(refusal(zone, [1.0, 0.0], 0.0).to_string().contains("zone"));
    assert_eq!([platform, rider].map(|id| top_left(&world, id)), [[0.0, 100.0], [24.0, 84.0]]);
}

#[test]
fn a_tiny_solid_carries_a_huge_body_that_a_snapshot_brought() {
    let mut first = World2::new();
    let lift = first.insert(Collider2::rect(0.5, 0.5).top_left_at([0.0, 0.0]).scenery()).unwrap();
    let giant = first.insert(Collider2::circle(2000.0).feet_at([0.25, -50.0])).unwrap();
    let mover = Mover2::platformer();
    assert!(first.move_and_slide(giant, [0.0, 100.0], &mover).unwrap().grounded());

    let (mut world, mut pushes) = (World2::new(), Pushes2::new());
    world.restore(&first.snapshot());
    world.move_solid(lift, [0.125, 0.0], &mover, &mut pushes).unwrap();
    assert_eq!(
        pushes.iter().map(|push| (push.body, push.is_riding)).collect::<Vec<_>>(),
        [(giant, true)]
    );
}
