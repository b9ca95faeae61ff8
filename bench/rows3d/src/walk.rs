//! `move3/`: capsules that wander a level.

use std::rc::Rc;

use anyhow::Result;
use glam::{Vec2, Vec3, Vec3Swizzles, vec3};
use harness::{Contender, Journeys, Leeway, Line, Race, Random, Tally, Workload};
use parry3d::bounding_volume::{Aabb, BoundingVolume};

use crate::level::{Capsule, Level};
use crate::libraries::{JoltWalkers, OurWalkers, RapierWalkers, Walkers};

pub const TICK: f32 = 1.0 / 60.0;
pub const WALK_SPEED: f32 = 5.0;
pub const GRAVITY: f32 = 9.81;
pub const STEP: f32 = 0.35;
pub const SNAP: f32 = 0.3;
pub const MAX_SLOPE_DEGREES: f32 = 45.0;
const BODIES: usize = 1_000;
/// The mean distance that a body tries to go before it picks a new heading.
const LEG: f32 = 5.0;
/// Further than it is from a standing spot down to the floor.
const SETTLE: f32 = 0.05;
/// A body that overlaps the level by more than this has gone astray.
const DEEPEST: f32 = 0.01;

struct Pace {
    speed: f32,
    /// The length of the first run, after which positions are compared: a few metres' worth.
    first_frames: usize,
    frames: usize,
    /// By how much surefoot's share of moves on the ground may exceed a peer's.
    more_grounded: f64,
}

impl Pace {
    fn leeway(&self, level: &Level) -> Leeway {
        // On a slope the peers lose up to half their speed, and surefoot none. The generated
        // levels are mostly flat, but a file may be all hills.
        let (lag, covered) = if level.generated { (0.25, 0.1) } else { (0.5, 0.2) };
        Leeway {
            distance: lag * self.speed * TICK * self.first_frames as f32,
            same_way: 0.9,
            covered,
            grounded: -0.1..=self.more_grounded,
            peer_astray: 0.01,
        }
    }
}

pub fn walk(line: Line, level: &Rc<Level>) -> Result<()> {
    race(line, level, Pace { speed: WALK_SPEED, first_frames: 40, frames: 8, more_grounded: 0.1 })
}

pub fn fast(line: Line, level: &Rc<Level>) -> Result<()> {
    // At this speed the peers fly off every crest, where surefoot follows the ground down.
    race(line, level, Pace { speed: 120.0, first_frames: 1, frames: 4, more_grounded: 1.0 })
}

fn race(line: Line, level: &Rc<Level>, pace: Pace) -> Result<()> {
    Race::new(line, Wander::new(level, pace), Wandering::<OurWalkers>::new)?
        .peer("Jolt", Wandering::<JoltWalkers>::new)?
        .peer("rapier3d", Wandering::<RapierWalkers>::new)?
        .best_of(6)
}

struct Wander {
    level: Rc<Level>,
    /// A body that leaves these goes back to its start.
    bounds: Aabb,
    pace: Pace,
    headings: Vec<Vec2>,
    /// Each body's velocity over the ground, frame by frame.
    velocities: Vec<Vec2>,
    runs: usize,
    random: Random,
}

impl Wander {
    fn new(level: &Rc<Level>, pace: Pace) -> Self {
        let mut random = Random::new(11);
        Self {
            level: level.clone(),
            bounds: Aabb::from_points(level.mesh.vertices.iter().copied())
                .loosened(Capsule::BODY.height),
            pace,
            headings: (0..BODIES).map(|_| random.direction2()).collect(),
            velocities: Vec::new(),
            runs: 0,
            random,
        }
    }

    fn start(&self, body: usize) -> Vec3 {
        self.level.spots.standing[body]
    }
}

impl Workload for Wander {
    type Answer = Journeys;
    const OPERATION: &'static str = "move";

    fn advance(&mut self) {
        self.runs += 1;
        self.velocities.clear();
        for _ in 0..if self.runs == 1 { self.pace.first_frames } else { self.pace.frames } {
            for heading in &mut self.headings {
                if self.random.chance(self.pace.speed * TICK / LEG) {
                    *heading = self.random.direction2();
                }
                self.velocities.push(*heading * self.pace.speed);
            }
        }
    }

    fn operations(&self) -> usize {
        self.velocities.len()
    }

    fn check(&self, ours: &Journeys, theirs: &Journeys) -> Result<()> {
        self.pace.leeway(&self.level).check(ours, theirs, self.runs == 1)
    }
}

struct Body {
    centre: Vec3,
    fall_speed: f32,
    grounded: bool,
    left_level: bool,
}

impl Body {
    /// Puts a body at a standing spot and presses it down. The libraries keep different gaps, so
    /// without that some would begin on the ground and others in the air.
    fn spawn(library: &mut impl Walkers, index: usize, spot: Vec3) -> Result<Self> {
        library.teleport(index, spot)?;
        let (centre, grounded) = library.walk(index, Vec3::NEG_Y * SETTLE / TICK)?;
        Ok(Self { centre, fall_speed: 0.0, grounded, left_level: false })
    }
}

struct Wandering<W> {
    library: W,
    bodies: Vec<Body>,
    tally: Tally,
}

impl<W: Walkers> Wandering<W> {
    fn new(wander: &Wander) -> Result<Self> {
        let mut library = W::new(&wander.level, BODIES)?;
        let spawn = |index| Body::spawn(&mut library, index, wander.start(index));
        let bodies = (0..BODIES).map(spawn).collect::<Result<_>>()?;
        Ok(Self { library, bodies, tally: Tally::default() })
    }
}

impl<W: Walkers> Contender<Wander> for Wandering<W> {
    fn run(&mut self, wander: &Wander) -> Result<()> {
        let mut tally = Tally::default();
        for velocities in wander.velocities.chunks(BODIES) {
            for (index, (body, velocity)) in self.bodies.iter_mut().zip(velocities).enumerate() {
                if W::GRAVITY_WHILE_GROUNDED || !body.grounded {
                    body.fall_speed += GRAVITY * TICK;
                }
                let (centre, grounded) =
                    self.library.walk(index, vec3(velocity.x, -body.fall_speed, velocity.y))?;
                tally.add((centre - body.centre).xz(), grounded);
                (body.centre, body.grounded) = (centre, grounded);
                if grounded {
                    body.fall_speed = 0.0;
                }
                if !wander.bounds.contains_local_point(centre) {
                    *body = Body::spawn(&mut self.library, index, wander.start(index))?;
                    body.left_level = true;
                }
            }
        }
        self.tally = tally;
        Ok(())
    }

    fn answer(&self, wander: &Wander) -> Journeys {
        let level = &wander.level;
        let is_astray = |body: &&Body| {
            (level.generated && body.left_level)
                || level.referee.gap(Capsule::BODY, body.centre) < -DEEPEST
        };
        Journeys {
            positions: self.bodies.iter().map(|body| body.centre.xz()).collect(),
            tally: self.tally,
            astray: self.bodies.iter().filter(is_astray).count(),
        }
    }
}
