//! Grids of cells, which need no world.

use pyo3::prelude::*;
use pyo3::types::{PyInt, PyType};
use surefoot::{Adjacency, Bounds, CellGrid2, CellGrid3, Collider, IVec2, Space, Vec2, Vec3};

use crate::args::{Any, OMITTED, Object, Read, arg, instance, items, named, read};
use crate::arrays::integers_in;
use crate::dimension::{Both, Cell, Dimension, Either, Point, Which, each, point};
use crate::errors::{Result, invalid};
use crate::records;
use crate::shapes::Shape;
use crate::stored;

/// The most cells in a list. A box on an unbounded grid can cover more than memory holds.
const MAX_LISTED: usize = 1 << 22;

type CellOf<V> = <V as Space>::Cell;

/// Turns positions into cells, numbers and keys, in as many dimensions as `cell_size` has.
///
/// Without `counts` it goes on in every direction, and has keys but no numbers. A cell holds its
/// low borders and not its high ones. Outside the grid, every answer is None.
#[pyclass(frozen, eq, generic, module = "surefoot")]
#[derive(PartialEq)]
pub struct CellGrid(Both!(surefoot::CellGrid));

impl<V: Dimension> Read for surefoot::CellGrid<V> {
    fn read(value: &Any) -> Result<Self> {
        instance::<CellGrid>(value)?.get().0.get().copied()
    }
}

fn at<V: Dimension>(position: &Any) -> Result<V> {
    named("position", position, V::read_unchecked)
}

fn list<V: Dimension>(cells: impl Iterator<Item = V::Cell>) -> Result<Vec<Cell>> {
    let cells: Vec<_> = cells.take(MAX_LISTED + 1).map(V::cell).collect();
    if cells.len() > MAX_LISTED {
        return Err(invalid(format!("there are more than {MAX_LISTED} such cells")));
    }
    Ok(cells)
}

/// Cells, or their numbers.
fn chosen<V: Dimension>(grid: &surefoot::CellGrid<V>, cells: &Any) -> Result<Vec<V::Cell>> {
    if let Some(numbers) = integers_in(cells) {
        return Ok(grid.cells_with_numbers(&numbers)?);
    }
    // Asking an int for its length would cost an exception.
    let one = |cell: Any| {
        if cell.is_instance_of::<PyInt>() || cell.len().is_err() {
            return Ok(grid.cells_with_numbers(&[read(&cell)?])?[0]);
        }
        read(&cell)
    };
    items(cells)?.map(|cell| one(cell?)).collect()
}

impl CellGrid {
    fn shape_with<V: Dimension, W: Dimension>(
        &self,
        cells: &Any,
        zone: impl FnOnce(&surefoot::CellGrid<V>, Vec<V::Cell>) -> surefoot::Result<Collider<W>>,
    ) -> Result<surefoot::Placed<W>> {
        let grid = self.0.get()?;
        let (world, id) =
            stored::alone(named("cells", cells, |cells| Ok(zone(grid, chosen(grid, cells)?)?))?)?;
        stored::placed(&world, id)
    }
}

type Arguments = (Point, Option<Cell>, Point);

#[pymethods]
impl CellGrid {
    #[new]
    #[pyo3(signature = (cell_size, counts = None, origin = None))]
    fn new(cell_size: &Any, counts: Option<&Any>, origin: Option<&Any>) -> Result<Self> {
        each!(arg!(cell_size: Which), |()| {
            let grid = match arg!(counts?: CellOf<V>) {
                Some(counts) => surefoot::CellGrid::<V>::new(arg!(cell_size: V), counts)?,
                None => surefoot::CellGrid::unbounded(arg!(cell_size: V))?,
            };
            Ok(Self(V::wrap(grid.with_origin(arg!(origin: V = V::ZERO))?)))
        })
    }

    /// The size of one cell.
    #[getter]
    fn cell_size(&self) -> Point {
        each!(&self.0, |grid| point(grid.cell_size()))
    }

    /// The number of cells along each axis, or None.
    #[getter]
    fn counts(&self) -> Option<Cell> {
        each!(&self.0, |grid| grid.counts().map(V::cell))
    }

    /// The lowest corner of cell zero.
    #[getter]
    fn origin(&self) -> Point {
        each!(&self.0, |grid| point(grid.origin()))
    }

    /// The cell that holds the position: its column, row and layer, counted from 0.
    fn cell_at(&self, position: &Any) -> Result<Option<Cell>> {
        each!(&self.0, |grid| Ok(grid.cell_at(at::<V>(position)?).map(V::cell)))
    }

    /// The number of the cell that holds the position, counted from 1 along each row in turn.
    fn number_at(&self, position: &Any) -> Result<Option<u64>> {
        each!(&self.0, |grid| Ok(grid.number_at(at::<V>(position)?)))
    }

    /// The key of the cell that holds the position, which does not depend on the grid's size.
    fn key_at(&self, position: &Any) -> Result<Option<u64>> {
        each!(&self.0, |grid| Ok(grid.key_at(at::<V>(position)?)))
    }

    /// In 2D, the row and the column of the position, counted from 1.
    fn row_and_column_at(&self, position: &Any) -> Result<Option<(i32, i32)>> {
        Ok(self.0.get::<CellGrid2>()?.row_and_column_at(at::<Vec2>(position)?))
    }

