//! What the reference demands of each answer about two shapes.

use surefoot::glam::DVec3;
use surefoot::{Contact, Impact, Vec3};

use super::reference::{Blob, gap_to, meeting, moved, overlap};
use crate::geometry::blobs::{Convex, check_way_out, each_pair, gap, tolerance};
use crate::geometry::support::{Checked, Verdict, ensure};

fn is_unit(normal: Vec3) -> bool {
    (normal.length() - 1.0).abs() < 1e-6
}

pub fn check_contact(a: &[Blob], b: &[Blob], contact: Option<Contact<Vec3>>) -> Checked {
    ensure!(overlap(a, b).allows(contact.is_some()), "shapes that overlap have a contact", contact);
    let Some(Contact { normal, depth, point }) = contact else {
        return Ok(());
    };
    ensure!(is_unit(normal) && depth >= 0.0, "a contact has a unit normal and a depth", contact);
    check_way_out(a, b, normal, depth)?;
    let off = gap_to(point, b);
    ensure!(
        off.abs() <= 2.0 * tolerance(a, b),
        "a contact's point is on the surface",
        contact,
        off
    );
    Ok(())
}

/// `a` moves by `delta`.
pub fn check_sweep(a: &[Blob], delta: DVec3, b: &[Blob], impact: Option<Impact<Vec3>>) -> Checked {
    let verdict = meeting(a, delta, b);
    let Some(impact) = impact else {
        ensure!(verdict != Verdict::Yes, "a sweep finds what is in its way");
        return Ok(());
    };
    let Impact { fraction, normal, depth, .. } = impact;
    ensure!(verdict != Verdict::No, "a sweep misses what it only touches or passes", impact);
    ensure!(
        (0.0..=1.0).contains(&fraction) && is_unit(normal),
        "an impact has a fraction and a unit normal",
        impact
    );
    ensure!(
        overlap(a, b).allows(impact.started_inside()),
        "starting inside is its own answer",
        impact,
        gap(a, b)
    );
    if !impact.started_inside() {
        return check_arrival(a, delta, b, impact);
    }
    ensure!(fraction == 0.0, "a start inside is at fraction zero", impact);
    match (a, b) {
        ([_], [_]) => check_way_out(a, b, normal, depth),
        _ => Ok(()),
    }
}

/// For an impact from outside.
pub fn check_arrival(a: &[Blob], delta: DVec3, b: &[Blob], impact: Impact<Vec3>) -> Checked {
    let (travelled, normal) = (delta * f64::from(impact.fraction), impact.normal.as_dvec3());
    let there = moved(a, travelled);
    let tolerance = tolerance(&there, b);
    ensure!(
        meeting(a, travelled, b) != Verdict::Yes,
        "the way to an impact is free",
        impact,
        gap(&there, b)
    );
    let is_struck = |&(a, b): &(&Blob, &Blob)| a.box_gap(b) <= tolerance && a.gap(b) <= tolerance;
    let mut struck = each_pair(&there, b).filter(is_struck).peekable();
    ensure!(struck.peek().is_some(), "shapes touch at an impact", impact, gap(&there, b));
    ensure!(
        struck.any(|(a, b)| a.clearance(b, normal) >= -2.0 * tolerance),
        "an impact's normal is that of a surface there",
        impact
    );
    ensure!(
        normal.dot(delta) <= 1e-6 * delta.length(),
        "an impact's normal faces the motion",
        impact
    );
    let off = [gap_to(impact.point, &there), gap_to(impact.point, b)];
    ensure!(
        off.iter().all(|off| off.abs() <= 2.0 * tolerance),
        "an impact's point is on both shapes",
        impact,
        off
    );
    Ok(())
}
