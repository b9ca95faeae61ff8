//! All the pairs of colliders that overlap.

use std::ops::Deref;

use super::storage::Group;
use super::{ColliderId, Member, Role, Storage, World};
use crate::Space;
use crate::index::{Join, Strips};
use crate::math::Bounds;
use crate::simd::prefetch;

/// Two colliders that overlap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pair {
    /// One of them: the one on the first set of layers, where two were given.
    pub a: ColliderId,
    /// The other.
    pub b: ColliderId,
}

/// A list of pairs, with the memory used to find them. Keep it between ticks, and nothing is allocated.
#[derive(Clone, Debug, Default)]
pub struct Pairs<V> {
    list: Vec<Pair>,
    strips: Strips<V, Member>,
    join: Join<V>,
    chosen: Vec<u32>,
}

impl<V: Space> Pairs<V> {
    /// An empty list.
    pub fn new() -> Self {
        Self::default()
    }
}

impl<V> Deref for Pairs<V> {
    type Target = [Pair];

    fn deref(&self) -> &[Pair] {
        &self.list
    }
}

impl<'a, V> IntoIterator for &'a Pairs<V> {
    type Item = &'a Pair;
    type IntoIter = std::slice::Iter<'a, Pair>;

    fn into_iter(self) -> Self::IntoIter {
        self.list.iter()
    }
}

/// Two sets of layers, of which a pair needs one each.
#[derive(Clone, Copy)]
pub(super) struct Sides(pub u32, pub u32);

impl Sides {
    pub const ANY: Self = Self(u32::MAX, u32::MAX);

    /// The two with the one on the first set first, if they are such a pair.
    #[inline(always)]
    pub fn arrange<'a>(self, a: &'a Member, b: &'a Member) -> Option<(&'a Member, &'a Member)> {
        let fits =
            |(a, b): &(&Member, &Member)| (a.layers & self.0 != 0) & (b.layers & self.1 != 0);
        [(a, b), (b, a)].into_iter().find(fits).filter(|_| a.meets(b))
    }

    /// The layers on which a partner of `member` can be.
    #[inline(always)]
    pub fn partners(self, member: &Member) -> u32 {
        let opposite = |own: u32, other: u32| if member.layers & own != 0 { other } else { 0 };
        opposite(self.0, self.1) | opposite(self.1, self.0)
    }
}

/// # Pairs
///
/// A pair has a body and another body or scenery, whose layers and masks let them meet. Each is
/// listed once, in an order that is the same on every machine.
impl<V: Space> World<V> {
    /// Lists every pair that overlaps.
    #[inline(never)]
    pub fn pairs(&self, pairs: &mut Pairs<V>) {
        pairs.list.clear();
        let bodies = self.storage.group(Role::Body);
        let list = &mut pairs.list;
        pairs.strips.find(bodies.boxes.entries(), &mut |entries, found| {
            if list.capacity() - list.len() < found.len() {
                // Doubling would waste too much of so long a list.
                list.reserve_exact(found.len() + list.len() / 8);
            }
            let found = found
                .iter()
                .map(|&[a, b]| (&entries[a as usize].owner, &entries[b as usize].owner));
            let pair = |(a, b): (&Member, &Member)| Pair { a: a.id, b: b.id };
            if bodies.all_meet() && bodies.other_shapes == 0 {
                list.extend(found.map(pair));
            } else {
                list.extend(
                    found
                        .filter(|(a, b)| a.meets(b))
                        .map(pair)
                        .filter(|pair| self.storage.shapes_overlap(pair)),
                );
            }
        });
        self.join_bodies(Role::Scenery, Sides::ANY, u32::MAX, pairs);
    }

    /// Lists the overlapping pairs with `a` on one of `a_layers` and `b` on one of `b_layers`, such
    /// as bullets against enemies.
    #[inline(never)]
    pub fn pairs_between(&self, a_layers: u32, b_layers: u32, pairs: &mut Pairs<V>) {
        pairs.list.clear();
        let sides = Sides(a_layers, b_layers);
        let bodies = self.storage.group(Role::Body).boxes.entries();
        let count = |side: u32| bodies.iter().filter(|body| body.owner.layers & side != 0).count();
        let fewer = if count(a_layers) <= count(b_layers) { a_layers } else { b_layers };
        self.join_bodies(Role::Body, sides, fewer, pairs);
        self.join_bodies(Role::Scenery, sides, a_layers | b_layers, pairs);
    }

    /// Adds the pairs of the bodies on `searching` layers with the colliders of `role`.
    fn join_bodies(&self, role: Role, sides: Sides, searching: u32, pairs: &mut Pairs<V>) {
        let (bodies, others) = (self.storage.group(Role::Body), self.storage.group(role));
        if !others.boxes.may_have(sides.0 | sides.1) {
            return;
        }
        let Pairs { list, join, chosen, .. } = pairs;
        chosen.clear();
        chosen.extend(
            bodies
                .boxes
                .entries()
                .iter()
                .zip(0..)
                .filter(|(body, _)| body.owner.layers & searching != 0)
                .map(|(_, entry)| entry),
        );
        let are_boxes = bodies.other_shapes + others.other_shapes == 0;
        let query = |index: usize| {
            let body = &bodies.boxes.entries()[chosen[index] as usize];
            (body.bounds, sides.partners(&body.owner))
        };
        others.for_each_overlapping(join, chosen.len(), query, |index, other_entry| {
            let entry = chosen[index] as usize;
            let (own, other) =
                (&bodies.boxes.entries()[entry].owner, &others.boxes.entries()[other_entry].owner);
            // Two bodies that both search find each other; the later one reports it.
            let is_repeat =
                role == Role::Body && other.layers & searching != 0 && other_entry >= entry;
            if !is_repeat
                && let Some(pair) =
                    sides.arrange(own, other).map(|(a, b)| Pair { a: a.id, b: b.id })
                && (are_boxes || self.storage.shapes_overlap(&pair))
            {
                list.push(pair);
            }
        });
    }
}

impl<V: Space> Group<V> {
    /// Calls `visit` with the index of each of `count` queries and each entry that it overlaps, in order.
    #[inline(always)]
    pub(super) fn for_each_overlapping(
        &self,
        join: &mut Join<V>,
        count: usize,
        query: impl Fn(usize) -> (Bounds<V>, u32),
        mut visit: impl FnMut(usize, usize),
    ) {
        for start in (0..count).step_by(Join::<V>::BATCH) {
            let batch = start..count.min(start + Join::<V>::BATCH);
            join.run(self.boxes.tree(), batch.clone().map(&query));
            for &(_, entry) in join.found() {
                prefetch(&self.boxes.entries()[entry as usize]);
            }
            join.for_each_in_order(|index, entry| visit(start + index, entry));
        }
    }
}

impl<V: Space> Storage<V> {
    /// For a pair whose bounds are known to overlap.
    #[inline]
    fn shapes_overlap(&self, pair: &Pair) -> bool {
        let slot = pair.a.slot as usize;
        self.would_overlap(slot, self.spot(slot).position, pair.b.slot as usize)
    }
}
