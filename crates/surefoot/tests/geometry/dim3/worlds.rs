//! Queries, pairs and zones in worlds that keep changing.

use std::collections::{BTreeMap, BTreeSet};

use surefoot::glam::DVec3;
use surefoot::{
    Collider3, ColliderId, Crossing, Impact, Pairs3, Role, Shape3, SweptPair, SweptPairs3, Travel,
    Vec3, World3, vec3,
};

use super::checks::{check_arrival, check_sweep};
use super::figures::{Dice, Figure, Kind, MATERIALS, Turn};
use super::model::{Entry, Model};
use super::reference::{meeting, moved, overlap};
use crate::geometry::support::{Checked, Faults, Verdict, at_every_level, ensure};
use crate::support::seeds;

struct Scene {
    dice: Dice,
    model: Model,
    /// How far the colliders are spread along each axis.
    spread: Vec3,
    /// Only upright boxes that are bodies, which the library has faster ways for.
    is_plain: bool,
    /// Each body and zone that the events have put it in.
    inside: BTreeSet<(ColliderId, ColliderId)>,
}

impl Scene {
    fn position(&mut self) -> Vec3 {
        let spread = self.spread.to_array();
        self.dice.origin + Vec3::from(spread.map(|reach| self.dice.number(-reach, reach)))
    }

    fn insert(&mut self) {
        let (position, dice) = (self.position(), &mut self.dice);
        let kind = if self.is_plain || dice.rng.bool() { Kind::Box } else { dice.pick(&Kind::ALL) };
        let role = match kind {
            _ if self.is_plain => Role::Body,
            _ if kind.is_surface() => Role::Scenery,
            _ => dice.pick(&[Role::Body, Role::Body, Role::Scenery, Role::Zone]),
        };
        self.model.insert(dice.figure(kind).at(position), role, dice.pick(&[1, 2, 3]));
    }

    /// Adds, removes or changes one collider.
    fn edit(&mut self) {
        if self.model.entries.is_empty() || self.dice.one_in(6) {
            return self.insert();
        }
        let (position, dice, world) = (self.position(), &mut self.dice, &mut self.model.world);
        let index = dice.rng.usize(..self.model.entries.len());
        let entry = &mut self.model.entries[index];
        let is_mesh = world.mesh(entry.id).is_ok();
        match dice.rng.u32(..6) {
            0 => return world.remove(self.model.entries.remove(index).id).unwrap(),
            1 => {
                entry.is_enabled = dice.rng.bool();
                world.set_enabled(entry.id, entry.is_enabled)
            }
            2 if !self.is_plain => {
                entry.figure.turn = dice.turn();
                world.set_rotation(entry.id, entry.figure.turn.rotation())
            }
            3 | 4 if is_mesh => {
                let material = dice.rng.usize(..3);
                entry.off[material] ^= true;
                world.set_material_enabled(entry.id, MATERIALS[material], !entry.off[material])
            }
            3 if !self.is_plain => {
                entry.figure = dice.probe().at(entry.figure.position).turned(entry.figure.turn);
                world.set_shape(entry.id, entry.figure.shape.clone())
            }
            _ => {
                entry.figure.position = position;
                world.teleport(entry.id, position)
            }
        }
        .unwrap();
        entry.refresh();
    }

    /// Every two enabled colliders whose boxes come near as they move by `deltas`.
    fn neighbours(&self, deltas: &[DVec3]) -> Vec<(usize, usize)> {
        let covered = |(entry, delta): (&Entry, &DVec3)| {
            let blobs = entry.blobs.iter().filter(|_| entry.is_enabled);
            let low = blobs.clone().fold(DVec3::MAX, |low, blob| low.min(blob.low));
            let high = blobs.fold(DVec3::MIN, |high, blob| high.max(blob.high));
            let spare = f64::from(self.dice.unit);
            (low.min(low + delta) - spare, high.max(high + delta))
        };
        let boxes: Vec<_> = self.model.entries.iter().zip(deltas).map(covered).collect();
        let all = (0..boxes.len()).flat_map(|i| (0..i).map(move |j| (i, j)));
        all.filter(|&(i, j)| {
            boxes[i].0.cmple(boxes[j].1).all() && boxes[j].0.cmple(boxes[i].1).all()
        })
        .collect()
    }

