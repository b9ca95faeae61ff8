//! Positions to cells, and cells to numbers and keys.

use super::cell_from;
use crate::error::{check_count, check_size, check_vector};
use crate::limits::MAX_CELL;
use crate::{Bounds, Error, Result, Space};

/// A grid of equal cells. Use it as [`CellGrid2`](crate::CellGrid2) or [`CellGrid3`](crate::CellGrid3).
///
/// A cell is its column, row and, in 3D, layer, counted from 0 at the origin. It holds its low
/// borders and not its high ones. Outside the grid there is no cell, number or key.
///
/// ```
/// use surefoot::{CellGrid2, IVec2};
///
/// let grid = CellGrid2::new([64.0, 64.0], [16, 12])?;
/// assert_eq!(grid.cell_at([200.0, 70.0]), Some(IVec2::new(3, 1)));
/// assert_eq!(grid.number_at([200.0, 70.0]), Some(20));
/// assert_eq!(grid.number_at([-1.0, 70.0]), None);
/// # Ok::<(), surefoot::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CellGrid<V: Space> {
    pub(super) origin: V,
    pub(super) cell_size: V,
    pub(super) counts: Option<V::Cell>,
}

impl<V: Space> CellGrid<V> {
    /// The bits of a key for each axis.
    const KEY_BITS: usize = 63 / V::AXES;
    /// How many cells an unbounded grid has on either side of its origin.
    const REACH: i32 = 1 << (Self::KEY_BITS - 1);

    /// A grid with this many cells along each axis, and its lowest corner at the origin.
    pub fn new(cell_size: impl Into<V>, counts: impl Into<V::Cell>) -> Result<Self> {
        let counts = counts.into();
        for axis in 0..V::AXES {
            if counts[axis] < 1 {
                return Err(Error::Invalid("a grid needs at least one cell along each axis"));
            }
            check_count("number of cells along an axis", counts[axis] as usize, MAX_CELL as usize)?;
        }
        Ok(Self { counts: Some(counts), ..Self::unbounded(cell_size)? })
    }

    /// A grid that goes on in every direction, as far as a key can tell its cells apart: 2³⁰ cells
    /// from the origin in 2D, and 2²⁰ in 3D.
    pub fn unbounded(cell_size: impl Into<V>) -> Result<Self> {
        let cell_size = cell_size.into();
        for axis in 0..V::AXES {
            if check_size("cell size", cell_size[axis])? == 0.0 {
                return Err(Error::Invalid("the cell size is zero"));
            }
        }
        Ok(Self { origin: V::ZERO, cell_size, counts: None })
    }

    /// The same grid with the lowest corner of cell zero here.
    pub fn with_origin(self, origin: impl Into<V>) -> Result<Self> {
        Ok(Self { origin: check_vector("grid's origin", origin.into())?, ..self })
    }

    /// The lowest corner of cell zero.
    pub fn origin(&self) -> V {
        self.origin
    }

    /// The size of one cell.
    pub fn cell_size(&self) -> V {
        self.cell_size
    }

    /// The number of cells along each axis, unless the grid is unbounded.
    pub fn counts(&self) -> Option<V::Cell> {
        self.counts
    }

    /// Whether the grid has this cell.
    #[inline]
    pub fn contains(&self, cell: impl Into<V::Cell>) -> bool {
        let cell = cell.into();
        V::all(|axis| (self.first()..=self.last(axis)).contains(&cell[axis]))
    }

    /// The cell that holds the position. NaN is in none.
    #[inline]
    pub fn cell_at(&self, position: impl Into<V>) -> Option<V::Cell> {
        let position = position.into();
        let cell = cell_from::<V>(|axis| self.index(axis, position[axis]));
        (V::all(|axis| position[axis].is_finite()) && self.contains(cell)).then_some(cell)
    }

    /// The box of a cell, which holds exactly the positions that [`cell_at`](Self::cell_at) puts there.
    #[inline]
    pub fn bounds(&self, cell: impl Into<V::Cell>) -> Option<Bounds<V>> {
        let cell = cell.into();
        self.contains(cell).then(|| Bounds {
            min: V::from_fn(|axis| self.border(axis, cell[axis])),
            max: V::from_fn(|axis| self.border(axis, cell[axis] + 1)),
        })
    }

