//! The game that `move2/tiles` and `move2/slopes` play: run, jump, and turn round at walls.

use anyhow::Result;
use glam::{Vec2, vec2};
use harness::{Contender, Journeys, Leeway, Random, Tally, Workload};
use rapier2d::prelude::{Cuboid, Pose};

use super::TICK;
use super::level::{Level, SIDE};
use super::rapier::level_scene;
use crate::rapier_scene::RapierScene;

pub const BODY: Vec2 = vec2(0.75, 0.875);
pub const MAX_SLOPE_DEGREES: f32 = 50.0;
const BODIES: usize = 1_000;
const FRAMES: usize = 60;
const GRAVITY: f32 = 50.0;
const JUMP_SPEED: f32 = 21.0;
/// The chance each frame that a body jumps if it can.
const JUMP_CHANCE: f32 = 0.02;
const ON_BLOCKS: Leeway =
    Leeway { distance: 0.5, same_way: 0.9, covered: 0.05, grounded: -0.1..=0.1, peer_astray: 0.01 };
/// Rapier loses speed on a slope, and surefoot does not. It also catches on the tips of slope
/// tiles, which turns about a fifth of its bodies round each second.
const ON_HILLS: Leeway = Leeway { distance: 1.0, same_way: 0.65, ..ON_BLOCKS };

#[derive(Clone, Copy)]
pub struct Runner {
    pub position: Vec2,
    velocity: Vec2,
    grounded: bool,
}

pub struct Platformer {
    pub level: Level,
    /// How far a body is pulled down to stay on the ground.
    pub snap: Option<f32>,
    pub runners: Vec<Runner>,
    /// Whether each body wants to jump, frame by frame.
    jumps: Vec<bool>,
    runs: usize,
    leeway: Leeway,
    referee: RapierScene,
    random: Random,
}

impl Platformer {
    pub fn on_blocks() -> Self {
        Self::new(Level::blocks(), None, ON_BLOCKS)
    }

    pub fn on_hills() -> Self {
        Self::new(Level::hills(), Some(0.25), ON_HILLS)
    }

    fn new(level: Level, snap: Option<f32>, leeway: Leeway) -> Self {
        let mut random = Random::new(5);
        let runners = (0..BODIES)
            .map(|_| Runner {
                position: level.spawns[random.index(level.spawns.len())] - vec2(0.0, BODY.y),
                velocity: vec2(random.float(5.0..10.0).copysign(random.float(-1.0..1.0)), 0.0),
                grounded: false,
            })
            .collect();
        Self {
            referee: level_scene(&level),
            level,
            snap,
            runners,
            jumps: Vec::new(),
            runs: 0,
            leeway,
            random,
        }
    }

    fn is_astray(&self, position: Vec2) -> bool {
        let core = Cuboid::new(BODY / 2.0 - 0.01);
        position.min_element() < 0.0
            || position.max_element() > SIDE as f32
            || self
                .referee
                .queries()
                .intersect_shape(Pose::from_translation(position), &core)
                .next()
                .is_some()
    }
}

impl Workload for Platformer {
    type Answer = Journeys;
    const OPERATION: &'static str = "move";

    fn advance(&mut self) {
        self.runs += 1;
        self.jumps = (0..FRAMES * BODIES).map(|_| self.random.chance(JUMP_CHANCE)).collect();
    }

    fn operations(&self) -> usize {
        FRAMES * BODIES
    }

    fn check(&self, ours: &Journeys, theirs: &Journeys) -> Result<()> {
        self.leeway.check(ours, theirs, self.runs == 1)
    }
}

pub struct Outcome {
    pub position: Vec2,
    pub grounded: bool,
    pub hit_wall: bool,
    pub hit_ceiling: bool,
}

/// One library's mover in the level.
pub trait Runners: Sized {
    /// Whether a body on the ground is still pushed into it.
    const GRAVITY_WHILE_GROUNDED: bool;

    fn new(game: &Platformer) -> Result<Self>;
    fn move_body(&mut self, body: usize, from: Vec2, displacement: Vec2) -> Result<Outcome>;
}

pub struct Playing<R> {
    library: R,
    runners: Vec<Runner>,
    tally: Tally,
}

impl<R: Runners> Playing<R> {
    pub fn new(game: &Platformer) -> Result<Self> {
        Ok(Self { library: R::new(game)?, runners: game.runners.clone(), tally: Tally::default() })
    }
}

impl<R: Runners> Contender<Platformer> for Playing<R> {
    fn run(&mut self, game: &Platformer) -> Result<()> {
        let mut tally = Tally::default();
        for jumps in game.jumps.chunks(BODIES) {
            for (body, (runner, &jump)) in self.runners.iter_mut().zip(jumps).enumerate() {
                if jump & runner.grounded {
                    runner.velocity.y = -JUMP_SPEED;
                } else if R::GRAVITY_WHILE_GROUNDED || !runner.grounded {
                    runner.velocity.y += GRAVITY * TICK;
                }
                let outcome =
                    self.library.move_body(body, runner.position, runner.velocity * TICK)?;
                let rising = runner.velocity.y < 0.0;
                runner.grounded = outcome.grounded & !rising;
                if runner.grounded | (outcome.hit_ceiling & rising) {
                    runner.velocity.y = 0.0;
                }
                if outcome.hit_wall {
                    runner.velocity.x = -runner.velocity.x;
                }
                tally.add((outcome.position - runner.position).with_y(0.0), runner.grounded);
                runner.position = outcome.position;
            }
        }
        self.tally = tally;
        Ok(())
    }

    fn answer(&self, game: &Platformer) -> Journeys {
        Journeys {
            positions: self.runners.iter().map(|runner| runner.position).collect(),
            tally: self.tally,
            astray: self.runners.iter().filter(|runner| game.is_astray(runner.position)).count(),
        }
    }
}
