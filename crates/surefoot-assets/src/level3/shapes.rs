//! Makes the world's shapes from a scene's meshes, sharing them between instances.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{DAffine3, DMat3, DQuat, DVec3};
use surefoot::{Mesh, Placed3, Rotation3, Shape3};

use super::conventions::Form;
use super::plan::{Geometry, Selection};
use super::volumes::{self, Volumes};
use crate::budget::Budget;
use crate::limits::MAX_TRIANGLES;
use crate::scene::{self, Scene, Shape};
use crate::{Error, Result, placing};

/// The cosine between a transform's axes, and the relative difference between their lengths, that
/// pass for rounding. Any more would move a shared mesh visibly from where it is drawn; any less
/// would copy meshes whose matrices merely went through `f32`.
const ROUNDING: f64 = 1e-6;

/// A transform as a stretch, then a rotation, then a move.
pub(super) struct Pose {
    /// Diagonal, unless the transform shears or flattens.
    stretch: DMat3,
    pub rotation: Rotation3,
    position: DVec3,
}

impl Pose {
    pub fn new(transform: &DAffine3) -> Self {
        let matrix = transform.matrix3;
        let mut scale = DVec3::from([0, 1, 2].map(|axis| matrix.col(axis).length()));
        if matrix.determinant() < 0.0 {
            // Any axis would do, but this one leaves a plain mirror image unturned.
            let axis = (matrix.diagonal() / scale).min_position();
            scale[axis] *= -1.0;
        }
        let turn = matrix * DMat3::from_diagonal(scale.recip());
        let is_square = scale.abs().min_element() > ROUNDING
            && (turn.transpose() * turn).abs_diff_eq(DMat3::IDENTITY, ROUNDING);
        let (stretch, rotation) = if is_square {
            let rotation = DQuat::from_mat3(&turn).as_quat().into();
            (DMat3::from_diagonal(scale), rotation)
        } else {
            (matrix, Rotation3::IDENTITY)
        };
        Self { stretch, rotation, position: transform.translation }
    }

    fn scale(&self) -> Option<DVec3> {
        let scale = self.stretch.diagonal();
        let is_plain = self.stretch == DMat3::from_diagonal(scale);
        (is_plain && scale.abs().min_element() > ROUNDING).then_some(scale)
    }

    fn even_scale(&self) -> Option<f64> {
        let scale = self.scale()?.abs();
        let most = scale.max_element();
        (most - scale.min_element() <= ROUNDING * most).then_some(most)
    }

    fn place(&self, shape: Shape3) -> Placed3 {
        Placed3 { shape, position: self.position.as_vec3(), rotation: self.rotation }
    }
}

/// A mesh, what is made from it, which of its triangles count, and the bits of a stretch.
type Recipe = (usize, Form, Selection, [u32; 9]);

pub(super) struct Shapes<'a> {
    scene: &'a Scene,
    offset: DVec3,
    /// The scene's materials after an empty name, so that tag 0 means none.
    material_names: Arc<[String]>,
    /// `None` in these two stands for something with no area.
    meshes: BTreeMap<Recipe, Option<Mesh>>,
    solids: BTreeMap<Recipe, Option<Shape3>>,
    volumes: Volumes,
    triangles: Budget,
}

impl<'a> Shapes<'a> {
    pub fn new(scene: &'a Scene, offset: DVec3) -> Self {
        let names = scene.materials.iter().cloned();
        Self {
            scene,
            offset,
            material_names: [String::new()].into_iter().chain(names).collect(),
            meshes: BTreeMap::new(),
            solids: BTreeMap::new(),
            volumes: Volumes::default(),
            triangles: Budget::new(MAX_TRIANGLES, "triangles, with copies that cannot be shared"),
        }
    }

    /// `None` if the geometry has no area.
    pub fn place(&mut self, geometry: &Geometry<'_>) -> Result<Option<Placed3>> {
        let mut parts = Vec::new();
        match geometry {
            Geometry::Mesh(instance, form, selection) => {
                let pose = self.pose(&instance.transform);
                let shape = self.of_mesh(instance.mesh, *form, selection, &pose)?;
                parts.extend(shape.map(|shape| pose.place(shape)));
            }
            Geometry::Shapes(shapes, form) => {
                for (node, shape) in shapes {
                    let pose = self.pose(&node.transform);
                    let shape = self.of_physics(shape, *form, &pose)?;
                    parts.extend(shape.map(|shape| pose.place(shape)));
                }
            }
        }
        placing::union(parts).map_err(Error::invalid)
    }

    fn pose(&self, transform: &DAffine3) -> Pose {
        Pose::new(&(DAffine3::from_translation(self.offset) * *transform))
    }

