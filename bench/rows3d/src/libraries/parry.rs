//! Parry's triangle mesh, and Rapier's character controller on it.

use anyhow::Result;
use glam::Vec3;
use parry3d::math::Pose;
use parry3d::partitioning::{Bvh, BvhBuildStrategy};
use parry3d::query::{DefaultQueryDispatcher, QueryDispatcher, Ray, RayCast, ShapeCastOptions};
use parry3d::shape::{SharedShape, TriMesh};
use rapier3d::control::{CharacterAutostep, CharacterLength, KinematicCharacterController};
use rapier3d::prelude::{ColliderBuilder, ColliderSet, QueryFilter, QueryPipeline, RigidBodySet};

use super::{MeshLibrary, ShapeQueries, Walkers};
use crate::level::{Capsule, Level, Triangles};
use crate::walk::{MAX_SLOPE_DEGREES, SNAP, STEP, TICK};

pub struct Parry(TriMesh);

impl MeshLibrary for Parry {
    // Its sweeps stop iterating some millimetres from a large triangle.
    const SLOP: f32 = 0.005;

    fn build(mesh: &Triangles) -> Result<Self> {
        Ok(Self(TriMesh::new(mesh.vertices.clone(), mesh.indices.clone())?))
    }

    fn cast_ray(&self, origin: Vec3, displacement: Vec3) -> Result<Option<f32>> {
        Ok(self.0.cast_local_ray(&Ray::new(origin, displacement), 1.0, false))
    }
}

impl ShapeQueries for Parry {
    type Shape = SharedShape;

    fn shape(capsule: Capsule) -> SharedShape {
        if capsule.half_axis() > 0.0 {
            SharedShape::capsule_y(capsule.half_axis(), capsule.radius)
        } else {
            SharedShape::ball(capsule.radius)
        }
    }

    fn sweep(&self, shape: &SharedShape, centre: Vec3, displacement: Vec3) -> Result<Option<f32>> {
        let (pose, options) =
            (Pose::from_translation(centre), ShapeCastOptions::with_max_time_of_impact(1.0));
        let hit =
            DefaultQueryDispatcher.cast_shapes(&pose, displacement, &self.0, &**shape, options)?;
        Ok(hit.map(|hit| hit.time_of_impact))
    }

    fn overlaps(&self, shape: &SharedShape, centre: Vec3) -> Result<bool> {
        Ok(DefaultQueryDispatcher
            .intersection_test(&Pose::from_translation(centre), &self.0, &**shape)?
            .intersecting)
    }
}

/// The bodies pass through each other, so they need no colliders.
pub struct RapierWalkers {
    colliders: ColliderSet,
    bodies: RigidBodySet,
    tree: Bvh,
    controller: KinematicCharacterController,
    shape: SharedShape,
    centres: Vec<Vec3>,
}

impl Walkers for RapierWalkers {
    // It stalls on flat ground otherwise.
    const GRAVITY_WHILE_GROUNDED: bool = false;

    fn new(level: &Level, count: usize) -> Result<Self> {
        let mesh = level.built::<Parry>()?.0.clone();
        let tree = Bvh::from_leaves(BvhBuildStrategy::Binned, &[mesh.local_aabb()]);
        let mut colliders = ColliderSet::new();
        colliders.insert(ColliderBuilder::new(SharedShape::new(mesh)));
        let controller = KinematicCharacterController {
            autostep: Some(CharacterAutostep {
                max_height: CharacterLength::Absolute(STEP),
                min_width: CharacterLength::Absolute(0.1),
                include_dynamic_bodies: true,
            }),
            snap_to_ground: Some(CharacterLength::Absolute(SNAP)),
            max_slope_climb_angle: MAX_SLOPE_DEGREES.to_radians(),
            min_slope_slide_angle: MAX_SLOPE_DEGREES.to_radians(),
            ..Default::default()
        };
        Ok(Self {
            colliders,
            bodies: RigidBodySet::new(),
            tree,
            controller,
            shape: Parry::shape(Capsule::BODY),
            centres: vec![Vec3::ZERO; count],
        })
    }

    fn teleport(&mut self, body: usize, centre: Vec3) -> Result<()> {
        self.centres[body] = centre;
        Ok(())
    }

    fn walk(&mut self, body: usize, velocity: Vec3) -> Result<(Vec3, bool)> {
        let queries = QueryPipeline {
            dispatcher: &DefaultQueryDispatcher,
            bvh: &self.tree,
            bodies: &self.bodies,
            colliders: &self.colliders,
            filter: QueryFilter::default(),
        };
        let pose = Pose::from_translation(self.centres[body]);
        let moved = self.controller.move_shape(
            TICK,
            &queries,
            &*self.shape,
            &pose,
            velocity * TICK,
            |_| {},
        );
        self.centres[body] += moved.translation;
        Ok((self.centres[body], moved.grounded))
    }
}
