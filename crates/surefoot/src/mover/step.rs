//! Stairs: telling a ledge from a steep slope, and stepping up onto it.

use super::planes::{Plane, Surface};
use super::slide::Slide;
use super::surroundings::Blow;
use crate::math::{Direction, Vector, smaller};
use crate::tolerance::{GROUND_REACH, SQUARE};
use crate::{Response, Space};

/// Why a step failed.
#[derive(PartialEq)]
enum Stumble {
    NoFooting,
    TooHigh,
}

impl<V: Space> Slide<'_, V> {
    #[inline(always)]
    pub(super) fn is_ledge(&self, blow: &Blow<V>, from: V::Precise, motion: V::Precise) -> bool {
        self.step > 0.0
            && self.surface(blow.strike.normal) == Surface::Steep
            && self.ledge_top(blow, from, motion).is_some()
    }

    /// See [`Stance::ledge_top`](super::stance::Stance::ledge_top).
    pub(super) fn ledge_top(
        &self,
        blow: &Blow<V>,
        from: V::Precise,
        motion: V::Precise,
    ) -> Option<(f64, V::Precise)> {
        let obstacle = &self.scene.obstacles[blow.index].piece.convex;
        let point = self.scene.body.shifted(from).strike_point(motion, obstacle, &blow.strike);
        let feet = self.feet_height(from + motion * blow.strike.fraction);
        let cast_ray = |origin, delta| self.scene.cast_ray(origin, delta);
        self.stance().ledge_top((point, blow.strike.normal), feet, cast_ray)
    }

    pub(super) fn stop_short_of_edge(&self, blow: &Blow<V>, motion: V::Precise) -> f64 {
        if self.scene.body.radius == 0.0 {
            return self.stop_short(blow, motion).0;
        }
        self.stance().stop_short_of_edge(&blow.strike, motion)
    }

    /// A quick test that rules out stepping over most walls.
    #[inline(always)]
    pub(super) fn may_step(&self, blow: &Blow<V>, wish: V::Precise) -> bool {
        let (up, level) = (self.up(), wish.across(self.up()));
        if self.is_trial
            || self.step == 0.0
            || up == V::Precise::ZERO
            || self.is_rising(wish)
            || level.dot(blow.strike.normal) >= 0.0
        {
            return false;
        }
        let raised = self.scene.body.shifted(self.position + up * self.step);
        let nudge = blow.strike.normal * (-2.0 * self.skin);

        self.scene.blows.iter().all(|blow| {
            let obstacle = &self.scene.obstacles[blow.index];
            obstacle.response == Response::Slide
                && !self.is_too_tall(blow)
                && obstacle.strike(&raised, nudge, self.scene.slack).is_none()
        })
    }

    /// Whether the body has struck a steep triangle that goes on up past the height of a step.
    #[inline(always)]
    fn is_too_tall(&self, blow: &Blow<V>) -> bool {
        let (obstacle, normal) = (&self.scene.obstacles[blow.index], blow.strike.normal);
        let rise = normal.dot(self.up());
        if V::AXES == 2 || rise <= SQUARE || !obstacle.piece.convex.has_face(normal) {
            return false;
        }
        // Up the face, to where even a round body's point of contact is a step higher.
        let raised = self.position + self.stance().up_the_face(normal, self.step + 4.0 * self.skin);
        let nudge = normal * (-2.0 * GROUND_REACH * self.skin);
        let strike = obstacle.strike(&self.scene.body.shifted(raised), nudge, self.scene.slack);
        strike.is_some_and(|strike| obstacle.piece.convex.has_face(strike.normal))
    }

    /// How much of a stride over a riser, going `inward`, to try from the raised position.
    fn open_stride(&mut self, stride: V::Precise, inward: V::Precise) -> f64 {
        let Some(blow) = self.scene.sweep(self.position, stride) else {
            return 1.0;
        };
        let normal = blow.strike.normal;
        let is_ahead = self.stance().is_ahead(normal, inward);
        match self.surface(normal) {
            // A round body would roll up over an edge that is too high, so it stops well short.
            Surface::Ground if self.scene.body.radius > 0.0 => blow.strike.fraction / 2.0,
            // The rest of the move is kept for the next stair.
            Surface::Steep | Surface::Wall if is_ahead => self.stop_short(&blow, stride).0,
            _ => 1.0,
        }
    }

    /// Tries up, forward and down. If that gets the body onto ground past the riser, it is left
    /// there, and this gives what remains of `wish`.
    #[inline(never)]
    pub(super) fn step_up(
        &mut self,
        riser: V::Precise,
        wish: V::Precise,
        is_ledge: bool,
    ) -> Option<V::Precise> {
        // No more than a stride at once, so that a fast body climbs a flight stair by stair.
        let stride = self.scene.extent.size().min_element() / 2.0;
        let (up, radius) = (self.up(), self.scene.body.radius);
        let (level, inward) = (wish.across(up), -riser.across(up).unit()?);
        let footing = self.underfoot(self.position)?;
        // On a slope, a round body stands on a point that is above its feet.
        let slope = footing.ground.normal.widen().dot(up);
        let limit = self.step + 2.0 * self.skin + radius * (1.0 - slope);

        // A crawl must get further onto the step than only touching it. One that is already
        // rolling over the edge seldom needs the help, which would add up to a spurt.
        let least = 2.0 * self.scene.slack.touch;
        let is_crawl = (least * SQUARE..self.skin + least).contains(&level.dot(inward));
        let is_rolling = radius * riser.dot(up) * riser.dot(up) > 2.0 * least;
        let help = if is_crawl { least } else { 0.0 };
        // After a long stride, a round body may come down on the edge of the next stair.
        let short = radius / 4.0;
        let attempts = [
            (is_crawl && is_rolling).then_some((stride, 0.0)),
            Some((stride, help)),
            (short > 0.0 && level.norm() > short).then_some((short, help)),
        ];
        let (mut shortest, mut has_overshot) = (level.norm(), false);
        for attempt in attempts.into_iter().flatten() {
            match self.try_step(inward, wish, attempt, limit) {
                Ok(left) => return Some(left),
                Err(stumble) => has_overshot = is_ledge || stumble == Stumble::TooHigh,
            }
            shortest = smaller(shortest, attempt.0);
        }
        // It may have come down on a slope past the step, where a slower body would have stood.
        let least_stride = 2.0 * self.skin;
        [shortest / 2.0, shortest / 4.0, shortest / 16.0]
            .into_iter()
            .filter(|&stride| has_overshot && stride > least_stride)
            .find_map(|stride| self.try_step(inward, wish, (stride, help), limit).ok())
    }

    fn try_step(
        &mut self,
        inward: V::Precise,
        wish: V::Precise,
        (stride, help): (f64, f64),
        limit: f64,
    ) -> Result<V::Precise, Stumble> {
        let (up, level) = (self.up(), wish.across(self.up()));
        let before = (self.position, self.fraction, self.moved.planes);
        let start = self.position;
        let mut share = smaller(1.0, stride / level.norm());

        self.is_trial = true;
        let trial = (|| {
            let lift = up * self.step;
            let rise = self.step
                * self.scene.sweep(start, lift).map_or(1.0, |blow| self.stop_short(&blow, lift).0);
            self.position += up * rise;
            self.moved.planes.clear();
            share *= self.open_stride(level * share, inward);
            self.slide(level * share + inward * help);
            let depth = rise + self.skin * GROUND_REACH;
            let landing = self.footing(self.position, depth)?;
            let progress = (self.position - start).dot(inward);
            let has_got_on = progress > 0.0
                && (rise - landing.drop > self.scene.slack.touch || progress > 2.0 * self.skin);
            has_got_on.then_some((rise, self.position, landing, depth))
        })();
        self.is_trial = false;
        (self.position, self.fraction, self.moved.planes) = before;

        let (rise, over, landing, depth) = trial.ok_or(Stumble::NoFooting)?;
        if rise + landing.height > limit {
            return Err(Stumble::TooHigh);
        }
        self.position = start + up * rise;
        self.mark();
        self.fraction += (self.last_fraction - self.fraction) * share;
        self.position = over;
        self.mark();
        self.position -= up * landing.drop;
        self.mark();
        self.report(over, up * -depth, self.fraction);
        self.moved.planes.clear();
        self.moved.planes.add(Plane { normal: up, surface: Surface::Ground });
        self.touch(up, Surface::Ground);
        Ok(level * (1.0 - share))
    }
}
