//! The pairs that would meet while colliders move, however fast.

use std::ops::Deref;

use super::pairs::Sides;
use super::{ColliderId, Member, Role, World};
use crate::index::{Entry, Join, Strips};

use crate::shape::Subject;
use crate::{Result, Space};

/// Two colliders that meet on their way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SweptPair<V> {
    /// One of them: the one on the first set of layers, where two were given.
    pub a: ColliderId,
    /// The other.
    pub b: ColliderId,
    /// How far along their ways they first overlap, from 0 to 1.
    pub fraction: f32,
    /// The unit normal of `b`'s surface there.
    pub normal: V,
    /// Where they meet.
    pub point: V,
}

/// A list of swept pairs, with the memory used to find them. Keep it between ticks.
#[derive(Clone, Debug, Default)]
pub struct SweptPairs<V> {
    list: Vec<SweptPair<V>>,
    /// By slot; `None` for what stays put.
    destinations: Vec<Option<V>>,
    /// The colliders that go into the strips, each with all that it covers on its way.
    active: Vec<Entry<V, Member>>,
    strips: Strips<V, Member>,
    join: Join<V>,
}

impl<V: Space> SweptPairs<V> {
    /// An empty list.
    pub fn new() -> Self {
        Self::default()
    }
}

impl<V> Deref for SweptPairs<V> {
    type Target = [SweptPair<V>];

    fn deref(&self) -> &[SweptPair<V>] {
        &self.list
    }
}

impl<'a, V> IntoIterator for &'a SweptPairs<V> {
    type Item = &'a SweptPair<V>;
    type IntoIter = std::slice::Iter<'a, SweptPair<V>>;

    fn into_iter(self) -> Self::IntoIter {
        self.list.iter()
    }
}

/// # Swept pairs
impl<V: Space> World<V> {
    /// Lists the pairs that overlap at any time while `ids` all go in straight lines to their
    /// `destinations`, earliest first. Nothing is moved: follow it with
    /// [`set_positions`](Self::set_positions).
    pub fn swept_pairs(
        &self,
        ids: &[ColliderId],
        destinations: &[V],
        pairs: &mut SweptPairs<V>,
    ) -> Result<()> {
        self.swept_pairs_between(u32::MAX, u32::MAX, ids, destinations, pairs)
    }

    /// As [`swept_pairs`](Self::swept_pairs), with `a` on one of `a_layers` and `b` on one of `b_layers`.
    #[inline(never)]
    pub fn swept_pairs_between(
        &self,
        a_layers: u32,
        b_layers: u32,
        ids: &[ColliderId],
        destinations: &[V],
        pairs: &mut SweptPairs<V>,
    ) -> Result<()> {
        self.check_positions(ids, destinations)?;
        let (storage, sides) = (&self.storage, Sides(a_layers, b_layers));
        let SweptPairs { list, destinations: by_slot, active, strips, join } = pairs;
        list.clear();
        by_slot.clear();
        by_slot.resize(storage.slots(), None);
        for (id, &destination) in ids.iter().zip(destinations) {
            by_slot[id.slot as usize] = Some(destination);
        }
        let destination = |member: &Member| {
            by_slot[member.slot()].unwrap_or(storage.spot(member.slot()).position)
        };

        let (bodies, scenery) = (storage.group(Role::Body), storage.group(Role::Scenery));
        let is_moving = |member: &Member| by_slot[member.slot()].is_some();
        let on_its_way = |&Entry { bounds, owner }: &Entry<V, Member>| {
            let covered =
                || bounds.union(&storage.spot(owner.slot()).bounds_at(destination(&owner)));
            (owner.layers & (a_layers | b_layers) != 0).then(|| Entry { bounds: covered(), owner })
        };
        active.clear();
        active.extend(bodies.boxes.entries().iter().filter_map(on_its_way));
        let body_count = active.len();
        active.extend(
            scenery
                .boxes
                .entries()
                .iter()
                .filter(|entry| is_moving(&entry.owner))
                .filter_map(on_its_way),
        );

        let mut test = |a: &Member, b: &Member| {
            let (a, b) = if storage.order(a.id, b.id).is_le() { (a, b) } else { (b, a) };
            let Some((a, b)) = sides.arrange(a, b) else {
                return;
            };
            let delta = |member: &Member| {
                destination(member).widen() - storage.spot(member.slot()).position.widen()
            };
            if let Some(impact) = Subject::new(storage.posed(a.slot()))
                .sweep(delta(a) - delta(b), &storage.posed(b.slot()))
            {
                let point = impact.point + V::narrow(delta(b) * f64::from(impact.fraction));
                list.push(SweptPair {
                    a: a.id,
                    b: b.id,
                    fraction: impact.fraction,
                    normal: impact.normal,
                    point,
                });
            }
        };
        strips.find(active, &mut |strip, found| {
            for &[a, b] in found {
                let (own, other) = (&strip[a as usize].owner, &strip[b as usize].owner);
                let is_body = |member: &Member| storage.spot(member.slot()).role == Role::Body;
                if sides.arrange(own, other).is_some() && (is_body(own) || is_body(other)) {
                    test(own, other);
                }
            }
        });
        if scenery.boxes.may_have(a_layers | b_layers) {
            let query = |index: usize| (active[index].bounds, sides.partners(&active[index].owner));
            scenery.for_each_overlapping(join, body_count, query, |index, entry| {
                let other = &scenery.boxes.entries()[entry].owner;
                if !is_moving(other) {
                    test(&active[index].owner, other);
                }
            });
        }
        list.sort_unstable_by(|x, y| {
            x.fraction
                .total_cmp(&y.fraction)
                .then_with(|| storage.order(x.a, y.a).then(storage.order(x.b, y.b)))
        });
        Ok(())
    }
}