    /// Calls `check` with each two neighbours that may pair, in the order in which they were reported.
    fn check_each_pair<T: std::fmt::Debug>(
        &self,
        deltas: &[DVec3],
        reported: impl ExactSizeIterator<Item = ((ColliderId, ColliderId), T)>,
        check: impl Fn(usize, usize, Option<T>) -> Checked,
    ) -> Checked {
        let (count, entries) = (reported.len(), &self.model.entries);
        let mut unexplained: BTreeMap<_, _> = reported.collect();
        ensure!(unexplained.len() == count, "pairs are listed once");
        for (i, j) in self.neighbours(deltas) {
            let roles = [entries[i].role, entries[j].role];
            if roles.contains(&Role::Body) && !roles.contains(&Role::Zone) {
                let key = |a: usize, b: usize| (entries[a].id, entries[b].id);
                let (a, b) = if unexplained.contains_key(&key(i, j)) { (i, j) } else { (j, i) };
                check(a, b, unexplained.remove(&key(a, b))).map_err(|(promise, values)| {
                    (
                        promise,
                        format!(
                            "{values}\n  {:?}",
                            [a, b].map(|at| (&entries[at].figure, deltas[at]))
                        ),
                    )
                })?;
            }
        }
        ensure!(unexplained.is_empty(), "pairs are near, and have a body", unexplained);
        Ok(())
    }

    fn check_pairs(&self) -> Checked {
        let (entries, mut pairs) = (&self.model.entries, Pairs3::new());
        let reported = at_every_level(|| {
            self.model.world.pairs(&mut pairs);
            pairs.to_vec()
        });
        let reported = reported.iter().map(|pair| ((pair.a, pair.b), ()));
        self.check_each_pair(&vec![DVec3::ZERO; entries.len()], reported, |a, b, report| {
            let verdict = overlap(&entries[a].blobs, &entries[b].blobs);
            ensure!(verdict.allows(report.is_some()), "pairs are those that overlap", verdict);
            Ok(())
        })
    }

    fn check_swept_pairs(&self, ids: &[ColliderId], to: &[Vec3], deltas: &[DVec3]) -> Checked {
        let (entries, mut pairs) = (&self.model.entries, SweptPairs3::new());
        let reported = at_every_level(|| {
            self.model.world.swept_pairs(ids, to, &mut pairs).unwrap();
            pairs.to_vec()
        });
        ensure!(reported.is_sorted_by_key(|pair| pair.fraction), "swept pairs come earliest first");
        let reported = reported.iter().map(|&pair| ((pair.a, pair.b), pair));
        self.check_each_pair(deltas, reported, |a, b, report| {
            let (own, other, delta) = (&entries[a].blobs, &entries[b].blobs, deltas[a] - deltas[b]);
            let Some(SweptPair { fraction, normal, point, .. }) = report else {
                return check_sweep(own, delta, other, None);
            };
            if fraction == 0.0 && overlap(own, other) != Verdict::No {
                return Ok(());
            }
            ensure!(
                meeting(own, delta, other) != Verdict::No,
                "swept pairs do more than touch",
                report
            );
            // Seen from where `b` is at that moment, so that the point is where it was reported.
            let shift = deltas[b] * f64::from(fraction);
            let impact = Impact { fraction, normal, point, depth: 0.0 };
            check_arrival(&moved(own, shift), delta, &moved(other, shift), impact)
        })
    }

    /// Follows the events since bodies were where the list has them, and moved by `deltas`.
    fn check_zones(&mut self, deltas: &[DVec3]) -> Checked {
        let mut visited = self.inside.clone();
        for event in self.model.world.drain_events() {
            let pair = (event.body, event.zone);
            let is_news = match event.kind {
                Crossing::Enter => self.inside.insert(pair),
                Crossing::Exit => self.inside.remove(&pair),
            };
            ensure!(is_news, "enters and exits take turns", event);
            visited.insert(pair);
        }
        let (entries, mut unexplained) = (&self.model.entries, self.inside.clone());
        for (i, j) in self.neighbours(deltas).into_iter().flat_map(|(i, j)| [(i, j), (j, i)]) {
            let (body, zone, delta) = (&entries[i], &entries[j], deltas[i]);
            if (body.role, zone.role) != (Role::Body, Role::Zone) {
                continue;
            }
            let (pair, figures) = ((body.id, zone.id), (&body.figure, &zone.figure));
            let verdict = overlap(&moved(&body.blobs, delta), &zone.blobs);
            ensure!(
                verdict.allows(unexplained.remove(&pair)),
                "a body is in the zones that it overlaps",
                verdict,
                delta,
                figures
            );
            if delta != DVec3::ZERO {
                let verdict = meeting(&body.blobs, delta, &zone.blobs);
                ensure!(
                    verdict.allows(visited.contains(&pair)),
                    "a swept body enters the zones on its way",
                    verdict,
                    delta,
                    figures
                );
            }
        }
        ensure!(unexplained.is_empty(), "every enter gets an exit", unexplained);
        Ok(())
    }

