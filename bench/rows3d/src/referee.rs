//! Plain f64 geometry that owes nothing to any contender, for placing things and settling disputes.

use glam::{DVec3, Vec3};
use parry3d::bounding_volume::{Aabb, BoundingVolume};
use parry3d::partitioning::{Bvh, BvhBuildStrategy};
use parry3d::query::{Ray, RayCast};

use crate::level::{Capsule, Triangles};

type Triangle = [DVec3; 3];
type Segment = [DVec3; 2];

/// Gaps wider than this are not measured.
const HORIZON: f32 = 0.05;

pub struct Referee {
    triangles: Vec<[Vec3; 3]>,
    /// Only rules out triangles that are well out of reach.
    tree: Bvh,
}

impl Referee {
    pub fn new(mesh: &Triangles) -> Self {
        let triangles: Vec<_> = mesh.corners().collect();
        let bounds = triangles.iter().map(|&corners| Aabb::from_points(corners));
        Self { tree: Bvh::from_iter(BvhBuildStrategy::Binned, bounds.enumerate()), triangles }
    }

    /// The distance from the capsule to the level, negative if they overlap.
    pub fn gap(&self, capsule: Capsule, centre: Vec3) -> f32 {
        let axis = axis(capsule, centre);
        let distances =
            self.near(capsule, centre, centre).map(|triangle| segment_to_triangle(axis, triangle));
        least_gap(capsule, distances)
    }

    /// The least gap on the way from one centre to another.
    pub fn gap_on_path(&self, capsule: Capsule, from: Vec3, to: Vec3) -> f32 {
        let ([a, b], [d, c]) = (axis(capsule, from), axis(capsule, to));
        let distances = self.near(capsule, from, to).flat_map(|triangle| {
            [[a, b, c], [a, c, d]].map(|swept| triangle_to_triangle(swept, triangle))
        });
        least_gap(capsule, distances)
    }

    /// Whether a ray goes through a triangle, with `margin` to spare at the edges and at its end.
    pub fn is_pierced(&self, from: Vec3, to: Vec3, margin: f32, fronts_only: bool) -> bool {
        let ray = [from.as_dvec3(), to.as_dvec3()];
        self.near(Capsule::POINT, from, to)
            .filter(|&triangle| !fronts_only || normal(triangle).dot(ray[1] - ray[0]) < 0.0)
            .any(|triangle| pierces(ray, triangle, margin.into()))
    }

    fn near(&self, capsule: Capsule, from: Vec3, to: Vec3) -> impl Iterator<Item = Triangle> {
        let reach = Vec3::new(capsule.radius, capsule.height / 2.0, capsule.radius) + HORIZON;
        let whole = Aabb::new(from.min(to) - reach, from.max(to) + reach);
        let path = Ray::new(from, to - from);
        self.tree
            .leaves(move |node| {
                node.aabb().intersects(&whole)
                    && Aabb::new(node.mins() - reach, node.maxs() + reach)
                        .intersects_local_ray(&path, 1.0)
            })
            .map(|index| self.triangles[index as usize].map(Vec3::as_dvec3))
    }
}

fn least_gap(capsule: Capsule, distances: impl Iterator<Item = f64>) -> f32 {
    distances.map(|distance| distance as f32 - capsule.radius).fold(HORIZON, f32::min)
}

fn axis(capsule: Capsule, centre: Vec3) -> Segment {
    let half = DVec3::Y * f64::from(capsule.half_axis());
    [centre.as_dvec3() - half, centre.as_dvec3() + half]
}

fn edges([a, b, c]: Triangle) -> [Segment; 3] {
    [[a, b], [b, c], [c, a]]
}

/// Zero for a triangle without area.
fn normal([a, b, c]: Triangle) -> DVec3 {
    (b - a).cross(c - a).normalize_or_zero()
}

