//! The game that `move2/crowd` plays: wander a walled yard, seen from above, and jostle.

use anyhow::Result;
use glam::{Vec2, vec2};
use harness::{Contender, Journeys, Leeway, Random, Tally, Workload};

use super::TICK;
use super::rapier::crowd_scene;

/// The side of a box, and the diameter of a circle.
pub const WIDTH: f32 = 1.0;
const BODIES: usize = 5_000;
/// Bodies start one to a cell, in a grid with this many cells a side.
const CELLS: usize = 100;
const CELL: f32 = 1.5;
const SIDE: f32 = CELLS as f32 * CELL;
const FRAMES: usize = 20;
/// The chance each frame that a body picks a new heading.
const TURN_CHANCE: f32 = 1.0 / 60.0;
const LEEWAY: Leeway = Leeway {
    distance: 0.25,
    same_way: 0.95,
    covered: 0.05,
    grounded: 0.0..=0.0,
    peer_astray: 0.01,
};

/// Centres and sizes.
pub const WALLS: [(Vec2, Vec2); 4] = [
    (vec2(-0.5, SIDE / 2.0), vec2(1.0, SIDE)),
    (vec2(SIDE + 0.5, SIDE / 2.0), vec2(1.0, SIDE)),
    (vec2(SIDE / 2.0, -0.5), vec2(SIDE, 1.0)),
    (vec2(SIDE / 2.0, SIDE + 0.5), vec2(SIDE, 1.0)),
];

/// Half of the bodies are circles, and the others boxes.
pub fn is_round(body: usize) -> bool {
    body.is_multiple_of(2)
}

pub struct Crowd {
    pub starts: Vec<Vec2>,
    headings: Vec<Vec2>,
    /// Each body's displacement, frame by frame.
    displacements: Vec<Vec2>,
    runs: usize,
    random: Random,
}

fn heading(random: &mut Random) -> Vec2 {
    random.direction2() * random.float(2.0..6.0) * TICK
}

impl Crowd {
    pub fn new() -> Self {
        let mut random = Random::new(6);
        let mut cells: Vec<_> = (0..CELLS * CELLS).collect();
        random.shuffle(&mut cells);
        let starts = cells[..BODIES]
            .iter()
            .map(|cell| vec2((cell % CELLS) as f32, (cell / CELLS) as f32))
            .map(|cell| (cell + 0.5) * CELL + random.vec2(-0.2..0.2))
            .collect();
        let headings = (0..BODIES).map(|_| heading(&mut random)).collect();
        Self { starts, headings, displacements: Vec::new(), runs: 0, random }
    }
}

impl Workload for Crowd {
    type Answer = Journeys;
    const OPERATION: &'static str = "move";

    fn advance(&mut self) {
        self.runs += 1;
        self.displacements.clear();
        for _ in 0..FRAMES {
            for current in &mut self.headings {
                if self.random.chance(TURN_CHANCE) {
                    *current = heading(&mut self.random);
                }
            }
            self.displacements.extend(&self.headings);
        }
    }

    fn operations(&self) -> usize {
        FRAMES * BODIES
    }

    fn check(&self, ours: &Journeys, theirs: &Journeys) -> Result<()> {
        LEEWAY.check(ours, theirs, self.runs == 1)
    }
}

/// One library's mover in the yard.
pub trait Jostlers: Sized {
    fn new(crowd: &Crowd) -> Result<Self>;
    /// Returns the new position, where the next body to move must find this one.
    fn move_body(&mut self, body: usize, displacement: Vec2) -> Result<Vec2>;
    fn end_frame(&mut self) {}
}

pub struct Jostling<J> {
    library: J,
    positions: Vec<Vec2>,
    tally: Tally,
}

impl<J: Jostlers> Jostling<J> {
    pub fn new(crowd: &Crowd) -> Result<Self> {
        Ok(Self {
            library: J::new(crowd)?,
            positions: crowd.starts.clone(),
            tally: Tally::default(),
        })
    }
}

impl<J: Jostlers> Contender<Crowd> for Jostling<J> {
    fn run(&mut self, crowd: &Crowd) -> Result<()> {
        let mut tally = Tally::default();
        for displacements in crowd.displacements.chunks(BODIES) {
            for (body, (position, &displacement)) in
                self.positions.iter_mut().zip(displacements).enumerate()
            {
                let reached = self.library.move_body(body, displacement)?;
                tally.add(reached - *position, false);
                *position = reached;
            }
            self.library.end_frame();
        }
        self.tally = tally;
        Ok(())
    }

    fn answer(&self, _: &Crowd) -> Journeys {
        let cores = crowd_scene(&self.positions, WIDTH - 0.02);
        let queries = cores.queries();
        let astray =
            cores.handles[..BODIES].iter().map(|&handle| &cores.colliders[handle]).filter(|body| {
                let position = body.translation();
                position.min_element() < 0.0
                    || position.max_element() > SIDE
                    || queries.intersect_shape(*body.position(), body.shape()).count() > 1
            });
        Journeys { positions: self.positions.clone(), tally: self.tally, astray: astray.count() }
    }
}
