//! What only a 2D world has.

use pyo3::prelude::*;
use surefoot::{IVec2, Placed2, TileId, Vec2};

use super::{World, live};
use crate::args::{Any, arg};
use crate::attached::Attached;
use crate::dimension::Either;
use crate::errors::Result;
use crate::keywords::Keywords;
use crate::mask::Mask;
use crate::rect::Rect;
use crate::tiles::{TileLayer, describe_tile};

/// A 2D world. y points down, as in pygame.
#[pyclass(extends = World, module = "surefoot")]
pub struct World2;

#[pymethods]
impl World2 {
    #[new]
    fn new(py: Python) -> PyClassInitializer<Self> {
        World::base(Either::Two(surefoot::World::new()), Attached::new(py)).add_subclass(Self)
    }

    /// The collider's bounds as (x, y, w, h), which pygame takes wherever it takes a rectangle.
    fn rect(slf: &Bound<Self>, id: &Any) -> Result<Rect> {
        World::view::<Vec2, _>(slf.as_super(), |world| {
            Ok(Rect(world.bounds(live!(world, id))?.into()))
        })
    }

    /// A copy of the pixels of a collider that is a mask.
    fn mask(slf: &Bound<Self>, id: &Any) -> Result<Mask> {
        World::view::<Vec2, _>(slf.as_super(), |world| {
            Ok(world.mask(live!(world, id))?.clone().into())
        })
    }

    /// Clears the pixels of a mask collider that a shape overlaps, and says how many were set.
    fn carve(slf: &Bound<Self>, id: &Any, shape: &Any) -> Result<u32> {
        World::edit::<Vec2, _>(slf.as_super(), |world| {
            Ok(world.carve(live!(world, id), &arg!(shape: Placed2))?)
        })
    }

    /// The opposite of `carve`: sets the pixels. The mask does not grow.
    fn fill(slf: &Bound<Self>, id: &Any, shape: &Any) -> Result<u32> {
        World::edit::<Vec2, _>(slf.as_super(), |world| {
            Ok(world.fill(live!(world, id), &arg!(shape: Placed2))?)
        })
    }

    /// A copy of a collider that is a tile layer.
    fn tiles(slf: &Bound<Self>, id: &Any) -> Result<TileLayer> {
        World::view::<Vec2, _>(slf.as_super(), |world| {
            Ok(TileLayer(world.tiles(live!(world, id))?.clone()))
        })
    }

    /// The tile in a cell of a tile layer, or 0.
    fn tile(slf: &Bound<Self>, id: &Any, cell: &Any) -> Result<u16> {
        World::view::<Vec2, _>(slf.as_super(), |world| {
            Ok(world.tiles(live!(world, id))?.get(arg!(cell: IVec2)).map_or(0, TileId::number))
        })
    }

    /// Puts a tile in a cell of a tile layer, or empties it with 0.
    fn set_tile(slf: &Bound<Self>, id: &Any, cell: &Any, tile: &Any) -> Result<()> {
        let tile = arg!(tile: Option<TileId>);
        World::edit::<Vec2, _>(slf.as_super(), |world| {
            Ok(world.set_tile(live!(world, id), arg!(cell: IVec2), tile)?)
        })
    }

    /// As `TileLayer.add_tile`, for a layer that is already in the world.
    #[pyo3(signature = (id, shape = None, **options))]
    fn add_tile(
        slf: &Bound<Self>,
        id: &Any,
        shape: Option<&Any>,
        options: Option<&Keywords>,
    ) -> Result<u16> {
        let tile = describe_tile(shape, options)?;
        World::edit::<Vec2, _>(slf.as_super(), |world| {
            Ok(world.add_tile(live!(world, id), tile)?.number())
        })
    }
}
