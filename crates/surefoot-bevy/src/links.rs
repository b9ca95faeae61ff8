//! The library's world, and which entity each of its colliders is.

use std::collections::{HashSet, VecDeque};

use bevy_ecs::change_detection::Tick;
use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::prelude::*;
use bevy_transform::prelude::Transform;
use surefoot::{ColliderId, Crossing, Role};

use crate::collider::Marks;
use crate::events::Notice;
use crate::pose::Pose;
use crate::queries::Buffers;
use crate::{Dimension, Error, Failed, Result, ZoneEvent};

/// Every collider, and the questions that can be asked about them. Take it as `Res<Collisions2>` or
/// `Res<Collisions3>`, in as many parallel systems as you like.
#[derive(Resource, Default)]
pub struct Collisions<V: Dimension> {
    pub(crate) world: surefoot::World<V>,
    pub(crate) links: EntityHashMap<Link<V>>,
    /// By [`ColliderId::index`]. An entry outlasts its collider, until the next insertion.
    pub(crate) entities: Vec<Entity>,
    /// How many solid colliders have each body as their [`Link::owner`].
    pub(crate) owners: EntityHashMap<usize>,
    pub(crate) buffers: Buffers<V>,

    /// Entities whose components have changed, or whose place in the hierarchy has.
    pub(crate) changed: Vec<Entity>,
    /// Entities whose transforms have changed.
    pub(crate) displaced: Vec<Entity>,
    /// Entities that the library has moved, and whose transforms are yet to follow.
    pub(crate) moved: Vec<Entity>,
    /// When transforms were last checked for changes.
    pub(crate) checked: Tick,

    notices: VecDeque<Notice>,
    /// What was last reported of each entity that is still at fault.
    faults: EntityHashMap<String>,
    /// Goes up whenever the game may have acted on the colliders as they are.
    pub(crate) epoch: u64,
    /// Colliders that never were, as far as events go.
    retracted: HashSet<ColliderId>,
    /// Each zone and its owner, from an enter that was not told until the exit.
    untold: HashSet<(ColliderId, ColliderId)>,
}

/// An entity's collider, and what it was last made from.
pub(crate) struct Link<V: Dimension> {
    pub id: ColliderId,
    /// The entity's own transform, unless the collider is out of step with it.
    pub local: Option<Transform>,
    pub pose: Pose<V>,
    /// The scale that the shape has, which is not the pose's if that was refused.
    pub scale: V,
    pub source: ShapeSource,
    pub marks: Marks<V>,
    /// The nearest body among its ancestors, which it neither blocks nor reports.
    pub owner: Option<Entity>,
    pub epoch: u64,
}

/// Where the shape to scale is found.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum ShapeSource {
    Component,
    /// In a component that the world has not seen yet.
    NewComponent,
    /// In the world, where a crouch or a change of tiles has edited it.
    World,
}

/// # The library's world
impl<V: Dimension> Collisions<V> {
    /// The library's own world, for its checksum, the referee and the leak finder. In 2D its y
    /// points down, so it matches a world that a server builds from the same level.
    pub fn world(&self) -> &surefoot::World<V> {
        &self.world
    }

    /// The id of an entity's collider in the [`world`](Self::world).
    #[inline]
    pub fn id(&self, entity: Entity) -> Result<ColliderId> {
        match self.links.get(&entity) {
            Some(link) => Ok(link.id),
            None => Err(Error::NoCollider(entity)),
        }
    }

    /// The entity whose collider has this id.
    pub fn entity(&self, id: ColliderId) -> Option<Entity> {
        self.world.contains(id).then(|| self.entities[id.index()])
    }

    /// Whether the entity has a collider here, enabled or not.
    pub fn contains(&self, entity: Entity) -> bool {
        self.links.contains_key(&entity)
    }
}

