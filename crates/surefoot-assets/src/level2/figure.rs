//! Outlines as editors draw them, and the collision shapes that they become.

use std::f64::consts::{FRAC_PI_2, TAU};
use std::sync::Arc;

use glam::{DAffine2, DMat2, DVec2, Vec2};
use surefoot::{Mask, Placed2, Rotation2, Shape2};

use super::even_odd;

/// Sides in each quarter of a curve that has no exact shape. With 8, the polygon is within 0.5% of
/// the radius; more would slow every test against it.
const QUARTER_SIDES: usize = 8;

/// How far, as a fraction, two axes may be from square or from equal length and still count as such.
/// It only has to absorb the rounding of a few `f64` products.
const AXIS_TOLERANCE: f64 = 1e-9;

/// An outline and where it is put.
#[derive(Clone, Debug, PartialEq)]
pub struct Figure {
    /// The outline, in its own coordinates.
    pub outline: Outline,
    /// From the outline's coordinates to its owner's. It may mirror, stretch and shear.
    pub transform: DAffine2,
}

/// The geometry of a [`Figure`]. Those with a size fill the box from the origin to that size.
#[derive(Clone, Debug, PartialEq)]
pub enum Outline {
    /// The origin.
    Point,
    /// A rectangle.
    Rectangle(DVec2),
    /// An ellipse.
    Ellipse(DVec2),
    /// A rectangle whose shorter sides are half circles.
    Capsule(DVec2),
    /// A closed outline. It may cross itself or enclose nothing.
    Polygon(Vec<DVec2>),
    /// An open line.
    Polyline(Vec<DVec2>),
    /// The set pixels of a mask. Its corners are those of the whole mask.
    Pixels(Arc<Mask>),
}

impl Figure {
    pub(crate) fn rectangle(size: DVec2) -> Self {
        Self { outline: Outline::Rectangle(size), transform: DAffine2::IDENTITY }
    }

    /// The same figure, moved by `transform`.
    #[must_use]
    pub fn transformed(mut self, transform: DAffine2) -> Self {
        self.transform = transform * self.transform;
        self
    }

    /// The corners of the outline in its owner's coordinates, with curves cut into short sides.
    pub fn points(&self) -> Vec<DVec2> {
        let mut points = match &self.outline {
            Outline::Point => vec![DVec2::ZERO],
            Outline::Rectangle(size) => {
                vec![DVec2::ZERO, size.with_y(0.0), *size, size.with_x(0.0)]
            }
            Outline::Pixels(mask) => Self::rectangle(size_of_mask(mask)).points(),
            Outline::Ellipse(size) => rounded_box(*size, size.abs() / 2.0),
            Outline::Capsule(size) => {
                rounded_box(*size, DVec2::splat(size.abs().min_element() / 2.0))
            }
            Outline::Polygon(points) | Outline::Polyline(points) => points.clone(),
        };
        for point in &mut points {
            *point = self.transform.transform_point2(*point);
        }
        points.dedup();
        if self.is_closed() && points.len() > 1 && points.first() == points.last() {
            points.pop();
        }
        points
    }

    /// The least and the greatest corner of the box round it.
    pub(super) fn bounds(&self) -> (DVec2, DVec2) {
        let points = self.points();
        let first = points.first().unwrap_or(&self.transform.translation);
        let grow = |(min, max): (DVec2, DVec2), p: &DVec2| (min.min(*p), max.max(*p));
        points.iter().fold((*first, *first), grow)
    }

    fn is_closed(&self) -> bool {
        !matches!(self.outline, Outline::Polyline(_))
    }

    /// Whether it is more than a point.
    pub(crate) fn has_extent(&self) -> bool {
        self.points().len() > 1
    }

    /// Whether it is closed, and more than a line.
    pub(super) fn has_area(&self) -> bool {
        let points = self.points();
        let [first, second, rest @ ..] = points.as_slice() else {
            return false;
        };
        let along = *second - *first;
        self.is_closed() && !rest.iter().all(|p| parallel(along, *p - *first))
    }

