//! Plain f64 geometry that owes nothing to any contender, for settling disputes.

use glam::{DVec2, Vec2};

/// A convex outline grown by a radius. One corner makes a circle, and two a capsule or a segment.
pub struct Rounded {
    corners: Vec<DVec2>,
    radius: f64,
}

impl Rounded {
    pub fn new(corners: &[Vec2], radius: f32) -> Self {
        Self {
            corners: corners.iter().copied().map(Vec2::as_dvec2).collect(),
            radius: radius.into(),
        }
    }

    pub fn rect(size: Vec2) -> Self {
        let corners = [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)];
        Self::new(&corners.map(|corner| Vec2::from(corner) * size), 0.0)
    }

    pub fn placed(mut self, centre: Vec2, angle: f32) -> Self {
        let (sin, cos) = libm::sincos(angle.into());
        for corner in &mut self.corners {
            *corner = DVec2::new(cos, sin).rotate(*corner) + centre.as_dvec2();
        }
        self
    }

    /// The distance between the two, or minus the depth of their overlap.
    pub fn gap(&self, other: &Self) -> f64 {
        // The widest gap along any direction is the answer, and it is found along the normal of a
        // line through two corners of one outline, or from a corner of one to a corner of the other.
        let normals = self.lines_to(self).chain(other.lines_to(other)).map(DVec2::perp);
        let widest = normals
            .chain(self.lines_to(other))
            .filter_map(DVec2::try_normalize)
            .map(|axis| -other.reach(-axis) - self.reach(axis))
            .reduce(f64::max);
        widest.unwrap_or(0.0) - self.radius - other.radius
    }

    fn lines_to(&self, other: &Self) -> impl Iterator<Item = DVec2> {
        self.corners.iter().flat_map(|from| other.corners.iter().map(move |to| to - from))
    }

    fn reach(&self, axis: DVec2) -> f64 {
        self.corners.iter().map(|corner| corner.dot(axis)).fold(f64::MIN, f64::max)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use glam::vec2;

    #[test]
    fn gaps_are_distances_outside_and_depths_inside() {
        let square = Rounded::rect(Vec2::splat(2.0));
        for (corners, radius, gap) in [
            (&[vec2(4.0, 5.0)][..], 1.0, 4.0),
            (&[vec2(0.75, 0.0)], 0.0, -0.25),
            (&[vec2(-9.0, 0.5), vec2(9.0, 0.5)], 0.0, -0.5),
        ] {
            assert!((square.gap(&Rounded::new(corners, radius)) - gap).abs() < 1e-9);
        }
    }
}
