//! Moving a body through a world.

mod batch;
mod bundled;
mod clearance;
mod corners;
mod feelers;
mod gathering;
mod ground;
mod moved;
mod obstacle;
mod open_ground;
mod overlaps;
mod pacing;
mod pixel_feelers;
mod pixels;
mod planes;
mod report;
mod rounding;
mod seams;
mod settings;
mod short_move;
mod slide;
mod solids;
mod stance;
mod step;
mod surroundings;
mod whole;

pub use batch::Moves;
pub(crate) use moved::Workspace;
pub use moved::{Ground, Hits, Moved, Side};
pub(crate) use planes::Surface;
pub use settings::{Mover, Reach, Response, Steering};
pub use solids::{Crush, Push, Pushes};

use crate::error::check_vector;
use crate::math::{Bounds, Vector, larger};
use crate::tolerance::{SKIN_FLOOR, SKIN_OF_HEIGHT};
use crate::world::Storage;
use crate::{ColliderId, Hit, Result, Role, Space, Target, World};
use slide::Slide;

/// A body, where it starts, and how far it wants to go.
#[derive(Clone, Copy)]
struct Errand<V: Space> {
    slot: usize,
    start: V::Precise,
    wish: V::Precise,
}

impl<V: Space> Errand<V> {
    #[inline(always)]
    fn checked(
        storage: &Storage<V>,
        id: ColliderId,
        displacement: V,
        mover: &Mover<V>,
    ) -> Result<Self> {
        let (slot, wish) = (storage.slot(id)?, check_vector("displacement", displacement)?.widen());
        mover.check()?;
        Ok(Self { slot, start: storage.exact_position(slot), wish })
    }
}

/// The gap that a body of this height keeps from slanted and round surfaces.
#[inline(always)]
fn skin_for<P: Vector<Scalar = f64>>(height: f64, bounds: &Bounds<P>) -> f64 {
    larger(height * SKIN_OF_HEIGHT, bounds.magnitude() * SKIN_FLOOR)
}

/// # Moving bodies
///
/// A body that moves is one convex shape with some thickness: a box, a circle, a capsule or a
/// convex polygon. In 2D it can also be a mask. If it starts inside something, it first takes a short way out.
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
        let (steering, mut moved) = (mover.into(), Moved::starting(V::UP.widen()));
        let errand = Errand::checked(&self.storage, id, displacement.into(), steering.mover)?;
        work_out(
            &self.storage,
            errand,
            steering,
            &mut hits.workspace,
            Some(&mut hits.list),
            &mut moved,
        )?;
        moved.carried = self.storage.leftovers(errand.slot).map_or(V::ZERO, |it| it.carried);
        Ok(moved)
    }

    /// Where the body in `slot` would end from `start`, if it hit no scenery on the way.
    pub(crate) fn free_move(&self, slot: usize, start: V::Precise, delta: V) -> Option<V::Precise> {
        let respond = |target: &Target| match self.storage.spot(target.id.slot as usize).role {
            Role::Scenery => Response::Stop,
            _ => Response::Ignore,
        };
        let (errand, mut moved) =
            (Errand { slot, start, wish: delta.widen() }, Moved::starting(V::UP.widen()));
        let mover = Mover::floating();
        Slide::run(
            &self.storage,
            errand,
            mover.responding(&respond),
            &mut Workspace::default(),
            None,
            &mut moved,
        )
        .ok()?;
        moved.first_hit.is_none().then(|| moved.exact_position())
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
        let errand = Errand::checked(&self.storage, id, displacement, steering.mover)?;
        let hits = hits.map(|hits| &mut hits.list);
        work_out(&self.storage, errand, steering, &mut self.workspace, hits, moved)?;
        self.finish_move(errand.slot, moved, steering.mover);
        Ok(())
    }

    /// Makes a body's own move, which uses up what it had been carried.
    #[inline(always)]
    fn finish_move(&mut self, slot: usize, moved: &mut Moved<V>, mover: &Mover<V>) {
        if self.storage.leftovers(slot).is_some() {
            moved.carried = std::mem::take(&mut self.storage.leftovers_mut(slot).carried);
        }
        self.commit(slot, moved, mover.whole_pixels);
    }

    /// Makes the move that was last worked out in the world's own workspace.
    #[inline(always)]
    fn commit(&mut self, slot: usize, moved: &Moved<V>, whole_pixels: bool) {
        let before = self.storage.spot(slot).position;
        self.storage.set_position(slot, moved.position);
        if whole_pixels {
            self.storage.set_sub_pixel(slot, moved.remainder);
        } else {
            self.storage.set_remainder(slot, moved.remainder);
        }
        if self.storage.has_zones() {
            let before = self.storage.spot(slot).bounds_at(before);
            self.zones.update(&self.storage, slot, &before, &self.workspace.path);
        }
    }
}

/// Fills in `moved`, and leaves the path in the workspace.
#[inline(always)]
fn work_out<V: Space>(
    storage: &Storage<V>,
    errand: Errand<V>,
    steering: Steering<V>,
    workspace: &mut Workspace<V>,
    mut hits: Option<&mut Vec<Hit<V>>>,
    moved: &mut Moved<V>,
) -> Result<()> {
    hits.iter_mut().for_each(|hits| hits.clear());
    let is_done = if V::AXES > 2 && !storage.spot(errand.slot).is_box() {
        let tried =
            short_move::try_move(storage, errand, steering, workspace, hits.as_deref_mut(), moved);
        if tried.is_err() {
            hits.iter_mut().for_each(|hits| hits.clear());
            *moved = Moved::starting(V::UP.widen());
        }
        tried.is_ok()
    } else {
        let path = &mut workspace.path;
        open_ground::try_move(storage, errand, steering, path, hits.as_deref_mut(), moved).is_some()
    };
    if !is_done {
        Slide::run(storage, errand, steering, workspace, hits, moved)?;
    }
    check_vector("position after the move", moved.position).map(drop)
}
