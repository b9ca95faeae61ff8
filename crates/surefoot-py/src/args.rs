//! Reading arguments, so that every error names the one at fault.

use std::path::PathBuf;

use pyo3::exceptions::{PyOverflowError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBool, PyDict, PyInt, PyIterator, PyString, PyTuple};
use surefoot::{ColliderId, IVec2, IVec3, Vec2, Vec3};

use crate::errors::{Result, StaleIdError, invalid, wrong_type};

pub type Any<'py> = Bound<'py, PyAny>;
pub type Object = Py<PyAny>;

/// The default of an optional argument in a signature. Its value is given where it is read.
pub const OMITTED: Option<&Any> = None;

/// A value that an argument can give.
pub trait Read: Sized {
    fn read(value: &Any) -> Result<Self>;
}

/// Reads the argument in a variable of its own name, or returns the error. `name: T = default`
/// and `name?: T` are for optional ones.
macro_rules! arg {
    ($name:ident: $type:ty) => {
        $crate::args::named(stringify!($name), $name, <$type as $crate::args::Read>::read)?
    };
    ($name:ident?: $type:ty) => {
        match $name {
            Some($name) => Some(arg!($name: $type)),
            None => None,
        }
    };
    ($name:ident: $type:ty = $default:expr) => {
        arg!($name?: $type).unwrap_or($default)
    };
}
pub(crate) use arg;

pub fn read<T: Read>(value: &Any) -> Result<T> {
    T::read(value)
}

#[inline(always)]
pub fn named<'py, T>(
    name: &str,
    value: &Any<'py>,
    read: impl FnOnce(&Any<'py>) -> Result<T>,
) -> Result<T> {
    read(value).map_err(|error| blame(value.py(), name, error.into()).into())
}

/// pyo3 would put the name in a note, which `str(error)` leaves out.
#[cold]
fn blame(py: Python, name: &str, error: PyErr) -> PyErr {
    let message = format!("argument '{name}': {}", error.value(py));
    if error.is_instance_of::<PyTypeError>(py) {
        PyTypeError::new_err(message)
    } else if error.is_instance_of::<StaleIdError>(py) {
        StaleIdError::new_err(message)
    } else if error.is_instance_of::<PyValueError>(py)
        || error.is_instance_of::<PyOverflowError>(py)
    {
        PyValueError::new_err(message)
    } else {
        error
    }
}

/// Any number, NaN and infinity included.
#[derive(Clone, Copy, Default)]
pub struct Unchecked(pub f64);

impl Read for Unchecked {
    #[inline(always)]
    fn read(value: &Any) -> Result<Self> {
        // Asking an int for its float would make a new object.
        if value.is_exact_instance_of::<PyInt>()
            && let Ok(whole) = value.extract::<i64>()
        {
            return Ok(Self(whole as f64));
        }
        Ok(Self(value.extract()?))
    }
}

impl Read for f64 {
    fn read(value: &Any) -> Result<Self> {
        let Unchecked(number) = read(value)?;
        if number.is_finite() {
            Ok(number)
        } else {
            Err(invalid(format!("{number} is not finite")))
        }
    }
}

impl Read for f32 {
    #[inline(always)]
    fn read(value: &Any) -> Result<Self> {
        let Unchecked(number) = read(value)?;
        in_range(number)
    }
}

#[inline(always)]
pub fn in_range(number: f64) -> Result<f32> {
    const LIMIT: f64 = surefoot::limits::MAX_COORDINATE as f64;
    if number.abs() <= LIMIT {
        return Ok(number as f32);
    }
    Err(invalid(format!("expected a finite number within ±{LIMIT:e}, not {number:?}")))
}

macro_rules! read_integers {
    ($($type:ty),*) => {$(
        impl Read for $type {
            #[inline(always)]
            fn read(value: &Any) -> Result<Self> {
                value.extract().map_err(|error| {
                    out_of_range(value, error, Self::MIN as i128, Self::MAX as i128)
                })
            }
        }
    )*};
}
read_integers!(u8, u16, u32, u64, usize, i32, i64);

#[cold]
fn out_of_range(value: &Any, error: PyErr, min: i128, max: i128) -> crate::errors::Error {
    if error.is_instance_of::<PyOverflowError>(value.py()) {
        return invalid(format!("expected a whole number from {min} to {max}"));
    }
    error.into()
}

impl Read for bool {
    fn read(value: &Any) -> Result<Self> {
        match value.extract::<i64>() {
            Ok(number) => Ok(number != 0),
            Err(_) => value.extract().map_err(|_| wrong_type("True or False", value)),
        }
    }
}

impl Read for String {
    fn read(value: &Any) -> Result<Self> {
        Ok(text(value)?.to_owned())
    }
}

pub fn text<'a>(value: &'a Any) -> Result<&'a str> {
    Ok(value.cast::<PyString>().map_err(|_| wrong_type("a str", value))?.to_str()?)
}

