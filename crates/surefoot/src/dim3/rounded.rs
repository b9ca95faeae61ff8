//! Overlaps and sweeps where a piece has a radius.
//!
//! A capsule meets a triangle's face or one of its edges, both in closed form. That leaves other
//! pieces, grazes and starts inside. The distance between two convex pieces is a convex function of the fraction of a sweep, so
//! Newton's method comes up to the first contact from before it, and never steps over it.

use glam::{DVec3, Vec3};

use super::Solid;
use super::closest::{closest, separation};
use super::edges::{self, Passage};
use super::triangle::Triangle;
use crate::geometry::{Core, Facet, Slack, Strike};
use crate::math::{larger, smaller};
use crate::tolerance::NOISE;

/// A graze halves its error at each step, and anything else converges far faster.
const MAX_STEPS: usize = 48;

/// The gap that counts as contact, as a fraction of the radius.
const CONTACT: f64 = 1e-9;

#[inline(always)]
pub fn overlaps(a: &Solid, b: &Solid, noise: f64) -> bool {
    let reach = larger(a.radius + b.radius - noise, 0.0);
    closest(a, b).offset.length_squared() < reach * reach
}

/// A graze can only be told from a hit by a depth that is well above the precision.
#[inline(always)]
fn for_radius(slack: Slack, radius: f64) -> Slack {
    Slack { touch: larger(slack.touch, radius * CONTACT * 4.0), ..slack }
}

/// The gap that counts as contact.
#[inline(always)]
fn precision(radius: f64, slack: Slack) -> f64 {
    radius * CONTACT + slack.touch * 1e-4
}

#[inline(always)]
pub fn sweep(a: &Solid, delta: DVec3, b: &Solid, slack: Slack) -> Option<Strike<Vec3>> {
    let slack = for_radius(slack, a.radius + b.radius);
    let (&Core::Segment(start, end), Core::Facet(triangle)) = (&a.core, &b.core) else {
        return advance(a, delta, b, 0.0, slack);
    };
    let approach = Approach::of(start, end, a.radius, delta, triangle);
    let fraction = approach.reaches_plane(slack)?;
    if approach.is_over_face(fraction, triangle) {
        return approach.strike(fraction, slack).or_else(|| advance(a, delta, b, fraction, slack));
    }
    sweep_edges(
        a,
        &Passage { start, spine: end - start, radius: a.radius, delta },
        (b, triangle),
        &slack,
    )
}

#[inline(never)]
fn sweep_edges(
    a: &Solid,
    passage: &Passage,
    (b, triangle): (&Solid, &Triangle),
    &slack: &Slack,
) -> Option<Strike<Vec3>> {
    let delta = passage.delta;
    let Some((fraction, offset)) = edges::first_contact(passage, &triangle.corners) else {
        // With no motion there is no line to follow.
        return if delta.length_squared() > 1e-60 {
            None
        } else {
            advance(a, delta, b, 0.0, slack)
        };
    };
    if fraction > slack.limit {
        return None;
    }
    let normal = offset / offset.length();
    let descent = -delta.dot(normal);
    let is_plain = fraction > 0.0
        && (1.0 - fraction) * descent > precision(a.radius, slack)
        && is_more_than_a_graze(descent, delta, a.radius, slack);
    if is_plain {
        return Some(Strike::at(fraction, normal));
    }
    advance(a, delta, b, larger(fraction, 0.0), slack)
}

/// A moving capsule as a triangle's plane sees it. This settles most pairs without a distance.
struct Approach {
    /// The end that is nearer the plane, and the way from there to the other end.
    low_end: DVec3,
    spine: DVec3,
    radius: f64,
    delta: DVec3,
    /// The normal of the side that the capsule's middle is on. Heights are along it.
    normal: DVec3,
    height: f64,
    spine_rise: f64,
    descent: f64,
}

impl Approach {
    #[inline(always)]
    fn of(start: DVec3, end: DVec3, radius: f64, delta: DVec3, triangle: &Triangle) -> Self {
        let (of_start, of_end) = (triangle.height(start), triangle.height(end));
        let side = 1f64.copysign(of_start + of_end);
        let (normal, of_start, of_end) = (triangle.normal * side, of_start * side, of_end * side);
        let (low_end, spine) =
            if of_start <= of_end { (start, end - start) } else { (end, start - end) };
        let (height, spine_rise) = (smaller(of_start, of_end), (of_end - of_start).abs());
        let descent = -delta.dot(normal);
        Self { low_end, spine, radius, delta, normal, height, spine_rise, descent }
    }

    /// The fraction at which the capsule first does more than touch the plane, if it does in time.
    #[inline(always)]
    fn reaches_plane(&self, slack: Slack) -> Option<f64> {
        let gap = self.height - self.radius;
        let fraction = if gap > 0.0 { gap / self.descent } else { 0.0 };
        let sinks = gap - larger(self.descent, 0.0) < -self.radius * CONTACT;
        (sinks & (fraction <= slack.limit)).then_some(fraction)
    }

    /// Whether what is nearest the plane is then over the triangle. If not, an edge comes first.
    #[inline(always)]
    fn is_over_face(&self, fraction: f64, triangle: &Triangle) -> bool {
        let low_end = self.low_end + self.delta * fraction;
        if self.spine_rise <= self.radius * NOISE && self.spine != DVec3::ZERO {
            triangle.is_under_some(low_end, self.spine)
        } else if self.height < 0.0 {
            triangle.is_under(low_end - self.spine * (self.height / self.spine_rise))
        } else {
            triangle.is_under(low_end)
        }
    }

    /// The strike on the plane, unless the capsule starts inside it or only grazes it.
    #[inline(always)]
    fn strike(&self, fraction: f64, slack: Slack) -> Option<Strike<Vec3>> {
        let is_square = (self.height - self.radius >= -slack.touch)
            & (self.descent > 0.0)
            & is_more_than_a_graze(self.descent, self.delta, self.radius, slack);
        is_square.then(|| Strike::at(fraction, self.normal))
    }
}

/// Whether going on from a contact must end in more than touching, even on the sharpest corner.
#[inline(always)]
fn is_more_than_a_graze(descent: f64, delta: DVec3, radius: f64, slack: Slack) -> bool {
    descent * descent * radius > 2.0 * slack.touch * delta.length_squared()
}

/// Goes on from `fraction`, before which the two are known not to meet.
#[inline(never)]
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
        let precision = precision(radius, slack);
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
