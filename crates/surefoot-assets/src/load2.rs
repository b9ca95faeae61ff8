//! The way in for 2D levels.

use std::path::Path;

use crate::level2::{Index, only_one_level};
use crate::{Choice, Disk, Files, Level2, Project, Result};

/// Loads a 2D level from disk: a Tiled map or world, or an LDtk project, whatever its extension.
/// A file that is named as an image is read as a colour-coded picture.
/// A project gives the levels of the default [`Choice`].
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
    load_2d_levels(files, path, &Choice::default())
}

/// Like [`load_2d_from`], but with a choice of a project's levels. For a single map, any choice but
/// the default is an error.
pub fn load_2d_levels(
    files: &dyn Files,
    path: impl AsRef<Path>,
    choice: &Choice,
) -> Result<Level2> {
    let path = path.as_ref();
    match open(files, path)? {
        Opened::Project(index) => Project::new(files, path, index).load(choice),
        Opened::Level(level) if *choice == Choice::default() => Ok(*level),
        Opened::Level(_) => Err(only_one_level(path)),
    }
}

pub(crate) enum Opened {
    Level(Box<Level2>),
    Project(Index),
}

pub(crate) fn open(files: &dyn Files, path: &Path) -> Result<Opened> {
    #[cfg(feature = "sprite")]
    if crate::sprite::Format::of(path).is_some() {
        let level = crate::load_sprite_from(files, path)?.level(&Default::default())?;
        return Ok(Opened::Level(Box::new(level)));
    }
    #[cfg(feature = "maps")]
    return crate::level2::format::open(files, path).map_err(|error| error.in_file(path));
    #[cfg(not(feature = "maps"))]
    {
        let _ = files;
        let cause = "this build reads no map; turn on the feature \"tiled\" or \"ldtk\"";
        Err(crate::Error::unsupported(cause).in_file(path))
    }
}
