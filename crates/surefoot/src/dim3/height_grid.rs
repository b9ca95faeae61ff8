//! The heights of a height field, and the triangles that they stand for.

use glam::{Vec2, Vec3};

use super::packet::Packet;

#[derive(Debug)]
pub struct HeightGrid {
    pub heights: Box<[f32]>,
    /// The number of cells along x and along z.
    pub cells: [usize; 2],
    pub cell_size: Vec2,
}

impl HeightGrid {
    pub fn leaf_count(&self) -> usize {
        self.leaves_across() * self.cells[1].div_ceil(2)
    }

    fn leaves_across(&self) -> usize {
        self.cells[0].div_ceil(2)
    }

    pub fn triangles(&self, leaf: usize) -> impl Iterator<Item = (u32, [Vec3; 3])> {
        let (left, top) = (leaf % self.leaves_across() * 2, leaf / self.leaves_across() * 2);
        let cells = [(left, top), (left + 1, top), (left, top + 1), (left + 1, top + 1)];
        cells.into_iter().filter(|&(x, z)| x < self.cells[0] && z < self.cells[1]).flat_map(
            |(x, z)| {
                let [a, b, c, d] =
                    [(x, z), (x, z + 1), (x + 1, z + 1), (x + 1, z)].map(|(x, z)| {
                        Vec3::new(
                            x as f32 * self.cell_size.x,
                            self.heights[z * (self.cells[0] + 1) + x],
                            z as f32 * self.cell_size.y,
                        )
                    });
                let first = 2 * (z * self.cells[0] + x) as u32;
                [(first, [a, b, c]), (first + 1, [a, c, d])]
            },
        )
    }

    #[cold]
    pub fn packet<'a>(&self, leaf: usize, spare: &'a mut Option<Packet>) -> &'a Packet {
        spare.insert(Packet::of(self.triangles(leaf)))
    }
}
