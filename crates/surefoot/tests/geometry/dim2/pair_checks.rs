//! What the reference demands of a world's pairs, at rest and swept.

use std::collections::BTreeMap;

use surefoot::glam::DVec2;
use surefoot::{ColliderId, Impact, Pairs2, Role, SweptPair, SweptPairs2, Vec2};

use super::checks::check_sweep;
use super::model::{Entry, Model};
use super::reference::{Blob, moved, overlap, swept};
use crate::geometry::blobs::Convex;
use crate::geometry::support::{Checked, Verdict, at_every_level, ensure};

/// The layers of `a` and of `b`, where a query names them.
pub type Sides = Option<(u32, u32)>;

fn may_pair(a: &Entry, b: &Entry, sides: Sides) -> bool {
    use Role::{Body, Scenery};
    a.is_enabled
        && b.is_enabled
        && matches!((a.role, b.role), (Body, Body | Scenery) | (Scenery, Body))
        && a.mask & b.layers != 0
        && b.mask & a.layers != 0
        && sides.is_none_or(|sides| a.layers & sides.0 != 0 && b.layers & sides.1 != 0)
}

/// Calls `check` with every two entries that may pair and whose boxes are near, and with what was
/// reported about them, whose `a` then comes first.
fn check_each_pair<T: Copy + std::fmt::Debug>(
    model: &Model,
    sides: Sides,
    boxes: &[Option<Blob>],
    reported: Vec<((ColliderId, ColliderId), T)>,
    check: impl Fn(usize, usize, Option<T>) -> Checked,
) -> Checked {
    let count = reported.len();
    let mut unexplained: BTreeMap<_, _> = reported.into_iter().collect();
    ensure!(unexplained.len() == count, "pairs are listed once", count);
    let extent = |bounds: &Option<Blob>| {
        bounds.as_ref().map_or([f64::NAN; 4], |bounds| {
            let spare = bounds.tolerance(bounds);
            [
                bounds.low.x - spare,
                bounds.low.y - spare,
                bounds.high.x + spare,
                bounds.high.y + spare,
            ]
        })
    };
    let extents: Vec<_> = boxes.iter().map(extent).collect();
    for (i, p) in extents.iter().enumerate() {
        for (j, q) in extents[..i].iter().enumerate() {
            if !((p[0] <= q[2]) & (p[1] <= q[3]) & (q[0] <= p[2]) & (q[1] <= p[3])) {
                continue;
            }
            let entries = &model.entries;
            let mut orders = [(i, j), (j, i)]
                .into_iter()
                .filter(|&(a, b)| may_pair(&entries[a].1, &entries[b].1, sides));
            let found = orders.clone().find_map(|(a, b)| {
                Some((a, b, Some(unexplained.remove(&(entries[a].0, entries[b].0))?)))
            });
            if let Some((a, b, report)) = found.or(orders.next().map(|(a, b)| (a, b, None))) {
                check(a, b, report).map_err(|(promise, values)| {
                    (
                        promise,
                        format!(
                            "{values}\n  {:?}\n  {:?}",
                            entries[a].1.figure, entries[b].1.figure
                        ),
                    )
                })?;
            }
        }
    }
    ensure!(
        unexplained.is_empty(),
        "pairs are near, obey layers and are listed once",
        unexplained.first_key_value()
    );
    Ok(())
}

pub fn check_pairs(model: &Model, sides: Sides, pairs: &mut Pairs2) -> Checked {
    let reported = at_every_level(|| {
        match sides {
            Some((a, b)) => model.world.pairs_between(a, b, pairs),
            None => model.world.pairs(pairs),
        }
        pairs.to_vec()
    });
    let reported = reported.iter().map(|pair| ((pair.a, pair.b), ())).collect();
    let boxes: Vec<_> = model.entries.iter().map(|(_, entry)| entry.bounds.clone()).collect();
    check_each_pair(model, sides, &boxes, reported, |a, b, report| {
        let verdict = overlap(&model.entries[a].1.blobs, &model.entries[b].1.blobs);
        ensure!(verdict.allows(report.is_some()), "pairs are those that overlap", verdict);
        Ok(())
    })
}

pub fn check_swept_pairs(
    model: &Model,
    sides: Sides,
    moves: &[(usize, Vec2)],
    pairs: &mut SweptPairs2,
) -> Checked {
    let (world, entries) = (&model.world, &model.entries);
    let (ids, to): (Vec<_>, Vec<_>) =
        moves.iter().map(|&(index, to)| (entries[index].0, to)).unzip();
    let reported = at_every_level(|| {
        match sides {
            Some((a, b)) => world.swept_pairs_between(a, b, &ids, &to, pairs).unwrap(),
            None => world.swept_pairs(&ids, &to, pairs).unwrap(),
        }
        pairs.to_vec()
    });
    ensure!(reported.is_sorted_by_key(|pair| pair.fraction), "swept pairs come earliest first");
    let mut deltas = vec![DVec2::ZERO; entries.len()];
    for &(index, to) in moves {
        deltas[index] = to.as_dvec2() - entries[index].1.figure.position.as_dvec2();
    }
    let covered =
        |((_, entry), &delta): (&(_, Entry), _)| Some(entry.bounds.as_ref()?.swept(delta));
    let boxes: Vec<_> = entries.iter().zip(&deltas).map(covered).collect();
    let reported = reported.iter().map(|&pair| ((pair.a, pair.b), pair)).collect();
    check_each_pair(model, sides, &boxes, reported, |a, b, report: Option<SweptPair<Vec2>>| {
        let (own, other, delta) = (&entries[a].1.blobs, &entries[b].1.blobs, deltas[a] - deltas[b]);
        let Some(SweptPair { fraction, normal, point, .. }) = report else {
            return check_sweep(own, delta, other, None);
        };
        if fraction == 0.0 && overlap(own, other) != Verdict::No {
            return Ok(());
        }
        // Seen from where `b` is at that moment, so that the point is where it was reported.
        let shift = deltas[b] * f64::from(fraction);
        let impact = Impact { fraction, normal, point, depth: 0.0 };
        ensure!(
            overlap(&swept(own, delta), other) != Verdict::No,
            "swept pairs do more than touch",
            impact,
            delta
        );
        check_sweep(&moved(own, shift), delta, &moved(other, shift), Some(impact))
    })
}
