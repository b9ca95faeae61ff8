//! Reads maps made in [Tiled](https://www.mapeditor.org).
//!
//! `xml` and `json` fill one `model` of each file. `layers` then walks the map, with `library`
//! following references to tilesets and templates, and describes it as a [`Level2`] in the screen
//! coordinates that `projection` gives. `classes` adds a project's defaults, and `world` places maps.

mod art;
#[cfg(feature = "sprite")]
pub(crate) mod artwork;
mod cells;
mod classes;
mod json;
mod layers;
mod library;
mod model;
mod objects;
mod projection;
mod tiles;
pub(crate) mod world;
mod xml;

use std::path::Path;

use serde::de::DeserializeOwned;
use surefoot::Value;

use crate::level2::budget::MapBudget;
use crate::level2::document::Document;
use crate::{Files, Level2, Result};
use library::Library;

/// Loads the map whose file, at `path`, is `document`.
pub(crate) fn load(document: Document, files: &dyn Files, path: &Path) -> Result<Level2> {
    describe(document, path, &mut Library::new(files), &mut MapBudget::default())
}

fn describe(
    document: Document,
    path: &Path,
    library: &mut Library<'_>,
    budget: &mut MapBudget,
) -> Result<Level2> {
    let described = parse(document, "map", xml::map).and_then(|map| {
        let mut level = layers::describe(map, path, library, budget)?;
        if !classes::classed_labels(&mut level).is_empty() {
            library.classes(path)?.apply(&mut level, budget)?;
        }
        Ok(level)
    });
    described.map_err(|error| error.in_or_needed_by(path))
}

/// Reads a tileset or a template.
fn read<T: DeserializeOwned>(
    files: &dyn Files,
    path: &Path,
    what: &str,
    from_xml: fn(roxmltree::Node) -> Result<T>,
) -> Result<T> {
    let document = Document::read(files, path, &format!("a Tiled {what}"))?;
    parse(document, what, from_xml).map_err(|error| error.in_file(path))
}

fn parse<T: DeserializeOwned>(
    Document { text, is_xml }: Document,
    what: &str,
    from_xml: fn(roxmltree::Node) -> Result<T>,
) -> Result<T> {
    if is_xml {
        return xml::parse(&text, what, from_xml);
    }
    serde_json::from_str(&text).map_err(|cause| json::refusal(&text, what, &cause))
}

/// The value of a property of type `kind`, whose default is false or 0. Text that is not of its type
/// stays text, because a property need have no bearing on collision.
fn property(kind: &str, text: &str) -> Value {
    let typed = match kind {
        "bool" if text.is_empty() => Some(Value::Bool(false)),
        "int" | "object" | "float" if text.is_empty() => return property(kind, "0"),
        "bool" => text.parse().ok().map(Value::Bool),
        "int" | "object" => text.parse().ok().map(Value::Int),
        "float" => text.parse().ok().map(Value::Float),
        _ => None,
    };
    typed.unwrap_or_else(|| Value::Text(text.into()))
}
