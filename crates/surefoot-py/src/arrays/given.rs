//! Arguments with many values: a buffer, which is copied at once, or any iterable.

use pyo3::buffer::{Element, PyUntypedBuffer};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyTuple};
use surefoot::ColliderId;
use surefoot::limits::MAX_COORDINATE;

use crate::args::{Any, MAX_ITEMS, Read, id_from_bits, in_range, read};
use crate::dimension::Dimension;
use crate::errors::{Result, invalid};

/// An array of shape (n,), or any iterable of ids.
pub struct Ids(pub Vec<ColliderId>);

/// An array of shape (n,), or any iterable of whole numbers.
pub struct Integers<T>(pub Vec<T>);

/// An array of shape (n, 2) or (n, 3), or any iterable of vectors.
pub struct Vectors<V>(pub Vec<V>);

/// An array of shape (n, 3), or any iterable of three indices each.
pub struct Triangles(pub Vec<[u32; 3]>);

/// An array of shape (n, m), or any iterable of rows of one length.
pub struct Table {
    pub numbers: Vec<f32>,
    pub columns: usize,
}

impl Read for Table {
    fn read(value: &Any) -> Result<Self> {
        let columns =
            PyUntypedBuffer::get(value).ok().and_then(|buffer| buffer.shape().last().copied());
        if let Some(columns) = columns
            && let Some(numbers) = Array::of(value, &[columns])?.reals()?
        {
            return Ok(Self { numbers, columns });
        }
        let rows: Vec<Vec<f32>> = read(value)?;
        let columns = rows.first().map_or(0, Vec::len);
        if rows.iter().any(|row| row.len() != columns) {
            return Err(invalid("the rows differ in length"));
        }
        Ok(Self { numbers: rows.concat(), columns })
    }
}

impl<T: Read + TryFrom<i64>> Read for Integers<T> {
    fn read(value: &Any) -> Result<Self> {
        integers_in(value).map_or_else(|| read(value), Ok).map(Self)
    }
}

/// The numbers of a flat array, if all of them fit. Reading anything else item by item names its fault.
pub fn integers_in<T: TryFrom<i64>>(value: &Any) -> Option<Vec<T>> {
    let numbers = Array::of(value, &[]).ok()?.integers().ok()??;
    // The largest stands for all that are larger.
    numbers.into_iter().map(|number| number.try_into().ok().filter(|_| number < i64::MAX)).collect()
}

impl Read for Ids {
    fn read(value: &Any) -> Result<Self> {
        let Some(bits) = Array::of(value, &[])?.integers()? else { return read(value).map(Self) };
        let mut ids = Vec::with_capacity(bits.len());
        for bits in bits {
            ids.push(id_from_bits(bits)?);
        }
        Ok(Self(ids))
    }
}

impl<V: Dimension> Read for Vectors<V> {
    fn read(value: &Any) -> Result<Self> {
        let Some(numbers) = Array::of(value, &[V::LENGTH])?.reals()? else {
            return read(value).map(Self);
        };
        Ok(Self(numbers.chunks_exact(V::LENGTH).map(|row| V::from_fn(|axis| row[axis])).collect()))
    }
}

impl Read for Triangles {
    fn read(value: &Any) -> Result<Self> {
        let Some(indices) = Array::of(value, &[3])?.integers()? else {
            return read(value).map(Self);
        };
        let index = |&index: &i64| {
            u32::try_from(index).map_err(|_| invalid(format!("{index} is no vertex's index")))
        };
        let triangle = |[a, b, c]: &[i64; 3]| Ok([index(a)?, index(b)?, index(c)?]);
        indices.as_chunks().0.iter().map(triangle).collect::<Result<_>>().map(Self)
    }
}

pub fn check_length(name: &str, length: usize, wanted: usize) -> Result<()> {
    if length == wanted {
        return Ok(());
    }
    Err(invalid(format!("argument '{name}': expected {wanted} rows, not {length}")))
}

/// A buffer, if the value has one. What it cannot copy at once is left to be read item by item.
struct Array<'py>(Python<'py>, Option<PyUntypedBuffer>);

impl<'py> Array<'py> {
    fn of(value: &Any<'py>, row: &[usize]) -> Result<Self> {
        let is_plain = value.is_instance_of::<PyList>() || value.is_instance_of::<PyTuple>();
        let buffer = if is_plain { None } else { PyUntypedBuffer::get(value).ok() };
        if let Some(shape) = buffer.as_ref().map(PyUntypedBuffer::shape) {
            if shape != [0] && shape.get(1..) != Some(row) {
                let wanted: String = row.iter().map(|length| format!(", {length}")).collect();
                return Err(invalid(format!("expected the shape [n{wanted}], not {shape:?}")));
            }
            if shape.iter().product::<usize>() > MAX_ITEMS {
                return Err(invalid(format!("an array may have at most {MAX_ITEMS} numbers")));
            }
        }
        if buffer.as_ref().is_some_and(|buffer| buffer.format().to_bytes().contains(&b'Z')) {
            return Err(PyTypeError::new_err("expected a dtype of real numbers").into());
        }
        // Only the processor's own byte order has a format of one letter.
        Ok(Self(value.py(), buffer.filter(|buffer| buffer.format().count_bytes() == 1)))
    }

    fn copy<T: Element>(&self) -> Option<Vec<T>> {
        self.1.as_ref()?.as_typed::<T>().ok()?.to_vec(self.0).ok()
    }

    fn convert<T: Element, U>(&self, convert: impl Fn(T) -> U) -> Option<Vec<U>> {
        Some(self.copy()?.into_iter().map(convert).collect())
    }

    /// The letter that the `struct` module has for its numbers, unless it has none.
    fn kind(&self) -> Option<u8> {
        let buffer = self.1.as_ref().filter(|buffer| buffer.item_count() > 0)?;
        buffer.format().to_bytes().first().copied()
    }

    fn integers(&self) -> Result<Option<Vec<i64>>> {
        match self.kind() {
            Some(b'e' | b'f' | b'd' | b'?') => {
                Err(PyTypeError::new_err("expected an array with a dtype of integers").into())
            }
            Some(b'i' | b'l' | b'q') => {
                Ok(self.copy().or_else(|| self.convert::<i32, _>(i64::from)))
            }
            Some(b'I' | b'L' | b'Q') => Ok(self
                .convert::<u32, _>(i64::from)
                .or_else(|| self.convert(|number: u64| number.try_into().unwrap_or(i64::MAX)))),
            _ => Ok(None),
        }
    }

    fn reals(&self) -> Result<Option<Vec<f32>>> {
        let numbers = match self.kind() {
            Some(b'f') => self.copy(),
            Some(b'd') => self.convert(|number: f64| number as f32),
            Some(b'e') => None,
            Some(b'?') => {
                return Err(PyTypeError::new_err("expected a dtype of real numbers").into());
            }
            _ => self.integers()?.map(|all| all.into_iter().map(|number| number as f32).collect()),
        };
        let Some(numbers) = numbers else { return Ok(None) };
        // With no early way out, this loop is vectorised.
        if !numbers.iter().fold(true, |all, number| all & (number.abs() <= MAX_COORDINATE)) {
            numbers.iter().try_for_each(|&number| in_range(number.into()).map(drop))?;
        }
        Ok(Some(numbers))
    }
}
