//! `surefoot trace`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result};
use serde::Serialize;
use surefoot::{Crossing, Hit, Hits, IVec2, Label, Part, Target, World, ZoneEvent};

use crate::dimension::Dimension;
use crate::flags::MoverFlags;
use crate::level::{Level, LevelFlags};
use crate::moves::Moves;
use crate::numbers::Numbers;
use crate::output::{self, Number, coordinates};
use crate::start::{Start, StartArgs};

/// Replay one displacement a line, and print a line of JSON for each
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  surefoot trace cave.tmx --box 12,16 --at 40,96 --moves moves.txt
  echo 0 500 | surefoot trace cave.tmx --circle 8 --at -32,0 --moves -
  surefoot trace town.tmx --box 12,12 --at 80,64 --moves walk.txt --top-down --solid layer:Trees
  surefoot trace game.ldtk --box 12,16 --at Player --moves moves.txt --level Cave
  surefoot trace cave.png --box 4,6 --at yellow --moves walk.txt --colour red=lava
  surefoot trace castle.x --collision walls.x --capsule 0.4,1.8 --at 0,2,-5 --moves walk.txt")]
pub struct Args {
    #[command(flatten)]
    start: StartArgs,
    /// One displacement a line, its numbers separated by spaces or commas; - is standard input
    #[arg(long, value_name = "FILE")]
    moves: PathBuf,
    #[command(flatten)]
    mover: MoverFlags,
    #[command(flatten)]
    loading: LevelFlags,
}

pub fn run(args: &Args, out: &mut impl Write) -> Result<()> {
    match args.loading.load(&args.start.level)? {
        Level::Map(level) => {
            let start = args.start.place(level.world()?, |name| level.marker(name))?;
            let is_slanted = level.grids().any(|(_, grid)| grid.lattice.is_slanted());
            let cell_of = |target: Target| match target.part {
                Part::Cell(cell) if !is_slanted => Some(cell),
                _ => level.cell(target),
            };
            replay(args, start, &cell_of, out)
        }
        Level::Mesh(level) => replay(
            args,
            args.start.place(level.world()?, |name| level.marker(name))?,
            &|_| None,
            out,
        ),
    }
}

/// The editor's column and row of a cell that was hit.
type CellOf<'a> = &'a dyn Fn(Target) -> Option<IVec2>;

fn replay<V: Dimension>(
    args: &Args,
    Start { mut world, body }: Start<V>,
    cell_of: CellOf<'_>,
    out: &mut impl Write,
) -> Result<()> {
    let mover = args.mover.mover::<V>()?;
    let mut hits = Hits::new();
    let mut step = |numbers: Numbers| -> Result<Step> {
        let moved = world.move_with_hits(body, numbers.vector::<V>()?, &mover, &mut hits)?;
        let recovery = Some(moved.recovery).filter(|&way| way != V::ZERO);
        if let Some(way) = recovery {
            let news =
                format!("the body was inside a solid, and was moved out by {}", output::place(way));
            output::complain("warning", &news);
        }
        Ok(Step {
            position: coordinates(world.feet(body)?),
            grounded: moved.grounded(),
            recovery: recovery.map(coordinates),
            hits: hits.iter().map(|hit| HitReport::new(hit, &world, cell_of)).collect(),
            events: world.drain_events().map(EventReport::new).collect(),
        })
    };
    let mut moves = Moves::open(&args.moves)?;
    while let Some(numbers) = moves.next(out)? {
        output::json_line(out, &step(numbers).with_context(|| moves.place())?)?;
    }
    Ok(())
}

#[derive(Serialize)]
struct Step {
    position: Vec<Number>,
    grounded: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    recovery: Option<Vec<Number>>,
    hits: Vec<HitReport>,
    events: Vec<EventReport>,
}

#[derive(Serialize)]
struct HitReport {
    normal: Vec<Number>,
    point: Vec<Number>,
    tag: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    cell: Option<[i32; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pixel: Option<[i32; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    triangle: Option<u32>,
    #[serde(skip_serializing_if = "String::is_empty")]
    material: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    name: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    class: String,
}

impl HitReport {
    fn new<V: Dimension>(hit: &Hit<V>, world: &World<V>, cell_of: CellOf<'_>) -> Self {
        let (name, class) = name_and_class(world.label(hit.target));
        Self {
            normal: coordinates(hit.normal),
            point: coordinates(hit.point),
            tag: hit.target.tag,
            cell: cell_of(hit.target).map(Into::into),
            pixel: match hit.target.part {
                Part::Pixel(pixel) => Some(pixel.into()),
                _ => None,
            },
            triangle: match hit.target.part {
                Part::Triangle(triangle) => Some(triangle),
                _ => None,
            },
            material: V::material(world, hit.target).unwrap_or_default().into(),
            name,
            class,
        }
    }
}

#[derive(Serialize)]
struct EventReport {
    kind: &'static str,
    zone: String,
    fraction: Number,
    #[serde(skip_serializing_if = "String::is_empty")]
    class: String,
}

impl EventReport {
    fn new(event: ZoneEvent) -> Self {
        let (zone, class) = name_and_class(event.label());
        Self {
            kind: match event.kind {
                Crossing::Enter => "enter",
                Crossing::Exit => "exit",
            },
            zone,
            fraction: Number(event.fraction),
            class,
        }
    }
}

fn name_and_class(label: Option<&Label>) -> (String, String) {
    let both = label.map(|label| (label.name.clone(), label.class.clone()));
    both.unwrap_or_default()
}
