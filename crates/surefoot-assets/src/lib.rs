//! Loads levels into surefoot worlds.
//!
//! [`load_2d`] reads a map into a [`Level2`], and [`Level2::world`] builds its colliders. `load_3d`
//! and `Level3` do the same for a file from a 3D editor. Each file format is a cargo feature.

// A build with only some formats leaves parts of the shared plumbing unused.
#![cfg_attr(not(feature = "tiled"), allow(dead_code, unused_imports))]

mod budget;
mod error;
mod files;
#[cfg(feature = "scene")]
mod formats3d;
#[cfg(any(feature = "maps", feature = "gltf"))]
mod json_size;
#[cfg(feature = "ldtk")]
mod ldtk;
pub mod level2;
#[cfg(feature = "scene")]
pub mod level3;
pub mod limits;
mod load2;
#[cfg(feature = "sprite")]
pub mod picture;
mod placing;
mod rules;
#[cfg(feature = "scene")]
pub mod scene;
mod selector;
#[cfg(feature = "sprite")]
pub mod sprite;
#[cfg(feature = "tiled")]
mod tiled;

pub use error::{Error, ErrorKind, Printable, Result};
pub use files::{Disk, Files, Memory, normalize};
pub use level2::{Choice, Level2, Project, Stream};
#[cfg(feature = "scene")]
pub use level3::{Level3, load_3d, load_3d_from};
pub use load2::{load_2d, load_2d_from, load_2d_levels};
pub use rules::{Role, Rules};
pub use selector::Selector;
#[cfg(feature = "sprite")]
pub use sprite::{Sprite, load_sprite, load_sprite_from};
