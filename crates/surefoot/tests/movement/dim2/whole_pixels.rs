//! Whole-pixel mode.

use surefoot::{Collider2, ColliderId, Filter, Moved2, Mover2, Pushes2, Shape2, World2, vec2};

use super::stage::{block, body, top_left};
use crate::support::Context;

const MOVER: Mover2 = Mover2 { whole_pixels: true, ..Mover2::platformer() };

/// A move that must end on whole numbers, and free.
#[track_caller]
fn go(world: &mut World2, id: ColliderId, delta: [f32; 2]) -> Moved2 {
    let moved = world.move_and_slide(id, delta, &MOVER).unwrap();
    let corner = top_left(world, id);
    assert_eq!(corner, corner.map(f32::round));
    let placed = world.shape(id).unwrap().clone().at(moved.position);
    assert!(!world.any_overlapping(&placed, Filter::SOLIDS.except(id)).unwrap(), "at {corner:?}");
    moved
}

#[test]
fn a_quarter_of_a_pixel_a_tick_holds_each_pixel_for_four_ticks_both_ways() {
    for width in [8.0, 7.0] {
        let [right, left] = [0.25, -0.25].map(|speed| {
            let mut world = World2::new();
            let id = world.insert(body([10.0, 0.0, width, 8.0])).unwrap();
            let tick = |_| {
                go(&mut world, id, [speed, 0.0]);
                top_left(&world, id)[0]
            };
            (0..80).map(tick).collect::<Vec<_>>()
        });
        assert_eq!((right[79], left[79]), (30.0, -10.0));
        assert!(right.iter().zip(&left).all(|(right, left)| right - 10.0 == 10.0 - left));
        for x in -9..10 {
            assert_eq!(left.iter().filter(|&&at| at == x as f32).count(), 4, "at {x}");
        }
    }
}

#[test]
fn a_slow_body_is_steadily_on_the_ground_and_against_a_wall_and_leaves_it_without_delay() {
    let mut world = World2::new();
    world.insert(block([-50.0, 8.0, 100.0, 8.0])).unwrap();
    world.insert(block([10.0, -50.0, 8.0, 58.0])).unwrap();
    let id = world.insert(body([0.0, 0.0, 8.0, 8.0])).unwrap();
    for tick in 0..40 {
        let moved = go(&mut world, id, [0.25, 0.1]);
        assert!(moved.grounded());
        assert_eq!(moved.hit_wall(), tick >= 8, "on tick {tick}");
    }
    go(&mut world, id, [-0.75, -0.75]);
    assert_eq!(top_left(&world, id), [1.0, -1.0]);
}

#[test]
fn a_slow_body_climbs_a_kerb_and_drops_into_a_gap_of_its_own_width() {
    let mut world = World2::new();
    for rect in [
        [-50.0, 8.0, 70.0, 8.0],
        [12.0, 6.0, 8.0, 2.0],
        [28.0, -10.0, 8.0, 40.0],
        [20.0, 30.0, 8.0, 8.0],
    ] {
        world.insert(block(rect)).unwrap();
    }
    let id = world.insert(body([0.0, 0.0, 8.0, 8.0])).unwrap();
    (0..200).for_each(|_| _ = go(&mut world, id, [0.3, 0.7]));
    assert_eq!(top_left(&world, id), [20.0, 22.0]);
}

#[test]
fn a_hill_is_crossed_on_whole_pixels_at_full_speed_without_leaving_the_ground() {
    for shape in [Shape2::rect(11.0, 16.0), Shape2::circle(6.0), Shape2::capsule(4.0, 16.0)] {
        for (height, speed) in [(64.0, 1.5), (20.0, 0.25), (37.0, 3.75)] {
            let _context = Context((shape.clone(), height, speed));
            let mut world = World2::new();
            world.insert(block([-100.0, 0.0, 400.0, 8.0])).unwrap();
            let hill =
                Shape2::polygon([[0.0, 0.0], [64.0, -height], [96.0, -height], [160.0, 0.0]]);
            world.insert(Collider2::new(hill.unwrap()).scenery()).unwrap();
            let id =
                world.insert(Collider2::new(shape.clone()).top_left_at([-30.0, -20.0])).unwrap();
            go(&mut world, id, [0.0, 20.0]);
            for (speed, end) in [(speed, 180.0), (-speed, -30.0)] {
                for _ in 0..(210.0 / f32::abs(speed)) as u32 {
                    let moved = go(&mut world, id, [speed, 0.2]);
                    assert!(moved.grounded() && !moved.hit_wall(), "{moved:?} at {speed}");
                }
                assert_eq!(top_left(&world, id)[0], end);
            }
            world.teleport(id, world.position(id).unwrap() + vec2(55.0, -70.0)).unwrap();
            let rest = go(&mut world, id, [0.0, 80.0]).position;
            assert!((0..20).all(|_| go(&mut world, id, [0.0, 0.4]).position == rest));
        }
    }
}

#[test]
fn a_rider_loses_neither_its_own_part_of_a_pixel_nor_the_platforms() {
    let mut world = World2::new();
    let platform = world.insert(block([0.0, 8.0, 100.0, 8.0])).unwrap();
    let id = world.insert(body([10.0, 0.0, 8.0, 8.0])).unwrap();
    let mut pushes = Pushes2::new();
    for _ in 0..80 {
        world.move_solid(platform, [0.375, -0.125], &MOVER, &mut pushes).unwrap();
        assert!(go(&mut world, id, [0.25, 0.2]).grounded());
    }
    assert_eq!(top_left(&world, id), [60.0, -10.0]);
}

#[test]
fn a_teleport_forgets_the_part_of_a_pixel() {
    let mut world = World2::new();
    let id = world.insert(body([0.0, 0.0, 8.0, 8.0])).unwrap();
    go(&mut world, id, [0.5, 0.0]);
    world.teleport(id, [4.0, 4.0]).unwrap();
    assert_eq!(go(&mut world, id, [0.5, 0.0]).position, vec2(4.0, 4.0));
}

#[test]
fn one_slow_tick_is_enough_to_drop_through() {
    let mut world = World2::new();
    world.insert(block([0.0, 16.0, 64.0, 4.0]).one_way([0.0, -1.0])).unwrap();
    let id = world.insert(body([10.0, 0.0, 12.0, 16.0])).unwrap();
    assert!(go(&mut world, id, [0.0, 0.25]).grounded());
    world.move_and_slide(id, [0.0, 0.25], &Mover2 { drops_through: true, ..MOVER }).unwrap();
    assert!(!world.move_and_slide(id, [0.0, 0.5], &MOVER).unwrap().grounded());
}
