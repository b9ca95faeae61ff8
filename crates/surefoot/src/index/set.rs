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

#[derive(Debug, Default)]
pub struct BoxSet<V: Space> {
    bounds: Vec<Bounds<V>>,
    layers: Vec<u32>,
    /// Every layer that a box has had since the set was last empty.
    all_layers: u32,
    current: OnceLock<BoxTree<V>>,
    /// A tree with the right items but old boxes.
    outdated: Mutex<Option<BoxTree<V>>>,
    edits: usize,
}

impl<V: Space> Clone for BoxSet<V> {
    fn clone(&self) -> Self {
        Self {
            bounds: self.bounds.clone(),
            layers: self.layers.clone(),
            all_layers: self.all_layers,
            current: self.current.clone(),
            outdated: Mutex::default(),
            edits: self.edits,
        }
    }
}

impl<V: Space> BoxSet<V> {
    #[inline(always)]
    pub fn bounds(&self) -> &[Bounds<V>] {
        &self.bounds
    }

    #[inline(always)]
    pub fn layers(&self) -> &[u32] {
        &self.layers
    }

    /// False if no box is on any of `layers`.
    #[inline(always)]
    pub fn may_have(&self, layers: u32) -> bool {
        self.all_layers & layers != 0
    }

    pub fn push(&mut self, bounds: Bounds<V>, layers: u32) {
        self.bounds.push(bounds);
        self.layers.push(layers);
        self.all_layers |= layers;
        self.edit_tree(|tree| tree.push(bounds, layers));
    }

    pub fn swap_remove(&mut self, item: usize) {
        self.bounds.swap_remove(item);
        self.layers.swap_remove(item);
        if self.bounds.is_empty() {
            self.all_layers = 0;
        }
        self.edit_tree(|tree| tree.swap_remove(item));
    }

    #[inline(always)]
    pub fn set_bounds(&mut self, item: usize, bounds: Bounds<V>) {
        self.bounds[item] = bounds;
        if self.current.get().is_some() {
            let layers = self.layers[item];
            self.edit_tree(|tree| tree.update(item, bounds, layers));
        }
    }

    /// Says that about `count` boxes are about to move, which may be cheaper without the tree.
    pub fn expect_moves(&mut self, count: usize) {
        if count > self.bounds.len() / 4 {
            self.outdate();
        }
    }

    fn outdate(&mut self) {
        if let Some(tree) = self.current.take() {
            *self
                .outdated
                .get_mut()
                .unwrap_or_else(PoisonError::into_inner) = Some(tree);
            self.edits = 0;
        }
    }

    #[inline(never)]
    fn edit_tree(&mut self, edit: impl FnOnce(&mut BoxTree<V>)) {
        let outdated = self
            .outdated
            .get_mut()
            .unwrap_or_else(PoisonError::into_inner);
        let is_current = self.current.get().is_some();
        let Some(tree) = self.current.get_mut().or(outdated.as_mut()) else {
            return;
        };
        edit(tree);
        self.edits += 1;
        let is_worn = self.edits > EDITS_BEFORE_REFIT * (self.bounds.len() + 16);
        if tree.is_full() || (is_worn && !is_current) {
            (self.current, *outdated, self.edits) = (OnceLock::new(), None, 0);
        } else if is_worn {
            self.outdate();
        }
    }

    #[inline]
    pub fn tree(&self) -> &BoxTree<V> {
        self.current.get_or_init(|| {
            let mut outdated = self
                .outdated
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .take();
            let is_good = outdated
                .as_mut()
                .is_some_and(|tree| tree.refit(&self.bounds));
            let mut tree = outdated.unwrap_or_default();
            if !is_good {
                tree.rebuild(self.bounds.iter().copied().zip(self.layers.iter().copied()));
            }
            tree
        })
    }

    /// Calls `visit` with each box on one of `layers` that the probe meets, in no fixed order.
    #[inline(always)]
    pub fn search(&self, probe: &Probe<V>, layers: u32, mut visit: impl FnMut(usize)) {
        if !self.may_have(layers) {
            return;
        }
        if self.bounds.len() > MAX_SCANNED {
            return self.tree().search(probe, layers, &mut visit);
        }
        let region = Bounds::<V>::nearest(&probe.region());
        for (item, (bounds, own)) in self.bounds.iter().zip(&self.layers).enumerate() {
            if own & layers != 0 && bounds.touches(&region) && !probe.limit.is_stopped() {
                visit(item);
            }
        }
    }
}
