//! The nearest points of two cores, in closed form for the common pairs.

use glam::{DVec3, Vec3};

use super::triangle::Triangle;
use super::{Solid, axes, gjk};
use crate::geometry::{Core, Separation};
use crate::math::Each;
use crate::math::{Bounds, larger, smaller};
use crate::simd::set_bits;
use crate::tolerance::{NOISE, SQUARE};

#[derive(Clone, Copy)]
pub struct Closest {
    /// From the second core to the first. Zero where they meet.
    pub offset: DVec3,
    pub on_b: DVec3,
}

impl Closest {
    fn swapped(self) -> Self {
        Self { offset: -self.offset, on_b: self.on_b + self.offset }
    }
}

#[inline]
pub fn closest(a: &Solid, b: &Solid) -> Closest {
    match (&a.core, &b.core) {
        (&Core::Segment(start, end), Core::Facet(triangle)) => {
            segment_to_triangle(start, end, triangle)
        }
        (&Core::Segment(start, end), &Core::Segment(other_start, other_end)) => {
            segment_to_segment(start, end, other_start, other_end)
        }
        (&Core::Segment(start, end), Core::Aligned(bounds))
            if start.cmpne(end).bitmask().count_ones() < 2 =>
        {
            let own = Bounds::around([start, end]);
            let on_b = Bounds { min: own.min.max(bounds.min), max: own.max.min(bounds.max) }
                .centre()
                .clamp(bounds.min, bounds.max);
            Closest { offset: on_b.clamp(own.min, own.max) - on_b, on_b }
        }
        (Core::Facet(_) | Core::Aligned(_), Core::Segment(..)) => closest(b, a).swapped(),
        _ => gjk::closest(a, b),
    }
}

#[inline(always)]
fn segment_to_segment(start: DVec3, end: DVec3, other_start: DVec3, other_end: DVec3) -> Closest {
    let (own, other, between) = (end - start, other_end - other_start, start - other_start);
    // Also gives 0 for the NaN of a segment with no length.
    let within = |fraction: f64| smaller(larger(fraction, 0.0), 1.0);
    let across = own.cross(other);
    let on_lines = within(other.cross(between).dot(across) / across.length_squared());
    // Each step waits for the last, so all that can be is worked out beforehand.
    let (per_own, per_other, shared) =
        (own.length_squared().recip(), other.length_squared().recip(), own.dot(other));
    let along_other = within((between.dot(other) + shared * on_lines) * per_other);
    let along_own = within((shared * along_other - between.dot(own)) * per_own);
    Closest {
        offset: between + own * along_own - other * along_other,
        on_b: other_start + other * along_other,
    }
}

#[inline(always)]
fn point_to_segment(point: DVec3, start: DVec3, end: DVec3) -> Closest {
    let along = (point - start).dot(end - start) / (end - start).length_squared();
    let on_b = start + (end - start) * smaller(larger(along, 0.0), 1.0);
    Closest { offset: point - on_b, on_b }
}

fn segment_to_triangle(start: DVec3, end: DVec3, triangle: &Triangle) -> Closest {
    let heights = [start, end].each(|point| triangle.height(point));
    let (lowest, height) = if heights[0] * heights[1] < 0.0 {
        (start.lerp(end, heights[0] / (heights[0] - heights[1])), 0.0)
    } else if heights[0].abs() <= heights[1].abs() {
        (start, heights[0])
    } else {
        (end, heights[1])
    };
    let mut passed = triangle.edges_passed(lowest);
    if passed == 0 {
        let offset = triangle.normal * height;
        return Closest { offset, on_b: lowest - offset };
    }
    // The distance is convex along the segment, so if it is least over the face, it is least at
    // `lowest`. Otherwise it is least at an edge that some of the segment is outside.
    let is_point = start == end;
    if !is_point {
        passed |= triangle.edges_passed(start) | triangle.edges_passed(end);
    }
    let mut best = (f64::INFINITY, Closest { offset: DVec3::ZERO, on_b: lowest });
    for edge in set_bits(passed) {
        let (from, to) = (triangle.corners[edge % 3], triangle.corners[(edge + 1) % 3]);
        let found = if is_point {
            point_to_segment(start, from, to)
        } else {
            segment_to_segment(start, end, from, to)
        };
        if found.offset.length_squared() < best.0 {
            best = (found.offset.length_squared(), found);
        }
    }
    best.1
}

#[inline]
pub fn separation(a: &Solid, b: &Solid) -> Separation<Vec3> {
    let Closest { offset, on_b } = closest(a, b);
    let (distance, radius) = (offset.length(), a.radius + b.radius);
    // Nearer than this, the direction of the offset is only rounding.
    if distance > (on_b.abs().max_element() + radius) * NOISE * 1e4 && distance > 1e-12 {
        return Separation { distance: distance - radius, normal: offset / distance };
    }
    let cores = axes::least_overlap(a, b);
    Separation { distance: cores.distance - radius, ..cores }
}

pub fn contact_point(a: &Solid, b: &Solid, normal: DVec3) -> DVec3 {
    let tip = a.core_support(-normal);
    let gap = tip.dot(normal) - b.core_support(normal).dot(normal);
    if let Core::Segment(start, end) = a.core
        && (start == end
            || (end - start).dot(normal).abs() > (end - start).abs().max_element() * SQUARE)
    {
        return tip - normal * (gap - b.radius);
    }
    // Cores that touch have no one nearest point, so part them a little first.
    let clearance =
        smaller(a.bounds().size().max_element(), b.bounds().size().max_element()) * SQUARE;
    closest(&a.shifted(normal * larger(clearance - gap, 0.0)), b).on_b + normal * b.radius
}
