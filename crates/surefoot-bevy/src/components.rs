//! The components that say what a collider is for.

use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use bevy_ecs::prelude::*;
use glam::{Vec2, Vec3};
use surefoot::Label;

use crate::Dimension;

/// Makes a collider a body: it enters zones, rides platforms, and pairs with all that is solid.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Body;

/// Makes a collider a zone, which blocks nothing and reports the bodies that enter and leave it.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Zone;

/// Hides the colliders of an entity and of all its descendants, such as a level's, from queries, zones
/// and other bodies' moves. Bevy's `Disabled` does the same for one entity.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct ColliderDisabled;

/// Makes a change of a collider's translation a straight journey, which every zone on the way sees:
/// for a bullet. Without it, the collider only appears at its new place.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Swept;

/// Promises that the entity's `Transform` is not changed in place, so that it need not be checked.
///
/// Its colliders still follow an inserted `Transform`, and those of its ancestors.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Static;

/// The layers that a collider is on and those that it meets, one bit each. Two colliders block, pair
/// or trigger each other only if each one's mask has a layer of the other.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
#[component(immutable)]
pub struct CollisionLayers {
    /// Those that it is on. By default, bit 0.
    pub layers: u32,
    /// Those that it meets. By default, all.
    pub mask: u32,
}

impl Default for CollisionLayers {
    fn default() -> Self {
        Self { layers: 1, mask: u32::MAX }
    }
}

/// A name, a class and properties, as a level's author gave them. A zone's events carry them.
#[derive(Component, Clone, Debug, Default, PartialEq)]
#[component(immutable)]
pub struct Labelled(pub Arc<Label>);

impl Labelled {
    /// With only a name.
    pub fn named(name: impl Into<String>) -> Self {
        Label::named(name).into()
    }
}

impl From<Label> for Labelled {
    fn from(label: Label) -> Self {
        Self(Arc::new(label))
    }
}

impl Deref for Labelled {
    type Target = Label;

    fn deref(&self) -> &Label {
        &self.0
    }
}

/// The settings of a body's moves. It has the fields of [`surefoot::Mover`], with `up` in Bevy's axes.
///
/// ```
/// let mut mover = surefoot_bevy::Mover2::platformer();
/// mover.corner = surefoot_bevy::Reach::Distance(4.0);
/// assert_eq!(mover.up.y, 1.0);
/// ```
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[require(Body)]
pub struct Mover<V: Dimension>(surefoot::Mover<V>);

impl<V: Dimension> Mover<V> {
    fn from_library(settings: surefoot::Mover<V>) -> Self {
        Self(Self(settings).to_library())
    }

    #[inline(always)]
    pub(crate) fn to_library(self) -> surefoot::Mover<V> {
        surefoot::Mover { up: self.0.up.flipped(), ..self.0 }
    }
}

impl Mover<Vec2> {
    /// For a game seen from the side.
    pub fn platformer() -> Self {
        Self::from_library(surefoot::Mover::platformer())
    }

    /// For a game seen from above: there is no ground, and every surface is a wall.
    pub fn top_down() -> Self {
        Self::from_library(surefoot::Mover::top_down())
    }
}

impl Mover<Vec3> {
    /// For a character on foot.
    pub fn walker() -> Self {
        Self::from_library(surefoot::Mover::walker())
    }

    /// For something that flies or swims: there is no ground, and every surface is a wall.
    pub fn flyer() -> Self {
        Self::from_library(surefoot::Mover::flyer())
    }
}

impl<V: Dimension> Deref for Mover<V> {
    type Target = surefoot::Mover<V>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<V: Dimension> DerefMut for Mover<V> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}

/// Makes a solid collider carry the bodies that stand on it, and push those in its way, whenever its
/// transform or an ancestor's changes. A body that cannot get clear is [`Crushed`](crate::Crushed).
///
/// It goes on the entity that has the collider. On an ancestor alone, it is [`Failed`](crate::Failed).
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct Platform<V: Dimension> {
    /// The mover of the bodies, which says what they stand on. By default, a platformer or a walker.
    pub riders: Mover<V>,
}

impl<V: Dimension> Default for Platform<V> {
    fn default() -> Self {
        Self { riders: Mover::from_library(V::WALKER) }
    }
}
