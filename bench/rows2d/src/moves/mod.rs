//! `move2/`: characters that move and slide.

mod crowd;
mod level;
mod ours;
mod platformer;
mod rapier;

use anyhow::Result;
use harness::{Line, Race};

use crowd::{Crowd, Jostling};
use ours::{OurCrowd, OurRunners};
use platformer::{Platformer, Playing};
use rapier::{RapierCrowd, RapierRunners};

const TICK: f32 = 1.0 / 60.0;

pub fn tiles(line: Line) -> Result<()> {
    platformer(line, Platformer::on_blocks())
}

pub fn slopes(line: Line) -> Result<()> {
    platformer(line, Platformer::on_hills())
}

fn platformer(line: Line, game: Platformer) -> Result<()> {
    Race::new(line, game, Playing::<OurRunners>::new)?
        .peer("rapier2d", Playing::<RapierRunners>::new)?
        .best_of(15)
}

pub fn crowd(line: Line) -> Result<()> {
    Race::new(line, Crowd::new(), Jostling::<OurCrowd>::new)?
        .peer("rapier2d", Jostling::<RapierCrowd>::new)?
        .best_of(8)
}
