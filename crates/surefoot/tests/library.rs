//! The library's tests, as one program: each would otherwise compile the generic code again.
//!
//! `SUREFOOT_EFFORT=100 cargo test --release` tries 100 times as many seeds in most random tests.

mod allocations;
mod drawing;
mod geometry;
mod leaks;
mod masks;
mod movement;
mod multiplayer;
mod probes;
mod rollback;
#[path = "../../../bench/soak/src/run/mod.rs"]
mod run;
mod support;
