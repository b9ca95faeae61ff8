//! A 2D level as plain data, whatever editor it came from.
//!
//! A loader only describes what the file holds. The [`Rules`] then give each tile and object a
//! [`Role`](crate::Role), and [`Level2::world`] turns those into colliders.

pub(crate) mod art;
#[cfg(feature = "sprite")]
pub(crate) mod artwork;
pub(crate) mod budget;
mod build;
mod choice;
pub(crate) mod conventions;
#[cfg(feature = "maps")]
pub(crate) mod document;
mod even_odd;
mod facing;
mod figure;
#[cfg(feature = "maps")]
pub(crate) mod format;
pub(crate) mod keys;
mod lattice;
mod markers;
mod parts;
mod project;
mod rules;
mod sheets;
mod stream;
mod survey;
#[cfg(feature = "sprite")]
mod tile_pixels;
mod values;

use std::path::PathBuf;
use std::sync::Arc;

use glam::{IVec2, Vec2};
use surefoot::Label;

pub(crate) use art::{Art, Place};
#[cfg(feature = "sprite")]
pub use artwork::{ArtImage, Artwork, Stamp};
pub use choice::Choice;
pub(crate) use figure::direction;
pub use figure::{Figure, Outline};
pub use lattice::{Lattice, Stagger};
pub use markers::Marker;
pub(crate) use project::{Index, Source, only_one_level};
pub use project::{LevelInfo, Project};
pub use stream::{Changes, Stream, StreamSnapshot};
pub use survey::{LayerSurvey, Tally, Verdict};

use crate::Rules;

/// A 2D level, or several from one [`Project`]. Coordinates are the editor's pixels, with y down.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Level2 {
    /// The file it came from, for messages.
    pub file: PathBuf,
    /// The level's own class and properties.
    pub label: Label,
    /// Tile layers and object layers, in the file's order, with groups flattened.
    pub layers: Vec<Layer>,
    /// What becomes solid, one-way or a zone.
    pub rules: Rules,
    /// Goes into every collider's key, added to the number that a project gives the level. Give
    /// each map that shares a world its own.
    pub number: u16,
    /// The levels of a project that it is made of. A single map has none.
    pub levels: Vec<Arc<LevelInfo>>,
    /// How many of the project's levels were not chosen.
    pub left_out: usize,
    /// The Tiled project, or file of object types, that gave its classes their default properties.
    pub class_file: Option<PathBuf>,
}

impl Level2 {
    /// Replaces the rules.
    #[must_use]
    pub fn with_rules(self, rules: Rules) -> Self {
        Self { rules, ..self }
    }

    /// The layers of tiles, each with its grid.
    pub fn grids(&self) -> impl Iterator<Item = (&Layer, &Grid)> {
        self.layers.iter().filter_map(|layer| match &layer.content {
            Content::Tiles(grid) => Some((layer, grid)),
            Content::Objects(_) => None,
        })
    }
}

/// A layer of tiles or of objects.
#[derive(Clone, Debug, PartialEq)]
pub struct Layer {
    /// Unique among the level's layers, and kept when the level is edited.
    pub id: u32,
    /// The layer's name, class and properties.
    pub label: Label,
    /// The groups that hold it, outermost first.
    pub groups: Vec<Label>,
    /// The level of a project that it belongs to.
    pub level: Option<Arc<LevelInfo>>,
    /// Where the layer's origin lies, with its groups' offsets and its level's position.
    pub offset: Vec2,
    /// What is on it.
    pub content: Content,
}

impl Layer {
    /// The layer's name after those of its groups, as in `group/layer`.
    pub fn path(&self) -> String {
        let names: Vec<_> = self.labels().map(|label| label.name.as_str()).collect();
        names.join("/")
    }

    /// The labels of the groups and then of the layer.
    fn labels(&self) -> impl Iterator<Item = &Label> + Clone {
        self.groups.iter().chain([&self.label])
    }
}

