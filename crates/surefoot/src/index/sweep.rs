//! The overlapping pairs within one strip.

use fearless_simd::{f32x8, prelude::*, u32x8};

use super::buckets::{Ruler, count, scatter};
use super::{Entry, Owner};
use crate::Space;
use crate::math::Each;
use crate::math::{Bounds, smaller};
use crate::simd::{LANES, set_bits};

/// Boxes that share a bucket of the rough sort with more others than this call for an exact one.
const MAX_SHARING: f32 = 48.0;
/// The sharing that the number of buckets aims for.
const USUAL_SHARING: f32 = 1.6;
/// The most buckets for each box.
const MAX_FINENESS: usize = 4;
/// Pairs are handed over in batches of at most this many.
const BATCH: usize = 1024;
/// When no more boxes of a group than this reach farther, each goes on alone.
const MAX_STRAGGLERS: u32 = 2;
/// Room to read whole vectors past the last box.
const PADDING: usize = 4 * LANES;

/// A box in a strip is its index plus these bits, which say for each axis that it began in an
/// earlier strip. Two boxes that both did have met there already.
pub const REPEATS: u32 = 0b11 << 30;

/// Takes pairs of indices into the strip.
type Report<'a> = dyn FnMut(&[[u32; 2]]) + 'a;

/// One strip in rough order of x, as a column for each coordinate.
#[derive(Clone, Debug, Default)]
pub struct SortedStrip {
    len: usize,
    /// Buckets for each box. Where one strip's boxes bunch up, so do the next one's.
    fineness: f32,
    min: [Vec<f32>; 3],
    max: [Vec<f32>; 3],
    tags: Vec<u32>,
    /// The lowest x from each box on, which says when to stop however rough the order is.
    floor: Vec<f32>,
    buckets: Vec<u32>,
    ranks: Vec<u32>,
    bucket_starts: Vec<u32>,
    found: Vec<[u32; 2]>,
}

/// A stretch of a strip.
#[derive(Clone, Copy)]
struct Window<'a> {
    /// By side, then by axis.
    columns: [[&'a [f32]; 3]; 2],
    tags: &'a [u32],
}

impl Window<'_> {
    #[inline(always)]
    fn part<V: Space>(&self, start: usize, len: usize) -> Self {
        let of_side = |side: usize| {
            [0, 1, V::AXES - 1].each(
                #[inline(always)]
                |axis| &self.columns[side][axis][start..start + len],
            )
        };
        Self { columns: [of_side(0), of_side(1)], tags: &self.tags[start..start + len] }
    }

    #[inline(always)]
    fn eight<S: Simd>(&self, simd: S, start: usize) -> Eight<S> {
        let [min, max] = self.columns.each(
            #[inline(always)]
            |side| {
                side.each(
                    #[inline(always)]
                    |column| load(simd, &column[start..]),
                )
            },
        );
        Eight { min, max, tags: u32x8::from_slice(simd, &self.tags[start..start + LANES]) }
    }

    /// One box in all eight lanes.
    #[inline(always)]
    fn one<S: Simd>(&self, simd: S, place: usize) -> Eight<S> {
        let [min, max] = self.columns.each(
            #[inline(always)]
            |side| {
                side.each(
                    #[inline(always)]
                    |column| f32x8::splat(simd, column[place]),
                )
            },
        );
        Eight { min, max, tags: u32x8::splat(simd, self.tags[place]) }
    }
}

/// Eight boxes.
#[derive(Clone, Copy)]
struct Eight<S: Simd> {
    min: [f32x8<S>; 3],
    max: [f32x8<S>; 3],
    tags: u32x8<S>,
}

impl<S: Simd> Eight<S> {
    /// A bit for each lane in which the two overlap, and have not met before.
    #[inline(always)]
    fn meet<V: Space>(&self, other: &Self) -> u64 {
        let mut met = (other.tags & (self.tags & REPEATS)).simd_eq(0);
        for axis in 0..V::AXES {
            met &=
                other.min[axis].simd_lt(self.max[axis]) & other.max[axis].simd_gt(self.min[axis]);
        }
        met.to_bitmask()
    }
}

/// The pairs that have not yet been handed over.
struct Found<'a, 'r> {
    pairs: &'a mut [[u32; 2]; BATCH],
    count: usize,
    report: &'a mut Report<'r>,
}

impl Found<'_, '_> {
    /// Adds the pair of tags that `pair` gives for each set bit.
    #[inline(always)]
    fn add(&mut self, bits: u64, pair: impl Fn(usize) -> [u32; 2]) {
        if self.count + 64 > BATCH {
            self.flush();
        }
        for bit in set_bits(bits) {
            self.pairs[self.count % BATCH] = pair(bit % 64).each(|tag| tag & !REPEATS);
            self.count += 1;
        }
    }

    #[inline(always)]
    fn flush(&mut self) {
        (self.report)(&self.pairs[..std::mem::take(&mut self.count)]);
    }
}

