//! Moving platforms with riders. No peer carries riders without a physics step, so this only reports.

use anyhow::{Result, ensure};
use glam::{Vec2, vec2};
use harness::{Contender, Line, Race, Random, Workload};
use surefoot::{Collider2, ColliderId, Mover2, Pushes2, Rotation2, World2};

const PLATFORMS: usize = 1_000;
const ACROSS: usize = 40;
const SPACING: f32 = 160.0;
/// The ticks in a run. Platforms go back the way they came in the next.
const TICKS: usize = 16;
const MOVER: Mover2 = Mover2::platformer();

struct Fairground {
    /// Each platform's displacement in a tick.
    velocities: Vec<Vec2>,
    /// Every platform's turn in a tick, in degrees.
    spin: f32,
}

impl Workload for Fairground {
    /// Riders carried.
    type Answer = usize;
    const OPERATION: &'static str = "platform";

    fn advance(&mut self) {
        self.velocities.iter_mut().for_each(|velocity| *velocity = -*velocity);
        self.spin = -self.spin;
    }

    fn operations(&self) -> usize {
        PLATFORMS * TICKS
    }

    fn check(&self, ours: &usize, theirs: &usize) -> Result<()> {
        ensure!(ours == theirs, "{ours} rides and {theirs}");
        Ok(())
    }
}

struct Ours {
    world: World2,
    platforms: Vec<ColliderId>,
    pushes: Pushes2,
    riders: usize,
    rides: usize,
}

impl Ours {
    fn new(riders: usize) -> Result<Self> {
        let (mut world, mut platforms) = (World2::new(), Vec::new());
        for index in 0..PLATFORMS {
            let at = vec2((index % ACROSS) as f32, (index / ACROSS) as f32) * SPACING;
            platforms.push(world.insert(Collider2::rect(64.0, 8.0).at(at).scenery())?);
            for place in 0..riders {
                let feet = at + vec2(32.0 * place as f32 - 16.0, -4.0);
                world.insert(Collider2::rect(12.0, 16.0).feet_at(feet))?;
            }
        }
        Ok(Self { world, platforms, pushes: Pushes2::new(), riders, rides: 0 })
    }
}

impl Contender<Fairground> for Ours {
    fn run(&mut self, fairground: &Fairground) -> Result<()> {
        let turn = Rotation2::from_degrees(fairground.spin);
        self.rides = 0;
        for _ in 0..TICKS {
            for (&id, &velocity) in self.platforms.iter().zip(&fairground.velocities) {
                self.world.move_and_turn_solid(id, velocity, turn, &MOVER, &mut self.pushes)?;
                self.rides += self.pushes.iter().filter(|push| push.is_riding).count();
            }
        }
        let expected = self.riders * fairground.operations();
        ensure!(self.rides == expected, "{} rides, not {expected}", self.rides);
        Ok(())
    }

    fn answer(&self, _: &Fairground) -> usize {
        self.rides
    }
}

pub fn report(line: Line) -> Result<()> {
    for (name, riders, spin) in [("empty", 0, 0.0), ("2 riders", 2, 0.0), ("2, turning", 2, 0.5)] {
        let mut random = Random::new(9);
        let velocities = (0..PLATFORMS).map(|_| random.direction2() * 2.0).collect();
        let ours = |_: &Fairground| Ours::new(riders);
        Race::new(line.case(name), Fairground { velocities, spin }, ours)?.best_of(10)?;
    }
    Ok(())
}
