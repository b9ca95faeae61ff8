//! Checking a level: where a body can get out of it, and where it is not what it seems.
//!
//! The search for leaks is over the places where the body's centre can be. They are cut into cells
//! that are only as small as the level's edges make them, and flooded from the start. `walking`
//! explores with the mover instead.

mod cells;
mod disagreements;
mod flood;
mod level;
mod openings;
mod squares;
mod surfaces;
mod walking;

use cells::Cells;
pub use disagreements::{Disagreement, Disagreements};
use flood::{Flood, Goal};
use level::Level;
pub use walking::{Exploration, Gait, Pit};

use crate::math::{Bounds, Vector, larger};
use crate::{ColliderId, Error, Result, Space, World};

/// Places between reports of progress.
const REPORT: usize = 1 << 14;

fn too_fine() -> Error {
    Error::Invalid(
        "the body is too small for a level this large: check a larger body, or a part of the level",
    )
}

/// Refuses a region in which an `f32` cannot tell cells of side `unit` apart.
fn check_precision<P: Vector<Scalar = f64>>(region: &Bounds<P>, unit: f64) -> Result<()> {
    let extent = larger(region.size().max_element(), region.magnitude());
    if extent / unit > f64::from(1 << 21) { Err(too_fine()) } else { Ok(()) }
}

/// A way out of a level.
#[derive(Clone, Debug, PartialEq)]
pub struct Leak<V> {
    /// The middle of the opening or, if it is a large one, a point on its rim. On foot, it is
    /// where the body's feet are when nothing is left under it.
    pub position: V,
    /// Displacements that take the body from where it is to wholly outside the bounds of the
    /// scenery. They hit nothing, with any mover that does not snap to the ground. On foot,
    /// they are moves for the gait's own mover, and end below the scenery.
    pub moves: Vec<V>,
}

/// What [`World::find_leaks`] found.
#[derive(Clone, Debug, PartialEq)]
pub struct Openings<V> {
    /// Where the body can get out of the level.
    pub leaks: Vec<Leak<V>>,
    /// Roughly all that the body covered. If it is small, the body began shut in somewhere, such as
    /// a hollow pillar, and the rest of the level was not searched.
    pub reached: Bounds<V>,
}

/// # Checking a level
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
    /// let leaks = world.find_leaks(hero, |_| {})?.leaks;
    /// assert!(leaks.len() == 1 && leaks[0].position.distance([50.0, 0.0].into()) < 10.0);
    /// # Ok::<(), surefoot::Error>(())
    /// ```
    pub fn find_leaks(
        &self,
        body: ColliderId,
        mut progress: impl FnMut(usize),
    ) -> Result<Openings<V>> {
        let level = Level::new(self, body)?;
        let mut cells = Cells::new(&level)?;
        let flood = Flood::run(&level, &mut cells, Goal::EveryOpening, &mut progress)?;
        let reached = level.covered(flood.places.iter().map(|place| place.at.widen()));
        Ok(Openings { leaks: openings::leaks(&level, &flood)?, reached })
    }
}
