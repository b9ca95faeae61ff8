//! What is round a body, as a mover would find it: ground, walls, ceilings and ledges.

use super::pixel_feelers::cast_among_pixels;
use super::planes::Surface;
use super::slide::body_of;
use super::{Mover, skin_for};
use crate::error::{check_size, check_vector};
use crate::math::{Direction, Vector, larger};
use crate::shape::{Meeting, Subject};
use crate::tolerance::{GROUND_REACH, ONE_WAY};
use crate::world::Member;
use crate::{ColliderId, Filter, Hit, Result, Space, World};

/// A body that is being asked about.
struct Feeler<'w, V: Space> {
    world: &'w World<V>,
    id: ColliderId,
    mover: &'w Mover<V>,
    up: V::Precise,
    body: Subject<'w, V>,
    height: f64,
    /// The widest gap that still counts as touching.
    gap: f64,
}

impl<'w, V: Space> Feeler<'w, V> {
    fn new(world: &'w World<V>, id: ColliderId, mover: &'w Mover<V>) -> Result<Self> {
        let slot = world.storage.slot(id)?;
        let (posed, details) = (world.storage.posed(slot), world.storage.details(slot));
        let mut body = Subject::new(posed);
        // A sprite's empty margin is no part of the body.
        if let Some(Ok((_, extent))) = details.shape.bitmap().map(|_| body_of(details)) {
            body.bounds = extent.shifted(posed.pose.position);
        }
        mover.check()?;
        let up = mover.unit_up();
        let height = if up == V::Precise::ZERO {
            body.bounds.size()[1]
        } else {
            body.extent(up) + body.extent(-up)
        };
        let gap = skin_for(height, &body.bounds) * GROUND_REACH;
        Ok(Self { world, id, mover, up, body, height, gap })
    }

    /// The first hit of `subject` on what would block the body.
    fn cast(&self, subject: &Subject<V>, delta: V::Precise) -> Result<Option<Hit<V>>> {
        let storage = &self.world.storage;
        let slot = self.id.slot as usize;
        if let Some(hit) = cast_among_pixels((storage, slot), self.mover, &subject.bounds, delta) {
            return Ok(hit);
        }
        let own = storage.member(slot);
        let filter = Filter::SOLIDS.layers(own.mask).except(self.id);
        self.world.first_blocking(own, subject, V::narrow(delta), filter)
    }

    fn surface(&self, hit: &Hit<V>) -> Surface {
        Surface::of(hit.normal.widen(), self.up, self.mover.max_slope_degrees)
    }

    /// What the body first meets within `distance`, if that is one of `surfaces`.
    fn feel(
        &self,
        direction: V::Precise,
        distance: f64,
        surfaces: &[Surface],
    ) -> Result<Option<Hit<V>>> {
        // The gap to a slanted surface is longer along the way than across it.
        let hit = self.cast(&self.body, direction * (distance + 2.0 * self.gap))?;
        Ok(hit.filter(|hit| direction != V::Precise::ZERO && surfaces.contains(&self.surface(hit))))
    }

    /// The ground within `distance`. On a slope, a body on whole pixels stands up to one above it.
    fn ground(&self, distance: f64) -> Result<Option<Hit<V>>> {
        let found = self.feel(-self.up, distance, &[Surface::Ground])?;
        if found.is_some() || !self.mover.whole_pixels {
            return Ok(found);
        }
        let further = self.feel(-self.up, distance + 1.0, &[Surface::Ground])?;
        let reach = distance + 1.0 + 2.0 * self.gap;
        Ok(further.filter(|hit| {
            hit.normal.widen() != self.up
                || f64::from(hit.fraction) * reach < distance + 1.0 - self.gap
        }))
    }

    /// The level direction of `ahead`, and how far out from the body's middle it reaches.
    fn reach(&self, ahead: V) -> Result<Option<(V::Precise, f64)>> {
        let level = check_vector("way ahead", ahead)?.widen().across(self.up);
        let Some(direction) = level.unit() else { return Ok(None) };
        Ok(Some((
            direction,
            self.body.extent(direction) - self.body.bounds.centre().dot(direction) + level.norm(),
        )))
    }

    /// A ray from the point that is this high above the middle of the feet, shifted by `out`.
    fn ray(&self, height: f64, out: V::Precise, delta: V::Precise) -> Result<Option<Hit<V>>> {
        let feet = self.body.bounds.centre().across(self.up) - self.up * self.body.extent(-self.up);
        let origin = feet + self.up * height + out;
        self.cast(&Subject::point(V::narrow(origin)), delta)
    }
}

