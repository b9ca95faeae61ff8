//! The pieces near a moving body. They are gathered once, and then swept against several times.

use std::cmp::Ordering;

use super::clearance::Clearance;
use super::{Response, Steering};
use crate::geometry::{Convex, Core, Facet, Obstruction, Separation, Slack, Strike};
use crate::index::{Limit, Motion, Probe};
use crate::math::{Bounds, Vector, larger, smaller};
use crate::shape::Piece;
use crate::simd::set_bits;
use crate::tolerance::ONE_WAY;
use crate::world::{Member, Storage};
use crate::{ColliderId, Hit, Impact, Role, Space, Target};

/// A sweep longer than this many bodies first finds where it stops, and gathers only there.
const MAX_SHORT_SWEEP: f64 = 2.0;

#[derive(Clone, Debug)]
pub struct Obstacle<'w, V: Space> {
    pub piece: Piece<'w, V>,
    id: ColliderId,
    pub response: Response,
    /// The side from which it blocks, if it is one-way.
    facing: Option<&'w V>,
    pub(super) clearance: Clearance<V>,
}

impl<V: Space> Obstacle<'_, V> {
    #[inline(always)]
    pub(super) fn blocks_along(&self, normal: V::Precise) -> bool {
        self.facing.is_none_or(|facing| facing.widen().dot(normal) > ONE_WAY)
    }

    #[inline(always)]
    pub fn strike(&self, body: &Convex<V>, delta: V::Precise, slack: Slack) -> Option<Strike<V>> {
        let strike = body.sweep(delta, &self.piece.convex, slack)?;
        (self.facing.is_none() || (strike.depth == 0.0 && self.blocks_along(strike.normal)))
            .then_some(strike)
    }
}

/// A strike on one of the gathered obstacles. It is good until the next sweep.
#[derive(Clone, Copy, Debug)]
pub struct Blow<V: Space> {
    pub index: usize,
    pub strike: Strike<V>,
}

pub struct Surroundings<'w, V: Space> {
    pub(super) storage: &'w Storage<V>,
    own: Member,
    steering: Steering<'w, V>,
    /// The body at the origin, and its bounds there.
    pub body: Convex<'w, V>,
    pub extent: Bounds<V::Precise>,
    pub slack: Slack,
    /// How much more than is needed to gather, in the hope of gathering only once.
    margin: f64,
    /// Every blocking piece that touches this is in `obstacles`.
    region: Bounds<V::Precise>,
    pub obstacles: Vec<Obstacle<'w, V>>,
    /// What the last sweep struck first.
    pub blows: &'w mut Vec<Blow<V>>,
}

/// Empties a list, and keeps its memory for obstacles that borrow for another lifetime.
#[inline(always)]
pub fn recycle<'b, V: Space>(mut obstacles: Vec<Obstacle<'_, V>>) -> Vec<Obstacle<'b, V>> {
    obstacles.clear();
    obstacles.into_iter().map(|_| unreachable!("the list is empty")).collect()
}

