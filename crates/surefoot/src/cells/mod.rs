//! Where bodies are, coarsely: cells of a grid, and who is near whom.

mod crossed;
mod grid;
mod interest;
mod margin;
mod nested;
mod planes;
mod tracker;
mod zone;

pub use crossed::Adjacency;
pub use grid::CellGrid;
pub use interest::{Interest, InterestChange};
pub use margin::ZoneMargin;
pub use nested::NestedGrid;
pub use planes::{CellGrid2, CellGrid3};
pub use tracker::{CellChange, CellTracker};

use crate::{ColliderId, Space};

#[inline(always)]
fn cell_from<V: Space>(mut element: impl FnMut(usize) -> i32) -> V::Cell {
    let mut cell = V::Cell::default();
    (0..V::AXES).for_each(|axis| cell[axis] = element(axis));
    cell
}

/// Sorts as the world breaks ties, even once the collider has been removed.
type Rank = (bool, u64, ColliderId);

#[inline(always)]
fn rank(id: ColliderId, key: Option<u64>) -> Rank {
    (key.is_none(), key.unwrap_or(0), id)
}
