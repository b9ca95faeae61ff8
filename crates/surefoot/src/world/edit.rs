//! The calls that change colliders. Each checks all its input before it changes anything.

use super::collider::feet_of;
use super::{Collider, ColliderId, World};
use crate::error::{check_count, check_vector};
use crate::limits::{MAX_COLLIDERS, MAX_COORDINATE};
use crate::math::Direction;
use crate::{Error, Result, Rotation, Shape, Space};

/// How colliders get to their new positions. Neither way is blocked by anything.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Travel {
    /// They appear there, and only the zones at either end see them.
    Teleport,
    /// They go in a straight line, and every zone on the way sees them.
    Swept,
}

/// # Changing colliders
impl<V: Space> World<V> {
    /// Adds a collider. A body that starts in a zone enters it at once.
    pub fn insert(&mut self, collider: impl Into<Collider<V>>) -> Result<ColliderId> {
        let mut collider = collider.into();
        collider.placed.posed()?;
        if let Some(facing) = collider.facing {
            let unit = check_vector("one-way direction", facing)?.widen().unit();
            collider.facing =
                Some(V::narrow(unit.ok_or(Error::Invalid("the one-way direction is zero"))?));
        }
        check_count("number of colliders", self.len() + 1, MAX_COLLIDERS)?;
        let id = self.storage.insert(collider);
        let slot = id.slot as usize;
        self.zones.update(&self.storage, slot, &self.storage.bounds(slot), &[]);
        Ok(id)
    }

    /// Takes a collider out of the world, with an exit for each zone or body that it overlapped.
    pub fn remove(&mut self, id: ColliderId) -> Result<()> {
        let slot = self.storage.slot(id)?;
        if self.storage.has_zones() {
            self.set_enabled(id, false)?;
        }
        self.storage.remove(slot);
        Ok(())
    }

    /// Puts a collider somewhere else, whatever is in the way.
    #[inline]
    pub fn teleport(&mut self, id: ColliderId, position: impl Into<V>) -> Result<()> {
        let position = check_vector("position", position.into())?;
        let slot = self.storage.slot(id)?;
        self.zones.move_one(&mut self.storage, slot, position, Travel::Teleport);
        Ok(())
    }

    /// As [`teleport`](Self::teleport), by the middle of its underside: for a level's spawn point.
    pub fn teleport_feet(&mut self, id: ColliderId, feet: impl Into<V>) -> Result<()> {
        let offset = feet_of(&self.storage.tight_bounds(self.storage.slot(id)?));
        self.teleport(id, feet.into() - offset)
    }

    /// Puts many colliders somewhere else, as if one at a time in order, but much faster.
    #[inline(never)]
    pub fn set_positions(
        &mut self,
        ids: &[ColliderId],
        positions: &[V],
        travel: Travel,
    ) -> Result<()> {
        self.check_positions(ids, positions)?;
        let Some(first) = ids.first() else {
            return Ok(());
        };
        // Only a hint, and most lists are all of one role.
        self.storage.expect_moves(self.storage.spot(first.slot as usize).role, ids.len());
        if !self.storage.has_zones() {
            self.storage.set_positions(ids, positions, |index, spot| {
                Some(spot.bounds_at(positions[index]))
            });
        } else {
            self.zones.move_many(&mut self.storage, ids, positions, travel);
        }
        Ok(())
    }

    pub(super) fn check_positions(&self, ids: &[ColliderId], positions: &[V]) -> Result<()> {
        if ids.len() != positions.len() {
            return Err(Error::LengthMismatch { ids: ids.len(), positions: positions.len() });
        }
        let is_valid = |position: &V| V::all(|axis| position[axis].abs() <= MAX_COORDINATE);
        if !positions.iter().fold(true, |all, position| all & is_valid(position)) {
            positions
                .iter()
                .try_for_each(|&position| check_vector("position", position).map(drop))?;
        }
        ids.iter().try_for_each(|&id| self.storage.slot(id).map(drop))
    }

    /// Turns a collider about its position, whatever is in the way.
    pub fn set_rotation(&mut self, id: ColliderId, rotation: Rotation<V>) -> Result<()> {
        rotation.check()?;
        self.change(id, |world, slot| {
            world.storage.reshape(slot, |details| {
                details.rotation = rotation;
                Ok(())
            })
        })
    }

    /// Gives a collider another shape about the same position, whatever is in the way.
    pub fn set_shape(&mut self, id: ColliderId, shape: Shape<V>) -> Result<()> {
        shape.check()?;
        self.edit_shape(id, |old| {
            *old = shape;
            Ok(())
        })
    }

    /// A disabled collider keeps its id and can be moved, but nothing finds it or is stopped by it.
    pub fn set_enabled(&mut self, id: ColliderId, is_enabled: bool) -> Result<()> {
        self.change(id, |world, slot| {
            world.storage.regroup(slot, |spot, _| spot.is_enabled = is_enabled);
            Ok(())
        })
    }

    /// Sets the layers that a collider is on, and the layers that it meets.
    pub fn set_layers(&mut self, id: ColliderId, layers: u32, mask: u32) -> Result<()> {
        self.change(id, |world, slot| {
            world.storage.regroup(slot, |_, member| (member.layers, member.mask) = (layers, mask));
            Ok(())
        })
    }

    pub(crate) fn edit_shape<T>(
        &mut self,
        id: ColliderId,
        edit: impl FnOnce(&mut Shape<V>) -> Result<T>,
    ) -> Result<T> {
        self.change(id, |world, slot| {
            world.storage.reshape(slot, |details| edit(&mut details.shape))
        })
    }

    /// Makes a change on the spot, then raises the events that follow from it.
    pub(super) fn change<T>(
        &mut self,
        id: ColliderId,
        change: impl FnOnce(&mut Self, usize) -> Result<T>,
    ) -> Result<T> {
        let slot = self.storage.slot(id)?;
        let before = self.storage.bounds(slot);
        let result = change(self, slot)?;
        self.zones.update(&self.storage, slot, &before, &[]);
        Ok(result)
    }
}
