//! Feeling among pixels. A plain cast would meet each stair of a slope as a wall, and the inner
//! pixels of a one-way mask as ground, so these casts meet what the solver does.

use super::bundled::Bundled;
use super::obstacle::{Obstacle, order};
use super::slide::body_of;
use super::surroundings::Surroundings;
use super::{Mover, Response};
use crate::geometry::{Convex, Slack, Strike};
use crate::index::{Limit, Motion, Probe};
use crate::math::{Bounds, Direction, Vector, larger};
use crate::world::Storage;
use crate::{Hit, Role, Space};

/// How many of the body's sizes before a hit to look for ramps, which a long sweep leaves out.
const LAST_LEG: f64 = 2.0;

/// The first hit of the body in `slot`, whose bounds are `start`, or of a ray if those are a point.
/// `None` if there are no pixels to allow for.
pub(super) fn cast_among_pixels<V: Space>(
    (storage, slot): (&Storage<V>, usize),
    mover: &Mover<V>,
    start: &Bounds<V::Precise>,
    delta: V::Precise,
) -> Option<Option<Hit<V>>> {
    if V::AXES > 2 || !has_pixels_near(storage, &start.swept(delta)) {
        return None;
    }
    let (body, extent) = body_of(storage.details(slot)).ok()?;
    let mover = Mover { response: Response::Slide, ..*mover };
    let slack = Slack { up_axis: mover.unit_up().abs().max_axis(), ..Slack::around(start) };
    let (mut blows, mut sheaves) = (Vec::new(), Bundled::default());
    let mut scene = Surroundings::new(
        (storage, slot),
        (&mover).into(),
        (body, extent),
        (slack, [Bounds::default(); 2]),
        (Vec::new(), &mut blows, &mut sheaves),
    );
    let mut from = storage.exact_position(slot);
    if start.min == start.max {
        (from, scene.body, scene.has_own_pixels) =
            (start.min, Convex::point(V::Precise::ZERO), false);
    }
    Some(scene.feel(from, delta))
}

/// The body itself counts, if it is a mask.
fn has_pixels_near<V: Space>(storage: &Storage<V>, region: &Bounds<V::Precise>) -> bool {
    let (limit, mut is_found) = (Limit::whole(), false);
    for role in [Role::Scenery, Role::Body] {
        storage.search(role, &Probe::new(*region, Motion::Still, &limit), u32::MAX, |member| {
            is_found |= storage.details(member.slot()).shape.has_pixels();
        });
    }
    is_found
}

impl<'w, V: Space> Surroundings<'w, V> {
    fn feel(&self, from: V::Precise, delta: V::Precise) -> Option<Hit<V>> {
        let (mut obstacle, mut strike) = self.first_strike(from, delta)?;
        let leg = LAST_LEG * self.extent.size().max_element() / delta.norm();
        if leg < 1.0 && strike.depth == 0.0 {
            let skipped = larger(strike.fraction - leg, 0.0);
            let share = (strike.fraction + leg / 4.0).min(1.0) - skipped;
            if let Some((other, last)) = self.first_strike(from + delta * skipped, delta * share) {
                (obstacle, strike) =
                    (other, Strike { fraction: skipped + last.fraction * share, ..last });
            }
        }
        Some(self.hit(&obstacle, from, delta, &strike))
    }

    /// Of what is struck at one time, a ramp comes before the stairs that it covers.
    fn first_strike(
        &self,
        from: V::Precise,
        delta: V::Precise,
    ) -> Option<(Obstacle<'w, V>, Strike<V>)> {
        let (body, limit) = (self.body.shifted(from), Limit::whole());
        let start = if self.is_of_pixels() { self.extent.shifted(from) } else { body.bounds() };
        let tie = self.slack.touch / larger(delta.norm(), self.slack.touch);
        let mut first: Option<(Obstacle<'w, V>, Strike<V>)> = None;
        self.for_each_near(&Probe::new(start, Motion::Along(delta), &limit), |obstacle| {
            let Some(strike) = obstacle.strike(&body, delta, self.slack) else { return };
            let rank = |it: &Obstacle<V>, strike: &Strike<V>| {
                (-strike.depth, strike.fraction - if it.is_ramp { tie } else { 0.0 })
            };
            let is_first = first.as_ref().is_none_or(|(other, best)| {
                let (new, old) = (rank(&obstacle, &strike), rank(other, best));
                new < old || (new == old && order(self.storage, &obstacle, other).is_lt())
            });
            if is_first && obstacle.response.blocks() {
                limit.lower_to(strike.fraction + 2.0 * tie);
                first = Some((obstacle, strike));
            }
        });
        first
    }
}
