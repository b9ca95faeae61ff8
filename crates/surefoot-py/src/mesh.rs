//! Triangle meshes.

use pyo3::prelude::*;
use surefoot::{Placed3, Shape3, Vec2, Vec3};

use crate::args::{Any, arg, named, read};
use crate::arrays::{Integers, Table, Triangles, Vectors};
use crate::dimension::Either;
use crate::errors::Result;
use crate::stored::{self, Reduced, StoredShape};

/// Triangles to collide with: a surface that blocks from both sides, with nothing inside it.
///
/// `triangles` has three indices into `vertices` for each. One mesh can be inserted many times.
#[pyclass(frozen, module = "surefoot")]
pub struct Mesh(pub surefoot::Mesh);

#[pymethods]
impl Mesh {
    #[new]
    fn new(py: Python, vertices: &Any, triangles: &Any) -> Result<Self> {
        let (Vectors(corners), Triangles(indices)) =
            (arg!(vertices: Vectors<Vec3>), arg!(triangles: Triangles));
        let mesh = py.detach(|| surefoot::Mesh::new(&corners, &indices));
        named("triangles", triangles, |_| Ok(Self(mesh?)))
    }

    /// Ground from rows of heights, which run along x. `cell_size` is the spacing along x and z.
    #[staticmethod]
    fn height_field(py: Python, heights: &Any, cell_size: &Any) -> Result<Self> {
        let (Table { numbers, columns }, cell_size) = (arg!(heights: Table), arg!(cell_size: Vec2));
        Ok(Self(py.detach(|| surefoot::Mesh::height_field(&numbers, columns, cell_size))?))
    }

    /// The same triangles, each with a material as an index into `names`. That is a hit's tag.
    fn with_materials(&self, materials: &Any, names: &Any) -> Result<Self> {
        let names = arg!(names: Vec<String>);
        named("materials", materials, |materials| {
            Ok(Self(self.0.clone().with_materials(&read::<Integers<u32>>(materials)?.0, names)?))
        })
    }

    /// The same triangles, stretched along the mesh's own axes. A negative factor mirrors.
    fn scaled(&self, scale: &Any) -> Result<Self> {
        named("scale", scale, |scale| Ok(Self(self.0.scaled(read::<Vec3>(scale)?)?)))
    }

    /// The number of triangles that it was made from.
    #[getter]
    fn triangle_count(&self) -> usize {
        self.0.triangle_count()
    }

    /// The names of its materials.
    #[getter]
    fn materials(&self) -> Vec<String> {
        self.0.materials().to_vec()
    }

    #[staticmethod]
    fn _load(data: &Any) -> Result<Self> {
        let (world, id) = stored::alone(arg!(data: StoredShape).0.get::<Placed3>()?.clone())?;
        Ok(Self(world.mesh(id)?.clone()))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Result<Reduced<'py>> {
        stored::reduce::<Self>(py, Either::Three(Shape3::from(self.0.clone()).at(Vec3::ZERO)))
    }

    fn __repr__(&self) -> String {
        format!("<Mesh of {} triangles>", self.0.triangle_count())
    }
}
