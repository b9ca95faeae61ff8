//! Files that hold many levels: LDtk projects and Tiled worlds.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::Vec2;
use surefoot::{Label, Rect};

use super::{Layer, Level2};
use crate::error::list;
use crate::limits::MAX_LEVELS;
use crate::load2::{Opened, open};
use crate::selector::same;
use crate::{Disk, Error, ErrorKind, Files, Result, Rules};

/// One level of a [`Project`], and where it lies.
#[derive(Clone, Debug, PartialEq)]
pub struct LevelInfo {
    /// Its name, and its fields or properties. A Tiled map is named by its file, less the extension,
    /// and has properties only once it is loaded.
    pub label: Label,
    /// The name of the LDtk world that it is in, or of the `.world` file.
    pub world: String,
    /// Its floor, where levels lie over one another.
    pub depth: i32,
    /// Where its origin is in the world.
    pub position: Vec2,
    /// Its width and height, if the file states them.
    pub size: Option<Vec2>,
    /// Goes into its colliders' keys. It stays the same when other levels are added or moved.
    pub number: u32,
}

impl LevelInfo {
    /// The area that it covers, if its size is known.
    pub fn bounds(&self) -> Option<Rect> {
        self.size.map(|size| Rect::new(self.position.x, self.position.y, size.x, size.y))
    }
}

/// Picks levels from a [`Project`]. The default is its first world, at depth 0 or the nearest to that.
///
/// ```
/// let cellar = surefoot_assets::Choice::default().world("Castle").depth(-1);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Choice {
    world: Option<String>,
    depth: Option<i32>,
    levels: Vec<String>,
    everything: bool,
}

impl Choice {
    /// Every level of every world and depth, though they may overlap.
    pub fn everything() -> Self {
        Self { everything: true, ..Self::default() }
    }

    /// Only the world with this name.
    pub fn world(self, name: impl Into<String>) -> Self {
        Self { world: Some(name.into()), ..self }
    }

    /// Only levels at this depth.
    pub fn depth(self, depth: i32) -> Self {
        Self { depth: Some(depth), ..self }
    }

    /// Only this level, and any others that are named so. It is looked for in every world and at
    /// every depth that is not ruled out.
    pub fn level(mut self, name: impl Into<String>) -> Self {
        self.levels.push(name.into());
        self
    }

    /// The indices of the chosen levels, in order.
    fn pick(&self, levels: &[LevelInfo]) -> Result<Vec<usize>> {
        let mut chosen: Vec<_> = levels.iter().enumerate().collect();
        let use_defaults = self.levels.is_empty() && !self.everything;
        let first_world = levels.first().filter(|_| use_defaults).map(|level| &level.world);
        if let Some(world) = self.world.as_ref().or(first_world) {
            chosen.retain(|(_, level)| same(&level.world, world));
            if chosen.is_empty() {
                let worlds = levels.iter().map(|level| level.world.clone());
                return Err(lack(&format!("no world with levels is called \"{world}\""), worlds));
            }
        }
        let depths: Vec<_> = chosen.iter().map(|(_, level)| level.depth).collect();
        let ground = depths.iter().copied().min_by_key(|depth| (depth.unsigned_abs(), *depth));
        if let Some(depth) = self.depth.or(ground.filter(|_| use_defaults)) {
            chosen.retain(|(_, level)| level.depth == depth);
            if chosen.is_empty() {
                let depths = depths.iter().map(i32::to_string);
                return Err(lack(&format!("no level is at depth {depth}"), depths));
            }
        }
        if self.levels.is_empty() {
            return Ok(chosen.into_iter().map(|(index, _)| index).collect());
        }
        let named = self.levels.iter().map(|name| find(name, chosen.iter().copied()));
        Ok(Vec::from_iter(named.collect::<Result<BTreeSet<_>>>()?))
    }
}

/// The index of the first level with this name. Letter case matters only to break a tie.
pub(super) fn find<'a>(
    name: &str,
    levels: impl Iterator<Item = (usize, &'a LevelInfo)> + Clone,
) -> Result<usize> {
    let names = levels.map(|(index, level)| (index, &level.label.name));
    let matches = names.clone().filter(|(_, own)| same(own, name));
    let (index, _) = matches.min_by_key(|(_, own)| *own != name).ok_or_else(|| {
        lack(&format!("no level is called \"{name}\""), names.map(|(_, own)| own.clone()))
    })?;
    Ok(index)
}

