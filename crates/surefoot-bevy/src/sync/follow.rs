//! Moving colliders after their transforms.

use bevy_ecs::entity::Entity;
use surefoot::{ColliderId, Role, Rotation, Travel};

use super::Scene;
use crate::events::Notice;
use crate::pose::position_of;
use crate::{Crushed, Dimension, Error, Result};

/// Colliders to move in one call, which is much faster.
#[derive(Default)]
pub(super) struct Batch<V> {
    ids: Vec<ColliderId>,
    positions: Vec<V>,
    is_swept: bool,
}

impl<V> Batch<V> {
    fn travel(&self) -> Travel {
        if self.is_swept { Travel::Swept } else { Travel::Teleport }
    }
}

impl<V: Dimension> Scene<'_, '_, V> {
    /// Platforms go first: a rider that is also a platform's child has then been moved already.
    pub(super) fn follow_all(&mut self, entities: &[Entity]) {
        let has_platforms = !self.platforms.is_empty();
        for are_platforms in [true, false].into_iter().filter(|&wanted| has_platforms || !wanted) {
            for &entity in entities {
                if (has_platforms && self.platforms.contains(entity)) != are_platforms {
                    continue;
                }
                if !are_platforms && self.follow_translation(entity).is_some() {
                    continue;
                }
                match self.follow(entity, are_platforms) {
                    // Any `Collider` that it has was refused, or is so new that it is made again.
                    Err(Error::NoCollider(_)) if self.descriptions.contains(entity) => {
                        self.describe(entity)
                    }
                    // An ancestor needs none, but as a platform it would carry no one.
                    Err(Error::NoCollider(_)) if !are_platforms => {}
                    outcome => self.collisions.judge(entity, outcome),
                }
            }
            self.move_batch();
        }
    }

    /// The short way for the usual case: an entity with no parent, of which only the translation has
    /// changed.
    #[inline(always)]
    fn follow_translation(&mut self, entity: Entity) -> Option<()> {
        let collisions = &mut *self.collisions;
        let (transform, None) = self.tree.nodes.get(entity).ok()? else { return None };
        let link =
            collisions.links.get_mut(&entity).filter(|link| link.epoch != collisions.epoch)?;
        let local = link.local.as_mut()?;
        let is_alike = local.rotation == transform.rotation && local.scale == transform.scale;
        if !is_alike || !transform.translation.is_finite() {
            return None;
        }
        local.translation = transform.translation;
        let (id, position) = (link.id, position_of::<V>(transform.translation));
        if std::mem::replace(&mut link.pose.position, position) != position {
            collisions.judge(entity, Ok(()));
            self.add_to_batch(entity, id, position);
        }
        Some(())
    }

    #[inline(always)]
    fn add_to_batch(&mut self, entity: Entity, id: ColliderId, position: V) {
        let is_swept = self.swept.contains(entity);
        if is_swept != self.batch.is_swept {
            self.move_batch();
            self.batch.is_swept = is_swept;
        }
        self.batch.ids.push(id);
        self.batch.positions.push(position);
    }

    #[inline(never)]
    fn follow(&mut self, entity: Entity, is_platform: bool) -> Result<()> {
        let collisions = &mut *self.collisions;
        let Some(link) = collisions.links.get_mut(&entity) else {
            return Err(Error::NoCollider(entity));
        };
        let Ok(description) = self.descriptions.get(entity) else { return Ok(()) };
        link.local = None;
        let (local, pose) = self.tree.pose::<V>(entity)?;
        link.local = Some(local);
        if link.epoch == collisions.epoch && pose.position != link.pose.position {
            return Err(Error::NoCollider(entity));
        }

        let (id, old, world) = (link.id, link.pose, &mut collisions.world);
        let rescaled = match pose.scale == old.scale {
            true => Ok(()),
            false => link.rescale(description.collider, world, pose.scale),
        };
        link.pose = pose;
        let is_turned = pose.rotation != old.rotation;
        if is_platform && world.role(id)? != Role::Zone {
            if is_turned || pose.position != old.position {
                self.move_platform(entity, id, pose.position, is_turned.then_some(pose.rotation))?;
            }
            return rescaled;
        }
        if is_turned {
            world.set_rotation(id, pose.rotation)?;
        }
        if pose.position != old.position {
            self.add_to_batch(entity, id, pose.position);
        }
        rescaled
    }

    fn move_batch(&mut self) {
        let (batch, collisions) = (&mut *self.batch, &mut *self.collisions);
        let travel = batch.travel();
        if collisions.world.set_positions(&batch.ids, &batch.positions, travel).is_err() {
            // One bad position must not hold up the rest.
            for (&id, &position) in batch.ids.iter().zip(&batch.positions) {
                if let Err(error) = collisions.world.set_positions(&[id], &[position], travel) {
                    collisions.fail(collisions.entities[id.index()], error.into());
                }
            }
        }
        batch.ids.clear();
        batch.positions.clear();
    }

    fn move_platform(
        &mut self,
        entity: Entity,
        id: ColliderId,
        position: V,
        rotation: Option<Rotation<V>>,
    ) -> Result<()> {
        let Ok(platform) = self.platforms.get(entity) else { return Ok(()) };
        let (world, riders) = (&mut self.collisions.world, platform.riders.to_library());
        let (delta, before) = (position - world.position(id)?, world.rotation(id)?);
        let turn = rotation.map_or(Rotation::IDENTITY, |after| before.inverse().then(&after));
        // More than a quarter turn at once is a flip, which takes no one with it.
        if world.move_and_turn_solid(id, delta, turn, &riders, &mut self.pushes).is_err() {
            world.move_solid(id, delta, &riders, &mut self.pushes)?;
        }
        if let Some(rotation) = rotation {
            world.set_rotation(id, rotation)?;
        }

        for index in 0..self.pushes.len() {
            let push = self.pushes[index];
            let body = self.collisions.entities[push.body.index()];
            self.write_back(body, true);
            if let Some(crush) = push.crush {
                let [by, against] = [crush.by, crush.against].map(|it| self.collisions.target(it));
                self.collisions.notify(Notice::Crushed(Crushed { body, by, against }));
            }
        }
        Ok(())
    }
}
