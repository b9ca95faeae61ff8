//! Finds the tiles that a probe meets, straight from the grid.

use glam::{DVec2, IVec2, Vec2, ivec2};

use super::chunks::{Block, CHUNK, CHUNK_BITS, Chunk};
use super::march::{March, whole_numbers};
use super::tiles::{TileId, TileLayer};

use crate::Label;
use crate::index::{Limit, Motion, Probe};
use crate::math::{Bounds, Pose, smaller};
use crate::shape::{Part, Piece};

use crate::tolerance::ULP;

/// A sweep of more cells than this follows its line, instead of taking all that its box covers.
const MAX_SHORT_SWEEP: f64 = 2.0;

impl TileLayer {
    pub(super) fn bounds(&self) -> Bounds<DVec2> {
        self.extent.map_or(Bounds::default(), |(first, last)| Bounds {
            min: first.as_dvec2() * self.cell_size + self.footprint.min,
            max: last.as_dvec2() * self.cell_size + self.footprint.max,
        })
    }

    pub(super) fn label(&self, part: Part) -> Option<&Label> {
        let Part::Cell(cell) = part else { return None };
        self.kind(self.get(cell)?).label.as_deref()
    }

    #[inline(always)]
    pub(super) fn visit<'a>(
        &'a self,
        pose: &Pose<Vec2>,
        probe: &Probe<Vec2>,
        visit: &mut impl FnMut(&Piece<'a, Vec2>),
    ) {
        let Some(extent) = self.extent else { return };
        // Edges are rounded to `f32`, which moves them by no more than this.
        let rounding = ULP * (pose.position.abs().max_element() + 2.0 * self.magnitude);
        let local = Probe { bounds: probe.bounds.padded(rounding), ..*probe }.within(pose);
        let mut visit_tile = always_inlined(
            #[inline(always)]
            |cell, tile| self.visit_tile(cell, tile, pose, probe, visit),
        );
        match local.motion {
            Motion::Along(delta)
                if (delta * self.cells_per_unit).abs().max_element() > MAX_SHORT_SWEEP =>
            {
                self.for_each_along(&local, delta, extent, &mut visit_tile);
            }
            Motion::Outward(distance) => {
                self.for_each_outward(&local, distance, extent, &mut visit_tile)
            }
            _ => self.for_each_in(&local.region(), extent, probe.limit, &mut visit_tile),
        }
    }
}

/// A closure can be given an attribute only where it is an argument.
#[inline(always)]
fn always_inlined<F: FnMut(IVec2, TileId)>(visit: F) -> F {
    visit
}

impl TileLayer {
    #[inline(always)]
    fn visit_tile<'a>(
        &'a self,
        cell: IVec2,
        tile: TileId,
        pose: &Pose<Vec2>,
        probe: &Probe<Vec2>,
        visit: &mut impl FnMut(&Piece<'a, Vec2>),
    ) {
        let kind = self.kind(tile);
        let (part, tag) = (Part::Cell(cell), Some(kind.tag));
        let corner = |cell: IVec2| cell.as_dvec2() * self.cell_size;
        let own = Bounds { min: corner(cell), max: corner(cell + 1) };
        if let Some(shape) = &kind.shape {
            let pose = Pose { position: pose.apply(own.min), ..*pose };
            return shape
                .visit(&pose, &{ *probe }, &mut |piece| visit(&Piece { part, tag, ..*piece }));
        }
        visit(&Piece { convex: super::placed_box(&own, pose), part, tag });
    }

    /// The cell numbers, not yet whole, whose tiles may touch `region`.
    #[inline(always)]
    fn in_cells(&self, region: &Bounds<DVec2>) -> Bounds<DVec2> {
        let to_cells = |corner: DVec2| corner * self.cells_per_unit;
        Bounds {
            min: to_cells(region.min) - (to_cells(self.footprint.max) + ULP),
            max: to_cells(region.max) - (to_cells(self.footprint.min) - ULP),
        }
    }

