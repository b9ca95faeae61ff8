//! Gathering the pieces near a body.

use super::bundled::Bundled;
use super::clearance::Clearance;
use super::obstacle::Obstacle;
use super::surroundings::Surroundings;
use crate::geometry::Core;
use crate::index::{Limit, Motion, Probe};
use crate::math::{Bounds, Vector};
use crate::shape::{Form, Piece, Posed, Silhouette};
use crate::tolerance::TOUCH;
use crate::{ColliderId, Space};

impl<'w, V: Space> Surroundings<'w, V> {
    #[inline(always)]
    pub(super) fn has_sheaves(&self) -> bool {
        !self.sheaves.is_empty()
    }

    #[inline(always)]
    fn for_each_collider(&self, probe: &Probe<V>, mut visit: impl FnMut(ColliderId, Posed<'w, V>)) {
        self.seen.set(self.seen.get().union(&probe.region()));
        self.storage.for_each_met_by(
            &self.own,
            probe,
            #[inline(always)]
            |member| visit(member.id, self.storage.posed(member.slot())),
        );
    }

    #[inline(always)]
    pub(super) fn obstacle(&self, id: ColliderId, piece: Piece<'w, V>) -> Obstacle<'w, V> {
        Obstacle::new(self.storage, &self.steering, (id, piece))
    }

    /// Calls `visit` with each piece near the probe, without gathering.
    #[inline(always)]
    pub(super) fn for_each_near(&self, probe: &Probe<V>, mut visit: impl FnMut(Obstacle<'w, V>)) {
        self.for_each_collider(probe, |id, posed| {
            if self.is_among_pixels(&posed) {
                return self.for_each_among_pixels(id, probe, &mut visit);
            }
            posed.shape.visit(&posed.pose, probe, |piece| visit(self.obstacle(id, *piece)));
        });
    }

    /// Makes sure that all the blocking pieces in `needed` are gathered, for a body at `from`.
    #[inline(always)]
    pub(super) fn cover(&mut self, needed: &Bounds<V::Precise>, from: V::Precise) {
        if !self.region.contains(needed) {
            self.gather(needed, from);
        }
    }

    #[inline(never)]
    pub(super) fn gather(&mut self, needed: &Bounds<V::Precise>, from: V::Precise) {
        self.region =
            Bounds { min: needed.min + self.margin.min, max: needed.max + self.margin.max };
        self.margin = self.margin.union(&self.later_margin);
        let mut obstacles = std::mem::take(&mut self.obstacles);
        obstacles.clear();
        let limit = Limit::whole();
        let probe = Probe::new(self.region, Motion::Still, &limit);
        let mut terrains = std::mem::take(&mut self.sheaves.waiting);
        self.for_each_collider(
            &probe,
            #[inline(always)]
            |id, posed| match &posed.shape.0 {
                Form::Terrain(_) if Bundled::<V>::IS_USED => terrains.push(id),
                _ if self.is_among_pixels(&posed) => {
                    self.for_each_among_pixels(id, &probe, &mut |obstacle| {
                        obstacles.extend(Some(obstacle).filter(|it| it.response.blocks()));
                    });
                }
                _ => posed.shape.visit(&posed.pose, &probe, |piece| {
                    let obstacle = self.obstacle(id, *piece);
                    if obstacle.response.blocks() {
                        let clearance = Clearance::of(&self.body, from, &piece.convex);
                        obstacles.push(Obstacle { clearance, ..obstacle });
                    }
                }),
            },
        );
        self.has_met_slants |=
            V::AXES == 2 && obstacles.iter().any(|it| !it.piece.convex.is_aligned());
        (self.loose, self.obstacles) = (obstacles.len(), obstacles);
        if Bundled::<V>::IS_USED {
            self.sheaves.start(&self.region, self.silhouette());
            for id in terrains.drain(..) {
                self.sheaves.gather(id, &self.storage.posed(id.slot as usize), &self.region);
            }
        }
        self.sheaves.waiting = terrains;
    }

    /// So much nearer than touching is found too, which takes in ties and the rounding of a box.
    #[inline(always)]
    pub(super) fn doubt(&self) -> f64 {
        2.0 * TOUCH * self.region.magnitude()
    }

    #[inline(always)]
    fn silhouette(&self) -> Silhouette<V> {
        let (half, spine) = match self.body.core {
            Core::Segment(start, end) => (None, end - start),
            _ => (Some(V::narrow(self.extent.size() * 0.5)), V::Precise::ZERO),
        };
        let radius = (self.body.radius + self.doubt()) as f32;
        Silhouette { half, half_spine: V::narrow(spine * 0.5), radius }
    }

    /// The index of the obstacle in a lane, unless what is there does not block.
    #[inline(always)]
    pub(super) fn obstacle_in(&mut self, lane: usize) -> Option<usize> {
        self.sheaves.made(lane).or_else(|| self.add_obstacle(lane))
    }

    #[inline(never)]
    fn add_obstacle(&mut self, lane: usize) -> Option<usize> {
        self.sheaves.make(
            (self.storage, lane),
            &mut self.obstacles,
            #[inline(always)]
            |piece| {
                Some(Obstacle::new(self.storage, &self.steering, piece))
                    .filter(|it| it.response.blocks())
            },
        )
    }

    /// Readies [`Self::touched`] for a position within the region.
    #[inline(always)]
    pub(super) fn list_touched(&mut self, position: V::Precise) {
        if Bundled::<V>::IS_USED {
            self.sheaves.list(position + self.extent.centre(), V::Precise::ZERO);
            for at in 0..self.sheaves.met.len() {
                self.obstacle_in(self.sheaves.met[at].1 as usize);
            }
        }
    }

    /// At least the obstacles that the body touches at `position`, with their indices.
    #[inline(always)]
    pub(super) fn touched(
        &self,
        position: V::Precise,
    ) -> impl Iterator<Item = (usize, &Obstacle<'w, V>)> {
        let met = if Bundled::<V>::IS_USED { &self.sheaves.met[..] } else { &[] };
        let made = met.iter().filter_map(|&(_, lane)| self.sheaves.made(lane as usize));
        let loose = self.obstacles[..self.loose].iter().enumerate();
        loose
            .filter(move |(_, obstacle)| !obstacle.clearance.has(position))
            .chain(made.map(|index| (index, &self.obstacles[index])))
    }

    /// Calls `visit` with at least the blocking pieces that a ray meets.
    #[inline(always)]
    pub(super) fn for_each_on_ray(
        &self,
        origin: V::Precise,
        delta: V::Precise,
        mut visit: impl FnMut(&Obstacle<'w, V>),
    ) {
        // Among stand-ins, the ray starts from each of the body's pixels.
        let start =
            if self.is_of_pixels() { self.extent.shifted(origin) } else { Bounds::point(origin) };
        if !self.has_sheaves() || !self.region.contains(&start.swept(delta).padded(self.doubt())) {
            let limit = Limit::whole();
            return self
                .for_each_near(&Probe::new(start, Motion::Along(delta), &limit), |it| visit(&it));
        }
        self.obstacles[..self.loose].iter().for_each(&mut visit);
        self.sheaves.for_each_on_ray((origin, delta), self.doubt(), &mut |lane| {
            if let Some((id, piece)) = self.sheaves.piece(self.storage, lane) {
                visit(&self.obstacle(id, piece));
            }
        });
    }
}
