//! Who is in which zone, and the events that wait, to and from their stored form.

use super::{Crossing, ZoneEvent, Zones};
use crate::error::check_number;
use crate::stored::{Reader, Storable, Writer, require, v1};
use crate::world::Storage;
use crate::{Result, Role};

impl<V: Storable> Zones<V> {
    pub fn store(&self, stored: &mut v1::World, writer: &mut Writer) -> Result<()> {
        for collider in &mut stored.colliders {
            collider.zones = self.holding.of(collider.id.slot as usize).to_vec();
        }
        for event in &self.events {
            stored.events.push(v1::Event {
                is_enter: event.kind == Crossing::Enter,
                zone: event.zone.into(),
                body: event.body.into(),
                zone_key: event.zone_key,
                body_key: event.body_key,
                fraction: event.fraction.to_bits(),
                label: writer.label(event.label.as_ref())?,
            });
        }
        Ok(())
    }

    pub fn load(
        &mut self,
        storage: &Storage<V>,
        stored: &v1::World,
        reader: &Reader<V>,
    ) -> Result<()> {
        self.holding.make_room(storage.slots());
        for collider in &stored.colliders {
            check_zones(storage, collider.id.slot as usize, &collider.zones)?;
            self.holding.set(collider.id.slot as usize, &collider.zones);
        }
        for event in &stored.events {
            self.events.push_back(ZoneEvent {
                kind: if event.is_enter { Crossing::Enter } else { Crossing::Exit },
                zone: event.zone.into(),
                body: event.body.into(),
                zone_key: event.zone_key,
                body_key: event.body_key,
                fraction: check_number("event's fraction", f32::from_bits(event.fraction))?,
                label: reader.label(event.label)?,
            });
        }
        Ok(())
    }
}

/// A zone finds the bodies in it by its bounds, so it could never release one outside them.
fn check_zones<V: Storable>(storage: &Storage<V>, body: usize, zones: &[u32]) -> Result<()> {
    // A free slot is not enabled.
    let is_a = |role: Role, slot: usize| {
        slot < storage.slots() && storage.spot(slot).is_enabled && storage.spot(slot).role == role
    };
    for zone in zones.iter().map(|&zone| zone as usize) {
        let can_be_in = is_a(Role::Body, body)
            && is_a(Role::Zone, zone)
            && storage.bounds(body).touches(&storage.bounds(zone));
        require(can_be_in, "a collider is listed in a zone that it cannot be in")?;
    }
    let id = |slot: u32| storage.member(slot as usize).id;
    let are_in_order = zones.is_sorted_by(|&a, &b| storage.order(id(a), id(b)).is_lt());
    require(are_in_order, "a body's zones are out of order")
}
