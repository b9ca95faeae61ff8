//! Colour probes: a few pixels round a sprite, read from an image, a mask or a world.

mod backdrop;
mod ground;
mod image;
mod layout;
mod sweep;

pub use backdrop::{Backdrop, SideProbes, WorldBackdrop};
use glam::{IVec2, Vec2};
pub use ground::{GroundReading, GroundSensor};
pub use image::{ImageBackdrop, Outside, Swatch};
pub use layout::ProbeCounts;
pub use sweep::ProbeStop;

use crate::error::out_of_range;
use crate::limits::MAX_PROBE_POSITION;
use crate::mask::Area;
use crate::{Error, Result, Side};

/// The order in which sides are read, with the step that leads out through each.
const SIDES: [(Side, IVec2); 4] = [
    (Side::Top, IVec2::NEG_Y),
    (Side::Bottom, IVec2::Y),
    (Side::Left, IVec2::NEG_X),
    (Side::Right, IVec2::X),
];

/// Pixels round a sprite, each of which watches one side of it.
///
/// They are measured from the sprite's top-left corner, and that corner is the position that every
/// read takes. A position is rounded down to its pixel. No read allocates.
///
/// ```
/// use surefoot::{Colours, Mask, Pixels, Probes, Side};
///
/// let mut screen = vec![255; 64 * 64 * 4];
/// screen[40 * 64 * 4..][..64 * 4].copy_from_slice(&[0, 0, 0, 255].repeat(64));
/// let black = Pixels::rgba(&screen, 64, 64)?.backdrop(Colours::near([0, 0, 0], 8))?;
///
/// let probes = Probes::from_mask(&Mask::filled(8, 8)?);
/// assert_eq!(probes.first(&black, [10.0, 31.0])?, None);
/// assert_eq!(probes.first(&black, [10.0, 32.0])?.unwrap().side, Side::Bottom);
/// # Ok::<(), surefoot::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Probes {
    /// In the order of `SIDES`.
    sides: [Row; 4],
}

/// The probes of one side.
#[derive(Clone, Debug, PartialEq)]
struct Row {
    offsets: Vec<IVec2>,
    extent: Area,
}

/// A probe that found something.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ProbeHit<T> {
    /// The side of the sprite that the probe watches.
    pub side: Side,
    /// Where the probe is.
    pub pixel: IVec2,
    /// What is there: a [`Swatch`] in an image, and a [`Target`](crate::Target) in a world.
    pub found: T,
}

/// The first hit on each side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each field is named for its side")]
pub struct SideHits<T> {
    pub top: Option<ProbeHit<T>>,
    pub bottom: Option<ProbeHit<T>>,
    pub left: Option<ProbeHit<T>>,
    pub right: Option<ProbeHit<T>>,
}

impl<T: Copy> SideHits<T> {
    /// The hits in the order top, bottom, left, right.
    pub fn iter(&self) -> impl Iterator<Item = ProbeHit<T>> + use<T> {
        [self.top, self.bottom, self.left, self.right].into_iter().flatten()
    }
}

impl Probes {
    /// The first hit in the order top, bottom, left, right. It reads no further than that.
    #[inline]
    pub fn first<B: Backdrop>(
        &self,
        backdrop: &B,
        top_left: impl Into<Vec2>,
    ) -> Result<Option<ProbeHit<B::Found>>> {
        let corner = pixel_at(top_left.into())?;
        Ok((0..SIDES.len()).find_map(|side| self.read_side(side, backdrop, corner)))
    }

    /// The first hit on each side.
    #[inline]
    pub fn sides<B: Backdrop>(
        &self,
        backdrop: &B,
        top_left: impl Into<Vec2>,
    ) -> Result<SideHits<B::Found>> {
        let corner = pixel_at(top_left.into())?;
        let read = |side| self.read_side(side, backdrop, corner);
        Ok(SideHits { top: read(0), bottom: read(1), left: read(2), right: read(3) })
    }

    /// Every probe that hits, side by side. Each is read when the iterator reaches it.
    pub fn hits<B: Backdrop>(
        &self,
        backdrop: &B,
        top_left: impl Into<Vec2>,
    ) -> Result<impl Iterator<Item = ProbeHit<B::Found>>> {
        let corner = pixel_at(top_left.into())?;
        Ok(self.offsets().filter_map(move |(side, offset)| read(backdrop, side, corner + offset)))
    }

    /// Every probe, in the order that they are read: for drawing them over the sprite.
    pub fn offsets(&self) -> impl Iterator<Item = (Side, IVec2)> {
        let sides = SIDES.into_iter().zip(&self.sides);
        sides.flat_map(|((side, _), row)| row.offsets.iter().map(move |offset| (side, *offset)))
    }

    #[inline(always)]
    fn read_side<B: Backdrop>(
        &self,
        side: usize,
        backdrop: &B,
        corner: IVec2,
    ) -> Option<ProbeHit<B::Found>> {
        let Row { offsets, extent } = &self.sides[side];
        let area = Area { min: extent.min + corner, max: extent.max + corner };
        if offsets.is_empty() {
            return None;
        }
        backdrop.first_of(SideProbes { side: SIDES[side].0, corner, offsets, area })
    }
}

#[inline(always)]
fn read<B: Backdrop + ?Sized>(
    backdrop: &B,
    side: Side,
    pixel: IVec2,
) -> Option<ProbeHit<B::Found>> {
    Some(ProbeHit { side, pixel, found: backdrop.read(pixel, side)? })
}

/// A side's place in `SIDES`.
#[inline]
fn place_of(side: Side) -> Result<usize> {
    let place = SIDES.iter().position(|(other, _)| *other == side);
    place.ok_or(Error::Invalid("a probe's side must be the top, bottom, left or right"))
}

#[inline(always)]
fn pixel_at(position: Vec2) -> Result<IVec2> {
    Ok(floor(check_within("position of the probes", position, MAX_PROBE_POSITION)?))
}

/// `Vec2::floor` is a call into the C library on the baseline x86-64.
#[inline(always)]
fn floor(position: Vec2) -> IVec2 {
    let cut = position.as_ivec2();
    cut - IVec2::from(cut.as_vec2().cmpgt(position))
}

#[inline(always)]
fn check_within(what: &'static str, vector: Vec2, limit: u32) -> Result<Vec2> {
    let limit = limit as f32;
    if vector.abs().cmple(Vec2::splat(limit)).all() {
        return Ok(vector);
    }
    let value = if vector.x.abs() <= limit { vector.y } else { vector.x };
    Err(out_of_range(what, value, limit))
}
