//! Starting inside something.

use surefoot::Vec3;

use super::stage::{bar, everywhere, floor};

#[test]
fn a_body_sunk_in_the_floor_rises_and_still_makes_its_move() {
    everywhere(|setting| {
        for depth in [0.005, 0.1, 0.25] {
            let mut stage = setting.stage(&[floor()], [0.0, -depth, 0.0]);
            let moved = stage.go([0.1, -0.01, 0.0]);
            stage.expect([0.1, 0.0, 0.0]);
            assert!(moved.grounded() && stage.hits[0].started_inside());
            assert!((moved.recovery.y / setting.scale() - depth).abs() < 0.003);
            assert_eq!(stage.go([0.1, -0.01, 0.0]).recovery, Vec3::ZERO);
        }
    });
}

#[test]
fn a_body_in_a_corner_leaves_both_wall_and_floor_without_being_asked_to_move() {
    everywhere(|setting| {
        let mut stage = setting.stage(&[floor(), bar(1.0..3.0, 0.0..4.0)], [0.8, -0.05, 0.0]);
        stage.go([0.0; 3]);
        stage.expect([0.7, 0.0, 0.0]);
    });
}

#[test]
fn a_body_sunk_to_the_knees_comes_out_on_top() {
    everywhere(|setting| {
        let depth = setting.height() * 0.3;
        let mut stage = setting.stage(&[bar(-20.0..20.0, -5.0..0.0)], [0.0, -depth, 0.0]);
        stage.walk([0.0, -0.01, 0.0], 1);
        stage.expect([0.0; 3]);
    });
}

#[test]
fn a_body_in_a_slot_too_narrow_for_it_ends_free_and_near() {
    everywhere(|setting| {
        let sides = [floor(), bar(-3.0..-0.25, 0.0..0.5), bar(0.25..3.0, 0.0..0.5)];
        let mut stage = setting.stage(&sides, [0.0; 3]);
        stage.go([0.0, -0.01, 0.0]);
        assert!(stage.feet().length() < 0.6 && stage.feet().y > 0.0, "{}", stage.feet());
    });
}
