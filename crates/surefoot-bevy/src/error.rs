//! What can go wrong.

use bevy_ecs::entity::Entity;

/// The result of a call that checks its input.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a call was refused, or why an entity [`Failed`](crate::Failed).
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The entity is not in the [`Collisions`](crate::Collisions).
    #[error("entity {0} has no collider of its own in this dimension, or its collider has failed")]
    NoCollider(Entity),
    /// A transform, with those of its ancestors, is not one that a shape can take.
    #[error("the transform {0}")]
    Transform(&'static str),
    /// The library refused a shape, a number or a setting.
    #[error(transparent)]
    Refused(#[from] surefoot::Error),
    /// A level could not be loaded, or lacks what was asked for.
    #[error(transparent)]
    Level(#[from] surefoot_assets::Error),
}
