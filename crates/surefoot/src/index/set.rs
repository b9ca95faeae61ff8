//! Boxes in a dense list, with a tree that is brought up to date only when it is searched.
//!
//! Moving one box edits the tree in place. Moving most of them only marks it out of date, so a
//! game that moves everything and then asks for pairs never pays for a tree at all.

use std::sync::{Mutex, OnceLock, PoisonError};

use super::probe::Probe;
use super::tree::BoxTree;
use crate::Space;
use crate::math::Bounds;

/// So few boxes are quicker to scan than to search.
const MAX_SCANNED: usize = 4;

/// Edits for each box after which the tree has loosened enough to be looked at again.
const EDITS_BEFORE_REFIT: usize = 8;

/// What a box stands for.
pub trait Owner: Copy {
    fn layers(&self) -> u32;
}

/// A box and its owner, side by side so that finding the one has fetched the other.
#[derive(Clone, Copy, Debug)]
pub struct Entry<V, T> {
    pub bounds: Bounds<V>,
    pub owner: T,
}

#[derive(Debug)]
pub struct BoxSet<V: Space, T> {
    entries: Vec<Entry<V, T>>,
    /// Every layer that a box has had since the set was last empty.
    all_layers: u32,
    current: OnceLock<BoxTree<V>>,
    /// A tree with the right items but old boxes.
    outdated: Mutex<Option<BoxTree<V>>>,
    edits: usize,
}

impl<V: Space, T> Default for BoxSet<V, T> {
    fn default() -> Self {
        Self {
            entries: Vec::new(),
            all_layers: 0,
            current: OnceLock::new(),
            outdated: Mutex::default(),
            edits: 0,
        }
    }
}

impl<V: Space, T: Owner> Clone for BoxSet<V, T> {
    fn clone(&self) -> Self {
        Self {
            entries: self.entries.clone(),
            current: self.current.clone(),
            outdated: Mutex::default(),
            ..*self
        }
    }
}

impl<V: Space, T: Owner> BoxSet<V, T> {
    #[inline(always)]
    pub fn entries(&self) -> &[Entry<V, T>] {
        &self.entries
    }

    /// False if no box is on any of `layers`.
    #[inline(always)]
    pub fn may_have(&self, layers: u32) -> bool {
        self.all_layers & layers != 0
    }

    #[inline]
    pub fn push(&mut self, bounds: Bounds<V>, owner: T) {
        self.entries.push(Entry { bounds, owner });
        self.all_layers |= owner.layers();
        self.edit_tree(|tree| tree.push(bounds, owner.layers()));
    }

    #[inline]
    pub fn swap_remove(&mut self, item: usize) -> T {
        let removed = self.entries.swap_remove(item);
        if self.entries.is_empty() {
            self.all_layers = 0;
        }
        self.edit_tree(|tree| tree.swap_remove(item));
        removed.owner
    }

    #[inline(always)]
    pub fn set_bounds(&mut self, item: usize, bounds: Bounds<V>) {
        self.entries[item].bounds = bounds;
        if self.current.get_mut().is_some() {
            self.update_tree(item);
        }
    }

    pub fn truncate(&mut self, len: usize) {
        while self.entries.len() > len {
            self.swap_remove(self.entries.len() - 1);
        }
    }

    /// Replaces an entry. One past the end is added, with copies of itself to fill any gap.
    #[inline(always)]
    pub fn put(&mut self, item: usize, entry: Entry<V, T>) {
        while self.entries.len() <= item {
            self.push(entry.bounds, entry.owner);
        }
        let old = std::mem::replace(&mut self.entries[item], entry);
        self.all_layers |= entry.owner.layers();
        // A tree that is out of date reads the boxes again, but not the layers.
        if old.owner.layers() != entry.owner.layers()
            || (self.current.get_mut().is_some() && old.bounds != entry.bounds)
        {
            self.update_tree(item);
        }
    }

    /// The boxes to change at will, unless there is a tree that would have to be told.
    #[inline]
    pub fn without_tree(&mut self) -> Option<&mut [Entry<V, T>]> {
        self.current.get_mut().is_none().then_some(&mut self.entries)
    }

    #[inline(never)]
    fn update_tree(&mut self, item: usize) {
        let Entry { bounds, owner } = self.entries[item];
        self.edit_tree(|tree| tree.update(item, bounds, owner.layers()));
    }

    /// Says that about `count` boxes are about to move, which may be cheaper without the tree.
    pub fn expect_moves(&mut self, count: usize) {
        if count > self.entries.len() / 4 {
            self.outdate();
        }
    }

    fn outdate(&mut self) {
        if let Some(tree) = self.current.take() {
            *self.outdated.get_mut().unwrap_or_else(PoisonError::into_inner) = Some(tree);
            self.edits = 0;
        }
    }

    #[inline(always)]
    fn edit_tree(&mut self, edit: impl FnOnce(&mut BoxTree<V>)) {
        let outdated = self.outdated.get_mut().unwrap_or_else(PoisonError::into_inner);
        let is_current = self.current.get().is_some();
        let Some(tree) = self.current.get_mut().or(outdated.as_mut()) else {
            return;
        };
        edit(tree);
        self.edits += 1;
        let is_worn = self.edits > EDITS_BEFORE_REFIT * (self.entries.len() + 16);
        if tree.is_full() || (is_worn && !is_current) {
            (self.current, *outdated, self.edits) = (OnceLock::new(), None, 0);
        } else if is_worn {
            self.outdate();
        }
    }

    #[inline]
    pub fn tree(&self) -> &BoxTree<V> {
        self.current.get_or_init(|| {
            let mut outdated = self.outdated.lock().unwrap_or_else(PoisonError::into_inner).take();
            let is_good =
                outdated.as_mut().is_some_and(|tree| tree.refit(&|item| self.entries[item].bounds));
            let mut tree = outdated.unwrap_or_default();
            if !is_good {
                tree.rebuild(self.entries.iter().map(|entry| (entry.bounds, entry.owner.layers())));
            }
            tree
        })
    }

    /// Calls `visit` with each box on one of `layers` that the probe meets, in no fixed order.
    #[inline(always)]
    pub fn search(&self, probe: &Probe<V>, layers: u32, visit: impl FnMut(&T)) {
        self.search_among(1, probe, layers, visit);
    }

    /// As [`Self::search`], but a box that is alone is not tested. Mostly it is the level, and is met.
    #[inline(always)]
    pub fn search_loosely(&self, probe: &Probe<V>, layers: u32, visit: impl FnMut(&T)) {
        self.search_among(2, probe, layers, visit);
    }

    #[inline(always)]
    fn search_among(
        &self,
        fewest_tested: usize,
        probe: &Probe<V>,
        layers: u32,
        mut visit: impl FnMut(&T),
    ) {
        if !self.may_have(layers) {
            return;
        }
        if self.entries.len() > MAX_SCANNED {
            // By value, so that on the other path all of it can stay in registers.
            let visit = &mut move |item: usize| visit(&self.entries[item].owner);
            return self.tree().search(&{ *probe }, layers, visit);
        }
        let region = (self.entries.len() >= fewest_tested).then(
            #[inline(always)]
            || Bounds::<V>::nearest(&probe.region()),
        );
        for Entry { bounds, owner } in &self.entries {
            if owner.layers() & layers != 0
                && region.is_none_or(|region| bounds.touches(&region))
                && !probe.limit.is_stopped()
            {
                visit(owner);
            }
        }
    }
}
