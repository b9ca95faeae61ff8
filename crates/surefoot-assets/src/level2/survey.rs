//! What a level holds, and what the rules make of it.

use glam::Vec2;

use super::facing::facing;
use super::rules::Reason;
use super::{Content, Layer, Level2, Marker};
use crate::Role;

/// What one layer holds, from [`Level2::survey`].
#[derive(Clone, Debug)]
pub struct LayerSurvey<'a> {
    /// The layer.
    pub layer: &'a Layer,
    /// Its objects, or its cells that are not empty.
    pub count: usize,
    /// The same, split by role and reason, solids first.
    pub tallies: Vec<Tally>,
    /// One for each of its kinds of tile, or each of its objects, in order.
    pub verdicts: Vec<Verdict>,
}

/// What one kind of tile or one object becomes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Verdict {
    /// Its role.
    pub role: Role,
    /// The side from which it blocks, if it is one-way.
    pub facing: Vec2,
    /// Its layer decided. A tile with no shapes then fills its cell, whatever the size of its picture.
    pub by_layer: bool,
}

/// How many cells or objects got one role for one reason.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tally {
    /// What they became.
    pub role: Role,
    /// They serve only as [markers](Level2::markers): they have no collider, though no rule left
    /// them out.
    pub only_markers: bool,
    /// The rule or marking that decided, in words.
    pub reason: String,
    /// How many.
    pub count: usize,
}

impl Level2 {
    /// Counts what each layer holds, what it becomes, and why. This works for any level that loads.
    pub fn survey(&self) -> Vec<LayerSurvey<'_>> {
        let mut surveys = Vec::new();
        for (layer, decisions) in self.layers.iter().zip(self.decisions()) {
            let mut counts = vec![1; decisions.len()];
            if let Content::Tiles(grid) = &layer.content {
                counts.fill(0);
                for (_, kind) in grid.cells() {
                    if let Some(count) = counts.get_mut(kind) {
                        *count += 1;
                    }
                }
            }
            let mut totals = std::collections::BTreeMap::new();
            for (index, (decision, count)) in decisions.iter().zip(&counts).enumerate() {
                if *count == 0 {
                    continue;
                }
                let only_markers = decision.role == Role::Ignored
                    && !matches!(decision.reason, Reason::Rule(_))
                    && matches!(&layer.content, Content::Objects(objects)
                        if Marker::of(&objects[index], layer).is_some());
                let key = (decision.role, only_markers, decision.reason.to_string());
                *totals.entry(key).or_default() += count;
            }
            let tally =
                |((role, only_markers, reason), count)| Tally { role, only_markers, reason, count };
            let verdicts = layer.items().zip(&decisions).map(|(item, decision)| Verdict {
                role: decision.role,
                facing: facing(item, layer),
                by_layer: decision.whole_layer,
            });
            surveys.push(LayerSurvey {
                layer,
                count: counts.iter().sum(),
                tallies: totals.into_iter().map(tally).collect(),
                verdicts: verdicts.collect(),
            });
        }
        surveys
    }
}
