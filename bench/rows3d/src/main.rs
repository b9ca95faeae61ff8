//! The benchmark's 3D rows.

mod build;
mod level;
mod libraries;
mod queries;
mod referee;
mod threads;
mod walk;

use std::process::ExitCode;

use harness::Row;
use level::on_each_level;

const ROWS: &[Row] = &[
    ("mesh/build", |line| on_each_level(line, build::race)),
    ("mesh/memory", |line| on_each_level(line, build::memory)),
    ("mesh/ray", |line| on_each_level(line, queries::rays)),
    ("mesh/ray-embree", |line| on_each_level(line, queries::rays_against_embree)),
    ("mesh/sphere-sweep", |line| on_each_level(line, queries::sphere_sweeps)),
    ("mesh/capsule-sweep", |line| on_each_level(line, queries::capsule_sweeps)),
    ("mesh/overlap", |line| on_each_level(line, queries::overlaps)),
    ("move3/walk", |line| on_each_level(line, walk::walk)),
    ("move3/fast", |line| on_each_level(line, walk::fast)),
    ("threads/two", |line| on_each_level(line, threads::two)),
];

fn main() -> ExitCode {
    harness::run_rows(ROWS)
}
