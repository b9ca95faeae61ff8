//! The report on a 3D level.

use std::collections::BTreeMap;
use std::io::{self, Write};

use serde::Serialize;
use surefoot_assets::level3::NodeSurvey;
use surefoot_assets::{Level3, Printable};

use crate::output::{self, Number, counted};

/// The most names in one list of the text report. JSON has them all.
const SHOWN: usize = 12;

#[derive(Serialize)]
#[serde(tag = "kind", rename = "mesh")]
pub struct MeshReport<'a> {
    triangles: usize,
    min: Option<[f64; 3]>,
    max: Option<[f64; 3]>,
    area: f64,
    materials: &'a [String],
    roles: Vec<RoleReport<'a>>,
    markers: Vec<MarkerReport<'a>>,
    /// Why the level gives no world, if it does not.
    problem: Option<String>,
}

#[derive(Serialize)]
struct RoleReport<'a> {
    role: String,
    reason: String,
    file: String,
    count: usize,
    triangles: usize,
    parts: Vec<PartReport<'a>>,
}

#[derive(Serialize)]
struct PartReport<'a> {
    name: &'a str,
    shape: &'static str,
    triangles: usize,
}

#[derive(Serialize)]
struct MarkerReport<'a> {
    name: &'a str,
    position: Vec<Number>,
}

impl<'a> MeshReport<'a> {
    pub fn new(level: &'a Level3) -> Self {
        let summary = level.model.scene.summary();
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        for survey in level.survey() {
            let key = (survey.role, survey.reason.clone(), &survey.model.file);
            groups.entry(key).or_default().push(survey);
        }
        let markers = level.markers().into_iter().map(|marker| MarkerReport {
            name: &marker.node.name,
            position: output::coordinates(marker.position),
        });
        Self {
            triangles: summary.triangles,
            min: summary.bounds.map(|(min, _)| (min + 0.0).into()),
            max: summary.bounds.map(|(_, max)| (max + 0.0).into()),
            area: summary.area,
            materials: &level.model.scene.materials,
            roles: groups.values().map(|group| RoleReport::new(group)).collect(),
            markers: markers.collect(),
            problem: level.world().err().map(|error| error.to_string()),
        }
    }

    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        write!(out, "A 3D level with {}", counted(self.triangles, "triangle"))?;
        if let Some((min, max)) = self.min.zip(self.max) {
            let [min, max] = [min, max].map(|at| output::joined(&at.map(|n| Number(n as f32))));
            write!(out, ", from {min} to {max}")?;
        }
        writeln!(out, ", and an area of {}", self.area as f32)?;
        if !self.materials.is_empty() {
            writeln!(out, "Materials: {}", names(self.materials.iter().map(String::as_str)))?;
        }
        writeln!(out)?;
        for role in &self.roles {
            let mut line = format!("{:>6} {:<8} {}", role.count, role.role, role.reason);
            if self.roles.iter().any(|other| other.file != role.file) {
                line += &format!(", in {}", role.file);
            }
            let triangles = counted(role.triangles, "triangle");
            writeln!(out, "{} ({triangles})", Printable(&line))?;
            writeln!(out, "{:16}{}", "", names(role.parts.iter().map(|part| part.name)))?;
        }
        if !self.markers.is_empty() {
            writeln!(out, "\n{}", counted(self.markers.len(), "marker"))?;
        }
        for marker in &self.markers {
            let position = output::joined(&marker.position);
            writeln!(out, "  {position:>16}  \"{}\"", Printable(marker.name))?;
        }
        match &self.problem {
            Some(problem) => writeln!(out, "\nThis level gives no world. {problem}"),
            None => Ok(()),
        }
    }
}

impl<'a> RoleReport<'a> {
    /// `group` is not empty, and has one role, reason and file.
    fn new(group: &[NodeSurvey<'a>]) -> Self {
        let parts = group.iter().map(|survey| PartReport {
            name: &survey.node.name,
            shape: survey.shape,
            triangles: survey.triangles,
        });
        Self {
            role: group[0].role.to_string(),
            reason: group[0].reason.clone(),
            file: group[0].model.file.display().to_string(),
            count: group.len(),
            triangles: group.iter().map(|survey| survey.triangles).sum(),
            parts: parts.collect(),
        }
    }
}

fn names<'a>(mut all: impl ExactSizeIterator<Item = &'a str>) -> String {
    let quoted = |name| format!("\"{}\"", Printable(name));
    let shown: Vec<_> = all.by_ref().take(SHOWN).map(quoted).collect();
    match all.len() {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}
