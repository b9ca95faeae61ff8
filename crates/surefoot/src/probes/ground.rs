//! A probe that measures the ground.

use glam::{DVec2, IVec2, Vec2};

use super::{Backdrop, ProbeHit, SIDES, pixel_at, place_of, read};
use crate::error::check_count;
use crate::limits::MAX_PROBE_REACH;
use crate::{Result, Side};

/// The most that the ground may rise or fall from one column to the next, in pixels. More is a wall
/// or a ledge, and has no part in the slope.
const STEEPEST: u32 = 3;

/// Finds how far the ground is from a point, and its slope.
///
/// ```
/// use surefoot::{GroundSensor, Mask};
///
/// let hill = Mask::from_fn(64, 64, |x, y| x + y >= 64)?;
/// let ground = GroundSensor::new(16).read(&hill, [30.0, 24.0])?.unwrap();
/// assert_eq!((ground.distance, ground.slope_degrees), (10.0, 45.0));
/// # Ok::<(), surefoot::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GroundSensor {
    /// How many pixels it looks ahead for the ground, or back for the surface if it starts inside.
    pub reach: u32,
    /// How many pixels each way along the surface the slope is measured over. More is smoother.
    pub spread: u32,
    /// The way it looks. Another side than the bottom measures a wall or a ceiling.
    pub side: Side,
}

/// What a [`GroundSensor`] found.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GroundReading<T> {
    /// From the point to the surface: 0 when standing on it, and negative inside. Deeper inside than
    /// the sensor's reach, it is the way back to where the search ended.
    pub distance: f32,
    /// The unit normal of the surface.
    pub normal: Vec2,
    /// The angle from level. It is positive where the ground rises to the right on a y-down screen,
    /// and turns with the sensor.
    pub slope_degrees: f32,
    /// The pixel at the surface.
    pub hit: ProbeHit<T>,
}

impl GroundSensor {
    /// Looks down, and measures the slope over 4 pixels each way.
    pub const fn new(reach: u32) -> Self {
        Self { reach, spread: 4, side: Side::Bottom }
    }

    /// The ground in line with `point`, such as a sprite's feet, if it is within reach.
    pub fn read<B: Backdrop>(
        &self,
        backdrop: &B,
        point: impl Into<Vec2>,
    ) -> Result<Option<GroundReading<B::Found>>> {
        check_count("sensor's reach", self.reach as usize, MAX_PROBE_REACH as usize)?;
        check_count("sensor's spread", self.spread as usize, MAX_PROBE_REACH as usize)?;
        let (point, down) = (point.into(), SIDES[place_of(self.side)?].1);
        let mut start = pixel_at(point)?;
        // From a border between pixels, the first one ahead is the one that would be stood on.
        if start.as_vec2().dot(down.as_vec2()) == point.dot(down.as_vec2()) {
            start += down.min(IVec2::ZERO);
        }
        let (hit, is_buried) = match self.search(backdrop, start, down, self.reach) {
            Search::Air => return Ok(None),
            Search::Surface(hit) => (hit, false),
            Search::Buried(hit) => (hit, true),
        };
        let rise = if is_buried { 0.0 } else { self.rise(backdrop, hit.pixel, down) };
        let face = (hit.pixel - down.min(IVec2::ZERO)).as_vec2();
        let normal = (down.perp().as_dvec2() * rise - down.as_dvec2()).normalize();
        Ok(Some(GroundReading {
            distance: (face - point).dot(down.as_vec2()) + 0.0,
            normal: normal.as_vec2() + 0.0,
            slope_degrees: libm::atan(rise).to_degrees() as f32,
            hit,
        }))
    }

    #[inline(always)]
    fn search<B: Backdrop>(
        &self,
        backdrop: &B,
        start: IVec2,
        down: IVec2,
        reach: u32,
    ) -> Search<B::Found> {
        let Some(mut top) = read(backdrop, self.side, start) else {
            for steps in 1..reach as i32 + 1 {
                if let Some(hit) = read(backdrop, self.side, start + down * steps) {
                    return Search::Surface(hit);
                }
            }
            return Search::Air;
        };
        for steps in 1..reach as i32 + 2 {
            match read(backdrop, self.side, start - down * steps) {
                None => return Search::Surface(top),
                Some(hit) if steps <= reach as i32 => top = hit,
                Some(_) => {}
            }
        }
        Search::Buried(top)
    }

    /// The gradient of the line that best fits the surface on both sides of `middle`.
    fn rise<B: Backdrop>(&self, backdrop: &B, middle: IVec2, down: IVec2) -> f64 {
        let right = -down.perp();
        let (mut count, mut sum, mut products) = (1.0, DVec2::ZERO, DVec2::ZERO);
        for step in [right, -right] {
            let mut pixel = middle;
            for _ in 0..self.spread {
                let Search::Surface(next) = self.search(backdrop, pixel + step, down, STEEPEST)
                else {
                    break;
                };
                pixel = next.pixel;
                let place = IVec2::new((pixel - middle).dot(right), (middle - pixel).dot(down));
                count += 1.0;
                sum += place.as_dvec2();
                products += place.as_dvec2() * f64::from(place.x);
            }
        }
        let DVec2 { x: run, y: rise } = products * count - sum * sum.x;
        if run > 0.0 { rise / run + 0.0 } else { 0.0 }
    }
}

enum Search<T> {
    Air,
    Surface(ProbeHit<T>),
    Buried(ProbeHit<T>),
}
