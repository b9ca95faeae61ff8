//! Solids that move: they carry what stands on them, push what is in their way, and crush.
//!
//! The solid stays where it was while the bodies go where it will take them, and only then follows.
//! So each body is moved by the ordinary solver, and none is ever put through a wall.

mod boarding;
mod pushes;
mod shoving;
mod stride;

pub use pushes::{Crush, Push, Pushes};
use stride::Stride;

use crate::error::check_vector;
use crate::math::Pose;
use crate::{
    ColliderId, Error, Mover, Reach, Response, Result, Role, Rotation, Space, Travel, World,
};

/// The most that a solid turns at once, in radians. Bodies do not turn with it, and so may end
/// that much of their size inside it before they are settled.
const MAX_TURN: f64 = 0.05;

/// # Moving solids
///
/// Nothing stops a solid. The bodies that stand on it go with it, those in its way are pushed, and
/// each of them does the same to other bodies. Move the solids first in each tick, and then the bodies.
impl<V: Space> World<V> {
    /// Moves a platform, a lift or a door by `displacement`, and lists in `pushes` the bodies that
    /// it moved or crushed. `mover` is that of the bodies, which says what they stand on.
    ///
    /// ```
    /// use surefoot::{Collider2, Mover2, Pushes2, World2};
    ///
    /// let mut world = World2::new();
    /// let lift = world.insert(Collider2::rect(64.0, 8.0).top_left_at([0.0, 100.0]).scenery())?;
    /// let hero = world.insert(Collider2::rect(12.0, 16.0).feet_at([32.0, 100.0]))?;
    ///
    /// let mut pushes = Pushes2::new();
    /// world.move_solid(lift, [5.0, -3.0], &Mover2::platformer(), &mut pushes)?;
    /// assert_eq!(world.feet(hero)?, surefoot::vec2(37.0, 97.0));
    /// assert!(pushes[0].is_riding && pushes[0].crush.is_none());
    /// # Ok::<(), surefoot::Error>(())
    /// ```
    pub fn move_solid(
        &mut self,
        id: ColliderId,
        displacement: impl Into<V>,
        mover: &Mover<V>,
        pushes: &mut Pushes<V>,
    ) -> Result<()> {
        self.move_and_turn_solid(id, displacement, Rotation::IDENTITY, mover, pushes)
    }

    /// As [`move_solid`](Self::move_solid), while it turns further about its position, by at most
    /// a quarter turn. Its riders go round with it, and keep their own rotation.
    pub fn move_and_turn_solid(
        &mut self,
        id: ColliderId,
        displacement: impl Into<V>,
        turn: Rotation<V>,
        mover: &Mover<V>,
        pushes: &mut Pushes<V>,
    ) -> Result<()> {
        let slot = self.storage.slot(id)?;
        let delta = check_vector("displacement", displacement.into())?.widen();
        let (start, rotation) =
            (self.storage.exact_position(slot), self.storage.details(slot).rotation);
        check_vector("position after the move", V::narrow(start + delta))?;
        mover.check()?;
        turn.check()?;
        if self.storage.spot(slot).role == Role::Zone {
            return Err(Error::Invalid("a zone is not solid: move it with `set_positions`"));
        }
        let angle = turn.angle();
        if angle > std::f64::consts::FRAC_PI_2 + 1e-3 {
            return Err(Error::Invalid("a solid turns by at most a quarter turn in one move"));
        }

        pushes.list.clear();
        let count = libm::ceil(angle / MAX_TURN).max(1.0);
        for done in 1..=count as u32 {
            let share = f64::from(done) / count;
            let exact = start + delta * share;
            let rotation =
                if turn.is_identity() { rotation } else { rotation.then(&turn.part(share)) };
            let (from, to) = (self.storage.posed(slot).pose, Pose::new(V::narrow(exact), rotation));
            self.take_stride(id, &Stride { from, to }, mover, pushes);
            self.storage.set_remainder(slot, V::narrow(exact - to.position));
        }

        Ok(())
    }

    #[inline(never)]
    fn take_stride(
        &mut self,
        solid: ColliderId,
        stride: &Stride<V>,
        mover: &Mover<V>,
        pushes: &mut Pushes<V>,
    ) {
        // A body that is pushed can still stumble up a step, but has no will of its own.
        let limp = Mover {
            response: Response::Slide,
            snap: Reach::Off,
            corner: Reach::Off,
            keeps_horizontal_speed: true,
            drops_through: false,
            whole_pixels: false,
            ..*mover
        };
        let crowd = &mut pushes.crowd;
        crowd.clear(self.storage.slots());
        let is_enabled = self.storage.spot(solid.slot as usize).is_enabled;
        if is_enabled {
            self.board_all(solid, stride, (&limp, mover), crowd);
            self.shove_all(solid, stride, &limp, crowd);
        }
        self.place_solid(solid, stride);
        if is_enabled {
            self.settle_all(solid, stride, &limp, crowd);
        }
        for index in 0..crowd.passengers.len() {
            let passenger = pushes.crowd.passengers[index];
            let slot = passenger.id.slot as usize;
            pushes.add(
                &self.storage,
                Push {
                    body: passenger.id,
                    key: self.storage.details(slot).key(),
                    displacement: V::narrow(self.storage.exact_position(slot) - passenger.start),
                    is_riding: passenger.ride.is_some(),
                    crush: passenger.crush,
                },
            );
            if let Some(ride) = passenger.ride {
                self.storage.leftovers_mut(slot).carried += V::narrow(ride);
            }
        }
    }

    fn place_solid(&mut self, id: ColliderId, Stride { from, to }: &Stride<V>) {
        let slot = id.slot as usize;
        if to.rotation != from.rotation {
            // It is neither stale nor invalid, so this cannot fail.
            let _ = self.set_rotation(id, to.rotation);
        }
        if to.position != from.position {
            self.zones.move_one(&mut self.storage, slot, V::narrow(to.position), Travel::Swept);
        }
    }
}
