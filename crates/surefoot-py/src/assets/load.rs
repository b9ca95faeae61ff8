//! Loading levels.

use std::path::PathBuf;

use pyo3::exceptions::PyUserWarning;
use pyo3::prelude::*;
use surefoot_assets::picture::Legend;
use surefoot_assets::scene::Options;
use surefoot_assets::{Choice, Disk, Selector, load_2d_levels, load_3d_from, load_sprite};

use super::Level;
use super::choices::{CHOICE_KEYWORDS, RuleKeywords, narrow};
use crate::args::{Any, arg, read};
use crate::dimension::Either;
use crate::errors::Result;
use crate::keywords::{Keywords, for_each_keyword, unknown_keyword};

/// One set of rules may serve many levels, so a selector that picks nothing is no error.
fn warn_of<'a>(py: Python, unused: impl Iterator<Item = &'a Selector>) -> Result<()> {
    for selector in unused {
        let message =
            format!("the selector {:?} picks nothing in this level", selector.to_string());
        py.import("warnings")?.call_method1("warn", (message, py.get_type::<PyUserWarning>()))?;
    }
    Ok(())
}

/// Loads a Tiled map or world, an LDtk project, or a colour-coded picture.
///
/// The usual markings say what is solid. The options are:
///
/// solid, one_way, zone, ignore: a selector such as "layer:Walls" or "class:ladder", or a list of them.
///     One that picks nothing gives a warning.
/// markings: False leaves the usual markings out.
/// world_name, depth, levels: which of a project's levels to take.
/// tile_pixels: True shapes a Tiled map's tiles by their opaque pixels.
/// legend, tolerance: for a picture, "solid", "one-way", "empty" or a zone's name by colour,
///     as in {"ff8000": "lava"}, and how far a channel may be from one.
/// number: goes into every collider's key. Give each level that shares a world its own.
#[pyfunction]
#[pyo3(signature = (path, **options))]
pub fn load_2d(py: Python, path: &Any, options: Option<&Keywords>) -> Result<Level> {
    const OWN: &[&str] = &["legend", "tolerance", "tile_pixels", "number"];
    let (path, mut rules, mut choice) =
        (arg!(path: PathBuf), RuleKeywords::default(), Choice::default());
    let (mut legend, mut tolerance, mut has_tile_pixels, mut number) =
        (None::<Legend>, None, false, 0);
    for_each_keyword(options, |keyword, value| {
        match keyword {
            "legend" => legend = Some(read(value)?),
            "tolerance" => tolerance = Some(read(value)?),
            "tile_pixels" => has_tile_pixels = read(value)?,
            "number" => number = read(value)?,
            _ if narrow(&mut choice, keyword, value)? || rules.take(keyword, value)? => {}
            _ => unknown_keyword(&[OWN, CHOICE_KEYWORDS, RuleKeywords::KEYWORDS])?,
        }
        Ok(())
    })?;
    if let Some(tolerance) = tolerance {
        legend = Some(legend.unwrap_or_default().tolerance(tolerance));
    }
    let mut level = py.detach(|| {
        let level = match &legend {
            Some(legend) => load_sprite(&path)?.level(legend)?,
            None => load_2d_levels(&Disk, &path, &choice)?,
        };
        let level = level.with_rules(rules.rules());
        if has_tile_pixels { level.with_tile_pixels(&Disk) } else { Ok(level) }
    })?;
    level.number = number;
    warn_of(py, level.unused_selectors())?;
    Ok(Level(Either::Two(level)))
}

/// Loads a glTF, OBJ, .x or .3ds file.
///
/// The options are `solid`, `one_way`, `zone`, `ignore`, `markings` and `number`, as for `load_2d`, and:
///
/// collision: a second file, from which all that is solid comes.
/// scale: multiplies every length. 0.0254 turns inches into metres.
/// keep_axes: True leaves the file's own axes, instead of right-handed with y up.
/// gltf_scene: which of a glTF file's scenes to read.
#[pyfunction]
#[pyo3(signature = (path, **options))]
pub fn load_3d(py: Python, path: &Any, options: Option<&Keywords>) -> Result<Level> {
    const OWN: &[&str] = &["collision", "scale", "keep_axes", "gltf_scene", "number"];
    let (path, mut rules, mut reading) =
        (arg!(path: PathBuf), RuleKeywords::default(), Options::default());
    let (mut collision, mut number) = (None::<PathBuf>, 0);
    for_each_keyword(options, |keyword, value| {
        match keyword {
            "collision" => collision = Some(read(value)?),
            "scale" => reading.scale = read(value)?,
            "keep_axes" => reading.keep_axes = read(value)?,
            "gltf_scene" => reading.gltf_scene = Some(read(value)?),
            "number" => number = read(value)?,
            _ if rules.take(keyword, value)? => {}
            _ => unknown_keyword(&[OWN, RuleKeywords::KEYWORDS])?,
        }
        Ok(())
    })?;
    let mut level = py.detach(|| {
        let level = load_3d_from(&Disk, &path, &reading)?.with_rules(rules.rules());
        match &collision {
            Some(path) => {
                load_3d_from(&Disk, path, &reading).map(|second| level.with_collision(second))
            }
            None => Ok(level),
        }
    })?;
    level.number = number;
    warn_of(py, level.unused_selectors())?;
    Ok(Level(Either::Three(level)))
}
