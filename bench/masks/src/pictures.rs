//! Seeded square pictures.

use anyhow::Result;
use glam::vec2;
use harness::Random;
use surefoot::{Colours, Mask, Pixels};

/// RGBA, row by row.
pub struct Picture {
    pub side: u32,
    pub bytes: Vec<u8>,
}

impl Picture {
    fn new(side: u32, mut is_opaque: impl FnMut(u32, u32) -> bool) -> Self {
        let pixel = |index: u32| {
            let (x, y) = (index % side, index / side);
            [x as u8, y as u8, 90, if is_opaque(x, y) { 255 } else { 0 }]
        };
        Self { side, bytes: (0..side * side).flat_map(pixel).collect() }
    }

    /// A lumpy rock that nearly fills the square.
    pub fn blob(side: u32, random: &mut Random) -> Self {
        let lumps = [2.0, 3.0, 5.0, 9.0].map(|count| (count, random.float(0.0..6.3)));
        Self::new(side, |x, y| {
            let at = (vec2(x as f32, y as f32) + 0.5) / side as f32 * 2.0 - 1.0;
            let angle = libm::atan2f(at.y, at.x);
            let lump = |(count, phase): &(f32, f32)| 0.05 * libm::sinf(count * angle + phase);
            at.length() < 0.8 + lumps.iter().map(lump).sum::<f32>()
        })
    }

    /// Half of the squares of one colour of a chessboard.
    pub fn noise(side: u32, colour: u32, random: &mut Random) -> Self {
        Self::new(side, |x, y| (x + y) % 2 == colour && random.chance(0.5))
    }

    pub fn mask(&self) -> Result<Mask> {
        Ok(Mask::from_pixels(&Pixels::rgba(&self.bytes, self.side, self.side)?, Colours::OPAQUE)?)
    }
}
