//! What `check` found, as text and as JSON.

use std::fmt;
use std::io::Write;

use anyhow::Result;
use serde::Serialize;
use surefoot::{
    Bounds, ColliderId, Disagreement, Disagreements, Exploration, Openings, Space, World,
};
use surefoot_assets::Printable;

use crate::output::{self, Number, coordinates, counted, joined};

/// A list is `None` if it was not looked for.
#[derive(Default, Serialize)]
pub struct Report {
    leaks: Vec<Finding>,
    reached: Extent,
    /// Of the solids.
    #[serde(skip)]
    level: Extent,
    #[serde(skip_serializing_if = "Option::is_none")]
    pits: Option<Vec<Finding>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    unreached_zones: Option<Vec<Finding>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    secret_passages: Option<Vec<Finding>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    invisible_walls: Option<Vec<Finding>>,
}

#[derive(Default, Serialize)]
struct Finding {
    position: Vec<Number>,
    #[serde(flatten)]
    extent: Option<Extent>,
    #[serde(skip_serializing_if = "String::is_empty")]
    name: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    zones: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<Vec<Vec<Number>>>,
}

#[derive(Default, Serialize)]
struct Extent {
    min: Vec<Number>,
    max: Vec<Number>,
}

impl Extent {
    fn of<V: Space>(Bounds { min, max }: Bounds<V>) -> Self {
        Self { min: coordinates(min), max: coordinates(max) }
    }
}

impl fmt::Display for Extent {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "from {} to {}", place(&self.min), place(&self.max))
    }
}

/// Coordinates for people to read, as `--at` takes them.
pub fn place(numbers: &[Number]) -> String {
    joined(&numbers.iter().map(Number::rounded).collect::<Vec<_>>())
}

/// A collider's name or, failing that, its class.
fn name_of<V: Space>(world: &World<V>, id: ColliderId) -> String {
    let name = world.label(id).map(|it| if it.name.is_empty() { &it.class } else { &it.name });
    name.cloned().unwrap_or_default()
}

impl Finding {
    fn at<V: Space>(position: V) -> Self {
        Self { position: coordinates(position), ..Self::default() }
    }

    fn within<V: Space>(self, bounds: Bounds<V>) -> Self {
        Self { extent: Some(Extent::of(bounds)), ..self }
    }

    fn after<V: Space>(self, moves: Vec<V>) -> Self {
        Self { moves: Some(moves.into_iter().map(coordinates).collect()), ..self }
    }

    fn print(&self, out: &mut impl Write) -> Result<()> {
        let quoted = |name: &String| format!("\"{}\"", Printable(name));
        write!(out, "  at {}", place(&self.position))?;
        if let Some(moves) = &self.moves {
            write!(out, ", {} away", counted(moves.len(), "move"))?;
        }
        if !self.name.is_empty() {
            write!(out, ", {}", quoted(&self.name))?;
        }
        if let Some(extent) = &self.extent {
            write!(out, ", {extent}")?;
        }
        if !self.zones.is_empty() {
            write!(out, ", with {}", self.zones.iter().map(quoted).collect::<Vec<_>>().join(", "))?;
        }
        Ok(writeln!(out)?)
    }
}

impl Report {
    pub fn of_leaks<V: Space>(Openings { leaks, reached }: Openings<V>, level: Bounds<V>) -> Self {
        let leaks = leaks.into_iter().map(|leak| Finding::at(leak.position).after(leak.moves));
        Self {
            leaks: leaks.collect(),
            reached: Extent::of(reached),
            level: Extent::of(level),
            ..Self::default()
        }
    }

    pub fn on_foot<V: Space>(found: Exploration<V>, world: &World<V>, level: Bounds<V>) -> Self {
        let pits = found.pits.into_iter().map(|pit| {
            let mut zones: Vec<_> = pit.zones.iter().map(|&zone| name_of(world, zone)).collect();
            zones.retain(|name| !name.is_empty());
            zones.sort();
            zones.dedup();
            Finding { zones, ..Finding::at(pit.position).within(pit.bounds).after(pit.moves) }
        });
        let zones = found.unreached_zones.into_iter().filter_map(|zone| {
            let bounds = world.bounds(zone).ok()?;
            Some(Finding {
                name: name_of(world, zone),
                ..Finding::at(bounds.centre()).within(bounds)
            })
        });
        Self {
            pits: Some(pits.collect()),
            unreached_zones: Some(zones.collect()),
            ..Self::of_leaks(Openings { leaks: found.leaks, reached: found.reached }, level)
        }
    }

    pub fn add_disagreements<V: Space>(
        &mut self,
        found: &Disagreements<V>,
        drawn: &World<V>,
        solid: &World<V>,
    ) {
        let list = |places: &[Disagreement<V>], world| {
            let findings = places.iter().map(|it| Finding {
                name: name_of(world, it.collider),
                ..Finding::at(it.position).within(it.bounds)
            });
            Some(findings.collect())
        };
        self.secret_passages = list(&found.secret_passages, drawn);
        self.invisible_walls = list(&found.invisible_walls, solid);
    }

    pub fn has_leaks(&self) -> bool {
        !self.leaks.is_empty()
    }

    /// The lists besides leaks that are not empty, each with its noun.
    fn remarks(&self) -> impl Iterator<Item = (&'static str, &[Finding])> {
        let lists = [
            ("pit", &self.pits),
            ("unreached zone", &self.unreached_zones),
            ("secret passage", &self.secret_passages),
            ("invisible wall", &self.invisible_walls),
        ];
        let found =
            lists.into_iter().map(|(noun, list)| (noun, list.as_deref().unwrap_or_default()));
        found.filter(|(_, list)| !list.is_empty())
    }

    pub fn has_remarks(&self) -> bool {
        self.remarks().next().is_some()
    }

    pub fn print(&self, as_json: bool, out: &mut impl Write) -> Result<()> {
        if as_json {
            output::json_line(out, self)?;
            return Ok(out.flush()?);
        }
        if !self.has_leaks() {
            writeln!(out, "Sealed: the body cannot get out")?;
            writeln!(out, "  It gets {}, in a level that runs {}", self.reached, self.level)?;
        }
        let leaks = self.has_leaks().then_some(("leak", &self.leaks[..]));
        for (noun, list) in leaks.into_iter().chain(self.remarks()) {
            writeln!(out, "{}", counted(list.len(), noun))?;
            list.iter().try_for_each(|finding| finding.print(out))?;
        }
        match &self.pits {
            None if self.has_leaks() => writeln!(
                out,
                "--json gives the moves, which `trace --step 0 --snap 0` replays. \
                 If the level is open to the sky, use --walk or --jump"
            )?,
            Some(pits) if self.has_leaks() || !pits.is_empty() => {
                writeln!(out, "--json gives the moves, which `trace` replays with the same mover")?
            }
            _ => {}
        }
        Ok(out.flush()?)
    }
}
