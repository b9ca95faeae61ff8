//! The shape that a mesh has before any animation: its morph targets at their default weights, and
//! the place that its skin gives it.

use glam::{DAffine3, DMat4, DVec3};

use super::buffers::Buffers;
use super::json::{Index, Primitive};
use super::{Reader, accessor, item};
use crate::budget::Budget;
use crate::formats3d::vertices::Vertices;
use crate::{Error, Result};

/// The vertices of a primitive with its morph targets added, or `None` if none has any weight.
pub(super) fn morphed(
    base: &Vertices,
    primitive: &Primitive,
    weights: &[f64],
    buffers: &mut Buffers,
    budget: &mut Budget,
) -> Result<Option<Vertices>> {
    let mut morphed = None;
    for (target, &weight) in primitive.targets.iter().zip(weights) {
        let Some(index) = target.position.filter(|_| weight != 0.0) else { continue };
        let shifts = accessor::read_shifts(buffers, index, base.positions().len(), budget)?;
        let positions = morphed.get_or_insert_with(|| base.positions().to_vec());
        positions.iter_mut().zip(shifts).for_each(|(at, shift): (_, DVec3)| *at += shift * weight);
    }
    morphed.map(Vertices::collect).transpose()
}

impl Reader<'_> {
    /// Where a skin puts a mesh, whose own node then has no say. Its first joint stands for them all,
    /// which is exact in the pose that the mesh was bound in. `None` if that joint is in another scene.
    pub(super) fn skin_transform(&mut self, skin: Index) -> Result<Option<DAffine3>> {
        let skin = item(&self.document.skins, "skin", skin)?;
        let joint = skin.joints.first().ok_or_else(|| Error::invalid("its skin has no joints"))?;
        let Some(joint) = *item(&self.scene_indices, "joint", *joint)? else {
            return Ok(None);
        };
        let matrix = |numbers| DAffine3::from_mat4(DMat4::from_cols_array(&numbers));
        let unbind = match skin.inverse_bind_matrices {
            Some(index) => {
                let meshes = &mut self.meshes;
                accessor::read(&mut meshes.buffers, index, &mut meshes.vertex_budget, matrix)?
            }
            None => Vec::new(),
        };
        Ok(Some(self.builder.node(joint).transform * unbind.first().copied().unwrap_or_default()))
    }
}
