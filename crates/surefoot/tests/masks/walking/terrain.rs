//! Walking over pixels: slopes, rough ground, kerbs and carving.

use surefoot::{Filter, Mask, Mover2, Part, Response, Shape2, Target, Vec2, World2, vec2};

use super::stage::{Walker, as_collider, as_tiles, bodies, ground, slope};
use crate::masks::support::for_each_seed;

#[test]
fn a_body_walks_up_and_down_a_slope_at_full_speed_on_a_steady_normal() {
    for degrees in [2.0, 7.0, 15.0, 26.565, 33.0, 41.0, 45.0] {
        let (mask, normal) = (slope(degrees), Vec2::from_angle(-f32::to_radians(90.0 + degrees)));
        for (terrain, (name, shape)) in [as_collider(&mask), as_tiles(&mask)]
            .iter()
            .flat_map(|it| bodies().map(|body| (it, body)))
        {
            for speed in [0.3, 2.0, 7.0] {
                let mut walker = Walker::on(terrain.clone(), &shape, 80.0);
                let ticks = (100.0 / speed) as usize;
                for speed in [speed, -speed].into_iter().flat_map(|speed| vec![speed; ticks]) {
                    let (before, moved) = (walker.feet(), walker.walk(speed));
                    let place = format!("{name} on {degrees} degrees at {before} by {speed}");
                    assert!((walker.feet().x - before.x - speed).abs() < 0.01, "{place}");
                    assert!(moved.grounded() && !moved.hit_wall(), "{place}");
                    assert_eq!(moved.recovery, Vec2::ZERO, "{place}");
                    let tilt = moved.ground.unwrap().normal.angle_to(normal).abs().to_degrees();
                    assert!(walker.feet().x < 125.0 || tilt < 8.0, "{place}: off by {tilt}");
                }
            }
        }
    }
}

#[test]
fn a_body_stands_still_on_a_slope_of_pixels() {
    for (name, shape) in bodies() {
        for x in (0..12).map(|step| 150.0 + step as f32 * 0.7) {
            let mut walker = Walker::on(as_collider(&slope(33.0)), &shape, x);
            let before = walker.feet();
            assert!((0..20).all(|_| walker.walk(0.0).grounded()), "{name} at {x}");
            assert!(walker.feet().abs_diff_eq(before, 0.02), "{name} at {x}");
        }
    }
}

#[test]
fn a_body_keeps_to_rough_ground_and_never_snags_on_it() {
    for_each_seed(3, |rng| {
        let (phase, bumps) = (rng.f32() * 6.0, [0; 400].map(|_| f32::from(rng.u8(0..3))));
        let mask = ground(|x| 200.0 + 15.0 * (x / 40.0 + phase).sin() + bumps[x as usize / 2]);
        for (name, shape) in bodies() {
            let speed = rng.choice([0.5, 1.0, 3.0]).unwrap() * rng.choice([1.0, -1.0]).unwrap();
            let mut walker = Walker::on(as_collider(&mask), &shape, 200.0);
            let start = walker.feet().x;
            for _ in 0..(150.0 / f32::abs(speed)) as usize {
                assert!(walker.walk(speed).grounded(), "{name} at {} by {speed}", walker.feet());
            }
            let covered = (walker.feet().x - start).abs();
            assert!((covered - 150.0).abs() < 1.0, "{name} covered {covered} by {speed}");
        }
    });
}

#[test]
fn a_body_neither_climbs_a_steep_slope_nor_perches_on_its_stairs() {
    for degrees in [55.0, 60.0, 63.435, 70.0, 80.0, 87.0] {
        let mask = slope(degrees);
        for (terrain, (name, shape)) in [as_collider(&mask), as_tiles(&mask)]
            .iter()
            .flat_map(|it| bodies().map(|body| (it, body)))
        {
            for speed in [0.3, 2.0, 7.0] {
                let mut walker = Walker::on(terrain.clone(), &shape, 80.0);
                let moves: Vec<_> = (0..150).map(|_| walker.walk(speed)).collect();
                let place = format!("{name} on {degrees} degrees at {} by {speed}", walker.feet());
                assert!(walker.feet().y > 345.0 && moves[149].hit_wall(), "{place}");
            }
            // Whole numbers put a box's corner on the very corner of a stair.
            for x in [0.0, 1.0, 2.0, 3.0, 0.4]
                .map(|x| x + (94.0 + 40.0 / degrees.to_radians().tan()).round())
            {
                let mut walker = Walker::on(terrain.clone(), &shape, x);
                (0..200).for_each(|_| _ = walker.walk(0.0));
                assert!(
                    walker.feet().y > 345.0,
                    "{name} on {degrees} degrees at {}",
                    walker.feet()
                );
            }
        }
    }
}

