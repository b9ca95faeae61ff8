//! An eight-wide tree of boxes that is built in bulk and then edited in place.

use arrayvec::ArrayVec;
use fearless_simd::{dispatch, prelude::*};

use super::build::Builder;
use super::divide::divide;
use super::node::{LEAF, Lane, MAX_DEPTH, Node};
use super::probe::{Limit, Motion, Probe};
use super::search::{Branches, Growing, LaneTest, Sweeping, Touching, for_each_lane, generous};
use crate::Space;
use crate::math::Bounds;
use crate::simd::{self, LANES};

/// A lane of a node, as `node * LANES + lane`.
type Place = u32;
const NOWHERE: Place = u32::MAX;

/// How much looser than when it was built a tree may get before building it again pays.
const MAX_LOOSENESS: f32 = 1.5;

/// Items are numbered from 0 without gaps, like the elements of a `Vec`.
#[derive(Clone, Debug, Default)]
pub struct BoxTree<V: Space> {
    pub(super) nodes: Vec<Node<V>>,
    pub(super) root: u32,
    /// The lane that leads to each node.
    parents: Vec<Place>,
    /// The lane that holds each item.
    places: Vec<Place>,
    depth: usize,
    looseness_when_built: f32,
    builder: Builder<V>,
}

fn node_of(reference: u32) -> usize {
    (reference & !LEAF) as usize
}

fn split_place(place: Place) -> (usize, usize) {
    (place as usize / LANES, place as usize % LANES)
}

impl<V: Space> BoxTree<V> {
    /// A tree that is never edited.
    pub fn fixed(boxes: impl Iterator<Item = Bounds<V>>) -> Self {
        let mut tree = Self::default();
        tree.rebuild(boxes.map(|bounds| (bounds, u32::MAX)));
        tree.nodes.shrink_to_fit();
        Self { nodes: tree.nodes, root: tree.root, ..Self::default() }
    }

    /// Starts again from these boxes and their layers, keeping the memory.
    pub fn rebuild(&mut self, items: impl Iterator<Item = (Bounds<V>, u32)>) {
        self.builder.items.clear();
        self.builder.items.extend(items.zip(0..).map(|((bounds, layers), child)| Lane {
            bounds,
            layers,
            child,
        }));
        self.nodes.clear();
        self.root = self.builder.build(&mut self.nodes, &mut |items, nodes| {
            nodes.push(Node::of(items));
            (nodes.len() - 1) as u32 | LEAF
        });
        self.places.resize(self.builder.items.len(), NOWHERE);
        self.parents.clear();
        self.parents.resize(self.nodes.len(), NOWHERE);
        self.depth = self.link_below(self.root);
        self.looseness_when_built = self.looseness();
    }

    /// Takes in new boxes for all the items, and says whether the tree is still a good one.
    pub fn refit(&mut self, box_of: &impl Fn(usize) -> Bounds<V>) -> bool {
        self.refit_below(self.root, box_of);
        let is_compact = self.nodes.len() <= self.places.len() / 2 + LANES;
        is_compact && self.looseness() <= self.looseness_when_built * MAX_LOOSENESS
    }

    fn refit_below(&mut self, reference: u32, box_of: &impl Fn(usize) -> Bounds<V>) -> Lane<V> {
        let index = node_of(reference);
        let mut summary = Lane { child: reference, ..Lane::unused() };
        for position in self.nodes[index].used() {
            let node = &self.nodes[index];
            let child = node.children[position];
            let lane = match reference & LEAF {
                0 => self.refit_below(child, box_of),
                _ => Lane { bounds: box_of(child as usize), layers: node.layers[position], child },
            };
            self.nodes[index].set(position, &lane);
            summary = summary.including(&lane);
        }
        summary
    }

    /// The mean surface of the lanes that lead to nodes, for each item.
    fn looseness(&self) -> f32 {
        let lanes =
            self.parents.iter().filter(|&&place| place != NOWHERE).map(|&place| self.lane(place));
        let surfaces =
            lanes.map(|lane| lane.bounds.surface()).filter(|surface| surface.is_finite());
        surfaces.sum::<f32>() / self.places.len().max(1) as f32
    }

    /// Records where everything under a node is, and gives the depth of that part.
    fn link_below(&mut self, reference: u32) -> usize {
        let node = self.nodes[node_of(reference)];
        let mut depth = 0;
        for position in node.used() {
            self.link(reference, position);
            if reference & LEAF == 0 {
                depth = depth.max(self.link_below(node.children[position]));
            }
        }
        depth + 1
    }

    fn link(&mut self, reference: u32, position: usize) {
        let child = self.nodes[node_of(reference)].children[position];
        let links = if reference & LEAF == 0 { &mut self.parents } else { &mut self.places };
        links[node_of(child)] = (node_of(reference) * LANES + position) as Place;
    }

    #[inline]
    fn lane(&self, place: Place) -> Lane<V> {
        let (node, position) = split_place(place);
        self.nodes[node].get(position)
    }

    #[inline]
    fn set_lane(&mut self, place: Place, lane: &Lane<V>) {
        let (node, position) = split_place(place);
        self.nodes[node].set(position, lane);
    }

    /// Whether another insertion could make the tree too deep to search.
    pub fn is_full(&self) -> bool {
        self.depth >= MAX_DEPTH
    }

    /// Adds an item after the last.
    pub fn push(&mut self, bounds: Bounds<V>, layers: u32) {
        self.places.push(NOWHERE);
        self.insert(Lane { bounds, layers, child: self.places.len() as u32 - 1 });
    }

