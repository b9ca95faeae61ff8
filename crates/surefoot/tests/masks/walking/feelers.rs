//! Feelers among pixels.

use surefoot::{Collider2, Mask, Mover2, Shape2, World2, vec2};

use super::stage::{GRAVITY, Walker, as_collider, as_tiles, bodies, ground, slope};

#[test]
fn feelers_find_a_slope_of_pixels_to_be_ground_with_no_wall_or_drop() {
    let mover = Mover2::platformer();
    for (degrees, mask) in [7.0, 26.565, 45.0].map(|degrees| (degrees, slope(degrees))) {
        for terrain in [as_collider(&mask), as_tiles(&mask)] {
            for (name, shape) in bodies() {
                let mut walker = Walker::on(terrain.clone(), &shape, 150.0);
                for speed in [[0.73; 20], [-0.73; 20]].concat() {
                    walker.walk(speed);
                    let (Walker { world, id }, ahead) = (&walker, [3.0 * speed, 0.0]);
                    let place =
                        format!("{name} on {degrees} degrees at {} by {speed}", walker.feet());
                    assert!(world.ground_below(*id, 0.0, &mover).unwrap().is_some(), "{place}");
                    assert_eq!(world.wall_ahead(*id, ahead, &mover), Ok(None), "{place}");
                    assert_eq!(world.is_drop_ahead(*id, ahead, &mover), Ok(false), "{place}");
                }
            }
        }
    }
}

#[test]
fn feelers_find_no_ground_or_ledge_on_the_stairs_of_a_steep_slope_however_far_they_reach() {
    let (mover, terrain) = (Mover2::platformer(), as_collider(&slope(65.0)));
    for (name, shape) in bodies() {
        let mut walker = Walker::on(terrain.clone(), &shape, 80.0);
        (0..30).for_each(|_| _ = walker.walk(1.0));
        let Walker { mut world, id } = walker;
        assert!(world.wall_ahead(id, [2.0, 0.0], &mover).unwrap().is_some(), "{name}");
        assert_eq!(world.ledge_ahead(id, [3.5, 0.0], &mover), Ok(None), "{name}");
        world.teleport_feet(id, [120.3, 0.0]).unwrap();
        assert_eq!(world.ground_below(id, 1000.0, &mover), Ok(None), "{name}");
    }
}

#[test]
fn feelers_find_no_ground_inside_a_thick_one_way_mask() {
    let mut world = World2::new();
    world.insert(as_collider(&ground(|_| 200.0)).one_way([0.0, -1.0])).unwrap();
    for (y, found) in [(198.0, Some(200.0)), (203.0, None)] {
        let Walker { world, id } = Walker::at(world.clone(), &Shape2::rect(12.0, 16.0), [99.0, y]);
        let hit = world.ground_below(id, 3.0, &Mover2::platformer()).unwrap();
        assert_eq!(hit.map(|hit| hit.point.y), found);
    }
}

#[test]
fn feelers_reach_from_a_sprites_pixels_and_not_from_its_empty_margin() {
    let is_set = |x, y| (10..22).contains(&x) && (8..24).contains(&y);
    let (sprite, mover) =
        (Shape2::mask(Mask::from_fn(32, 32, is_set).unwrap()), Mover2::platformer());
    let mut walker =
        Walker::on(Collider2::rect(100.0, 8.0).top_left_at([0.0, 100.0]).scenery(), &sprite, 10.0);
    let ledge = Collider2::pixels(Mask::filled(4, 10).unwrap()).top_left_at([17.0, 90.0]);
    walker.world.insert(ledge.scenery()).unwrap();
    let Walker { world, id } = walker;
    assert_eq!(world.is_drop_ahead(id, [-2.0, 0.0], &mover), Ok(false));
    assert_eq!(world.is_drop_ahead(id, [-5.0, 0.0], &mover), Ok(true));
    let hit = world.ledge_ahead(id, [2.0, 0.0], &mover).unwrap();
    assert_eq!(hit.map(|hit| hit.point), Some(vec2(18.0, 90.0)));
}

#[test]
fn feelers_find_the_slope_that_a_body_on_whole_pixels_stands_on() {
    let mover = Mover2 { whole_pixels: true, ..Mover2::platformer() };
    let wedge = Shape2::polygon([[100.0, 350.0], [400.0, 250.0], [400.0, 350.0]]).unwrap();
    for terrain in [as_collider(&slope(18.0)), Collider2::new(wedge).scenery()] {
        for (name, shape) in bodies() {
            let mut walker = Walker::on(terrain.clone(), &shape, 150.0);
            for _ in 0..20 {
                assert!(walker.go([1.0, GRAVITY], &mover).grounded());
                let below = walker.world.ground_below(walker.id, 0.0, &mover).unwrap();
                assert!(below.is_some(), "{name} at {}", walker.feet());
            }
        }
    }
    let mut walker = Walker::on(as_collider(&slope(0.0)), &Shape2::rect(12.0, 16.0), 150.0);
    walker.go([0.0, -1.0], &mover);
    assert_eq!(walker.world.ground_below(walker.id, 0.0, &mover), Ok(None));
}
