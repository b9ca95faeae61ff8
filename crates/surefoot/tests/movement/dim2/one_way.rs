//! Surfaces that block from one side only.

use surefoot::{Collider2, Mover2, Shape2, Vec2, World2};

use super::stage::{ANY_BODY, Body, block, on_every_stage};

#[test]
fn a_body_jumps_up_through_a_platform_and_lands_on_it() {
    on_every_stage(ANY_BODY, |stage| {
        let mut scene = stage.scene([20.0, 20.0, 12.0, 20.0]);
        let platform = scene.one_way([0.0, 0.0, 64.0, 4.0], [0.0, -1.0]);
        for _ in 0..10 {
            assert_eq!(scene.go([0.0, -5.0]).first_hit, None);
        }
        for fall in [500.0, 1.0, 0.01, 7.0, 0.0, 1.0] {
            assert_eq!(scene.go([0.0, fall]).ground.unwrap().target.id, platform);
            scene.assert_at([20.0, -20.0]);
        }
    });
}

#[test]
fn a_jump_that_falls_short_drops_back_through() {
    on_every_stage(ANY_BODY, |stage| {
        let mut scene = stage.scene([20.0, 20.0, 12.0, 20.0]);
        scene.one_way([0.0, 0.0, 64.0, 4.0], [0.0, -1.0]);
        scene.go([0.0, -39.0]);
        let moved = scene.go([0.0, 39.0]);
        assert_eq!((moved.first_hit, moved.ground), (None, None));
        scene.assert_at([20.0, 20.0]);
    });
}

#[test]
fn a_body_already_inside_a_one_way_region_is_not_thrown_out() {
    on_every_stage(ANY_BODY, |stage| {
        let mut scene = stage.scene([12.0, -10.0, 8.0, 8.0]);
        scene.mover = Mover2::top_down();
        scene.one_way([0.0, 0.0, 32.0, 32.0], [1.0, 0.0]);
        scene.go([0.0, 20.0]);
        assert_eq!(scene.go([-2.0, 0.0]).recovery, Vec2::ZERO);
        scene.assert_at([10.0, 10.0]);
        scene.go([40.0, 0.0]);
        scene.go([-40.0, 0.0]);
        scene.assert_at([32.0, 10.0]);
    });
}

#[test]
fn a_runner_crosses_a_row_of_platforms_and_solid_ground() {
    on_every_stage(ANY_BODY, |stage| {
        let mut scene = stage.scene([0.0, -20.0, 12.0, 20.0]);
        scene.cells(0..2, 0..1);
        for piece in 2..10 {
            scene.one_way([f64::from(piece) * 16.0, 0.0, 16.0, 4.0], [0.0, -1.0]);
        }
        scene.cells(10..12, 0..1);
        for tick in 1..=85 {
            assert!(scene.go([2.0, 1.0]).grounded());
            scene.assert_at([2.0 * f64::from(tick), -20.0]);
        }
    });
}

#[test]
fn a_body_part_way_through_a_row_of_platforms_does_not_catch_on_its_seams() {
    on_every_stage(ANY_BODY, |stage| {
        let mut scene = stage.scene([0.0, 10.0, 12.0, 20.0]);
        for piece in 0..6 {
            scene.one_way([f64::from(piece) * 16.0, 0.0, 16.0, 4.0], [0.0, -1.0]);
        }
        scene.go([0.0, -28.0]);
        for run in [3.0, 9.0, 3.0, 50.0, -7.0] {
            assert_eq!(scene.go([run, 0.1]).first_hit, None);
        }
    });
}

#[test]
fn the_ends_of_a_platform_block_nothing() {
    on_every_stage(ANY_BODY, |stage| {
        let mut scene = stage.scene([0.0, -20.0, 12.0, 20.0]);
        scene.cells(0..8, 0..1);
        scene.one_way([32.0, -9.0, 32.0, 4.0], [0.0, -1.0]);
        for tick in 1..=30 {
            scene.go([3.0, 1.0]);
            scene.assert_at([3.0 * f64::from(tick), -20.0]);
        }
    });
}

#[test]
fn a_sliver_of_platform_is_enough_to_land_on() {
    on_every_stage(&[Body::Box], |stage| {
        for (x, y) in [(63.75, 184.0), (64.0, 220.0)] {
            let mut scene = stage.scene([x, 198.0, 16.0, 16.0]);
            scene.one_way([0.0, 200.0, 64.0, 4.0], [0.0, -1.0]);
            for fall in [-20.0, 7.0, 7.0, 7.0, 7.0, 7.0, 7.0] {
                scene.go([0.0, fall]);
            }
            scene.assert_at([x, y]);
        }
    });
}

#[test]
fn a_body_drops_through_a_platform_on_request_and_lands_on_the_next() {
    on_every_stage(ANY_BODY, |stage| {
        let mut scene = stage.scene([20.0, -21.0, 12.0, 20.0]);
        scene.one_way([0.0, 0.0, 64.0, 4.0], [0.0, -1.0]);
        scene.one_way([0.0, 8.0, 64.0, 4.0], [0.0, -1.0]);
        scene.one_way([40.0, -40.0, 4.0, 80.0], [-1.0, 0.0]);
        scene.cells(0..4, 1..2);
        scene.go([0.0, 2.0]);
        scene.mover.drops_through = true;
        assert!(!scene.go([0.0, 0.25]).grounded());
        scene.mover.drops_through = false;
        assert!(scene.go([0.0, 50.0]).grounded());
        scene.assert_at([20.0, -12.0]);
        scene.mover.drops_through = true;
        assert!(scene.go([50.0, 50.0]).hit_wall());
        scene.assert_at([28.0, -4.0]);
    });
}

#[test]
fn a_one_way_slope_is_walked_up_from_its_foot_and_passed_through_from_behind() {
    for shape in [Shape2::rect(12.0, 20.0), Shape2::circle(8.0), Shape2::capsule(6.0, 20.0)] {
        let (mut world, mover) = (World2::new(), Mover2::platformer());
        world.insert(block([-100.0, 0.0, 400.0, 16.0])).unwrap();
        let slope = Shape2::polyline([[0.0, 0.0], [40.0, -20.0], [80.0, -60.0], [120.0, -60.0]]);
        world.insert(Collider2::new(slope.unwrap()).scenery().one_way([0.0, -1.0])).unwrap();
        let id = world.insert(Collider2::new(shape).feet_at([200.0, 0.0])).unwrap();
        for (speed, ticks, end) in
            [(-2.0, 115, [-30.0, 0.0]), (2.0, 65, [100.0, -60.0]), (-2.0, 65, [-30.0, 0.0])]
        {
            for _ in 0..ticks {
                assert!(world.move_and_slide(id, [speed, 0.3], &mover).unwrap().grounded());
            }
            assert!(world.feet(id).unwrap().abs_diff_eq(end.into(), 0.02), "{:?}", world.feet(id));
        }
    }
}
