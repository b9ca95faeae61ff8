//! The cells of a tile layer, stored sparsely in square chunks.

use glam::{IVec2, ivec2};
use rustc_hash::FxHashMap;

use super::TileId;
use crate::digest::{Digest, Digested};
use crate::index::Limit;

pub const CHUNK_BITS: i32 = 5;
pub const CHUNK: usize = 1 << CHUNK_BITS;

/// Within a square of this many chunks a side, no lookup needs the hash table.
const SHORT_CUTS: usize = 32;

/// The cells whose bits fit in one word.
const PATCH: IVec2 = ivec2(16, 4);

/// The first and the last of a block of cells, or of chunks.
pub type Block = (IVec2, IVec2);

#[derive(Clone, Debug)]
#[repr(C)]
pub struct Chunk {
    /// Its position, in chunks.
    pub key: IVec2,
    /// A bit for each cell that has a tile.
    pub rows: [u32; CHUNK],
    pub tiles: [[Option<TileId>; CHUNK]; CHUNK],
}

#[derive(Clone, Debug)]
pub struct Chunks {
    list: Vec<Chunk>,
    indices: FxHashMap<IVec2, u32>,
    /// By the low bits of a key, the index of the first chunk that had them.
    short_cuts: Box<[[u32; SHORT_CUTS]; SHORT_CUTS]>,
    /// The sum of a digest of each cell that has a tile.
    digest: u64,
}

impl Default for Chunks {
    fn default() -> Self {
        Self {
            list: Vec::new(),
            indices: FxHashMap::default(),
            short_cuts: Box::new([[u32::MAX; SHORT_CUTS]; SHORT_CUTS]),
            digest: 0,
        }
    }
}

impl Chunks {
    pub fn all(&self) -> &[Chunk] {
        &self.list
    }

    #[inline(always)]
    pub fn get(&self, key: IVec2) -> Option<&Chunk> {
        let likely = self.list.get(
            self.short_cuts[key.y as usize % SHORT_CUTS][key.x as usize % SHORT_CUTS] as usize,
        )?;
        if likely.key == key {
            Some(likely)
        } else {
            self.list.get(*self.indices.get(&key)? as usize)
        }
    }

    pub fn set(&mut self, cell: IVec2, tile: Option<TileId>) {
        let (key, x, y) = (cell >> CHUNK_BITS, cell.x as usize % CHUNK, cell.y as usize % CHUNK);
        if tile.is_none() && self.get(key).is_none() {
            return;
        }
        let index = *self.indices.entry(key).or_insert_with(|| {
            self.list.push(Chunk { key, rows: [0; CHUNK], tiles: [[None; CHUNK]; CHUNK] });
            self.list.len() as u32 - 1
        });
        let short_cut =
            &mut self.short_cuts[key.y as usize % SHORT_CUTS][key.x as usize % SHORT_CUTS];
        *short_cut = index.min(*short_cut);
        let chunk = &mut self.list[index as usize];
        let old = std::mem::replace(&mut chunk.tiles[y][x], tile);
        self.digest =
            self.digest.wrapping_sub(digest_of(cell, old)).wrapping_add(digest_of(cell, tile));
        chunk.rows[y] = chunk.rows[y] & !(1 << x) | u32::from(tile.is_some()) << x;
    }
}

#[inline(always)]
fn digest_of(cell: IVec2, tile: Option<TileId>) -> u64 {
    let Some(TileId(number)) = tile else { return 0 };
    Digest::of(|digest| _ = digest.vector(cell.as_vec2()).bytes(number.get().to_le_bytes()))
}

impl Digested for Chunks {
    fn digest(&self) -> u64 {
        self.digest
    }
}

impl Chunk {
    /// Visits the tiles of a block that are in this chunk.
    #[inline(always)]
    pub fn for_each_in(
        &self,
        (first, last): Block,
        limit: &Limit,
        visit: &mut impl FnMut(IVec2, TileId),
    ) {
        let origin = self.key << CHUNK_BITS;
        let (from, to) = (
            (first - origin).max(IVec2::ZERO),
            (last - origin).min(IVec2::splat(CHUNK as i32 - 1)),
        );
        // A word for each patch of cells, since loops over rows would end unpredictably.
        let mut corner = from;
        while corner.y <= to.y {
            let mut bits = self.patch(corner, to);
            while bits != 0 && !limit.is_stopped() {
                let bit = bits.trailing_zeros();
                bits &= bits - 1;
                let cell =
                    corner + ivec2((bit % PATCH.x as u32) as i32, (bit / PATCH.x as u32) as i32);
                if let Some(tile) = self.tiles[cell.y as usize % CHUNK][cell.x as usize % CHUNK] {
                    visit(origin + cell, tile);
                }
            }
            corner = if corner.x + PATCH.x <= to.x {
                corner + PATCH * IVec2::X
            } else {
                ivec2(from.x, corner.y + PATCH.y)
            };
        }
    }

    /// A bit for each tile in the patch that begins at `first`, as far as `last`.
    #[inline(always)]
    fn patch(&self, first: IVec2, last: IVec2) -> u64 {
        let size = (last - first + 1).min(PATCH);
        let (mut bits, in_row) = (0, (1 << size.x) - 1);
        for y in 0..PATCH.y {
            bits |= u64::from((self.rows[(first.y + y) as usize % CHUNK] >> first.x) & in_row)
                << (y * PATCH.x);
        }
        bits & (u64::MAX >> ((PATCH.y - size.y) * PATCH.x))
    }
}
