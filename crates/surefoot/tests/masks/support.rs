//! Random masks, and the same masks as plain sets of pixels or as one box for each pixel.

use fastrand::Rng;
use surefoot::{IVec2, Mask, Placed2, Rotation2, Shape2, Vec2, at_every_simd_level, vec2};

use crate::support::{self, Context};

/// Runs `test` with each of `count` seeds at each SIMD level, and names the one that fails.
pub fn for_each_seed(count: u64, test: impl Fn(&mut Rng)) {
    at_every_simd_level(|level| {
        let _context = Context(level);
        support::for_each_seed(count, &test);
    });
}

pub fn size(mask: &Mask) -> IVec2 {
    IVec2::new(mask.width() as i32, mask.height() as i32)
}

/// Every place in a rectangle, row by row.
pub fn places(size: IVec2) -> impl Iterator<Item = IVec2> + Clone {
    (0..size.y).flat_map(move |y| (0..size.x).map(move |x| IVec2::new(x, y)))
}

pub fn set_pixels(mask: &Mask) -> Vec<IVec2> {
    places(size(mask)).filter(|&pixel| mask.get(pixel)).collect()
}

/// Checks every pixel, and all that the mask keeps about them.
#[track_caller]
pub fn assert_pixels(mask: &Mask, expected_size: IVec2, is_set: impl Fn(IVec2) -> bool) {
    let expected: Vec<_> = places(expected_size).filter(|&pixel| is_set(pixel)).collect();
    assert_eq!(size(mask), expected_size);
    assert_eq!(set_pixels(mask), expected);
    assert_eq!(mask.pixels().collect::<Vec<_>>(), expected);
    assert_eq!((mask.count() as usize, mask.is_empty()), (expected.len(), expected.is_empty()));
    let corners = |pixel: &IVec2| (*pixel, pixel + 1);
    let bounds = expected.iter().map(corners).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
    assert_eq!(mask.bounds().map(|bounds| (bounds.min, bounds.max)), bounds);
    assert_eq!(mask.overlap_area(mask, [0, 0]) as usize, expected.len());
}

/// Blank, full, dust, noise or blobs, with sides that are often at the border of a word.
pub fn random_mask(rng: &mut Rng, longest: u32) -> Mask {
    let mut side = || match rng.u32(0..4) {
        0 => rng.choice([0, 1, 2, 31, 63, 64, 65, 127, 128, 129]).unwrap().min(longest),
        _ => rng.u32(1..=longest),
    };
    let (width, height) = (side(), side());
    let size = vec2(width as f32, height as f32);
    let blobs: Vec<_> = (0..rng.u32(1..5))
        .map(|_| (vec2(rng.f32(), rng.f32()) * size, rng.f32() * size.max_element() / 3.0))
        .collect();
    let kind = rng.u32(0..12);
    Mask::from_fn(width, height, |x, y| match kind {
        0 => false,
        1 => true,
        2 | 3 => rng.f32() < 0.02,
        4 | 5 => rng.f32() < 0.4,
        _ => blobs.iter().any(|(at, radius)| at.distance(vec2(x as f32, y as f32)) <= *radius),
    })
    .unwrap()
}

/// A whole number, a multiple of an eighth, or any number.
pub fn number(rng: &mut Rng, reach: f32) -> f32 {
    let any = (rng.f32() * 2.0 - 1.0) * reach;
    [any.round(), (any * 8.0).round() / 8.0, any][rng.usize(0..3)]
}

pub fn point(rng: &mut Rng, reach: f32) -> Vec2 {
    vec2(number(rng, reach), number(rng, reach))
}

pub fn rotation(rng: &mut Rng) -> Rotation2 {
    Rotation2::from_degrees(
        [0.0, 90.0 * f32::from(rng.u8(0..4)), rng.f32() * 360.0][rng.usize(0..3)],
    )
}

/// Any shape but a mask.
pub fn random_shape(rng: &mut Rng, reach: f32) -> Placed2 {
    let kind = rng.u32(0..8);
    let mut length = || number(rng, 12.0).abs() + 0.5;
    let shape = match kind {
        0 => Shape2::point(),
        1 => Shape2::segment([-length(), length()], [length(), -length()]),
        2 => Shape2::circle(length()),
        3 => Shape2::capsule(2.0, 4.0 + length()),
        4 => Shape2::polygon([[0.0, -length()], [length(), 3.0], [0.0, 0.0], [-length(), 3.0]])
            .unwrap(),
        _ => Shape2::rect(length(), length()),
    };
    shape.at(point(rng, reach)).rotated(rotation(rng))
}

/// A mask placed in the world.
#[derive(Clone, Debug)]
pub struct Sprite {
    pub mask: Mask,
    pub scale: Vec2,
    pub position: Vec2,
    pub rotation: Rotation2,
}

impl Sprite {
    pub fn random(rng: &mut Rng, longest: u32) -> Self {
        let scales = [[1.0, 1.0], [1.0, 1.0], [-1.0, 1.0], [1.0, -1.0], [2.0, 2.0], [-0.5, 1.5]];
        Self {
            mask: random_mask(rng, longest),
            scale: rng.choice(scales).unwrap().into(),
            position: point(rng, 8.0),
            rotation: rotation(rng),
        }
    }

    pub fn placed(&self) -> Placed2 {
        Shape2::scaled_mask(self.mask.clone(), self.scale).at(self.position).rotated(self.rotation)
    }

    /// One pixel as a box of its own, larger by `margin` on every side.
    pub fn pixel(&self, pixel: IVec2, margin: f32) -> Placed2 {
        let centre = (pixel.as_vec2() + 0.5 - size(&self.mask).as_vec2() / 2.0) * self.scale;
        let side = self.scale.abs() + 2.0 * margin;
        let position = self.position + self.rotation.rotate(centre);
        Shape2::rect(side.x, side.y).at(position).rotated(self.rotation)
    }

    pub fn boxes(&self, margin: f32) -> Vec<(IVec2, Placed2)> {
        self.mask.pixels().map(|pixel| (pixel, self.pixel(pixel, margin))).collect()
    }
}
