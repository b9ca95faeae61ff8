//! Judges moves. It takes nothing on trust: a mover's path is only a claim, checked leg by leg.

use surefoot::glam::DVec3;

use super::geometry::{Body, Triangle};
use super::grid::{Grid, bounds};

/// The cosine and tangent of 43 degrees: ground that is surely within the limit of 45.
const GENTLE_RISE: f64 = 0.7314;
const GENTLE_SLOPE: f64 = 0.9325;

/// One body in one level.
pub struct Checker<'a> {
    pub grid: &'a Grid,
    pub body: Body,
}

impl Checker<'_> {
    /// Half of the 0.1% of its height that the library allows itself, or 4 ulps if that is more.
    pub fn skin(&self, at: DVec3) -> f64 {
        let half = self.body.half_size();
        let magnitude = (at.abs() + half).max_element() as f32;
        (half.y * 0.001).max(4.0 * f64::from(magnitude.next_up() - magnitude))
    }

    /// The length of the short moves with which the checker feels its way.
    pub fn pace(&self) -> f64 {
        self.body.half_size().min_element() / 4.0
    }

    fn within(&self, gap: f64, from: DVec3, to: DVec3) -> impl Iterator<Item = &Triangle> {
        let (min, max) = bounds([from, to]);
        let reach = self.body.half_size() + gap.max(0.0);
        self.grid
            .near((min - reach, max + reach))
            .filter(move |triangle| self.body.comes_within(gap, from, to, triangle))
    }

    /// Whether the body keeps this gap from everything, all the way.
    pub fn is_clear(&self, gap: f64, from: DVec3, to: DVec3) -> bool {
        self.within(gap, from, to).next().is_none()
    }

    /// A triangle that the body is in by more than the skin.
    pub fn penetrated(&self, at: DVec3) -> Option<&Triangle> {
        self.within(-self.skin(at), at, at).next()
    }

    /// A triangle that the body goes into by more than the skin, on its way through these points.
    pub fn crossed(&self, path: &[DVec3]) -> Option<&Triangle> {
        path.windows(2)
            .filter(|leg| leg[0] != leg[1])
            .find_map(|leg| self.within(-self.skin(leg[0]), leg[0], leg[1]).next())
    }

    /// Whether something is right under the body, and not only beside its feet.
    pub fn is_held_up(&self, at: DVec3) -> bool {
        !self.is_clear(0.0, at, at - DVec3::Y * (4.0 * self.skin(at)))
    }

    /// Whether the body stands on something, and all that it is next to is gentle ground.
    fn is_on_open_ground(&self, at: DVec3) -> bool {
        let mut near = self.within(2.0 * self.skin(at), at, at).peekable();
        near.peek().is_some()
            && self.is_held_up(at)
            && near.all(|triangle| self.body.contact_rise(at, triangle) >= GENTLE_RISE)
    }

    /// Where the body comes to rest if it is lowered by at most `depth`.
    fn lowered(&self, from: DVec3, depth: f64) -> DVec3 {
        let skin = self.skin(from);
        let (mut free, mut blocked) = (0.0, depth);
        while blocked - free > skin / 4.0 {
            let middle = f64::midpoint(free, blocked);
            if self.is_clear(0.0, from, from - DVec3::Y * middle) {
                free = middle;
            } else {
                blocked = middle;
            }
        }
        from - DVec3::Y * (free - skin / 4.0)
    }

    /// How much of a level move is over open ground, which the body can follow pace by pace.
    pub fn open_distance(&self, mut at: DVec3, wish: DVec3) -> f64 {
        // With whole paces, a sphere would roll over a kerb that is above its step limit.
        let paces = (2.0 * wish.length() / self.pace()).ceil();
        let pace = wish / paces;
        let rise = pace.length() * GENTLE_SLOPE;
        let mut done = 0.0;
        if !self.is_on_open_ground(at) {
            return 0.0;
        }
        while done < paces {
            let over = at + pace + DVec3::Y * rise;
            if !self.is_clear(-self.skin(at) * 1e-6, at, over) {
                break;
            }
            at = self.lowered(over, 2.0 * rise + self.skin(at));
            if !self.is_on_open_ground(at) {
                break;
            }
            done += 1.0;
        }
        done * pace.length()
    }
}
