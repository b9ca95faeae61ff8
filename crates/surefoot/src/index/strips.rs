//! All overlapping pairs in a list of boxes, with no structure kept between calls.
//!
//! Boxes are dealt into strips that run along x. Each strip is sorted roughly by x while it is in
//! the cache, and then each box is tested against the next eight at once.

use fearless_simd::{Simd, dispatch};

use super::buckets::{Ruler, count, scatter};
use super::sweep::{REPEATS, SortedStrip};
use super::{Entry, Owner};
use crate::Space;
use crate::math::Each;
use crate::math::{Bounds, smaller};
use crate::simd::{self, for_each_passing, prefetch};

/// A strip's thickness in mean boxes. Thinner repeats more boxes; thicker tests more pairs.
const THICKNESS: f32 = 6.0;
/// The fewest boxes a strip, on average, that repay the cost of starting one.
const MIN_STRIP: usize = 64;
/// No more boxes than this stay in the cache without being asked for.
const CACHED_BOXES: usize = 200_000;
/// How many boxes are asked for ahead of being copied.
const FETCH_AHEAD: usize = 48;
/// The boxes looked at to lay the strips out.
const SAMPLE: usize = 128;

/// Reusable memory for finding pairs.
#[derive(Clone, Debug)]
pub struct Strips<V, T> {
    /// The strip of each box and each repeat, and its rank there.
    places: Vec<u32>,
    ranks: Vec<u32>,
    /// The tags of the boxes in the strips after their first.
    repeats: Vec<u32>,
    strip_starts: Vec<u32>,
    /// In the end, the tags of the boxes strip by strip.
    scratch: Vec<u32>,
    /// A copy of one strip's boxes, so that each is fetched from afar only once.
    strip: Vec<Entry<V, T>>,
    sorted: SortedStrip,
}

impl<V, T> Default for Strips<V, T> {
    fn default() -> Self {
        Self {
            places: Vec::new(),
            ranks: Vec::new(),
            repeats: Vec::new(),
            strip_starts: Vec::new(),
            scratch: Vec::new(),
            strip: Vec::new(),
            sorted: SortedStrip::default(),
        }
    }
}

/// Takes some boxes, and pairs of indices into them.
type Report<'a, V, T> = dyn FnMut(&[Entry<V, T>], &[[u32; 2]]) + 'a;

/// Where the strips lie.
struct Layout<V: Space> {
    /// Where nearly all the boxes are, so that a few far away do not stretch the strips.
    crowd: Bounds<V>,
    rulers: V::PerAxis<Ruler>,
}

impl<V: Space> Layout<V> {
    fn of(boxes: &[Entry<V, impl Owner>]) -> Self {
        let count = SAMPLE.min(boxes.len().div_ceil(8));
        // Multiples of the golden ratio spread evenly, and fall in step with no pattern in the list.
        let sample = (0..count as u32).map(|n| {
            &boxes[((u64::from(n.wrapping_mul(0x9E37_79B9)) * boxes.len() as u64) >> 32) as usize]
                .bounds
        });
        let mut crowd = Bounds::<V>::default();
        let mut thickness = V::ZERO;
        for axis in 0..V::AXES {
            let mut starts: arrayvec::ArrayVec<f32, SAMPLE> =
                sample.clone().map(|bounds| bounds.min[axis]).collect();
            let low = *starts.select_nth_unstable_by(count / 16, f32::total_cmp).1;
            let high = *starts.select_nth_unstable_by(count - 1 - count / 16, f32::total_cmp).1;
            (crowd.min[axis], crowd.max[axis]) =
                (low - (high - low) / 4.0, high + (high - low) / 4.0);
            let sizes = sample.clone().map(|bounds| smaller(bounds.size()[axis], high - low));
            thickness[axis] = THICKNESS * sizes.sum::<f32>() / count as f32;
        }
        let mut wanted = V::from_fn(|axis| {
            (crowd.size()[axis] / thickness[axis].max(1e-20)).clamp(1.0, 65536.0)
        });
        while (1..V::AXES).map(|axis| wanted[axis] as usize).product::<usize>()
            > boxes.len().div_ceil(MIN_STRIP)
        {
            wanted = (wanted * 0.75).max(V::splat(1.0));
        }
        Self {
            crowd,
            rulers: V::per_axis(|axis| {
                Ruler::new(crowd.min[axis], crowd.max[axis], wanted[axis] as usize)
            }),
        }
    }