fn lack(what: &str, known: impl Iterator<Item = String>) -> Error {
    let known = list(BTreeSet::from_iter(known).into_iter());
    Error::new(ErrorKind::NotInLevel, format!("{what} (there are: {known})"))
}

/// How a format reads the levels that it has listed.
pub(crate) trait Source: Send + Sync {
    /// The levels with these indices, each measured from its own origin.
    fn load(&self, files: &dyn Files, path: &Path, indices: &[usize]) -> Result<Vec<Level2>>;
}

/// A file's list of levels.
pub(crate) struct Index {
    pub levels: Vec<LevelInfo>,
    pub source: Box<dyn Source>,
}

impl Index {
    pub fn check_count(levels: usize) -> Result<()> {
        if levels > MAX_LEVELS {
            return Err(Error::too_large(MAX_LEVELS, "levels"));
        }
        Ok(())
    }
}

/// An LDtk project or a Tiled `.world`: a list of levels, whose own files are read only when they are
/// asked for. A [`Stream`](crate::Stream) adds them to a running world.
///
/// ```no_run
/// use surefoot_assets::{Choice, Project};
///
/// let project = Project::open("game.ldtk")?;
/// for level in project.levels() {
///     println!("{} is at {}", level.label.name, level.position);
/// }
/// let world = project.load(&Choice::default().level("Cave"))?.world()?;
/// # Ok::<(), surefoot_assets::Error>(())
/// ```
pub struct Project<F = Disk> {
    files: F,
    pub(super) file: PathBuf,
    index: Index,
    rules: Rules,
}

impl Project {
    /// Reads the list of levels from disk.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Self::open_from(Disk, path)
    }
}

impl<F: Files> Project<F> {
    /// Like [`open`](Project::open), but takes every file from `files`, which may be a reference.
    pub fn open_from(files: F, path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        match open(&files, path)? {
            Opened::Project(index) => Ok(Self::new(files, path, index)),
            Opened::Level(_) => Err(only_one_level(path)),
        }
    }

    pub(crate) fn new(files: F, path: &Path, index: Index) -> Self {
        Self { files, file: path.to_owned(), index, rules: Rules::default() }
    }

    /// Sets the rules of every level that is loaded from now on.
    #[must_use]
    pub fn with_rules(self, rules: Rules) -> Self {
        Self { rules, ..self }
    }

    /// Every level of every world, in the file's order.
    pub fn levels(&self) -> &[LevelInfo] {
        &self.index.levels
    }

    /// The chosen levels as one, each at its place in the world.
    pub fn load(&self, choice: &Choice) -> Result<Level2> {
        let chosen = self.pick(choice)?;
        let mut whole = Level2 { file: self.file.clone(), ..Level2::default() };
        for level in self.load_each(&chosen)? {
            if chosen.len() == 1 {
                whole.label = level.label;
            }
            whole.layers.extend(level.layers);
            whole.levels.extend(level.levels);
            whole.class_file = whole.class_file.or(level.class_file);
        }
        whole.left_out = self.levels().len() - chosen.len();
        Ok(whole.with_rules(self.rules.clone()))
    }

    pub(super) fn pick(&self, choice: &Choice) -> Result<Vec<usize>> {
        choice.pick(self.levels()).map_err(|error| error.in_file(&self.file))
    }

    pub(super) fn load_each(&self, indices: &[usize]) -> Result<Vec<Level2>> {
        let loaded = self.index.source.load(&self.files, &self.file, indices);
        let mut levels = loaded.map_err(|error| error.in_or_needed_by(&self.file))?;
        for (level, index) in levels.iter_mut().zip(indices) {
            let listed = &self.levels()[*index];
            level.label.name.clone_from(&listed.label.name);
            let info = Arc::new(LevelInfo { label: level.label.clone(), ..listed.clone() });
            for Layer { offset, level, .. } in &mut level.layers {
                *offset += info.position;
                *level = Some(info.clone());
            }
            level.levels = vec![info];
            level.left_out = self.levels().len() - 1;
            level.rules = self.rules.clone();
        }
        Ok(levels)
    }
}

pub(crate) fn only_one_level(path: &Path) -> Error {
    let cause = "it is a single map, with no worlds, depths or levels to choose from";
    Error::new(ErrorKind::NotInLevel, cause).in_file(path)
}
