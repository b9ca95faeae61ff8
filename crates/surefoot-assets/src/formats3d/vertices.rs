//! A list of vertices that faces index, and that several meshes may draw from.

use glam::DVec3;

use super::out_of_range;
use super::space::MAX_MAGNITUDE;
use crate::{Error, Result};

/// Checked positions. A mesh receives only those that its faces use, so that many small meshes
/// over one large list cost no more than the list.
#[derive(Default)]
pub(super) struct Vertices {
    positions: Vec<DVec3>,
    /// For each vertex, the last mesh that it was copied to, and its index there.
    copies: Vec<Option<(u32, u32)>>,
}

impl Vertices {
    pub fn push(&mut self, position: DVec3) -> Result<()> {
        if !position.abs().cmple(DVec3::splat(MAX_MAGNITUDE)).all() {
            return Err(Error::invalid(format_args!(
                "a vertex is at {:?}, which is not a usable position",
                position.to_array()
            )));
        }
        self.positions.push(position);
        self.copies.push(None);
        Ok(())
    }

    /// For formats with no lines to name: an error's place is the vertex's index.
    pub fn collect(positions: impl IntoIterator<Item = DVec3>) -> Result<Self> {
        let mut vertices = Self::default();
        for (index, position) in positions.into_iter().enumerate() {
            let pushed = vertices.push(position);
            pushed.map_err(|error| error.at(format_args!("vertex {index}")))?;
        }
        Ok(vertices)
    }

    pub fn positions(&self) -> &[DVec3] {
        &self.positions
    }

    pub fn check(&self, indices: &[u32]) -> Result<()> {
        let count = self.positions.len();
        match indices.iter().find(|&&index| index as usize >= count) {
            Some(index) => Err(out_of_range("vertex", index, count)),
            None => Ok(()),
        }
    }

    /// The index that a vertex has among the `positions` of `mesh`, which gain it if they lack it.
    pub fn copy_to(&mut self, vertex: u32, mesh: usize, positions: &mut Vec<DVec3>) -> u32 {
        let copy = &mut self.copies[vertex as usize];
        match *copy {
            Some((owner, index)) if owner as usize == mesh => index,
            _ => {
                let index = positions.len() as u32;
                positions.push(self.positions[vertex as usize]);
                *copy = Some((mesh as u32, index));
                index
            }
        }
    }
}
