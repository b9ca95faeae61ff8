//! What follows from a reference in any dimension. A whole shape is the union of some blobs.

use surefoot::Space;

use super::support::{Checked, ensure};

/// A convex piece, as a reference has it.
pub trait Convex: Sized {
    type Vector: Space;

    /// The distance between them or, below zero, the length of the shortest way out.
    fn gap(&self, other: &Self) -> f64;
    /// No more than the gap, and far quicker.
    fn box_gap(&self, other: &Self) -> f64;
    /// How far `f32` rounding may move an answer about the two.
    fn tolerance(&self, other: &Self) -> f64;
    fn pushed(&self, normal: Self::Vector, depth: f32) -> Self;
}

pub fn each_pair<'a, B>(a: &'a [B], b: &'a [B]) -> impl Iterator<Item = (&'a B, &'a B)> {
    a.iter().flat_map(move |a| b.iter().map(move |b| (a, b)))
}

/// The least gap between any two of their blobs.
pub fn gap<B: Convex>(a: &[B], b: &[B]) -> f64 {
    let mut pairs: Vec<_> = each_pair(a, b).map(|(a, b)| (a.box_gap(b), a, b)).collect();
    pairs.sort_by(|first, second| first.0.total_cmp(&second.0));
    pairs.into_iter().fold(
        f64::INFINITY,
        |least, (bound, a, b)| {
            if bound < least { least.min(a.gap(b)) } else { least }
        },
    )
}

pub fn tolerance<B: Convex>(a: &[B], b: &[B]) -> f64 {
    (a.iter().chain(b)).fold(0.0, |most, blob| blob.tolerance(blob).max(most))
}

pub fn check_way_out<B: Convex>(a: &[B], b: &[B], normal: B::Vector, depth: f32) -> Checked {
    let freed: Vec<_> = a.iter().map(|blob| blob.pushed(normal, depth)).collect();
    let (left, tolerance) = (gap(&freed, b), tolerance(&freed, b));
    ensure!(left >= -tolerance, "normal times depth separates", normal, depth, left);
    if let ([a], [b]) = (a, b) {
        let least = -a.gap(b);
        ensure!(
            f64::from(depth) <= least + tolerance,
            "the depth between convex shapes is the least",
            depth,
            least
        );
    }
    Ok(())
}

pub fn check_distance<B: Convex>(a: &[B], b: &[B], distance: f32) -> Checked {
    let expected = gap(a, b).max(0.0);
    ensure!(
        (f64::from(distance) - expected).abs() <= tolerance(a, b),
        "the distance is the least gap",
        distance,
        expected
    );
    Ok(())
}
