//! Casts, carving and walking on a large destructible terrain. No peer has these.

use std::hint::black_box;

use anyhow::Result;
use glam::{Vec2, vec2};
use harness::{Contender, Line, Race, Random, Workload};
use surefoot::{Collider2, ColliderId, Filter, Mask, Mover2, Shape2, World2};

use crate::pictures::Picture;

const SIDE: f32 = 4096.0;

/// The height of the hills.
fn surface(x: f32) -> f32 {
    let waves = [(300.0, 0.001), (40.0, 0.007), (4.0, 0.05)];
    SIDE / 2.0 + waves.iter().map(|(height, pace)| height * libm::sinf(x * pace)).sum::<f32>()
}

/// Hills under a sky, with a thousand round caves deep in them.
fn terrain() -> Result<(World2, ColliderId)> {
    let heights: Vec<_> = (0..SIDE as u32).map(|x| surface(x as f32) as i32).collect();
    let mut mask = Mask::from_fn(SIDE as u32, SIDE as u32, |x, y| y >= heights[x as usize])?;
    let mut random = Random::new(4);
    for _ in 0..1000 {
        let at = vec2(random.float(0.0..SIDE), random.float(2500.0..SIDE));
        mask.erase_shape(&Shape2::circle(random.float(8.0..48.0)).at(at))?;
    }
    let mut world = World2::new();
    let ground = world.insert(Collider2::pixels(mask).top_left_at(Vec2::ZERO).scenery())?;
    Ok((world, ground))
}

/// Random places, each with a random direction.
struct Spots {
    random: Random,
    place: fn(&mut Random) -> Vec2,
    list: Vec<(Vec2, Vec2)>,
}

impl Workload for Spots {
    type Answer = ();
    const OPERATION: &'static str = "call";

    fn advance(&mut self) {
        let spot = |_| ((self.place)(&mut self.random), self.random.direction2());
        self.list = (0..500).map(spot).collect();
    }

    fn operations(&self) -> usize {
        self.list.len()
    }

    fn check(&self, (): &(), (): &()) -> Result<()> {
        anyhow::bail!("these rows have no peer")
    }
}

/// Makes a call for each spot, with its index.
struct Caller<F>(F);

impl<F: FnMut(usize, Vec2, Vec2) -> Result<()>> Contender<Spots> for Caller<F> {
    fn run(&mut self, spots: &Spots) -> Result<()> {
        spots.list.iter().enumerate().try_for_each(|(index, &(at, way))| self.0(index, at, way))
    }

    fn answer(&self, _: &Spots) {}
}

fn time(
    line: Line,
    place: fn(&mut Random) -> Vec2,
    call: impl FnMut(usize, Vec2, Vec2) -> Result<()> + 'static,
) -> Result<()> {
    let spots = Spots { random: Random::new(5), place, list: Vec::new() };
    Race::new(line, spots, |_| Ok(Caller(call)))?.best_of(30)
}

fn above_the_ground(random: &mut Random, heights: std::ops::Range<f32>) -> Vec2 {
    let x = random.float(100.0..SIDE - 100.0);
    vec2(x, surface(x) - random.float(heights))
}

fn casts(line: Line, shape: Shape2) -> Result<()> {
    let (world, _) = terrain()?;
    let cast = |length: f32| {
        let (world, shape) = (world.clone(), shape.clone());
        move |_, at: Vec2, way: Vec2| {
            black_box(world.cast_shape(&shape.clone().at(at), way * length, Filter::SOLIDS)?);
            Ok(())
        }
    };
    time(line.case("16 px"), |random| above_the_ground(random, 24.0..32.0), cast(16.0))?;
    time(line.case("4096 px"), |random| above_the_ground(random, 24.0..500.0), cast(SIDE))
}

pub fn rays(line: Line) -> Result<()> {
    casts(line, Shape2::point())
}

fn sprite() -> Result<Shape2> {
    Ok(Shape2::mask(Picture::blob(32, &mut Random::new(6)).mask()?))
}

/// Shapes 32 pixels across.
pub fn sweeps(line: Line) -> Result<()> {
    casts(line.case("mask"), sprite()?)?;
    casts(line.case("box"), Shape2::rect(32.0, 32.0))?;
    casts(line.case("circle"), Shape2::circle(16.0))
}

/// Every other call fills, so that the ground never runs out.
pub fn carving(line: Line) -> Result<()> {
    for radius in [8.0, 32.0, 128.0] {
        let (mut world, ground) = terrain()?;
        let anywhere =
            |random: &mut Random| vec2(random.float(0.0..SIDE), random.float(2048.0..SIDE));
        time(line.case(&format!("radius {radius}")), anywhere, move |index, at, _| {
            let change = if index % 2 == 0 { World2::carve } else { World2::fill };
            black_box(change(&mut world, ground, &Shape2::circle(radius).at(at))?);
            Ok(())
        })?;
    }
    Ok(())
}

/// Bodies that pass through each other walk over the hills, two pixels a move.
pub fn walking(line: Line) -> Result<()> {
    for (name, shape) in
        [("box", Shape2::rect(12.0, 16.0)), ("capsule", Shape2::capsule(6.0, 16.0))]
    {
        let ((mut world, _), mut random) = (terrain()?, Random::new(7));
        let mut walkers = Vec::new();
        for _ in 0..50 {
            let feet = above_the_ground(&mut random, 20.0..21.0);
            walkers
                .push(world.insert(Collider2::new(shape.clone()).layers(2).mask(1).feet_at(feet))?);
        }
        let mut moves = 0;
        time(
            line.case(name),
            |_| Vec2::ZERO,
            move |index, _, _| {
                moves += 1;
                let is_outward = (moves / walkers.len() / 40 + index).is_multiple_of(2);
                let wish = [if is_outward { 2.0 } else { -2.0 }, 1.0];
                black_box(world.move_and_slide(
                    walkers[index % walkers.len()],
                    wish,
                    &Mover2::platformer(),
                )?);
                Ok(())
            },
        )?;
    }
    Ok(())
}
