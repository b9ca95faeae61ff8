//! The report on a 2D map.

use std::collections::BTreeSet;
use std::io::{self, Write};

use serde::Serialize;
use surefoot_assets::level2::{Content, Layer, LayerSurvey, LevelInfo};
use surefoot_assets::{Level2, Printable};

use crate::output::{self, Number, counted};

#[derive(Serialize)]
#[serde(tag = "kind", rename = "map")]
pub struct MapReport {
    levels: Vec<LevelReport>,
    layers: Vec<LayerReport>,
    markers: Vec<MarkerReport>,
    /// The Tiled project that gave classes their defaults.
    classes: Option<String>,
    /// Why the map gives no world, if it does not.
    problem: Option<String>,
}

#[derive(Serialize)]
struct LevelReport {
    name: String,
    world: String,
    depth: i32,
    position: Vec<Number>,
    size: Option<Vec<Number>>,
    /// Whether the world is built from it.
    chosen: bool,
    #[serde(skip)]
    number: u32,
}

#[derive(Serialize)]
struct LayerReport {
    name: String,
    /// For formats that keep several levels in a file.
    level: Option<String>,
    #[serde(skip)]
    level_number: Option<u32>,
    count: usize,
    unit: &'static str,
    roles: Vec<RoleReport>,
}

#[derive(Serialize)]
struct RoleReport {
    role: String,
    count: usize,
    reason: String,
}

#[derive(Serialize)]
struct MarkerReport {
    name: String,
    class: String,
    layer: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    level: Option<String>,
    position: Vec<Number>,
}

impl MapReport {
    /// `listed` has the layers of `level`, and perhaps those of levels that were not chosen.
    pub fn new(level: &Level2, listed: &Level2) -> Self {
        let markers = level.markers().into_iter().map(|marker| MarkerReport {
            name: marker.label.name.clone(),
            class: marker.label.class.clone(),
            layer: marker.layer.path(),
            level: level_name(marker.layer),
            position: output::coordinates(marker.position),
        });
        let chosen: BTreeSet<_> = level.levels.iter().map(|info| info.number).collect();
        let levels = listed.levels.iter();
        Self {
            levels: levels
                .map(|info| LevelReport::new(info, chosen.contains(&info.number)))
                .collect(),
            layers: listed.survey().into_iter().map(LayerReport::new).collect(),
            markers: markers.collect(),
            classes: level.class_file.as_ref().map(|file| file.display().to_string()),
            problem: level.world().err().map(|error| error.to_string()),
        }
    }

    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        match self.levels.len() {
            0 => writeln!(out, "A map with {}", counted(self.layers.len(), "layer"))?,
            count => writeln!(out, "A map with {}", counted(count, "level"))?,
        }
        let mut layers = self.layers.iter().peekable();
        for level in &self.levels {
            level.write(out)?;
            while let Some(layer) = layers.next_if(|next| next.level_number == Some(level.number)) {
                layer.write(out)?;
            }
        }
        layers.try_for_each(|layer| layer.write(out))?;
        if self.levels.iter().any(|level| !level.chosen) {
            writeln!(out, "\nChoose other levels with --world, --depth or --level.")?;
        }
        if let Some(file) = &self.classes {
            writeln!(out, "\nClasses have their defaults from {}", Printable(file))?;
        }
        if !self.markers.is_empty() {
            writeln!(out, "\n{}", counted(self.markers.len(), "marker"))?;
        }
        for marker in &self.markers {
            let mut line = format!("{:>16}  ", output::joined(&marker.position));
            if !marker.name.is_empty() {
                line += &format!("\"{}\" ", marker.name);
            }
            if !marker.class.is_empty() {
                line += &format!("of class \"{}\" ", marker.class);
            }
            line += &format!("in \"{}\"", marker.layer);
            if let Some(level) = &marker.level {
                line += &format!(" of \"{level}\"");
            }
            writeln!(out, "  {}", Printable(&line))?;
        }
        match &self.problem {
            Some(problem) => writeln!(out, "\nThis map gives no world. {problem}"),
            None => Ok(()),
        }
    }
}

fn level_name(layer: &Layer) -> Option<String> {
    layer.level.as_ref().map(|level| level.label.name.clone())
}

impl LevelReport {
    fn new(info: &LevelInfo, chosen: bool) -> Self {
        Self {
            name: info.label.name.clone(),
            world: info.world.clone(),
            depth: info.depth,
            position: output::coordinates(info.position),
            size: info.size.map(output::coordinates),
            chosen,
            number: info.number,
        }
    }

    fn write(&self, out: &mut impl Write) -> io::Result<()> {
        let Self { name, world, depth, .. } = self;
        let position = output::joined(&self.position);
        let note = if self.chosen { "" } else { " (not chosen)" };
        let line = format!("Level \"{name}\" at {position}, depth {depth} of \"{world}\"{note}");
        writeln!(out, "\n{}", Printable(&line))
    }
}

impl LayerReport {
    fn write(&self, out: &mut impl Write) -> io::Result<()> {
        writeln!(out, "  \"{}\": {}", Printable(&self.name), counted(self.count, self.unit))?;
        for role in &self.roles {
            writeln!(out, "  {:>8} {:<8} {}", role.count, role.role, Printable(&role.reason))?;
        }
        Ok(())
    }

    fn new(survey: LayerSurvey<'_>) -> Self {
        let roles = survey.tallies.into_iter().map(|tally| RoleReport {
            role: if tally.only_markers { "marker".into() } else { tally.role.to_string() },
            count: tally.count,
            reason: tally.reason,
        });
        Self {
            name: survey.layer.path(),
            level: level_name(survey.layer),
            level_number: survey.layer.level.as_ref().map(|level| level.number),
            count: survey.count,
            unit: match survey.layer.content {
                Content::Tiles(_) => "cell",
                Content::Objects(_) => "object",
            },
            roles: roles.collect(),
        }
    }
}
