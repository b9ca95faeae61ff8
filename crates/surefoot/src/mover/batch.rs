//! Many moves in one call, which the `rayon` feature spreads over threads.
//!
//! Each move is first worked out against the world as it was. They are then made in order, and one
//! that another body of the batch may have affected is worked out again.

use std::ops::{Deref, Range};

use super::slide::body_of;
use super::{Errand, Moved, Mover, Workspace, work_out};
use crate::index::{Limit, Motion, Probe};
use crate::limits::MAX_COORDINATE;
use crate::math::{Bounds, Vector};
use crate::threads;
use crate::world::{Storage, Waypoint};
use crate::{ColliderId, Error, Result, Role, Space, World};

/// The moves that one thread takes at a time.
const SHARE: usize = 32;

/// What stays within this cannot take a body past the limit.
const FAR: f32 = MAX_COORDINATE / 4.0;

/// How many times its displacement a body can go, on the steepest ground.
const MAX_CLIMB: f32 = 128.0;

/// The results of a batch of moves, in its order. Keep it between ticks, and nothing is allocated.
#[derive(Clone, Debug, Default)]
pub struct Moves<V: Space> {
    list: Vec<Moved<V>>,
    shares: Vec<Share<V>>,
    /// By slot: whether the body has moved in this batch.
    has_moved: Vec<bool>,
}

#[derive(Clone, Debug, Default)]
struct Share<V: Space> {
    workspace: Workspace<V>,
    /// `None` for a move that is left until its turn.
    drafts: Vec<Option<Draft<V>>>,
    paths: Vec<Waypoint<V>>,
}

#[derive(Clone, Debug)]
struct Draft<V: Space> {
    /// All that the move depends on is in here.
    seen: Bounds<V::Precise>,
    path: Range<usize>,
}

impl<V: Space> Moves<V> {
    /// An empty list.
    pub fn new() -> Self {
        Self::default()
    }
}

impl<V: Space> Deref for Moves<V> {
    type Target = [Moved<V>];

    fn deref(&self) -> &[Moved<V>] {
        &self.list
    }
}

/// Whether a body that blocks the one in `slot` is in `region`.
fn has_company<V: Space>(storage: &Storage<V>, slot: usize, region: Bounds<V::Precise>) -> bool {
    let (own, limit) = (storage.member(slot), Limit::whole());
    storage.search(Role::Body, &Probe::new(region, Motion::Still, &limit), own.mask, |other| {
        if other.id != own.id && other.meets(own) {
            limit.stop();
        }
    });
    limit.is_stopped()
}

/// Whether a solid on these layers reaches so far that the way out of it may lead past the limit.
fn has_far_solids<V: Space>(storage: &Storage<V>, layers: u32) -> bool {
    let limit = Limit::whole();
    for (axis, sign) in (0..V::AXES).flat_map(|axis| [(axis, 1.0), (axis, -1.0)]) {
        let all = V::Precise::splat(16.0 * f64::from(FAR) * sign);
        let mut near = -all;
        near[axis] = f64::from(FAR) * sign;
        let beyond = Probe::new(Bounds::around([near, all]), Motion::Still, &limit);
        for role in [Role::Scenery, Role::Body] {
            storage.search(role, &beyond, layers, |_| limit.stop());
        }
    }
    limit.is_stopped()
}

impl<V: Space> Share<V> {
    fn draft(
        &mut self,
        storage: &Storage<V>,
        errand: Errand<V>,
        mover: &Mover<V>,
        moved: &mut Moved<V>,
    ) -> Option<Draft<V>> {
        let bounds = storage.bounds(errand.slot).widen();
        // This takes in all that the short cut for boxes looks at.
        let margin = bounds.size().max_element() / 16.0 + bounds.magnitude() * 1e-5;
        let least = bounds.swept(errand.wish).padded(margin);
        if has_company(storage, errand.slot, least) {
            return None;
        }
        (*moved, self.workspace.seen) = (Moved::starting(V::UP.widen()), least);
        work_out(storage, errand, mover.into(), &mut self.workspace, None, moved).ok()?;
        let (seen, start) = (self.workspace.seen, self.paths.len());
        if storage.has_zones() {
            self.paths.extend(&self.workspace.path);
        }
        let is_alone = seen == least || !has_company(storage, errand.slot, seen);
        is_alone.then_some(Draft { seen, path: start..self.paths.len() })
    }
}

