//! Making a collider what its entity's components say.

use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;
use surefoot::{Role, Shape, World};

use super::Scene;
use crate::links::{Link, ShapeSource};
use crate::watch::Holder;
use crate::{Body, Collider, CollisionLayers, Dimension, Labelled, Result, Zone};

#[derive(QueryData)]
pub(super) struct Description<V: Dimension> {
    pub collider: &'static Collider<V>,
    layers: Option<&'static CollisionLayers>,
    label: Option<&'static Labelled>,
    is_body: Has<Body>,
    is_zone: Has<Zone>,
    is_disabled: Has<Disabled>,
}

impl<V: Dimension> DescriptionItem<'_, '_, V> {
    fn role(&self) -> Role {
        match (self.is_zone, self.is_body) {
            (true, _) => Role::Zone,
            (_, true) => Role::Body,
            _ => Role::Scenery,
        }
    }

    /// Whether the linked collider can be changed to fit, and so stay in its zones.
    fn suits(&self, link: &Link<V>, world: &World<V>) -> bool {
        link.marks == self.collider.marks
            && world.role(link.id) == Ok(self.role())
            && world.label(link.id) == self.label.map(|label| &**label)
    }
}

impl<V: Dimension> Link<V> {
    /// Its shape at another scale.
    pub(super) fn scaled(
        &self,
        collider: &Collider<V>,
        world: &World<V>,
        scale: V,
    ) -> Result<Shape<V>> {
        Ok(match self.source {
            ShapeSource::World => {
                V::scaled(world.shape(self.id)?, V::from_fn(|axis| scale[axis] / self.scale[axis]))
            }
            _ => V::scaled(&collider.shape, scale),
        }?)
    }
}

impl<V: Dimension> Scene<'_, '_, V> {
    /// If this fails, an entity that had a collider keeps it.
    pub(super) fn describe(&mut self, entity: Entity) {
        let Ok(description) = self.descriptions.get(entity) else {
            // It may be a despawned `Platform` that had no collider.
            return self.collisions.judge(entity, Ok(()));
        };
        let is_enabled = !description.is_disabled && !self.is_hidden(entity);
        if self.collisions.is_new(entity) {
            // It was spawned piece by piece, and has not been where it first seemed to be.
            self.collisions.retract(entity);
        }
        let link = self.collisions.links.get(&entity);
        let is_kept = link.is_some_and(|link| description.suits(link, &self.collisions.world));
        let outcome = if is_kept {
            self.update(entity, is_enabled)
        } else {
            self.replace(entity, is_enabled)
        };
        self.collisions.judge(entity, outcome);

        let mut owner = None;
        for ancestor in self.tree.ancestors(entity) {
            if !self.holders.contains(ancestor) {
                self.commands.entity(ancestor).try_insert(Holder::<V>::default());
            }
            owner = owner.or(self.bodies.contains(ancestor).then_some(ancestor));
        }
        self.collisions.set_owner(entity, owner);
    }

    fn is_hidden(&self, entity: Entity) -> bool {
        std::iter::once(entity)
            .chain(self.tree.ancestors(entity))
            .any(|it| self.hidden.contains(it))
    }

    fn update(&mut self, entity: Entity, is_enabled: bool) -> Result<()> {
        let collisions = &mut *self.collisions;
        let (Ok(description), Some(link)) =
            (self.descriptions.get(entity), collisions.links.get_mut(&entity))
        else {
            return Ok(());
        };
        let (id, world) = (link.id, &mut collisions.world);
        let CollisionLayers { layers, mask } = description.layers.copied().unwrap_or_default();
        if is_enabled && !world.is_enabled(id)? {
            // It comes back where its entity is now. A bad transform is reported by `follow`.
            if let Ok((_, pose)) = self.tree.pose::<V>(entity)
                && world.teleport(id, pose.position).is_ok()
            {
                world.set_rotation(id, pose.rotation)?;
                (link.pose.position, link.pose.rotation) = (pose.position, pose.rotation);
            }
        } else if !is_enabled {
            world.set_enabled(id, false)?;
        }
        if world.layers(id)? != (layers, mask) {
            world.set_layers(id, layers, mask)?;
        }
        // Its parent may be another, so the same transform may now mean another pose.
        link.local = None;
        collisions.displaced.push(entity);
        let mut reshaped = Ok(());
        if link.source == ShapeSource::NewComponent {
            let scale = self.tree.pose(entity).map_or(link.scale, |(_, pose)| pose.scale);
            reshaped = link.rescale(description.collider, world, scale);
        }
        world.set_enabled(id, is_enabled)?;
        reshaped
    }

    /// Makes a collider, in place of any that the entity has.
    fn replace(&mut self, entity: Entity, is_enabled: bool) -> Result<()> {
        let Ok(description) = self.descriptions.get(entity) else { return Ok(()) };
        let (collisions, collider) = (&mut *self.collisions, description.collider);
        let (local, pose) = self.tree.pose(entity)?;
        let (shape, source, epoch) = match collisions.links.get(&entity) {
            None => (V::scaled(&collider.shape, pose.scale)?, None, collisions.epoch),
            Some(old) => {
                (old.scaled(collider, &collisions.world, pose.scale)?, Some(old.source), old.epoch)
            }
        };

        // On no layer at first, so that it enters its zones after the old one has left them.
        let made = surefoot::Collider::from(shape.at(pose.position).rotated(pose.rotation));
        let mut made = made.role(description.role()).tag(collider.marks.tag).layers(0);
        if let Some(key) = collider.marks.key {
            made = made.key(key);
        }
        if let Some(facing) = collider.marks.one_way {
            made = made.one_way(facing);
        }
        if let Some(Labelled(label)) = description.label {
            made = made.label(label.clone());
        }
        let id = collisions.insert(entity, made)?;
        collisions.unlink(entity);
        let link = Link {
            id,
            local: Some(local),
            pose,
            scale: pose.scale,
            source: source
                .filter(|&old| old == ShapeSource::World)
                .unwrap_or(ShapeSource::Component),
            marks: collider.marks,
            owner: None,
            epoch,
        };
        collisions.links.insert(entity, link);
        if !is_enabled {
            collisions.world.set_enabled(id, false)?;
        }
        let CollisionLayers { layers, mask } = description.layers.copied().unwrap_or_default();
        Ok(collisions.world.set_layers(id, layers, mask)?)
    }
}

impl<V: Dimension> Link<V> {
    /// Gives the collider its shape at `scale`. A scale that is refused is not tried again.
    pub(super) fn rescale(
        &mut self,
        collider: &Collider<V>,
        world: &mut World<V>,
        scale: V,
    ) -> Result<()> {
        self.pose.scale = scale;
        world.set_shape(self.id, self.scaled(collider, world, scale)?)?;
        self.scale = scale;
        if self.source == ShapeSource::NewComponent {
            self.source = ShapeSource::Component;
        }
        Ok(())
    }
}
