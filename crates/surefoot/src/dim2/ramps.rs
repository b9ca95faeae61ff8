//! The ramps over the pixels of masks and of tiles, placed in the world for a mover.

use glam::{DVec2, IVec2, Vec2};

use super::TileLayer;
use super::sprite::Sprite;
use super::sprite_grid::{Grid, touched};
use crate::geometry::{Convex, Core};
use crate::index::{Limit, Motion, Probe};
use crate::mask::{Area, Ramp, Window, for_each_ramp};
use crate::math::{Bounds, Direction, Pose};
use crate::shape::{Part, Piece, VisitPiece};
use crate::tolerance::{LARGEST_SMOOTHED_PIXEL, ONE_WAY, SMALLEST_SMOOTHED_PIXEL};

/// Whether a body of this size takes pixels of that size for the grain of a picture.
fn is_smoothed(pixel: DVec2, body: f64) -> bool {
    pixel.max_element() <= body * LARGEST_SMOOTHED_PIXEL
        && pixel.min_element() >= body * SMALLEST_SMOOTHED_PIXEL
}

/// A one-way collider has no ramps on its underside.
fn faces(ramp: Ramp, grid: &Grid, facing: Option<DVec2>) -> bool {
    facing.is_none_or(|facing| {
        let outward = grid.pose.rotation.apply(ramp.outward.as_dvec2() / grid.scale);
        outward.dot(facing) > ONE_WAY * outward.norm()
    })
}

fn place(ramp: Ramp, grid: &Grid) -> Convex<'static, Vec2> {
    let [start, end] = ramp.ends.map(|end| grid.pose.apply(grid.own_corner(end)));
    // Rounded as the edges of upright pixels are, so that it ends on their very corners.
    let round = |point: DVec2| {
        if grid.pose.rotation.is_quarter_turns() { point.as_vec2().as_dvec2() } else { point }
    };
    Convex { core: Core::Segment(round(start), round(end)), radius: 0.0 }
}

impl Sprite {
    pub(super) fn for_each_ramp(
        &self,
        pose: &Pose<Vec2>,
        (region, body): (Bounds<DVec2>, f64),
        facing: Option<DVec2>,
        visit: &mut VisitPiece<Vec2>,
    ) {
        let grid = self.grid(pose);
        if !is_smoothed(grid.scale.abs(), body) || self.mask.is_empty() {
            return;
        }
        let area = grid.pixels_under(region, self.mask.extent());
        for_each_ramp(area, |window| window.copy_mask(&self.mask), &mut |ramp| {
            if faces(ramp, &grid, facing) {
                visit(&Piece {
                    convex: place(ramp, &grid),
                    part: Part::Pixel(ramp.pixel),
                    tag: None,
                });
            }
        });
    }
}

impl TileLayer {
    /// A ramp may run from tile to tile, so this first draws the upright boxes of the tiles nearby.
    pub(super) fn for_each_ramp(
        &self,
        pose: &Pose<Vec2>,
        (region, body): (Bounds<DVec2>, f64),
        facing: Option<DVec2>,
        visit: &mut VisitPiece<Vec2>,
    ) {
        let Some(scale) = self.pixel_size.filter(|&size| is_smoothed(size, body)) else { return };
        let (grid, limit) = (Grid { pose: *pose, scale, middle: DVec2::ZERO }, Limit::whole());
        let for_each_box = |area: Area, visit: &mut dyn FnMut(Area, &Piece<Vec2>)| {
            let probe = Probe::new(grid.own_box(area), Motion::Still, &limit);
            self.visit(&Pose::new(Vec2::ZERO, Default::default()), &probe, &mut |piece| {
                if let Core::Aligned(own) = piece.convex.core {
                    let nearest = |corner: DVec2| (corner / scale).round().as_ivec2();
                    visit(Area { min: nearest(own.min), max: nearest(own.max) }, piece);
                }
            });
        };
        let in_pixels = grid.in_pixels(&Probe::new(region, Motion::Still, &limit)).bounds;
        // Further out than this, an `f32` cannot tell pixels apart.
        let all = Area { min: IVec2::splat(-(1 << 22)), max: IVec2::splat(1 << 22) };
        let copy = |window: &mut Window| for_each_box(window.area, &mut |own, _| window.fill(own));
        for_each_ramp(touched(&in_pixels.padded(0.125), all), copy, &mut |ramp| {
            if !faces(ramp, &grid, facing) {
                return;
            }
            let mut owner = None;
            for_each_box(Area::pixel(ramp.pixel), &mut |own, piece| {
                owner = owner.or(own.holds(ramp.pixel).then_some((piece.part, piece.tag)));
            });
            if let Some((part, tag)) = owner {
                visit(&Piece { convex: place(ramp, &grid), part, tag });
            }
        });
    }
}
