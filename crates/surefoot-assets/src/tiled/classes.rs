//! The default properties that a `.tiled-project` gives each class. Maps do not repeat them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::Value as Json;
use surefoot::Label;

use super::json;
use super::objects::inherit;
use crate::files::folder;
use crate::level2::budget::Budget;
use crate::level2::document::Document;
use crate::level2::{Content, Form, Level2, TileKind};
use crate::{Files, Result};

/// How many folders above the map's own are searched. Nothing in a map says where its project is.
const MAX_FOLDERS_UP: usize = 8;

pub struct Classes {
    file: PathBuf,
    defaults: BTreeMap<String, Label>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Project {
    property_types: Vec<PropertyType>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct PropertyType {
    name: String,
    /// Only a class has them.
    members: Option<Json>,
}

impl Classes {
    /// Those of the nearest project in or above the folder of `map`, if there is one.
    pub fn find(files: &dyn Files, map: &Path) -> Result<Option<Self>> {
        let up = |folder: &PathBuf| match folder.file_name() {
            Some(_) => folder.parent().map(Path::to_owned),
            None => folder.parent().map_or(!folder.has_root(), |_| true).then(|| folder.join("..")),
        };
        let is_project = |name: &String| name.to_lowercase().ends_with(".tiled-project");
        let project_in = |folder: PathBuf| {
            // A folder that cannot be listed holds no project of ours. macOS leaves "._" twins.
            let names = files.list(&folder).ok()?.into_iter();
            Some(folder.join(names.filter(|n| is_project(n) && !n.starts_with("._")).min()?))
        };
        let folders = std::iter::successors(Some(folder(map).to_owned()), up);
        let found = folders.take(MAX_FOLDERS_UP + 1).find_map(project_in);
        found.map(|file| Self::read(files, file)).transpose()
    }

    fn read(files: &dyn Files, file: PathBuf) -> Result<Self> {
        let document = Document::read(files, &file, "a Tiled project")?;
        let project: Project = document.json("Tiled project").map_err(|e| e.in_file(&file))?;
        let defaults = project.property_types.into_iter().filter_map(|class| {
            let properties = json::properties(&class.members?, &Json::Null);
            Some((class.name, Label { properties, ..Label::default() }))
        });
        Ok(Self { file, defaults: defaults.collect() })
    }

    /// Fills in the properties that nothing else has set.
    pub fn apply(&self, level: &mut Level2, budget: &mut Budget) -> Result<()> {
        for label in classed_labels(level) {
            if let Some(defaults) = self.defaults.get(&label.class) {
                budget.spend_label(defaults)?;
                inherit(label, defaults);
            }
        }
        level.class_file = Some(self.file.clone());
        Ok(())
    }
}

/// Every label in the level that has a class.
pub fn classed_labels(level: &mut Level2) -> Vec<&mut Label> {
    fn of_tile(tile: &mut TileKind) -> impl Iterator<Item = &mut Label> {
        tile.shapes.iter_mut().map(|(_, label)| label).chain([&mut tile.label])
    }
    let mut labels = vec![&mut level.label];
    for layer in &mut level.layers {
        labels.extend(layer.groups.iter_mut().chain([&mut layer.label]));
        match &mut layer.content {
            Content::Tiles(grid) => labels.extend(grid.kinds.iter_mut().flat_map(of_tile)),
            Content::Objects(objects) => {
                for object in objects {
                    labels.push(&mut object.label);
                    if let Form::Tile(tile) = &mut object.form {
                        labels.extend(of_tile(tile));
                    }
                }
            }
        }
    }
    labels.retain(|label| !label.class.is_empty());
    labels
}
