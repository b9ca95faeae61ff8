//! Seeded random numbers for scenes.

use std::ops::Range;

use glam::{Vec2, Vec3, vec2, vec3};

/// A seeded generator that gives the same numbers on every machine.
#[derive(Clone)]
pub struct Random(fastrand::Rng);

impl Random {
    /// Starts the sequence that `seed` names.
    pub fn new(seed: u64) -> Self {
        Self(fastrand::Rng::with_seed(seed))
    }

    /// A uniform number in the range.
    pub fn float(&mut self, range: Range<f32>) -> f32 {
        range.start + (range.end - range.start) * self.0.f32()
    }

    /// A uniform whole number in the range.
    pub fn int(&mut self, range: Range<i32>) -> i32 {
        self.0.i32(range)
    }

    /// A uniform index into `len` items.
    pub fn index(&mut self, len: usize) -> usize {
        self.0.u64(..len as u64) as usize
    }

    /// One of the items.
    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.index(items.len())]
    }

    /// True with the given probability.
    pub fn chance(&mut self, probability: f32) -> bool {
        self.0.f32() < probability
    }

    /// A vector with each coordinate uniform in the range.
    pub fn vec2(&mut self, range: Range<f32>) -> Vec2 {
        vec2(self.float(range.clone()), self.float(range))
    }

    /// A uniform unit vector in the plane.
    pub fn direction2(&mut self) -> Vec2 {
        loop {
            let point = self.vec2(-1.0..1.0);
            if (0.01..1.0).contains(&point.length_squared()) {
                return point.normalize();
            }
        }
    }

    /// A uniform unit vector in space.
    pub fn direction3(&mut self) -> Vec3 {
        let height = self.float(-1.0..1.0);
        let around = self.direction2() * (1.0 - height * height).sqrt();
        vec3(around.x, height, around.y)
    }

    /// Puts the items in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.index(last + 1));
        }
    }
}
