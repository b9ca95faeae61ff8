//! Reads accessors: strided, sparse and quantized.

use glam::DVec3;

use super::buffers::{Buffers, no_data, slice};
use super::item;
use super::json::{Accessor, Index, Sparse};
use crate::budget::Budget;
use crate::formats3d::{out_of_range, quoted};
use crate::{Error, Result};

/// The type of one number.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Component {
    I8,
    U8,
    I16,
    U16,
    U32,
    F32,
}

impl Component {
    pub fn new(Index(code): Index) -> Result<Self> {
        Ok(match code {
            5120 => Self::I8,
            5121 => Self::U8,
            5122 => Self::I16,
            5123 => Self::U16,
            5125 => Self::U32,
            5126 => Self::F32,
            _ => {
                return Err(Error::unsupported(format_args!("component type {code} is unknown")));
            }
        })
    }

    /// The type of an index.
    fn unsigned(code: Index) -> Result<Self> {
        match Self::new(code)? {
            unsigned @ (Self::U8 | Self::U16 | Self::U32) => Ok(unsigned),
            _ => Err(Error::invalid("indices must be unsigned integers")),
        }
    }

    fn size(self) -> usize {
        match self {
            Self::I8 | Self::U8 => 1,
            Self::I16 | Self::U16 => 2,
            Self::U32 | Self::F32 => 4,
        }
    }

    /// The number at the start of `b`.
    fn read(self, b: &[u8]) -> f64 {
        match self {
            Self::I8 => b[0].cast_signed().into(),
            Self::U8 => b[0].into(),
            Self::I16 => i16::from_le_bytes([b[0], b[1]]).into(),
            Self::U16 => u16::from_le_bytes([b[0], b[1]]).into(),
            Self::U32 => u32::from_le_bytes([b[0], b[1], b[2], b[3]]).into(),
            Self::F32 => f32::from_le_bytes([b[0], b[1], b[2], b[3]]).into(),
        }
    }

    /// Maps an integer type's range to that from 0, or from -1, to 1.
    pub fn normalize(self, number: f64) -> f64 {
        let largest: f64 = match self {
            Self::I8 => i8::MAX.into(),
            Self::U8 => u8::MAX.into(),
            Self::I16 => i16::MAX.into(),
            Self::U16 => u16::MAX.into(),
            Self::U32 => u32::MAX.into(),
            Self::F32 => return number,
        };
        (number / largest).max(-1.0)
    }
}

pub(super) fn read_indices(
    buffers: &mut Buffers,
    index: Index,
    budget: &mut Budget,
) -> Result<Vec<u32>> {
    let accessor = item(&buffers.document.accessors, "accessor", index)?;
    Component::unsigned(accessor.component_type).map_err(|error| at_accessor(error, index))?;
    read(buffers, index, budget, |[number]: [f64; 1]| number as u32)
}

/// Reads elements of `N` numbers each, spending one from the budget for each element.
pub(super) fn read<const N: usize, T: Clone>(
    buffers: &mut Buffers,
    index: Index,
    budget: &mut Budget,
    convert: impl Fn([f64; N]) -> T,
) -> Result<Vec<T>> {
    let accessor = item(&buffers.document.accessors, "accessor", index)?;
    elements(buffers, accessor, budget, convert, false).map_err(|error| at_accessor(error, index))
}

/// Reads how far a morph target shifts each of `count` vertices. Most are often left at zero.
pub(super) fn read_shifts(
    buffers: &mut Buffers,
    index: Index,
    count: usize,
    budget: &mut Budget,
) -> Result<Vec<DVec3>> {
    let accessor = item(&buffers.document.accessors, "accessor", index)?;
    let shifts = if accessor.count.0 == count {
        elements(buffers, accessor, budget, DVec3::from, true)
    } else {
        Err(Error::invalid(format_args!("a morph target must have {count} vertices")))
    };
    shifts.map_err(|error| at_accessor(error, index))
}

pub(super) fn at_accessor(error: Error, Index(index): Index) -> Error {
    error.at(format_args!("accessor {index}"))
}

fn elements<const N: usize, T: Clone>(
    buffers: &mut Buffers,
    accessor: &Accessor,
    budget: &mut Budget,
    convert: impl Fn([f64; N]) -> T,
    expects_zeros: bool,
) -> Result<Vec<T>> {
    let kind = if N == 16 { "MAT4" } else { ["SCALAR", "VEC2", "VEC3", "VEC4"][(N - 1) % 4] };
    if accessor.kind != kind {
        let found = quoted(&accessor.kind);
        return Err(Error::invalid(format_args!("its type is {found}, but must be {kind}")));
    }
    let component = Component::new(accessor.component_type)?;
    let (count, size) = (accessor.count.0, N * component.size());
    let element = |bytes: &[u8]| {
        convert(std::array::from_fn(|i| {
            let number = component.read(&bytes[i * component.size()..]);
            if accessor.normalized { component.normalize(number) } else { number }
        }))
    };

    let targets = match &accessor.sparse {
        Some(sparse) => sparse_targets(buffers, sparse, count)?,
        None => Vec::new(),
    };
    let mut elements = match accessor.buffer_view {
        Some(view) => {
            let stride = item(&buffers.document.buffer_views, "buffer view", view)?.byte_stride;
            let stride = stride.filter(|stride| stride.0 > 0).map_or(size, |stride| stride.0);
            if stride < size {
                let cause = format!("its elements of {size} bytes overlap at a stride of {stride}");
                return Err(Error::invalid(cause));
            }
            // The last element needs no padding after it.
            let length = count.saturating_mul(stride).saturating_sub(stride - size);
            let bytes = slice(buffers.view(view)?, accessor.byte_offset.0, length)?;
            budget.spend(count)?;
            bytes.chunks(stride).map(element).collect()
        }
        None if accessor.sparse.is_some() || expects_zeros => {
            budget.spend(count)?;
            if !expects_zeros {
                buffers.implied.spend(count - targets.len())?;
            }
            vec![convert([0.0; N]); count]
        }
        None => return Err(no_data()),
    };
    if let Some(sparse) = &accessor.sparse {
        let values = buffers.view(sparse.values.buffer_view)?;
        let values = slice(values, sparse.values.byte_offset.0, targets.len() * size)?;
        for (target, bytes) in targets.into_iter().zip(values.chunks(size)) {
            elements[target] = element(bytes);
        }
    }
    Ok(elements)
}

/// Which of `count` elements a sparse accessor replaces.
fn sparse_targets(buffers: &mut Buffers, sparse: &Sparse, count: usize) -> Result<Vec<usize>> {
    if sparse.count.0 > count {
        return Err(Error::invalid("it replaces more elements than it has"));
    }
    let component = Component::unsigned(sparse.indices.component_type.unwrap_or_default())?;
    let bytes = buffers.view(sparse.indices.buffer_view)?;
    let length = sparse.count.0 * component.size();
    let bytes = slice(bytes, sparse.indices.byte_offset.0, length)?;
    let target = |bytes| match component.read(bytes) as usize {
        target if target < count => Ok(target),
        target => Err(out_of_range("sparse element", target, count)),
    };
    bytes.chunks(component.size()).map(target).collect()
}
