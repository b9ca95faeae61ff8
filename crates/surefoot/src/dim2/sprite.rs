//! A mask as a shape.

use std::sync::Arc;

use glam::{DVec2, IVec2, Vec2, ivec2};

use super::sprite_grid::{Grid, touched};
use super::terrain::Terrain2;
use super::{Collider2, Shape2, sprite_body, sprite_pairs, sprite_search};
use crate::error::check_vector;
use crate::geometry::Convex;
use crate::index::{Limit, Motion, Probe};
use crate::math::{Bounds, Pose};
use crate::shape::{Bitmap, Form, Grain, Meets, Part, VisitPair, VisitPiece};
use crate::tolerance::ONE_WAY;
use crate::{Error, Mask, Result};

/// A mask, centred on its position.
#[derive(Clone, Debug)]
pub struct Sprite {
    pub(super) mask: Arc<Mask>,
    /// The size of a pixel, which is negative where the mask is mirrored.
    pub(super) scale: Vec2,
}

impl Shape2 {
    /// The set pixels of a mask, each a square of side one. Hits name the pixel.
    ///
    /// Its position is the centre of the mask, and its bounds are those of the whole mask, set
    /// or not, so it lies exactly where the game draws the picture. Pass an `Arc` to share a mask.
    pub fn mask(mask: impl Into<Arc<Mask>>) -> Self {
        Self::scaled_mask(mask, Vec2::ONE)
    }

    /// As [`mask`](Self::mask), with pixels of this width and height. A negative one mirrors the
    /// mask about its centre. Hits still name the mask's own pixels.
    pub fn scaled_mask(mask: impl Into<Arc<Mask>>, scale: impl Into<Vec2>) -> Self {
        Self(match Sprite::new(mask.into(), scale.into()) {
            Ok(sprite) => Form::Terrain(Terrain2::Sprite(sprite)),
            Err(error) => Form::Invalid(Box::new(error)),
        })
    }
}

impl From<Mask> for Shape2 {
    fn from(mask: Mask) -> Self {
        Self::mask(mask)
    }
}

impl Collider2 {
    /// The set pixels of a mask, as a body. See [`Shape2::mask`].
    pub fn pixels(mask: impl Into<Arc<Mask>>) -> Self {
        Self::new(Shape2::mask(mask))
    }
}

impl Sprite {
    fn new(mask: Arc<Mask>, scale: Vec2) -> Result<Self> {
        if check_vector("mask's scale", scale)?.abs().min_element() == 0.0 {
            return Err(Error::Invalid("a mask's scale must not be zero"));
        }
        check_vector("mask's size", scale * mask.frame().max.as_vec2())?;
        Ok(Self { mask, scale })
    }

    pub(super) fn bounds(&self) -> Bounds<DVec2> {
        let size = self.mask.frame().max.as_dvec2() * self.scale.abs().as_dvec2();
        Bounds::centred(DVec2::ZERO, size / 2.0)
    }

    /// Whether a pixel has no other next to it in a direction of the world.
    pub(super) fn is_open_towards(&self, pose: &Pose<Vec2>, pixel: Part, direction: DVec2) -> bool {
        let Part::Pixel(pixel) = pixel else { return true };
        let own = pose.rotation.undo(direction) * self.scale.signum().as_dvec2();
        let is_open = |axis: usize| {
            own[axis].abs() > ONE_WAY
                && !self.mask.get(pixel + IVec2::AXES[axis] * own[axis].signum() as i32)
        };
        is_open(0) || is_open(1)
    }

    #[inline(always)]
    pub(super) fn grid(&self, pose: &Pose<Vec2>) -> Grid {
        Grid::of(self.pixels(), pose)
    }
}

impl Bitmap<Vec2> for Sprite {
    #[inline(always)]
    fn pixels(&self) -> (&Mask, Vec2) {
        (&self.mask, self.scale)
    }

    #[inline(never)]
    fn search(
        &self,
        pose: &Pose<Vec2>,
        probe: &Probe<Vec2>,
        seeker: Option<&Convex<Vec2>>,
        grain: Grain,
        visit: &mut VisitPiece<Vec2>,
    ) {
        sprite_search::search(&self.mask, &self.grid(pose), probe, seeker, grain, visit);
    }

    fn pair_up(
        &self,
        (pose, offset): (&Pose<Vec2>, DVec2),
        (other, other_pose): (&dyn Bitmap<Vec2>, &Pose<Vec2>),
        search: (Motion<DVec2>, &Limit),
        grain: Grain,
        visit: &mut VisitPair<Vec2>,
    ) -> bool {
        let (own, other) = (
            (&*self.mask, self.grid(pose)),
            (other.pixels().0, Grid::of(other.pixels(), other_pose)),
        );
        sprite_pairs::pair_up(own, offset, other, search, grain, visit)
    }

    fn boxes(&self) -> Vec<Bounds<DVec2>> {
        let (grid, mut boxes) = (self.grid(&Pose::new(Vec2::ZERO, Default::default())), Vec::new());
        self.mask.for_each_patch(self.mask.frame(), &mut |patch| boxes.push(grid.own_box(patch)));
        boxes
    }

    fn pixel_by(&self, pose: &Pose<Vec2>, point: DVec2) -> Option<Part> {
        let grid = self.grid(pose);
        let point = pose.undo(point) / grid.scale + grid.middle;
        let near = touched(&Bounds::point(point).padded(1.5), self.mask.frame());
        let pixels = near.rows().flat_map(|y| (near.min.x..near.max.x).map(move |x| ivec2(x, y)));
        let distance = |pixel: &IVec2| (pixel.as_dvec2() + 0.5).distance_squared(point);
        let set = pixels.filter(|&pixel| self.mask.get(pixel));
        set.min_by(|a, b| distance(a).total_cmp(&distance(b))).map(Part::Pixel)
    }

    fn as_body(&self, pose: &Pose<Vec2>) -> Option<(Convex<'static, Vec2>, Bounds<DVec2>)> {
        let grid = self.grid(pose);
        Some((sprite_body::one_pixel(&grid), sprite_body::exact_bounds(&grid, self.mask.bounds()?)))
    }

    fn for_each_stand_in<'a>(
        &self,
        pose: &Pose<Vec2>,
        offsets: &Probe<Vec2>,
        obstacle: (&Convex<'a, Vec2>, Meets<Vec2>),
        visit: &mut dyn FnMut(Convex<'a, Vec2>),
    ) {
        sprite_body::for_each_stand_in((&self.mask, &self.grid(pose)), offsets, obstacle, visit);
    }
}
