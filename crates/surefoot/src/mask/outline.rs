//! The outline of a component, as pixels or as a polygon.

use glam::{DVec2, IVec2, Vec2};

use super::{Component, Mask};
use crate::error::check_size;
use crate::{Error, Result, Shape2};

impl Mask {
    /// The [`outline`](Component::outline) of the largest component, or no points if there is none.
    pub fn outline(&self, tolerance: f32) -> Result<Vec<Vec2>> {
        check_size("tolerance", tolerance)?;
        self.largest_component().map_or(Ok(Vec::new()), |component| component.outline(tolerance))
    }
}

impl Component {
    /// The pixels along its outer border, clockwise on the screen from the first. A pixel that the
    /// border passes twice is listed twice.
    pub fn border(&self) -> Vec<IVec2> {
        let mut pixels: Vec<_> = self.edges().map(|(pixel, _)| pixel).collect();
        pixels.dedup();
        if pixels.len() > 1 && pixels.first() == pixels.last() {
            pixels.pop();
        }
        pixels
    }

    /// A polygon round it for [`Shape2::polygon`], clockwise on the screen, with holes filled in. Its
    /// points are corners of pixels. None of the others is further from it than `tolerance`, so
    /// zero gives the exact outline.
    pub fn outline(&self, tolerance: f32) -> Result<Vec<Vec2>> {
        let mut tolerance = f64::from(check_size("tolerance", tolerance)?);
        let mut edges: Vec<_> = self.edges().collect();
        edges.dedup_by_key(|(_, heading)| *heading);
        let start = |&(pixel, heading): &(IVec2, IVec2)| {
            pixel.as_dvec2() + 0.5 - (heading + heading.perp()).as_dvec2() / 2.0
        };
        let corners: Vec<_> = edges.iter().chain(edges.first()).map(start).collect();
        loop {
            let ring = simplified(&corners, tolerance);
            // Cutting corners can make the two sides of a thin part cross.
            let is_crossed = || matches!(Shape2::polygon(ring.clone()), Err(Error::Invalid(_)));
            if tolerance == 0.0 || !is_crossed() {
                return Ok(ring);
            }
            tolerance = if tolerance > 1.0 { tolerance / 2.0 } else { 0.0 };
        }
    }

    /// Each side of a pixel on the way round, as the pixel and the direction of travel.
    fn edges(&self) -> impl Iterator<Item = (IVec2, IVec2)> {
        let first = (self.first_pixel(), IVec2::X);
        std::iter::successors(Some(first), move |&(pixel, heading)| {
            let (ahead, left) = (pixel + heading, -heading.perp());
            let next = if self.contains(ahead + left) {
                (ahead + left, left)
            } else if self.contains(ahead) {
                (ahead, heading)
            } else {
                (pixel, -left)
            };
            (next != first).then_some(next)
        })
    }
}

/// Douglas and Peucker's method, on a ring whose last point repeats its first.
fn simplified(ring: &[DVec2], tolerance: f64) -> Vec<Vec2> {
    let last = ring.len() - 1;
    let (mut kept, mut stretches) = (Vec::new(), vec![(0, last, 0)]);
    while let Some((from, to, depth)) = stretches.pop() {
        let distance = |index: usize| {
            let (chord, offset) = (ring[to] - ring[from], ring[index] - ring[from]);
            let along = (offset.dot(chord) / chord.length_squared().max(1.0)).clamp(0.0, 1.0);
            (offset - chord * along).length()
        };
        match (from + 1..to).max_by(|&a, &b| distance(a).total_cmp(&distance(b))) {
            // The first two cuts are always made, so that an area is left.
            Some(farthest) if depth < 2 || distance(farthest) > tolerance => {
                stretches.extend([(farthest, to, depth + 1), (from, farthest, depth + 1)]);
            }
            _ => kept.push(ring[from].as_vec2()),
        }
    }
    kept
}
