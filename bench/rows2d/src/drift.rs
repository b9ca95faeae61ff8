//! Motion for things that do not react to what they hit.

use glam::Vec2;
use harness::Random;

/// A point that travels in a straight line and bounces off the sides of a box.
#[derive(Clone, Copy)]
pub struct Drifter {
    pub position: Vec2,
    velocity: Vec2,
    min: Vec2,
    max: Vec2,
}

impl Drifter {
    /// Roams the square from the origin to (`side`, `side`), by up to `speed` a frame.
    pub fn in_square(side: f32, speed: f32, random: &mut Random) -> Self {
        Self {
            min: Vec2::ZERO,
            max: Vec2::splat(side),
            ..Self::near(random.vec2(0.0..side), 0.0, speed, random)
        }
    }

    /// Stays within `reach` of `position` on each axis.
    pub fn near(position: Vec2, reach: f32, speed: f32, random: &mut Random) -> Self {
        let velocity = random.direction2() * random.float(0.0..speed);
        Self { position, velocity, min: position - reach, max: position + reach }
    }

    /// Moves on by a frame, and returns the new position.
    pub fn step(&mut self) -> Vec2 {
        let next = self.position + self.velocity;
        let outside = next.cmplt(self.min) | next.cmpgt(self.max);
        self.velocity = Vec2::select(outside, -self.velocity, self.velocity);
        self.position += self.velocity;
        self.position
    }
}
