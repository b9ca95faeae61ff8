//! One triangle of a mesh. It has two sides and no thickness.

use glam::{DVec3, Vec3};

use crate::geometry::{Facet, Strike};
use crate::math::Each;
use crate::math::{Bounds, Direction, larger, smaller};
use crate::tolerance::ULP;

#[derive(Clone, Copy, Debug)]
pub struct Triangle {
    pub corners: [DVec3; 3],
    /// The unit normal of the side from which the corners run anticlockwise.
    pub normal: DVec3,
}

impl Facet<Vec3> for Triangle {
    #[inline(always)]
    fn corners(&self) -> &[DVec3; 3] {
        &self.corners
    }

    #[inline(always)]
    fn normal(&self) -> DVec3 {
        self.normal
    }

    #[inline(always)]
    fn shifted(&self, offset: DVec3) -> Self {
        Self { corners: self.corners.each(|corner| corner + offset), ..*self }
    }

    #[inline(always)]
    fn is_under_some(&self, start: DVec3, along: DVec3) -> bool {
        if along == DVec3::ZERO {
            return self.is_under(start);
        }
        let (from, to) = (self.edges_passed(start), self.edges_passed(start + along));
        let [a, b, c] = self.sides_of(start, along);
        let is_to_one_side = (smaller(smaller(a, b), c) > 0.0) | (larger(larger(a, b), c) < 0.0);
        !((from[0] & to[0]) | (from[1] & to[1]) | (from[2] & to[2]) | is_to_one_side)
    }
}

impl Triangle {
    /// `None` if it has no area.
    #[inline(always)]
    pub fn new(corners: [DVec3; 3]) -> Option<Self> {
        let [a, b, c] = corners;
        Some(Self { corners, normal: (b - a).cross(c - a).unit()? })
    }

    /// Each edge, as its start and its end.
    #[inline(always)]
    pub fn edges(&self) -> [(DVec3, DVec3); 3] {
        let [a, b, c] = self.corners;
        [(a, b), (b, c), (c, a)]
    }

    /// How far the point is above the front side.
    #[inline(always)]
    pub fn height(&self, point: DVec3) -> f64 {
        (point - self.corners[0]).dot(self.normal)
    }

    /// The point of a segment that is nearest to the plane, and its height.
    #[inline(always)]
    pub fn nearest_to_plane(&self, start: DVec3, end: DVec3) -> (DVec3, f64) {
        let (of_start, of_end) = (self.height(start), self.height(end));
        if of_start * of_end < 0.0 {
            (start.lerp(end, of_start / (of_start - of_end)), 0.0)
        } else if of_start.abs() <= of_end.abs() {
            (start, of_start)
        } else {
            (end, of_end)
        }
    }

    /// How far to the left of a line each corner is, as seen along the normal, in no fixed unit.
    #[inline(always)]
    fn sides_of(&self, point: DVec3, direction: DVec3) -> [f64; 3] {
        let left = self.normal.cross(direction);
        self.corners.each(|corner| (corner - point).dot(left))
    }

    /// Whether the point is outside each edge, as seen along the normal.
    #[inline(always)]
    fn edges_passed(&self, point: DVec3) -> [bool; 3] {
        self.edges().each(
            #[inline(always)]
            |(start, end)| (end - start).cross(self.normal).dot(point - start) > 0.0,
        )
    }

    /// Whether the point lies straight above or below the triangle.
    #[inline(always)]
    pub fn is_under(&self, point: DVec3) -> bool {
        let [a, b, c] = self.edges_passed(point);
        !(a | b | c)
    }

    /// Any length of normal will do, and this one does not wait for a square root.
    #[inline(always)]
    fn plane(&self) -> Self {
        let [a, b, c] = self.corners;
        Self { normal: (b - a).cross(c - a), ..*self }
    }

    /// A ray that starts on the plane strikes it only if it goes in at the front, as on a solid.
    #[inline(always)]
    pub fn strike_plane(&self, origin: DVec3, delta: DVec3) -> Option<Strike<Vec3>> {
        let approach = -delta.dot(self.plane().normal);
        let fraction = self.plane().height(origin) / approach;
        ((0.0..=1.0).contains(&fraction) && !(fraction == 0.0 && approach < 0.0))
            .then(|| Strike::at(fraction, self.normal * 1f64.copysign(approach)))
    }

    #[inline(always)]
    pub fn cast_ray(&self, origin: DVec3, delta: DVec3) -> Option<Strike<Vec3>> {
        let strike = self.strike_plane(origin, delta)?;
        let point = origin + delta * strike.fraction;
        (self.plane().is_under(point) || self.is_at_rim(point, origin)).then_some(strike)
    }

    /// Whether a point in the plane is outside by no more than rounding. Counting such points
    /// closes shared edges, and also the hairline cracks that T-junctions leave.
    #[inline(never)]
    fn is_at_rim(self, point: DVec3, origin: DVec3) -> bool {
        let crack =
            ULP * (Bounds::around(self.corners).magnitude() + ULP * origin.abs().max_element());
        self.edges().into_iter().any(|(start, end)| {
            let along =
                ((point - start).dot(end - start) / (end - start).length_squared()).clamp(0.0, 1.0);
            point.distance_squared(start.lerp(end, along)) <= crack * crack
        })
    }
}
