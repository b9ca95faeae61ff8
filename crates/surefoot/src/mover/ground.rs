//! What a walking body does about the ground: standing on it, and snapping down to it.

use super::moved::{Ground, Outcome};
use super::obstacle::order;
use super::planes::{Plane, Planes, Surface, least_ground_rise};
use super::slide::Slide;
use super::stance::ground_probe_length;
use super::surroundings::Blow;
use crate::geometry::{Core, Facet};
use crate::math::{Direction, Vector, larger, smaller};
use crate::tolerance::{GROUND_REACH, LOOK_BACK, PROP_REACH, SQUARE};
use crate::{Space, Target};

/// The most places at which the ground under one long move is felt.
const MAX_PACES: f64 = 64.0;

/// The tangent of a slope, from its cosine.
#[inline(always)]
pub(super) fn steepness(rise: f64) -> f64 {
    larger(1.0 - rise * rise, 0.0).sqrt() / rise
}

/// Ground that a sweep down has found.
#[derive(Clone, Copy)]
pub(super) struct Footing<V: Space> {
    pub ground: Ground<V>,
    /// How far down the body goes to stand on it.
    pub drop: f64,
    /// The gap to it is no more than a standing body has.
    is_underfoot: bool,
    /// The height of what is stood on, above the feet at the top of the sweep.
    pub height: f64,
}

