//! Builds a tree: divides the items in two down to the leaves, and then chooses which of those
//! groups become nodes, so that the nodes have the least surface in all.

use arrayvec::ArrayVec;

use super::divide::divide;
use super::node::{Lane, MAX_DEPTH, Node};
use crate::Space;
use crate::simd::LANES;

/// After so many divisions groups are halved by count, so that no input takes quadratic time.
const MAX_UNEVEN_DIVISIONS: usize = 36;

/// Leaves room for the tree to grow.
const MAX_BUILT_DEPTH: usize = MAX_DEPTH - 2;

/// By the number of lanes that a group may take, less one.
type ByLanes<T> = [T; LANES];

/// Stores up to [`LANES`] items, and gives the reference to them.
type MakeLeaf<'a, V> = dyn FnMut(&[Lane<V>], &mut Vec<Node<V>>) -> u32 + 'a;

#[derive(Clone, Debug)]
struct Group<V> {
    /// Its child is the first of the items.
    lane: Lane<V>,
    len: u32,
    halves: [u32; 2],
    /// How many of its lanes go to the first half.
    shares: ByLanes<u8>,
}

/// The memory for building a tree.
#[derive(Clone, Debug, Default)]
pub struct Builder<V> {
    pub items: Vec<Lane<V>>,
    /// Each comes after its halves.
    groups: Vec<Group<V>>,
}

impl<V: Space> Builder<V> {
    /// Builds the nodes above the items, which it reorders, and gives the reference to the root.
    pub fn build(&mut self, nodes: &mut Vec<Node<V>>, make_leaf: &mut MakeLeaf<V>) -> u32 {
        self.groups.clear();
        let (mut root, _) = self.add_group(0, self.items.len(), MAX_UNEVEN_DIVISIONS);
        if self.depth(root) > MAX_BUILT_DEPTH {
            self.groups.clear();
            (root, _) = self.add_group(0, self.items.len(), 0);
        }
        self.store(root, nodes, make_leaf)
    }

    /// Gives the group's index, and the surface of the nodes that it needs.
    fn add_group(&mut self, first: usize, len: usize, uneven: usize) -> (u32, ByLanes<f32>) {
        let items = &mut self.items[first..first + len];
        let mut surfaces = [0.0; LANES];
        let (mut halves, mut shares) = ([0; 2], [0; LANES]);
        let lane = if len <= LANES {
            Lane::above(first as u32, items.iter().copied())
        } else {
            let (middle, deeper) = (divide(items, uneven > 0), uneven.saturating_sub(1));
            let (low, of_low) = self.add_group(first, middle, deeper);
            let (high, of_high) = self.add_group(first + middle, len - middle, deeper);
            for lanes in 2..=LANES {
                let surface = |share: usize| of_low[share - 1] + of_high[lanes - share - 1];
                let better =
                    |best, share| if surface(share) < surface(best) { share } else { best };
                let share = if uneven > 0 { (1..lanes).fold(lanes / 2, better) } else { lanes / 2 };
                (surfaces[lanes - 1], shares[lanes - 1]) = (surface(share), share as u8);
            }
            halves = [low, high];
            let lane = self.group(low).lane.including(&self.group(high).lane);
            surfaces[0] = lane.bounds.surface() + surfaces[LANES - 1];
            lane
        };
        self.groups.push(Group { lane, len: len as u32, halves, shares });
        (self.groups.len() as u32 - 1, surfaces)
    }

    fn group(&self, index: u32) -> &Group<V> {
        &self.groups[index as usize]
    }

    /// The groups that fill a node's lanes, or `None` for a leaf.
    fn children(&self, index: u32) -> Option<ArrayVec<u32, LANES>> {
        let mut children = ArrayVec::new();
        self.spread(index, LANES, &mut children);
        (children.len() > 1).then_some(children)
    }

    fn spread(&self, index: u32, lanes: usize, children: &mut ArrayVec<u32, LANES>) {
        let Group { halves: [low, high], shares, .. } = *self.group(index);
        match usize::from(shares[lanes - 1]) {
            0 => children.push(index),
            share => {
                self.spread(low, share, children);
                self.spread(high, lanes - share, children);
            }
        }
    }

    fn depth(&self, index: u32) -> usize {
        let below = self.children(index).into_iter().flatten().map(|child| self.depth(child));
        1 + below.max().unwrap_or(0)
    }

    fn store(&self, index: u32, nodes: &mut Vec<Node<V>>, make_leaf: &mut MakeLeaf<V>) -> u32 {
        let Some(children) = self.children(index) else {
            let Group { lane, len, .. } = self.group(index);
            return make_leaf(&self.items[lane.child as usize..][..*len as usize], nodes);
        };
        let node = nodes.len();
        nodes.push(Node::of(&[]));
        for (position, group) in children.into_iter().enumerate() {
            let child = self.store(group, nodes, make_leaf);
            nodes[node].set(position, &Lane { child, ..self.group(group).lane });
        }
        node as u32
    }
}
