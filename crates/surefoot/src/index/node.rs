//! The node of a tree: eight boxes, laid out to be tested at once.

use crate::Space;
use crate::math::Bounds;
use crate::simd::LANES;

/// Marks a reference to a leaf, whose lanes are items rather than nodes.
pub const LEAF: u32 = 1 << 31;

/// No tree is deeper, which bounds the stack of a search.
pub const MAX_DEPTH: usize = 16;

/// One lane of a node.
#[derive(Clone, Copy, Debug)]
pub struct Lane<V> {
    pub bounds: Bounds<V>,
    /// The layers of everything below. Zero in an unused lane, which no search then enters.
    pub layers: u32,
    pub child: u32,
}

impl<V: Space> Lane<V> {
    pub const UNUSED: u32 = u32::MAX;

    #[inline(always)]
    pub fn unused() -> Self {
        Self { bounds: Bounds::empty(), layers: 0, child: Self::UNUSED }
    }

    /// The lane that leads to `child`, whose own lanes are `below`.
    #[inline(always)]
    pub fn above(child: u32, below: impl IntoIterator<Item = Self>) -> Self {
        below.into_iter().fold(Self { child, ..Self::unused() }, |all, lane| all.including(&lane))
    }

    #[inline(always)]
    pub fn including(&self, other: &Self) -> Self {
        Self {
            bounds: self.bounds.union(&other.bounds),
            layers: self.layers | other.layers,
            child: self.child,
        }
    }
}

#[derive(Clone, Copy, Debug)]
#[repr(C, align(64))]
pub struct Node<V: Space> {
    /// The low corners, then the high ones.
    pub corners: [V::PerAxis<[f32; LANES]>; 2],
    pub layers: [u32; LANES],
    pub children: [u32; LANES],
}

impl<V: Space> Node<V> {
    #[inline]
    pub fn of(lanes: &[Lane<V>]) -> Self {
        let mut node = Self {
            corners: [f32::INFINITY, f32::NEG_INFINITY].map(|edge| V::per_axis(|_| [edge; LANES])),
            layers: [0; LANES],
            children: [Lane::<V>::UNUSED; LANES],
        };
        for (index, lane) in lanes.iter().enumerate() {
            node.set(index, lane);
        }
        node
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> Lane<V> {
        let corner = |side: usize| V::from_fn(|axis| self.corners[side][axis][index]);
        Lane {
            bounds: Bounds { min: corner(0), max: corner(1) },
            layers: self.layers[index],
            child: self.children[index],
        }
    }

    #[inline(always)]
    pub fn set(&mut self, index: usize, lane: &Lane<V>) {
        for axis in 0..V::AXES {
            self.corners[0][axis][index] = lane.bounds.min[axis];
            self.corners[1][axis][index] = lane.bounds.max[axis];
        }
        self.layers[index] = lane.layers;
        self.children[index] = lane.child;
    }

    /// The indices of the lanes in use.
    #[inline(always)]
    pub fn used(&self) -> impl Iterator<Item = usize> + use<V> {
        let is_used = |index: usize| u32::from(self.children[index] != Lane::<V>::UNUSED) << index;
        crate::simd::set_bits((0..LANES).map(is_used).sum::<u32>())
    }

    /// The lane that leads to this node, which is `reference`.
    #[inline(always)]
    pub fn summary(&self, reference: u32) -> Lane<V> {
        Lane::above(reference, (0..LANES).map(|index| self.get(index)))
    }
}
