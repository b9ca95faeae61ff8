//! The library's errors as Python's exceptions.

use pyo3::exceptions::{PyFileNotFoundError, PyOSError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::pycell::{PyBorrowError, PyBorrowMutError};
use surefoot_assets::ErrorKind;

use crate::args::Any;

pyo3::import_exception!(surefoot._errors, StaleIdError);
pyo3::import_exception!(surefoot._errors, LevelError);

pub type Result<T> = std::result::Result<T, Error>;

/// Lets `?` take the errors of the library and of Python alike. The box keeps results small.
pub struct Error(Box<PyErr>);

#[cold]
pub fn invalid(message: impl Into<String>) -> Error {
    PyValueError::new_err(message.into()).into()
}

#[cold]
pub fn wrong_type(wanted: &str, value: &Any) -> Error {
    let name = value.get_type().name().map_or("this".into(), |name| name.to_string());
    PyTypeError::new_err(format!("expected {wanted}, not {name}")).into()
}

impl From<Error> for PyErr {
    fn from(error: Error) -> Self {
        *error.0
    }
}

impl From<PyErr> for Error {
    #[cold]
    fn from(error: PyErr) -> Self {
        Self(Box::new(error))
    }
}

impl From<surefoot::Error> for Error {
    #[cold]
    fn from(error: surefoot::Error) -> Self {
        match error {
            surefoot::Error::StaleId(id) => StaleIdError::new_err(format!(
                "collider {} is not in this world: it may have been removed",
                id.to_bits()
            ))
            .into(),
            error => invalid(error.to_string()),
        }
    }
}

/// The loaders' advice for the command line and for Rust, and the same for Python.
const ADVICE: [(&str, &str); 5] = [
    ("--solid layer:NAME (in code, Rules::with)", r#"solid="layer:NAME""#),
    ("--solid name:NAME", r#"solid="name:NAME""#),
    ("--solid material:NAME (in code, Rules::with)", r#"solid="material:NAME""#),
    ("--level NAME (in code, Choice::level)", r#"levels="NAME""#),
    ("--colour ffffff=solid (in code, Legend::colour)", r#"legend={"ffffff": "solid"}"#),
];

impl From<surefoot_assets::Error> for Error {
    fn from(error: surefoot_assets::Error) -> Self {
        let message = ADVICE
            .iter()
            .fold(error.to_string(), |text, (theirs, ours)| text.replace(theirs, ours));
        match error.kind() {
            ErrorKind::Unreadable if error.file().is_some_and(|file| !file.exists()) => {
                PyFileNotFoundError::new_err(message).into()
            }
            ErrorKind::Unreadable => PyOSError::new_err(message).into(),
            _ => LevelError::new_err(message).into(),
        }
    }
}

impl From<PyBorrowError> for Error {
    fn from(error: PyBorrowError) -> Self {
        PyErr::from(error).into()
    }
}

impl From<PyBorrowMutError> for Error {
    fn from(error: PyBorrowMutError) -> Self {
        PyErr::from(error).into()
    }
}
