//! Reads maps made in [Tiled](https://www.mapeditor.org).
//!
//! `xml` and `json` fill one `model` of each file. `layers` then walks the map, with `library`
//! following references to tilesets and templates, and describes it as a [`Level2`].

mod budget;
mod cells;
mod json;
mod layers;
mod library;
mod model;
mod objects;
mod tiles;
mod xml;

use std::path::Path;

use serde::de::DeserializeOwned;
use surefoot::Value;

use crate::limits::MAX_MAP_ELEMENTS;
use crate::{Error, Files, Level2, Result, files};

/// Loads the map at `path`.
pub(crate) fn load(files: &dyn Files, path: &Path) -> Result<Level2> {
    let map = read(files, path, "map", xml::map)?;
    layers::describe(map, files, path).map_err(|error| error.in_or_needed_by(path))
}

/// Reads a map, tileset or template. People give them any extension, so content tells XML from JSON.
fn read<T: DeserializeOwned>(
    files: &dyn Files,
    path: &Path,
    what: &str,
    from_xml: fn(roxmltree::Node) -> Result<T>,
) -> Result<T> {
    let bytes = files::read(files, path)?;
    let (text, _, damaged) = encoding_rs::UTF_8.decode(&bytes);
    let elements = |opening| text.matches(opening).count();
    let parsed = match text.trim_start().chars().next() {
        None => Err(Error::invalid("the file is empty")),
        Some('<' | '{') if damaged => {
            Err(Error::invalid("the text is not UTF-8; save the file again as UTF-8"))
        }
        Some(opening @ ('<' | '{')) if elements(opening) > MAX_MAP_ELEMENTS => {
            Err(Error::too_large(MAX_MAP_ELEMENTS, "elements in one file"))
        }
        Some('<') => xml::parse(&text, what, from_xml),
        Some('{') => {
            serde_json::from_str(&text).map_err(|cause| json::refusal(&text, what, &cause))
        }
        Some(_) => {
            Err(Error::invalid(format!("not a Tiled {what}: it is neither XML nor a JSON object")))
        }
    };
    parsed.map_err(|error| error.in_file(path))
}

/// The value of a property of type `kind`. Text that is not of its type stays text, because a
/// property need have no bearing on collision.
fn property(kind: &str, text: &str) -> Value {
    let typed = match kind {
        "bool" => text.parse().ok().map(Value::Bool),
        "int" | "object" => text.parse().ok().map(Value::Int),
        "float" => text.parse().ok().map(Value::Float),
        _ => None,
    };
    typed.unwrap_or_else(|| Value::Text(text.into()))
}
