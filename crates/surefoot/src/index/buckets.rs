//! The parts of a counting sort.

use crate::math::{larger, smaller};

/// Sorts by bucket, keeping the order within each. `places` has the bucket of each item, and is
/// left with its place in the sorted order. `starts` has an element for each bucket, and is left
/// with the place at which that begins. Gives the number of others with which an item shares its
/// bucket, on average.
///
/// Each loop does one thing, because on many processors a store whose address is slow to work out
/// holds up every load after it.
#[inline(always)]
pub fn find_places(places: &mut [u32], starts: &mut [u32], ranks: &mut Vec<u32>) -> f32 {
    starts.fill(0);
    ranks.clear();
    ranks.extend(places.iter().map(|&bucket| {
        starts[bucket as usize] += 1;
        starts[bucket as usize] - 1
    }));
    let sharing: u64 = ranks.iter().map(|&rank| u64::from(rank)).sum();
    let mut total = 0;
    for count in &mut *starts {
        total += std::mem::replace(count, total);
    }
    for (place, rank) in places.iter_mut().zip(ranks) {
        *place = starts[*place as usize] + *rank;
    }
    2.0 * sharing as f32 / places.len().max(1) as f32
}

/// Puts each item in its place.
#[inline(always)]
pub fn scatter<T>(places: &[u32], items: impl IntoIterator<Item = T>, sorted: &mut [T]) {
    places.iter().zip(items).for_each(|(&place, item)| sorted[place as usize] = item);
}

/// Divides a stretch of one axis evenly. What lies outside falls into the first or last division.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ruler {
    start: f32,
    scale: f32,
    last: f32,
}

impl Ruler {
    #[inline]
    pub fn new(start: f32, end: f32, divisions: usize) -> Self {
        let last = (divisions.clamp(1, 1 << 22) - 1) as f32;
        let scale = smaller((last + 1.0) / larger(end - start, 1e-20), 1e20);
        Self { start: start + 0.5 / scale, scale, last }
    }

    #[inline(always)]
    pub fn divisions(&self) -> usize {
        self.last as usize + 1
    }

    #[inline(always)]
    pub fn division(&self, coordinate: f32) -> u32 {
        // Adding 2^23 leaves the nearest whole number in the low bits, faster than a cast does.
        const WHOLE: f32 = (1 << 23) as f32;
        (smaller(larger((coordinate - self.start) * self.scale, 0.0), self.last) + WHOLE).to_bits()
            - WHOLE.to_bits()
    }
}
