//! Moves that start inside something.

use surefoot::{Collider2, Hits2, Mover2, Pushes2, Response, Shape2, Vec2, World2, vec2};

use super::stage::{ANY_BODY, block, body, on_every_stage, top_left};
use crate::support::Context;

#[test]
fn a_body_in_a_solid_takes_the_shortest_way_out_and_then_moves() {
    on_every_stage(ANY_BODY, |stage| {
        for delta in [[0.0, 0.0], [5.0, 0.0], [5.0, 1.0], [0.0, -6.0], [80.0, 0.0]] {
            let _context = Context(delta);
            let mut scene = stage.scene([20.0, -7.0, 10.0, 10.0]);
            let floor = scene.solid([0.0, 0.0, 200.0, 50.0]);
            let moved = scene.go(delta);
            scene.assert_at([20.0 + delta[0], -10.0 + delta[1].min(0.0)]);
            assert!(stage.own_vector(moved.recovery).abs_diff_eq([0.0, -3.0].into(), scene.gap()));
            let hit = moved.first_hit.unwrap();
            assert!(hit.started_inside() && hit.target.id == floor);
        }
    });
}

#[test]
fn a_body_buried_in_a_mass_of_pieces_leaves_by_the_nearest_face() {
    let ways_out = [
        ([59.0, 20.0], [59.0, -10.0]),
        ([19.0, 60.0], [-10.0, 60.0]),
        ([100.0, 67.0], [128.0, 67.0]),
        ([64.0, 96.0], [64.0, 128.0]),
        ([43.0, -8.0], [43.0, -10.0]),
    ];
    on_every_stage(ANY_BODY, |stage| {
        let mut scene = stage.scene([0.0, 0.0, 10.0, 10.0]);
        scene.cells(0..8, 0..8);
        for (start, end) in ways_out {
            scene.teleport(start);
            scene.go([0.0, 0.0]);
            scene.assert_near(end, 2.0 * scene.tolerance());
        }
    });
}

#[test]
fn a_body_in_a_corner_leaves_both_faces() {
    on_every_stage(ANY_BODY, |stage| {
        let mut scene = stage.scene([40.0, -9.0, 10.0, 10.0]);
        scene.cells(0..5, 0..2);
        scene.cells(3..5, -3..0);
        scene.go([0.0, 0.0]);
        scene.assert_at([38.0, -10.0]);
    });
}

#[test]
fn a_body_jammed_in_a_wedge_comes_out_of_its_mouth() {
    on_every_stage(ANY_BODY, |stage| {
        for half_mouth in [12.0, 30.0, 60.0] {
            let _context = Context(half_mouth);
            let mut scene = stage.scene([-5.0, 100.0 - 350.0 / half_mouth - 10.0, 10.0, 10.0]);
            for side in [-1.0, 1.0] {
                scene.polygon(&[
                    [0.0, 100.0],
                    [side * half_mouth, 0.0],
                    [side * 200.0, 0.0],
                    [side * 200.0, 300.0],
                    [0.0, 300.0],
                ]);
            }
            let start = scene.at();
            assert!(scene.clearance() < -0.01 || half_mouth == 60.0);
            scene.go([0.0, 0.0]);
            let way = scene.at() - start;
            assert!(way.x.abs() < 0.5 && (-15.0..0.01).contains(&way.y), "{way}");
        }
    });
}

#[test]
fn a_body_on_top_of_another_steps_aside_and_the_other_stays() {
    let mut world = World2::new();
    let other = world.insert(body([0.0, 0.0, 10.0, 10.0])).unwrap();
    for (start, end) in [([7.0, 1.0], [10.0, 1.0]), ([0.0, 0.0], [0.0, -10.0])] {
        let id = world.insert(body([start[0], start[1], 10.0, 10.0])).unwrap();
        world.move_and_slide(id, [0.0, 0.0], &Mover2::top_down()).unwrap();
        assert_eq!((top_left(&world, id), top_left(&world, other)), (end, [0.0, 0.0]));
        world.remove(id).unwrap();
    }
}

