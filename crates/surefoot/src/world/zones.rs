//! Who is in which zone, and the events raised as that changes.
//!
//! Being in a zone is decided only by the overlap test where a collider ends up. Sweeping its path
//! adds when that happened, and the zones that it crossed on the way. So enters and exits always pair.

use std::collections::VecDeque;
use std::sync::Arc;

use smallvec::SmallVec;

use super::{ColliderId, Member, Role, Storage, Travel, World};
use crate::index::{Join, Limit, Motion, Probe};
use crate::math::{Bounds, larger};
use crate::shape::{Form, Subject};
use crate::tolerance::SPAN_GAP;
use crate::{Label, Result, Space};

/// Which way a body crossed a zone's border.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Crossing {
    /// It no longer overlaps the zone, or one of them was removed, disabled or masked out.
    Exit,
    /// It began to overlap the zone.
    Enter,
}

/// A body entered or left a zone. Every enter is followed by exactly one exit.
#[derive(Clone, Debug, PartialEq)]
pub struct ZoneEvent {
    /// Whether it entered or left.
    pub kind: Crossing,
    /// The zone, which may since have been removed.
    pub zone: ColliderId,
    /// The body, which may since have been removed.
    pub body: ColliderId,
    /// The zone's key, if it has one.
    pub zone_key: Option<u64>,
    /// The body's key, if it has one.
    pub body_key: Option<u64>,
    /// How far through a swept move it happened, from 0 to 1. It is 1 for any other change.
    pub fraction: f32,
    label: Option<Arc<Label>>,
}

impl ZoneEvent {
    /// The zone's name, or an empty string.
    pub fn name(&self) -> &str {
        self.label().map_or("", |label| &label.name)
    }

    /// The zone's name, class and properties.
    pub fn label(&self) -> Option<&Label> {
        self.label.as_deref()
    }
}

/// A corner of a path, and the fraction of the move at which it is reached.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Waypoint<V: Space> {
    pub position: V::Precise,
    pub fraction: f64,
}

/// A crossing that is not yet in order.
#[derive(Clone, Copy, Debug)]
struct Pending {
    /// The index of the path's leg, plus the fraction of that leg.
    along: f64,
    kind: Crossing,
    body: ColliderId,
    zone: ColliderId,
    /// Orders crossings at one moment: exits, enters, then exits from zones that were only grazed.
    turn: u8,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Zones<V: Space> {
    /// The slots of the zones that hold each body, by the body's slot.
    holding: Vec<SmallVec<[u32; 4]>>,
    events: VecDeque<ZoneEvent>,
    pending: Vec<Pending>,
    spans: Vec<(f64, f64)>,
    candidates: Vec<Member>,
    starts: Vec<V>,
    join: Join<V>,
}

/// # Zones
impl<V: Space> World<V> {
    /// Takes the events raised since the last call, in the order in which they happened.
    pub fn drain_events(&mut self) -> impl ExactSizeIterator<Item = ZoneEvent> {
        self.zones.events.drain(..)
    }

    /// Takes the oldest event. Unlike [`drain_events`](Self::drain_events), it leaves the world
    /// free to be changed while the event is handled.
    pub fn next_event(&mut self) -> Option<ZoneEvent> {
        self.zones.events.pop_front()
    }

    /// The zones that a body is in, in order of key.
    pub fn zones_of(&self, body: ColliderId) -> Result<impl Iterator<Item = ColliderId>> {
        let slots = self.zones.holding.get(self.storage.slot(body)?);
        Ok(slots
            .into_iter()
            .flatten()
            .map(|&zone| self.storage.member(zone as usize).id))
    }

    /// Lists the bodies that are in a zone, in order of key.
    pub fn occupants(&self, zone: ColliderId, bodies: &mut Vec<ColliderId>) -> Result<()> {
        let slot = self.storage.slot(zone)?;
        bodies.clear();
        let limit = Limit::whole();
        let probe = Probe::new(self.storage.bounds(slot).widen(), Motion::Still, &limit);
        self.storage.search(Role::Body, &probe, u32::MAX, |body| {
            if self
                .zones
                .holding
                .get(body.slot())
                .is_some_and(|zones| zones.contains(&zone.slot))
            {
                bodies.push(body.id);
            }
        });
        bodies.sort_unstable_by(|&a, &b| self.storage.order(a, b));
        Ok(())
    }
}

fn straight_path<V: Space>(from: V, to: V) -> [Waypoint<V>; 2] {
    [
        Waypoint {
            position: from.widen(),
            fraction: 0.0,
        },
        Waypoint {
            position: to.widen(),
            fraction: 1.0,
        },
    ]
}

fn path_for<V: Space>(path: &[Waypoint<V>], travel: Travel) -> &[Waypoint<V>] {
    if travel == Travel::Swept { path } else { &[] }
}

impl<V: Space> Zones<V> {
    #[inline]
    pub fn move_one(&mut self, storage: &mut Storage<V>, slot: usize, position: V, travel: Travel) {
        let (before, path) = (
            storage.bounds(slot),
            straight_path(storage.spot(slot).position, position),
        );
        storage.set_position(slot, position);
        self.update(storage, slot, &before, path_for(&path, travel));
    }

