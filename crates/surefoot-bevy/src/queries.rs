//! Questions about the colliders. Each is the library's of the same name, in Bevy's terms.

use std::cell::Cell;

use bevy_ecs::entity::Entity;
use bevy_transform::prelude::Transform;
use surefoot::{Bounds, ColliderId, Label, Pairs};
use thread_local::ThreadLocal;

use crate::dimension::flipped_bounds;
use crate::{Collider, Collisions, Dimension, Filter, Hit, Nearest, Result, Target};

/// The lists that the library fills. Each thread has its own, so queries neither allocate nor wait.
#[derive(Default)]
pub(crate) struct Buffers<V: Dimension> {
    targets: ThreadLocal<Cell<Vec<surefoot::Target>>>,
    hits: ThreadLocal<Cell<Vec<surefoot::Hit<V>>>>,
    ids: ThreadLocal<Cell<Vec<ColliderId>>>,
    pairs: ThreadLocal<Cell<Pairs<V>>>,
}

/// Has `fill` write to this thread's buffer, and replaces `list` with the same in Bevy's terms.
fn convert<T: Copy + Send, U>(
    buffers: &ThreadLocal<Cell<Vec<T>>>,
    list: &mut Vec<U>,
    converted: impl Fn(T) -> U,
    fill: impl FnOnce(&mut Vec<T>) -> surefoot::Result<()>,
) -> Result<()> {
    // Taken out, since a filter's predicate may make a query of its own.
    let cell = buffers.get_or_default();
    let mut buffer = cell.take();
    let result = fill(&mut buffer);
    if result.is_ok() {
        list.clear();
        list.extend(buffer.iter().copied().map(converted));
    }
    cell.set(buffer);
    Ok(result?)
}

/// # Reading colliders
impl<V: Dimension> Collisions<V> {
    /// Where the entity's collider is in the world. Unlike its transform, this is current straight
    /// after a move.
    pub fn position(&self, entity: Entity) -> Result<V> {
        Ok(self.world.position(self.id(entity)?)?.flipped())
    }

    /// The middle of the underside of its bounds.
    pub fn feet(&self, entity: Entity) -> Result<V> {
        Ok(self.world.feet(self.id(entity)?)?.flipped())
    }

    /// The axis-aligned box around it.
    pub fn bounds(&self, entity: Entity) -> Result<Bounds<V>> {
        Ok(flipped_bounds(self.world.bounds(self.id(entity)?)?))
    }

    /// The label of the tile that was hit or, failing that, of the collider.
    pub fn label(&self, target: Target) -> Option<&Label> {
        self.world.label(target)
    }

    /// The zones that a body is in, in order of key.
    pub fn zones_of(&self, body: Entity) -> Result<impl Iterator<Item = Entity>> {
        let zones = self.world.zones_of(self.id(body)?)?.map(|zone| self.entities[zone.index()]);
        Ok(zones.filter(move |&zone| !self.is_owned(zone, body)))
    }

    /// Lists the bodies that are in a zone, in order of key.
    pub fn occupants(&self, zone: Entity, bodies: &mut Vec<Entity>) -> Result<()> {
        let (id, entity) = (self.id(zone)?, |id: ColliderId| self.entities[id.index()]);
        convert(&self.buffers.ids, bodies, entity, |ids| self.world.occupants(id, ids))?;
        bodies.retain(|&body| !self.is_owned(zone, body));
        Ok(())
    }
}

impl Collisions<glam::Vec3> {
    /// The name of the material of a triangle that was hit, if it has one.
    pub fn material(&self, target: Target) -> Option<&str> {
        self.world.material(target.into())
    }
}

/// # Queries
///
/// A shape to test with is a [`Collider`] and a `Transform` in the world. A cast takes a
/// displacement, not a direction. A list is cleared before it is filled.
impl<V: Dimension> Collisions<V> {
    /// Lists all that holds a point.
    pub fn at_point(
        &self,
        point: impl Into<V>,
        filter: Filter,
        found: &mut Vec<Target>,
    ) -> Result<()> {
        let point = point.into().flipped();
        self.list_targets(filter, found, |filter, list| self.world.at_point(point, filter, list))
    }

    /// The first, by key, of all that holds a point.
    pub fn first_at_point(&self, point: impl Into<V>, filter: Filter) -> Result<Option<Target>> {
        let point = point.into().flipped();
        let found = filter.with(self, |filter| self.world.first_at_point(point, filter))?;
        Ok(found.map(|target| self.target(target)))
    }

    /// Whether anything holds a point.
    pub fn any_at_point(&self, point: impl Into<V>, filter: Filter) -> Result<bool> {
        let point = point.into().flipped();
        Ok(filter.with(self, |filter| self.world.any_at_point(point, filter))?)
    }

    /// Lists all that overlaps a shape.
    pub fn overlapping(
        &self,
        shape: &Collider<V>,
        at: &Transform,
        filter: Filter,
        found: &mut Vec<Target>,
    ) -> Result<()> {
        let shape = shape.placed(at)?;
        self.list_targets(filter, found, |filter, list| {
            self.world.overlapping(&shape, filter, list)
        })
    }

    /// The first, by key, of all that overlaps a shape.
    pub fn first_overlapping(
        &self,
        shape: &Collider<V>,
        at: &Transform,
        filter: Filter,
    ) -> Result<Option<Target>> {
        let shape = shape.placed(at)?;
        let found = filter.with(self, |filter| self.world.first_overlapping(&shape, filter))?;
        Ok(found.map(|target| self.target(target)))
    }

