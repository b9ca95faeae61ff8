//! Loads a level of either dimension, as the flags say.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use surefoot_assets::scene::{Format, Options};
use surefoot_assets::{
    Choice, Disk, Files, Level2, Level3, Selector, load_2d_levels, load_3d_from, sprite,
};

use crate::flags::{ChoiceFlags, RuleFlags};
use crate::output;
use crate::pictures::PictureFlags;

const MODEL_ENDINGS: &str = ".gltf, .glb, .obj, .x, .3ds or .fbx";

pub enum Level {
    Map(Level2),
    Mesh(Level3),
}

#[derive(clap::Args, Default)]
pub struct LevelFlags {
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    choice: ChoiceFlags,
    #[command(flatten)]
    model: ModelFlags,
    #[command(flatten)]
    pub pictures: PictureFlags,
}

#[derive(clap::Args, Default, PartialEq)]
#[command(next_help_heading = "3D files")]
struct ModelFlags {
    /// Take all that is solid from this second file
    #[arg(long, value_name = "FILE")]
    collision: Option<PathBuf>,
    /// Multiply every length: 0.0254 turns inches into metres
    #[arg(long, value_name = "FACTOR", allow_hyphen_values = true)]
    scale: Option<f64>,
    /// Keep the file's own axes, instead of right-handed ones with y up
    #[arg(long)]
    keep_axes: bool,
    /// Read this scene of a glTF level, counted from 0, instead of its default one
    #[arg(long, value_name = "NUMBER")]
    scene: Option<usize>,
}

impl LevelFlags {
    /// Refuses the flags that do not suit the file.
    pub fn check(&self, path: &Path) -> Result<()> {
        self.pictures.check(path)?;
        let (is_picture, is_model) =
            (sprite::Format::of(path).is_some(), Format::of(path).is_some());
        ensure!(
            self.rules == RuleFlags::default() || !is_picture,
            "--solid, --one-way, --zone, --ignore and --no-default-rules are for maps and 3D files. \
             For a picture use --colour, as in --colour black=solid"
        );
        ensure!(
            self.choice == ChoiceFlags::default() || !(is_picture || is_model),
            "--world, --depth and --level are for LDtk projects and Tiled worlds"
        );
        ensure!(
            self.model == ModelFlags::default() || is_model,
            "--collision, --scale, --keep-axes and --scene are for 3D files, whose names end in \
             {MODEL_ENDINGS}"
        );
        ensure!(
            cfg!(feature = "fbx") || Format::of(path) != Some(Format::Fbx),
            "{}: this program was built without FBX. Build or install it with --features fbx",
            path.display()
        );
        Ok(())
    }

    /// Also warns of rules that pick nothing.
    pub fn load(&self, path: &Path) -> Result<Level> {
        Ok(if is_model(path) {
            Level::Mesh(self.load_model(&Disk, path)?)
        } else {
            Level::Map(self.load_map(&Disk, path)?)
        })
    }

    pub fn load_model(&self, files: &dyn Files, path: &Path) -> Result<Level3> {
        self.check(path)?;
        let level = self.model.load(files, path)?.with_rules(self.rules.rules());
        level.unused_selectors().for_each(warn_of_unused);
        Ok(level)
    }

    pub fn load_map(&self, files: &dyn Files, path: &Path) -> Result<Level2> {
        self.check(path)?;
        let level = if sprite::Format::of(path).is_some() {
            self.pictures.level(files, path)?
        } else {
            load_2d_levels(files, path, &self.choice.choice())
                .map_err(|error| with_other_formats(error, path))?
        };
        let level = self.pictures.shape_tiles(files, level.with_rules(self.rules.rules()))?;
        level.unused_selectors().for_each(warn_of_unused);
        Ok(level)
    }

    /// All of the project that `level` came from, if no flag but only the defaults left some out.
    pub fn whole_project(&self, level: &Level2) -> Result<Option<Level2>> {
        if level.left_out == 0 || self.choice != ChoiceFlags::default() {
            return Ok(None);
        }
        let whole = load_2d_levels(&Disk, &level.file, &Choice::everything())?;
        Ok(Some(whole.with_rules(level.rules.clone())))
    }
}

impl ModelFlags {
    fn load(&self, files: &dyn Files, path: &Path) -> Result<Level3> {
        let load = |path, gltf_scene| {
            let options =
                Options { scale: self.scale.unwrap_or(1.0), keep_axes: self.keep_axes, gltf_scene };
            load_3d_from(files, path, &options)
        };
        let level = load(path, self.scene)?;
        Ok(match &self.collision {
            Some(second) => level.with_collision(load(second, None)?),
            None => level,
        })
    }
}

pub fn is_model(path: &Path) -> bool {
    Format::of(path).is_some()
}

/// A file of no known kind is read as a map, which it may not be meant to be.
fn with_other_formats(error: surefoot_assets::Error, path: &Path) -> anyhow::Error {
    let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
    if ["stl", "ply", "dae", "blend", "usd", "usdz"].iter().any(|other| ending == *other) {
        return anyhow!(
            "{}: this format is not read. Export it as {MODEL_ENDINGS}",
            path.display()
        );
    }
    error.into()
}

fn warn_of_unused(selector: &Selector) {
    output::complain("warning", &format!("{selector} picks nothing in this level"));
}
