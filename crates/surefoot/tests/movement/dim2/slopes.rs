//! Standing on slopes, walking them, and sliding off them.

use surefoot::{Collider2, Mover2, Reach, Shape2, Tile, TileLayer, Vec2, World2, vec2};

use super::stage::{ANY_BODY, Scene, Stage, on_every_stage};
use crate::support::Context;

/// A body dropped at `x` on ground that is level, rises from x = 0 to 96 in six pieces, and is level again.
fn hill(stage: Stage, degrees: f64, x: f64) -> Scene {
    let height = |x: f64| -x.clamp(0.0, 96.0) * degrees.to_radians().tan();
    let mut scene = stage.scene([x, height(x + 12.0) - 21.0, 12.0, 20.0]);
    scene.cells(-5..0, 0..1);
    for left in (0..11).map(|piece| f64::from(piece) * 16.0) {
        let right = left + 16.0;
        scene.polygon(&[[left, height(left)], [right, height(right)], [right, 16.0], [left, 16.0]]);
    }
    scene
}

#[test]
fn gravity_makes_no_creep_on_a_slope_within_the_limit() {
    on_every_stage(ANY_BODY, |stage| {
        for degrees in [5.0, 30.0, 44.0] {
            let _context = Context(degrees);
            let mut scene = hill(stage, degrees, 34.0);
            scene.go([0.0, 20.0]);
            let rest = scene.at();
            assert!((rest.x - 34.0).abs() <= scene.gap());
            for _ in 0..30 {
                let moved = scene.go([0.0, 3.0]);
                let (sin, cos) = degrees.to_radians().sin_cos();
                scene.assert_normal_near(moved.ground.unwrap().normal, [-sin, -cos]);
            }
            scene.assert_near(rest.into(), scene.gap());
        }
    });
}

#[test]
fn a_walker_crosses_a_hill_at_full_speed_and_never_leaves_the_ground() {
    on_every_stage(ANY_BODY, |stage| {
        for (degrees, speed, gravity) in [
            (10.0, 3.0, 0.25),
            (30.0, 2.5, 5.0),
            (44.0, 4.0, 0.25),
            (44.0, 30.0, 0.25),
            (25.0, 7.0, 0.0),
        ] {
            let mut scene = hill(stage, degrees, -40.0);
            scene.go([0.0, 20.0]);
            for speed in [speed, -speed] {
                let _context = Context((degrees, speed));
                for _ in 0..(170.0 / f64::abs(speed)) as u32 {
                    let before = scene.at();
                    let moved = scene.go([speed, gravity]);
                    assert!(
                        moved.grounded() && !moved.hit_wall(),
                        "from {before} to {}",
                        scene.at()
                    );
                    assert!(
                        (scene.at().x - before.x - speed).abs() <= scene.gap(),
                        "from {before} to {}",
                        scene.at()
                    );
                    assert!(scene.clearance() <= scene.gap(), "hovers at {}", scene.at());
                }
            }
        }
    });
}

#[test]
fn a_slope_of_exactly_the_limit_is_walkable() {
    on_every_stage(ANY_BODY, |stage| {
        let mut scene = stage.scene([-20.0, -20.0, 12.0, 20.0]);
        scene.cells(-2..0, 0..1);
        scene.polygon(&[[0.0, 0.0], [200.0, -200.0], [200.0, 0.0]]);
        for _ in 0..30 {
            assert!(scene.go([3.0, 1.0]).grounded());
        }
        assert!((scene.at().x - 70.0).abs() <= scene.gap());
    });
}

#[test]
fn a_slope_past_the_limit_cannot_be_climbed() {
    on_every_stage(ANY_BODY, |stage| {
        for (degrees, limit) in [(50.0, 45.0), (70.0, 45.0), (30.0, 20.0)] {
            let _context = Context(degrees);
            let mut scene = hill(stage, degrees, -20.0);
            scene.mover.max_slope_degrees = limit;
            scene.go([0.0, 20.0]);
            for tick in 0..30 {
                let moved = scene.go([2.0, 1.0]);
                assert!(moved.grounded() && (tick < 10 || moved.hit_wall()), "at {}", scene.at());
                assert!((scene.at().y + 20.0).abs() <= 2.0 * scene.gap(), "at {}", scene.at());
            }
        }
    });
}

#[test]
fn a_body_slides_off_a_slope_past_the_limit_even_as_it_pushes_uphill() {
    on_every_stage(ANY_BODY, |stage| {
        for push in [0.0, 2.0] {
            let mut scene = hill(stage, 60.0, 40.0);
            for _ in 0..60 {
                let before = scene.at();
                let moved = scene.go([push, 3.0]);
                assert!(scene.at().y >= before.y - scene.gap());
                assert!(!moved.grounded() || scene.at().y > -20.5, "stands at {}", scene.at());
            }
            assert!((scene.at().y + 20.0).abs() <= scene.gap(), "at {}", scene.at());
        }
    });
}

#[test]
fn running_up_a_slope_does_not_turn_into_a_jump() {
    on_every_stage(ANY_BODY, |stage| {
        let mut scene = hill(stage, 30.0, 30.0);
        scene.go([0.0, 20.0]);
        let clipped = stage.own_vector(scene.go([3.0, 1.0]).clip(stage.vector([3.0, 1.0])));
        assert!(clipped.abs_diff_eq([3.0, 0.0].into(), 1e-4), "{clipped}");
    });
}

