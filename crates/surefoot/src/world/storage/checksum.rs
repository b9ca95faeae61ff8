//! The sum of the digests of a world's colliders, or of a snapshot's.
//!
//! What snapshots share is summed once. A checksum then only corrects that for what has changed.

use super::changes::Shared;
use super::leftovers::Leftovers;
use super::saved::{Record, Saved};
use super::{BODIES, Details, Member, Spot, Storage};
use crate::Space;
use crate::digest::{Digest, unordered};

#[inline]
fn digest_of<V: Space>(
    member: &Member,
    spot: &Spot<V>,
    details: &Details<V>,
    leftovers: Option<&Leftovers<V>>,
) -> u64 {
    Digest::of(|digest| {
        digest.bytes([spot.role as u8, spot.is_enabled.into(), details.has_key.into()]);
        digest.u64(details.key).u32(details.tag).u32(member.layers).u32(member.mask);
        digest.vector(spot.position).rotation(&details.rotation);
        digest.vector(if spot.has_remainder { details.remainder } else { V::ZERO });
        details.shape.add_to(digest);
        if let Some(&facing) = details.facing() {
            digest.bytes(*b"F").vector(facing);
        }
        if let Some(leftovers) = leftovers.filter(|&it| *it != Leftovers::default()) {
            let is_in_use = spot.has_remainder && leftovers.sub_pixel != V::ZERO;
            digest.bytes([b'L', is_in_use.into()]);
            digest.vector(leftovers.carried).vector(leftovers.sub_pixel);
        }
    })
}

impl<V: Space> Record<V> {
    fn digest(&self) -> u64 {
        digest_of(&self.member, &self.spot, &self.details, Some(&self.leftovers))
    }
}

impl<V: Space> Shared<V> {
    fn sum_without(&self, slots: impl Iterator<Item = u32>) -> u64 {
        let all =
            self.sum.get_or_init(|| unordered(self.records.iter().flatten().map(Record::digest)));
        let changed = slots.filter_map(|slot| self.record(slot as usize));
        all.wrapping_sub(unordered(changed.map(Record::digest)))
    }
}

impl<V: Space> Storage<V> {
    pub fn checksum(&self) -> u64 {
        let shared = self.changes.shared.get_or_init(|| self.share());
        let slots = self.changes.slots.iter().copied();
        let changed = slots.clone().filter_map(|slot| self.member_unless_body(slot as usize));
        let bodies = self.groups[BODIES].boxes.entries().iter().map(|entry| &entry.owner);
        let own = changed.chain(bodies).map(|member| {
            let slot = member.slot();
            digest_of(member, &self.spots[slot], &self.details[slot], self.leftovers(slot))
        });
        shared.sum_without(slots).wrapping_add(unordered(own))
    }
}

impl<V: Space> Saved<V> {
    pub fn checksum(&self) -> u64 {
        let changed = self.changed.iter().filter_map(|(_, record)| record.as_ref());
        let own = unordered(changed.chain(&self.bodies).map(Record::digest));
        self.shared.sum_without(self.changed.iter().map(|(slot, _)| *slot)).wrapping_add(own)
    }
}
