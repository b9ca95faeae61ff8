//! Walks a tree for a probe, testing the eight boxes of a node at once.

use std::hint::select_unpredictable;

use arrayvec::ArrayVec;
use fearless_simd::{f32x8, i32x8, mask32x8, prelude::*, u32x8};

use super::node::{LEAF, MAX_DEPTH, Node};
use super::probe::Limit;
use crate::Space;
use crate::math::Bounds;
use crate::simd::{LANES, set_bits};

/// Makes up for the rounding of a fraction worked out in `f32`.
const GENEROUS: f32 = 1.0 + 8.0 * f32::EPSILON;

/// Stands in for dividing by zero, without the NaN that infinity would bring.
const HUGE: f32 = 1e30;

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
pub struct Sweeping<V: Space> {
    /// The side of a lane that the box reaches first.
    near_side: V::PerAxis<usize>,
    leading: V,
    trailing: V,
    pace: V,
}

impl<V: Space> Sweeping<V> {
    #[inline(always)]
    pub fn new(bounds: Bounds<V>, delta: V) -> Self {
        let near_side = V::per_axis(|axis| usize::from(delta[axis].is_sign_negative()));
        Self {
            near_side,
            leading: V::from_fn(|axis| {
                select_unpredictable(near_side[axis] == 0, bounds.max[axis], bounds.min[axis])
            }),
            trailing: V::from_fn(|axis| {
                select_unpredictable(near_side[axis] == 0, bounds.min[axis], bounds.max[axis])
            }),
            pace: V::from_fn(|axis| 1.0 / delta[axis]).min(V::splat(HUGE)).max(V::splat(-HUGE)),
        }
    }
}

impl<V: Space> LaneTest<V> for Sweeping<V> {
    const IS_ORDERED: bool = true;

    #[inline(always)]
    fn meets<S: Simd>(&self, simd: S, node: &Node<V>, limit: f32) -> (mask32x8<S>, f32x8<S>) {
        let (mut enter, mut exit) = (f32x8::splat(simd, 0.0), f32x8::splat(simd, limit));
        for axis in 0..V::AXES {
            let side = self.near_side[axis];
            enter =
                enter.max((corner(simd, node, side, axis) - self.leading[axis]) * self.pace[axis]);
            exit = exit.min(
                (corner(simd, node, side ^ 1, axis) - self.trailing[axis])
                    * (self.pace[axis] * GENEROUS),
            );
        }
        (enter.simd_le(exit), enter)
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
        Self { bounds, pace: (1.0 / distance).min(HUGE) }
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

/// Calls `visit` with the index of each leaf that the test meets, roughly nearest first. A tree
/// that has no layers saves testing them.
#[inline(always)]
pub fn for_each_leaf<S: Simd, V: Space, T: LaneTest<V>>(
    simd: S,
    nodes: &[Node<V>],
    root: u32,
    (test, layers): (&T, Option<u32>),
    limit: &Limit,
    visit: impl FnMut(usize),
) {
    if T::IS_ORDERED {
        nearest_first(simd, nodes, root, (test, layers), limit, visit);
    } else {
        in_batches(simd, nodes, root, (test, layers), limit, visit);
    }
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

#[inline(always)]
fn lanes_met<S: Simd, V: Space>(
    simd: S,
    node: &Node<V>,
    (test, layers): (&impl LaneTest<V>, Option<u32>),
    reach: f32,
) -> (mask32x8<S>, f32x8<S>) {
    let (met, fractions) = test.meets(simd, node, reach);
    match layers {
        Some(layers) => (met & on_layers(simd, node, layers), fractions),
        None => (met, fractions),
    }
}

/// Adds the chosen lanes to the first `len` of a list, without a branch, and gives the new length.
#[inline(always)]
fn append<S: Simd>(list: &mut [u32], len: usize, lanes: u32x8<S>, chosen: mask32x8<S>) -> usize {
    lanes.compress(chosen).store_slice(&mut list[len..len + LANES]);
    len + chosen.to_bitmask().count_ones() as usize
}

/// Only the nearest lane of a node is picked out. Sorting the rest costs more in mispredicted
/// branches than it saves.
#[inline(always)]
fn nearest_first<S: Simd, V: Space>(
    simd: S,
    nodes: &[Node<V>],
    root: u32,
    test: (&impl LaneTest<V>, Option<u32>),
    limit: &Limit,
    mut visit: impl FnMut(usize),
) {
    let (mut waiting, mut met_at, mut len) = ([0; STACK], [0; STACK], 0);
    let mut reach = generous(limit);
    let mut current = root;
    loop {
        while current & LEAF == 0 {
            let node = &nodes[current as usize];
            let (met, fractions) = lanes_met(simd, node, test, reach);
            let bits = met.to_bitmask() as u32;
            if bits == 0 {
                break;
            }
            // Fractions are not negative, so their bits sort as they do. The last three name the lane.
            let ranks =
                (fractions.to_bits() & 0x7fff_fff8) | u32x8::from_fn(simd, |lane| lane as u32);
            let nearest = met.select(ranks, u32x8::splat(simd, u32::MAX)).reduce_min();
            let others = met & !ranks.simd_eq(nearest);
            append(&mut met_at, len, ranks & !7, others);
            len = append(&mut waiting, len, u32x8::load_array_ref(simd, &node.children), others);
            current = node.children[nearest as usize % LANES];
        }
        if current & LEAF != 0 {
            visit((current & !LEAF) as usize);
            reach = generous(limit);
        }
        loop {
            let Some(last) = len.checked_sub(1) else {
                return;
            };
            len = last;
            if f32::from_bits(met_at[last]) <= reach {
                break current = waiting[last];
            }
        }
    }
}

/// Takes up to eight nodes at a time, and keeps what it finds in them as the bits of two words.
/// So there is one branch to mispredict for the nodes, and one for the leaves.
#[inline(always)]
fn in_batches<S: Simd, V: Space>(
    simd: S,
    nodes: &[Node<V>],
    root: u32,
    test: (&impl LaneTest<V>, Option<u32>),
    limit: &Limit,
    mut visit: impl FnMut(usize),
) {
    let mut later = ArrayVec::<u32, { MAX_DEPTH * LANES * LANES }>::new();
    let mut current = root;
    loop {
        let top = [current; LANES];
        let mut children = [&top; LANES];
        let (mut inner, mut leaves) = (u64::from(current & LEAF == 0), u64::from(current >> 31));
        for batched in 0..LANES {
            if inner == 0 {
                break;
            }
            let place = inner.trailing_zeros() as usize;
            let node = &nodes[children[place / LANES % LANES][place % LANES] as usize];
            let met = lanes_met(simd, node, test, 1.0).0.to_bitmask();
            let is_leaf = i32x8::from_bytes(u32x8::load_array_ref(simd, &node.children).to_bytes())
                .simd_lt(0)
                .to_bitmask();
            children[batched] = &node.children;
            inner = inner & (inner - 1) | (met & !is_leaf) << (batched * LANES);
            leaves |= (met & is_leaf) << (batched * LANES);
        }
        let child = |place: usize| children[place / LANES % LANES][place % LANES];
        for place in set_bits(leaves) {
            visit((child(place) & !LEAF) as usize);
            if limit.is_stopped() {
                return;
            }
        }
        later.extend(set_bits(inner).map(child));
        let Some(next) = later.pop() else { return };
        current = next;
    }
}