    /// The same as [`Self::move_one`] for each, with the zones near them found in batches.
    pub fn move_bodies(
        &mut self,
        storage: &mut Storage<V>,
        ids: &[ColliderId],
        positions: &[V],
        travel: Travel,
    ) {
        self.holding.resize_with(storage.slots(), SmallVec::new);
        let mut join = std::mem::take(&mut self.join);
        for (ids, positions) in ids
            .chunks(Join::<V>::BATCH)
            .zip(positions.chunks(Join::<V>::BATCH))
        {
            self.starts.clear();
            let queries = ids.iter().zip(positions).map(|(id, &position)| {
                let spot = storage.spot(id.slot as usize);
                self.starts.push(spot.position);
                let end = spot.bounds_at(position);
                (
                    if travel == Travel::Swept {
                        end.union(&spot.bounds_at(spot.position))
                    } else {
                        end
                    },
                    u32::MAX,
                )
            });
            join.run(storage.group(Role::Zone).boxes.tree(), queries);

            let mut found = join.found();
            for (index, (id, &position)) in ids.iter().zip(positions).enumerate() {
                let own;
                (own, found) = found.split_at(
                    found
                        .iter()
                        .take_while(|(query, _)| *query as usize == index)
                        .count(),
                );
                let (slot, start) = (id.slot as usize, self.starts[index]);
                if storage.spot(slot).position != start {
                    // It is listed twice, so the search was for the wrong path.
                    self.move_one(storage, slot, position, travel);
                    continue;
                }
                storage.set_position(slot, position);
                if !own.is_empty() || !self.holding[slot].is_empty() {
                    let zones = &storage.group(Role::Zone).members;
                    let near = own.iter().map(|&(_, entry)| &zones[entry as usize]);
                    self.update_body(
                        storage,
                        slot,
                        near,
                        path_for(&straight_path(start, position), travel),
                    );
                }
            }
        }
        self.join = join;
    }

    /// Raises the events for a collider that has changed. It was within `before`, and came along
    /// `path`, which is empty unless the change was swept.
    #[inline(always)]
    pub fn update(
        &mut self,
        storage: &Storage<V>,
        slot: usize,
        before: &Bounds<V>,
        path: &[Waypoint<V>],
    ) {
        let role = storage.spot(slot).role;
        if role == Role::Zone
            || (role == Role::Body && !storage.group(Role::Zone).members.is_empty())
        {
            self.search_and_update(storage, slot, before, path);
        }
    }

    fn search_and_update(
        &mut self,
        storage: &Storage<V>,
        slot: usize,
        before: &Bounds<V>,
        path: &[Waypoint<V>],
    ) {
        self.holding.resize_with(storage.slots(), SmallVec::new);
        let spot = storage.spot(slot);
        let others = if spot.role == Role::Zone {
            Role::Body
        } else {
            Role::Zone
        };
        let mut candidates = std::mem::take(&mut self.candidates);
        candidates.clear();
        let limit = Limit::whole();
        let mut gather = |bounds: Bounds<V::Precise>, motion: Motion<V::Precise>| {
            storage.search(
                others,
                &Probe::new(bounds, motion, &limit),
                u32::MAX,
                |member| candidates.push(*member),
            );
        };

        let now = storage.bounds(slot);
        let at = |corner: &Waypoint<V>| {
            now.loosened()
                .widen()
                .shifted(corner.position - spot.position.widen())
        };
        let is_near =
            path.iter().all(|corner| at(corner).touches(&now.widen())) && before.touches(&now);
        if is_near {
            gather(
                Bounds::enclosing(path.iter().map(at)).union(&before.union(&now).widen()),
                Motion::Still,
            );
        } else {
            gather(before.widen(), Motion::Still);
            gather(now.widen(), Motion::Still);
            path.windows(2).for_each(|leg| {
                gather(
                    at(&leg[0]),
                    Motion::Along(leg[1].position - leg[0].position),
                )
            });
            candidates.sort_unstable_by_key(|member| member.id);
            candidates.dedup_by_key(|member| member.id);
        }

        if spot.role == Role::Zone {
            let (zone, subject) = (storage.member(slot), Subject::new(storage.posed(slot)));
            for body in &candidates {
                self.update_pair(storage, (zone, &subject), body, path);
            }
            self.raise_pending(storage, path);
        } else if !candidates.is_empty() {
            self.update_body(storage, slot, candidates.iter(), path);
        }
        self.candidates = candidates;
    }

    /// `near` has the zones that the body may be in now or may have crossed.
    #[inline(always)]
    fn update_body<'a>(
        &mut self,
        storage: &Storage<V>,
        slot: usize,
        near: impl Iterator<Item = &'a Member>,
        path: &[Waypoint<V>],
    ) {
        let (body, subject) = (storage.member(slot), Subject::new(storage.posed(slot)));
        let mut inside = 0;
        for zone in near {
            inside += usize::from(self.update_pair(storage, (body, &subject), zone, path));
        }
        let mut unchecked = self.holding[slot].len();
        while self.holding[slot].len() > inside && unchecked > 0 {
            unchecked -= 1;
            let zone = storage.member(self.holding[slot][unchecked] as usize);
            self.update_pair(storage, (body, &subject), zone, path);
        }
        self.raise_pending(storage, path);
    }