/// # Batches
impl<V: Space> World<V> {
    /// Moves each body by its displacement, with the very same results and events as calling
    /// [`move_and_slide`](Self::move_and_slide) for each in order. With the `rayon` feature, those
    /// that are not near one another are worked out on several threads.
    #[inline(never)]
    pub fn move_all(
        &mut self,
        ids: &[ColliderId],
        displacements: &[V],
        mover: &Mover<V>,
        moves: &mut Moves<V>,
    ) -> Result<()> {
        if ids.len() != displacements.len() {
            return Err(Error::LengthMismatch { ids: ids.len(), positions: displacements.len() });
        }
        let (mut farthest, mut travel, mut mask) = (0f32, 0.0, 0);
        for (&id, &displacement) in ids.iter().zip(displacements) {
            let slot = Errand::checked(&self.storage, id, displacement, mover)?.slot;
            if !self.storage.spot(slot).is_box() {
                body_of(self.storage.details(slot))?;
            }
            farthest = farthest.max(self.storage.bounds(slot).magnitude());
            mask |= self.storage.member(slot).mask;
            travel += displacement.abs().max_element();
        }
        // Only making the moves shows whether one ends past the limit, and then none may stand.
        let is_near_the_limit =
            farthest + travel * MAX_CLIMB > FAR || has_far_solids(&self.storage, mask);
        let before = is_near_the_limit.then(|| self.snapshot());
        self.move_each(ids, displacements, mover, moves)
            .inspect_err(|_| before.iter().for_each(|before| self.restore(before)))
    }

    fn move_each(
        &mut self,
        ids: &[ColliderId],
        displacements: &[V],
        mover: &Mover<V>,
        moves: &mut Moves<V>,
    ) -> Result<()> {
        moves.list.resize(ids.len(), Moved::starting(V::UP.widen()));
        let is_drafted = ids.len() > SHARE && threads::are_several();
        if is_drafted {
            self.draft_all(ids, displacements, mover, moves);
            moves.has_moved.resize(self.storage.slots(), false);
            ids.iter().for_each(|id| moves.has_moved[id.slot as usize] = false);
        }
        for (index, moved) in moves.list.iter_mut().enumerate() {
            let slot = ids[index].slot as usize;
            if is_drafted
                && !std::mem::replace(&mut moves.has_moved[slot], true)
                && let share = &moves.shares[index / SHARE]
                && let Some(draft) = &share.drafts[index % SHARE]
                && !has_company(&self.storage, slot, draft.seen)
            {
                share.paths[draft.path.clone()].clone_into(&mut self.workspace.path);
                self.finish_move(slot, moved, mover);
            } else {
                *moved = self.move_and_slide(ids[index], displacements[index], mover)?;
            }
        }
        Ok(())
    }

    fn draft_all(
        &self,
        ids: &[ColliderId],
        displacements: &[V],
        mover: &Mover<V>,
        moves: &mut Moves<V>,
    ) {
        let count = ids.len().div_ceil(SHARE);
        moves.shares.resize_with(count.max(moves.shares.len()), Share::default);
        threads::for_each_chunk(&mut moves.list, SHARE, &mut moves.shares, |first, list, share| {
            share.drafts.clear();
            share.paths.clear();
            for (moved, index) in list.iter_mut().zip(first..) {
                let slot = ids[index].slot as usize;
                let (start, wish) =
                    (self.storage.exact_position(slot), displacements[index].widen());
                let draft = share.draft(&self.storage, Errand { slot, start, wish }, mover, moved);
                share.drafts.push(draft);
            }
        });
    }
}
