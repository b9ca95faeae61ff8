//! Loads levels into surefoot worlds.

#[allow(dead_code)]
mod error;
#[allow(dead_code)]
mod files;
pub mod limits;

pub use error::{Error, ErrorKind, Printable, Result};
pub use files::{Disk, Files, Memory, normalize};
