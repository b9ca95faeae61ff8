//! What has changed, other than bodies, since the colliders that snapshots share were copied.

use std::sync::{Arc, OnceLock};

use super::saved::Record;
use super::{BODIES, Storage};
use crate::Space;

/// A copy of each collider that was not an enabled body.
#[derive(Debug, Default)]
pub(super) struct Shared<V: Space> {
    /// By slot.
    pub records: Box<[Option<Record<V>>]>,
    /// Of their digests, once it has been asked for.
    pub sum: OnceLock<u64>,
}

impl<V: Space> Shared<V> {
    #[inline(always)]
    pub fn record(&self, slot: usize) -> Option<&Record<V>> {
        self.records.get(slot)?.as_ref()
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Mark {
    Unchanged,
    /// Changed, but not since the last save.
    Idle,
    Busy,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Changes<V: Space> {
    /// Empty until the first save or checksum, before which nothing is noted.
    pub shared: OnceLock<Arc<Shared<V>>>,
    /// The slots that may differ from `shared`.
    pub slots: Vec<u32>,
    marks: Vec<Mark>,
    /// How many times an idle collider has been saved.
    waste: usize,
}

impl<V: Space> Changes<V> {
    #[inline(always)]
    pub fn are_wanted(&mut self) -> bool {
        self.shared.get_mut().is_some()
    }

    #[inline(never)]
    pub fn note(&mut self, slot: usize) {
        if slot >= self.marks.len() {
            self.marks.resize(slot + 1, Mark::Unchanged);
        }
        if std::mem::replace(&mut self.marks[slot], Mark::Busy) == Mark::Unchanged {
            self.slots.push(slot as u32);
        }
    }

    pub fn start_from(&mut self, shared: &Arc<Shared<V>>) {
        for slot in self.slots.drain(..) {
            self.marks[slot as usize] = Mark::Unchanged;
        }
        self.shared = shared.clone().into();
    }

    /// Counts a save, and says whether idle colliders have by now cost as much as sharing them
    /// afresh would. So a level that is streamed in is soon shared, and a busy platform never is.
    pub fn is_time_to_share(&mut self, slots: usize) -> bool {
        for &slot in &self.slots {
            let mark = std::mem::replace(&mut self.marks[slot as usize], Mark::Idle);
            self.waste += usize::from(mark == Mark::Idle);
        }
        let is_time = self.waste > slots;
        if is_time {
            self.waste = 0;
        }
        is_time
    }
}

impl<V: Space> Storage<V> {
    /// Enabled bodies are saved every time, so their changes need no note.
    #[inline(always)]
    pub(super) fn note_change(&mut self, slot: usize) {
        if self.changes.are_wanted() && self.spots[slot].group() != BODIES {
            self.changes.note(slot);
        }
    }
}