impl Read for PathBuf {
    fn read(value: &Any) -> Result<Self> {
        Ok(value.extract()?)
    }
}

impl Read for ColliderId {
    #[inline(always)]
    fn read(value: &Any) -> Result<Self> {
        match value.extract() {
            Ok(bits) if !value.is_instance_of::<PyBool>() => id_from_bits(bits),
            _ => Err(wrong_type("a collider's id", value)),
        }
    }
}

#[inline(always)]
pub fn id_from_bits(bits: i64) -> Result<ColliderId> {
    ColliderId::from_bits(bits as u64).ok_or_else(|| invalid(format!("{bits} is no collider's id")))
}

/// Anything with a length and numbered items, as pygame's vectors, rectangles and colours are.
impl<T: Read + Copy + Default, const N: usize> Read for [T; N] {
    #[inline(always)]
    fn read(value: &Any) -> Result<Self> {
        let mut items = [T::default(); N];
        if let Ok(tuple) = value.cast_exact::<PyTuple>()
            && tuple.len() == N
        {
            for (index, item) in items.iter_mut().enumerate() {
                *item = T::read(&*tuple.get_borrowed_item(index)?)?;
            }
            return Ok(items);
        }
        check_length(value, N)?;
        for (index, item) in items.iter_mut().enumerate() {
            *item = T::read(&value.get_item(index).map_err(|_| not_numbers(value, N))?)?;
        }
        Ok(items)
    }
}

fn check_length(value: &Any, wanted: usize) -> Result<()> {
    match value.len() {
        Ok(length) if length == wanted => Ok(()),
        Ok(length) if !value.is_instance_of::<PyString>() => {
            Err(invalid(format!("expected {wanted} numbers, not {length}")))
        }
        _ => Err(not_numbers(value, wanted)),
    }
}

#[cold]
fn not_numbers(value: &Any, wanted: usize) -> crate::errors::Error {
    wrong_type(&format!("a sequence of {wanted} numbers"), value)
}

macro_rules! read_vectors {
    ($($type:ty),*) => {$(
        impl Read for $type {
            #[inline(always)]
            fn read(value: &Any) -> Result<Self> {
                read(value).map(Self::from_array)
            }
        }
    )*};
}
read_vectors!(Vec2, Vec3, IVec3);

/// A pixel or a cell. A float is cut to a whole number as pygame cuts it, so a `Vector2` will do.
impl Read for IVec2 {
    #[inline(always)]
    fn read(value: &Any) -> Result<Self> {
        #[derive(Clone, Copy, Default)]
        struct Cut(i32);
        impl Read for Cut {
            #[inline(always)]
            fn read(value: &Any) -> Result<Self> {
                if value.is_exact_instance_of::<PyInt>() {
                    return read(value).map(Self);
                }
                let number = f64::read(value)?;
                in_range(number).map(|_| Self(number as i32))
            }
        }
        read(value).map(|[Cut(x), Cut(y)]: [Cut; 2]| Self::new(x, y))
    }
}

impl<T: Read> Read for Option<T> {
    fn read(value: &Any) -> Result<Self> {
        if value.is_none() { Ok(None) } else { read(value).map(Some) }
    }
}

impl<T: Read> Read for Vec<T> {
    fn read(value: &Any) -> Result<Self> {
        items(value)?.map(|item| T::read(&item?)).collect()
    }
}

/// The most items in one argument. A range or a broadcast array can claim more than memory holds.
pub const MAX_ITEMS: usize = 3 * surefoot::limits::MAX_COLLIDERS;

pub fn items<'py>(value: &Any<'py>) -> Result<Bound<'py, PyIterator>> {
    if value.len().is_ok_and(|length| length > MAX_ITEMS) {
        return Err(invalid(format!("there may be at most {MAX_ITEMS} items")));
    }
    Ok(value.try_iter()?)
}

/// An instance of one of this package's classes.
pub fn instance<'a, 'py, T: pyo3::PyClass>(value: &'a Any<'py>) -> Result<&'a Bound<'py, T>> {
    value.cast::<T>().map_err(|_| wrong_type(&format!("a {}", <T as pyo3::PyClass>::NAME), value))
}

pub fn dict<'a, 'py>(value: &'a Any<'py>) -> Result<&'a Bound<'py, PyDict>> {
    value.cast().map_err(|_| wrong_type("a dict", value))
}

/// Python's own `hasattr`, which unlike pyo3's spends nothing on an exception to say no.
pub fn has_attribute(value: &Any, name: &Bound<PyString>) -> Result<bool> {
    static HASATTR: PyOnceLock<Object> = PyOnceLock::new();
    Ok(HASATTR.import(value.py(), "builtins", "hasattr")?.call1((value, name))?.is_truthy()?)
}
