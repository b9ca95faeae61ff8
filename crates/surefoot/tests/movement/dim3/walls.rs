//! Floors, walls and ceilings.

use surefoot::Vec3;

use super::stage::{Place, bar, block, everywhere, floor, slab};

#[test]
fn a_wall_met_at_a_shallow_angle_is_neither_stuck_to_nor_sunk_into() {
    everywhere(|setting| {
        for push in [0.02, 0.0005] {
            let wall = block(2.0..2.1, 0.0..5.0, -5.0..5.0);
            let mut stage = setting.stage(&[floor(), wall], [1.68, 0.0, -4.5]);
            for _ in 0..180 {
                let before = stage.feet();
                assert!(stage.go([push, -0.01, 0.05]).grounded());
                let feet = stage.feet();
                let rounding = if setting.place == Place::Far { 5e-4 } else { 1e-5 };
                assert!(feet.z - before.z > 0.049 && feet.x <= 1.7 + rounding, "{feet}");
                for hit in stage.hits.iter().filter(|hit| hit.normal.y < 0.5) {
                    let normal = setting.own_direction(hit.normal);
                    assert!(normal.abs_diff_eq(Vec3::NEG_X, 1e-5), "{normal}");
                }
            }
            stage.expect([1.7, 0.0, 4.5]);
        }
    });
}

#[test]
fn seams_in_a_floor_and_a_wall_cost_no_speed() {
    everywhere(|setting| {
        let panels = (0..12).map(|index| index as f32).flat_map(|z| {
            [
                block(-1.0..0.0, -1.0..0.0, z..z + 1.0),
                block(0.0..1.0, -1.0..0.0, z..z + 1.0),
                block(0.4..1.0, 0.0..1.0, z..z + 1.0),
                block(0.4..1.0, 1.0..3.0, z..z + 1.0),
            ]
        });
        let panels: Vec<_> = panels.collect();
        for (speed, ticks) in [(0.05, 200), (0.25, 40), (2.0, 5)] {
            let mut stage = setting.stage(&panels, [0.1, 0.0, 0.5]);
            stage.walk([0.03, -0.02, speed], ticks);
            stage.expect([0.1, 0.0, 10.5]);
        }
    });
}

#[test]
fn a_corner_holds_a_body_still_and_lets_it_go() {
    everywhere(|setting| {
        let walls = [bar(1.0..2.0, 0.0..3.0), block(-5.0..5.0, 0.0..3.0, 2.0..3.0)];
        let mut stage = setting.stage(&[floor(), walls[0], walls[1]], [0.0; 3]);
        let moved = stage.settle([0.06, -0.01, 0.05], 50);
        assert!(moved.grounded() && moved.hit_wall());
        stage.expect([0.7, 0.0, 1.7]);
        stage.walk([0.05, -0.01, -0.1], 10);
        stage.expect([0.7, 0.0, 0.7]);
    });
}

#[test]
fn no_speed_takes_a_body_through_a_thin_wall_or_floor() {
    everywhere(|setting| {
        for speed in [2.0, 50.0, 1e4] {
            let thin = [bar(-5.0..5.0, -0.01..0.0), bar(1.0..1.01, 0.0..5.0)];
            let mut stage = setting.stage(&thin, [0.0, 1.0, 0.0]);
            stage.walk([0.0, -speed, 0.0], 1);
            stage.expect([0.0; 3]);
            stage.go([speed, 0.0, 0.0]);
            assert!((stage.feet().x - 0.7).abs() < 0.003, "{}", stage.feet());
        }
    });
}

#[test]
fn a_ceiling_ends_a_jump_but_not_the_run() {
    everywhere(|setting| {
        let mut stage = setting.stage(&[floor(), bar(-5.0..5.0, 2.5..3.0)], [0.0; 3]);
        let moved = stage.go([1.0, 3.0, 0.5]);
        assert!(moved.hit_ceiling() && !moved.grounded() && !moved.hit_wall());
        stage.expect([1.0, 2.5 - setting.height(), 0.5]);
        assert!(moved.clip([1.0, 3.0, 0.5]).abs_diff_eq([1.0, 0.0, 0.5].into(), 1e-4));
    });
}

#[test]
fn a_ceiling_that_slopes_down_to_the_floor_stops_a_body_without_jitter() {
    everywhere(|setting| {
        let roof = slab(-1.0..9.0, -4.0, -5.0..5.0, |x, _| x * 0.25 - 2.0);
        let roof = roof.map(|corner| corner.with_y(-corner.y));
        let mut stage = setting.stage(&[floor(), roof], [-0.8, 0.0, 0.0]);
        assert!(stage.settle([0.1, -0.01, 0.0], 80).grounded());
        let stopped = stage.feet();
        assert!((0.4..5.7).contains(&stopped.x), "{stopped}");
        stage.walk([0.05, -0.01, 0.1], 10);
        stage.walk([-0.1, -0.01, 0.0], 10);
        stage.expect_within(0.02, [stopped.x - 1.0, 0.0, 1.0]);
    });
}

#[test]
fn a_body_walks_down_a_corridor_that_it_barely_fits() {
    everywhere(|setting| {
        let top = setting.height() + 0.004;
        let sides = [
            floor(),
            bar(-1.0..-0.302, 0.0..3.0),
            bar(0.302..1.0, 0.0..3.0),
            bar(-1.0..1.0, top..3.0),
        ];
        let mut stage = setting.stage(&sides, [0.0, 0.001, 0.0]);
        for push in [0.05, -0.05, 0.0] {
            stage.walk([push, -0.01, 0.1], 20);
        }
        stage.expect_within(0.004, [0.0, 0.0, 6.0]);
    });
}
