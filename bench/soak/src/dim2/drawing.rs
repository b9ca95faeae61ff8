//! A level as the checker knows it: what was drawn, never what the library made of it.

use surefoot::glam::DVec2;

use super::geometry::{Extent, Piece, edges};

/// Pieces that are drawn one after another lie close together, so runs of them share a box.
const RUN: usize = 32;

#[derive(Default)]
pub struct Drawing {
    pub pieces: Vec<Piece>,
    extents: Vec<Extent>,
    runs: Vec<Extent>,
    /// Solid outlines that are not convex. Only their sides are among the pieces.
    hollows: Vec<Vec<DVec2>>,
}

impl Drawing {
    pub fn add(&mut self, piece: Piece) {
        let extent = piece.extent();
        match self.runs.get_mut(self.pieces.len() / RUN) {
            Some(run) => *run = Extent::of([run.min, run.max, extent.min, extent.max]),
            None => self.runs.push(extent),
        }
        self.extents.push(extent);
        self.pieces.push(piece);
    }

    pub fn add_line(&mut self, points: &[DVec2], facing: Option<DVec2>) {
        for ends in points.windows(2) {
            self.add(Piece { points: ends.to_vec(), radius: 0.0, facing });
        }
    }

    pub fn add_polygon(&mut self, mut points: Vec<DVec2>, facing: Option<DVec2>) {
        let is_convex = [1.0, -1.0].iter().any(|sign| {
            edges(&points)
                .all(|(a, b)| points.iter().all(|p| (b - a).perp_dot(p - a) * sign > -1e-9))
        });
        if is_convex {
            return self.add(Piece { points, radius: 0.0, facing });
        }
        points.push(points[0]);
        self.add_line(&points, facing);
        self.hollows.push(points);
    }

    pub fn extent(&self) -> Extent {
        Extent::of(self.runs.iter().flat_map(|run| [run.min, run.max]))
    }

    pub fn near(&self, extent: Extent) -> impl Iterator<Item = &Piece> {
        let runs = self.runs.iter().zip(self.extents.chunks(RUN).zip(self.pieces.chunks(RUN)));
        runs.filter(move |(run, _)| run.meets(&extent))
            .flat_map(|(_, (extents, pieces))| extents.iter().zip(pieces))
            .filter_map(move |(own, piece)| own.meets(&extent).then_some(piece))
    }

    pub fn is_in_hollow(&self, at: DVec2) -> bool {
        let is_crossed = |(a, b): &(DVec2, DVec2)| {
            (a.y > at.y) != (b.y > at.y) && at.x < a.x + (b.x - a.x) * (at.y - a.y) / (b.y - a.y)
        };
        self.hollows.iter().any(|outline| edges(outline).filter(is_crossed).count() % 2 == 1)
    }
}
