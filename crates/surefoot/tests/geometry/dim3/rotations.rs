//! `Rotation3`, compared with glam's `f64` matrices.

use std::f32::consts::{FRAC_PI_2, TAU};

use surefoot::glam::{DQuat, Quat};
use surefoot::{Rotation3, Shape3, Vec3, vec3};

use super::figures::Dice;
use crate::support::seeds;

#[test]
fn rotations_match_matrices_however_they_are_made() {
    for seed in seeds(500) {
        let mut dice = Dice::new(1, seed);
        let (first, second, vector) = (dice.turn(), dice.turn(), dice.direction());
        let quaternion = DQuat::from_mat3(&first.matrix()).to_array();
        let length = dice.pick(&[1.0, -1.0, 3.0]);
        let quaternion = Quat::from_array(quaternion.map(|part| (part * length) as f32));
        for (rotation, matrix) in [
            (first.rotation(), first.matrix()),
            (Rotation3::from_axis_angle(first.0 * 1e-20, first.1), first.matrix()),
            (quaternion.into(), first.matrix()),
            (first.rotation().then(&second.rotation()), second.matrix() * first.matrix()),
        ] {
            let error = rotation.rotate(vector).as_dvec3().distance(matrix * vector.as_dvec3());
            assert!(error < 5e-7, "{first:?} then {second:?}: {error}");
        }
    }
}

#[test]
fn quarter_turns_are_exact() {
    let about_y = Rotation3::from_axis_angle(Vec3::Y, FRAC_PI_2);
    let half = 0.5f32.sqrt();
    assert_eq!(about_y.rotate([1.0, 2.0, 3.0]), vec3(3.0, 2.0, -1.0));
    assert_eq!(about_y, Quat::from_xyzw(0.0, half, 0.0, half).into());
    assert_eq!(Rotation3::from_axis_angle(Vec3::ONE, TAU / 3.0).rotate(Vec3::X), Vec3::Y);
    let half_turn = about_y.then(&about_y);
    assert_eq!(half_turn.then(&half_turn), Rotation3::IDENTITY);
    let bounds = Shape3::cuboid(2.0, 4.0, 6.0).at(Vec3::ZERO).rotated(about_y).bounds();
    assert_eq!(bounds.max, vec3(3.0, 2.0, 1.0));
}

#[test]
fn turning_a_little_on_every_tick_never_drifts_out_of_true() {
    let step = Rotation3::from_axis_angle([1.0, 2.0, 3.0], 0.000_443_632_98);
    let rotation = (0..100_000).fold(Rotation3::IDENTITY, |so_far, _| so_far.then(&step));
    let [x, y, z] = Vec3::AXES.map(|axis| rotation.rotate(axis));
    assert!((x.length() - 1.0).abs() < 1e-6 && x.dot(y).abs() < 1e-6);
    assert!(x.cross(y).abs_diff_eq(z, 1e-6));
}
