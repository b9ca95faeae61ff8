//! What a walking body does about the ground: standing on it, stepping up, and snapping down.

use super::moved::{Ground, Outcome};
use super::planes::{Plane, Planes, Surface};
use super::slide::Slide;
use super::surroundings::Blow;
use crate::geometry::{Core, Facet};
use crate::math::{Direction, Vector, larger, smaller};
use crate::tolerance::{GROUND_REACH, PROP_REACH, SAME_NORMAL, SLOPE_SLACK, SQUARE};
use crate::{Response, Space};

/// Ground that a sweep down has found.
#[derive(Clone, Copy)]
struct Footing<V: Space> {
    ground: Ground<V>,
    /// How far down the body goes to stand on it.
    drop: f64,
    /// The gap to it is no more than a standing body has.
    is_underfoot: bool,
    /// The height of what is stood on, above the feet at the top of the sweep.
    height: f64,
}

impl<V: Space> Slide<'_, V> {
    #[inline(always)]
    pub(super) fn surface(&self, normal: V::Precise) -> Surface {
        match normal.dot(self.up()) {
            rise if rise > SAME_NORMAL => Surface::Ground,
            rise if rise < -0.5 => Surface::Ceiling,
            rise if rise <= SQUARE => Surface::Wall,
            rise if rise >= self.least_ground_rise() - SLOPE_SLACK => Surface::Ground,
            _ => Surface::Steep,
        }
    }

    /// Allows for the rounding of a level move where up is not along an axis.
    #[inline(always)]
    fn is_rising(&self, wish: V::Precise) -> bool {
        wish.dot(self.up()) > wish.abs().max_element() * SQUARE
    }

    /// The cosine of the slope limit.
    fn least_ground_rise(&self) -> f64 {
        f64::from(libm::cosf(self.max_slope_degrees.to_radians()))
    }

    /// A round body on an edge is near it long before it would hit it going down.
    #[inline(always)]
    pub(super) fn ground_probe_length(radius: f64, skin: f64) -> f64 {
        let reach = skin * GROUND_REACH;
        if radius > 0.0 { reach + (2.0 * radius * reach).sqrt() } else { reach }
    }

    fn feet_height(&self, position: V::Precise) -> f64 {
        position.dot(self.up()) - self.scene.body.extent(-self.up())
    }

    #[inline(always)]
    pub(super) fn is_ledge(&self, blow: &Blow<V>, from: V::Precise, motion: V::Precise) -> bool {
        self.step > 0.0
            && self.surface(blow.strike.normal) == Surface::Steep
            && self.ledge_top(blow, from, motion).is_some()
    }

    /// For a strike too steep to stand on: the height and normal of ground right behind it and
    /// within a step of the feet. That is the edge of a stair under a round body, or a bevelled kerb.
    fn ledge_top(
        &self,
        blow: &Blow<V>,
        from: V::Precise,
        motion: V::Precise,
    ) -> Option<(f64, V::Precise)> {
        let (up, normal) = (self.up(), blow.strike.normal);
        let obstacle = &self.scene.obstacles[blow.index].piece.convex;
        let point = self.scene.body.shifted(from).strike_point(motion, obstacle, &blow.strike);
        let room =
            self.feet_height(from + motion * blow.strike.fraction) + self.step + 2.0 * self.skin
                - point.dot(up);
        let outward = normal.across(up);
        let inward = -outward.unit().filter(|_| self.step > 0.0 && room >= 0.0)?;
        let hair = 2.0 * self.skin;
        let behind_edge = (hair, 2.0 * hair, 4.0 * hair);
        let above_face = (room * normal.dot(up) / outward.norm() - hair, room, room - hair);
        [behind_edge, above_face]
            .into_iter()
            .filter(|&(ahead, _, down)| ahead > 0.0 && down > 0.0)
            .find_map(|(ahead, above, down)| {
                let origin = point + inward * ahead + up * above;
                let top = self.scene.cast_ray(origin, up * -down)?;
                let is_ground = top.depth == 0.0 && self.surface(top.normal) == Surface::Ground;
                is_ground.then(|| (origin.dot(up) - down * top.fraction, top.normal))
            })
    }

    /// As [`Self::stop_short`], for an edge. A round body curves away from one, so after a glancing
    /// strike it need not stop nearly so far back as from a plane.
    pub(super) fn stop_short_of_edge(&self, blow: &Blow<V>, motion: V::Precise) -> f64 {
        let (free, radius) = (self.stop_short(blow, motion).0, self.scene.body.radius);
        if radius == 0.0 {
            return free;
        }
        let length = motion.norm();
        let ahead = radius * -motion.dot(blow.strike.normal) / length;
        let back = (ahead * ahead + (2.0 * radius + self.skin) * self.skin).sqrt() - ahead;
        larger(free, blow.strike.fraction - back / length)
    }

    /// The normal of the ground that steep planes make together: a pit, or a crease that is gentle.
    fn floor_between(&self, planes: &Planes<V::Precise>) -> Option<V::Precise> {
        let (up, fall) = (self.up(), planes.clip(-self.up()));
        if fall.norm() < SQUARE {
            return Some(up);
        }
        let normal = up.across(fall.unit()?);
        normal
            .unit()
            .filter(|&unit| normal.norm() > SQUARE && self.surface(unit) == Surface::Ground)
    }

    /// Adds such ground to the planes, so that the body can walk along it and does not creep.
    #[inline(always)]
    pub(super) fn stand_in_crease(&mut self) {
        let planes = &self.moved.planes;
        if planes.has(Surface::Steep)
            && !planes.has(Surface::Ground)
            && let Some(normal) = self.floor_between(planes)
        {
            let surface = Surface::Ground;
            self.moved.planes.add(Plane { normal, surface });
            self.touch(normal, surface);
        }
    }

    /// For a body against a steep surface: the normal of what keeps it from sliding down that.
    #[inline(never)]
    fn prop(&mut self, at: V::Precise, mut normal: V::Precise) -> Option<V::Precise> {
        let reach = self.skin * GROUND_REACH + self.scene.slack.touch;
        let mut planes = Planes::new(self.up());
        for _ in 0..V::AXES {
            let surface = self.surface(normal);
            planes.add(Plane { normal, surface });
            if let Some(floor) = self.floor_between(&planes) {
                return Some(floor);
            }
            let fall = planes.clip(-self.up()).unit()? * (PROP_REACH * reach);
            let strike = self.scene.sweep(at, fall)?.strike;
            normal = strike.normal;
            if strike.depth > 0.0 || -fall.dot(normal) * strike.fraction > reach {
                return None;
            }
            if self.surface(normal) == Surface::Ground {
                return Some(normal);
            }
        }
        None
    }

    /// The normal of a triangle that a sharp body rests on, where rounding has put it on the rim.
    fn face_under(&self, blow: &Blow<V>, at: V::Precise) -> Option<V::Precise> {
        let Core::Facet(facet) = &self.scene.obstacles[blow.index].piece.convex.core else {
            return None;
        };
        let normal = facet.normal() * 1f64.copysign(facet.normal().dot(self.up()));
        let depth = (facet.corners()[0] - at).dot(normal) + self.scene.body.extent(-normal);
        (depth <= self.scene.slack.touch && self.surface(normal) == Surface::Ground)
            .then_some(normal)
    }

    /// The ground within `depth` below the body at `from`, unless something else comes first.
    #[inline(always)]
    fn footing(&mut self, from: V::Precise, depth: f64) -> Option<Footing<V>> {
        let down = self.up() * -depth;
        let blow = self.scene.sweep(from, down).filter(|blow| blow.strike.depth == 0.0)?;
        let distance = blow.strike.fraction * depth;
        let mut normal = blow.strike.normal;
        let gap = distance * normal.dot(self.up());
        let mut height = -distance;
        let (kept, mut free) = (self.gap_for(&blow), self.stop_short(&blow, down).0);
        // Looking for a prop may gather the obstacles anew.
        let target = self.scene.target(&self.scene.obstacles[blow.index]);
        if self.surface(normal) != Surface::Ground {
            if let Some((top, top_normal)) = self.ledge_top(&blow, from, down) {
                (height, normal) = (top - self.feet_height(from), top_normal);
                free = self.stop_short_of_edge(&blow, down);
            } else if !self.is_trial && self.moved.planes.support() {
                normal = self.up();
            } else if self.is_trial {
                return None;
            } else {
                normal = self.prop(from + down * free, normal)?;
            }
        } else if self.scene.body.radius == 0.0 {
            let at = from + down * blow.strike.fraction;
            normal = self.face_under(&blow, at).unwrap_or(normal);
        } else if normal != self.up() {
            height += self.scene.body.radius * (1.0 - normal.dot(self.up()));
        }
        Some(Footing {
            ground: Ground { target, normal: V::narrow(normal) },
            drop: free * depth,
            is_underfoot: gap <= kept * GROUND_REACH + self.scene.slack.touch,
            height,
        })
    }

    #[inline(always)]
    fn underfoot(&mut self, position: V::Precise) -> Option<Footing<V>> {
        self.footing(position, Self::ground_probe_length(self.scene.body.radius, self.skin))
            .filter(|footing| footing.is_underfoot)
    }

    /// Settles whether the body ends on the ground, first pulling it down if it has walked off.
    #[inline(always)]
    pub(super) fn find_ground(&mut self, wish: V::Precise, start: V::Precise) {
        let is_rising = self.is_rising(wish);
        if self.up() == V::Precise::ZERO
            || (is_rising && self.moved.surfaces & Surface::Ground.bit() == 0)
        {
            return;
        }
        let mut footing = self.underfoot(self.position);
        if footing.is_none()
            && self.moved.surfaces & (Surface::Ground.bit() | Surface::Steep.bit()) != 0
        {
            // Straight down, the gap to a steep surface is many times as long.
            let depth = self.scene.extent.size().min_element() / 2.0;
            footing = self.footing(self.position, depth).filter(|footing| footing.is_underfoot);
        }
        if footing.is_none() && self.snap > 0.0 && !is_rising && self.moved.outcome == Outcome::Slid
        {
            footing = self.snap_down(start);
        }
        if let Some(Footing { ground, .. }) = footing {
            self.moved.ground = Some(ground);
            self.touch(self.up(), Surface::Ground);
        }
    }

    #[inline(always)]
    fn snap_down(&mut self, start: V::Precise) -> Option<Footing<V>> {
        let left = self.underfoot(start)?;
        let (up, travel) = (self.up(), self.position - start);
        let steepness = |rise: f64| larger(1.0 - rise * rise, 0.0).sqrt() / rise;
        // Running over a crest leaves the body as high as the slope would have taken it.
        let on_the_level = self.snap + self.skin + larger(travel.dot(up), 0.0);
        let reach = |rise: f64| on_the_level + travel.across(up).norm() * steepness(rise);
        let found = self.footing(self.position, reach(self.least_ground_rise()) + self.skin)?;
        let rise = |footing: Footing<V>| footing.ground.normal.widen().dot(up);
        (found.drop <= reach(smaller(rise(left), rise(found)))).then(|| {
            self.position -= up * found.drop;
            self.mark();
            found
        })
    }

    /// Whether a walking body has come far enough in this move to have flown over a dip or a crest.
    #[inline(always)]
    pub(super) fn may_have_flown(&self, start: V::Precise, wish: V::Precise) -> bool {
        self.snap > 0.0
            && !self.is_trial
            && self.moved.outcome == Outcome::Slid
            && (self.position - start).across(self.up()).norm()
                > self.scene.extent.size().min_element() / 4.0
            && self.up() != V::Precise::ZERO
            && !self.is_rising(wish)
    }

    /// Brings such a body down, to meet what is ahead as a slower one would. Says whether it did.
    #[inline(never)]
    pub(super) fn come_down(&mut self, start: V::Precise) -> bool {
        self.underfoot(self.position).is_none()
            && self.snap_down(start).is_some_and(|found| found.drop > 0.0)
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
                && obstacle.strike(&raised, nudge, self.scene.slack).is_none()
        })
    }

    /// How much of a stride over a riser, going `inward`, to try from the raised position.
    fn open_stride(&mut self, stride: V::Precise, inward: V::Precise) -> f64 {
        let Some(blow) = self.scene.sweep(self.position, stride) else {
            return 1.0;
        };
        let normal = blow.strike.normal;
        let is_ahead =
            normal.across(self.up()).unit().is_some_and(|outward| outward.dot(inward) < -0.9);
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
    pub(super) fn step_up(&mut self, riser: V::Precise, wish: V::Precise) -> Option<V::Precise> {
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
        [
            (is_crawl && is_rolling).then_some((stride, 0.0)),
            Some((stride, help)),
            (short > 0.0 && level.norm() > short).then_some((short, help)),
        ]
        .into_iter()
        .flatten()
        .find_map(|attempt| self.try_step(inward, wish, attempt, limit))
    }

    fn try_step(
        &mut self,
        inward: V::Precise,
        wish: V::Precise,
        (stride, help): (f64, f64),
        limit: f64,
    ) -> Option<V::Precise> {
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
            (has_got_on && rise + landing.height <= limit).then_some((
                rise,
                self.position,
                landing,
                depth,
            ))
        })();
        self.is_trial = false;
        (self.position, self.fraction, self.moved.planes) = before;

        let (rise, over, landing, depth) = trial?;
        self.position = start + up * rise;
        self.mark();
        self.fraction += (1.0 - self.fraction) * share;
        self.position = over;
        self.mark();
        self.position -= up * landing.drop;
        self.mark();
        self.report(over, up * -depth, self.fraction);
        self.moved.planes.clear();
        self.moved.planes.add(Plane { normal: up, surface: Surface::Ground });
        self.touch(up, Surface::Ground);
        Some(level * (1.0 - share))
    }
}