    fn check_queries(&mut self, faults: &mut Faults) {
        let (position, dice, model) = (self.position(), &mut self.dice, &self.model);
        let (figure, delta): (Figure, _) = (dice.probe().at(position), dice.displacement(12.0));
        let (layers, reach) =
            (dice.pick(&[1, 2, 3]), dice.pick(&[0.0, 3.0, f32::INFINITY]) * dice.unit);
        faults.note(model.check_overlaps(&figure, layers), &figure);
        faults.note(model.check_cast(&figure, delta, layers), (&figure, delta));
        faults.note(model.check_nearest(&figure, reach, layers), (&figure, reach));
    }

    fn check_bulk_move(&mut self, faults: &mut Faults) {
        let (mut ids, mut to, mut deltas) = (Vec::new(), Vec::new(), Vec::new());
        for entry in &self.model.entries {
            let mut end = entry.figure.position;
            if entry.role == Role::Body && !self.dice.one_in(4) {
                end += self.dice.vector(4.0);
                ids.push(entry.id);
                to.push(end);
            }
            deltas.push(end.as_dvec3() - entry.figure.position.as_dvec3());
        }
        faults.note(self.check_swept_pairs(&ids, &to, &deltas), ());
        self.model.world.set_positions(&ids, &to, Travel::Swept).unwrap();
        faults.note(self.check_zones(&deltas), ());
        for (entry, delta) in self.model.entries.iter_mut().zip(deltas) {
            entry.figure.position = (entry.figure.position.as_dvec3() + delta).as_vec3();
            entry.refresh();
        }
    }
}

fn check_changing_worlds(scenes: u64, count: usize, spread: Vec3) {
    let mut faults = Faults::default();
    for seed in seeds(scenes) {
        let (dice, is_plain) = (Dice::new(seed, count as u64), seed % 5 == 1);
        let mut scene =
            Scene { dice, model: Model::default(), spread, is_plain, inside: BTreeSet::new() };
        (0..count).for_each(|_| scene.insert());
        for _ in 0..2 {
            for _ in 0..8 {
                scene.check_queries(&mut faults);
                (0..=count / 20).for_each(|_| scene.edit());
            }
            let still = vec![DVec3::ZERO; scene.model.entries.len()];
            faults.note(scene.check_zones(&still), seed);
            faults.note(scene.check_pairs(), seed);
            scene.check_bulk_move(&mut faults);
        }
    }
    faults.assert_none();
}

#[test]
fn a_few_crowded_colliders_match_brute_force() {
    check_changing_worlds(24, 12, Vec3::splat(6.0));
}

#[test]
fn thousands_of_colliders_match_brute_force() {
    check_changing_worlds(2, 2500, Vec3::splat(75.0));
}

#[test]
fn colliders_spread_over_a_floor_match_brute_force() {
    check_changing_worlds(8, 150, vec3(50.0, 1.0, 50.0));
}

#[test]
fn colliders_in_a_line_along_any_axis_match_brute_force() {
    for axis in Vec3::AXES {
        check_changing_worlds(2, 100, axis * 300.0);
    }
}

#[test]
fn a_segment_swept_through_another_far_from_the_origin_enters_and_exits() {
    let mut world = World3::new();
    let wire = Shape3::segment([3.0, 0.0, 3.0], [-1.0, 0.0, 0.0]).at([5000.0, -3062.0, 4096.0]);
    let turn = Turn(vec3(0.913_011_2, 0.407_919_5, -0.003_527_811_3), 1.805_710_7);
    world.insert(Collider3::from(wire.rotated(turn.rotation())).zone()).unwrap();
    let start = vec3(5000.0, -3059.0, 4096.0);
    let blade =
        world.insert(Shape3::segment([-2.0, -3.0, -2.0], [0.0, 2.0, 2.0]).at(start)).unwrap();
    world.set_positions(&[blade], &[start + vec3(2.0, -2.0, 1.0)], Travel::Swept).unwrap();
    let kinds: Vec<_> = world.drain_events().map(|event| event.kind).collect();
    assert_eq!(kinds, [Crossing::Enter, Crossing::Exit]);
}
