//! Rapier on the `query2/` rows.

use anyhow::Result;
use glam::Vec2;
use rapier2d::prelude::*;

use super::scene::{Obstacle, Outline, Queries, RayHit};
use crate::rapier_scene::{RapierScene, index_of, polygon};

pub struct Rapier(RapierScene);

fn collider(obstacle: &Obstacle) -> ColliderBuilder {
    let builder = match obstacle.outline {
        Outline::Rect(size) => ColliderBuilder::cuboid(size.x / 2.0, size.y / 2.0),
        Outline::Circle { radius } => ColliderBuilder::ball(radius),
        Outline::Capsule { radius, height } => {
            ColliderBuilder::capsule_y(height / 2.0 - radius, radius)
        }
        Outline::Polygon(ref corners) => polygon(corners),
    };
    builder.translation(obstacle.centre).rotation(obstacle.angle)
}

impl Queries for Rapier {
    fn new(obstacles: &[Obstacle]) -> Result<Self> {
        Ok(Self(RapierScene::new(obstacles.iter().map(collider))))
    }

    fn cast_ray(&self, origin: Vec2, displacement: Vec2) -> Result<Option<RayHit>> {
        let hit = self.0.queries().cast_ray(&Ray::new(origin, displacement), 1.0, true);
        Ok(hit.map(|(handle, fraction)| RayHit { obstacle: index_of(handle), fraction }))
    }

    fn overlapping(&mut self, centre: Vec2, size: Vec2, found: impl FnMut(u32)) -> Result<()> {
        self.0
            .queries()
            .intersect_shape(Pose::from_translation(centre), &Cuboid::new(size / 2.0))
            .map(|(handle, _)| index_of(handle))
            .for_each(found);
        Ok(())
    }
}
