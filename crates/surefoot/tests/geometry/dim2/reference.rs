//! Slow and plain geometry in `f64`: separating axes, vertex-to-edge distances and swept hulls.

use surefoot::glam::{DVec2, dvec2};
use surefoot::{Part, Vec2};

use crate::geometry::blobs::{Convex, each_pair};
use crate::geometry::support::Verdict;

/// All points within `radius` of a point, a segment or a convex polygon.
#[derive(Clone, Debug)]
pub struct Blob {
    points: Vec<DVec2>,
    radius: f64,
    pub low: DVec2,
    pub high: DVec2,
    /// The largest number that went into it, which sets the size of `f32` rounding.
    scale: f64,
    /// Nothing about it is rounded, so that touching it is certainly not overlapping it.
    is_exact: bool,
    pub part: Part,
    pub tag: Option<u32>,
}

impl Blob {
    pub fn new(points: impl IntoIterator<Item = DVec2>, radius: f64) -> Self {
        let points = hull(points.into_iter().collect());
        Self {
            // A point on a border is inside one of the two shapes that meet there.
            is_exact: (points.len() > 1 || radius > 0.0) && is_round_number(DVec2::splat(radius)),
            points: Vec::new(),
            radius,
            low: DVec2::ZERO,
            high: DVec2::ZERO,
            scale: 0.0,
            part: Part::Whole,
            tag: None,
        }
        .with_points(points)
    }

    pub fn point(point: DVec2) -> Self {
        Self::new([point], 0.0)
    }

    pub fn rect(low: DVec2, high: DVec2) -> Self {
        Self::new([low, dvec2(low.x, high.y), high, dvec2(high.x, low.y)], 0.0)
    }

    fn with_points(&self, points: Vec<DVec2>) -> Self {
        let low = points.iter().copied().fold(DVec2::INFINITY, DVec2::min) - self.radius;
        let high = points.iter().copied().fold(DVec2::NEG_INFINITY, DVec2::max) + self.radius;
        Self {
            scale: self.scale.max(low.abs().max(high.abs()).max_element()),
            is_exact: self.is_exact && points.iter().all(|&point| is_round_number(point)),
            points,
            low,
            high,
            ..*self
        }
    }

    pub fn moved(&self, offset: DVec2) -> Self {
        self.with_points(self.points.iter().map(|point| point + offset).collect())
    }

    pub fn turned(&self, degrees: f32) -> Self {
        let mut turn = DVec2::from_angle(f64::from(degrees).to_radians());
        if degrees % 90.0 == 0.0 {
            turn = turn.round();
        }
        self.with_points(self.points.iter().map(|&at| turn.rotate(at)).collect())
    }

    /// All that it covers on its way.
    pub fn swept(&self, delta: DVec2) -> Self {
        let both_ends = self.points.iter().flat_map(|&at| [at, at + delta]);
        self.with_points(hull(both_ends.collect()))
    }

    fn edges(&self) -> impl Iterator<Item = (DVec2, DVec2)> {
        sides(&self.points)
    }

    /// How far `self` lies beyond `other` along a unit vector.
    pub fn clearance(&self, other: &Self, direction: DVec2) -> f64 {
        let heights = |blob: &Self, sign: f64| {
            let each = blob.points.iter().map(|at| sign * at.dot(direction));
            each.fold(f64::INFINITY, f64::min) - blob.radius
        };
        heights(self, 1.0) + heights(other, -1.0)
    }

    fn vertices_to(&self, other: &Self) -> f64 {
        let to_edges = |&at: &DVec2| other.edges().map(move |edge| to_segment(at, edge));
        let distances = self.points.iter().flat_map(to_edges);
        distances.fold(f64::INFINITY, f64::min)
    }

    pub fn overlap(&self, other: &Self) -> Verdict {
        let tolerance = self.tolerance(other);
        if self.box_gap(other) > tolerance {
            return Verdict::No;
        }
        match self.gap(other) {
            gap if gap < -tolerance => Verdict::Yes,
            gap if gap > tolerance => Verdict::No,
            gap if gap > -tolerance * 1e-7 && self.is_exact && other.is_exact => Verdict::No,
            _ => Verdict::Either,
        }
    }
}

