//! Who is within each observer's range, and how that changes.
//!
//! Each observer's last list is checked directly. The world's tree is then searched, for a batch of
//! observers at once, and what is in range but was not on the list has entered.

use std::collections::BTreeMap;
use std::ops::Range;

use arrayvec::ArrayVec;
use rustc_hash::FxHashMap;

use super::{Rank, rank};
use crate::error::check_size;
use crate::index::Join;
use crate::math::{Vector, larger};
use crate::world::Storage;
use crate::{Bounds, ColliderId, Crossing, Result, Role, Space, World};

/// Observers that are searched for together.
const BATCH: usize = 64;

/// A body came into an observer's range, or went out of it. Every enter is followed by one exit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct InterestChange {
    /// Whether it came or went.
    pub kind: Crossing,
    /// The observer, which may have been removed.
    pub observer: ColliderId,
    /// The body, which may have been removed.
    pub body: ColliderId,
    /// The observer's key, if it has one.
    pub observer_key: Option<u64>,
    /// The body's key, if it has one.
    pub body_key: Option<u64>,
}

#[derive(Clone, Debug)]
struct Observer {
    id: ColliderId,
    key: Option<u64>,
    /// `None` once it is to be dropped.
    range: Option<f32>,
    /// Its part of the list of all that is seen.
    seen: Range<usize>,
}

/// What each test needs to know of the body in a slot.
#[derive(Clone, Copy, Debug, Default)]
struct Sighting<V> {
    position: V,
    /// The serial of its id, or zero if there is nothing to see.
    serial: u32,
    /// The turn of the last observer that was known to see it.
    seen_in_turn: u32,
}

/// The key of the body in a slot, and of the one before it, which may have exits to come.
#[derive(Clone, Copy, Debug, Default)]
struct Keys {
    serial: u32,
    key: Option<u64>,
    former: Option<u64>,
}

/// Interest sets: the enabled bodies whose positions are within range of each observer's.
///
/// ```
/// use surefoot::{Collider2, Crossing, Interest, World2};
///
/// let mut world = World2::new();
/// let hero = world.insert(Collider2::circle(8.0))?;
/// let wolf = world.insert(Collider2::circle(8.0).at([90.0, 0.0]))?;
/// let mut interest = Interest::new();
/// interest.watch(&world, hero, 100.0)?;
///
/// let change = interest.update(&world)[0];
/// assert_eq!((change.kind, change.observer, change.body), (Crossing::Enter, hero, wolf));
/// # Ok::<(), surefoot::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Interest<V: Space> {
    margin: f32,
    /// Inverted, so that the default is every layer.
    unseen_layers: u32,
    observers: BTreeMap<Rank, Observer>,
    ranks: FxHashMap<ColliderId, Rank>,
    lists: Lists<V>,
    join: Join<V>,
}

#[derive(Clone, Debug, Default)]
struct Lists<V> {
    /// By slot.
    sightings: Vec<Sighting<V>>,
    keys: Vec<Keys>,
    /// The slot of each item of the world's tree.
    slots: Vec<u32>,
    seen: Vec<ColliderId>,
    seen_before: Vec<ColliderId>,
    changes: Vec<InterestChange>,
    turn: u32,
}

impl<V: Space> Interest<V> {
    /// No observers, no margin, and bodies on every layer.
    pub fn new() -> Self {
        Self::default()
    }

    /// A body stays in a set until it is this far out of range, so the edge does not flicker.
    pub fn margin(self, margin: f32) -> Result<Self> {
        Ok(Self { margin: check_size("margin", margin)?, ..self })
    }

    /// Only the bodies on at least one of these layers are seen.
    #[must_use]
    pub fn layers(self, layers: u32) -> Self {
        Self { unseen_layers: !layers, ..self }
    }

    /// Makes any collider an observer, even a disabled one, or changes its range.
    pub fn watch(&mut self, world: &World<V>, observer: ColliderId, range: f32) -> Result<()> {
        let (key, range) = (world.key(observer)?, Some(check_size("range", range)?));
        let place = *self.ranks.entry(observer).or_insert(rank(observer, key));
        let new = Observer { id: observer, key, range, seen: 0..0 };
        self.observers.entry(place).or_insert(new).range = range;
        Ok(())
    }

    /// Drops an observer at the next update, with an exit for all that it saw. Removing its
    /// collider does the same.
    pub fn unwatch(&mut self, observer: ColliderId) {
        if let Some(found) = self.ranks.get(&observer).and_then(|at| self.observers.get_mut(at)) {
            found.range = None;
        }
    }

    /// The bodies in an observer's set at the last update, in the order in which they came.
    pub fn seen_by(&self, observer: ColliderId) -> &[ColliderId] {
        let found = self.ranks.get(&observer).and_then(|place| self.observers.get(place));
        found.map_or(&[], |observer| &self.lists.seen[observer.seen.clone()])
    }

