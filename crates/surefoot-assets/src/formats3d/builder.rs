//! Collects a scene, and holds it to the limits as it grows.

use std::collections::BTreeMap;

use glam::DAffine3;

use super::polygon::Triangulator;
use super::quoted;
use super::space::MAX_MAGNITUDE;
use super::vertices::Vertices;
use crate::budget::Budget;
use crate::limits::{
    MAX_INSTANCES, MAX_MATERIALS, MAX_NODES, MAX_PLACED_TRIANGLES, MAX_TRIANGLES,
    MAX_UNPACKED_BYTES, MAX_VERTICES,
};
use crate::scene::{Instance, Mesh, Node, Scene};
use crate::{Error, Result};

impl Budget {
    pub(super) fn vertices() -> Self {
        Self::new(MAX_VERTICES, "vertices")
    }

    pub(super) fn triangles() -> Self {
        Self::new(MAX_TRIANGLES, "triangles")
    }

    pub(super) fn unpacked_bytes() -> Self {
        Self::new(MAX_UNPACKED_BYTES, "bytes once unpacked")
    }
}

/// A scene in the file's own axes and units.
pub(super) struct SceneBuilder {
    scene: Scene,
    material_by_name: BTreeMap<String, u32>,
    triangulator: Triangulator,
    triangles: Budget,
    vertices: Budget,
    materials: Budget,
    nodes: Budget,
    instances: Budget,
    placed_triangles: Budget,
    /// A node that is placed many times has its name copied each time.
    name_bytes: Budget,
}

impl Default for SceneBuilder {
    fn default() -> Self {
        Self {
            scene: Scene::default(),
            material_by_name: BTreeMap::new(),
            triangulator: Triangulator::default(),
            triangles: Budget::triangles(),
            vertices: Budget::vertices(),
            materials: Budget::new(MAX_MATERIALS, "materials"),
            nodes: Budget::new(MAX_NODES, "nodes"),
            instances: Budget::new(MAX_INSTANCES, "mesh instances"),
            placed_triangles: Budget::new(MAX_PLACED_TRIANGLES, "triangles over all instances"),
            name_bytes: Budget::unpacked_bytes(),
        }
    }
}

impl SceneBuilder {
    /// The index of the material with this name, or none for an empty name.
    pub fn material(&mut self, name: &str) -> Result<Option<u32>> {
        if !name.is_empty() && !self.material_by_name.contains_key(name) {
            self.materials.spend(1)?;
            let index = self.scene.materials.len() as u32;
            self.material_by_name.insert(name.to_owned(), index);
            self.scene.materials.push(name.to_owned());
        }
        Ok(self.material_by_name.get(name).copied())
    }

    /// Starts an empty mesh, and returns its index.
    pub fn add_mesh(&mut self, name: &str) -> usize {
        self.scene.meshes.push(Mesh { name: name.to_owned(), ..Mesh::default() });
        self.scene.meshes.len() - 1
    }

    /// Adds a face whose corners are indices into `vertices`. Points and lines are dropped. Add a
    /// mesh's faces together, or the vertices that they share may be stored twice.
    pub fn add_face(
        &mut self,
        mesh: usize,
        vertices: &mut Vertices,
        corners: &[u32],
        material: Option<u32>,
    ) -> Result<()> {
        vertices.check(corners)?;
        self.triangles.spend(corners.len().saturating_sub(2))?;
        let target = &mut self.scene.meshes[mesh];
        let stored = target.positions.len();
        for triangle in self.triangulator.cut(corners, vertices.positions())? {
            let triangle = triangle.map(|i| vertices.copy_to(i, mesh, &mut target.positions));
            target.triangles.push(triangle);
            target.materials.push(material);
        }
        self.vertices.spend(target.positions.len() - stored)
    }

    /// Adds a node whose transform is relative to its parent, and returns its index.
    pub fn add_node(&mut self, mut node: Node) -> Result<usize> {
        if let Some(parent) = node.parent {
            node.transform = self.scene.nodes[parent].transform * node.transform;
        }
        self.add_world_node(node)
    }

    /// Adds a node whose transform is already in world space, and returns its index.
    pub fn add_world_node(&mut self, mut node: Node) -> Result<usize> {
        self.nodes.spend(1)?;
        self.name_bytes.spend(node.name.len())?;
        check_transform(&node.transform, &node.name)?;
        for mesh in node.physics.shapes_mut().filter_map(|shape| shape.mesh()) {
            self.count_placement(mesh)?;
        }
        self.scene.nodes.push(node);
        Ok(self.scene.nodes.len() - 1)
    }

    /// Shows a mesh at a node. `offset` goes from the mesh's space to the node's.
    pub fn place(&mut self, node: usize, mesh: usize, offset: DAffine3) -> Result<()> {
        self.place_at(node, mesh, self.scene.nodes[node].transform * offset)
    }

    /// The same, with a `transform` from the mesh's space to the world's.
    pub fn place_at(&mut self, node: usize, mesh: usize, transform: DAffine3) -> Result<()> {
        self.count_placement(mesh)?;
        let node = &mut self.scene.nodes[node];
        check_transform(&transform, &node.name)?;
        if node.instances.is_empty() {
            node.instances.reserve_exact(1);
        }
        node.instances.push(Instance { mesh, transform });
        Ok(())
    }

    fn count_placement(&mut self, mesh: usize) -> Result<()> {
        self.instances.spend(1)?;
        let triangles = self.scene.meshes[mesh].triangles.len();
        self.placed_triangles.spend(triangles)
    }

    pub fn node(&self, index: usize) -> &Node {
        &self.scene.nodes[index]
    }

    pub fn finish(self) -> Scene {
        self.scene
    }
}

fn check_transform(transform: &DAffine3, node: &str) -> Result<()> {
    let numbers = transform.to_cols_array();
    match numbers.iter().find(|n| n.is_nan() || n.abs() > MAX_MAGNITUDE) {
        Some(number) => Err(Error::invalid(format_args!(
            "the transform of {} holds {number:e}, which is not a usable number",
            quoted(node)
        ))),
        None => Ok(()),
    }
}
