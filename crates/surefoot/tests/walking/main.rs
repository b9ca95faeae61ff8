//! Bodies that walk in 3D, grouped by situation.

mod allocation;
mod bodies;
mod creases;
mod crouching;
mod lifts;
mod recovery;
mod responses;
mod slopes;
#[path = "../../../../bench/soak/src/soak/mod.rs"]
mod soak;
mod soaking;
mod stage;
mod steps;
mod walls;
