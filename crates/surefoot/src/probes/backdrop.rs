//! What probes read from.

use glam::IVec2;

use super::{SIDES, place_of};
use crate::mask::Area;
use crate::{Bounds, Filter, Mask, Placed2, Shape2, Side, Target, World2};

/// Anything that probes can read: [an image](crate::Pixels::backdrop), [a world](World2::backdrop),
/// a [`Mask`], or a type of your own.
pub trait Backdrop {
    /// What a hit reports.
    type Found: Copy;

    /// What a probe that watches `side` finds at this pixel, if it is something that counts.
    fn read(&self, pixel: IVec2, side: Side) -> Option<Self::Found>;

    /// A short cut: true only if no probe could find anything in `area`, whose `max` is one past its
    /// last column and row.
    #[inline(always)]
    fn is_clear(&self, area: Bounds<IVec2>) -> bool {
        let _ = area;
        false
    }
}

/// Set pixels count, and there is nothing outside the mask.
impl Backdrop for Mask {
    type Found = ();

    #[inline(always)]
    fn read(&self, pixel: IVec2, _: Side) -> Option<()> {
        self.get(pixel).then_some(())
    }
}

/// A world as probes see it, from [`World2::backdrop`].
#[derive(Clone, Copy, Debug)]
pub struct WorldBackdrop<'a> {
    world: &'a World2,
    filter: Filter<'a>,
}

impl World2 {
    /// The world for [`Probes`](crate::Probes) to read. A pixel is a square of side 1, and it counts
    /// if anything that `filter` accepts overlaps it, or lies along its edge next to the sprite as a
    /// line with no thickness.
    pub fn backdrop<'a>(&'a self, filter: Filter<'a>) -> WorldBackdrop<'a> {
        WorldBackdrop { world: self, filter }
    }
}

impl WorldBackdrop<'_> {
    /// An area past the limits of a world is refused, and holds nothing.
    fn first_in(&self, area: Area) -> Option<Target> {
        self.world.first_overlapping(&rectangle(area, 0.0), self.filter).ok()?
    }
}

impl Backdrop for WorldBackdrop<'_> {
    type Found = Target;

    fn read(&self, pixel: IVec2, side: Side) -> Option<Target> {
        let square = |min: IVec2| Area { min, max: min.saturating_add(IVec2::ONE) };
        let behind = square(pixel.saturating_sub(SIDES[place_of(side).ok()?].1));
        // What overlaps the two squares together and neither alone is a line on their border.
        let in_either = self.first_in(square(pixel).joined(behind))?;
        self.first_in(square(pixel))
            .or_else(|| self.first_in(behind).is_none().then_some(in_either))
    }

    fn is_clear(&self, area: Area) -> bool {
        self.world.any_overlapping(&rectangle(area, 0.5), self.filter) == Ok(false)
    }
}

fn rectangle(area: Area, margin: f32) -> Placed2 {
    let (min, max) = (area.min.as_vec2() - margin, area.max.as_vec2() + margin);
    Shape2::rect(max.x - min.x, max.y - min.y).at(min.midpoint(max))
}
