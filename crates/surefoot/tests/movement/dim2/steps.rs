//! Walking up steps and keeping to the ground down them. The body is 12 by 20 unless it is a circle.

use surefoot::Reach;

use super::stage::{ANY_BODY, Body, Scene, Stage, on_every_stage};
use crate::support::Context;

/// A body at `x` on a floor, and a step from x = 48 on. The mover's limit is 5.
fn kerb(stage: Stage, x: f64, height: f64) -> Scene {
    let mut scene = stage.scene([x, -20.0, 12.0, 20.0]);
    let reach = Reach::OfHeight((5.0 / scene.height) as f32);
    (scene.mover.step, scene.mover.snap) = (reach, reach);
    scene.cells(0..12, 0..1);
    scene.solid([48.0, -height, 144.0, height]);
    scene
}

#[test]
fn a_step_within_the_limit_is_climbed_at_any_speed() {
    on_every_stage(ANY_BODY, |stage| {
        for height in [0.5, 3.0, 5.0] {
            for (start, speed, ticks) in [(20.0, 2.0, 20), (20.0, 100.0, 1), (35.75, 0.125, 110)] {
                let _context = Context((height, speed));
                let mut scene = kerb(stage, start, height);
                for _ in 0..ticks {
                    assert!(scene.go([speed, 0.5]).grounded(), "at {}", scene.at());
                }
                let end = [start + speed * f64::from(ticks), -20.0 - height];
                scene.assert_near(end, 3.0 * scene.tolerance());
            }
        }
    });
}

#[test]
fn a_step_is_climbed_from_rest_against_it_at_a_crawl() {
    on_every_stage(ANY_BODY, |stage| {
        let mut scene = kerb(stage, 20.0, 3.0);
        let step = std::mem::replace(&mut scene.mover.step, Reach::Off);
        scene.go([30.0, 0.0]);
        scene.mover.step = step;
        let start = scene.at();
        for _ in 0..100 {
            assert!(scene.go([0.004, 0.5]).grounded(), "at {}", scene.at());
        }
        let way = scene.at() - start;
        assert!(way.x > 0.3 && way.y < -0.3, "{way}");
    });
}

#[test]
fn a_step_past_the_limit_is_a_wall() {
    on_every_stage(ANY_BODY, |stage| {
        for (height, speed) in [(5.5, 2.0), (5.5, 40.0), (8.0, 1.0), (8.0, 9.0)] {
            let _context = Context((height, speed));
            let mut scene = kerb(stage, 30.0, height);
            for tick in 0..15 {
                let moved = scene.go([speed, 0.5]);
                assert!(moved.grounded() && (tick < 8 || moved.hit_wall()), "at {}", scene.at());
            }
            assert!(
                scene.at().x < 36.1 + scene.gap()
                    && (scene.at().y + 20.0).abs() <= 2.0 * scene.tolerance(),
                "at {}",
                scene.at()
            );
        }
    });
}

#[test]
fn a_low_ceiling_stops_a_step_only_if_the_body_does_not_fit() {
    on_every_stage(ANY_BODY, |stage| {
        for spare in [0.25, -0.25] {
            let _context = Context(spare);
            let mut scene = kerb(stage, 20.0, 2.0);
            scene.solid([0.0, -scene.height - 2.0 - spare - 10.0, 192.0, 10.0]);
            for _ in 0..40 {
                assert!(scene.go([1.0, 0.5]).grounded(), "at {}", scene.at());
            }
            if spare > 0.0 {
                scene.assert_near([60.0, -22.0], 3.0 * scene.tolerance());
            } else if stage.body == Body::Box {
                scene.assert_at([36.0, -20.0]);
            } else {
                assert!(scene.at().x < 42.0, "at {}", scene.at());
            }
        }
    });
}

#[test]
fn a_flight_of_stairs_is_walked_up_and_down_without_leaving_the_ground() {
    on_every_stage(ANY_BODY, |stage| {
        for (speed, ticks) in [(2.0, 50), (5.0, 20), (100.0, 1)] {
            let _context = Context(speed);
            let mut scene = kerb(stage, 20.0, 4.0);
            for stair in [1.0, 2.0, 3.0, 4.0, 5.0] {
                scene.solid([48.0 + 8.0 * stair, -4.0 - 4.0 * stair, 80.0, 4.0]);
            }
            for _ in 0..ticks {
                assert!(scene.go([speed, 0.5]).grounded(), "up at {}", scene.at());
            }
            scene.assert_near([120.0, -44.0], 8.0 * scene.tolerance());
            for _ in 0..50 {
                assert!(scene.go([-2.0, 0.5]).grounded(), "down at {}", scene.at());
            }
            scene.assert_near([20.0, -20.0], 16.0 * scene.tolerance());
        }
    });
}

#[test]
fn a_body_in_the_air_does_not_step() {
    on_every_stage(&[Body::Box], |stage| {
        let mut scene = stage.scene([30.0, -18.0, 12.0, 20.0]);
        scene.cells(3..5, 0..2);
        assert!(!scene.go([10.0, 0.0]).grounded());
        scene.assert_at([36.0, -18.0]);
    });
}

#[test]
fn a_drop_deeper_than_the_snap_is_a_fall() {
    on_every_stage(ANY_BODY, |stage| {
        for (height, is_kept) in [(5.0, true), (7.0, false)] {
            let mut scene = kerb(stage, 0.0, height);
            scene.teleport([50.0, -20.0 - height]);
            assert_eq!(scene.go([-16.0, 0.0]).grounded(), is_kept);
            scene.assert_at([34.0, if is_kept { -20.0 } else { -27.0 }]);
        }
    });
}

#[test]
fn snapping_holds_neither_a_jump_nor_a_fall() {
    on_every_stage(ANY_BODY, |stage| {
        let mut scene = kerb(stage, 10.0, 1.0);
        assert!(!scene.go([1.0, -2.0]).grounded());
        assert!(!scene.go([1.0, 1.0]).grounded());
        scene.assert_at([12.0, -21.0]);
        assert!(scene.go([1.0, 2.0]).grounded());
    });
}
