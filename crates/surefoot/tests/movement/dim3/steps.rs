//! Steps and stairs. The limit is 0.35 unless a test sets another.

use surefoot::Reach;

use super::stage::{Form, Solid, bar, block, everywhere, floor, ramp, slab, tan};

fn step(height: f32) -> Solid {
    bar(1.0..20.0, 0.0..height)
}

/// Ten stairs from x = 1, up to a landing at a height of 2.
fn flight() -> Vec<Solid> {
    let stair = |index: u8| {
        let index = f32::from(index);
        bar(1.0 + 0.3 * index..20.0, 0.2 * index..0.2 * (index + 1.0))
    };
    (0..10).map(stair).chain([floor()]).collect()
}

#[test]
fn a_step_within_the_limit_is_climbed_at_any_speed() {
    everywhere(|setting| {
        for height in [0.02, 0.15, 0.34] {
            for (speed, ticks) in [(0.002, 400), (0.08, 10), (2.0, 2)] {
                let mut stage = setting.stage(&[floor(), step(height)], [0.69, 0.0, 0.0]);
                stage.walk([speed, -0.005, 0.0], ticks);
                stage.expect_within(0.01, [0.69 + speed * ticks as f32, height, 0.0]);
            }
        }
    });
}

#[test]
fn a_kerb_at_the_foot_of_a_slope_is_climbed_at_any_speed() {
    everywhere(|setting| {
        for (speed, ticks) in [(0.02, 150), (0.3, 10), (1.5, 2)] {
            let slope = ramp(1.0..9.0, 1.0 - 0.11 / tan(40.0), 40.0);
            let mut stage = setting.stage(&[floor(), slope], [0.0; 3]);
            stage.mover.step = Reach::Distance(0.14 * setting.scale());
            stage.walk([speed, -0.005, 0.0], ticks);
            assert!(stage.feet().x > 2.9, "{} at {speed}", stage.feet());
        }
    });
}

#[test]
fn a_step_is_climbed_diagonally_without_turning_aside() {
    everywhere(|setting| {
        for (x, z) in [(0.05, 0.05), (0.015, 0.08), (0.5, 0.1)] {
            let ticks = (1.5f32 / x).round();
            let mut stage = setting.stage(&[floor(), step(0.25)], [0.0; 3]);
            stage.walk([x, -0.005, z], ticks as usize);
            stage.expect_within(0.02, [1.5, 0.25, z * ticks]);
        }
    });
}

#[test]
fn a_step_above_the_limit_is_never_climbed() {
    everywhere(|setting| {
        for (limit, height) in [(0.35, 0.36), (0.35, 0.6), (0.1, 0.13)] {
            for wish in [[0.005, -0.005, 0.0], [0.08, -0.005, 0.03], [2.0, -0.005, 0.0]] {
                let mut stage = setting.stage(&[floor(), step(height)], [0.6, 0.0, 0.0]);
                stage.mover.step = Reach::Distance(limit * setting.scale());
                stage.walk(wish, 80);
                let feet = stage.feet();
                assert!(feet.x < 0.8 && feet.y < 0.004, "{feet} at {height}");
            }
        }
    });
}

#[test]
fn stairs_are_walked_up_and_down_without_leaving_the_ground() {
    everywhere(|setting| {
        for (speed, ticks) in [(0.02, 300), (0.1, 60), (0.3, 20), (2.0, 3)] {
            let mut stage = setting.stage(&flight(), [0.0; 3]);
            stage.walk([speed, -0.005, 0.0], ticks);
            stage.expect_within(0.03, [6.0, 2.0, 0.0]);
            if speed < 1.0 {
                stage.walk([-speed, -0.005, 0.0], ticks);
                stage.expect_within(0.03, [0.0; 3]);
            }
        }
    });
}

#[test]
fn stairs_are_climbed_while_pressing_against_a_wall() {
    everywhere(|setting| {
        let mut solids = flight();
        solids.push(block(-5.0..20.0, 0.0..6.0, 0.4..1.0));
        for (speed, push) in [(0.05, 0.01), (0.05, 0.05), (0.02, 0.08)] {
            let mut stage = setting.stage(&solids, [0.0; 3]);
            stage.walk([speed, -0.005, push], (5.0f32 / speed).round() as usize);
            stage.expect_within(0.03, [5.0, 2.0, 0.1]);
        }
    });
}

#[test]
fn a_kerb_that_runs_up_a_ramp_is_crossed_at_speed() {
    everywhere(|setting| {
        let lane = |x, kerb: f32| slab(x, -9.0, -9.0..9.0, |_, z| z / 2.0 + kerb);
        let lanes = [lane(-9.0..1.0, 0.0), lane(1.0..9.0, 0.072)];
        let mut stage = setting.stage(&lanes, [0.0, 1.0, 0.0]).landed();
        stage.mover.step = Reach::OfHeight(0.2);
        stage.walk([0.9, -0.005, 0.8], 3);
        stage.expect_within(0.02, [2.7, stage.feet().y, 2.4]);
    });
}

#[test]
fn a_step_beyond_a_dip_is_climbed_within_one_fast_move() {
    everywhere(|setting| {
        let solids = [floor(), bar(-2.0..-0.2, 0.0..0.1), step(0.3)];
        let mut stage = setting.stage(&solids, [-0.4, 0.1, 0.0]);
        stage.walk([2.0, -0.005, 0.0], 1);
        stage.expect_within(0.01, [1.6, 0.3, 0.0]);
    });
}

#[test]
fn a_body_rests_on_the_edge_of_a_stair() {
    everywhere(|setting| {
        for x in [0.95, 0.85, 0.76] {
            let mut stage = setting.stage(&[floor(), step(0.25)], [x, 1.0, 0.0]).landed();
            assert!(stage.settle([0.0, -0.01, 0.0], 1).grounded());
            stage.expect([x, stage.feet().y, 0.0]);
        }
    });
}

#[test]
fn a_low_ceiling_allows_a_step_that_the_body_fits_through() {
    everywhere(|setting| {
        let under = |room: f32, x: f32| {
            let ceiling = bar(-5.0..20.0, setting.height() + room..3.0);
            let mut stage = setting.stage(&[floor(), step(0.15), ceiling], [x, 0.0, 0.0]);
            stage.mover.step = Reach::Distance(0.5 * setting.scale());
            stage
        };
        let mut stage = under(0.16, 0.0);
        stage.walk([0.05, 0.0, 0.0], 60);
        stage.expect_within(0.01, [3.0, 0.15, 0.0]);

        let mut stage = under(0.16, 0.7);
        stage.walk([0.002, 0.0, 0.0], 250);
        stage.expect_within(0.01, [1.2, 0.15, 0.0]);

        let mut stage = under(0.14, 0.0);
        stage.walk([0.05, 0.0, 0.0], 60);
        assert!(stage.feet().x < 0.94, "{}", stage.feet());
        if setting.form == Form::Box {
            stage.expect([0.7, 0.0, 0.0]);
        }
    });
}

#[test]
fn a_body_in_the_air_does_not_step() {
    everywhere(|setting| {
        let mut stage = setting.stage(&[floor(), step(1.0)], [0.6, 0.68, 0.0]);
        stage.repeat([0.1, -0.005, 0.0], 10);
        stage.expect([0.7, 0.63, 0.0]);
    });
}