impl<V: Space> Slide<'_, V> {
    #[inline(always)]
    pub(super) fn surface(&self, normal: V::Precise) -> Surface {
        Surface::of(normal, self.up(), self.max_slope_degrees)
    }

    /// `wish` with its level part shortened, if the mover keeps its speed along the ground instead.
    #[inline(always)]
    pub(super) fn slowed_by_slope(&mut self, wish: V::Precise) -> V::Precise {
        if self.scene.steering.mover.keeps_horizontal_speed { wish } else { self.along_slope(wish) }
    }

    #[inline(never)]
    fn along_slope(&mut self, wish: V::Precise) -> V::Precise {
        let (up, level) = (self.up(), wish.across(self.up()));
        if up != V::Precise::ZERO
            && !self.is_rising(wish)
            && let Some(heading) = level.unit()
            && let Some(footing) = self.underfoot(self.position)
        {
            let normal = footing.ground.normal.widen();
            let slope = heading.dot(normal) / up.dot(normal);
            return wish - level + level / (1.0 + slope * slope).sqrt();
        }
        wish
    }

    /// Allows for the rounding of a level move where up is not along an axis.
    #[inline(always)]
    pub(super) fn is_rising(&self, wish: V::Precise) -> bool {
        wish.dot(self.up()) > wish.abs().max_element() * SQUARE
    }

    pub(super) fn feet_height(&self, position: V::Precise) -> f64 {
        position.dot(self.up()) - self.scene.body.extent(-self.up())
    }

    /// Adds the ground that steep planes make together to the planes, so that the body can walk along it and does not creep.
    #[inline(always)]
    pub(super) fn stand_in_crease(&mut self) {
        let planes = &self.moved.planes;
        if planes.has(Surface::Steep)
            && !planes.has(Surface::Ground)
            && let Some(normal) = self.stance().floor_between(planes)
        {
            let surface = Surface::Ground;
            self.moved.planes.add(Plane { normal, surface });
            self.touch(normal, surface);
        }
    }

    /// Whether the planes hold the body up. One that has gone far may have left some of them behind.
    fn is_held_fast(&self) -> bool {
        self.moved.planes.support()
            && (self.position - self.path[0].position).norm()
                <= self.scene.extent.size().min_element() / 16.0
    }

    /// For a body against a steep surface: the normal of what keeps it from sliding down that, and
    /// what that is, if it is ground by itself.
    #[inline(never)]
    fn prop(
        &mut self,
        at: V::Precise,
        mut normal: V::Precise,
    ) -> Option<(V::Precise, Option<Target>)> {
        let rounding = f64::from(u8::from(self.scene.steering.mover.whole_pixels));
        let reach = self.skin * GROUND_REACH + self.scene.slack.touch + rounding;
        let mut planes = Planes::new(self.up());
        for _ in 0..V::AXES {
            let surface = self.surface(normal);
            planes.add(Plane { normal, surface });
            if let Some(floor) = self.stance().floor_between(&planes) {
                return Some((floor, None));
            }
            let fall = planes.clip(-self.up()).unit()? * (PROP_REACH * reach);
            let Blow { index, strike } = self.scene.sweep(at, fall)?;
            normal = strike.normal;
            if strike.depth > 0.0 || -fall.dot(normal) * strike.fraction > reach {
                return None;
            }
            if self.surface(normal) == Surface::Ground {
                return Some((normal, Some(self.scene.target(&self.scene.obstacles[index]))));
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

    /// For a box whose corner is right on the joint of two slopes, where the tip of the lower one
    /// seems level: the normal of the upper.
    #[inline(always)]
    fn slope_beside(&self, normal: V::Precise, at: V::Precise) -> Option<V::Precise> {
        let (scene, hair) = (&self.scene, LOOK_BACK * self.scene.slack.touch);
        if V::AXES > 2 || normal != self.up() {
            return None;
        }
        let own = scene.extent.shifted(at);
        let slopes = scene.obstacles.iter().filter(|obstacle| !obstacle.piece.convex.is_aligned());
        let beside = slopes.filter(|obstacle| {
            let other = obstacle.piece.convex.bounds();
            (own.max - other.min).min(other.max - own.min).across(normal).norm() <= hair
        });
        let gaps = beside.map(|obstacle| {
            (obstacle, scene.body.shifted(at + normal * hair).separation(&obstacle.piece.convex))
        });
        gaps.filter(|(obstacle, gap)| {
            (0.0..hair).contains(&gap.distance)
                && obstacle.blocks_along(gap.normal)
                && self.surface(gap.normal) == Surface::Ground
        })
        .min_by(|a, b| order(scene.storage, a.0, b.0))
        .map(|(_, gap)| gap.normal)
    }

    /// The ground within `depth` below the body at `from`, unless something else comes first.
    #[inline(always)]
    pub(super) fn footing(&mut self, from: V::Precise, depth: f64) -> Option<Footing<V>> {
        let down = self.up() * -depth;
        let blow = self.scene.sweep(from, down).filter(|blow| blow.strike.depth == 0.0)?;
        let distance = blow.strike.fraction * depth;
        let mut normal = blow.strike.normal;
        let gap = distance * normal.dot(self.up());
        let mut height = -distance;
        let (mut kept, mut free) = (self.gap_for(&blow), self.stop_short(&blow, down).0);
        // Looking for a prop may gather the obstacles anew.
        let obstacle = &self.scene.obstacles[blow.index];
        let mut target = if self.scene.is_vague(obstacle) && !self.is_trial {
            self.scene.hit(obstacle, from, down, &blow.strike).target
        } else {
            self.scene.target(obstacle)
        };
        if self.surface(normal) != Surface::Ground {
            if let Some((top, top_normal)) = self.ledge_top(&blow, from, down) {
                (height, normal) = (top - self.feet_height(from), top_normal);
                free = self.stop_short_of_edge(&blow, down);
            } else if self.is_trial {
                return None;
            } else if self.is_held_fast() {
                normal = self.up();
            } else {
                let (floor, ground) = self.prop(from + down * free, normal)?;
                (normal, target) = (floor, ground.unwrap_or(target));
            }
        } else if self.scene.body.radius == 0.0 {
            let at = from + down * blow.strike.fraction;
            if let Some(slope) =
                self.face_under(&blow, at).or_else(|| self.slope_beside(normal, at))
            {
                (normal, kept) = (slope, self.skin);
            }
        } else if normal != self.up() {
            height += self.scene.body.radius * (1.0 - normal.dot(self.up()));
        }
        if V::AXES == 2 && self.scene.obstacles.iter().any(|obstacle| obstacle.is_ramp) {
            let is_ground = |normal| self.surface(normal) == Surface::Ground;
            normal =
                self.scene.slope_under(from + down * free, self.up(), is_ground).unwrap_or(normal);
        }
        Some(Footing {
            ground: Ground { target, normal: V::narrow(normal) },
            drop: free * depth,
            is_underfoot: gap <= kept * GROUND_REACH + self.scene.slack.touch,
            height,
        })
    }

    #[inline(always)]
    pub(super) fn underfoot(&mut self, position: V::Precise) -> Option<Footing<V>> {
        self.footing(position, ground_probe_length(self.scene.body.radius, self.skin))
            .filter(|footing| footing.is_underfoot)
    }

    /// As [`Self::underfoot`], also where steep faces hold the body up. Straight down, the gap to
    /// those is many times as long.
    pub(super) fn footing_at_rest(&mut self) -> Option<Footing<V>> {
        let depth = self.scene.extent.size().min_element() / 2.0;
        self.footing(self.position, depth).filter(|footing| footing.is_underfoot)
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
        // Straight down, the gap to a steep surface is many times as long.
        let has_touched = self.moved.surfaces & (Surface::Ground.bit() | Surface::Steep.bit()) != 0;
        let depth = self.scene.extent.size().min_element() / 2.0;
        // Among sheaves, a long look costs no more than a short one.
        let is_short = !has_touched || !self.scene.has_sheaves();
        let mut below = if is_short { self.underfoot(self.position) } else { None };
        if below.is_none() && has_touched {
            below = self.footing(self.position, depth);
        }
        let mut footing = below.filter(|footing| footing.is_underfoot);
        if footing.is_none() && self.snap > 0.0 && !is_rising && self.moved.outcome == Outcome::Slid
        {
            footing = self.snap_down(start, below);
            // In 2D, paces see to this. A long move along a wall would lose too much of its way.
            if V::AXES > 2
                && footing.is_none()
                && self.first_rise.is_some()
                && (!self.moved.hit_wall() || wish.across(self.up()).norm() < depth / 2.0)
            {
                footing = self.slip_down();
            }
        }
        if let Some(Footing { ground, .. }) = footing {
            self.moved.ground = Some(ground);
            self.touch(self.up(), Surface::Ground);
        }
    }

    /// Notes the ground that a move strikes before it has gone anywhere, which saves looking for it.
    #[inline(always)]
    pub(super) fn note_first_ground(&mut self, blow: &Blow<V>, motion: V::Precise, is_ledge: bool) {
        let gap = blow.strike.fraction * -motion.dot(blow.strike.normal);
        if !self.is_trial && gap <= self.gap_for(blow) * GROUND_REACH {
            self.first_rise = Some(if is_ledge { 1.0 } else { blow.strike.normal.dot(self.up()) });
        }
    }

    /// `below` is the ground under the body, where that has been found.
    #[inline(always)]
    fn snap_down(&mut self, start: V::Precise, below: Option<Footing<V>>) -> Option<Footing<V>> {
        let rise = |footing: Footing<V>, up: V::Precise| footing.ground.normal.widen().dot(up);
        let left = match self.first_rise {
            Some(rise) => rise,
            None => {
                // A box that has come off a slope is still a skin above level ground.
                let radius = self.scene.body.radius;
                let left = self.footing(start, ground_probe_length(radius, self.skin));
                let left = left.filter(|left| left.is_underfoot || radius == 0.0)?;
                *self.first_rise.insert(rise(left, self.up()))
            }
        };
        let (up, travel) = (self.up(), self.position - start);
        // Running over a crest leaves the body as high as the slope would have taken it.
        let on_the_level = self.snap + self.skin + larger(travel.dot(up), 0.0);
        let reach = |rise: f64| on_the_level + travel.across(up).norm() * steepness(rise);
        let found = below.or_else(|| {
            self.footing(
                self.position,
                reach(least_ground_rise(self.max_slope_degrees)) + self.skin,
            )
        })?;
        let is_near = found.drop <= reach(smaller(left, rise(found, up)));
        (is_near || self.is_ground_unbroken(start, left, found.drop)).then(|| {
            self.position -= up * found.drop;
            self.mark();
            found
        })
    }

    /// For a body that has walked off its ground to over the foot of a steep face: slides it down that,
    /// if there is ground within the snap.
    #[cold]
    fn slip_down(&mut self) -> Option<Footing<V>> {
        let (position, planes, drop) = (self.position, self.moved.planes, self.up() * -self.snap);
        self.is_trial = true;
        self.moved.planes.clear();
        self.slide(drop);
        self.is_trial = false;
        let lands =
            self.moved.planes.has(Surface::Steep) && self.underfoot(self.position).is_some();
        (self.position, self.moved.planes) = (position, planes);
        lands.then_some(())?;
        self.fraction = self.last_fraction;
        self.moved.planes.clear();
        self.slide(drop);
        self.underfoot(self.position)
    }

    /// Whether a slower body would have kept to the ground from `start` to here. A fast one can
    /// pass over the whole of a slope, and find only level ground at each end.
    #[cold]
    fn is_ground_unbroken(&mut self, start: V::Precise, rise: f64, fall: f64) -> bool {
        let (up, travel) = (self.up(), self.position - start);
        let (run, width) = (travel.across(up).norm(), self.scene.extent.size().min_element());
        let paces = smaller(libm::ceil(4.0 * run / width), MAX_PACES);
        let depth = fall + travel.dot(up).abs() + run + self.snap;
        // Heights are those of what is stood on, or a round body would roll down a low cliff.
        let mut height = self.scene.body.radius * (1.0 - rise);
        paces > 1.0
            && (1..=paces as u32).all(|pace| {
                let at = start + travel * (f64::from(pace) / paces);
                let Some(next) = self.footing(at, depth) else { return false };
                let slope = run * steepness(next.ground.normal.widen().dot(up)) + travel.dot(up);
                let fall = std::mem::replace(&mut height, next.height) - next.height;
                fall <= self.snap + self.skin + slope / paces
            })
    }

    /// Whether a walking body that strikes this may have done so by flying over a dip or a crest.
    /// Under a roof that slopes with the ground, the least flight is enough.
    #[inline(always)]
    pub(super) fn may_have_flown(
        &self,
        start: V::Precise,
        wish: V::Precise,
        normal: V::Precise,
    ) -> bool {
        self.snap > 0.0
            && !self.is_trial
            && self.moved.outcome == Outcome::Slid
            && (self.position - start).across(self.up()).norm()
                > if self.is_pacing || normal.dot(self.up()) < -SQUARE {
                    self.skin
                } else {
                    self.scene.extent.size().min_element() / 4.0
                }
            && self.up() != V::Precise::ZERO
            && !self.is_rising(wish)
    }

    /// Brings such a body down, to meet what is ahead as a slower one would. Says whether it did.
    #[inline(never)]
    pub(super) fn come_down(&mut self, start: V::Precise) -> bool {
        self.underfoot(self.position).is_none()
            && self.snap_down(start, None).is_some_and(|found| found.drop > 0.0)
    }
}
