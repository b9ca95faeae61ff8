//! `zones/`: move every point, then read which zones each entered and left.

mod ours;
mod peers;
mod scene;

use anyhow::Result;
use harness::{Line, Race};
use surefoot::Travel;

use ours::Ours;
use peers::{RapierSensors, Rstar};
use scene::Zones;

const FRAMES: usize = 8;

pub fn teleported(line: Line, points: usize, moving_zones: usize) -> Result<()> {
    let (frames, runs) = if points > 10_000 { (FRAMES / 2, 4) } else { (FRAMES, 12) };
    Race::new(line, Zones::new(points, moving_zones, frames), |zones| {
        Ours::new(zones, Travel::Teleport)
    })?
    .peer("rapier2d sensors", RapierSensors::new)?
    .peer("rstar with geo", Rstar::new)?
    .best_of(runs)
}

/// No peer sweeps, so this has no target. The peer is here to check the events.
pub fn swept(line: Line, points: usize) -> Result<()> {
    Race::new(line.case("10k"), Zones::new(points, 0, FRAMES), |zones| {
        Ours::new(zones, Travel::Swept)
    })?
    .peer("rstar with geo, unswept", Rstar::new)?
    .best_of(12)
}