    fn of_physics(&mut self, shape: &Shape, form: Form, pose: &Pose) -> Result<Option<Shape3>> {
        let round = |radius: f64, spine: f64| {
            let radius = radius as f32;
            Shape3::capsule(radius, spine as f32 + 2.0 * radius)
        };
        let points = match (*shape, pose.scale(), pose.even_scale()) {
            (Shape::Convex { mesh }, ..) => return self.of_mesh(mesh, Form::Hull, &None, pose),
            (Shape::Triangles { mesh }, ..) => return self.of_mesh(mesh, form, &None, pose),
            (Shape::Box { size }, Some(scale), _) => {
                let size = (size * scale).abs().as_vec3();
                return Ok(Some(Shape3::cuboid(size.x, size.y, size.z)));
            }
            (Shape::Sphere { radius }, _, Some(scale)) => {
                return Ok(Some(round(radius * scale, 0.0)));
            }
            (Shape::Capsule { height, radii }, _, Some(scale)) if radii[0] == radii[1] => {
                return Ok(Some(round(radii[0] * scale, height * scale)));
            }
            (Shape::Box { size }, ..) => volumes::box_corners(size),
            (Shape::Sphere { radius }, ..) => volumes::round_points(0.0, [radius; 2], true),
            (Shape::Capsule { height, radii }, ..) => volumes::round_points(height, radii, true),
            (Shape::Cylinder { height, radii }, ..) => volumes::round_points(height, radii, false),
        };
        let points = points.into_iter().map(|point| pose.stretch * point);
        self.volumes.hull(points.collect())
    }

    fn of_mesh(
        &mut self,
        mesh: usize,
        form: Form,
        selection: &Selection,
        pose: &Pose,
    ) -> Result<Option<Shape3>> {
        let shared_scale = pose.scale().filter(|_| form == Form::Triangles);
        let stretch = shared_scale.map_or(pose.stretch, |_| DMat3::IDENTITY);
        let bits = stretch.to_cols_array().map(|n| (n as f32 + 0.0).to_bits());
        let recipe = (mesh, form, selection.clone(), bits);
        if !self.meshes.contains_key(&recipe) && !self.solids.contains_key(&recipe) {
            self.make(recipe.clone(), stretch)?;
        }
        Ok(match self.meshes.get(&recipe) {
            Some(Some(mesh)) => {
                let scale = shared_scale.unwrap_or(DVec3::ONE).as_vec3();
                Some(mesh.scaled(scale).map_err(Error::invalid)?.into())
            }
            Some(None) => None,
            None => self.solids[&recipe].clone(),
        })
    }

    fn make(&mut self, recipe: Recipe, stretch: DMat3) -> Result<()> {
        let source = &self.scene.meshes[recipe.0];
        self.triangles.spend(source.triangles.len())?;
        let positions: Vec<_> = source.positions.iter().map(|&p| stretch * p).collect();
        let is_mirrored = stretch.determinant() < 0.0;
        let counts =
            |material| (recipe.2.as_ref()).is_none_or(|s| s.binary_search(material).is_ok());
        let triangles = source.triangles.iter().zip(&source.materials);
        let triangles: Vec<_> = (triangles.map(|(&[a, b, c], material)| match is_mirrored {
            // Collapsed rather than removed, so that hits give the file's own triangle numbers.
            _ if !counts(material) => [a; 3],
            true => [a, c, b],
            false => [a, b, c],
        }))
        .collect();

        if recipe.1 == Form::Triangles {
            let mesh = self.mesh(source, &positions, &triangles)?;
            self.meshes.insert(recipe, mesh);
        } else {
            let solid = self.volumes.fit(recipe.1, &positions, &triangles)?;
            self.solids.insert(recipe, solid);
        }
        Ok(())
    }

    fn mesh(
        &self,
        source: &scene::Mesh,
        positions: &[DVec3],
        triangles: &[[u32; 3]],
    ) -> Result<Option<Mesh>> {
        let vertices: Vec<_> = positions.iter().map(|p| p.as_vec3()).collect();
        let mesh = match Mesh::new(&vertices, triangles) {
            // No triangle has an area.
            Err(surefoot::Error::Invalid(_)) => return Ok(None),
            Ok(mesh) if source.materials.iter().any(Option::is_some) => {
                let tag = |material: &Option<u32>| material.map_or(0, |index| index + 1);
                let tags: Vec<_> = source.materials.iter().map(tag).collect();
                mesh.with_materials(&tags, self.material_names.clone())
            }
            other => other,
        };
        mesh.map(Some).map_err(Error::invalid)
    }
}
