//! Surefoot. Unlike the peers it is queried through a world, as a game would.

use anyhow::Result;
use glam::Vec3;
use surefoot::{Collider3, ColliderId, Filter, Mesh, Mover3, Reach, Shape3, World3};

use super::{MeshLibrary, ShapeQueries, Walkers};
use crate::level::{Capsule, Level, Triangles};
use crate::walk::{MAX_SLOPE_DEGREES, SNAP, STEP, TICK};

const LEVEL_LAYER: u32 = 1;
const WALKER_LAYER: u32 = 2;

pub struct Ours(pub World3);

impl MeshLibrary for Ours {
    fn build(mesh: &Triangles) -> Result<Self> {
        let mesh = Mesh::new(&mesh.vertices, &mesh.indices)?;
        let mut world = World3::new();
        world.insert(Collider3::mesh(mesh).layers(LEVEL_LAYER))?;
        Ok(Self(world))
    }

    fn cast_ray(&self, origin: Vec3, displacement: Vec3) -> Result<Option<f32>> {
        Ok(self.0.cast_ray(origin, displacement, Filter::SOLIDS)?.map(|hit| hit.fraction))
    }
}

impl ShapeQueries for Ours {
    type Shape = Shape3;

    fn shape(capsule: Capsule) -> Shape3 {
        if capsule.half_axis() > 0.0 {
            Shape3::capsule(capsule.radius, capsule.height)
        } else {
            Shape3::sphere(capsule.radius)
        }
    }

    fn sweep(&self, shape: &Shape3, centre: Vec3, displacement: Vec3) -> Result<Option<f32>> {
        let hit = self.0.cast_shape(&shape.clone().at(centre), displacement, Filter::SOLIDS)?;
        Ok(hit.map(|hit| hit.fraction))
    }

    fn overlaps(&self, shape: &Shape3, centre: Vec3) -> Result<bool> {
        Ok(self.0.any_overlapping(&shape.clone().at(centre), Filter::SOLIDS)?)
    }
}

pub struct OurWalkers {
    pub world: World3,
    pub bodies: Vec<ColliderId>,
    pub mover: Mover3,
}

impl Walkers for OurWalkers {
    fn new(level: &Level, count: usize) -> Result<Self> {
        let Ours(mut world) = Ours::build(&level.mesh)?;
        let body =
            || Collider3::new(Ours::shape(Capsule::BODY)).layers(WALKER_LAYER).mask(LEVEL_LAYER);
        let bodies = (0..count).map(|_| world.insert(body())).collect::<Result<_, _>>()?;
        let mover = Mover3 {
            max_slope_degrees: MAX_SLOPE_DEGREES,
            step: Reach::Distance(STEP),
            snap: Reach::Distance(SNAP),
            ..Mover3::walker()
        };
        Ok(Self { world, bodies, mover })
    }

    fn teleport(&mut self, body: usize, centre: Vec3) -> Result<()> {
        Ok(self.world.teleport(self.bodies[body], centre)?)
    }

    fn walk(&mut self, body: usize, velocity: Vec3) -> Result<(Vec3, bool)> {
        let moved = self.world.move_and_slide(self.bodies[body], velocity * TICK, &self.mover)?;
        Ok((moved.position, moved.grounded()))
    }
}
