//! Movers with faults put into them, for the soak run's checkers to catch.

use surefoot::{ColliderId, Filter, Mover, Space, World};

use crate::run::{Legs, Plan, Surefoot};

/// The real mover, with its plans spoilt. It is given the world, the body and the wish.
pub struct Broken<V: Space>(pub fn(&mut Plan<V>, &World<V>, ColliderId, V));

impl<V: Space> Legs<V> for Broken<V> {
    fn plan(&mut self, world: &World<V>, body: ColliderId, wish: V, mover: &Mover<V>) -> Plan<V> {
        let mut plan = Surefoot::default().plan(world, body, wish, mover);
        self.0(&mut plan, world, body, wish);
        plan
    }
}

pub fn go_straight<V: Space>(plan: &mut Plan<V>, to: V) {
    plan.moved.position = to;
    plan.path.clear();
}

pub fn is_taken<V: Space>(world: &World<V>, body: ColliderId, at: V) -> bool {
    let there = world.shape(body).unwrap().clone().at(at);
    world.any_overlapping(&there, Filter::SOLIDS.except(body)).unwrap()
}
