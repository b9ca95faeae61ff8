//! Axis-aligned boxes against each other and against rays. These need no margin.

use super::{Separation, Slack, Strike};
use crate::Space;
use crate::math::{Bounds, Direction, Vector, larger, smaller};

type Aligned<V> = Bounds<<V as Space>::Precise>;

/// The displacements of `a` at which it touches or overlaps `b`.
#[inline(always)]
fn blocked_offsets<V: Space>(a: &Aligned<V>, b: &Aligned<V>) -> Aligned<V> {
    Bounds { min: b.min - a.max, max: b.max - a.min }
}

#[inline]
pub fn separation<V: Space>(a: &Aligned<V>, b: &Aligned<V>) -> Separation<V> {
    let blocked = blocked_offsets::<V>(a, b);
    let gaps = blocked.min.max(-blocked.max);
    let side = |axis: usize| {
        let centre = blocked.min[axis] + blocked.max[axis];
        if centre > 0.0 || (centre == 0.0 && V::UP[axis] < 0.0) { -1.0 } else { 1.0 }
    };
    let widest = gaps.max_element();
    if widest <= 0.0 {
        let axis = if gaps[1] == widest { 1 } else { gaps.max_axis() };
        return Separation { distance: widest, normal: Vector::along(axis, side(axis)) };
    }
    let offset: V::Precise = Vector::from_fn(|axis| larger(gaps[axis], 0.0) * side(axis));
    let distance = offset.norm();
    Separation { distance, normal: offset / distance }
}

#[inline(always)]
pub fn sweep<V: Space>(
    a: &Aligned<V>,
    delta: V::Precise,
    b: &Aligned<V>,
    slack: Slack,
) -> Option<Strike<V>> {
    let blocked = blocked_offsets::<V>(a, b);
    // Mirrored so that the motion is forwards on every axis.
    let speed = delta.abs();
    let near: V::Precise =
        Vector::from_fn(
            |axis| {
                if delta[axis] < 0.0 { -blocked.max[axis] } else { blocked.min[axis] }
            },
        );
    let far: V::Precise =
        Vector::from_fn(
            |axis| {
                if delta[axis] < 0.0 { -blocked.min[axis] } else { blocked.max[axis] }
            },
        );
    let within_reach = |axis: usize| {
        let reach = if speed[axis] > 0.0 { speed[axis] } else { -slack.touch };
        (near[axis] < reach) & (far[axis] > slack.touch)
    };
    if !V::all(within_reach) {
        return None;
    }
    if near.max_element() < -slack.touch {
        return Some(Strike::inside(separation(a, b)));
    }

    let enter: V::Precise = Vector::from_fn(|axis| {
        if near[axis] < -slack.touch { -1.0 } else { larger(near[axis], 0.0) / speed[axis] }
    });
    let fraction = enter.max_element();
    let travelled = speed * fraction;
    // What has no thickness is still in the way, once the start is clear of it.
    let is_sheet = |axis: usize| enter[axis] == fraction && far[axis] - near[axis] <= slack.touch;
    if !V::all(|axis| far[axis] - travelled[axis] > slack.touch || is_sheet(axis)) {
        return None;
    }
    let overlap = travelled - near;
    let mut axis = enter.max_axis();
    if !V::all(|each| (each == axis) | (overlap[each] > slack.touch)) {
        axis = corner_axis::<V>(axis, enter, speed, overlap, slack);
    }
    Some(Strike::at(
        fraction,
        Vector::from_fn(|each| if each == axis { -1f64.copysign(delta[each]) } else { 0.0 }),
    ))
}

/// In an exact corner-to-corner hit the body lands. A hit that misses the corner only by rounding
/// is on a seam, and takes the face that hinders the move least.
#[cold]
fn corner_axis<V: Space>(
    last: usize,
    enter: V::Precise,
    speed: V::Precise,
    overlap: V::Precise,
    slack: Slack,
) -> usize {
    let is_exact =
        |axis: usize| enter[axis] == enter[last] && overlap[axis].abs() <= slack.touch * 1e-6;
    if is_exact(slack.up_axis) && (0..V::AXES).any(|axis| axis != slack.up_axis && is_exact(axis)) {
        return slack.up_axis;
    }
    (0..V::AXES)
        .filter(|&axis| overlap[axis] <= slack.touch)
        .fold(last, |best, axis| if speed[axis] < speed[best] { axis } else { best })
}

#[inline]
pub fn cast_ray<V: Space>(
    bounds: &Aligned<V>,
    origin: V::Precise,
    delta: V::Precise,
) -> Option<Strike<V>> {
    let (mut enter, mut exit, mut normal) = (f64::NEG_INFINITY, f64::INFINITY, V::Precise::ZERO);
    for axis in 0..V::AXES {
        let (low, high) = (bounds.min[axis] - origin[axis], bounds.max[axis] - origin[axis]);
        if delta[axis] == 0.0 {
            if low > 0.0 || high <= 0.0 {
                return None;
            }
            continue;
        }
        let (low, high) = (low / delta[axis], high / delta[axis]);
        // At an edge, the face that a ray a hair farther along each axis would meet, as for polygons.
        let wins_ties = normal.max_element() <= 0.0;
        if (smaller(low, high) > enter) | ((smaller(low, high) == enter) & wins_ties) {
            (enter, normal) =
                (smaller(low, high), Vector::along(axis, -1f64.copysign(delta[axis])));
        }
        exit = smaller(exit, larger(low, high));
    }
    if (enter > exit) | (exit <= 0.0) | (enter > 1.0) {
        None
    } else if enter < 0.0 {
        Some(Strike::inside(separation(&Bounds::point(origin), bounds)))
    } else {
        Some(Strike::at(enter, normal))
    }
}

/// The middle of the part of `b`'s face that `a` covers.
#[inline(always)]
pub fn contact_point<P: Vector<Scalar = f64>>(a: &Bounds<P>, b: &Bounds<P>, normal: P) -> P {
    let middle = Bounds { min: a.min.max(b.min), max: a.max.min(b.max) }.centre();
    P::from_fn(|axis| match normal[axis] {
        towards if towards < 0.0 => b.min[axis],
        towards if towards > 0.0 => b.max[axis],
        _ => middle[axis],
    })
}
