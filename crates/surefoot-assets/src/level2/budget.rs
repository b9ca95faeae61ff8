//! Keeps a small map from unfolding into a huge level through compression, templates and tiles.

use std::collections::BTreeMap;

use glam::DVec2;
use surefoot::limits::MAX_COORDINATE;
use surefoot::{Label, Value};

use super::{Figure, Outline, TileKind};
use crate::budget::Budget;
use crate::limits::{MAX_CELLS, MAX_LEVEL_BYTES, MAX_POLYGON_WORK, MAX_PROJECT_BYTES};
use crate::{Error, Result};

/// What a level has used so far. Every copy that goes into it is spent.
pub struct MapBudget {
    cells: Budget,
    bytes: Budget,
    polygon_work: Budget,
    file_bytes: Budget,
}

impl Default for MapBudget {
    fn default() -> Self {
        let squares = "as the sum of the squares of the polygons' lengths";
        Self {
            cells: Budget::new(MAX_CELLS, "cells in all layers together"),
            bytes: Budget::new(MAX_LEVEL_BYTES, "bytes of shapes and properties"),
            polygon_work: Budget::new(MAX_POLYGON_WORK, squares),
            file_bytes: Budget::new(MAX_PROJECT_BYTES, "bytes in the levels' files together"),
        }
    }
}

impl MapBudget {
    /// Accounts for a rectangle of cells before it is decoded, and returns how many it has.
    pub fn spend_cells(&mut self, width: u32, height: u32) -> Result<usize> {
        let [columns, rows] = [width, height].map(|side| u64::from(side).next_multiple_of(16));
        self.cells.spend(columns.saturating_mul(rows))?;
        Ok(width as usize * height as usize)
    }

    /// Accounts for one level's file. A project can name the same file many times.
    pub fn spend_file(&mut self, text: &str) -> Result<()> {
        self.file_bytes.spend(text.len())
    }

    pub fn spend_label(&mut self, label: &Label) -> Result<()> {
        let text = label.name.len() + label.class.len();
        self.bytes.spend(size_of::<Label>() + text + members_size(&label.properties))
    }

    pub fn spend_members(&mut self, members: &BTreeMap<String, Value>) -> Result<()> {
        self.bytes.spend(members_size(members))
    }

    pub fn spend_figure(&mut self, figure: &Figure) -> Result<()> {
        let points = match &figure.outline {
            Outline::Polygon(points) => {
                self.polygon_work.spend((points.len() as u64).pow(2))?;
                points.len()
            }
            Outline::Polyline(points) => points.len(),
            _ => 0,
        };
        self.bytes.spend(size_of::<Figure>() + points * size_of::<DVec2>())
    }

    pub fn spend_tile(&mut self, tile: &TileKind) -> Result<()> {
        for (figure, label) in &tile.shapes {
            self.spend_figure(figure)?;
            self.spend_label(label)?;
        }
        self.spend_figure(&tile.picture)?;
        self.spend_label(&tile.label)
    }
}

/// Roughly the memory that a value takes.
fn value_size(value: &Value) -> usize {
    let content = match value {
        Value::Text(text) => text.len(),
        Value::List(items) => items.iter().map(value_size).sum(),
        Value::Map(members) => members_size(members),
        _ => 0,
    };
    size_of::<Value>() + content
}

fn members_size(members: &BTreeMap<String, Value>) -> usize {
    let size = |(name, value): (&String, _)| size_of::<String>() + name.len() + value_size(value);
    members.iter().map(size).sum()
}

/// Refuses NaN, infinity and whatever else a world cannot hold.
pub fn in_range(what: &str, value: DVec2) -> Result<DVec2> {
    if value.abs().cmple(DVec2::splat(MAX_COORDINATE.into())).all() {
        return Ok(value);
    }
    Err(Error::invalid(format!(
        "the {what} {:?},{:?} is not within {MAX_COORDINATE:e} of zero",
        value.x, value.y
    )))
}
