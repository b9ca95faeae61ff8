//! Making sure that the solver, too, would only slide along something that is not ground.

use super::patch::Knock;
use super::{Doubt, ShortMove, Sure, ensure};
use crate::Space;
use crate::geometry::{Convex, Strike};
use crate::math::{Direction, Vector};
use crate::mover::planes::Surface;
use crate::mover::stance::Stance;
use crate::tolerance::{GROUND_REACH, SQUARE};

impl<V: Space> ShortMove<'_, V> {
    /// The body has stopped short of `contact`, where it would strike, and `wish` is what is left.
    #[inline(always)]
    pub(super) fn check_barrier(
        &mut self,
        knock: &Knock<V>,
        surface: Surface,
        contact: V::Precise,
        (wish, is_rising): (V::Precise, bool),
    ) -> Sure<()> {
        let Stance { up, radius, skin, step, .. } = self.stance;
        let (planes, rise) = (&self.moved.planes, knock.strike.normal.dot(up));
        let may_stand_in_crease = planes.has(Surface::Steep) && {
            let barriers = planes.without(Surface::Ground);
            barriers.are_several() && self.stance.floor_between(&barriers).is_some()
        };
        let is_met_elsewhere = self.is_descending && rise.abs() > SQUARE;
        ensure(!(may_stand_in_crease || is_met_elsewhere || self.may_slip_past_corners))?;

        let flown = (self.position - self.start).across(up);
        let least_flight = if rise < -SQUARE { skin } else { radius / 2.0 };
        if self.first_rise.is_some() && flown.dot(flown) > least_flight * least_flight {
            self.underfoot()?.ok_or(Doubt)?;
        }

        // How much higher than the point of contact a step reaches, from the point that is stood on.
        let spine = if rise < -SQUARE { 2.0 * self.patch.half_spine.dot(up) } else { 0.0 };
        let room = step + 4.0 * skin + radius * (rise - self.first_rise.unwrap_or(1.0)) - spine;
        if step == 0.0 || room <= 0.0 {
            return Ok(());
        }
        self.check_low_barrier(knock, surface, contact, (wish, is_rising), room)
    }

    #[inline(never)]
    fn check_low_barrier(
        &mut self,
        knock: &Knock<V>,
        surface: Surface,
        contact: V::Precise,
        (wish, is_rising): (V::Precise, bool),
        room: f64,
    ) -> Sure<()> {
        let (Stance { up, radius, skin, step, .. }, normal) = (self.stance, knock.strike.normal);
        ensure(surface != Surface::Ceiling)?;
        // The line of contact, moved up to where a step would no longer reach.
        let higher = contact - normal * radius + self.stance.up_the_face(normal, room);
        let higher = Convex { radius: skin, ..self.patch.body_at(higher) };
        if higher.overlaps(self.patch.convex(knock), 0.0) {
            return Ok(());
        }
        ensure(surface == Surface::Steep && self.ledge_top(knock, contact)?.is_none())?;
        let level = wish.across(up);
        if is_rising || level.dot(normal) >= 0.0 {
            return Ok(());
        }

        // A longer step would be tried in parts.
        ensure(level.norm() <= radius / 4.0)?;
        let raised = self.position + up * step;
        if let Some(Knock { strike: above, .. }) = self.patch.sweep(raised, level)? {
            // The barrier goes on up in another triangle.
            let inward = -normal.across(up).unit().ok_or(Doubt)?;
            let is_ground = self.stance.surface(above.normal) == Surface::Ground;
            return ensure(!is_ground && self.stance.is_ahead(above.normal, inward));
        }
        // A step would come down on something no better.
        let (over, down) = (raised + level, up * -(step + skin * GROUND_REACH));
        let landing = self.patch.sweep(over, down)?.ok_or(Doubt)?;
        ensure(self.stance.surface(landing.strike.normal) != Surface::Ground)?;
        ensure(self.ledge_top(&landing, over + down * landing.strike.fraction)?.is_none())
    }

    /// The normal of the ground behind a steep strike, for the body at the place of contact.
    #[inline(never)]
    pub(super) fn ledge_top(
        &mut self,
        knock: &Knock<V>,
        contact: V::Precise,
    ) -> Sure<Option<V::Precise>> {
        let Strike { normal, .. } = knock.strike;
        let heel = contact - self.patch.half_spine;
        let feet = heel.dot(self.stance.up) - self.stance.radius;
        let mut outcome = ensure(normal.dot(self.stance.up) > SQUARE);
        let top = self.stance.ledge_top(
            (heel - normal * self.stance.radius, normal),
            feet,
            |origin, delta| {
                self.patch.cast_ray(origin, delta).unwrap_or_else(|doubt| {
                    outcome = Err(doubt);
                    None
                })
            },
        );
        outcome.map(|()| top.map(|(_, normal)| normal))
    }
}
