//! What casts and searches for the nearest give back.

use std::cmp::Ordering;

use super::Target;
use crate::{Impact, Space};

/// Where a ray, a cast shape or a moving body met a collider.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit<V> {
    /// What was hit.
    pub target: Target,
    /// How much of the displacement came before the hit, from 0 to 1.
    pub fraction: f32,
    /// The unit normal of the surface that was hit.
    pub normal: V,
    /// Where they met.
    pub point: V,
    /// How deep the start was inside the convex piece that was hit, along `normal`.
    /// Zero if it was outside or only touching.
    pub depth: f32,
    pub(super) is_on_an_edge: bool,
}

impl<V: Space> Hit<V> {
    #[inline(always)]
    pub(crate) fn new(
        target: Target,
        Impact { fraction, normal, point, depth }: Impact<V>,
    ) -> Self {
        Self { target, fraction, normal, point, depth, is_on_an_edge: false }
    }

    /// Whether they overlapped before moving.
    pub fn started_inside(&self) -> bool {
        self.depth > 0.0
    }

    fn impact(&self) -> Impact<V> {
        let Self { fraction, normal, point, depth, .. } = *self;
        Impact { fraction, normal, point, depth }
    }

    /// The same order as [`Meeting::order`](crate::shape::Meeting::order).
    fn order(&self, other: &Self) -> Ordering {
        (self.fraction.total_cmp(&other.fraction))
            .then(other.depth.total_cmp(&self.depth))
            .then(self.is_on_an_edge.cmp(&other.is_on_an_edge))
    }
}

/// The collider nearest to a shape.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Nearest<V> {
    /// What is nearest.
    pub target: Target,
    /// The gap to it: zero if it touches or overlaps.
    pub distance: f32,
    /// The nearest point on its surface.
    pub point: V,
}

/// Leaves the earliest hit on each target, in order.
pub(super) fn keep_first_of_each_target<V: Space>(hits: &mut Vec<Hit<V>>) {
    hits.sort_unstable_by(|a, b| {
        a.target.order(&b.target).then(a.order(b)).then_with(|| a.impact().break_tie(&b.impact()))
    });
    hits.dedup_by_key(|hit| hit.target);
    hits.sort_unstable_by(|a, b| a.order(b).then_with(|| a.target.order(&b.target)));
    hits.iter_mut().for_each(|hit| hit.is_on_an_edge = false);
}

/// Lets a test against a plain shape, or a hit that was kept elsewhere, go wherever hits go.
impl<V: Space> From<(Target, Impact<V>)> for Hit<V> {
    fn from((target, impact): (Target, Impact<V>)) -> Self {
        Self::new(target, impact)
    }
}
