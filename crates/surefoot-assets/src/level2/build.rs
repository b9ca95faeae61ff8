//! Turns a level's description into colliders.

use std::collections::BTreeSet;

use glam::{DAffine2, IVec2, Vec2};
use surefoot::{Collider2, ColliderId, Part, Placed2, Target, World2};

use super::facing::facing;
use super::keys::KeySpace;
use super::rules::Decision;
use super::sheets::sheets;
use super::{Content, Figure, Form, Layer, Level2, Object, TileKind};
use crate::budget::Budget;
use crate::error::list;
use crate::limits::MAX_TILE_BLOCKS;
use crate::{Error, ErrorKind, Result, Role, placing};

impl Level2 {
    /// A new world that holds the level. It is an error if nothing in the level is solid.
    pub fn world(&self) -> Result<World2> {
        placing::world(self.playable_colliders(Vec2::ZERO)?, &self.file)
    }

    /// Adds the level to `world` with its origin at `offset`, and returns the new colliders, by which
    /// it can be removed again. An error leaves the world as it was.
    pub fn add_to(&self, world: &mut World2, offset: impl Into<Vec2>) -> Result<Vec<ColliderId>> {
        placing::add(self.playable_colliders(offset.into())?, world, &self.file)
    }

    /// The level's colliders with its origin at `offset`, for a game that adjusts them before it
    /// inserts them, or whose level has only zones.
    pub fn colliders(&self, offset: impl Into<Vec2>) -> Result<Vec<Collider2>> {
        let parts = self.parts(offset.into())?;
        Ok(parts.into_iter().map(|(_, collider)| collider).collect())
    }

    /// The editor's column and row of a cell of this level that was hit. It is the one in
    /// `target.part`, except on isometric and oblique maps, which a world stores on a finer grid.
    /// This searches the layers, which counts in a project of thousands of levels.
    pub fn cell(&self, target: Target) -> Option<IVec2> {
        let (Part::Cell(slot), Some(key)) = (target.part, target.key) else {
            return None;
        };
        // Only Tiled slants its grids, and all the layers of one of its maps share a lattice.
        let (_, grid) = self.grids().find(|(layer, _)| self.shares_level(layer, key))?;
        Some(grid.lattice.slots().cell_in(slot))
    }

    fn playable_colliders(&self, offset: Vec2) -> Result<Vec<Collider2>> {
        let parts = self.parts(offset)?;
        if !parts.iter().any(|(role, _)| role.blocks()) {
            let mut seen = BTreeSet::new();
            let names = self.layers.iter().map(Layer::path).filter(|n| seen.insert(n.clone()));
            let cause = format!(
                "nothing in the level is solid (layers: {}). Name a layer \"Collision\", or choose \
                 one with a rule such as --solid layer:NAME (in code, Rules::with)",
                list(names)
            );
            return Err(Error::new(ErrorKind::NotInLevel, cause).in_file(&self.file));
        }
        Ok(parts.into_iter().map(|(_, collider)| collider).collect())
    }

    fn parts(&self, offset: Vec2) -> Result<Vec<(Role, Collider2)>> {
        let mut parts = Vec::new();
        let mut blocks = Budget::new(MAX_TILE_BLOCKS, "blocks of cells in one level");
        for (layer, decisions) in self.layers.iter().zip(self.decisions()) {
            self.add_layer(layer, &decisions, offset + layer.offset, &mut blocks, &mut parts)
                .map_err(|error| error.at(format!("layer \"{}\"", layer.path())))
                .map_err(|error| match &layer.level {
                    Some(level) => error.at(format!("level \"{}\"", level.label.name)),
                    None => error,
                })
                .map_err(|error| error.in_file(&self.file))?;
        }
        Ok(parts)
    }

    fn add_layer(
        &self,
        layer: &Layer,
        decisions: &[Decision<'_>],
        origin: Vec2,
        blocks: &mut Budget,
        parts: &mut Vec<(Role, Collider2)>,
    ) -> Result<()> {
        let mut add = |role, facing: Vec2, (space, id), collider: Collider2| {
            let collider = placing::with_role(collider, role).key(self.key(layer, space, id));
            parts.push((
                role,
                if role == Role::OneWay { collider.one_way(facing) } else { collider },
            ));
        };
        match &layer.content {
            Content::Tiles(grid) => {
                for sheet in sheets(layer, grid, decisions, blocks)? {
                    let collider = Collider2::tiles(sheet.tiles).at(origin).label(sheet.label);
                    add(sheet.role, sheet.facing, sheet.key, collider);
                }
            }
            Content::Objects(objects) => {
                for ((object, item), decision) in objects.iter().zip(layer.items()).zip(decisions) {
                    if decision.role == Role::Ignored {
                        continue;
                    }
                    let collider = object_collider(object, origin).map_err(|cause| {
                        Error::invalid(cause).at(format!("object {}", object.id))
                    })?;
                    if let Some(collider) = collider {
                        let key = (KeySpace::Object, object.id);
                        add(decision.role, facing(item, layer), key, collider);
                    }
                }
            }
        }
        Ok(())
    }
}

fn object_collider(object: &Object, origin: Vec2) -> surefoot::Result<Option<Collider2>> {
    let (placed, tag) = match &object.form {
        Form::Tile(tile) => (union(figures(tile), origin)?, tile.tag),
        form => (union([form.figure()], origin)?, 0),
    };
    Ok(placed.map(|placed| Collider2::from(placed).tag(tag).label(object.label.clone())))
}

/// A tile's collision shapes, or its picture if it has none.
pub(super) fn figures(tile: &TileKind) -> impl Iterator<Item = &Figure> {
    let shapes = tile.shapes.iter().map(|(figure, _)| figure);
    shapes.chain(tile.shapes.is_empty().then_some(&tile.picture))
}

/// One shape that covers all of `figures`, moved by `offset`.
pub(super) fn union<'a>(
    figures: impl IntoIterator<Item = &'a Figure>,
    offset: Vec2,
) -> surefoot::Result<Option<Placed2>> {
    let shift = DAffine2::from_translation(offset.as_dvec2());
    let mut shapes = Vec::new();
    for figure in figures {
        shapes.extend(figure.clone().transformed(shift).shapes()?);
    }
    placing::union(shapes)
}
