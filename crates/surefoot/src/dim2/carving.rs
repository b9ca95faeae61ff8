//! Carving shapes out of a mask, and filling them in.

use std::ops::Range;
use std::sync::Arc;

use glam::{DVec2, Vec2, ivec2};

use super::sprite_grid::Grid;
use super::terrain::Terrain2;
use super::{Placed2, World2};
use crate::geometry::Convex;
use crate::index::{Limit, Motion, Probe};
use crate::mask::Area;
use crate::math::{Bounds, Pose, Rotation};
use crate::shape::{Form, Grain, Posed, Subject};
use crate::{ColliderId, Error, Mask, Result};

/// # Carving
///
/// A shape changes every pixel that it overlaps, so it fits in the hole that it leaves. Its
/// position is in pixels from the mask's top-left corner. Each call says how many pixels changed.
impl Mask {
    /// Clears the pixels that a shape overlaps.
    pub fn erase_shape(&mut self, shape: &Placed2) -> Result<u32> {
        Ok(paint(self, &own_grid(self), &shape.posed()?, false))
    }

    /// Sets the pixels that a shape overlaps.
    pub fn draw_shape(&mut self, shape: &Placed2) -> Result<u32> {
        Ok(paint(self, &own_grid(self), &shape.posed()?, true))
    }
}

const NOT_A_MASK: Error = Error::Invalid("the collider is not a mask");

/// # Masks
impl World2 {
    /// The pixels of a collider that is a mask.
    pub fn mask(&self, id: ColliderId) -> Result<&Mask> {
        Ok(self.shape(id)?.bitmap().ok_or(NOT_A_MASK)?.pixels().0)
    }

    /// Clears the pixels of a mask collider that a shape in the world overlaps, and says how many
    /// were set. Queries and zones see the change at once.
    ///
    /// The cost follows the shape's area. A mask that is shared is copied first.
    pub fn carve(&mut self, id: ColliderId, shape: &Placed2) -> Result<u32> {
        self.paint(id, shape, false)
    }

    /// The opposite of [`carve`](Self::carve): sets the pixels. The mask does not grow.
    pub fn fill(&mut self, id: ColliderId, shape: &Placed2) -> Result<u32> {
        self.paint(id, shape, true)
    }

    fn paint(&mut self, id: ColliderId, shape: &Placed2, is_set: bool) -> Result<u32> {
        let (brush, slot) = (shape.posed()?, self.storage.slot(id)?);
        let Posed { shape, pose } = self.storage.posed(slot);
        let grid = Grid::of(shape.bitmap().ok_or(NOT_A_MASK)?.pixels(), &pose);
        let count = self.storage.reshape(slot, |details| match &mut details.shape.0 {
            Form::Terrain(Terrain2::Sprite(sprite)) => {
                Ok(paint(Arc::make_mut(&mut sprite.mask), &grid, &brush, is_set))
            }
            _ => Err(NOT_A_MASK),
        })?;
        if count > 0 {
            let pixels = grid.pixels_under(brush.shape.bounds(&brush.pose), self.mask(id)?.frame());
            self.zones.update_within(&self.storage, slot, grid.convex(pixels).bounds());
        }
        Ok(count)
    }
}

/// The grid whose pixel (0, 0) has its top-left corner at the origin.
fn own_grid(mask: &Mask) -> Grid {
    let middle = mask.frame().max.as_dvec2() / 2.0;
    Grid {
        pose: Pose { position: middle, rotation: Rotation::IDENTITY },
        scale: DVec2::ONE,
        middle,
    }
}

fn paint(mask: &mut Mask, grid: &Grid, brush: &Posed<Vec2>, is_set: bool) -> u32 {
    let (frame, limit, noise) = (mask.frame(), Limit::whole(), Subject::new(*brush).noise());
    let near = Bounds::<Vec2>::outside(&grid.convex(frame).bounds()).widen();
    let probe = Probe::new(near, Motion::Still, &limit).allowing_rounding();
    let mut count = 0;
    brush.search(&probe, None, Grain::Patches, &mut |piece| {
        let area = grid.pixels_under(piece.convex.bounds(), frame);
        if !area.is_empty() {
            count += mask.paint(spans(&piece.convex, grid, area, noise), is_set);
        }
    });
    count
}

/// The pixels of each row of `area` that a piece overlaps, by the test that queries use.
fn spans(
    piece: &Convex<Vec2>,
    grid: &Grid,
    area: Area,
    noise: f64,
) -> impl Iterator<Item = (i32, Range<i32>)> {
    let (left, right) = (area.min.x, area.max.x);
    let mut last = left..right;
    area.rows().filter_map(move |y| {
        let meets = |from: i32, to: i32| {
            piece.overlaps(&grid.convex(Area { min: ivec2(from, y), max: ivec2(to, y + 1) }), noise)
        };
        let start = first_passing(left..right, last.start, |x| meets(left, x + 1));
        last = start..first_passing(start..right, last.end, |x| !meets(x, right));
        (!last.is_empty()).then(|| (y, last.clone()))
    })
}

/// The first number to pass a test that all later ones pass too, or the end of the range. It
/// takes few tests if `guess` is near.
#[inline(always)]
fn first_passing(mut range: Range<i32>, mut guess: i32, passes: impl Fn(i32) -> bool) -> i32 {
    let mut stride = 1;
    while !range.is_empty() {
        let tried = guess.clamp(range.start, range.end - 1);
        if passes(tried) {
            range.end = tried;
            guess = (tried - stride).max(range.start.midpoint(range.end));
        } else {
            range.start = tried + 1;
            guess = (tried + stride).min(range.start.midpoint(range.end));
        }
        stride *= 2;
    }
    range.start
}
