//! Puts a tile's picture and collision shapes where Tiled draws them.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use glam::{DAffine2, DMat2, DVec2};

use super::art::Pictures;
use super::{model, projection};
use crate::level2::budget::in_range;
use crate::level2::{Figure, Outline, direction};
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

    /// The diagonal flip comes first. On a hexagonal map its flag is a turn of 60 degrees instead,
    /// and turns come last.
    fn flips(self, is_hexagonal: bool) -> DMat2 {
        let sign = |flag| if self.has(flag) { -1.0 } else { 1.0 };
        let x = DVec2::X * sign(Self::HORIZONTAL);
        let y = DVec2::Y * sign(Self::VERTICAL);
        if is_hexagonal {
            let sixths =
                u8::from(self.has(Self::DIAGONAL)) + 2 * u8::from(self.has(Self::HEXAGONAL));
            let turn = direction(f64::from(sixths) / 6.0);
            return DMat2::from_cols(turn.rotate(x), turn.rotate(y));
        }
        if self.has(Self::DIAGONAL) { DMat2::from_cols(y, x) } else { DMat2::from_cols(x, y) }
    }
}

pub struct Tileset {
    /// The file that holds it, which its references are relative to.
    pub file: PathBuf,
    pub pictures: Pictures,
    tile_size: DVec2,
    offset: DVec2,
    /// Where a tile object's position lies in its picture, from (0, 0) to (1, 1).
    anchor: Option<DVec2>,
    /// The size of the diamond on which collision shapes are drawn, if they are.
    isometric_grid: Option<DVec2>,
    fits_grid: bool,
    keeps_aspect: bool,
    /// Each tile that says anything about itself, with its size once that is needed.
    tiles: BTreeMap<u32, (model::Tile, OnceCell<DVec2>)>,
}

impl Tileset {
    pub fn new(model: model::Tileset, file: &Path) -> Result<Self> {
        let pictures = Pictures::new(&model, file);
        if let Some(kind) = model.kind.filter(|kind| kind != "tileset") {
            let cause = format!("expected a Tiled tileset, but found a {kind}");
            return Err(Error::invalid(cause));
        }
        let (Some(width), Some(height)) = (model.tilewidth, model.tileheight) else {
            return Err(Error::invalid("a tileset has no tilewidth or tileheight"));
        };
        let anchor = match model.objectalignment.as_str() {
            "topleft" => Some((0.0, 0.0)),
            "top" => Some((0.5, 0.0)),
            "topright" => Some((1.0, 0.0)),
            "left" => Some((0.0, 0.5)),
            "center" => Some((0.5, 0.5)),
            "right" => Some((1.0, 0.5)),
            "bottomleft" => Some((0.0, 1.0)),
            "bottom" => Some((0.5, 1.0)),
            "bottomright" => Some((1.0, 1.0)),
            _ => None,
        };
        let grid = in_range("size of a grid", DVec2::new(model.grid.width, model.grid.height))?;
        let is_isometric = model.grid.orientation == "isometric" && grid.min_element() > 0.0;
        let by_id = |tile: model::Tile| (tile.id, (tile, OnceCell::new()));
        Ok(Self {
            file: file.to_owned(),
            pictures,
            tile_size: DVec2::new(width, height),
            offset: model.tileoffset.into(),
            anchor: anchor.map(DVec2::from),
            isometric_grid: is_isometric.then_some(grid),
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
    Cell { size: DVec2, is_hexagonal: bool },
    /// As an object of this size, or of the tile's own where that is 0. The anchor is the map's default.
    Object { size: DVec2, anchor: DVec2 },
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
        let part = |side: Option<f64>| side.filter(|side| *side != 0.0);
        let stated =
            (part(tile.width).or(tile.imagewidth)).zip(part(tile.height).or(tile.imageheight));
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

    /// From the coordinates in which its collision shapes are stored to those of its `picture`. An
    /// isometric tileset has them on a diamond in the picture's bottom-left corner.
    pub fn shape_projection(self, picture: &Figure) -> DAffine2 {
        let (Some(grid), Outline::Rectangle(size)) =
            (self.tileset.isometric_grid, &picture.outline)
        else {
            return DAffine2::IDENTITY;
        };
        DAffine2::from_translation((*size - grid).with_x(0.0)) * projection::isometric(grid, 1.0)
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
            Placement::Cell { size: cell, .. } if tileset.fits_grid => (cell, DVec2::ZERO),
            Placement::Cell { size: cell, .. } => (own_size, DVec2::new(0.0, cell.y - own_size.y)),
            Placement::Object { size, anchor } => {
                let size = DVec2::select(size.cmpeq(DVec2::ZERO), own_size, size);
                (size, -tileset.anchor.unwrap_or(anchor) * size)
            }
        };
        let mut scale = size / own_size;
        if tileset.keeps_aspect {
            scale = DVec2::splat(scale.min_element());
        }
        let mut centre = corner + size / 2.0 + tileset.offset * scale;
        let is_hexagonal = matches!(placement, Placement::Cell { is_hexagonal: true, .. });
        if self.gid.has(Gid::DIAGONAL) && !is_hexagonal {
            // Width and height swap, and the bottom-left corner stays where it was.
            centre += (size.y - size.x) / 2.0;
        }
        let matrix = self.gid.flips(is_hexagonal) * DMat2::from_diagonal(scale);
        let transform = DAffine2::from_mat2_translation(matrix, centre - matrix * own_size / 2.0);
        Ok(Figure::rectangle(own_size).transformed(transform))
    }
}

fn image_size(files: &dyn Files, path: &Path) -> Result<DVec2> {
    let size = imagesize::blob_size(&files::read(files, path)?)
        .map_err(|cause| Error::invalid(cause).in_file(path))?;
    Ok(DVec2::new(size.width as f64, size.height as f64))
}
