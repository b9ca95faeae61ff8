//! Who is in which zone, and the events raised as that changes.
//!
//! Being in a zone is decided only by the overlap test where a collider ends up. Sweeping its path
//! adds when that happened, and the zones that it crossed on the way. So enters and exits always pair.

mod batch;
mod crossings;
mod fence;
mod holding;
mod saved;
#[cfg(feature = "serde")]
mod stored;

use std::collections::VecDeque;
use std::sync::Arc;

pub(super) use saved::SavedZones;

use super::{ColliderId, Member, Role, Storage, Travel, World};
use crate::index::{Limit, Motion, Probe};
use crate::math::Bounds;

use crate::{Label, Result, Space};

/// Which way a body crossed a zone's border.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Crossing {
    /// It no longer overlaps the zone, or one of them was removed, disabled or masked out.
    Exit,
    /// It began to overlap the zone.
    Enter,
}

/// A body entered or left a zone. Every enter is followed by exactly one exit.
#[derive(Clone, Debug, PartialEq)]
pub struct ZoneEvent {
    /// Whether it entered or left.
    pub kind: Crossing,
    /// The zone, which may since have been removed.
    pub zone: ColliderId,
    /// The body, which may since have been removed.
    pub body: ColliderId,
    /// The zone's key, if it has one.
    pub zone_key: Option<u64>,
    /// The body's key, if it has one.
    pub body_key: Option<u64>,
    /// How far through a swept move it happened, from 0 to 1. It is 1 for any other change.
    pub fraction: f32,
    label: Option<Arc<Label>>,
}

impl ZoneEvent {
    /// The zone's name, or an empty string.
    pub fn name(&self) -> &str {
        self.label().map_or("", |label| &label.name)
    }

    /// The zone's name, class and properties.
    pub fn label(&self) -> Option<&Label> {
        self.label.as_deref()
    }
}

/// A corner of a path, and the fraction of the move at which it is reached.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Waypoint<V: Space> {
    pub position: V::Precise,
    pub fraction: f64,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Zones<V: Space> {
    holding: holding::Holding,
    events: VecDeque<ZoneEvent>,
    pending: Vec<crossings::Pending>,
    spans: Vec<(f64, f64)>,
    candidates: Vec<Member>,
    batch: batch::Batch<V>,
}

/// # Zones
impl<V: Space> World<V> {
    /// Takes the events raised since the last call, in the order in which they happened.
    pub fn drain_events(&mut self) -> impl ExactSizeIterator<Item = ZoneEvent> {
        self.zones.events.drain(..)
    }

    /// Takes the oldest event. Unlike [`drain_events`](Self::drain_events), it leaves the world
    /// free to be changed while the event is handled.
    pub fn next_event(&mut self) -> Option<ZoneEvent> {
        self.zones.events.pop_front()
    }

    /// The events that have not been taken, oldest first. They stay in the queue.
    pub fn waiting_events(&self) -> impl ExactSizeIterator<Item = &ZoneEvent> {
        self.zones.events.iter()
    }

    /// The zones that a body is in, in order of key.
    pub fn zones_of(&self, body: ColliderId) -> Result<impl Iterator<Item = ColliderId>> {
        let slots = self.zones.holding.of(self.storage.slot(body)?);
        Ok(slots.iter().map(|&zone| self.storage.member(zone as usize).id))
    }

    /// Lists the bodies that are in a zone, in order of key.
    pub fn occupants(&self, zone: ColliderId, bodies: &mut Vec<ColliderId>) -> Result<()> {
        let slot = self.storage.slot(zone)?;
        bodies.clear();
        let limit = Limit::whole();
        let probe = Probe::new(self.storage.bounds(slot).widen(), Motion::Still, &limit);
        self.storage.search(Role::Body, &probe, u32::MAX, |body| {
            if self.zones.holding.of(body.slot()).contains(&zone.slot) {
                bodies.push(body.id);
            }
        });
        bodies.sort_unstable_by(|&a, &b| self.storage.order(a, b));
        Ok(())
    }
}

