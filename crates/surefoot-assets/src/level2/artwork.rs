//! A level as its editor draws it, for showing collision over.
//!
//! Art has a reading of its own, so that nothing about it can slow or fail the loading of a level.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use glam::{DAffine2, DVec2, UVec2};

use super::art::Art;
use super::{Level2, Outline};
use crate::limits::{MAX_DRAWN_PIXELS, MAX_STAMPS};
use crate::{Error, Files, Result, load_sprite_from, normalize, sprite};

/// Parts of images, placed in a level's coordinates.
#[derive(Debug, Default)]
pub struct Artwork {
    /// The images that the stamps are cut from.
    pub images: Vec<ArtImage>,
    /// What to draw, from back to front.
    pub stamps: Vec<Stamp>,
    /// Why images could not be read. Their stamps are left out.
    pub missing: Vec<Error>,
}

/// An image of an [`Artwork`].
#[derive(Clone, Debug, PartialEq)]
pub struct ArtImage {
    /// Its width and height.
    pub size: UVec2,
    /// Red, green, blue and alpha, row by row.
    pub pixels: Vec<[u8; 4]>,
}

/// A rectangle of an image, and where it is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stamp {
    /// An index into [`Artwork::images`].
    pub image: usize,
    /// The rectangle's top-left corner in the image.
    pub corner: UVec2,
    /// Its width and height. It lies wholly within the image.
    pub size: UVec2,
    /// From pixels of the rectangle, measured from its corner, to the level's coordinates.
    pub transform: DAffine2,
    /// From 0 to 1.
    pub opacity: f32,
}

impl Artwork {
    /// One image, a pixel to a unit, with its top-left corner at the origin.
    pub fn of(image: ArtImage) -> Self {
        let (corner, transform) = (UVec2::ZERO, DAffine2::IDENTITY);
        let stamp = Stamp { image: 0, corner, size: image.size, transform, opacity: 1.0 };
        Self { images: vec![image], stamps: vec![stamp], missing: Vec::new() }
    }
}

impl From<&sprite::Image> for ArtImage {
    fn from(image: &sprite::Image) -> Self {
        Self { size: image.size(), pixels: image.colours().collect() }
    }
}

impl Level2 {
    /// Reads the level's file again, and its images, for what its editor shows: the visible tiles,
    /// tile objects, entities and backgrounds. Parallax, tints and repeating layers are not applied.
    ///
    /// ```no_run
    /// use surefoot_assets::{Disk, load_2d};
    ///
    /// let art = load_2d("cave.tmx")?.artwork(&Disk)?;
    /// println!("{} tiles from {} images", art.stamps.len(), art.images.len());
    /// # Ok::<(), surefoot_assets::Error>(())
    /// ```
    pub fn artwork(&self, files: &dyn Files) -> Result<Artwork> {
        if sprite::Format::of(&self.file).is_some() {
            return Ok(Artwork::of(load_sprite_from(files, &self.file)?.image().into()));
        }
        let mut studio =
            Studio { files, art: Artwork::default(), known: BTreeMap::new(), pixels: 0 };
        studio.paint(self).map_err(|error| error.in_file(&self.file))?;
        Ok(studio.art)
    }
}

/// Gathers an [`Artwork`], and opens each image once.
pub(crate) struct Studio<'a> {
    pub files: &'a dyn Files,
    art: Artwork,
    /// By file and colour key. `None` if it cannot be read.
    known: BTreeMap<(PathBuf, Option<[u8; 3]>), Option<usize>>,
    pixels: usize,
}

impl Studio<'_> {
    #[cfg_attr(not(any(feature = "ldtk", feature = "tiled")), expect(unused_variables))]
    fn paint(&mut self, level: &Level2) -> Result<()> {
        #[cfg(feature = "ldtk")]
        if crate::ldtk::artwork::paint(level, self)? {
            return Ok(());
        }
        #[cfg(feature = "tiled")]
        crate::tiled::artwork::paint(level, self)?;
        Ok(())
    }

    /// The index and the size of an image, if it can be read.
    pub fn image(&mut self, path: &Path, key: Option<[u8; 3]>) -> Option<(usize, UVec2)> {
        let name = (normalize(path), key);
        let index = match self.known.get(&name) {
            Some(index) => *index,
            None => {
                let index = self.open(path, key).map_err(|error| self.art.missing.push(error));
                *self.known.entry(name).or_insert(index.ok())
            }
        }?;
        Some((index, self.art.images[index].size))
    }

    fn open(&mut self, path: &Path, key: Option<[u8; 3]>) -> Result<usize> {
        if self.pixels > MAX_DRAWN_PIXELS {
            return Err(Error::too_large(MAX_DRAWN_PIXELS, "pixels in a level's art").in_file(path));
        }
        let mut image = ArtImage::from(load_sprite_from(self.files, path)?.image());
        self.pixels += image.pixels.len();
        let keyed = image.pixels.iter_mut().filter(|[rgb @ .., _]| Some(*rgb) == key);
        keyed.for_each(|pixel| *pixel = [0; 4]);
        self.art.images.push(image);
        Ok(self.art.images.len() - 1)
    }

    /// A tile's picture, unless it lies outside its image.
    pub fn cut(&mut self, art: &Art, picture: &super::Figure) -> Option<Stamp> {
        let Outline::Rectangle(size) = picture.outline else { return None };
        let (size, (image, whole)) = (size.as_uvec2(), self.image(&art.file, art.key)?);
        let corner = art.place.corner(size, whole).ok()?;
        Some(Stamp { image, corner, size, transform: picture.transform, opacity: 1.0 })
    }

    /// Adds a stamp in front of the others, cut down to its image.
    pub fn add(&mut self, mut stamp: Stamp) -> Result<()> {
        if self.art.stamps.len() >= MAX_STAMPS {
            return Err(Error::too_large(MAX_STAMPS, "tiles in a level's art"));
        }
        stamp.size = stamp.size.min(self.art.images[stamp.image].size.saturating_sub(stamp.corner));
        if stamp.size.min_element() > 0 && stamp.opacity > 0.0 && stamp.transform.is_finite() {
            self.art.stamps.push(Stamp { opacity: stamp.opacity.min(1.0), ..stamp });
        }
        Ok(())
    }

    /// Adds a rectangle in a colour as editors write it: `#rrggbb`, or `#aarrggbb`.
    pub fn fill(&mut self, corner: DVec2, size: DVec2, colour: Option<&str>) -> Result<()> {
        let Some([red, green, blue]) = colour.and_then(super::art::colour) else { return Ok(()) };
        self.art.images.push(ArtImage { size: UVec2::ONE, pixels: vec![[red, green, blue, 255]] });
        let transform = DAffine2::from_translation(corner) * DAffine2::from_scale(size);
        let image = self.art.images.len() - 1;
        self.add(Stamp { image, corner: UVec2::ZERO, size: UVec2::ONE, transform, opacity: 1.0 })
    }
}
