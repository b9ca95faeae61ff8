//! `surefoot view`. `map`, `model` and `sprite` each fill a `canvas`, which `page` frames.

mod art;
mod canvas;
mod findings;
mod map;
mod model;
mod page;
mod raster;
mod roofs;
mod sprite;
mod text;

use std::fs;
use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use surefoot::{Bounds, Collider, World};
use surefoot_assets::sprite::Format;
use surefoot_assets::{ErrorKind, Printable};

use crate::dimension::Dimension;
use crate::level::{LevelFlags, is_model};
use crate::numbers::Numbers;
use crate::output;
use crate::pictures::SheetFlags;
use crate::stage::Stage;
use crate::watched::Watched;
use findings::FindingFlags;
use model::CameraFlags;
use page::Page;

/// Draw the collision geometry of a level or a sprite into a PNG file
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  surefoot view cave.tmx -o cave-collision.png
  surefoot view game.ldtk --level Cave --no-art -o cave.png
  surefoot view hero.aseprite --frame 3 -o hero-mask.png
  surefoot view castle.glb --turn 120 --cut 6 -o ground-floor.png
  surefoot view cave.tmx --box 12,16 --at Spawn --moves moves.txt -o path.png
  surefoot view castle.glb --capsule 0.4,1.8 --at Spawn --leaks -o leaks.png")]
pub struct Args {
    /// A Tiled map or world, an LDtk project, a picture, or a .gltf, .glb, .obj, .x or .3ds file
    file: PathBuf,
    /// The PNG file to write; - is standard output
    #[arg(short, long, value_name = "OUT.png")]
    output: PathBuf,
    /// The most pixels that the level takes, across or down
    #[arg(long, value_name = "PIXELS", default_value_t = 1600, value_parser = clap::value_parser!(u32).range(200..=4096))]
    size: u32,
    /// Show only the box between two corners
    #[arg(long, value_name = "X,Y[,Z],X,Y[,Z]", allow_hyphen_values = true)]
    region: Option<Numbers>,
    /// Leave out a map's own art
    #[arg(long)]
    no_art: bool,
    /// Leave out the names of zones and markers
    #[arg(long)]
    no_labels: bool,
    /// What a picture is [default: a level if it is opaque and has few colours]
    #[arg(long = "as", value_name = "KIND")]
    kind: Option<Kind>,
    /// The frame of a sprite to show, counted from 0
    #[arg(long, value_name = "NUMBER")]
    frame: Option<usize>,
    #[command(flatten)]
    findings: FindingFlags,
    #[command(flatten)]
    camera: CameraFlags,
    #[command(flatten)]
    loading: LevelFlags,
    #[command(flatten)]
    sheet: SheetFlags,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Kind {
    Sprite,
    Level,
}

pub fn run(args: &Args, out: &mut impl Write) -> Result<()> {
    let (output, files) = (&args.output, Watched::default());
    let is_png = output.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png"));
    ensure!(is_png || output == "-", "-o: the name must end in .png, or be - for standard output");
    let page = args.page(&files)?;
    let picture = page.render()?;
    let bytes = picture.encode_png()?;
    if output == "-" {
        return Ok(out.write_all(&bytes)?);
    }
    files.forbid_overwriting(output).context("-o")?;
    fs::write(output, bytes).with_context(|| format!("{}: cannot be written", output.display()))?;
    let (name, width, height) = (output.display(), picture.width(), picture.height());
    let line = format!("{name}: {width} x {height} pixels. {}", page.notes.join(", "));
    Ok(writeln!(out, "{}", Printable(&line))?)
}

impl Args {
    fn page(&self, files: &Watched) -> Result<Page> {
        let (path, flags) = (&*self.file, &self.loading);
        flags.check(path)?;
        ensure!(
            is_model(path) || self.camera == CameraFlags::default(),
            "--turn, --tilt, --cut and --keep-roofs are for 3D files"
        );
        let wants_sprite =
            self.kind == Some(Kind::Sprite) || self.frame.is_some() || self.sheet.grid.is_some();
        let wants_level = self.kind == Some(Kind::Level)
            || self.region.is_some()
            || self.findings.are_wanted()
            || flags.pictures.has_legend();
        let is_picture = Format::of(path).is_some();
        ensure!(
            !wants_sprite || (is_picture && !wants_level),
            "--as sprite, --frame and --grid are for a picture that is not taken as a level"
        );
        if is_picture && !wants_level {
            let whole = flags.pictures.sprite(files, path)?;
            if wants_sprite || !sprite::seems_a_level(&whole) {
                return sprite::page(self, &self.sheet.cut(whole)?);
            }
        }
        if is_model(path) {
            let level = flags.load_model(files, path)?;
            let world = self.world(level.world(), || level.colliders([0.0; 3]))?;
            model::page(self, Stage::of_model(world, level)?)
        } else {
            let level = flags.load_map(files, path)?;
            let world = self.world(level.world(), || level.colliders([0.0; 2]))?;
            map::page(self, Stage::of_map(world, level, files)?)
        }
    }

    /// Where nothing is solid, a picture of the rest helps to choose what should be. A body needs solids.
    fn world<V: Dimension>(
        &self,
        playable: surefoot_assets::Result<World<V>>,
        colliders: impl FnOnce() -> surefoot_assets::Result<Vec<Collider<V>>>,
    ) -> Result<World<V>> {
        match playable {
            Err(error) if error.kind() == ErrorKind::NotInLevel && !self.findings.are_wanted() => {
                output::complain("warning", &error.to_string());
                let mut world = World::new();
                for collider in colliders()? {
                    world.insert(collider)?;
                }
                Ok(world)
            }
            other => Ok(other?),
        }
    }

    fn region<V: Dimension>(&self) -> Result<Option<Bounds<V>>> {
        let Some(numbers) = &self.region else { return Ok(None) };
        let numbers = numbers.exactly(2 * V::AXES).context("--region")?;
        let [a, b] = [0, V::AXES].map(|first| V::from_fn(|axis| numbers[first + axis]));
        ensure!(
            V::all(|axis| a[axis] != b[axis]),
            "--region: its corners must differ on every axis"
        );
        let limit = surefoot::limits::MAX_COORDINATE;
        ensure!(a.abs().max(b.abs()).max_element() <= limit, "--region: it reaches past {limit}");
        Ok(Some(Bounds { min: a.min(b), max: a.max(b) }))
    }
}
