//! What a 3D file holds, in one form for every format.
//!
//! A [`Scene`] is plain data: nothing in it is yet chosen as solid, welded or cleaned.
//!
//! | Format | Feature | Conversion to right-handed, y-up axes |
//! |---|---|---|
//! | glTF, GLB | `gltf` | none |
//! | OBJ | `obj` | none |
//! | DirectX .x | `x` | (x, y, z) becomes (x, y, -z), and the winding is reversed |
//! | .3ds | `3ds` | (x, y, z) becomes (x, z, -y) |
//! | FBX | `fbx`, not a default | from the axes that the file states; its unit becomes metres |
//!
//! Animation, points and lines are ignored. Images and `.mtl` files are never opened.

mod physics;
mod summary;

use std::collections::BTreeMap;

use glam::{DAffine3, DVec3};
use surefoot::Value;

pub use crate::formats3d::{Format, Options};
pub use physics::{Motion, Physics, Shape, Trigger};
pub use summary::Summary;

/// Custom properties.
pub type Properties = BTreeMap<String, Value>;

/// The contents of a 3D file. In a loaded scene every index is in range and every number finite.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scene {
    /// Every node. A parent comes before its children.
    pub nodes: Vec<Node>,
    /// The meshes that nodes place or use as a [`Shape`].
    pub meshes: Vec<Mesh>,
    /// The distinct names of materials.
    pub materials: Vec<String>,
}

/// An object, a group or an empty.
#[derive(Clone, Debug, PartialEq)]
pub struct Node {
    /// The name from the editor. It may be empty, and need not be unique.
    pub name: String,
    /// An index into [`Scene::nodes`].
    pub parent: Option<usize>,
    /// From the node's space to the world's. It may scale, shear or mirror.
    pub transform: DAffine3,
    /// The meshes that the node shows: none for a group or an empty, and usually one otherwise.
    pub instances: Vec<Instance>,
    /// False if the file hides the node from the game. The hidden flag of .3ds is only the state
    /// of the editor's viewport, so it does not count.
    pub visible: bool,
    /// glTF's `extras`, or FBX's user properties.
    pub properties: Properties,
    /// What the OMI physics extensions of glTF say about the node.
    pub physics: Physics,
}

impl Default for Node {
    fn default() -> Self {
        Self {
            name: String::new(),
            parent: None,
            transform: DAffine3::IDENTITY,
            instances: Vec::new(),
            visible: true,
            properties: Properties::default(),
            physics: Physics::default(),
        }
    }
}

/// One placement of a mesh.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Instance {
    /// An index into [`Scene::meshes`].
    pub mesh: usize,
    /// From the mesh's space to the world's. It differs from the node's transform by a pivot or an
    /// offset for each copy, where the file has one.
    pub transform: DAffine3,
}

impl Instance {
    /// Whether the transform mirrors, which turns the mesh's front faces clockwise.
    pub fn is_mirrored(&self) -> bool {
        self.transform.matrix3.determinant() < 0.0
    }
}

/// Triangles, which any number of nodes may share.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mesh {
    /// The mesh's own name, where the format has one.
    pub name: String,
    /// The vertices that the triangles use.
    pub positions: Vec<DVec3>,
    /// Indices into `positions`, counter-clockwise from the front. A face with n corners gives
    /// n - 2 triangles, of which some may have no area.
    pub triangles: Vec<[u32; 3]>,
    /// For each triangle, an index into [`Scene::materials`], if its material has a name.
    pub materials: Vec<Option<u32>>,
}

impl Scene {
    /// Every placement of a mesh, hidden or not, in the order of the nodes.
    pub fn instances(&self) -> impl Iterator<Item = &Instance> {
        self.nodes.iter().flat_map(|node| &node.instances)
    }

    /// The triangles of one instance in world space, in the mesh's order. They are
    /// counter-clockwise from the front even if the instance is mirrored.
    ///
    /// # Panics
    ///
    /// If the instance's mesh is not in this scene.
    pub fn triangles(&self, instance: &Instance) -> impl Iterator<Item = [DVec3; 3]> + use<'_> {
        let (mesh, transform) = (&self.meshes[instance.mesh], instance.transform);
        let mirrored = instance.is_mirrored();
        let place = move |index: u32| transform.transform_point3(mesh.positions[index as usize]);
        mesh.triangles.iter().map(move |&[a, b, c]| {
            let (b, c) = if mirrored { (c, b) } else { (b, c) };
            [place(a), place(b), place(c)]
        })
    }
}
