//! Every kind of shape against every other, with no world.

use surefoot::Vec3;

use super::checks::{check_contact, check_sweep};
use super::figures::{Dice, Figure, Kind};
use super::reference::{Blob, overlap};
use crate::geometry::blobs::check_distance;
use crate::geometry::support::{Checked, Faults, at_every_level, ensure};
use crate::support::seeds;

/// Checks scenes for each ordered pair of kinds. Two surfaces promise only to answer overlap.
fn for_every_pair(
    count: u64,
    with_two_surfaces: bool,
    check: impl Fn(&Figure, &Figure, Vec3) -> Checked,
) {
    let mut faults = Faults::default();
    let kinds = Kind::ALL.into_iter().flat_map(|a| Kind::ALL.map(|b| (a, b)));
    for ((own, other), stream) in kinds.zip(0..) {
        if own.is_surface() && other.is_surface() && !with_two_surfaces {
            continue;
        }
        for seed in seeds(count) {
            let mut dice = Dice::new(seed, stream);
            let b = dice.figure(other).at(dice.origin + dice.vector(2.0));
            let reach = dice.pick(&[1.0, 3.0, 5.0]);
            let mut a = dice.figure(own).at(b.position + dice.vector(reach));
            if dice.one_in(5) {
                // Parallel faces and edges that follow no axis.
                a.turn = b.turn;
            }
            let delta = dice.displacement(8.0);
            faults.note(check(&a, &b, delta), (seed, &a, delta, &b));
        }
    }
    faults.assert_none();
}

fn check_swept(a: &Figure, b: &Figure, delta: Vec3) -> Checked {
    let (own, other) = (a.placed(), b.placed());
    let impact = at_every_level(|| {
        if a.is_point() { other.cast_ray(a.position, delta) } else { own.sweep(delta, &other) }
    });
    check_sweep(&a.blobs(), delta.as_dvec3(), &b.blobs(), impact.unwrap()).map_err(
        |(promise, values)| (promise, format!("{values}\n  from {} by {delta}", a.position)),
    )
}

#[test]
fn overlaps_match_the_reference() {
    for_every_pair(120, true, |a, b, _| {
        let (own, other) = (a.placed(), b.placed());
        let answer = at_every_level(|| {
            if a.is_point() { other.contains_point(a.position) } else { own.overlaps(&other) }
        });
        let verdict = overlap(&a.blobs(), &b.blobs());
        ensure!(
            verdict.allows(answer.unwrap()),
            "shapes overlap if they share more than a border",
            verdict
        );
        Ok(())
    });
}

#[test]
fn contacts_give_a_way_out() {
    for_every_pair(60, false, |a, b, _| {
        let contact = at_every_level(|| a.placed().contact(&b.placed()).unwrap());
        check_contact(&a.blobs(), &b.blobs(), contact)
    });
}

#[test]
fn distances_match_the_reference() {
    for_every_pair(60, false, |a, b, delta| {
        let a = a.clone().at(a.position + delta);
        let distance = at_every_level(|| a.placed().distance(&b.placed()).unwrap());
        check_distance(&a.blobs(), &b.blobs(), distance)
    });
}

#[test]
fn sweeps_from_nearby_match_the_reference() {
    for_every_pair(60, false, check_swept);
}

#[test]
fn sweeps_that_arrive_or_pass_through_match_the_reference() {
    for_every_pair(48, false, |a, b, delta| {
        let start = a.clone().at(a.position - delta);
        check_swept(&start, b, delta)?;
        check_swept(&start, b, delta * 2.0)
    });
}

#[test]
fn a_shape_that_was_swept_to_an_impact_can_be_swept_on_from_there() {
    for_every_pair(36, false, |a, b, delta| {
        let start = a.clone().at(a.position - delta);
        let Some(impact) = start.placed().sweep(delta, &b.placed()).unwrap() else {
            return Ok(());
        };
        // Rounded, so no longer on any lattice.
        let there = a.clone().at(start.position + delta * impact.fraction).inexact();
        let along = delta.reject_from_normalized(impact.normal);
        [delta, along, -delta].into_iter().try_for_each(|next| check_swept(&there, b, next))
    });
}

#[test]
fn bounds_hold_the_shape_and_fit_all_but_turned_meshes() {
    for (kind, seed) in seeds(120).flat_map(|seed| Kind::ALL.map(|kind| (kind, seed))) {
        let mut dice = Dice::new(seed, 0);
        let figure = dice.figure(kind).at(dice.origin + dice.vector(9.0));
        let (bounds, blobs) = (figure.placed().bounds(), figure.blobs());
        let tolerance = crate::geometry::blobs::tolerance(&blobs, &[Blob::point(figure.position)]);
        for axis in 0..3 {
            let below = blobs.iter().map(|blob| blob.low[axis] - f64::from(bounds.min[axis]));
            let above = blobs.iter().map(|blob| f64::from(bounds.max[axis]) - blob.high[axis]);
            for spare in [below.fold(f64::MAX, f64::min), above.fold(f64::MAX, f64::min)] {
                assert!(spare >= -tolerance, "{figure:?}");
                assert!(spare <= tolerance || kind.is_surface(), "{figure:?}");
            }
        }
    }
}
