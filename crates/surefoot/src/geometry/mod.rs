//! Tests between two convex pieces, in `f64`. Every shape is made of such pieces.

mod aligned;
mod convex;
mod escape;

pub use convex::{Convex, Core, Facet, Hull, Separation, Slack, Strike};
pub(crate) use escape::{Obstruction, escape};
