//! All overlapping pairs in a list of boxes, with no structure kept between calls.
//!
//! Boxes are dealt into strips that run along x. Each strip is sorted roughly by x while it is in
//! the cache, and then each box is tested against the next eight at once.

use fearless_simd::{Simd, dispatch};

use super::buckets::{Ruler, counts_to_starts};
use super::sweep::SortedStrip;
use super::{Entry, Owner};
use crate::Space;
use crate::math::{Bounds, smaller};
use crate::simd;

/// A strip's thickness in mean boxes. Thinner repeats more boxes; thicker tests more pairs.
const THICKNESS: f32 = 5.0;
/// The fewest boxes a strip, on average, that repay the cost of starting one.
const MIN_STRIP: usize = 64;
/// The boxes looked at to lay the strips out.
const SAMPLE: usize = 128;

/// Reusable memory for finding pairs.
#[derive(Clone, Debug, Default)]
pub struct Strips {
    /// The boxes that cross from one strip into another.
    spanning: Vec<u32>,
    strip_ends: Vec<u32>,
    entries: Vec<u32>,
    /// Each box's first strip, above a bit that says whether it has others.
    first_strips: Vec<u32>,
    sorted: SortedStrip,
}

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
            let high = *starts
                .select_nth_unstable_by(count - 1 - count / 16, f32::total_cmp)
                .1;
            (crowd.min[axis], crowd.max[axis]) =
                (low - (high - low) / 4.0, high + (high - low) / 4.0);
            let sizes = sample
                .clone()
                .map(|bounds| smaller(bounds.size()[axis], high - low));
            thickness[axis] = THICKNESS * sizes.sum::<f32>() / count as f32;
        }
        let mut wanted =
            V::from_fn(|axis| (crowd.size()[axis] / thickness[axis].max(1e-20)).clamp(1.0, 1e6));
        while (1..V::AXES)
            .map(|axis| wanted[axis] as usize)
            .product::<usize>()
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
        (1..V::AXES)
            .map(|axis| self.rulers[axis].divisions())
            .product()
    }

    /// The strip's position along y and, in 3D, along z.
    #[inline(always)]
    fn cell(&self, corner: V) -> [u32; 2] {
        [1, 2].map(|axis| {
            if axis < V::AXES {
                self.rulers[axis].division(corner[axis])
            } else {
                0
            }
        })
    }

    #[inline(always)]
    fn strip(&self, [y, z]: [u32; 2]) -> usize {
        y as usize + z as usize * self.rulers[1].divisions()
    }

    /// Calls `visit` with each strip after the first that a box lies in, and its repeat bits.
    #[inline(always)]
    fn for_later_strips(&self, bounds: &Bounds<V>, mut visit: impl FnMut(usize, u32)) {
        let (first, last) = (self.cell(bounds.min), self.cell(bounds.max));
        for z in first[1]..last[1] + 1 {
            for y in first[0] + u32::from(z == first[1])..last[0] + 1 {
                visit(
                    self.strip([y, z]),
                    u32::from(y > first[0]) << 30 | u32::from(z > first[1]) << 31,
                );
            }
        }
    }
}

impl Strips {
    /// Gives `report` each pair of boxes that share more than a border, once, as two lists of
    /// indices. The order depends on the boxes alone.
    pub fn find<V: Space>(
        &mut self,
        boxes: &[Entry<V, impl Owner>],
        report: &mut dyn FnMut(&[u32], &[u32]),
    ) {
        if boxes.len() > 1 {
            dispatch!(simd::level(), simd => self.find_with(simd, boxes, report));
        }
    }

    #[inline(always)]
    fn find_with<S: Simd, V: Space>(
        &mut self,
        simd: S,
        boxes: &[Entry<V, impl Owner>],
        report: &mut dyn FnMut(&[u32], &[u32]),
    ) {
        let layout = Layout::of(boxes);
        self.deal(boxes, &layout);
        let mut start = 0;
        let total = self.strip_ends.last().map_or(0, |&end| end as usize);
        for &end in &self.strip_ends {
            let (strip, later) = self.entries[start..total].split_at_mut(end as usize - start);
            if strip.len() > 1 {
                self.sorted.fill(strip, boxes, &layout.crowd);
                self.sorted.sweep(simd, strip.len(), (boxes, later), report);
            }
            start = end as usize;
        }
    }

    #[inline(always)]
    fn deal<V: Space>(&mut self, boxes: &[Entry<V, impl Owner>], layout: &Layout<V>) {
        self.strip_ends.clear();
        self.strip_ends.resize(layout.strips(), 0);
        self.spanning.resize(boxes.len(), 0);
        let (ends, spanning) = (&mut self.strip_ends[..], &mut self.spanning[..]);
        let mut spanning_count = 0;
        self.first_strips.resize(boxes.len(), 0);
        for (first, Entry { bounds, .. }) in self.first_strips.iter_mut().zip(boxes) {
            let [low, high] =
                [bounds.min, bounds.max].map(|corner| layout.strip(layout.cell(corner)) as u32);
            *first = low << 1 | u32::from(low != high);
        }
        for (&first, index) in self.first_strips.iter().zip(0..) {
            ends[first as usize >> 1] += 1;
            spanning[spanning_count] = index;
            spanning_count += first as usize & 1;
        }
        let spanning = &spanning[..spanning_count];
        for &index in spanning {
            layout.for_later_strips(&boxes[index as usize].bounds, |strip, _| ends[strip] += 1);
        }

        let total = ends.iter().sum::<u32>() as usize;
        if self.entries.len() < total {
            self.entries
                .reserve_exact(total + total / 16 - self.entries.len());
            self.entries.resize(self.entries.capacity(), 0);
        }
        counts_to_starts(ends);
        let entries = &mut self.entries[..];
        let mut place = |strip: usize, tag: u32| {
            entries[ends[strip] as usize] = tag;
            ends[strip] += 1;
        };
        for (&first, index) in self.first_strips.iter().zip(0..) {
            place(first as usize >> 1, index);
        }
        for &index in spanning {
            let bounds = boxes[index as usize].bounds;
            layout.for_later_strips(&bounds, |strip, repeats| place(strip, index | repeats));
        }
    }
}
