//! Walks a tree for a probe, testing the eight boxes of a node at once.

use std::hint::select_unpredictable;

use arrayvec::ArrayVec;
use fearless_simd::{f32x8, mask32x8, prelude::*, u32x8};
use glam::Vec4;

use super::node::{LEAF, MAX_DEPTH, Node};
use super::probe::Limit;
use crate::Space;
use crate::math::Bounds;
use crate::simd::{CACHE_LINE, LANES, prefetch, set_bits};

/// Makes up for the rounding of a fraction worked out in `f32`.
const GENEROUS: f32 = 1.0 + 8.0 * f32::EPSILON;

/// Slower motion counts as this, so that nothing is divided by zero.
const SLOWEST: f32 = 1e-30;

/// A tree with fewer nodes is likely to be in the cache, where asking ahead only costs time.
const MIN_NODES_FETCHED: usize = 1024;

/// A test of a probe against the lanes of a node.
pub trait LaneTest<V: Space>: Copy {
    /// Whether lanes are met at different fractions, so that the order of visits matters.
    const IS_ORDERED: bool;

    /// The lanes that are met by `limit`, and the fraction at which each is.
    fn meets<S: Simd>(&self, simd: S, node: &Node<V>, limit: f32) -> (mask32x8<S>, f32x8<S>);
}

#[inline(always)]
fn corner<S: Simd, V: Space>(simd: S, node: &Node<V>, side: usize, axis: usize) -> f32x8<S> {
    f32x8::load_array_ref(simd, &node.corners[side % 2][axis])
}

/// A box at rest.
#[derive(Clone, Copy)]
pub struct Touching<V>(pub Bounds<V>);

impl<V: Space> LaneTest<V> for Touching<V> {
    const IS_ORDERED: bool = false;

    #[inline(always)]
    fn meets<S: Simd>(&self, simd: S, node: &Node<V>, _: f32) -> (mask32x8<S>, f32x8<S>) {
        let mut met = mask32x8::splat(simd, true);
        for axis in 0..V::AXES {
            met &= corner(simd, node, 0, axis).simd_le(self.0.max[axis]);
            met &= corner(simd, node, 1, axis).simd_ge(self.0.min[axis]);
        }
        (met, f32x8::splat(simd, 0.0))
    }
}

/// A box moving in a straight line.
#[derive(Clone, Copy)]
pub struct Sweeping {
    /// A bit for each axis on which the box reaches the high side of a lane first.
    backward: u32,
    leading: Vec4,
    trailing: Vec4,
    pace: Vec4,
}

impl Sweeping {
    #[inline(always)]
    pub fn new(low: Vec4, high: Vec4, delta: Vec4) -> Self {
        let speed = delta.abs().max(Vec4::splat(SLOWEST)).copysign(delta);
        let is_backward = speed.cmplt(Vec4::ZERO);
        Self {
            backward: delta.is_negative_bitmask(),
            leading: Vec4::select(is_backward, low, high),
            trailing: Vec4::select(is_backward, high, low),
            pace: speed.recip(),
        }
    }
}

impl<V: Space> LaneTest<V> for Sweeping {
    const IS_ORDERED: bool = true;

    #[inline(always)]
    fn meets<S: Simd>(&self, simd: S, node: &Node<V>, limit: f32) -> (mask32x8<S>, f32x8<S>) {
        let (mut enter, mut exit) = (f32x8::splat(simd, 0.0), f32x8::splat(simd, limit));
        let late = self.pace * GENEROUS;
        for axis in 0..V::AXES {
            let side = (self.backward >> axis) as usize;
            enter =
                enter.max((corner(simd, node, side, axis) - self.leading[axis]) * self.pace[axis]);
            exit = exit.min((corner(simd, node, !side, axis) - self.trailing[axis]) * late[axis]);
        }
        (enter.simd_le(exit), enter)
    }
}

/// A test whose lanes are visited in any order, which is quicker where there are few.
#[derive(Clone, Copy)]
pub struct Unordered<T>(pub T);

impl<V: Space, T: LaneTest<V>> LaneTest<V> for Unordered<T> {
    const IS_ORDERED: bool = false;

    #[inline(always)]
    fn meets<S: Simd>(&self, simd: S, node: &Node<V>, limit: f32) -> (mask32x8<S>, f32x8<S>) {
        self.0.meets(simd, node, limit)
    }
}

