//! What the reference demands of each answer about two shapes.

use surefoot::glam::DVec2;
use surefoot::{Contact, Impact, Vec2};

use super::reference::{Blob, moved, overlap, swept};
use crate::geometry::blobs::{Convex, check_way_out, each_pair, gap, tolerance};
use crate::geometry::support::{Checked, Verdict, ensure};

pub fn gap_to(point: Vec2, shape: &[Blob]) -> f64 {
    gap(&[Blob::point(point.as_dvec2())], shape)
}

/// Whether there is both shape and open space next to the point.
fn is_on_surface(point: Vec2, normal: Vec2, shape: &[Blob], tolerance: f64) -> bool {
    let all_round = (0..720).map(|step| DVec2::from_angle(f64::from(step).to_radians() / 2.0));
    let is_open =
        |way: DVec2| gap(&[Blob::point(point.as_dvec2() + way * 8.0 * tolerance)], shape) > 0.0;
    gap_to(point, shape) <= tolerance
        && [normal.as_dvec2()].into_iter().chain(all_round).any(is_open)
}

pub fn check_contact(a: &[Blob], b: &[Blob], contact: Option<Contact<Vec2>>) -> Checked {
    ensure!(overlap(a, b).allows(contact.is_some()), "shapes that overlap have a contact", contact);
    let Some(Contact { normal, depth, point }) = contact else {
        return Ok(());
    };
    ensure!(
        (normal.length() - 1.0).abs() < 1e-6 && depth >= 0.0,
        "a contact has a unit normal and a depth",
        contact
    );
    check_way_out(a, b, normal, depth)?;
    ensure!(
        is_on_surface(point, normal, b, tolerance(a, b)),
        "a contact's point is on the surface",
        contact
    );
    Ok(())
}

/// `a` moves by `delta`.
pub fn check_sweep(a: &[Blob], delta: DVec2, b: &[Blob], impact: Option<Impact<Vec2>>) -> Checked {
    let path = swept(a, delta);
    let Some(impact) = impact else {
        ensure!(
            overlap(&path, b) != Verdict::Yes,
            "a sweep finds what is in its way",
            gap(&path, b)
        );
        return Ok(());
    };
    let Impact { fraction, normal, point, depth } = impact;
    ensure!(
        overlap(&path, b) != Verdict::No,
        "a sweep misses what it only touches or passes",
        impact
    );
    ensure!(
        (0.0..=1.0).contains(&fraction) && (normal.length() - 1.0).abs() < 1e-6,
        "an impact has a fraction and a unit normal",
        impact
    );
    ensure!(
        overlap(a, b).allows(impact.started_inside()),
        "starting inside is its own answer",
        impact,
        gap(a, b)
    );
    if impact.started_inside() {
        ensure!(fraction == 0.0, "a start inside is at fraction zero", impact);
        return match (a, b) {
            ([_], [_]) => check_way_out(a, b, normal, depth),
            _ => Ok(()),
        };
    }

    let tolerance = tolerance(&path, b);
    let (travelled, normal) = (delta * f64::from(fraction), normal.as_dvec2());
    let deepest = gap(&swept(a, travelled), b);
    ensure!(deepest >= -tolerance, "the way to an impact is free", impact, deepest);
    let there = moved(a, travelled);
    let is_struck = |(a, b): (&Blob, &Blob)| a.box_gap(b) <= tolerance && a.gap(b) <= tolerance;
    let mut struck = each_pair(&there, b).filter(|&pair| is_struck(pair)).peekable();
    ensure!(struck.peek().is_some(), "shapes touch at an impact", impact, gap(&there, b));
    ensure!(
        struck.any(|(a, b)| a.clearance(b, normal) >= -2.0 * tolerance),
        "an impact's normal is that of a surface there",
        impact
    );
    ensure!(normal.dot(delta) <= tolerance, "an impact's normal faces the motion", impact);
    let off = [gap_to(point, &there), gap_to(point, b)];
    ensure!(
        off.iter().all(|off| off.abs() <= 2.0 * tolerance),
        "an impact's point is on both shapes",
        impact,
        off
    );
    Ok(())
}
