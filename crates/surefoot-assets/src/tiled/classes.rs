//! The default properties of each class. Maps do not repeat them: they are in a `.tiled-project`
//! or, before Tiled 1.9, in a file of object types.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use serde::Deserialize;
use serde_json::Value as Json;
use surefoot::{Label, Value};

use super::{json, xml};
use crate::files::{folder, resolve};
use crate::level2::budget::MapBudget;
use crate::level2::document::Document;
use crate::level2::{Content, Form, Level2, TileKind};
use crate::limits::MAX_NESTING;
use crate::{Error, Files, Result};

/// How many folders above the map's own are searched. Nothing in a map says where its project is.
const MAX_FOLDERS_UP: usize = 8;

/// The member in which a property of a class type names that class, until [`Classes::apply`].
const CLASS_MEMBER: &str = "\0class";

pub type Members = BTreeMap<String, Value>;

/// The value of a property whose type is `class`.
pub fn instance(class: &str, mut members: Members) -> Value {
    if !class.is_empty() {
        members.insert(CLASS_MEMBER.into(), Value::Text(class.into()));
    }
    Value::Map(members)
}

/// What a class may be given to. Classes with different uses may share a name.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Use {
    Property,
    Map,
    Layer,
    Object,
    Tile,
    #[serde(other)]
    Other,
}

