//! Whether two pieces overlap, with short cuts for the commonest pairs.

use glam::{DVec2, Vec2};

use super::minkowski::with_difference;
use super::outline::{Outline, edges, outline};
use crate::geometry::{Convex, Core};
use crate::math::{Bounds, larger};

#[inline]
pub fn overlaps(a: &Convex<Vec2>, b: &Convex<Vec2>, noise: f64) -> bool {
    let quick = match (&a.core, &b.core) {
        (Core::Aligned(bounds), _) => against_box(bounds, b, noise),
        (_, Core::Aligned(bounds)) => against_box(bounds, a, noise),
        _ => centre(a)
            .zip(centre(b))
            .map(|(own, other)| is_within(own - other, a.radius + b.radius, noise)),
    };
    quick.unwrap_or_else(|| in_general(a, b, noise))
}

fn in_general(a: &Convex<Vec2>, b: &Convex<Vec2>, noise: f64) -> bool {
    with_difference(a, b, |difference| difference.overlaps(noise))
}

/// The centre of a circle.
#[inline(always)]
fn centre(piece: &Convex<Vec2>) -> Option<DVec2> {
    match piece.core {
        Core::Segment(start, end) if start == end => Some(start),
        _ => None,
    }
}

#[inline(always)]
fn is_within(offset: DVec2, radius: f64, noise: f64) -> bool {
    let reach = larger(radius - noise, 0.0);
    offset.length_squared() < reach * reach
}

#[inline(always)]
fn against_box(bounds: &Bounds<DVec2>, piece: &Convex<Vec2>, noise: f64) -> Option<bool> {
    if let Some(centre) = centre(piece).filter(|_| piece.radius > noise) {
        return Some(is_within(centre - centre.clamp(bounds.min, bounds.max), piece.radius, noise));
    }
    let (inner, own) = (bounds.padded(-noise), piece.bounds());
    if !inner.overlaps(&own) {
        return Some(false);
    }
    // A piece reaches all across its bounds, so a box that spans them one way must meet it.
    if (inner.min.cmple(own.min) & inner.max.cmpge(own.max)).any() {
        return Some(true);
    }
    let mut ring = Outline::new();
    outline(piece, &mut ring);
    let (middle, half) = (inner.centre(), inner.size() / 2.0);
    let is_parted = edges(&ring).fold(false, |is_parted, (start, end)| {
        let outward = (start - end).perp();
        let gap = (middle - start).dot(outward) - half.dot(outward.abs());
        is_parted
            | ((gap >= 0.0) & (gap * gap >= piece.radius * piece.radius * outward.length_squared()))
    });
    let is_near =
        |end: &DVec2| is_within(end - end.clamp(bounds.min, bounds.max), piece.radius, noise);
    match ring.len() {
        1 => None,
        _ if is_parted => Some(false),
        // Only past the end of a capsule can a corner still be out of reach.
        _ => (piece.radius == 0.0 || ring.iter().any(is_near)).then_some(true),
    }
}
