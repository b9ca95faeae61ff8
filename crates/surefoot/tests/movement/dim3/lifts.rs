//! Lifts, turntables and crushers, and the rest of what 3D shares with a 2D platformer.

use surefoot::{Filter, Mover3, Pushes3, Reach, Rotation3, Vec3, vec3};

use super::stage::{Stage, bar, block, everywhere, floor, ramp};

/// Moves the first solid of the stage, after which the body must be free or crushed.
#[track_caller]
fn drive(stage: &mut Stage, delta: [f32; 3], turn: Rotation3) -> Pushes3 {
    let (world, mut pushes) = (&mut stage.world, Pushes3::new());
    let (solid, delta) = (world.ids().next().unwrap(), stage.setting.vector(delta));
    world.move_and_turn_solid(solid, delta, turn, &stage.mover, &mut pushes).unwrap();
    let placed = world.shape(stage.body).unwrap().clone().at(world.position(stage.body).unwrap());
    let placed = placed.rotated(world.rotation(stage.body).unwrap());
    let is_inside = world.any_overlapping(&placed, Filter::SOLIDS.except(stage.body)).unwrap();
    assert!(!is_inside || pushes.crushed().count() == 1, "inside at {}", stage.feet());
    pushes
}

#[test]
fn an_idle_rider_neither_bounces_on_a_lift_nor_drifts() {
    everywhere(|setting| {
        let slab = block(-2.0..2.0, -0.2..0.0, -2.0..2.0);
        let mut stage = setting.stage(&[slab], [0.0, 0.1, 0.0]).landed();
        let solid = stage.world.ids().next().unwrap();
        let start = stage.world.position(solid).unwrap().y;
        for tick in 0..400 {
            drive(
                &mut stage,
                [0.0, if tick < 200 { 0.05 } else { -0.05 }, 0.0],
                Rotation3::IDENTITY,
            );
            stage.walk([0.0, -0.003, 0.0], 1);
            let top = (stage.world.position(solid).unwrap().y - start) / setting.scale();
            stage.expect_within(setting.gap(), [0.0, top, 0.0]);
        }
    });
}

#[test]
fn a_rider_goes_round_with_a_turntable() {
    everywhere(|setting| {
        let table = block(-3.0..3.0, -0.2..0.0, -3.0..3.0);
        let mut stage = setting.stage(&[table], [2.0, 0.1, 0.0]).landed();
        // A mesh that was built far away turns about the origin.
        if stage
            .world
            .position(stage.world.ids().next().unwrap())
            .unwrap()
            .distance(setting.point([0.0; 3]))
            > 100.0
        {
            return;
        }
        for _ in 0..50 {
            drive(&mut stage, [0.0; 3], Rotation3::from_axis_angle(Vec3::Y, 1.8f32.to_radians()));
            stage.walk([0.0, -0.003, 0.0], 1);
        }
        stage.expect_within(0.01, [0.0, 0.0, -2.0]);
    });
}

#[test]
fn a_wall_pushes_a_body_along_the_floor_and_crushes_it_against_another() {
    everywhere(|setting| {
        let solids = [bar(-1.0..-0.5, 0.0..3.0), bar(2.0..3.0, 0.0..3.0), floor()];
        let mut stage = setting.stage(&solids, [0.0, 0.1, 0.0]).landed();
        for _ in 0..12 {
            assert_eq!(
                drive(&mut stage, [0.15, 0.0, 0.0], Rotation3::IDENTITY).crushed().count(),
                0
            );
        }
        stage.expect_within(0.005, [1.6, 0.0, 0.0]);
        let crush = drive(&mut stage, [0.15, 0.0, 0.0], Rotation3::IDENTITY)[0].crush.unwrap();
        assert!(stage.world.ids().take(2).eq([crush.by.id, crush.against.id]));
        stage.expect_within(0.005, [1.7, 0.0, 0.0]);
    });
}

#[test]
fn a_runner_slips_past_the_edge_of_a_doorway() {
    everywhere(|setting| {
        let solids = [floor(), block(1.0..1.5, 0.0..3.0, 0.25..5.0)];
        let mut stage = setting.stage(&solids, [0.0, 0.1, 0.0]).landed();
        stage.mover.corner = Reach::Distance(0.1 * setting.scale());
        stage.walk([0.1, -0.003, 0.0], 30);
        stage.expect_within(0.01, [3.0, 0.0, -0.05]);
    });
}

#[test]
fn a_walker_can_keep_its_speed_along_the_slope_instead_of_across_the_map() {
    everywhere(|setting| {
        let mut stage = setting.stage(&[ramp(-9.0..9.0, 0.0, 30.0)], [0.0, 0.5, 0.0]).landed();
        stage.mover = Mover3 { keeps_horizontal_speed: false, ..stage.mover };
        for wish in [[0.1, -0.003, 0.0], [-0.1, -0.003, 0.0], [0.06, -0.003, 0.08]] {
            let start = stage.feet();
            stage.walk(wish, 20);
            assert!(
                (stage.feet().distance(start) - 2.0).abs() < 0.01,
                "{start} to {}",
                stage.feet()
            );
        }
    });
}

#[test]
fn walls_ledges_and_drops_are_felt() {
    everywhere(|setting| {
        let solids = [bar(-0.4..9.0, -1.0..0.0), bar(0.5..9.0, 0.0..0.5)];
        let stage = setting.stage(&solids, [0.0, 0.1, 0.0]).landed();
        let (world, body, mover) = (&stage.world, stage.body, &stage.mover);
        let (forward, back) = (setting.vector([0.3, 0.0, 0.0]), setting.vector([-0.3, 0.0, 0.0]));
        assert!(world.ground_below(body, 0.0, mover).unwrap().is_some());
        assert!(world.wall_ahead(body, forward, mover).unwrap().is_some());
        assert!(world.is_drop_ahead(body, back, mover).unwrap());
        assert!(!world.is_drop_ahead(body, setting.vector([0.0, 0.0, 0.3]), mover).unwrap());
        let top = world.ledge_ahead(body, forward, mover).unwrap().unwrap().point;
        assert!(
            top.abs_diff_eq(setting.point(vec3(0.6, 0.5, 0.0)), 0.01 * setting.scale()),
            "{top}"
        );
    });
}
