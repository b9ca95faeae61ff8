//! Random calls on bodies and zones, checked against brute force.

use std::collections::BTreeSet;

use fastrand::Rng;
use surefoot::{
    ColliderId, Crossing, Mover2, Travel, Vec2, World2, ZoneEvent, at_every_simd_level, vec2,
};

use super::random_level::any_figure;
use super::reference::{Figure, Outline};
use crate::support::{Context, for_each_seed};

/// Overlaps shallower than this, and gaps narrower, are left to the tests with exact numbers.
const UNSURE: f64 = 0.005;

#[derive(Clone)]
struct Thing {
    id: ColliderId,
    figure: Figure,
    is_zone: bool,
    is_enabled: bool,
    layers: u32,
    mask: u32,
}

impl Thing {
    fn meets(&self, other: &Self) -> bool {
        self.is_zone != other.is_zone
            && self.is_enabled
            && other.is_enabled
            && self.layers & other.mask != 0
            && other.layers & self.mask != 0
    }
}

struct Model {
    world: World2,
    things: Vec<Thing>,
    origin: Vec2,
    next_key: u64,
    /// The zone and body of each enter that has had no exit.
    open: BTreeSet<(ColliderId, ColliderId)>,
}

impl Model {
    fn random(rng: &mut Rng, count: usize) -> Self {
        let origin = Vec2::splat([0.0, -3000.0][rng.usize(..2)]);
        let mut model = Self {
            world: World2::new(),
            things: Vec::new(),
            origin,
            next_key: 0,
            open: BTreeSet::new(),
        };
        (0..count).for_each(|_| model.insert(rng));
        model.take_events();
        model
    }

    /// Often on a coarse grid, so that borders meet exactly.
    fn any_point(&self, rng: &mut Rng) -> Vec2 {
        let point = vec2(rng.f32(), rng.f32()) * 12.0;
        self.origin + 8.0 * if rng.bool() { point.round() } else { point }
    }

    fn insert(&mut self, rng: &mut Rng) {
        let is_zone = rng.bool();
        let size = if is_zone { 32.0 } else { 16.0 };
        let figure =
            if rng.bool() { Figure::rect(Vec2::splat(size)) } else { any_figure(rng, size) };
        self.next_key += 1;
        let collider = figure.collider(self.any_point(rng)).key(self.next_key);
        let id = self.world.insert(if is_zone { collider.zone() } else { collider }).unwrap();
        self.things.push(Thing {
            id,
            figure,
            is_zone,
            is_enabled: true,
            layers: 1,
            mask: u32::MAX,
        });
    }

    fn outline(&self, thing: &Thing) -> Outline {
        thing.figure.outline(self.world.position(thing.id).unwrap())
    }

    fn take_events(&mut self) -> Vec<ZoneEvent> {
        let events: Vec<_> = self.world.drain_events().collect();
        for event in &events {
            let is_paired = match event.kind {
                Crossing::Enter => self.open.insert((event.zone, event.body)),
                Crossing::Exit => self.open.remove(&(event.zone, event.body)),
            };
            assert!(is_paired, "{event:?} among {events:?}");
        }
        events
    }

    fn any_call(&mut self, rng: &mut Rng) {
        let (index, to) = (rng.usize(..self.things.len()), self.any_point(rng));
        let thing = &mut self.things[index];
        match rng.u8(..10) {
            0 => {
                self.world.remove(self.things.swap_remove(index).id).unwrap();
                self.insert(rng);
            }
            1 => {
                thing.is_enabled = rng.u8(..3) > 0;
                self.world.set_enabled(thing.id, thing.is_enabled).unwrap();
            }
            2 => {
                (thing.layers, thing.mask) = (rng.u32(1..4), rng.u32(1..4));
                self.world.set_layers(thing.id, thing.layers, thing.mask).unwrap();
            }
            3 => {
                let turn = surefoot::Rotation2::from_degrees(f32::from(rng.u8(..12)) * 30.0);
                thing.figure = any_figure(rng, 24.0).rotated(turn);
                self.world.set_shape(thing.id, thing.figure.shape.clone()).unwrap();
                self.world.set_rotation(thing.id, turn).unwrap();
            }
            4 => self.world.teleport(thing.id, to).unwrap(),
            5 | 6 => {
                let delta =
                    (to - self.world.position(thing.id).unwrap()) * [0.05, 1.0][rng.usize(..2)];
                self.world.move_and_slide(thing.id, delta, &Mover2::platformer()).unwrap();
                assert!(self.take_events().is_sorted_by_key(|event| event.fraction));
            }
            _ => self.sweep_and_check(index, to),
        }
        self.take_events();
    }

