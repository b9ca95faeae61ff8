//! The soak run over level files. See the benchmark's README.

mod soak;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use soak::{Course, Fault, Surefoot, Tally};
use surefoot_assets::Printable;
use surefoot_assets::scene::Scene;

/// Walks bodies over levels and checks every move. Exits with 1 if it finds a fault.
#[derive(Parser)]
struct Options {
    /// A level, and the height of a person in its units
    #[arg(required = true, value_name = "FILE=HEIGHT", value_parser = parse_level)]
    levels: Vec<(PathBuf, f32)>,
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

fn run(options: &Options) -> Result<Tally> {
    let mut total = Tally::default();
    let moves = options.moves.div_ceil(options.levels.len() as u64);
    for (path, height) in &options.levels {
        let name = Printable(&path.to_string_lossy()).to_string();
        let scene = Scene::load(path)?;
        let triangles = scene.instances().flat_map(|each| scene.triangles(each));
        let triangles: Vec<_> =
            triangles.map(|corners| corners.map(|corner| corner.as_vec3())).collect();
        let mut course = Course::new(&triangles, *height).with_context(|| name.clone())?;
        let mut legs = Surefoot::default();
        let mut tally = Tally::default();
        match options.replay {
            Some(walker) => course.walk(walker, &mut legs, &mut tally, |stride| {
                println!("{stride}");
            }),
            None => tally = course.soak(options.first.into(), moves, &mut legs),
        }
        for Fault { walker, story, .. } in &tally.faults {
            println!("{story}\n  replay: soak '{name}={height}' --replay {walker}");
        }
        println!("{name}: {tally}");
        ensure!(tally.moves > 0, "{name}: a walker has no room to stand");
        total.add(tally);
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
