//! Rapier's query pipeline without a physics step.

use rapier2d::parry::partitioning::{Bvh, BvhBuildStrategy};
use rapier2d::parry::query::DefaultQueryDispatcher;
use rapier2d::prelude::*;

/// Colliders under a tree built in one go, which answers faster than one grown by insertion.
pub struct RapierScene {
    pub colliders: ColliderSet,
    pub handles: Vec<ColliderHandle>,
    pub tree: Bvh,
    bodies: RigidBodySet,
}

impl RapierScene {
    /// A collider's place in `builders` is its index in the tree and in its handle.
    pub fn new(builders: impl IntoIterator<Item = ColliderBuilder>) -> Self {
        let mut colliders = ColliderSet::new();
        let handles: Vec<_> =
            builders.into_iter().map(|builder| colliders.insert(builder)).collect();
        let bounds = handles.iter().map(|&handle| colliders[handle].compute_aabb());
        let tree = Bvh::from_iter(BvhBuildStrategy::Binned, bounds.enumerate());
        Self { colliders, handles, tree, bodies: RigidBodySet::new() }
    }

    pub fn queries(&self) -> QueryPipeline<'_> {
        QueryPipeline {
            dispatcher: &DefaultQueryDispatcher,
            bvh: &self.tree,
            bodies: &self.bodies,
            colliders: &self.colliders,
            filter: QueryFilter::default(),
        }
    }
}

pub fn index_of(handle: ColliderHandle) -> u32 {
    handle.into_raw_parts().0
}

pub fn polygon(corners: &[Vector]) -> ColliderBuilder {
    ColliderBuilder::convex_hull(corners).expect("the scenes' polygons have an area")
}
