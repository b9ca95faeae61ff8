//! `query2/`: rays and box overlaps among resting shapes.

mod box2d;
mod ours;
mod rapier;
mod referee;
mod scene;

use anyhow::Result;
use harness::{Line, Race};

use box2d::Box2d;
use ours::Ours;
use rapier::Rapier;
use scene::{Asker, Overlaps, Rays};

const RUNS: usize = 25;

pub fn rays(line: Line) -> Result<()> {
    Race::new(line, Rays::new(), |rays| Asker::<Ours>::new(&rays.field))?
        .peer("rapier2d", |rays| Asker::<Rapier>::new(&rays.field))?
        .peer("Box2D", |rays| Asker::<Box2d>::new(&rays.field))?
        .best_of(RUNS)
}

pub fn overlaps(line: Line) -> Result<()> {
    Race::new(line, Overlaps::new(), |boxes| Asker::<Ours>::new(&boxes.field))?
        .peer("rapier2d", |boxes| Asker::<Rapier>::new(&boxes.field))?
        .peer("Box2D", |boxes| Asker::<Box2d>::new(&boxes.field))?
        .best_of(RUNS)
}
