//! Speed limits, and remembering them for as long as a client may still be using them.

use crate::Result;
use crate::error::check_size;
use crate::limits::MAX_COORDINATE;
use crate::math::larger;

/// The most that a player's body can do. Speeds are in world units a second.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pace {
    /// Across the up direction or, where there is none, in any direction.
    pub speed: f32,
    /// Upwards, by jumping or climbing.
    pub rise: f32,
    /// Downwards.
    pub fall: f32,
    /// How far above the ground it gets, double jumps included.
    pub jump_height: f32,
}

impl Pace {
    /// For a body under gravity, which falls no faster than `fall`. It may rise by twice its speed
    /// plus four jumps a second, which covers stairs and steep slopes.
    pub fn walking(speed: f32, jump_height: f32, fall: f32) -> Self {
        Self { speed, rise: 2.0 * speed + 4.0 * jump_height, fall, jump_height }
    }

    /// For a body whose mover has no up direction: seen from above, swimming or flying.
    pub fn floating(speed: f32) -> Self {
        Self { speed, rise: speed, fall: speed, jump_height: MAX_COORDINATE }
    }

    pub(super) fn checked(self) -> Result<Self> {
        check_size("speed limit", self.speed)?;
        check_size("jump height", self.jump_height)?;
        check_size("limit on rising", self.rise)?;
        check_size("limit on falling", self.fall)?;
        Ok(self)
    }

    #[inline(always)]
    pub(super) fn combine(self, other: Self, each: impl Fn(f32, f32) -> f32) -> Self {
        Self {
            speed: each(self.speed, other.speed),
            rise: each(self.rise, other.rise),
            fall: each(self.fall, other.fall),
            jump_height: each(self.jump_height, other.jump_height),
        }
    }

    #[inline(always)]
    pub(super) fn max(self, other: Self) -> Self {
        self.combine(other, larger)
    }
}

/// The highest paces that were noted lately. Each counts for its grace at least, and twice that at most.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Peak {
    /// The present window and the one before, each with the time until which it counts.
    windows: [(Pace, f64); 2],
    next_window: f64,
}

impl Peak {
    pub const NONE: Self = {
        let rest = Pace { speed: 0.0, rise: 0.0, fall: 0.0, jump_height: 0.0 };
        Self { windows: [(rest, f64::MIN); 2], next_window: f64::MIN }
    };

    /// Says whether a new window has begun.
    pub fn note(&mut self, pace: Pace, now: f64, grace: f64) -> bool {
        let is_new = now >= self.next_window;
        if is_new {
            self.windows = [Self::NONE.windows[0], self.windows[0]];
            self.next_window = now + grace;
        }
        let (most, until) = self.windows[0];
        self.windows[0] = (most.max(pace), until.max(now + grace));
        is_new
    }

    /// `None` once all that was noted has lapsed.
    #[inline(always)]
    pub fn at(&self, now: f64) -> Option<Pace> {
        let live = self.windows.iter().filter(|(_, until)| now <= *until);
        live.map(|(pace, _)| *pace).reduce(Pace::max)
    }
}
