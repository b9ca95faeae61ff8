//! Jolt. The set-up is in the `jolt` package's shim.

use anyhow::Result;
use glam::Vec3;

use super::{MeshLibrary, ShapeQueries, Walkers};
use crate::level::{Capsule, Level, Triangles};
use crate::walk::{GRAVITY, MAX_SLOPE_DEGREES, SNAP, STEP, TICK};

pub struct Jolt(jolt::Shape);

impl MeshLibrary for Jolt {
    // It rounds vertices to 21 bits of the level's extent.
    const SLOP: f32 = 0.002;

    fn build(mesh: &Triangles) -> Result<Self> {
        jolt::Shape::mesh(&mesh.vertices, &mesh.indices).map(Self)
    }

    fn cast_ray(&self, origin: Vec3, displacement: Vec3) -> Result<Option<f32>> {
        Ok(self.0.cast_ray(origin, displacement))
    }
}

impl ShapeQueries for Jolt {
    type Shape = jolt::Shape;

    fn shape(capsule: Capsule) -> jolt::Shape {
        jolt::Shape::capsule(capsule.radius, capsule.height)
    }

    fn sweep(&self, shape: &jolt::Shape, centre: Vec3, displacement: Vec3) -> Result<Option<f32>> {
        Ok(self.0.sweep(shape, centre, displacement))
    }

    fn overlaps(&self, shape: &jolt::Shape, centre: Vec3) -> Result<bool> {
        Ok(self.0.overlaps(shape, centre))
    }
}

pub struct JoltWalkers(jolt::Walkers);

impl Walkers for JoltWalkers {
    fn new(level: &Level, count: usize) -> Result<Self> {
        let settings = jolt::WalkSettings {
            radius: Capsule::BODY.radius,
            height: Capsule::BODY.height,
            max_slope_degrees: MAX_SLOPE_DEGREES,
            step: STEP,
            snap: SNAP,
            gravity: GRAVITY,
            tick: TICK,
        };
        let mesh = &level.built::<Jolt>()?.0;
        Ok(Self(jolt::Walkers::new(mesh, &settings, count)))
    }

    fn teleport(&mut self, body: usize, centre: Vec3) -> Result<()> {
        self.0.place(body, centre);
        Ok(())
    }

    fn walk(&mut self, body: usize, velocity: Vec3) -> Result<(Vec3, bool)> {
        Ok(self.0.walk(body, velocity))
    }
}
