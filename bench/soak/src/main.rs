//! The soak run over level files. See the benchmark's README.

mod dim2;
mod dim3;
mod maps;
mod run;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::{ArgGroup, Parser};
use run::{Soak, Surefoot, Tally};
use surefoot::Space;
use surefoot_assets::scene::Scene;
use surefoot_assets::{Printable, load_2d};

/// Walks bodies over levels and checks every move. Exits with 1 if it finds a fault.
#[derive(Parser)]
#[command(group = ArgGroup::new("what").required(true).multiple(true))]
struct Options {
    /// A 3D level, and the height of a person in its units
    #[arg(group = "what", value_name = "FILE=HEIGHT", value_parser = parse_level)]
    levels: Vec<(PathBuf, f32)>,
    /// The same for a 2D map
    #[arg(long = "map", group = "what", value_name = "FILE=HEIGHT", value_parser = parse_level)]
    maps: Vec<(PathBuf, f32)>,
    /// The generated 2D maps with these seeds
    #[arg(long, group = "what", value_name = "SEED", num_args = 1..)]
    generated: Vec<u64>,
    /// Moves in all, shared evenly among the levels
    #[arg(long, default_value_t = 10_000_000)]
    moves: u64,
    /// The number of each level's first walker. Others give other walks
    #[arg(long, default_value_t = 0)]
    first: u32,
    /// Run only this walker, and print each of its moves
    #[arg(long, value_name = "WALKER")]
    replay: Option<u64>,
}

fn parse_level(text: &str) -> Result<(PathBuf, f32)> {
    let (path, height) = text.rsplit_once('=').context("expected FILE=HEIGHT")?;
    let height = height.parse()?;
    ensure!((1e-3..=1e6).contains(&height), "the height must be from 0.001 to 1000000");
    Ok((path.into(), height))
}

/// `name` is the arguments that choose this level.
fn soak<V: Space>(options: &Options, name: &str, mut course: impl Soak<V>) -> Result<Tally> {
    let count = options.levels.len() + options.maps.len() + options.generated.len();
    let (mut legs, mut tally) = (Surefoot::default(), Tally::default());
    match options.replay {
        Some(walker) => course.walk(walker, &mut legs, &mut tally, |event| println!("{event}")),
        None => {
            let moves = options.moves.div_ceil(count as u64);
            tally = course.soak(options.first.into(), moves, &mut legs);
        }
    }
    for fault in &tally.faults {
        println!("{}\n  replay: soak {name} --replay {}", fault.story, fault.walker);
    }
    println!("{name}: {tally}");
    ensure!(tally.moves > 0 || options.replay.is_some(), "{name}: a walker has no room to stand");
    Ok(tally)
}

fn run(options: &Options) -> Result<Tally> {
    let mut total = Tally::default();
    let name = |path: &Path, height| format!("'{}={height}'", Printable(&path.to_string_lossy()));
    for (path, height) in &options.levels {
        let (name, scene) = (name(path, height), Scene::load(path)?);
        let triangles = scene.instances().flat_map(|each| scene.triangles(each));
        let triangles: Vec<_> =
            triangles.map(|corners| corners.map(|corner| corner.as_vec3())).collect();
        let course = dim3::Course::new(&triangles, *height).with_context(|| name.clone())?;
        total.add(soak(options, &name, course)?);
    }
    for (path, height) in &options.maps {
        let (name, level) = (format!("--map {}", name(path, height)), load_2d(path)?);
        let (world, drawing) = (level.world()?, maps::draw(&level).with_context(|| name.clone())?);
        total.add(soak(options, &name, dim2::Course::new(world, drawing, *height))?);
    }
    for &seed in &options.generated {
        total.add(soak(options, &format!("--generated {seed}"), dim2::Course::generated(seed))?);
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
