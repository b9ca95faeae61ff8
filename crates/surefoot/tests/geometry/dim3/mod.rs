//! Three dimensions.

// The reference, and the random scenes that it judges.
mod checks;
mod figures;
mod model;
mod reference;

// The tests.
mod bad_input;
mod casts;
mod hulls;
mod meshes;
mod rotations;
mod shape_pairs;
mod worlds;
