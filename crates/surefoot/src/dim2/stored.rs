//! Polygons, masks and tile layers, to and from their stored form.

use std::num::NonZeroU16;
use std::sync::Arc;

use glam::{IVec2, Vec2, ivec2};

use super::chunks::{CHUNK, CHUNK_BITS, Chunk};
use super::outline::{ConvexPolygon, MAX_HULL_VERTICES};
use super::polygon::is_convex;
use super::terrain::Terrain2;
use super::tiles::Kind;
use super::{Shape2, TileId, TileLayer};
use crate::mask::{WORD, check_image_size};
use crate::shape::Form;
use crate::stored::numbers::{load_precise, load_vector, store_vector};
use crate::stored::{Reader, Storable, Writer, look_up, require, v1};
use crate::{Error, Mask, Result};

#[derive(Default)]
pub struct Shared {
    masks: Vec<Arc<Mask>>,
    layers: Vec<Arc<TileLayer>>,
}

impl Storable for Vec2 {
    type Shared = Shared;

    fn store_hull(hull: &ConvexPolygon) -> v1::Hull {
        v1::Hull {
            points: hull.vertices.iter().copied().map(store_vector).collect(),
            seams: hull.seams.iter().map(|seam| seam.map(|end| end.map(store_vector))).collect(),
        }
    }

    fn load_hull(stored: &v1::Hull) -> Result<ConvexPolygon> {
        let point = |stored: &v1::Vector| load_vector::<Self>("point's coordinate", stored);
        let end = |[a, b, c]: &[v1::Vector; 3]| Ok([point(a)?, point(b)?, point(c)?]);
        let seams = stored.seams.iter().map(|[from, to]| Ok([end(from)?, end(to)?]));
        let hull = ConvexPolygon {
            vertices: stored.points.iter().map(point).collect::<Result<_>>()?,
            seams: seams.collect::<Result<_>>()?,
        };
        let fits = hull.vertices.len().max(hull.seams.len()) <= MAX_HULL_VERTICES;
        require(fits, "a convex polygon has too many sides")?;
        require(is_convex(&hull.vertices), "a convex polygon is not convex").map(|()| hull)
    }

    fn store_terrain(terrain: &Terrain2, writer: &mut Writer) -> Result<v1::Shape> {
        Ok(match terrain {
            Terrain2::Tiles(layer) => {
                let store = |writer: &mut Writer| store_layer(layer, writer);
                v1::Shape::Tiles(writer.once(layer, |tables| &mut tables.tile_layers, store)?)
            }
            Terrain2::Sprite(sprite) => {
                let store = |_: &mut Writer| Ok(store_mask(&sprite.mask));
                let mask = writer.once(&sprite.mask, |tables| &mut tables.masks, store)?;
                v1::Shape::Mask { mask, scale: store_vector(sprite.scale) }
            }
        })
    }

    fn load_shared(tables: &v1::Tables, reader: &Reader<Self>) -> Result<Shared> {
        Ok(Shared {
            masks: Reader::<Self>::table(&tables.masks, load_mask)?,
            layers: Reader::<Self>::table(&tables.tile_layers, |it| load_layer(it, reader))?,
        })
    }

    fn load_terrain(stored: &v1::Shape, shared: &Shared) -> Result<Shape2> {
        match stored {
            v1::Shape::Tiles(index) => {
                Ok(crate::Shape(Form::Terrain(Terrain2::Tiles(look_up(&shared.layers, *index)?))))
            }
            v1::Shape::Mask { mask, scale } => {
                let scale: Self = load_vector("mask's scale", scale)?;
                Ok(Shape2::scaled_mask(look_up(&shared.masks, *mask)?, scale))
            }
            _ => Err(Error::Invalid("a 2D world has a 3D shape")),
        }
    }
}

/// The words in a stored row, and the number of rows.
fn stored_size(width: u32, height: u32) -> IVec2 {
    ivec2(width.div_ceil(u64::BITS) as i32, height as i32).max(IVec2::ONE)
}

fn store_mask(mask: &Mask) -> v1::Mask {
    let (width, height) = (mask.width(), mask.height());
    let size = stored_size(width, height);
    let words = (0..size.y).flat_map(|y| (0..size.x).map(move |strip| mask.word(strip, y)));
    v1::Mask { width, height, words: words.collect() }
}

fn load_mask(stored: &v1::Mask) -> Result<Mask> {
    let pixels = check_image_size(stored.width, stored.height)?;
    let size = stored_size(stored.width, stored.height);
    let fits = stored.words.len() == size.element_product() as usize;
    require(fits, "a mask has the wrong number of pixels for its size")?;
    Ok(Mask::from_words(pixels, |first| stored.words[(first.y * size.x + first.x / WORD) as usize]))
}

fn store_layer(layer: &TileLayer, writer: &mut Writer) -> Result<v1::TileLayer> {
    const { assert!(CHUNK == v1::BLOCK, "each chunk is stored as one block") };
    let tile = |kind: &Kind| {
        Ok(v1::Tile {
            compound: kind.shape.as_ref().map(|shape| writer.compound(shape)).transpose()?,
            tag: kind.tag,
            label: writer.label(kind.label.as_ref())?,
        })
    };
    let number = |tile: &Option<TileId>| tile.map_or(0, |tile| tile.0.get());
    let block = |chunk: &Chunk| v1::Block {
        first: (chunk.key << CHUNK_BITS).into(),
        tiles: chunk.tiles.as_flattened().iter().map(number).collect(),
    };
    let chunks = layer.chunks.all().iter().filter(|chunk| chunk.rows != [0; CHUNK]);
    Ok(v1::TileLayer {
        cell_size: store_vector(layer.cell_size()),
        kinds: layer.kinds.iter().map(tile).collect::<Result<_>>()?,
        pixel_size: layer.pixel_size.map(|size| size.to_array().map(f64::to_bits)),
        extent: layer.extent.map(|(first, last)| [first.into(), last.into()]),
        blocks: chunks.map(block).collect(),
    })
}

fn load_layer(stored: &v1::TileLayer, reader: &Reader<Vec2>) -> Result<TileLayer> {
    let mut layer = TileLayer::new(load_vector::<Vec2>("cell's size", &stored.cell_size)?)?;
    for tile in &stored.kinds {
        let shape = tile.compound.map(|index| look_up(&reader.compounds, index)).transpose()?;
        layer.add_kind(Kind { shape, tag: tile.tag, label: reader.label(tile.label)? })?;
    }
    if let Some(size) = &stored.pixel_size {
        let size = load_precise::<Vec2>("size of a tile's pixel", size)?;
        require(size.min_element() > 0.0, "a tile's pixel has no size")?;
        layer.pixel_size = Some(size);
    }
    for &corner in stored.extent.iter().flatten() {
        layer.set(corner, None)?;
        layer.extend_to(corner.into());
    }
    for block in &stored.blocks {
        let fits = block.tiles.len() == v1::BLOCK * v1::BLOCK;
        require(fits, "a block of tiles has the wrong number of cells")?;
        for (index, &number) in block.tiles.iter().enumerate() {
            let Some(number) = NonZeroU16::new(number) else { continue };
            let within = ivec2((index % v1::BLOCK) as i32, (index / v1::BLOCK) as i32);
            layer.set(within.saturating_add(block.first.into()), Some(TileId(number)))?;
        }
    }
    Ok(layer)
}
