//! Moving among pixels, and moving a body that is made of them.
//!
//! The solver sees a mask as patches, with ramps over the stairs that its slopes are drawn as. A
//! ramp is not solid: it only keeps out a body that is outside it.

use super::obstacle::Obstacle;
use super::surroundings::Surroundings;
use crate::geometry::{Convex, Core, Strike};
use crate::index::{Limit, Motion, Probe};
use crate::math::{Bounds, Direction, Pose, Vector};
use crate::shape::{Bitmap, Form, Grain, Meets, Piece, Posed, Terrain};
use crate::tolerance::{ON_A_RAMP, SQUARE};
use crate::{ColliderId, Hit, Part, Space};

/// A sweep that covers more bodies than this is only looking for where to gather.
const MAX_SMOOTHED_SWEEP: f64 = 4.0;

/// Has each piece, and whether it is a ramp.
type Visit<'v, 'w, V> = dyn FnMut(&Piece<'w, V>, bool) + 'v;

impl<'w, V: Space> Surroundings<'w, V> {
    /// The body's pixels, with its position at the origin.
    fn own_pixels(&self) -> Option<(&'w dyn Bitmap<V>, Pose<V>)> {
        let details = self.storage.details(self.own.slot());
        let bitmap = details.shape.bitmap().filter(|_| self.has_own_pixels)?;
        Some((bitmap, Pose::new(V::ZERO, details.rotation)))
    }

    /// Whether the body is a mask. Then `body` is one pixel, and obstacles are stand-ins.
    #[inline(always)]
    pub(super) fn is_of_pixels(&self) -> bool {
        V::AXES == 2 && self.has_own_pixels
    }

    #[inline(always)]
    pub(super) fn is_among_pixels(&self, other: &Posed<V>) -> bool {
        self.is_of_pixels() || other.shape.has_pixels()
    }

    /// Calls `visit` with what the solver is to see of a collider, where it or the body has pixels.
    #[inline(never)]
    pub(super) fn for_each_among_pixels(
        &self,
        id: ColliderId,
        probe: &Probe<V>,
        visit: &mut dyn FnMut(Obstacle<'w, V>),
    ) {
        let Bounds { min, max } = probe.bounds;
        let places = Bounds::around([min - self.extent.min, max - self.extent.max]);
        let (own, places) = (self.own_pixels(), Probe::new(places, probe.motion, probe.limit));
        // A body that is part way through a one-way collider must not hang on it by its shoulders.
        let slot = id.slot as usize;
        let facing = self.storage.details(slot).facing();
        let leading = facing
            .filter(|_| own.is_some() && self.storage.overlap(self.own.slot(), slot))
            .map(|facing| -facing.widen());
        self.for_each_smoothed(slot, probe, &mut |piece, is_ramp| {
            let obstacle = Obstacle { is_ramp, ..self.obstacle(id, *piece) };
            let Some((own, pose)) = &own else { return visit(obstacle) };
            // A ramp ends on solid pixels, so nothing but a corner can meet it first.
            let meets = Meets { is_by_corners: is_ramp, leading };
            own.for_each_stand_in(pose, &places, (&piece.convex, meets), &mut |convex| {
                visit(Obstacle { piece: Piece { convex, ..*piece }, ..obstacle.clone() });
            });
        });
    }

    fn for_each_smoothed(&self, slot: usize, probe: &Probe<V>, visit: &mut Visit<'_, 'w, V>) {
        let posed = self.storage.posed(slot);
        let facing = self.storage.details(slot).facing().map(|facing| facing.widen());
        let terrain = match &posed.shape.0 {
            Form::Terrain(terrain) if terrain.has_pixels() => Some(terrain),
            _ => None,
        };
        if let Some((terrain, facing)) = terrain.zip(facing) {
            terrain
                .for_each_open_piece(&posed.pose, probe, facing, &mut |piece| visit(piece, false));
        } else {
            let grain =
                if self.steering.respond.is_some() { Grain::Pixels } else { Grain::Patches };
            posed.search(probe, None, grain, &mut |piece| visit(piece, false));
        }

        let (region, size) = (probe.region(), self.extent.size().max_element());
        let is_long = matches!(probe.motion, Motion::Along(_))
            && region.size().max_element() > MAX_SMOOTHED_SWEEP * size;
        if let Some(terrain) = terrain.filter(|_| !is_long) {
            terrain
                .for_each_ramp(&posed.pose, (region, size), facing, &mut |ramp| visit(ramp, true));
        }
    }

    /// Whether a strike on the obstacle says less than a hit should.
    #[inline(always)]
    pub(super) fn is_vague(&self, obstacle: &Obstacle<V>) -> bool {
        V::AXES == 2 && (self.has_own_pixels || matches!(obstacle.piece.part, Part::Pixel(_)))
    }

    /// Gives a hit on a patch, a ramp or a stand-in its true point and pixel. The body is at `place`.
    #[inline(never)]
    pub(super) fn pinpoint(
        &self,
        mut hit: Hit<V>,
        place: V::Precise,
        strike: &Strike<V>,
    ) -> Hit<V> {
        let slot = hit.target.id.slot as usize;
        let point = self.point_of_pixels(&hit, place, strike).unwrap_or(hit.point.widen());
        hit.point = V::narrow(point);
        let Posed { shape, pose } = self.storage.posed(slot);
        // With a response for each pixel, the part is already the one that was asked about.
        if let Some(bitmap) = shape.bitmap().filter(|_| self.steering.respond.is_none()) {
            hit.target.part = bitmap.pixel_by(&pose, point).unwrap_or(hit.target.part);
        }
        hit
    }

    /// The normal of the longest ramp that the body at `place` all but rests on, and that `is_ground`.
    /// On the very corner of a stair, what the body struck may be level or a short ramp.
    #[inline(never)]
    pub(super) fn slope_under(
        &self,
        place: V::Precise,
        up: V::Precise,
        is_ground: impl Fn(V::Precise) -> bool,
    ) -> Option<V::Precise> {
        let (body, reach) =
            (self.body.shifted(place), self.extent.size().max_element() * ON_A_RAMP);
        let slopes = self.obstacles.iter().filter(|it| it.is_ramp).filter_map(|it| {
            let ramp = &it.piece.convex;
            let Core::Segment(start, end) = ramp.core else { return None };
            let normal = up.across((end - start).unit()?).unit().filter(|&it| is_ground(it))?;
            let gap = (ramp.extent(normal) + body.extent(-normal)).abs();
            (gap <= reach && body.separation(ramp).distance <= reach)
                .then_some(((end - start).norm(), normal))
        });
        slopes.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, normal)| normal)
    }

    /// Where a body of pixels meets the part that was hit.
    fn point_of_pixels(
        &self,
        hit: &Hit<V>,
        place: V::Precise,
        strike: &Strike<V>,
    ) -> Option<V::Precise> {
        let ((own, pose), limit) = (self.own_pixels()?, Limit::whole());
        let reach = self.body.bounds().size().min_element() / 4.0 + self.slack.touch;
        let near =
            |bounds: Bounds<V::Precise>| Probe::new(bounds.padded(reach), Motion::Still, &limit);
        let (mut least, mut point) = (f64::INFINITY, None);
        let slot = hit.target.id.slot as usize;
        self.for_each_smoothed(slot, &near(self.extent.shifted(place)), &mut |piece, _| {
            if piece.part != hit.target.part && !matches!(piece.part, Part::Pixel(_)) {
                return;
            }
            let probe = near(piece.convex.bounds().shifted(-place));
            own.search(&pose, &probe, None, Grain::Patches, &mut |patch| {
                let patch = patch.convex.shifted(place);
                let gap = patch.separation(&piece.convex);
                let misfit = (gap.distance + strike.depth).abs()
                    + reach * (gap.normal - strike.normal).norm();
                if misfit < least {
                    (least, point) =
                        (misfit, Some(patch.contact_point(&piece.convex, strike.normal)));
                }
            });
        });
        point
    }
}

