//! Between a mask's pixels and the world.

use glam::{DVec2, IVec2, Vec2, ivec2};

use super::march::whole_numbers;
use crate::Mask;
use crate::geometry::Convex;
use crate::index::{Limit, Motion, Probe};
use crate::mask::Area;
use crate::math::{Bounds, Pose};
use crate::shape::{Part, Piece};
use crate::tolerance::ULP;

/// Where a mask's pixels lie in the world.
#[derive(Clone, Copy, Debug)]
pub(super) struct Grid {
    pub pose: Pose<Vec2>,
    pub scale: DVec2,
    /// The point of the mask, in pixels, that is at the pose's position.
    pub middle: DVec2,
}

impl Grid {
    #[inline(always)]
    pub fn of((mask, scale): (&Mask, Vec2), pose: &Pose<Vec2>) -> Self {
        Self { pose: *pose, scale: scale.as_dvec2(), middle: mask.frame().max.as_dvec2() / 2.0 }
    }

    /// A corner of a pixel, in the shape's own coordinates.
    #[inline(always)]
    pub fn own_corner(&self, corner: IVec2) -> DVec2 {
        (corner.as_dvec2() - self.middle) * self.scale
    }

    #[inline(always)]
    pub fn own_box(&self, area: Area) -> Bounds<DVec2> {
        Bounds::around([self.own_corner(area.min), self.own_corner(area.max)])
    }

    #[inline(always)]
    pub fn convex(&self, area: Area) -> Convex<'static, Vec2> {
        super::placed_box(&self.own_box(area), &self.pose)
    }

    /// A rectangle of pixels, named by the first.
    #[inline(always)]
    pub fn piece(&self, area: Area) -> Piece<'static, Vec2> {
        Piece { convex: self.convex(area), part: Part::Pixel(area.min), tag: None }
    }

    /// The most by which rounding to `f32` moves an edge, in the world.
    #[inline(always)]
    pub fn rounding(&self) -> f64 {
        let reach = (self.middle * self.scale).abs().element_sum();
        ULP * (self.pose.position.abs().max_element() + 2.0 * reach)
    }

    /// The same search, in pixels. A distance outward stays in the world's units.
    #[inline(always)]
    pub fn in_pixels<'a>(&self, probe: &Probe<'a, Vec2>) -> Probe<'a, Vec2> {
        let own =
            Probe { bounds: probe.bounds.padded(self.rounding()), ..*probe }.within(&self.pose);
        let to_pixels = |point: DVec2| point / self.scale + self.middle;
        let motion = match own.motion {
            Motion::Along(delta) => Motion::Along(delta / self.scale),
            other => other,
        };
        let bounds = Bounds::around([to_pixels(own.bounds.min), to_pixels(own.bounds.max)]);
        Probe::new(bounds, motion, probe.limit)
    }

    /// The pixels of `area` that a box in the world may touch.
    pub fn pixels_under(&self, bounds: Bounds<DVec2>, area: Area) -> Area {
        touched(&self.in_pixels(&Probe::new(bounds, Motion::Still, &Limit::whole())).bounds, area)
    }
}

/// The pixels of `area` that a region touches. The region is in pixels, and a little loose.
#[inline(always)]
pub(super) fn touched(region: &Bounds<DVec2>, area: Area) -> Area {
    let (left, right) = whole_numbers(region.min.x - 1.0, region.max.x, area.min.x, area.max.x - 1);
    let (top, bottom) = whole_numbers(region.min.y - 1.0, region.max.y, area.min.y, area.max.y - 1);
    Area { min: ivec2(left, top), max: ivec2(right + 1, bottom + 1) }
}
