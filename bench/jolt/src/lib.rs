//! As much of Jolt Physics as the benchmark uses, through `shim.cpp`.

use std::ffi::c_void;
use std::ptr::NonNull;
use std::sync::Once;

use anyhow::{Context, Result, ensure};
use glam::Vec3;

type Handle = NonNull<c_void>;

unsafe extern "C" {
    fn jolt_start();
    fn jolt_mesh(
        vertices: *const Vec3,
        vertex_count: usize,
        triangles: *const [u32; 3],
        triangle_count: usize,
    ) -> Option<Handle>;
    fn jolt_capsule(radius: f32, height: f32) -> Handle;
    fn jolt_release(shape: Handle);
    fn jolt_cast_ray(mesh: Handle, origin: &Vec3, displacement: &Vec3) -> f32;
    fn jolt_sweep(mesh: Handle, shape: Handle, centre: &Vec3, displacement: &Vec3) -> f32;
    fn jolt_overlaps(mesh: Handle, shape: Handle, centre: &Vec3) -> bool;
    fn jolt_walkers(mesh: Handle, settings: &WalkSettings, count: usize) -> Handle;
    fn jolt_free_walkers(walkers: Handle);
    fn jolt_place(walkers: Handle, index: usize, centre: &Vec3);
    fn jolt_walk(walkers: Handle, index: usize, velocity: &Vec3, centre: &mut Vec3) -> bool;
}

fn start() {
    static STARTED: Once = Once::new();
    // SAFETY: this runs once, before any other call.
    STARTED.call_once(|| unsafe { jolt_start() });
}

/// The shim reports a miss as a negative fraction.
fn hit(fraction: f32) -> Option<f32> {
    (fraction >= 0.0).then_some(fraction)
}

/// A mesh, capsule or sphere.
pub struct Shape(Handle);

impl Shape {
    /// A two-sided triangle mesh.
    pub fn mesh(vertices: &[Vec3], triangles: &[[u32; 3]]) -> Result<Self> {
        let last = triangles.as_flattened().iter().copied().max().unwrap_or(0);
        ensure!((last as usize) < vertices.len(), "an index is out of range");
        start();
        // SAFETY: the lengths are the slices' own, and the indices are in range.
        let mesh = unsafe {
            jolt_mesh(vertices.as_ptr(), vertices.len(), triangles.as_ptr(), triangles.len())
        };
        mesh.map(Self).context("the mesh was refused")
    }

    /// An upright capsule, or a sphere if the total `height` is the diameter.
    pub fn capsule(radius: f32, height: f32) -> Self {
        start();
        // SAFETY: Jolt has been started.
        Self(unsafe { jolt_capsule(radius, height) })
    }

    /// The fraction of `displacement` at which a ray first hits this.
    #[inline]
    pub fn cast_ray(&self, origin: Vec3, displacement: Vec3) -> Option<f32> {
        // SAFETY: the shape is alive.
        hit(unsafe { jolt_cast_ray(self.0, &origin, &displacement) })
    }

    /// The fraction of `displacement` at which `shape` first hits this.
    #[inline]
    pub fn sweep(&self, shape: &Self, centre: Vec3, displacement: Vec3) -> Option<f32> {
        // SAFETY: both shapes are alive.
        hit(unsafe { jolt_sweep(self.0, shape.0, &centre, &displacement) })
    }

    /// Whether `shape` overlaps this.
    #[inline]
    pub fn overlaps(&self, shape: &Self, centre: Vec3) -> bool {
        // SAFETY: both shapes are alive.
        unsafe { jolt_overlaps(self.0, shape.0, &centre) }
    }
}

impl Drop for Shape {
    fn drop(&mut self) {
        // SAFETY: this gives up the reference that the constructor took.
        unsafe { jolt_release(self.0) };
    }
}

/// How characters are shaped and move, in metres and seconds.
#[repr(C)]
pub struct WalkSettings {
    /// The capsule's radius.
    pub radius: f32,
    /// The capsule's total height.
    pub height: f32,
    /// The steepest ground that can be stood on.
    pub max_slope_degrees: f32,
    /// The highest step that is climbed.
    pub step: f32,
    /// How far a character is pulled down to stay on the ground.
    pub snap: f32,
    /// The acceleration downwards.
    pub gravity: f32,
    /// The time that one move takes.
    pub tick: f32,
}

/// Virtual characters on a mesh, which pass through each other.
pub struct Walkers {
    handle: Handle,
    count: usize,
}

impl Walkers {
    /// Makes `count` characters at the origin.
    pub fn new(mesh: &Shape, settings: &WalkSettings, count: usize) -> Self {
        // SAFETY: the mesh is alive, and Jolt takes its own reference to it.
        Self { handle: unsafe { jolt_walkers(mesh.0, settings, count) }, count }
    }

    /// Teleports a character.
    pub fn place(&mut self, index: usize, centre: Vec3) {
        assert!(index < self.count);
        // SAFETY: the character exists.
        unsafe { jolt_place(self.handle, index, &centre) };
    }

    /// Moves a character for a tick. Returns its centre, and whether it is on walkable ground.
    #[inline]
    pub fn walk(&mut self, index: usize, velocity: Vec3) -> (Vec3, bool) {
        assert!(index < self.count);
        let mut centre = Vec3::ZERO;
        // SAFETY: the character exists.
        let grounded = unsafe { jolt_walk(self.handle, index, &velocity, &mut centre) };
        (centre, grounded)
    }
}

impl Drop for Walkers {
    fn drop(&mut self) {
        // SAFETY: nothing else holds the handle.
        unsafe { jolt_free_walkers(self.handle) };
    }
}
