//! Walks a tree for a probe, testing the eight boxes of a node at once.

use arrayvec::ArrayVec;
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
            pace: V::from_fn(|axis| 1.0 / delta[axis])
                .min(V::splat(HUGE))
                .max(V::splat(-HUGE)),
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
        Self {
            bounds,
            pace: (1.0 / distance).min(HUGE),
        }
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

/// The lanes of `node` with one of `layers` that share more than a border with `bounds`.
#[inline(always)]
pub fn overlapping<S: Simd, V: Space>(
    simd: S,
    node: &Node<V>,
    bounds: &Bounds<V>,
    layers: u32,
) -> mask32x8<S> {
    let mut met = on_layers(simd, node, layers);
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
    mut visit: impl FnMut(usize),
) {
    let mut waiting = ArrayVec::<(u32, f32), { MAX_DEPTH * LANES }>::new();
    let mut reach = generous(limit);
    let mut current = root;
    loop {
        if current & LEAF != 0 {
            visit((current & !LEAF) as usize);
            reach = generous(limit);
        } else {
            let node = &nodes[current as usize];
            let (met, fractions) = test.meets(simd, node, reach);
            let met = match layers {
                Some(layers) => met & on_layers(simd, node, layers),
                None => met,
            };
            let mut lanes = set_bits(met.to_bitmask() as u32)
                .map(|lane| (node.children[lane % LANES], fractions[lane % LANES]));
            if let Some(mut nearest) = lanes.next() {
                let siblings = waiting.len();
                for mut lane in lanes {
                    if T::IS_ORDERED && lane.1 < nearest.1 {
                        std::mem::swap(&mut lane, &mut nearest);
                    }
                    let mut place = waiting.len();
                    waiting.push(lane);
                    while T::IS_ORDERED && place > siblings && waiting[place - 1].1 < lane.1 {
                        waiting.swap(place - 1, place);
                        place -= 1;
                    }
                }
                current = nearest.0;
                continue;
            }
        }
        current = loop {
            match waiting.pop() {
                Some((next, fraction)) if fraction <= reach => break next,
                Some(_) => {}
                None => return,
            }
        };
    }
}
