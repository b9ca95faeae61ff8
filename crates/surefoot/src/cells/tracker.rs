//! Events for bodies that change cell.

use super::{CellGrid, rank};
use crate::error::check_size;
use crate::{ColliderId, Result, Role, Space, World};

/// A body is in another cell than at the last update.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CellChange<V: Space> {
    /// The body, which may have been removed.
    pub body: ColliderId,
    /// Its key, if it has one.
    pub key: Option<u64>,
    /// Its last cell. `None` if it is new, or was outside the grid.
    pub from: Option<V::Cell>,
    /// Its cell now. `None` if it has left the grid, or is no longer followed.
    pub to: Option<V::Cell>,
}

#[derive(Clone, Copy, Debug)]
struct Resident<V: Space> {
    body: ColliderId,
    key: Option<u64>,
    cell: V::Cell,
}

/// Follows the positions of a world's enabled bodies over a grid.
#[derive(Clone, Debug)]
pub struct CellTracker<V: Space> {
    grid: CellGrid<V>,
    margin: f32,
    layers: u32,
    /// By slot.
    residents: Vec<Option<Resident<V>>>,
    changes: Vec<CellChange<V>>,
}

impl<V: Space> CellTracker<V> {
    /// Follows the bodies on every layer, with no margin.
    pub fn new(grid: CellGrid<V>) -> Self {
        Self { grid, margin: 0.0, layers: u32::MAX, residents: Vec::new(), changes: Vec::new() }
    }

    /// A body keeps its cell until it is this far outside it, so a border does not flicker.
    pub fn margin(self, margin: f32) -> Result<Self> {
        Ok(Self { margin: check_size("margin", margin)?, ..self })
    }

    /// Follows only the bodies on at least one of these layers.
    #[must_use]
    pub fn layers(self, layers: u32) -> Self {
        Self { layers, ..self }
    }

    /// The body's cell at the last update.
    pub fn cell_of(&self, body: ColliderId) -> Option<V::Cell> {
        let resident = self.residents.get(body.slot as usize)?.as_ref()?;
        (resident.body == body).then_some(resident.cell)
    }

    /// The changes since the last update, in order of key.
    pub fn update(&mut self, world: &World<V>) -> &[CellChange<V>] {
        let storage = &world.storage;
        self.changes.clear();
        self.residents.resize(self.residents.len().max(storage.slots()), None);
        let is_followed = |body: ColliderId| {
            storage.slot(body).is_ok_and(|slot| {
                // A restored world may give a body's id to a collider of another role.
                let spot = storage.spot(slot);
                spot.role == Role::Body
                    && spot.is_enabled
                    && storage.member(slot).layers & self.layers != 0
            })
        };
        for place in &mut self.residents {
            if let Some(Resident { body, key, cell }) = place.take_if(|it| !is_followed(it.body)) {
                self.changes.push(CellChange { body, key, from: Some(cell), to: None });
            }
        }

        let bodies = storage.group(Role::Body).boxes.entries().iter().map(|entry| entry.owner);
        for member in bodies.filter(|member| member.layers & self.layers != 0) {
            let (body, slot) = (member.id, member.slot());
            let position = storage.spot(slot).position;
            let from = self.residents[slot].map(|resident| resident.cell);
            let home = from.and_then(|cell| self.grid.bounds(cell));
            if home.is_some_and(|home| home.padded(self.margin).contains_point(position)) {
                continue;
            }
            let to = self.grid.cell_at(position);
            if to != from {
                let key = storage.details(slot).key();
                self.residents[slot] = to.map(|cell| Resident { body, key, cell });
                self.changes.push(CellChange { body, key, from, to });
            }
        }
        self.changes.sort_unstable_by_key(|change| rank(change.body, change.key));
        &self.changes
    }
}
