//! Finding the bodies that a solid's stride moves, and how far it would take each.

use super::Crush;
use super::stride::Stride;
use crate::error::check_vector;
use crate::index::{Limit, Motion, Probe};
use crate::math::{Direction, Vector};
use crate::mover::{Errand, Moved, Mover, Reach, Response, Slide, skin_for};
use crate::tolerance::GROUND_REACH;
use crate::world::Storage;
use crate::{ColliderId, Role, Space, Target, World};

/// How often one body may be found to need a harder push. A ring of bodies would go on for ever.
const MAX_PUSHES: u8 = 4;

const NOT_ABOARD: u32 = u32::MAX;

/// A body that a stride moves.
#[derive(Clone, Copy, Debug)]
pub struct Passenger<V: Space> {
    pub id: ColliderId,
    pub start: V::Precise,
    /// Where it has to go, from its start.
    pub wish: V::Precise,
    /// How far the ground under it goes, if it is riding.
    pub ride: Option<V::Precise>,
    /// How far it is held above a solid that tilts, until the solid is in place.
    pub lift: f64,
    /// What last kept it from going where it had to.
    pub blocker: Option<Target>,
    pub crush: Option<Crush>,
    pushes: u8,
}

#[derive(Clone, Debug, Default)]
pub struct Crowd<V: Space> {
    pub passengers: Vec<Passenger<V>>,
    /// The bodies near the solid, in order of key.
    pub near_solid: Vec<ColliderId>,
    near: Vec<ColliderId>,
    /// By slot: the index of each passenger.
    places: Vec<u32>,
    /// The passengers whose own riders and neighbours have to be looked at.
    waiting: Vec<u32>,
}

impl<V: Space> Crowd<V> {
    pub fn clear(&mut self, slots: usize) {
        for passenger in self.passengers.drain(..) {
            self.places[passenger.id.slot as usize] = NOT_ABOARD;
        }
        self.places.resize(slots.max(self.places.len()), NOT_ABOARD);
        self.waiting.clear();
    }

    pub fn has(&self, id: ColliderId) -> bool {
        self.places[id.slot as usize] != NOT_ABOARD
    }

    /// Adds a body that is not aboard, and gives its index.
    pub fn add(&mut self, id: ColliderId, start: V::Precise) -> usize {
        let (wish, index) = (V::Precise::ZERO, self.passengers.len());
        self.places[id.slot as usize] = index as u32;
        self.passengers.push(Passenger {
            id,
            start,
            wish,
            ride: None,
            lift: 0.0,
            blocker: None,
            crush: None,
            pushes: 0,
        });
        index
    }
}

impl<V: Space> World<V> {
    /// A move that is not made, among the colliders that `blocks`. `None` for a body that cannot slide.
    pub(super) fn rehearse(
        &mut self,
        errand: Errand<V>,
        mover: &Mover<V>,
        blocks: impl Fn(&Storage<V>, ColliderId) -> bool,
    ) -> Option<Moved<V>> {
        let (storage, mut moved) = (&self.storage, Moved::starting(V::UP.widen()));
        let respond = |target: &Target| {
            if blocks(storage, target.id) { mover.response } else { Response::Ignore }
        };
        Slide::run(
            storage,
            errand,
            mover.responding(&respond),
            &mut self.workspace,
            None,
            &mut moved,
        )
        .ok()?;
        check_vector("position", moved.position).is_ok().then_some(moved)
    }

    /// The body's way from `start` to `end` as the carrier sees it, which is as if the carrier
    /// stood still. Where that is blocked: the move, and where the body has to end instead.
    pub(super) fn clash(
        &mut self,
        (body, carrier): (ColliderId, ColliderId),
        (start, end): (V::Precise, V::Precise),
        stride: &Stride<V>,
        mover: &Mover<V>,
    ) -> Option<(Moved<V>, V::Precise)> {
        let errand = Errand { slot: body.slot as usize, start, wish: stride.undo(end) - start };
        let mover = Mover { step: Reach::Off, ..*mover };
        let moved = self.rehearse(errand, &mover, |_, id| id == carrier)?;
        let stop = moved.exact_position();
        moved.first_hit.map(|_| (moved, stop + stride.shift_at(stop)))
    }

    /// The widest gap that a mover leaves round this body.
    pub(super) fn widest_gap(&self, id: ColliderId) -> f64 {
        let bounds = self.storage.bounds(id.slot as usize).widen();
        skin_for(bounds.size().max_element(), &bounds) * GROUND_REACH
    }

