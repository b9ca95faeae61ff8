//! `threads/two`: batches of moves and of rays on two threads, against the same on one.

use std::rc::Rc;

use anyhow::{Result, ensure};
use glam::{Vec3, vec3};
use harness::{Contender, Line, Race, Random, Workload};
use rayon::{ThreadPool, ThreadPoolBuilder};
use surefoot::{Filter, Hit3, Moves3};

use crate::level::Level;
use crate::libraries::{OurWalkers, Walkers};
use crate::walk::{GRAVITY, TICK, WALK_SPEED};

const BODIES: usize = 4_000;
const FRAMES: usize = 4;
const RAYS: usize = 20_000;

#[derive(Clone, Copy, PartialEq)]
enum Job {
    Moves,
    Rays,
}

pub fn two(line: Line, level: &Rc<Level>) -> Result<()> {
    for (name, job) in [("moves", Job::Moves), ("rays", Job::Rays)] {
        let random = Random::new(12);
        let batches =
            Batches { level: level.clone(), job, random, strides: Vec::new(), rays: Vec::new() };
        Race::new(line.case(name), batches, |batches| Threads::new(batches, 2))?
            .peer("one thread", |batches| Threads::new(batches, 1))?
            .best_of(12)?;
    }
    Ok(())
}

struct Batches {
    level: Rc<Level>,
    job: Job,
    random: Random,
    strides: Vec<Vec3>,
    rays: Vec<(Vec3, Vec3)>,
}

impl Workload for Batches {
    type Answer = (Vec<Vec3>, Vec<Option<Hit3>>);
    const OPERATION: &'static str = "call";

    fn advance(&mut self) {
        let random = &mut self.random;
        let stride = |_| {
            let heading = random.direction2() * WALK_SPEED;
            vec3(heading.x, -GRAVITY * TICK, heading.y) * TICK
        };
        self.strides = (0..BODIES).map(stride).collect();
        let ray = |_| (random.pick(&self.level.spots.free), random.direction3() * 200.0);
        self.rays = (0..RAYS).map(ray).collect();
    }

    fn operations(&self) -> usize {
        if self.job == Job::Moves { BODIES * FRAMES } else { RAYS }
    }

    fn check(&self, ours: &Self::Answer, theirs: &Self::Answer) -> Result<()> {
        ensure!(ours == theirs, "two threads give other bits than one");
        Ok(())
    }
}

struct Threads {
    pool: ThreadPool,
    walkers: OurWalkers,
    moves: Moves3,
    hits: Vec<Option<Hit3>>,
}

impl Threads {
    fn new(batches: &Batches, threads: usize) -> Result<Self> {
        let mut walkers = OurWalkers::new(&batches.level, BODIES)?;
        for (body, &spot) in batches.level.spots.standing.iter().take(BODIES).enumerate() {
            walkers.teleport(body, spot)?;
            walkers.walk(body, Vec3::NEG_Y * 0.1 / TICK)?;
        }
        let pool = ThreadPoolBuilder::new().num_threads(threads).build()?;
        Ok(Self { pool, walkers, moves: Moves3::new(), hits: Vec::new() })
    }
}

impl Contender<Batches> for Threads {
    fn run(&mut self, Batches { job, strides, rays, .. }: &Batches) -> Result<()> {
        let Self { pool, walkers: OurWalkers { world, bodies, mover }, moves, hits } = self;
        match job {
            // The pool is entered for each batch, as a game's own thread has to.
            Job::Moves => (0..FRAMES)
                .try_for_each(|_| pool.install(|| world.move_all(bodies, strides, mover, moves)))?,
            Job::Rays => pool.install(|| world.cast_rays(rays, |_| Filter::SCENERY, hits))?,
        }
        Ok(())
    }

    fn answer(&self, _: &Batches) -> <Batches as Workload>::Answer {
        (self.moves.iter().map(|moved| moved.position).collect(), self.hits.clone())
    }
}
