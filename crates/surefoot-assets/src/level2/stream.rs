//! Adding a project's levels to a running world, and taking them out again.

use std::collections::BTreeMap;

use glam::Vec2;
use surefoot::{ColliderId, Rect, World2};

use super::choice::find;
use super::{Choice, Level2, LevelInfo, Project};
use crate::{Disk, Error, Files, Result, placing};

/// Keeps some of a [`Project`]'s levels in one world. A collider has the same key each time that its
/// level is added, and the same as when the project is loaded whole.
///
/// ```no_run
/// use surefoot::{Rect, World2};
/// use surefoot_assets::{Choice, Project, Stream};
///
/// let mut world = World2::new();
/// let mut stream = Stream::new(Project::open("game.ldtk")?, &Choice::default())?;
/// let changes = stream.keep_near(&mut world, Rect::new(-320.0, -180.0, 640.0, 360.0))?;
/// for level in &changes.added {
///     println!("{} has {} markers", level.label.name, level.markers().len());
/// }
/// # Ok::<(), surefoot_assets::Error>(())
/// ```
pub struct Stream<F = Disk> {
    project: Project<F>,
    chosen: Vec<usize>,
    /// By the level's index in the project.
    present: BTreeMap<usize, Vec<ColliderId>>,
}

/// What [`Stream::keep_near`] did.
#[derive(Clone, Debug, Default)]
pub struct Changes {
    /// The levels that it added, whose markers say what to spawn.
    pub added: Vec<Level2>,
    /// The levels that it removed.
    pub removed: Vec<LevelInfo>,
}

/// Which levels a [`Stream`] had chosen, and which it had in the world.
#[derive(Clone, Debug)]
pub struct StreamSnapshot {
    chosen: Vec<usize>,
    present: BTreeMap<usize, Vec<ColliderId>>,
}

impl<F: Files> Stream<F> {
    /// A stream of the chosen levels, with none of them in a world yet.
    pub fn new(project: Project<F>, choice: &Choice) -> Result<Self> {
        Ok(Self { chosen: project.pick(choice)?, project, present: BTreeMap::new() })
    }

    /// The project that the levels come from.
    pub fn project(&self) -> &Project<F> {
        &self.project
    }

    /// Changes which levels [`keep_near`](Self::keep_near) keeps, as when the player takes the
    /// stairs to another depth. Its next call removes the others.
    pub fn choose(&mut self, choice: &Choice) -> Result<()> {
        self.chosen = self.project.pick(choice)?;
        Ok(())
    }

    /// The levels that are in the world, in the file's order.
    pub fn present(&self) -> impl Iterator<Item = &LevelInfo> {
        self.present.keys().map(|index| &self.project.levels()[*index])
    }

    /// Adds the chosen levels that touch `area` or state no size, and removes all others. With
    /// nothing to change it reads no file and does not allocate, so it can be called every tick.
    /// An error leaves the world as it was.
    pub fn keep_near(&mut self, world: &mut World2, area: Rect) -> Result<Changes> {
        let Rect { x, y, w, h } = area;
        if ![x, y, w, h].iter().all(|number| number.is_finite()) || w < 0.0 || h < 0.0 {
            return Err(Error::invalid(format!("{area:?} is not finite, or has a negative size")));
        }
        let levels = self.project.levels();
        let is_near = |index: &usize| levels[*index].bounds().is_none_or(|own| own.touches(area));
        let is_new = |index: &usize| is_near(index) && !self.present.contains_key(index);
        let is_old = |index: &usize| !is_near(index) || self.chosen.binary_search(index).is_err();
        let new: Vec<_> = self.chosen.iter().copied().filter(is_new).collect();
        let old: Vec<_> = self.present.keys().copied().filter(is_old).collect();

        let removed = old.iter().map(|index| levels[*index].clone()).collect();
        let added = if new.is_empty() { Vec::new() } else { self.insert(world, &new)? };
        for index in old {
            self.take_out(world, index);
        }
        Ok(Changes { added, removed })
    }

    /// Adds the level with this name, chosen or not, and returns it; or `None` if it is there
    /// already. An error leaves the world as it was.
    pub fn add(&mut self, world: &mut World2, name: &str) -> Result<Option<Level2>> {
        let index = self.find(name)?;
        if self.present.contains_key(&index) {
            return Ok(None);
        }
        Ok(self.insert(world, &[index])?.pop())
    }

    /// Removes the level with this name, and says whether it was there.
    pub fn remove(&mut self, world: &mut World2, name: &str) -> Result<bool> {
        Ok(self.take_out(world, self.find(name)?))
    }

    /// Its state, to keep with a snapshot of the world, which does not hold it.
    pub fn snapshot(&self) -> StreamSnapshot {
        StreamSnapshot { chosen: self.chosen.clone(), present: self.present.clone() }
    }

    /// Goes back to a snapshot of its own, when the world goes back to the one of the same time.
    pub fn restore(&mut self, snapshot: &StreamSnapshot) -> Result<()> {
        let mut indices = snapshot.chosen.iter().chain(snapshot.present.keys());
        if indices.any(|index| *index >= self.project.levels().len()) {
            return Err(Error::invalid("the snapshot is of another project's stream"));
        }
        self.chosen.clone_from(&snapshot.chosen);
        self.present.clone_from(&snapshot.present);
        Ok(())
    }

    /// A chosen level comes first, because two worlds may use one name.
    fn find(&self, name: &str) -> Result<usize> {
        let levels = self.project.levels();
        find(name, self.chosen.iter().map(|index| (*index, &levels[*index])))
            .or_else(|_| find(name, levels.iter().enumerate()))
            .map_err(|error| error.in_file(&self.project.file))
    }

    fn insert(&mut self, world: &mut World2, indices: &[usize]) -> Result<Vec<Level2>> {
        let levels = self.project.load_each(indices)?;
        let colliders = levels.iter().map(|level| level.colliders(Vec2::ZERO));
        let colliders = colliders.collect::<Result<Vec<_>>>()?;
        let mut ids = placing::add(colliders.concat(), world, &self.project.file)?.into_iter();
        for (index, own) in indices.iter().zip(&colliders) {
            self.present.insert(*index, ids.by_ref().take(own.len()).collect());
        }
        Ok(levels)
    }

    fn take_out(&mut self, world: &mut World2, index: usize) -> bool {
        let Some(ids) = self.present.remove(&index) else {
            return false;
        };
        for id in ids {
            // It fails only if the game has removed the collider itself, as it would a coin.
            world.remove(id).ok();
        }
        true
    }
}