fn straight_path<V: Space>(from: V, to: V) -> [Waypoint<V>; 2] {
    [
        Waypoint { position: from.widen(), fraction: 0.0 },
        Waypoint { position: to.widen(), fraction: 1.0 },
    ]
}

impl<V: Space> Zones<V> {
    #[inline]
    pub fn move_one(&mut self, storage: &mut Storage<V>, slot: usize, position: V, travel: Travel) {
        let (before, path) =
            (storage.bounds(slot), straight_path(storage.spot(slot).position, position));
        storage.set_position(slot, position);
        self.update(storage, slot, &before, if travel == Travel::Swept { &path } else { &[] });
    }

    /// Raises the events for a collider that has changed. It was within `before`, and came along
    /// `path`, which is empty unless the change was swept.
    #[inline(always)]
    pub fn update(
        &mut self,
        storage: &Storage<V>,
        slot: usize,
        before: &Bounds<V>,
        path: &[Waypoint<V>],
    ) {
        let role = storage.spot(slot).role;
        if role == Role::Zone || (role == Role::Body && storage.has_zones()) {
            self.search_and_update(storage, slot, before, path);
        }
    }

    /// Raises the events for a collider whose shape has changed only within `region`.
    pub fn update_within(&mut self, storage: &Storage<V>, slot: usize, region: Bounds<V::Precise>) {
        if storage.spot(slot).role != Role::Zone {
            return self.update(storage, slot, &storage.bounds(slot), &[]);
        }
        self.holding.make_room(storage.slots());
        let (zone, limit) = (storage.member(slot), Limit::whole());
        let probe = Probe::new(region, Motion::Still, &limit).allowing_rounding();
        storage.search(Role::Body, &probe, u32::MAX, |body| {
            self.update_pair(storage, zone, body, &[]);
        });
        self.raise_pending(storage, &[]);
    }

    #[inline(never)]
    fn search_and_update(
        &mut self,
        storage: &Storage<V>,
        slot: usize,
        before: &Bounds<V>,
        path: &[Waypoint<V>],
    ) {
        self.holding.make_room(storage.slots());
        let spot = storage.spot(slot);
        let others = if spot.role == Role::Zone { Role::Body } else { Role::Zone };
        let mut candidates = std::mem::take(&mut self.candidates);
        candidates.clear();
        let limit = Limit::whole();
        let mut gather = |bounds: Bounds<V::Precise>, motion: Motion<V::Precise>| {
            storage.search(others, &Probe::new(bounds, motion, &limit), u32::MAX, |member| {
                candidates.push(*member)
            });
        };

        let now = storage.bounds(slot);
        let at = |corner: &Waypoint<V>| {
            now.loosened().widen().shifted(corner.position - spot.position.widen())
        };
        let is_near =
            path.iter().all(|corner| at(corner).touches(&now.widen())) && before.touches(&now);
        if is_near {
            gather(
                Bounds::enclosing(path.iter().map(at)).union(&before.union(&now).widen()),
                Motion::Still,
            );
        } else {
            gather(before.widen(), Motion::Still);
            gather(now.widen(), Motion::Still);
            path.windows(2).for_each(|leg| {
                gather(at(&leg[0]), Motion::Along(leg[1].position - leg[0].position))
            });
            candidates.sort_unstable_by_key(|member| member.id);
            candidates.dedup_by_key(|member| member.id);
        }

        if spot.role == Role::Zone {
            let zone = storage.member(slot);
            for body in &candidates {
                self.update_pair(storage, zone, body, path);
            }
            self.raise_pending(storage, path);
        } else if !candidates.is_empty() {
            self.update_body(storage, slot, candidates.iter(), path);
        }
        self.candidates = candidates;
    }
}
