//! Colliders and their ids, to and from their stored form.

use std::sync::Arc;

use super::leftovers::Leftovers;
use super::records::{Extras, measure};
use super::{Details, Member, Spot, Storage};
use crate::error::check_count;
use crate::limits::MAX_COLLIDERS;
use crate::stored::numbers::{
    load_direction, load_rotation, load_sum, load_vector, store_rotation, store_vector,
};
use crate::stored::{Reader, Storable, Writer, require, v1};
use crate::{Result, Role};

impl<V: Storable> Storage<V> {
    /// All but the tables, and what zones add.
    pub fn store(&self, writer: &mut Writer) -> Result<v1::World> {
        let entries = self.groups.iter().flat_map(|group| group.boxes.entries());
        let colliders = entries.map(|entry| self.store_collider(&entry.owner, writer));
        Ok(v1::World {
            dimensions: V::AXES as u8,
            tables: v1::Tables::default(),
            colliders: colliders.collect::<Result<_>>()?,
            free_slots: self.free_slots.clone(),
            last_serial: self.last_serial,
            events: Vec::new(),
        })
    }

    fn store_collider(&self, member: &Member, writer: &mut Writer) -> Result<v1::Collider> {
        let (spot, details) = (self.spot(member.slot()), self.details(member.slot()));
        let leftovers = self.leftovers(member.slot()).copied().unwrap_or_default();
        Ok(v1::Collider {
            id: member.id.into(),
            role: match spot.role {
                Role::Body => v1::Role::Body,
                Role::Scenery => v1::Role::Scenery,
                Role::Zone => v1::Role::Zone,
            },
            is_enabled: spot.is_enabled,
            shape: writer.shape(&details.shape)?,
            position: store_vector(spot.position),
            rotation: store_rotation(&details.rotation),
            key: details.key(),
            tag: details.tag,
            layers: member.layers,
            mask: member.mask,
            label: writer.label(details.label())?,
            facing: details.facing().copied().map(store_vector),
            remainder: spot.has_remainder.then(|| store_vector(details.remainder)),
            sub_pixel: store_vector(leftovers.sub_pixel),
            carried: store_vector(leftovers.carried),
            zones: Vec::new(),
        })
    }

    pub fn load(stored: &v1::World, reader: &Reader<V>) -> Result<Self> {
        let taken = stored.colliders.iter().map(|collider| collider.id.slot);
        let mut slots: Vec<_> = taken.chain(stored.free_slots.iter().copied()).collect();
        check_count("number of colliders", slots.len(), MAX_COLLIDERS)?;
        slots.sort_unstable();
        let are_whole = slots.iter().copied().eq(0..slots.len() as u32);
        require(are_whole, "its colliders' ids have a slot twice, or leave one out")?;

        let (free_slots, last_serial) = (stored.free_slots.clone(), stored.last_serial);
        let mut storage = Self { free_slots, last_serial, ..Self::default() };
        storage.resize(slots.len());
        for collider in &stored.colliders {
            storage.load_collider(collider, reader)?;
        }
        Ok(storage)
    }

    fn load_collider(&mut self, stored: &v1::Collider, reader: &Reader<V>) -> Result<()> {
        let (slot, details) = (stored.id.slot as usize, load_details(stored, reader)?);
        let (own_bounds, outline) = measure(&details);
        self.spots[slot] = Spot {
            entry: 0,
            position: load_sum("position", &stored.position)?,
            own_bounds,
            role: match stored.role {
                v1::Role::Body => Role::Body,
                v1::Role::Scenery => Role::Scenery,
                v1::Role::Zone => Role::Zone,
            },
            is_enabled: stored.is_enabled,
            outline,
            has_remainder: stored.remainder.is_some(),
        };
        (self.serials[slot], self.details[slot]) = (stored.id.serial.get(), details);
        let leftovers = Leftovers {
            carried: load_sum("distance carried", &stored.carried)?,
            sub_pixel: load_vector("part of a pixel", &stored.sub_pixel)?,
        };
        if leftovers != Leftovers::default() {
            *self.leftovers_mut(slot) = leftovers;
        }
        self.enlist(Member { id: stored.id.into(), layers: stored.layers, mask: stored.mask });
        Ok(())
    }
}

fn load_details<V: Storable>(stored: &v1::Collider, reader: &Reader<V>) -> Result<Details<V>> {
    let label = reader.label(stored.label)?;
    let facing = stored.facing.as_ref().map(|it| load_direction("one-way direction", it));
    let facing = facing.transpose()?;
    Ok(Details {
        shape: reader.shape(&stored.shape)?,
        rotation: load_rotation(&stored.rotation)?,
        key: stored.key.unwrap_or(0),
        has_key: stored.key.is_some(),
        tag: stored.tag,
        remainder: stored
            .remainder
            .as_ref()
            .map_or(Ok(V::ZERO), |it| load_vector("remainder", it))?,
        extras: (label.is_some() || facing.is_some()).then(|| Arc::new(Extras { label, facing })),
    })
}