/// What a [`Layer`] holds.
#[derive(Clone, Debug, PartialEq)]
pub enum Content {
    /// Tiles on a grid.
    Tiles(Grid),
    /// Freely placed objects.
    Objects(Vec<Object>),
}

/// The cells of a tile layer.
#[derive(Clone, Debug, PartialEq)]
pub struct Grid {
    /// Where the cells lie.
    pub lattice: Lattice,
    /// What they are filled with.
    pub paint: Paint,
    /// Each tile that the layer uses, once for each way it is flipped, measured from its cell's
    /// [corner](Lattice::corner).
    pub kinds: Vec<TileKind>,
    /// The parts of the grid that hold anything.
    pub patches: Vec<Patch>,
}

impl Grid {
    /// Every cell that is not empty, with its index into [`kinds`](Self::kinds).
    pub fn cells(&self) -> impl Iterator<Item = (IVec2, usize)> + Clone {
        self.patches.iter().flat_map(|patch| {
            let rows = patch.cells.chunks(patch.columns.max(1)).zip(0..);
            rows.flat_map(move |(row, y)| {
                let filled = row.iter().zip(0..).filter(|(kind, _)| **kind != 0);
                filled.map(move |(kind, x)| {
                    let cell = patch.origin.saturating_add(IVec2::new(x, y));
                    (cell, *kind as usize - 1)
                })
            })
        })
    }
}

/// What a [`Grid`]'s cells are filled with, which decides the markings that apply.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Paint {
    /// Tiled's tiles.
    Tiles,
    /// LDtk's IntGrid values. A kind's name is the value's, and its class is that of the value's group.
    Values,
    /// LDtk's tiles, placed by hand. Each enum tag is a property.
    Art,
    /// The same, placed by LDtk's rules.
    AutoArt,
}

/// A rectangle of cells.
#[derive(Clone, Debug, PartialEq)]
pub struct Patch {
    /// The column and row of its top-left cell.
    pub origin: IVec2,
    /// Cells in a row.
    pub columns: usize,
    /// Row by row: 0 for an empty cell, or else 1 more than an index into [`Grid::kinds`].
    pub cells: Vec<u32>,
}

/// A tile, flipped, scaled and placed as the editor draws it.
#[derive(Clone, Debug, PartialEq)]
pub struct TileKind {
    /// The number that hits report. For Tiled, the tile's global id without its flip bits; for
    /// LDtk, the IntGrid value or the tile's id.
    pub tag: u32,
    /// The tile's class and properties.
    pub label: Label,
    /// The rectangle that its picture covers.
    pub picture: Figure,
    /// Where that picture is, for a tile of a Tiled map.
    pub(crate) art: Option<Art>,
    /// The collision shapes that were drawn on it, each with its own label.
    pub shapes: Vec<(Figure, Label)>,
}

/// A freely placed object, measured from its layer's origin.
#[derive(Clone, Debug, PartialEq)]
pub struct Object {
    /// Unique among the level's objects, and kept when the level is edited.
    pub id: u32,
    /// Its name, class and properties, with those that it inherits.
    pub label: Label,
    /// What it looks like.
    pub form: Form,
}

/// What an [`Object`] looks like.
#[derive(Clone, Debug, PartialEq)]
pub enum Form {
    /// A point, line or area.
    Shape(Figure),
    /// The box round a caption.
    Text(Figure),
    /// A tile.
    Tile(Box<TileKind>),
}

impl Form {
    /// The object's outline; for a tile, that of its picture.
    pub fn figure(&self) -> &Figure {
        match self {
            Self::Shape(figure) | Self::Text(figure) => figure,
            Self::Tile(tile) => &tile.picture,
        }
    }

    /// The tile, if the object is one.
    pub fn tile(&self) -> Option<&TileKind> {
        match self {
            Self::Tile(tile) => Some(tile),
            _ => None,
        }
    }
}
