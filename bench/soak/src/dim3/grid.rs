//! The checker's own index: each triangle is listed in the cubic cells that it may touch.

use std::collections::HashMap;

use surefoot::glam::{DVec3, IVec3};

use super::geometry::{Triangle, normal};

/// Keeps the number of cells within bounds in a level that is vast beside its walkers.
const MAX_CELLS_ACROSS: f64 = 512.0;

pub struct Grid {
    /// Only those with some area.
    pub triangles: Vec<Triangle>,
    boxes: Vec<(DVec3, DVec3)>,
    pub lowest: f64,
    cell_size: f64,
    cells: HashMap<IVec3, Vec<u32>>,
}

pub fn bounds(points: impl IntoIterator<Item = DVec3>) -> (DVec3, DVec3) {
    let empty = (DVec3::INFINITY, DVec3::NEG_INFINITY);
    points.into_iter().fold(empty, |(min, max), point| (min.min(point), max.max(point)))
}

fn cells_in((min, max): (DVec3, DVec3), size: f64) -> impl Iterator<Item = IVec3> {
    let [min, max] = [min, max].map(|corner| (corner / size).floor().as_ivec3());
    (min.x..=max.x).flat_map(move |x| {
        (min.y..=max.y).flat_map(move |y| (min.z..=max.z).map(move |z| IVec3::new(x, y, z)))
    })
}

impl Grid {
    pub fn new(mut triangles: Vec<Triangle>, cell_size: f64) -> Self {
        triangles.retain(|triangle| normal(triangle).is_some());
        let (min, max) = bounds(triangles.iter().flatten().copied());
        let cell_size = cell_size.max((max - min).max_element() / MAX_CELLS_ACROSS);
        let mut cells = HashMap::<_, Vec<_>>::new();
        for (index, triangle) in triangles.iter().enumerate() {
            let normal = normal(triangle).unwrap_or_default();
            for cell in cells_in(bounds(*triangle), cell_size) {
                let centre = (cell.as_dvec3() + 0.5) * cell_size;
                if (centre - triangle[0]).dot(normal).abs() <= cell_size {
                    cells.entry(cell).or_default().push(index as u32);
                }
            }
        }
        Self {
            boxes: triangles.iter().copied().map(bounds).collect(),
            triangles,
            lowest: min.y,
            cell_size,
            cells,
        }
    }

    /// The triangles whose bounds touch the box, each once.
    pub fn near(&self, (min, max): (DVec3, DVec3)) -> impl Iterator<Item = &Triangle> {
        let mut found: Vec<u32> = cells_in((min, max), self.cell_size)
            .filter_map(|cell| self.cells.get(&cell))
            .flatten()
            .copied()
            .filter(|&index| {
                let (low, high) = self.boxes[index as usize];
                low.cmple(max).all() && high.cmpge(min).all()
            })
            .collect();
        found.sort_unstable();
        found.dedup();
        found.into_iter().map(|index| &self.triangles[index as usize])
    }
}