    /// In 3D, the position's numbers in `xz()` and in `xy()`.
    fn numbers_at(&self, position: &Any) -> Result<Option<(u64, u64)>> {
        Ok(self.0.get::<CellGrid3>()?.numbers_at(at::<Vec3>(position)?))
    }

    /// A 3D grid as seen from above.
    fn xz(&self) -> Result<Self> {
        Ok(Self(Either::Two(self.0.get::<CellGrid3>()?.xz())))
    }

    /// A 3D grid as seen from the front.
    fn xy(&self) -> Result<Self> {
        Ok(Self(Either::Two(self.0.get::<CellGrid3>()?.xy())))
    }

    /// A cell's number.
    fn number(&self, cell: &Any) -> Result<Option<u64>> {
        each!(&self.0, |grid| Ok(grid.number(arg!(cell: CellOf<V>))))
    }

    /// A cell's key.
    fn key(&self, cell: &Any) -> Result<Option<u64>> {
        each!(&self.0, |grid| Ok(grid.key(arg!(cell: CellOf<V>))))
    }

    /// The cell with this number.
    fn cell_with_number(&self, number: &Any) -> Result<Option<Cell>> {
        each!(&self.0, |grid| Ok(grid.cell_with_number(arg!(number: u64)).map(V::cell)))
    }

    /// The cell with this key.
    fn cell_with_key(&self, key: &Any) -> Result<Option<Cell>> {
        each!(&self.0, |grid| Ok(grid.cell_with_key(arg!(key: u64)).map(V::cell)))
    }

    /// The box of a cell.
    fn bounds(&self, cell: &Any) -> Result<Option<Object>> {
        each!(&self.0, |grid| {
            grid.bounds(arg!(cell: CellOf<V>))
                .map(|bounds| records::bounds(cell.py(), bounds))
                .transpose()
        })
    }

    /// The cells that share a side with this one or, with `corners`, at least a corner.
    #[pyo3(signature = (cell, *, corners = OMITTED))]
    fn neighbours(&self, cell: &Any, corners: Option<&Any>) -> Result<Vec<Cell>> {
        let adjacency =
            if arg!(corners: bool = false) { Adjacency::Corners } else { Adjacency::Sides };
        each!(&self.0, |grid| list::<V>(grid.neighbours(arg!(cell: CellOf<V>), adjacency)))
    }

    /// The cells that a box overlaps. It is two corners or, in 2D, a rectangle.
    fn cells_in(&self, bounds: &Any) -> Result<Vec<Cell>> {
        each!(&self.0, |grid| named("bounds", bounds, |bounds| list::<V>(
            grid.cells_in(read::<Bounds<V>>(bounds)?)?
        )))
    }

    /// The cells that hold some point of a segment, in order from its start.
    fn cells_along(&self, start: &Any, end: &Any) -> Result<Vec<Cell>> {
        each!(&self.0, |grid| list::<V>(grid.cells_along(arg!(start: V), arg!(end: V))?))
    }

    /// With the cells grouped into regions of `region_size`: the position's region, and its tile in that.
    fn locate(&self, position: &Any, region_size: &Any) -> Result<Option<(Cell, Cell)>> {
        each!(&self.0, |grid| {
            let found = grid.nested(arg!(region_size: CellOf<V>))?.locate(at::<V>(position)?);
            Ok(found.map(|(region, tile)| (V::cell(region), V::cell(tile))))
        })
    }

    /// As `locate`, but gives the numbers of the region and of the tile.
    fn locate_numbers(&self, position: &Any, region_size: &Any) -> Result<Option<(u64, u64)>> {
        each!(&self.0, |grid| Ok(grid
            .nested(arg!(region_size: CellOf<V>))?
            .numbers_at(at::<V>(position)?)))
    }

    /// One shape made of these cells or cell numbers, to insert with `zone=True`.
    fn shape(&self, cells: &Any) -> Result<Object> {
        let placed = each!(&self.0, |_| V::wrap(
            self.shape_with::<V, V>(cells, |grid, cells| grid.zone(cells))?
        ));
        Shape::wrap(cells.py(), placed)
    }

    /// As `shape`, but 3D and of every height, with this 2D grid's rows along z.
    fn shape_xz(&self, cells: &Any) -> Result<Object> {
        let placed =
            self.shape_with(cells, |grid: &CellGrid2, cells: Vec<IVec2>| grid.zone_xz(cells))?;
        Shape::wrap(cells.py(), Either::Three(placed))
    }

    /// As `shape`, but 3D and of every depth, with this 2D grid's rows along y.
    fn shape_xy(&self, cells: &Any) -> Result<Object> {
        let placed =
            self.shape_with(cells, |grid: &CellGrid2, cells: Vec<IVec2>| grid.zone_xy(cells))?;
        Shape::wrap(cells.py(), Either::Three(placed))
    }

    fn __contains__(&self, cell: &Any) -> Result<bool> {
        each!(&self.0, |grid| Ok(grid.contains(arg!(cell: CellOf<V>))))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, Arguments) {
        (py.get_type::<Self>(), (self.cell_size(), self.counts(), self.origin()))
    }

    fn __repr__(&self, py: Python) -> PyResult<String> {
        Ok(format!("CellGrid{}", self.__reduce__(py).1.into_pyobject(py)?.repr()?))
    }
}
