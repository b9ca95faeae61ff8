//! Finding boxes quickly, in any number of dimensions.

mod between;
mod buckets;
mod build;
mod divide;
mod grid;
mod join;
mod node;
mod probe;
mod search;
mod set;
mod strips;
mod sweep;
mod tree;

pub use between::BoxPairs;
pub(crate) use build::Builder;
pub(crate) use grid::Grid;
pub(crate) use join::Join;
pub(crate) use node::{LEAF, Lane, Node};
pub use probe::{Limit, Motion, Probe};
pub(crate) use search::{
    Branches, Growing, LaneTest, Sweeping, Touching, Unordered, for_each_lane, generous,
};
pub(crate) use set::{BoxSet, Entry, Owner};
pub(crate) use strips::Strips;
pub(crate) use tree::BoxTree;
