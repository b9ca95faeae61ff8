//! The 2D shapes that are made of very many pieces.

use std::sync::Arc;

use glam::{DVec2, Vec2};

use super::TileLayer;
use super::sprite::Sprite;
use crate::index::Probe;
use crate::math::{Bounds, Pose};
use crate::shape::{Bitmap, Grain, Part, Piece, Terrain, VisitPiece};
use crate::{Label, Result, Shape2};

#[derive(Clone, Debug)]
pub enum Terrain2 {
    Tiles(Arc<TileLayer>),
    Sprite(Sprite),
}

impl Terrain2 {
    pub(crate) fn scaled(&self, scale: Vec2) -> Result<Shape2> {
        let shape = match self {
            Self::Tiles(layer) => layer.scaled(scale)?.into(),
            Self::Sprite(sprite) => Shape2::scaled_mask(sprite.mask.clone(), sprite.scale * scale),
        };
        shape.check().map(|()| shape)
    }
}

impl Terrain<Vec2> for Terrain2 {
    type Sheaves = ();

    fn bounds(&self) -> Bounds<DVec2> {
        match self {
            Self::Tiles(layer) => layer.bounds(),
            Self::Sprite(sprite) => sprite.bounds(),
        }
    }

    fn label(&self, part: Part) -> Option<&Label> {
        match self {
            Self::Tiles(layer) => layer.label(part),
            Self::Sprite(_) => None,
        }
    }

    #[inline(always)]
    fn visit<'a>(
        &'a self,
        pose: &Pose<Vec2>,
        probe: &Probe<Vec2>,
        visit: &mut impl FnMut(&Piece<'a, Vec2>),
    ) {
        match self {
            Self::Tiles(layer) => layer.visit(pose, probe, visit),
            Self::Sprite(sprite) => {
                sprite
                    .search(&{ *pose }, &{ *probe }, None, Grain::Pixels, &mut |piece| visit(piece))
            }
        }
    }

    #[inline(always)]
    fn as_bitmap(&self) -> Option<&dyn Bitmap<Vec2>> {
        match self {
            Self::Tiles(_) => None,
            Self::Sprite(sprite) => Some(sprite),
        }
    }

    #[inline(always)]
    fn has_pixels(&self) -> bool {
        match self {
            Self::Tiles(layer) => layer.pixel_size.is_some(),
            Self::Sprite(_) => true,
        }
    }

    fn for_each_open_piece<'a>(
        &'a self,
        pose: &Pose<Vec2>,
        probe: &Probe<Vec2>,
        facing: DVec2,
        visit: &mut dyn FnMut(&Piece<'a, Vec2>),
    ) {
        match self {
            Self::Tiles(layer) => layer.for_each_open_piece(pose, probe, facing, visit),
            Self::Sprite(sprite) => sprite.search(pose, probe, None, Grain::Pixels, &mut |piece| {
                if sprite.is_open_towards(pose, piece.part, facing) {
                    visit(piece);
                }
            }),
        }
    }

    fn for_each_ramp(
        &self,
        pose: &Pose<Vec2>,
        search: (Bounds<DVec2>, f64),
        facing: Option<DVec2>,
        visit: &mut VisitPiece<Vec2>,
    ) {
        match self {
            Self::Tiles(layer) => layer.for_each_ramp(pose, search, facing, visit),
            Self::Sprite(sprite) => sprite.for_each_ramp(pose, search, facing, visit),
        }
    }
}
