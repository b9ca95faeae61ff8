//! Totals over a scene, to compare with what an editor shows.

use glam::DVec3;

use super::Scene;

/// Totals over every instance in world space, hidden or not. Physics shapes are left out.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Summary {
    /// How many triangles there are, counting those with no area.
    pub triangles: usize,
    /// The lowest and highest coordinates of the triangles, if there are any.
    pub bounds: Option<(DVec3, DVec3)>,
    /// The triangles' area.
    pub area: f64,
}

impl Scene {
    /// Counts and measures the triangles of every instance.
    pub fn summary(&self) -> Summary {
        let (mut min, mut max) = (DVec3::INFINITY, DVec3::NEG_INFINITY);
        let (mut triangles, mut area) = (0, 0.0);
        for instance in self.instances() {
            for [a, b, c] in self.triangles(instance) {
                triangles += 1;
                area += (b - a).cross(c - a).length() / 2.0;
                min = min.min(a).min(b).min(c);
                max = max.max(a).max(b).max(c);
            }
        }
        Summary { triangles, bounds: (triangles > 0).then_some((min, max)), area }
    }
}
