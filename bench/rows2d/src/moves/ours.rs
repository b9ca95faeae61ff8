//! Surefoot on the `move2/` rows.

use anyhow::Result;
use glam::Vec2;
use surefoot::{Collider2, ColliderId, Mover2, Reach, Shape2, Tile, TileLayer, World2};

use super::crowd::{Crowd, Jostlers, WALLS, WIDTH, is_round};
use super::level::{Cell, Level, SLOPES};
use super::platformer::{BODY, MAX_SLOPE_DEGREES, Outcome, Platformer, Runners};

const LEVEL_LAYER: u32 = 1;
const RUNNER_LAYER: u32 = 2;

fn tile_layer(level: &Level) -> Result<TileLayer> {
    let mut layer = TileLayer::new(Vec2::ONE)?;
    let full = layer.add_tile(Tile::full())?;
    let mut slopes = Vec::new();
    for corners in SLOPES {
        let shape = Shape2::polygon(corners.iter().copied())?;
        slopes.push(layer.add_tile(Tile::shaped(shape.at(Vec2::ZERO)))?);
    }
    for (at, cell) in level.cells() {
        match cell {
            Cell::Empty => {}
            Cell::Full => layer.set(at, Some(full))?,
            Cell::Slope(slope) => layer.set(at, Some(slopes[slope]))?,
        }
    }
    Ok(layer)
}

pub struct OurRunners {
    world: World2,
    bodies: Vec<ColliderId>,
    mover: Mover2,
}

impl Runners for OurRunners {
    const GRAVITY_WHILE_GROUNDED: bool = true;

    fn new(game: &Platformer) -> Result<Self> {
        let mut world = World2::new();
        world.insert(Collider2::tiles(tile_layer(&game.level)?).layers(LEVEL_LAYER))?;
        for corners in &game.level.polygons {
            let shape = Shape2::polygon(corners.iter().copied())?;
            world.insert(Collider2::new(shape).layers(LEVEL_LAYER).scenery())?;
        }
        let body =
            |at| Collider2::rect(BODY.x, BODY.y).at(at).layers(RUNNER_LAYER).mask(LEVEL_LAYER);
        let bodies = game
            .runners
            .iter()
            .map(|runner| world.insert(body(runner.position)))
            .collect::<Result<_, _>>()?;
        let mover = Mover2 {
            max_slope_degrees: MAX_SLOPE_DEGREES,
            step: Reach::Off,
            snap: game.snap.map_or(Reach::Off, Reach::Distance),
            ..Mover2::platformer()
        };
        Ok(Self { world, bodies, mover })
    }

    fn move_body(&mut self, body: usize, _: Vec2, displacement: Vec2) -> Result<Outcome> {
        let moved = self.world.move_and_slide(self.bodies[body], displacement, &self.mover)?;
        Ok(Outcome {
            position: moved.position,
            grounded: moved.grounded(),
            hit_wall: moved.hit_wall(),
            hit_ceiling: moved.hit_ceiling(),
        })
    }
}

pub struct OurCrowd {
    world: World2,
    bodies: Vec<ColliderId>,
    mover: Mover2,
}

impl Jostlers for OurCrowd {
    fn new(crowd: &Crowd) -> Result<Self> {
        let mut world = World2::new();
        for (centre, size) in WALLS {
            world.insert(Collider2::rect(size.x, size.y).at(centre).scenery())?;
        }
        let collider = |body| {
            if is_round(body) {
                Collider2::circle(WIDTH / 2.0)
            } else {
                Collider2::rect(WIDTH, WIDTH)
            }
        };
        let bodies = crowd
            .starts
            .iter()
            .enumerate()
            .map(|(body, &start)| world.insert(collider(body).at(start)))
            .collect::<Result<_, _>>()?;
        Ok(Self { world, bodies, mover: Mover2::top_down() })
    }

    fn move_body(&mut self, body: usize, displacement: Vec2) -> Result<Vec2> {
        Ok(self.world.move_and_slide(self.bodies[body], displacement, &self.mover)?.position)
    }
}
