//! The checker's own geometry: plain `f64` brute force, with no code from the library.

use surefoot::glam::DVec3;

pub type Triangle = [DVec3; 3];

/// An upright body, measured from its centre.
#[derive(Clone, Copy, Debug)]
pub enum Body {
    /// A capsule, or a sphere if it has no spine.
    Round {
        radius: f64,
        half_spine: f64,
    },
    Box {
        half: DVec3,
    },
}

impl Body {
    pub fn half_size(self) -> DVec3 {
        match self {
            Self::Round { radius, half_spine } => DVec3::new(radius, radius + half_spine, radius),
            Self::Box { half } => half,
        }
    }

    /// How far it reaches along a unit vector.
    fn reach(self, axis: DVec3) -> f64 {
        match self {
            Self::Round { radius, half_spine } => radius + half_spine * axis.y.abs(),
            Self::Box { half } => half.dot(axis.abs()),
        }
    }

    /// The gap along a unit axis between the triangle and all that the body covers on its way.
    fn gap_along(self, axis: DVec3, from: DVec3, to: DVec3, triangle: &Triangle) -> f64 {
        let heights = DVec3::from(triangle.map(|corner| (corner - from).dot(axis)));
        let travel = (to - from).dot(axis);
        let ahead = heights.min_element() - travel.max(0.0);
        let behind = travel.min(0.0) - heights.max_element();
        ahead.max(behind) - self.reach(axis)
    }

    /// Whether the gap to the triangle is ever less than `least`, which may be negative, as the
    /// body goes straight from one place to another.
    pub fn comes_within(self, least: f64, from: DVec3, to: DVec3, triangle: &Triangle) -> bool {
        let is_parted_by = |axis| self.gap_along(axis, from, to, triangle) >= least;
        if normal(triangle).is_some_and(is_parted_by) {
            return false;
        }
        match self {
            Self::Box { .. } => !box_axes(to - from, triangle).any(is_parted_by),
            Self::Round { radius, half_spine } => {
                let spine = DVec3::Y * half_spine;
                let [a, b, c, d] = [from - spine, from + spine, to + spine, to - spine];
                let is_near = |offset: DVec3| offset.length() - radius < least;
                let is_near_sheet = |sheet: Triangle| {
                    edges(&sheet).any(|edge| is_near(from_triangle(edge, triangle)))
                        || edges(triangle).any(|edge| is_near(from_triangle(edge, &sheet)))
                };
                // One end of the way mostly settles it, by being near or by giving an axis that parts.
                for end in [[c, d], [a, b]] {
                    let offset = from_triangle(end, triangle);
                    if is_near(offset) || from == to {
                        return is_near(offset);
                    }
                    if offset.try_normalize().is_some_and(is_parted_by) {
                        return false;
                    }
                }
                if half_spine == 0.0 {
                    is_near(from_triangle([from, to], triangle))
                } else {
                    is_near_sheet([a, b, c]) || is_near_sheet([a, c, d])
                }
            }
        }
    }

    /// The upward part of the unit direction in which the triangle would push the body.
    pub fn contact_rise(self, at: DVec3, triangle: &Triangle) -> f64 {
        match self {
            Self::Round { half_spine, .. } => {
                let spine = DVec3::Y * half_spine;
                let offset = from_triangle([at - spine, at + spine], triangle);
                offset.normalize_or_zero().y
            }
            Self::Box { .. } => {
                let gap = |axis: &DVec3| self.gap_along(*axis, at, at, triangle);
                let axis = box_axes(DVec3::ZERO, triangle)
                    .max_by(|a, b| gap(a).total_cmp(&gap(b)))
                    .unwrap_or_default();
                axis.y * (at - triangle[0]).dot(axis).signum()
            }
        }
    }
}

/// `None` if the triangle has no area.
pub fn normal([a, b, c]: &Triangle) -> Option<DVec3> {
    (b - a).cross(c - a).try_normalize()
}

fn edges(&[a, b, c]: &Triangle) -> impl Iterator<Item = [DVec3; 2]> + Clone + use<> {
    [[a, b], [b, c], [c, a]].into_iter()
}

/// Every axis that can part a triangle from the volume that a box sweeps.
fn box_axes(travel: DVec3, triangle: &Triangle) -> impl Iterator<Item = DVec3> {
    let sides = edges(triangle).map(|[start, end]| end - start);
    let own = [DVec3::X, DVec3::Y, DVec3::Z, travel];
    let crossed =
        own.into_iter().flat_map(move |own| sides.clone().map(move |side| own.cross(side)));
    DVec3::AXES
        .into_iter()
        .chain(normal(triangle))
        .chain(DVec3::AXES.map(|axis| axis.cross(travel)))
        .chain(crossed)
        .filter_map(DVec3::try_normalize)
}

/// The shortest of some offsets.
#[inline(always)]
fn shortest(offsets: impl IntoIterator<Item = DVec3>) -> DVec3 {
    let mut best = (f64::INFINITY, DVec3::INFINITY);
    for offset in offsets {
        if offset.length_squared() < best.0 {
            best = (offset.length_squared(), offset);
        }
    }
    best.1
}

/// The shortest offset from a segment to a point.
fn to_point([start, end]: [DVec3; 2], point: DVec3) -> DVec3 {
    let along = (point - start).dot(end - start) / (end - start).length_squared().max(1e-300);
    point - start.lerp(end, along.clamp(0.0, 1.0))
}

/// The shortest offset from the second segment to the first.
fn between(first @ [p, q]: [DVec3; 2], second @ [r, s]: [DVec3; 2]) -> DVec3 {
    let across = (q - p).cross(s - r);
    let along = (r - p).cross(s - r).dot(across) / across.length_squared();
    let inner = if along > 0.0 && along < 1.0 { along } else { 0.0 };
    shortest([
        to_point(second, p),
        to_point(second, q),
        to_point(second, p.lerp(q, inner)),
        -to_point(first, r),
        -to_point(first, s),
    ])
}

/// The shortest offset from a triangle, which may have no area, to a segment.
fn from_triangle(segment @ [start, end]: [DVec3; 2], triangle: &Triangle) -> DVec3 {
    let from_rim = shortest(edges(triangle).map(|edge| between(segment, edge)));
    let Some(normal) = normal(triangle) else {
        return from_rim;
    };
    let height = |point: DVec3| (point - triangle[0]).dot(normal);
    let crossing = height(start) / (height(start) - height(end));
    let crossing = (0.0..=1.0).contains(&crossing).then(|| start.lerp(end, crossing));
    let from_face = segment
        .into_iter()
        .chain(crossing)
        .filter(|&point| edges(triangle).all(|[a, b]| (b - a).cross(point - a).dot(normal) > 0.0))
        .map(|point| normal * height(point));
    shortest(from_face.chain([from_rim]))
}
