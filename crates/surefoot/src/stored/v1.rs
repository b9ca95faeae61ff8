//! Version 1 of the stored form of a snapshot.
//!
//! **Nothing here may change**: not a name, a type, or the order of fields or variants, since some
//! formats go by name and others by order. To store anything else, add a version beside this one.
//!
//! It holds what a world was made from, and nothing that the library works out for its own speed.
//! What colliders can share is stored once, in [`Tables`], and named by its index there.

use std::num::NonZeroU32;

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

/// The bits of an `f32`, since text formats do not all give back the number that they were given.
pub type Float = u32;
/// The bits of an `f64`.
pub type Double = u64;
/// One number for each dimension.
pub type Vector = ArrayVec<Float, 3>;
/// Where each axis ends up.
pub type Rotation = ArrayVec<Vector, 3>;
/// A place in one of the [`Tables`].
pub type Index = u32;

/// The side of a [`Block`] of cells.
pub const BLOCK: usize = 32;

#[derive(Serialize, Deserialize)]
pub struct World {
    /// 2 or 3.
    pub dimensions: u8,
    pub tables: Tables,
    /// Those of one role, and those that are disabled, are in the order in which the world had them.
    pub colliders: Vec<Collider>,
    /// The last is used first. With the colliders' slots, they are all the numbers from 0 up.
    pub free_slots: Vec<u32>,
    /// The serial number of the last id that was given out.
    pub last_serial: u32,
    /// Those that had not been taken, oldest first.
    pub events: Vec<Event>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Tables {
    pub labels: Vec<Label>,
    pub hulls: Vec<Hull>,
    pub compounds: Vec<Vec<Piece>>,
    pub masks: Vec<Mask>,
    pub tile_layers: Vec<TileLayer>,
    pub surfaces: Vec<Surface>,
    pub materials: Vec<Materials>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Id {
    pub serial: NonZeroU32,
    pub slot: u32,
}

#[derive(Serialize, Deserialize)]
pub struct Collider {
    pub id: Id,
    pub role: Role,
    pub is_enabled: bool,
    pub shape: Shape,
    pub position: Vector,
    pub rotation: Rotation,
    pub key: Option<u64>,
    pub tag: u32,
    pub layers: u32,
    pub mask: u32,
    pub label: Option<Index>,
    /// The unit direction from which it blocks, if it is one-way.
    pub facing: Option<Vector>,
    /// What rounding took off the position. None unless a move put it there.
    pub remainder: Option<Vector>,
    /// What whole-pixel mode has yet to move it. It counts only while there is a remainder.
    pub sub_pixel: Vector,
    /// How far moving ground has taken it since its last move.
    pub carried: Vector,
    /// The slots of the zones that it is in, by key with the keyless last, and then by serial number.
    pub zones: Vec<u32>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Role {
    Body,
    Scenery,
    Zone,
}

#[derive(Serialize, Deserialize)]
pub struct Event {
    pub is_enter: bool,
    pub zone: Id,
    pub body: Id,
    pub zone_key: Option<u64>,
    pub body_key: Option<u64>,
    pub fraction: Float,
    pub label: Option<Index>,
}

#[derive(Serialize, Deserialize)]
pub enum Shape {
    Convex(Convex),
    Compound(Index),
    /// 2D only.
    Tiles(Index),
    /// 2D only. The scale is the size of a pixel.
    Mask {
        mask: Index,
        scale: Vector,
    },
    /// 3D only.
    Mesh {
        surface: Index,
        scale: Vector,
        materials: Option<Index>,
        /// By material, or empty if none has ever been switched.
        is_off: Vec<bool>,
    },
}

#[derive(Serialize, Deserialize)]
pub enum Convex {
    Box {
        half_size: Vector,
    },
    /// All within the radius of a segment: a point, a ball, a segment or a capsule.
    Round {
        start: Vector,
        end: Vector,
        radius: Float,
    },
    Hull(Index),
}

#[derive(Serialize, Deserialize)]
pub struct Hull {
    /// In 2D the corners, turning from +x towards +y. In 3D any points, of which it is the hull.
    pub points: Vec<Vector>,
    /// In 2D, where it was cut from a concave polygon: the two ends of each cut, each between its
    /// neighbours on that polygon's outline.
    pub seams: Vec<[[Vector; 3]; 2]>,
}

/// A part of a compound.
#[derive(Serialize, Deserialize)]
pub struct Piece {
    pub convex: Convex,
    pub position: ArrayVec<Double, 3>,
    pub rotation: Rotation,
    /// The child that a hit on it names, if any.
    pub child: Option<u32>,
}

#[derive(Serialize, Deserialize)]
pub struct Mask {
    pub width: u32,
    pub height: u32,
    /// Row by row, 64 pixels a word with the lowest bit leftmost. Each row starts a new word. There is
    /// at least one row and one word a row, so that a few bytes cannot ask for a lot of work.
    pub words: Vec<u64>,
}

#[derive(Serialize, Deserialize)]
pub struct TileLayer {
    pub cell_size: Vector,
    pub kinds: Vec<Tile>,
    /// The size of a pixel in the first kind that was made from a mask.
    pub pixel_size: Option<[Double; 2]>,
    /// The first and the last cell of the rectangle round all that have ever had a tile.
    pub extent: Option<[[i32; 2]; 2]>,
    pub blocks: Vec<Block>,
}

#[derive(Serialize, Deserialize)]
pub struct Tile {
    /// None if it fills its cell.
    pub compound: Option<Index>,
    pub tag: u32,
    pub label: Option<Index>,
}

/// A square of cells, [`BLOCK`] a side.
#[derive(Serialize, Deserialize)]
pub struct Block {
    /// The column and row of its top-left cell.
    pub first: [i32; 2],
    /// Row by row: the kind of tile, counted from 1, or 0 for none.
    pub tiles: Vec<u16>,
}

#[derive(Serialize, Deserialize)]
pub enum Surface {
    /// A triangle with no area only keeps the place of the others.
    Triangles { vertices: Vec<[Float; 3]>, triangles: Vec<[u32; 3]> },
    /// The heights are in rows of `columns`, which run along x.
    HeightField { heights: Vec<Float>, columns: u32, cell_size: Vector },
}

#[derive(Serialize, Deserialize)]
pub struct Materials {
    pub names: Vec<String>,
    /// An index into the names for each triangle.
    pub by_triangle: Vec<u16>,
}

#[derive(Serialize, Deserialize)]
pub struct Label {
    pub name: String,
    pub class: String,
    /// Each map or list is followed by its members, so that no format has to recurse. The members
    /// of a list have empty names.
    pub properties: Vec<(String, Value)>,
}

#[derive(Serialize, Deserialize)]
pub enum Value {
    Bool(bool),
    Int(i64),
    Float(Double),
    Text(String),
    /// With its number of members.
    Map(u64),
    /// With its number of members.
    List(u64),
}
