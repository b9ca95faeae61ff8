//! What probes read from.

use glam::IVec2;

use super::{ProbeHit, SIDES, place_of, read};
use crate::mask::Area;
use crate::{Bounds, Filter, Mask, Placed2, Shape2, Side, Target, World2};

/// Anything that probes can read: [an image](crate::Pixels::backdrop), [a world](World2::backdrop),
/// a [`Mask`], or a type of your own.
pub trait Backdrop {
    /// What a hit reports.
    type Found: Copy;

    /// What a probe that watches `side` finds at this pixel, if it is something that counts.
    fn read(&self, pixel: IVec2, side: Side) -> Option<Self::Found>;

    /// The first hit among the probes of one side. Replace it only to give the same answer faster.
    #[inline(always)]
    fn first_of(&self, probes: SideProbes) -> Option<ProbeHit<Self::Found>> {
        probes.read_each(self)
    }
}

/// The probes of one side at one position, for [`Backdrop::first_of`].
#[derive(Clone, Copy, Debug)]
pub struct SideProbes<'a> {
    /// The side that they watch.
    pub side: Side,
    /// The pixel that they are measured from.
    pub corner: IVec2,
    /// Where each is from there. There is at least one.
    pub offsets: &'a [IVec2],
    /// Around them all. Its `max` is one past the last column and row.
    pub area: Bounds<IVec2>,
}

impl SideProbes<'_> {
    /// The first hit, by reading the probes one after another.
    #[inline(always)]
    pub fn read_each<B: Backdrop + ?Sized>(self, backdrop: &B) -> Option<ProbeHit<B::Found>> {
        self.offsets.iter().find_map(|offset| read(backdrop, self.side, self.corner + *offset))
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

    fn any_in(&self, area: Area, margin: f32) -> bool {
        self.world.any_overlapping(&rectangle(area, margin), self.filter) == Ok(true)
    }
}

impl Backdrop for WorldBackdrop<'_> {
    type Found = Target;

    fn read(&self, pixel: IVec2, side: Side) -> Option<Target> {
        let square = |min: IVec2| Area { min, max: min.saturating_add(IVec2::ONE) };
        let behind = square(pixel.saturating_sub(SIDES[place_of(side).ok()?].1));
        let both = square(pixel).joined(behind);
        if !self.any_in(both, 0.0) {
            return None;
        }
        // What overlaps the two squares together and neither alone is a line on their border.
        let line = || if self.any_in(behind, 0.0) { None } else { self.first_in(both) };
        self.first_in(square(pixel)).or_else(line)
    }

    fn first_of(&self, probes: SideProbes) -> Option<ProbeHit<Target>> {
        // Most sides are in the open, which one query shows.
        if self.any_in(probes.area, 0.5) { probes.read_each(self) } else { None }
    }
}

#[inline(always)]
fn rectangle(area: Area, margin: f32) -> Placed2 {
    let (min, max) = (area.min.as_vec2() - margin, area.max.as_vec2() + margin);
    Shape2::rect(max.x - min.x, max.y - min.y).at(min.midpoint(max))
}
