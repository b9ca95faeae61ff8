//! `.world` files, which place maps by name or by a pattern in their names.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use glam::{DVec2, dvec2};
use regex_lite::RegexBuilder;
use serde::Deserialize;
use surefoot::Label;

use super::library::Library;
use crate::files::{folder, normalize, resolve};
use crate::level2::budget::{MapBudget, in_range};
use crate::level2::document::Document;
use crate::level2::keys::{make_unique, number_of};
use crate::level2::{Index, LevelInfo, Source};
use crate::limits::{MAX_PATTERN_BYTES, MAX_PATTERNS};
use crate::{Error, ErrorKind, Files, Level2, Result};

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct World {
    pub maps: Vec<Entry>,
    patterns: Vec<Pattern>,
}

#[derive(Deserialize)]
pub(super) struct Entry {
    #[serde(rename = "fileName")]
    pub file_name: String,
    #[serde(default)]
    x: f64,
    #[serde(default)]
    y: f64,
    #[serde(default)]
    width: f64,
    #[serde(default)]
    height: f64,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Pattern {
    regexp: String,
    multiplier_x: Option<f64>,
    multiplier_y: Option<f64>,
    offset_x: f64,
    offset_y: f64,
    map_width: Option<f64>,
    map_height: Option<f64>,
}

pub(crate) fn index(document: &Document, files: &dyn Files, path: &Path) -> Result<Index> {
    let World { mut maps, patterns } = document.json("Tiled world")?;
    if !patterns.is_empty() {
        maps.extend(matches(&patterns, &maps, files, path)?);
    }
    Index::check_count(maps.len())?;
    let describe = |entry: &Entry| {
        info(entry, path).map_err(|error| error.at(format!("map \"{}\"", entry.file_name)))
    };
    let mut levels = maps.iter().map(describe).collect::<Result<Vec<_>>>()?;
    make_unique(levels.iter_mut().map(|level| &mut level.number).collect());
    let paths = maps.iter().map(|entry| resolve(path, &entry.file_name)).collect();
    Ok(Index { levels, source: Box::new(Maps(paths)) })
}

fn info(entry: &Entry, world: &Path) -> Result<LevelInfo> {
    let stem = |path: &Path| path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let reference = entry.file_name.replace('\\', "/");
    let size = in_range("size", dvec2(entry.width, entry.height))?;
    Ok(LevelInfo {
        label: Label::named(stem(reference.as_ref())),
        world: stem(world),
        depth: 0,
        position: in_range("position", dvec2(entry.x, entry.y))?.as_vec2(),
        size: (size.min_element() > 0.0).then(|| size.as_vec2()),
        number: number_of(&reference),
    })
}

/// The files beside the world that fit a pattern and are not `listed`.
fn matches(
    patterns: &[Pattern],
    listed: &[Entry],
    files: &dyn Files,
    world: &Path,
) -> Result<Vec<Entry>> {
    if patterns.len() > MAX_PATTERNS {
        return Err(Error::too_large(MAX_PATTERNS, "patterns"));
    }
    let mut names = files.list(folder(world)).map_err(|cause| {
        Error::new(ErrorKind::Unreadable, format!("its folder cannot be listed: {cause}"))
    })?;
    names.sort();
    let path = |name: &str| normalize(&resolve(world, name));
    let mut taken: BTreeSet<_> = listed.iter().map(|entry| path(&entry.file_name)).collect();
    let mut entries = Vec::new();
    for pattern in patterns {
        let found = pattern.entries(&names);
        let found =
            found.map_err(|error| error.at(format!("pattern \"{:.80}\"", pattern.regexp)))?;
        entries.extend(found.into_iter().filter(|entry| taken.insert(path(&entry.file_name))));
    }
    if taken.is_empty() {
        return Err(Error::new(ErrorKind::Unreadable, "no file in its folder fits its patterns"));
    }
    Ok(entries)
}

impl Pattern {
    fn entries(&self, names: &[String]) -> Result<Vec<Entry>> {
        let regex = RegexBuilder::new(&self.regexp).size_limit(MAX_PATTERN_BYTES).build();
        let regex = regex.map_err(Error::invalid)?;
        if regex.captures_len() != 3 {
            return Err(Error::invalid("it must capture two numbers, x and y"));
        }
        let step = dvec2(self.multiplier_x.unwrap_or(1.0), self.multiplier_y.unwrap_or(1.0));
        let entry = |name: &String| {
            let captures = regex.captures(name)?;
            let number = |group| captures.get(group)?.as_str().parse().ok();
            let place = dvec2(number(1)?, number(2)?);
            let DVec2 { x, y } = place * step + dvec2(self.offset_x, self.offset_y);
            let width = self.map_width.unwrap_or(step.x.abs());
            let height = self.map_height.unwrap_or(step.y.abs());
            Some(Entry { file_name: name.clone(), x, y, width, height })
        };
        Ok(names.iter().filter_map(entry).collect())
    }
}

struct Maps(Vec<PathBuf>);

impl Source for Maps {
    fn load(&self, files: &dyn Files, _: &Path, indices: &[usize]) -> Result<Vec<Level2>> {
        let (mut library, mut budget) = (Library::new(files), MapBudget::default());
        let load = |index: &usize| {
            let path = &self.0[*index];
            let document = Document::read(files, path, "a Tiled map")?;
            budget.spend_file(&document.text)?;
            super::describe(document, path, &mut library, &mut budget)
        };
        indices.iter().map(load).collect()
    }
}
