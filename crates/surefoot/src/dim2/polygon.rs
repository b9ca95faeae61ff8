//! Splits a polygon into convex pieces: triangles first, then merged while they stay convex.

use glam::Vec2;
use rustc_hash::FxHashMap;

use super::outline::{ConvexPolygon, MAX_HULL_VERTICES, edges};
use crate::{Error, Result};

/// Positive where the path through the three points turns from +x towards +y.
fn turn(a: Vec2, b: Vec2, c: Vec2) -> f64 {
    (b.as_dvec2() - a.as_dvec2()).perp_dot(c.as_dvec2() - a.as_dvec2())
}

fn twice_area(ring: &[Vec2]) -> f64 {
    edges(ring)
        .map(|(start, end)| turn(ring[0], start, end))
        .sum()
}

fn corners(ring: &[Vec2]) -> impl Iterator<Item = (Vec2, f64)> {
    (0..ring.len()).map(|index| {
        let [before, at, after] =
            [ring.len() - 1, 0, 1].map(|step| ring[(index + step) % ring.len()]);
        (at, turn(before, at, after))
    })
}

fn crosses_itself(ring: &[Vec2]) -> bool {
    let straddles =
        |(a, b): (Vec2, Vec2), (c, d): (Vec2, Vec2)| turn(a, b, c) * turn(a, b, d) < 0.0;
    let mut sides: Vec<_> = edges(ring)
        .map(|(a, b)| if a.x <= b.x { (a, b) } else { (b, a) })
        .collect();
    sides.sort_by(|a, b| a.0.x.total_cmp(&b.0.x));
    sides.iter().enumerate().any(|(index, &side)| {
        let mut later = sides[index + 1..]
            .iter()
            .take_while(|other| other.0.x <= side.1.x);
        later.any(|&other| straddles(side, other) && straddles(other, side))
    })
}

pub fn convex_pieces(mut ring: Vec<Vec2>) -> Result<Vec<ConvexPolygon>> {
    const CROSSED: Error = Error::Invalid("the polygon's outline crosses itself");
    ring.dedup();
    while ring.len() > 1 && ring.first() == ring.last() {
        ring.pop();
    }
    if ring.len() < 3 {
        return Err(Error::Invalid(
            "a polygon needs at least three different points",
        ));
    }
    if crosses_itself(&ring) {
        return Err(CROSSED);
    }
    let area = twice_area(&ring);
    if area == 0.0 {
        return Err(Error::Invalid("the polygon has no area"));
    }
    if area < 0.0 {
        ring.reverse();
    }

    let mut indices = Vec::<usize>::new();
    earcut::Earcut::new().earcut(
        ring.iter().map(|point| point.as_dvec2().to_array()),
        &[],
        &mut indices,
    );
    let triangles = indices.chunks_exact(3).filter_map(|triangle| {
        let [a, b, c] = [triangle[0], triangle[1], triangle[2]];
        let winding = turn(ring[a], ring[b], ring[c]);
        (winding != 0.0).then(|| {
            if winding > 0.0 {
                vec![a, b, c]
            } else {
                vec![a, c, b]
            }
        })
    });
    let pieces: Vec<ConvexPolygon> = merge(triangles.collect(), &ring)
        .map(|piece| {
            ConvexPolygon(
                corners(&piece)
                    .filter(|(_, turn)| *turn > 0.0)
                    .map(|(corner, _)| corner)
                    .collect(),
            )
        })
        .collect();
    // An outline that crosses itself exactly at a vertex shows only in the area.
    let covered: f64 = pieces.iter().map(|piece| twice_area(&piece.0)).sum();
    if (covered - area.abs()).abs() > covered * 1e-6 {
        return Err(CROSSED);
    }
    Ok(pieces)
}

/// Takes out each diagonal whose two sides make a convex piece together.
fn merge(mut pieces: Vec<Vec<usize>>, points: &[Vec2]) -> impl Iterator<Item = Vec<Vec2>> {
    let resolve = |piece: &[usize]| piece.iter().map(|&index| points[index]).collect::<Vec<_>>();
    let sides: Vec<_> = pieces
        .iter()
        .enumerate()
        .flat_map(|(index, piece)| edges(piece).map(move |side| (side, index)))
        .collect();
    let mut owners: FxHashMap<(usize, usize), usize> = sides.iter().copied().collect();
    for &((start, end), _) in &sides {
        let (Some(&own), Some(&other)) = (owners.get(&(start, end)), owners.get(&(end, start)))
        else {
            continue;
        };
        if own == other || pieces[own].len() + pieces[other].len() - 2 > MAX_HULL_VERTICES {
            continue;
        }
        let all_but_last = |piece: &[usize], first: usize| {
            let from_first = piece
                .iter()
                .copied()
                .cycle()
                .take(2 * piece.len())
                .skip_while(|&index| index != first);
            from_first
                .take(piece.len().saturating_sub(1))
                .collect::<Vec<_>>()
        };
        let joined = [
            all_but_last(&pieces[own], end),
            all_but_last(&pieces[other], start),
        ]
        .concat();
        if corners(&resolve(&joined)).all(|(_, turn)| turn >= 0.0) {
            owners.remove(&(start, end));
            owners.extend(edges(&joined).map(|side| (side, own)));
            pieces[other].clear();
            pieces[own] = joined;
        }
    }
    pieces
        .into_iter()
        .filter(|piece| !piece.is_empty())
        .map(move |piece| resolve(&piece))
}
