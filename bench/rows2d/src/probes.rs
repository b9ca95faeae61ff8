//! Colour probes round sprites in a cave. No peer has them, so these rows only report.

use anyhow::{Result, ensure};
use glam::{Vec2, vec2};
use harness::{Contender, Line, Race, Random, Workload};
use surefoot::{Backdrop, Collider2, Colours, Filter, GroundSensor, Mask, Pixels, Probes, World2};

const SIZE: [u32; 2] = [1280, 720];
const SPRITES: usize = 10_000;
const SPRITE_SIDE: u32 = 32;
/// The length of a sweep, in pixels.
const SPEED: f32 = 16.0;
const ROCK: [u8; 4] = [4, 4, 8, 255];

#[derive(Clone, Copy)]
enum Read {
    First,
    Sides,
    Sweep,
    Ground,
}

/// Round rocks that cover about a sixth of a screen, and sprites all over it, some partly off it.
struct Cave {
    rocks: Mask,
    probes: Probes,
    random: Random,
    /// Each with its velocity.
    sprites: Vec<(Vec2, Vec2)>,
}

impl Cave {
    fn new() -> Result<Self> {
        let mut random = Random::new(4);
        let rocks: Vec<_> =
            (0..40).map(|_| (place(&mut random), random.float(16.0..56.0))).collect();
        let is_rock =
            |x, y| rocks.iter().any(|(at, radius)| at.distance(vec2(x as f32, y as f32)) < *radius);
        let ball = Mask::from_fn(SPRITE_SIDE, SPRITE_SIDE, |x, y| {
            (2 * x - 31).pow(2) + (2 * y - 31).pow(2) <= 32 * 32
        })?;
        let rocks = Mask::from_fn(SIZE[0], SIZE[1], is_rock)?;
        Ok(Self { rocks, probes: Probes::from_mask(&ball), random, sprites: Vec::new() })
    }

    fn read_all(&self, read: Read, backdrop: &impl Backdrop) -> Result<usize> {
        let (mut hits, sensor) = (0, GroundSensor::new(SPRITE_SIDE));
        for &(at, velocity) in &self.sprites {
            hits += match read {
                Read::First => self.probes.first(backdrop, at)?.iter().count(),
                Read::Sides => self.probes.sides(backdrop, at)?.iter().count(),
                Read::Sweep => self.probes.sweep(backdrop, at, velocity)?.iter().count(),
                Read::Ground => std::hint::black_box(sensor.read(backdrop, at)?).iter().count(),
            };
        }
        Ok(hits)
    }
}

fn place(random: &mut Random) -> Vec2 {
    vec2(random.float(0.0..SIZE[0] as f32), random.float(0.0..SIZE[1] as f32))
}

impl Workload for Cave {
    type Answer = usize;
    const OPERATION: &'static str = "sprite";

    fn advance(&mut self) {
        let random = &mut self.random;
        let sprite = |_| (place(random) - SPRITE_SIDE as f32 / 2.0, random.direction2() * SPEED);
        self.sprites = (0..SPRITES).map(sprite).collect();
    }

    fn operations(&self) -> usize {
        SPRITES
    }

    fn check(&self, ours: &usize, theirs: &usize) -> Result<()> {
        ensure!(ours == theirs, "{ours} hits and {theirs}");
        Ok(())
    }
}

enum Source {
    Rgba(Vec<u8>),
    Indexed(Vec<u8>),
    World(Box<World2>),
}

struct Reader {
    source: Source,
    read: Read,
    hits: usize,
}

impl Contender<Cave> for Reader {
    fn run(&mut self, cave: &Cave) -> Result<()> {
        let [width, height] = SIZE;
        self.hits = match &self.source {
            Source::Rgba(bytes) => {
                let black = Colours::near([0, 0, 0], 8);
                cave.read_all(self.read, &Pixels::rgba(bytes, width, height)?.backdrop(black)?)?
            }
            Source::Indexed(bytes) => {
                let pixels = Pixels::indexed(bytes, width, height)?;
                cave.read_all(self.read, &pixels.backdrop(Colours::index(1))?)?
            }
            Source::World(world) => cave.read_all(self.read, &world.backdrop(Filter::SOLIDS))?,
        };
        ensure!(self.hits > 0, "no probe hit");
        Ok(())
    }

    fn answer(&self, _: &Cave) -> usize {
        self.hits
    }
}

pub fn rgba(line: Line) -> Result<()> {
    report(line, |rocks| Ok(Source::Rgba(rocks.to_rgba(ROCK, [255; 4]))))
}

pub fn indexed(line: Line) -> Result<()> {
    report(line, |rocks| {
        Ok(Source::Indexed(rocks.to_rgba([1; 4], [0; 4]).into_iter().step_by(4).collect()))
    })
}

pub fn world(line: Line) -> Result<()> {
    report(line, |rocks| {
        let mut world = World2::new();
        world.insert(Collider2::pixels(rocks.clone()).top_left_at([0.0, 0.0]).scenery())?;
        Ok(Source::World(Box::new(world)))
    })
}

fn report(line: Line, source: fn(&Mask) -> Result<Source>) -> Result<()> {
    let reads = [
        ("first", Read::First),
        ("sides", Read::Sides),
        ("sweep", Read::Sweep),
        ("ground", Read::Ground),
    ];
    for (name, read) in reads {
        let reader = |cave: &Cave| Ok(Reader { source: source(&cave.rocks)?, read, hits: 0 });
        Race::new(line.case(name), Cave::new()?, reader)?.best_of(20)?;
    }
    Ok(())
}
