//! Convex hulls of more points than the reference can take.

use surefoot::{Shape3, Vec3, vec3};

use super::checks::{check_contact, check_sweep};
use super::figures::{Dice, Figure};
use crate::geometry::blobs::check_distance;
use crate::geometry::support::Faults;
use crate::support::seeds;

#[test]
fn a_lattice_of_repeated_points_in_any_order_makes_a_plain_box() {
    let mut faults = Faults::default();
    for seed in seeds(24) {
        let mut dice = Dice::new(seed, 0);
        let point =
            |index: u16| Vec3::from([1, 7, 49].map(|step| f32::from(index / step % 7) - 3.0));
        let mut points: Vec<_> = (0..2 * 343).map(|index| point(index) * dice.unit).collect();
        dice.rng.shuffle(&mut points);
        let mut cube =
            Figure::cuboid(Vec3::splat(6.0 * dice.unit)).at(dice.origin).turned(dice.turn());
        cube.shape = Shape3::convex_hull(points).unwrap();
        for _ in 0..20 {
            let (probe, delta) =
                (dice.probe().at(dice.origin + dice.vector(6.0)), dice.displacement(8.0));
            let (a, b, own, other) = (probe.blobs(), cube.blobs(), probe.placed(), cube.placed());
            let scene = (&probe, delta, &cube);
            faults.note(check_contact(&a, &b, own.contact(&other).unwrap()), scene);
            faults.note(check_distance(&a, &b, own.distance(&other).unwrap()), scene);
            faults.note(
                check_sweep(&a, delta.as_dvec3(), &b, own.sweep(delta, &other).unwrap()),
                scene,
            );
        }
    }
    faults.assert_none();
}

#[test]
fn a_hull_of_many_points_reaches_exactly_as_far_as_they_do() {
    for seed in seeds(4) {
        let mut dice = Dice::new(1, seed);
        let on_a_ball = |dice: &mut Dice| dice.direction() * 3.0;
        let on_a_drum = |dice: &mut Dice| {
            (dice.direction().with_y(0.0).normalize() * 3.0).with_y(dice.pick(&[-1.0, 1.0]))
        };
        let point = [on_a_ball, on_a_drum][seed as usize % 2];
        let points: Vec<_> = (0..600).map(|_| point(&mut dice)).collect();
        let hull = Shape3::convex_hull(points.iter().copied()).unwrap().at(Vec3::ZERO);
        for &point in points.iter().step_by(7) {
            assert_eq!(hull.contains_point(point * 0.9999), Ok(true), "{point}");
            assert_eq!(hull.contains_point(point * 1.0001), Ok(false), "{point}");
            let distance = Shape3::sphere(1.0).at(point * 2.0).distance(&hull).unwrap();
            assert!((distance - (point.length() - 1.0)).abs() < 1e-5, "{point}: {distance}");
        }
        let floor = Shape3::cuboid(40.0, 2.0, 40.0).at(vec3(0.0, -11.0, 0.0));
        for turn in (0..10).map(|_| dice.slant()) {
            let heights = points.iter().map(|point| (turn.matrix() * point.as_dvec3()).y);
            let expected = 10.0 + heights.fold(f64::MAX, f64::min) as f32;
            let turned = hull.clone().rotated(turn.rotation());
            let impact = turned.sweep(Vec3::Y * -16.0, &floor).unwrap().unwrap();
            for found in [impact.fraction * 16.0, turned.distance(&floor).unwrap()] {
                assert!((found - expected).abs() < 1e-5, "{turn:?}: {found}, not {expected}");
            }
        }
    }
}
