//! Moves many bodies among zones. Most of them cross nothing, and this finds those few that do.

use smallvec::SmallVec;

use super::{Zones, straight_path};
use crate::index::Join;
use crate::world::Storage;
use crate::{ColliderId, Role, Space, Travel};

/// Reusable memory.
#[derive(Clone, Debug, Default)]
pub struct Batch<V: Space> {
    join: Join<V>,
    bodies: Vec<Body<V>>,
}

#[derive(Clone, Copy, Debug)]
struct Body<V> {
    start: V,
    /// How many zones are near it, and how many of those it is sure to be in all along.
    near: u32,
    staying: u32,
    may_enter: bool,
}

impl<V: Space> Zones<V> {
    /// The same as [`Self::move_one`] for each in turn.
    pub fn move_many(
        &mut self,
        storage: &mut Storage<V>,
        ids: &[ColliderId],
        positions: &[V],
        travel: Travel,
    ) {
        self.holding.resize_with(storage.slots(), SmallVec::new);
        let mut batch = std::mem::take(&mut self.batch);
        let mut done = 0;
        while let Some(first) = ids.get(done) {
            let is_body = |id: &&ColliderId| storage.spot(id.slot as usize).role == Role::Body;
            let count = ids[done..]
                .iter()
                .take(Join::<V>::BATCH)
                .take_while(is_body)
                .count();
            if count < 2 {
                self.move_one(storage, first.slot as usize, positions[done], travel);
                done += 1;
                continue;
            }
            let (ids, positions) = (&ids[done..done + count], &positions[done..done + count]);
            self.survey(storage, &mut batch, ids, positions, travel);
            self.apply(storage, &batch, ids, positions, travel);
            done += count;
        }
        self.batch = batch;
    }

    fn survey(
        &self,
        storage: &Storage<V>,
        Batch { join, bodies }: &mut Batch<V>,
        ids: &[ColliderId],
        positions: &[V],
        travel: Travel,
    ) {
        let is_swept = travel == Travel::Swept;
        let spots = ids.iter().map(|id| storage.spot(id.slot as usize));
        bodies.clear();
        bodies.extend(spots.clone().map(|spot| Body {
            start: spot.position,
            near: 0,
            staying: 0,
            may_enter: false,
        }));
        let zones = storage.group(Role::Zone);
        let queries = spots.zip(positions).map(|(spot, &position)| {
            let end = spot.bounds_at(position);
            (
                if is_swept {
                    end.union(&spot.bounds_at(spot.position))
                } else {
                    end
                },
                u32::MAX,
            )
        });
        join.run(zones.boxes.tree(), queries);

        for &(index, entry) in join.found() {
            let (slot, position) = (ids[index as usize].slot as usize, positions[index as usize]);
            let listed = &zones.boxes.entries()[entry as usize];
            let zone = listed.owner.id.slot;
            let was_inside = self.holding[slot]
                .iter()
                .fold(false, |found, &holder| found | (holder == zone));
            let is_near = !is_swept
                || storage
                    .spot(slot)
                    .bounds_at(position)
                    .overlaps(&listed.bounds);
            let is_inside = is_near && storage.would_overlap(slot, position, zone as usize);
            let stays =
                was_inside & is_inside & (!is_swept || storage.are_convex(slot, zone as usize));
            let body = &mut bodies[index as usize];
            body.near += 1;
            body.staying += u32::from(stays);
            body.may_enter |= !was_inside & (is_inside | is_swept);
        }
    }

    fn apply(
        &mut self,
        storage: &mut Storage<V>,
        batch: &Batch<V>,
        ids: &[ColliderId],
        positions: &[V],
        travel: Travel,
    ) {
        let mut found = batch.join.found();
        for ((id, &position), body) in ids.iter().zip(positions).zip(&batch.bodies) {
            let slot = id.slot as usize;
            let near;
            (near, found) = found.split_at(body.near as usize);
            if storage.spot(slot).position != body.start {
                // It is listed twice, so the survey was of the wrong path.
                self.move_one(storage, slot, position, travel);
                continue;
            }
            storage.set_position(slot, position);
            if body.may_enter | (body.staying as usize != self.holding[slot].len()) {
                let (zones, path) = (
                    storage.group(Role::Zone).boxes.entries(),
                    straight_path(body.start, position),
                );
                let near = near.iter().map(|&(_, entry)| &zones[entry as usize].owner);
                self.update_body(
                    storage,
                    slot,
                    near,
                    if travel == Travel::Swept { &path } else { &[] },
                );
            }
        }
    }
}
