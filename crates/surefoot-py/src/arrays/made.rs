//! NumPy's arrays, for results.

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyByteArray, PyTuple};

use crate::args::Object;
use crate::dimension::Dimension;
use crate::errors::Result;

/// A new NumPy array. NumPy is imported only here, so that the rest works without it.
pub fn array(py: Python, bytes: &[u8], dtype: &str, shape: &[usize]) -> Result<Object> {
    static NDARRAY: PyOnceLock<Object> = PyOnceLock::new();
    let ndarray = NDARRAY.import(py, "numpy", "ndarray")?;
    Ok(ndarray.call1((PyTuple::new(py, shape)?, dtype, PyByteArray::new(py, bytes)))?.unbind())
}

pub fn integers(py: Python, numbers: impl Iterator<Item = u64>) -> Result<Object> {
    let numbers: Vec<_> = numbers.collect();
    array(py, bytemuck::cast_slice(&numbers), "int64", &[numbers.len()])
}

pub fn reals(py: Python, numbers: impl Iterator<Item = f32>) -> Result<Object> {
    let numbers: Vec<_> = numbers.collect();
    array(py, bytemuck::cast_slice(&numbers), "float32", &[numbers.len()])
}

pub fn flags(py: Python, flags: impl Iterator<Item = bool>) -> Result<Object> {
    let flags: Vec<_> = flags.map(u8::from).collect();
    array(py, &flags, "bool", &[flags.len()])
}

pub fn vectors<V: Dimension>(py: Python, vectors: impl Iterator<Item = V>) -> Result<Object> {
    let mut numbers = Vec::with_capacity(vectors.size_hint().0 * V::LENGTH);
    vectors.for_each(|vector| numbers.extend((0..V::LENGTH).map(|axis| vector[axis])));
    array(py, bytemuck::cast_slice(&numbers), "float32", &[numbers.len() / V::LENGTH, V::LENGTH])
}
