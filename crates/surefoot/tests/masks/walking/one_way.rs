//! One-way masks and tiles of pixels.

use surefoot::{Collider2, Mask, Mover2, Rotation2, Shape2, Vec2, World2, vec2};

use super::stage::{Walker, as_collider, as_tiles, bodies, egg, slope};

#[test]
fn a_thick_one_way_mask_holds_a_body_only_on_its_top() {
    let cloud = Mask::from_fn(60, 20, |x, y| (y..60 - y).contains(&x)).unwrap();
    let mut world = World2::new();
    world.insert(as_collider(&cloud).one_way([0.0, -1.0])).unwrap();
    for (jump, end) in [(-30.0, 110.0), (-45.0, 0.0)] {
        let Walker { mut world, id } =
            Walker::at(world.clone(), &Shape2::rect(12.0, 16.0), [30.0, 40.0]);
        for by in [[0.0, jump]].into_iter().chain([[0.0, 2.0]; 50]) {
            world.move_and_slide(id, by, &Mover2::platformer()).unwrap();
        }
        assert_eq!(world.feet(id), Ok(vec2(30.0, end)));
    }
}

#[test]
fn one_way_tiles_of_pixels_hold_a_body_only_on_their_top() {
    // It widens downwards, so every row is a box of its own, and it is several tiles thick.
    let hill = Mask::from_fn(400, 400, |x, y| (100..150).contains(&y) && (x - 200).abs() < y - 70);
    let hill = hill.unwrap();
    for terrain in [as_collider(&hill), as_tiles(&hill)] {
        for (degrees, (name, shape)) in
            [0.0, 10.0].into_iter().flat_map(|it| bodies().map(|body| (it, body)))
        {
            let mut world = World2::new();
            let turn = Rotation2::from_degrees(degrees);
            let place = |point: Vec2| Vec2::from_angle(f32::to_radians(degrees)).rotate(point);
            let id = world.insert(terrain.clone().one_way([0.0, -1.0])).unwrap();
            world.set_rotation(id, turn).unwrap();
            world.teleport(id, place(world.position(id).unwrap())).unwrap();
            for (y, lands) in [(95.0, true), (106.0, false), (120.0, false), (140.0, false)] {
                let Walker { mut world, id } =
                    Walker::at(world.clone(), &shape, place(vec2(200.0, y)));
                let mut fall =
                    || world.move_and_slide(id, [0.0, 2.0], &Mover2::platformer()).unwrap();
                assert_eq!(
                    (0..40).any(|_| fall().grounded()),
                    lands,
                    "{name} from {y} at {degrees}"
                );
            }
        }
    }
}

#[test]
fn a_one_way_slope_of_pixels_is_walked_as_a_slope() {
    for degrees in [15.0, 33.0, 45.0] {
        let (mask, normal) = (slope(degrees), Vec2::from_angle(-f32::to_radians(90.0 + degrees)));
        for terrain in [as_collider(&mask), as_tiles(&mask)] {
            for (name, shape) in bodies() {
                let mut walker = Walker::on(terrain.clone().one_way([0.0, -1.0]), &shape, 80.0);
                for speed in [[1.3; 80], [-1.3; 80]].concat() {
                    let (before, moved) = (walker.feet(), walker.walk(speed));
                    let place = format!("{name} on {degrees} degrees at {before} by {speed}");
                    assert!((walker.feet().x - before.x - speed).abs() < 0.01, "{place}");
                    let tilt =
                        moved.ground.expect(&place).normal.angle_to(normal).abs().to_degrees();
                    assert!(walker.feet().x < 125.0 || tilt < 8.0, "{place}: off by {tilt}");
                }
            }
        }
    }
}

#[test]
fn a_sprite_that_is_part_way_through_a_one_way_platform_does_not_hang_on_it() {
    let plank = Mask::from_fn(400, 400, |_, y| (96..100).contains(&y)).unwrap();
    let plain = Collider2::rect(400.0, 4.0).top_left_at([0.0, 96.0]).scenery();
    for terrain in [plain, as_collider(&plank), as_tiles(&plank)] {
        for (y, lands) in [(95.0, true), (96.5, false), (98.0, false), (103.0, false)] {
            let mut world = World2::new();
            world.insert(terrain.clone().one_way([0.0, -1.0])).unwrap();
            let Walker { mut world, id } = Walker::at(world, &egg(), [100.0, y]);
            let mut fall = || world.move_and_slide(id, [0.0, 0.7], &Mover2::platformer()).unwrap();
            assert_eq!((0..40).any(|_| fall().grounded()), lands, "from {y}");
        }
    }
}