/// Whether the point's shadow on the triangle's plane is more than `margin` inside every edge.
fn is_over(point: DVec3, triangle: Triangle, margin: f64) -> bool {
    let normal = normal(triangle);
    edges(triangle)
        .iter()
        .all(|&[a, b]| normal.cross(b - a).dot(point - a) > margin * a.distance(b))
}

fn pierces([from, to]: Segment, triangle: Triangle, margin: f64) -> bool {
    let normal = normal(triangle);
    let [start, end] = [from, to].map(|point| normal.dot(point - triangle[0]));
    start * end < 0.0
        && end.abs() > margin
        && is_over(from.lerp(to, start / (start - end)), triangle, margin)
}

fn point_to_segment(point: DVec3, [a, b]: Segment) -> f64 {
    let along = (point - a).dot(b - a) / a.distance_squared(b).max(f64::MIN_POSITIVE);
    point.distance(a.lerp(b, along.clamp(0.0, 1.0)))
}

/// The closest points include an end, or are where the two lines come closest.
fn segment_to_segment([a, b]: Segment, [c, d]: Segment) -> f64 {
    let across = (b - a).cross(d - c);
    let along = (c - a).cross(d - c).dot(across) / across.length_squared().max(f64::MIN_POSITIVE);
    let candidates = [
        (a.lerp(b, along.clamp(0.0, 1.0)), [c, d]),
        (a, [c, d]),
        (b, [c, d]),
        (c, [a, b]),
        (d, [a, b]),
    ];
    candidates
        .into_iter()
        .map(|(point, other)| point_to_segment(point, other))
        .fold(f64::MAX, f64::min)
}

fn segment_to_triangle(segment: Segment, triangle: Triangle) -> f64 {
    if pierces(segment, triangle, 0.0) {
        return 0.0;
    }
    let to_face = segment
        .into_iter()
        .filter(|&end| is_over(end, triangle, 0.0))
        .map(|end| normal(triangle).dot(end - triangle[0]).abs());
    let to_edges = edges(triangle).map(|edge| segment_to_segment(segment, edge));
    to_face.chain(to_edges).fold(f64::MAX, f64::min)
}

fn triangle_to_triangle(first: Triangle, second: Triangle) -> f64 {
    let one_way = |from, to| edges(from).map(|edge| segment_to_triangle(edge, to));
    one_way(first, second).into_iter().chain(one_way(second, first)).fold(f64::MAX, f64::min)
}

#[cfg(test)]
mod tests {
    use super::*;
    use glam::vec3;

    fn floor() -> Referee {
        Referee::new(&Triangles {
            vertices: vec![Vec3::ZERO, vec3(0.0, 0.0, 9.0), vec3(9.0, 0.0, 0.0)],
            indices: vec![[0, 1, 2]],
        })
    }

    #[test]
    fn gaps_are_measured_to_faces_edges_and_along_paths() {
        let (floor, body) = (floor(), Capsule::BODY);
        for (gap, expected) in [
            (floor.gap(body, vec3(1.0, 0.91, 1.0)), 0.01),
            (floor.gap(body, vec3(-0.3, 0.0, 1.0)), -0.1),
            (floor.gap_on_path(body, vec3(-5.0, 0.8, 1.0), vec3(15.0, 0.8, 1.0)), -0.1),
            (floor.gap_on_path(body, vec3(1.0, 5.0, 1.0), vec3(1.0, -5.0, 1.0)), -0.4),
        ] {
            assert!((gap - expected).abs() < 1e-6, "{gap} for {expected}");
        }
    }

    #[test]
    fn a_one_sided_ray_passes_through_a_back_face() {
        let (above, below) = (Vec3::ONE, vec3(1.0, -1.0, 1.0));
        assert!(floor().is_pierced(above, below, 0.001, true));
        assert!(floor().is_pierced(below, above, 0.001, false));
        assert!(!floor().is_pierced(below, above, 0.001, true));
    }
}
