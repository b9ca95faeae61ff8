//! The rules of walking that need only a body's sizes, and nothing of what is round it.

use super::planes::{Planes, Surface};
use crate::Space;
use crate::geometry::Strike;
use crate::math::{Direction, Vector, larger};
use crate::tolerance::{GROUND_REACH, SQUARE};

#[derive(Clone, Copy)]
pub struct Stance<V: Space> {
    pub up: V::Precise,
    pub radius: f64,
    pub skin: f64,
    pub step: f64,
    pub max_slope_degrees: f32,
}

/// The fraction of `motion` that leaves `gap` before a strike, and how much of the gap is lacking
/// if the body has already lost most of it.
#[inline(always)]
pub fn stop_short<V: Space>(strike: &Strike<V>, motion: V::Precise, gap: f64) -> (f64, f64) {
    let approach = larger(-motion.dot(strike.normal), f64::MIN_POSITIVE);
    let spare = strike.fraction * approach - gap;
    (larger(spare, 0.0) / approach, if spare < -gap / 2.0 { -spare } else { 0.0 })
}

/// How far down to look for the ground. A round body on an edge is near it long before it would
/// hit it going down.
#[inline(always)]
pub fn ground_probe_length(radius: f64, skin: f64) -> f64 {
    let reach = skin * GROUND_REACH;
    if radius > 0.0 { reach + (2.0 * radius * reach).sqrt() } else { reach }
}

impl<V: Space> Stance<V> {
    #[inline(always)]
    pub fn surface(&self, normal: V::Precise) -> Surface {
        Surface::of(normal, self.up, self.max_slope_degrees)
    }

    /// As [`stop_short`], for a round body and an edge. The body curves away from one, so after a
    /// glancing strike it need not stop nearly so far back as from a plane.
    pub fn stop_short_of_edge(&self, strike: &Strike<V>, motion: V::Precise) -> f64 {
        let length = motion.norm();
        let ahead = self.radius * -motion.dot(strike.normal) / length;
        let back = (ahead * ahead + (2.0 * self.radius + self.skin) * self.skin).sqrt() - ahead;
        larger(stop_short(strike, motion, self.skin).0, strike.fraction - back / length)
    }

    /// The normal of the ground that steep planes make together: a pit, or a crease that is gentle.
    pub fn floor_between(&self, planes: &Planes<V::Precise>) -> Option<V::Precise> {
        let (up, fall) = (self.up, planes.clip(-self.up));
        if fall.norm() < SQUARE {
            return Some(up);
        }
        let normal = up.across(fall.unit()?);
        normal
            .unit()
            .filter(|&unit| normal.norm() > SQUARE && self.surface(unit) == Surface::Ground)
    }

    /// Whether a surface stands across the way of a body that goes `inward`, a level unit vector.
    #[inline(always)]
    pub fn is_ahead(&self, normal: V::Precise, inward: V::Precise) -> bool {
        normal.across(self.up).unit().is_some_and(|outward| outward.dot(inward) < -0.9)
    }

    /// The way up a steep face that gains this much height.
    #[inline(always)]
    pub fn up_the_face(&self, normal: V::Precise, height: f64) -> V::Precise {
        let uphill = self.up.across(normal);
        uphill * (height / uphill.dot(self.up))
    }

    /// For a strike too steep to stand on: the height and normal of ground right behind it and
    /// within a step of the feet. That is the edge of a stair under a round body, or a bevelled kerb.
    #[inline(always)]
    pub fn ledge_top(
        &self,
        (point, normal): (V::Precise, V::Precise),
        feet_height: f64,
        mut cast_ray: impl FnMut(V::Precise, V::Precise) -> Option<Strike<V>>,
    ) -> Option<(f64, V::Precise)> {
        let (up, hair) = (self.up, 2.0 * self.skin);
        let room = feet_height + self.step + hair - point.dot(up);
        let outward = normal.across(up);
        let inward = -outward.unit().filter(|_| self.step > 0.0 && room >= 0.0)?;
        let behind_edge = (hair, 2.0 * hair, 4.0 * hair);
        let above_face = (room * normal.dot(up) / outward.norm() - hair, room, room - hair);
        [behind_edge, above_face]
            .into_iter()
            .filter(|&(ahead, _, down)| ahead > 0.0 && down > 0.0)
            .find_map(|(ahead, above, down)| {
                let origin = point + inward * ahead + up * above;
                let top = cast_ray(origin, up * -down)?;
                let is_ground = top.depth == 0.0 && self.surface(top.normal) == Surface::Ground;
                is_ground.then(|| (origin.dot(up) - down * top.fraction, top.normal))
            })
    }
}
