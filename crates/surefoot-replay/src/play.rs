//! What the 2D and the 3D scene both do on each tick.

use std::collections::BTreeSet;

use surefoot::{
    Collider, ColliderId, Filter, Hits, Mover, Pairs, Pushes, Result, Rotation, Space, World,
};

use crate::tape::Tape;

struct Walker<V> {
    id: ColliderId,
    mover: Mover<V>,
    home: V,
    velocity: V,
}

pub struct Game<V: Space> {
    pub world: World<V>,
    /// The height of a body, which sets all speeds.
    unit: f32,
    walkers: Vec<Walker<V>>,
    /// What the bodies must each meet for the scene to prove anything, and have not met yet.
    unmet: BTreeSet<u64>,
}

impl<V: Space> Game<V> {
    pub fn new(unit: f32) -> Self {
        Self { world: World::new(), unit, walkers: Vec::new(), unmet: BTreeSet::new() }
    }

    /// Adds scenery or a zone, which some body must meet.
    pub fn add(&mut self, collider: Collider<V>) -> Result<ColliderId> {
        let key = self.world.len() as u64;
        self.unmet.insert(key);
        self.world.insert(collider.key(key))
    }

    pub fn add_walker(&mut self, collider: Collider<V>, home: V, mover: Mover<V>) -> Result<()> {
        let id = self.world.insert(collider.at(home).key(self.world.len() as u64))?;
        self.walkers.push(Walker { id, mover, home, velocity: V::ZERO });
        Ok(())
    }

    pub fn move_platform(
        &mut self,
        tape: &mut Tape,
        id: ColliderId,
        (displacement, turn): (V, Rotation<V>),
    ) -> Result<()> {
        let mut pushes = Pushes::new();
        let mover = &self.walkers[0].mover;
        self.world.move_and_turn_solid(id, displacement, turn, mover, &mut pushes)?;
        for push in pushes.iter() {
            tape.key(push.key);
            tape.vector(push.displacement);
            tape.number(push.is_riding);
            tape.key(push.crush.and_then(|crush| crush.against.key));
        }
        Ok(())
    }

    pub fn tick(&mut self, tape: &mut Tape, tick: usize) -> Result<()> {
        for index in 0..self.walkers.len() {
            self.walk(tape, index, tick + index * 7)?;
        }
        self.look_round(tape, self.walkers[tick % self.walkers.len()].id)?;
        tape.end_tick(&mut self.world);
        Ok(())
    }

    fn walk(&mut self, tape: &mut Tape, index: usize, phase: usize) -> Result<()> {
        let (walker, mut hits) = (&mut self.walkers[index], Hits::new());
        if phase.is_multiple_of(150) {
            self.world.teleport(walker.id, walker.home)?;
        }
        if phase.is_multiple_of(25) {
            walker.velocity = tape.draw_vector::<V>() * (0.25 * self.unit);
        }
        walker.velocity -= V::UP * (0.03 * self.unit);
        let moved =
            self.world.move_with_hits(walker.id, walker.velocity, &walker.mover, &mut hits)?;
        walker.velocity[1] = moved.clip(walker.velocity)[1];
        tape.moved(&moved);
        tape.hits(hits.iter());
        let zones = self.world.zones_of(walker.id)?;
        for id in hits.iter().map(|hit| hit.target.id).chain(zones) {
            self.unmet.remove(&self.world.key(id)?.unwrap_or(u64::MAX));
        }
        Ok(())
    }

    fn look_round(&self, tape: &mut Tape, id: ColliderId) -> Result<()> {
        let (world, filter) = (&self.world, Filter::SOLIDS.except(id));
        let (from, reach) = (world.position(id)?, tape.draw_vector::<V>() * (8.0 * self.unit));
        let shape = world.shape(id)?.clone().at(from);
        let (mut hits, mut targets, mut pairs) = (Vec::new(), Vec::new(), Pairs::new());
        world.cast_ray_all(from, reach, filter, &mut hits)?;
        tape.hits(&hits);
        tape.hits(&world.cast_shape(&shape, reach, filter)?);
        if let Some(nearest) = world.nearest(&shape, self.unit, filter)? {
            tape.target(nearest.target);
            tape.float(nearest.distance);
            tape.vector(nearest.point);
        }
        world.overlapping(&shape.shape.at(from + reach * 0.1), Filter::ALL, &mut targets)?;
        targets.into_iter().for_each(|target| tape.target(target));
        world.pairs(&mut pairs);
        for pair in pairs.iter() {
            tape.key(world.key(pair.a)?);
            tape.key(world.key(pair.b)?);
        }
        Ok(())
    }

    pub fn finish(self) {
        assert!(self.unmet.is_empty(), "no body met the colliders with keys {:?}", self.unmet);
    }
}
