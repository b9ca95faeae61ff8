//! Loads levels into surefoot worlds.
//!
//! [`load_2d`] reads a map into a [`Level2`], and [`Level2::world`] builds its colliders. Each file
//! format is a cargo feature.

// A build with only some formats leaves parts of the shared plumbing unused.
#![cfg_attr(not(feature = "tiled"), allow(dead_code, unused_imports))]

mod error;
mod files;
#[cfg(feature = "scene")]
mod formats3d;
pub mod level2;
pub mod limits;
mod load2;
#[cfg(feature = "scene")]
pub mod scene;
#[cfg(feature = "tiled")]
mod tiled;

pub use error::{Error, ErrorKind, Printable, Result};
pub use files::{Disk, Files, Memory, normalize};
pub use level2::{Level2, Role, Rules, Selector};
pub use load2::{load_2d, load_2d_from};
