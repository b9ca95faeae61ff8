//! The plain rectangle, for games that need nothing more.

use glam::{Vec2, vec2};

use super::{Collider2, Placed2, Shape2};
use crate::Bounds;

/// A rectangle, given by its top-left corner and its size.
///
/// ```
/// use surefoot::Rect;
///
/// let player = Rect::new(0.0, 0.0, 16.0, 16.0);
/// let coin = Rect::new(16.0, 4.0, 8.0, 8.0);
/// assert!(player.touches(coin));
/// assert!(!player.overlaps(coin));
/// ```
///
/// One with a negative size or a NaN is nowhere: every test of it is false.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    /// The left edge.
    pub x: f32,
    /// The top edge.
    pub y: f32,
    /// The width.
    pub w: f32,
    /// The height.
    pub h: f32,
}

impl Rect {
    /// A rectangle from its top-left corner and its size.
    pub const fn new(x: f32, y: f32, w: f32, h: f32) -> Self {
        Self { x, y, w, h }
    }

    /// Whether they overlap or share an edge or a corner.
    #[inline]
    pub fn touches(self, other: Self) -> bool {
        self.test(other, Bounds::touches)
    }

    /// Whether they share more than an edge.
    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        self.test(other, Bounds::overlaps)
    }

    /// Whether `other` lies wholly within this one, edges included.
    #[inline]
    pub fn contains(self, other: Self) -> bool {
        self.test(other, Bounds::contains)
    }

    /// Whether the point is inside. The left and top edges count, the right and bottom do not.
    #[inline]
    pub fn contains_point(self, point: impl Into<Vec2>) -> bool {
        self.bounds().contains_point(point.into())
    }

    /// The area that they share, if they overlap.
    #[inline]
    pub fn intersection(self, other: Self) -> Option<Self> {
        let (a, b) = (self.bounds(), other.bounds());
        self.overlaps(other).then(|| Bounds { min: a.min.max(b.min), max: a.max.min(b.max) }.into())
    }

    #[inline]
    fn bounds(self) -> Bounds<Vec2> {
        Bounds { min: vec2(self.x, self.y), max: vec2(self.x + self.w, self.y + self.h) }
    }

    #[inline]
    fn test(self, other: Self, test: impl FnOnce(&Bounds<Vec2>, &Bounds<Vec2>) -> bool) -> bool {
        let has_size = |rect: Self| (rect.w >= 0.0) & (rect.h >= 0.0);
        has_size(self) & has_size(other) & test(&self.bounds(), &other.bounds())
    }
}

impl From<Bounds<Vec2>> for Rect {
    #[inline]
    fn from(bounds: Bounds<Vec2>) -> Self {
        Self::new(bounds.min.x, bounds.min.y, bounds.size().x, bounds.size().y)
    }
}

impl From<Rect> for Placed2 {
    #[inline]
    fn from(rect: Rect) -> Self {
        Shape2::rect(rect.w, rect.h).at([rect.x + rect.w / 2.0, rect.y + rect.h / 2.0])
    }
}

impl From<Rect> for Collider2 {
    fn from(rect: Rect) -> Self {
        Placed2::from(rect).into()
    }
}
