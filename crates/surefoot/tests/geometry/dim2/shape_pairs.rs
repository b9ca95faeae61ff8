//! Every kind of shape against every other, with no world.

use surefoot::Vec2;

use super::checks::{check_contact, check_sweep};
use super::figures::{Dice, FAR, Figure, Kind, Numbers};
use super::reference::{Blob, around, overlap};
use crate::geometry::blobs::{Convex, check_distance};
use crate::geometry::support::{Checked, Faults, at_every_level, ensure};

const SETTINGS: [(Numbers, Vec2); 4] = [
    (Numbers::Whole, Vec2::ZERO),
    (Numbers::Whole, FAR),
    (Numbers::Float, Vec2::ZERO),
    (Numbers::Float, FAR),
];

/// Checks `rounds` scenes for each ordered pair of kinds in each setting.
fn for_every_pair(rounds: usize, check: impl Fn(&Figure, &Figure, Vec2) -> Checked) {
    let mut faults = Faults::default();
    for ((numbers, origin), seed) in SETTINGS.into_iter().zip(1..) {
        let mut dice = Dice::new(seed, numbers);
        for (first, second) in Kind::ALL.into_iter().flat_map(|a| Kind::ALL.map(|b| (a, b))) {
            for _ in 0..rounds {
                let b = dice.figure(second).at(origin + dice.vector(3.0));
                let offset = dice.vector(8.0);
                let a = dice.figure(first).at(b.position + offset);
                let aim = if dice.rng.bool() { -offset } else { Vec2::ZERO };
                let delta = aim + dice.displacement(10.0);
                faults.note(check(&a, &b, delta), (&a, &b, delta));
            }
        }
    }
    faults.assert_none();
}

#[test]
fn shapes_overlap_when_they_share_more_than_a_border() {
    for_every_pair(40, |a, b, _| {
        let (first, second) = (a.placed(), b.placed());
        let answers =
            at_every_level(|| [first.overlaps(&second).unwrap(), second.overlaps(&first).unwrap()]);
        let verdict = overlap(&a.blobs(), &b.blobs());
        ensure!(verdict.allows(answers[0]), "overlap is right", verdict);
        ensure!(answers[0] == answers[1], "overlap is mutual", answers);
        Ok(())
    });
}

#[test]
fn a_contact_is_a_way_out_and_the_shortest_between_convex_shapes() {
    for_every_pair(20, |a, b, _| {
        let (first, second) = (a.placed(), b.placed());
        let contact = at_every_level(|| first.contact(&second).unwrap());
        ensure!(
            first.overlaps(&second) == Ok(contact.is_some()),
            "contact agrees with overlap",
            contact
        );
        check_contact(&a.blobs(), &b.blobs(), contact)
    });
}

#[test]
fn distance_is_the_least_gap() {
    for_every_pair(15, |a, b, delta| {
        let a = a.clone().at(a.position + delta);
        let (first, second) = (a.placed(), b.placed());
        let distance = at_every_level(|| first.distance(&second).unwrap());
        check_distance(&a.blobs(), &b.blobs(), distance)
    });
}

#[test]
fn a_sweep_stops_where_overlap_would_begin() {
    for_every_pair(40, |a, b, delta| {
        let (first, second) = (a.placed(), b.placed());
        let impact = at_every_level(|| first.sweep(delta, &second).unwrap());
        check_sweep(&a.blobs(), delta.as_dvec2(), &b.blobs(), impact)
    });
}

#[test]
fn rays_and_points_find_every_kind_of_shape() {
    for_every_pair(20, |a, b, delta| {
        let (origin, shape, blobs) = (a.position, b.placed(), b.blobs());
        let (holds, impact) = at_every_level(|| {
            (shape.contains_point(origin).unwrap(), shape.cast_ray(origin, delta).unwrap())
        });
        let point = [Blob::point(origin.as_dvec2())];
        ensure!(overlap(&point, &blobs).allows(holds), "a shape holds its points", holds);
        check_sweep(&point, delta.as_dvec2(), &blobs, impact)
    });
}

#[test]
fn bounds_hold_the_shape_and_are_tight_unless_it_is_a_tile_layer() {
    for_every_pair(1, |a, _, _| {
        let (bounds, tight) = (a.placed().bounds(), around(&a.blobs()).unwrap());
        let spare = [tight.low - bounds.min.as_dvec2(), bounds.max.as_dvec2() - tight.high];
        let tolerance = tight.tolerance(&tight);
        ensure!(
            spare[0].min(spare[1]).min_element() >= -tolerance,
            "bounds hold the shape",
            bounds,
            spare
        );
        ensure!(
            a.local[0].tag.is_some() || spare[0].max(spare[1]).max_element() <= tolerance,
            "bounds are tight",
            bounds,
            spare
        );
        Ok(())
    });
}
