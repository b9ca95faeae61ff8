//! Flush pieces make one surface.

use surefoot::Mover2;

use super::stage::{ANY_BODY, on_every_stage};
use crate::support::Context;

#[test]
fn a_body_pressed_to_a_wall_of_pieces_slides_down_it() {
    on_every_stage(ANY_BODY, |stage| {
        for mover in [Mover2::top_down(), Mover2::platformer()] {
            let _context = Context(mover);
            let mut scene = stage.scene([16.0, 0.0, 16.0, 16.0]);
            scene.mover = mover;
            scene.cells(2..3, 0..21);
            for tick in 1..=100 {
                let moved = scene.go([2.0, 3.0]);
                scene.assert_near([16.0, 3.0 * f64::from(tick)], 2.0 * scene.tolerance());
                assert!(moved.hit_wall() && !moved.grounded(), "at {}", scene.at());
                for hit in &scene.hits {
                    scene.assert_normal(hit.normal, [-1.0, 0.0]);
                }
            }
        }
    });
}

#[test]
fn a_runner_keeps_its_speed_and_its_footing_over_a_floor_of_pieces() {
    on_every_stage(ANY_BODY, |stage| {
        for (speed, gravity) in [(4.0, 0.5), (1.0, 8.0), (4.0, 4.0), (50.0, 1.0), (2.0, 0.0)] {
            let _context = Context((speed, gravity));
            let mut scene = stage.scene([4.0, -20.0, 12.0, 20.0]);
            scene.cells(0..20, 0..2);
            for tick in 1..=(250.0 / speed) as u32 % 100 {
                let moved = scene.go([speed, gravity]);
                scene.assert_at([4.0 + speed * f64::from(tick), -20.0]);
                assert!(moved.grounded() && !moved.hit_wall(), "at {}: {moved:?}", scene.at());
            }
        }
    });
}

#[test]
fn a_body_pressed_to_a_ceiling_of_pieces_slides_along_it() {
    on_every_stage(ANY_BODY, |stage| {
        let mut scene = stage.scene([4.0, 16.0, 12.0, 12.0]);
        scene.cells(0..14, 0..1);
        for tick in 1..=48 {
            let moved = scene.go([4.0, -3.0]);
            scene.assert_near([4.0 + 4.0 * f64::from(tick), 16.0], 2.0 * scene.tolerance());
            assert!(moved.hit_ceiling() && !moved.hit_wall(), "at {}", scene.at());
        }
    });
}

#[test]
fn a_one_tile_body_runs_down_a_one_tile_corridor() {
    on_every_stage(ANY_BODY, |stage| {
        for (mover, gravity) in
            [(Mover2::top_down(), 0.0), (Mover2::platformer(), 0.0), (Mover2::platformer(), 1.0)]
        {
            let _context = Context((mover, gravity));
            let mut scene = stage.scene([0.0, 16.0, 16.0, 16.0]);
            scene.mover = mover;
            scene.cells(0..11, 0..1);
            scene.cells(0..11, 2..3);
            scene.cells(10..11, 1..2);
            for tick in 1..=12 {
                scene.go([16.0, gravity]);
                scene.assert_at([16.0 * f64::from(tick.min(9)), 16.0]);
            }
        }
    });
}

#[test]
fn landing_right_on_a_seam_does_not_stop_the_run() {
    on_every_stage(ANY_BODY, |stage| {
        for x in [10.0, 16.0, 22.0] {
            let mut scene = stage.scene([x - 6.0, -20.0, 12.0, 12.0]);
            scene.cells(0..5, 0..1);
            let moved = scene.go([32.0, 16.0]);
            scene.assert_at([x + 26.0, -12.0]);
            assert!(moved.grounded() && !moved.hit_wall());
        }
    });
}

#[test]
fn the_foot_of_a_ramp_is_not_a_wall() {
    on_every_stage(ANY_BODY, |stage| {
        for mover in [Mover2::top_down(), Mover2::platformer()] {
            for press in [0.0, 0.5] {
                let _context = Context((mover, press));
                let mut scene = stage.scene([-20.0, -20.0, 12.0, 20.0]);
                scene.mover = Mover2 { step: surefoot::Reach::Off, ..mover };
                scene.cells(-2..0, 0..1);
                scene.polygon(&[[0.0, 0.0], [64.0, -16.0], [64.0, 16.0], [0.0, 16.0]]);
                for _ in 0..10 {
                    let before = scene.at();
                    scene.go([4.0, press]);
                    assert!(scene.at().x - before.x > 3.5, "stalls at {before}");
                }
            }
        }
    });
}

#[test]
fn coming_down_on_a_seam_at_a_shallow_angle_makes_no_hop_and_no_snag() {
    on_every_stage(ANY_BODY, |stage| {
        let mut scene = stage.scene([0.0, 0.0, 12.0, 20.0]);
        scene.mover = Mover2::top_down();
        scene.cells(0..6, 0..1);
        for slope in [0.001, 0.008] {
            for touchdown in 8..28 {
                let _context = Context((slope, touchdown));
                scene.teleport([0.0, -20.0 - slope * f64::from(touchdown)]);
                scene.go([60.0, 60.0 * slope]);
                scene.assert_near([60.0, -20.0], scene.gap());
            }
        }
    });
}

#[test]
fn a_body_driven_into_a_corner_rests_there_and_can_leave() {
    on_every_stage(ANY_BODY, |stage| {
        for mover in [Mover2::top_down(), Mover2::platformer()] {
            let mut scene = stage.scene([20.0, -40.0, 12.0, 20.0]);
            scene.mover = mover;
            scene.cells(0..5, 0..1);
            scene.cells(4..5, -4..0);
            scene.go([50.0, 45.0]);
            for _ in 0..10 {
                scene.assert_at([52.0, -20.0]);
                scene.go([3.0, 2.0]);
            }
            scene.go([-30.0, 2.0]);
            scene.assert_near([22.0, -20.0], 2.0 * scene.tolerance());
        }
    });
}
