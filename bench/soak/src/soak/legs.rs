//! The mover under test.

use surefoot::glam::DVec3;
use surefoot::{ColliderId, Hits3, Moved3, Mover3, Vec3, World3};

/// What a mover says that a move comes to.
pub struct Plan {
    pub moved: Moved3,
    /// The corners of the way there.
    pub path: Vec<DVec3>,
}

/// A way of moving a body. The tests have broken ones, to show that each fault is caught.
pub trait Legs {
    /// Works out a move without making it.
    fn plan(&mut self, world: &World3, body: ColliderId, wish: Vec3) -> Plan;

    /// Makes the move that was planned.
    fn make(&mut self, world: &mut World3, body: ColliderId, _wish: Vec3, plan: &Plan) {
        world.teleport(body, plan.moved.position).unwrap();
    }
}

/// The library's walker, with its usual settings.
#[derive(Default)]
pub struct Surefoot(Hits3);

impl Legs for Surefoot {
    fn plan(&mut self, world: &World3, body: ColliderId, wish: Vec3) -> Plan {
        let moved = world.preview_move(body, wish, &Mover3::walker(), &mut self.0);
        Plan { moved: moved.unwrap(), path: self.0.previewed_path().collect() }
    }

    fn make(&mut self, world: &mut World3, body: ColliderId, wish: Vec3, plan: &Plan) {
        let moved = world.move_and_slide(body, wish, &Mover3::walker());
        assert_eq!(moved.unwrap(), plan.moved, "a move differs from its preview");
    }
}
