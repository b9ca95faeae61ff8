//! The nearest points of any two convex cores, by the Gilbert-Johnson-Keerthi algorithm.

use arrayvec::ArrayVec;
use glam::DVec3;

use super::Solid;
use super::closest::Closest;
use crate::geometry::Slack;
use crate::math::{Direction, Each};
use crate::simd::set_bits;

/// Cores have finitely many vertices, so the search ends by itself well before this.
const MAX_STEPS: usize = 64;

/// A point of the difference of the cores, and the point of the second core that it came from.
#[derive(Clone, Copy)]
struct Vertex {
    offset: DVec3,
    on_b: DVec3,
}

type Simplex = ArrayVec<Vertex, 4>;

/// A gap or a depth that no rounding explains, as a fraction of the coordinates.
const PLAIN: f64 = 1e-6;

/// Steps towards a contact, after which a sweep is left to the exact test.
const MAX_ADVANCES: usize = 4;

pub fn closest(a: &Solid, b: &Solid) -> Closest {
    search(a, b).0
}

/// How far the cores are apart along a unit vector from the second to the first.
fn gap_along(a: &Solid, b: &Solid, normal: DVec3) -> f64 {
    (a.core_support(-normal) - b.core_support(normal)).dot(normal)
}

/// Whether the cores overlap, unless they are too near to touching to say.
pub fn plainly_overlaps(a: &Solid, b: &Solid) -> Option<bool> {
    let (Closest { offset, on_b }, around) = search(a, b);
    let Some([p, q, r, s]) = around else {
        return (gap_along(a, b, offset.unit()?) > 0.0).then_some(false);
    };
    let least = PLAIN * (on_b.abs().max_element() + p.length());
    let is_clear = |[p, q, r]: [DVec3; 3]| {
        let normal = (q - p).cross(r - p);
        normal.dot(p).abs() > least * normal.length()
    };
    [[p, q, r], [p, q, s], [p, r, s], [q, r, s]].into_iter().all(is_clear).then_some(true)
}

/// True only if the first core, moving by `delta`, does not meet the second by the limit.
pub fn plainly_misses(a: &Solid, delta: DVec3, b: &Solid, slack: Slack) -> bool {
    let mut fraction = 0.0;
    for _ in 0..MAX_ADVANCES {
        let there = a.shifted(delta * fraction);
        let Some(normal) = closest(&there, b).offset.unit() else { return false };
        let (gap, descent) = (gap_along(&there, b, normal) - slack.touch, -delta.dot(normal));
        if gap <= slack.touch {
            return false;
        }
        if gap > descent * (slack.limit - fraction) {
            return true;
        }
        fraction += gap / descent;
    }
    false
}

/// Where the cores overlap, it also gives four points of their difference round the origin.
#[inline(always)]
fn search(a: &Solid, b: &Solid) -> (Closest, Option<[DVec3; 4]>) {
    let support = |direction: DVec3| {
        let on_b = b.core_support(direction);
        Vertex { offset: a.core_support(-direction) - on_b, on_b }
    };
    let mut nearest = support(DVec3::Y);
    let mut simplex = Simplex::from_iter([nearest]);
    for _ in 0..MAX_STEPS {
        let squared = nearest.offset.length_squared();
        let newest = support(nearest.offset);
        if squared - nearest.offset.dot(newest.offset) <= squared * 1e-14 {
            break;
        }
        if let [p, q, r] = simplex[..]
            && let around = [p.offset, q.offset, r.offset, newest.offset]
            && surrounds_origin(around)
        {
            return (Closest { offset: DVec3::ZERO, on_b: nearest.on_b }, Some(around));
        }
        let Some((nearer, kept)) = nearest_face(&simplex, newest, squared) else {
            break;
        };
        for (place, index) in set_bits(kept).enumerate() {
            simplex[place] = simplex[index];
        }
        simplex.truncate(kept.count_ones() as usize);
        simplex.push(newest);
        nearest = nearer;
    }
    (Closest { offset: nearest.offset, on_b: nearest.on_b }, None)
}

fn surrounds_origin([p, q, r, s]: [DVec3; 4]) -> bool {
    let volumes = [q.cross(r).dot(s), -p.cross(r).dot(s), p.cross(q).dot(s), -p.cross(q).dot(r)];
    let size = [p, q, r, s].map(DVec3::length_squared).into_iter().fold(0.0, f64::max);
    let total: f64 = volumes.iter().sum();
    total * total > size * size * size * 1e-28 && volumes.iter().all(|volume| volume * total >= 0.0)
}

/// Of the vertex, edges and triangles that `newest` makes with the simplex, the one that is
/// nearest the origin, if its squared distance is under `to_beat`: its nearest point, and a bit for
/// each vertex of the simplex that it has.
#[inline(always)]
fn nearest_face(simplex: &Simplex, newest: Vertex, mut to_beat: f64) -> Option<(Vertex, u8)> {
    let mut best = None;
    let mut offer = |point: Vertex, kept: u8| {
        if point.offset.length_squared() < to_beat {
            to_beat = point.offset.length_squared();
            best = Some((point, kept));
        }
    };
    offer(newest, 0);
    for (index, &p) in simplex.iter().enumerate() {
        let to_p = p.offset - newest.offset;
        let along = -newest.offset.dot(to_p) / to_p.length_squared();
        if along > 0.0 && along < 1.0 {
            offer(
                Vertex {
                    offset: newest.offset + to_p * along,
                    on_b: newest.on_b.lerp(p.on_b, along),
                },
                1 << index,
            );
        }
        for (earlier, &q) in simplex[..index].iter().enumerate() {
            let to_q = q.offset - newest.offset;
            let normal = to_p.cross(to_q);
            let area = normal.length_squared();
            let [of_p, of_q] = [to_q.cross(newest.offset), newest.offset.cross(to_p)]
                .each(|part| part.dot(normal) / area);
            let is_flat = area <= to_p.length_squared() * to_q.length_squared() * 1e-24;
            if !is_flat && of_p > 0.0 && of_q > 0.0 && of_p + of_q < 1.0 {
                let on_b =
                    newest.on_b + (p.on_b - newest.on_b) * of_p + (q.on_b - newest.on_b) * of_q;
                offer(
                    Vertex { offset: normal * (newest.offset.dot(normal) / area), on_b },
                    1 << index | 1 << earlier,
                );
            }
        }
    }
    best
}
