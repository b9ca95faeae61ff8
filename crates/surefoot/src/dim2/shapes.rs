//! The constructors of 2D shapes, colliders, rotations and movers.

use std::sync::Arc;

use glam::{Vec2, vec2};

use super::polygon::convex_pieces;
use super::terrain::Terrain2;
use super::{Collider2, Mover2, Rotation2, Shape2, TileLayer};
use crate::error::{check_count, check_vector};
use crate::limits::MAX_POLYGON_POINTS;
use crate::math::sin_cos;
use crate::shape::{Compound, Form, Part, Primitive};
use crate::{Error, Reach, Result};

fn checked_points(points: impl IntoIterator<Item = impl Into<Vec2>>) -> Result<Vec<Vec2>> {
    points.into_iter().map(|point| check_vector("point's coordinate", point.into())).collect()
}

impl Shape2 {
    /// A box.
    #[inline]
    pub fn rect(width: f32, height: f32) -> Self {
        Self::with_sides(vec2(width, height))
    }

    /// A circle.
    #[inline]
    pub fn circle(radius: f32) -> Self {
        Self::ball(radius)
    }

    /// A solid polygon, convex or concave, in either winding. Its outline must not cross itself.
    ///
    /// One that is concave, or has more than 128 corners, is split into convex pieces. It then
    /// behaves as a compound does: it cannot be a mover's body, and a way out of it may not be the shortest.
    pub fn polygon(points: impl IntoIterator<Item = impl Into<Vec2>>) -> Result<Self> {
        let points = checked_points(points)?;
        check_count("number of points", points.len(), MAX_POLYGON_POINTS)?;
        let mut pieces: Vec<_> = convex_pieces(points)?
            .into_iter()
            .map(|piece| Primitive::Hull(Arc::new(piece)))
            .collect();
        if pieces.len() == 1 {
            return Ok(Self(Form::Primitive(pieces.remove(0))));
        }
        Compound::of_pieces(pieces.into_iter().map(|piece| (piece, Part::Whole))).map(Self::from)
    }

    /// A chain of segments. Hits name the segment by its index.
    pub fn polyline(points: impl IntoIterator<Item = impl Into<Vec2>>) -> Result<Self> {
        let points = checked_points(points)?;
        if points.len() < 2 {
            return Err(Error::Invalid("a polyline needs at least two points"));
        }
        let segment = |(ends, index): (&[Vec2], u32)| {
            (Primitive::Round { start: ends[0], end: ends[1], radius: 0.0 }, Part::Child(index))
        };
        Compound::of_pieces(points.windows(2).zip(0..).map(segment)).map(Self::from)
    }
}

impl From<TileLayer> for Shape2 {
    fn from(layer: TileLayer) -> Self {
        Self(Form::Terrain(Terrain2::Tiles(Arc::new(layer))))
    }
}

impl Collider2 {
    /// A box.
    pub fn rect(width: f32, height: f32) -> Self {
        Self::new(Shape2::rect(width, height))
    }

    /// A circle.
    pub fn circle(radius: f32) -> Self {
        Self::new(Shape2::circle(radius))
    }

    /// A tile layer, as scenery. Its position is the top-left corner of cell (0, 0).
    pub fn tiles(layer: TileLayer) -> Self {
        Self::new(layer.into())
    }

    /// Puts the top-left corner of its bounds here. Set any rotation first.
    pub fn top_left_at(self, corner: impl Into<Vec2>) -> Self {
        let offset = self.own_bounds().min;
        self.at(corner.into() - offset)
    }
}

impl Rotation2 {
    /// Turns +x towards +y, which is clockwise on a screen where y points down.
    pub fn from_radians(angle: f32) -> Self {
        Self::from_sin_cos(sin_cos(angle.into()))
    }

    /// As [`from_radians`](Self::from_radians), in degrees.
    pub fn from_degrees(angle: f32) -> Self {
        Self::from_sin_cos(sin_cos(libm::fmod(angle.into(), 360.0).to_radians()))
    }

    /// Turns +x to point along `direction`, which must not be zero.
    pub fn from_direction(direction: impl Into<Vec2>) -> Self {
        let direction = direction.into().as_dvec2();
        Self::from_sin_cos((direction.y / direction.length(), direction.x / direction.length()))
    }

    /// The angle, from -π to π.
    pub fn radians(&self) -> f32 {
        libm::atan2f(self.axes[0].y, self.axes[0].x)
    }

    fn from_sin_cos((sin, cos): (f64, f64)) -> Self {
        let (sin, cos) = (sin as f32 + 0.0, cos as f32 + 0.0);
        Self { axes: [vec2(cos, sin), vec2(0.0 - sin, cos)] }
    }
}

impl Mover2 {
    /// For a game seen from the side: walks up slopes of 45 degrees and steps of a quarter of the
    /// body's height, and keeps to the ground going down them.
    pub const fn platformer() -> Self {
        Self::walking(Reach::OfHeight(0.25))
    }

    /// For a game seen from above: there is no ground, and every surface is a wall.
    pub const fn top_down() -> Self {
        Self::floating()
    }
}
