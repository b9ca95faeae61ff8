//! Saving a world's state, and going back to it.

use super::World;
use super::storage::Saved;
use super::zones::SavedZones;
use crate::Space;

/// All the state of a world at one moment: its colliders and their ids, who is in which zone, and
/// the events that had not been taken. The default is that of an empty world.
///
/// Snapshots of one world share its shapes, and the scenery and zones that have not been changing.
/// So but for the first, a snapshot costs what its bodies do, whatever the size of the level.
///
/// ```
/// use surefoot::{Collider2, Mover2, World2, vec2};
///
/// let mut world = World2::new();
/// let hero = world.insert(Collider2::rect(12.0, 16.0))?;
/// let before = world.snapshot();
/// world.move_and_slide(hero, [5.0, 0.0], &Mover2::top_down())?;
/// world.restore(&before);
/// assert_eq!(world.position(hero)?, vec2(0.0, 0.0));
/// # Ok::<(), surefoot::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Snapshot<V: Space> {
    colliders: Saved<V>,
    zones: SavedZones,
}

impl<V: Space> Snapshot<V> {
    /// The [`checksum`](World::checksum) that the world had when this was saved.
    pub fn checksum(&self) -> u64 {
        self.colliders.checksum()
    }
}

/// # Snapshots
impl<V: Space> World<V> {
    /// A hash of the colliders, to compare with another machine's after each tick. It is the same on
    /// every platform, and leaves out ids, the order of insertion, labels and waiting events.
    ///
    /// The first call reads the whole level. Later ones read only the bodies and what has changed.
    pub fn checksum(&self) -> u64 {
        self.storage.checksum()
    }

    /// Saves the present state. The world is borrowed mutably only to keep track of what is shared.
    pub fn snapshot(&mut self) -> Snapshot<V> {
        let mut snapshot = Snapshot::default();
        self.save(&mut snapshot);
        snapshot
    }

    /// As [`snapshot`](Self::snapshot), into the memory of one that is no longer needed.
    #[inline(never)]
    pub fn save(&mut self, snapshot: &mut Snapshot<V>) {
        self.storage.save(&mut snapshot.colliders);
        self.zones.save(&self.storage, &mut snapshot.zones);
    }

    /// Puts the world as it was in a snapshot, which may be another world's. It raises no events, and
    /// from then on the same calls give the same results and the same ids.
    #[inline(never)]
    pub fn restore(&mut self, snapshot: &Snapshot<V>) {
        self.zones.forget(&self.storage);
        self.storage.restore(&snapshot.colliders);
        self.zones.restore(&self.storage, &snapshot.zones);
    }
}
