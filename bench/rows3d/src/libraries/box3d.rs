//! Box3D, queried on the mesh itself and not through a world.

use anyhow::{Result, ensure};
use boxddd_sys::ffi::*;
use glam::Vec3;

use super::{MeshLibrary, ShapeQueries};
use crate::level::{Capsule, Triangles};

pub struct Box3d(b3Mesh);

fn to_b3(Vec3 { x, y, z }: Vec3) -> b3Vec3 {
    b3Vec3 { x, y, z }
}

fn fraction(output: b3CastOutput) -> Option<f32> {
    output.hit.then_some(output.fraction)
}

/// The proxy points into this function's frame, so it is only lent.
fn with_proxy<T>(capsule: Capsule, centre: Vec3, query: impl FnOnce(b3ShapeProxy) -> T) -> T {
    let half = Vec3::Y * capsule.half_axis();
    let points = [centre - half, centre + half].map(to_b3);
    query(b3ShapeProxy {
        points: points.as_ptr(),
        count: if half.y > 0.0 { 2 } else { 1 },
        radius: capsule.radius,
    })
}

impl MeshLibrary for Box3d {
    // Sweeps go 5 mm into a surface by design, give or take a quarter of that.
    const SLOP: f32 = 0.007;
    const ONE_SIDED_RAYS: bool = true;

    fn build(mesh: &Triangles) -> Result<Self> {
        let definition = b3MeshDef {
            vertices: mesh.vertices.as_ptr().cast_mut().cast(),
            indices: mesh.indices.as_ptr().cast_mut().cast(),
            materialIndices: std::ptr::null_mut(),
            weldTolerance: 0.0,
            vertexCount: mesh.vertices.len().try_into()?,
            triangleCount: mesh.indices.len().try_into()?,
            weldVertices: false,
            useMedianSplit: false,
            identifyEdges: false,
        };
        // SAFETY: the arrays have the stated lengths and Box3D's layout, and it only reads them.
        let data = unsafe { b3CreateMesh(&definition, std::ptr::null_mut(), 0) };
        ensure!(!data.is_null(), "the mesh was refused");
        Ok(Self(b3Mesh { data, scale: to_b3(Vec3::ONE) }))
    }

    fn cast_ray(&self, origin: Vec3, displacement: Vec3) -> Result<Option<f32>> {
        let input = b3RayCastInput {
            origin: to_b3(origin),
            translation: to_b3(displacement),
            maxFraction: 1.0,
        };
        // SAFETY: the mesh is alive.
        Ok(fraction(unsafe { b3RayCastMesh(&self.0, &input) }))
    }
}

impl ShapeQueries for Box3d {
    type Shape = Capsule;

    fn shape(capsule: Capsule) -> Capsule {
        capsule
    }

    fn sweep(&self, &shape: &Capsule, centre: Vec3, displacement: Vec3) -> Result<Option<f32>> {
        Ok(with_proxy(shape, centre, |proxy| {
            let input = b3ShapeCastInput {
                proxy,
                translation: to_b3(displacement),
                maxFraction: 1.0,
                canEncroach: false,
            };
            // SAFETY: the mesh and the proxy's points are alive.
            fraction(unsafe { b3ShapeCastMesh(&self.0, &input) })
        }))
    }

    fn overlaps(&self, &shape: &Capsule, centre: Vec3) -> Result<bool> {
        let zero = to_b3(Vec3::ZERO);
        let identity = b3Transform { p: zero, q: b3Quat { v: zero, s: 1.0 } };
        // SAFETY: the mesh and the proxy's points are alive.
        Ok(with_proxy(shape, centre, |proxy| unsafe { b3OverlapMesh(&self.0, identity, &proxy) }))
    }
}

impl Drop for Box3d {
    fn drop(&mut self) {
        // SAFETY: the data came from `b3CreateMesh`, and nothing else holds it.
        unsafe { b3DestroyMesh(self.0.data.cast_mut()) };
    }
}
