//! A world kept twice, in the library and as a plain list, and what the list demands of queries.

use std::collections::HashSet;

use surefoot::{Collider3, ColliderId, Filter, Role, Target, Vec3, World3};

use super::checks::check_sweep;
use super::figures::Figure;
use super::reference::{Blob, gap_to, overlap};
use crate::geometry::blobs::{Convex, check_distance, each_pair, gap, tolerance};
use crate::geometry::forms::{impacts, overlaps};
use crate::geometry::support::{Checked, at_every_level, ensure};

pub struct Entry {
    pub id: ColliderId,
    pub role: Role,
    pub layers: u32,
    pub is_enabled: bool,
    /// The materials that are switched off.
    pub off: [bool; 3],
    pub figure: Figure,
    pub blobs: Vec<Blob>,
}

impl Entry {
    /// Call after any change to the figure or the materials.
    pub fn refresh(&mut self) {
        self.blobs = self.figure.blobs();
        self.blobs.retain(|blob| blob.tag.is_none_or(|tag| !self.off[tag as usize]));
    }
}

#[derive(Default)]
pub struct Model {
    pub world: World3,
    pub entries: Vec<Entry>,
}

impl Model {
    pub fn insert(&mut self, figure: Figure, role: Role, layers: u32) -> ColliderId {
        let collider = Collider3::from(figure.placed()).layers(layers).role(role);
        let (id, blobs) = (self.world.insert(collider).unwrap(), figure.blobs());
        self.entries.push(Entry {
            id,
            role,
            layers,
            is_enabled: true,
            off: [false; 3],
            figure,
            blobs,
        });
        id
    }

    /// Every part of every collider on these layers.
    fn targets(&self, layers: u32) -> impl Iterator<Item = (Target, &[Blob])> {
        let entries = self.entries.iter();
        entries.filter(move |entry| entry.is_enabled && entry.layers & layers != 0).flat_map(
            |entry| {
                entry.blobs.chunk_by(|a, b| a.part == b.part).map(|blobs| {
                    let (part, tag) = (blobs[0].part, blobs[0].tag.unwrap_or(0));
                    (Target { part, tag, ..entry.id.into() }, blobs)
                })
            },
        )
    }

    pub fn check_overlaps(&self, figure: &Figure, layers: u32) -> Checked {
        let (world, shape, filter) = (&self.world, figure.placed(), Filter::ALL.layers(layers));
        let all = overlaps(world, &shape, figure.is_point(), filter)?;
        let mut unexplained: HashSet<_> = all.iter().copied().collect();
        ensure!(unexplained.len() == all.len(), "overlaps are listed once");
        let blobs = figure.blobs();
        for (target, other) in self.targets(layers) {
            let verdict = overlap(&blobs, other);
            ensure!(
                verdict.allows(unexplained.remove(&target)),
                "a query lists what overlaps",
                verdict,
                other
            );
        }
        ensure!(unexplained.is_empty(), "overlaps obey the filter", unexplained);
        Ok(())
    }

    pub fn check_cast(&self, figure: &Figure, delta: Vec3, layers: u32) -> Checked {
        let (world, shape, filter) = (&self.world, figure.placed(), Filter::ALL.layers(layers));
        let mut unexplained = impacts(world, &shape, figure.is_point(), delta, filter)?;
        let (blobs, delta) = (figure.blobs(), delta.as_dvec3());
        let path: Vec<_> = blobs.iter().map(|blob| blob.swept(delta)).collect();
        for (target, other) in self.targets(layers) {
            let impact = unexplained.remove(&target);
            if impact.is_some() || each_pair(&path, other).any(|(a, b)| a.box_gap(b) < 0.0) {
                check_sweep(&blobs, delta, other, impact)
                    .map_err(|(promise, values)| (promise, format!("{values}\n  on {other:?}")))?;
            }
        }
        ensure!(unexplained.is_empty(), "hits obey the filter", unexplained);
        Ok(())
    }

    pub fn check_nearest(&self, figure: &Figure, reach: f32, layers: u32) -> Checked {
        let (shape, blobs, filter) = (figure.placed(), figure.blobs(), Filter::ALL.layers(layers));
        let nearest = at_every_level(|| self.world.nearest(&shape, reach, filter).unwrap());
        let claimed = f64::from(nearest.map_or(reach, |nearest| nearest.distance));
        ensure!(claimed <= f64::from(reach), "the nearest is within reach", nearest);
        let mut is_explained = nearest.is_none();
        for (target, other) in self.targets(layers) {
            let tolerance = tolerance(&blobs, other);
            if let Some(nearest) = nearest.filter(|nearest| nearest.target == target) {
                is_explained = true;
                check_distance(&blobs, other, nearest.distance)?;
                let off = [gap_to(nearest.point, other), gap_to(nearest.point, &blobs) - claimed];
                ensure!(
                    off[0] <= 2.0 * tolerance
                        && (claimed == 0.0 || off[1].abs() <= 2.0 * tolerance),
                    "the nearest point is on the surface, at that distance",
                    nearest,
                    off,
                    other
                );
            } else if claimed > 0.0
                && each_pair(&blobs, other).any(|(a, b)| a.box_gap(b) <= claimed)
            {
                let distance = gap(&blobs, other).max(0.0);
                ensure!(
                    distance >= claimed - tolerance,
                    "nothing is nearer than the nearest",
                    nearest,
                    distance,
                    other
                );
            }
        }
        ensure!(is_explained, "the nearest obeys the filter", nearest);
        Ok(())
    }
}
