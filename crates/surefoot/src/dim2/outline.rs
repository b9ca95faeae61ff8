//! A convex piece as a ring of vertices, and the tests that need only one ring.

use std::hint::select_unpredictable;
use std::ops::Deref;

use arrayvec::ArrayVec;
use glam::{DVec2, Vec2, dvec2};

use super::minkowski::with_difference;
use super::seams::{self, Seam};
use crate::geometry::{Convex, Core, Hull, Slack, Strike};
use crate::math::{Direction, Each, larger, smaller};
use crate::tolerance::SQUARE;

/// Larger polygons are split, so that a pair of pieces fits on the stack.
pub const MAX_HULL_VERTICES: usize = 128;

/// The vertices of a core, turning from +x towards +y.
pub type Outline = ArrayVec<DVec2, MAX_HULL_VERTICES>;

/// A strictly convex polygon, in the order of an [`Outline`].
#[derive(Debug)]
pub struct ConvexPolygon {
    pub vertices: Vertices,
    /// Where it was cut from a larger polygon.
    pub seams: Box<[Seam]>,
}

#[derive(Debug)]
pub enum Vertices {
    /// In place, which saves a load from another part of memory in each test.
    Few(ArrayVec<Vec2, 8>),
    Many(Vec<Vec2>),
}

impl FromIterator<Vec2> for Vertices {
    fn from_iter<I: IntoIterator<Item = Vec2>>(vertices: I) -> Self {
        let all = Vec::from_iter(vertices);
        all[..].try_into().map_or(Self::Many(all), Self::Few)
    }
}

impl Deref for Vertices {
    type Target = [Vec2];

    #[inline(always)]
    fn deref(&self) -> &[Vec2] {
        match self {
            Self::Few(vertices) => vertices,
            Self::Many(vertices) => vertices,
        }
    }
}

impl Hull<Vec2> for ConvexPolygon {
    #[inline]
    fn vertices(&self) -> &[Vec2] {
        &self.vertices
    }

    #[inline]
    fn planes(&self) -> impl ExactSizeIterator<Item = (DVec2, f64)> {
        edges(&self.vertices).map(|(start, end)| {
            let normal = outward_normal(end.as_dvec2() - start.as_dvec2()).unwrap_or_default();
            (normal, normal.dot(start.as_dvec2()))
        })
    }
}

#[inline(always)]
pub fn outline(piece: &Convex<Vec2>, out: &mut Outline) {
    let corners = |min: DVec2, max: DVec2| [min, dvec2(max.x, min.y), max, dvec2(min.x, max.y)];
    match &piece.core {
        Core::Aligned(bounds) => out.extend(corners(bounds.min, bounds.max)),
        Core::Turned(half, pose) => {
            out.extend(
                corners(-half.as_dvec2(), half.as_dvec2())
                    .into_iter()
                    .map(|corner| pose.apply(corner)),
            );
        }
        Core::Facet(never) => match *never {},
        Core::Segment(start, end) if start == end => out.push(*start),
        Core::Segment(start, end) => out.extend([*start, *end]),
        Core::Hull(hull, pose) => {
            out.extend(hull.vertices.iter().map(|vertex| pose.apply(vertex.as_dvec2())))
        }
    }
}

/// Each edge of a ring, as its two ends.
#[inline(always)]
pub fn edges<T: Copy>(ring: &[T]) -> impl ExactSizeIterator<Item = (T, T)> {
    let mut previous = ring[ring.len() - 1];
    ring.iter().map(move |&vertex| (std::mem::replace(&mut previous, vertex), vertex))
}

#[inline(always)]
pub fn outward_normal(edge: DVec2) -> Option<DVec2> {
    (-edge.perp()).unit()
}

/// Whether a point on a line along `direction` counts as being to its left, as if it lay a hair
/// farther in +x and a smaller hair farther in +y. This is the half-open rule of boxes.
#[inline(always)]
fn leans_left(direction: DVec2) -> bool {
    (direction.y < 0.0) | ((direction.y == 0.0) & (direction.x > 0.0))
}

#[inline]
pub fn holds(piece: &Convex<Vec2>, point: DVec2) -> bool {
    match &piece.core {
        Core::Hull(hull, pose) if pose.rotation.is_identity() => surrounds_origin(
            hull.vertices.iter().map(|vertex| vertex.as_dvec2() + (pose.position - point)),
        ),
        _ if piece.radius > 0.0 => super::overlap::overlaps(&Convex::point(point), piece, 0.0),
        _ => {
            let mut ring = Outline::new();
            outline(piece, &mut ring);
            ring.len() > 2 && surrounds_origin(ring.iter().map(|vertex| vertex - point))
        }
    }
}