/// # Feeling round a body
///
/// These find only what would block the body: its layers and one-way surfaces count. A distance of
/// zero finds what it is up against. The mover says which way is up, and how steep ground can be.
impl<V: Space> World<V> {
    /// The first hit of `subject` on what would block the body `own`.
    pub(crate) fn first_blocking(
        &self,
        own: &Member,
        subject: &Subject<V>,
        delta: V,
        filter: Filter,
    ) -> Result<Option<Hit<V>>> {
        self.first_hit_where(subject, delta, &filter, |target, Meeting { strike, .. }| {
            let other = target.id.slot as usize;
            own.meets(self.storage.member(other))
                && self.storage.details(other).facing().is_none_or(|facing| {
                    strike.depth == 0.0 && facing.widen().dot(strike.normal) > ONE_WAY
                })
        })
    }

    /// The ground that the body would land on within `distance`: for a jump pressed just too soon.
    pub fn ground_below(
        &self,
        id: ColliderId,
        distance: f32,
        mover: &Mover<V>,
    ) -> Result<Option<Hit<V>>> {
        let feeler = Feeler::new(self, id, mover)?;
        feeler.ground(check_size("distance", distance)?.into())
    }

    /// What is above the body within `distance`.
    pub fn ceiling_above(
        &self,
        id: ColliderId,
        distance: f32,
        mover: &Mover<V>,
    ) -> Result<Option<Hit<V>>> {
        let feeler = Feeler::new(self, id, mover)?;
        feeler.feel(feeler.up, check_size("distance", distance)?.into(), &[Surface::Ceiling])
    }

    /// The wall, or the slope too steep to stand on, that the body would meet if it moved by
    /// `ahead`: for a wall jump or a wall slide.
    pub fn wall_ahead(
        &self,
        id: ColliderId,
        ahead: impl Into<V>,
        mover: &Mover<V>,
    ) -> Result<Option<Hit<V>>> {
        let ahead = check_vector("way ahead", ahead.into())?.widen();
        let feeler = Feeler::new(self, id, mover)?;
        let Some(direction) = ahead.unit() else { return Ok(None) };
        feeler.feel(direction, ahead.norm(), &[Surface::Wall, Surface::Steep])
    }

    /// The top of a ledge that is `ahead` of the body's front, above a step and below the top of
    /// the body: for grabbing it or climbing onto it.
    pub fn ledge_ahead(
        &self,
        id: ColliderId,
        ahead: impl Into<V>,
        mover: &Mover<V>,
    ) -> Result<Option<Hit<V>>> {
        let feeler = Feeler::new(self, id, mover)?;
        let Some((direction, reach)) = feeler.reach(ahead.into())? else { return Ok(None) };
        let top = feeler.height - feeler.gap;
        let depth = top - mover.step.resolve(feeler.height) - feeler.gap;
        if feeler.up == V::Precise::ZERO
            || depth <= 0.0
            || feeler.ray(top, V::Precise::ZERO, direction * reach)?.is_some()
        {
            return Ok(None);
        }
        let is_ground =
            |hit: &Hit<V>| !hit.started_inside() && feeler.surface(hit) == Surface::Ground;
        // Ground that rises past a step's height as a slope can be walked up.
        let face = feeler.ray(top - depth, V::Precise::ZERO, direction * reach)?;
        let hit = feeler.ray(top, direction * reach, feeler.up * -depth)?;
        Ok(hit.filter(|hit| is_ground(hit) && !face.as_ref().is_some_and(is_ground)))
    }

    /// Whether the ground falls away `ahead` of the body's front, by more than the mover would
    /// follow: for a guard that turns at the end of its platform.
    pub fn is_drop_ahead(
        &self,
        id: ColliderId,
        ahead: impl Into<V>,
        mover: &Mover<V>,
    ) -> Result<bool> {
        let feeler = Feeler::new(self, id, mover)?;
        let Some((direction, reach)) = feeler.reach(ahead.into())? else { return Ok(false) };
        let middle = feeler.height / 2.0;
        if feeler.up == V::Precise::ZERO
            || feeler.ray(middle, V::Precise::ZERO, direction * reach)?.is_some()
        {
            return Ok(false);
        }
        // Going down a slope, a box stands on its back edge.
        let width = feeler.body.extent(direction) + feeler.body.extent(-direction);
        let steepest = libm::tan(f64::from(mover.max_slope_degrees).to_radians());
        let snap = mover.snap.resolve(feeler.height) + 2.0 * feeler.gap;
        let depth = middle + snap + (reach + width / 2.0) * steepest;
        let Some(hit) = feeler.ray(middle, direction * reach, feeler.up * -depth)? else {
            return Ok(true);
        };
        let (normal, drop) = (hit.normal.widen(), f64::from(hit.fraction) * depth - middle);
        let slope_of =
            |normal: V::Precise| larger(normal.dot(direction) / normal.dot(feeler.up), 0.0);
        let underfoot = feeler.ground(0.0)?;
        let slope =
            larger(slope_of(normal), underfoot.map_or(0.0, |hit| slope_of(hit.normal.widen())));
        let is_slide = feeler.surface(&hit) != Surface::Ground && drop > snap;
        Ok(is_slide || drop > snap + (reach + width / 2.0) * slope)
    }
}
