//! Tile layers.

use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::{PyMapping, PyString};
use surefoot::{IVec2, Label, Placed2, Shape2, Tile, TileId, Vec2};

use crate::args::{Any, Read, arg, items, named, read};
use crate::arrays::integers_in;
use crate::dimension::{Either, Point, point};
use crate::errors::{Result, invalid, wrong_type};
use crate::keywords::{Keywords, for_each_keyword, unknown_keyword};
use crate::mask::is_mask;
use crate::stored::{self, Reduced, StoredShape};

/// A grid of tiles that is one collider, whose position is the top-left corner of cell (0, 0).
///
/// It has no fixed size, and cells may be negative. `layer[column, row]` is a number from
/// `add_tile`, or 0 for an empty cell. A world takes a copy: change that with `World2.set_tile`.
#[pyclass(mapping, module = "surefoot")]
pub struct TileLayer(pub surefoot::TileLayer);

impl Read for Option<TileId> {
    fn read(value: &Any) -> Result<Self> {
        if value.is_none() { Ok(None) } else { read(value).map(TileId::from_number) }
    }
}

pub fn describe_tile(shape: Option<&Any>, options: Option<&Keywords>) -> Result<Tile> {
    let mut tile = match shape {
        None => Tile::full(),
        Some(shape) if is_mask(shape)? => Tile::pixels(arg!(shape: Arc<surefoot::Mask>)),
        Some(shape) => Tile::shaped(arg!(shape: Placed2)),
    };
    for_each_keyword(options, |keyword, value| {
        match keyword {
            "tag" => tile = tile.clone().tag(read(value)?),
            "label" if value.is_none() => {}
            "label" => tile = tile.clone().label(read::<Label>(value)?),
            _ => unknown_keyword(&[&["tag", "label"]])?,
        }
        Ok(())
    })?;
    Ok(tile)
}

fn lay_rows(
    layer: &mut surefoot::TileLayer,
    rows: &Any,
    legend: Option<&Bound<PyMapping>>,
    first: IVec2,
) -> Result<()> {
    if rows.is_instance_of::<PyString>() {
        return Err(wrong_type("a list of rows", rows));
    }
    for (row, y) in items(rows)?.zip(0..) {
        for (tile, x) in tiles_of(&row?, legend)?.into_iter().zip(0..) {
            layer.set(first.saturating_add(IVec2::new(x, y)), tile)?;
        }
    }
    Ok(())
}

fn tiles_of(row: &Any, legend: Option<&Bound<PyMapping>>) -> Result<Vec<Option<TileId>>> {
    if let Some(legend) = legend {
        let look_up = |entry: Any| {
            if legend.contains(&entry)? { read(&legend.get_item(entry)?) } else { Ok(None) }
        };
        return items(row)?.map(|entry| look_up(entry?)).collect();
    }
    match integers_in(row) {
        Some(numbers) => Ok(numbers.into_iter().map(TileId::from_number).collect()),
        None => read(row),
    }
}

#[pymethods]
impl TileLayer {
    #[new]
    fn new(cell_size: &Any) -> Result<Self> {
        named("cell_size", cell_size, |size| {
            Ok(Self(surefoot::TileLayer::new(read::<Vec2>(size)?)?))
        })
    }

    /// The width and height of a cell.
    #[getter]
    fn cell_size(&self) -> Point {
        point(self.0.cell_size())
    }

    /// Adds a kind of tile, and returns its number. With no shape, it fills its cell.
    ///
    /// A shape, a rectangle or a mask is measured from the cell's top-left corner. The options are
    /// `tag` and `label`, as for a collider.
    #[pyo3(signature = (shape = None, **options))]
    fn add_tile(&mut self, shape: Option<&Any>, options: Option<&Keywords>) -> Result<u16> {
        Ok(self.0.add_tile(describe_tile(shape, options)?)?.number())
    }

    /// Sets a block of cells from rows of tile numbers, starting at the cell `at`.
    ///
    /// With a `legend`, the rows hold its keys, such as letters, and anything else is an empty cell.
    #[pyo3(signature = (rows, legend = None, *, at = None))]
    fn set_rows(&mut self, rows: &Any, legend: Option<&Any>, at: Option<&Any>) -> Result<()> {
        let mapping = |legend| {
            named("legend", legend, |legend| {
                legend.cast::<PyMapping>().cloned().map_err(|_| wrong_type("a dict", legend))
            })
        };
        let (legend, first) = (legend.map(mapping).transpose()?, arg!(at: IVec2 = IVec2::ZERO));
        let mut layer = self.0.clone();
        named("rows", rows, |rows| lay_rows(&mut layer, rows, legend.as_ref(), first))?;
        self.0 = layer;
        Ok(())
    }

    fn __getitem__(&self, cell: &Any) -> Result<u16> {
        Ok(self.0.get(arg!(cell: IVec2)).map_or(0, TileId::number))
    }

    fn __setitem__(&mut self, cell: &Any, tile: &Any) -> Result<()> {
        Ok(self.0.set(arg!(cell: IVec2), arg!(tile: Option<TileId>))?)
    }

    fn __delitem__(&mut self, cell: &Any) -> Result<()> {
        Ok(self.0.set(arg!(cell: IVec2), None)?)
    }

    #[staticmethod]
    fn _load(data: &Any) -> Result<Self> {
        let (world, id) = stored::alone(arg!(data: StoredShape).0.get::<Placed2>()?.clone())?;
        world.tiles(id).cloned().map(Self).map_err(|_| invalid("the data holds no tile layer"))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Result<Reduced<'py>> {
        stored::reduce::<Self>(py, Either::Two(Shape2::from(self.0.clone()).at(Vec2::ZERO)))
    }

    fn __repr__(&self) -> String {
        format!("<TileLayer with cells of {} x {}>", self.0.cell_size().x, self.0.cell_size().y)
    }
}