impl<'w, V: Space> Surroundings<'w, V> {
    #[inline(always)]
    pub fn new(
        (storage, slot): (&'w Storage<V>, usize),
        steering: Steering<'w, V>,
        (body, extent): (Convex<'w, V>, Bounds<V::Precise>),
        (slack, margin): (Slack, f64),
        (obstacles, blows): (Vec<Obstacle<'w, V>>, &'w mut Vec<Blow<V>>),
    ) -> Self {
        let own = *storage.member(slot);
        Self {
            storage,
            own,
            steering,
            body,
            extent,
            slack,
            margin,
            region: Bounds::empty(),
            obstacles,
            blows,
        }
    }

    /// Calls `visit` with each piece near the probe that the body would not ignore.
    #[inline(always)]
    fn for_each_near(&self, probe: &Probe<V>, mut visit: impl FnMut(Obstacle<'w, V>)) {
        let storage = self.storage;
        for role in [Role::Scenery, Role::Body] {
            storage.search(role, probe, self.own.mask, |member| {
                if member.id == self.own.id || !member.meets(&self.own) {
                    return;
                }
                let (posed, facing) =
                    (storage.posed(member.slot()), storage.details(member.slot()).facing());
                posed.shape.visit(
                    &posed.pose,
                    probe,
                    #[inline(always)]
                    |piece| {
                        let response = match self.steering.respond {
                            Some(respond) => {
                                respond(&storage.target(member.id, piece.part, piece.tag))
                            }
                            None => self.steering.mover.response,
                        };
                        visit(Obstacle {
                            piece: *piece,
                            id: member.id,
                            response,
                            facing,
                            clearance: Clearance::UNKNOWN,
                        });
                    },
                );
            });
        }
    }

    /// Makes sure that all the blocking pieces in `needed` are gathered.
    #[inline(always)]
    fn cover(&mut self, needed: &Bounds<V::Precise>, from: V::Precise) {
        if !self.region.contains(needed) {
            self.gather(needed, from);
        }
    }

    #[inline(never)]
    fn gather(&mut self, needed: &Bounds<V::Precise>, from: V::Precise) {
        self.region = needed.padded(self.margin);
        let mut obstacles = std::mem::take(&mut self.obstacles);
        obstacles.clear();
        self.for_each_near(
            &Probe::new(self.region, Motion::Still, &Limit::whole()).shaped_like(&self.body),
            |mut obstacle| {
                if obstacle.response.blocks() {
                    obstacle.clearance = Clearance::of(&self.body, from, &obstacle.piece.convex);
                    obstacles.push(obstacle);
                }
            },
        );
        self.obstacles = obstacles;
    }

    #[inline(always)]
    fn strike(
        &self,
        obstacle: &Obstacle<V>,
        body: &Convex<V>,
        delta: V::Precise,
        slack: Slack,
    ) -> Option<Strike<V>> {
        let strike = obstacle.strike(body, delta, slack)?;
        let is_hidden = obstacle.facing.is_some()
            && body.radius > 0.0
            && self.is_one_way_seam(obstacle, body, delta, &strike);
        (!is_hidden).then_some(strike)
    }

    /// Whether a round body has struck the corner where a one-way piece joins one that it is inside.
    #[inline(never)]
    fn is_one_way_seam(
        &self,
        obstacle: &Obstacle<V>,
        body: &Convex<V>,
        delta: V::Precise,
        strike: &Strike<V>,
    ) -> bool {
        let there = body.shifted(delta * strike.fraction);
        let point = there.contact_point(&obstacle.piece.convex, strike.normal);
        let touch = self.slack.touch;
        let mut is_seam = false;
        self.for_each_near(
            &Probe::new(Bounds::point(point).padded(touch), Motion::Still, &Limit::whole()),
            |other| {
                let piece = &other.piece.convex;
                is_seam |= other.facing.is_some()
                    && there.separation(piece).distance < -2.0 * touch
                    && Convex::point(point).separation(piece).distance <= touch;
            },
        );
        is_seam
    }

    /// Calls `visit` with each strike of the body on its way, without gathering.
    fn for_each_on_the_way(
        &self,
        from: V::Precise,
        delta: V::Precise,
        limit: &Limit,
        visit: &mut dyn FnMut(&Obstacle<'w, V>, Strike<V>),
    ) {
        let body = self.body.shifted(from);
        self.for_each_near(
            &Probe::new(self.extent.shifted(from), Motion::Along(delta), limit).shaped_like(&body),
            |obstacle| {
                if obstacle.response != Response::Ignore
                    && let Some(strike) = self.strike(
                        &obstacle,
                        &body,
                        delta,
                        Slack { limit: limit.get(), ..self.slack },
                    )
                {
                    visit(&obstacle, strike);
                }
            },
        );
    }

    /// The first thing to block the body as it goes from `from` by `delta`. Afterwards `blows`
    /// has that and all else that is struck at the same time on the same surface.
    #[inline(always)]
    pub fn sweep(&mut self, from: V::Precise, delta: V::Precise) -> Option<Blow<V>> {
        let start = self.extent.shifted(from);
        if delta.abs().max_element() <= MAX_SHORT_SWEEP * self.extent.size().max_element() {
            self.cover(&start.swept(delta), from);
        } else {
            let fraction = self.free_fraction(from, delta)?;
            self.cover(&start.shifted(delta * fraction), from);
        }
        self.blows.clear();
        if self.obstacles.is_empty() {
            return None;
        }
        self.sweep_gathered(from, delta)
    }

    #[inline(never)]
    fn free_fraction(&self, from: V::Precise, delta: V::Precise) -> Option<f64> {
        let limit = Limit::whole();
        self.for_each_on_the_way(from, delta, &limit, &mut |obstacle, strike| {
            if obstacle.response.blocks() {
                limit.lower_to(strike.fraction);
            }
        });
        (limit.get() < 1.0).then(|| limit.get())
    }

    #[inline(never)]
    fn sweep_gathered(&mut self, from: V::Precise, delta: V::Precise) -> Option<Blow<V>> {
        let body = self.body.shifted(from);
        if V::AXES > 2 && body.radius > 0.0 {
            self.strike_faces_first(&body, from, delta);
        } else {
            for (index, obstacle) in self.obstacles.iter().enumerate() {
                if let Some(strike) = self.strike(obstacle, &body, delta, self.slack) {
                    self.blows.push(Blow { index, strike });
                }
            }
        }
        if self.blows.len() > 1 {
            self.keep_first_surface(&body, delta);
        }
        let blow = *self.blows.first()?;
        if body.radius > 0.0
            && blow.strike.normal.abs().max_element() < 1.0
            && !self.obstacles[blow.index].piece.convex.has_face(blow.strike.normal)
        {
            self.prefer_grazed_surface(&body, from, delta, blow.strike);
            return Some(self.blows[0]);
        }
        Some(blow)
    }

    /// For a round body. Faces are cheap to try, and a strike on one rules out most edges.
    #[inline(always)]
    fn strike_faces_first(&mut self, body: &Convex<V>, from: V::Precise, delta: V::Precise) {
        let slack = self.slack;
        let mut on_a_face = 1.0;
        for first in (0..self.obstacles.len()).step_by(64) {
            let mut near = 0u64;
            for (bit, obstacle) in self.obstacles[first..].iter().take(64).enumerate() {
                near |= u64::from(!obstacle.clearance.allows(from, delta)) << bit;
            }
            for bit in set_bits(near) {
                let obstacle = &self.obstacles[first + bit];
                if let (Core::Facet(facet), None) = (&obstacle.piece.convex.core, obstacle.facing)
                    && let Some(strike) = facet.strike_on_face(body, delta, slack)
                {
                    self.blows.push(Blow { index: first + bit, strike });
                    on_a_face = smaller(on_a_face, strike.fraction);
                    near &= !(1 << bit);
                }
            }
            for index in set_bits(near).map(|bit| first + bit) {
                let obstacle = &self.obstacles[index];
                let is_later = on_a_face < 1.0
                    && obstacle.clearance.is_only_touched(from, delta * on_a_face, slack.touch);
                if !is_later && let Some(strike) = self.strike(obstacle, body, delta, slack) {
                    self.blows.push(Blow { index, strike });
                }
            }
        }
    }

    /// Calls `visit` with each thing that the body passes through on one leg of its path.
    pub fn for_each_passed(
        &self,
        from: V::Precise,
        delta: V::Precise,
        mut visit: impl FnMut(Hit<V>),
    ) {
        self.for_each_on_the_way(from, delta, &Limit::whole(), &mut |obstacle, strike| {
            if obstacle.response == Response::PassThrough {
                visit(self.hit(obstacle, from, delta, &strike));
            }
        });
    }

    pub fn may_pass_through(&self) -> bool {
        self.steering.respond.is_some() || self.steering.mover.response == Response::PassThrough
    }

    /// The first surface that a ray meets, among all that blocks the body.
    pub fn cast_ray(&self, origin: V::Precise, delta: V::Precise) -> Option<Strike<V>> {
        let mut first: Option<(Strike<V>, Obstacle<V>)> = None;
        let limit = Limit::whole();
        self.for_each_near(
            &Probe::new(Bounds::point(origin), Motion::Along(delta), &limit),
            |obstacle| {
                if obstacle.response.blocks()
                    && let Some(strike) = obstacle.strike(&Convex::point(origin), delta, self.slack)
                    && first.as_ref().is_none_or(|(best, other)| {
                        strike
                            .fraction
                            .total_cmp(&best.fraction)
                            .then_with(|| order(self.storage, &obstacle, other))
                            .is_lt()
                    })
                {
                    first = Some((strike, obstacle));
                }
            },
        );
        first.map(|(strike, _)| strike)
    }

    #[inline(always)]
    pub fn target(&self, obstacle: &Obstacle<V>) -> Target {
        self.storage.target(obstacle.id, obstacle.piece.part, obstacle.piece.tag)
    }

    #[inline(always)]
    pub fn hit(
        &self,
        obstacle: &Obstacle<V>,
        from: V::Precise,
        delta: V::Precise,
        strike: &Strike<V>,
    ) -> Hit<V> {
        let point = self.body.shifted(from).strike_point(delta, &obstacle.piece.convex, strike);
        Hit::new(self.target(obstacle), Impact::new(strike, point))
    }

    /// The deepest overlap of the body at `position` that is deeper than `allowed`.
    #[inline(always)]
    pub fn deepest(&mut self, position: V::Precise, allowed: f64) -> Option<Separation<V>> {
        self.cover(&self.extent.shifted(position), position);
        let body = self.body.shifted(position);
        let mut deepest: Option<(Separation<V>, &Obstacle<V>)> = None;
        for obstacle in &self.obstacles {
            let piece = &obstacle.piece.convex;
            // Others see a box with rounded edges. Against another box, those are free if it is.
            let widened;
            let body = if body.is_aligned() && !piece.is_aligned() {
                widened = Convex::aligned(body.bounds().union(&body.with_rounded_edges().bounds()));
                &widened
            } else {
                &body
            };
            if obstacle.clearance.has(position) || !body.overlaps(piece, allowed) {
                continue;
            }
            let found = body.separation(piece);
            // A body is left in a one-way solid, unless it is only rounding that put it there.
            let counts = obstacle.facing.is_none()
                || (-found.distance <= self.slack.touch && obstacle.blocks_along(found.normal));
            let is_deeper = deepest.is_none_or(|(best, other)| {
                found
                    .distance
                    .total_cmp(&best.distance)
                    .then_with(|| order(self.storage, obstacle, other))
                    .is_lt()
            });
            if counts && found.distance < -allowed && is_deeper {
                deepest = Some((found, obstacle));
            }
        }
        deepest.map(|(separation, _)| separation)
    }

    /// A short way out for the body at `position`.
    #[cold]
    pub fn escape(&mut self, position: V::Precise) -> Option<V::Precise> {
        let width = larger(self.extent.size().min_element(), self.slack.touch);
        crate::geometry::escape(&mut Stuck { surroundings: self, position }, width)
    }
}

#[inline(always)]
pub(super) fn order<V: Space>(storage: &Storage<V>, a: &Obstacle<V>, b: &Obstacle<V>) -> Ordering {
    if a.id == b.id {
        a.piece.part.rank().cmp(&b.piece.part.rank())
    } else {
        storage.order(a.id, b.id)
    }
}

struct Stuck<'a, 'w, V: Space> {
    surroundings: &'a mut Surroundings<'w, V>,
    position: V::Precise,
}

impl<V: Space> Obstruction<V> for Stuck<'_, '_, V> {
    fn deepest(&mut self, offset: V::Precise) -> Option<Separation<V>> {
        self.surroundings.deepest(self.position + offset, self.surroundings.slack.touch / 2.0)
    }

    fn free_way_back(&mut self, offset: V::Precise) -> f64 {
        self.surroundings
            .sweep(self.position + offset, -offset)
            .map_or(0.0, |blow| blow.strike.fraction)
    }
}