    /// The changes since the last update: by the observer's key, then exits before enters, then by
    /// the body's key.
    #[inline(never)]
    pub fn update(&mut self, world: &World<V>) -> &[InterestChange] {
        let (storage, layers) = (&world.storage, !self.unseen_layers);
        let stray = self.lists.begin(storage, layers);
        let tree = storage.group(Role::Body).boxes.tree();
        let mut any_dropped = false;
        let mut observers = self.observers.values_mut().peekable();
        while observers.peek().is_some() {
            let mut batch = ArrayVec::<_, BATCH>::new();
            for observer in observers.by_ref().take(BATCH) {
                let position = world.position(observer.id).ok();
                observer.range = position.and(observer.range);
                any_dropped |= observer.range.is_none();
                batch.push((observer, position.unwrap_or_default()));
            }
            self.join.run(
                tree,
                batch.iter().map(|(observer, position)| {
                    let reach = f64::from(observer.range.unwrap_or(0.0)) + stray;
                    let region = Bounds::outside(&Bounds::point(position.widen()).padded(reach));
                    (region, observer.range.map_or(0, |_| layers))
                }),
            );
            let mut found = self.join.found();
            for ((observer, position), query) in batch.into_iter().zip(0..) {
                let near;
                (near, found) = found.split_at(found.partition_point(|&(of, _)| of == query));
                self.lists.compare(observer, position, self.margin, near);
            }
        }
        if any_dropped {
            self.observers.retain(|_, observer| {
                observer.range.is_some() || self.ranks.remove(&observer.id).is_none()
            });
        }
        &self.lists.changes
    }
}

impl<V: Space> Lists<V> {
    /// Notes where every body is. Gives the farthest that a position lies outside its body's bounds.
    fn begin(&mut self, storage: &Storage<V>, layers: u32) -> f64 {
        std::mem::swap(&mut self.seen, &mut self.seen_before);
        self.seen.clear();
        self.changes.clear();
        self.slots.clear();
        self.turn = 0;
        let slots = self.keys.len().max(storage.slots());
        self.keys.resize(slots, Keys::default());
        self.sightings.clear();
        self.sightings.resize(slots, Sighting::default());

        let mut stray = 0.0;
        for entry in storage.group(Role::Body).boxes.entries() {
            let (slot, serial) = (entry.owner.slot(), entry.owner.id.serial.get());
            self.slots.push(slot as u32);
            if entry.owner.layers & layers == 0 {
                continue;
            }
            let position = storage.spot(slot).position;
            self.sightings[slot] = Sighting { position, serial, seen_in_turn: 0 };
            let keys = &mut self.keys[slot];
            if keys.serial != serial {
                *keys = Keys { serial, key: storage.details(slot).key(), former: keys.key };
            }
            let Bounds { min, max } = entry.bounds.widen();
            stray =
                larger(stray, (min - position.widen()).max(position.widen() - max).max_element());
        }
        stray
    }

    /// Makes an observer's new list and its changes. `near` has the items that may be in range.
    #[inline(always)]
    fn compare(&mut self, observer: &mut Observer, position: V, margin: f32, near: &[(u32, u32)]) {
        let squared = |extra: f32| {
            let reach = observer.range.map(|range| f64::from(range) + f64::from(extra));
            reach.map_or(-1.0, |reach| reach * reach)
        };
        let (to_enter, to_stay, position) = (squared(0.0), squared(margin), position.widen());
        let distance = |sighting: &Sighting<V>| {
            let offset = sighting.position.widen() - position;
            offset.dot(offset)
        };
        let mut note = |kind: Crossing, body: ColliderId| {
            let keys = &self.keys[body.slot as usize];
            self.changes.push(InterestChange {
                kind,
                observer: observer.id,
                body,
                observer_key: observer.key,
                body_key: if keys.serial == body.serial.get() { keys.key } else { keys.former },
            });
        };
        self.turn += 1;
        let (start, mut changes) = (self.seen.len(), 0);

        for &body in &self.seen_before[observer.seen.clone()] {
            let sighting = &mut self.sightings[body.slot as usize];
            if (sighting.serial == body.serial.get()) & (distance(sighting) <= to_stay) {
                sighting.seen_in_turn = self.turn;
                self.seen.push(body);
            } else {
                note(Crossing::Exit, body);
                changes += 1;
            }
        }
        for &(_, item) in near {
            let slot = self.slots[item as usize];
            let sighting = &self.sightings[slot as usize];
            let is_new = (sighting.seen_in_turn != self.turn) & (slot != observer.id.slot);
            if is_new & (distance(sighting) <= to_enter)
                && let Ok(serial) = sighting.serial.try_into()
            {
                note(Crossing::Enter, ColliderId { serial, slot });
                changes += 1;
            }
        }

        let first = self.changes.len() - changes;
        let changes = &mut self.changes[first..];
        changes.sort_unstable_by_key(|change| (change.kind, rank(change.body, change.body_key)));
        let entered = changes.iter().filter(|change| change.kind == Crossing::Enter);
        self.seen.extend(entered.map(|change| change.body));
        observer.seen = start..self.seen.len();
    }
}
