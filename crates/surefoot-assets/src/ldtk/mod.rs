//! Reads projects made in [LDtk](https://ldtk.io).
//!
//! serde fills the `model`. This file lists the levels and says where each lies; `layers` describes
//! one as a [`Level2`] when it is asked for, with `cells` for its grids and `entities` for the rest.

#[cfg(feature = "sprite")]
pub(crate) mod artwork;
mod cells;
mod entities;
mod layers;
mod model;

use std::path::Path;

use glam::DVec2;

use crate::files::resolve;
use crate::level2::budget::{MapBudget, in_range};
use crate::level2::document::Document;
use crate::level2::keys::make_unique;
use crate::level2::{Index, LevelInfo, Source};
use crate::{Error, Files, Level2, Result};
use layers::Definitions;
use model::Layout;

struct Levels {
    definitions: Definitions,
    levels: Vec<model::Level>,
}

pub(crate) fn index(document: &Document) -> Result<Index> {
    let project: model::Project = document.json("LDtk project")?;
    // A project with one world keeps it at the top, and LDtk calls it "World".
    let top = model::World {
        identifier: "World".into(),
        world_layout: project.world_layout,
        levels: project.levels,
    };
    let (mut infos, mut levels) = (Vec::new(), Vec::new());
    for world in [top].into_iter().chain(project.worlds) {
        Index::check_count(levels.len() + world.levels.len())?;
        let mut end = DVec2::ZERO;
        for level in &world.levels {
            infos.push(place(level, &world, &mut end).map_err(|error| at_level(error, level))?);
        }
        levels.extend(world.levels);
    }
    make_unique(infos.iter_mut().map(|info| &mut info.number).collect());
    let source = Levels { definitions: Definitions::new(project.defs)?, levels };
    Ok(Index { levels: infos, source: Box::new(source) })
}

/// `end` is where the levels before this one end, in a linear layout.
fn place(level: &model::Level, world: &model::World, end: &mut DVec2) -> Result<LevelInfo> {
    let size = in_range("size", DVec2::new(level.px_wid, level.px_hei))?;
    if size.min_element() < 0.0 {
        return Err(Error::invalid("its size is negative"));
    }
    let stated = level.world_x.zip(level.world_y).map(DVec2::from);
    // In a linear layout the stated position is -1, or in old files leaves a gap for the editor.
    let position = match (world.world_layout, stated) {
        (Some(Layout::LinearVertical), _) => end.with_x(0.0),
        (Some(Layout::LinearHorizontal), _) | (_, None) => end.with_y(0.0),
        (_, Some(stated)) => stated,
    };
    *end += size;
    Ok(LevelInfo {
        label: layers::label(level),
        world: world.identifier.clone(),
        depth: level.world_depth,
        position: in_range("position", position)?.as_vec2(),
        size: Some(size.as_vec2()),
        // Ids start at 0, which is the number of a map that is in no project.
        number: level.uid.saturating_add(1),
    })
}

fn at_level(error: Error, level: &model::Level) -> Error {
    error.at(format!("level \"{}\"", level.identifier))
}

impl Source for Levels {
    fn load(&self, files: &dyn Files, path: &Path, indices: &[usize]) -> Result<Vec<Level2>> {
        let mut budget = MapBudget::default();
        let mut load = |level: &model::Level| match &level.external_rel_path {
            Some(reference) if level.layer_instances.is_none() => {
                let path = resolve(path, reference);
                self.load_external(files, &path, &mut budget).map_err(|error| error.in_file(&path))
            }
            _ => layers::describe(level, &self.definitions, path, &mut budget)
                .map_err(|error| at_level(error, level)),
        };
        indices.iter().map(|index| load(&self.levels[*index])).collect()
    }
}

impl Levels {
    fn load_external(
        &self,
        files: &dyn Files,
        path: &Path,
        budget: &mut MapBudget,
    ) -> Result<Level2> {
        let document = Document::read(files, path, "an LDtk level")?;
        budget.spend_file(&document.text)?;
        layers::describe(&document.json("LDtk level")?, &self.definitions, path, budget)
    }
}
