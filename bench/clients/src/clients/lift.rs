//! A platform that swings to and fro. Each machine moves its own copy, by its own clock.

use fastrand::Rng;
use surefoot::{Collider, ColliderId, Space, World};

use super::arena::{Arena, Dimension};

#[derive(Clone, Copy)]
pub struct Lift<V> {
    pub id: ColliderId,
    home: V,
    /// On its way out.
    velocity: V,
    /// The seconds from one end to the other.
    trip: f64,
}

impl<V: Dimension> Lift<V> {
    /// Puts one under a player's feet. It goes at up to 12 metres a second on each axis.
    pub fn under(feet: V, arena: &Arena<V>, world: &mut World<V>, random: &mut Rng) -> Self {
        let home = feet - V::UP * (0.15 * arena.metre);
        let mut velocity = V::from_fn(|_| (random.f32() * 24.0 - 12.0) * f32::from(random.bool()));
        velocity[1] = velocity[1].abs() * V::UP[1];
        let mut deck = Collider::new(arena.block(5.0, 0.2)).at(home).scenery();
        if random.u32(..4) == 0 {
            deck = deck.one_way(V::UP);
        }
        let (id, trip) = (world.insert(deck).unwrap(), 0.5 + 3.0 * random.f64());
        Self { id, home, velocity: velocity * arena.metre, trip }
    }
}

impl<V: Space> Lift<V> {
    /// It waits at home until time zero.
    pub fn position(&self, time: f64) -> V {
        let out = self.trip - (time.max(0.0) % (2.0 * self.trip) - self.trip).abs();
        self.home + self.velocity * out as f32
    }
}
