//! The short way out of several overlapping pieces.
//!
//! Pushing out of each piece in turn fails inside a wall of tiles, where every push leads into a
//! neighbour. So this also walks out along a few directions, and takes the shortest way found.

use arrayvec::ArrayVec;

use super::Separation;
use crate::Space;
use crate::math::{Direction, Vector, larger, smaller};

/// Pushes tried before giving up on a corner.
const MAX_PUSHES: usize = 8;
/// Steps along one direction. They lengthen as they go, so this reaches out of any level.
const MAX_STEPS: usize = 96;
/// The squared sine of the angle below which two faces are a slot with no mouth.
const SHARPEST_WEDGE: f64 = 1e-4;

/// A shape and whatever it is stuck in. Offsets are from where the shape is now.
pub(crate) trait Obstruction<V: Space> {
    /// The deepest overlap at `offset`, or `None` where the shape is free.
    fn deepest(&mut self, offset: V::Precise) -> Option<Separation<V>>;

    /// The fraction of the way from the free `offset` back to the start that is free.
    fn free_way_back(&mut self, offset: V::Precise) -> f64;

    /// Whether the free `offset` will do as a way out.
    fn allows(&mut self, _offset: V::Precise) -> bool {
        true
    }
}

/// A short displacement that frees the shape, whose smallest side is `width`.
pub(crate) fn escape<V: Space>(stuck: &mut impl Obstruction<V>, width: f64) -> Option<V::Precise> {
    let Some(first) = stuck.deepest(V::Precise::ZERO) else {
        return Some(V::Precise::ZERO);
    };
    let mut directions = ArrayVec::<V::Precise, { MAX_PUSHES + 8 }>::new();
    directions.push(first.normal);

    let mut offset = first.normal * -first.distance;
    let mut best = None;
    let mut last = first.normal;
    for pushes in 1..MAX_PUSHES {
        match stuck.deepest(offset) {
            None if !stuck.allows(offset) => break,
            // No way out can be shorter than the deepest overlap.
            None if pushes == 1 => return Some(offset),
            None => {
                best = Some(offset);
                break;
            }
            Some(overlap) => {
                offset += push_without_undoing(overlap, last);
                last = overlap.normal;
                directions.push(overlap.normal);
            }
        }
    }
    // Where the pushes never finish, their sum may point the way out. Among faces along the axes
    // it is not needed, and would take a box off whole numbers.
    if directions.iter().any(|normal| normal.abs().max_element() < 1.0) {
        directions.extend(offset.unit());
    }
    for axis in [1, 0, 2].into_iter().filter(|&axis| axis < V::AXES) {
        let sign = if V::UP[axis] < 0.0 { -1.0 } else { 1.0 };
        directions.extend([sign, -sign].map(|sign| V::Precise::along(axis, sign)));
    }

    for (index, &direction) in directions.iter().enumerate() {
        if directions[..index].contains(&direction) {
            continue;
        }
        let shortest = best.map_or(f64::INFINITY, Direction::norm);
        let found = walk_out(stuck, first, direction, width, shortest);
        best = found.filter(|offset| offset.norm() < shortest).or(best);
    }
    // The face that the way comes out of need not be square to it, and straight through is shorter.
    let best = best?;
    let just_inside = best * (1.0 - smaller(width / 16.0 / best.norm(), 1.0));
    let straight = stuck
        .deepest(just_inside)
        .filter(|face| !directions.contains(&face.normal))
        .and_then(|face| walk_out(stuck, first, face.normal, width, best.norm()));
    straight.filter(|offset| offset.norm() < best.norm()).or(Some(best))
}

/// In a wedge, goes along the face that was `last` left instead of back into it.
fn push_without_undoing<V: Space>(overlap: Separation<V>, last: V::Precise) -> V::Precise {
    let along = overlap.normal.across(last);
    let gain = along.dot(overlap.normal);
    if overlap.normal.dot(last) < 0.0 && gain > SHARPEST_WEDGE {
        along * (-overlap.distance / gain)
    } else {
        overlap.normal * -overlap.distance
    }
}

fn walk_out<V: Space>(
    stuck: &mut impl Obstruction<V>,
    mut overlap: Separation<V>,
    direction: V::Precise,
    width: f64,
    give_up_at: f64,
) -> Option<V::Precise> {
    let mut distance = 0.0;
    for _ in 0..MAX_STEPS {
        let depth = -overlap.distance;
        if distance + depth >= give_up_at {
            return None;
        }
        let facing = overlap.normal.dot(direction);
        let step = if facing > 0.1 { depth / facing } else { larger(depth, width / 4.0) };
        distance += larger(step, distance / 4.0);
        let offset = direction * distance;
        match stuck.deepest(offset) {
            Some(next) => overlap = next,
            None => {
                let way_out = offset * (1.0 - stuck.free_way_back(offset));
                return stuck.allows(way_out).then_some(way_out);
            }
        }
    }
    None
}
