//! Saving and restoring colliders, down to the order of each group's entries.

use std::sync::Arc;

use super::changes::Shared;
use super::leftovers::Leftovers;
use super::{BODIES, Details, Member, Spot, Storage};
use crate::Space;
use crate::index::Entry;

/// All that is kept of one collider.
#[derive(Clone, Debug)]
pub(crate) struct Record<V: Space> {
    pub(super) member: Member,
    pub(super) spot: Spot<V>,
    pub(super) details: Details<V>,
    pub(super) leftovers: Leftovers<V>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Saved<V: Space> {
    pub(super) shared: Arc<Shared<V>>,
    /// The slots that may differ from `shared`. `None` is for one that is free or has a body.
    pub(super) changed: Vec<(u32, Option<Record<V>>)>,
    /// The enabled bodies, in the order of their entries.
    pub(super) bodies: Vec<Record<V>>,
    slots: usize,
    free_slots: Vec<u32>,
    last_serial: u32,
    /// For each group: how many members it has, and how many of them are not plain boxes.
    counts: [(usize, usize); 4],
}

impl<V: Space> Storage<V> {
    #[inline(always)]
    fn record(&self, member: Member) -> Record<V> {
        let slot = member.slot();
        let leftovers = self.leftovers(slot).copied().unwrap_or_default();
        Record { member, spot: self.spots[slot], details: self.details[slot].clone(), leftovers }
    }

    pub(super) fn member_unless_body(&self, slot: usize) -> Option<&Member> {
        let is_other = self.serials.get(slot).is_some_and(|&serial| serial != 0)
            && self.spots[slot].group() != BODIES;
        is_other.then(|| self.member(slot))
    }

    fn record_unless_body(&self, slot: usize) -> Option<Record<V>> {
        self.member_unless_body(slot).map(|&member| self.record(member))
    }

    pub(super) fn share(&self) -> Arc<Shared<V>> {
        let records = (0..self.slots()).map(|slot| self.record_unless_body(slot)).collect();
        Arc::new(Shared { records, ..Shared::default() })
    }

    pub fn save(&mut self, saved: &mut Saved<V>) {
        let is_stale = self.changes.is_time_to_share(self.slots());
        saved.shared =
            self.changes.shared.get().cloned().filter(|_| !is_stale).unwrap_or_else(|| {
                let shared = self.share();
                self.changes.start_from(&shared);
                shared
            });
        saved.changed.clear();
        let changed = self.changes.slots.iter();
        saved.changed.extend(changed.map(|&slot| (slot, self.record_unless_body(slot as usize))));
        saved.bodies.clear();
        let bodies = self.groups[BODIES].boxes.entries().iter();
        saved.bodies.extend(bodies.map(|entry| self.record(entry.owner)));
        saved.free_slots.clone_from(&self.free_slots);
        (saved.slots, saved.last_serial) = (self.slots(), self.last_serial);
        saved.counts = self.groups.each_ref().map(|it| (it.boxes.entries().len(), it.other_shapes));
    }

    pub fn restore(&mut self, saved: &Saved<V>) {
        for index in 0..self.groups[BODIES].boxes.entries().len() {
            let id = self.groups[BODIES].boxes.entries()[index].owner.id;
            if saved.bodies.get(index).is_none_or(|record| record.member.id != id) {
                self.vacate(id.slot as usize);
            }
        }
        self.resize(saved.slots);
        for (group, (members, other_shapes)) in self.groups.iter_mut().zip(saved.counts) {
            group.boxes.truncate(members);
            group.other_shapes = other_shapes;
        }

        let shared = |slot: usize| saved.shared.record(slot);
        if self.changes.shared.get().is_some_and(|own| Arc::ptr_eq(own, &saved.shared)) {
            for index in 0..self.changes.slots.len() {
                let slot = self.changes.slots[index] as usize;
                self.put(slot, shared(slot), saved);
            }
        } else {
            (0..saved.slots).for_each(|slot| self.put(slot, shared(slot), saved));
        }
        self.changes.start_from(&saved.shared);
        for (slot, record) in &saved.changed {
            self.changes.note(*slot as usize);
            self.put(*slot as usize, record.as_ref(), saved);
        }
        self.groups[BODIES].boxes.expect_moves(saved.bodies.len());
        for record in &saved.bodies {
            self.put(record.member.slot(), Some(record), saved);
        }
        self.free_slots.clone_from(&saved.free_slots);
        self.last_serial = saved.last_serial;
    }

    pub(super) fn resize(&mut self, slots: usize) {
        self.serials.resize(slots, 0);
        self.spots.resize(slots, Spot::vacant());
        self.details.resize_with(slots, Details::vacant);
        self.leftovers.truncate(slots);
    }

    #[inline(always)]
    fn put(&mut self, slot: usize, record: Option<&Record<V>>, saved: &Saved<V>) {
        if slot >= saved.slots {
            return;
        }
        let Some(Record { member, spot, details, leftovers }) = record else {
            return self.vacate(slot);
        };
        (self.serials[slot], self.spots[slot]) = (member.id.serial.get(), *spot);
        self.details[slot] = details.clone();
        if slot >= self.leftovers.len() && *leftovers != Leftovers::default() {
            self.leftovers.resize(saved.slots, Leftovers::default());
        }
        if let Some(own) = self.leftovers.get_mut(slot) {
            *own = *leftovers;
        }
        // A shared record may be out of date, and then a changed one puts all of this right.
        let (group, entry) = (spot.group(), spot.entry as usize);
        if entry < saved.counts[group].0 {
            self.groups[group].note(member, spot);
            let bounds = spot.bounds_at(spot.position);
            self.groups[group].boxes.put(entry, Entry { bounds, owner: *member });
        }
    }
}