    #[inline(always)]
    fn for_each_in(
        &self,
        region: &Bounds<DVec2>,
        extent: Block,
        limit: &Limit,
        visit: &mut impl FnMut(IVec2, TileId),
    ) {
        let cells = self.in_cells(region);
        let (left, right) = whole_numbers(cells.min.x, cells.max.x, extent.0.x, extent.1.x);
        let (top, bottom) = whole_numbers(cells.min.y, cells.max.y, extent.0.y, extent.1.y);
        if (left > right) | (top > bottom) {
            return;
        }
        let (first, last) = (ivec2(left, top), ivec2(right, bottom));
        let keys = (first >> CHUNK_BITS, last >> CHUNK_BITS);
        if keys.0 != keys.1 {
            return self.for_each_in_chunks(keys, (first, last), limit, visit);
        }
        if let Some(chunk) = self.chunks.get(keys.0) {
            chunk.for_each_in((first, last), limit, visit);
        }
    }

    #[inline(never)]
    fn for_each_in_chunks(
        &self,
        (first, last): Block,
        cells: Block,
        limit: &Limit,
        visit: &mut impl FnMut(IVec2, TileId),
    ) {
        let mut visit_chunk = |chunk: &Chunk| chunk.for_each_in(cells, limit, visit);
        // A sparse layer may have far fewer chunks than the block has.
        if (last - first + 1).as_i64vec2().element_product() > self.chunks.all().len() as i64 + 4 {
            return self
                .chunks
                .all()
                .iter()
                .filter(|chunk| chunk.key.clamp(first, last) == chunk.key)
                .for_each(visit_chunk);
        }
        for y in first.y..last.y + 1 {
            (first.x..last.x + 1)
                .filter_map(|x| self.chunks.get(ivec2(x, y)))
                .for_each(&mut visit_chunk);
        }
    }

    fn for_each_outward(
        &self,
        probe: &Probe<Vec2>,
        distance: f64,
        extent: Block,
        visit: &mut dyn FnMut(IVec2, TileId),
    ) {
        let mut radius = self.cell_size.min_element();
        loop {
            let needed = distance * probe.limit.get();
            self.for_each_in(
                &probe.bounds.padded(smaller(radius, needed)),
                extent,
                probe.limit,
                &mut &mut *visit,
            );
            if radius >= distance * probe.limit.get() {
                return;
            }
            radius *= 2.0;
        }
    }

    fn for_each_along(
        &self,
        probe: &Probe<Vec2>,
        delta: DVec2,
        extent: Block,
        visit: &mut dyn FnMut(IVec2, TileId),
    ) {
        let cells = March {
            start: self.in_cells(&probe.bounds),
            delta: delta * self.cells_per_unit,
            limit: probe.limit,
        };
        let chunks = cells.coarser(CHUNK_BITS);
        let chunk_extent = (extent.0 >> CHUNK_BITS, extent.1 >> CHUNK_BITS);
        for (chunk_y, window) in chunks.lines(1, chunk_extent, (0.0, 1.0)) {
            for (chunk_x, window) in chunks.lines(0, chunk_extent, window) {
                let Some(chunk) = self.chunks.get(ivec2(chunk_x, chunk_y)) else {
                    continue;
                };
                let origin = ivec2(chunk_x, chunk_y) << CHUNK_BITS;
                let block = (origin, origin + (CHUNK as i32 - 1));
                for (y, window) in cells
                    .lines(1, block, window)
                    .filter(|(y, _)| chunk.rows[*y as usize % CHUNK] != 0)
                {
                    for (x, _) in cells.lines(0, block, window) {
                        if let Some(tile) = chunk.tiles[y as usize % CHUNK][x as usize % CHUNK] {
                            visit(ivec2(x, y), tile);
                        }
                    }
                }
            }
        }
    }
}
