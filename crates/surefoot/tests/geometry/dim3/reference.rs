//! Slow geometry that is plainly right.
//!
//! Every convex piece is a cloud of points with a radius, and a sweep is the cloud at both ends.
//! The gap between two clouds is the widest slab that parts them, which is square to some pair of
//! their corners, edges and faces. So every such pair is tried.

use std::collections::BTreeMap;

use surefoot::glam::{DMat3, DVec3};
use surefoot::{Part, Vec3};

use crate::geometry::blobs::{Convex, gap, tolerance};
use crate::geometry::support::Verdict;

#[derive(Clone, Debug)]
pub struct Blob {
    pub points: Vec<DVec3>,
    edges: Vec<[usize; 2]>,
    pub normals: Vec<DVec3>,
    pub radius: f64,
    pub part: Part,
    pub tag: Option<u32>,
    /// No number in it has been rounded, so touching can be told from overlapping.
    pub is_exact: bool,
    /// The largest number that went into it.
    magnitude: f64,
    pub low: DVec3,
    pub high: DVec3,
}

impl Blob {
    fn new(points: Vec<DVec3>, edges: Vec<[usize; 2]>, normals: Vec<DVec3>, radius: f64) -> Self {
        Self {
            points,
            edges,
            normals,
            radius,
            part: Part::Whole,
            tag: None,
            is_exact: true,
            magnitude: 0.0,
            low: DVec3::ZERO,
            high: DVec3::ZERO,
        }
        .measured()
    }

    fn measured(mut self) -> Self {
        let points = self.points.iter().copied();
        self.low = points.clone().fold(DVec3::INFINITY, DVec3::min) - self.radius;
        self.high = points.fold(DVec3::NEG_INFINITY, DVec3::max) + self.radius;
        self.magnitude = (self.magnitude).max(self.high.max(-self.low).max_element());
        self
    }

    pub fn point(point: Vec3) -> Self {
        Self::round(point.as_dvec3(), point.as_dvec3(), 0.0)
    }

    pub fn round(start: DVec3, end: DVec3, radius: f64) -> Self {
        if start == end {
            Self::new(vec![start], vec![], vec![], radius)
        } else {
            Self::new(vec![start, end], vec![[0, 1]], vec![], radius)
        }
    }

    pub fn cuboid(size: DVec3) -> Self {
        let [x, y, z] = DVec3::AXES.map(|axis| axis * size);
        let corner = -size / 2.0;
        Self::round(corner, corner + x, 0.0).swept(y).swept(z)
    }

    /// `None` if it has no area.
    pub fn triangle([a, b, c]: [DVec3; 3]) -> Option<Self> {
        let normal = (b - a).cross(c - a).try_normalize()?;
        let edges = vec![[0, 1], [1, 2], [2, 0]];
        Some(Self::new(vec![a, b, c], edges, vec![normal], 0.0))
    }

    /// A face is any three points with all the others on one side. `None` if they are in one plane.
    pub fn hull(cloud: &[Vec3]) -> Option<Self> {
        let mut points: Vec<DVec3> = Vec::new();
        for point in cloud.iter().map(|point| point.as_dvec3()) {
            if !points.contains(&point) {
                points.push(point);
            }
        }
        let count = points.len();
        let pairs = || (0..count).flat_map(|i| (0..i).map(move |j| [i, j]));
        let mut faces = BTreeMap::new();
        for (i, j, k) in pairs().flat_map(|[i, j]| (0..j).map(move |k| (i, j, k))) {
            let across = (points[j] - points[i]).cross(points[k] - points[i]);
            let Some(normal) = across.try_normalize() else {
                continue;
            };
            let rise = |index: usize| (points[index] - points[i]).normalize_or_zero().dot(normal);
            let has_point = |side: f64| (0..count).any(|index| rise(index) * side > 1e-12);
            if has_point(1.0) != has_point(-1.0) {
                let members: Vec<_> = (0..count).map(|index| rise(index).abs() <= 1e-12).collect();
                faces.insert(members, normal);
            }
        }
        let is_edge = |&[i, j]: &[usize; 2]| faces.keys().filter(|on| on[i] && on[j]).count() > 1;
        let edges = pairs().filter(is_edge).collect();
        (faces.len() > 3).then(|| Self::new(points, edges, faces.into_values().collect(), 0.0))
    }

    pub fn placed(&self, turn: DMat3, position: DVec3) -> Self {
        let mut blob = self.clone();
        for point in &mut blob.points {
            *point = turn * *point + position;
        }
        for normal in &mut blob.normals {
            *normal = turn * *normal;
        }
        blob.is_exact &= turn.to_cols_array().iter().all(|part| part.fract() == 0.0);
        blob.measured()
    }

    /// All that it covers while it moves by `delta`.
    pub fn swept(&self, delta: DVec3) -> Self {
        let (mut blob, count) = (self.clone(), self.points.len());
        if delta == DVec3::ZERO {
            return blob;
        }
        blob.points.extend(self.points.iter().map(|at| at + delta));
        blob.edges.extend(self.edges.iter().map(|edge| edge.map(|end| end + count)));
        blob.edges.extend((0..count).map(|index| [index, index + count]));
        for normal in self.lines().filter_map(|(_, way)| way.cross(delta).try_normalize()) {
            if !blob.normals.contains(&normal) {
                blob.normals.push(normal);
            }
        }
        blob.measured()
    }

