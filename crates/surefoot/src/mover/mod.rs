//! Moving a body through a world.

mod ground;
mod moved;
mod planes;
mod settings;
mod slide;
mod surroundings;

pub(crate) use moved::Workspace;
pub use moved::{Ground, Hits, Moved, Side};
pub use settings::{Mover, Reach, Response, Steering};

use crate::error::check_vector;
use crate::{ColliderId, Result, Space, World};
use slide::Slide;

/// # Moving bodies
///
/// A body that moves is one convex shape with some thickness: a box, a circle, a capsule or a
/// convex polygon. If it starts inside something, it first takes a short way out.
impl<V: Space> World<V> {
    /// Moves a body by `displacement`, as far as the world lets it, and raises the events of the
    /// zones on its path.
    #[inline]
    pub fn move_and_slide<'a>(
        &mut self,
        id: ColliderId,
        displacement: impl Into<V>,
        mover: impl Into<Steering<'a, V>>,
    ) -> Result<Moved<V>> {
        self.make_move(id, displacement.into(), mover.into(), None)
    }

    /// As [`move_and_slide`](Self::move_and_slide), and lists all that the body hit, in order.
    #[inline]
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
        let slot = self.storage.slot(id)?;
        Slide::run(
            &self.storage,
            slot,
            displacement.into(),
            mover.into(),
            &mut hits.workspace,
            Some(&mut hits.list),
        )
    }

    fn make_move(
        &mut self,
        id: ColliderId,
        displacement: V,
        steering: Steering<V>,
        hits: Option<&mut Hits<V>>,
    ) -> Result<Moved<V>> {
        let slot = self.storage.slot(id)?;
        let list = hits.map(|hits| &mut hits.list);
        let moved = Slide::run(
            &self.storage,
            slot,
            displacement,
            steering,
            &mut self.workspace,
            list,
        )?;
        check_vector("position after the move", moved.position)?;
        let before = self.storage.bounds(slot);
        self.storage.set_position(slot, moved.position);
        self.storage.set_remainder(slot, moved.remainder);
        self.zones
            .update(&self.storage, slot, &before, &self.workspace.path);
        Ok(moved)
    }
}
