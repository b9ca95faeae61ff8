//! The parts of a counting sort.

use crate::math::{larger, smaller};

/// Items go in groups of this many: all their addresses first, then all their stores. On many
/// processors a store whose address is slow to work out holds up every load after it.
const GROUP: usize = 8;

/// Counts the items of each bucket. `starts` has an element for each bucket, and is left with the
/// place at which that begins in sorted order; `ranks` gets each item's place within its bucket.
/// Gives the number of others with which an item shares its bucket, on average.
#[inline(always)]
pub fn count(buckets: &[u32], starts: &mut [u32], ranks: &mut Vec<u32>) -> f32 {
    starts.fill(0);
    if ranks.len() < buckets.len() {
        ranks.resize(buckets.len(), 0);
    }
    let ranks = &mut ranks[..buckets.len()];
    let mut rank_all = |ranks: &mut [u32], buckets: &[u32]| {
        for (rank, &bucket) in ranks.iter_mut().zip(buckets) {
            let count = &mut starts[bucket as usize];
            *rank = std::mem::replace(count, *count + 1);
        }
    };
    let ((rank_groups, last_ranks), (groups, last)) =
        (ranks.as_chunks_mut::<GROUP>(), buckets.as_chunks::<GROUP>());
    for (ranks, buckets) in rank_groups.iter_mut().zip(groups) {
        rank_all(ranks, &{ *buckets });
    }
    rank_all(last_ranks, last);

    let mut sharing = 0;
    for &rank in &*ranks {
        sharing += u64::from(rank);
    }
    let mut total = 0;
    for count in starts {
        total += std::mem::replace(count, total);
    }
    2.0 * sharing as f32 / buckets.len().max(1) as f32
}

/// Puts the item with each index in its place, as [`count`] found it. Order within a bucket is kept.
#[inline(always)]
pub fn scatter<T>(
    (buckets, ranks): (&[u32], &[u32]),
    starts: &[u32],
    item: impl Fn(usize) -> T,
    sorted: &mut [T],
) {
    let place = |bucket: u32, rank: u32| (starts[bucket as usize] + rank) as usize;
    let groups = buckets.as_chunks::<GROUP>().0;
    for (group, (buckets, ranks)) in groups.iter().zip(ranks.as_chunks::<GROUP>().0).enumerate() {
        let mut places = [0; GROUP];
        for lane in 0..GROUP {
            places[lane] = place(buckets[lane], ranks[lane]);
        }
        for (lane, &place) in places.iter().enumerate() {
            sorted[place] = item(group * GROUP + lane);
        }
    }
    for index in groups.len() * GROUP..buckets.len() {
        sorted[place(buckets[index], ranks[index])] = item(index);
    }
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
