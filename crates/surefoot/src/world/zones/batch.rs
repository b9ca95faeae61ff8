//! Moves many bodies among zones. Most of them cross nothing, and this finds the few that may.

use fearless_simd::{dispatch, prelude::*};

use super::fence::Fence;
use super::{Zones, straight_path};
use crate::index::Grid;
use crate::math::Bounds;
use crate::simd::{self, for_each_passing, prefetch};
use crate::world::storage::{Spot, Storage};
use crate::{ColliderId, Role, Space, Travel};

/// The bodies looked at together, few enough to stay in the nearest cache.
const BATCH: usize = 256;

/// With fewer bodies than this for each zone, laying out the zones costs more than it saves.
const MIN_BODIES_A_ZONE: f32 = 0.5;

/// Reusable memory.
#[derive(Clone, Debug, Default)]
pub struct Batch<V: Space> {
    grid: Grid<V>,
    /// One for each zone.
    fences: Vec<Fence<V>>,
    /// All that each body covers on its way.
    covered: Vec<Bounds<V>>,
    bodies: Vec<Body<V>>,
    doubtful: Vec<usize>,
}

#[derive(Clone, Copy, Debug)]
struct Body<V> {
    start: V,
    /// The zones that it is in, less those that it is sure to stay in, plus those that it may enter.
    doubts: u32,
    /// The slot of a zone that is in doubt, if any is known.
    suspect: u32,
}

const NO_SUSPECT: u32 = u32::MAX;

#[inline(always)]
fn covered<V: Space>(spot: &Spot<V>, position: V, travel: Travel) -> Bounds<V> {
    let end = spot.bounds_at(position);
    if travel == Travel::Swept { end.union(&spot.bounds_at(spot.position)) } else { end }
}

impl<V: Space> Zones<V> {
    /// The same as [`Self::move_one`] for each in turn.
    pub fn move_many(
        &mut self,
        storage: &mut Storage<V>,
        mut ids: &[ColliderId],
        mut positions: &[V],
        travel: Travel,
    ) {
        self.holding.make_room(storage.slots());
        let mut batch = std::mem::take(&mut self.batch);
        while !ids.is_empty() {
            let zones = storage.group(Role::Zone).boxes.entries().len();
            let is_body = |id: &&ColliderId| storage.spot(id.slot as usize).role == Role::Body;
            let least = (zones as f32 * MIN_BODIES_A_ZONE) as usize + 2;
            let mut done = ids.iter().take(least).take_while(is_body).count();
            if done == least {
                done = self.move_bodies(storage, &mut batch, ids, positions, travel);
            } else {
                done = done.max(1);
                for (id, &position) in ids.iter().zip(positions).take(done) {
                    self.move_one(storage, id.slot as usize, position, travel);
                }
            }
            (ids, positions) = (&ids[done..], &positions[done..]);
        }
        self.batch = batch;
    }

    /// Moves colliders up to the first that is not a body, and says how many that was.
    fn move_bodies(
        &mut self,
        storage: &mut Storage<V>,
        batch: &mut Batch<V>,
        ids: &[ColliderId],
        positions: &[V],
        travel: Travel,
    ) -> usize {
        let zones = storage.group(Role::Zone).boxes.entries();
        let sample = ids.iter().zip(positions).step_by(ids.len() / 64 + 1);
        batch.grid.fill(
            zones,
            sample.map(|(&id, &position)| {
                covered(storage.spot(id.slot as usize), position, travel).size()
            }),
        );
        batch.fences.clear();
        batch.fences.extend(zones.iter().map(|zone| Fence::around(storage, zone)));

        let mut done = 0;
        let all = ids;
        for (ids, positions) in ids.chunks(BATCH).zip(positions.chunks(BATCH)) {
            self.list_bodies(storage, batch, ids, positions, travel);
            let coming = &all[done + ids.len()..];
            dispatch!(simd::level(), simd => self.survey(simd, storage, batch, (ids, coming), positions, travel));
            self.apply(storage, batch, ids, positions, travel);
            done += batch.bodies.len();
            if batch.bodies.len() < ids.len() {
                break;
            }
        }
        done
    }

