//! Every pair of convex pieces in 2D, without iteration.
//!
//! The displacements at which one piece overlaps another form a rounded convex polygon, their
//! Minkowski difference. Overlap and distance are then questions about the origin, and a sweep is
//! a ray from it.

use arrayvec::ArrayVec;
use glam::{DVec2, Vec2};

use super::outline::{MAX_HULL_VERTICES, Outline, edges, outline, outward_normal};
use crate::geometry::{Convex, Separation, Slack, Strike};
use crate::math::{Direction, larger, smaller};
use crate::tolerance::{NOISE, TOUCH};

type Ring = ArrayVec<DVec2, { 2 * MAX_HULL_VERTICES }>;

/// The displacements of `a` at which it overlaps `b`: all within `radius` of `ring`.
pub struct Difference<'a> {
    ring: &'a [DVec2],
    radius: f64,
}

#[inline(always)]
pub fn with_difference<T>(
    a: &Convex<Vec2>,
    b: &Convex<Vec2>,
    ask: impl FnOnce(Difference) -> T,
) -> T {
    let mut ring = Ring::new();
    subtract(a, b, &mut ring);
    ask(Difference { ring: &ring, radius: a.radius + b.radius })
}

/// Merges the edges of `b` and of `a` reflected, in order of angle.
fn subtract(a: &Convex<Vec2>, b: &Convex<Vec2>, ring: &mut Ring) {
    let (mut from_a, mut from_b) = (Outline::new(), Outline::new());
    outline(a, &mut from_a);
    outline(b, &mut from_b);
    match (&from_a[..], &from_b[..]) {
        ([a], b) => ring.extend(b.iter().map(|b| b - a)),
        (a, [b]) => ring.extend(a.iter().map(|a| b - a)),
        (a, b) => {
            let next =
                |index: usize, of: &[DVec2]| if index + 1 == of.len() { 0 } else { index + 1 };
            let (mut i, mut j) = (lowest(a, -1.0), lowest(b, 1.0));
            let (mut left_a, mut left_b) = (a.len(), b.len());
            while left_a + left_b > 0 {
                ring.push(b[j] - a[i]);
                let turn = (a[i] - a[next(i, a)]).perp_dot(b[next(j, b)] - b[j]);
                let take_a = left_a > 0 && (left_b == 0 || turn >= 0.0);
                let take_b = left_b > 0 && (left_a == 0 || turn <= 0.0);
                (i, left_a) = if take_a { (next(i, a), left_a - 1) } else { (i, left_a) };
                (j, left_b) = if take_b { (next(j, b), left_b - 1) } else { (j, left_b) };
            }
        }
    }
}

/// The vertex from which edge angles start at zero, once all are multiplied by `sign`.
#[inline(always)]
fn lowest(vertices: &[DVec2], sign: f64) -> usize {
    let mut best = (0, vertices[0] * sign);
    for (index, &vertex) in vertices.iter().enumerate().skip(1) {
        let vertex = vertex * sign;
        if (vertex.y < best.1.y) | ((vertex.y == best.1.y) & (vertex.x < best.1.x)) {
            best = (index, vertex);
        }
    }
    best.0
}

impl Difference<'_> {
    pub fn overlaps(&self, noise: f64) -> bool {
        if self.radius > 0.0 {
            return self.separation().distance < -noise;
        }
        let is_behind = |(start, end): (DVec2, DVec2)| {
            let edge = end - start;
            edge == DVec2::ZERO || start.perp_dot(edge) > noise * edge.abs().max_element()
        };
        self.ring.len() > 2 && edges(self.ring).all(is_behind)
    }

    pub fn separation(&self) -> Separation<Vec2> {
        let mut is_inside = self.ring.len() > 2;
        let (mut nearest, mut nearest_edge, mut least) = (self.ring[0], DVec2::ZERO, f64::INFINITY);
        let mut is_vertex = true;
        for (start, end) in edges(self.ring) {
            let edge = end - start;
            let length_squared = edge.length_squared();
            if length_squared == 0.0 {
                continue;
            }
            is_inside &= start.perp_dot(edge) >= 0.0;
            let along = -start.dot(edge) / length_squared;
            let point = if along >= 1.0 { end } else { start + edge * larger(along, 0.0) };
            let distance_squared = point.length_squared();
            let is_end = !(0.0..=1.0).contains(&along);
            if distance_squared < least || (distance_squared == least && !is_end && edge.y == 0.0) {
                (nearest, nearest_edge, least, is_vertex) = (point, edge, distance_squared, is_end);
            }
        }
        let distance = nearest.length();
        if is_vertex && distance > 0.0 {
            return Separation { distance: distance - self.radius, normal: -nearest / distance };
        }
        // The edge gives a truer normal than the nearest point does when that is very near.
        let normal = outward_normal(nearest_edge).unwrap_or(DVec2::NEG_Y);
        let height = -nearest.dot(normal);
        if is_inside || height >= 0.0 {
            Separation { distance: height - self.radius, normal }
        } else {
            Separation { distance: -height - self.radius, normal: -normal }
        }
    }

    pub fn sweep(&self, delta: DVec2, slack: Slack) -> Option<Strike<Vec2>> {
        let length = delta.length();
        if length > 0.0 {
            let (travel, normal) = self.entry(delta / length, slack)?;
            if travel >= 0.0 {
                // Ending flush is a miss, however the square roots were rounded.
                return (travel < length * (1.0 - NOISE))
                    .then(|| Strike::at(travel / length, normal));
            }
        }
        let start = self.separation();
        if start.distance < -slack.touch {
            return Some(Strike::inside(start));
        }
        let is_pressing = start.distance <= slack.touch && start.normal.dot(delta) < 0.0;
        is_pressing.then(|| Strike::at(0.0, start.normal))
    }

    /// How far along the whole line through the origin the shape begins, and its normal there.
    fn entry(&self, direction: DVec2, slack: Slack) -> Option<(f64, DVec2)> {
        let offset = |point: DVec2| direction.perp_dot(point);
        let (right, left) =
            self.ring.iter().fold((f64::INFINITY, f64::NEG_INFINITY), |(right, left), &vertex| {
                (smaller(right, offset(vertex)), larger(left, offset(vertex)))
            });
        if self.radius + smaller(left, -right) <= slack.touch {
            return None;
        }

        let mut first: Option<(f64, DVec2)> = None;
        let corner = if self.radius > 0.0 { 0.0 } else { slack.touch * TOUCH };
        let mut offer = |travel: f64, normal: DVec2| {
            let wins = first.is_none_or(|(best, best_normal)| match travel - best {
                later if later.abs() <= corner => {
                    normal[slack.up_axis].abs() > best_normal[slack.up_axis].abs()
                }
                later => later < 0.0,
            });
            if wins {
                first = Some((travel, normal));
            }
        };
        for (start, end) in edges(self.ring) {
            let (from, to) = (offset(start), offset(end));
            if from.abs() < self.radius {
                let half_chord = (self.radius * self.radius - from * from).sqrt();
                let normal = direction * -half_chord - direction.perp() * from;
                offer(start.dot(direction) - half_chord, normal.unit().unwrap_or(-direction));
            }
            let reach = self.radius + corner;
            if from <= to || from < -reach || to > reach {
                continue;
            }
            let Some(normal) = outward_normal(end - start) else {
                continue;
            };
            let shift = offset(normal) * self.radius;
            let approach = normal.dot(direction);
            if from + shift >= -corner && to + shift <= corner && approach < 0.0 {
                offer((start.dot(normal) + self.radius) / approach, normal);
            }
        }
        first
    }
}
