//! The way in for 2D levels.

use std::path::Path;

use crate::{Disk, Files, Level2, Result};

/// Loads a 2D level from disk: a Tiled map, in XML or JSON, whatever its extension.
///
/// ```no_run
/// use surefoot::Collider2;
///
/// let level = surefoot_assets::load_2d("cave.tmx")?;
/// let mut world = level.world()?;
/// let hero = world.insert(Collider2::rect(12.0, 16.0).feet_at(level.marker("Spawn")?))?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn load_2d(path: impl AsRef<Path>) -> Result<Level2> {
    load_2d_from(&Disk, path)
}

/// Like [`load_2d`], but takes the level and the files that it refers to from `files`.
pub fn load_2d_from(files: &dyn Files, path: impl AsRef<Path>) -> Result<Level2> {
    #[cfg(feature = "tiled")]
    return crate::tiled::load(files, path.as_ref());
    #[cfg(not(feature = "tiled"))]
    {
        let _ = files;
        let cause = "this build reads no 2D format; turn on the feature \"tiled\"";
        Err(crate::Error::unsupported(cause).in_file(path.as_ref()))
    }
}
