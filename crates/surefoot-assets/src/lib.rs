//! Loads levels into surefoot worlds.

#[allow(dead_code)]
mod error;
#[allow(dead_code)]
mod files;
#[cfg(feature = "scene")]
mod formats3d;
pub mod limits;
#[cfg(feature = "scene")]
pub mod scene;

pub use error::{Error, ErrorKind, Printable, Result};
pub use files::{Disk, Files, Memory, normalize};
