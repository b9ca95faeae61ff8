//! What is refused.

use surefoot::{Colours, Error, GroundSensor, Mask, Outside, Pixels, Probes, Side};

#[test]
fn a_position_or_displacement_that_is_not_finite_or_too_large_is_refused() {
    let (probes, mask) = (Probes::round_box(2, 2).unwrap(), Mask::filled(4, 4).unwrap());
    for bad in [f32::NAN, f32::INFINITY, -1e7] {
        for at in [[bad, 0.0], [0.0, bad]] {
            let errors = [
                probes.first(&mask, at).err(),
                probes.sides(&mask, at).err(),
                probes.hits(&mask, at).err(),
                probes.sweep(&mask, at, [1.0, 0.0]).err(),
                probes.sweep(&mask, [0.0, 0.0], at).err(),
                GroundSensor::new(4).read(&mask, at).err(),
            ];
            for error in errors {
                assert_eq!(matches!(error.unwrap(), Error::PastLimit { .. }), bad.is_finite());
            }
        }
    }
}

#[test]
fn probes_and_sensors_past_the_limit_or_on_a_side_of_the_third_dimension_are_refused() {
    assert!(Probes::new().point(Side::Front, [0, 0]).is_err());
    assert!(Probes::new().point(Side::Top, [i32::MIN, 0]).is_err());
    assert!(Probes::round_box(u32::MAX, 1).is_err());
    let (mask, usual) = (Mask::new(1, 1).unwrap(), GroundSensor::new(1));
    for sensor in [
        GroundSensor::new(u32::MAX),
        GroundSensor { spread: u32::MAX, ..usual },
        GroundSensor { side: Side::Back, ..usual },
    ] {
        assert!(sensor.read(&mask, [0.0, 0.0]).is_err());
    }
}

#[test]
fn a_rule_that_the_image_cannot_answer_is_refused() {
    assert!(Pixels::rgba(&[0; 4], 1, 1).unwrap().backdrop(Colours::index(0)).is_err());
    assert!(Pixels::indexed(&[0], 1, 1).unwrap().backdrop(Colours::OPAQUE).is_err());
}

#[test]
fn an_image_with_no_pixels_has_nothing_to_repeat() {
    let backdrop = Pixels::rgba(&[], 0, 0).unwrap().backdrop(Colours::OPAQUE).unwrap();
    let probes = Probes::round_box(2, 2).unwrap();
    assert_eq!(probes.first(&backdrop.outside(Outside::Wrap), [0.0, 0.0]), Ok(None));
}
