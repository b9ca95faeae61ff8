//! From the exact end of a move to the `f32` position that the game sees.

use super::slide::Slide;
use crate::Space;
use crate::math::{Vector, round_towards};
use crate::tolerance::{NOISE, ULP};

/// Tries at finding a free `f32` position next to the exact one.
const MAX_NUDGES: usize = 4;

/// Sheds the last bits of each coordinate that has moved, so that whole numbers come out whole.
/// `scale` is the largest coordinate on the way.
#[inline(always)]
pub fn tidy<P: Vector<Scalar = f64>>(end: P, start: P, scale: f64) -> P {
    let power_of_two = f64::from_bits((scale * 4096.0).to_bits() & !(u64::MAX >> 12));
    let large = 1.5 * power_of_two;
    P::from_fn(
        |axis| {
            if end[axis] == start[axis] { end[axis] } else { (end[axis] + large) - large }
        },
    )
}

impl<V: Space> Slide<'_, V> {
    /// Rounds the position to the nearest `f32` that is free, and keeps what that took off.
    #[inline(always)]
    pub(super) fn round_position(&mut self, start: V::Precise) {
        let scale = self
            .scene
            .extent
            .shifted(start)
            .union(&self.scene.extent.shifted(self.position))
            .magnitude();
        let exact = tidy(self.position, start, scale);
        let nearest = V::narrow(exact);
        (self.moved.position, self.moved.remainder) = (nearest, V::narrow(exact - nearest.widen()));

        let mut position = nearest;
        for _ in 0..MAX_NUDGES {
            let Some(overlap) = self.scene.deepest(position.widen(), scale * NOISE) else {
                let remainder = self.moved.remainder;
                self.moved.remainder =
                    V::from_fn(
                        |axis| {
                            if position[axis] == nearest[axis] { remainder[axis] } else { 0.0 }
                        },
                    );
                self.moved.position = position;
                return;
            };
            let free = position.widen() - overlap.normal * overlap.distance;
            position = V::from_fn(|axis| round_towards(free[axis], overlap.normal[axis]));
        }
        if let Some(free) = self.free_neighbour(nearest, scale) {
            (self.moved.position, self.moved.remainder) = (free, V::ZERO);
        }
    }

    /// A free position a few ulps away, for a pinch in which each nudge undoes the last.
    #[cold]
    fn free_neighbour(&mut self, position: V, scale: f64) -> Option<V> {
        let directions = 3usize.pow(V::AXES as u32);
        let offsets = [0.5, 1.0, 2.0].into_iter().flat_map(|ulps| {
            (1..directions).map(move |digits| {
                let sign = |axis: usize| [0.0, 1.0, -1.0][digits / 3usize.pow(axis as u32) % 3];
                V::Precise::from_fn(sign) * (ulps * scale * ULP)
            })
        });
        offsets
            .map(|offset| V::narrow(position.widen() + offset))
            .find(|near| self.scene.deepest(near.widen(), scale * NOISE).is_none())
    }
}
