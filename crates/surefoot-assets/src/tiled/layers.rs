//! Walks a map's layers and groups, and describes them as a level.

use std::collections::HashMap;
use std::path::Path;

use glam::{DAffine2, DVec2, IVec2};
use surefoot::Label;

use super::cells;
use super::library::{Library, Palette};
use super::model::{self, Chunk, LayerKind};
use super::objects;
use super::projection::Projection;
use super::tiles::{Gid, Placement};
use crate::level2::budget::{MapBudget, in_range};
use crate::level2::keys::settle_ids;
use crate::level2::{Content, Grid, Layer, Object, Paint, Patch};
use crate::{Error, Level2, Result};

pub fn describe(
    map: model::Map,
    path: &Path,
    library: &mut Library<'_>,
    budget: &mut MapBudget,
) -> Result<Level2> {
    let mut walk = Walk {
        path,
        projection: Projection::new(&map.orientation, DVec2::new(map.tilewidth, map.tileheight))?,
        palette: library.palette(map.tilesets, path)?,
        library,
        budget,
        groups: Vec::new(),
        layers: Vec::new(),
    };
    walk.visit(map.layers, DVec2::ZERO)?;
    let mut layers = walk.layers;
    settle_ids(&mut layers);
    Ok(Level2 { file: path.to_owned(), label: map.label, layers, ..Level2::default() })
}

struct Walk<'a, 'files> {
    path: &'a Path,
    projection: Projection,
    palette: Palette,
    library: &'a mut Library<'files>,
    budget: &'a mut MapBudget,
    /// The groups that the walk is inside.
    groups: Vec<Label>,
    layers: Vec<Layer>,
}

impl Walk<'_, '_> {
    fn visit(&mut self, layers: Vec<model::Layer>, offset: DVec2) -> Result<()> {
        for layer in layers {
            let place = format!("layer \"{}\"", layer.label.name);
            self.layer(layer, offset).map_err(|error| error.at(place))?;
        }
        Ok(())
    }

    fn layer(&mut self, mut layer: model::Layer, offset: DVec2) -> Result<()> {
        let mut offset = offset + DVec2::new(layer.offsetx, layer.offsety);
        let content = match layer.kind {
            LayerKind::Tiles => {
                offset += self.projection.origin
                    + self.projection.lattice.steps * DVec2::new(layer.x, layer.y);
                Content::Tiles(self.grid(&mut layer)?)
            }
            LayerKind::Objects => Content::Objects(self.objects(layer.objects)?),
            LayerKind::Group => {
                self.groups.push(layer.label);
                self.visit(layer.layers, offset)?;
                self.groups.pop();
                return Ok(());
            }
            LayerKind::Other => return Ok(()),
        };
        (self.groups.iter()).try_for_each(|group| self.budget.spend_label(group))?;
        self.layers.push(Layer {
            id: layer.id,
            label: layer.label,
            groups: self.groups.clone(),
            level: None,
            offset: in_range("offset", offset)?.as_vec2(),
            content,
        });
        Ok(())
    }

    fn objects(&mut self, models: Vec<model::Object>) -> Result<Vec<Object>> {
        let describe = |model: model::Object| {
            let id = model.id;
            let object =
                objects::object(model, self.path, &self.projection, &self.palette, self.library)
                    .map_err(|error| error.at(format!("object {id}")))?;
            self.budget.spend_label(&object.label)?;
            match object.form.tile() {
                Some(tile) => self.budget.spend_tile(tile)?,
                None => self.budget.spend_figure(object.form.figure())?,
            }
            Ok(object)
        };
        models.into_iter().map(describe).collect()
    }

    fn grid(&mut self, layer: &mut model::Layer) -> Result<Grid> {
        let chunks = match (layer.chunks.take(), layer.data.take()) {
            (Some(chunks), _) => chunks,
            (None, Some(data)) => {
                vec![Chunk { x: 0, y: 0, width: layer.width, height: layer.height, data }]
            }
            (None, None) => return Err(Error::invalid("it has no tile data")),
        };
        let mut grid = Grid {
            lattice: self.projection.lattice.clone(),
            paint: Paint::Tiles,
            kinds: Vec::new(),
            patches: Vec::new(),
        };
        let mut kind_of_gid = HashMap::new();
        for chunk in chunks {
            let count = self.budget.spend_cells(chunk.width, chunk.height)?;
            let mut cells = cells::decode(chunk.data, &layer.compression, count)?;
            for run in cells.chunk_by_mut(|a, b| a == b) {
                let gid = Gid(run[0]);
                let kind = match kind_of_gid.get(&gid.0) {
                    _ if gid.number() == 0 => 0,
                    Some(&kind) => kind,
                    None => {
                        let kind = self.add_kind(gid, &mut grid)?;
                        kind_of_gid.insert(gid.0, kind);
                        kind
                    }
                };
                run.fill(kind);
            }
            grid.patches.push(Patch {
                origin: IVec2::new(chunk.x, chunk.y),
                columns: chunk.width as usize,
                cells,
            });
        }
        Ok(grid)
    }

    /// Returns the number by which cells refer to the new kind.
    fn add_kind(&mut self, gid: Gid, grid: &mut Grid) -> Result<u32> {
        let kind = objects::tile_kind(
            self.palette.tile(gid)?,
            gid.number(),
            Placement::Cell {
                size: self.projection.cell_size,
                is_hexagonal: self.projection.is_hexagonal,
            },
            DAffine2::IDENTITY,
            self.library,
        )?;
        self.budget.spend_tile(&kind)?;
        grid.kinds.push(kind);
        Ok(grid.kinds.len() as u32)
    }
}
