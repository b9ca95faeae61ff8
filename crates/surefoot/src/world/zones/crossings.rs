//! Works out when a body crossed a zone's border, and puts the crossings in order.

use super::{Crossing, Waypoint, ZoneEvent, Zones};
use crate::math::larger;
use crate::shape::Subject;
use crate::tolerance::SPAN_GAP;
use crate::world::{Member, Storage};
use crate::{ColliderId, Role, Space};

/// A crossing that is not yet in order.
#[derive(Clone, Copy, Debug)]
pub struct Pending {
    /// The index of the path's leg, plus the fraction of that leg.
    along: f64,
    kind: Crossing,
    body: ColliderId,
    zone: ColliderId,
    /// Orders crossings at one moment: exits, enters, then exits from zones that were only grazed.
    turn: u8,
}

impl<V: Space> Zones<V> {
    /// `near` has the zones that the body may be in now or may have crossed.
    #[inline(always)]
    pub(super) fn update_body<'a>(
        &mut self,
        storage: &Storage<V>,
        slot: usize,
        near: impl Iterator<Item = &'a Member>,
        path: &[Waypoint<V>],
    ) {
        let body = storage.member(slot);
        let mut inside = 0;
        for zone in near {
            inside += usize::from(self.update_pair(storage, body, zone, path));
        }
        let mut unchecked = self.holding.of(slot).len();
        while self.holding.of(slot).len() > inside && unchecked > 0 {
            unchecked -= 1;
            let zone = storage.member(self.holding.of(slot)[unchecked] as usize);
            self.update_pair(storage, body, zone, path);
        }
        self.raise_pending(storage, path);
    }

    /// Brings a body and a zone up to date, of which `changed` came along `path`. Says whether the
    /// body is now inside.
    #[inline(always)]
    pub(super) fn update_pair(
        &mut self,
        storage: &Storage<V>,
        changed: &Member,
        other: &Member,
        path: &[Waypoint<V>],
    ) -> bool {
        let spot = storage.spot(changed.slot());
        let (body, zone) =
            if spot.role == Role::Zone { (other.id, changed.id) } else { (changed.id, other.id) };

        let can_meet = spot.is_enabled & changed.meets(other);
        let was_inside = self.holding.of(body.slot as usize).contains(&zone.slot);
        let is_inside = can_meet && storage.overlap(changed.slot(), other.slot());

        self.spans.clear();
        if can_meet && path.len() > 1 {
            let cannot_have_left = was_inside
                && is_inside
                && path.len() == 2
                && storage.are_convex(changed.slot(), other.slot());
            let (subject, posed) =
                (Subject::new(storage.posed(changed.slot())), storage.posed(other.slot()));
            for (leg, index) in path.windows(2).zip(0..).filter(|_| !cannot_have_left) {
                let (start, index) =
                    (subject.shifted(leg[0].position - spot.position.widen()), f64::from(index));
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
    fn add_spans(
        &mut self,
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
            joined.1 = if is_joined { larger(joined.1, next.1) } else { joined.1 };
            is_joined
        });
        for (index, &(from, to)) in spans.iter().enumerate() {
            let mut add = |along: f64, kind: Crossing, turn: u8| {
                self.pending.push(Pending { along, kind, body, zone, turn })
            };
            let is_continued = was_inside && index == 0;
            if !is_continued {
                add(from, Crossing::Enter, 1);
            }
            if !(is_inside && index + 1 == spans.len()) {
                add(to, Crossing::Exit, if to <= from + SPAN_GAP && !is_continued { 2 } else { 0 });
            }
        }
    }

    /// Notes a pair's crossings, and whether the body is now inside.
    #[inline]
    fn record(
        &mut self,
        storage: &Storage<V>,
        (body, zone): (ColliderId, ColliderId),
        (was_inside, is_inside): (bool, bool),
        end: f64,
    ) {
        if self.spans.is_empty() {
            let (along, kind, turn) =
                if is_inside { (end, Crossing::Enter, 1) } else { (0.0, Crossing::Exit, 0) };
            self.pending.push(Pending { along, kind, body, zone, turn });
        } else {
            self.add_spans((body, zone), (was_inside, is_inside), end);
        }
        let slot = body.slot as usize;
        if is_inside && !was_inside {
            let place = self.holding.of(slot).partition_point(|&other| {
                storage.order(storage.member(other as usize).id, zone).is_lt()
            });
            self.holding.insert(slot, place, zone.slot);
        } else if was_inside && !is_inside {
            self.holding.remove(slot, zone.slot);
        }
    }

    #[inline(always)]
    pub(super) fn raise_pending(&mut self, storage: &Storage<V>, path: &[Waypoint<V>]) {
        if !self.pending.is_empty() {
            self.raise(storage, path);
        }
    }

    fn raise(&mut self, storage: &Storage<V>, path: &[Waypoint<V>]) {
        // Leaving one zone and entering the next at one border differ only by rounding.
        let moment = |crossing: &Pending| ((crossing.along / SPAN_GAP + 0.5) as u64, crossing.turn);
        self.pending.sort_unstable_by(|a, b| {
            moment(a)
                .cmp(&moment(b))
                .then_with(|| storage.order(a.zone, b.zone).then(storage.order(a.body, b.body)))
        });
        self.events.extend(self.pending.drain(..).map(
            |Pending { along, kind, body, zone, .. }| {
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
