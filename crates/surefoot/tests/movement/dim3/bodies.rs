//! Bodies that block one another.

use super::stage::{Form, Setting, everywhere, floor};

#[test]
fn a_body_stops_at_another_without_pushing_or_climbing_it() {
    everywhere(|setting| {
        for form in [Form::Capsule, Form::Sphere, Form::Box] {
            let mut stage = setting.stage(&[floor()], [0.0; 3]).landed();
            let other = Setting { form, ..setting }.body([2.0, 0.0, 0.0]);
            let other = stage.world.insert(other).unwrap();
            let place = stage.world.position(other);
            stage.walk([0.1, -0.01, 0.0], 17);
            stage.expect_within(0.005, [1.4, 0.0, 0.0]);
            assert!(stage.hits.iter().any(|hit| hit.target.id == other));
            assert_eq!(stage.world.position(other), place);
        }
    });
}

#[test]
fn a_body_slides_round_a_capsule_that_it_meets_off_centre() {
    everywhere(|setting| {
        let mut stage = setting.stage(&[floor()], [0.0, 0.0, 0.4]);
        let form = Form::Capsule;
        let other = Setting { form, ..setting }.body([2.0, 0.0, 0.0]);
        stage.world.insert(other).unwrap();
        stage.walk([0.1, -0.01, 0.0], 50);
        let feet = stage.feet();
        assert!(feet.x > 4.0 && (0.59..0.7).contains(&feet.z), "{feet}");
    });
}

#[test]
fn a_crowd_that_presses_to_one_point_never_overlaps() {
    everywhere(|setting| {
        let mut stage = setting.stage(&[floor()], [0.0; 3]);
        let forms = [Form::Capsule, Form::Box, Form::Sphere];
        let crowd: Vec<_> = (0..9u8)
            .map(|index| {
                let form = forms[usize::from(index % 3)];
                let (z, x) = libm::sincosf(f32::from(index) * 0.7);
                let body = Setting { form, ..setting }.body([2.0 * x, 0.0, 2.0 * z]);
                (stage.world.insert(body).unwrap(), [-0.06 * x, -0.01, -0.06 * z])
            })
            .collect();
        for (body, wish) in crowd.repeat(50) {
            stage.body = body;
            assert_eq!(stage.go(wish).recovery.length(), 0.0);
        }
    });
}

#[test]
fn bodies_whose_layers_do_not_meet_pass_through_each_other() {
    everywhere(|setting| {
        let mut stage = setting.stage(&[floor()], [0.0; 3]);
        let other = setting.body([1.0, 0.0, 0.0]).mask(2);
        stage.world.insert(other).unwrap();
        stage.walk([2.0, -0.01, 0.0], 1);
        stage.expect([2.0, 0.0, 0.0]);
    });
}
