//! Moving a body through a world.

mod clearance;
mod gathering;
mod ground;
mod moved;
mod obstacle;
mod open_ground;
mod planes;
mod report;
mod rounding;
mod seams;
mod settings;
mod slide;
mod step;
mod surroundings;

pub(crate) use moved::Workspace;
pub use moved::{Ground, Hits, Moved, Side};
pub use settings::{Mover, Reach, Response, Steering};

use crate::error::check_vector;
use crate::world::Storage;
use crate::{ColliderId, Hit, Result, Space, World};
use slide::Slide;

/// # Moving bodies
///
/// A body that moves is one convex shape with some thickness: a box, a circle, a capsule or a
/// convex polygon. If it starts inside something, it first takes a short way out.
impl<V: Space> World<V> {
    /// Moves a body by `displacement`, as far as the world lets it, and raises the events of the
    /// zones on its path.
    #[inline(always)]
    pub fn move_and_slide<'a>(
        &mut self,
        id: ColliderId,
        displacement: impl Into<V>,
        mover: impl Into<Steering<'a, V>>,
    ) -> Result<Moved<V>> {
        self.make_move(id, displacement.into(), mover.into(), None)
    }

    /// As [`move_and_slide`](Self::move_and_slide), and lists all that the body hit, in order.
    #[inline(always)]
    pub fn move_with_hits<'a>(
        &mut self,
        id: ColliderId,
        displacement: impl Into<V>,
        mover: impl Into<Steering<'a, V>>,
        hits: &mut Hits<V>,
    ) -> Result<Moved<V>> {
        self.make_move(id, displacement.into(), mover.into(), Some(hits))
    }

    /// What [`move_with_hits`](Self::move_with_hits) would give, without moving anything.
    pub fn preview_move<'a>(
        &self,
        id: ColliderId,
        displacement: impl Into<V>,
        mover: impl Into<Steering<'a, V>>,
        hits: &mut Hits<V>,
    ) -> Result<Moved<V>> {
        let (slot, mut moved) = (self.storage.slot(id)?, Moved::starting(V::UP.widen()));
        work_out(
            &self.storage,
            slot,
            displacement.into(),
            mover.into(),
            &mut hits.workspace,
            Some(&mut hits.list),
            &mut moved,
        )?;
        Ok(moved)
    }

    /// Inlined, so that the summary is written once, where the caller wants it.
    #[inline(always)]
    fn make_move(
        &mut self,
        id: ColliderId,
        displacement: V,
        steering: Steering<V>,
        hits: Option<&mut Hits<V>>,
    ) -> Result<Moved<V>> {
        let mut moved = Moved::starting(V::UP.widen());
        self.move_into(id, displacement, steering, hits, &mut moved)?;
        Ok(moved)
    }

    #[inline(never)]
    fn move_into(
        &mut self,
        id: ColliderId,
        displacement: V,
        steering: Steering<V>,
        hits: Option<&mut Hits<V>>,
        moved: &mut Moved<V>,
    ) -> Result<()> {
        let slot = self.storage.slot(id)?;
        work_out(
            &self.storage,
            slot,
            displacement,
            steering,
            &mut self.workspace,
            hits.map(|hits| &mut hits.list),
            moved,
        )?;
        let before = self.storage.spot(slot).position;
        self.storage.set_position(slot, moved.position);
        self.storage.set_remainder(slot, moved.remainder);
        if self.storage.has_zones() {
            self.zones.update(
                &self.storage,
                slot,
                &self.storage.spot(slot).bounds_at(before),
                &self.workspace.path,
            );
        }
        Ok(())
    }
}

/// Fills in `moved`, and leaves the path in the workspace.
#[inline(always)]
fn work_out<V: Space>(
    storage: &Storage<V>,
    slot: usize,
    displacement: V,
    steering: Steering<V>,
    workspace: &mut Workspace<V>,
    mut hits: Option<&mut Vec<Hit<V>>>,
    moved: &mut Moved<V>,
) -> Result<()> {
    let wish = check_vector("displacement", displacement)?.widen();
    steering.mover.check()?;
    if let Some(hits) = &mut hits {
        hits.clear();
    }
    if open_ground::try_move(
        storage,
        slot,
        wish,
        steering,
        &mut workspace.path,
        hits.as_deref_mut(),
        moved,
    )
    .is_none()
    {
        Slide::run(storage, slot, wish, steering, workspace, hits, moved)?;
    }
    check_vector("position after the move", moved.position).map(drop)
}
