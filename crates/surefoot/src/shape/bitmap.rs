//! What the tests between whole shapes need from a shape made of pixels.
//!
//! Pixels are too many and too small to be tried one by one, so a bitmap is told more about a
//! search than other terrain is, and two bitmaps find each other's pixels by themselves.

use std::convert::Infallible;

use super::Piece;
use crate::Space;
use crate::geometry::Convex;
use crate::index::{Limit, Motion, Probe};
use crate::math::{Bounds, Pose};

/// How finely a search needs a bitmap broken up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grain {
    /// A piece for each pixel, since the answer names it.
    Pixels,
    /// Any pieces that give the same answer about the whole shape.
    Patches,
}

/// Two pieces that may meet: the subject's, and the other shape's.
pub type VisitPair<'v, V> = dyn FnMut(&Convex<'static, V>, &Piece<'static, V>) + 'v;

pub trait Bitmap<V: Space> {
    /// Calls `visit` with at least the pieces that the probe meets or, if the probe is the box
    /// around a `seeker`, that the seeker meets.
    fn search(
        &self,
        pose: &Pose<V>,
        probe: &Probe<V>,
        seeker: Option<&Convex<V>>,
        grain: Grain,
        visit: &mut dyn FnMut(&Piece<'static, V>),
    );

    /// Calls `visit` with the pixels that may meet as this bitmap, moved from its pose by an
    /// offset, makes a motion. False, with nothing done, unless the two grids are alike.
    fn pair_up(
        &self,
        place: (&Pose<V>, V::Precise),
        other: (&Self, &Pose<V>),
        search: (Motion<V::Precise>, &Limit),
        grain: Grain,
        visit: &mut VisitPair<V>,
    ) -> bool;

    /// Boxes in its own coordinates that together are the shape.
    fn boxes(&self) -> Vec<Bounds<V::Precise>>;
}

/// 3D has no bitmaps.
impl<V: Space> Bitmap<V> for Infallible {
    fn search(
        &self,
        _: &Pose<V>,
        _: &Probe<V>,
        _: Option<&Convex<V>>,
        _: Grain,
        _: &mut dyn FnMut(&Piece<'static, V>),
    ) {
    }

    fn pair_up(
        &self,
        _: (&Pose<V>, V::Precise),
        _: (&Self, &Pose<V>),
        _: (Motion<V::Precise>, &Limit),
        _: Grain,
        _: &mut VisitPair<V>,
    ) -> bool {
        match *self {}
    }

    fn boxes(&self) -> Vec<Bounds<V::Precise>> {
        match *self {}
    }
}
