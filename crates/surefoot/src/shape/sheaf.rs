//! Pieces of a terrain that a mover keeps in bundles, and tests together.

use std::convert::Infallible;
use std::fmt::Debug;

use super::Piece;
use crate::Space;
use crate::math::{Bounds, Pose};
use crate::simd::LANES;

/// What a shape fits in: the sum of a box, a segment and a ball about one centre.
#[derive(Clone, Copy, Debug, Default)]
pub struct Silhouette<V> {
    pub half: Option<V>,
    pub half_spine: V,
    pub radius: f32,
}

/// Up to eight pieces of one terrain, one in each lane. Most never have to be made into a [`Piece`].
pub trait Sheaf<V: Space>: Copy + Debug + Send + Sync + 'static {
    /// If not, this dimension's terrain is visited piece by piece.
    const IS_USED: bool;

    /// Adds all the pieces that touch `region`, and with each sheaf a bit for each lane in use.
    fn gather(
        terrain: &V::Terrain,
        pose: &Pose<V>,
        region: &Bounds<V::Precise>,
        sheaves: &mut Vec<(Self, u8)>,
    );

    /// `None` if the piece is switched off.
    fn piece<'a>(
        &self,
        terrain: &'a V::Terrain,
        pose: &Pose<V>,
        lane: usize,
    ) -> Option<Piece<'a, V>>;

    /// The lanes `among` these that a shape may meet as it moves by `delta`, and the fraction before
    /// which it does not. `from` is measured from the middle of the region.
    fn meet(
        &self,
        among: u8,
        shape: &Silhouette<V>,
        from: V,
        delta: V,
        fractions: &mut [f32; LANES],
    ) -> u8;
}

impl<V: Space> Sheaf<V> for Infallible {
    const IS_USED: bool = false;

    fn gather(_: &V::Terrain, _: &Pose<V>, _: &Bounds<V::Precise>, _: &mut Vec<(Self, u8)>) {}

    fn piece<'a>(&self, _: &'a V::Terrain, _: &Pose<V>, _: usize) -> Option<Piece<'a, V>> {
        match *self {}
    }

    fn meet(&self, _: u8, _: &Silhouette<V>, _: V, _: V, _: &mut [f32; LANES]) -> u8 {
        match *self {}
    }
}