/// A box growing on every side.
#[derive(Clone, Copy)]
pub struct Growing<V> {
    bounds: Bounds<V>,
    pace: f32,
}

impl<V: Space> Growing<V> {
    #[inline(always)]
    pub fn new(bounds: Bounds<V>, distance: f32) -> Self {
        Self { bounds, pace: 1.0 / distance.max(SLOWEST) }
    }
}

impl<V: Space> LaneTest<V> for Growing<V> {
    const IS_ORDERED: bool = true;

    #[inline(always)]
    fn meets<S: Simd>(&self, simd: S, node: &Node<V>, limit: f32) -> (mask32x8<S>, f32x8<S>) {
        let mut squared = f32x8::splat(simd, 0.0);
        for axis in 0..V::AXES {
            let above = corner(simd, node, 0, axis) - self.bounds.max[axis];
            let below = -(corner(simd, node, 1, axis) - self.bounds.min[axis]);
            let gap = above.max(below).max(0.0);
            squared += gap * gap;
        }
        let fraction = squared.sqrt() * self.pace;
        (fraction.simd_le(limit), fraction)
    }
}

/// The lanes of `node` with one of `layers`.
#[inline(always)]
pub fn on_layers<S: Simd, V: Space>(simd: S, node: &Node<V>, layers: u32) -> mask32x8<S> {
    !(u32x8::load_array_ref(simd, &node.layers) & layers).simd_eq(0)
}

/// The lanes of `node` that share more than a border with `bounds`.
#[inline(always)]
pub fn overlapping<S: Simd, V: Space>(simd: S, node: &Node<V>, bounds: &Bounds<V>) -> mask32x8<S> {
    let mut met = mask32x8::splat(simd, true);
    for axis in 0..V::AXES {
        met &= corner(simd, node, 0, axis).simd_lt(bounds.max[axis]);
        met &= corner(simd, node, 1, axis).simd_gt(bounds.min[axis]);
    }
    met
}

/// The limit as the lane tests need it.
#[inline(always)]
pub fn generous(limit: &Limit) -> f32 {
    limit.get() as f32 * GENEROUS
}

/// A tree as a search sees it.
#[derive(Clone, Copy)]
pub struct Branches<'a, V: Space, L> {
    pub nodes: &'a [Node<V>],
    pub root: u32,
    /// Only for asking ahead for their memory.
    pub leaves: &'a [L],
    /// A tree that has no layers saves testing them.
    pub layers: Option<u32>,
}

/// Calls `visit` with each lane of a leaf that a test met, nearest first, while it is within the limit.
#[inline(always)]
pub fn for_each_lane<S: Simd, V: Space, T: LaneTest<V>>(
    _: &T,
    (met, fractions): (u64, f32x8<S>),
    limit: &Limit,
    mut visit: impl FnMut(usize),
) {
    let mut lanes = met as u32;
    while lanes != 0 {
        let mut lane = lanes.trailing_zeros() as usize % LANES;
        for other in set_bits(lanes & (lanes - 1)).filter(|_| T::IS_ORDERED) {
            lane = if fractions[other % LANES] < fractions[lane] { other % LANES } else { lane };
        }
        if limit.is_stopped() || (T::IS_ORDERED && fractions[lane] > generous(limit)) {
            return;
        }
        visit(lane);
        lanes &= !(1 << lane);
    }
}

/// The most nodes that wait while one is searched to the bottom, and room for a whole store.
const STACK: usize = MAX_DEPTH * (LANES - 1) + 2 * LANES;

/// Adds the chosen lanes to a list, without a branch.
#[inline(always)]
fn append<S: Simd>(list: &mut ArrayVec<u32, STACK>, lanes: u32x8<S>, chosen: mask32x8<S>) {
    let len = list.len() + chosen.to_bitmask().count_ones() as usize;
    list.try_extend_from_slice(lanes.compress(chosen).as_slice()).expect("no tree is so deep");
    list.truncate(len);
}

