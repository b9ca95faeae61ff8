//! Where the probes are.

use std::cmp::Reverse;

use glam::{IVec2, ivec2};

use super::{Probes, Row, SIDES, check_within, place_of};
use crate::error::check_count;
use crate::limits::MAX_PROBE_REACH;
use crate::mask::Area;
use crate::{Mask, Result, Side};

/// How many probes each side gets. The default is 10 above, 10 below, 5 left and 5 right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each field is named for its side")]
pub struct ProbeCounts {
    pub top: u32,
    pub bottom: u32,
    pub left: u32,
    pub right: u32,
}

impl ProbeCounts {
    /// A probe for every column and every row of the sprite.
    pub const ALL: Self = Self { top: u32::MAX, bottom: u32::MAX, left: u32::MAX, right: u32::MAX };
}

impl Default for ProbeCounts {
    fn default() -> Self {
        Self { top: 10, bottom: 10, left: 5, right: 5 }
    }
}

impl Default for Probes {
    fn default() -> Self {
        Self::new()
    }
}

impl Probes {
    /// No probes. Add them with [`point`](Self::point) and [`strip`](Self::strip).
    pub const fn new() -> Self {
        Self { sides: [const { Row { offsets: Vec::new(), extent: Area::NOWHERE } }; 4] }
    }

    /// The four strips, one pixel thick, that touch the sides of a box.
    pub fn round_box(width: u32, height: u32) -> Result<Self> {
        Self::new()
            .strip(Side::Top, [0, -1], width)?
            .strip(Side::Left, [-1, 0], height)?
            .strip(Side::Bottom, [0, height as i32], width)?
            .strip(Side::Right, [width as i32, 0], height)
    }

    /// [`from_mask_with`](Self::from_mask_with) the default counts.
    pub fn from_mask(sprite: &Mask) -> Self {
        Self::from_mask_with(sprite, ProbeCounts::default())
    }

    /// Probes just outside the most prominent points of a sprite's outline.
    ///
    /// Each side is split into as many equal bands as it gets probes, and each band's probe is next
    /// to the pixel that sticks out furthest. Along a flat side they are evenly spread, from corner
    /// to corner. No column or row gets two.
    pub fn from_mask_with(sprite: &Mask, counts: ProbeCounts) -> Self {
        let mut probes = Self::new();
        let counts = [counts.top, counts.bottom, counts.left, counts.right];
        for ((row, (_, outward)), count) in probes.sides.iter_mut().zip(SIDES).zip(counts) {
            let outline = outline(sprite, outward);
            prominent(&outline, outward, count as usize).for_each(|tip| row.add(tip + outward));
        }
        probes
    }

    /// Adds a probe.
    pub fn point(self, side: Side, offset: impl Into<IVec2>) -> Result<Self> {
        self.strip(side, offset, 1)
    }

    /// Adds a line of probes. It runs right from `start` for the top and the bottom, and down for
    /// the left and the right.
    pub fn strip(mut self, side: Side, start: impl Into<IVec2>, length: u32) -> Result<Self> {
        let (place, start) = (place_of(side)?, start.into());
        check_within("probe's offset", start.as_vec2(), MAX_PROBE_REACH)?;
        check_count("strip's length", length as usize, MAX_PROBE_REACH as usize)?;
        let along = SIDES[place].1.perp().abs();
        (0..length as i32).for_each(|step| self.sides[place].add(start + along * step));
        Ok(self)
    }
}

impl Row {
    fn add(&mut self, offset: IVec2) {
        self.offsets.push(offset);
        self.extent = self.extent.joined(Area { min: offset, max: offset + 1 });
    }
}

/// The outermost set pixel of each column or row that has any.
fn outline(sprite: &Mask, outward: IVec2) -> Vec<IVec2> {
    let along = outward.perp().abs();
    let lines = along.dot(ivec2(sprite.width() as i32, sprite.height() as i32));
    let mut tips: Vec<Option<IVec2>> = vec![None; lines as usize];
    for pixel in sprite.pixels() {
        let tip = &mut tips[pixel.dot(along) as usize];
        if tip.is_none_or(|tip| pixel.dot(outward) > tip.dot(outward)) {
            *tip = Some(pixel);
        }
    }
    tips.into_iter().flatten().collect()
}

fn prominent(outline: &[IVec2], outward: IVec2, count: usize) -> impl Iterator<Item = IVec2> {
    let (length, count) = (outline.len() as u64, count.min(outline.len()) as u64);
    (0..count).filter_map(move |band| {
        let even = (band * (length - 1)).checked_div(count - 1).unwrap_or(length / 2);
        let places = band * length / count..(band + 1) * length / count;
        let rank = |at: &u64| (outline[*at as usize].dot(outward), Reverse(at.abs_diff(even)));
        places.max_by_key(rank).map(|at| outline[at as usize])
    })
}
