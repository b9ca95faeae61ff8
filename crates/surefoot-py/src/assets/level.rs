//! A level that has been loaded.

use std::path::PathBuf;

use pyo3::prelude::*;
use surefoot::{Label, Rotation2, Target, Vec3};
use surefoot_assets::{Level2, Level3};

use crate::args::{Any, Object, arg, named};
use crate::attached::Attached;
use crate::dimension::{Dimension, Either, Point, each, pixel, point};
use crate::errors::Result;
use crate::labels;
use crate::records::{numbers, record};
use crate::rotation::Rotation;
use crate::words::Word;
use crate::world::{World, WorldRef};

/// A level from `load_2d` or `load_3d`.
#[pyclass(frozen, generic, module = "surefoot")]
pub struct Level(pub Either<Level2, Level3>);

/// Lends the `world` argument, which must be of the level's dimension.
fn with_world<V: Dimension, T>(
    world: &Any,
    act: impl FnOnce(&mut surefoot::World<V>) -> Result<T>,
) -> Result<T> {
    let mut this = arg!(world: WorldRef).borrow_mut(world.py())?;
    act(named("world", world, |_| this.inner.get_mut())?)
}

#[pymethods]
impl Level {
    /// A new world that holds the level. Raises LevelError if nothing in it is solid.
    fn world(&self, py: Python) -> Result<Object> {
        let world = py.detach(|| each!(&self.0, |level| level.world().map(V::wrap)))?;
        World::wrap(py, world, Attached::new(py))
    }

    /// What the player sees of a 3D level, for `find_disagreements`. None if that is what is solid.
    fn drawn_world(&self, py: Python) -> Result<Option<Object>> {
        let level = self.0.get::<Level3>()?;
        let world = py.detach(|| level.drawn_world())?;
        world.map(|world| World::wrap(py, Either::Three(world), Attached::new(py))).transpose()
    }

    /// Adds the level to a world with its origin at `offset`, and returns the new colliders' ids.
    #[pyo3(signature = (world, offset = None))]
    fn add_to(&self, py: Python, world: &Any, offset: Option<&Any>) -> Result<Vec<u64>> {
        each!(&self.0, |level| {
            let offset = arg!(offset: V = V::ZERO);
            with_world(world, |world| Ok(numbers(py.detach(|| level.add_to(world, offset))?)))
        })
    }

    /// The position of the marker with this name: a place for a character's feet.
    fn marker(&self, name: &Any) -> Result<Point> {
        each!(&self.0, |level| Ok(point(level.marker(&arg!(name: String))?)))
    }

    /// Every marker, in the file's order: named objects and points in 2D, and empty nodes in 3D.
    fn markers(&self, py: Python) -> Result<Vec<Object>> {
        let show = |label: &Label, [position, size]: [Point; 2], rotation, layer: String| {
            let properties = labels::show_properties(py, &label.properties)?;
            record!(
                py,
                Marker(
                    &label.name,
                    &label.class,
                    properties,
                    position,
                    size,
                    Rotation(rotation),
                    layer
                )
            )
        };
        match &self.0 {
            Either::Two(level) => {
                let markers = level.markers().into_iter().map(|marker| {
                    let place = [marker.position, marker.size].map(point);
                    show(marker.label, place, Either::Two(Rotation2::IDENTITY), marker.layer.path())
                });
                markers.collect()
            }
            Either::Three(level) => {
                let markers = level.markers().into_iter().map(|marker| {
                    let label = Label {
                        properties: marker.node.properties.clone(),
                        ..Label::named(&marker.node.name)
                    };
                    let place = [marker.position, Vec3::ZERO].map(point);
                    show(&label, place, Either::Three(marker.rotation), String::new())
                });
                markers.collect()
            }
        }
    }

    /// What each layer's cells and objects, or each node's triangles, become, and why.
    fn survey(&self, py: Python) -> Result<Vec<Object>> {
        let mut rows = Vec::new();
        match &self.0 {
            Either::Two(level) => {
                for survey in level.survey() {
                    for tally in survey.tallies {
                        rows.push(record!(
                            py,
                            Tally(
                                survey.layer.path(),
                                tally.role.word(),
                                tally.reason,
                                tally.count
                            )
                        )?);
                    }
                }
            }
            Either::Three(level) => {
                for survey in level.survey() {
                    rows.push(record!(
                        py,
                        Tally(
                            &survey.node.name,
                            survey.role.word(),
                            survey.reason,
                            survey.triangles
                        )
                    )?);
                }
            }
        }
        Ok(rows)
    }

    /// The file that it came from.
    #[getter]
    fn path(&self) -> PathBuf {
        match &self.0 {
            Either::Two(level) => level.file.clone(),
            Either::Three(level) => level.model.file.clone(),
        }
    }

    /// A 2D level's own name, class and properties.
    fn label(&self, py: Python) -> Result<Object> {
        labels::show(py, &self.0.get::<Level2>()?.label)
    }

    /// The editor's column and row of a 2D level's cell that was hit, or None.
    fn cell(&self, target: &Any) -> Result<Option<(i32, i32)>> {
        Ok(self.0.get::<Level2>()?.cell(arg!(target: Target)).map(pixel))
    }

    /// The ids in `world` of the level's colliders with this name, which may hold * and ?: a lift or a door.
    fn part(&self, world: &Any, name: &Any) -> Result<Vec<u64>> {
        let name = arg!(name: String);
        each!(&self.0, |level| with_world::<V, _>(world, |world| Ok(numbers(
            level.part(world, &name)?
        ))))
    }

    /// Switches a `part` off or on.
    fn set_part_enabled(&self, world: &Any, name: &Any, enabled: &Any) -> Result<()> {
        let (name, enabled) = (arg!(name: String), arg!(enabled: bool));
        each!(&self.0, |level| with_world::<V, _>(world, |world| {
            let part = level.part(world, &name)?;
            Ok(part.into_iter().try_for_each(|id| world.set_enabled(id, enabled))?)
        }))
    }

    fn __repr__(&self) -> String {
        format!("<{}D Level from {:?}>", self.0.axes(), self.path())
    }
}
