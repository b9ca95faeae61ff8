//! The outer pixels of a one-way layer whose tiles were made from masks.
//!
//! Such tiles are kept as boxes, many of which lie under others of the same tile or the next. A body
//! that is part way through must not land on those.

use glam::{DVec2, Vec2};

use super::{TileLayer, placed_box};
use crate::geometry::Core;
use crate::index::{Limit, Motion, Probe};
use crate::math::{Bounds, Direction, Pose, Rotation, larger, smaller};
use crate::shape::Piece;
use crate::tolerance::ONE_WAY;

impl TileLayer {
    /// Cuts each box down to the rows of its pixels that are open towards `facing`.
    pub(super) fn for_each_open_piece<'a>(
        &'a self,
        pose: &Pose<Vec2>,
        probe: &Probe<Vec2>,
        facing: DVec2,
        visit: &mut dyn FnMut(&Piece<'a, Vec2>),
    ) {
        self.visit(pose, probe, &mut |piece| {
            let (Some(pixel), Some((own, frame))) = (self.pixel_size, as_box(piece)) else {
                return visit(piece);
            };
            let (facing, pixel) = (frame.rotation.undo(facing), pixel.min_element());
            for axis in (0..2).filter(|&axis| facing[axis].abs() > ONE_WAY) {
                let (mut rim, along) = (own, 1 - axis);
                let beyond = if facing[axis] < 0.0 {
                    rim.max[axis] = smaller(own.min[axis] + pixel, own.max[axis]);
                    own.min[axis] - pixel / 2.0
                } else {
                    rim.min[axis] = larger(own.max[axis] - pixel, own.min[axis]);
                    own.max[axis] + pixel / 2.0
                };
                let line = [own.min, own.max].map(|mut end| {
                    end[axis] = beyond;
                    frame.apply(end)
                });
                self.for_each_gap(pose, line, pixel / 2.0, &mut |from, to| {
                    let at = |share: f64| own.min[along] + own.size()[along] * share;
                    (rim.min[along], rim.max[along]) = (at(from), at(to));
                    visit(&Piece { convex: placed_box(&rim, &frame), ..*piece });
                });
            }
        });
    }

    /// Calls `visit` with the stretches of a line that no tile covers, as fractions of it. Those
    /// that are shorter than `least` come of rounding, and are left out.
    fn for_each_gap(
        &self,
        pose: &Pose<Vec2>,
        [start, end]: [DVec2; 2],
        least: f64,
        visit: &mut dyn FnMut(f64, f64),
    ) {
        let (delta, limit) = (end - start, Limit::whole());
        let probe = Probe::new(Bounds::around([start, end]), Motion::Still, &limit);
        let mut from = 0.0;
        while from < 1.0 {
            // Of what covers the line beyond `from`, the stretch that starts first.
            let mut cover = (1.0, 1.0);
            self.visit(pose, &probe, &mut |Piece { convex, .. }| {
                if let Some((near, far)) =
                    convex.cast_ray(start, delta).zip(convex.cast_ray(end, -delta))
                    && 1.0 - far.fraction > from
                    && near.fraction < cover.0
                {
                    cover = (near.fraction, 1.0 - far.fraction);
                }
            });
            if cover.0 - from >= smaller(least / delta.norm(), 1.0) {
                visit(from, cover.0);
            }
            from = cover.1;
        }
    }
}

/// A piece that is a box, as upright bounds and their pose.
fn as_box(piece: &Piece<Vec2>) -> Option<(Bounds<DVec2>, Pose<Vec2>)> {
    match piece.convex.core {
        Core::Aligned(bounds) => Some((bounds, Pose::new(Vec2::ZERO, Rotation::IDENTITY))),
        Core::Turned(half, pose) => Some((Bounds::centred(DVec2::ZERO, half.as_dvec2()), pose)),
        _ => None,
    }
}
