//! A grid whose cells are grouped into regions.

use super::{CellGrid, cell_from};
use crate::{Result, Space};

/// Finds a region, and then a tile within it. [`CellGrid::nested`] makes one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NestedGrid<V: Space> {
    whole: CellGrid<V>,
    // Only their counts are used: every position goes through `whole`, so the levels always agree.
    regions: CellGrid<V>,
    tiles: CellGrid<V>,
    region_size: V::Cell,
}

impl<V: Space> CellGrid<V> {
    /// Groups the cells into regions of this many along each axis. The last ones may be partial.
    pub fn nested(&self, region_size: impl Into<V::Cell>) -> Result<NestedGrid<V>> {
        let region_size = region_size.into();
        let tiles = Self::new(self.cell_size, region_size)?;
        let counts =
            self.counts.map(|_| cell_from::<V>(|axis| self.last(axis) / region_size[axis] + 1));
        Ok(NestedGrid { whole: *self, regions: Self { counts, ..*self }, tiles, region_size })
    }
}

impl<V: Space> NestedGrid<V> {
    /// The region that holds the position, and the tile counted from that region's corner.
    pub fn locate(&self, position: impl Into<V>) -> Option<(V::Cell, V::Cell)> {
        let (cell, size) = (self.whole.cell_at(position)?, self.region_size);
        Some((
            cell_from::<V>(|axis| cell[axis].div_euclid(size[axis])),
            cell_from::<V>(|axis| cell[axis].rem_euclid(size[axis])),
        ))
    }

    /// The [numbers](CellGrid::number) of the region, and of the tile within it, in a finite grid.
    pub fn numbers_at(&self, position: impl Into<V>) -> Option<(u64, u64)> {
        let (region, tile) = self.locate(position)?;
        self.regions.number(region).zip(self.tiles.number(tile))
    }

    /// The cell of the whole grid that is this tile of this region.
    pub fn cell(&self, region: impl Into<V::Cell>, tile: impl Into<V::Cell>) -> Option<V::Cell> {
        let (region, tile) = (region.into(), tile.into());
        let cell = cell_from::<V>(|axis| {
            region[axis].saturating_mul(self.region_size[axis]).saturating_add(tile[axis])
        });
        (self.tiles.contains(tile) && self.whole.contains(cell)).then_some(cell)
    }
}
