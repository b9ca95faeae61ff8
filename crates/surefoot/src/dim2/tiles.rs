//! A layer of tiles, and the kinds of tile in it.

use std::num::NonZeroU16;
use std::sync::Arc;

use glam::{DVec2, IVec2, Vec2};

use super::chunks::{CHUNK, CHUNK_BITS, Chunks};
use super::terrain::Terrain2;
use super::{Placed2, Shape2, World2};
use crate::digest::Memo;
use crate::error::{check_count, check_size, check_vector};
use crate::limits::{MAX_CELL, MAX_TILE_KINDS};
use crate::math::{Bounds, Pose, Rotation};
use crate::shape::{Compound, Form};
use crate::{ColliderId, Error, Label, Mask, Result};

/// A kind of tile: its shape, and what hits on it report.
#[derive(Clone, Debug, Default)]
pub struct Tile {
    shape: Option<Placed2>,
    tag: u32,
    label: Option<Arc<Label>>,
}

impl Tile {
    /// A tile that fills its cell.
    pub fn full() -> Self {
        Self::default()
    }

    /// A tile with a shape, placed from its cell's top-left corner. It may reach outside the cell.
    pub fn shaped(shape: Placed2) -> Self {
        Self { shape: Some(shape), ..Self::default() }
    }

    /// A tile whose shape is the set pixels of a mask, from its cell's top-left corner. Hits name
    /// the cell. To flip, turn or scale the mask, use [`shaped`](Self::shaped).
    pub fn pixels(mask: impl Into<Arc<Mask>>) -> Self {
        let mask = mask.into();
        let centre = mask.frame().max.as_vec2() / 2.0;
        Self::shaped(Shape2::mask(mask).at(centre))
    }

    /// Sets the number that hits on this tile carry.
    #[must_use]
    pub fn tag(self, tag: u32) -> Self {
        Self { tag, ..self }
    }

    /// Sets the label that [`World::label`](crate::World::label) gives for hits on this tile.
    #[must_use]
    pub fn label(self, label: impl Into<Arc<Label>>) -> Self {
        Self { label: Some(label.into()), ..self }
    }
}

/// Names a kind of tile within the layer that it was added to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct TileId(pub(super) NonZeroU16);

impl TileId {
    /// Its place among its layer's kinds, counted from 1, so that 0 can stand for an empty cell.
    pub fn number(self) -> u16 {
        self.0.get()
    }

    /// The opposite of [`number`](Self::number), or `None` for 0. A layer refuses one that it lacks.
    pub fn from_number(number: u16) -> Option<Self> {
        NonZeroU16::new(number).map(Self)
    }
}

#[derive(Clone, Debug)]
pub(super) struct Kind {
    pub shape: Option<Arc<Compound<Vec2>>>,
    pub tag: u32,
    pub label: Option<Arc<Label>>,
}

/// A grid of tiles that is one collider. It has no fixed size, and cells may be negative.
///
/// ```
/// use surefoot::{Collider2, Filter, Part, Tile, TileLayer, World2};
///
/// let mut layer = TileLayer::new([16.0, 16.0])?;
/// let spikes = layer.add_tile(Tile::full().tag(7))?;
/// layer.set([-1, 5], Some(spikes))?;
/// let mut world = World2::new();
/// world.insert(Collider2::tiles(layer))?;
///
/// let hit = world.cast_ray([-8.0, 0.0], [0.0, 100.0], Filter::SOLIDS)?.unwrap();
/// assert_eq!((hit.target.part, hit.target.tag), (Part::Cell([-1, 5].into()), 7));
/// # Ok::<(), surefoot::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct TileLayer {
    pub(super) cell_size: DVec2,
    pub(super) cells_per_unit: DVec2,
    pub(super) kinds: Vec<Kind>,
    pub(super) kinds_memo: Memo,
    pub(super) chunks: Chunks,
    /// The first and last cells that have ever had a tile.
    pub(super) extent: Option<(IVec2, IVec2)>,
    /// All that a tile may cover, from its cell's top-left corner.
    pub(super) footprint: Bounds<DVec2>,
    /// The largest coordinate of its bounds.
    pub(super) magnitude: f64,
    /// The size of a pixel in the first kind of tile that was made from a mask.
    pub(super) pixel_size: Option<DVec2>,
}

impl TileLayer {
    /// An empty layer with cells of this width and height.
    pub fn new(cell_size: impl Into<Vec2>) -> Result<Self> {
        let size = cell_size.into();
        if check_size("cell width", size.x)? == 0.0 || check_size("cell height", size.y)? == 0.0 {
            return Err(Error::Invalid("a cell's width and height must be above zero"));
        }
        let cell_size = size.as_dvec2();
        Ok(Self {
            cell_size,
            cells_per_unit: cell_size.recip(),
            kinds: Vec::new(),
            kinds_memo: Memo::default(),
            chunks: Chunks::default(),
            extent: None,
            magnitude: 0.0,
            pixel_size: None,
            footprint: Bounds { min: DVec2::ZERO, max: cell_size },
        })
    }

    /// The width and height of a cell.
    pub fn cell_size(&self) -> Vec2 {
        self.cell_size.as_vec2()
    }

