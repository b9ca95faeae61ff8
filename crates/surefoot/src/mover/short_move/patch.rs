//! The triangles round an upright capsule, for a move that has nothing else near it.

use super::{Doubt, Sure};
use crate::geometry::{Convex, Core, Facet, Slack, Strike};
use crate::index::{Limit, Motion, Probe};
use crate::math::{Bounds, Vector};
use crate::mover::bundled::Bundled;
use crate::shape::{Caster, Form, Meeting, Piece, Silhouette, Tip};
use crate::world::Storage;
use crate::{ColliderId, Space, Target};

/// A strike on one of a patch's pieces.
#[derive(Clone, Copy)]
pub struct Knock<V: Space> {
    pub index: usize,
    pub strike: Strike<V>,
}

/// What is below the body.
#[derive(Clone, Copy)]
pub struct Footing<V: Space> {
    pub knock: Knock<V>,
    /// Square to the surface.
    pub gap: f64,
}

/// Positions are those of the body's centre.
pub struct Patch<'w, V: Space> {
    pub storage: &'w Storage<V>,
    pub slot: usize,
    pub sheaves: &'w mut Bundled<V>,
    /// All that has been searched.
    pub seen: &'w mut Bounds<V::Precise>,
    pub half_spine: V::Precise,
    pub radius: f64,
    /// What the body must end clear of everything by, so that rounding leaves it free.
    pub least_gap: f64,
    /// Where the body can be with all that is near it gathered.
    pub room: Bounds<V::Precise>,
    pub pieces: &'w mut Vec<(ColliderId, Piece<'static, V>)>,
    /// Whether the last sweep came nowhere near anything.
    pub was_clear: bool,
}

