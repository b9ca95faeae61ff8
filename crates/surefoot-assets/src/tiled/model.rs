//! What a Tiled file says, before references are followed. JSON fills these types through serde,
//! and `xml` fills them by hand. Only what bears on collision is here.

use serde::Deserialize;
use surefoot::Label;

use super::json;
use crate::level2::document::{maybe_whole, whole};

#[derive(Deserialize)]
pub struct Map {
    #[serde(flatten)]
    pub orientation: Orientation,
    pub tilewidth: f64,
    pub tileheight: f64,
    #[serde(default)]
    pub tilesets: Vec<Tileset>,
    pub layers: Vec<Layer>,
    #[serde(flatten, deserialize_with = "json::class_label")]
    pub label: Label,
}

/// How a map's cells are arranged.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Orientation {
    pub orientation: Option<String>,
    /// In cells.
    pub height: f64,
    pub staggeraxis: Option<String>,
    pub staggerindex: Option<String>,
    pub hexsidelength: f64,
    pub skewx: f64,
    pub skewy: f64,
}

/// The grid on which a tileset's collision shapes are drawn.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Grid {
    pub orientation: String,
    pub width: f64,
    pub height: f64,
}

/// A tileset, or a reference to the file that holds one.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Tileset {
    /// What a JSON file says that it is.
    #[serde(rename = "type")]
    pub kind: Option<String>,
    #[serde(deserialize_with = "maybe_whole")]
    pub firstgid: Option<u32>,
    pub source: Option<String>,
    pub tilewidth: Option<f64>,
    pub tileheight: Option<f64>,
    pub tileoffset: Point,
    pub grid: Grid,
    pub objectalignment: String,
    pub tilerendersize: String,
    pub fillmode: String,
    pub image: Option<String>,
    pub transparentcolor: Option<String>,
    pub margin: f64,
    pub spacing: f64,
    #[serde(flatten, deserialize_with = "json::tiles")]
    pub tiles: Vec<Tile>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Tile {
    #[serde(deserialize_with = "whole")]
    pub id: u32,
    /// Only in a collection of images.
    pub image: Option<String>,
    pub imagewidth: Option<f64>,
    pub imageheight: Option<f64>,
    /// The part of the image that the tile uses.
    pub x: f64,
    pub y: f64,
    pub width: Option<f64>,
    pub height: Option<f64>,
    pub objectgroup: Option<Layer>,
    #[serde(flatten, deserialize_with = "json::label")]
    pub label: Label,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Layer {
    #[serde(rename = "type")]
    pub kind: LayerKind,
    #[serde(deserialize_with = "whole")]
    pub id: u32,
    pub offsetx: f64,
    pub offsety: f64,
    /// In cells. Only old tile layers set them.
    pub x: f64,
    pub y: f64,
    #[serde(deserialize_with = "whole")]
    pub width: u32,
    #[serde(deserialize_with = "whole")]
    pub height: u32,
    pub compression: String,
    pub data: Option<Data>,
    /// An infinite map has these instead of `data`.
    pub chunks: Option<Vec<Chunk>>,
    pub objects: Vec<Object>,
    pub layers: Vec<Layer>,
    #[serde(flatten, deserialize_with = "json::label")]
    pub label: Label,
}

#[derive(Default, Deserialize)]
pub enum LayerKind {
    #[default]
    #[serde(rename = "tilelayer")]
    Tiles,
    #[serde(rename = "objectgroup")]
    Objects,
    #[serde(rename = "group")]
    Group,
    #[serde(other)]
    Other,
}

#[derive(Deserialize)]
pub struct Chunk {
    #[serde(deserialize_with = "whole")]
    pub x: i32,
    #[serde(deserialize_with = "whole")]
    pub y: i32,
    #[serde(deserialize_with = "whole")]
    pub width: u32,
    #[serde(deserialize_with = "whole")]
    pub height: u32,
    pub data: Data,
}

pub enum Data {
    Gids(Vec<u32>),
    Base64(String),
}

/// What is `None` comes from the object's template, if it has one.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct Object {
    #[serde(deserialize_with = "whole")]
    pub id: u32,
    pub template: Option<String>,
    pub x: f64,
    pub y: f64,
    pub width: Option<f64>,
    pub height: Option<f64>,
    pub rotation: Option<f64>,
    #[serde(deserialize_with = "maybe_whole")]
    pub gid: Option<u32>,
    #[serde(flatten, deserialize_with = "json::shape")]
    pub shape: Option<Shape>,
    #[serde(flatten, deserialize_with = "json::label")]
    pub label: Label,
}

/// An object's shape, if it is not a rectangle.
#[derive(Clone)]
pub enum Shape {
    Point,
    Ellipse,
    Capsule,
    Text,
    Polygon(Vec<Point>),
    Polyline(Vec<Point>),
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

impl From<Point> for glam::DVec2 {
    fn from(point: Point) -> Self {
        Self::new(point.x, point.y)
    }
}

#[derive(Deserialize)]
pub struct Template {
    pub tileset: Option<Tileset>,
    pub object: Object,
}
