//! New masks from old: flipped, turned, scaled, cut out, grown and shrunk.

use glam::{DVec2, IVec2, Vec2, ivec2};

use super::{Area, Mask, WORD, check_image_size};
use crate::error::check_count;
use crate::limits::MAX_PIXEL_RADIUS;
use crate::{Result, Rotation};

/// # New masks from old
impl Mask {
    /// Mirrored left to right.
    #[must_use]
    pub fn flipped_x(&self) -> Self {
        Self::from_words(self.size, |first| {
            self.word_from(ivec2(self.size.x - WORD - first.x, first.y)).reverse_bits()
        })
    }

    /// Mirrored top to bottom.
    #[must_use]
    pub fn flipped_y(&self) -> Self {
        Self::from_words(self.size, |first| self.word(first.x / WORD, self.size.y - 1 - first.y))
    }

    /// Turned about its centre, in a mask just large enough. Each new pixel takes the old one under
    /// its centre, so quarter turns are exact.
    pub fn rotated(&self, rotation: Rotation<Vec2>) -> Result<Self> {
        rotation.check()?;
        let old = self.size.as_dvec2();
        let new = rotation.reach(old).ceil();
        Self::from_fn(new.x as u32, new.y as u32, |x, y| {
            let from_centre = DVec2::new(x.into(), y.into()) + 0.5 - new / 2.0;
            let source = rotation.undo(from_centre) + old / 2.0;
            source.min_element() >= 0.0 && self.get(source.as_ivec2())
        })
    }

    /// Stretched to a new size. Each new pixel takes the old one under its centre.
    pub fn scaled(&self, width: u32, height: u32) -> Result<Self> {
        check_image_size(width, height)?;
        let sources = |old: u32, new: u32| -> Vec<i32> {
            let (old, new) = (u64::from(old), u64::from(new));
            (0..new).map(|index| ((2 * index + 1) * old / (2 * new)) as i32).collect()
        };
        let (columns, rows) = (sources(self.width(), width), sources(self.height(), height));
        Self::from_fn(width, height, |x, y| self.get([columns[x as usize], rows[y as usize]]))
    }

    /// A rectangle of it, which is clear where it reaches outside.
    pub fn part(&self, top_left: impl Into<IVec2>, width: u32, height: u32) -> Result<Self> {
        let (top_left, size) = (Area::nearby(top_left.into()), check_image_size(width, height)?);
        Ok(Self::from_words(size, |first| self.word_from(top_left + first)))
    }

    /// With every pixel set that is within `radius` of a set one. The new mask is larger by
    /// `radius` on every side, so it has the same centre.
    pub fn grown(&self, radius: u32) -> Result<Self> {
        check_count("radius", radius as usize, MAX_PIXEL_RADIUS as usize)?;
        let mut grown = Self::new(self.width() + 2 * radius, self.height() + 2 * radius)?;
        grown.draw(self, IVec2::splat(radius as i32));
        Ok(grown.spread(radius))
    }

    /// With every pixel cleared that is within `radius` of a clear one, or of one outside. The new
    /// mask has the same size.
    pub fn shrunk(&self, radius: u32) -> Result<Self> {
        check_count("radius", radius as usize, MAX_PIXEL_RADIUS as usize)?;
        let gaps = Self::from_words(self.size, |first| !self.word_from(first)).spread(radius);
        let (mut shrunk, rim) = (Self::blank(self.size), IVec2::splat(radius as i32));
        shrunk.rewrite(Area { min: rim, max: self.size - rim }, |first, _| !gaps.word_from(first));
        Ok(shrunk)
    }

    /// Every place at which the other mask overlaps this one: a pixel is set if they overlap with
    /// the other's bottom-right pixel on it. Each side is the sum of theirs, less one.
    pub fn convolved(&self, other: &Self) -> Result<Self> {
        let size = (self.size + other.size - 1).max(IVec2::ZERO);
        let mut places = Self::new(size.x as u32, size.y as u32)?;
        let turned = other.flipped_x().flipped_y();
        let (brush, path) =
            if turned.count() <= self.count() { (self, &turned) } else { (&turned, self) };
        for pixel in path.pixels() {
            places.draw(brush, pixel);
        }
        Ok(places)
    }

    /// Stamps a disc on each set pixel, one row of the disc at a time from the narrowest.
    fn spread(&self, radius: u32) -> Self {
        let (mut spread, mut widened, mut reach) = (Self::blank(self.size), self.clone(), 0);
        for rise in (0..=radius).rev() {
            while reach < (radius * radius - rise * rise).isqrt() as i32 {
                reach += 1;
                widened.draw(self, [reach, 0]);
                widened.draw(self, [-reach, 0]);
            }
            spread.draw(&widened, [0, rise as i32]);
            spread.draw(&widened, [0, -(rise as i32)]);
        }
        spread
    }
}