    /// Adds a kind of tile, which cells can then be set to.
    pub fn add_tile(&mut self, tile: Tile) -> Result<TileId> {
        let pixel_size = tile.shape.as_ref().and_then(|placed| {
            Some(placed.rotation.reach(placed.shape.bitmap()?.pixels().1.abs().as_dvec2()))
        });
        let shape = tile.shape.map(|shape| Compound::of_children([shape])).transpose()?;
        let id =
            self.add_kind(Kind { shape: shape.map(Arc::new), tag: tile.tag, label: tile.label })?;
        self.pixel_size = self.pixel_size.or(pixel_size);
        Ok(id)
    }

    pub(super) fn add_kind(&mut self, kind: Kind) -> Result<TileId> {
        check_count("number of kinds of tile", self.kinds.len() + 1, MAX_TILE_KINDS)?;
        if let Some(shape) = &kind.shape {
            self.footprint =
                self.footprint.union(&shape.bounds(&Pose::new(Vec2::ZERO, Rotation::IDENTITY)));
            self.magnitude = self.bounds().magnitude();
        }
        let id = TileId(NonZeroU16::MIN.saturating_add(self.kinds.len() as u16));
        self.kinds.push(kind);
        self.kinds_memo.forget();
        Ok(id)
    }

    /// The same tiles in the same cells, with each cell and shape stretched.
    pub(super) fn scaled(&self, scale: Vec2) -> Result<Self> {
        if scale.min_element() < 0.0 {
            return Err(Error::Invalid("a tile layer cannot be mirrored"));
        }
        let mut layer = Self::new(self.cell_size() * scale)?;
        for kind in &self.kinds {
            let shape = kind.shape.as_ref().map(|shape| shape.scaled(scale)).transpose()?;
            layer.add_kind(Kind { shape: shape.map(Arc::new), ..kind.clone() })?;
        }
        layer.chunks = self.chunks.clone();
        layer.pixel_size = self.pixel_size.map(|size| size * scale.as_dvec2());
        for cell in self.extent.into_iter().flat_map(<[IVec2; 2]>::from) {
            check_vector("cell's position", cell.as_vec2() * layer.cell_size())?;
            layer.extend_to(cell);
        }
        Ok(layer)
    }

    /// The tile in a cell.
    pub fn get(&self, cell: impl Into<IVec2>) -> Option<TileId> {
        let cell = cell.into();
        self.chunks.get(cell >> CHUNK_BITS)?.tiles[cell.y as usize % CHUNK][cell.x as usize % CHUNK]
    }

    /// Puts a tile in a cell, or empties it.
    pub fn set(&mut self, cell: impl Into<IVec2>, tile: Option<TileId>) -> Result<()> {
        let cell = cell.into();
        for (what, index) in [("cell's column", cell.x), ("cell's row", cell.y)] {
            check_count(what, index.unsigned_abs() as usize, MAX_CELL as usize)?;
        }
        check_vector("cell's position", cell.as_vec2() * self.cell_size())?;
        if tile.is_some_and(|tile| usize::from(tile.0.get()) > self.kinds.len()) {
            return Err(Error::Invalid("the tile was not added to this layer"));
        }
        self.chunks.set(cell, tile);
        if tile.is_some() {
            self.extend_to(cell);
        }
        Ok(())
    }

    pub(super) fn extend_to(&mut self, cell: IVec2) {
        self.extent = Some(
            self.extent.map_or((cell, cell), |(first, last)| (first.min(cell), last.max(cell))),
        );
        self.magnitude = self.bounds().magnitude();
    }

    #[inline(always)]
    pub(super) fn kind(&self, tile: TileId) -> &Kind {
        &self.kinds[usize::from(tile.0.get() - 1)]
    }
}

const NOT_TILES: Error = Error::Invalid("the collider is not a tile layer");

impl World2 {
    /// The tiles of a collider that is a tile layer.
    pub fn tiles(&self, id: ColliderId) -> Result<&TileLayer> {
        match &self.shape(id)?.0 {
            Form::Terrain(Terrain2::Tiles(layer)) => Ok(layer),
            _ => Err(NOT_TILES),
        }
    }

    /// Adds a kind of tile to a layer that is already in the world.
    pub fn add_tile(&mut self, id: ColliderId, tile: Tile) -> Result<TileId> {
        self.edit_tiles(id, |layer| layer.add_tile(tile))
    }

    /// Puts a tile in a cell of a layer, or empties it. Queries see the change at once.
    pub fn set_tile(
        &mut self,
        id: ColliderId,
        cell: impl Into<IVec2>,
        tile: Option<TileId>,
    ) -> Result<()> {
        self.edit_tiles(id, |layer| layer.set(cell, tile))
    }

    fn edit_tiles<T>(
        &mut self,
        id: ColliderId,
        edit: impl FnOnce(&mut TileLayer) -> Result<T>,
    ) -> Result<T> {
        self.edit_shape(id, |shape| match &mut shape.0 {
            Form::Terrain(Terrain2::Tiles(layer)) => edit(Arc::make_mut(layer)),
            _ => Err(NOT_TILES),
        })
    }
}
