//! The slope limit, and keeping to the ground.

use surefoot::{Reach, vec3};

use super::stage::{Setting, Stage, bar, everywhere, floor, ramp, tan};

/// A body just above a slope that rises along x: as a solid, and as a height field.
fn above_slope(setting: Setting, degrees: f32) -> [Stage; 2] {
    let feet = [0.0, 0.3 * tan(degrees) + 0.05, 0.0];
    [
        setting.stage(&[ramp(-10.0..10.0, 0.0, degrees)], feet),
        setting.field(|x, _| x * tan(degrees), feet),
    ]
}

#[test]
fn gravity_makes_no_creep_on_a_walkable_slope() {
    everywhere(|setting| {
        for stage in [5.0, 30.0, 44.5].into_iter().flat_map(|degrees| above_slope(setting, degrees))
        {
            let mut stage = stage.landed();
            let rest = stage.feet();
            stage.walk([0.0, -0.05, 0.0], 100);
            stage.expect([0.0, rest.y, 0.0]);
        }
    });
}

#[test]
fn a_walkable_slope_is_crossed_at_full_speed_in_any_direction() {
    everywhere(|setting| {
        for degrees in [20.0, 44.5] {
            for stage in above_slope(setting, degrees) {
                let mut stage = stage.landed();
                for (x, z, ticks) in [
                    (0.08, 0.0, 30),
                    (-0.07, 0.05, 60),
                    (0.0, -0.1, 20),
                    (2.0, 0.3, 3),
                    (-2.0, 0.0, 4),
                ] {
                    let end = stage.feet() + vec3(x, x * tan(degrees), z) * ticks as f32;
                    stage.walk([x, -0.005, z], ticks);
                    stage.expect_within(0.005, end);
                }
            }
        }
    });
}

#[test]
fn a_body_slides_off_a_steep_slope_even_as_it_pushes_uphill() {
    everywhere(|setting| {
        for (degrees, push) in [(46.0, 0.0), (46.0, 0.1), (70.0, 0.1)] {
            for mut stage in above_slope(setting, degrees) {
                for _ in 0..60 {
                    assert!(!stage.go([push, -0.05, 0.0]).grounded(), "{}", stage.feet());
                }
                assert!(stage.feet().y < -1.0, "{}", stage.feet());
            }
        }
    });
}

#[test]
fn a_steep_slope_is_not_climbed_by_pushing_or_by_stepping() {
    everywhere(|setting| {
        for degrees in [47.0, 60.0, 85.0] {
            for wish in
                [[0.01, -0.005, 0.0], [0.1, -0.005, 0.04], [2.0, -0.005, 0.0], [0.1, 0.0, 0.0]]
            {
                let feet = [0.6, 0.0, 0.0];
                for mut stage in [
                    setting.stage(&[floor(), ramp(1.0..3.0, 1.0, degrees)], feet),
                    setting.field(|x, _| (x - 1.0).max(0.0) * tan(degrees), feet),
                ] {
                    stage.walk(wish, 50);
                    let feet = stage.feet();
                    assert!(feet.y < 0.004 && feet.x < 1.0, "{feet} on {degrees}");
                    assert!((feet.z - 50.0 * wish[2]).abs() < 0.02, "{feet} on {degrees}");
                }
            }
        }
    });
}

#[test]
fn the_slope_limit_is_a_setting() {
    everywhere(|setting| {
        for (limit, climbs) in [(20.0, false), (65.0, true)] {
            let mut stage = setting.stage(&[floor(), ramp(1.0..9.0, 1.0, 42.0)], [0.0; 3]);
            stage.mover.max_slope_degrees = limit;
            stage.walk([0.1, -0.01, 0.0], 40);
            assert_eq!(stage.feet().y > 2.0, climbs, "{}", stage.feet());
        }
    });
}

#[test]
fn a_body_stays_grounded_over_a_hill_at_any_speed() {
    everywhere(|setting| {
        let hill = [floor(), ramp(1.0..4.0, 1.0, 35.0), ramp(4.0..7.0, 7.0, -35.0)];
        for (speed, ticks) in [(0.03, 300), (0.15, 60), (1.5, 6)] {
            let mut stage = setting.stage(&hill, [0.0; 3]);
            stage.walk([speed, -0.005, 0.0], ticks);
            stage.expect_within(0.005, [9.0, 0.0, 0.0]);
        }
    });
}

#[test]
fn a_body_stays_grounded_on_a_rolling_height_field() {
    everywhere(|setting| {
        let height = |x: f32, z: f32| 0.5 * libm::sinf(x) + 0.4 * libm::cosf(1.3 * z);
        let mut stage = setting.field(height, [-8.0, 1.5, -6.0]).landed();
        stage.walk([0.08, -0.005, 0.06], 200);
        stage.expect_within(0.01, [8.0, stage.feet().y, 6.0]);
    });
}

#[test]
fn snapping_follows_a_small_drop_but_not_a_cliff_or_a_jump() {
    everywhere(|setting| {
        let on_ledge = |height: f32| {
            setting.stage(&[floor(), bar(-2.0..1.0, 0.0..height)], [0.0, height, 0.0])
        };
        let mut stage = on_ledge(0.25);
        stage.walk([0.05, 0.0, 0.0], 40);
        stage.expect([2.0, 0.0, 0.0]);

        let mut stage = on_ledge(1.0);
        assert!(!stage.repeat([0.05, 0.0, 0.0], 40).grounded());
        assert!(stage.feet().y > 0.65, "{}", stage.feet());

        let mut stage = on_ledge(0.25);
        assert!(!stage.go([0.05, 0.02, 0.0]).grounded());
        stage.expect([0.05, 0.27, 0.0]);

        let mut stage = on_ledge(0.25);
        stage.mover.snap = Reach::Off;
        assert!(!stage.repeat([0.05, 0.0, 0.0], 40).grounded());
        stage.expect([2.0, 0.25, 0.0]);
    });
}
