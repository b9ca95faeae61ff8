//! Axis-aligned bounding boxes.

use super::{Vector, larger};
use crate::Space;

/// An axis-aligned box, given by two corners.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bounds<V> {
    /// The corner with the lowest coordinates.
    pub min: V,
    /// The corner with the highest coordinates.
    pub max: V,
}

impl<V: Vector> Bounds<V> {
    /// The length of each side.
    #[inline(always)]
    pub fn size(&self) -> V {
        self.max - self.min
    }

    /// The middle of the box.
    #[inline(always)]
    pub fn centre(&self) -> V {
        (self.min + self.max) * 0.5.into()
    }

    /// The smallest box that holds both.
    #[inline(always)]
    pub fn union(&self, other: &Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// Whether the boxes overlap or share a border.
    #[inline(always)]
    pub fn touches(&self, other: &Self) -> bool {
        V::all(|axis| (self.min[axis] <= other.max[axis]) & (other.min[axis] <= self.max[axis]))
    }

    /// Whether the boxes share more than a border.
    #[inline(always)]
    pub fn overlaps(&self, other: &Self) -> bool {
        V::all(|axis| (self.min[axis] < other.max[axis]) & (other.min[axis] < self.max[axis]))
    }

    /// Whether `other` lies wholly within this box, borders included.
    #[inline(always)]
    pub fn contains(&self, other: &Self) -> bool {
        V::all(|axis| (self.min[axis] <= other.min[axis]) & (other.max[axis] <= self.max[axis]))
    }

    /// Whether the point is inside. The low borders count and the high ones do not, so that a
    /// point between two boxes belongs to exactly one.
    #[inline(always)]
    pub fn contains_point(&self, point: V) -> bool {
        V::all(|axis| (self.min[axis] <= point[axis]) & (point[axis] < self.max[axis]))
    }

    /// Holds nothing, and leaves any box unchanged in a union.
    #[inline(always)]
    pub(crate) fn empty() -> Self {
        Self { min: V::splat(f32::INFINITY.into()), max: V::splat(f32::NEG_INFINITY.into()) }
    }

    #[inline(always)]
    pub(crate) fn point(point: V) -> Self {
        Self { min: point, max: point }
    }

    #[inline(always)]
    pub(crate) fn centred(centre: V, half: V) -> Self {
        Self { min: centre - half, max: centre + half }
    }

    #[inline(always)]
    pub(crate) fn around(points: impl IntoIterator<Item = V>) -> Self {
        Self::enclosing(points.into_iter().map(Self::point))
    }

    #[inline(always)]
    pub(crate) fn enclosing(boxes: impl IntoIterator<Item = Self>) -> Self {
        boxes.into_iter().fold(Self::empty(), |all, each| all.union(&each))
    }

    #[inline(always)]
    pub(crate) fn shifted(&self, offset: V) -> Self {
        Self { min: self.min + offset, max: self.max + offset }
    }

    #[inline(always)]
    pub(crate) fn padded(&self, margin: V::Scalar) -> Self {
        Self { min: self.min - V::splat(margin), max: self.max + V::splat(margin) }
    }

    /// All that the box covers while it moves by `delta`.
    #[inline(always)]
    pub(crate) fn swept(&self, delta: V) -> Self {
        Self { min: self.min + delta.min(V::ZERO), max: self.max + delta.max(V::ZERO) }
    }

    /// The largest coordinate, which sets the size of rounding errors.
    #[inline(always)]
    pub(crate) fn magnitude(&self) -> V::Scalar {
        larger((-self.min).max_element(), self.max.max_element())
    }
}

impl<V: Space> Bounds<V> {
    #[inline(always)]
    pub(crate) fn widen(&self) -> Bounds<V::Precise> {
        Bounds { min: self.min.widen(), max: self.max.widen() }
    }

    #[inline(always)]
    pub(crate) fn nearest(precise: &Bounds<V::Precise>) -> Self {
        Self { min: V::narrow(precise.min), max: V::narrow(precise.max) }
    }

    /// An `f32` box that has `precise` strictly inside it.
    #[inline(always)]
    pub(crate) fn outside(precise: &Bounds<V::Precise>) -> Self {
        Self::nearest(precise).loosened()
    }

    /// Grown by at least an ulp on every side, to make up for rounding.
    #[inline(always)]
    pub(crate) fn loosened(&self) -> Self {
        let margin = |corner: V| corner.abs() * f32::EPSILON + V::splat(1e-20);
        Self { min: self.min - margin(self.min), max: self.max + margin(self.max) }
    }

    /// In proportion to the chance that a random line meets the box: its perimeter or its area.
    #[inline(always)]
    pub(crate) fn surface(&self) -> f32 {
        let size = self.size();
        match V::AXES {
            2 => size[0] + size[1],
            _ => size[0] * size[1] + size[2] * (size[0] + size[1]),
        }
    }
}