    /// Lists those up to the first that is not a body.
    fn list_bodies(
        &self,
        storage: &Storage<V>,
        batch: &mut Batch<V>,
        ids: &[ColliderId],
        positions: &[V],
        travel: Travel,
    ) {
        let Batch { covered: boxes, bodies, .. } = batch;
        bodies.resize(ids.len(), Body { start: V::ZERO, doubts: 0, suspect: NO_SUSPECT });
        boxes.resize(ids.len(), Bounds::default());
        let mut count = 0;
        for (((&id, &position), body), bounds) in
            ids.iter().zip(positions).zip(&mut *bodies).zip(&mut *boxes)
        {
            let spot = *storage.spot(id.slot as usize);
            if spot.role != Role::Body {
                break;
            }
            *body = Body {
                start: spot.position,
                doubts: self.holding.count(id.slot as usize),
                suspect: NO_SUSPECT,
            };
            *bounds = covered(&spot, position, travel);
            count += 1;
        }
        bodies.truncate(count);
        boxes.truncate(count);
    }

    /// Counts each body's doubts. The records of those `coming` next are fetched meanwhile.
    #[inline(always)]
    fn survey<S: Simd>(
        &self,
        simd: S,
        storage: &Storage<V>,
        batch: &mut Batch<V>,
        (ids, coming): (&[ColliderId], &[ColliderId]),
        positions: &[V],
        travel: Travel,
    ) {
        let Batch { grid, fences, covered: boxes, bodies, .. } = batch;
        let (fences, boxes, bodies) = (&fences[..], &boxes[..], &mut bodies[..]);
        grid.for_each_overlap(
            simd,
            boxes,
            #[inline(always)]
            |index, zone| {
                let Body { doubts, suspect, .. } = &mut bodies[index];
                let Some(fence) = fences.get(zone) else {
                    *doubts += 2;
                    return;
                };
                if let Some(id) = coming.get(index) {
                    prefetch(storage.spot(id.slot as usize));
                }
                let slot = ids[index].slot as usize;
                let was_inside = self.holding.surely_has(slot, fence.zone);
                let (mut is_inside, mut is_outside) = fence.classify(simd, &boxes[index]);
                if !(is_inside | is_outside) && travel == Travel::Teleport {
                    is_inside = storage.would_overlap(slot, positions[index], fence.zone as usize);
                    is_outside = !is_inside;
                }
                *doubts = *doubts + u32::from(!was_inside & !is_outside)
                    - u32::from(was_inside & is_inside);
                let is_settled = if was_inside { is_inside } else { is_outside };
                *suspect = std::hint::select_unpredictable(is_settled, *suspect, fence.zone);
            },
        );
    }

    /// The slot of the zone in doubt, for a body that has just one doubt.
    #[inline(always)]
    fn only_doubt(&self, body: usize, suspect: u32) -> Option<usize> {
        match self.holding.of(body) {
            _ if suspect != NO_SUSPECT => Some(suspect as usize),
            [left] => Some(*left as usize),
            _ => None,
        }
    }

    fn apply(
        &mut self,
        storage: &mut Storage<V>,
        batch: &mut Batch<V>,
        ids: &[ColliderId],
        positions: &[V],
        travel: Travel,
    ) {
        let Batch { grid, covered, bodies, doubtful, .. } = batch;
        let (ids, positions) = (&ids[..bodies.len()], &positions[..bodies.len()]);
        doubtful.clear();
        for_each_passing(
            bodies,
            |body| body.doubts != 0,
            |index| {
                if bodies[index].start != positions[index] {
                    storage.prefetch(ids[index].slot as usize);
                    doubtful.push(index);
                }
            },
        );

        // One that is listed twice has been surveyed on the wrong path.
        let surveyed = storage.set_positions(ids, positions, |index, spot| {
            let is_unmoved = V::all(|axis| spot.position[axis] == bodies[index].start[axis]);
            is_unmoved.then(|| {
                if travel == Travel::Swept {
                    spot.bounds_at(positions[index])
                } else {
                    covered[index]
                }
            })
        });
        for &index in doubtful.iter().take_while(|&&index| index < surveyed) {
            let (slot, path) =
                (ids[index].slot as usize, straight_path(bodies[index].start, positions[index]));
            let path = if travel == Travel::Swept { &path[..] } else { &[] };
            if let Body { doubts: 1, suspect, .. } = bodies[index]
                && let Some(zone) = self.only_doubt(slot, suspect)
            {
                self.update_pair(storage, storage.member(slot), storage.member(zone), path);
                self.raise_pending(storage, path);
                continue;
            }
            let zones = storage.group(Role::Zone).boxes.entries();
            match grid.near(&covered[index]) {
                Some(near) => {
                    self.update_body(storage, slot, near.map(|zone| &zones[zone].owner), path)
                }
                None => self.update(
                    storage,
                    slot,
                    &storage.spot(slot).bounds_at(bodies[index].start),
                    path,
                ),
            }
        }
        for (id, &position) in ids.iter().zip(positions).skip(surveyed) {
            self.move_one(storage, id.slot as usize, position, travel);
        }
    }
}