    /// Removes an item, and gives its number to the last.
    pub fn swap_remove(&mut self, item: usize) {
        let place = self.places.swap_remove(item);
        self.set_lane(place, &Lane::unused());
        if let Some(&moved) = self.places.get(item) {
            self.set_lane(moved, &Lane { child: item as u32, ..self.lane(moved) });
        }
    }

    #[inline]
    pub fn update(&mut self, item: usize, bounds: Bounds<V>, layers: u32) {
        let place = self.places[item];
        let lane = Lane { bounds, layers, child: item as u32 };
        let parent = self.parents[split_place(place).0];
        if parent == NOWHERE || self.lane(parent).bounds.touches(&bounds) {
            self.set_lane(place, &lane);
            self.grow_upwards(parent, &lane);
        } else {
            self.set_lane(place, &Lane::unused());
            self.insert(lane);
        }
    }

    #[inline]
    fn grow_upwards(&mut self, mut place: Place, to_hold: &Lane<V>) {
        while place != NOWHERE {
            let lane = self.lane(place);
            if lane.bounds.contains(&to_hold.bounds) && to_hold.layers & !lane.layers == 0 {
                return;
            }
            self.set_lane(place, &lane.including(to_hold));
            place = self.parents[split_place(place).0];
        }
    }

    fn insert(&mut self, item: Lane<V>) {
        let mut reference = self.root;
        while reference & LEAF == 0 {
            let node = &self.nodes[node_of(reference)];
            let cost = |position: usize| {
                let bounds = node.get(position).bounds;
                if bounds == Bounds::empty() {
                    return f32::INFINITY;
                }
                // Least growth, and between lanes that need none, the smaller.
                bounds.union(&item.bounds).surface() - 0.9 * bounds.surface()
            };
            let costs = node.used().map(|position| (cost(position), node.children[position]));
            reference =
                costs.min_by(|a, b| a.0.total_cmp(&b.0)).expect("an inner node has children").1;
        }
        self.grow_upwards(self.parents[node_of(reference)], &item);
        self.add_lane(reference, item);
    }

    /// Puts a lane into a node, splitting it and its ancestors as far as they are full.
    fn add_lane(&mut self, reference: u32, lane: Lane<V>) {
        let index = node_of(reference);
        if let Some(free) =
            self.nodes[index].children.iter().position(|&child| child == Lane::<V>::UNUSED)
        {
            self.nodes[index].set(free, &lane);
            return self.link(reference, free);
        }
        let mut lanes: ArrayVec<Lane<V>, { LANES + 1 }> =
            (0..LANES).map(|position| self.nodes[index].get(position)).chain([lane]).collect();
        let middle = divide(&mut lanes, false);
        let sibling = self.new_node() | (reference & LEAF);
        let halves = [self.fill(reference, &lanes[..middle]), self.fill(sibling, &lanes[middle..])];
        match self.parents[index] {
            NOWHERE => {
                self.root = self.new_node();
                self.fill(self.root, &halves);
                self.depth += 1;
            }
            parent => {
                self.set_lane(parent, &halves[0]);
                self.add_lane(split_place(parent).0 as u32, halves[1]);
            }
        }
    }

    fn new_node(&mut self) -> u32 {
        self.nodes.push(Node::of(&[]));
        self.parents.push(NOWHERE);
        self.nodes.len() as u32 - 1
    }

    /// Replaces a node's lanes, and gives the lane that should lead to it.
    fn fill(&mut self, reference: u32, lanes: &[Lane<V>]) -> Lane<V> {
        self.nodes[node_of(reference)] = Node::of(lanes);
        for position in 0..lanes.len() {
            self.link(reference, position);
        }
        self.nodes[node_of(reference)].summary(reference)
    }

    /// Calls `visit` with each item on one of `layers` whose box the probe meets.
    pub fn search(&self, probe: &Probe<V>, layers: u32, visit: &mut dyn FnMut(usize)) {
        let bounds = Bounds::<V>::outside(&probe.bounds);
        let limit = probe.limit;
        match probe.motion {
            Motion::Still => {
                dispatch!(simd::level(), simd => self.search_with(simd, &Touching(bounds), layers, limit, visit));
            }
            Motion::Along(delta) => {
                let test = Sweeping::new(
                    bounds.min.spread(),
                    bounds.max.spread(),
                    V::narrow(delta).spread(),
                );
                dispatch!(simd::level(), simd => self.search_with(simd, &test, layers, limit, visit));
            }
            Motion::Outward(distance) => {
                let test = Growing::new(bounds, distance as f32);
                dispatch!(simd::level(), simd => self.search_with(simd, &test, layers, limit, visit));
            }
        }
    }

    #[inline(always)]
    fn search_with<S: Simd>(
        &self,
        simd: S,
        test: &impl LaneTest<V>,
        layers: u32,
        limit: &Limit,
        visit: &mut dyn FnMut(usize),
    ) {
        let nodes = &self.nodes[..];
        let branches = Branches { nodes, root: self.root, leaves: nodes, layers: Some(layers) };
        branches.for_each_leaf(
            simd,
            test,
            generous(limit),
            #[inline(always)]
            |leaf| {
                let node = &self.nodes[leaf];
                let (met, fractions) = branches.lanes_met(simd, node, test, generous(limit));
                for_each_lane(
                    test,
                    (met.to_bitmask(), fractions),
                    limit,
                    #[inline(always)]
                    |lane| visit(node.children[lane] as usize),
                );
                generous(limit)
            },
        );
    }
}