    /// A point on each edge, and its direction.
    fn lines(&self) -> impl Iterator<Item = (DVec3, DVec3)> {
        (self.edges.iter()).map(|&[i, j]| (self.points[i], self.points[j] - self.points[i]))
    }

    fn shadow(&self, way: DVec3) -> (f64, f64) {
        let (mut low, mut high) = (f64::INFINITY, f64::NEG_INFINITY);
        for height in self.points.iter().map(|point| point.dot(way)) {
            low = if height < low { height } else { low };
            high = if height > high { height } else { high };
        }
        (low - self.radius, high + self.radius)
    }

    /// How far this is beyond the other, along the unit vector `way`.
    pub fn clearance(&self, other: &Self, way: DVec3) -> f64 {
        self.shadow(way).0 - other.shadow(way).1
    }

    fn is_solid(&self) -> bool {
        let has_thickness = |&normal: &DVec3| self.clearance(self, normal) < -self.tolerance(self);
        self.radius > 0.0 || self.normals.first().is_some_and(has_thickness)
    }
}

impl Convex for Blob {
    type Vector = Vec3;

    fn gap(&self, other: &Self) -> f64 {
        let mut widest = f64::NEG_INFINITY;
        let mut try_slab = |way: DVec3| {
            if let Some(way) = way.try_normalize() {
                let (own, theirs) = (self.shadow(way), other.shadow(way));
                widest = widest.max(own.0 - theirs.1).max(theirs.0 - own.1);
            }
        };
        try_slab(DVec3::X);
        for (a, b) in [(self, other), (other, self)] {
            a.normals.iter().copied().for_each(&mut try_slab);
            for (start, way) in a.lines() {
                try_slab(way.any_orthogonal_vector());
                for point in &b.points {
                    try_slab((point - start).cross(way).cross(way));
                }
            }
        }
        for point in &self.points {
            other.points.iter().for_each(|theirs| try_slab(point - theirs));
        }
        for (_, way) in self.lines() {
            other.lines().for_each(|(_, theirs)| try_slab(way.cross(theirs)));
        }
        widest
    }

    fn box_gap(&self, other: &Self) -> f64 {
        (self.low - other.high).max(other.low - self.high).max_element()
    }

    fn tolerance(&self, other: &Self) -> f64 {
        4.0 * f64::from(f32::EPSILON) * self.magnitude.max(other.magnitude)
    }

    fn pushed(&self, normal: Vec3, depth: f32) -> Self {
        self.placed(DMat3::IDENTITY, normal.as_dvec3() * f64::from(depth))
    }
}

pub fn gap_to(point: Vec3, shape: &[Blob]) -> f64 {
    gap(&[Blob::point(point)], shape)
}

pub fn moved(shape: &[Blob], offset: DVec3) -> Vec<Blob> {
    shape.iter().map(|blob| blob.placed(DMat3::IDENTITY, offset)).collect()
}

/// Whether `a` overlaps `b` at any time while it moves by `delta`.
pub fn meeting(a: &[Blob], delta: DVec3, b: &[Blob]) -> Verdict {
    let (mut verdict, tolerance) = (Verdict::No, tolerance(a, b));
    for own in a {
        let path = own.swept(delta);
        let tolerance = tolerance.max(path.tolerance(&path));
        for other in b.iter().filter(|other| path.box_gap(other) <= tolerance) {
            let gap = path.gap(other);
            if gap < -tolerance {
                return Verdict::Yes;
            }
            // A point on a border is in one of the shapes there, and thin things have no inside.
            let is_point = |blob: &Blob| blob.low == blob.high;
            let is_sure = own.is_exact
                && other.is_exact
                && (own.is_solid() || other.is_solid())
                && !(is_point(own) || is_point(other));
            if gap <= tolerance && !(is_sure && gap >= -tolerance * 1e-8) {
                verdict = Verdict::Either;
            }
        }
    }
    verdict
}

pub fn overlap(a: &[Blob], b: &[Blob]) -> Verdict {
    meeting(a, DVec3::ZERO, b)
}

#[test]
fn the_reference_knows_gaps_that_were_worked_out_by_hand() {
    let cube = Blob::cuboid(DVec3::splat(2.0));
    let corners: Vec<_> = cube.points.iter().map(|point| point.as_vec3()).collect();
    for cube in [Blob::hull(&corners).unwrap(), cube] {
        for (offset, expected) in [
            ([5.0, 0.0, 0.0], 3.0),
            ([5.0, 6.0, 0.5], 5.0),
            ([3.0, 4.0, 4.0], 3.0),
            ([0.5, 1.75, 0.0], -0.25),
        ] {
            let other = cube.placed(DMat3::IDENTITY, offset.into());
            assert!((cube.gap(&other) - expected).abs() < 1e-12, "{offset:?}");
        }
        let rod = Blob::round([4.0, 0.0, 0.0].into(), [0.0, 4.0, 0.0].into(), 0.5);
        assert!((cube.gap(&rod) - (2f64.sqrt() - 0.5)).abs() < 1e-12);
    }
}
