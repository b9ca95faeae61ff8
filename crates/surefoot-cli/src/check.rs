//! `surefoot check`.

use std::io::Write;
use std::process::ExitCode;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

use crate::dimension::Dimension;
use crate::level::{Level, LevelFlags};
use crate::output::{self, Number, coordinates, counted, joined};
use crate::start::{Start, StartArgs};

/// Find the openings by which a body can get out of a level
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  surefoot check cave.tmx --box 12,16 --at Spawn
  surefoot check castle.glb --capsule 0.4,1.8 --at 0,2,-5 --json

The body may go anywhere that it fits, so open sky is a leak. The exit status is 1 if there is one.")]
pub struct Args {
    #[command(flatten)]
    start: StartArgs,
    /// Print one JSON object, with the moves that replay each leak
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    loading: LevelFlags,
}

#[derive(Serialize)]
struct Report {
    leaks: Vec<LeakReport>,
}

#[derive(Serialize)]
struct LeakReport {
    position: Vec<Number>,
    moves: Vec<Vec<Number>>,
}

pub fn run(args: &Args, out: &mut impl Write) -> Result<ExitCode> {
    let leaks = match args.loading.load(&args.start.level)? {
        Level::Map(level) => find(&args.start.place(level.world()?, |name| level.marker(name))?),
        Level::Mesh(level) => find(&args.start.place(level.world()?, |name| level.marker(name))?),
    }?;
    let status = if leaks.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE };
    // A gate must still fail when the reader of its output has stopped.
    output::unless_closed(print(Report { leaks }, args.json, out))?;
    Ok(status)
}

fn find<V: Dimension>(start: &Start<V>) -> Result<Vec<LeakReport>> {
    let style = ProgressStyle::with_template("{spinner} {human_pos} places reached")?;
    let progress = ProgressBar::no_length().with_style(style);
    let leaks = start.world.find_leaks(start.body, |places| progress.set_position(places as u64));
    progress.finish_and_clear();
    let reports = leaks?.into_iter().map(|leak| LeakReport {
        position: coordinates(leak.position),
        moves: leak.moves.into_iter().map(coordinates).collect(),
    });
    Ok(reports.collect())
}

fn print(report: Report, as_json: bool, out: &mut impl Write) -> Result<()> {
    if as_json {
        output::json_line(out, &report)?;
    } else if report.leaks.is_empty() {
        writeln!(out, "Sealed: the body cannot get out")?;
    } else {
        writeln!(out, "{}", counted(report.leaks.len(), "leak"))?;
        for leak in &report.leaks {
            let place: Vec<_> = leak.position.iter().map(Number::rounded).collect();
            writeln!(out, "  at {}, {} away", joined(&place), counted(leak.moves.len(), "move"))?;
        }
        writeln!(out, "--json gives the moves, which `trace --step 0 --snap 0` replays")?;
    }
    Ok(out.flush()?)
}
