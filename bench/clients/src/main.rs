//! The referee's trial on level files. See the benchmark's README.

mod clients;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use clients::{Arena, Conduct, Dimension, Tally};
use surefoot::{Mover, Mover2, Mover3, World};
use surefoot_assets::{Printable, load_2d, load_3d};

/// A level, and the height of a person in its units.
type Level = (PathBuf, f32);

/// Has simulated clients report to the referee. Exits with 1 if an honest one is refused, or a
/// cheat is missed. HEIGHT is that of a person in the level's units.
#[derive(Parser)]
#[command(arg_required_else_help = true)]
struct Options {
    /// A 2D map that is seen from the side
    #[arg(long, value_name = "FILE=HEIGHT", value_parser = parse_level)]
    side: Vec<Level>,
    /// A 2D map that is seen from above
    #[arg(long, value_name = "FILE=HEIGHT", value_parser = parse_level)]
    above: Vec<Level>,
    /// A 3D level
    #[arg(long, value_name = "FILE=HEIGHT", value_parser = parse_level)]
    mesh: Vec<Level>,
    /// Honest reports in all, shared evenly among the levels
    #[arg(long, default_value_t = 1_000_000)]
    reports: u64,
    /// Clients that try each cheat on each level
    #[arg(long, default_value_t = 40)]
    cheats: u32,
    /// The number of each level's first client. Others give other games
    #[arg(long, default_value_t = 0)]
    first: u32,
}

fn parse_level(text: &str) -> Result<Level> {
    let (path, height) = text.rsplit_once('=').context("expected FILE=HEIGHT")?;
    let height = height.parse()?;
    ensure!((1e-3..=1e6).contains(&height), "the height must be from 0.001 to 1000000");
    Ok((path.into(), height))
}

fn try_level<V: Dimension>(
    options: &Options,
    (path, height): &Level,
    (level, mover): (World<V>, Mover<V>),
    total: &mut Tally,
) -> Result<()> {
    let name = Printable(&path.to_string_lossy()).to_string();
    let levels = options.side.len() + options.above.len() + options.mesh.len();
    let arena = Arena::new(level, mover, *height);
    let (first, mut tally) = (u64::from(options.first), Tally::default());
    arena.play_honestly(first, options.reports.div_ceil(levels as u64), &mut tally);
    ensure!(tally.reports > 0, "{name}: a player has no room to stand");
    for conduct in Conduct::CHEATS {
        arena.play(conduct, first..first + u64::from(options.cheats), &mut tally);
    }
    tally.faults.iter().for_each(|fault| println!("  {fault}"));
    println!("{name}: {tally}");
    total.add(tally);
    Ok(())
}

fn run(options: &Options) -> Result<Tally> {
    let mut total = Tally::default();
    for (maps, mover) in
        [(&options.side, Mover2::platformer()), (&options.above, Mover2::top_down())]
    {
        for map in maps {
            try_level(options, map, (load_2d(&map.0)?.world()?, mover), &mut total)?;
        }
    }
    for mesh in &options.mesh {
        try_level(options, mesh, (load_3d(&mesh.0)?.world()?, Mover3::walker()), &mut total)?;
    }
    println!("in all: {total}");
    Ok(total)
}

fn main() -> ExitCode {
    match run(&Options::parse()) {
        Ok(total) => ExitCode::from(u8::from(!total.faults.is_empty())),
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::from(2)
        }
    }
}
