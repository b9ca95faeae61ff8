//! The operations of glam's vectors that code for any dimension needs.

use std::ops::{Add, AddAssign, Div, IndexMut, Mul, Neg, Sub, SubAssign};

use glam::{DVec2, DVec3, Vec2, Vec3};

use crate::space::Plain;

/// `f64::min` in one instruction, with the same answer for zeros on every processor.
#[inline(always)]
pub(crate) fn smaller<T: PartialOrd>(a: T, b: T) -> T {
    if a < b { a } else { b }
}

/// The counterpart of [`smaller`].
#[inline(always)]
pub(crate) fn larger<T: PartialOrd>(a: T, b: T) -> T {
    if a > b { a } else { b }
}

/// The nearest `f32` that is not behind `value`, going in `direction`.
pub(crate) fn round_towards(value: f64, direction: f64) -> f32 {
    let nearest = value as f32;
    match f64::from(nearest) - value {
        error if error * direction >= 0.0 => nearest + 0.0,
        _ if direction > 0.0 => nearest.next_up(),
        _ => nearest.next_down(),
    }
}

pub trait Vector:
    Plain
    + Default
    + Add<Output = Self>
    + Sub<Output = Self>
    + Neg<Output = Self>
    + AddAssign
    + SubAssign
    + Mul<Self::Scalar, Output = Self>
    + Div<Self::Scalar, Output = Self>
    + IndexMut<usize, Output = Self::Scalar>
{
    type Scalar: Plain + PartialOrd + From<f32>;
    const AXES: usize;
    const ZERO: Self;

    fn from_fn(element: impl FnMut(usize) -> Self::Scalar) -> Self;
    fn dot(self, other: Self) -> Self::Scalar;
    fn abs(self) -> Self;

    #[inline(always)]
    fn splat(value: Self::Scalar) -> Self {
        Self::from_fn(|_| value)
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        Self::from_fn(|axis| smaller(self[axis], other[axis]))
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        Self::from_fn(|axis| larger(self[axis], other[axis]))
    }

    #[inline(always)]
    fn min_element(self) -> Self::Scalar {
        (1..Self::AXES).fold(self[0], |least, axis| smaller(least, self[axis]))
    }

    #[inline(always)]
    fn max_element(self) -> Self::Scalar {
        (1..Self::AXES).fold(self[0], |most, axis| larger(most, self[axis]))
    }

    /// The axis of the largest element. The later axis wins a tie.
    #[inline(always)]
    fn max_axis(self) -> usize {
        let most = self.max_element();
        (1..Self::AXES).fold(0, |found, axis| if self[axis] == most { axis } else { found })
    }

    /// A vector with one element set.
    #[inline(always)]
    fn along(axis: usize, value: Self::Scalar) -> Self {
        Self::from_fn(|each| if each == axis { value } else { 0.0.into() })
    }

    /// Tests every axis without branching.
    #[inline(always)]
    fn all(mut test: impl FnMut(usize) -> bool) -> bool {
        (0..Self::AXES).fold(true, |all, axis| all & test(axis))
    }
}

macro_rules! vector {
    ($vector:ty, $scalar:ty, $($axis:literal),+) => {
        impl Vector for $vector {
            type Scalar = $scalar;
            const AXES: usize = [$($axis),+].len();
            const ZERO: Self = Self::ZERO;

            #[inline(always)]
            fn from_fn(mut element: impl FnMut(usize) -> $scalar) -> Self {
                Self::new($(element($axis)),+)
            }

            #[inline(always)]
            fn dot(self, other: Self) -> $scalar {
                Self::dot(self, other)
            }

            #[inline(always)]
            fn abs(self) -> Self {
                Self::abs(self)
            }
        }
    };
}

vector!(Vec2, f32, 0, 1);
vector!(DVec2, f64, 0, 1);
vector!(Vec3, f32, 0, 1, 2);
vector!(DVec3, f64, 0, 1, 2);

/// Lengths and projections of `f64` vectors.
pub(crate) trait Direction: Vector<Scalar = f64> {
    #[inline(always)]
    fn norm(self) -> f64 {
        self.dot(self).sqrt()
    }

    /// Scaled to length one. Dividing keeps a vector along an axis exact.
    #[inline(always)]
    fn unit(self) -> Option<Self> {
        let length = self.norm();
        (length > 0.0).then(|| self / length)
    }

    /// What is left without the part along the unit vector `normal`.
    #[inline(always)]
    fn across(self, normal: Self) -> Self {
        self - normal * self.dot(normal)
    }
}

impl<P: Vector<Scalar = f64>> Direction for P {}
