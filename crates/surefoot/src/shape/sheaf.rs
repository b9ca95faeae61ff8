//! Pieces of terrains that a mover keeps in bundles of eight, and tests together.

use std::fmt::Debug;

use super::Piece;
use crate::Space;
use crate::math::{Bounds, Pose};

/// What a shape fits in: the sum of a box, a segment and a ball about one centre.
#[derive(Clone, Copy, Debug, Default)]
pub struct Silhouette<V> {
    pub half: Option<V>,
    pub half_spine: V,
    pub radius: f32,
}

/// A shape's way among sheaves, measured from the middle of their region.
#[derive(Clone, Copy)]
pub struct Passing<'a, V> {
    pub shape: &'a Silhouette<V>,
    pub from: V,
    pub delta: V,
    /// Of surfaces that it is likely to be sliding along. They rule out all that is behind them.
    pub normals: &'a [V],
}

/// A sheaf is up to eight pieces of one terrain, most of which never have to be made into a
/// [`Piece`]. A piece's lane is `8 * sheaf + place`.
///
/// The methods as they are here suit a dimension whose terrain is visited piece by piece.
pub trait Sheaves<V: Space>: Clone + Debug + Default + Send + Sync + 'static {
    const IS_USED: bool = false;

    #[inline(always)]
    fn count(&self) -> usize {
        0
    }

    #[inline(always)]
    fn clear(&mut self) {}

    /// Adds all the pieces that touch `region`.
    fn gather(&mut self, _: &V::Terrain, _: &Pose<V>, _region: &Bounds<V::Precise>) {}

    /// `None` if the piece is switched off.
    fn piece(&self, _: &V::Terrain, _: &Pose<V>, _lane: usize) -> Option<Piece<'static, V>> {
        None
    }

    fn leave_out(&mut self, _lane: usize) {}

    /// Adds each lane that may be met, with a fraction before which it is not.
    fn meet(&mut self, _: &Passing<V>, _met: &mut Vec<(f32, u32)>) {}

    /// Adds the lanes whose faces seem to be below a point, square on to it, and within `distance`.
    fn faces_below(&self, _point: V, _distance: f32, _met: &mut Vec<(f32, u32)>) {}

    /// Calls `visit` with each lane that a ray may come within `blur` of.
    fn for_each_on_ray(&self, (_from, _delta): (V, V), _blur: f32, _visit: &mut dyn FnMut(usize)) {}
}

impl<V: Space> Sheaves<V> for () {}
