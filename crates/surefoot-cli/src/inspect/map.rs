//! The report on a 2D map.

use std::io::{self, Write};

use serde::Serialize;
use surefoot_assets::level2::{Content, LayerSurvey};
use surefoot_assets::{Level2, Printable};

use crate::output::{self, Number, counted};

#[derive(Serialize)]
#[serde(tag = "kind", rename = "map")]
pub struct MapReport {
    layers: Vec<LayerReport>,
    markers: Vec<MarkerReport>,
    /// Why the map gives no world, if it does not.
    problem: Option<String>,
}

#[derive(Serialize)]
struct LayerReport {
    name: String,
    /// For formats that keep several levels in a file.
    level: Option<String>,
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
    position: Vec<Number>,
}

impl MapReport {
    pub fn new(level: &Level2) -> Self {
        // Whatever keeps markers from being placed is the `problem` as well.
        let markers = level.markers().unwrap_or_default().into_iter();
        let markers = markers.map(|marker| MarkerReport {
            name: marker.label.name.clone(),
            class: marker.label.class.clone(),
            layer: marker.layer.path(),
            position: output::coordinates(marker.position),
        });
        Self {
            layers: level.survey().into_iter().map(LayerReport::new).collect(),
            markers: markers.collect(),
            problem: level.world().err().map(|error| error.to_string()),
        }
    }

    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        writeln!(out, "A map with {}", counted(self.layers.len(), "layer"))?;
        for layer in &self.layers {
            let count = counted(layer.count, layer.unit);
            writeln!(out, "  \"{}\": {count}", Printable(&layer.name))?;
            for role in &layer.roles {
                let reason = Printable(&role.reason);
                writeln!(out, "  {:>8} {:<8} {reason}", role.count, role.role)?;
            }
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
            writeln!(out, "  {}", Printable(&line))?;
        }
        match &self.problem {
            Some(problem) => writeln!(out, "\nThis map gives no world. {problem}"),
            None => Ok(()),
        }
    }
}

impl LayerReport {
    fn new(survey: LayerSurvey<'_>) -> Self {
        let roles = survey.tallies.into_iter().map(|tally| RoleReport {
            role: if tally.only_markers { "marker".into() } else { tally.role.to_string() },
            count: tally.count,
            reason: tally.reason,
        });
        Self {
            name: survey.layer.path(),
            level: None,
            count: survey.count,
            unit: match survey.layer.content {
                Content::Tiles(_) => "cell",
                Content::Objects(_) => "object",
            },
            roles: roles.collect(),
        }
    }
}
