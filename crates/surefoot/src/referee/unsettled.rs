//! Scenery that has moved or changed so lately that clients may see it otherwise.

use rustc_hash::FxHashMap;

use super::pace::{Pace, Peak};
use crate::index::{BoxSet, Limit, Motion, Owner, Probe};
use crate::math::{Direction, Vector};
use crate::{Bounds, ColliderId, Space};

/// How far ahead of the server a client may move a platform, as a share of the grace.
const FORESIGHT: f64 = 0.25;

/// An index into the list of changes.
impl Owner for u32 {
    fn layers(&self) -> u32 {
        1
    }
}

#[derive(Clone, Copy, Debug)]
struct Change<V> {
    solid: ColliderId,
    /// How fast it may carry a player.
    carry: Peak,
    /// Where a platform has been, in each of the windows of `carry`.
    trail: [Bounds<V>; 2],
}

#[derive(Clone, Debug, Default)]
pub struct Unsettled<V: Space> {
    /// All that a client may think each change covers.
    regions: BoxSet<V, u32>,
    changes: Vec<Change<V>>,
    /// The indices of changes that have lapsed, for new ones to take.
    vacant: Vec<u32>,
    platforms: FxHashMap<ColliderId, u32>,
    next_clearing: f64,
}

impl<V: Space> Unsettled<V> {
    /// Notes a change within a region.
    pub fn add(&mut self, solid: ColliderId, region: Bounds<V>, now: f64, grace: f64) -> u32 {
        if self.vacant.is_empty() && !(now..=now + grace).contains(&self.next_clearing) {
            let has_lapsed = |index: &u32| self.changes[*index as usize].carry.at(now).is_none();
            self.vacant.extend((0..self.changes.len() as u32).filter(has_lapsed));
            self.platforms.retain(|_, index| !has_lapsed(index));
            self.next_clearing = now + grace;
        }
        let mut change = Change { solid, carry: Peak::NONE, trail: [region; 2] };
        change.carry.note(Pace::default(), now, grace);
        let index = self.vacant.pop().unwrap_or(self.changes.len() as u32);
        if let Some(place) = self.changes.get_mut(index as usize) {
            *place = change;
            self.regions.set_bounds(index as usize, region);
        } else {
            self.changes.push(change);
            self.regions.push(region, index);
        }
        index
    }

    /// Notes where a platform is, and its velocity.
    pub fn add_motion(
        &mut self,
        (solid, bounds): (ColliderId, Bounds<V>),
        velocity: V::Precise,
        up: V::Precise,
        (now, grace): (f64, f64),
    ) {
        let known = self.platforms.get(&solid).copied();
        let index = known.unwrap_or_else(|| self.add(solid, bounds, now, grace));
        self.platforms.insert(solid, index);
        // Both ways, since a client may be ahead of a platform that is about to turn back.
        let (speed, climb) = (velocity.across(up).norm() as f32, velocity.dot(up).abs() as f32);
        let Change { carry, trail, .. } = &mut self.changes[index as usize];
        if carry.note(Pace { speed, rise: climb, fall: climb, jump_height: 0.0 }, now, grace) {
            *trail = [bounds, trail[0]];
        }
        trail[0] = trail[0].union(&bounds);
        let ahead = bounds.swept(V::narrow(velocity * (grace * FORESIGHT)));
        let region = ahead.union(&trail[0]).union(&trail[1]);
        self.regions.set_bounds(index as usize, region);
    }

    /// Whether clients may not know of this part of a solid.
    pub fn excuses(&self, solid: ColliderId, part: Bounds<V::Precise>, now: f64) -> bool {
        let mut is_excused = false;
        self.for_each_near(part, now, |other, _| is_excused |= other == solid);
        is_excused
    }

    /// How fast platforms may carry a body that is within these bounds.
    #[inline]
    pub fn carry(&self, near: Bounds<V::Precise>, now: f64) -> Pace {
        let mut most = Pace::default();
        self.for_each_near(near, now, |_, carry| most = most.max(carry));
        most
    }

    /// Whether a client may have seen one of these solids move into the bounds.
    pub fn may_crush(
        &self,
        body: Bounds<V::Precise>,
        now: f64,
        is_solid: impl Fn(ColliderId) -> bool,
    ) -> bool {
        let mut may = false;
        self.for_each_near(body, now, |id, carry| may |= carry != Pace::default() && is_solid(id));
        may
    }

    #[inline]
    fn for_each_near(
        &self,
        near: Bounds<V::Precise>,
        now: f64,
        mut visit: impl FnMut(ColliderId, Pace),
    ) {
        self.regions.search(&Probe::new(near, Motion::Still, &Limit::whole()), 1, |&index| {
            let Change { solid, carry, .. } = &self.changes[index as usize];
            // A search may find more than it touches, and how much more depends on the tree.
            if self.regions.entries()[index as usize].bounds.widen().overlaps(&near)
                && let Some(carry) = carry.at(now)
            {
                visit(*solid, carry);
            }
        });
    }
}
