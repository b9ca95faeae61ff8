//! Exact results, rounding to the free side, the gap, and the rounding remainder.

use fastrand::Rng;
use surefoot::{Collider2, Filter, Mover2, Shape2, Vec2, World2, vec2};

use super::random_level::between;
use super::reference::{Figure, ulp};
use super::stage::{block, body, top_left};
use crate::support::for_each_seed;

#[test]
fn whole_numbers_in_give_whole_numbers_out() {
    for_each_seed(100, |rng| {
        let origin = [0.0, 5000.0, -1e6][rng.usize(..3)];
        let mover = [Mover2::top_down(), Mover2::platformer()][rng.usize(..2)];
        let whole = |rng: &mut Rng, low: i32, high: i32| rng.i32(low..=high) as f32;
        let mut world = World2::new();
        let mut place = |rng: &mut Rng| {
            let [x, y] = [(); 2].map(|()| origin + whole(rng, -100, 100));
            world.insert(body([x, y, whole(rng, 1, 30), whole(rng, 1, 30)])).unwrap()
        };
        let id = (0..40).map(|_| place(rng)).last().unwrap();
        for _ in 0..200 {
            let home = (Vec2::splat(origin) - Vec2::from(top_left(&world, id))) / 16.0;
            let delta = vec2(whole(rng, -20, 20), whole(rng, -20, 20)) + home.round();
            let moved = world.move_and_slide(id, delta, &mover).unwrap();
            let corner = Vec2::from(top_left(&world, id));
            assert_eq!(corner, corner.round(), "after {delta}: {moved:?}");
        }
    });
}

#[test]
fn other_numbers_are_rounded_to_the_free_side() {
    for_each_seed(400, |rng| {
        let reach = [1.0, 100.0, 5000.0][rng.usize(..3)];
        let mut vector =
            |low: f32, high: f32| vec2(between(rng, low, high), between(rng, low, high));
        let (centre, size, own_size) = (vector(-reach, reach), vector(1.0, 9.0), vector(0.3, 3.0));
        for direction in [Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y] {
            let (wall, hero) = (Figure::rect(size), Figure::rect(own_size));
            let mut world = World2::new();
            world.insert(wall.collider(centre)).unwrap();
            let id = world.insert(hero.collider(centre - direction * 9.0)).unwrap();
            let end =
                world.move_and_slide(id, direction * 20.0, &Mover2::top_down()).unwrap().position;
            let gap = hero.outline(end).gap(&wall.outline(centre));
            assert!((0.0..=ulp(end.abs() + own_size)).contains(&gap), "gap {gap}");
            assert!(
                !world.any_overlapping(&hero.shape.at(end), Filter::SOLIDS.except(id)).unwrap()
            );
            let again = world.move_and_slide(id, direction, &Mover2::top_down()).unwrap();
            assert_eq!((again.position, again.recovery), (end, Vec2::ZERO));
        }
    });
}

#[test]
fn the_gap_is_at_most_a_thousandth_of_the_height_or_four_ulps() {
    for_each_seed(400, |rng| {
        let height = [0.018, 1.8, 70.0, 180.0][rng.usize(..4)];
        let centre = vec2(between(rng, -1.0, 1.0), between(rng, -1.0, 1.0))
            * height
            * [1.0, 3000.0, 20_000.0][rng.usize(..3)];
        let turn = surefoot::Rotation2::from_degrees(between(rng, 0.0, 360.0));
        let wall = Figure::rect(vec2(40.0, 2.0) * height).rotated(turn);
        for hero in [
            Figure::rect(vec2(0.4, 1.0) * height),
            Figure::circle(height / 2.0),
            Figure::capsule(height / 5.0, height),
        ] {
            let mut world = World2::new();
            world.insert(wall.collider(centre)).unwrap();
            let id =
                world.insert(hero.collider(centre + turn.rotate([0.0, -2.0 * height]))).unwrap();
            for _ in 0..8 {
                let delta = turn.rotate([between(rng, -1.0, 1.0) * height, height]);
                let end = world.move_and_slide(id, delta, &Mover2::top_down()).unwrap().position;
                let gap = hero.outline(end).gap(&wall.outline(centre));
                let most = f64::max(f64::from(height) * 0.001, 4.0 * ulp(end.abs() + height));
                assert!((0.0..=most).contains(&gap), "gap {gap} of at most {most}");
            }
        }
    });
}

#[test]
fn a_crawl_far_from_the_origin_goes_as_far_as_one_at_the_origin() {
    for shape in [Shape2::rect(0.6, 1.8), Shape2::capsule(0.3, 1.8)] {
        for (origin, speed) in [(0.0, 1e-4), (5000.0, 1e-4), (5000.0, -7e-4), (-5000.0, 3e-4)] {
            let mut world = World2::new();
            world.insert(block([origin - 8.0, origin, 16.0, 1.0])).unwrap();
            let id = world
                .insert(Collider2::new(shape.clone()).feet_at([origin, origin - 0.01]))
                .unwrap();
            for _ in 0..2000 {
                assert!(
                    world
                        .move_and_slide(id, [speed, 0.02], &Mover2::platformer())
                        .unwrap()
                        .grounded()
                );
            }
            let travelled = world.position(id).unwrap().x - origin;
            assert!((travelled - 2000.0 * speed).abs() < 5e-4, "{travelled} at {origin}");
        }
    }
}

#[test]
fn a_teleport_forgets_the_remainder() {
    let mut world = World2::new();
    let id = world.insert(Collider2::rect(1.0, 1.0).at([5000.0, 0.0])).unwrap();
    world.move_and_slide(id, [2e-4, 0.0], &Mover2::top_down()).unwrap();
    world.teleport(id, [1.0, 0.0]).unwrap();
    let moved = world.move_and_slide(id, [1.0, 0.0], &Mover2::top_down()).unwrap();
    assert_eq!(moved.position, vec2(2.0, 0.0));
}
