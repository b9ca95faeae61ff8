//! A 3D level as plain data, whatever editor it came from.
//!
//! A [`Scene`] only describes what a file holds. The usual markings and the [`Rules`] then give each
//! mesh a [`Role`](crate::Role), and [`Level3::world`] turns those into colliders.

mod build;
mod conventions;
mod drawn;
mod keys;
mod markers;
mod parts;
mod plan;
mod rules;
mod shapes;
mod survey;
mod volumes;

use std::path::{Path, PathBuf};

pub use markers::Marker;
use surefoot::Label;
pub use survey::NodeSurvey;

use crate::scene::{Node, Options, Scene};
use crate::{Disk, Files, Result, Rules};

/// Loads a 3D level from disk. Its extension gives the [`Format`](crate::scene::Format).
///
/// ```no_run
/// use surefoot::Collider3;
///
/// let level = surefoot_assets::load_3d("castle.glb")?;
/// let mut world = level.world()?;
/// let hero = world.insert(Collider3::capsule(0.4, 1.8).feet_at(level.marker("Spawn")?))?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn load_3d(path: impl AsRef<Path>) -> Result<Level3> {
    load_3d_from(&Disk, path, &Options::default())
}

/// Like [`load_3d`], but takes the level from `files`, with a choice of scale and axes.
pub fn load_3d_from(
    files: &dyn Files,
    path: impl AsRef<Path>,
    options: &Options,
) -> Result<Level3> {
    let file = path.as_ref().to_owned();
    let scene = Scene::load_from(files, &file, options)?;
    Ok(Level3 { model: Model { file, scene }, ..Level3::default() })
}

/// A 3D level: right-handed with y up, unless it was loaded with its file's own axes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Level3 {
    /// The level as it is drawn.
    pub model: Model,
    /// A second file. If there is one, all that is solid comes from it.
    pub collision: Option<Model>,
    /// What becomes solid, one-way or a zone.
    pub rules: Rules,
    /// Goes into every collider's key. Give each level that shares a world its own.
    pub number: u16,
}

/// One file of a level. Its scene may be edited, as long as every index stays in range and parents
/// stay before their children; the level's methods panic otherwise.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Model {
    /// The file it came from, for messages.
    pub file: PathBuf,
    /// What the file holds.
    pub scene: Scene,
}

impl Level3 {
    /// Replaces the rules.
    #[must_use]
    pub fn with_rules(self, rules: Rules) -> Self {
        Self { rules, ..self }
    }

    /// Takes all that is solid from the [`model`](Self::model) of `collision`. Zones and markers
    /// come from both files, and this level's rules apply to both.
    ///
    /// ```no_run
    /// use surefoot_assets::load_3d;
    ///
    /// let level = load_3d("castle.x")?.with_collision(load_3d("castle_collision.x")?);
    /// # Ok::<(), surefoot_assets::Error>(())
    /// ```
    #[must_use]
    pub fn with_collision(self, collision: Self) -> Self {
        Self { collision: Some(collision.model), ..self }
    }

    fn models(&self) -> impl Iterator<Item = &Model> {
        [&self.model].into_iter().chain(&self.collision)
    }
}

impl Scene {
    /// For each node, what `own` says of it or else of the nearest node above it.
    fn inherited<'a, T: Clone>(&'a self, own: impl Fn(&'a Node) -> Option<T>) -> Vec<Option<T>> {
        let mut values: Vec<Option<T>> = Vec::with_capacity(self.nodes.len());
        for node in &self.nodes {
            values.push(own(node).or_else(|| values[node.parent?].clone()));
        }
        values
    }
}

impl Node {
    fn label(&self) -> Label {
        Label { properties: self.properties.clone(), ..Label::named(&self.name) }
    }

    /// Whether it has no mesh and no shape of its own.
    fn is_empty(&self) -> bool {
        let trigger = self.physics.trigger.as_ref();
        self.instances.is_empty()
            && self.physics.collider.is_none()
            && trigger.is_none_or(|trigger| trigger.shape.is_none())
    }
}
