//! The plain rectangle, against sets of grid points.

use std::collections::BTreeSet;

use surefoot::{Placed2, Rect};

/// The points, in half units, that lie in the rectangle with its edges, or without them.
fn points(rect: Rect, with_edges: bool) -> BTreeSet<(i32, i32)> {
    let inset = i32::from(!with_edges);
    let range = |start: f32, size: f32| {
        (2.0 * start) as i32 + inset..=(2.0 * (start + size)) as i32 - inset
    };
    let column = |x| range(rect.y, rect.h).map(move |y| (x, y));
    range(rect.x, rect.w).flat_map(column).collect()
}

#[test]
fn rects_touch_overlap_and_contain_as_their_points_do() {
    let mut rng = fastrand::Rng::with_seed(1);
    for round in 0..4000 {
        let origin = [0, -5000][round % 2];
        let [a, b] = [(); 2].map(|()| {
            let [x, y] = [(); 2].map(|()| (origin + rng.i32(-3..3)) as f32);
            Rect::new(x, y, rng.i32(1..6) as f32, rng.i32(1..6) as f32)
        });
        let shared = &points(a, false) & &points(b, false);
        let scene = (a, b);
        assert_eq!(a.touches(b), !points(a, true).is_disjoint(&points(b, true)), "{scene:?}");
        assert_eq!(a.contains(b), points(a, true).is_superset(&points(b, true)), "{scene:?}");
        assert_eq!(a.overlaps(b), !shared.is_empty(), "{scene:?}");
        assert_eq!(Placed2::from(a).overlaps(&b.into()), Ok(!shared.is_empty()), "{scene:?}");
        let intersection = a.intersection(b).map(|both| points(both, false));
        assert_eq!(intersection, (!shared.is_empty()).then_some(shared), "{scene:?}");
        let is_held = points(a, false).contains(&(2 * b.x as i32 + 1, 2 * b.y as i32 + 1));
        assert_eq!(a.contains_point([b.x, b.y]), is_held, "{scene:?}");
    }
}

#[test]
fn a_rect_with_a_nan_or_a_negative_size_is_nowhere() {
    let all = Rect::new(-100.0, -100.0, 200.0, 200.0);
    for bad in [
        Rect::new(f32::NAN, 0.0, 5.0, 5.0),
        Rect::new(0.0, f32::NAN, 5.0, 5.0),
        Rect::new(0.0, 0.0, f32::NAN, 5.0),
        Rect::new(0.0, 0.0, 5.0, -5.0),
        Rect::new(0.0, 0.0, -5.0, -5.0),
    ] {
        for (a, b) in [(all, bad), (bad, all), (bad, bad)] {
            assert!(!a.touches(b) && !a.overlaps(b) && !a.contains(b), "{bad:?}");
            assert_eq!(a.intersection(b), None);
        }
        assert!(!bad.contains_point([0.0, 0.0]));
    }
}
