//! What the reference demands of each query of a world. It looks at every collider.

use std::collections::HashSet;

use surefoot::{ColliderId, Filter, Part, Role, Target, Vec2};

use super::checks::{check_sweep, gap_to};
use super::figures::Figure;
use super::model::{Entry, Model};
use super::reference::{Blob, around, overlap, swept};
use crate::geometry::blobs::{Convex, check_distance, gap, tolerance};
use crate::geometry::forms::{impacts, overlaps};
use crate::geometry::support::{Checked, Verdict, at_every_level, ensure};

/// A filter, in a form that the reference can read.
#[derive(Clone, Copy, Debug)]
pub struct Wanted {
    pub roles: (Filter<'static>, &'static [Role]),
    pub layers: u32,
    pub except: Option<ColliderId>,
    pub tags: fn(u32) -> bool,
}

impl Wanted {
    pub const ROLES: [(Filter<'static>, &'static [Role]); 5] = [
        (Filter::ALL, &[Role::Body, Role::Scenery, Role::Zone]),
        (Filter::SOLIDS, &[Role::Body, Role::Scenery]),
        (Filter::BODIES, &[Role::Body]),
        (Filter::SCENERY, &[Role::Scenery]),
        (Filter::ZONES, &[Role::Zone]),
    ];
    pub const ALL: Self =
        Self { roles: Self::ROLES[0], layers: u32::MAX, except: None, tags: |_| true };

    fn ask<T>(&self, query: impl FnOnce(Filter) -> T) -> T {
        let predicate = |target: &Target| (self.tags)(target.tag);
        let filter = self.roles.0.layers(self.layers).matching(&predicate);
        query(self.except.map_or(filter, |id| filter.except(id)))
    }

    /// Every part that the filter lets through.
    fn targets<'a>(&self, model: &'a Model) -> impl Iterator<Item = (Target, &'a [Blob])> {
        let is_wanted = |(id, entry): &&(ColliderId, Entry)| {
            entry.is_enabled
                && self.roles.1.contains(&entry.role)
                && entry.layers & self.layers != 0
                && Some(*id) != self.except
        };
        let parts = |(id, entry): &'a (ColliderId, Entry)| {
            entry.blobs.chunk_by(|a, b| a.part == b.part).map(|blobs| {
                let (part, tag) = (blobs[0].part, blobs[0].tag.unwrap_or(entry.tag));
                (Target { id: *id, key: entry.key, part, tag }, blobs)
            })
        };
        let all = model.entries.iter().filter(is_wanted).flat_map(parts);
        all.filter(|(target, _)| (self.tags)(target.tag))
    }
}

/// By key with the keyless last, then by insertion, then by part.
fn rank(model: &Model, target: &Target) -> impl Ord + use<> {
    let part = match target.part {
        Part::Child(index) => (0, index as i32),
        Part::Cell(cell) => (cell.y, cell.x),
        _ => (0, 0),
    };
    let inserted = model.entries.iter().position(|(id, _)| *id == target.id);
    (target.key.is_none(), target.key, inserted, part)
}

fn is_point(figure: &Figure) -> bool {
    figure.recipe == Figure::point().recipe
}

pub fn check_overlaps(model: &Model, figure: &Figure, wanted: Wanted) -> Checked {
    let (world, shape, blobs) = (&model.world, figure.placed(), figure.blobs());
    let all = wanted.ask(|filter| overlaps(world, &shape, is_point(figure), filter))?;
    let ranks: Vec<_> = all.iter().map(|target| rank(model, target)).collect();
    ensure!(ranks.is_sorted_by(|a, b| a < b), "overlaps are listed once, in order of key", all);
    let mut unexplained: HashSet<_> = all.into_iter().collect();
    for (target, other) in wanted.targets(model) {
        let verdict = overlap(&blobs, other);
        ensure!(
            verdict.allows(unexplained.remove(&target)),
            "a query lists what overlaps",
            target,
            verdict,
            other
        );
    }
    ensure!(unexplained.is_empty(), "overlaps obey the filter", unexplained);
    Ok(())
}

pub fn check_cast(model: &Model, figure: &Figure, delta: Vec2, wanted: Wanted) -> Checked {
    let (world, shape, blobs) = (&model.world, figure.placed(), figure.blobs());
    let mut unexplained =
        wanted.ask(|filter| impacts(world, &shape, is_point(figure), delta, filter))?;
    let path = swept(&blobs, delta.as_dvec2());
    for (target, other) in wanted.targets(model) {
        let impact = unexplained.remove(&target);
        if impact.is_some() || overlap(&path, other) == Verdict::Yes {
            check_sweep(&blobs, delta.as_dvec2(), other, impact)
                .map_err(|(promise, values)| (promise, format!("{values}\n  on {other:?}")))?;
        }
    }
    ensure!(unexplained.is_empty(), "hits obey the filter", unexplained);
    Ok(())
}

pub fn check_nearest(model: &Model, figure: &Figure, reach: f32, wanted: Wanted) -> Checked {
    let (shape, blobs) = (figure.placed(), figure.blobs());
    let nearest =
        wanted.ask(|filter| at_every_level(|| model.world.nearest(&shape, reach, filter).unwrap()));
    let claimed = f64::from(nearest.map_or(reach, |nearest| nearest.distance));
    ensure!(claimed <= f64::from(reach), "the nearest is within reach", nearest);
    let (bounds, mut is_explained) = (around(&blobs).unwrap(), nearest.is_none());
    for (target, other) in wanted.targets(model) {
        if let Some(nearest) = nearest.filter(|nearest| nearest.target == target) {
            is_explained = true;
            check_distance(&blobs, other, nearest.distance)?;
            let off = [gap_to(nearest.point, other), gap_to(nearest.point, &blobs) - claimed];
            let tolerance = 2.0 * tolerance(&blobs, other);
            ensure!(
                off[0] <= tolerance && (claimed == 0.0 || off[1].abs() <= tolerance),
                "the nearest point is on the surface, at that distance",
                nearest,
                off,
                other
            );
        } else if other.iter().any(|blob| blob.box_gap(&bounds) <= claimed) {
            let distance = gap(&blobs, other).max(0.0);
            ensure!(
                distance >= claimed - tolerance(&blobs, other),
                "nothing is nearer than the nearest",
                nearest,
                target,
                distance
            );
        }
    }
    ensure!(is_explained, "the nearest obeys the filter", nearest);
    Ok(())
}
