//! Streaming the levels of a project into a running world.

use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::{PyTraverseError, PyVisit};
use surefoot::World2;
use surefoot_assets::level2::LevelInfo;
use surefoot_assets::{Choice, Project};

use super::Level;
use super::choices::{CHOICE_KEYWORDS, RuleKeywords, narrow};
use crate::args::{Any, Object, arg, instance, named};
use crate::dimension::{Either, point};
use crate::errors::Result;
use crate::keywords::{Keywords, for_each_keyword, unknown_keyword};
use crate::labels;
use crate::records::record;
use crate::world::WorldRef;

/// Keeps some of the levels of an LDtk project or a Tiled world in a `World2`.
///
/// The options are the selectors of `load_2d`, with `markings`, `world_name`, `depth` and `levels`.
#[pyclass(module = "surefoot")]
pub struct Stream(WorldRef, surefoot_assets::Stream);

/// Which levels a `Stream` had chosen, and which it had in the world.
#[pyclass(frozen, module = "surefoot")]
pub struct StreamSnapshot(surefoot_assets::level2::StreamSnapshot);

fn show<'a>(py: Python, levels: impl IntoIterator<Item = &'a LevelInfo>) -> Result<Vec<Object>> {
    let show = |level: &LevelInfo| {
        let properties = labels::show_properties(py, &level.label.properties)?;
        let (position, size) = (point(level.position), level.size.map(point));
        record!(
            py,
            LevelInfo(&level.label.name, properties, &level.world, level.depth, position, size)
        )
    };
    levels.into_iter().map(show).collect()
}

#[pymethods]
impl Stream {
    #[new]
    #[pyo3(signature = (world, path, **options))]
    fn new(py: Python, world: &Any, path: &Any, options: Option<&Keywords>) -> Result<Self> {
        let (reference, path) = (arg!(world: WorldRef), arg!(path: PathBuf));
        named("world", world, |_| reference.borrow(py)?.inner.get::<World2>().map(drop))?;
        let (mut rules, mut choice) = (RuleKeywords::default(), Choice::default());
        for_each_keyword(options, |keyword, value| {
            if narrow(&mut choice, keyword, value)? || rules.take(keyword, value)? {
                return Ok(());
            }
            unknown_keyword(&[CHOICE_KEYWORDS, RuleKeywords::KEYWORDS])
        })?;
        let project = py.detach(|| Project::open(path))?.with_rules(rules.rules());
        Ok(Self(reference, surefoot_assets::Stream::new(project, &choice)?))
    }

    /// Every level of the project, in the file's order.
    #[getter]
    fn levels(&self, py: Python) -> Result<Vec<Object>> {
        show(py, self.1.project().levels())
    }

    /// The levels that are in the world.
    #[getter]
    fn present(&self, py: Python) -> Result<Vec<Object>> {
        show(py, self.1.present())
    }

    /// Changes which levels `keep_near` keeps, by `world_name`, `depth` and `levels`.
    #[pyo3(signature = (**choice))]
    fn choose(&mut self, choice: Option<&Keywords>) -> Result<()> {
        let mut chosen = Choice::default();
        for_each_keyword(choice, |keyword, value| {
            if narrow(&mut chosen, keyword, value)? {
                Ok(())
            } else {
                unknown_keyword(&[CHOICE_KEYWORDS])
            }
        })?;
        Ok(self.1.choose(&chosen)?)
    }

    /// Adds the chosen levels that touch a rectangle, and removes all others. Call it every tick.
    fn keep_near(&mut self, py: Python, area: &Any) -> Result<Object> {
        let (area, this) = (arg!(area: surefoot::Rect), &mut *self.0.borrow_mut(py)?);
        let world: &mut World2 = this.inner.get_mut()?;
        let changes = self.1.keep_near(world, area)?;
        if !changes.removed.is_empty() {
            this.attached.note_departures(py, world)?;
        }
        let added: Vec<_> =
            changes.added.into_iter().map(|level| Level(Either::Two(level))).collect();
        record!(py, StreamChanges(added, show(py, &changes.removed)?))
    }

    /// Adds the level with this name, and returns it, or None if it is there already.
    fn add(&mut self, py: Python, name: &Any) -> Result<Option<Level>> {
        let added = self.1.add(self.0.borrow_mut(py)?.inner.get_mut()?, &arg!(name: String))?;
        Ok(added.map(|level| Level(Either::Two(level))))
    }

    /// Removes the level with this name, and says whether it was there.
    fn remove(&mut self, py: Python, name: &Any) -> Result<bool> {
        let this = &mut *self.0.borrow_mut(py)?;
        let world: &mut World2 = this.inner.get_mut()?;
        let was_there = self.1.remove(world, &arg!(name: String))?;
        this.attached.note_departures(py, world).map(|()| was_there)
    }

    /// Its state, to keep with a snapshot of the world, which does not hold it.
    fn snapshot(&self) -> StreamSnapshot {
        StreamSnapshot(self.1.snapshot())
    }

    /// Goes back to a snapshot of its own, when the world goes back to the one of the same time.
    fn restore(&mut self, snapshot: &Any) -> Result<()> {
        named("snapshot", snapshot, |given| {
            Ok(self.1.restore(&instance::<StreamSnapshot>(given)?.get().0)?)
        })
    }

    fn __repr__(&self, py: Python) -> PyResult<String> {
        self.0.describe(py, "Stream")
    }

    fn __traverse__(&self, visit: PyVisit) -> std::result::Result<(), PyTraverseError> {
        self.0.traverse(visit)
    }
}
