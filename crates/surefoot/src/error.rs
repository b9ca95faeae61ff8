//! What can be wrong with a call, and the checks that find it.

use std::fmt;

use crate::limits::MAX_COORDINATE;
use crate::{ColliderId, Space};

/// The result of a call that checks its input.
pub type Result<T> = std::result::Result<T, Error>;

/// Why a call was refused. A refused call changes nothing.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Error {
    /// A number is NaN or infinite.
    NotFinite {
        /// The argument at fault.
        what: &'static str,
        /// Its value.
        value: f32,
    },
    /// A size or distance is below zero.
    Negative {
        /// The argument at fault.
        what: &'static str,
        /// Its value.
        value: f32,
    },
    /// A value is past one of the [`limits`](crate::limits).
    PastLimit {
        /// The argument at fault.
        what: &'static str,
        /// Its value.
        value: f32,
        /// The largest magnitude allowed.
        limit: f32,
    },
    /// The collider was removed. An id is only ever meant for the world that gave it, and its clones.
    StaleId(ColliderId),
    /// Two lists that go together differ in length.
    LengthMismatch {
        /// The number of ids.
        ids: usize,
        /// The number of positions.
        positions: usize,
    },
    /// A mesh's triangle has an index past the last vertex.
    NoSuchVertex {
        /// The triangle's index.
        triangle: usize,
        /// The number of vertices.
        vertices: usize,
    },
    /// An image's buffer does not fit its size.
    BufferSize {
        /// The length of the buffer.
        bytes: usize,
        /// The length that it should have.
        needed: usize,
    },
    /// The arguments do not describe a shape, or do not suit the call.
    Invalid(&'static str),
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::NotFinite { what, value } => {
                write!(out, "the {what} is {value}, but must be a finite number")
            }
            Self::Negative { what, value } => {
                write!(out, "the {what} is {value}, but must not be negative")
            }
            Self::PastLimit { what, value, limit } => {
                write!(out, "the {what} is {value:?}, past the limit of {limit:?}")
            }
            Self::StaleId(id) => {
                write!(out, "{id:?} is not in this world: it may have been removed")
            }
            Self::LengthMismatch { ids, positions } => {
                write!(out, "there are {ids} ids but {positions} positions or displacements")
            }
            Self::NoSuchVertex { triangle, vertices } => write!(
                out,
                "triangle {triangle} has an index past the last of the {vertices} vertices"
            ),
            Self::BufferSize { bytes, needed } => write!(
                out,
                "the image's buffer has {bytes} bytes, but its size and format need {needed}"
            ),
            Self::Invalid(reason) => out.write_str(reason),
        }
    }
}

impl std::error::Error for Error {}

#[cold]
pub(crate) fn out_of_range(what: &'static str, value: f32, limit: f32) -> Error {
    if value.is_finite() {
        Error::PastLimit { what, value, limit }
    } else {
        Error::NotFinite { what, value }
    }
}

#[inline]
pub(crate) fn check_number(what: &'static str, value: f32) -> Result<f32> {
    if value.abs() <= MAX_COORDINATE {
        Ok(value)
    } else {
        Err(out_of_range(what, value, MAX_COORDINATE))
    }
}

#[inline]
pub(crate) fn check_size(what: &'static str, value: f32) -> Result<f32> {
    if (0.0..=MAX_COORDINATE).contains(&value) {
        return Ok(value);
    }
    check_number(what, value)?;
    Err(Error::Negative { what, value })
}

#[inline]
pub(crate) fn check_vector<V: Space>(what: &'static str, vector: V) -> Result<V> {
    for axis in 0..V::AXES {
        check_number(what, vector[axis])?;
    }
    Ok(vector)
}

pub(crate) fn check_count(what: &'static str, count: usize, limit: usize) -> Result<()> {
    if count > limit {
        return Err(Error::PastLimit { what, value: count as f32, limit: limit as f32 });
    }
    Ok(())
}
