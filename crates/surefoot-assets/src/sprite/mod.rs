//! Sprites: the frames of a PNG, BMP, GIF or Aseprite file, and masks made from them.
//!
//! ```no_run
//! use surefoot_assets::{load_sprite, sprite::Sheet};
//!
//! let ship = load_sprite("ship.png")?.mask();
//! let rocks = load_sprite("rocks.png")?.cut(Sheet::new(32, 32).spacing(2))?;
//! let masks: Vec<_> = rocks.frames().iter().map(|frame| frame.image.mask()).collect();
//! # Ok::<(), surefoot_assets::Error>(())
//! ```

#[cfg(feature = "aseprite")]
mod aseprite;
#[cfg(feature = "bmp")]
mod bmp;
#[cfg(any(feature = "aseprite", feature = "gif"))]
mod canvas;
mod format;
#[cfg(feature = "gif")]
mod gif;
mod image;
#[cfg(feature = "png")]
mod png;
mod sheet;

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::time::Duration;

use glam::{UVec2, Vec2};
use surefoot::{Mask, Rect};

pub use self::image::Image;
pub use format::Format;
pub use sheet::Sheet;

use crate::error::list;
use crate::selector::same;
use crate::{Disk, Error, ErrorKind, Files, Result, files};

/// Loads a PNG, BMP, GIF or Aseprite file from disk, whatever its extension.
pub fn load_sprite(path: impl AsRef<Path>) -> Result<Sprite> {
    load_sprite_from(&Disk, path)
}

/// Like [`load_sprite`], but takes the file from `files`.
pub fn load_sprite_from(files: &dyn Files, path: impl AsRef<Path>) -> Result<Sprite> {
    let path = path.as_ref();
    let sprite = format::decode(files::read(files, path)?).map_err(|error| error.in_file(path))?;
    Ok(Sprite { file: path.to_owned(), ..sprite })
}

/// One or more frames of one size. Only Aseprite files have layers, tags and slices.
#[derive(Clone, Debug)]
pub struct Sprite {
    file: PathBuf,
    /// Never empty.
    frames: Vec<Frame>,
    layers: Vec<Layer>,
    tags: Vec<Tag>,
    slices: Vec<Slice>,
    /// The file's bytes, if it has layers that can be drawn again.
    #[cfg(feature = "aseprite")]
    source: std::sync::Arc<[u8]>,
}

/// One picture of a [`Sprite`].
#[derive(Clone, Debug, PartialEq)]
pub struct Frame {
    /// The picture as it is shown: visible layers flattened, and earlier frames showing through.
    pub image: Image,
    /// How long it is shown. Zero if the file does not say.
    pub duration: Duration,
}

/// A layer, or a group of layers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layer {
    /// Its own name.
    pub name: String,
    /// The group that holds it, as an index into [`Sprite::layers`].
    pub group: Option<usize>,
    /// Whether it and all its groups are shown.
    pub visible: bool,
}

/// A named run of frames, such as a walk cycle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tag {
    /// Its name.
    pub name: String,
    /// Indices into [`Sprite::frames`].
    pub frames: Range<usize>,
}

/// A named rectangle that may change from frame to frame: a hitbox.
#[derive(Clone, Debug, PartialEq)]
pub struct Slice {
    /// Its name.
    pub name: String,
    /// Each change, in order of frame.
    pub keys: Vec<SliceKey>,
}

/// What a [`Slice`] is from one frame on, measured from the sprite's top-left corner.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SliceKey {
    /// The first frame that it applies to.
    pub frame: usize,
    /// The rectangle. One with no area turns the slice off.
    pub rect: Rect,
    /// The pivot, if it has one.
    pub pivot: Option<Vec2>,
}

impl Slice {
    /// The key in force in `frame`, unless the slice is off there.
    pub fn at(&self, frame: usize) -> Option<&SliceKey> {
        let key = self.keys.iter().rfind(|key| key.frame <= frame)?;
        (key.rect.w > 0.0 && key.rect.h > 0.0).then_some(key)
    }
}

impl Sprite {
    fn new(frames: Vec<Frame>) -> Result<Self> {
        if frames.is_empty() {
            return Err(Error::invalid("the file has no frames"));
        }
        Ok(Self {
            file: PathBuf::new(),
            frames,
            layers: Vec::new(),
            tags: Vec::new(),
            slices: Vec::new(),
            #[cfg(feature = "aseprite")]
            source: Default::default(),
        })
    }

    fn stills(images: impl IntoIterator<Item = Image>) -> Result<Self> {
        let frame = |image| Frame { image, duration: Duration::ZERO };
        Self::new(images.into_iter().map(frame).collect())
    }

    /// The file that it came from.
    pub fn file(&self) -> &Path {
        &self.file
    }

    /// The width and height of every frame.
    pub fn size(&self) -> UVec2 {
        self.image().size()
    }

    /// The first frame's picture.
    pub fn image(&self) -> &Image {
        &self.frames[0].image
    }

    /// The first frame's [mask](Image::mask).
    pub fn mask(&self) -> Mask {
        self.image().mask()
    }

    /// Every frame. There is at least one.
    pub fn frames(&self) -> &[Frame] {
        &self.frames
    }

    /// Layers and groups, from the bottom up, each group before what it holds.
    pub fn layers(&self) -> &[Layer] {
        &self.layers
    }

    /// Every tag.
    pub fn tags(&self) -> &[Tag] {
        &self.tags
    }

    /// Every slice.
    pub fn slices(&self) -> &[Slice] {
        &self.slices
    }

    /// The frames of the tag with this name.
    pub fn tag(&self, name: &str) -> Result<&[Frame]> {
        let tag = self.find("tag", name, &self.tags, |tag| &tag.name)?;
        Ok(&self.frames[self.tags[tag].frames.clone()])
    }

    /// The rectangle of the slice with this name in `frame`, or `None` if the slice is off there.
    pub fn hitbox(&self, name: &str, frame: usize) -> Result<Option<Rect>> {
        let slice = self.find("slice", name, &self.slices, |slice| &slice.name)?;
        if frame >= self.frames.len() {
            let last = self.frames.len() - 1;
            return Err(self.lacks(format!("there is no frame {frame}; the last is {last}")));
        }
        Ok(self.slices[slice].at(frame).map(|key| key.rect))
    }

    /// The sprite with only the layer or group of this name drawn. That one counts as shown and
    /// fully opaque, since a collision layer is usually hidden or faint. The result has no layers.
    #[cfg(feature = "aseprite")]
    pub fn layer(&self, name: &str) -> Result<Self> {
        let layer = self.find("layer", name, &self.layers, |layer| &layer.name)?;
        let sprite = aseprite::decode(self.source.clone(), Some(layer));
        let sprite = sprite.map_err(|error| error.in_file(&self.file))?;
        Ok(Self { file: self.file.clone(), layers: Vec::new(), ..sprite })
    }

    /// Letter case matters only to break a tie.
    fn find<T>(&self, what: &str, name: &str, all: &[T], name_of: fn(&T) -> &str) -> Result<usize> {
        let names = || all.iter().map(name_of);
        let exact = names().position(|other| other == name);
        exact.or_else(|| names().position(|other| same(other, name))).ok_or_else(|| {
            let known = list(names().map(String::from));
            self.lacks(format!("no {what} is called \"{name}\" ({what}s: {known})"))
        })
    }

    fn lacks(&self, cause: String) -> Error {
        Error::new(ErrorKind::NotInLevel, cause).in_file(&self.file)
    }
}
