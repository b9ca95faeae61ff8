//! A set of cells as a zone: a compound of boxes, whose edges are exactly the grid's borders.

use super::CellGrid;
use crate::error::{check_count, check_vector};
use crate::limits::MAX_ZONE_CELLS;
use crate::math::{Vector, round_towards};
use crate::shape::Compound;
use crate::{Bounds, Collider, Error, Result, Space};

/// The first index on each axis, and the one after the last.
type Run = [[i32; 2]; 3];

impl<V: Space> CellGrid<V> {
    /// One zone made of these cells, in any order, ready to be given a label and inserted.
    pub fn zone(&self, cells: impl IntoIterator<Item = impl Into<V::Cell>>) -> Result<Collider<V>> {
        zone_of_boxes(self.merged(cells)?)
    }

    /// A few boxes that cover exactly these cells.
    pub(super) fn merged(
        &self,
        cells: impl IntoIterator<Item = impl Into<V::Cell>>,
    ) -> Result<impl Iterator<Item = Bounds<V>>> {
        let mut runs = Vec::<Run>::new();
        for cell in cells {
            let cell = cell.into();
            let bounds = self.bounds(cell).ok_or(Error::Invalid("a cell is outside the grid"))?;
            check_vector("cell's corner", bounds.min)?;
            check_count("number of cells", runs.len() + 1, MAX_ZONE_CELLS)?;
            let mut run = Run::default();
            (0..V::AXES).for_each(|axis| run[axis] = [cell[axis], cell[axis] + 1]);
            runs.push(run);
        }
        if runs.is_empty() {
            return Err(Error::Invalid("a zone needs at least one cell"));
        }
        for axis in 0..V::AXES {
            let section = |run: &Run| [run[(axis + 1) % 3], run[(axis + 2) % 3]];
            runs.sort_unstable_by_key(|run| (section(run), run[axis]));
            runs.dedup_by(|next, joined| {
                let is_joined =
                    section(next) == section(joined) && next[axis][0] <= joined[axis][1];
                if is_joined {
                    joined[axis][1] = next[axis][1];
                }
                is_joined
            });
        }
        Ok(runs.into_iter().map(|run| {
            let [min, max] = [0, 1].map(|end| V::from_fn(|axis| self.border(axis, run[axis][end])));
            Bounds { min, max }
        }))
    }
}

pub(super) fn zone_of_boxes<V: Space>(
    boxes: impl Iterator<Item = Bounds<V>>,
) -> Result<Collider<V>> {
    Ok(Collider::new(Compound::of_boxes(boxes.flat_map(exact_cover))?.into()).zone())
}

/// The box as centres and half-sizes. Where no `f32` is half its size, rounding would open a gap to
/// its neighbour, so it is two slightly smaller boxes, one flush with each end.
fn exact_cover<V: Space>(bounds: Bounds<V>) -> impl Iterator<Item = (V::Precise, V)> {
    let Bounds { min, max } = bounds.widen();
    let half = V::from_fn(|axis| round_towards((max[axis] - min[axis]) / 2.0, -1.0));
    let centres = [min + half.widen(), max - half.widen()];
    (0..1 << V::AXES).filter_map(move |ends: usize| {
        let end = |axis: usize| ends >> axis & 1;
        let is_new = V::all(|axis| end(axis) == 0 || centres[0][axis] != centres[1][axis]);
        is_new.then(|| (Vector::from_fn(|axis| centres[end(axis)][axis]), half))
    })
}
