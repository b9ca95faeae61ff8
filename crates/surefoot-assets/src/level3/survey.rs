//! What a level holds, and what the rules make of it.

use super::conventions::Form;
use super::plan::Geometry;
use super::{Level3, Model};
use crate::Role;
use crate::scene::{Node, Scene, Shape};

/// What becomes of a node's geometry, or of a share of it, from [`Level3::survey`].
#[derive(Clone, Debug)]
pub struct NodeSurvey<'a> {
    /// The file that the node is in.
    pub model: &'a Model,
    /// The node.
    pub node: &'a Node,
    /// What it becomes.
    pub role: Role,
    /// The rule or marking that decided, in words.
    pub reason: String,
    /// The kind of shape, in a word, such as `mesh`, `hull` or `box`.
    pub shape: &'static str,
    /// The triangles that the shape is made from.
    pub triangles: usize,
}

impl Level3 {
    /// Says what each placed mesh and each physics shape becomes, and why. A mesh that rules divide
    /// by material has an entry for each share. This works for any level that loads.
    pub fn survey(&self) -> Vec<NodeSurvey<'_>> {
        let mut surveys = Vec::new();
        for (model, pieces) in self.plan() {
            surveys.extend(pieces.iter().map(|piece| NodeSurvey {
                model,
                node: &model.scene.nodes[piece.node],
                role: piece.decision.role,
                reason: piece.decision.reason.to_string(),
                shape: shape_name(&piece.geometry),
                triangles: triangles(&model.scene, &piece.geometry),
            }));
        }
        surveys
    }
}

fn shape_name(geometry: &Geometry<'_>) -> &'static str {
    match geometry {
        Geometry::Mesh(_, Form::Triangles, _) => "mesh",
        Geometry::Mesh(_, Form::Hull | Form::Hulls, _) => "hull",
        Geometry::Mesh(_, Form::Sphere, _) => "sphere",
        Geometry::Mesh(_, Form::Capsule, _) => "capsule",
        Geometry::Shapes(shapes, _) => match shapes[..] {
            [(_, Shape::Box { .. })] => "box",
            [(_, Shape::Sphere { .. })] => "sphere",
            [(_, Shape::Capsule { .. })] => "capsule",
            [(_, Shape::Cylinder { .. })] => "cylinder",
            [(_, Shape::Convex { .. })] => "hull",
            [(_, Shape::Triangles { .. })] => "mesh",
            _ => "compound",
        },
    }
}

fn triangles(scene: &Scene, geometry: &Geometry<'_>) -> usize {
    let in_mesh = |mesh: usize| scene.meshes[mesh].triangles.len();
    match geometry {
        Geometry::Mesh(instance, _, None) => in_mesh(instance.mesh),
        Geometry::Mesh(instance, _, Some(selection)) => {
            let materials = scene.meshes[instance.mesh].materials.iter();
            materials.filter(|m| selection.binary_search(m).is_ok()).count()
        }
        Geometry::Shapes(shapes, _) => shapes.iter().filter_map(|s| s.1.mesh()).map(in_mesh).sum(),
    }
}
