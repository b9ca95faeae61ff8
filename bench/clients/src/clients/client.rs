//! A client: its own copy of the level, and a player who never stops running.

use fastrand::Rng;
use surefoot::{ColliderId, Mover, Pushes, Report, Space, World};

use super::arena::{Arena, Dimension, length};
use super::lift::Lift;
use super::{JUMP_HEIGHT, RUNNING_SPEED, TERMINAL_SPEED, TICK};

const GRAVITY: f32 = 20.0;
/// Positions are rounded to this many steps a metre for sending.
const STEPS_A_METRE: f32 = 256.0;

/// What the server tells a client.
pub enum Order<V> {
    GoTo { position: V, epoch: u32 },
    RunAt(f32),
}

pub struct Client<V: Space> {
    pub world: World<V>,
    pub body: ColliderId,
    /// In metres a second.
    pub speed: f32,
    pub heading: V,
    /// It turns only when it is blocked.
    pub is_racing: bool,
    pub is_blocked: bool,
    /// The ticks that it has spent on a lift.
    pub rides: u64,
    pub tick: u32,
    epoch: u32,
    random: Rng,
    /// The chances, each tick, of jumping and of turning.
    jumpiness: f32,
    restlessness: f32,
    climb: f32,
    is_grounded: bool,
    pushes: Pushes<V>,
}

impl<V: Dimension> Client<V> {
    pub fn new(world: World<V>, body: ColliderId, mut random: Rng) -> Self {
        Self {
            world,
            body,
            speed: RUNNING_SPEED,
            heading: V::ZERO,
            is_racing: false,
            is_blocked: false,
            rides: 0,
            tick: 0,
            epoch: 0,
            jumpiness: [0.0, 0.02, 1.0][random.usize(..3)],
            restlessness: [0.005, 0.025, 0.1][random.usize(..3)],
            random,
            climb: 0.0,
            is_grounded: false,
            pushes: Pushes::new(),
        }
    }

    pub fn position(&self) -> V {
        self.world.position(self.body).unwrap()
    }

    pub fn obey(&mut self, order: Order<V>) {
        match order {
            Order::GoTo { position, epoch } => {
                self.world.teleport(self.body, position).unwrap();
                (self.epoch, self.climb) = (epoch, 0.0);
            }
            Order::RunAt(speed) => self.speed = speed,
        }
    }

    /// Brings its copy of the lift to where the server's was at `time`.
    pub fn follow_lift(&mut self, lift: &Lift<V>, time: f64, mover: &Mover<V>) {
        let step = lift.position(time) - self.world.position(lift.id).unwrap();
        self.world.move_solid(lift.id, step, mover, &mut self.pushes).unwrap();
        self.rides += u64::from(!self.pushes.is_empty());
    }

    pub fn run(&mut self, arena: &Arena<V>) {
        let is_bored = self.random.f32() < self.restlessness;
        if if self.is_racing { self.is_blocked } else { is_bored } {
            self.heading = V::ZERO;
        }
        while self.heading == V::ZERO {
            // Keys give moves that run exactly along walls and seams.
            let by_keys = self.random.u32(..4) == 0;
            let any = arena.across(V::from_fn(|_| {
                let part = self.random.f32() * 2.0 - 1.0;
                if by_keys { part.round() } else { part }
            }));
            self.heading = any / length(any).max(1e-9);
        }
        if self.is_grounded && self.random.f32() < self.jumpiness {
            self.climb = (2.0 * GRAVITY * JUMP_HEIGHT).sqrt();
        }
        self.climb = (self.climb - GRAVITY * TICK as f32).max(-TERMINAL_SPEED);

        let up = arena.mover.up;
        let mover = Mover { drops_through: self.random.u32(..200) == 0, ..arena.mover };
        let wish = (self.heading * self.speed + up * self.climb) * (TICK as f32 * arena.metre);
        let moved = self.world.move_and_slide(self.body, wish, &mover).unwrap();
        (self.is_grounded, self.is_blocked) = (moved.grounded(), moved.hit_wall());
        self.climb = moved.clip(up * self.climb).dot(up);
        self.world.drain_events().for_each(drop);
        self.tick += 1;
    }

    pub fn report(&self, arena: &Arena<V>) -> Report<V> {
        let (exact, step) = (self.position(), arena.metre / STEPS_A_METRE);
        let position = V::from_fn(|axis| (exact[axis] / step).round() * step);
        Report { position, sequence: self.tick, epoch: self.epoch }
    }
}
