//! Exploring a level on foot. Every move is made by the real mover, on a copy of the world.

mod falls;
mod flying;
mod jump;
mod pits;
mod roam;
mod walker;

use roam::Roam;
use walker::Walker;

use super::Leak;
use super::level::Level;
use crate::{Bounds, ColliderId, Mover, Result, Role, Space, World};

/// How a body gets about on foot.
///
/// A jump is a parabola, and always goes to its full height unless a ceiling stops it. In the air
/// the body steers freely, at up to the speed that covers `jump_distance`. A body that cannot jump
/// falls straight down.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gait<V> {
    /// Its steps, slopes and snapping. Its `up` must lie along an axis, and `whole_pixels` be off.
    pub mover: Mover<V>,
    /// How far a jump raises the body. Zero for no jump.
    pub jump_height: f32,
    /// How far a running jump carries it over level ground.
    pub jump_distance: f32,
}

impl<V> Gait<V> {
    /// Walking and falling, with no jump.
    pub const fn walking(mover: Mover<V>) -> Self {
        Self::jumping(mover, 0.0, 0.0)
    }

    /// Walking, falling, and a jump of this height and distance.
    pub const fn jumping(mover: Mover<V>, height: f32, distance: f32) -> Self {
        Self { mover, jump_height: height, jump_distance: distance }
    }
}

/// What [`World::explore`] found.
#[derive(Clone, Debug, PartialEq)]
pub struct Exploration<V> {
    /// Where the body can fall out of the level.
    pub leaks: Vec<Leak<V>>,
    /// Where it can be trapped.
    pub pits: Vec<Pit<V>>,
    /// The zones that would notice it, and that it never entered.
    pub unreached_zones: Vec<ColliderId>,
    /// All that the body covered where it started and wherever it stood.
    pub reached: Bounds<V>,
}

/// Ground that a body can get to, and from which it can neither get back nor go on.
#[derive(Clone, Debug, PartialEq)]
pub struct Pit<V> {
    /// Where the body's feet are after `moves`.
    pub position: V,
    /// All that the body covers while it stands in the pit.
    pub bounds: Bounds<V>,
    /// The zones that it can enter from there, such as lava or a ladder.
    pub zones: Vec<ColliderId>,
    /// Displacements that take the body from where it is into the pit, with the gait's mover.
    pub moves: Vec<V>,
}

impl<V: Space> World<V> {
    /// Finds where a body that walks, falls and jumps can fall out of the level, the pits that it
    /// cannot leave, and the zones that it cannot reach. Unlike [`find_leaks`](Self::find_leaks),
    /// this suits a level that is open to the sky. Other bodies are left out.
    ///
    /// Every leak is real: its moves have been made with the gait's mover. Pits and unreached zones
    /// are where the search found no way, and it may miss a jump that needs the last 5% of the
    /// height, or the last 5% of the distance and half the body's width. `progress` is told now
    /// and then how many places have been reached.
    ///
    /// ```
    /// use surefoot::{Collider2, Gait, Mover2, Shape2, World2};
    ///
    /// // A yard with walls 40 high.
    /// let yard = Shape2::polyline([[0.0, 0.0], [0.0, 40.0], [200.0, 40.0], [200.0, 0.0]])?;
    /// let mut world = World2::new();
    /// world.insert(Collider2::new(yard).scenery())?;
    /// let hero = world.insert(Collider2::rect(12.0, 16.0).feet_at([100.0, 40.0]))?;
    ///
    /// let jumping = |height| Gait::jumping(Mover2::platformer(), height, 60.0);
    /// assert_eq!(world.explore(hero, &jumping(36.0), |_| {})?.leaks.len(), 0);
    /// assert_eq!(world.explore(hero, &jumping(44.0), |_| {})?.leaks.len(), 2);
    /// # Ok::<(), surefoot::Error>(())
    /// ```
    pub fn explore(
        &self,
        body: ColliderId,
        gait: &Gait<V>,
        mut progress: impl FnMut(usize),
    ) -> Result<Exploration<V>> {
        let level = Level::new(self, body)?;
        let mut visit = |_| {};
        let mut walker = Walker::new(&level, gait, &mut progress, &mut visit)?;
        let roam = Roam::everywhere(&mut walker)?;
        let zones = level.meeting(Role::Zone).map(|(id, _)| id);
        Ok(Exploration {
            leaks: falls::leaks(&walker, &roam)?,
            pits: pits::find(&mut walker, &roam)?,
            unreached_zones: level.in_order(zones.filter(|zone| !roam.zones.contains(zone))),
            reached: level.covered(roam.stands.iter().map(|stand| stand.way.at)),
        })
    }
}

/// Tells `visit` of the positions that the body gets to, at most a width apart.
pub fn visit_all<V: Space>(
    level: &Level<V>,
    gait: &Gait<V>,
    progress: &mut dyn FnMut(usize),
    visit: &mut dyn FnMut(V::Precise),
) -> Result<()> {
    Roam::everywhere(&mut Walker::new(level, gait, progress, visit)?).map(drop)
}