    /// The collision shapes that cover the figure. A point has none.
    pub(super) fn shapes(&self) -> surefoot::Result<Vec<Placed2>> {
        let has_area = self.has_area();
        if let Some(primitive) = self.primitive().filter(|_| has_area) {
            return Ok(vec![primitive]);
        }
        // Measured from its own corner, so that a small shape far from the origin keeps its form.
        let origin = self.bounds().0.floor().as_vec2();
        let local = |points: &[DVec2]| {
            let from_origin = |p: &DVec2| (*p - origin.as_dvec2()).as_vec2();
            let mut points: Vec<Vec2> = points.iter().map(from_origin).collect();
            points.dedup();
            points
        };
        let mut points = self.points();
        if has_area {
            if let Ok(polygon) = Shape2::polygon(local(&points)) {
                return Ok(vec![polygon.at(origin)]);
            }
            // A piece is refused only if it is a sliver, too thin for `f32`.
            let pieces: Vec<_> = even_odd::fill(&points)
                .iter()
                .filter_map(|piece| Some(Shape2::polygon(local(piece)).ok()?.at(origin)))
                .collect();
            if !pieces.is_empty() {
                return Ok(pieces);
            }
        }
        if self.is_closed() && points.len() > 2 {
            points.push(points[0]);
        }
        Ok(match local(&points) {
            line if line.len() < 2 => Vec::new(),
            line => vec![Shape2::polyline(line)?.at(origin)],
        })
    }

    /// The figure as one exact box, circle or capsule, unless it is sheared or stretched out of one.
    fn primitive(&self) -> Option<Placed2> {
        if let Outline::Pixels(mask) = &self.outline {
            return self.placed_mask(mask);
        }
        let (Outline::Rectangle(size) | Outline::Ellipse(size) | Outline::Capsule(size)) =
            self.outline
        else {
            return None;
        };
        let DMat2 { x_axis, y_axis } = self.transform.matrix2;
        if !parallel(x_axis.perp(), y_axis) {
            return None;
        }
        let scale = DVec2::new(x_axis.length(), y_axis.length());
        let extent = size.abs() * scale;
        let Vec2 { x: w, y: h } = extent.as_vec2();
        let is_even = |v: DVec2| (v.x - v.y).abs() <= AXIS_TOLERANCE * v.max_element();
        // Each shape is symmetric, so all that matters is the line that its own x axis lies on.
        let (shape, axis) = match self.outline {
            Outline::Rectangle(_) if x_axis.x == 0.0 => (Shape2::rect(h, w), DVec2::X),
            Outline::Rectangle(_) => (Shape2::rect(w, h), x_axis),
            Outline::Ellipse(_) if is_even(extent) => (Shape2::circle(w / 2.0), DVec2::X),
            Outline::Capsule(_) if is_even(scale) && w <= h => {
                (Shape2::capsule(w / 2.0, h), x_axis)
            }
            Outline::Capsule(_) if is_even(scale) => (Shape2::capsule(h / 2.0, w), y_axis),
            _ => return None,
        };
        let centre = self.transform.transform_point2(size / 2.0).as_vec2();
        let rotation = Rotation2::from_direction((axis.normalize() * axis.x.signum()).as_vec2());
        Some(shape.at(centre).rotated(rotation))
    }

    fn placed_mask(&self, mask: &Arc<Mask>) -> Option<Placed2> {
        let DMat2 { x_axis, y_axis } = self.transform.matrix2;
        let along = x_axis / x_axis.length();
        let scale = DVec2::new(x_axis.length(), along.perp_dot(y_axis)).as_vec2();
        let centre = self.transform.transform_point2(size_of_mask(mask) / 2.0).as_vec2();
        let placed = Shape2::scaled_mask(mask.clone(), scale).at(centre);
        parallel(x_axis.perp(), y_axis)
            .then(|| placed.rotated(Rotation2::from_direction(along.as_vec2())))
    }
}

fn size_of_mask(mask: &Mask) -> DVec2 {
    DVec2::new(mask.width().into(), mask.height().into())
}

fn parallel(a: DVec2, b: DVec2) -> bool {
    a.perp_dot(b).abs() <= AXIS_TOLERANCE * a.length() * b.length()
}

/// The unit vector at a fraction of a whole turn from +x towards +y. Quarter turns are exact.
pub(crate) fn direction(turns: f64) -> DVec2 {
    let quarters = (turns * 4.0).floor();
    let (sin, cos) = libm::sincos(turns * TAU - quarters * FRAC_PI_2);
    let within_quarter = if turns * 4.0 == quarters { DVec2::X } else { DVec2::new(cos, sin) };
    (0..quarters.rem_euclid(4.0) as u8).fold(within_quarter, |v, _| v.perp())
}

/// The box from the origin to `size`, with corners rounded to `radii`.
fn rounded_box(size: DVec2, radii: DVec2) -> Vec<DVec2> {
    let corners = [(1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)];
    let mut points = Vec::new();
    for (quarter, corner) in corners.into_iter().enumerate() {
        let centre = size / 2.0 + DVec2::from(corner) * (size.abs() / 2.0 - radii);
        for side in quarter * QUARTER_SIDES..=(quarter + 1) * QUARTER_SIDES {
            points.push(centre + radii * direction(side as f64 / (4 * QUARTER_SIDES) as f64));
        }
    }
    points
}
