//! The world: colliders, and the calls that read and change them.

mod any_in_pill;
mod batch;
mod casts;
mod collider;
mod crouch;
mod edit;
mod filter;
mod first_on_ray;
mod hit;
mod id_bits;

mod pairs;
mod query;
mod snapshot;
mod storage;
#[cfg(feature = "serde")]
mod stored;
mod swept_pairs;
mod zones;

pub use collider::{Collider, ColliderId, Role};
pub use edit::Travel;
pub use filter::{Filter, Target};
pub use hit::{Hit, Nearest};
pub use pairs::{Pair, Pairs};
pub use snapshot::Snapshot;
pub(crate) use storage::{Details, Member, Storage};
pub use swept_pairs::{SweptPair, SweptPairs};
pub(crate) use zones::Waypoint;
pub use zones::{Crossing, ZoneEvent};

use crate::mover::Workspace;
use crate::shape::{Form, Terrain};
use crate::{Bounds, Label, Result, Rotation, Shape, Space};

/// A set of colliders. Use it as [`World2`](crate::World2) or [`World3`](crate::World3).
///
/// There is no step or update to call: every query sees every change made before it.
#[derive(Clone, Debug, Default)]
pub struct World<V: Space> {
    pub(crate) storage: Storage<V>,
    pub(crate) zones: zones::Zones<V>,
    pub(crate) workspace: Workspace<V>,
}

/// # Reading colliders
impl<V: Space> World<V> {
    /// An empty world.
    pub fn new() -> Self {
        Self::default()
    }

    /// The number of colliders, enabled or not.
    pub fn len(&self) -> usize {
        self.storage.len()
    }

    /// Whether there are no colliders.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Every collider, enabled or not.
    pub fn ids(&self) -> impl Iterator<Item = ColliderId> {
        self.storage.ids()
    }

    /// Whether the collider is in this world.
    pub fn contains(&self, id: ColliderId) -> bool {
        self.storage.slot(id).is_ok()
    }

    /// The collider's centre, or the point from which its vertices or cells are measured.
    #[inline]
    pub fn position(&self, id: ColliderId) -> Result<V> {
        Ok(self.storage.spot(self.storage.slot(id)?).position)
    }

    /// The middle of the underside of the collider's bounds.
    pub fn feet(&self, id: ColliderId) -> Result<V> {
        Ok(self.position(id)? + collider::feet_of(&self.storage.tight_bounds(id.slot as usize)))
    }

    /// The axis-aligned box around the collider.
    pub fn bounds(&self, id: ColliderId) -> Result<Bounds<V>> {
        let position = self.position(id)?;
        Ok(self.storage.tight_bounds(id.slot as usize).shifted(position))
    }

    /// The collider's rotation.
    pub fn rotation(&self, id: ColliderId) -> Result<Rotation<V>> {
        Ok(self.storage.details(self.storage.slot(id)?).rotation)
    }

    /// The collider's shape.
    pub fn shape(&self, id: ColliderId) -> Result<&Shape<V>> {
        Ok(&self.storage.details(self.storage.slot(id)?).shape)
    }

    /// The key that the collider was given, if any.
    #[inline]
    pub fn key(&self, id: ColliderId) -> Result<Option<u64>> {
        Ok(self.storage.details(self.storage.slot(id)?).key())
    }

    /// The tag that the collider was given. Its tiles and triangles have their own.
    pub fn tag(&self, id: ColliderId) -> Result<u32> {
        Ok(self.storage.details(self.storage.slot(id)?).tag)
    }

    /// The unit direction from which the collider blocks, if it is one-way.
    pub fn one_way(&self, id: ColliderId) -> Result<Option<V>> {
        Ok(self.storage.details(self.storage.slot(id)?).facing().copied())
    }

    /// Whether the collider is a body, scenery or a zone.
    pub fn role(&self, id: ColliderId) -> Result<Role> {
        Ok(self.storage.spot(self.storage.slot(id)?).role)
    }

    /// The collider's layers and its mask.
    pub fn layers(&self, id: ColliderId) -> Result<(u32, u32)> {
        let member = self.storage.member(self.storage.slot(id)?);
        Ok((member.layers, member.mask))
    }

    /// Whether the collider takes part in queries, moves and zones.
    pub fn is_enabled(&self, id: ColliderId) -> Result<bool> {
        Ok(self.storage.spot(self.storage.slot(id)?).is_enabled)
    }

    /// The label of the tile that was hit or, failing that, of the collider.
    pub fn label(&self, target: impl Into<Target>) -> Option<&Label> {
        let target = target.into();
        let details = self.storage.details(self.storage.slot(target.id).ok()?);
        let of_part = match &details.shape.0 {
            Form::Terrain(terrain) => terrain.label(target.part),
            _ => None,
        };
        of_part.or(details.label().map(|label| &**label))
    }
}
