//! Where colliders are kept.
//!
//! A collider has a slot for life, and an entry in the dense list of its group. What a bulk update
//! touches is kept apart from the rest, so that such an update streams through little memory.

mod changes;
mod checksum;
mod leftovers;
mod records;
mod saved;
#[cfg(feature = "serde")]
mod stored;

use std::cmp::Ordering;
use std::num::NonZeroU32;
use std::sync::Arc;

use changes::Changes;
use leftovers::Leftovers;
pub(crate) use records::{Details, Member, Outline, Spot};
use records::{Extras, measure};
pub(super) use saved::Saved;

use super::{Collider, ColliderId, Role, Target};
use crate::index::{BoxSet, Probe};
use crate::math::{Bounds, Pose, larger};
use crate::shape::{Form, Part, Posed, Subject};
use crate::simd::prefetch;
use crate::{Error, Result, Space};

/// The enabled colliders of one role, or all the disabled ones.
#[derive(Clone, Debug, Default)]
pub(crate) struct Group<V: Space> {
    pub boxes: BoxSet<V, Member>,
    /// How many members are not plain boxes.
    pub other_shapes: usize,
    /// The layers that some member, present or past, is not on or does not meet.
    unshared_layers: u32,
    /// The longest side that some member, present or past, has had.
    pub longest_side: f32,
}

impl<V: Space> Group<V> {
    /// True only if every member meets every other.
    pub fn all_meet(&self) -> bool {
        self.unshared_layers != u32::MAX
    }

    #[inline(always)]
    fn note(&mut self, member: &Member, spot: &Spot<V>) {
        self.unshared_layers |= !(member.layers & member.mask);
        self.note_size(spot);
    }

    #[inline(always)]
    fn note_size(&mut self, spot: &Spot<V>) {
        self.longest_side = larger(spot.own_bounds.size().max_element(), self.longest_side);
    }
}

const BODIES: usize = Role::Body as usize;

#[derive(Clone, Debug, Default)]
pub(crate) struct Storage<V: Space> {
    /// Zero in a free slot.
    serials: Vec<u32>,
    spots: Vec<Spot<V>>,
    details: Vec<Details<V>>,
    /// By slot, as far as any has been needed.
    leftovers: Vec<Leftovers<V>>,
    free_slots: Vec<u32>,
    groups: [Group<V>; 4],
    last_serial: u32,
    changes: Changes<V>,
}

impl<V: Space> Storage<V> {
    pub fn len(&self) -> usize {
        self.spots.len() - self.free_slots.len()
    }

    pub fn slots(&self) -> usize {
        self.spots.len()
    }

    pub fn ids(&self) -> impl Iterator<Item = ColliderId> {
        self.serials.iter().zip(0..).filter_map(|(&serial, slot)| {
            Some(ColliderId { serial: NonZeroU32::new(serial)?, slot })
        })
    }

    #[inline(always)]
    pub fn slot(&self, id: ColliderId) -> Result<usize> {
        match self.serials.get(id.slot as usize) {
            Some(&serial) if serial == id.serial.get() => Ok(id.slot as usize),
            _ => Err(Error::StaleId(id)),
        }
    }

    #[inline(always)]
    pub fn spot(&self, slot: usize) -> &Spot<V> {
        &self.spots[slot]
    }

    #[inline(always)]
    pub fn details(&self, slot: usize) -> &Details<V> {
        &self.details[slot]
    }

    /// Asks for a collider's records, which are about to be read.
    #[inline(always)]
    pub fn prefetch(&self, slot: usize) {
        let details = self.details.as_ptr().wrapping_add(slot);
        prefetch(details);
        prefetch(details.wrapping_add(1).cast::<u8>().wrapping_sub(1));
        prefetch(self.spots.as_ptr().wrapping_add(slot));
    }

    #[inline(always)]
    pub fn group(&self, role: Role) -> &Group<V> {
        &self.groups[role as usize]
    }

    #[inline(always)]
    pub fn member(&self, slot: usize) -> &Member {
        let spot = &self.spots[slot];
        &self.groups[spot.group()].boxes.entries()[spot.entry as usize].owner
    }

    /// The collider's bounds, measured from its position.
    #[inline]
    pub fn tight_bounds(&self, slot: usize) -> Bounds<V> {
        let (spot, details) = (&self.spots[slot], &self.details[slot]);
        if spot.is_box() { spot.own_bounds } else { details.shape.own_bounds(details.rotation) }
    }

    #[inline(always)]
    pub fn has_zones(&self) -> bool {
        !self.group(Role::Zone).boxes.entries().is_empty()
    }

    /// The box that the index holds.
    #[inline(always)]
    pub fn bounds(&self, slot: usize) -> Bounds<V> {
        self.spots[slot].bounds_at(self.spots[slot].position)
    }

