//! The `mesh/` rows that query a level.

mod casts;
mod overlaps;

use std::rc::Rc;

use anyhow::Result;
use harness::{Line, Race};

use crate::level::{Capsule, Level};
use crate::libraries::{Box3d, Embree, Jolt, Ours, Parry};
pub use casts::{Casts, Hits, Path};
use casts::{RayCaster, Sweeper};
use overlaps::{Overlaps, Prober};

const RUNS: usize = 8;
const RAYS: [(&str, Path); 2] = [("3 m", Path::Random(3.0)), ("200 m", Path::Random(200.0))];
const SWEEPS: [(&str, Path); 2] = [("one frame", Path::Stride), ("20 m", Path::Random(20.0))];
const RAYS_A_RUN: usize = 20_000;
const SWEEPS_A_RUN: usize = 5_000;

pub fn rays(line: Line, level: &Rc<Level>) -> Result<()> {
    for (name, path) in RAYS {
        Race::new(
            line.case(name),
            Casts::new(level, Capsule::POINT, path, RAYS_A_RUN),
            RayCaster::<Ours>::new,
        )?
        .peer("Jolt", RayCaster::<Jolt>::new)?
        .peer("Box3D", RayCaster::<Box3d>::new)?
        .peer("parry3d", RayCaster::<Parry>::new)?
        .best_of(RUNS)?;
    }
    Ok(())
}

pub fn rays_against_embree(line: Line, level: &Rc<Level>) -> Result<()> {
    for (name, path) in RAYS {
        Race::new(
            line.case(name),
            Casts::new(level, Capsule::POINT, path, RAYS_A_RUN),
            RayCaster::<Ours>::new,
        )?
        .peer_if(Embree::is_installed, "Embree", RayCaster::<Embree>::new)?
        .best_of(RUNS)?;
    }
    Ok(())
}

pub fn sphere_sweeps(line: Line, level: &Rc<Level>) -> Result<()> {
    sweeps(line, level, Capsule::BALL)
}

pub fn capsule_sweeps(line: Line, level: &Rc<Level>) -> Result<()> {
    sweeps(line, level, Capsule::BODY)
}

fn sweeps(line: Line, level: &Rc<Level>, shape: Capsule) -> Result<()> {
    for (name, path) in SWEEPS {
        Race::new(
            line.case(name),
            Casts::new(level, shape, path, SWEEPS_A_RUN),
            Sweeper::<Ours>::new,
        )?
        .peer("Jolt", Sweeper::<Jolt>::new)?
        .peer("Box3D", Sweeper::<Box3d>::new)?
        .peer("parry3d", Sweeper::<Parry>::new)?
        .best_of(RUNS)?;
    }
    Ok(())
}

pub fn overlaps(line: Line, level: &Rc<Level>) -> Result<()> {
    Race::new(line, Overlaps::new(level), Prober::<Ours>::new)?
        .peer("Jolt", Prober::<Jolt>::new)?
        .peer("Box3D", Prober::<Box3d>::new)?
        .peer("parry3d", Prober::<Parry>::new)?
        .best_of(RUNS)
}
