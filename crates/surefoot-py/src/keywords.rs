//! Reading a call's `**keywords`.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use crate::args::{Any, named};
use crate::errors::Result;

/// What a call got for its `**keywords`.
pub type Keywords<'py> = Bound<'py, PyDict>;

/// Hands each keyword to `take`, which ends with [`unknown_keyword`].
pub fn for_each_keyword<'py>(
    keywords: Option<&Keywords<'py>>,
    mut take: impl FnMut(&str, &Any<'py>) -> Result<()>,
) -> Result<()> {
    for (name, value) in keywords.into_iter().flatten() {
        let name = name.cast::<PyString>().map_err(PyErr::from)?.to_str()?;
        named(name, &value, |value| take(name, value))?;
    }
    Ok(())
}

/// `known` has lists of the keywords that the call does take. A test holds them to the stubs.
#[cold]
pub fn unknown_keyword(known: &[&[&str]]) -> Result<()> {
    let mut known = known.concat();
    known.sort_unstable();
    let known = if known.is_empty() { "none here".into() } else { known.join(", ") };
    let message =
        format!("this call has no such keyword. Besides its parameters, it takes {known}");
    Err(PyTypeError::new_err(message).into())
}