    #[inline(always)]
    pub fn posed(&self, slot: usize) -> Posed<'_, V> {
        let details = &self.details[slot];
        Posed {
            shape: &details.shape,
            pose: Pose::new(self.spots[slot].position, details.rotation),
        }
    }

    /// Whether two colliders overlap.
    #[inline(always)]
    pub fn overlap(&self, a: usize, b: usize) -> bool {
        let (a, b) = if self.spots[b].outline == Outline::Point { (b, a) } else { (a, b) };
        self.bounds(a).overlaps(&self.bounds(b)) && self.would_overlap(a, self.spots[a].position, b)
    }

    /// Whether a collider, if it were at `position`, would overlap another. Their bounds there
    /// are known to overlap.
    #[inline(always)]
    pub fn would_overlap(&self, slot: usize, position: V, other: usize) -> bool {
        let of_other = &self.spots[other];
        match (self.spots[slot].outline, of_other.outline) {
            (Outline::Box, Outline::Box) => true,
            (Outline::Point, Outline::Box) => {
                of_other.own_bounds.shifted(of_other.position).contains_point(position)
            }
            (Outline::Point, _) => self.posed(other).holds(position),
            _ => {
                let details = &self.details[slot];
                let posed =
                    Posed { shape: &details.shape, pose: Pose::new(position, details.rotation) };
                Subject::new(posed).overlaps(&self.posed(other))
            }
        }
    }

    #[inline(always)]
    pub fn are_convex(&self, a: usize, b: usize) -> bool {
        let is_convex = |slot: usize| {
            self.spots[slot].outline != Outline::Other
                || matches!(self.details[slot].shape.0, Form::Primitive(_))
        };
        is_convex(a) && is_convex(b)
    }

    /// The position with what rounding took off it.
    #[inline(always)]
    pub fn exact_position(&self, slot: usize) -> V::Precise {
        let spot = &self.spots[slot];
        spot.position.widen()
            + if spot.has_remainder { self.details[slot].remainder } else { V::ZERO }.widen()
    }

    #[inline(always)]
    pub fn target(&self, id: ColliderId, part: Part, tag: Option<u32>) -> Target {
        let details = &self.details[id.slot as usize];
        Target { id, key: details.key(), part, tag: tag.unwrap_or(details.tag) }
    }

    /// The order that breaks ties: see [`Target::order`].
    pub fn order(&self, a: ColliderId, b: ColliderId) -> Ordering {
        self.target(a, Part::Whole, None).order(&self.target(b, Part::Whole, None))
    }

    /// Calls `visit` with each enabled collider of `role` on `layers` whose box the probe meets.
    #[inline(always)]
    pub fn search(&self, role: Role, probe: &Probe<V>, layers: u32, visit: impl FnMut(&Member)) {
        self.group(role).boxes.search(probe, layers, visit);
    }

    /// Calls `visit` with each other solid that the probe meets, and whose layers meet those of `own`.
    #[inline(always)]
    pub fn for_each_met_by(&self, own: &Member, probe: &Probe<V>, mut visit: impl FnMut(&Member)) {
        for role in [Role::Scenery, Role::Body] {
            self.search(
                role,
                probe,
                own.mask,
                #[inline(always)]
                |member| {
                    if member.id != own.id && member.meets(own) {
                        visit(member);
                    }
                },
            );
        }
    }

    /// Adds a collider that has been checked.
    #[inline(never)]
    pub fn insert(&mut self, collider: Collider<V>) -> ColliderId {
        let Collider { placed, role, key, tag, layers, mask, label, facing } = collider;
        let serial = NonZeroU32::new(self.last_serial.wrapping_add(1)).unwrap_or(NonZeroU32::MIN);
        self.last_serial = serial.get();
        let has_extras = label.is_some() || facing.is_some();
        let extras = has_extras.then(|| Arc::new(Extras { label, facing }));
        let details = Details {
            shape: placed.shape,
            rotation: placed.rotation,
            key: key.unwrap_or(0),
            has_key: key.is_some(),
            tag,
            remainder: V::ZERO,
            extras,
        };
        let (own_bounds, outline) = measure(&details);
        let spot = Spot {
            entry: 0,
            position: placed.position,
            own_bounds,
            role,
            is_enabled: true,
            outline,
            has_remainder: false,
        };
        let slot = self.free_slots.pop().unwrap_or(self.spots.len() as u32);
        if slot as usize == self.spots.len() {
            self.serials.push(serial.get());
            self.spots.push(spot);
            self.details.push(details);
        } else {
            self.serials[slot as usize] = serial.get();
            (self.spots[slot as usize], self.details[slot as usize]) = (spot, details);
        }
        let id = ColliderId { serial, slot };
        self.enlist(Member { id, layers, mask });
        id
    }

    #[inline(never)]
    pub fn remove(&mut self, slot: usize) {
        self.delist(slot);
        self.vacate(slot);
        self.free_slots.push(slot as u32);
    }

    #[inline]
    fn vacate(&mut self, slot: usize) {
        (self.serials[slot], self.details[slot]) = (0, Details::vacant());
        if let Some(leftovers) = self.leftovers.get_mut(slot) {
            *leftovers = Leftovers::default();
        }
    }

    /// Changes what decides a collider's group or its layers.
    pub fn regroup(&mut self, slot: usize, change: impl FnOnce(&mut Spot<V>, &mut Member)) {
        let mut member = self.delist(slot);
        change(&mut self.spots[slot], &mut member);
        self.enlist(member);
    }

    /// Changes a collider's shape or rotation.
    pub fn reshape<T>(
        &mut self,
        slot: usize,
        change: impl FnOnce(&mut Details<V>) -> Result<T>,
    ) -> Result<T> {
        self.note_change(slot);
        let result = change(&mut self.details[slot])?;
        let spot = &mut self.spots[slot];
        let group = &mut self.groups[spot.group()];
        group.other_shapes -= usize::from(!spot.is_box());
        (spot.own_bounds, spot.outline) = measure(&self.details[slot]);
        group.other_shapes += usize::from(!spot.is_box());
        group.note_size(spot);
        group.boxes.set_bounds(spot.entry as usize, spot.bounds_at(spot.position));
        Ok(result)
    }

    #[inline(always)]
    pub fn set_position(&mut self, slot: usize, position: V) {
        self.note_change(slot);
        let spot = &mut self.spots[slot];
        (spot.position, spot.has_remainder) = (position, false);
        self.groups[spot.group()].boxes.set_bounds(spot.entry as usize, spot.bounds_at(position));
    }

    /// The same as [`Self::set_position`] for each, up to the first for which `bounds` gives nothing.
    /// That has its index and its old spot, and gives [`Spot::bounds_at`]. Says how many were set.
    #[inline(always)]
    pub fn set_positions(
        &mut self,
        ids: &[ColliderId],
        positions: &[V],
        bounds: impl Fn(usize, &Spot<V>) -> Option<Bounds<V>>,
    ) -> usize {
        let Some(first) = ids.first().map(|id| self.spots[id.slot as usize]) else {
            return 0;
        };
        let mut done = 0;
        // Quickest where they are all of one group.
        if (first.group() == BODIES || !self.changes.are_wanted())
            && let Some(entries) = self.groups[first.group()].boxes.without_tree()
        {
            let spots = &mut self.spots[..];
            for (id, &position) in ids.iter().zip(positions) {
                let spot = &mut spots[id.slot as usize];
                if (spot.role, spot.is_enabled) != (first.role, first.is_enabled) {
                    break;
                }
                let Some(bounds) = bounds(done, spot) else { break };
                (spot.position, spot.has_remainder) = (position, false);
                entries[spot.entry as usize].bounds = bounds;
                done += 1;
            }
        }
        while done < ids.len() && bounds(done, &self.spots[ids[done].slot as usize]).is_some() {
            self.set_position(ids[done].slot as usize, positions[done]);
            done += 1;
        }
        done
    }

    #[inline(always)]
    pub fn set_remainder(&mut self, slot: usize, remainder: V) {
        self.note_change(slot);
        (self.spots[slot].has_remainder, self.details[slot].remainder) = (true, remainder);
    }

    /// Says that this many colliders of a role are about to move.
    pub fn expect_moves(&mut self, role: Role, count: usize) {
        self.groups[role as usize].boxes.expect_moves(count);
    }

    fn enlist(&mut self, member: Member) {
        self.note_change(member.slot());
        let spot = &mut self.spots[member.slot()];
        let group = &mut self.groups[spot.group()];
        group.note(&member, spot);
        spot.entry = group.boxes.entries().len() as u32;
        group.boxes.push(spot.bounds_at(spot.position), member);
        group.other_shapes += usize::from(!spot.is_box());
    }

    fn delist(&mut self, slot: usize) -> Member {
        self.note_change(slot);
        let spot = self.spots[slot];
        let group = &mut self.groups[spot.group()];
        let member = group.boxes.swap_remove(spot.entry as usize);
        group.other_shapes -= usize::from(!spot.is_box());
        if let Some(moved) = group.boxes.entries().get(spot.entry as usize) {
            let moved = moved.owner.slot();
            self.spots[moved].entry = spot.entry;
            self.note_change(moved);
        }
        member
    }
}
