//! Fills an outline that crosses itself as editors paint it: a point is inside if a ray from it
//! crosses the outline an odd number of times.

use std::collections::BTreeMap;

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
    let mut latest_between = BTreeMap::<(usize, usize), usize>::new();
    for (&top, &bottom) in cuts.iter().zip(&cuts[1..]) {
        let mut sides: Vec<_> = (edges.iter().enumerate())
            .filter(|(_, edge)| edge.top.y <= top && bottom <= edge.bottom.y)
            .map(|(index, edge)| (edge.at(top.midpoint(bottom)).x, index))
            .collect();
        sides.sort_by(|a, b| a.0.total_cmp(&b.0));
        for &[(_, left), (_, right)] in sides.as_chunks().0 {
            let underside = [edges[right].at(bottom), edges[left].at(bottom)];
            let piece = match latest_between.get(&(left, right)) {
                Some(&above) if pieces[above][2].y == top => above,
                _ => {
                    let [a, b] = [edges[left].at(top), edges[right].at(top)];
                    pieces.push([a, b, b, a]);
                    pieces.len() - 1
                }
            };
            pieces[piece][2..].copy_from_slice(&underside);
            latest_between.insert((left, right), piece);
        }
    }
    // Where the sides meet at a crossing, rounding may have swapped their ends.
    for [top_left, top_right, bottom_right, bottom_left] in &mut pieces {
        top_right.x = top_right.x.max(top_left.x);
        bottom_right.x = bottom_right.x.max(bottom_left.x);
    }
    pieces
}
