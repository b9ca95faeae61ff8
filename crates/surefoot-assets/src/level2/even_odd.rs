//! Fills an outline that crosses itself as editors paint it: a point is inside if a ray from it
//! crosses the outline an odd number of times.

use glam::DVec2;

/// An outline that crosses itself more often than this is a scribble, and is not filled: the work
/// and the pieces would grow with the square of its length.
const MAX_CROSSINGS: usize = 1000;

struct Edge {
    top: DVec2,
    bottom: DVec2,
}

impl Edge {
    fn at(&self, y: f64) -> DVec2 {
        let fraction = (y - self.top.y) / (self.bottom.y - self.top.y);
        self.top.lerp(self.bottom, fraction).with_y(y)
    }

    /// The height at which two edges swap sides.
    fn crossing(&self, other: &Self) -> Option<f64> {
        let top = self.top.y.max(other.top.y);
        let bottom = self.bottom.y.min(other.bottom.y);
        if top >= bottom {
            return None;
        }
        let [above, below] = [top, bottom].map(|y| self.at(y).x - other.at(y).x);
        (above * below < 0.0).then(|| top + (bottom - top) * above / (above - below))
    }
}

/// Trapezoids that cover the inside, or none for a scribble.
pub(super) fn fill(points: &[DVec2]) -> Vec<[DVec2; 4]> {
    let edges: Vec<_> = (points.iter().zip(points.iter().cycle().skip(1)))
        .map(|(a, b)| if a.y < b.y { (*a, *b) } else { (*b, *a) })
        .map(|(top, bottom)| Edge { top, bottom })
        .collect();

    // Between neighbouring cuts no edge starts, ends or crosses another.
    let mut cuts: Vec<f64> = (edges.iter().enumerate())
        .flat_map(|(i, edge)| edges[..i].iter().filter_map(|other| edge.crossing(other)))
        .take(MAX_CROSSINGS + 1)
        .collect();
    if cuts.len() > MAX_CROSSINGS {
        return Vec::new();
    }
    cuts.extend(points.iter().map(|point| point.y));
    cuts.sort_by(f64::total_cmp);
    cuts.dedup();

    let mut pieces: Vec<[DVec2; 4]> = Vec::new();
    // For each edge, the other side and the index of the last piece that it was the left side of.
    let mut latest = vec![None::<(usize, usize)>; edges.len()];
    // Kept from one cut to the next, where it is nearly in order already.
    let mut sides: Vec<(f64, usize)> = Vec::new();
    for (&top, &bottom) in cuts.iter().zip(cuts.iter().skip(1)) {
        let starting = (0..edges.len()).filter(|&index| edges[index].top.y == top);
        sides.extend(starting.map(|index| (0.0, index)));
        sides.retain(|&(_, index)| edges[index].bottom.y >= bottom);
        for (x, index) in &mut sides {
            *x = edges[*index].at(top.midpoint(bottom)).x;
        }
        sides.sort_by(|a, b| a.0.total_cmp(&b.0));
        for &[(_, left), (_, right)] in sides.as_chunks().0 {
            let underside = [edges[right].at(bottom), edges[left].at(bottom)];
            let piece = match latest[left] {
                Some((side, above)) if side == right && pieces[above][2].y == top => above,
                _ => {
                    let [a, b] = [edges[left].at(top), edges[right].at(top)];
                    pieces.push([a, b, b, a]);
                    pieces.len() - 1
                }
            };
            pieces[piece][2..].copy_from_slice(&underside);
            latest[left] = Some((right, piece));
        }
    }
    // Where the sides meet at a crossing, rounding may have swapped their ends.
    for [top_left, top_right, bottom_right, bottom_left] in &mut pieces {
        top_right.x = top_right.x.max(top_left.x);
        bottom_right.x = bottom_right.x.max(bottom_left.x);
    }
    pieces
}
