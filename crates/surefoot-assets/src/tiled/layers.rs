//! Walks a map's layers and groups, and describes them as a level.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;

use glam::{DAffine2, DVec2, IVec2};
use surefoot::Label;

use super::budget::Budget;
use super::cells;
use super::library::{Library, Palette};
use super::model::{self, Chunk, LayerKind};
use super::objects::{self, in_range};
use super::tiles::{Gid, Placement};
use crate::level2::{Content, Grid, Layer, Object, Patch};
use crate::{Error, Files, Level2, Result};

pub fn describe(map: model::Map, files: &dyn Files, path: &Path) -> Result<Level2> {
    let cell_size = in_range("tile size", DVec2::new(map.tilewidth, map.tileheight))?;
    if cell_size.min_element() <= 0.0 {
        return Err(Error::invalid("tilewidth and tileheight must be positive"));
    }
    let mut library = Library::new(files);
    let mut walk = Walk {
        path,
        cell_size,
        palette: library.palette(map.tilesets, path)?,
        library,
        budget: Budget::default(),
        groups: Vec::new(),
        layers: Vec::new(),
    };
    walk.visit(map.layers, DVec2::ZERO)?;

    let mut layers = walk.layers;
    make_unique(layers.iter_mut().map(|layer| &mut layer.id).collect());
    let objects = layers.iter_mut().flat_map(|layer| match &mut layer.content {
        Content::Objects(objects) => objects.as_mut_slice(),
        Content::Tiles(_) => &mut [],
    });
    make_unique(objects.map(|object| &mut object.id).collect());

    let orientation = map.orientation.filter(|name| name != "orthogonal");
    Ok(Level2 {
        file: path.to_owned(),
        label: map.label,
        layers,
        unsupported: orientation
            .map(|name| format!("the map is {name}, and only orthogonal maps can be placed")),
        ..Level2::default()
    })
}

/// Old maps have no ids, and merged ones repeat them. Each such id becomes the lowest that is free.
fn make_unique(mut ids: Vec<&mut u32>) {
    let mut taken = BTreeSet::from([0]);
    ids.retain(|id| !taken.insert(**id));
    for (id, free) in ids.into_iter().zip((1..).filter(|id| !taken.contains(id))) {
        *id = free;
    }
}

struct Walk<'a> {
    path: &'a Path,
    cell_size: DVec2,
    palette: Palette,
    library: Library<'a>,
    budget: Budget,
    /// The groups that the walk is inside.
    groups: Vec<Label>,
    layers: Vec<Layer>,
}

impl Walk<'_> {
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
                offset += DVec2::new(layer.x, layer.y) * self.cell_size;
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
            offset: in_range("offset", offset)?.as_vec2(),
            content,
        });
        Ok(())
    }

    fn objects(&mut self, models: Vec<model::Object>) -> Result<Vec<Object>> {
        let describe = |model: model::Object| {
            let id = model.id;
            let object = objects::object(model, self.path, &self.palette, &mut self.library)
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
        let mut grid =
            Grid { cell_size: self.cell_size.as_vec2(), kinds: Vec::new(), patches: Vec::new() };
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
            Placement::Cell(self.cell_size),
            DAffine2::IDENTITY,
            &mut self.library,
        )?;
        self.budget.spend_tile(&kind)?;
        grid.kinds.push(kind);
        Ok(grid.kinds.len() as u32)
    }
}
