//! What queries and movers need from a shape made of pixels.
//!
//! Pixels are too many and too small to be tried one by one, so a bitmap is told more about a
//! search than other terrain is, and two bitmaps find each other's pixels by themselves.

use super::{Part, Piece};
use crate::geometry::Convex;
use crate::index::{Limit, Motion, Probe};
use crate::math::{Bounds, Pose};
use crate::{Mask, Space};

/// How finely a search needs a bitmap broken up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grain {
    /// A piece for each pixel, since the answer names it.
    Pixels,
    /// Any pieces that give the same answer about the whole shape.
    Patches,
}

pub type VisitPiece<'v, V> = dyn FnMut(&Piece<'static, V>) + 'v;

/// Two pieces that may meet: the subject's, and the other shape's.
pub type VisitPair<'v, V> = dyn FnMut(&Convex<'static, V>, &Piece<'static, V>) + 'v;

pub trait Bitmap<V: Space> {
    /// Its mask, and the size of a pixel, which is negative where the mask is mirrored.
    fn pixels(&self) -> (&Mask, V);

    /// Boxes in its own coordinates that together are the shape.
    fn boxes(&self) -> Vec<Bounds<V::Precise>>;

    /// Calls `visit` with at least the pieces that the probe meets or, if the probe is the box
    /// around a `seeker`, that the seeker meets.
    fn search(
        &self,
        pose: &Pose<V>,
        probe: &Probe<V>,
        seeker: Option<&Convex<V>>,
        grain: Grain,
        visit: &mut VisitPiece<V>,
    );

    /// Calls `visit` with the pixels that may meet as this bitmap, moved from its pose by an
    /// offset, makes a motion. False, with nothing done, unless the two grids are alike.
    fn pair_up(
        &self,
        place: (&Pose<V>, V::Precise),
        other: (&dyn Bitmap<V>, &Pose<V>),
        search: (Motion<V::Precise>, &Limit),
        grain: Grain,
        visit: &mut VisitPair<V>,
    ) -> bool;

    /// The set pixel nearest to a point, if one is right by it.
    fn pixel_by(&self, pose: &Pose<V>, point: V::Precise) -> Option<Part>;

    /// As a body that moves: one pixel at its position, and the bounds of all its set pixels.
    fn as_body(&self, pose: &Pose<V>) -> Option<(Convex<'static, V>, Bounds<V::Precise>)>;

    /// Calls `visit` with pieces that block that one pixel just where `obstacle` blocks the whole
    /// bitmap, for as long as it is moved from its pose by no more than `offsets` covers.
    fn for_each_stand_in<'a>(
        &self,
        pose: &Pose<V>,
        offsets: &Probe<V>,
        obstacle: (&Convex<'a, V>, Meets<V>),
        visit: &mut dyn FnMut(Convex<'a, V>),
    );
}

/// Which pixels of a body meet an obstacle.
#[derive(Clone, Copy, Debug)]
pub struct Meets<V: Space> {
    /// Only those at its outer corners.
    pub is_by_corners: bool,
    /// Only the row that is furthest in this direction.
    pub leading: Option<V::Precise>,
}
