//! What only a 3D world has.

use pyo3::prelude::*;
use surefoot::{Target, Vec3};

use super::{World, live, present};
use crate::args::{Any, arg, named};
use crate::attached::Attached;
use crate::dimension::{Either, Point, point};
use crate::errors::Result;
use crate::filter::filtered;
use crate::keywords::Keywords;
use crate::mesh::Mesh;

/// A 3D world: right-handed, with y up.
#[pyclass(extends = World, module = "surefoot")]
pub struct World3;

#[pymethods]
impl World3 {
    #[new]
    fn new(py: Python) -> PyClassInitializer<Self> {
        World::base(Either::Three(surefoot::World::new()), Attached::new(py)).add_subclass(Self)
    }

    /// The mesh of a collider that is one.
    fn mesh(slf: &Bound<Self>, id: &Any) -> Result<Mesh> {
        World::view::<Vec3, _>(slf.as_super(), |world| {
            Ok(Mesh(world.mesh(live!(world, id))?.clone()))
        })
    }

    /// The name of the material of a triangle that was hit, or None.
    fn material(slf: &Bound<Self>, target: &Any) -> Result<Option<String>> {
        let found = arg!(target: Target);
        World::view::<Vec3, _>(slf.as_super(), |world| {
            named("target", target, |_| present(world, found.id))?;
            Ok(world.material(found).map(str::to_owned))
        })
    }

    /// Switches the triangles of one material off or on, in this collider alone.
    fn set_material_enabled(
        slf: &Bound<Self>,
        id: &Any,
        material: &Any,
        enabled: &Any,
    ) -> Result<()> {
        let (material, enabled) = (arg!(material: String), arg!(enabled: bool));
        World::edit::<Vec3, _>(slf.as_super(), |world| {
            Ok(world.set_material_enabled(live!(world, id), &material, enabled)?)
        })
    }

    /// The vertices of meshes in a box of this size round a point. It sees nothing between them.
    #[pyo3(signature = (centre, size, **filter))]
    fn vertices_near(
        slf: &Bound<Self>,
        centre: &Any,
        size: &Any,
        filter: Option<&Keywords>,
    ) -> Result<Vec<Point>> {
        let this = slf.as_super().try_borrow()?;
        let world: &surefoot::World3 = this.inner.get()?;
        let (centre, size, mut found) = (arg!(centre: Vec3), arg!(size: Vec3), Vec::new());
        filtered(this.records(slf.py()), filter, |filter| {
            world.vertices_near(centre, size, filter, &mut found)
        })?;
        Ok(found.into_iter().map(point).collect())
    }
}
