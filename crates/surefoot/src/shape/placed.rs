//! A shape at a position, and the tests between two of them that need no world.

use super::{Posed, Shape, Subject};
use crate::error::check_vector;
use crate::geometry::Strike;
use crate::math::{Bounds, Pose, Rotation};
use crate::{Result, Space};

/// A shape with a position and a rotation.
///
/// ```
/// use surefoot::Shape2;
///
/// let ball = Shape2::circle(5.0).at([0.0, 0.0]);
/// let wall = Shape2::rect(10.0, 100.0).at([30.0, 0.0]);
/// assert!(!ball.overlaps(&wall)?);
/// assert_eq!(ball.distance(&wall)?, 20.0);
/// assert_eq!(ball.sweep([40.0, 0.0], &wall)?.map(|impact| impact.fraction), Some(0.5));
/// # Ok::<(), surefoot::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Placed<V: Space> {
    /// What is placed.
    pub shape: Shape<V>,
    /// The shape's centre, or the point from which its vertices are measured.
    pub position: V,
    /// The rotation about `position`.
    pub rotation: Rotation<V>,
}

/// How two shapes overlap.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Contact<V> {
    /// The unit direction in which the first shape gets out of the second.
    pub normal: V,
    /// How far it has to go. Between convex shapes there is no shorter way out.
    pub depth: f32,
    /// The point on the second shape's surface that the first clears last.
    pub point: V,
}

/// Where a ray or a moving shape first meets a shape.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Impact<V> {
    /// How much of the displacement is free, from 0 to 1.
    pub fraction: f32,
    /// The unit normal of the surface that was met.
    pub normal: V,
    /// Where they meet.
    pub point: V,
    /// How deep the start was inside, along `normal`. Zero if it was outside or only touching.
    pub depth: f32,
}

impl<V: Space> Impact<V> {
    #[inline(always)]
    pub(crate) fn new(strike: &Strike<V>, point: V::Precise) -> Self {
        Self {
            fraction: strike.fraction as f32 + 0.0,
            normal: V::narrow(strike.normal),
            point: V::narrow(point),
            depth: strike.depth as f32 + 0.0,
        }
    }

    /// Settles a tie between pieces of the same two shapes, whichever was found first.
    pub(crate) fn break_tie(&self, other: &Self) -> std::cmp::Ordering {
        let numbers = |impact: Self| {
            (0..V::AXES).flat_map(move |axis| [impact.normal[axis], impact.point[axis]])
        };
        numbers(*self).partial_cmp(numbers(*other)).unwrap_or(std::cmp::Ordering::Equal)
    }

    /// Whether the shapes overlapped before moving.
    pub fn started_inside(&self) -> bool {
        self.depth > 0.0
    }
}

impl<V: Space> Placed<V> {
    /// The same, with this rotation about its position.
    #[must_use]
    pub fn rotated(self, rotation: Rotation<V>) -> Self {
        Self { rotation, ..self }
    }

    /// The axis-aligned box around the shape.
    pub fn bounds(&self) -> Bounds<V> {
        Bounds::nearest(&self.shape.bounds(&Pose::new(self.position, self.rotation)))
    }

    /// Whether the shapes share more than a border.
    #[inline(never)]
    pub fn overlaps(&self, other: &Self) -> Result<bool> {
        Ok(self.subject()?.overlaps(&other.posed()?))
    }

    /// How to move this shape out of the other, or `None` if they do not overlap.
    #[inline(never)]
    pub fn contact(&self, other: &Self) -> Result<Option<Contact<V>>> {
        Ok(self.subject()?.contact(&other.posed()?))
    }

    /// The gap between the shapes: zero if they touch or overlap, infinite if one is an empty layer.
    #[inline(never)]
    pub fn distance(&self, other: &Self) -> Result<f32> {
        Ok(self
            .subject()?
            .distance(&other.posed()?)
            .map_or(f32::INFINITY, |distance| distance as f32))
    }

    /// Where this shape, moving by `displacement`, starts to overlap the other. Sliding along it,
    /// leaving it and ending flush against it are not impacts.
    pub fn sweep(&self, displacement: impl Into<V>, other: &Self) -> Result<Option<Impact<V>>> {
        let delta = check_vector("displacement", displacement.into())?;
        Ok(self.subject()?.sweep(delta.widen(), &other.posed()?))
    }

    /// Where the line from `origin` to `origin + displacement` first meets this shape.
    pub fn cast_ray(
        &self,
        origin: impl Into<V>,
        displacement: impl Into<V>,
    ) -> Result<Option<Impact<V>>> {
        Shape::point().at(check_vector("ray's origin", origin.into())?).sweep(displacement, self)
    }

    /// Whether the point is inside. A point on a border that two shapes share is in exactly one.
    pub fn contains_point(&self, point: impl Into<V>) -> Result<bool> {
        Ok(Subject::point(check_vector("point", point.into())?).overlaps(&self.posed()?))
    }

    #[inline(always)]
    pub(crate) fn posed(&self) -> Result<Posed<'_, V>> {
        self.shape.check()?;
        let rotation = if self.rotation.is_identity() {
            Rotation::IDENTITY
        } else {
            self.rotation.check()?;
            self.rotation
        };
        let pose = Pose::new(check_vector("position", self.position)?, rotation);
        Ok(Posed { shape: &self.shape, pose })
    }

    #[inline(always)]
    pub(crate) fn subject(&self) -> Result<Subject<'_, V>> {
        Ok(Subject::new(self.posed()?))
    }
}