    fn strips(&self) -> usize {
        (1..V::AXES).map(|axis| self.rulers[axis].divisions()).product()
    }

    /// The first strip that a box lies in, and how many more it crosses into: along y in the low
    /// half of the word and, in 3D, along z in the high half.
    #[inline(always)]
    fn locate(&self, bounds: &Bounds<V>) -> (u32, u32) {
        let along = |axis: usize| {
            let [first, last] =
                [bounds.min, bounds.max].each(|corner| self.rulers[axis].division(corner[axis]));
            (first, last - first)
        };
        let (y, z) = (along(1), if V::AXES > 2 { along(2) } else { (0, 0) });
        (y.0 + z.0 * self.rulers[1].divisions() as u32, y.1 | z.1 << 16)
    }

    /// Calls `visit` with each strip after the first that a box lies in, and its repeat bits.
    #[inline(always)]
    fn for_later_strips(&self, (first, more): (u32, u32), mut visit: impl FnMut(u32, u32)) {
        for z in 0..if V::AXES > 2 { (more >> 16) + 1 } else { 1 } {
            for y in u32::from(z == 0)..(more & 0xffff) + 1 {
                visit(
                    first + y + z * self.rulers[1].divisions() as u32,
                    u32::from(y > 0) << 30 | u32::from(z > 0) << 31,
                );
            }
        }
    }
}

impl<V: Space, T: Owner> Strips<V, T> {
    /// Gives `report` each pair of boxes that share more than a border, once.
    /// The order depends on the boxes alone.
    pub fn find(&mut self, boxes: &[Entry<V, T>], report: &mut Report<V, T>) {
        if boxes.len() > 1 {
            dispatch!(simd::level(), simd => self.find_with(simd, boxes, report));
        }
    }

    #[inline(always)]
    fn find_with<S: Simd>(&mut self, simd: S, boxes: &[Entry<V, T>], report: &mut Report<V, T>) {
        let layout = Layout::of(boxes);
        self.deal(boxes, &layout);
        self.sorted.begin();

        for ends in self.strip_starts.windows(2) {
            let tags = &self.scratch[ends[0] as usize..ends[1] as usize];
            if tags.len() > 1 {
                self.strip.clear();
                let index = |tag: &u32| (tag & !REPEATS) as usize;
                if boxes.len() <= CACHED_BOXES {
                    self.strip.extend(tags.iter().map(|tag| boxes[index(tag)]));
                } else {
                    let ahead =
                        self.scratch.get(ends[0] as usize + FETCH_AHEAD..).unwrap_or_default();
                    self.strip.extend(tags.iter().enumerate().map(|(place, tag)| {
                        prefetch(boxes.as_ptr().wrapping_add(ahead.get(place).map_or(0, index)));
                        boxes[index(tag)]
                    }));
                }
                self.sorted.fill(tags, &self.strip, &layout.crowd);
                self.sorted.sweep::<S, V>(simd, &mut |pairs| report(&self.strip, pairs));
            }
        }
    }

    #[inline(always)]
    fn deal(&mut self, boxes: &[Entry<V, T>], layout: &Layout<V>) {
        self.places.resize(boxes.len(), 0);
        self.scratch.resize(boxes.len(), 0);
        for ((first, later), Entry { bounds, .. }) in
            self.places.iter_mut().zip(&mut self.scratch).zip(boxes)
        {
            (*first, *later) = layout.locate(bounds);
        }
        self.repeats.clear();
        for_each_passing(
            &self.scratch,
            |&later| later != 0,
            #[inline(always)]
            |index| {
                let place = (self.places[index], self.scratch[index]);
                layout.for_later_strips(place, |strip, repeats| {
                    self.places.push(strip);
                    self.repeats.push(index as u32 | repeats);
                });
            },
        );

        self.strip_starts.resize(layout.strips() + 1, 0);
        count(&self.places, &mut self.strip_starts, &mut self.ranks);
        self.scratch.resize(self.places.len(), 0);
        let (firsts, repeats) = self.places.split_at(boxes.len());
        let (starts, sorted) = (&self.strip_starts[..], &mut self.scratch[..]);
        scatter((firsts, &self.ranks), starts, |index| index as u32, sorted);
        scatter((repeats, &self.ranks[boxes.len()..]), starts, |index| self.repeats[index], sorted);
    }
}
