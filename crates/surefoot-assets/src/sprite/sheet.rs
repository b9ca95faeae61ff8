//! Cutting a sheet into frames.

use glam::{UVec2, uvec2};

use super::Sprite;
use super::image::check_size;
use crate::{Error, Result};

/// The grid of a sprite sheet, as Tiled and most sheet packers describe it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Sheet {
    /// The width and height of a cell.
    pub cell: UVec2,
    /// Pixels to the left of the first column and above the first row.
    pub margin: UVec2,
    /// Pixels between columns and between rows.
    pub spacing: UVec2,
}

impl Sheet {
    /// Cells of this size with nothing round them.
    pub const fn new(width: u32, height: u32) -> Self {
        Self { cell: uvec2(width, height), margin: UVec2::ZERO, spacing: UVec2::ZERO }
    }

    /// Sets the margin on both axes.
    pub const fn margin(self, pixels: u32) -> Self {
        Self { margin: UVec2::splat(pixels), ..self }
    }

    /// Sets the spacing on both axes.
    pub const fn spacing(self, pixels: u32) -> Self {
        Self { spacing: UVec2::splat(pixels), ..self }
    }

    fn pitch(self) -> UVec2 {
        self.cell.saturating_add(self.spacing)
    }

    /// The columns and rows of whole cells in a picture of `size`. There is at least one of each.
    pub(crate) fn counts(self, size: UVec2) -> Result<UVec2> {
        let first_end = self.margin.saturating_add(self.cell);
        if self.cell.min_element() == 0 || first_end.cmpgt(size).any() {
            let Self { cell, margin, .. } = self;
            return Err(Error::invalid(format!(
                "no cell of {} x {} with a margin of {}, {} can be cut from a picture of {} x {}",
                cell.x, cell.y, margin.x, margin.y, size.x, size.y
            )));
        }
        Ok((size - first_end) / self.pitch() + 1)
    }

    /// The top-left corner of the cell with this number, which must be one of those counted.
    pub(crate) fn corner(self, number: u32, columns: u32) -> UVec2 {
        self.margin + uvec2(number % columns, number / columns) * self.pitch()
    }
}

impl Sprite {
    /// Cuts the first frame into a frame for each cell, row by row. Empty cells are kept, so that
    /// numbers match the sheet's, and cells that the edge cuts off are left out.
    pub fn cut(&self, sheet: Sheet) -> Result<Self> {
        let cut = || {
            let counts = sheet.counts(self.size())?;
            let count = counts.element_product();
            check_size(sheet.cell, count as usize)?;
            let cell = |number| self.image().crop(sheet.corner(number, counts.x), sheet.cell);
            Self::stills((0..count).map(cell))
        };
        Ok(Self { file: self.file.clone(), ..cut().map_err(|error| error.in_file(&self.file))? })
    }
}
