//! Changing a body's height.

use surefoot::{Collider2, Mover2, Shape2, World2, vec2};

use super::stage::{Form, Stage, bar, everywhere, floor, ramp};

fn resize(stage: &mut Stage, height: f32) -> bool {
    let before = stage.world.feet(stage.body).unwrap();
    let scale = stage.setting.scale();
    let has_room = stage.world.try_set_height(stage.body, height * scale).unwrap();
    let after = stage.world.feet(stage.body).unwrap();
    assert!(after.abs_diff_eq(before, stage.setting.gap() * scale / 2.0), "{before} {after}");
    has_room
}

#[test]
fn a_body_crouches_through_a_tunnel_and_stands_only_beyond_it() {
    everywhere(|setting| {
        let mut stage = setting.stage(&[floor(), bar(1.0..3.0, 1.2..3.0)], [0.0; 3]);
        assert!(resize(&mut stage, 1.0));
        stage.walk([0.1, -0.01, 0.0], 20);
        assert!(!resize(&mut stage, 1.8) && !resize(&mut stage, 1.21));
        assert!(resize(&mut stage, 1.19));
        stage.walk([0.1, -0.01, 0.0], 20);
        assert!(resize(&mut stage, 1.8));
        stage.walk([-0.1, -0.01, 0.0], 20);
        assert!((stage.feet().x - 3.3).abs() < 0.003, "{}", stage.feet());
    });
}

#[test]
fn crouching_over_and_over_on_a_slope_by_a_wall_moves_nothing() {
    everywhere(|setting| {
        let solids = [ramp(-5.0..5.0, 0.0, 20.0), bar(1.0..2.0, 0.0..5.0)];
        let mut stage = setting.stage(&solids, [0.0, 0.5, 0.0]).landed();
        stage.walk([0.1, -0.01, 0.0], 10);
        let rest = stage.feet();
        let other = if setting.form == Form::Sphere { 1.7 } else { 0.7 };
        for height in [other, setting.height()].repeat(50) {
            assert!(resize(&mut stage, height));
            stage.walk([0.0, -0.01, 0.0], 1);
        }
        stage.expect(rest);
    });
}

#[test]
fn a_bad_height_is_refused_and_changes_nothing() {
    everywhere(|setting| {
        let mut stage = setting.stage(&[floor()], [0.0; 3]);
        let bounds = stage.world.bounds(stage.body).unwrap();
        for height in [f32::NAN, f32::INFINITY, -1.0] {
            assert!(stage.world.try_set_height(stage.body, height).is_err());
        }
        assert_eq!(stage.world.bounds(stage.body).unwrap(), bounds);
    });
}

#[test]
fn in_2d_a_body_grows_until_it_exactly_fills_a_gap() {
    for shape in [Shape2::rect(8.0, 10.0), Shape2::capsule(4.0, 10.0)] {
        let mut world = World2::new();
        let slab = |y: f32| Collider2::rect(100.0, 4.0).top_left_at([0.0, y]).scenery();
        world.insert(slab(100.0)).unwrap();
        world.insert(slab(86.0).one_way([0.0, -1.0])).unwrap();
        world.insert(slab(80.0)).unwrap();
        let body = world.insert(Collider2::new(shape).feet_at([50.0, 100.0])).unwrap();
        for (height, fits) in [(16.5, false), (16.0, true), (9.0, true), (30.0, false)] {
            assert_eq!(world.try_set_height(body, height), Ok(fits));
            assert_eq!(world.feet(body), Ok(vec2(50.0, 100.0)));
        }
        assert_eq!(world.bounds(body).unwrap().size(), vec2(8.0, 9.0));
        let moved = world.move_and_slide(body, [1.0, 1.0], &Mover2::platformer());
        assert!(moved.unwrap().grounded());
    }
}
