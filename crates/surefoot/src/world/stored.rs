//! A whole world, to and from its stored form.

use super::{ColliderId, Storage, World};
use crate::Result;
use crate::stored::{Reader, Storable, Writer, v1};

impl From<ColliderId> for v1::Id {
    fn from(ColliderId { serial, slot }: ColliderId) -> Self {
        Self { serial, slot }
    }
}

impl From<v1::Id> for ColliderId {
    fn from(v1::Id { serial, slot }: v1::Id) -> Self {
        Self { serial, slot }
    }
}

impl<V: Storable> World<V> {
    pub(crate) fn store(&self) -> Result<v1::World> {
        let mut writer = Writer::default();
        let mut stored = self.storage.store(&mut writer)?;
        self.zones.store(&mut stored, &mut writer)?;
        Ok(v1::World { tables: writer.tables, ..stored })
    }

    pub(crate) fn load(stored: &v1::World) -> Result<Self> {
        let reader = Reader::new(&stored.tables)?;
        let mut world = Self { storage: Storage::load(stored, &reader)?, ..Self::default() };
        world.zones.load(&world.storage, stored, &reader)?;
        Ok(world)
    }
}