impl Convex for Blob {
    type Vector = Vec2;

    fn gap(&self, other: &Self) -> f64 {
        let radii = self.radius + other.radius;
        let widest = (self.edges().chain(other.edges()))
            .filter_map(|(start, end)| (end - start).try_normalize())
            .chain([DVec2::X])
            .flat_map(|along| [along, -along, along.perp(), -along.perp()])
            .map(|axis| self.clearance(other, axis))
            .try_fold(f64::NEG_INFINITY, |widest, clearance| {
                (clearance + radii <= 0.0).then(|| widest.max(clearance))
            });
        widest.unwrap_or_else(|| self.vertices_to(other).min(other.vertices_to(self)) - radii)
    }

    fn box_gap(&self, other: &Self) -> f64 {
        (self.low - other.high).max(other.low - self.high).max_element()
    }

    fn tolerance(&self, other: &Self) -> f64 {
        4.0 * f64::from(f32::EPSILON) * self.scale.max(other.scale).max(1.0)
    }

    fn pushed(&self, normal: Vec2, depth: f32) -> Self {
        self.moved(normal.as_dvec2() * f64::from(depth))
    }
}

/// Whether it is in eighths, and small enough for an `f32` to hold that.
fn is_round_number(point: DVec2) -> bool {
    (point * 8.0).as_ivec2().as_dvec2() == point * 8.0 && point.abs().max_element() < 1e6
}

pub fn sides(ring: &[DVec2]) -> impl Iterator<Item = (DVec2, DVec2)> {
    (0..ring.len()).map(|index| (ring[index], ring[(index + 1) % ring.len()]))
}

pub fn to_segment(point: DVec2, (start, end): (DVec2, DVec2)) -> f64 {
    let edge = end - start;
    if (point - start).dot(edge) <= 0.0 {
        point.distance(start)
    } else if (point - end).dot(edge) >= 0.0 {
        point.distance(end)
    } else {
        edge.perp_dot(point - start).abs() / edge.length()
    }
}

/// How often the ring goes round the point.
pub fn winding_number(ring: &[DVec2], point: DVec2) -> i32 {
    let angle =
        |(a, b): (DVec2, DVec2)| (a - point).perp_dot(b - point).atan2((a - point).dot(b - point));
    (sides(ring).map(angle).sum::<f64>() / std::f64::consts::TAU).round() as i32
}

/// The convex hull, by Andrew's monotone chain.
pub fn hull(mut points: Vec<DVec2>) -> Vec<DVec2> {
    points.sort_by(|a, b| a.to_array().partial_cmp(&b.to_array()).unwrap());
    points.dedup();
    if points.len() < 3 {
        return points;
    }
    let mut ring = Vec::new();
    for _ in 0..2 {
        let mut chain: Vec<DVec2> = Vec::new();
        for &point in &points {
            while let [.., a, b] = chain[..]
                && (b - a).perp_dot(point - a) <= 0.0
            {
                chain.pop();
            }
            chain.push(point);
        }
        ring.extend(&chain[1..]);
        points.reverse();
    }
    ring
}

pub fn overlap(a: &[Blob], b: &[Blob]) -> Verdict {
    let mut verdict = Verdict::No;
    for (a, b) in each_pair(a, b) {
        verdict = verdict.max(a.overlap(b));
        if verdict == Verdict::Yes {
            break;
        }
    }
    verdict
}

pub fn moved(blobs: &[Blob], offset: DVec2) -> Vec<Blob> {
    blobs.iter().map(|blob| blob.moved(offset)).collect()
}

pub fn swept(blobs: &[Blob], delta: DVec2) -> Vec<Blob> {
    blobs.iter().map(|blob| blob.swept(delta)).collect()
}

/// A box around them all.
pub fn around(blobs: &[Blob]) -> Option<Blob> {
    let low = blobs.iter().map(|blob| blob.low).reduce(DVec2::min)?;
    let high = blobs.iter().map(|blob| blob.high).reduce(DVec2::max)?;
    Some(Blob {
        scale: blobs.iter().map(|blob| blob.scale).fold(0.0, f64::max),
        is_exact: false,
        ..Blob::rect(low, high)
    })
}
