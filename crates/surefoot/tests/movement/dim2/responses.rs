//! What a body does about a hit, and what becomes of its velocity.

use surefoot::glam::dvec2;
use surefoot::{Hits2, Mover2, Response, Target, Vec2, World2, vec2};

use super::stage::{ANY_BODY, block, body, on_every_stage, top_left};
use crate::support::Context;

#[test]
fn each_response_ends_where_it_says_with_the_velocity_to_go_on() {
    let outcomes = [
        (Response::Slide, [20.0, 16.0], [0.0, 16.0]),
        (Response::Stop, [20.0, 8.0], [0.0, 0.0]),
        (Response::Revert, [0.0, 0.0], [0.0, 0.0]),
        (Response::Bounce, [0.0, 16.0], [-40.0, 16.0]),
        (Response::PassThrough, [40.0, 16.0], [40.0, 16.0]),
        (Response::Ignore, [40.0, 16.0], [40.0, 16.0]),
    ];
    on_every_stage(ANY_BODY, |stage| {
        for (response, end, velocity) in outcomes {
            let _context = Context(response);
            let mut scene = stage.scene([0.0, 0.0, 10.0, 10.0]);
            scene.mover = Mover2 { response, ..Mover2::top_down() };
            let wall = scene.solid([30.0, -100.0, 5.0, 200.0]);
            let moved = scene.go([40.0, 16.0]);
            scene.assert_near(end, 2.0 * scene.tolerance());
            let clipped = stage.own_vector(moved.clip(stage.vector([40.0, 16.0])));
            assert!(clipped.abs_diff_eq(velocity.into(), 0.01), "{clipped}");
            let hit: Vec<_> = scene.hits.iter().map(|hit| hit.target.id).collect();
            assert_eq!(hit, Vec::from_iter((response != Response::Ignore).then_some(wall)));
            assert!(scene.hits.iter().all(|hit| (hit.fraction - 0.5).abs() < 1e-3));
        }
    });
}

#[test]
fn a_ball_bounces_to_and_fro_within_one_move() {
    on_every_stage(ANY_BODY, |stage| {
        let mut scene = stage.scene([16.0, 0.0, 8.0, 8.0]);
        scene.mover = Mover2 { response: Response::Bounce, ..Mover2::top_down() };
        scene.cells(0..1, -1..4);
        scene.cells(3..4, -1..4);
        let moved = scene.go([80.0, 40.0]);
        scene.assert_near([32.0, 40.0], 8.0 * scene.tolerance());
        let clipped = stage.own_vector(moved.clip(stage.vector([2.0, 1.0])));
        assert!(clipped.abs_diff_eq(dvec2(-2.0, 1.0), 0.01), "{clipped}");
    });
}

#[test]
fn a_ball_sent_straight_into_a_corner_comes_straight_back() {
    on_every_stage(ANY_BODY, |stage| {
        let mut scene = stage.scene([30.0, -18.0, 8.0, 8.0]);
        scene.mover = Mover2 { response: Response::Bounce, ..Mover2::top_down() };
        scene.cells(0..4, 0..1);
        scene.cells(3..4, -3..0);
        scene.go([20.0, 20.0]);
        scene.assert_near([30.0, -18.0], 3.0 * scene.tolerance());
    });
}

fn by_tag(target: &Target) -> Response {
    use Response::*;
    [Slide, Stop, Revert, Bounce, PassThrough, Ignore][target.tag as usize]
}

#[test]
fn the_response_can_be_chosen_for_each_target() {
    let mut world = World2::new();
    let pieces = [
        (1, Response::Stop, [90.0, -50.0, 10.0, 50.0]),
        (2, Response::PassThrough, [60.0, -10.0, 4.0, 4.0]),
        (3, Response::Ignore, [40.0, -50.0, 4.0, 50.0]),
        (4, Response::Slide, [0.0, 0.0, 200.0, 10.0]),
        (5, Response::PassThrough, [12.0, -24.0, 4.0, 4.0]),
        (6, Response::PassThrough, [120.0, -10.0, 4.0, 4.0]),
    ];
    for (key, response, rect) in pieces {
        world.insert(block(rect).key(key).tag(response as u32)).unwrap();
    }
    let id = world.insert(body([0.0, -30.0, 10.0, 10.0])).unwrap();
    let (mover, mut hits) = (Mover2::platformer(), Hits2::new());
    let moved =
        world.move_with_hits(id, [200.0, 200.0], mover.responding(&by_tag), &mut hits).unwrap();

    assert_eq!(top_left(&world, id), [80.0, -10.0]);
    let met: Vec<_> = hits.iter().map(|hit| (hit.target.key.unwrap(), hit.fraction)).collect();
    assert_eq!(met, [(5, 0.01), (4, 0.1), (2, 0.25), (1, 0.4)]);
    assert_eq!(moved.first_hit, Some(hits[0]));
    assert_eq!(moved.clip([1.0, 1.0]), Vec2::ZERO);
}

#[test]
fn of_two_things_struck_at_once_the_more_hindering_decides() {
    use Response::*;
    for (pair, end) in
        [([Slide, Stop], [10.0, 4.0]), ([Stop, Revert], [0.0, 0.0]), ([Bounce, Slide], [10.0, 8.0])]
    {
        for [upper, lower] in [pair, [pair[1], pair[0]]] {
            let mut world = World2::new();
            world.insert(block([20.0, -20.0, 10.0, 30.0]).tag(upper as u32)).unwrap();
            world.insert(block([20.0, 10.0, 10.0, 30.0]).tag(lower as u32)).unwrap();
            let id = world.insert(body([0.0, 0.0, 10.0, 10.0])).unwrap();
            world.move_and_slide(id, [20.0, 8.0], Mover2::top_down().responding(&by_tag)).unwrap();
            assert_eq!(top_left(&world, id), end, "{upper:?} and {lower:?}");
        }
    }
}

#[test]
fn clipping_takes_away_only_what_a_surface_blocked() {
    let cases = [
        ([3.0, 30.0], [3.0, 0.0]),
        ([3.0, -30.0], [3.0, 0.0]),
        ([30.0, -3.0], [0.0, -3.0]),
        ([30.0, 40.0], [0.0, 0.0]),
        ([3.0, 2.0], [3.0, 2.0]),
    ];
    on_every_stage(ANY_BODY, |stage| {
        for (velocity, expected) in cases {
            let mut scene = stage.scene([3.0, 3.0, 10.0, 10.0]);
            scene.cells(-1..3, -2..-1);
            scene.cells(-1..3, 2..3);
            scene.cells(2..3, -1..2);
            let clipped = stage.own_vector(scene.go(velocity).clip(stage.vector(velocity)));
            assert!(clipped.abs_diff_eq(expected.into(), 0.01), "{velocity:?} became {clipped}");
        }
    });
}

#[test]
fn clipping_leaves_a_jump_off_the_ground_alone() {
    let mut world = World2::new();
    world.insert(block([0.0, 10.0, 100.0, 10.0])).unwrap();
    let id = world.insert(body([0.0, 0.0, 10.0, 10.0])).unwrap();
    let moved = world.move_and_slide(id, [1.0, 1.0], &Mover2::platformer()).unwrap();
    assert_eq!(moved.clip([60.0, -300.0]), vec2(60.0, -300.0));
}
