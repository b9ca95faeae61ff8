//! Surefoot on the `query2/` rows.

use anyhow::Result;
use glam::Vec2;
use surefoot::{Collider2, Filter, Rotation2, Shape2, Target, World2};

use super::scene::{Obstacle, Outline, Queries, RayHit};

pub struct Ours {
    world: World2,
    found: Vec<Target>,
}

impl Queries for Ours {
    fn new(obstacles: &[Obstacle]) -> Result<Self> {
        let mut world = World2::new();
        for (number, obstacle) in (0..).zip(obstacles) {
            let shape = match obstacle.outline {
                Outline::Rect(size) => Shape2::rect(size.x, size.y),
                Outline::Circle { radius } => Shape2::circle(radius),
                Outline::Capsule { radius, height } => Shape2::capsule(radius, height),
                Outline::Polygon(ref corners) => Shape2::polygon(corners.iter().copied())?,
            };
            let collider = Collider2::new(shape)
                .at(obstacle.centre)
                .rotated(Rotation2::from_radians(obstacle.angle));
            world.insert(collider.tag(number).scenery())?;
        }
        Ok(Self { world, found: Vec::new() })
    }

    fn cast_ray(&self, origin: Vec2, displacement: Vec2) -> Result<Option<RayHit>> {
        let hit = self.world.cast_ray(origin, displacement, Filter::SOLIDS)?;
        Ok(hit.map(|hit| RayHit { obstacle: hit.target.tag, fraction: hit.fraction }))
    }

    fn overlapping(&mut self, centre: Vec2, size: Vec2, found: impl FnMut(u32)) -> Result<()> {
        let area = Shape2::rect(size.x, size.y).at(centre);
        self.world.overlapping(&area, Filter::SOLIDS, &mut self.found)?;
        self.found.iter().map(|target| target.tag).for_each(found);
        Ok(())
    }
}
