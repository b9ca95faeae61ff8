//! Where tiles' pictures are.

use std::path::Path;
use std::sync::Arc;

/// Where a tile's picture is. Loading a map only notes this, and opens no image.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Art {
    /// The image file.
    pub file: Arc<Path>,
    /// A colour that stands for transparent.
    pub key: Option<[u8; 3]>,
    /// The part of the image.
    pub place: Place,
}

/// Where in its image a tile's picture is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Place {
    /// With its top-left corner at this column and row of pixels.
    At([u32; 2]),
    /// In a grid.
    Cell {
        /// Counted row by row from 0.
        number: u32,
        /// Pixels before the first column and row.
        margin: u32,
        /// Pixels between cells.
        spacing: u32,
    },
}
