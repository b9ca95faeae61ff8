//! Where two surfaces meet at an acute angle.

use surefoot::vec3;

use super::stage::{Solid, bar, everywhere, floor, slab, tan};

/// A V along z with sides of 60 degrees, whose bottom rises along z by `degrees`.
fn gully(degrees: f32) -> [Solid; 2] {
    let height = |x: f32, z: f32| x.abs() * tan(60.0) + z * tan(degrees);
    [-3.0..0.0, 0.0..3.0].map(|x| slab(x, -20.0, -10.0..10.0, height))
}

#[test]
fn a_wedge_of_walls_holds_a_body_still_and_lets_it_go() {
    everywhere(|setting| {
        for spread in [0.1, 0.4, 1.5] {
            let wall = |side: f32| {
                bar(0.0..1.0, 0.0..3.0).map(|corner| {
                    let z = corner.z / 4.0;
                    vec3(side * (corner.x + (5.0 - z) * spread), corner.y, z)
                })
            };
            for wish in [[0.0, -0.01, 0.1], [0.004, -0.01, 0.1], [0.05, -0.01, 2.0]] {
                let mut stage = setting.stage(&[floor(), wall(1.0), wall(-1.0)], [0.0; 3]);
                assert!(stage.settle(wish, 70).grounded());
                let rest = stage.feet();
                assert!(rest.x.abs() < 0.005 && rest.y < 0.004 && rest.z > 1.6, "{rest}");
                stage.walk([0.0, -0.01, -0.1], 10);
                stage.expect(rest - vec3(0.0, 0.0, 1.0));
            }
        }
    });
}

#[test]
fn a_body_stands_still_in_a_gully_with_steep_sides_and_a_gentle_bottom() {
    everywhere(|setting| {
        for degrees in [0.0, 0.5, 15.0] {
            let mut stage = setting.stage(&gully(degrees), [0.2, 1.2, 0.0]);
            assert!(stage.settle([0.0, -0.05, 0.0], 40).grounded(), "at {degrees}");
            assert!(stage.feet().x.abs() < 0.005, "{}", stage.feet());
        }
    });
}

#[test]
fn a_body_walks_both_ways_along_such_a_gully_and_can_jump_out() {
    everywhere(|setting| {
        for degrees in [0.0, 15.0] {
            let mut stage = setting.stage(&gully(degrees), [0.0, 1.0, 0.0]);
            stage.repeat([0.0, -0.05, 0.0], 30);
            for speed in [0.08, -0.08] {
                let start = stage.feet();
                stage.walk([0.0, -0.005, speed], 30);
                let gained = (stage.feet().z - start.z) / (speed * 30.0);
                assert!(gained > 0.9, "{gained} at {degrees}");
            }
            let start = stage.feet();
            assert!(!stage.go([0.0, 0.2, 0.0]).grounded());
            stage.expect(start + vec3(0.0, 0.2, 0.0));
        }
    });
}

#[test]
fn a_body_slides_down_a_steep_gully_even_as_it_pushes_up_it() {
    everywhere(|setting| {
        for push in [0.0, 0.1] {
            let mut stage = setting.stage(&gully(55.0), [0.0, 1.2, 0.0]);
            for _ in 0..80 {
                assert!(!stage.go([0.0, -0.05, push]).grounded(), "{}", stage.feet());
            }
            assert!(stage.feet().y < -0.5, "{}", stage.feet());
        }
    });
}

#[test]
fn a_body_rests_in_a_pit_of_steep_triangles() {
    everywhere(|setting| {
        let pit = |x: f32, z: f32| 1.5 * (x.abs() + z.abs());
        let mut stage = setting.field(pit, [0.3, 2.5, -0.2]);
        assert!(stage.settle([0.0, -0.1, 0.0], 60).grounded());
        assert!(stage.feet().y < 1.0, "{}", stage.feet());
    });
}
