//! The pieces near a moving body. They are gathered once, and then swept against several times.

use std::cell::Cell;

use super::bundled::Bundled;
use super::obstacle::{Obstacle, order};
use super::pixels::is_behind;
use super::{Response, Steering};
use crate::geometry::{Convex, Slack, Strike};
use crate::index::{Limit, Motion, Probe};
use crate::math::{Bounds, Direction, Vector, smaller};
use crate::tolerance::SAME_NORMAL;
use crate::world::{Member, Storage};
use crate::{Hit, Impact, Space, Target};

/// A sweep longer than this many bodies first finds where it stops, and gathers only there.
const MAX_SHORT_SWEEP: f64 = 2.0;

/// A strike on one of the gathered obstacles. It is good until the next sweep.
#[derive(Clone, Copy, Debug)]
pub struct Blow<V: Space> {
    pub index: usize,
    pub strike: Strike<V>,
}

pub struct Surroundings<'w, V: Space> {
    pub(super) storage: &'w Storage<V>,
    pub(super) own: Member,
    pub(super) steering: Steering<'w, V>,
    /// The body at the origin, and its bounds there.
    pub body: Convex<'w, V>,
    pub extent: Bounds<V::Precise>,
    pub(super) has_own_pixels: bool,
    /// Whether anything but a box has been gathered.
    pub(super) has_met_slants: bool,
    pub slack: Slack,
    /// How much more than is needed to gather on each side, in the hope of gathering only once.
    pub margin: Bounds<V::Precise>,
    /// The same, once that hope has failed.
    pub(super) later_margin: Bounds<V::Precise>,
    /// Every blocking piece that touches this is in `obstacles` or in `sheaves`.
    pub(super) region: Bounds<V::Precise>,
    /// First the loose ones, then those made from the lanes of sheaves as they are needed.
    pub obstacles: Vec<Obstacle<'w, V>>,
    pub(super) loose: usize,
    /// All that has been searched.
    pub(super) seen: Cell<Bounds<V::Precise>>,
    pub(super) sheaves: &'w mut Bundled<V>,
    /// What the last sweep struck first.
    pub blows: &'w mut Vec<Blow<V>>,
}

