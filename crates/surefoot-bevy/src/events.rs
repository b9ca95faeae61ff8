//! What the plugin tells the game.

use bevy_ecs::prelude::*;
use surefoot::{Crossing, Label};

use crate::{Collisions, Dimension, Error, Target};

/// A body entered or left a zone. These messages are in the order in which things happened, and
/// every enter is followed by exactly one exit.
#[derive(Message, Clone, Debug, PartialEq)]
pub struct ZoneEvent {
    /// Whether it entered or left.
    pub kind: Crossing,
    /// The zone, which may since have been despawned.
    pub zone: Entity,
    /// The body, which may since have been despawned.
    pub body: Entity,
    /// How far through a swept move it happened, from 0 to 1. It is 1 for any other change.
    pub fraction: f32,
    pub(crate) source: surefoot::ZoneEvent,
}

impl ZoneEvent {
    /// The name in the zone's [`Labelled`](crate::Labelled), or an empty string.
    pub fn name(&self) -> &str {
        self.source.name()
    }

    /// The zone's name, class and properties. They outlast the zone.
    pub fn label(&self) -> Option<&Label> {
        self.source.label()
    }
}

/// Triggered on a zone when a body enters it.
#[derive(EntityEvent, Clone, Copy, Debug, PartialEq)]
pub struct ZoneEntered {
    /// The zone.
    #[event_target]
    pub zone: Entity,
    /// The body.
    pub body: Entity,
}

/// Triggered on a zone when a body leaves it, or when either is despawned or disabled.
#[derive(EntityEvent, Clone, Copy, Debug, PartialEq)]
pub struct ZoneExited {
    /// The zone.
    #[event_target]
    pub zone: Entity,
    /// The body.
    pub body: Entity,
}

/// A body could not get out of a platform's way. It is a message, and is triggered on the body.
#[derive(EntityEvent, Message, Clone, Copy, Debug, PartialEq)]
pub struct Crushed {
    /// The body.
    #[event_target]
    pub body: Entity,
    /// The platform.
    pub by: Target,
    /// What the body was pressed against.
    pub against: Target,
}

/// An entity's collider, transform or level was refused. It is logged as an error, sent as a message,
/// and triggered on the entity.
#[derive(EntityEvent, Message, Clone, Debug, PartialEq)]
pub struct Failed {
    /// The entity at fault.
    pub entity: Entity,
    /// What is wrong with it.
    pub error: Error,
}

/// A [`Level`](crate::Level)'s colliders and markers have been spawned. It is a message, and is
/// triggered on the level.
#[derive(EntityEvent, Message, Clone, Copy, Debug, PartialEq)]
pub struct LevelLoaded {
    /// The entity that has the level.
    pub entity: Entity,
}

/// Something that is yet to be told.
#[derive(Debug)]
pub(crate) enum Notice {
    Zone(ZoneEvent),
    Crushed(Crushed),
    Failed(Failed),
    Loaded(LevelLoaded),
}

/// Sends all that is waiting. It takes one at a time, since observers can add more.
pub(crate) fn deliver<V: Dimension>(world: &mut World) {
    let next = |world: &mut World| {
        world.get_resource_mut::<Collisions<V>>()?.bypass_change_detection().next_notice()
    };
    while let Some(notice) = next(world) {
        match notice {
            Notice::Zone(event @ ZoneEvent { kind, zone, body, .. }) => {
                world.write_message(event);
                match kind {
                    Crossing::Enter => world.trigger(ZoneEntered { zone, body }),
                    Crossing::Exit => world.trigger(ZoneExited { zone, body }),
                }
            }
            Notice::Crushed(event) => send(world, event),
            Notice::Failed(event) => {
                match world.get::<Name>(event.entity).map(Name::as_str) {
                    None | Some("") => log::error!("entity {}: {}", event.entity, event.error),
                    Some(name) => log::error!("entity {} {name:?}: {}", event.entity, event.error),
                }
                send(world, event);
            }
            Notice::Loaded(event) => send(world, event),
        }
        // A coin that one observer despawns is gone before the next body is told of it.
        world.flush();
    }
}

fn send<E: Message + Clone + for<'a> Event<Trigger<'a>: Default>>(world: &mut World, event: E) {
    world.write_message(event.clone());
    world.trigger(event);
}
