//! Finding boxes quickly, in any number of dimensions.

mod buckets;
mod build;
mod join;
mod node;
mod probe;
mod search;
mod set;
mod strips;
mod sweep;
mod tree;

pub(crate) use join::Join;
pub use probe::{Limit, Motion, Probe};
pub(crate) use set::BoxSet;
pub(crate) use strips::Strips;
pub(crate) use tree::BoxTree;
