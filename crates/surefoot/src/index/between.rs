//! The overlaps between two lists of boxes that belong to no world.

use super::{BoxTree, Entry, Join, Owner, Strips};
use crate::error::{check_count, check_vector};
use crate::limits::MAX_COLLIDERS;
use crate::{Bounds, Error, Result, Space};

/// Strips also find the pairs within each list. Past this ratio of lengths, those of the longer
/// one could outnumber by far the pairs that a double loop would try.
const MAX_IMBALANCE: usize = 8;

/// A box's index, counting through both lists.
#[derive(Clone, Copy, Debug)]
struct Index(u32);

impl Owner for Index {
    fn layers(&self) -> u32 {
        1
    }
}

/// Finds the overlaps between two lists of boxes, for a game that keeps its own. Keep it between
/// ticks, and its memory is reused.
///
/// ```
/// use surefoot::{Bounds, BoxPairs, vec2};
///
/// let square = |x: f32| Bounds { min: vec2(x, 0.0), max: vec2(x + 10.0, 10.0) };
/// let (bullets, rocks) = ([square(0.0), square(45.0)], [square(50.0), square(10.0), square(40.0)]);
/// assert_eq!(BoxPairs::default().between(&bullets, &rocks)?, [[1, 0], [1, 2]]);
/// # Ok::<(), surefoot::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct BoxPairs<V: Space> {
    found: Vec<[u32; 2]>,
    entries: Vec<Entry<V, Index>>,
    strips: Strips<V, Index>,
    tree: BoxTree<V>,
    join: Join<V>,
}

impl<V: Space> BoxPairs<V> {
    /// The index in `a` and the index in `b` of each two boxes that [overlap](Bounds::overlaps),
    /// in rising order.
    #[inline(never)]
    pub fn between(&mut self, a: &[Bounds<V>], b: &[Bounds<V>]) -> Result<&[[u32; 2]]> {
        check_count("number of boxes", a.len() + b.len(), MAX_COLLIDERS)?;
        for bounds in a.iter().chain(b) {
            let (min, max) = (check_vector("box", bounds.min)?, check_vector("box", bounds.max)?);
            if !V::all(|axis| min[axis] <= max[axis]) {
                return Err(Error::Invalid("a box's `min` is above its `max`"));
            }
        }
        self.found.clear();
        if a.len() > b.len() * MAX_IMBALANCE {
            self.search(b, a, |few, many| [many, few]);
        } else if b.len() > a.len() * MAX_IMBALANCE {
            self.search(a, b, |few, many| [few, many]);
        } else {
            self.sweep(a, b);
        }
        self.found.sort_unstable_by_key(|&[a, b]| u64::from(a) << 32 | u64::from(b));
        Ok(&self.found)
    }

    fn sweep(&mut self, a: &[Bounds<V>], b: &[Bounds<V>]) {
        let entry = |(&bounds, index)| Entry { bounds, owner: Index(index) };
        self.entries.clear();
        self.entries.extend(a.iter().chain(b).zip(0..).map(entry));
        let first_of_b = a.len() as u32;
        self.strips.find(&self.entries, &mut |entries, pairs| {
            for pair in pairs {
                let index = |side: usize| entries[pair[side] as usize].owner.0;
                let (low, high) = (index(0).min(index(1)), index(0).max(index(1)));
                if (low < first_of_b) & (high >= first_of_b) {
                    self.found.push([low, high - first_of_b]);
                }
            }
        });
    }

    fn search(&mut self, few: &[Bounds<V>], many: &[Bounds<V>], pair: fn(u32, u32) -> [u32; 2]) {
        if few.is_empty() {
            return;
        }
        self.tree.rebuild(few.iter().map(|&bounds| (bounds, 1)));
        for (number, batch) in many.chunks(Join::<V>::BATCH).enumerate() {
            let first = number * Join::<V>::BATCH;
            self.join.run(&self.tree, batch.iter().map(|&bounds| (bounds, 1)));
            let found = self.join.found().iter();
            self.found.extend(found.map(|&(query, item)| pair(item, first as u32 + query)));
        }
    }
}

#[cfg(test)]
mod tests {
    use glam::{Vec2, vec2};

    use super::*;

    #[test]
    fn lists_of_any_lengths_give_what_a_double_loop_does() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut boxes = |count: usize| -> Vec<Bounds<Vec2>> {
            let mut corner = |range| vec2(random.u8(..range).into(), random.u8(..range).into());
            let corners = std::iter::repeat_with(|| (corner(200), corner(20))).take(count);
            corners.map(|(min, size)| Bounds { min, max: min + size }).collect()
        };
        let mut pairs = BoxPairs::default();
        for (a, b) in [(0, 0), (0, 9), (1, 1), (300, 500), (3, 3000), (3000, 70)] {
            let (a, b) = (boxes(a), boxes(b));
            let all = (0..a.len() as u32).flat_map(|i| (0..b.len() as u32).map(move |j| [i, j]));
            let expected: Vec<_> =
                all.filter(|&[i, j]| a[i as usize].overlaps(&b[j as usize])).collect();
            assert_eq!(pairs.between(&a, &b).unwrap(), expected);
        }
    }

    #[test]
    fn a_box_that_is_inside_out_or_not_finite_is_refused() {
        for max in [Vec2::NEG_ONE, Vec2::NAN] {
            assert!(BoxPairs::default().between(&[Bounds { min: Vec2::ZERO, max }], &[]).is_err());
        }
    }
}
