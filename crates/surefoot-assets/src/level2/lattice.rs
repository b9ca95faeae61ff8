//! Where the cells of a grid lie: square, isometric, oblique, staggered or hexagonal.

use glam::{DMat2, DVec2, IVec2};

use super::Figure;

/// The arrangement of a [`Grid`](super::Grid)'s cells.
#[derive(Clone, Debug, PartialEq)]
pub struct Lattice {
    /// Its columns are the steps from a cell to the next in its row, and to the next in its column.
    pub steps: DMat2,
    /// How every other row or column is shifted.
    pub stagger: Option<Stagger>,
    /// The area of a cell, measured from its [corner](Self::corner).
    pub outline: Figure,
}

/// The shift of every other row or column of a staggered or hexagonal grid.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stagger {
    /// Columns are shifted, and not rows.
    pub columns: bool,
    /// The even ones are shifted, and not the odd ones.
    pub even: bool,
    /// How far.
    pub shift: DVec2,
}

impl Lattice {
    /// Upright cells of this width and height.
    pub(crate) fn rectangular(size: DVec2) -> Self {
        Self { steps: DMat2::from_diagonal(size), stagger: None, outline: Figure::rectangle(size) }
    }

    /// The point from which a cell's tile is measured, from the layer's origin. It is the top-left
    /// corner of a picture of the grid's size.
    pub fn corner(&self, cell: IVec2) -> DVec2 {
        self.steps * cell.as_dvec2() + self.shift(cell)
    }

    /// Whether its rows or columns slope, as on an isometric or oblique map.
    pub fn is_slanted(&self) -> bool {
        self.steps.x_axis.y != 0.0 || self.steps.y_axis.x != 0.0
    }

    fn shift(&self, cell: IVec2) -> DVec2 {
        let is_shifted = |stagger: &Stagger| {
            let line = if stagger.columns { cell.x } else { cell.y };
            (line % 2 == 0) == stagger.even
        };
        self.stagger.filter(is_shifted).map_or(DVec2::ZERO, |stagger| stagger.shift)
    }

    pub(super) fn slots(&self) -> Slots<'_> {
        let DMat2 { x_axis, y_axis } = self.steps;
        let slanted = self.is_slanted();
        let mut size = x_axis.abs().max(y_axis.abs());
        // Two cells cannot share a slot that spans no more than one column and one row.
        let inverse = self.steps.inverse().abs();
        while slanted && (inverse * size).max_element() > 1.0 + 1e-9 {
            size /= 2.0;
        }
        Slots { lattice: self, size, slanted }
    }
}

/// The upright grid on which a world stores a lattice's cells. Unless the lattice is slanted, each
/// cell's slot has the cell's own column and row.
pub(super) struct Slots<'a> {
    lattice: &'a Lattice,
    pub size: DVec2,
    slanted: bool,
}

impl Slots<'_> {
    /// A cell's slot, and the cell's corner measured from the slot's.
    pub fn of(&self, cell: IVec2) -> (IVec2, DVec2) {
        if !self.slanted {
            return (cell, self.lattice.shift(cell));
        }
        let corner = self.lattice.corner(cell);
        let slot = (corner / self.size + 0.5).floor();
        (slot.as_ivec2(), corner - slot * self.size)
    }

    pub fn cell_in(&self, slot: IVec2) -> IVec2 {
        if !self.slanted {
            return slot;
        }
        (self.lattice.steps.inverse() * (slot.as_dvec2() * self.size)).round().as_ivec2()
    }
}
