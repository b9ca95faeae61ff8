//! Overlaps and sweeps where a piece has a radius.
//!
//! The distance between two convex pieces is a convex function of the fraction of a sweep, so
//! Newton's method comes up to the first contact from before it, and never steps over it.

use glam::{DVec3, Vec3};

use super::Solid;
use super::closest::{closest, separation};
use super::triangle::Triangle;
use crate::geometry::{Core, Slack, Strike};
use crate::math::{Each, larger, smaller};

/// A graze halves its error at each step, and anything else converges far faster.
const MAX_STEPS: usize = 48;

/// The gap that counts as contact, as a fraction of the radius.
const CONTACT: f64 = 1e-9;

#[inline(always)]
pub fn overlaps(a: &Solid, b: &Solid, noise: f64) -> bool {
    let reach = larger(a.radius + b.radius - noise, 0.0);
    if let (&Core::Segment(start, end), Core::Facet(triangle)) = (&a.core, &b.core)
        && Approach::of(start, end, DVec3::ZERO, triangle).is_clear(reach, triangle)
    {
        return false;
    }
    closest(a, b).offset.length_squared() < reach * reach
}

#[inline(always)]
pub fn sweep(a: &Solid, delta: DVec3, b: &Solid, slack: Slack) -> Option<Strike<Vec3>> {
    // A graze can only be told from a hit by a depth that is well above the precision.
    let slack =
        Slack { touch: larger(slack.touch, (a.radius + b.radius) * CONTACT * 4.0), ..slack };
    if let (&Core::Segment(start, end), Core::Facet(triangle)) = (&a.core, &b.core) {
        let approach = Approach::of(start, end, delta, triangle);
        if approach.is_clear(a.radius * (1.0 - CONTACT), triangle) {
            return None;
        }
        if let Some(strike) = approach.on_face(a.radius, triangle, slack) {
            return Some(strike);
        }
        if approach.height > a.radius {
            // Nothing can happen before the plane is reached.
            return advance(a, delta, b, (approach.height - a.radius) / approach.descent, slack);
        }
    }
    advance(a, delta, b, 0.0, slack)
}

/// A moving segment as a triangle's plane sees it. This settles most pairs without a distance.
struct Approach {
    /// The end that is nearer the plane, and the way from there to the other end.
    low_end: DVec3,
    spine: DVec3,
    delta: DVec3,
    /// The normal of the side that the segment's middle is on. Heights are along it.
    normal: DVec3,
    height: f64,
    spine_rise: f64,
    descent: f64,
}

impl Approach {
    #[inline(always)]
    fn of(start: DVec3, end: DVec3, delta: DVec3, triangle: &Triangle) -> Self {
        let (of_start, of_end) = (triangle.height(start), triangle.height(end));
        let side = 1f64.copysign(of_start + of_end);
        let (normal, of_start, of_end) = (triangle.normal * side, of_start * side, of_end * side);
        let (low_end, spine) =
            if of_start <= of_end { (start, end - start) } else { (end, start - end) };
        let (height, spine_rise) = (smaller(of_start, of_end), (of_end - of_start).abs());
        Self { low_end, spine, delta, normal, height, spine_rise, descent: -delta.dot(normal) }
    }

    /// True only if the segment never comes within `radius` of the triangle.
    #[inline(always)]
    fn is_clear(&self, radius: f64, triangle: &Triangle) -> bool {
        let lowest = self.height - larger(self.descent, 0.0);
        lowest >= radius || self.passes_beside(radius, lowest, triangle)
    }

    /// Whether all that dips to within `radius` of the plane stays outside one edge.
    fn passes_beside(&self, radius: f64, lowest: f64, triangle: &Triangle) -> bool {
        let dipping = self.spine * smaller((radius - lowest) / self.spine_rise, 1.0);
        let width_squared = radius * radius - larger(lowest, 0.0) * larger(lowest, 0.0);
        let [a, b, c] = triangle.edges().each(
            #[inline(always)]
            |(start, end)| {
                let outward = (end - start).cross(triangle.normal);
                let outside = (self.low_end - start).dot(outward)
                    + smaller(dipping.dot(outward), 0.0)
                    + smaller(self.delta.dot(outward), 0.0);
                (outside > 0.0) & (outside * outside > width_squared * outward.length_squared())
            },
        );
        a | b | c
    }

    /// The strike, where the lower end comes squarely down on the face.
    #[inline(always)]
    fn on_face(&self, radius: f64, triangle: &Triangle, slack: Slack) -> Option<Strike<Vec3>> {
        let gap = self.height - radius;
        if gap < -slack.touch || self.descent <= 0.0 {
            return None;
        }
        let fraction = larger(gap, 0.0) / self.descent;
        let is_square = is_more_than_a_graze(self.descent, self.delta, radius, slack);
        (is_square && triangle.is_under(self.low_end + self.delta * fraction))
            .then(|| Strike::at(fraction, self.normal))
    }
}

/// Whether going on from a contact must end in more than touching, even on the sharpest corner.
#[inline(always)]
fn is_more_than_a_graze(descent: f64, delta: DVec3, radius: f64, slack: Slack) -> bool {
    descent * descent * radius > 2.0 * slack.touch * delta.length_squared()
}

/// Goes on from `fraction`, before which the two are known not to meet.
fn advance(
    a: &Solid,
    delta: DVec3,
    b: &Solid,
    mut fraction: f64,
    slack: Slack,
) -> Option<Strike<Vec3>> {
    let radius = a.radius + b.radius;
    if fraction > slack.limit {
        return None;
    }
    let mut now = separation(&a.shifted(delta * fraction), b);
    if now.distance < -slack.touch && fraction == 0.0 {
        return Some(Strike::inside(now));
    }

    let mut contact = None;
    for _ in 0..MAX_STEPS {
        let descent = -delta.dot(now.normal);
        if descent <= 0.0 {
            return None;
        }
        let precision = radius * CONTACT + slack.touch * 1e-4;
        if contact.is_none() && now.distance <= precision {
            let ends_flush = now.distance - (1.0 - fraction) * descent >= -precision;
            if ends_flush {
                return None;
            }
            contact = Some(Strike::at(fraction, now.normal));
            if is_more_than_a_graze(descent, delta, radius, slack) {
                return contact;
            }
        }
        // After a graze, go on to see whether it ever gets deeper than touching.
        let target = if contact.is_some() { -slack.touch } else { 0.0 };
        if contact.is_some() && now.distance <= target + precision {
            return contact;
        }
        fraction += (now.distance - target) / descent;
        let is_too_late = if contact.is_some() {
            fraction >= 1e9
        } else {
            fraction >= 1.0 || fraction > slack.limit
        };
        if is_too_late {
            return None;
        }
        now = separation(&a.shifted(delta * fraction), b);
    }
    contact.or(Some(Strike::at(fraction, now.normal)))
}
