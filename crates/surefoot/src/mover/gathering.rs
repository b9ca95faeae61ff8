//! Gathering the pieces near a body. Those of a mesh stay in sheaves until one may be struck.

use arrayvec::ArrayVec;

use super::Response;
use super::clearance::Clearance;
use super::obstacle::Obstacle;
use super::surroundings::Surroundings;
use crate::geometry::Core;
use crate::index::{Limit, Motion, Probe};
use crate::math::{Bounds, Vector};
use crate::shape::{Form, Passing, Piece, Posed, Sheaves, Silhouette, Terrain};
use crate::simd::LANES;
use crate::tolerance::{ONE_WAY, TOUCH};
use crate::{ColliderId, Role, Space};

type SheavesOf<V> = <<V as Space>::Terrain as Terrain<V>>::Sheaves;

/// In place of the index of an obstacle that has not been made.
const UNMADE: u32 = u32::MAX;

/// The sheaves near a body, and what has become of their lanes.
#[derive(Clone, Debug, Default)]
pub struct Bundled<V: Space> {
    list: SheavesOf<V>,
    /// For each sheaf: its collider, and the obstacle that was made from each lane.
    sources: Vec<(ColliderId, [u32; LANES])>,
    /// The lanes that the body may meet, each with the fraction before which it does not.
    met: Vec<(f32, u32)>,
    /// The middle of the region, less that of the body.
    origin: V::Precise,
    silhouette: Silhouette<V>,
    normals: ArrayVec<V, 3>,
}

impl<V: Space> Bundled<V> {
    /// Notes the normal of a surface that the body has struck.
    #[inline(always)]
    pub fn note(&mut self, normal: V) {
        if !self.normals.contains(&normal) {
            if self.normals.is_full() {
                self.normals.remove(0);
            }
            self.normals.push(normal);
        }
    }

    /// Takes the lane that may be met first, unless that is after `limit`.
    #[inline(always)]
    pub fn take_earliest(&mut self, limit: f64) -> Option<usize> {
        // Fractions are not negative, so their bits sort as they do.
        let ranks =
            self.met.iter().zip(0..).map(|(lane, at)| u64::from(lane.0.to_bits() << 1) << 32 | at);
        let (fraction, lane) = self.met.swap_remove(ranks.min()? as u32 as usize);
        (f64::from(fraction) <= limit).then_some(lane as usize)
    }
}

impl<'w, V: Space> Surroundings<'w, V> {
    #[inline(always)]
    pub(super) fn has_sheaves(&self) -> bool {
        SheavesOf::<V>::IS_USED && self.sheaves.list.count() > 0
    }

