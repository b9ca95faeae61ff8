//! Tells the map formats apart by their content, and hands a file to its reader.

use std::path::Path;

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::document::Document;
use crate::load2::Opened;
use crate::{Error, Files, Result};

/// The keys at the top of a JSON file that show what it is.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Signs {
    json_version: Option<IgnoredAny>,
    defs: Option<IgnoredAny>,
    layer_instances: Option<IgnoredAny>,
    maps: Option<IgnoredAny>,
    patterns: Option<IgnoredAny>,
}

pub fn open(files: &dyn Files, path: &Path) -> Result<Opened> {
    let document = Document::read(files, path, "a Tiled map or an LDtk project")?;
    let signs: Signs = if document.is_xml { Signs::default() } else { document.json("map")? };
    if signs.json_version.or(signs.defs).is_some() {
        #[cfg(feature = "ldtk")]
        return crate::ldtk::index(&document).map(Opened::Project);
        #[cfg(not(feature = "ldtk"))]
        return Err(Error::unsupported("it is an LDtk project; turn on the feature \"ldtk\""));
    }
    if signs.layer_instances.is_some() {
        return Err(Error::invalid(
            "it is one level of an LDtk project, which says what its values mean. Load the \
             project, and choose the level with --level NAME (in code, Choice::level)",
        ));
    }
    #[cfg(feature = "tiled")]
    return match signs.maps.or(signs.patterns) {
        Some(_) => crate::tiled::world::index(&document, files, path).map(Opened::Project),
        None => crate::tiled::load(document, files, path).map(|map| Opened::Level(map.into())),
    };
    #[cfg(not(feature = "tiled"))]
    Err(Error::unsupported("it is not an LDtk project; for Tiled, turn on the feature \"tiled\""))
}
