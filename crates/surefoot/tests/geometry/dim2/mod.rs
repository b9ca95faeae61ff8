//! Two dimensions.

// The reference, and the random scenes that it judges.
mod checks;
mod figures;
mod model;
mod pair_checks;
mod query_checks;
mod reference;

// The tests.
mod bad_input;
mod casts;
mod polygons;
mod rect;
mod seams;
mod shape_pairs;
mod tiles;
mod worlds;
