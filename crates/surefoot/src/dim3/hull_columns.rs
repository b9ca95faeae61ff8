//! A hull's vertices and edges, laid out to be searched four at a time.
//!
//! This decides results, so it uses only operations that every processor rounds alike.

use fearless_simd::{dispatch, f64x4, prelude::*};
use glam::{DVec3, Vec3};

use super::hull::Crease;
use super::wide::{Four, Wide};
use crate::math::Each;
use crate::simd;

/// Four vectors, by axis.
type Columns = [[f64; 4]; 3];

/// The edges that are searched in one call.
pub const EDGES_AT_ONCE: usize = 64;

#[derive(Debug)]
pub struct HullColumns {
    vertices: Box<[Columns]>,
    /// The directions, and the normals on each side.
    edges: Box<[[Columns; 3]]>,
}

/// NaN fills the rest, and passes no test.
fn columns<T>(items: &[T], vector: impl Fn(&T) -> DVec3) -> Columns {
    let part = |lane: usize, axis: usize| items.get(lane).map_or(f64::NAN, |it| vector(it)[axis]);
    [0, 1, 2].map(|axis| [0, 1, 2, 3].map(|lane| part(lane, axis)))
}

#[inline(always)]
fn along<S: Simd>(simd: S, [x, y, z]: &Columns, vector: DVec3) -> f64x4<S> {
    let load = |column| f64x4::load_array_ref(simd, column);
    Wide([load(x), load(y), load(z)]).dot(Four::splat(simd, vector))
}

impl HullColumns {
    pub fn new(vertices: &[Vec3], edges: &[Crease]) -> Self {
        let of_edges = |edges: &[Crease]| {
            let face = |side: usize| columns(edges, |edge| edge.faces[side]);
            [columns(edges, |edge| edge.direction), face(0), face(1)]
        };
        Self {
            vertices: vertices.chunks(4).map(|four| columns(four, |it| it.as_dvec3())).collect(),
            edges: edges.chunks(4).map(of_edges).collect(),
        }
    }

    /// The index of the first vertex that is farthest in `direction`.
    #[inline(never)]
    pub fn farthest(&self, direction: &DVec3) -> usize {
        dispatch!(simd::level(), simd => {
            let mut indices: f64x4<_> = [0.0, 1.0, 2.0, 3.0].simd_into(simd);
            let (mut highest, mut best) = (f64x4::splat(simd, f64::NEG_INFINITY), indices);
            for four in &self.vertices {
                let height = along(simd, four, *direction);
                best = height.simd_gt(highest).select(indices, best);
                highest = height.simd_gt(highest).select(height, highest);
                indices += 4.0;
            }
            let others = f64x4::splat(simd, f64::INFINITY);
            highest.simd_eq(highest.reduce_max()).select(best, others).reduce_min() as usize
        })
    }

    /// A bit for each edge, from `first` on, that another edge can rest on without either cutting
    /// into the other's hull.
    #[inline(never)]
    pub fn edges_meeting(&self, first: usize, other: &Crease) -> u64 {
        dispatch!(simd::level(), simd => {
            let mut found = 0;
            for (index, [direction, left, right]) in self.edges[first / 4..].iter().take(EDGES_AT_ONCE / 4).enumerate() {
                let [a, b] = other.faces.each(#[inline(always)] |face| along(simd, direction, face));
                let own = along(simd, left, other.direction) * along(simd, right, other.direction);
                found |= ((a * b).simd_le(0.0) & own.simd_le(0.0)).to_bitmask() << (4 * index);
            }
            found
        })
    }
}
