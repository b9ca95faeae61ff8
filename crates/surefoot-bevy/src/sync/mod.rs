//! Keeping colliders and entities in step.
//!
//! `describe` makes a collider from components, `follow` moves it after its transform, and
//! `write_back` moves the transform after it.

mod describe;
mod follow;
mod write_back;

use bevy_ecs::entity::EntityHashSet;
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use surefoot::Pushes;

use crate::events::deliver;
use crate::pose::Tree;
use crate::watch::Holder;
use crate::{Body, ColliderDisabled, Collisions, Dimension, Platform, Swept};

/// All that keeping in step reads and writes.
#[derive(SystemParam)]
pub(crate) struct Scene<'w, 's, V: Dimension> {
    collisions: ResMut<'w, Collisions<V>>,
    tree: Tree<'w, 's>,
    descriptions: Query<'w, 's, describe::Description<V>, Allow<Disabled>>,
    holders: Holders<'w, 's, V>,
    bodies: Query<'w, 's, (), (With<Body>, Allow<Disabled>)>,
    hidden: Query<'w, 's, (), (With<ColliderDisabled>, Allow<Disabled>)>,
    swept: Query<'w, 's, (), (With<Swept>, Allow<Disabled>)>,
    platforms: Query<'w, 's, &'static Platform<V>, Allow<Disabled>>,
    commands: Commands<'w, 's>,
    batch: Local<'s, follow::Batch<V>>,
    pushes: Local<'s, Pushes<V>>,
    visited: Local<'s, EntityHashSet>,
}

type Holders<'w, 's, V> = Query<'w, 's, &'static Children, (With<Holder<V>>, Allow<Disabled>)>;

impl<V: Dimension> Scene<'_, '_, V> {
    /// A new collider is made at once, so that the next system can use it. Any other change waits for
    /// the next sync, since it may be only half of what the game is doing.
    pub fn note_insertion(&mut self, entity: Entity) {
        let is_new = self.collisions.is_new(entity);
        if is_new {
            self.describe(entity);
        }
        if !is_new || self.holders.contains(entity) {
            self.collisions.changed.push(entity);
        }
    }

    /// Adds to `entities` those below them that may have colliders.
    fn add_descendants(&mut self, entities: &mut Vec<Entity>) {
        if self.holders.is_empty() {
            return;
        }
        self.visited.clear();
        let mut next = 0;
        while let Some(&entity) = entities.get(next) {
            if let Ok(children) = self.holders.get(entity)
                && self.visited.insert(entity)
            {
                entities.extend(children);
            }
            next += 1;
        }
    }

    /// Takes one of the lists of waiting entities, with their descendants, and does `work` for them.
    fn work_through(
        &mut self,
        list: fn(&mut Collisions<V>) -> &mut Vec<Entity>,
        work: impl FnOnce(&mut Self, &[Entity]),
    ) {
        let mut entities = std::mem::take(list(&mut self.collisions));
        self.add_descendants(&mut entities);
        work(self, &entities);
        // It goes back for its memory, with whatever the work has added.
        entities.clear();
        entities.append(list(&mut self.collisions));
        *list(&mut self.collisions) = entities;
    }

    fn follow_displaced(&mut self) {
        self.work_through(|all| &mut all.displaced, Self::follow_all);
        // Again, for what hangs from the bodies that platforms have just moved.
        self.work_through(|all| &mut all.displaced, Self::follow_all);
    }
}

/// Brings every collider into step with its entity.
pub(crate) fn apply_changes<V: Dimension>(mut scene: Scene<V>) {
    if !scene.collisions.changed.is_empty() {
        scene.work_through(
            |all| &mut all.changed,
            |scene, entities| entities.iter().for_each(|&entity| scene.describe(entity)),
        );
    }
    if !scene.collisions.displaced.is_empty() {
        scene.follow_displaced();
    }
    scene.commands.queue(deliver::<V>);
}

/// Brings entities into step with what a system has moved, and sends the events of those moves.
pub(crate) fn settle<V: Dimension>(world: &mut World) {
    let write_all_back = |mut scene: Scene<V>| {
        scene.write_moves_back();
        scene.follow_displaced();
    };
    if world.get_resource::<Collisions<V>>().is_some_and(|all| !all.moved.is_empty()) {
        if let Err(error) = world.run_system_cached(write_all_back) {
            log::error!("transforms could not follow their colliders: {error}");
        }
        deliver::<V>(world);
    }
}
