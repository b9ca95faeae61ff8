//! A mask as the body of a mover.
//!
//! The mover slides one convex piece. A mask meets an obstacle where any one of its pixels does,
//! so it slides as a single pixel among copies of the obstacle, each shifted back by a pixel's place.

use glam::{DVec2, IVec2, Vec2, ivec2};

use super::placed_box;
use super::sprite_grid::Grid;
use crate::Mask;
use crate::geometry::{Convex, Core, Slack};
use crate::index::{Motion, Probe};
use crate::mask::{Area, WORD};
use crate::math::Bounds;
use crate::shape::Meets;
use crate::simd::set_bits;

/// A pixel centred on the grid's position.
pub fn one_pixel(grid: &Grid) -> Convex<'static, Vec2> {
    let half = grid.scale.abs() / 2.0;
    placed_box(&Bounds::centred(DVec2::ZERO, half), &grid.pose)
}

/// Around a rectangle of pixels, with no edge rounded.
pub fn exact_bounds(grid: &Grid, area: Area) -> Bounds<DVec2> {
    grid.pose.apply_to_bounds(&grid.own_box(area))
}

/// See [`Bitmap::for_each_stand_in`](crate::shape::Bitmap::for_each_stand_in).
pub fn for_each_stand_in<'a>(
    (mask, grid): (&Mask, &Grid),
    offsets: &Probe<Vec2>,
    (obstacle, meets): (&Convex<'a, Vec2>, Meets<Vec2>),
    visit: &mut dyn FnMut(Convex<'a, Vec2>),
) {
    let (pixel, other, region) = (one_pixel(grid), obstacle.bounds(), offsets.region());
    let within_reach = Bounds { min: other.min - region.max, max: other.max - region.min };
    let may_meet = |area: Area| {
        let own = exact_bounds(grid, area).padded(grid.scale.abs().min_element() / 16.0);
        let own = Bounds { min: own.min + offsets.bounds.min, max: own.max + offsets.bounds.max };
        match offsets.motion {
            Motion::Along(delta) => {
                let slack = Slack::around(&own);
                Convex::aligned(own.padded(2.0 * slack.touch))
                    .sweep(delta, obstacle, slack)
                    .is_some()
            }
            _ => Convex::aligned(own).overlaps(obstacle, 0.0),
        }
    };
    let for_pixel =
        |pixel: Area| obstacle.shifted(grid.pose.position - exact_bounds(grid, pixel).centre());
    let area = meets.leading.map_or(mask.frame(), |way| leading_row(mask, grid, way));
    let area = grid.pixels_under(within_reach, area);
    if meets.is_by_corners {
        return for_each_corner(mask, area, &mut |pixel| {
            if may_meet(pixel) {
                visit(for_pixel(pixel));
            }
        });
    }
    mask.for_each_patch(area, &mut |patch| {
        // Between upright boxes, the copies for a whole patch make one box.
        if let (Core::Aligned(pixel), Core::Aligned(_)) = (&pixel.core, &obstacle.core) {
            let own = exact_bounds(grid, patch);
            let (min, max) = (other.min - (own.max - pixel.max), other.max - (own.min - pixel.min));
            return visit(Convex::aligned(Bounds { min, max }));
        }
        halve(patch, &may_meet, &mut |pixel| visit(for_pixel(pixel)));
    });
}

/// The row or column of a mask's set pixels that is furthest in a direction of the world.
fn leading_row(mask: &Mask, grid: &Grid, direction: DVec2) -> Area {
    let (own, mut row) = (grid.pose.rotation.undo(direction) * grid.scale.signum(), mask.extent());
    let axis = own.abs().max_position();
    if own[axis] > 0.0 {
        row.min[axis] = row.max[axis] - 1;
    } else {
        row.max[axis] = row.min[axis] + 1;
    }
    row
}

/// Calls `visit` with each set pixel of an area that is open along both axes.
fn for_each_corner(mask: &Mask, area: Area, visit: &mut dyn FnMut(Area)) {
    for (y, strip) in area.rows().flat_map(|y| area.strips().map(move |strip| (y, strip))) {
        let first = ivec2(strip * WORD, y);
        let is_open = |axis: IVec2| !(mask.word_from(first - axis) & mask.word_from(first + axis));
        let corners = mask.word_from(first) & is_open(IVec2::X) & is_open(IVec2::Y);
        for bit in set_bits(corners & area.bits_in(strip)) {
            visit(Area::pixel(first + ivec2(bit as i32, 0)));
        }
    }
}

/// Calls `visit` with each pixel of an area that passes a test, as every area round it must too.
fn halve(area: Area, passes: &impl Fn(Area) -> bool, visit: &mut impl FnMut(Area)) {
    let size = area.max - area.min;
    if !passes(area) {
        return;
    }
    if size.max_element() == 1 {
        return visit(area);
    }
    let half = if size.x > size.y { ivec2(size.x / 2, 0) } else { ivec2(0, size.y / 2) };
    let is_cut = half.cmpgt(IVec2::ZERO);
    halve(Area { max: IVec2::select(is_cut, area.min + half, area.max), ..area }, passes, visit);
    halve(Area { min: area.min + half, ..area }, passes, visit);
}
