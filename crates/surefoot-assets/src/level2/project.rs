//! Files that hold many levels: LDtk projects and Tiled worlds.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::Vec2;
use surefoot::{Label, Rect};

use super::{Choice, Layer, Level2};
use crate::limits::MAX_LEVELS;
use crate::load2::{Opened, open};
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
