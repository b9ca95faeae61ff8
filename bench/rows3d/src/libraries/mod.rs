//! Each contender behind the same few traits. Casts return the fraction of the displacement at
//! which they first hit.

mod box3d;
mod embree;
mod jolt;
mod ours;
mod parry;

use anyhow::Result;
use glam::Vec3;

use crate::level::{Capsule, Level, Triangles};

pub use self::jolt::{Jolt, JoltWalkers};
pub use box3d::Box3d;
pub use embree::Embree;
pub use ours::{OurWalkers, Ours};
pub use parry::{Parry, RapierWalkers};

/// A library's form of a level.
pub trait MeshLibrary: Sized + 'static {
    /// How far from the true surface it may place a hit, in metres.
    const SLOP: f32 = 0.001;
    /// Whether its rays pass through the backs of triangles.
    const ONE_SIDED_RAYS: bool = false;

    fn build(mesh: &Triangles) -> Result<Self>;
    fn cast_ray(&self, origin: Vec3, displacement: Vec3) -> Result<Option<f32>>;
}

pub trait ShapeQueries: MeshLibrary {
    type Shape;

    /// A capsule without an axis must become the library's sphere.
    fn shape(capsule: Capsule) -> Self::Shape;
    fn sweep(&self, shape: &Self::Shape, centre: Vec3, displacement: Vec3) -> Result<Option<f32>>;
    fn overlaps(&self, shape: &Self::Shape, centre: Vec3) -> Result<bool>;
}

/// Characters that walk on a level, and pass through each other.
pub trait Walkers: Sized {
    /// Whether a body on the ground is still pushed into it.
    const GRAVITY_WHILE_GROUNDED: bool = true;

    /// The bodies start at the origin.
    fn new(level: &Level, count: usize) -> Result<Self>;
    fn teleport(&mut self, body: usize, centre: Vec3) -> Result<()>;
    /// Moves for a tick. Returns the body's centre, and whether it is on the ground.
    fn walk(&mut self, body: usize, velocity: Vec3) -> Result<(Vec3, bool)>;
}