impl<V: Dimension> Collisions<V> {
    /// Adds a collider to the world, for an entity that the caller then links to it.
    pub(crate) fn insert(
        &mut self,
        entity: Entity,
        collider: surefoot::Collider<V>,
    ) -> Result<ColliderId> {
        self.name_zone_events();
        let id = self.world.insert(collider)?;
        if self.entities.len() <= id.index() {
            self.entities.resize(id.index() + 1, Entity::PLACEHOLDER);
        }
        self.entities[id.index()] = entity;
        Ok(id)
    }

    pub(crate) fn unlink(&mut self, entity: Entity) -> Option<ColliderId> {
        self.name_zone_events();
        self.set_owner(entity, None);
        let id = self.links.remove(&entity)?.id;
        self.world.remove(id).ok().map(|()| id)
    }

    /// Whether the entity has no collider that the game has heard of or moved against.
    pub(crate) fn is_new(&self, entity: Entity) -> bool {
        self.links.get(&entity).is_none_or(|link| link.epoch == self.epoch)
    }

    /// Removes a [new](Self::is_new) collider, with the events that it raised.
    pub(crate) fn retract(&mut self, entity: Entity) {
        if let Some(id) = self.unlink(entity) {
            self.retracted.insert(id);
        }
    }

    pub(crate) fn is_owned(&self, entity: Entity, body: Entity) -> bool {
        self.links.get(&entity).is_some_and(|link| link.owner == Some(body))
    }

    pub(crate) fn set_owner(&mut self, entity: Entity, owner: Option<Entity>) {
        let Some(link) = self.links.get_mut(&entity) else { return };
        let old = std::mem::replace(&mut link.owner, owner);
        if self.world.role(link.id) == Ok(Role::Zone) {
            return;
        }
        if let Some(old) = old
            && let Some(count) = self.owners.remove(&old)
            && count > 1
        {
            self.owners.insert(old, count - 1);
        }
        if let Some(owner) = owner {
            *self.owners.entry(owner).or_default() += 1;
        }
    }

    /// Takes the world's events, while their ids still name the right entities.
    fn name_zone_events(&mut self) {
        while let Some(source) = self.world.next_event() {
            let [zone, body] = [source.zone, source.body].map(|id| self.entities[id.index()]);
            let (kind, fraction, pair) = (source.kind, source.fraction, (source.zone, source.body));
            let is_untold = match kind {
                Crossing::Enter => self.is_owned(zone, body) && self.untold.insert(pair),
                Crossing::Exit => self.untold.remove(&pair),
            };
            if !is_untold {
                self.notices.push_back(Notice::Zone(ZoneEvent {
                    kind,
                    zone,
                    body,
                    fraction,
                    source,
                }));
            }
        }
    }

    pub(crate) fn notify(&mut self, notice: Notice) {
        self.name_zone_events();
        self.notices.push_back(notice);
    }

    /// Reports a fault once, and not again until the entity has been right or has another.
    #[inline(always)]
    pub(crate) fn judge(&mut self, entity: Entity, outcome: Result<()>) {
        match outcome {
            Ok(()) if self.faults.is_empty() => {}
            Ok(()) => drop(self.faults.remove(&entity)),
            Err(error) => {
                let text = error.to_string();
                if self.faults.insert(entity, text.clone()) != Some(text) {
                    self.fail(entity, error);
                }
            }
        }
    }

    #[cold]
    pub(crate) fn fail(&mut self, entity: Entity, error: Error) {
        self.notify(Notice::Failed(Failed { entity, error }));
    }

    pub(crate) fn next_notice(&mut self) -> Option<Notice> {
        self.name_zone_events();
        self.epoch += 1;
        while let Some(notice) = self.notices.pop_front() {
            let is_retracted = |id| self.retracted.contains(id);
            match &notice {
                Notice::Zone(ZoneEvent { source, .. })
                    if is_retracted(&source.zone) || is_retracted(&source.body) => {}
                _ => return Some(notice),
            }
        }
        self.retracted.clear();
        None
    }
}
