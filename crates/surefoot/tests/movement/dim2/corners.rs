//! Corner correction.

use surefoot::{Mover2, Reach};

use super::stage::{ANY_BODY, Body, Scene, Stage, on_every_stage};
use crate::support::Context;

/// A body 12 wide whose right side is `overlap` under the left end of a ceiling.
fn under_a_ceiling(stage: Stage, overlap: f64) -> Scene {
    let mut scene = stage.scene([20.0 + overlap, 30.0, 12.0, 20.0]);
    scene.cells(2..5, 0..1);
    scene.mover.corner = Reach::OfHeight((3.25 / scene.height) as f32);
    scene
}

#[test]
fn a_jump_that_clips_a_corner_slips_past_at_full_speed() {
    on_every_stage(ANY_BODY, |stage| {
        for (overlap, speed) in [(1.0, 5.0), (3.0, 5.0), (3.0, 60.0), (2.0, 0.5)] {
            let _context = Context((overlap, speed));
            let mut scene = under_a_ceiling(stage, overlap);
            for _ in 0..(60.0 / speed) as u32 {
                assert!(!scene.go([0.0, -speed]).hit_ceiling());
            }
            scene.assert_near([20.0, -30.0], 2.0 * scene.tolerance());
        }
    });
}

#[test]
fn a_jump_is_stopped_by_more_than_the_reach_and_by_default() {
    on_every_stage(&[Body::Box], |stage| {
        for (overlap, is_on) in [(4.0, true), (12.0, true), (1.0, false)] {
            let mut scene = under_a_ceiling(stage, overlap);
            if !is_on {
                scene.mover = Mover2::platformer();
            }
            assert!(scene.go([0.0, -60.0]).hit_ceiling());
            scene.assert_at([20.0 + overlap, 16.0]);
        }
    });
}

#[test]
fn a_dash_slips_over_and_under_the_end_of_a_wall() {
    on_every_stage(ANY_BODY, |stage| {
        for mover in [Mover2::platformer(), Mover2::top_down()] {
            for (start, end) in [(-10.0, -12.0), (30.0, 32.0)] {
                let mut scene = stage.scene([0.0, start, 12.0, 12.0]);
                scene.cells(2..3, 0..2);
                scene.mover = Mover2 { corner: Reach::OfHeight(0.25), snap: Reach::Off, ..mover };
                assert!(!scene.go([70.0, 0.0]).hit_wall());
                scene.assert_near([70.0, end], 2.0 * scene.tolerance());
            }
        }
    });
}

#[test]
fn a_body_lands_on_the_very_end_of_a_ledge_and_is_not_shifted_off() {
    on_every_stage(&[Body::Box], |stage| {
        let mut scene = under_a_ceiling(stage, 1.0);
        scene.teleport([21.0, -40.0]);
        assert!(scene.go([0.0, 60.0]).grounded());
        scene.assert_at([21.0, -20.0]);
    });
}

#[test]
fn a_body_is_not_shifted_into_a_gap_that_is_too_narrow_or_up_a_steep_slope() {
    on_every_stage(ANY_BODY, |stage| {
        let mut scene = under_a_ceiling(stage, 1.0);
        scene.solid([0.0, 0.0, 20.75, 16.0]);
        scene.go([0.0, -60.0]);
        assert!(scene.at().y > 0.0, "{}", scene.at());

        let mut scene = stage.scene([0.0, -20.0, 12.0, 20.0]);
        scene.cells(-1..4, 0..1);
        scene.polygon(&[[20.0, 0.0], [70.0, -60.0], [70.0, 0.0]]);
        scene.mover.corner = Reach::OfHeight(1.0);
        (0..30).for_each(|_| _ = scene.go([3.0, 0.5]));
        assert!(scene.at().y > -21.0, "{}", scene.at());
    });
}
