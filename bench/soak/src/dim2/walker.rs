//! A walker: its body, its mover, and the moves that it asks for. All of it follows from its number.

use fastrand::Rng;
use surefoot::glam::{DVec2, dvec2};
use surefoot::{Collider2, Moved2, Mover2, Reach, Vec2, vec2};

use super::generated::{between, pick};
use super::geometry::Body;

/// In heights and ticks.
const GRAVITY: f32 = 0.016;
const JUMP_SPEED: f32 = 0.33;
const DASH_SPEED: f32 = 0.5;
const TOP_SPEED: f32 = 4.0;

pub struct Walker {
    pub random: Rng,
    pub body: Body,
    pub mover: Mover2,
    height: f32,
    speed: f32,
    /// The chances, each tick, of a jump from the ground, of a dash, and of holding down.
    jumpiness: f32,
    dashiness: f32,
    droppiness: f32,
    /// Some games add no gravity on the ground.
    presses_ground: bool,
    heading: Vec2,
    dash: (u32, Vec2),
    fall: f32,
    is_grounded: bool,
}

impl Walker {
    pub fn new(number: u64, height: f32) -> Self {
        let mut random = Rng::with_seed(number);
        let whole_pixels = random.u32(..4) == 0 && height >= 8.0;
        let size = vec2(pick(&mut random, [0.5, 0.75, 1.0]), 1.0) * height;
        let size = if whole_pixels { size.round() } else { size };
        let half = size.as_dvec2() / 2.0;
        let body = match random.u32(..4) {
            0 => Body { half_core: DVec2::ZERO, radius: half.x },
            1 => Body { half_core: dvec2(0.0, half.y - half.x), radius: half.x },
            _ => Body { half_core: half, radius: 0.0 },
        };
        let preset = if random.u32(..4) == 0 { Mover2::top_down() } else { Mover2::platformer() };
        let mover = Mover2 {
            whole_pixels,
            corner: pick(&mut random, [Reach::Off, Reach::Off, Reach::Distance(height / 4.0)]),
            keeps_horizontal_speed: random.u32(..4) > 0,
            ..preset
        };
        Self {
            body,
            mover,
            height,
            speed: pick(&mut random, [0.005, 0.03, 0.1, 0.125, 0.125, 0.3, TOP_SPEED]),
            jumpiness: pick(&mut random, [0.0, 0.02, 0.2]),
            dashiness: pick(&mut random, [0.0, 0.03]),
            droppiness: pick(&mut random, [0.0, 0.0, 0.05]),
            presses_ground: random.u32(..4) > 0,
            random,
            heading: Vec2::ZERO,
            dash: (0, Vec2::ZERO),
            fall: 0.0,
            is_grounded: false,
        }
    }

    pub fn collider(&self) -> Collider2 {
        let size = self.body.half_size().as_vec2() * 2.0;
        match self.body {
            Body { radius: 0.0, .. } => Collider2::rect(size.x, size.y),
            _ if size.x == size.y => Collider2::circle(size.x / 2.0),
            _ => Collider2::capsule(size.x / 2.0, size.y),
        }
    }

    /// Keys give moves that run exactly along walls and seams.
    fn any_heading(&mut self) -> Vec2 {
        let any = vec2(between(&mut self.random, -1.0, 1.0), between(&mut self.random, -1.0, 1.0));
        if self.random.bool() { (any * 1.4).round() } else { any }
    }

    /// The next move. It keeps pushing at whatever is in its way until it happens to turn.
    pub fn wish(&mut self, tick: u32) -> Vec2 {
        if tick == 0 || self.random.u32(..40) == 0 {
            self.heading = self.any_heading();
        }
        self.mover.drops_through = self.random.f32() < self.droppiness;
        if self.random.f32() < self.dashiness {
            self.dash = (8, self.any_heading());
        }
        if self.dash.0 > 0 {
            (self.dash.0, self.fall) = (self.dash.0 - 1, 0.0);
            return self.dash.1 * (DASH_SPEED * self.height);
        }
        if self.mover.up == Vec2::ZERO {
            return self.heading * (self.speed * self.height);
        }
        if self.is_grounded && self.random.f32() < self.jumpiness {
            self.fall = -JUMP_SPEED;
        } else if self.presses_ground || !self.is_grounded {
            self.fall = (self.fall + GRAVITY).min(TOP_SPEED);
        }
        vec2(self.heading.x * self.speed, self.fall) * self.height
    }

    pub fn feel(&mut self, moved: &Moved2) {
        self.is_grounded = moved.grounded();
        self.fall = moved.clip(Vec2::Y * self.fall).y;
    }
}
