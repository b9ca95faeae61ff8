//! `pairs/`: move every box, then list all that overlap.

mod ours;
mod peers;
mod scene;

use anyhow::Result;
use harness::{Contender, Line, Race, Workload};

use ours::Ours;
use peers::{Broccoli, DoubleLoop, PackedIndex, Parry, Peer};
use scene::Boxes;
pub use scene::Layout;

pub fn race(line: Line, layout: Layout, count: usize) -> Result<()> {
    // A run has several frames, so that work done only now and then is in its time.
    let (frames, runs) = match count {
        ..=1_000 => (32, 200),
        1_001..=10_000 => (16, 25),
        10_001..=100_000 => (8, 6),
        _ => (3, 3),
    };
    let mut race = Race::new(line, Boxes::new(layout, count, frames), Ours::new)?
        .peer("packed_spatial_index", Peer::<PackedIndex>::new)?
        .peer("parry2d", Peer::<Parry>::new)?
        .peer("broccoli", Peer::<Broccoli>::new)?;
    if count <= 100 {
        race = race.peer("double loop", Peer::<DoubleLoop>::new)?;
    }
    race.best_of(runs)
}

pub fn memory(line: Line) -> Result<()> {
    const COUNT: usize = 1_000_000;
    const WARM_FRAMES: usize = 8;
    let start = Boxes::new(Layout::Uniform, COUNT, WARM_FRAMES);
    let mut moving = start.clone();
    moving.advance();
    let bytes = harness::bytes_held(|| {
        let mut ours = Ours::new(&start)?;
        ours.run(&moving)?;
        Ok((ours.world, ours.pairs))
    })?;
    line.case("1m").print_bytes(bytes as f64 / COUNT as f64, "box");
    Ok(())
}
