//! What only one dimension has: rows and columns, and flat grids laid through 3D space.

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};

use super::CellGrid;
use super::zone::zone_of_boxes;
use crate::limits::MAX_COORDINATE;
use crate::{Bounds, Collider3, Result};

/// A [`CellGrid`] in 2D.
pub type CellGrid2 = CellGrid<Vec2>;
/// A [`CellGrid`] in 3D.
pub type CellGrid3 = CellGrid<Vec3>;

/// Past any position.
const ENDLESS: f32 = 2.0 * MAX_COORDINATE;

impl CellGrid2 {
    /// The classic row and column of the position, which are counted from 1.
    pub fn row_and_column_at(&self, position: impl Into<Vec2>) -> Option<(i32, i32)> {
        self.cell_at(position).map(|cell| (cell.y + 1, cell.x + 1))
    }

    /// A 3D [`zone`](Self::zone) of every height, with this grid's rows along z.
    pub fn zone_xz(&self, cells: impl IntoIterator<Item = impl Into<IVec2>>) -> Result<Collider3> {
        self.endless_zone(cells, |corner, end| corner.extend(end).xzy())
    }

    /// A 3D [`zone`](Self::zone) of every depth, with this grid's rows along y.
    pub fn zone_xy(&self, cells: impl IntoIterator<Item = impl Into<IVec2>>) -> Result<Collider3> {
        self.endless_zone(cells, Vec2::extend)
    }

    fn endless_zone(
        &self,
        cells: impl IntoIterator<Item = impl Into<IVec2>>,
        lift: fn(Vec2, f32) -> Vec3,
    ) -> Result<Collider3> {
        zone_of_boxes(
            self.merged(cells)?
                .map(|flat| Bounds { min: lift(flat.min, -ENDLESS), max: lift(flat.max, ENDLESS) }),
        )
    }
}

impl CellGrid3 {
    /// The grid as seen from above: columns along x, and rows along z.
    pub fn xz(&self) -> CellGrid2 {
        let counts = self.counts.map(Vec3Swizzles::xz);
        CellGrid { origin: self.origin.xz(), cell_size: self.cell_size.xz(), counts }
    }

    /// The grid as seen from the front: columns along x, and rows along y.
    pub fn xy(&self) -> CellGrid2 {
        let counts = self.counts.map(Vec3Swizzles::xy);
        CellGrid { origin: self.origin.xy(), cell_size: self.cell_size.xy(), counts }
    }

    /// The classic pair: the position's numbers in [`xz`](Self::xz) and in [`xy`](Self::xy).
    pub fn numbers_at(&self, position: impl Into<Vec3>) -> Option<(u64, u64)> {
        let position = position.into();
        self.xz().number_at(position.xz()).zip(self.xy().number_at(position.xy()))
    }
}
