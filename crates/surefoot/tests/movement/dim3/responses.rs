//! Each response to a wall at x = 1.3, which a move of (2, 0, 1) meets halfway.

use surefoot::{Response, Target, Vec3};

use super::stage::{Setting, Stage, bar, everywhere, floor};

const WISH: Vec3 = Vec3::new(2.0, 0.0, 1.0);

/// Clear of the floor, which some responses would let the body sink into.
const ALOFT: Vec3 = Vec3::new(0.0, 0.05, 0.0);

fn before_wall(setting: Setting, response: Response) -> Stage {
    let mut stage = setting.stage(&[floor(), bar(1.3..1.5, 0.0..3.0)], ALOFT);
    stage.mover.response = response;
    stage
}

#[test]
fn each_response_leaves_the_body_and_its_velocity_as_it_says() {
    everywhere(|setting| {
        for (response, feet, velocity) in [
            (Response::Slide, [1.0, 0.0, 1.0], [0.0, 0.0, 1.0]),
            (Response::Stop, [1.0, 0.0, 0.5], [0.0; 3]),
            (Response::Revert, [0.0; 3], [0.0; 3]),
            (Response::Bounce, [0.0, 0.0, 1.0], [-2.0, 0.0, 1.0]),
            (Response::PassThrough, WISH.into(), WISH.into()),
            (Response::Ignore, WISH.into(), WISH.into()),
        ] {
            let mut stage = before_wall(setting, response);
            let moved = stage.go(WISH);
            stage.expect_within(3.0 * setting.gap(), ALOFT + Vec3::from(feet));
            let left = moved.clip(setting.vector(WISH));
            assert!(left.abs_diff_eq(setting.vector(velocity), 1e-3 * setting.scale()), "{left}");
            assert_eq!(moved.first_hit.is_none(), response == Response::Ignore);
            if let Some(hit) = moved.first_hit {
                assert!((hit.fraction - 0.5).abs() < 1e-3, "{hit:?}");
                assert!(setting.own_direction(hit.normal).abs_diff_eq(Vec3::NEG_X, 1e-4));
            }
        }
    });
}

#[test]
fn reverting_restores_the_very_same_position_and_spares_a_free_move() {
    everywhere(|setting| {
        let mut stage = before_wall(setting, Response::Revert);
        let free = stage.go([0.123, 0.1, 0.456]);
        stage.expect([0.123, 0.15, 0.456]);
        assert_eq!(stage.go(WISH).position, free.position);
    });
}

#[test]
fn a_response_can_be_chosen_for_each_thing() {
    everywhere(|setting| {
        let mut stage = before_wall(setting, Response::Slide);
        let wall = stage.world.ids().nth(1).unwrap();
        let respond = |target: &Target| {
            if target.id == wall { Response::PassThrough } else { Response::Slide }
        };
        let (wish, steering) = (setting.vector([2.0, -0.1, 1.0]), stage.mover.responding(&respond));
        let moved = stage.world.move_with_hits(stage.body, wish, steering, &mut stage.hits);
        assert!(moved.unwrap().grounded());
        assert!(stage.hits.iter().any(|hit| hit.target.id == wall));
        stage.expect(WISH);
    });
}
