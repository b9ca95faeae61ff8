//! Level files, spawned as entities.

use std::marker::PhantomData;
use std::ops::Deref;
use std::path::PathBuf;
use std::sync::Arc;

use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use bevy_transform::prelude::Transform;
use glam::Vec3;
use surefoot::{ColliderId, Label, Role};

use crate::collider::{Marks, expect_plugin};
use crate::dimension::extended;
use crate::events::Notice;
use crate::pose::transform_at;
use crate::{Collider, Collisions, Dimension, Labelled, LevelLoaded, Result, Zone};

/// A level whose solids, zones and markers become descendants of this entity, at the next run of
/// the [`SurefootSystems`](crate::SurefootSystems). Then [`LevelLoaded`] is sent, or
/// [`Failed`](crate::Failed). Removing or replacing the component despawns them.
///
/// A map's top-left corner is at the entity, and its rows go down from there, into negative y.
#[derive(Component, Clone, Debug)]
#[component(immutable, on_add = expect_plugin::<V>, on_discard = unload::<V>)]
#[require(Transform, Waiting<V>)]
pub struct Level<V: Dimension>(Source<V>);

#[derive(Clone, Debug)]
enum Source<V: Dimension> {
    File(PathBuf),
    Read(Arc<V::Level>),
}

impl<V: Dimension> Level<V> {
    /// A file on disk, by its path from the working directory.
    pub fn file(path: impl Into<PathBuf>) -> Self {
        Self(Source::File(path.into()))
    }

    /// A level that was read with [`assets`](crate::assets): from memory, on another thread, or with
    /// rules of your own.
    pub fn new(level: impl Into<Arc<V::Level>>) -> Self {
        Self(Source::Read(level.into()))
    }
}

/// Marks a level that is yet to be tried.
#[derive(Component, Default)]
pub(crate) struct Waiting<V: Dimension>(PhantomData<V>);

/// Added beside a [`Level`] once it is spawned. It dereferences to the level's own description,
/// whose y points down in 2D.
#[derive(Component, Debug)]
pub struct LoadedLevel<V: Dimension> {
    level: Arc<V::Level>,
    /// The one child that holds all of it, apart from any children of the game's.
    contents: Entity,
}

impl<V: Dimension> LoadedLevel<V> {
    /// Where a body's feet go at the marker of this name or class, in the level entity's own space.
    /// The error lists the names that there are.
    pub fn marker(&self, name: &str) -> Result<V> {
        Ok(V::marker(&self.level, name)?.flipped())
    }
}

impl<V: Dimension> Deref for LoadedLevel<V> {
    type Target = V::Level;

    fn deref(&self) -> &V::Level {
        &self.level
    }
}

/// A place that a level names. Its transform is a point's position, or the middle of a larger
/// object's underside.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct LevelMarker {
    /// The size of the box round a map's object. It is zero for a point, and in 3D.
    pub size: Vec3,
}

fn unload<V: Dimension>(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    if let Some(contents) = world.get::<LoadedLevel<V>>(entity).map(|level| level.contents) {
        world.commands().entity(contents).try_despawn();
        world.commands().entity(entity).try_remove::<LoadedLevel<V>>();
    }
}

pub(crate) fn spawn_levels<V: Dimension>(
    levels: Query<(Entity, &Level<V>), With<Waiting<V>>>,
    mut collisions: ResMut<Collisions<V>>,
    mut commands: Commands,
) {
    for (entity, Level(source)) in &levels {
        commands.entity(entity).try_remove::<Waiting<V>>();
        match spawn(entity, source, &mut commands) {
            Ok(()) => collisions.notify(Notice::Loaded(LevelLoaded { entity })),
            Err(error) => collisions.fail(entity, error),
        }
    }
}

fn spawn<V: Dimension>(entity: Entity, source: &Source<V>, commands: &mut Commands) -> Result<()> {
    let level = match source {
        Source::File(path) => Arc::new(V::load(path)?),
        Source::Read(level) => level.clone(),
    };
    let world = V::world(&level)?;
    let pieces = world.ids().map(|id| Piece::of(&world, id)).collect::<Result<Vec<_>>>()?;

    let contents = commands.spawn((Transform::IDENTITY, ChildOf(entity))).id();
    for Piece { collider, transform, label, is_zone } in pieces {
        let piece = (collider, transform, labelled(label), ChildOf(contents));
        if is_zone {
            commands.spawn((piece, Zone));
        } else {
            commands.spawn(piece);
        }
    }
    for marker in V::markers(&level) {
        commands.spawn((
            LevelMarker { size: extended(marker.size, Vec3::ZERO) },
            transform_at(marker.position, marker.rotation),
            labelled(marker.label),
            ChildOf(contents),
        ));
    }
    commands.entity(entity).try_insert(LoadedLevel::<V> { level, contents });
    Ok(())
}

/// Many of a map's objects have only a class.
fn labelled(label: Label) -> (Name, Labelled) {
    let name = if label.name.is_empty() { &label.class } else { &label.name };
    (Name::new(name.clone()), label.into())
}

/// One of a level's colliders, as components.
struct Piece<V: Dimension> {
    collider: Collider<V>,
    transform: Transform,
    label: Label,
    is_zone: bool,
}

impl<V: Dimension> Piece<V> {
    fn of(world: &surefoot::World<V>, id: ColliderId) -> Result<Self> {
        let marks = Marks { key: world.key(id)?, tag: world.tag(id)?, one_way: world.one_way(id)? };
        Ok(Self {
            collider: Collider { shape: world.shape(id)?.clone(), marks },
            transform: transform_at(world.position(id)?, world.rotation(id)?),
            label: world.label(id).cloned().unwrap_or_default(),
            is_zone: world.role(id)? == Role::Zone,
        })
    }
}