    /// Whether anything overlaps a shape.
    pub fn any_overlapping(
        &self,
        shape: &Collider<V>,
        at: &Transform,
        filter: Filter,
    ) -> Result<bool> {
        let shape = shape.placed(at)?;
        Ok(filter.with(self, |filter| self.world.any_overlapping(&shape, filter))?)
    }

    /// The first thing that a ray hits.
    pub fn cast_ray(
        &self,
        origin: impl Into<V>,
        displacement: impl Into<V>,
        filter: Filter,
    ) -> Result<Option<Hit<V>>> {
        let (origin, delta) = (origin.into().flipped(), displacement.into().flipped());
        self.found(filter.with(self, |filter| self.world.cast_ray(origin, delta, filter)))
    }

    /// Whether a ray hits anything: for a line of sight.
    pub fn cast_ray_any(
        &self,
        origin: impl Into<V>,
        displacement: impl Into<V>,
        filter: Filter,
    ) -> Result<bool> {
        let (origin, delta) = (origin.into().flipped(), displacement.into().flipped());
        Ok(filter.with(self, |filter| self.world.cast_ray_any(origin, delta, filter))?)
    }

    /// Lists all that a ray hits, nearest first.
    pub fn cast_ray_all(
        &self,
        origin: impl Into<V>,
        displacement: impl Into<V>,
        filter: Filter,
        hits: &mut Vec<Hit<V>>,
    ) -> Result<()> {
        let (origin, delta) = (origin.into().flipped(), displacement.into().flipped());
        self.list_hits(filter, hits, |filter, list| {
            self.world.cast_ray_all(origin, delta, filter, list)
        })
    }

    /// The first thing that a moving shape hits.
    pub fn cast_shape(
        &self,
        shape: &Collider<V>,
        from: &Transform,
        displacement: impl Into<V>,
        filter: Filter,
    ) -> Result<Option<Hit<V>>> {
        let (shape, delta) = (shape.placed(from)?, displacement.into().flipped());
        self.found(filter.with(self, |filter| self.world.cast_shape(&shape, delta, filter)))
    }

    /// Whether a moving shape hits anything.
    pub fn cast_shape_any(
        &self,
        shape: &Collider<V>,
        from: &Transform,
        displacement: impl Into<V>,
        filter: Filter,
    ) -> Result<bool> {
        let (shape, delta) = (shape.placed(from)?, displacement.into().flipped());
        Ok(filter.with(self, |filter| self.world.cast_shape_any(&shape, delta, filter))?)
    }

    /// Lists all that a moving shape hits, nearest first.
    pub fn cast_shape_all(
        &self,
        shape: &Collider<V>,
        from: &Transform,
        displacement: impl Into<V>,
        filter: Filter,
        hits: &mut Vec<Hit<V>>,
    ) -> Result<()> {
        let (shape, delta) = (shape.placed(from)?, displacement.into().flipped());
        self.list_hits(filter, hits, |filter, list| {
            self.world.cast_shape_all(&shape, delta, filter, list)
        })
    }

    /// What is nearest to a shape, within `max_distance`.
    pub fn nearest(
        &self,
        shape: &Collider<V>,
        at: &Transform,
        max_distance: f32,
        filter: Filter,
    ) -> Result<Option<Nearest<V>>> {
        let shape = shape.placed(at)?;
        let found = filter.with(self, |filter| self.world.nearest(&shape, max_distance, filter))?;
        Ok(found.map(|nearest| Nearest {
            target: self.target(nearest.target),
            distance: nearest.distance,
            point: nearest.point.flipped(),
        }))
    }

    /// Lists each body with each other body and piece of scenery that it overlaps, once.
    pub fn pairs(&self, pairs: &mut Vec<(Entity, Entity)>) {
        self.list_pairs(pairs, |list| self.world.pairs(list));
    }

    /// Lists the pairs whose first is on one set of layers, and whose second is on the other.
    pub fn pairs_between(&self, a_layers: u32, b_layers: u32, pairs: &mut Vec<(Entity, Entity)>) {
        self.list_pairs(pairs, |list| self.world.pairs_between(a_layers, b_layers, list));
    }

    #[inline(always)]
    pub(crate) fn found(
        &self,
        hit: surefoot::Result<Option<surefoot::Hit<V>>>,
    ) -> Result<Option<Hit<V>>> {
        Ok(hit?.map(|hit| self.hit(hit)))
    }

    fn list_targets(
        &self,
        filter: Filter,
        found: &mut Vec<Target>,
        fill: impl FnOnce(surefoot::Filter, &mut Vec<surefoot::Target>) -> surefoot::Result<()>,
    ) -> Result<()> {
        let fill = |list: &mut _| filter.with(self, |filter| fill(filter, list));
        convert(&self.buffers.targets, found, |target| self.target(target), fill)
    }

    fn list_hits(
        &self,
        filter: Filter,
        hits: &mut Vec<Hit<V>>,
        fill: impl FnOnce(surefoot::Filter, &mut Vec<surefoot::Hit<V>>) -> surefoot::Result<()>,
    ) -> Result<()> {
        let fill = |list: &mut _| filter.with(self, |filter| fill(filter, list));
        convert(&self.buffers.hits, hits, |hit| self.hit(hit), fill)
    }

    fn list_pairs(&self, pairs: &mut Vec<(Entity, Entity)>, fill: impl FnOnce(&mut Pairs<V>)) {
        let cell = self.buffers.pairs.get_or_default();
        let mut list = cell.take();
        fill(&mut list);
        let entity = |id: ColliderId| self.entities[id.index()];
        pairs.clear();
        pairs.extend(list.iter().map(|pair| (entity(pair.a), entity(pair.b))));
        cell.set(list);
    }
}
