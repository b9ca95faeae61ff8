//! Rotations that give the same bits on every machine.

use std::f64::consts::FRAC_PI_2;

use super::{Bounds, Direction, Vector};
use crate::tolerance::ULP;
use crate::{Error, Result, Space};

/// A rotation. Quarter turns are exact, so a box turned by one is still axis-aligned.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rotation<V: Space> {
    /// Where each axis ends up.
    pub(crate) axes: V::PerAxis<V>,
}

impl<V: Space> Default for Rotation<V> {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl<V: Space> Rotation<V> {
    /// No rotation.
    pub const IDENTITY: Self = Self { axes: V::UNIT_AXES };

    /// Rotates a vector.
    pub fn rotate(&self, vector: impl Into<V>) -> V {
        V::narrow(self.apply(vector.into().widen()))
    }

    /// This rotation followed by `next`.
    pub fn then(&self, next: &Self) -> Self {
        // Squared up each time, so that turning a little on every tick never drifts out of true.
        Self::squared_up(V::per_axis(|axis| next.apply(self.axes[axis].widen())))
    }

    /// The rotation that undoes this one.
    pub fn inverse(&self) -> Self {
        Self { axes: V::per_axis(|axis| V::from_fn(|each| self.axes[each][axis])) }
    }

    /// How far it turns, in radians.
    pub(crate) fn angle(&self) -> f64 {
        // Each of the two axes that turn in its plane moves by this chord.
        let moved = |axis: usize| (self.axes[axis] - V::UNIT_AXES[axis]).widen();
        let chord =
            ((0..V::AXES).map(|axis| moved(axis).dot(moved(axis))).sum::<f64>() / 2.0).sqrt();
        2.0 * libm::asin((chord / 2.0).min(1.0))
    }

    /// Roughly this share of a rotation of up to a quarter turn.
    pub(crate) fn part(&self, share: f64) -> Self {
        if share == 1.0 {
            return *self;
        }
        Self::squared_up(V::per_axis(|axis| {
            self.axes[axis].widen() * share + V::UNIT_AXES[axis].widen() * (1.0 - share)
        }))
    }

    fn squared_up(mut axes: V::PerAxis<V::Precise>) -> Self {
        for axis in 0..V::AXES {
            let square = (0..axis).fold(axes[axis], |own, earlier| own.across(axes[earlier]));
            axes[axis] = square / square.norm();
        }
        Self { axes: V::per_axis(|axis| V::narrow(axes[axis])) }
    }

    #[inline(always)]
    pub(crate) fn apply(&self, vector: V::Precise) -> V::Precise {
        let turned = |axis: usize| self.axes[axis].widen() * vector[axis];
        (1..V::AXES).fold(turned(0), |sum, axis| sum + turned(axis))
    }

    #[inline(always)]
    pub(crate) fn undo(&self, vector: V::Precise) -> V::Precise {
        Vector::from_fn(|axis| self.axes[axis].widen().dot(vector))
    }

    /// The half-size of the bounds of a rotated box.
    #[inline(always)]
    pub(crate) fn reach(&self, half: V::Precise) -> V::Precise {
        Self { axes: V::per_axis(|axis| self.axes[axis].abs()) }.apply(half)
    }

    #[inline(always)]
    pub(crate) fn is_identity(&self) -> bool {
        // The upper triangle decides. Whole numbers are read one by one, which is much quicker than
        // a wide read of what has only just been written.
        let mut difference = 0;
        for axis in 0..V::AXES - 1 {
            difference |= self.axes[axis][axis].to_bits() ^ 1f32.to_bits();
            for other in axis + 1..V::AXES {
                difference |= self.axes[axis][other].to_bits() << 1;
            }
        }
        difference == 0
    }

    #[inline(always)]
    pub(crate) fn is_quarter_turns(&self) -> bool {
        V::all(|axis| {
            V::all(|each| (self.axes[axis][each] == 0.0) | (self.axes[axis][each].abs() == 1.0))
        })
    }

    #[inline]
    pub(crate) fn check(&self) -> Result<()> {
        // Bad input to any constructor leaves a NaN in the first axis.
        if V::all(|axis| !self.axes[0][axis].is_nan()) {
            return Ok(());
        }
        Err(Error::Invalid("the rotation was made from a NaN, an infinity or a zero direction"))
    }
}

/// The sine and cosine, exact where `radians` is as near a quarter turn as an `f32` gets.
pub(crate) fn sin_cos(radians: f64) -> (f64, f64) {
    let quarters = libm::round(radians / FRAC_PI_2);
    let (sin, cos) = libm::sincos(radians);
    if (radians - quarters * FRAC_PI_2).abs() <= radians.abs().min(64.0) * ULP {
        (libm::round(sin), libm::round(cos))
    } else {
        (sin, cos)
    }
}

/// Where a shape's own coordinates lie in the world.
#[derive(Clone, Copy, Debug)]
pub struct Pose<V: Space> {
    pub position: V::Precise,
    pub rotation: Rotation<V>,
}

impl<V: Space> Pose<V> {
    #[inline(always)]
    pub fn new(position: V, rotation: Rotation<V>) -> Self {
        Self { position: position.widen(), rotation }
    }

    #[inline(always)]
    pub fn apply(&self, point: V::Precise) -> V::Precise {
        self.position + self.rotation.apply(point)
    }

    #[inline(always)]
    pub fn undo(&self, point: V::Precise) -> V::Precise {
        self.rotation.undo(point - self.position)
    }

    #[inline(always)]
    pub fn shifted(&self, offset: V::Precise) -> Self {
        Self { position: self.position + offset, ..*self }
    }

    /// The pose in the world of something whose pose within this one is `inner`.
    #[inline]
    pub fn nest(&self, inner: &Self) -> Self {
        if self.rotation.is_identity() {
            return inner.shifted(self.position);
        }
        let rotation = if inner.rotation.is_identity() {
            self.rotation
        } else {
            inner.rotation.then(&self.rotation)
        };
        Self { position: self.apply(inner.position), rotation }
    }

    /// Bounds in the world of a box in the shape's own coordinates.
    #[inline]
    pub fn apply_to_bounds(&self, bounds: &Bounds<V::Precise>) -> Bounds<V::Precise> {
        Bounds::centred(self.apply(bounds.centre()), self.rotation.reach(bounds.size() * 0.5))
    }
}