    fn sweep_and_check(&mut self, index: usize, to: Vec2) {
        let thing = self.things[index].clone();
        let start = self.outline(&thing);
        let delta = to.as_dvec2() - self.world.position(thing.id).unwrap().as_dvec2();
        self.world.set_positions(&[thing.id], &[to], Travel::Swept).unwrap();
        let events = self.take_events();
        assert!(events.is_sorted_by_key(|event| event.fraction));
        for other in self.things.iter().filter(|other| other.meets(&thing)) {
            let outline = self.outline(other);
            let own: Vec<_> = events
                .iter()
                .filter(|event| [event.zone, event.body].contains(&other.id))
                .collect();
            let gap_at = |fraction: f32| start.shifted(delta * f64::from(fraction)).gap(&outline);
            for event in &own {
                assert!(gap_at(event.fraction).abs() < UNSURE, "{event:?} is not on the border");
            }
            let gaps = [gap_at(0.0), start.swept(delta).gap(&outline), gap_at(1.0)];
            if gaps.iter().all(|gap| gap.abs() > UNSURE) {
                let [before, during, after] = gaps.map(|gap| gap < 0.0);
                assert_eq!(
                    own.len(),
                    usize::from(during && !before) + usize::from(during && !after)
                );
            }
        }
    }

    fn check_membership(&self) {
        let mut listed = BTreeSet::new();
        let mut occupants = Vec::new();
        for zone in self.things.iter().filter(|thing| thing.is_zone) {
            self.world.occupants(zone.id, &mut occupants).unwrap();
            assert!(occupants.is_sorted_by_key(|&id| self.world.key(id).unwrap()));
            listed.extend(occupants.iter().map(|&body| (zone.id, body)));
            for body in self.things.iter().filter(|thing| !thing.is_zone) {
                let is_inside = self.world.zones_of(body.id).unwrap().any(|id| id == zone.id);
                assert_eq!(is_inside, occupants.contains(&body.id));
                let gap = if zone.meets(body) {
                    self.outline(zone).clearance([&self.outline(body)])
                } else {
                    1.0
                };
                assert!(
                    is_inside == (gap < 0.0) || (gap != 0.0 && gap.abs() < 1e-6),
                    "{is_inside} with gap {gap}"
                );
            }
        }
        assert_eq!(listed, self.open);
    }
}

#[test]
fn membership_and_events_match_brute_force_after_any_calls() {
    for_each_seed(30, |rng| {
        let mut model = Model::random(rng, 14);
        for call in 0..150 {
            let _context = Context(("call", call));
            model.any_call(rng);
            model.check_membership();
        }
        for thing in std::mem::take(&mut model.things) {
            model.world.remove(thing.id).unwrap();
        }
        model.take_events();
        assert!(model.open.is_empty());
    });
}

#[test]
fn a_bulk_update_is_the_same_as_one_at_a_time_at_every_simd_level() {
    for_each_seed(8, |rng| {
        let count = [5, 30, 90][rng.usize(..3)];
        let mut model = Model::random(rng, count);
        for _ in 0..6 {
            model.any_call(rng);
            let (travel, has_zones) =
                ([Travel::Swept, Travel::Teleport][rng.usize(..2)], rng.bool());
            let picks = (0..rng.usize(..4 * count)).map(|_| &model.things[rng.usize(..count)]);
            let ids: Vec<_> =
                picks.filter(|thing| has_zones || !thing.is_zone).map(|thing| thing.id).collect();
            let positions: Vec<_> = ids.iter().map(|_| model.any_point(rng)).collect();

            let before = model.world.clone();
            for (&id, &position) in ids.iter().zip(&positions) {
                match travel {
                    Travel::Swept => model.world.set_positions(&[id], &[position], travel).unwrap(),
                    Travel::Teleport => model.world.teleport(id, position).unwrap(),
                }
            }
            let expected = model.take_events();
            model.check_membership();
            at_every_simd_level(|level| {
                let mut world = before.clone();
                world.set_positions(&ids, &positions, travel).unwrap();
                assert!(world.drain_events().eq(expected.iter().cloned()), "{level}");
                assert!(ids.iter().all(|&id| world.position(id).unwrap() == model.world.position(id).unwrap()));
            });
        }
    });
}
