//! `snapshot/save-and-restore`: saving and restoring 1,000 bodies, against moving each of them once.

use anyhow::{Result, ensure};
use glam::{Vec2, vec2};
use harness::{Contender, Line, Race, Random, Workload};
use surefoot::{Collider2, ColliderId, Mover2, Snapshot2, World2};

const BODIES: usize = 1_000;
const PLATFORMS_THAT_MOVE: usize = 20;
const TICKS: usize = 20;

pub fn save_and_restore(line: Line) -> Result<()> {
    for (name, platforms) in [("1k solids", 1_000), ("1m solids", 1_000_000)] {
        let level = Level { platforms, random: Random::new(13), strides: Vec::new() };
        Race::new(line.case(name), level, |level| Game::new(level, true))?
            .peer("moving them", |level| Game::new(level, false))?
            .best_of(20)?;
    }
    Ok(())
}

/// Rows of platforms, with a body on each of the first thousand.
struct Level {
    platforms: usize,
    random: Random,
    strides: Vec<Vec2>,
}

impl Workload for Level {
    type Answer = Vec<Vec2>;
    const OPERATION: &'static str = "tick";

    fn advance(&mut self) {
        self.strides = (0..BODIES).map(|_| vec2(self.random.float(-0.1..0.1), 0.25)).collect();
    }

    fn operations(&self) -> usize {
        TICKS
    }

    fn check(&self, ours: &Vec<Vec2>, theirs: &Vec<Vec2>) -> Result<()> {
        ensure!(ours == theirs, "the world that was restored has gone another way");
        Ok(())
    }
}

struct Game {
    world: World2,
    bodies: Vec<ColliderId>,
    platforms: Vec<ColliderId>,
    /// Two in turn, for the one that saves and restores.
    snapshots: Option<[Snapshot2; 2]>,
}

impl Game {
    fn new(level: &Level, is_saving: bool) -> Result<Self> {
        let mut world = World2::new();
        let place = |index: usize| vec2((index % 100) as f32 * 80.0, (index / 100) as f32 * 60.0);
        let platform = |index| world.insert(Collider2::rect(64.0, 8.0).at(place(index)).scenery());
        let mut platforms: Vec<_> = (0..level.platforms).map(platform).collect::<Result<_, _>>()?;
        platforms.truncate(PLATFORMS_THAT_MOVE);
        let body = |index| {
            let feet = place(index) - vec2(0.0, 4.0);
            world.insert(Collider2::rect(12.0, 16.0).feet_at(feet).layers(2).mask(1))
        };
        let bodies = (0..BODIES).map(body).collect::<Result<_, _>>()?;
        let snapshots = is_saving.then(|| [world.snapshot(), world.snapshot()]);
        Ok(Self { world, bodies, platforms, snapshots })
    }

    fn play(&mut self, level: &Level) -> Result<()> {
        for _ in 0..TICKS {
            for (&body, &stride) in self.bodies.iter().zip(&level.strides) {
                self.world.move_and_slide(body, stride, &Mover2::platformer())?;
            }
        }
        Ok(())
    }
}

impl Contender<Level> for Game {
    fn prepare(&mut self, level: &Level) {
        if self.snapshots.is_some() {
            self.play(level).expect("the moves are finite");
        }
    }

    fn run(&mut self, level: &Level) -> Result<()> {
        let Some(snapshots) = &mut self.snapshots else { return self.play(level) };
        for tick in 0..TICKS {
            self.world.save(&mut snapshots[tick % 2]);
            for &platform in &self.platforms {
                self.world.teleport(platform, self.world.position(platform)? + Vec2::X)?;
            }
            self.world.restore(&snapshots[tick % 2]);
        }
        Ok(())
    }

    fn answer(&self, _: &Level) -> Vec<Vec2> {
        let all = self.bodies.iter().chain(&self.platforms);
        all.map(|&id| self.world.position(id).expect("nothing is removed")).collect()
    }
}
