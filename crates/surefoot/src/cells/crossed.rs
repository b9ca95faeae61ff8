//! The cells round a cell, in a box, and along a segment.

use std::iter::successors;

use super::{CellGrid, cell_from};
use crate::error::check_vector;
use crate::math::smaller;
use crate::{Bounds, Error, Result, Space};

/// Which cells count as neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Adjacency {
    /// Those that share a side: 4 in 2D and 6 in 3D.
    Sides,
    /// Those that share at least a corner: 8 in 2D and 26 in 3D.
    Corners,
}

impl<V: Space> CellGrid<V> {
    /// The neighbours that the grid has, in order of number.
    pub fn neighbours(
        &self,
        cell: impl Into<V::Cell>,
        adjacency: Adjacency,
    ) -> impl Iterator<Item = V::Cell> {
        let cell = cell.into();
        let most = if adjacency == Adjacency::Sides { 1 } else { V::AXES };
        self.block(|axis| (cell[axis].saturating_sub(1), cell[axis].saturating_add(1))).filter(
            move |other| {
                (1..=most).contains(&(0..V::AXES).filter(|&axis| other[axis] != cell[axis]).count())
            },
        )
    }

    /// The cells that the box overlaps, in order of number. Touching is not overlapping, but a box
    /// with no thickness is in the cells that hold it.
    pub fn cells_in(&self, bounds: Bounds<V>) -> Result<impl Iterator<Item = V::Cell> + use<V>> {
        let min = check_vector("box's corner", bounds.min)?;
        let max = check_vector("box's corner", bounds.max)?;
        if !V::all(|axis| min[axis] <= max[axis]) {
            return Err(Error::Invalid("the box's low corner is past its high one"));
        }
        Ok(self.block(|axis| {
            (self.index(axis, min[axis]), self.index(axis, max[axis].next_down().max(min[axis])))
        }))
    }

    /// The cells that hold some point of the segment, ends included, in order from its start.
    pub fn cells_along(
        &self,
        start: impl Into<V>,
        end: impl Into<V>,
    ) -> Result<impl Iterator<Item = V::Cell>> {
        let start = check_vector("segment's start", start.into())?;
        let end = check_vector("segment's end", end.into())?;
        let [first, last] =
            [start, end].map(|at| cell_from::<V>(|axis| self.index(axis, at[axis])));
        if self.counts.is_none() && !(self.contains(first) && self.contains(last)) {
            return Err(Error::Invalid("the segment ends past the last cell that has a key"));
        }
        let (grid, start, delta) = (*self, start.widen(), end.widen() - start.widen());
        let next = move |cell: &V::Cell| {
            // A border belongs to the cell after it, so one going backwards is left a moment later.
            let leaving = |axis: usize| {
                let is_backwards = delta[axis] < 0.0;
                let border = grid.border(axis, cell[axis] + i32::from(!is_backwards));
                let fraction = (f64::from(border) - start[axis]) / delta[axis];
                (cell[axis] != last[axis]).then_some((fraction, is_backwards))
            };
            let soonest = (0..V::AXES).filter_map(leaving).reduce(smaller)?;
            let step = if soonest.1 { -1 } else { 1 };
            Some(cell_from::<V>(|axis| {
                cell[axis] + step * i32::from(leaving(axis) == Some(soonest))
            }))
        };
        Ok(successors(Some(first), next).filter(move |&cell| grid.contains(cell)))
    }

    /// The grid's cells from the first to the last index on each axis.
    fn block(&self, ends: impl Fn(usize) -> (i32, i32)) -> Block<V> {
        let first = cell_from::<V>(|axis| ends(axis).0.max(self.first()));
        let last = cell_from::<V>(|axis| ends(axis).1.min(self.last(axis)));
        Block { first, last, next: V::all(|axis| first[axis] <= last[axis]).then_some(first) }
    }
}

struct Block<V: Space> {
    first: V::Cell,
    last: V::Cell,
    next: Option<V::Cell>,
}

impl<V: Space> Iterator for Block<V> {
    type Item = V::Cell;

    fn next(&mut self) -> Option<V::Cell> {
        let cell = self.next?;
        self.next = (0..V::AXES).find(|&axis| cell[axis] < self.last[axis]).map(|rising| {
            cell_from::<V>(|axis| {
                if axis < rising {
                    self.first[axis]
                } else {
                    cell[axis] + i32::from(axis == rising)
                }
            })
        });
        Some(cell)
    }
}
