//! Snapshots through serde.
//!
//! [`v1`] is what is stored. Reading it builds a world of its own, and checks every number on the
//! way, so a snapshot that has been read is as sound as one that has just been saved.

mod labels;
pub(crate) mod numbers;
mod shapes;
pub(crate) mod v1;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};
pub(crate) use shapes::{Reader, Storable, Writer, look_up};
use twox_hash::XxHash3_64;

use crate::{Error, Result, Snapshot, World};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Snapshot")]
struct Stored {
    /// First, also in a format that sorts fields by name, so that nothing else is misread.
    format_version: Version,
    /// XXH3 of `world` in postcard's encoding, which is specified. It shows damage that leaves
    /// every number plausible.
    seal: u64,
    world: v1::World,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(try_from = "u32", into = "u32")]
struct Version;

impl From<Version> for u32 {
    fn from(_: Version) -> Self {
        1
    }
}

impl TryFrom<u32> for Version {
    type Error = String;

    fn try_from(number: u32) -> std::result::Result<Self, String> {
        let known = u32::from(Self);
        (number == known).then_some(Self).ok_or_else(|| {
            format!(
                "the snapshot's format is version {number}, but this release reads only {known}"
            )
        })
    }
}

fn seal_of(world: &v1::World) -> std::result::Result<u64, impl std::fmt::Display + use<>> {
    postcard::to_vec(world).map(|bytes| XxHash3_64::oneshot(&bytes))
}

/// An error unless something holds of what is being read.
pub(crate) fn require(holds: bool, otherwise: &'static str) -> Result<()> {
    if holds { Ok(()) } else { Err(Error::Invalid(otherwise)) }
}

impl<V: Storable> Serialize for Snapshot<V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        let mut world = World::new();
        world.restore(self);
        let world = world.store().map_err(ser::Error::custom)?;
        let seal = seal_of(&world).map_err(ser::Error::custom)?;
        Stored { format_version: Version, seal, world }.serialize(serializer)
    }
}

impl<'de, V: Storable> Deserialize<'de> for Snapshot<V> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        let Stored { seal, world, .. } = Stored::deserialize(deserializer)?;
        if usize::from(world.dimensions) != V::AXES {
            let (found, wanted) = (world.dimensions, V::AXES);
            return Err(de::Error::custom(format!("the snapshot is {found}D, not {wanted}D")));
        }
        let corrupt =
            |cause: String| de::Error::custom(format!("the snapshot is corrupt: {cause}"));
        let actual = seal_of(&world).map_err(de::Error::custom)?;
        if actual != seal {
            return Err(corrupt(format!("its seal is {seal}, but its contents give {actual}")));
        }
        let mut world = World::load(&world).map_err(|error| corrupt(error.to_string()))?;
        Ok(world.snapshot())
    }
}