    /// Calls `visit` with each collider near the probe that the body's layers meet.
    #[inline(always)]
    fn for_each_collider(&self, probe: &Probe<V>, mut visit: impl FnMut(ColliderId, Posed<'w, V>)) {
        self.seen.set(self.seen.get().union(&probe.region()));
        for role in [Role::Scenery, Role::Body] {
            self.storage.search(
                role,
                probe,
                self.own.mask,
                #[inline(always)]
                |member| {
                    if member.id != self.own.id && member.meets(&self.own) {
                        visit(member.id, self.storage.posed(member.slot()));
                    }
                },
            );
        }
    }

    #[inline(always)]
    pub(super) fn obstacle(&self, id: ColliderId, piece: Piece<'w, V>) -> Obstacle<'w, V> {
        let response = match self.steering.respond {
            Some(respond) => respond(&self.storage.target(id, piece.part, piece.tag)),
            None => self.steering.mover.response,
        };
        let facing = self.storage.details(id.slot as usize).facing();
        let mover = self.steering.mover;
        let is_dropped =
            |facing: &V| mover.drops_through && facing.widen().dot(mover.unit_up()) > ONE_WAY;
        let response = if facing.is_some_and(is_dropped) { Response::Ignore } else { response };
        Obstacle { piece, id, response, facing, is_ramp: false, clearance: Clearance::UNKNOWN }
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
        let mut sheaves = std::mem::take(&mut self.sheaves.list);
        let mut sources = std::mem::take(&mut self.sheaves.sources);
        obstacles.clear();
        sheaves.clear();
        sources.clear();
        let limit = Limit::whole();
        let probe = Probe::new(self.region, Motion::Still, &limit);
        self.for_each_collider(
            &probe,
            #[inline(always)]
            |id, posed| match &posed.shape.0 {
                Form::Terrain(terrain) if SheavesOf::<V>::IS_USED => {
                    sheaves.gather(terrain, &posed.pose, &self.region);
                    sources.resize(sheaves.count(), (id, [UNMADE; LANES]));
                }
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
        (self.sheaves.list, self.sheaves.sources) = (sheaves, sources);
        if self.has_sheaves() {
            self.sheaves.origin = self.region.centre() - self.extent.centre();
            self.sheaves.silhouette = self.silhouette();
            self.sheaves.normals.clear();
        }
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

    /// Lists the lanes that the body may meet on a way within the region.
    #[inline(always)]
    pub(super) fn list_lanes(&mut self, from: V::Precise, delta: V::Precise) {
        let Bundled { list, met, origin, silhouette, normals, .. } = &mut *self.sheaves;
        let (from, delta) = (V::narrow(from - *origin), V::narrow(delta));
        met.clear();
        list.meet(&Passing { shape: silhouette, from, delta, normals }, met);
    }

    #[inline(always)]
    fn make_obstacle(&self, sheaf: usize, lane: usize) -> Option<Obstacle<'w, V>> {
        let id = self.sheaves.sources[sheaf].0;
        let posed = self.storage.posed(id.slot as usize);
        let Form::Terrain(terrain) = &posed.shape.0 else { return None };
        let piece = self.sheaves.list.piece(terrain, &posed.pose, sheaf * LANES + lane)?;
        Some(self.obstacle(id, piece)).filter(|obstacle| obstacle.response.blocks())
    }

    /// The index of the obstacle in a lane, unless what is there does not block.
    #[inline(always)]
    pub(super) fn obstacle_in(&mut self, lane: usize) -> Option<usize> {
        let (sheaf, lane) = (lane / LANES, lane % LANES);
        match self.sheaves.sources[sheaf].1[lane] {
            UNMADE => self.add_obstacle(sheaf, lane),
            index => Some(index as usize),
        }
    }

    #[inline(never)]
    fn add_obstacle(&mut self, sheaf: usize, lane: usize) -> Option<usize> {
        let index = self.obstacles.len();
        self.obstacles.reserve(1);
        let Some(obstacle) = self.make_obstacle(sheaf, lane) else {
            self.sheaves.list.leave_out(sheaf * LANES + lane);
            return None;
        };
        self.obstacles.push(obstacle);
        self.sheaves.sources[sheaf].1[lane] = index as u32;
        Some(index)
    }

    /// Readies [`Self::touched`] for a position within the region.
    #[inline(always)]
    pub(super) fn list_touched(&mut self, position: V::Precise) {
        self.sheaves.met.clear();
        if self.has_sheaves() {
            self.list_lanes(position, V::Precise::ZERO);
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
        let Bundled { met, sources, .. } = &*self.sheaves;
        let met = if SheavesOf::<V>::IS_USED { &met[..] } else { &[] };
        let made = met.iter().filter_map(|&(_, lane)| {
            let index = sources[lane as usize / LANES].1[lane as usize % LANES] as usize;
            Some((index, self.obstacles.get(index)?))
        });
        let loose = self.obstacles[..self.loose].iter().enumerate();
        loose.filter(move |(_, obstacle)| !obstacle.clearance.has(position)).chain(made)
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
        let ray = (V::narrow(origin - self.region.centre()), V::narrow(delta));
        self.sheaves.list.for_each_on_ray(ray, self.doubt() as f32, &mut |lane| {
            self.make_obstacle(lane / LANES, lane % LANES).inspect(&mut visit);
        });
    }
}
