//! The constructors of 3D shapes, colliders, rotations and movers, and what only meshes can do.

use std::sync::Arc;

use glam::{DQuat, DVec3, Quat, Vec3, vec3};

use super::hull::Polyhedron;
use super::{Collider3, Mesh, Mover3, Rotation3, Shape3, World3};
use crate::error::{check_count, check_size, check_vector};
use crate::geometry::Core;
use crate::index::{Limit, Motion, Probe};
use crate::limits::MAX_POLYGON_POINTS;
use crate::math::sin_cos;
use crate::shape::{Form, Primitive};
use crate::tolerance::ULP;
use crate::{Bounds, ColliderId, Error, Filter, Reach, Result, Space, Target};

impl Shape3 {
    /// A box, by its whole size along x, y and z.
    #[inline]
    pub fn cuboid(width: f32, height: f32, depth: f32) -> Self {
        Self::with_sides(vec3(width, height, depth))
    }

    /// A sphere.
    #[inline]
    pub fn sphere(radius: f32) -> Self {
        Self::ball(radius)
    }

    /// The smallest convex solid that holds the points, which must not all lie in one plane.
    pub fn convex_hull(points: impl IntoIterator<Item = impl Into<Vec3>>) -> Result<Self> {
        let points =
            points.into_iter().map(|point| check_vector("point's coordinate", point.into()));
        let points = points.collect::<Result<Vec<_>>>()?;
        check_count("number of points", points.len(), MAX_POLYGON_POINTS)?;
        Ok(Self(Form::Primitive(Primitive::Hull(Arc::new(Polyhedron::around(&points)?)))))
    }
}

impl From<Mesh> for Shape3 {
    fn from(mesh: Mesh) -> Self {
        Self(Form::Terrain(mesh))
    }
}

impl Collider3 {
    /// A box, by its whole size along x, y and z.
    pub fn cuboid(width: f32, height: f32, depth: f32) -> Self {
        Self::new(Shape3::cuboid(width, height, depth))
    }

    /// A sphere.
    pub fn sphere(radius: f32) -> Self {
        Self::new(Shape3::sphere(radius))
    }

    /// A triangle mesh or a height field, as scenery.
    pub fn mesh(mesh: Mesh) -> Self {
        Self::new(mesh.into())
    }
}

impl Rotation3 {
    /// Turns anticlockwise as seen from the tip of `axis`, which must not be zero.
    pub fn from_axis_angle(axis: impl Into<Vec3>, radians: f32) -> Self {
        let (axis, (sin, cos)) = (axis.into().as_dvec3(), sin_cos(radians.into()));
        let axis = axis / axis.length();
        Self::from_images(|unit| {
            unit * cos + axis.cross(unit) * sin + axis * (axis.dot(unit) * (1.0 - cos))
        })
    }

    fn from_images(image: impl Fn(DVec3) -> DVec3) -> Self {
        let axes = DVec3::AXES.map(image);
        // A quaternion of `f32`s cannot hold a quarter turn exactly.
        let is_square =
            axes.iter().all(|axis| (axis - axis.round()).abs().max_element() <= 2.0 * ULP);
        Self { axes: axes.map(|axis| Vec3::narrow(if is_square { axis.round() } else { axis })) }
    }
}

impl From<Quat> for Rotation3 {
    fn from(quaternion: Quat) -> Self {
        let quaternion = DQuat::from_array(quaternion.to_array().map(f64::from));
        let (vector, scalar) = (quaternion.xyz(), quaternion.w);
        let scale = 2.0 / quaternion.length_squared();
        Self::from_images(|unit| {
            unit + (vector.cross(unit) * scalar + vector.cross(vector.cross(unit))) * scale
        })
    }
}

impl Mover3 {
    /// For a character on foot: walks up slopes of 45 degrees and steps of a fifth of the body's
    /// height, and keeps to the ground going down them.
    pub const fn walker() -> Self {
        Self::walking(Reach::OfHeight(0.2))
    }

    /// For something that flies or swims: there is no ground, and every surface is a wall.
    pub const fn flyer() -> Self {
        Self::floating()
    }
}

const NOT_A_MESH: Error = Error::Invalid("the collider is not a mesh");

/// # Meshes
impl World3 {
    /// The mesh of a collider that is one.
    pub fn mesh(&self, id: ColliderId) -> Result<&Mesh> {
        match &self.shape(id)?.0 {
            Form::Terrain(mesh) => Ok(mesh),
            _ => Err(NOT_A_MESH),
        }
    }

    /// The name of the material of a triangle that was hit, if it has one.
    pub fn material(&self, target: Target) -> Option<&str> {
        self.mesh(target.id).ok()?.materials().get(target.tag as usize).map(String::as_str)
    }

    /// Switches the triangles of one material off or on, in this collider alone.
    pub fn set_material_enabled(
        &mut self,
        id: ColliderId,
        material: &str,
        is_enabled: bool,
    ) -> Result<()> {
        self.edit_shape(id, |shape| match &mut shape.0 {
            Form::Terrain(mesh) => mesh.set_material_enabled(material, is_enabled),
            _ => Err(NOT_A_MESH),
        })
    }

    /// Lists the vertices of meshes that lie in a box of this size round a point, borders included,
    /// each once. It is the classic cheap test, which sees nothing between the vertices.
    pub fn vertices_near(
        &self,
        centre: impl Into<Vec3>,
        size: impl Into<Vec3>,
        filter: Filter,
        found: &mut Vec<Vec3>,
    ) -> Result<()> {
        let (centre, size) = (check_vector("point", centre.into())?, size.into());
        size.to_array()
            .into_iter()
            .try_for_each(|side| check_size("box's size", side).map(drop))?;
        let bounds = Bounds::centred(centre, size / 2.0);
        found.clear();
        self.for_each_piece(
            &Probe::new(bounds.loosened().widen(), Motion::Still, &Limit::whole()),
            filter,
            |piece| {
                if let Core::Facet(triangle) = piece.convex.core {
                    found.extend(
                        triangle
                            .corners
                            .map(Vec3::narrow)
                            .into_iter()
                            .filter(|&corner| bounds.touches(&Bounds::point(corner))),
                    );
                }
            },
        );
        found.sort_unstable_by(|a, b| {
            a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)).then(a.z.total_cmp(&b.z))
        });
        found.dedup();
        Ok(())
    }
}
