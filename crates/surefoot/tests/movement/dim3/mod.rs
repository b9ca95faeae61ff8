//! Bodies that walk in 3D.

mod allocation;
mod bodies;
mod creases;
mod crouching;
mod lifts;
mod recovery;
mod responses;
mod short_cut;
mod slopes;
#[path = "../../../../../bench/soak/src/dim3/mod.rs"]
mod soak;
mod soaking;
mod stage;
mod steps;
mod walls;