impl<V: Space, L> Branches<'_, V, L> {
    /// Calls `visit` with the index of each leaf that the test meets by `reach`, roughly nearest
    /// first. That gives the reach from then on, which is negative to stop.
    #[inline(always)]
    pub fn for_each_leaf<S: Simd, T: LaneTest<V>>(
        &self,
        simd: S,
        test: &T,
        reach: f32,
        visit: impl FnMut(usize) -> f32,
    ) {
        if T::IS_ORDERED {
            self.nearest_first(simd, test, reach, visit);
        } else {
            self.in_any_order(simd, test, reach, visit);
        }
    }

    #[inline(always)]
    pub fn lanes_met<S: Simd>(
        &self,
        simd: S,
        node: &Node<V>,
        test: &impl LaneTest<V>,
        reach: f32,
    ) -> (mask32x8<S>, f32x8<S>) {
        let (met, fractions) = test.meets(simd, node, reach);
        match self.layers {
            Some(layers) => (met & on_layers(simd, node, layers), fractions),
            None => (met, fractions),
        }
    }

    /// Asks for the memory of the first and the last of these children.
    #[inline(always)]
    fn fetch_ends(&self, node: &Node<V>, lanes: u32) {
        for lane in [lanes.trailing_zeros(), (lanes | 1).ilog2()] {
            let child = node.children[lane as usize % LANES];
            let index = (child & !LEAF) as usize;
            let start = select_unpredictable(
                child & LEAF == 0,
                self.nodes.as_ptr().wrapping_add(index).cast::<[u8; CACHE_LINE]>(),
                self.leaves.as_ptr().wrapping_add(index).cast(),
            );
            for line in 0..size_of::<L>() / CACHE_LINE {
                prefetch(start.wrapping_add(line));
            }
        }
    }

    /// Only the nearest lane of a node is picked out. Sorting the rest costs more in mispredicted
    /// branches than it saves.
    #[inline(always)]
    fn nearest_first<S: Simd>(
        &self,
        simd: S,
        test: &impl LaneTest<V>,
        mut reach: f32,
        mut visit: impl FnMut(usize) -> f32,
    ) {
        let (mut waiting, mut met_at) = (ArrayVec::new(), ArrayVec::new());
        let mut current = self.root;
        loop {
            while current & LEAF == 0 {
                let node = &self.nodes[current as usize];
                let (met, fractions) = self.lanes_met(simd, node, test, reach);
                let lanes = met.to_bitmask() as u32;
                if lanes == 0 {
                    break;
                }
                self.fetch_ends(node, lanes);
                // Fractions are not negative, so their bits sort as they do. The last three name the lane.
                let ranks =
                    (fractions.to_bits() & 0x7fff_fff8) | u32x8::from_fn(simd, |lane| lane as u32);
                let nearest = met.select(ranks, u32x8::splat(simd, u32::MAX)).reduce_min();
                current = node.children[nearest as usize % LANES];
                let others = met & !ranks.simd_eq(nearest);
                append(&mut met_at, ranks & !7, others);
                append(&mut waiting, u32x8::load_array_ref(simd, &node.children), others);
            }
            if current & LEAF != 0 {
                reach = visit((current & !LEAF) as usize);
            }
            current = loop {
                let Some((next, fraction)) = waiting.pop().zip(met_at.pop()) else { return };
                if f32::from_bits(fraction) <= reach {
                    break next;
                }
            };
        }
    }

    #[inline(always)]
    fn in_any_order<S: Simd>(
        &self,
        simd: S,
        test: &impl LaneTest<V>,
        mut reach: f32,
        mut visit: impl FnMut(usize) -> f32,
    ) {
        // The nodes above, each with a bit for each lane that is still to be searched.
        let (mut above, mut depth) = ([(0, 0); MAX_DEPTH], 0usize);
        let mut current = self.root;
        loop {
            let mut lanes = 0;
            if current & LEAF == 0 {
                let node = &self.nodes[current as usize];
                lanes = self.lanes_met(simd, node, test, reach).0.to_bitmask() as u32;
            } else {
                reach = visit((current & !LEAF) as usize);
                if reach < 0.0 {
                    return;
                }
            }
            if lanes == 0 {
                let Some(last) = depth.checked_sub(1) else { return };
                (depth, (current, lanes)) = (last, above[last]);
            }
            let (node, rest) = (&self.nodes[current as usize], lanes & (lanes - 1));
            above[depth] = (current, rest);
            depth += usize::from(rest != 0);
            current = node.children[lanes.trailing_zeros() as usize % LANES];
            if self.nodes.len() >= MIN_NODES_FETCHED {
                self.fetch_ends(node, lanes);
            }
        }
    }
}
