//! The convex hull of points. Sides of planes are decided exactly, so flat faces do no harm.

use glam::{DVec3, Vec3};
use rustc_hash::{FxHashMap, FxHashSet};

use super::hull_columns::HullColumns;
use crate::digest::Memo;
use crate::geometry::Hull;
use crate::math::{Direction, Each};
use crate::{Error, Result};

#[derive(Clone, Copy, Debug)]
pub struct Face {
    pub normal: DVec3,
    /// The face's distance from the origin, along its normal.
    pub offset: f64,
}

/// An edge.
#[derive(Clone, Copy, Debug)]
pub struct Crease {
    pub direction: DVec3,
    /// The normals on either side, or zeros if it is not on a hull.
    pub faces: [DVec3; 2],
}

impl Crease {
    #[inline(always)]
    pub fn turned(&self, turn: impl Fn(DVec3) -> DVec3) -> Self {
        Self { direction: turn(self.direction), faces: self.faces.each(&turn) }
    }
}

#[derive(Debug)]
pub struct Polyhedron {
    pub vertices: Box<[Vec3]>,
    pub faces: Box<[Face]>,
    pub edges: Box<[Crease]>,
    pub(super) columns: HullColumns,
    /// What it was made from. Its own vertices would give its faces in another order.
    pub points: Box<[Vec3]>,
    pub(super) memo: Memo,
}

impl Hull<Vec3> for Polyhedron {
    #[inline]
    fn vertices(&self) -> &[Vec3] {
        &self.vertices
    }

    #[inline]
    fn farthest(&self, direction: DVec3) -> usize {
        self.columns.farthest(&direction)
    }

    #[inline]
    fn planes(&self) -> impl ExactSizeIterator<Item = (DVec3, f64)> {
        self.faces.iter().map(|face| (face.normal, face.offset))
    }
}

type Corners = [usize; 3];

fn sides([a, b, c]: Corners) -> [(usize, usize); 3] {
    [(a, b), (b, c), (c, a)]
}

/// Positive where the point is in front of the triangle, and exactly zero in its plane.
fn height(points: &[DVec3], corners: Corners, point: usize) -> f64 {
    let at = |index: usize| robust::Coord3D {
        x: points[index].x,
        y: points[index].y,
        z: points[index].z,
    };
    -robust::orient3d(at(corners[0]), at(corners[1]), at(corners[2]), at(point))
}

impl Polyhedron {
    pub fn around(given: &[Vec3]) -> Result<Self> {
        let mut points: Vec<DVec3> = given.iter().map(|point| point.as_dvec3()).collect();
        // Outermost first, so that points in the middle of faces never become vertices.
        let centre = points.iter().sum::<DVec3>() / points.len() as f64;
        points.sort_by(|a, b| b.distance_squared(centre).total_cmp(&a.distance_squared(centre)));

        let mut triangles = tetrahedron(&points)
            .ok_or(Error::Invalid("a convex hull needs four points that are not in one plane"))?;
        for point in 0..points.len() {
            let facing = triangles.extract_if(.., |corners| height(&points, *corners, point) > 0.0);
            let opened: Vec<_> = facing.flat_map(sides).collect();
            let lookup: FxHashSet<_> = opened.iter().copied().collect();
            let horizon =
                opened.into_iter().filter(|&(start, end)| !lookup.contains(&(end, start)));
            triangles.extend(horizon.map(|(start, end)| [start, end, point]));
        }
        Ok(Self::from_triangles(given, &points, &triangles))
    }

    fn from_triangles(given: &[Vec3], points: &[DVec3], triangles: &[Corners]) -> Self {
        let normal = |[a, b, c]: Corners| {
            (points[b] - points[a]).cross(points[c] - points[a]).unit().unwrap_or_default()
        };
        let owners: FxHashMap<_, _> = triangles
            .iter()
            .enumerate()
            .flat_map(|(index, &corners)| sides(corners).map(|side| (side, index)))
            .collect();
        let (mut faces, mut edges, mut used) = (Vec::new(), Vec::new(), Vec::new());
        for (index, &corners) in triangles.iter().enumerate() {
            let mut is_new_plane = true;
            for (start, end) in sides(corners) {
                let neighbour = owners[&(end, start)];
                if triangles[neighbour].iter().all(|&corner| height(points, corners, corner) == 0.0)
                {
                    is_new_plane &= index < neighbour;
                } else if start < end {
                    edges.push(Crease {
                        direction: points[end] - points[start],
                        faces: [corners, triangles[neighbour]].map(normal),
                    });
                    used.extend([start, end]);
                }
            }
            if is_new_plane {
                faces.push(Face {
                    normal: normal(corners),
                    offset: normal(corners).dot(points[corners[0]]),
                });
            }
        }
        used.sort_unstable();
        used.dedup();
        let vertices: Box<[_]> = used.iter().map(|&index| points[index].as_vec3()).collect();
        Self {
            columns: HullColumns::new(&vertices, &edges),
            vertices,
            faces: faces.into(),
            edges: edges.into(),
            points: given.into(),
            memo: Memo::default(),
        }
    }
}

/// The outward faces of a large tetrahedron on the first point.
fn tetrahedron(points: &[DVec3]) -> Option<Vec<Corners>> {
    let farthest = |distance: &dyn Fn(usize) -> f64| {
        (0..points.len())
            .max_by(|&a, &b| distance(a).total_cmp(&distance(b)))
            .filter(|&index| distance(index) > 0.0)
    };
    let a = 0;
    let b = farthest(&|index| points[index].distance_squared(points[a]))?;
    let c = farthest(&|index| {
        (points[index] - points[a]).cross(points[b] - points[a]).length_squared()
    })?;
    let d = farthest(&|index| height(points, [a, b, c], index).abs())?;
    let (b, c) = if height(points, [a, b, c], d) > 0.0 { (c, b) } else { (b, c) };
    Some(vec![[a, b, c], [b, a, d], [c, b, d], [a, c, d]])
}
