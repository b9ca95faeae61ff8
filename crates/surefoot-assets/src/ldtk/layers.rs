//! Describes one level's layers.

use std::collections::BTreeMap;
use std::path::Path;

use glam::DVec2;
use surefoot::Label;

use super::cells::{self, Tileset};
use super::entities;
use super::model::{self, EntityDef, LayerKind, Whole};
use crate::level2::budget::{MapBudget, in_range};
use crate::level2::keys::{id_of, settle_ids};
use crate::level2::{Content, Layer, Paint};
use crate::{Error, Level2, Result};

/// What the project says of its layers, entities and tilesets, by their ids.
pub struct Definitions {
    values: BTreeMap<Whole, Vec<(u32, Label)>>,
    entities: BTreeMap<Whole, EntityDef>,
    tilesets: BTreeMap<Whole, Tileset>,
}

impl Definitions {
    pub fn new(defs: model::Defs) -> Result<Self> {
        let mut budget = MapBudget::default();
        let values =
            defs.layers.iter().map(|def| Ok((def.uid, cells::defined_values(def, &mut budget)?)));
        let values = values.collect::<Result<_>>()?;
        let tilesets =
            defs.tilesets.into_iter().map(|def| Ok((def.uid, Tileset::new(def, &mut budget)?)));
        Ok(Self {
            values,
            entities: defs.entities.into_iter().map(|def| (def.uid, def)).collect(),
            tilesets: tilesets.collect::<Result<_>>()?,
        })
    }
}

pub fn label(level: &model::Level) -> Label {
    let properties = entities::properties(level.iid.as_deref(), &[], &level.field_instances);
    Label { properties, ..Label::named(&level.identifier) }
}

pub fn describe(
    level: &model::Level,
    definitions: &Definitions,
    file: &Path,
    budget: &mut MapBudget,
) -> Result<Level2> {
    let Some(models) = &level.layer_instances else {
        return Err(Error::invalid("it has no layerInstances"));
    };
    let mut layers = Vec::new();
    for model in models {
        add_layer(model, definitions, budget, &mut layers)
            .map_err(|error| error.at(format!("layer \"{}\"", model.identifier)))?;
    }
    settle_ids(&mut layers);
    Ok(Level2 { file: file.to_owned(), label: label(level), layers, ..Level2::default() })
}

fn add_layer(
    model: &model::Layer,
    definitions: &Definitions,
    budget: &mut MapBudget,
    layers: &mut Vec<Layer>,
) -> Result<()> {
    if in_range("grid size", DVec2::splat(model.grid_size))?.x <= 0.0 {
        return Err(Error::invalid("__gridSize must be positive"));
    }
    let tileset = model.tileset.and_then(|uid| definitions.tilesets.get(&uid));
    let art = |tiles, paint, budget: &mut MapBudget| {
        cells::art(tiles, model.grid_size, tileset, paint, budget).map(Content::Tiles)
    };
    let content = match model.kind {
        LayerKind::IntGrid => {
            let defined = definitions.values.get(&model.layer_def_uid);
            Content::Tiles(cells::values(model, defined.map_or(&[], Vec::as_slice), budget)?)
        }
        LayerKind::Tiles => art(&model.grid_tiles, Paint::Art, budget)?,
        LayerKind::AutoLayer => art(&model.auto_layer_tiles, Paint::AutoArt, budget)?,
        LayerKind::Entities => {
            let describe = |entity: &model::Entity| {
                let definition = entity.def_uid.and_then(|uid| definitions.entities.get(&uid));
                entities::object(entity, definition, budget)
                    .map_err(|error| error.at(format!("entity \"{}\"", entity.identifier)))
            };
            Content::Objects(model.entity_instances.iter().map(describe).collect::<Result<_>>()?)
        }
        LayerKind::Other => return Ok(()),
    };
    let offset = DVec2::new(
        model.total_offset_x.unwrap_or(model.px_offset_x),
        model.total_offset_y.unwrap_or(model.px_offset_y),
    );
    let offset = in_range("offset", offset)?.as_vec2();
    let layer = |id, name: String, content| Layer {
        id,
        label: Label::named(name),
        groups: Vec::new(),
        level: None,
        offset,
        content,
    };
    layers.push(layer(model.layer_def_uid.0, model.identifier.clone(), content));

    // The art that rules draw over an IntGrid matters only if it has tags or custom data.
    let is_tagged = |tile: &model::Tile| tileset.is_some_and(|set| set.describes(tile));
    if matches!(model.kind, LayerKind::IntGrid) && model.auto_layer_tiles.iter().any(is_tagged) {
        let content = art(&model.auto_layer_tiles, Paint::AutoArt, budget)?;
        let id = id_of(&format!("tiles of {}", model.layer_def_uid.0));
        layers.push(layer(id, format!("{} (tiles)", model.identifier), content));
    }
    Ok(())
}
