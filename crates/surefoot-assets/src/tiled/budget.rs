//! Keeps a small map from unfolding into a huge level through compression, templates and tiles.

use glam::DVec2;
use surefoot::{Label, Value};

use crate::level2::{Figure, Form, Outline, TileKind};
use crate::limits::{MAX_CELLS, MAX_LEVEL_BYTES};
use crate::{Error, Result};

#[derive(Default)]
pub struct Budget {
    cells: u64,
    bytes: usize,
}

impl Budget {
    /// Accounts for a rectangle of cells before it is decoded, and returns how many it has.
    pub fn spend_cells(&mut self, width: u32, height: u32) -> Result<usize> {
        let count = u64::from(width) * u64::from(height);
        self.cells = self.cells.saturating_add(count);
        if self.cells > MAX_CELLS {
            return Err(Error::too_large(MAX_CELLS, "cells in all layers together"));
        }
        Ok(count as usize)
    }

    /// Accounts for a copy that goes into the level.
    pub fn spend(&mut self, copy: &impl Weight) -> Result<()> {
        self.bytes += copy.weight();
        if self.bytes > MAX_LEVEL_BYTES {
            let things = "bytes of shapes and properties";
            return Err(Error::too_large(MAX_LEVEL_BYTES, things));
        }
        Ok(())
    }
}

/// Roughly the memory that a value takes.
pub trait Weight {
    fn weight(&self) -> usize;
}

impl Weight for Value {
    fn weight(&self) -> usize {
        let content = match self {
            Self::Text(text) => text.len(),
            Self::List(items) => items.iter().map(Self::weight).sum(),
            Self::Map(members) => members.iter().map(property_weight).sum(),
            _ => 0,
        };
        size_of::<Self>() + content
    }
}

fn property_weight((name, value): (&String, &Value)) -> usize {
    size_of::<String>() + name.len() + value.weight()
}

impl Weight for Label {
    fn weight(&self) -> usize {
        let properties: usize = self.properties.iter().map(property_weight).sum();
        size_of::<Self>() + self.name.len() + self.class.len() + properties
    }
}

impl Weight for Figure {
    fn weight(&self) -> usize {
        let points = match &self.outline {
            Outline::Polygon(points) | Outline::Polyline(points) => points.len(),
            _ => 0,
        };
        size_of::<Self>() + points * size_of::<DVec2>()
    }
}

impl Weight for TileKind {
    fn weight(&self) -> usize {
        let shapes = self.shapes.iter().map(|(f, l)| f.weight() + l.weight());
        self.label.weight() + self.picture.weight() + shapes.sum::<usize>()
    }
}

impl Weight for Form {
    fn weight(&self) -> usize {
        self.tile().map_or(self.figure().weight(), Weight::weight)
    }
}
