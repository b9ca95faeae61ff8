//! What a move gives back.

use std::ops::Deref;

use super::bundled::Bundled;
use super::obstacle::Obstacle;
use super::planes::{Plane, Planes, Surface};
use super::surroundings::Blow;
use crate::math::{Bounds, Direction, Vector};
use crate::shape::Piece;
use crate::world::Waypoint;
use crate::{ColliderId, Hit, Space, Target};

/// A side of a body. Top is -y in 2D and +y in 3D, whatever the mover's up direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// Towards -x.
    Left,
    /// Towards +x.
    Right,
    /// Towards the usual up.
    Top,
    /// Away from the usual up.
    Bottom,
    /// Towards -z.
    Front,
    /// Towards +z.
    Back,
}

impl Side {
    /// The side that meets a surface with this normal.
    #[inline(always)]
    pub(super) fn against<V: Space>(normal: V::Precise) -> Self {
        let axis = normal.abs().max_axis();
        let is_positive = normal[axis] > 0.0;
        match axis {
            0 if is_positive => Self::Left,
            0 => Self::Right,
            1 if is_positive == (V::UP[1] > 0.0) => Self::Bottom,
            1 => Self::Top,
            _ if is_positive => Self::Front,
            _ => Self::Back,
        }
    }
}

/// What a body stands on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ground<V> {
    /// The collider and its part.
    pub target: Target,
    /// The unit normal of the surface.
    pub normal: V,
}

/// What becomes of a velocity after a move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Outcome<V> {
    Slid,
    Stopped,
    /// The unit direction in which the body was last going.
    Bounced(V),
}

/// The summary of a move. It does not borrow the world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Moved<V: Space> {
    /// Where the body ended.
    pub position: V,
    /// The first thing that it hit.
    pub first_hit: Option<Hit<V>>,
    /// What it stands on now.
    pub ground: Option<Ground<V>>,
    /// How far it was pushed before moving, because it started inside something.
    pub recovery: V,
    /// How far moving ground has carried it since its last move. Divide by the time step, and add
    /// that to a jump's velocity.
    pub carried: V,
    /// What rounding took off the position or, in whole-pixel mode, what is saved for the next move.
    pub(super) remainder: V,
    /// A bit for each [`Side`], and for each [`Surface`].
    pub(super) sides: u8,
    pub(super) surfaces: u8,
    pub(super) planes: Planes<V::Precise>,
    pub(super) outcome: Outcome<V>,
}

impl<V: Space> Moved<V> {
    /// Before anything has been met.
    #[inline(always)]
    pub(super) fn starting(up: V::Precise) -> Self {
        Self {
            position: V::ZERO,
            first_hit: None,
            ground: None,
            recovery: V::ZERO,
            carried: V::ZERO,
            remainder: V::ZERO,
            sides: 0,
            surfaces: 0,
            planes: Planes::new(up),
            outcome: Outcome::Slid,
        }
    }

    #[inline(always)]
    pub(super) fn exact_position(&self) -> V::Precise {
        self.position.widen() + self.remainder.widen()
    }

    #[inline(always)]
    pub(super) fn touch(&mut self, normal: V::Precise, surface: Surface) {
        let facing = if surface == Surface::Ground { self.planes.up } else { normal };
        self.sides |= 1 << Side::against::<V>(facing) as u8;
        self.surfaces |= surface.bit();
    }

    /// Whether the body ended standing on something.
    #[inline]
    pub fn grounded(&self) -> bool {
        self.ground.is_some()
    }

    /// Whether it was blocked by a wall, or by a slope too steep to stand on.
    #[inline]
    pub fn hit_wall(&self) -> bool {
        self.surfaces & (Surface::Wall.bit() | Surface::Steep.bit()) != 0
    }

    /// Whether it was blocked from above.
    #[inline]
    pub fn hit_ceiling(&self) -> bool {
        self.surfaces & Surface::Ceiling.bit() != 0
    }

    /// Whether this side of the body was blocked, or is standing on the ground.
    #[inline]
    pub fn touched(&self, side: Side) -> bool {
        self.sides & 1 << side as u8 != 0
    }

    /// The velocity to go on with: without what walls, ceilings and the ground took from it, turned
    /// after a bounce, and zero after a stop.
    #[inline]
    pub fn clip(&self, velocity: impl Into<V>) -> V {
        let velocity = velocity.into().widen();
        match self.outcome {
            Outcome::Stopped => V::ZERO,
            Outcome::Bounced(direction) => V::narrow(direction.widen() * velocity.norm()),
            Outcome::Slid => {
                // Ground counts as level, or running up a slope would end in a jump.
                let mut planes = self.planes.without(Surface::Ground);
                if self.grounded() || self.surfaces & Surface::Ground.bit() != 0 {
                    planes.add(Plane { normal: planes.up, surface: Surface::Ground });
                }
                V::narrow(planes.clip(velocity))
            }
        }
    }
}

/// All that a move hit, in order. Keep it between moves, and nothing is allocated.
#[derive(Clone, Debug, Default)]
pub struct Hits<V: Space> {
    pub(super) list: Vec<Hit<V>>,
    pub(super) workspace: Workspace<V>,
}

impl<V: Space> Hits<V> {
    /// An empty list.
    pub fn new() -> Self {
        Self::default()
    }

    /// The corners of the path of the last preview, for the soak run to verify.
    #[doc(hidden)]
    pub fn previewed_path(&self) -> impl Iterator<Item = V::Precise> {
        self.workspace.path.iter().map(|corner| corner.position)
    }
}

impl<V: Space> Deref for Hits<V> {
    type Target = [Hit<V>];

    fn deref(&self) -> &[Hit<V>] {
        &self.list
    }
}

impl<'a, V: Space> IntoIterator for &'a Hits<V> {
    type Item = &'a Hit<V>;
    type IntoIter = std::slice::Iter<'a, Hit<V>>;

    fn into_iter(self) -> Self::IntoIter {
        self.list.iter()
    }
}

/// The memory that moves reuse.
#[derive(Clone, Debug, Default)]
pub(crate) struct Workspace<V: Space> {
    /// The corners of the last move's path.
    pub path: Vec<Waypoint<V>>,
    /// All that has been looked at since this was last set.
    pub(super) seen: Bounds<V::Precise>,
    /// Empty between moves.
    pub(super) obstacles: Vec<Obstacle<'static, V>>,
    pub(super) blows: Vec<Blow<V>>,
    pub(super) sheaves: Bundled<V>,
    /// The triangles that a short move has made from the sheaves.
    pub(super) pieces: Vec<(ColliderId, Piece<'static, V>)>,
}
