//! Dividing boxes into two groups by the surface area heuristic, with bins.

use super::node::Lane;
use crate::Space;
use crate::math::Bounds;
use crate::simd::LANES;

/// Groups of more than this are worth twice the bins.
const MAX_COARSE: usize = 64;

/// Groups this small are not worth binning.
const MIN_BINNED: usize = LANES;

/// About so many items of a larger group decide where it is divided.
const SAMPLE: usize = 128;

#[inline(always)]
fn twice_centre<V: Space>(lane: &Lane<V>) -> V {
    lane.bounds.min + lane.bounds.max
}

/// Reorders `items` into two groups, and gives the size of the first.
pub fn divide<V: Space>(items: &mut [Lane<V>], by_area: bool) -> usize {
    // An odd stride does not fall in step with quads or boxes.
    let stride = (items.len() / SAMPLE) | 1;
    let centres = Bounds::around(items.iter().step_by(stride).map(twice_centre));
    if by_area
        && items.len() > MIN_BINNED
        && let Some(middle) = match items.len() > MAX_COARSE {
            true => divide_by_area::<V, 16>(items, stride, &centres),
            false => divide_by_area::<V, 8>(items, stride, &centres),
        }
    {
        return middle;
    }
    let axis = centres.size().max_axis();
    // Full leaves are smaller and no slower to test.
    let middle = if items.len() > 2 * LANES {
        items.len().div_ceil(LANES) / 2 * LANES
    } else {
        items.len() / 2
    };
    items.select_nth_unstable_by(middle, |a, b| {
        twice_centre(a)[axis].total_cmp(&twice_centre(b)[axis])
    });
    middle
}

fn divide_by_area<V: Space, const BINS: usize>(
    items: &mut [Lane<V>],
    stride: usize,
    centres: &Bounds<V>,
) -> Option<usize> {
    let size = centres.size();
    let scale =
        V::from_fn(|axis| if size[axis] > 1e-30 { (BINS as f32 - 0.01) / size[axis] } else { 0.0 });
    let place_of =
        |lane: &Lane<V>, axis: usize| (twice_centre(lane)[axis] - centres.min[axis]) * scale[axis];
    let mut bins = V::per_axis(|_| [(Bounds::<V>::empty(), 0u32); BINS]);
    for lane in items.iter().step_by(stride) {
        for axis in 0..V::AXES {
            let (bounds, count) = &mut bins[axis][place_of(lane, axis) as i32 as usize % BINS];
            (*bounds, *count) = (bounds.union(&lane.bounds), *count + 1);
        }
    }

    // Each leaf has a cost of its own, in memory and in the nodes above it.
    let toll = Bounds::enclosing(bins[0].iter().map(|bin| bin.0)).surface() * 0.15;
    let mut best = None;
    let mut least = f32::INFINITY;
    for axis in 0..V::AXES {
        let add = |(all, total): &mut (Bounds<V>, u32), bin: usize| {
            (*all, *total) = (all.union(&bins[axis][bin].0), *total + bins[axis][bin].1);
            if *total == 0 {
                f32::INFINITY
            } else {
                (all.surface() + toll) * (*total * stride as u32).div_ceil(LANES as u32) as f32
            }
        };
        let (mut low, mut high) = ((Bounds::empty(), 0), (Bounds::empty(), 0));
        let mut cost_above = [0.0; BINS];
        for bin in (1..BINS).rev() {
            cost_above[bin - 1] = add(&mut high, bin);
        }
        for (bin, above) in cost_above.iter().enumerate().take(BINS - 1) {
            let cost = add(&mut low, bin) + above;
            if cost < least {
                (least, best) = (cost, Some((axis, bin)));
            }
        }
    }

    let (axis, last_low_bin) = best?;
    let mut middle = 0;
    for index in 0..items.len() {
        let is_low = place_of(&items[index], axis) < (last_low_bin + 1) as f32;
        items.swap(index, middle);
        middle += usize::from(is_low);
    }
    Some(middle)
}
