//! Moving bodies through 2D worlds, and the zones that they cross.

mod corners;
mod crowds;
mod feelers;
mod hillsides;
mod hits;
mod one_way;
mod precision;
mod random_level;
mod random_solids;
mod random_walks;
mod random_zones;
mod recovery;
mod reference;
mod responses;
mod seams;
mod slopes;
#[path = "../../../../../bench/soak/src/dim2/mod.rs"]
mod soak;
mod soaking;
mod solids;
mod speed;
mod stage;
mod steps;
mod whole_pixels;
mod zones;