#[test]
fn a_body_steps_onto_a_kerb_but_stops_at_a_wall_however_rough() {
    for_each_seed(2, |rng| {
        let rough = [0; 400].map(|_| rng.i32(0..3));
        let is_set =
            |x: i32, y: i32| y >= 350 || (x >= 100 && y >= 347) || x >= 200 + rough[y as usize];
        let mask = Mask::from_fn(400, 400, is_set).unwrap();
        for (name, shape) in bodies() {
            let mut walker = Walker::on(as_collider(&mask), &shape, 60.0);
            (0..200).for_each(|_| _ = walker.walk(1.5));
            let feet = walker.feet();
            assert!(feet.x > 190.0 && feet.y > 341.0 && feet.y <= 347.0, "{name} at {feet}");
        }
    });
}

#[test]
fn a_box_or_a_mask_is_exact_against_level_pixels_and_names_the_one_under_it() {
    let room = Mask::from_fn(400, 400, |x, y| y >= 300 || x >= 200).unwrap();
    for shape in [Shape2::rect(12.0, 16.0), Shape2::mask(Mask::filled(12, 16).unwrap())] {
        let mut walker = Walker::on(as_collider(&room), &shape, 100.0);
        for _ in 0..40 {
            let (from, moved) = (walker.feet().x, walker.walk(3.0));
            let Part::Pixel(pixel) = moved.ground.unwrap().target.part else { panic!("no pixel") };
            assert!(pixel.y == 300 && (pixel.x as f32 + 0.5 - walker.feet().x).abs() < 6.0);
            let hit = moved.first_hit.unwrap();
            assert!(hit.point.abs_diff_eq(vec2(from, 292.0), 8.0), "{hit:?} from {from}");
        }
        assert_eq!(walker.feet(), vec2(194.0, 300.0));
    }
}

#[test]
fn a_body_seen_from_above_slides_along_a_slanted_wall_of_pixels() {
    for (degrees, (name, shape)) in
        [20.0, 45.0, 60.0].into_iter().flat_map(|it| bodies().map(|body| (it, body)))
    {
        let mut walker = Walker::on(as_collider(&slope(degrees)), &shape, 80.0);
        (0..200).for_each(|_| _ = walker.go([1.0, 0.0], &Mover2::top_down()));
        // Along a true slope it would get this far.
        let expected = 95.0 + 185.0 * f32::to_radians(degrees).cos().powi(2);
        assert!((walker.feet().x - expected).abs() < 8.0, "{name} on {degrees}: {}", walker.feet());
    }
}

#[test]
fn a_body_put_on_the_very_pixels_of_a_slope_is_not_pushed_off_them() {
    let mut world = World2::new();
    world.insert(as_collider(&slope(30.0))).unwrap();
    for x in (0..20).map(|step| 150.0 + step as f32 * 0.25) {
        let shape = Shape2::rect(12.0, 16.0);
        let hit = world.cast_shape(&shape.clone().at([x, -8.0]), [0.0, 512.0], Filter::ALL);
        let mut walker =
            Walker::at(world.clone(), &shape, [x, hit.unwrap().unwrap().fraction * 512.0]);
        assert!(
            (0..10)
                .map(|_| walker.walk(1.0))
                .all(|moved| moved.grounded() && moved.recovery == Vec2::ZERO)
        );
        assert!((walker.feet().x - x - 10.0).abs() < 0.01);
    }
}

#[test]
fn a_body_falls_when_the_ground_is_carved_from_under_it_and_is_lifted_out_of_new_ground() {
    for (name, shape) in bodies() {
        let mut walker = Walker::on(as_collider(&ground(|_| 200.0)), &shape, 200.0);
        let terrain = walker.world.ids().next().unwrap();
        walker.world.carve(terrain, &Shape2::rect(40.0, 60.0).at([200.0, 200.0])).unwrap();
        assert!(!walker.walk(0.0).grounded());
        (0..40).for_each(|_| _ = walker.walk(0.0));
        assert!((walker.feet().y - 230.0).abs() < 0.02, "{name}");
        walker.world.fill(terrain, &Shape2::rect(40.0, 10.0).at([200.0, 230.0])).unwrap();
        assert!(walker.walk(0.0).recovery.abs_diff_eq(vec2(0.0, -5.0), 0.02), "{name}");
    }
}

#[test]
fn a_response_can_be_chosen_pixel_by_pixel() {
    let Walker { mut world, id } =
        Walker::on(as_collider(&ground(|_| 200.0)), &Shape2::rect(12.0, 16.0), 99.0);
    let sink = |target: &Target| match target.part {
        Part::Pixel(pixel) if pixel.y < 207 => Response::Ignore,
        _ => Response::Slide,
    };
    world.move_and_slide(id, [0.0, 20.0], Mover2::platformer().responding(&sink)).unwrap();
    assert_eq!(world.feet(id), Ok(vec2(99.0, 207.0)));
}