    /// Brings a body and a zone up to date, of which `changed` came along `path`. Says whether the
    /// body is now inside.
    #[inline(always)]
    fn update_pair(
        &mut self,
        storage: &Storage<V>,
        (changed, subject): (&Member, &Subject<V>),
        other: &Member,
        path: &[Waypoint<V>],
    ) -> bool {
        let spot = storage.spot(changed.slot());
        let (body, zone) = if spot.role == Role::Zone {
            (other.id, changed.id)
        } else {
            (changed.id, other.id)
        };
        let posed = storage.posed(other.slot());
        let can_meet = spot.is_enabled & changed.meets(other);
        let was_inside = self.holding[body.slot as usize].contains(&zone.slot);
        let is_inside = can_meet && subject.overlaps(&posed);

        self.spans.clear();
        if can_meet && path.len() > 1 {
            let is_convex =
                |slot: usize| matches!(storage.details(slot).shape.0, Form::Primitive(_));
            let cannot_have_left = was_inside
                && is_inside
                && path.len() == 2
                && is_convex(changed.slot())
                && is_convex(other.slot());
            for (leg, index) in path.windows(2).zip(0..).filter(|_| !cannot_have_left) {
                let (start, index) = (
                    subject.shifted(leg[0].position - spot.position.widen()),
                    f64::from(index),
                );
                start.for_each_span(leg[1].position - leg[0].position, &posed, |from, to| {
                    self.spans.push((index + from, index + to))
                });
            }
        }
        if was_inside != is_inside || !self.spans.is_empty() {
            self.record(
                storage,
                (body, zone),
                (was_inside, is_inside),
                path.len().saturating_sub(1) as f64,
            );
        }
        is_inside
    }

    /// Turns the stretches of a path that were inside a zone into crossings.
    fn record(
        &mut self,
        storage: &Storage<V>,
        (body, zone): (ColliderId, ColliderId),
        (was_inside, is_inside): (bool, bool),
        end: f64,
    ) {
        let spans = &mut self.spans;
        spans.extend(was_inside.then_some((0.0, 0.0)));
        spans.extend(is_inside.then_some((end, end)));
        spans.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        spans.dedup_by(|next, joined| {
            let is_joined = next.0 <= joined.1 + SPAN_GAP;
            joined.1 = if is_joined {
                larger(joined.1, next.1)
            } else {
                joined.1
            };
            is_joined
        });
        for (index, &(from, to)) in spans.iter().enumerate() {
            let mut add = |along: f64, kind: Crossing, turn: u8| {
                self.pending.push(Pending {
                    along,
                    kind,
                    body,
                    zone,
                    turn,
                })
            };
            let is_continued = was_inside && index == 0;
            if !is_continued {
                add(from, Crossing::Enter, 1);
            }
            if !(is_inside && index + 1 == spans.len()) {
                add(
                    to,
                    Crossing::Exit,
                    if to <= from + SPAN_GAP && !is_continued {
                        2
                    } else {
                        0
                    },
                );
            }
        }

        let zones = &mut self.holding[body.slot as usize];
        if is_inside && !was_inside {
            let place = zones.partition_point(|&other| {
                storage
                    .order(storage.member(other as usize).id, zone)
                    .is_lt()
            });
            zones.insert(place, zone.slot);
        } else if was_inside && !is_inside {
            zones.retain(|other| *other != zone.slot);
        }
    }

    #[inline(always)]
    fn raise_pending(&mut self, storage: &Storage<V>, path: &[Waypoint<V>]) {
        if !self.pending.is_empty() {
            self.raise(storage, path);
        }
    }

    fn raise(&mut self, storage: &Storage<V>, path: &[Waypoint<V>]) {
        // Leaving one zone and entering the next at one border differ only by rounding.
        let moment = |crossing: &Pending| ((crossing.along / SPAN_GAP + 0.5) as u64, crossing.turn);
        self.pending.sort_unstable_by(|a, b| {
            moment(a).cmp(&moment(b)).then_with(|| {
                storage
                    .order(a.zone, b.zone)
                    .then(storage.order(a.body, b.body))
            })
        });
        self.events.extend(self.pending.drain(..).map(
            |Pending {
                 along,
                 kind,
                 body,
                 zone,
                 ..
             }| {
                let fraction = match path.get(along as usize..) {
                    Some([from, to, ..]) => {
                        from.fraction
                            + (to.fraction - from.fraction) * (along - f64::from(along as u32))
                    }
                    Some([last]) => last.fraction,
                    _ => 1.0,
                };
                let of_zone = storage.details(zone.slot as usize);
                let body_key = storage.details(body.slot as usize).key();
                ZoneEvent {
                    kind,
                    zone,
                    body,
                    zone_key: of_zone.key(),
                    body_key,
                    fraction: fraction as f32,
                    label: of_zone.label().cloned(),
                }
            },
        ));
    }
}
