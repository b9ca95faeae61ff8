//! Finding where a body can get out of a level.
//!
//! The search is over the places where the body's centre can be. They are cut into cells that are
//! only as small as the level's edges make them, and flooded from the start.

mod cells;
mod flood;
mod level;
mod openings;

use cells::Cells;
use flood::{Flood, Goal};
use level::Level;

use crate::{ColliderId, Result, Space, World};

/// A way out of a level.
#[derive(Clone, Debug, PartialEq)]
pub struct Leak<V> {
    /// The middle of the opening or, if it is a large one, a point on its rim.
    pub position: V,
    /// Displacements that take the body from where it is to wholly outside the bounds of the
    /// scenery. They hit nothing, with any mover that does not snap to the ground.
    pub moves: Vec<V>,
}

/// # Finding leaks
impl<V: Space> World<V> {
    /// Finds each opening by which a body can get wholly outside the bounds of the scenery that
    /// blocks it, if it may go anywhere that it fits. Other bodies are left out.
    ///
    /// Every leak is real. An opening 25% wider than the body is found at any angle, and a tighter
    /// one may be missed. A level can take seconds, so `progress` is told now and then how many
    /// places have been reached.
    ///
    /// ```
    /// use surefoot::{Collider2, Shape2, World2};
    ///
    /// let walls = [[60.0, 0.0], [100.0, 0.0], [100.0, 80.0], [0.0, 80.0], [0.0, 0.0], [40.0, 0.0]];
    /// let mut world = World2::new();
    /// world.insert(Collider2::new(Shape2::polyline(walls)?).scenery())?;
    /// let hero = world.insert(Collider2::rect(12.0, 16.0).feet_at([20.0, 80.0]))?;
    ///
    /// let leaks = world.find_leaks(hero, |_| {})?;
    /// assert!(leaks.len() == 1 && leaks[0].position.distance([50.0, 0.0].into()) < 10.0);
    /// # Ok::<(), surefoot::Error>(())
    /// ```
    pub fn find_leaks(
        &self,
        body: ColliderId,
        mut progress: impl FnMut(usize),
    ) -> Result<Vec<Leak<V>>> {
        let level = Level::new(self, body)?;
        let mut cells = Cells::new(&level)?;
        // Most levels are sealed, and so need no look for the open air from every place.
        if Flood::run(&level, &mut cells, Goal::AnyWayOut, &mut progress)?.exits.is_empty() {
            return Ok(Vec::new());
        }
        let flood = Flood::run(&level, &mut cells, Goal::EveryOpening, &mut progress)?;
        openings::leaks(&level, &flood)
    }
}
