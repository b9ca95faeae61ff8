//! What differs between 2D and 3D. Everything else is written once, over this trait.

use std::fmt::Debug;
use std::hash::Hash;
use std::ops::IndexMut;

use glam::Vec4;

use crate::digest::Digested;
use crate::draw::Outliner;
use crate::geometry::{Convex, Facet, Hull, Separation, Slack, Strike};
use crate::math::Vector;
use crate::shape::Terrain;

/// A number of dimensions, named by its vector type. It cannot be implemented outside this crate.
pub trait Space: Vector<Scalar = f32> {
    /// The usual up direction: -y in 2D, as in images and map editors, and +y in 3D.
    const UP: Self;

    /// A cell of a [`CellGrid`](crate::CellGrid): `IVec2` or `IVec3`.
    type Cell: Plain + Default + Eq + Hash + IndexMut<usize, Output = i32>;

    /// The `f64` vector in which geometry is worked out.
    #[doc(hidden)]
    type Precise: Vector<Scalar = f64>;
    /// An array with one element an axis.
    #[doc(hidden)]
    type PerAxis<T: Plain>: Plain + IndexMut<usize, Output = T>;
    /// A convex polygon or polyhedron.
    #[doc(hidden)]
    type Hull: Hull<Self> + Digested;
    /// A triangle of a mesh, which 2D does not have.
    #[doc(hidden)]
    type Facet: Facet<Self>;
    /// The shapes that are made of very many pieces.
    #[doc(hidden)]
    type Terrain: Terrain<Self> + Digested;
    /// What draws shapes.
    #[doc(hidden)]
    type Outliner: Outliner<Self>;

    #[doc(hidden)]
    const UNIT_AXES: Self::PerAxis<Self>;

    #[doc(hidden)]
    fn per_axis<T: Plain>(element: impl FnMut(usize) -> T) -> Self::PerAxis<T>;

    #[doc(hidden)]
    #[inline(always)]
    fn widen(self) -> Self::Precise {
        Vector::from_fn(|axis| f64::from(self[axis]))
    }

    /// In one SIMD register, with zeros for the rest.
    #[doc(hidden)]
    #[inline(always)]
    fn spread(self) -> Vec4 {
        Vec4::new(self[0], self[1], if Self::AXES > 2 { self[2] } else { 0.0 }, 0.0)
    }

    /// Rounds to the nearest `f32`, and never to -0, whose sign differs between processors.
    #[doc(hidden)]
    #[inline(always)]
    fn narrow(precise: Self::Precise) -> Self {
        Self::from_fn(|axis| precise[axis] as f32 + 0.0)
    }

    // The tests of the same names on `Convex`, for the pairs that are not two aligned boxes.
    #[doc(hidden)]
    fn overlaps(a: &Convex<Self>, b: &Convex<Self>, noise: f64) -> bool;
    #[doc(hidden)]
    fn separation(a: &Convex<Self>, b: &Convex<Self>) -> Separation<Self>;
    #[doc(hidden)]
    fn sweep(
        a: &Convex<Self>,
        delta: Self::Precise,
        b: &Convex<Self>,
        slack: Slack,
    ) -> Option<Strike<Self>>;
    #[doc(hidden)]
    fn contact_point(a: &Convex<Self>, b: &Convex<Self>, normal: Self::Precise) -> Self::Precise;
    #[doc(hidden)]
    fn holds(shape: &Convex<Self>, point: Self::Precise) -> bool;
    #[doc(hidden)]
    fn cast_ray(
        shape: &Convex<Self>,
        origin: Self::Precise,
        delta: Self::Precise,
    ) -> Option<Strike<Self>>;
}

/// Plain data.
pub trait Plain: Copy + Debug + PartialEq + Send + Sync + 'static {}
impl<T: Copy + Debug + PartialEq + Send + Sync + 'static> Plain for T {}