    /// The cell's classic number, counted from 1 along each row in turn, and in 3D then layer by
    /// layer. An unbounded grid has no numbers: use [`key`](Self::key).
    pub fn number(&self, cell: impl Into<V::Cell>) -> Option<u64> {
        let cell = cell.into();
        let counts = self.counts.filter(|_| self.contains(cell))?;
        let add = |before: u64, axis: usize| before * counts[axis] as u64 + cell[axis] as u64;
        Some((0..V::AXES).rev().fold(0, add) + 1)
    }

    /// The [`number`](Self::number) of the cell that holds the position.
    pub fn number_at(&self, position: impl Into<V>) -> Option<u64> {
        self.number(self.cell_at(position)?)
    }

    /// The cell with this [`number`](Self::number).
    pub fn cell_with_number(&self, number: u64) -> Option<V::Cell> {
        let (counts, mut rest) = (self.counts?, number.checked_sub(1)?);
        let cell = cell_from::<V>(|axis| {
            let index = rest % counts[axis] as u64;
            rest /= counts[axis] as u64;
            index as i32
        });
        (rest == 0).then_some(cell)
    }

    /// The cells with these numbers, all of which the grid must have.
    pub fn cells_with_numbers(&self, numbers: &[u64]) -> Result<Vec<V::Cell>> {
        let missing = || Error::Invalid("the grid has no cell with one of these numbers");
        numbers.iter().map(|&number| self.cell_with_number(number).ok_or_else(missing)).collect()
    }

    /// The cell packed into one word, which does not depend on the grid's size. Keys sort as numbers do.
    pub fn key(&self, cell: impl Into<V::Cell>) -> Option<u64> {
        let cell = cell.into();
        let field = |axis: usize| ((cell[axis] + Self::REACH) as u64) << (axis * Self::KEY_BITS);
        self.contains(cell).then(|| (0..V::AXES).map(field).sum())
    }

    /// The [`key`](Self::key) of the cell that holds the position.
    pub fn key_at(&self, position: impl Into<V>) -> Option<u64> {
        self.key(self.cell_at(position)?)
    }

    /// The cell with this [`key`](Self::key).
    pub fn cell_with_key(&self, key: u64) -> Option<V::Cell> {
        let field = |axis: usize| key >> (axis * Self::KEY_BITS) & ((1 << Self::KEY_BITS) - 1);
        let cell = cell_from::<V>(|axis| field(axis) as i32 - Self::REACH);
        (self.key(cell) == Some(key)).then_some(cell)
    }

    /// The lowest index on any axis.
    #[inline(always)]
    pub(super) fn first(&self) -> i32 {
        if self.counts.is_some() { 0 } else { -Self::REACH }
    }

    #[inline(always)]
    pub(super) fn last(&self, axis: usize) -> i32 {
        self.counts.map_or(Self::REACH, |counts| counts[axis]) - 1
    }

    /// Where the cells with this index begin.
    #[inline(always)]
    pub(super) fn border(&self, axis: usize, index: i32) -> f32 {
        (f64::from(self.origin[axis]) + f64::from(index) * f64::from(self.cell_size[axis])) as f32
    }

    /// The index that holds the coordinate. All that lies off one side of the grid counts as one cell.
    #[inline(always)]
    pub(super) fn index(&self, axis: usize, coordinate: f32) -> i32 {
        // A border is at or before the coordinate if it is before this until it is rounded.
        let rounds_down = f64::from(coordinate).midpoint(f64::from(coordinate.next_up()));
        let cells = (rounds_down - f64::from(self.origin[axis])) / f64::from(self.cell_size[axis]);
        let (before, after) = (self.first() - 1, self.last(axis) + 1);
        let guess = (cells as i32).saturating_sub(i32::from(cells < 0.0)).clamp(before, after);
        let index = guess - i32::from(coordinate < self.border(axis, guess))
            + i32::from(coordinate >= self.border(axis, guess + 1));
        index.clamp(before, after)
    }
}
