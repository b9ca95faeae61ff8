//! Seeded random shapes and levels.

use fastrand::Rng;
use surefoot::{Collider2, Rotation2, Shape2, Tile, TileLayer, Vec2, World2, vec2};

use super::reference::{Figure, Outline};

pub fn between(rng: &mut Rng, low: f32, high: f32) -> f32 {
    low + (high - low) * rng.f32()
}

pub fn any_turn(rng: &mut Rng) -> Rotation2 {
    Rotation2::from_degrees(between(rng, 0.0, 360.0))
}

/// A convex shape with some thickness, that is no more than `size` wide before it is turned.
pub fn any_figure(rng: &mut Rng, size: f32) -> Figure {
    let sides = vec2(between(rng, 0.4, 1.0), between(rng, 0.4, 1.0)) * size;
    match rng.u8(..7) {
        0..3 => Figure::rect(sides),
        3 => Figure::circle(sides.x / 2.0),
        4 => Figure::capsule(sides.min_element() / 2.0, size),
        5 => Figure::rect(sides).rotated(any_turn(rng)),
        _ => {
            let count = rng.u8(3..7);
            let corner = |index: u8| {
                let degrees =
                    (f32::from(index) + between(rng, 0.0, 0.6)) * 360.0 / f32::from(count);
                Rotation2::from_degrees(degrees).rotate([size / 2.0, 0.0])
            };
            Figure::polygon(&(0..count).map(corner).collect::<Vec<_>>())
        }
    }
}

/// A room of 12 by 12 cells with thin walls, full of tiles, ramps and loose shapes.
pub struct Level {
    pub origin: Vec2,
    pub cell: f32,
    /// Each has a key of its own.
    pub colliders: Vec<Collider2>,
    pub solids: Vec<Outline>,
}

impl Level {
    pub const CELLS: u8 = 12;

    pub fn random(rng: &mut Rng) -> Self {
        let cell = [16.0, 16.0, 1.0, 0.7, 100.3][rng.usize(..5)];
        let origin = vec2(between(rng, -1.0, 1.0), between(rng, -1.0, 1.0))
            * [0.0, 10.0, 5000.0][rng.usize(..3)];
        let origin = if rng.bool() { origin.round() } else { origin };
        let mut level = Self { origin, cell, colliders: Vec::new(), solids: Vec::new() };
        level.add_tiles(rng);
        let side = level.side();
        let room = [vec2(0.0, 0.0), vec2(side, 0.0), vec2(side, side), vec2(0.0, side)];
        for wall in 0..4 {
            level.add(&Figure::segment(room[wall], room[(wall + 1) % 4]), origin);
        }
        for _ in 0..rng.u8(..20) {
            let figure = match rng.u8(..5) {
                0 => Figure::segment(Vec2::ZERO, any_turn(rng).rotate([4.0 * cell, 0.0])),
                _ => any_figure(rng, 2.5 * cell),
            };
            level.add(&figure, level.any_point(rng));
        }
        level
    }

    pub fn side(&self) -> f32 {
        self.cell * f32::from(Self::CELLS)
    }

    pub fn any_point(&self, rng: &mut Rng) -> Vec2 {
        self.origin + vec2(rng.f32(), rng.f32()) * self.side()
    }

    fn add(&mut self, figure: &Figure, position: Vec2) {
        self.colliders.push(figure.collider(position).scenery().key(self.colliders.len() as u64));
        self.solids.push(figure.outline(position));
    }

    fn add_tiles(&mut self, rng: &mut Rng) {
        let size = self.cell;
        let mut layer = TileLayer::new([size, size]).unwrap();
        let full = layer.add_tile(Tile::full()).unwrap();
        let peaks = [vec2(0.0, 0.0), vec2(size, 0.0), vec2(size, size / 2.0)];
        let ramps = peaks.map(|peak| [vec2(0.0, size), vec2(size, size), peak]).map(|points| {
            let tile = Tile::shaped(Shape2::polygon(points).unwrap().at(Vec2::ZERO));
            (layer.add_tile(tile).unwrap(), Figure::polygon(&points))
        });
        for index in 0..i32::from(Self::CELLS).pow(2) {
            let cell = surefoot::IVec2::new(
                index % i32::from(Self::CELLS),
                index / i32::from(Self::CELLS),
            );
            let corner = self.origin.as_dvec2() + cell.as_dvec2() * f64::from(size);
            if rng.u8(..10) < if cell.y % 4 == 3 { 6 } else { 1 } {
                layer.set(cell, Some(full)).unwrap();
                self.solids.push(Outline::aligned(corner, corner + f64::from(size)));
            } else if let Some((tile, figure)) = ramps.get(rng.usize(..30)) {
                layer.set(cell, Some(*tile)).unwrap();
                self.solids.push(figure.outline(Vec2::ZERO).shifted(corner));
            }
        }
        self.colliders.push(Collider2::tiles(layer).at(self.origin).key(0));
    }

    pub fn world(&self) -> World2 {
        let mut world = World2::new();
        for collider in &self.colliders {
            world.insert(collider.clone()).unwrap();
        }
        world
    }

    pub fn free_spot(&self, rng: &mut Rng, figure: &Figure) -> Vec2 {
        let is_free = |spot: &Vec2| figure.outline(*spot).clearance(&self.solids) > 0.01;
        std::iter::repeat_with(|| self.any_point(rng)).find(is_free).unwrap()
    }
}