/// Whether a point is in the hollow behind a ramp, as seen along `delta`.
pub(super) fn is_behind<V: Space>(ramp: &Convex<V>, point: V::Precise, delta: V::Precise) -> bool {
    // A ray that starts on the ramp may miss it, so that counts as behind.
    let (bounds, point) = (ramp.bounds(), point + delta * SQUARE);
    let back = delta * (-bounds.size().norm() / delta.norm());
    bounds.touches(&Bounds::point(point)) && ramp.cast_ray(point, back).is_some()
}

/// What a sweep's strike on a ramp comes to. A corner that meets its very end meets its face, or
/// a box would perch on a steep slope wherever its numbers are whole.
#[inline(never)]
pub(super) fn on_ramp<V: Space>(
    ramp: &Convex<V>,
    (body, delta): (&Convex<V>, V::Precise),
    strike: Strike<V>,
    touch: f64,
) -> Option<Strike<V>> {
    let Core::Segment(start, end) = ramp.core else { return None };
    let face =
        (end - start).unit().and_then(|along| strike.normal.across(along).unit()).filter(|&face| {
            let depth = ramp.extent(face) + body.extent(-face) - delta.dot(face) * strike.fraction;
            depth <= 2.0 * touch && delta.dot(face) < 0.0
        });
    (strike.depth == 0.0).then_some(Strike { normal: face.unwrap_or(strike.normal), ..strike })
}
