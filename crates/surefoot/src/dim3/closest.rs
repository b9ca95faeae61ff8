//! The nearest points of two cores, in closed form for the common pairs.

use glam::{DVec3, Vec3};

use super::sole::Sole;
use super::triangle::Triangle;
use super::{Solid, axes, edges, gjk};
use crate::geometry::{Core, Separation};

use crate::math::{Bounds, larger, smaller};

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
        (Core::Segment(start, end), Core::Facet(triangle)) => {
            segment_to_triangle(start, end, triangle)
        }
        (Core::Segment(start, end), &Core::Segment(from, to)) => {
            edges::closest(start, end, &[from, to, to])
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
fn segment_to_triangle(start: &DVec3, end: &DVec3, triangle: &Triangle) -> Closest {
    let (lowest, height) = triangle.nearest_to_plane(*start, *end);
    // The distance is convex along the segment, so if it is least over the face, it is least there.
    if triangle.is_under(lowest) {
        let offset = triangle.normal * height;
        return Closest { offset, on_b: lowest - offset };
    }
    edges::closest(start, end, &triangle.corners)
}

#[inline]
pub fn separation(a: &Solid, b: &Solid) -> Separation<Vec3> {
    if let Some(separation) = Sole::of(a, b).and_then(|sole| sole.separation()) {
        return separation;
    }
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
    if let Some(point) = Sole::of(a, b).and_then(|sole| sole.contact_point(normal)) {
        return point;
    }
    let tip = a.core_support(-normal);
    let gap = tip.dot(normal) - b.core_support(normal).dot(normal);
    let is_slanted = |side: DVec3| side.dot(normal).abs() > side.abs().max_element() * SQUARE;
    let is_pointed = match &a.core {
        &Core::Segment(start, end) => start == end || is_slanted(end - start),
        Core::Aligned(_) => DVec3::AXES.into_iter().all(is_slanted),
        _ => false,
    };
    if is_pointed {
        return tip - normal * (gap - b.radius);
    }
    // Cores that touch have no one nearest point, so part them a little first.
    let clearance =
        smaller(a.bounds().size().max_element(), b.bounds().size().max_element()) * SQUARE;
    closest(&a.shifted(normal * larger(clearance - gap, 0.0)), b).on_b + normal * b.radius
}
