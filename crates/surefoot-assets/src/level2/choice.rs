//! Choosing among the levels of a project.

use std::collections::BTreeSet;

use super::LevelInfo;
use crate::error::list;
use crate::selector::same;
use crate::{Error, ErrorKind, Result};

/// Picks levels from a [`Project`](crate::Project). The default is its first world, at depth 0 or the nearest to that.
///
/// ```
/// let cellar = surefoot_assets::Choice::default().world("Castle").depth(-1);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Choice {
    world: Option<String>,
    depth: Option<i32>,
    levels: Vec<String>,
    everything: bool,
}

impl Choice {
    /// Every level of every world and depth, though they may overlap.
    pub fn everything() -> Self {
        Self { everything: true, ..Self::default() }
    }

    /// Only the world with this name.
    pub fn world(self, name: impl Into<String>) -> Self {
        Self { world: Some(name.into()), ..self }
    }

    /// Only levels at this depth.
    pub fn depth(self, depth: i32) -> Self {
        Self { depth: Some(depth), ..self }
    }

    /// Only this level, and any others that are named so. It is looked for in every world and at
    /// every depth that is not ruled out.
    pub fn level(mut self, name: impl Into<String>) -> Self {
        self.levels.push(name.into());
        self
    }

    /// The indices of the chosen levels, in order.
    pub(super) fn pick(&self, levels: &[LevelInfo]) -> Result<Vec<usize>> {
        let mut chosen: Vec<_> = levels.iter().enumerate().collect();
        let use_defaults = self.levels.is_empty() && !self.everything;
        let first_world = levels.first().filter(|_| use_defaults).map(|level| &level.world);
        if let Some(world) = self.world.as_ref().or(first_world) {
            chosen.retain(|(_, level)| same(&level.world, world));
            if chosen.is_empty() {
                let worlds = levels.iter().map(|level| level.world.clone());
                return Err(lack(&format!("no world with levels is called \"{world}\""), worlds));
            }
        }
        let depths: Vec<_> = chosen.iter().map(|(_, level)| level.depth).collect();
        let ground = depths.iter().copied().min_by_key(|depth| (depth.unsigned_abs(), *depth));
        if let Some(depth) = self.depth.or(ground.filter(|_| use_defaults)) {
            chosen.retain(|(_, level)| level.depth == depth);
            if chosen.is_empty() {
                let depths = depths.iter().map(i32::to_string);
                return Err(lack(&format!("no level is at depth {depth}"), depths));
            }
        }
        if self.levels.is_empty() {
            return Ok(chosen.into_iter().map(|(index, _)| index).collect());
        }
        let named = self.levels.iter().map(|name| find(name, chosen.iter().copied()));
        Ok(Vec::from_iter(named.collect::<Result<BTreeSet<_>>>()?))
    }
}

/// The index of the first level with this name. Letter case matters only to break a tie.
pub(super) fn find<'a>(
    name: &str,
    levels: impl Iterator<Item = (usize, &'a LevelInfo)> + Clone,
) -> Result<usize> {
    let names = levels.map(|(index, level)| (index, &level.label.name));
    let matches = names.clone().filter(|(_, own)| same(own, name));
    let (index, _) = matches.min_by_key(|(_, own)| *own != name).ok_or_else(|| {
        lack(&format!("no level is called \"{name}\""), names.map(|(_, own)| own.clone()))
    })?;
    Ok(index)
}

fn lack(what: &str, known: impl Iterator<Item = String>) -> Error {
    let known = list(BTreeSet::from_iter(known).into_iter());
    Error::new(ErrorKind::NotInLevel, format!("{what} (there are: {known})"))
}