#[test]
fn without_snap_a_runner_flies_off_a_crest() {
    on_every_stage(ANY_BODY, |stage| {
        let mut scene = hill(stage, 30.0, 100.0);
        scene.mover.snap = Reach::Off;
        assert!(scene.go([0.0, 20.0]).grounded());
        assert!(!scene.go([-30.0, 0.25]).grounded());
    });
}

#[test]
fn a_body_rests_in_a_steep_pit_and_can_jump_out() {
    on_every_stage(ANY_BODY, |stage| {
        for (left, right) in [(60.0, 60.0), (20.0, 20.0), (15.0, 70.0), (0.0, 50.0)] {
            let _context = Context((left, right));
            let mut scene = stage.scene([2.0, -20.0, 12.0, 20.0]);
            scene.polygon(&[[0.0, 100.0], [-left, 0.0], [-90.0, 0.0], [-90.0, 100.0]]);
            scene.polygon(&[[0.0, 100.0], [right, 0.0], [90.0, 0.0], [90.0, 100.0]]);
            for _ in 0..30 {
                scene.go([0.0, 6.0]);
            }
            let rest = scene.at();
            for gravity in [6.0, 0.25, 0.25, 40.0, 0.25] {
                let moved = scene.go([0.0, gravity]);
                assert!(moved.grounded(), "with gravity {gravity}");
                assert!(stage.own_vector(moved.clip(stage.vector([0.0, 5.0]))).length() < 1e-3);
                scene.assert_near(rest.into(), 6.0 * scene.gap());
            }
            assert!(!scene.go([0.0, -10.0]).grounded());
            scene.assert_near([rest.x, rest.y - 10.0], 6.0 * scene.gap());
        }
    });
}

#[test]
fn a_walker_can_keep_its_speed_along_the_slope_instead_of_across_the_map() {
    on_every_stage(ANY_BODY, |stage| {
        let mut scene = hill(stage, 40.0, 10.0);
        scene.go([0.0, 20.0]);
        scene.mover.keeps_horizontal_speed = false;
        for speed in [3.0, -3.0] {
            let start = scene.at();
            assert!((0..20).all(|_| scene.go([speed, 0.25]).grounded()));
            assert!((scene.at().distance(start) - 60.0).abs() < 0.2, "{start} to {}", scene.at());
        }
    });
}

#[test]
fn the_ground_keeps_its_slope_across_the_joints_of_slope_tiles_and_of_a_polyline() {
    let mut layer = TileLayer::new([16.0, 16.0]).unwrap();
    let wedge = Shape2::polygon([[0.0, 16.0], [16.0, 0.0], [16.0, 16.0]]).unwrap();
    let [wedge, full] = [Tile::shaped(wedge.at(Vec2::ZERO)), Tile::full()]
        .map(|tile| layer.add_tile(tile).unwrap());
    for column in 0..12 {
        layer.set([column, -1 - column], Some(wedge)).unwrap();
        layer.set([column, -column], Some(full)).unwrap();
    }
    let line = Shape2::polyline((0..=12).map(|joint| vec2(16.0, -16.0) * joint as f32)).unwrap();
    for ground in [Collider2::tiles(layer), Collider2::new(line).scenery()] {
        for shape in [Shape2::rect(12.0, 20.0), Shape2::circle(8.0), Shape2::capsule(6.0, 20.0)] {
            let (mut world, mover) = (World2::new(), Mover2::platformer());
            world.insert(ground.clone()).unwrap();
            let id = world.insert(Collider2::new(shape).feet_at([26.0, -60.0])).unwrap();
            world.move_and_slide(id, [0.0, 60.0], &mover).unwrap();
            for (speed, gravity) in [(1.0, 0.5), (-1.0, 0.5), (1.0, 0.0), (-1.0, 0.0)] {
                for _ in 0..128 {
                    let moved = world.move_and_slide(id, [speed, gravity], &mover).unwrap();
                    let normal = moved.ground.unwrap().normal;
                    assert!(
                        normal.abs_diff_eq(-Vec2::ONE.normalize(), 1e-4),
                        "{normal} at {}",
                        moved.position
                    );
                }
            }
        }
    }
}

#[test]
fn a_fast_walker_goes_over_a_crest_and_under_a_beam_as_a_slow_one_does() {
    on_every_stage(ANY_BODY, |stage| {
        for speed in [2.0, 12.0, 72.0] {
            let _context = Context(speed);
            let mut scene = stage.scene([-36.0, -20.0, 12.0, 20.0]);
            scene.polygon(&[[-64.0, 51.2], [0.0, 0.0], [0.0, 80.0], [-64.0, 80.0]]);
            scene.polygon(&[[0.0, 0.0], [80.0, 64.0], [80.0, 80.0], [0.0, 80.0]]);
            scene.polygon(&[[24.0, -80.0], [60.0, -80.0], [60.0, -16.0], [24.0, -16.0]]);
            scene.go([0.0, 40.0]);
            for _ in 0..(72.0 / speed) as u32 {
                let moved = scene.go([speed, 0.25]);
                assert!(moved.grounded() && !moved.hit_wall(), "at {}", scene.at());
            }
            assert!((scene.at().x - 36.0).abs() < 0.5, "at {}", scene.at());
        }
    });
}
