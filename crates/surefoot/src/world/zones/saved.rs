//! Saving and restoring who is in which zone, and the events that wait.

use std::collections::VecDeque;

use super::{ZoneEvent, Zones};
use crate::world::Storage;
use crate::{Role, Space};

#[derive(Clone, Debug, Default)]
pub(crate) struct SavedZones {
    /// The slot of each body that is in any zone, and how many it is in.
    bodies: Vec<(u32, u32)>,
    /// Their lists, end to end.
    zones: Vec<u32>,
    events: VecDeque<ZoneEvent>,
}

fn body_slots<V: Space>(storage: &Storage<V>) -> impl Iterator<Item = usize> {
    let bodies = if storage.has_zones() { storage.group(Role::Body).boxes.entries() } else { &[] };
    bodies.iter().map(|entry| entry.owner.slot())
}

impl<V: Space> Zones<V> {
    pub fn save(&self, storage: &Storage<V>, saved: &mut SavedZones) {
        saved.bodies.clear();
        saved.zones.clear();
        for slot in body_slots(storage).filter(|&slot| !self.holding.of(slot).is_empty()) {
            saved.bodies.push((slot as u32, self.holding.count(slot)));
            saved.zones.extend(self.holding.of(slot));
        }
        saved.events.clone_from(&self.events);
    }

    /// Takes every body out of its zones, with no events, before the colliders are restored.
    pub fn forget(&mut self, storage: &Storage<V>) {
        for slot in body_slots(storage) {
            if !self.holding.of(slot).is_empty() {
                self.holding.set(slot, &[]);
            }
        }
    }

    pub fn restore(&mut self, storage: &Storage<V>, saved: &SavedZones) {
        let mut rest = &saved.zones[..];
        if storage.has_zones() {
            self.holding.make_room(storage.slots());
        }
        for &(slot, count) in &saved.bodies {
            let zones;
            (zones, rest) = rest.split_at(count as usize);
            self.holding.set(slot as usize, zones);
        }
        self.events.clone_from(&saved.events);
    }
}