impl<'w, V: Space> Surroundings<'w, V> {
    #[inline(always)]
    pub fn new(
        (storage, slot): (&'w Storage<V>, usize),
        steering: Steering<'w, V>,
        (body, extent): (Convex<'w, V>, Bounds<V::Precise>),
        (slack, [margin, later_margin]): (Slack, [Bounds<V::Precise>; 2]),
        workspace: (Vec<Obstacle<'w, V>>, &'w mut Vec<Blow<V>>, &'w mut Bundled<V>),
    ) -> Self {
        let (own, (obstacles, blows, sheaves)) = (*storage.member(slot), workspace);
        Self {
            storage,
            own,
            steering,
            body,
            extent,
            has_own_pixels: storage.details(slot).shape.bitmap().is_some(),
            has_met_slants: false,
            slack,
            margin,
            later_margin,
            region: Bounds::empty(),
            obstacles,
            loose: 0,
            seen: Cell::new(Bounds::empty()),
            sheaves,
            blows,
        }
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

    /// Kept out of the way of the common case.
    #[cold]
    fn strike_one_way(
        &self,
        obstacle: &Obstacle<V>,
        body: &Convex<V>,
        delta: V::Precise,
    ) -> Option<Strike<V>> {
        self.strike(obstacle, body, delta, self.slack)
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
        // The middle of a face is no corner: a shift along it leaves the normal as it is.
        let is_on_a_face = |aside: V::Precise| {
            let gap = there.shifted(aside).separation(&obstacle.piece.convex);
            gap.normal.dot(strike.normal) > SAME_NORMAL
        };
        if (0..V::AXES)
            .map(|axis| V::Precise::along(axis, body.radius / 64.0).across(strike.normal))
            .all(|aside| is_on_a_face(aside) && is_on_a_face(-aside))
        {
            return false;
        }
        let mut is_seam = false;
        self.for_each_near(
            &Probe::new(Bounds::point(point).padded(touch), Motion::Still, &Limit::whole()),
            |other| {
                let piece = &other.piece.convex;
                is_seam |= other.response.blocks()
                    && other.facing.zip(obstacle.facing).is_some_and(|(a, b)| a.dot(*b) > 0.0)
                    && there.separation(piece).distance < -2.0 * touch
                    && Convex::point(point).separation(piece).distance <= touch;
            },
        );
        is_seam
    }

    /// Calls `visit` with each strike of the body on its way, without gathering.
    pub(super) fn for_each_on_the_way(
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
            let needed = start.swept(delta);
            if !self.region.contains(&needed) {
                // A long look for the ground mostly finds it among what is here already.
                if self.has_sheaves() && self.region.contains(&start) {
                    self.blows.clear();
                    let is_sure = |scene: &Self, blow: &Blow<V>| {
                        let there = start.shifted(delta * blow.strike.fraction);
                        scene.region.contains(&there.padded(scene.doubt()))
                    };
                    if let Some(blow) =
                        self.sweep_gathered(from, delta).filter(|blow| is_sure(self, blow))
                    {
                        return Some(blow);
                    }
                }
                self.gather(&needed, from);
            }
        } else {
            let fraction = self.free_fraction(from, delta)?;
            self.cover(&start.shifted(delta * fraction), from);
        }
        self.blows.clear();
        if self.obstacles.is_empty() && !self.has_sheaves() {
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
        for (index, obstacle) in self.obstacles[..self.loose].iter().enumerate() {
            if !obstacle.clearance.allows(from, delta)
                && let Some(strike) = self.strike(obstacle, &body, delta, self.slack)
            {
                self.blows.push(Blow { index, strike });
            }
        }
        if self.has_sheaves() {
            self.strike_sheaves(&body, from, delta);
        }
        if self.blows.len() > 1 {
            self.keep_first_surface(&body, delta);
        }
        let blow = *self.blows.first()?;
        if self.has_sheaves() {
            self.sheaves.note(blow.strike.normal);
        }
        if body.radius > 0.0
            && blow.strike.normal.abs().max_element() < 1.0
            && !self.obstacles[blow.index].piece.convex.has_face(blow.strike.normal)
        {
            self.prefer_grazed_surface(&body, from, delta, blow.strike);
            return Some(self.blows[0]);
        }
        Some(blow)
    }

    /// Tries lanes in the order in which they may be met, up to the first strike.
    #[inline(always)]
    fn strike_sheaves(&mut self, body: &Convex<V>, from: V::Precise, delta: V::Precise) {
        let mut first =
            self.blows.iter().fold(1.0, |first, blow| smaller(first, blow.strike.fraction));
        self.sheaves.list(from + self.extent.centre(), delta);
        while let Some(lane) = self.sheaves.take_earliest(first) {
            if let Some(index) = self.obstacle_in(lane)
                && let obstacle = &self.obstacles[index]
                && let Some(strike) = match obstacle.facing {
                    None => V::sweep(body, delta, &obstacle.piece.convex, self.slack),
                    Some(_) => self.strike_one_way(obstacle, body, delta),
                }
            {
                first = smaller(first, strike.fraction);
                self.blows.push(Blow { index, strike });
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
        let mut is_covered = false;
        self.for_each_on_ray(origin, delta, |obstacle| {
            is_covered |= V::AXES == 2
                && obstacle.is_ramp
                && is_behind(&obstacle.piece.convex, origin, delta);
            if obstacle.response.blocks()
                && let Some(strike) = obstacle.strike(&Convex::point(origin), delta, self.slack)
                && first.as_ref().is_none_or(|(best, other)| {
                    strike
                        .fraction
                        .total_cmp(&best.fraction)
                        .then_with(|| order(self.storage, obstacle, other))
                        .is_lt()
                })
            {
                first = Some((strike, obstacle.clone()));
            }
        });
        first.map(|(strike, _)| strike).filter(|_| !is_covered)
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
        let hit = Hit::new(self.target(obstacle), Impact::new(strike, point));
        if self.is_vague(obstacle) {
            return self.pinpoint(hit, from + delta * strike.fraction, strike);
        }
        hit
    }
}
