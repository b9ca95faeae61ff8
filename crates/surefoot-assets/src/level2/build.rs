//! Turns a level's description into colliders.

use glam::{DAffine2, Vec2};
use surefoot::{Collider2, ColliderId, Placed2, Tile, TileLayer, World2};

use super::rules::Decision;
use super::{Content, Figure, Form, Grid, Layer, Level2, Object, Outline, TileKind};
use crate::error::list;
use crate::{Error, ErrorKind, Result, Role, placing};

/// Bits 32 to 35 of a key, which keep layers' ids apart from objects' and both from small user keys.
#[derive(Clone, Copy)]
enum KeySpace {
    Object = 1,
    SolidTiles,
    OneWayTiles,
    ZoneTiles,
}

const TILE_COLLIDERS: [(Role, KeySpace); 3] = [
    (Role::Solid, KeySpace::SolidTiles),
    (Role::OneWay, KeySpace::OneWayTiles),
    (Role::Zone, KeySpace::ZoneTiles),
];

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

    fn playable_colliders(&self, offset: Vec2) -> Result<Vec<Collider2>> {
        let parts = self.parts(offset)?;
        if !parts.iter().any(|(role, _)| role.blocks()) {
            let cause = format!(
                "nothing in the level is solid (layers: {}). Name a layer \"Collision\", or choose \
                 one with a rule such as --solid layer:NAME (in code, Rules::with)",
                list(self.layers.iter().map(Layer::path))
            );
            return Err(Error::new(ErrorKind::NotInLevel, cause).in_file(&self.file));
        }
        Ok(parts.into_iter().map(|(_, collider)| collider).collect())
    }

    fn parts(&self, offset: Vec2) -> Result<Vec<(Role, Collider2)>> {
        self.check_supported()?;
        let mut parts = Vec::new();
        for (layer, decisions) in self.layers.iter().zip(self.decisions()) {
            self.add_layer(layer, &decisions, offset + layer.offset, &mut parts)
                .map_err(|error| error.at(format!("layer \"{}\"", layer.path())))
                .map_err(|error| error.in_file(&self.file))?;
        }
        Ok(parts)
    }

    fn add_layer(
        &self,
        layer: &Layer,
        decisions: &[Decision<'_>],
        origin: Vec2,
        parts: &mut Vec<(Role, Collider2)>,
    ) -> Result<()> {
        let mut add = |role, space: KeySpace, id: u32, collider: Collider2| {
            let key = u64::from(self.number) << 36 | (space as u64) << 32 | u64::from(id);
            parts.push((role, placing::with_role(collider, role).key(key)));
        };
        match &layer.content {
            Content::Tiles(grid) => {
                for (role, space) in TILE_COLLIDERS {
                    if decisions.iter().any(|decision| decision.role == role) {
                        let tiles = Collider2::tiles(tile_layer(grid, decisions, role)?);
                        let collider = tiles.at(origin).label(layer.label.clone());
                        add(role, space, layer.id, collider);
                    }
                }
            }
            Content::Objects(objects) => {
                for (object, decision) in objects.iter().zip(decisions) {
                    if decision.role == Role::Ignored {
                        continue;
                    }
                    let collider = object_collider(object, origin).map_err(|cause| {
                        Error::invalid(cause).at(format!("object {}", object.id))
                    })?;
                    if let Some(collider) = collider {
                        add(decision.role, KeySpace::Object, object.id, collider);
                    }
                }
            }
        }
        Ok(())
    }
}

/// The cells of `grid` that have `role`.
fn tile_layer(grid: &Grid, decisions: &[Decision<'_>], role: Role) -> Result<TileLayer> {
    let mut layer = TileLayer::new(grid.cell_size).map_err(Error::invalid)?;
    let mut ids = vec![None; grid.kinds.len()];
    for ((kind, decision), id) in grid.kinds.iter().zip(decisions).zip(&mut ids) {
        if decision.role == role {
            *id = tile(kind, grid.cell_size, decision.whole_layer)
                .and_then(|tile| tile.map(|tile| layer.add_tile(tile)).transpose())
                .map_err(|cause| Error::invalid(cause).at(format!("tile {}", kind.tag)))?;
        }
    }
    for (cell, kind) in grid.cells() {
        if let Some(&Some(id)) = ids.get(kind) {
            layer.set(cell, Some(id)).map_err(Error::invalid)?;
        }
    }
    Ok(layer)
}

fn tile(kind: &TileKind, cell_size: Vec2, marks_cell: bool) -> surefoot::Result<Option<Tile>> {
    let cell = Figure::rectangle(cell_size.as_dvec2());
    let is_cell = |figure: &Figure| {
        let points = figure.points();
        let has_corners = cell.points().iter().all(|corner| points.contains(corner));
        matches!(figure.outline, Outline::Rectangle(_)) && has_corners
    };
    // The world is fastest with full cells, so a rectangle drawn round the whole cell becomes one.
    let tile = if (marks_cell && kind.shapes.is_empty()) || figures(kind).all(is_cell) {
        Some(Tile::full())
    } else {
        union(figures(kind), Vec2::ZERO)?.map(Tile::shaped)
    };
    Ok(tile.map(|tile| tile.tag(kind.tag).label(kind.label.clone())))
}

fn object_collider(object: &Object, origin: Vec2) -> surefoot::Result<Option<Collider2>> {
    let (placed, tag) = match &object.form {
        Form::Tile(tile) => (union(figures(tile), origin)?, tile.tag),
        form => (union([form.figure()], origin)?, 0),
    };
    Ok(placed.map(|placed| Collider2::from(placed).tag(tag).label(object.label.clone())))
}

/// A tile's collision shapes, or its picture if it has none.
fn figures(tile: &TileKind) -> impl Iterator<Item = &Figure> {
    let shapes = tile.shapes.iter().map(|(figure, _)| figure);
    shapes.chain(tile.shapes.is_empty().then_some(&tile.picture))
}

/// One shape that covers all of `figures`, moved by `offset`.
fn union<'a>(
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
