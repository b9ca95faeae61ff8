//! Searches a tree for many boxes at once.
//!
//! One search spends most of its time on mispredicted branches and on waiting for the next node.
//! Going down level by level for a whole batch has neither.

use fearless_simd::{dispatch, mask32x8, prelude::*, u32x8};

use super::buckets::{count, scatter};
use super::node::{LEAF, Node};
use super::search::{on_layers, overlapping};
use super::tree::BoxTree;
use crate::Space;
use crate::math::Bounds;
use crate::simd::{self, LANES};

/// A batch of searches and its reusable memory.
#[derive(Clone, Debug, Default)]
pub struct Join<V> {
    /// Each search's box, and the layers that it looks for.
    queries: Vec<(Bounds<V>, u32)>,
    level: Visits,
    next_level: Visits,
    leaves: Visits,
    starts: Vec<u32>,

    ranks: Vec<u32>,
    found: Vec<(u32, u32)>,
}

/// A list of searches, each with a node or item that it has reached.
#[derive(Clone, Debug, Default)]
struct Visits {
    queries: Vec<u32>,
    targets: Vec<u32>,
    /// The lanes that each test met.
    met: Vec<u8>,
    len: usize,
}

impl Visits {
    #[inline(always)]
    fn make_room(&mut self, extra: usize) {
        let needed = self.len + extra;
        if self.queries.len() < needed {
            self.queries.resize(needed, 0);
            self.targets.resize(needed, 0);
        }
    }

    #[inline(always)]
    fn iter(&self) -> impl Iterator<Item = (u32, u32)> {
        self.queries[..self.len].iter().copied().zip(self.targets[..self.len].iter().copied())
    }

    /// Becomes the children that each of `from` meets.
    #[inline(always)]
    fn descend<S: Simd, V: Space>(
        &mut self,
        simd: S,
        from: &Self,
        nodes: &[Node<V>],
        searches: &[(Bounds<V>, u32)],
    ) {
        let node_of = |reference: u32| &nodes[(reference & !LEAF) as usize];
        // All the tests first, so that none waits for the result of the one before.
        self.met.resize(from.len, 0);
        for (met, (query, reference)) in self.met.iter_mut().zip(from.iter()) {
            let ((bounds, layers), node) = (&searches[query as usize], node_of(reference));
            *met = (overlapping(simd, node, bounds) & on_layers(simd, node, *layers)).to_bitmask()
                as u8;
        }

        let room = from.len * LANES;
        self.len = 0;
        self.make_room(room);
        let (queries, targets) = (&mut self.queries[..room], &mut self.targets[..room]);
        let mut len = 0;
        for (&met, (query, reference)) in self.met.iter().zip(from.iter()) {
            u32x8::splat(simd, query).store_slice(&mut queries[len..len + LANES]);
            u32x8::load_array_ref(simd, &node_of(reference).children)
                .compress(mask32x8::from_bitmask(simd, met.into()))
                .store_slice(&mut targets[len..len + LANES]);
            len += met.count_ones() as usize;
        }
        self.len = len;
    }

    /// Moves the visits that have reached a leaf to `leaves`.
    #[inline(always)]
    fn set_aside<S: Simd>(&mut self, simd: S, leaves: &mut Self) {
        self.make_room(LANES);
        leaves.make_room(self.len + LANES);
        let total = std::mem::take(&mut self.len);
        for start in (0..total).step_by(LANES) {
            let queries = u32x8::from_slice(simd, &self.queries[start..start + LANES]);
            let targets = u32x8::from_slice(simd, &self.targets[start..start + LANES]);
            let is_real = u32x8::from_fn(simd, |lane| lane as u32).simd_lt((total - start) as u32);
            let is_inner = (targets & LEAF).simd_eq(0);
            for (list, kept) in
                [(&mut *self, is_real & is_inner), (&mut *leaves, is_real & !is_inner)]
            {
                queries.compress(kept).store_slice(&mut list.queries[list.len..list.len + LANES]);
                targets.compress(kept).store_slice(&mut list.targets[list.len..list.len + LANES]);
                list.len += kept.to_bitmask().count_ones() as usize;
            }
        }
    }
}

impl<V: Space> Join<V> {
    /// The number of searches whose working lists stay in the nearest cache.
    pub const BATCH: usize = 256;

    /// Finds the items that overlap each box and are on one of its layers.
    pub fn run(&mut self, tree: &BoxTree<V>, queries: impl Iterator<Item = (Bounds<V>, u32)>) {
        self.queries.clear();
        self.queries.extend(queries);
        dispatch!(simd::level(), simd => self.find(simd, tree));

        let Visits { queries, targets, len, .. } = &self.level;
        self.starts.resize(self.queries.len(), 0);
        count(&queries[..*len], &mut self.starts, &mut self.ranks);
        self.found.resize(*len, (0, 0));
        let visit = |index: usize| (queries[index], targets[index]);
        scatter((&queries[..*len], &self.ranks), &self.starts, visit, &mut self.found);
    }

    #[inline(always)]
    fn find<S: Simd>(&mut self, simd: S, tree: &BoxTree<V>) {
        let count = self.queries.len();
        (self.level.len, self.leaves.len) = (0, 0);
        self.level.make_room(count);
        self.level.len = count;
        self.level.targets[..count].fill(tree.root);
        self.level.queries[..count].iter_mut().zip(0..).for_each(|(query, index)| *query = index);
        loop {
            self.level.set_aside(simd, &mut self.leaves);
            if self.level.len == 0 {
                return self.level.descend(simd, &self.leaves, &tree.nodes, &self.queries);
            }
            self.next_level.descend(simd, &self.level, &tree.nodes, &self.queries);
            std::mem::swap(&mut self.level, &mut self.next_level);
        }
    }

    /// What the last batch found, as searches and items.
    #[inline(always)]
    pub fn found(&self) -> &[(u32, u32)] {
        &self.found
    }

    /// Visits what the last batch found, in an order that does not depend on the tree.
    #[inline(always)]
    pub fn for_each_in_order(&mut self, mut visit: impl FnMut(usize, usize)) {
        for of_one_search in self.found.chunk_by_mut(|a, b| a.0 == b.0) {
            of_one_search.sort_unstable_by_key(|&(_, item)| item);
            of_one_search.iter().for_each(|&(query, item)| visit(query as usize, item as usize));
        }
    }
}
