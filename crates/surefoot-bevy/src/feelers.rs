//! What is round a body. Each call is the library's of the same name, in Bevy's terms.

use bevy_ecs::entity::Entity;

use crate::{Collisions, Dimension, Hit, Mover, Result};

/// # Feeling round a body
///
/// These move nothing, and find only what would block the body.
impl<V: Dimension> Collisions<V> {
    /// The ground that the body would land on within `distance`.
    pub fn ground_below(
        &self,
        body: Entity,
        distance: f32,
        mover: &Mover<V>,
    ) -> Result<Option<Hit<V>>> {
        self.found(self.world.ground_below(self.id(body)?, distance, &mover.to_library()))
    }

    /// What is above the body within `distance`.
    pub fn ceiling_above(
        &self,
        body: Entity,
        distance: f32,
        mover: &Mover<V>,
    ) -> Result<Option<Hit<V>>> {
        self.found(self.world.ceiling_above(self.id(body)?, distance, &mover.to_library()))
    }

    /// The wall or steep slope that the body would meet if it moved by `ahead`.
    pub fn wall_ahead(
        &self,
        body: Entity,
        ahead: impl Into<V>,
        mover: &Mover<V>,
    ) -> Result<Option<Hit<V>>> {
        let ahead = ahead.into().flipped();
        self.found(self.world.wall_ahead(self.id(body)?, ahead, &mover.to_library()))
    }

    /// The top of a ledge that is `ahead` of the body's front, above a step and below its own top.
    pub fn ledge_ahead(
        &self,
        body: Entity,
        ahead: impl Into<V>,
        mover: &Mover<V>,
    ) -> Result<Option<Hit<V>>> {
        let ahead = ahead.into().flipped();
        self.found(self.world.ledge_ahead(self.id(body)?, ahead, &mover.to_library()))
    }

    /// Whether the ground falls away `ahead` of the body's front.
    pub fn is_drop_ahead(
        &self,
        body: Entity,
        ahead: impl Into<V>,
        mover: &Mover<V>,
    ) -> Result<bool> {
        let ahead = ahead.into().flipped();
        Ok(self.world.is_drop_ahead(self.id(body)?, ahead, &mover.to_library())?)
    }
}
