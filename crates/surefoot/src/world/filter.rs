//! What a query looks for, and how it names what it finds.

use std::cmp::Ordering;
use std::fmt;

use super::{ColliderId, Role};
use crate::Part;

/// A collider, and the part of it that was found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Target {
    /// The collider.
    pub id: ColliderId,
    /// The key that it was given, if any.
    pub key: Option<u64>,
    /// Which cell, pixel, triangle or child of it.
    pub part: Part,
    /// The tag of the tile, the triangle's material, or else the tag of the collider.
    pub tag: u32,
}

impl Target {
    /// The order that breaks every tie: by key with the keyless last, then by insertion, then by part.
    #[inline]
    pub(crate) fn order(&self, other: &Self) -> Ordering {
        let rank =
            |target: &Self| (target.key.is_none(), target.key.unwrap_or(0), target.id.serial);
        rank(self).cmp(&rank(other)).then_with(|| self.part.rank().cmp(&other.part.rank()))
    }
}

impl From<ColliderId> for Target {
    /// Names a whole collider, for [`World::label`](crate::World::label).
    fn from(id: ColliderId) -> Self {
        Self { id, key: None, part: Part::Whole, tag: 0 }
    }
}

/// Chooses the colliders that a query can find.
///
/// ```
/// # use surefoot::{Filter, Target};
/// const ENEMIES: u32 = 1 << 2;
/// let is_not_glass = |target: &Target| target.tag != 3;
/// let filter = Filter::SOLIDS.layers(ENEMIES).matching(&is_not_glass);
/// ```
#[derive(Clone, Copy)]
#[must_use]
pub struct Filter<'a> {
    pub(super) roles: &'static [Role],
    pub(super) layers: u32,
    pub(super) except: Option<ColliderId>,
    pub(super) sees_back_faces: bool,
    predicate: Option<&'a dyn Fn(&Target) -> bool>,
}

impl<'a> Filter<'a> {
    /// Bodies and scenery.
    pub const SOLIDS: Self = Self::of(&[Role::Scenery, Role::Body]);
    /// Only bodies.
    pub const BODIES: Self = Self::of(&[Role::Body]);
    /// Only scenery.
    pub const SCENERY: Self = Self::of(&[Role::Scenery]);
    /// Only zones.
    pub const ZONES: Self = Self::of(&[Role::Zone]);
    /// Bodies, scenery and zones.
    pub const ALL: Self = Self::of(&[Role::Scenery, Role::Body, Role::Zone]);

    const fn of(roles: &'static [Role]) -> Self {
        Self { roles, layers: u32::MAX, except: None, sees_back_faces: true, predicate: None }
    }

    /// Only those on at least one of these layers.
    pub const fn layers(self, layers: u32) -> Self {
        Self { layers, ..self }
    }

    /// All but this one, such as whoever fired the ray. It replaces an earlier exception.
    pub const fn except(self, id: ColliderId) -> Self {
        Self { except: Some(id), ..self }
    }

    /// Makes rays and cast shapes pass through the triangles of meshes from behind. The front is
    /// the side from which the corners run anticlockwise.
    pub const fn ignoring_back_faces(self) -> Self {
        Self { sees_back_faces: false, ..self }
    }

    /// Only the targets for which `predicate` is true. It may be asked in any order, and twice.
    pub const fn matching(self, predicate: &'a dyn Fn(&Target) -> bool) -> Self {
        Self { predicate: Some(predicate), ..self }
    }

    #[inline(always)]
    pub(super) fn accepts(&self, target: &Target) -> bool {
        // A copy, so that where there is no predicate the target can stay in registers.
        self.predicate.is_none_or(|predicate| predicate(&{ *target }))
    }
}

impl Default for Filter<'_> {
    fn default() -> Self {
        Self::SOLIDS
    }
}

impl fmt::Debug for Filter<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let mut fields = formatter.debug_struct("Filter");
        fields
            .field("roles", &self.roles)
            .field("layers", &self.layers)
            .field("except", &self.except);
        fields.finish_non_exhaustive()
    }
}