    pub(super) fn board_all(
        &mut self,
        solid: ColliderId,
        stride: &Stride<V>,
        movers: (&Mover<V>, &Mover<V>),
        crowd: &mut Crowd<V>,
    ) {
        self.board((solid, solid), stride, movers, crowd);
        std::mem::swap(&mut crowd.near, &mut crowd.near_solid);
        let mut next = 0;
        while let Some(&index) = crowd.waiting.get(next) {
            next += 1;
            // It takes others only as far as the scenery lets it go itself.
            let Passenger { id, start, wish, .. } = crowd.passengers[index as usize];
            let is_scenery = |storage: &Storage<V>, other: ColliderId| {
                other != solid && storage.spot(other.slot as usize).role == Role::Scenery
            };
            if self.list_near(
                (solid, id),
                &Stride::along(wish),
                movers.1.whole_pixels,
                &mut crowd.near,
            ) && let Some(moved) =
                self.rehearse(Errand { slot: id.slot as usize, start, wish }, movers.0, is_scenery)
            {
                self.board(
                    (solid, id),
                    &Stride::along(moved.exact_position() - start),
                    movers,
                    crowd,
                );
            }
        }
    }

    /// Lists the bodies that the carrier may move, and says whether there are any.
    fn list_near(
        &self,
        (solid, carrier): (ColliderId, ColliderId),
        stride: &Stride<V>,
        whole_pixels: bool,
        near: &mut Vec<ColliderId>,
    ) -> bool {
        let (own, bounds) = (
            self.storage.member(carrier.slot as usize),
            self.storage.bounds(carrier.slot as usize).widen(),
        );
        let (region, limit) = (stride.cover(&bounds), Limit::whole());
        // A carrier that is itself a body keeps a gap of its own.
        let height = if carrier == solid { 0.0 } else { bounds.size().max_element() };
        let hover = skin_for(height, &bounds) * GROUND_REACH + f64::from(u8::from(whole_pixels));
        // This is more than the margin of any body.
        let longest = 2.0 * f64::from(self.storage.group(Role::Body).longest_side);
        let gap = skin_for(longest, &region.padded(longest)) * GROUND_REACH;
        let reach = 4.0 * gap + hover + stride.widest_swing(longest);
        let probe = Probe::new(region.padded(reach), Motion::Still, &limit);
        near.clear();
        self.storage.search(Role::Body, &probe, own.mask, |member| {
            let bounds = self.storage.bounds(member.slot()).widen();
            let margin = 2.0 * self.widest_gap(member.id)
                + hover
                + stride.widest_swing(bounds.size().norm());
            if member.id != carrier
                && member.id != solid
                && member.meets(own)
                && bounds.padded(margin).touches(&region)
            {
                near.push(member.id);
            }
        });
        near.sort_unstable_by(|&a, &b| self.storage.order(a, b));
        !near.is_empty()
    }

    /// Adds the bodies that ride on the carrier or are in its way.
    fn board(
        &mut self,
        (solid, carrier): (ColliderId, ColliderId),
        stride: &Stride<V>,
        (mover, own): (&Mover<V>, &Mover<V>),
        crowd: &mut Crowd<V>,
    ) {
        self.list_near((solid, carrier), stride, own.whole_pixels, &mut crowd.near);
        for at in 0..crowd.near.len() {
            let id = crowd.near[at];
            let (slot, up) = (id.slot as usize, mover.unit_up());
            let (start, size) =
                (self.storage.exact_position(slot), self.storage.bounds(slot).widen().size());
            let stands_on_it =
                |moved: &Moved<V>| moved.ground.is_some_and(|ground| ground.target.id == carrier);
            let is_riding = up != V::Precise::ZERO
                && !crowd.has(id)
                && Slide::ground_under(&self.storage, slot, own, &mut self.workspace)
                    .is_some_and(|ground| ground.target.id == carrier);

            let (wish, is_standing) = if is_riding {
                (stride.shift_at(start - up * (size.dot(up.abs()) / 2.0)), true)
            } else if let Some((moved, end)) =
                self.clash((id, carrier), (start, start), stride, mover)
            {
                (end - start, stands_on_it(&moved))
            } else {
                continue;
            };

            let is_new = !crowd.has(id);
            let index = if is_new { crowd.add(id, start) } else { crowd.places[slot] as usize };
            let passenger = &mut crowd.passengers[index];
            if is_new {
                passenger.lift = if is_standing { stride.swing(up) * size.norm() } else { 0.0 };
                passenger.wish = wish + up * passenger.lift;
                passenger.ride = is_riding.then_some(wish);
            } else {
                let direction = wish.unit().unwrap_or_default();
                let more = (wish - passenger.wish).dot(direction);
                if more <= self.widest_gap(id) || passenger.pushes == MAX_PUSHES {
                    continue;
                }
                passenger.wish += direction * more;
                passenger.pushes += 1;
            }
            crowd.waiting.push(index as u32);
        }
    }
}
