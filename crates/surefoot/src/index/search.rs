//! Walks a tree for a probe, testing the eight boxes of a node at once.

use fearless_simd::{f32x8, mask32x8, prelude::*, u32x8};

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
pub trait LaneTest<S: Simd, V: Space> {
    /// Whether lanes are met at different fractions, so that the order of visits matters.
    const IS_ORDERED: bool;

    /// The lanes that are met by `limit`, and the fraction at which each is.
    fn meets(&self, simd: S, node: &Node<V>, limit: f32) -> (mask32x8<S>, f32x8<S>);
}

#[inline(always)]
fn corner<S: Simd, V: Space>(simd: S, node: &Node<V>, side: usize, axis: usize) -> f32x8<S> {
    f32x8::load_array_ref(simd, &node.corners[side % 2][axis])
}

/// A box at rest.
pub struct Touching<V>(pub Bounds<V>);

impl<S: Simd, V: Space> LaneTest<S, V> for Touching<V> {
    const IS_ORDERED: bool = false;

    #[inline(always)]
    fn meets(&self, simd: S, node: &Node<V>, _: f32) -> (mask32x8<S>, f32x8<S>) {
        let mut met = mask32x8::splat(simd, true);
        for axis in 0..V::AXES {
            met &= corner(simd, node, 0, axis).simd_le(self.0.max[axis]);
            met &= corner(simd, node, 1, axis).simd_ge(self.0.min[axis]);
        }
        (met, f32x8::splat(simd, 0.0))
    }
}

/// A box moving in a straight line.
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
        let corners = [bounds.max, bounds.min];
        let near_side = V::per_axis(|axis| usize::from(delta[axis].is_sign_negative()));
        Self {
            near_side,
            leading: V::from_fn(|axis| corners[near_side[axis]][axis]),
            trailing: V::from_fn(|axis| corners[1 - near_side[axis]][axis]),
            pace: V::from_fn(|axis| 1.0 / delta[axis]).min(V::splat(HUGE)).max(V::splat(-HUGE)),
        }
    }
}

impl<S: Simd, V: Space> LaneTest<S, V> for Sweeping<V> {
    const IS_ORDERED: bool = true;

    #[inline(always)]
    fn meets(&self, simd: S, node: &Node<V>, limit: f32) -> (mask32x8<S>, f32x8<S>) {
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

impl<S: Simd, V: Space> LaneTest<S, V> for Growing<V> {
    const IS_ORDERED: bool = true;

    #[inline(always)]
    fn meets(&self, simd: S, node: &Node<V>, limit: f32) -> (mask32x8<S>, f32x8<S>) {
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
pub fn for_each_leaf<S: Simd, V: Space, T: LaneTest<S, V>>(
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
        level_by_level(simd, nodes, root, (test, layers), limit, visit);
    }
}

/// Calls `visit` with each lane of a leaf that a test met, nearest first, while it is within the limit.
#[inline(always)]
pub fn for_each_lane<S: Simd, V: Space, T: LaneTest<S, V>>(
    _: &T,
    (met, fractions): (mask32x8<S>, f32x8<S>),
    limit: &Limit,
    mut visit: impl FnMut(usize),
) {
    let mut lanes = met.to_bitmask() as u32;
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
    (test, layers): (&impl LaneTest<S, V>, Option<u32>),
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
    test: (&impl LaneTest<S, V>, Option<u32>),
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

/// Nodes of one level do not wait for each other's memory, and leaves are put off until the end.
#[inline(always)]
fn level_by_level<S: Simd, V: Space>(
    simd: S,
    nodes: &[Node<V>],
    root: u32,
    test: (&impl LaneTest<S, V>, Option<u32>),
    limit: &Limit,
    mut visit: impl FnMut(usize),
) {
    const QUEUE: usize = 24;
    let (mut inner, mut leaves) = ([root; QUEUE + STACK], [root; QUEUE + LANES]);
    let (mut head, mut tail, mut leaf_count) =
        (0, usize::from(root & LEAF == 0), usize::from(root & LEAF != 0));
    while head < tail || leaf_count > 0 {
        while head < tail && leaf_count <= QUEUE {
            // A long queue is worked from its end, which keeps it from growing without bound.
            let current = if tail <= QUEUE {
                head += 1;
                inner[head - 1]
            } else {
                tail -= 1;
                inner[tail]
            };
            let node = &nodes[current as usize];
            let (met, children) =
                (lanes_met(simd, node, test, 1.0).0, u32x8::load_array_ref(simd, &node.children));
            let is_inner = (children & LEAF).simd_eq(0);
            tail = append(&mut inner, tail, children, met & is_inner);
            leaf_count = append(&mut leaves, leaf_count, children, met & !is_inner);
        }
        for leaf in &leaves[..std::mem::take(&mut leaf_count)] {
            if limit.is_stopped() {
                return;
            }
            visit((leaf & !LEAF) as usize);
        }
    }
}