#[inline(always)]
fn surrounds_origin(ring: impl DoubleEndedIterator<Item = DVec2> + Clone) -> bool {
    let mut previous = ring.clone().next_back().unwrap_or_default();
    let sides = ring.map(move |vertex| (std::mem::replace(&mut previous, vertex), vertex));
    // Negated exactly when the ends are swapped, so neighbours agree about their shared edge.
    let side = |(start, end): (DVec2, DVec2)| start.perp_dot(end);
    let least = sides.clone().map(side).fold(f64::INFINITY, smaller);
    if least == 0.0 {
        return sides.filter(|&edge| side(edge) == 0.0).all(|(start, end)| leans_left(end - start));
    }
    least > 0.0
}

pub fn cast_ray(piece: &Convex<Vec2>, origin: DVec2, delta: DVec2) -> Option<Strike<Vec2>> {
    let start = Convex::point(origin);
    if delta == DVec2::ZERO {
        return holds(piece, origin).then(|| Strike::inside(start.separation(piece)));
    }
    if let Core::Segment(from, to) = piece.core {
        let [from, to] = [from, to].each(|end| delta.perp_dot(end - origin));
        let beside = larger(smaller(from, to), -larger(from, to));
        if beside > 0.0 && beside * beside > piece.radius * piece.radius * delta.length_squared() {
            return None;
        }
    }
    if piece.radius > 0.0 {
        return with_difference(&start, piece, |difference| difference.sweep(delta, Slack::NONE));
    }
    if let Some(way_out) = seams::way_out(&start, piece) {
        return Some(Strike::inside(way_out));
    }
    let mut ring = Outline::new();
    outline(piece, &mut ring);
    // Each vertex is on one side of the ray, whichever piece asks, so no ray slips past it.
    let is_left = |vertex: DVec2| {
        let side = delta.perp_dot(vertex - origin);
        (side > 0.0) | ((side == 0.0) & !leans_left(delta))
    };
    // The indices of the ends of the edges by which the line goes in and out.
    let (mut front, mut back) = (usize::MAX, usize::MAX);
    let mut was_left = is_left(ring[ring.len() - 1]);
    for (index, &vertex) in ring.iter().enumerate() {
        let is_left = is_left(vertex);
        front = select_unpredictable(was_left & !is_left, index, front);
        back = select_unpredictable(!was_left & is_left, index, back);
        was_left = is_left;
    }
    let edge = |end: usize| {
        ring.get(end).map(|&to| (ring[end.checked_sub(1).unwrap_or(ring.len() - 1)], to))
    };
    let crossing = |(from, to): (DVec2, DVec2)| {
        let (from, to) = (from - origin, to - origin);
        from.perp_dot(to) / (delta.perp_dot(to) - delta.perp_dot(from))
    };
    let front = edge(front)?;
    let enter = crossing(front);
    if enter > 1.0 || crossing(edge(back)?) <= 0.0 {
        None
    } else if enter < 0.0 {
        Some(Strike::inside(start.separation(piece)))
    } else if enter == 0.0
        && let Some(normal) = seams::normal_at_end(piece, origin, delta)
    {
        Some(Strike::at(enter, normal))
    } else {
        Some(Strike::at(enter, outward_normal(front.1 - front.0)?))
    }
}

/// The middle of the stretch of `b`'s surface that faces `a` along `normal`.
pub fn contact_point(a: &Convex<Vec2>, b: &Convex<Vec2>, normal: DVec2) -> DVec2 {
    let tangent = normal.perp();
    let facing_stretch = |piece: &Convex<Vec2>, direction: DVec2| {
        let mut ring = Outline::new();
        outline(piece, &mut ring);
        let tip = piece.core_support(direction);
        let is_level = |vertex: &&DVec2| {
            (tip - **vertex).dot(direction) <= (tip - **vertex).dot(tangent).abs() * SQUARE
        };
        let along = ring.iter().filter(is_level).map(|vertex| vertex.dot(tangent));
        along.fold((tip.dot(tangent), tip.dot(tangent)), |(low, high), at| {
            (smaller(low, at), larger(high, at))
        })
    };
    let ((a_low, a_high), (b_low, b_high)) =
        (facing_stretch(a, -normal), facing_stretch(b, normal));
    let middle = (larger(a_low, b_low) + smaller(a_high, b_high)) / 2.0;
    tangent * larger(b_low, smaller(middle, b_high)) + normal * b.extent(normal)
}