#[test]
fn a_reverted_move_keeps_its_recovery() {
    let mut world = World2::new();
    world.insert(block([0.0, 0.0, 100.0, 50.0])).unwrap();
    world.insert(block([50.0, -50.0, 10.0, 50.0])).unwrap();
    let id = world.insert(body([20.0, -7.0, 10.0, 10.0])).unwrap();
    let mover = Mover2 { response: Response::Revert, ..Mover2::top_down() };
    let moved = world.move_and_slide(id, [40.0, 0.0], &mover).unwrap();
    assert_eq!((top_left(&world, id), moved.recovery), ([20.0, -10.0], vec2(0.0, -3.0)));
}

#[test]
fn a_body_teleported_by_its_feet_stands_on_the_spot_and_is_not_buried() {
    let mut world = World2::new();
    world.insert(Collider2::rect(200.0, 20.0).at([0.0, 110.0])).unwrap();
    for (body, height) in [(Collider2::rect(12.0, 16.0), 16.0), (Collider2::circle(5.0), 10.0)] {
        let id = world.insert(body.at([-70.0, 3.0])).unwrap();
        world.teleport_feet(id, [40.0, 100.0]).unwrap();
        assert_eq!(world.position(id), Ok(vec2(40.0, 100.0 - height / 2.0)));
        assert!(world.teleport_feet(id, [f32::NAN, 0.0]).is_err());
        assert_eq!(world.feet(id), Ok(vec2(40.0, 100.0)));
        let moved = world.move_and_slide(id, [0.0, 1.0], &Mover2::platformer()).unwrap();
        assert!(moved.grounded() && moved.recovery == vec2(0.0, 0.0));
        world.remove(id).unwrap();
        assert!(world.teleport_feet(id, [0.0, 0.0]).is_err());
    }
}

#[test]
fn a_body_crushed_against_a_thin_floor_in_a_shaft_comes_out_inside_the_shaft() {
    for shape in [Shape2::rect(12.0, 16.0), Shape2::circle(8.0)] {
        let (mut world, mover, mut pushes) = (World2::new(), Mover2::platformer(), Pushes2::new());
        let shaft = Shape2::polyline([[-30.0, -300.0], [-30.0, 0.0], [30.0, 0.0], [30.0, -300.0]]);
        world.insert(Collider2::new(shaft.unwrap()).scenery()).unwrap();
        let lift =
            world.insert(Collider2::rect(59.0, 100.0).feet_at([0.0, -20.0]).scenery()).unwrap();
        let id = world.insert(Collider2::new(shape).feet_at([0.0, -0.5])).unwrap();
        world.move_solid(lift, [0.0, 12.0], &mover, &mut pushes).unwrap();
        assert_eq!(pushes.crushed().count(), 1);

        world.move_and_slide(id, [0.0, 1.0], &mover).unwrap();
        let feet = world.feet(id).unwrap();
        assert!(feet.distance([0.0, -108.0].into()) < 0.1, "{feet}");
    }
}

#[test]
fn a_body_that_leaves_a_pile_lists_each_hit_once() {
    let (mut world, mut hits) = (World2::new(), Hits2::new());
    let ids: Vec<_> = (0..40)
        .map(|key| world.insert(Collider2::rect(4.0, 4.0).key(key * 7 % 40)).unwrap())
        .collect();
    // It comes out on top, and lands on the same faces.
    world.move_with_hits(ids[0], [1.0, 1.0], &Mover2::platformer(), &mut hits).unwrap();
    let mut struck: Vec<_> = hits.iter().map(|hit| (hit.target.key, hit.normal)).collect();
    struck.sort_by_key(|hit| hit.0);
    assert_eq!(struck, Vec::from_iter((1..40).map(|key| (Some(key), Vec2::NEG_Y))));
}
