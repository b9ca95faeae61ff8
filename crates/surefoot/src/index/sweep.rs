//! The overlapping pairs within one strip.

use fearless_simd::{f32x8, prelude::*, u32x8};

use super::buckets::{Ruler, counts_to_starts};
use super::{Entry, Owner};
use crate::Space;
use crate::math::{Bounds, smaller};
use crate::simd::{LANES, prefetch};

/// More boxes than this in one bucket of the rough sort call for an exact one.
const MAX_BUCKET: u32 = 96;
/// No more boxes than this stay in the cache without being fetched ahead.
const CACHED_BOXES: usize = 4096;
/// Pairs are handed over in batches of about this many.
const BATCH: usize = 1024;

/// A box in a strip is its index plus these bits, which say, for each axis, that the box began in an earlier strip.
/// Two boxes that both did have met there already.
const REPEATS: u32 = 0b11 << 30;

/// One strip in rough order of x, as a column for each coordinate.
#[derive(Clone, Debug, Default)]
pub struct SortedStrip {
    min: [Vec<f32>; 3],
    max: [Vec<f32>; 3],
    tags: Vec<u32>,
    /// The lowest x from each entry on, which says when to stop however rough the order is.
    floor: Vec<f32>,
    buckets: Vec<u32>,
    bucket_starts: Vec<u32>,
    found: [Vec<u32>; 2],
    /// The entries that have not yet been tested against all that they reach.
    unfinished: Vec<u32>,
}

impl SortedStrip {
    #[inline(always)]
    pub fn fill<V: Space>(
        &mut self,
        strip: &mut [u32],
        boxes: &[Entry<V, impl Owner>],
        crowd: &Bounds<V>,
    ) {
        let (len, padded) = (strip.len(), strip.len() + LANES + 1);
        if self.tags.len() < padded {
            let columns = self.min[..V::AXES]
                .iter_mut()
                .chain(&mut self.max[..V::AXES])
                .chain([&mut self.floor]);
            columns.for_each(|column| column.resize(2 * padded, 0.0));
            self.tags.resize(2 * padded, 0);
            self.unfinished.resize(2 * padded, 0);
            self.buckets.resize(2 * padded, 0);
            self.bucket_starts.resize(2 * padded, 0);
        }

        let box_of = |tag: u32| &boxes[(tag & !REPEATS) as usize].bounds;
        let ruler = Ruler::new(crowd.min[0], crowd.max[0], len);
        let (buckets, starts) = (&mut self.buckets[..len], &mut self.bucket_starts[..len]);
        starts.fill(0);
        for (bucket, &tag) in buckets.iter_mut().zip(&*strip) {
            *bucket = ruler.division(box_of(tag).min[0]);
        }
        buckets
            .iter()
            .for_each(|&bucket| starts[bucket as usize] += 1);
        if starts.iter().fold(0, |most, &count| most.max(count)) > MAX_BUCKET {
            strip.sort_unstable_by(|&a, &b| {
                box_of(a).min[0]
                    .total_cmp(&box_of(b).min[0])
                    .then(a.cmp(&b))
            });
            buckets
                .iter_mut()
                .zip(0..)
                .for_each(|(bucket, index)| *bucket = index);
            starts.fill(1);
        }
        counts_to_starts(starts);

        let [min, max] =
            [&mut self.min, &mut self.max].map(|columns| columns_of::<V>(columns, padded));
        let tags = &mut self.tags[..padded];
        for (&bucket, &tag) in buckets.iter().zip(&*strip) {
            let place = starts[bucket as usize] as usize;
            starts[bucket as usize] += 1;
            tags[place] = tag;
            let bounds = *box_of(tag);
            for axis in 0..V::AXES {
                min[axis][place] = bounds.min[axis];
                max[axis][place] = bounds.max[axis];
            }
        }
        min[0][len..].fill(f32::INFINITY);
        let mut lowest = f32::INFINITY;
        for (floor, &x) in self.floor[..padded].iter_mut().zip(&*min[0]).rev() {
            lowest = smaller(lowest, x);
            *floor = lowest;
        }
    }

    /// `later` has the entries of the strips to come, which are fetched meanwhile.
    #[inline(always)]
    pub fn sweep<S: Simd, V: Space>(
        &mut self,
        simd: S,
        len: usize,
        (boxes, later): (&[Entry<V, impl Owner>], &[u32]),
        report: &mut dyn FnMut(&[u32], &[u32]),
    ) {
        let padded = len + LANES + 1;
        let [min, max] =
            [&mut self.min, &mut self.max].map(|columns| columns_of::<V>(columns, padded));
        let (tags, floor) = (&self.tags[..padded], &self.floor[..padded]);
        let [firsts, seconds] = self.found.each_mut().map(|list| {
            list.resize(BATCH + LANES, 0);
            &mut list[..BATCH + LANES]
        });
        let unfinished = &mut self.unfinished[..len];
        unfinished
            .iter_mut()
            .zip(0..)
            .for_each(|(own, index)| *own = index);
        let mut later = later[..if boxes.len() > CACHED_BOXES {
            later.len()
        } else {
            0
        }]
            .iter()
            .take(len);
        let (mut count, mut left, mut distance) = (0, len, 1);
        // In rounds of eight more each, since a loop for each entry would end unpredictably.
        while left > 0 {
            for index in 0..std::mem::take(&mut left) {
                let own = (unfinished[index] as usize).min(len - 1);
                if let Some(tag) = later.next() {
                    prefetch(boxes.as_ptr().wrapping_add((tag & !REPEATS) as usize));
                }
                let next = (own + distance).min(len);
                let lanes = next..next + LANES;
                let own_tag = u32x8::splat(simd, tags[own]);
                let other_tags = u32x8::from_slice(simd, &tags[lanes.clone()]);
                let mut met = (other_tags & own_tag & REPEATS).simd_eq(0);
                for axis in 0..V::AXES {
                    met &=
                        f32x8::from_slice(simd, &min[axis][lanes.clone()]).simd_lt(max[axis][own]);
                    met &=
                        f32x8::from_slice(simd, &max[axis][lanes.clone()]).simd_gt(min[axis][own]);
                }
                if count >= BATCH {
                    report(&firsts[..count], &seconds[..count]);
                    count = 0;
                }
                (own_tag & !REPEATS).store_slice(&mut firsts[count..count + LANES]);
                (other_tags & !REPEATS)
                    .compress(met)
                    .store_slice(&mut seconds[count..count + LANES]);
                count += met.to_bitmask().count_ones() as usize;
                unfinished[left] = own as u32;
                left += usize::from(floor[next + LANES] < max[0][own]);
            }
            distance += LANES;
        }
        report(&firsts[..count], &seconds[..count]);
    }
}

/// The columns cut to one length, which lets the compiler check an index once for them all.
#[inline(always)]
fn columns_of<V: Space>(columns: &mut [Vec<f32>; 3], len: usize) -> [&mut [f32]; 3] {
    let [x, y, z] = columns;
    [
        &mut x[..len],
        &mut y[..len],
        &mut z[..if V::AXES > 2 { len } else { 0 }],
    ]
}
