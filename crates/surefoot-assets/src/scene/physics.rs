//! Bodies, shapes and triggers, as `OMI_physics_body` and `OMI_physics_shape` describe them.

use glam::DVec3;

/// A node's part in physics. All fields are `None` for an ordinary node.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Physics {
    /// Makes the node a body, which owns the colliders on it and below it.
    pub motion: Option<Motion>,
    /// A solid shape. With no body on or above the node, it is static.
    pub collider: Option<Shape>,
    /// A volume that detects, but does not block.
    pub trigger: Option<Trigger>,
}

/// How a body moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    /// Never.
    Static,
    /// As the game or an animation says.
    Kinematic,
    /// As forces say.
    Dynamic,
}

/// A volume that detects, but does not block.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Trigger {
    /// The node's own volume.
    pub shape: Option<Shape>,
    /// Other nodes, as indices into [`Scene::nodes`](super::Scene::nodes), whose triggers are
    /// parts of this one.
    pub parts: Vec<usize>,
}

/// A shape in its node's space. Those given by sizes are centred on the origin.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    /// A box along the node's axes.
    Box {
        /// Whole edge lengths.
        size: DVec3,
    },
    /// A ball.
    Sphere {
        /// Half its width.
        radius: f64,
    },
    /// The hull of two balls on the y axis.
    Capsule {
        /// The distance between the balls' centres.
        height: f64,
        /// Of the lower ball, then the upper.
        radii: [f64; 2],
    },
    /// The hull of two discs round the y axis.
    Cylinder {
        /// The distance between the discs.
        height: f64,
        /// Of the lower disc, then the upper.
        radii: [f64; 2],
    },
    /// The convex hull of a mesh's vertices.
    Convex {
        /// An index into [`Scene::meshes`](super::Scene::meshes).
        mesh: usize,
    },
    /// A mesh's triangles.
    Triangles {
        /// An index into [`Scene::meshes`](super::Scene::meshes).
        mesh: usize,
    },
}

impl Shape {
    /// The mesh that the shape is made from, if any.
    pub fn mesh(&self) -> Option<usize> {
        match *self {
            Self::Convex { mesh } | Self::Triangles { mesh } => Some(mesh),
            _ => None,
        }
    }

    /// Multiplies the shape's own sizes. A mesh is scaled where it is stored.
    pub(crate) fn scale(&mut self, factor: f64) {
        match self {
            Self::Box { size } => *size *= factor,
            Self::Sphere { radius } => *radius *= factor,
            Self::Capsule { height, radii } | Self::Cylinder { height, radii } => {
                *height *= factor;
                *radii = radii.map(|radius| radius * factor);
            }
            Self::Convex { .. } | Self::Triangles { .. } => {}
        }
    }
}

impl Physics {
    pub(crate) fn shapes_mut(&mut self) -> impl Iterator<Item = &mut Shape> {
        let trigger = self.trigger.iter_mut().flat_map(|t| &mut t.shape);
        self.collider.iter_mut().chain(trigger)
    }
}
