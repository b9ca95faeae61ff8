//! A walker: its body, and the moves that it asks for. All of it follows from its number.

use fastrand::Rng;
use surefoot::glam::DVec3;
use surefoot::{Collider3, Moved3, Vec3, vec3};

use super::geometry::Body;

const TICK: f32 = 1.0 / 60.0;
const GRAVITY: f32 = 20.0;
const JUMP_SPEED: f32 = 7.0;
const TOP_SPEED: f32 = 120.0;

pub struct Walker {
    pub random: Rng,
    pub body: Body,
    /// A metre in the level's units.
    metre: f32,
    speed: f32,
    /// The chance of jumping, each tick on the ground.
    jumpiness: f32,
    heading: Vec3,
    climb: f32,
    is_grounded: bool,
}

impl Walker {
    pub fn new(number: u64, height: f32) -> Self {
        let mut random = Rng::with_seed(number);
        let metre = height / 1.8;
        let size = |metres: f32| f64::from(metres * metre);
        let round =
            |radius: f64, height: f64| Body::Round { radius, half_spine: height / 2.0 - radius };
        let body = match random.u32(..10) {
            0..4 => round(size(0.3), size(1.8)),
            4..6 => round(size(0.4), size(1.8)),
            6..8 => round(size(0.5), size(1.0)),
            _ => Body::Box { half: DVec3::new(size(0.3), size(0.9), size(0.3)) },
        };
        let (speed, jumpiness) = match random.u32(..10) {
            0 => (0.3, 0.0),
            1..4 => (5.0, 0.0),
            4..7 => (5.0, 0.05),
            7..9 => (TOP_SPEED, 0.0),
            _ => (TOP_SPEED, 0.05),
        };
        Self {
            random,
            body,
            metre,
            speed,
            jumpiness,
            heading: Vec3::ZERO,
            climb: 0.0,
            is_grounded: false,
        }
    }

    pub fn collider(&self) -> Collider3 {
        let size = self.body.half_size().as_vec3() * 2.0;
        match self.body {
            Body::Box { .. } => Collider3::cuboid(size.x, size.y, size.z),
            Body::Round { .. } if size.x == size.y => Collider3::sphere(size.x / 2.0),
            Body::Round { .. } => Collider3::capsule(size.x / 2.0, size.y),
        }
    }

    /// The next move. It keeps pushing at whatever is in its way until it happens to turn.
    pub fn wish(&mut self) -> Vec3 {
        while self.heading == Vec3::ZERO || self.random.u32(..40) == 0 {
            let mut part = || self.random.f32() * 2.0 - 1.0;
            let any = vec3(part(), 0.0, part());
            // Keys give moves that run exactly along walls and seams.
            let by_keys = self.random.u32(..4) == 0;
            self.heading = if by_keys { any.round() } else { any }.normalize_or_zero();
        }
        if self.is_grounded && self.random.f32() < self.jumpiness {
            self.climb = JUMP_SPEED;
        }
        self.climb = (self.climb - GRAVITY * TICK).max(-TOP_SPEED);
        (self.heading * self.speed + Vec3::Y * self.climb) * (TICK * self.metre)
    }

    pub fn feel(&mut self, moved: &Moved3) {
        self.is_grounded = moved.grounded();
        self.climb = moved.clip(Vec3::Y * self.climb).y;
    }
}
