//! The digests of hulls and meshes.

use super::Mesh;
use super::hull::Polyhedron;
use super::mesh::{Leaves, Tree};
use super::packet::Packet;
use crate::digest::{Digest, Digested, unordered};

impl Digested for Polyhedron {
    fn digest(&self) -> u64 {
        self.memo.get(|digest| _ = digest.vectors(&self.points))
    }
}

impl Digested for Tree {
    fn digest(&self) -> u64 {
        self.memo.get(|digest| match &self.leaves {
            // In no order, since that is the tree's.
            Leaves::Stored(packets) => {
                let each = packets.iter().flat_map(Packet::each).map(|(index, corners)| {
                    Digest::of(|digest| _ = digest.u32(index).vectors(&corners))
                });
                digest.count(self.triangle_count).u64(unordered(each));
            }
            Leaves::Grid(grid) => {
                digest.count(grid.cells[0]).vector(grid.cell_size);
                grid.heights.iter().for_each(|&height| _ = digest.f32(height));
            }
        })
    }
}

impl Digested for Mesh {
    fn digest(&self) -> u64 {
        let look = &*self.look;
        let materials = look.materials_memo.get(|digest| {
            digest.count(look.materials.len());
            look.materials.iter().for_each(|material| _ = digest.bytes(material.to_le_bytes()));
            for name in look.names.iter() {
                name.bytes().fold(digest.count(name.len()), |digest, byte| digest.bytes([byte]));
            }
        });
        Digest::of(|digest| {
            digest.u64(self.tree.digest()).vector(look.scale).u64(materials);
            for (_, material) in look.is_off.iter().zip(0..).filter(|(is_off, _)| **is_off) {
                digest.u32(material);
            }
        })
    }
}
