//! Turns a level's description into colliders.

use std::collections::BTreeSet;
use std::sync::Arc;

use glam::Vec3;
use surefoot::{Collider3, ColliderId, World3};

use super::Level3;
use super::shapes::Shapes;
use crate::error::list;
use crate::formats3d::quoted;
use crate::{Error, ErrorKind, Result, Role, placing};

impl Level3 {
    /// A new world that holds the level. It is an error if nothing in the level is solid.
    pub fn world(&self) -> Result<World3> {
        placing::world(self.playable_colliders(Vec3::ZERO)?, &self.model.file)
    }

    /// Adds the level to `world` with its origin at `offset`, and returns the new colliders, by which
    /// it can be removed again. An error leaves the world as it was.
    pub fn add_to(&self, world: &mut World3, offset: impl Into<Vec3>) -> Result<Vec<ColliderId>> {
        let colliders = self.playable_colliders(offset.into())?;
        placing::add(colliders, world, &self.model.file)
    }

    /// The level's colliders with its origin at `offset`, for a game that adjusts them before it
    /// inserts them, or whose level has only zones.
    pub fn colliders(&self, offset: impl Into<Vec3>) -> Result<Vec<Collider3>> {
        Ok(self.build(offset.into())?.0)
    }

    fn playable_colliders(&self, offset: Vec3) -> Result<Vec<Collider3>> {
        match self.build(offset)? {
            (colliders, true) => Ok(colliders),
            _ => Err(self.nothing_solid()),
        }
    }

    fn nothing_solid(&self) -> Error {
        let model = self.collision.as_ref().unwrap_or(&self.model);
        let scene = &model.scene;
        let filled = scene.nodes.iter().filter(|node| !node.is_empty());
        let names: BTreeSet<_> = filled.map(|node| node.name.clone()).collect();
        let advice = if scene.meshes.iter().all(|mesh| mesh.triangles.is_empty()) {
            "It has no triangles: export it with its meshes as faces, in the default scene".into()
        } else {
            format!(
                "End a mesh's name with -col, or choose some with a rule such as --solid name:NAME \
                 or --solid material:NAME (in code, Rules::with). Nodes: {}. Materials: {}",
                list(names.into_iter()),
                list(scene.materials.iter().cloned()),
            )
        };
        let cause = format!("nothing in the level is solid. {advice}");
        Error::new(ErrorKind::NotInLevel, cause).in_file(&model.file)
    }

    /// The colliders, and whether any of them blocks.
    fn build(&self, offset: Vec3) -> Result<(Vec<Collider3>, bool)> {
        let (mut colliders, mut blocks) = (Vec::new(), false);
        for (model, pieces) in self.plan() {
            let scene = &model.scene;
            let mut shapes = Shapes::new(scene, offset.as_dvec3());
            // A node with no name goes by that of the node above it.
            let labels = scene.inherited(|node| {
                let is_labelled = !node.name.is_empty() || !node.properties.is_empty();
                is_labelled.then(|| Arc::new(node.label()))
            });
            for piece in pieces {
                let role = piece.decision.role;
                if role == Role::Ignored {
                    continue;
                }
                let placed = shapes.place(&piece.geometry).map_err(|error| {
                    let node = quoted(&scene.nodes[piece.node].name);
                    error.at(format_args!("node {node}")).in_file(&model.file)
                })?;
                if let Some(placed) = placed {
                    let label = labels[piece.node].clone().unwrap_or_default();
                    let collider = Collider3::from(placed).key(piece.key).label(label);
                    colliders.push(placing::with_role(collider, role));
                    blocks |= role.blocks();
                }
            }
        }
        Ok((colliders, blocks))
    }
}
