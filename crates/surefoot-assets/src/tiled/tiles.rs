//! Puts a tile's picture and collision shapes where Tiled draws them.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use glam::{DAffine2, DMat2, DVec2};

use super::model;
use crate::level2::Figure;
use crate::{Error, Files, Result, files};

/// A global tile id, with flips in its top four bits.
#[derive(Clone, Copy)]
pub struct Gid(pub u32);

impl Gid {
    const HORIZONTAL: u32 = 1 << 31;
    const VERTICAL: u32 = 1 << 30;
    const DIAGONAL: u32 = 1 << 29;
    /// A turn of 120 degrees. It can be left over on a map that is no longer hexagonal.
    const HEXAGONAL: u32 = 1 << 28;

    pub fn number(self) -> u32 {
        self.0 & (Self::HEXAGONAL - 1)
    }

    fn has(self, flag: u32) -> bool {
        self.0 & flag != 0
    }

    /// The diagonal flip comes first.
    fn flips(self) -> DMat2 {
        let sign = |flag| if self.has(flag) { -1.0 } else { 1.0 };
        let x = DVec2::X * sign(Self::HORIZONTAL);
        let y = DVec2::Y * sign(Self::VERTICAL);
        if self.has(Self::DIAGONAL) { DMat2::from_cols(y, x) } else { DMat2::from_cols(x, y) }
    }
}

pub struct Tileset {
    /// The file that holds it, which its references are relative to.
    pub file: PathBuf,
    tile_size: DVec2,
    offset: DVec2,
    /// Where a tile object's position lies in its picture, from (0, 0) to (1, 1).
    anchor: DVec2,
    fits_grid: bool,
    keeps_aspect: bool,
    /// Each tile that says anything about itself, with its size once that is needed.
    tiles: BTreeMap<u32, (model::Tile, OnceCell<DVec2>)>,
}

impl Tileset {
    pub fn new(model: model::Tileset, file: &Path) -> Result<Self> {
        if let Some(kind) = model.kind.filter(|kind| kind != "tileset") {
            let cause = format!("expected a Tiled tileset, but found a {kind}");
            return Err(Error::invalid(cause));
        }
        let (Some(width), Some(height)) = (model.tilewidth, model.tileheight) else {
            return Err(Error::invalid("a tileset has no tilewidth or tileheight"));
        };
        let anchor = match model.objectalignment.as_str() {
            "topleft" => (0.0, 0.0),
            "top" => (0.5, 0.0),
            "topright" => (1.0, 0.0),
            "left" => (0.0, 0.5),
            "center" => (0.5, 0.5),
            "right" => (1.0, 0.5),
            "bottom" => (0.5, 1.0),
            "bottomright" => (1.0, 1.0),
            _ => (0.0, 1.0),
        };
        let by_id = |tile: model::Tile| (tile.id, (tile, OnceCell::new()));
        Ok(Self {
            file: file.to_owned(),
            tile_size: DVec2::new(width, height),
            offset: model.tileoffset.into(),
            anchor: anchor.into(),
            fits_grid: model.tilerendersize == "grid",
            keeps_aspect: model.fillmode == "preserve-aspect-fit",
            tiles: model.tiles.into_iter().map(by_id).collect(),
        })
    }
}

/// Where a tile is drawn.
#[derive(Clone, Copy)]
pub enum Placement {
    /// In a cell of this size.
    Cell(DVec2),
    /// As an object of this size, or of the tile's own where that is 0.
    Object(DVec2),
}

/// One tile of a tileset, with its flips.
#[derive(Clone, Copy)]
pub struct TileRef<'a> {
    pub tileset: &'a Tileset,
    pub id: u32,
    pub gid: Gid,
}

impl<'a> TileRef<'a> {
    pub fn model(self) -> Option<&'a model::Tile> {
        self.tileset.tiles.get(&self.id).map(|(tile, _)| tile)
    }

    /// The size of its picture. Only old image collections leave that to the image file.
    fn size(self, files: &dyn Files) -> Result<DVec2> {
        let Some((tile, measured)) = self.tileset.tiles.get(&self.id) else {
            return Ok(self.tileset.tile_size);
        };
        let stated = (tile.width.or(tile.imagewidth)).zip(tile.height.or(tile.imageheight));
        match (stated, measured.get(), &tile.image) {
            (Some(size), ..) => Ok(size.into()),
            (_, Some(size), _) => Ok(*size),
            (.., None) => Ok(self.tileset.tile_size),
            (.., Some(image)) => {
                let size = image_size(files, &files::resolve(&self.tileset.file, image))?;
                Ok(*measured.get_or_init(|| size))
            }
        }
    }

    /// The tile's picture as it is drawn, measured from its cell's top-left corner or its object's
    /// position. The same transform places its collision shapes.
    pub fn picture(self, placement: Placement, files: &dyn Files) -> Result<Figure> {
        let tileset = self.tileset;
        let own_size = self.size(files)?;
        if !own_size.cmpgt(DVec2::ZERO).all() || !own_size.is_finite() {
            let cause = format!("tile {} has the size {own_size}", self.gid.number());
            return Err(Error::invalid(cause));
        }
        let (size, corner) = match placement {
            Placement::Cell(cell) if tileset.fits_grid => (cell, DVec2::ZERO),
            Placement::Cell(cell) => (own_size, DVec2::new(0.0, cell.y - own_size.y)),
            Placement::Object(size) => {
                let size = DVec2::select(size.cmpeq(DVec2::ZERO), own_size, size);
                (size, -tileset.anchor * size)
            }
        };
        let mut scale = size / own_size;
        if tileset.keeps_aspect {
            scale = DVec2::splat(scale.min_element());
        }
        let mut centre = corner + size / 2.0 + tileset.offset * scale;
        if self.gid.has(Gid::DIAGONAL) {
            // Width and height swap, and the bottom-left corner stays where it was.
            centre += (size.y - size.x) / 2.0;
        }
        let matrix = self.gid.flips() * DMat2::from_diagonal(scale);
        let transform = DAffine2::from_mat2_translation(matrix, centre - matrix * own_size / 2.0);
        Ok(Figure::rectangle(own_size).transformed(transform))
    }
}

fn image_size(files: &dyn Files, path: &Path) -> Result<DVec2> {
    let size = imagesize::blob_size(&files::read(files, path)?)
        .map_err(|cause| Error::invalid(cause).in_file(path))?;
    Ok(DVec2::new(size.width as f64, size.height as f64))
}
