//! `surefoot check`.

mod progress;
mod report;

use std::io::Write;
use std::process::ExitCode;

use anyhow::{Context, Result, anyhow};
use surefoot::{Filter, Gait, Placed, World};

use crate::dimension::Dimension;
use crate::flags::MoverFlags;
use crate::level::{Level, LevelFlags};
use crate::numbers::Numbers;
use crate::output::{self, coordinates};
use crate::stage::solid_bounds;
use crate::start::{Start, StartArgs, ensure_inside};
use report::{Report, place};

/// Find where a body can get out of a level, be trapped, or meet what is not drawn
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  surefoot check cave.tmx --box 12,16 --at Spawn
  surefoot check hills.tmx --box 12,16 --at Spawn --jump 50,80
  surefoot check castle.glb --capsule 0.4,1.8 --at 0,2,-5 --json
  surefoot check castle.x --collision walls.x --capsule 0.4,1.8 --at 0,2,-5 --walk --strict

The body may go anywhere that it fits, so open sky is a leak. With --walk or --jump it goes on foot,
and pits and unreached zones are listed too. The exit status is 1 if there is a leak.")]
pub struct Args {
    /// Only walk and fall, for a level that is open to the sky
    #[arg(long, conflicts_with = "top_down")]
    walk: bool,
    /// Walk, fall, and jump this high and this far over level ground
    #[arg(long, value_name = "HEIGHT,DISTANCE", allow_hyphen_values = true)]
    #[arg(conflicts_with = "top_down")]
    jump: Option<Numbers>,
    /// Exit with 1 for a pit, an unreached zone, a secret passage or an invisible wall too
    #[arg(long)]
    strict: bool,
    /// Print one JSON object, with the moves that replay each leak and pit
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    start: StartArgs,
    #[command(flatten)]
    mover: MoverFlags,
    #[command(flatten)]
    loading: LevelFlags,
}

pub fn run(args: &Args, out: &mut impl Write) -> Result<ExitCode> {
    let report = match args.loading.load(&args.start.level)? {
        Level::Map(level) => {
            check(args, args.start.place(level.world()?, |name| level.marker(name))?, None)
        }
        Level::Mesh(level) => {
            let start = args.start.place(level.world()?, |name| level.marker(name))?;
            check(args, start, level.drawn_world()?)
        }
    }?;
    let fails = report.has_leaks() || (args.strict && report.has_remarks());
    // A gate must still fail when the reader of its output has stopped.
    output::unless_closed(report.print(args.json, out))?;
    Ok(if fails { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}

impl Args {
    fn gait<V: Dimension>(&self) -> Result<Option<Gait<V>>> {
        let mover = self.mover.mover::<V>()?;
        if let Some(jump) = &self.jump {
            let jump = jump.exactly(2).context("--jump takes a height and a distance")?;
            return Ok(Some(Gait::jumping(mover, jump[0], jump[1])));
        }
        if !self.walk && mover != V::WALKER && mover != V::FLOATER {
            output::complain("warning", "--step, --snap and --slope need --walk or --jump");
        }
        Ok(self.walk.then_some(Gait::walking(mover)))
    }
}

fn check<V: Dimension>(args: &Args, start: Start<V>, drawn: Option<World<V>>) -> Result<Report> {
    let (gait, Start { world, body }) = (args.gait()?, &start);
    ensure_inside(world, *body, gait.is_some())?;
    let level = solid_bounds(world)?;
    let found = progress::showing("Searching", |progress| match &gait {
        Some(gait) => {
            world.explore(*body, gait, progress).map(|it| Report::on_foot(it, world, level))
        }
        None => world.find_leaks(*body, progress).map(|it| Report::of_leaks(it, level)),
    });
    let mut report = found.map_err(|error| with_free_start(error, &start))?;
    if let Some(drawn) = &drawn {
        let found = progress::showing("Comparing", |progress| {
            world.find_disagreements(*body, drawn, gait.as_ref(), progress)
        });
        // The leaks are what a gate needs, so they are not lost with it.
        match found {
            Ok(found) => report.add_disagreements(&found, drawn, world),
            Err(error) if args.strict => return Err(error).context(NOT_COMPARED),
            Err(error) => output::complain("warning", &format!("{NOT_COMPARED}: {error}")),
        }
    }
    Ok(report)
}

const NOT_COMPARED: &str = "what is drawn was not compared with what is solid";

/// Adds a place to try, if the body starts inside something.
fn with_free_start<V: Dimension>(error: surefoot::Error, start: &Start<V>) -> anyhow::Error {
    match free_start(start) {
        Some(feet) => {
            anyhow!("{error}. There is room for it at --at {}", place(&coordinates(feet)))
        }
        None => error.into(),
    }
}

/// The nearest place above or beside it. The shortest way out of a floor may be under the level,
/// and that out of a wall may be outside it.
fn free_start<V: Dimension>(Start { world, body }: &Start<V>) -> Option<V> {
    let (shape, position) = (world.shape(*body).ok()?, world.position(*body).ok()?);
    let (stride, level) = (world.bounds(*body).ok()?.size()[1] / 8.0, solid_bounds(world).ok()?);
    let others = Filter::SOLIDS.except(*body);
    let is_free = |shape: &Placed<V>| world.any_overlapping(shape, others) == Ok(false);
    if is_free(&shape.clone().at(position)) {
        return None;
    }
    let sideways = [0, 2].into_iter().filter(|&axis| axis < V::AXES);
    let sideways = sideways.flat_map(|axis| [1.0, -1.0].map(|sign| V::along(axis, sign)));
    let ways: Vec<V> = [V::UP].into_iter().chain(sideways).collect();
    let mut tries =
        (1..=u8::MAX).flat_map(|steps| ways.iter().map(move |&way| (way, f32::from(steps))));
    tries.find_map(|(way, steps)| {
        let there = shape.clone().at(position + way * (stride * steps));
        if !((way == V::UP || level.contains_point(there.position)) && is_free(&there)) {
            return None;
        }
        let back =
            world.cast_shape(&there, way * -stride, others).ok()?.map_or(0.0, |hit| hit.fraction);
        // A little farther, so that there is still room once the numbers are rounded.
        Some(world.feet(*body).ok()? + way * (stride * (steps - back) + 0.01))
    })
}
