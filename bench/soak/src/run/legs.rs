//! The mover under test.

use surefoot::{ColliderId, Hits, Moved, Mover, Space, World};

/// What a mover says that a move comes to.
pub struct Plan<V: Space> {
    pub moved: Moved<V>,
    /// The corners of the way there.
    pub path: Vec<V::Precise>,
}

/// A way of moving a body. The tests have broken ones, to show that each fault is caught.
pub trait Legs<V: Space> {
    /// Works out a move without making it.
    fn plan(&mut self, world: &World<V>, body: ColliderId, wish: V, mover: &Mover<V>) -> Plan<V>;

    /// Makes the move that was planned.
    fn make(&mut self, world: &mut World<V>, body: ColliderId, _: V, _: &Mover<V>, plan: &Plan<V>) {
        world.teleport(body, plan.moved.position).unwrap();
    }
}

/// The library's mover.
#[derive(Default)]
pub struct Surefoot<V: Space>(Hits<V>);

impl<V: Space> Legs<V> for Surefoot<V> {
    fn plan(&mut self, world: &World<V>, body: ColliderId, wish: V, mover: &Mover<V>) -> Plan<V> {
        let moved = world.preview_move(body, wish, mover, &mut self.0);
        Plan { moved: moved.unwrap(), path: self.0.previewed_path().collect() }
    }

    fn make(
        &mut self,
        world: &mut World<V>,
        body: ColliderId,
        wish: V,
        mover: &Mover<V>,
        plan: &Plan<V>,
    ) {
        let moved = world.move_and_slide(body, wish, mover);
        assert_eq!(moved.unwrap(), plan.moved, "a move differs from its preview");
    }
}