impl SortedStrip {
    /// Forgets earlier strips, so that the order of pairs depends on the boxes alone.
    #[inline]
    pub fn begin(&mut self) {
        self.fineness = 1.0;
    }

    /// `strip` has the repeat bits of each of `boxes`.
    #[inline(always)]
    pub fn fill<V: Space>(
        &mut self,
        strip: &[u32],
        boxes: &[Entry<V, impl Owner>],
        crowd: &Bounds<V>,
    ) {
        let (len, padded) = (strip.len(), strip.len() + PADDING);
        self.len = len;
        if self.tags.len() < padded {
            let columns = self.min[..V::AXES]
                .iter_mut()
                .chain(&mut self.max[..V::AXES])
                .chain([&mut self.floor]);
            columns.for_each(|column| column.resize(2 * padded, 0.0));
            self.tags.resize(2 * padded, 0);
            self.buckets.resize(2 * padded, 0);
            self.bucket_starts.resize(2 * padded * MAX_FINENESS, 0);
        }

        let box_of = |tag: u32| &boxes[(tag & !REPEATS) as usize].bounds;
        let ruler = Ruler::new(crowd.min[0], crowd.max[0], (len as f32 * self.fineness) as usize);
        let (buckets, starts) =
            (&mut self.buckets[..len], &mut self.bucket_starts[..ruler.divisions()]);

        for (bucket, entry) in buckets.iter_mut().zip(boxes) {
            *bucket = ruler.division(entry.bounds.min[0]);
        }
        let unsorted = |index: usize| strip[index] & REPEATS | index as u32;

        let tags = &mut self.tags[..len];
        let sharing = count(buckets, starts, &mut self.ranks);
        self.fineness = (self.fineness * sharing / USUAL_SHARING).clamp(1.0, MAX_FINENESS as f32);
        if sharing > MAX_SHARING {
            tags.iter_mut().enumerate().for_each(|(index, tag)| *tag = unsorted(index));
            tags.sort_unstable_by(|&a, &b| {
                box_of(a).min[0].total_cmp(&box_of(b).min[0]).then(a.cmp(&b))
            });
        } else {
            scatter((buckets, &self.ranks), starts, unsorted, tags);
        }

        self.min[0][len..padded].fill(f32::INFINITY);
        self.max[0][len..padded].fill(f32::NEG_INFINITY);
        self.floor[len..padded].fill(f32::INFINITY);
        let [min, max] = [&mut self.min, &mut self.max]
            .each(|[x, y, z]| [&mut x[..len], &mut y[..len], &mut z[..len * (V::AXES - 2)]]);
        let floor = &mut self.floor[..len];
        let mut lowest = f32::INFINITY;
        for place in (0..len).rev() {
            let bounds = *box_of(tags[place]);
            for axis in 0..V::AXES {
                (min[axis][place], max[axis][place]) = (bounds.min[axis], bounds.max[axis]);
            }
            lowest = smaller(lowest, bounds.min[0]);
            floor[place] = lowest;
        }
    }

    /// Tests eight boxes at a time against those one place on, then two places on, and so on.
    #[inline(always)]
    pub fn sweep<S: Simd, V: Space>(&mut self, simd: S, report: &mut Report) {
        self.found.resize(BATCH, [0; 2]);
        let mut found = Found {
            pairs: self.found.first_chunk_mut().expect("it was just sized"),
            count: 0,
            report,
        };
        let columns =
            [&self.min, &self.max].each(|columns| columns.each_ref().each(|column| &column[..]));
        let all = Window { columns, tags: &self.tags }.part::<V>(0, self.len + PADDING);
        let floor = &self.floor[..self.len + PADDING];

        for start in (0..self.len).step_by(LANES) {
            let group = all.part::<V>(start, LANES);
            let own = group.eight(simd, 0);
            let mut next = start + 1;
            let reaching = loop {
                let others = all.part::<V>(next, 2 * LANES);
                let mut bits = 0;
                for step in 0..LANES {
                    bits |= own.meet::<V>(&others.eight(simd, step)) << (step * LANES);
                }
                found.add(bits, |bit| {
                    [group.tags[bit % LANES], others.tags[bit % LANES + bit / LANES]]
                });
                next += LANES;
                let reaching = load(simd, &floor[next..]).simd_lt(own.max[0]).to_bitmask();
                if reaching.count_ones() <= MAX_STRAGGLERS {
                    break reaching;
                }
            };

            for lane in set_bits(reaching) {
                let (alone, mut next) = (group.one(simd, lane), next + lane);
                while floor[next] < alone.max[0][0] {
                    let others = all.part::<V>(next, LANES);
                    found.add(alone.meet::<V>(&others.eight(simd, 0)), |bit| {
                        [group.tags[lane], others.tags[bit % LANES]]
                    });
                    next += LANES;
                }
            }
        }
        found.flush();
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, column: &[f32]) -> f32x8<S> {
    f32x8::from_slice(simd, &column[..LANES])
}
