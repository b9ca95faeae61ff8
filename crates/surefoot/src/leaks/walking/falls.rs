//! From the many falls of a roam to one leak for each hole or edge.

use rustc_hash::FxHashSet;

use super::roam::{Fall, Roam};
use super::walker::Walker;
use crate::leaks::Leak;
use crate::leaks::squares::overlapping;
use crate::math::{Direction, Vector};
use crate::{Result, Space};

/// Falls that are within so many of the body's widths of each other, seen from above, are one leak.
const NEAR: f64 = 2.0;

pub fn leaks<V: Space>(walker: &Walker<V>, roam: &Roam<V>) -> Result<Vec<Leak<V>>> {
    let (up, mut seen) = (walker.up, FxHashSet::default());
    let falls: Vec<_> =
        roam.falls.iter().filter(|fall| seen.insert(walker.patch(fall.at.across(up)))).collect();
    // The two sides of a chasm are one leak.
    let across: Vec<_> = (0..)
        .zip(&falls)
        .filter_map(|(index, fall)| Some((index, far_side(walker, fall)?)))
        .collect();
    let points = falls.iter().map(|fall| fall.at).chain(across.iter().map(|&(_, point)| point));
    let side = NEAR * walker.level.width;
    let mut groups = overlapping::<V>(points.map(|point| (point.across(up), side)))?;
    for (far, &(near, _)) in (falls.len()..).zip(&across) {
        groups.join(near, far);
    }
    let firsts = groups.split(falls).into_iter().map(|group| group[0]);
    let leak =
        |fall: &Fall<V>| Leak { position: walker.feet(fall.at), moves: roam.moves(&fall.out) };
    Ok(firsts.map(leak).collect())
}

/// The last position over nothing, straight on from a fall, if the level goes on beyond it.
fn far_side<V: Space>(walker: &Walker<V>, fall: &Fall<V>) -> Option<V::Precise> {
    let (mut at, stride) = (fall.at, fall.heading * walker.level.width);
    while stride != V::Precise::ZERO && walker.is_at_hand(at) {
        if !walker.level.is_free(at, at + stride) || !walker.is_over_nothing(at + stride) {
            return Some(at);
        }
        at += stride;
    }
    None
}
