//! Plain `f64` geometry that shares no code with the library.
//!
//! Each piece of a level is grown by the body's shape, so that the body is only a point.

use surefoot::glam::{DVec2, dvec2};

/// The most steps in finding where a line enters a region. Each at least halves what is left.
const MAX_STEPS: usize = 64;

#[derive(Clone, Copy, Debug)]
pub struct Extent {
    pub min: DVec2,
    pub max: DVec2,
}

impl Extent {
    pub fn of(points: impl IntoIterator<Item = DVec2>) -> Self {
        let empty = Self { min: DVec2::INFINITY, max: DVec2::NEG_INFINITY };
        let grow = |all: Self, point| Self { min: all.min.min(point), max: all.max.max(point) };
        points.into_iter().fold(empty, grow)
    }

    pub fn padded(self, margin: f64) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    pub fn meets(&self, other: &Self) -> bool {
        self.min.cmple(other.max).all() && self.max.cmpge(other.min).all()
    }

    pub fn corners(self) -> Vec<DVec2> {
        let Self { min, max } = self;
        vec![min, dvec2(max.x, min.y), max, dvec2(min.x, max.y)]
    }
}

/// All that is within `radius` of the convex hull of `points`.
#[derive(Clone, Debug)]
pub struct Piece {
    pub points: Vec<DVec2>,
    pub radius: f64,
    /// The side from which it blocks, if it is one-way.
    pub facing: Option<DVec2>,
}

impl Piece {
    pub fn extent(&self) -> Extent {
        Extent::of(self.points.iter().copied()).padded(self.radius)
    }
}

/// A box with rounded corners, which covers boxes, circles and capsules.
#[derive(Clone, Copy, Debug)]
pub struct Body {
    pub half_core: DVec2,
    pub radius: f64,
}

impl Body {
    pub fn half_size(self) -> DVec2 {
        self.half_core + self.radius
    }
}

/// The positions at which a body overlaps a piece.
#[derive(Clone, Debug)]
pub struct Region {
    /// Each turn is towards `perp`.
    pub corners: Vec<DVec2>,
    radius: f64,
    pub extent: Extent,
    pub facing: Option<DVec2>,
}

/// The distance to a region, or minus the depth in it, and the way in which that grows fastest.
#[derive(Clone, Copy, Debug)]
pub struct Gap {
    pub width: f64,
    pub normal: DVec2,
}

impl Region {
    pub fn new(piece: &Piece, body: Body) -> Self {
        let offsets = Extent { min: -body.half_core, max: body.half_core }.corners();
        let sums = offsets.iter().flat_map(|offset| piece.points.iter().map(move |p| p + offset));
        let (corners, radius) = (hull(sums.collect()), piece.radius + body.radius);
        let extent = Extent::of(corners.iter().copied()).padded(radius);
        Self { corners, radius, extent, facing: piece.facing }
    }

    pub fn gap(&self, at: DVec2) -> Gap {
        let mut face = Gap { width: f64::NEG_INFINITY, normal: DVec2::Y };
        let (mut nearest, mut is_on_face) = (DVec2::INFINITY, None);
        for (start, end) in edges(&self.corners) {
            let (along, offset) = (end - start, at - start);
            let normal = -along.perp().normalize_or_zero();
            if offset.dot(normal) > face.width {
                face = Gap { width: offset.dot(normal), normal };
            }
            let share = offset.dot(along) / along.length_squared().max(f64::MIN_POSITIVE);
            let away = offset - along * share.clamp(0.0, 1.0);
            if away.length_squared() < nearest.length_squared() {
                (nearest, is_on_face) = (away, Some(share).filter(|it| *it > 0.0 && *it < 1.0));
            }
        }
        let is_inside = self.corners.len() > 2 && face.width <= 1e-11;
        if !is_inside && is_on_face.is_none() {
            face = Gap { width: nearest.length(), normal: nearest.normalize_or(DVec2::Y) };
        }
        Gap { width: face.width - self.radius, ..face }
    }

    /// How far it reaches along a unit vector.
    pub fn reach(&self, direction: DVec2) -> f64 {
        let along = self.corners.iter().map(|corner| corner.dot(direction));
        along.fold(f64::NEG_INFINITY, f64::max) + self.radius
    }

    /// The first point of a line at which the gap is down to `least`, and the normal there.
    pub fn entry(&self, least: f64, from: DVec2, to: DVec2) -> Option<(DVec2, DVec2)> {
        if !Extent::of([from, to]).padded(least.max(0.0)).meets(&self.extent) {
            return None;
        }
        // The gap is convex along a line, so a step down its tangent never goes too far.
        let (mut share, mut last_normal) = (0.0, None);
        for _ in 0..MAX_STEPS {
            let at = from.lerp(to, share);
            let Gap { width, normal } = self.gap(at);
            let approach = normal.dot(from - to);
            if width <= least + 1e-10 {
                let is_sharp = self.radius == 0.0 && approach <= 0.0;
                return Some((at, last_normal.filter(|_| is_sharp).unwrap_or(normal)));
            }
            share += (width - least) / approach;
            if approach <= 0.0 || share > 1.0 {
                break;
            }
            last_normal = Some(normal);
        }
        None
    }
}

/// The sides of a closed outline.
pub fn edges(points: &[DVec2]) -> impl Iterator<Item = (DVec2, DVec2)> {
    points.iter().copied().zip(points[1..].iter().chain(&points[..1]).copied())
}

pub fn hull(mut points: Vec<DVec2>) -> Vec<DVec2> {
    points.sort_unstable_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
    points.dedup();
    if points.len() < 3 {
        return points;
    }
    let mut corners: Vec<DVec2> = Vec::with_capacity(points.len() + 1);
    for _side in 0..2 {
        let kept = corners.len();
        for &point in &points {
            while let [.., a, b] = corners[kept..]
                && (b - a).perp_dot(point - a) <= 0.0
            {
                corners.pop();
            }
            corners.push(point);
        }
        corners.pop();
        points.reverse();
    }
    corners
}