impl<'w, V: Space> Patch<'w, V> {
    #[inline(always)]
    pub fn body_at(&self, position: V::Precise) -> Convex<'w, V> {
        let core = Core::Segment(position - self.half_spine, position + self.half_spine);
        Convex { core, radius: self.radius }
    }

    /// How far what matters to the body can be from its centre.
    #[inline(always)]
    fn reach(&self) -> V::Precise {
        self.half_spine + V::Precise::splat(self.radius + self.least_gap)
    }

    #[inline(always)]
    pub fn convex(&self, knock: &Knock<V>) -> &Convex<'w, V> {
        &self.pieces[knock.index].1.convex
    }

    #[inline(always)]
    pub fn target(&self, knock: &Knock<V>) -> Target {
        let (id, piece) = &self.pieces[knock.index];
        self.storage.target(*id, piece.part, piece.tag)
    }

    /// Gathers for a body anywhere in `room`. What is there must be only meshes that block from every side.
    #[inline(always)]
    pub fn gather(&mut self, room: Bounds<V::Precise>) -> Sure<()> {
        let region = Bounds { min: room.min - self.reach(), max: room.max + self.reach() };
        let (storage, limit) = (self.storage, Limit::whole());
        let radius = (self.radius + self.least_gap) as f32;
        let half_spine = V::narrow(self.half_spine);
        self.sheaves.start(&region, Silhouette { half: None, half_spine, radius });
        (self.room, *self.seen) = (room, self.seen.union(&region));
        storage.for_each_met_by(
            storage.member(self.slot),
            &Probe::new(region, Motion::Still, &limit),
            #[inline(always)]
            |member| {
                let details = storage.details(member.slot());
                if matches!(details.shape.0, Form::Terrain(_)) && details.facing().is_none() {
                    self.sheaves.gather(member.id, &storage.posed(member.slot()), &region);
                } else {
                    limit.stop();
                }
            },
        );
        if limit.is_stopped() { Err(Doubt) } else { Ok(()) }
    }

    #[inline(always)]
    fn cover(&mut self, needed: Bounds<V::Precise>) -> Sure<()> {
        if self.room.contains(&needed) { Ok(()) } else { self.gather_more(needed) }
    }

    #[cold]
    fn gather_more(&mut self, needed: Bounds<V::Precise>) -> Sure<()> {
        self.gather(self.room.union(&needed).padded(self.radius / 8.0))
    }

    /// The index of the piece in a lane, unless it is switched off.
    #[inline(always)]
    fn piece_in(&mut self, lane: usize) -> Option<usize> {
        match self.sheaves.made(lane) {
            None => self.sheaves.make((self.storage, lane), self.pieces, Some),
            index => index,
        }
    }

    /// A triangle whose face the body is within `reach` of, and which `is_ground`.
    #[inline(always)]
    pub fn face_underfoot(
        &mut self,
        position: V::Precise,
        reach: f64,
        is_ground: impl Fn(V::Precise) -> bool,
    ) -> Option<Footing<V>> {
        let (heel, mut first) = (position - self.half_spine, None::<Footing<V>>);
        self.sheaves.list_faces_below(heel, self.radius + reach);
        while let Some((_, lane)) = self.sheaves.met.pop() {
            if let Some(index) = self.piece_in(lane as usize)
                && let Core::Facet(facet) = &self.pieces[index].1.convex.core
                && let height = (heel - facet.corners()[0]).dot(facet.normal())
                && let normal = facet.normal() * 1f64.copysign(height)
                && let gap = height.abs() - self.radius
                && let knock = (Knock { index, strike: Strike::at(0.0, normal) })
                && (self.least_gap..reach).contains(&gap)
                && is_ground(normal)
                && first.is_none_or(|first| {
                    self.target(&knock).order(&self.target(&first.knock)).is_lt()
                })
            {
                first = Some(Footing { knock, gap });
            }
        }
        first
    }

    /// What the body strikes first on a way. It must not start inside anything.
    #[inline(always)]
    pub fn sweep(&mut self, from: V::Precise, delta: V::Precise) -> Sure<Option<Knock<V>>> {
        self.cover(Bounds::point(from).swept(delta))?;
        self.sheaves.list(from, delta);
        self.was_clear = self.sheaves.met.is_empty();
        if self.was_clear { Ok(None) } else { self.strike_listed(&from, &delta) }
    }

    #[inline(never)]
    fn strike_listed(&mut self, from: &V::Precise, delta: &V::Precise) -> Sure<Option<Knock<V>>> {
        let mut first: Option<Knock<V>> = None;
        let (body, mut limit) = (self.body_at(*from), 1.0);
        while let Some(lane) = self.sheaves.take_earliest(limit) {
            if let Some(index) = self.piece_in(lane)
                && let Some(strike) =
                    V::sweep(&body, *delta, &self.pieces[index].1.convex, Slack::NONE)
                && first.is_none_or(|first| self.is_before(&Knock { index, strike }, &first))
            {
                if strike.depth > 0.0 {
                    return Err(Doubt);
                }
                (limit, first) = (strike.fraction, Some(Knock { index, strike }));
                self.sheaves.note(strike.normal);
            }
        }
        Ok(first)
    }

    /// Earlier first. At the same time, what the body is inside, then faces, then edges.
    #[inline(never)]
    fn is_before(&self, a: &Knock<V>, b: &Knock<V>) -> bool {
        let rank = |knock: &Knock<V>| {
            let Strike { fraction, normal, depth } = knock.strike;
            ((fraction as f32 + 0.0).to_bits(), depth == 0.0, !self.convex(knock).has_face(normal))
        };
        rank(a).cmp(&rank(b)).then_with(|| self.target(a).order(&self.target(b))).is_lt()
    }

    /// The first surface on a short ray.
    pub fn cast_ray(&mut self, origin: V::Precise, delta: V::Precise) -> Sure<Option<Strike<V>>> {
        let (storage, limit) = (self.storage, Limit::whole());
        let probe = Probe::new(Bounds::point(origin), Motion::Along(delta), &limit);
        *self.seen = self.seen.union(&probe.region());
        let mut first: Option<(Strike<V>, Target)> = None;
        storage.for_each_met_by(storage.member(self.slot), &probe, |member| {
            if storage.details(member.slot()).facing().is_some() {
                return limit.stop();
            }
            Tip(origin).for_each_meeting(delta, &storage.posed(member.slot()), &limit, |meeting| {
                let Meeting { piece, strike, .. } = meeting;
                let target = storage.target(member.id, piece.part, piece.tag);
                if first.is_none_or(|(best, other)| {
                    strike.fraction.total_cmp(&best.fraction).then(target.order(&other)).is_lt()
                }) {
                    first = Some((*strike, target));
                }
            });
        });
        if limit.is_stopped() { Err(Doubt) } else { Ok(first.map(|(strike, _)| strike)) }
    }

    /// Makes sure of the least gap, at a position that a sweep has passed.
    #[inline(never)]
    pub fn check_gap(&mut self, position: V::Precise) -> Sure<()> {
        self.sheaves.list(position, V::Precise::ZERO);
        while let Some((_, lane)) = self.sheaves.met.pop() {
            if let Some(index) = self.piece_in(lane as usize)
                && self.body_at(position).overlaps(&self.pieces[index].1.convex, -self.least_gap)
            {
                return Err(Doubt);
            }
        }
        Ok(())
    }
}
