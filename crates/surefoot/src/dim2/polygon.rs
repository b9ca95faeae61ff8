//! Splits a polygon into convex pieces: triangles first, then merged while they stay convex.

use glam::{DVec2, Vec2};
use rustc_hash::FxHashMap;

use super::outline::{ConvexPolygon, MAX_HULL_VERTICES, edges};
use crate::{Error, Result};

/// Positive where the path through the three points turns from +x towards +y.
fn turn(a: Vec2, b: Vec2, c: Vec2) -> f64 {
    (b.as_dvec2() - a.as_dvec2()).perp_dot(c.as_dvec2() - a.as_dvec2())
}

fn twice_area(ring: &[Vec2]) -> f64 {
    edges(ring).map(|(start, end)| turn(ring[0], start, end)).sum()
}

fn with_neighbours(ring: &[Vec2], index: usize) -> [Vec2; 3] {
    [ring.len() - 1, 0, 1].map(|step| ring[(index + step) % ring.len()])
}

fn corners(ring: &[Vec2]) -> impl Iterator<Item = (Vec2, f64)> {
    (0..ring.len()).map(|index| {
        let [before, at, after] = with_neighbours(ring, index);
        (at, turn(before, at, after))
    })
}

/// Without the points at which the outline goes straight on or straight back.
fn true_corners(points: &[Vec2]) -> Vec<Vec2> {
    let mut ring = Vec::new();
    for &point in points {
        while matches!(ring[..], [.., a, b] if turn(a, b, point) == 0.0) {
            ring.pop();
        }
        ring.push(point);
    }
    let mut ring = &ring[..];
    loop {
        ring = match *ring {
            [first, .., before, last] if turn(before, last, first) == 0.0 => {
                &ring[..ring.len() - 1]
            }
            [first, after, .., last] if turn(last, first, after) == 0.0 => &ring[1..],
            _ => return ring.to_vec(),
        };
    }
}

fn winding_number(ring: &[Vec2], point: DVec2) -> i32 {
    let crossing = |(start, end): (Vec2, Vec2)| {
        let (start, end) = (start.as_dvec2() - point, end.as_dvec2() - point);
        let upward = i32::from(end.y > 0.0) - i32::from(start.y > 0.0);
        upward * i32::from(start.perp_dot(end) * f64::from(upward) > 0.0)
    };
    edges(ring).map(crossing).sum()
}

fn crosses_itself(ring: &[Vec2]) -> bool {
    let straddles =
        |(a, b): (Vec2, Vec2), (c, d): (Vec2, Vec2)| turn(a, b, c) * turn(a, b, d) < 0.0;
    let mut sides: Vec<_> =
        edges(ring).map(|(a, b)| if a.x <= b.x { (a, b) } else { (b, a) }).collect();
    sides.sort_by(|a, b| a.0.x.total_cmp(&b.0.x));
    sides.iter().enumerate().any(|(index, &side)| {
        let mut later = sides[index + 1..].iter().take_while(|other| other.0.x <= side.1.x);
        later.any(|&other| straddles(side, other) && straddles(other, side))
    })
}

/// Whether a ring goes once round some area, and turns only from +x towards +y.
#[cfg(feature = "serde")]
pub fn is_convex(ring: &[Vec2]) -> bool {
    let is_lowest = |[before, at, after]: [Vec2; 3]| before.y > at.y && after.y >= at.y;
    ring.len() >= 3
        && twice_area(ring) > 0.0
        && edges(ring).all(|(start, end)| start != end)
        && corners(ring).all(|(_, turn)| turn >= 0.0)
        && (0..ring.len()).filter(|&index| is_lowest(with_neighbours(ring, index))).count() == 1
}

pub fn convex_pieces(mut ring: Vec<Vec2>) -> Result<Vec<ConvexPolygon>> {
    const CROSSED: Error = Error::Invalid("the polygon's outline crosses itself");
    ring.dedup();
    while ring.len() > 1 && ring.first() == ring.last() {
        ring.pop();
    }
    if ring.len() < 3 {
        return Err(Error::Invalid("a polygon needs at least three different points"));
    }
    const FLAT: Error = Error::Invalid("the polygon has no area");
    let mut ring = true_corners(&ring);
    if ring.len() < 3 {
        return Err(FLAT);
    }
    if crosses_itself(&ring) {
        return Err(CROSSED);
    }
    let area = twice_area(&ring);
    if area == 0.0 {
        return Err(FLAT);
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
    let triangles = indices.as_chunks().0.iter().filter_map(|&[a, b, c]| {
        let winding = turn(ring[a], ring[b], ring[c]);
        (winding != 0.0).then(|| if winding > 0.0 { vec![a, b, c] } else { vec![a, c, b] })
    });
    let triangles: Vec<_> = triangles.collect();
    // An outline that crosses itself exactly at a vertex shows only in the winding or the area.
    let is_wound_once = |triangle: &Vec<usize>| {
        let sum: DVec2 = triangle.iter().map(|&index| ring[index].as_dvec2()).sum();
        winding_number(&ring, sum / 3.0) == 1
    };
    if !triangles.iter().all(is_wound_once) {
        return Err(CROSSED);
    }
    let pieces = merge(triangles, &ring);
    let covered: f64 = pieces.iter().map(|piece| twice_area(&piece.vertices)).sum();
    if (covered - area.abs()).abs() > covered * 1e-6 {
        return Err(CROSSED);
    }
    Ok(pieces)
}

/// Takes out each diagonal whose two sides make a convex piece together.
fn merge(mut pieces: Vec<Vec<usize>>, points: &[Vec2]) -> Vec<ConvexPolygon> {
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
            from_first.take(piece.len().saturating_sub(1)).collect::<Vec<_>>()
        };
        let joined =
            [all_but_last(&pieces[own], end), all_but_last(&pieces[other], start)].concat();
        if corners(&resolve(&joined)).all(|(_, turn)| turn >= 0.0) {
            owners.remove(&(start, end));
            owners.extend(edges(&joined).map(|side| (side, own)));
            pieces[other].clear();
            pieces[own] = joined;
        }
    }
    let finish = |piece: &Vec<usize>| ConvexPolygon {
        vertices: corners(&resolve(piece))
            .filter(|(_, turn)| *turn > 0.0)
            .map(|(corner, _)| corner)
            .collect(),
        seams: edges(piece)
            .filter(|&(start, end)| owners.contains_key(&(end, start)))
            .map(|(start, end)| [start, end].map(|index| with_neighbours(points, index)))
            .collect(),
    };
    pieces.iter().filter(|piece| !piece.is_empty()).map(finish).collect()
}
