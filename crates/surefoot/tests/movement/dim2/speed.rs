//! Nothing is passed through, however fast the body or thin the obstacle.

use surefoot::{Collider2, Mover2, Shape2, World2};

use super::stage::{ANY_BODY, Body, block, body, on_every_stage, top_left};
use crate::support::Context;

#[test]
fn a_fall_of_any_length_ends_on_a_thin_floor() {
    on_every_stage(ANY_BODY, |stage| {
        for distance in [93.0, 500.0, 1e6] {
            for top in [100.0, 96.0] {
                let _context = Context((distance, top));
                let mut scene = stage.scene([50.0, 0.0, 8.0, 8.0]);
                if top == 96.0 {
                    scene.cells(0..13, 6..7);
                } else {
                    scene.solid([0.0, top, 200.0, 10.0]);
                }
                let moved = scene.go([0.0, distance]);
                // A turned displacement is not quite straight down, and the rest of it slides.
                let sideways = if stage.is_whole() { 0.0 } else { distance * 2e-7 };
                scene.assert_near([50.0, top - 8.0], scene.tolerance() + sideways);
                scene.assert_normal(moved.first_hit.unwrap().normal, [0.0, -1.0]);
                assert!(moved.grounded());
            }
        }
    });
}

#[test]
fn a_line_with_no_thickness_stops_the_longest_move() {
    for collider in
        [Collider2::rect(8.0, 8.0), Collider2::circle(4.0), Collider2::capsule(2.0, 8.0)]
    {
        let mut world = World2::new();
        let line = Shape2::segment([-50.0, 100.0], [50.0, 100.0]);
        world.insert(Collider2::new(line).scenery()).unwrap();
        let id = world.insert(collider).unwrap();
        for _ in 0..3 {
            let moved = world.move_and_slide(id, [0.0, 1e9], &Mover2::top_down()).unwrap();
            assert!((95.992..=96.0).contains(&moved.position.y), "{moved:?}");
        }
    }
}

#[test]
fn a_fast_slide_is_stopped_by_the_next_wall() {
    on_every_stage(ANY_BODY, |stage| {
        let mut scene = stage.scene([4.0, -30.0, 12.0, 20.0]);
        scene.cells(0..16, 0..1);
        scene.solid([200.0, -64.0, 1.0, 64.0]);
        let moved = scene.go([40_000.0, 30_000.0]);
        scene.assert_at([188.0, -20.0]);
        assert!(moved.grounded() && moved.hit_wall());
    });
}

#[test]
fn an_exact_corner_to_corner_hit_lands() {
    on_every_stage(&[Body::Box], |stage| {
        if !stage.is_whole() {
            return;
        }
        for [x, y] in [[8.0, 8.0], [3.0, 7.0], [7.0, 3.0], [60.0, 11.0]] {
            let _context = Context([x, y]);
            let mut scene = stage.scene([-12.0 - x, -20.0 - y, 12.0, 20.0]);
            scene.cells(0..6, 0..2);
            let moved = scene.go([2.0 * x, 2.0 * y]);
            scene.assert_at([x - 12.0, -20.0]);
            scene.assert_normal(moved.first_hit.unwrap().normal, [0.0, -1.0]);
            assert!(moved.grounded());
        }
    });
}

#[test]
fn a_box_cannot_squeeze_between_two_that_meet_at_a_corner() {
    let mut world = World2::new();
    world.insert(block([16.0, 0.0, 16.0, 16.0])).unwrap();
    world.insert(block([0.0, 16.0, 16.0, 16.0])).unwrap();
    let id = world.insert(body([0.0, 0.0, 16.0, 16.0])).unwrap();
    for step in [1.0, 16.0, 1000.0] {
        world.move_and_slide(id, [step, step], &Mover2::top_down()).unwrap();
        assert_eq!(top_left(&world, id), [0.0, 0.0]);
    }
}