#[derive(Default)]
pub struct Classes {
    file: Option<PathBuf>,
    defaults: BTreeMap<Use, BTreeMap<String, Rc<Members>>>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Project {
    property_types: Vec<Definition>,
    object_types_file: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Definition {
    name: String,
    /// An enum has none.
    #[serde(alias = "properties")]
    members: Json,
    #[serde(rename = "useAs")]
    uses: Option<Vec<Use>>,
}

impl Definition {
    fn members(&self) -> Members {
        json::properties(&self.members, &Json::Null)
    }
}

impl Classes {
    /// Those of the nearest project in or above the folder of `map` or, with no project, of the
    /// nearest file that has the usual name for object types.
    pub fn find(files: &dyn Files, map: &Path) -> Result<Self> {
        let is_types = |name: &str| matches!(name, "objecttypes.xml" | "objecttypes.json");
        let mut classes = Self::default();
        if let Some(file) = nearest(files, map, |name| name.ends_with(".tiled-project")) {
            classes.read_project(files, &file)?;
            classes.file = Some(file);
        } else if let Some(file) = nearest(files, map, is_types) {
            classes.read_object_types(files, &file)?;
            classes.file = Some(file);
        }
        Ok(classes)
    }

    fn read_project(&mut self, files: &dyn Files, file: &Path) -> Result<()> {
        let document = Document::read(files, file, "a Tiled project")?;
        let project: Project = document.json("Tiled project").map_err(|e| e.in_file(file))?;
        if !project.object_types_file.is_empty() {
            self.read_object_types(files, &resolve(file, &project.object_types_file))?;
        }
        for class in project.property_types.iter().filter(|class| !class.members.is_null()) {
            // Tiled 1.8 states no uses, as its classes are only for properties.
            let uses = class.uses.as_deref().unwrap_or(&[Use::Property]);
            self.define(&class.name, uses, class.members());
        }
        Ok(())
    }

    fn read_object_types(&mut self, files: &dyn Files, file: &Path) -> Result<()> {
        let document = Document::read_list(files, file, "a list of Tiled object types")?;
        let types = match document.is_xml {
            true => xml::parse(&document.text, "objecttypes", |root| Ok(xml::object_types(root))),
            false => (document.json::<Vec<Definition>>("list of Tiled object types"))
                .map(|list| list.iter().map(|it| (it.name.clone(), it.members())).collect()),
        };
        for (name, members) in types.map_err(|error| error.in_file(file))? {
            self.define(&name, &[Use::Object, Use::Tile], members);
        }
        Ok(())
    }

    /// The first class with a name and a use is the one that counts.
    fn define(&mut self, name: &str, uses: &[Use], members: Members) {
        let members = Rc::new(members);
        for usage in BTreeSet::from_iter(uses) {
            let classes = self.defaults.entry(*usage).or_default();
            classes.entry(name.into()).or_insert_with(|| members.clone());
        }
    }

    /// Fills in the properties that nothing else has set.
    pub fn apply(&self, level: &mut Level2, budget: &mut MapBudget) -> Result<()> {
        for (usage, label) in classed_labels(level) {
            self.complete(&mut label.properties, (usage, &label.class), 0, budget)?;
        }
        level.class_file.clone_from(&self.file);
        Ok(())
    }

    fn complete(
        &self,
        members: &mut Members,
        (usage, class): (Use, &str),
        depth: usize,
        budget: &mut MapBudget,
    ) -> Result<()> {
        if let Some(defaults) = self.defaults.get(&usage).and_then(|classes| classes.get(class)) {
            budget.spend_members(defaults)?;
            for (name, default) in &**defaults {
                let value = members.entry(name.clone()).or_insert_with(|| default.clone());
                if usage == Use::Property {
                    take_type(value, default);
                }
            }
        }
        members.values_mut().try_for_each(|value| self.complete_value(value, depth + 1, budget))
    }

    fn complete_value(
        &self,
        value: &mut Value,
        depth: usize,
        budget: &mut MapBudget,
    ) -> Result<()> {
        // A class that holds itself would never end.
        if depth > MAX_NESTING {
            return Err(Error::too_large(MAX_NESTING, "levels of classes within classes"));
        }
        match value {
            Value::Map(members) => {
                let class = match members.remove(CLASS_MEMBER) {
                    Some(Value::Text(class)) => class,
                    _ => String::new(),
                };
                self.complete(members, (Use::Property, &class), depth, budget)
            }
            Value::List(items) => {
                items.iter_mut().try_for_each(|item| self.complete_value(item, depth + 1, budget))
            }
            _ => Ok(()),
        }
    }
}

/// JSON gives the members of a property no types, so each takes that of its class's `default`.
fn take_type(member: &mut Value, default: &Value) {
    match (&mut *member, default) {
        (Value::Int(whole), Value::Float(_)) => *member = Value::Float(*whole as f64),
        (Value::Map(own), Value::Map(default)) => {
            if let Some(class) = default.get(CLASS_MEMBER) {
                own.entry(CLASS_MEMBER.into()).or_insert_with(|| class.clone());
            }
        }
        _ => {}
    }
}

/// The nearest file in or above the folder of `map` whose name, in lower case, `fits`.
fn nearest(files: &dyn Files, map: &Path, fits: impl Fn(&str) -> bool) -> Option<PathBuf> {
    let up = |folder: &PathBuf| match folder.file_name() {
        Some(_) => folder.parent().map(Path::to_owned),
        None => folder.parent().map_or(!folder.has_root(), |_| true).then(|| folder.join("..")),
    };
    let file_in = |folder: PathBuf| {
        // A folder that cannot be listed holds no file of ours. macOS leaves "._" twins.
        let names = files.list(&folder).ok()?.into_iter();
        Some(folder.join(names.filter(|n| fits(&n.to_lowercase()) && !n.starts_with("._")).min()?))
    };
    let folders = std::iter::successors(Some(folder(map).to_owned()), up);
    folders.take(MAX_FOLDERS_UP + 1).find_map(file_in)
}

/// Every label in the level that has a class, or a property that may be of one.
pub fn classed_labels(level: &mut Level2) -> Vec<(Use, &mut Label)> {
    fn of_tile(tile: &mut TileKind) -> impl Iterator<Item = (Use, &mut Label)> {
        let shapes = tile.shapes.iter_mut().map(|(_, label)| (Use::Object, label));
        shapes.chain([(Use::Tile, &mut tile.label)])
    }
    let mut labels = vec![(Use::Map, &mut level.label)];
    for layer in &mut level.layers {
        let own = layer.groups.iter_mut().chain([&mut layer.label]);
        labels.extend(own.map(|label| (Use::Layer, label)));
        match &mut layer.content {
            Content::Tiles(grid) => labels.extend(grid.kinds.iter_mut().flat_map(of_tile)),
            Content::Objects(objects) => {
                for object in objects {
                    labels.push((Use::Object, &mut object.label));
                    if let Form::Tile(tile) = &mut object.form {
                        labels.extend(of_tile(tile));
                    }
                }
            }
        }
    }
    let has_members = |value: &Value| matches!(value, Value::Map(_) | Value::List(_));
    labels.retain(|(_, it)| !it.class.is_empty() || it.properties.values().any(has_members));
    labels
}
