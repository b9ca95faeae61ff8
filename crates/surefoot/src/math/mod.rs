//! Vectors, boxes and rotations in any number of dimensions.

mod bounds;
mod each;
mod rotation;
mod vector;

pub use bounds::Bounds;
pub(crate) use each::Each;
pub(crate) use rotation::sin_cos;
pub use rotation::{Pose, Rotation};
pub use vector::Vector;
pub(crate) use vector::{Direction, larger, round_towards, smaller};
