//! A grid that finds the boxes near a small one in a single SIMD test.
//!
//! It is quick to fill and is not kept up to date: it serves one long run of searches.

use fearless_simd::prelude::*;

use super::buckets::Ruler;

use super::node::{Lane, Node};
use super::search::overlapping;
use super::{Entry, Owner};
use crate::Space;
use crate::math::Bounds;
use crate::simd::{LANES, prefetch, set_bits};

/// More cells cost more to fill, and fewer are more often crowded.
const CELLS_A_BOX: usize = 2;

#[derive(Clone, Debug, Default)]
pub struct Grid<V: Space> {
    rulers: Vec<Ruler>,
    /// The size of the largest box that can be looked up.
    reach: V,
    /// The boxes that a search whose low corner is in the cell may overlap. The last cell stands
    /// for any search that is too large.
    cells: Vec<Node<V>>,
    counts: Vec<u32>,
    homes: Vec<u32>,
    /// The lanes that each search met, eight searches to a word.
    met: Vec<[u8; 8]>,
}

impl<V: Space> Grid<V> {
    /// What a search finds if it is too large or its cell too crowded: it needs other means.
    const UNKNOWN: u32 = u32::MAX - 1;

    /// `sizes` is a sample of the sizes of the boxes that will be looked up.
    pub fn fill(&mut self, boxes: &[Entry<V, impl Owner>], sizes: impl Iterator<Item = V>) {
        let all = Bounds::enclosing(boxes.iter().map(|entry| entry.bounds));
        let mean =
            boxes.iter().fold(V::ZERO, |sum, entry| sum + entry.bounds.size()) / boxes.len() as f32;
        // Cells of the boxes' own proportions, as small as their number allows.
        let mut wanted =
            V::from_fn(|axis| (2.0 * all.size()[axis] / mean[axis].max(1e-20)).clamp(1.0, 1e5));
        while (0..V::AXES).map(|axis| wanted[axis] as usize).product::<usize>()
            > CELLS_A_BOX * boxes.len() + 16
        {
            wanted = (wanted * 0.9).max(V::splat(1.0));
        }
        self.rulers.clear();
        self.rulers.extend(
            (0..V::AXES)
                .map(|axis| Ruler::new(all.min[axis], all.max[axis], wanted[axis] as usize)),
        );
        let cell_size = V::from_fn(|axis| all.size()[axis] / wanted[axis]);
        let usual =
            sizes.filter(|size| V::all(|axis| size[axis] <= cell_size[axis])).fold(V::ZERO, V::max);
        self.reach = usual * 1.25 + cell_size * 0.01;

        let count = self.rulers.iter().map(Ruler::divisions).product::<usize>();
        let everywhere = Bounds { min: V::splat(f32::NEG_INFINITY), max: V::splat(f32::INFINITY) };
        let unknown =
            Node::of(&[Lane { bounds: everywhere, layers: u32::MAX, child: Self::UNKNOWN }]);
        self.cells.clear();
        self.cells.resize(count, Node::of(&[]));
        self.cells.push(unknown);
        self.counts.clear();
        self.counts.resize(count, 0);
        for (&Entry { bounds, .. }, child) in boxes.iter().zip(0..) {
            let reached = Bounds { min: bounds.min - self.reach * 1.001, ..bounds }.loosened();
            let range = |axis: usize| {
                self.rulers.get(axis).map_or(0..1, |ruler| {
                    ruler.division(reached.min[axis]) as usize
                        ..ruler.division(reached.max[axis]) as usize + 1
                })
            };
            for z in range(2) {
                for y in range(1) {
                    for cell in range(0).map(|x| {
                        x + self.rulers[0].divisions() * (y + self.rulers[1].divisions() * z)
                    }) {
                        match self.counts[cell] as usize {
                            lane if lane < LANES => self.cells[cell]
                                .set(lane, &Lane { bounds, layers: u32::MAX, child }),
                            LANES => self.cells[cell] = unknown,
                            _ => {}
                        }
                        self.counts[cell] += 1;
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn home(&self, rulers: &V::PerAxis<Ruler>, bounds: &Bounds<V>) -> u32 {
        let cell = (0..V::AXES).rev().fold(0, |cell: u32, axis| {
            cell * rulers[axis].divisions() as u32 + rulers[axis].division(bounds.min[axis])
        });
        if V::all(|axis| bounds.size()[axis] <= self.reach[axis]) {
            cell
        } else {
            self.counts.len() as u32
        }
    }

    /// Calls `visit` with the index of each search and that of each box that it overlaps, or with
    /// one past any box if that is unknown.
    #[inline(always)]
    pub fn for_each_overlap<S: Simd>(
        &mut self,
        simd: S,
        searches: &[Bounds<V>],
        mut visit: impl FnMut(usize, usize),
    ) {
        let rulers = V::per_axis(|axis| self.rulers[axis]);
        let mut homes = std::mem::take(&mut self.homes);
        homes.resize(searches.len(), 0);
        for (home, bounds) in homes.iter_mut().zip(searches) {
            *home = self.home(&rulers, bounds);
            let cell = &self.cells[*home as usize];
            cell.corners.iter().for_each(|corner| prefetch(corner));
        }
        let cells = &self.cells[..];
        self.met.clear();
        self.met.resize(searches.len().div_ceil(8), [0; 8]);
        for ((met, &home), bounds) in
            self.met.as_flattened_mut().iter_mut().zip(&homes).zip(searches)
        {
            *met = overlapping(simd, &cells[home as usize], bounds).to_bitmask() as u8;
            prefetch(&cells[home as usize].children);
        }
        for (word, &met) in self.met.iter().enumerate() {
            for bit in set_bits(u64::from_le_bytes(met)) {
                let search = word * 8 + bit / LANES;
                visit(search, cells[homes[search] as usize].children[bit % LANES] as usize);
            }
        }
        self.homes = homes;
    }

    /// The boxes that one search overlaps, unless that is unknown.
    #[inline]
    pub fn near<'a>(&'a self, bounds: &'a Bounds<V>) -> Option<impl Iterator<Item = usize>> {
        let cell = &self.cells[self.home(&V::per_axis(|axis| self.rulers[axis]), bounds) as usize];
        let met = (0..LANES)
            .map(|lane| u32::from(cell.get(lane).bounds.overlaps(bounds)) << lane)
            .sum::<u32>();
        (cell.children[0] != Self::UNKNOWN)
            .then(|| set_bits(met).map(|lane| cell.children[lane % LANES] as usize))
    }
}
