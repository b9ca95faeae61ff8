//! Seeded maps: hills built in every way that an editor allows, and a clutter of things above them.

use fastrand::Rng;
use surefoot::glam::DVec2;
use surefoot::{Collider2, Rotation2, Shape2, Tile, TileLayer, Vec2, World2, vec2};

use super::Course;
use super::drawing::Drawing;
use super::geometry::{Extent, Piece, hull};

const COLUMNS: i32 = 48;
const ROWS: i32 = 14;

pub fn between(random: &mut Rng, low: f32, high: f32) -> f32 {
    low + (high - low) * random.f32()
}

pub fn pick<T: Copy, const N: usize>(random: &mut Rng, choices: [T; N]) -> T {
    choices[random.u32(..N as u32) as usize]
}

/// Up as often as not, and else along an axis or any way at all.
pub fn any_facing(random: &mut Rng) -> Vec2 {
    let any = between(random, 0.0, 360.0);
    let degrees = pick(random, [0.0, 0.0, 0.0, 0.0, 90.0, 180.0, 270.0, any]);
    Rotation2::from_degrees(degrees).rotate(Vec2::NEG_Y)
}

/// A convex polygon round the origin, with corners that an `f32` holds.
pub fn polygon(random: &mut Rng, radius: f32) -> Vec<DVec2> {
    let (count, start) = (random.u32(3..7), between(random, 0.0, 360.0));
    let corner = |index| {
        let degrees = start + (index as f32 + between(random, 0.0, 0.6)) * 360.0 / count as f32;
        Rotation2::from_degrees(degrees).rotate(Vec2::X * radius).as_dvec2()
    };
    hull((0..count).map(corner).collect())
}

/// Tells the library and the checker of each thing, in their own terms. It is given cells as units.
struct Builder {
    random: Rng,
    world: World2,
    drawing: Drawing,
    origin: Vec2,
    cell: f32,
}

impl Course {
    pub fn generated(seed: u64) -> Self {
        let mut random = Rng::with_seed(seed);
        let cell = pick(&mut random, [16.0, 16.0, 16.0, 32.0, 1.0, 11.3]);
        let origin = pick(&mut random, [Vec2::ZERO, vec2(-24.0, -7.0), vec2(300.0, -200.0)]);
        let (world, drawing) = (World2::new(), Drawing::default());
        let mut builder = Builder { random, world, drawing, origin: origin * cell, cell };
        let (right, bottom) = (COLUMNS as f32, ROWS as f32);
        builder.line(&[vec2(0.0, bottom), Vec2::ZERO, vec2(right, 0.0), vec2(right, bottom)], None);
        builder.hills(seed % 4);
        (0..30).for_each(|_| builder.clutter());
        let height = cell * pick(&mut builder.random, [0.875, 1.0, 1.5]);
        Self::new(builder.world, builder.drawing, height)
    }
}

impl Builder {
    fn insert(&mut self, collider: Collider2, facing: Option<Vec2>) {
        self.world.insert(facing.into_iter().fold(collider.scenery(), Collider2::one_way)).unwrap();
    }

    fn place(&self, points: &[Vec2]) -> (Vec<Vec2>, Vec<DVec2>) {
        let placed: Vec<_> = points.iter().map(|point| self.origin + point * self.cell).collect();
        let exact = placed.iter().map(|point| point.as_dvec2()).collect();
        (placed, exact)
    }

    fn line(&mut self, points: &[Vec2], facing: Option<Vec2>) {
        let (placed, exact) = self.place(points);
        self.insert(Collider2::new(Shape2::polyline(placed).unwrap()), facing);
        self.drawing.add_line(&exact, facing.map(|it| it.as_dvec2()));
    }

    fn polygon(&mut self, points: &[Vec2], facing: Option<Vec2>) {
        let (placed, exact) = self.place(points);
        self.insert(Collider2::new(Shape2::polygon(placed).unwrap()), facing);
        self.drawing.add_polygon(exact, facing.map(|it| it.as_dvec2()));
    }

    /// Each tile is a cell and the heights of its left and right sides.
    fn tiles(&mut self, tiles: impl Iterator<Item = ([i32; 2], [f32; 2])>, facing: Option<Vec2>) {
        let mut layer = TileLayer::new(Vec2::splat(self.cell)).unwrap();
        for (cell, [left, right]) in tiles {
            let mut own =
                vec![vec2(0.0, 1.0), vec2(0.0, 1.0 - left), vec2(1.0, 1.0 - right), Vec2::ONE];
            own.dedup();
            own.iter_mut().for_each(|point| *point *= self.cell);
            let tile = match [left, right] {
                [1.0, 1.0] => Tile::full(),
                _ => Tile::shaped(Shape2::polygon(own.clone()).unwrap().at(Vec2::ZERO)),
            };
            let tile = layer.add_tile(tile).unwrap();
            layer.set(cell, Some(tile)).unwrap();
            let corner =
                self.origin.as_dvec2() + DVec2::from(cell.map(f64::from)) * f64::from(self.cell);
            let points = own.iter().map(|point| corner + point.as_dvec2()).collect();
            self.drawing.add_polygon(points, facing.map(|it| it.as_dvec2()));
        }
        self.insert(Collider2::tiles(layer).at(self.origin), facing);
    }

    /// Flats, slopes of 1:2 and 1:1, and cliffs: as tiles, columns, one polygon or a polyline.
    fn hills(&mut self, build: u64) {
        let (mut tops, mut y, mut slope) = (Vec::new(), ROWS as f32 - 3.0, 0.0);
        for column in 0..COLUMNS {
            if y.fract() == 0.0 && self.random.u32(..3) == 0 {
                slope = pick(&mut self.random, [0.0, 0.0, 0.5, -0.5, 1.0, -1.0]);
                y += pick(&mut self.random, [0.0, 0.0, 0.0, 0.0, 0.0, 1.0, -1.0]);
                y = y.clamp(6.0, ROWS as f32 - 2.0);
            }
            if !(6.0..=ROWS as f32 - 2.0).contains(&(y + slope)) {
                slope = -slope;
            }
            tops.push([vec2(column as f32, y), vec2(column as f32 + 1.0, y + slope)]);
            y += slope;
        }
        let mut outline = tops.concat();
        outline.dedup();
        let bottom = ROWS as f32;
        match build {
            0 => {
                let column = |[left, right]: [Vec2; 2]| {
                    (left.y.min(right.y) as i32..ROWS).map(move |row| {
                        let heights = [left, right].map(|top| (row as f32 + 1.0 - top.y).min(1.0));
                        ([left.x as i32, row], heights)
                    })
                };
                self.tiles(tops.into_iter().flat_map(column), None);
            }
            1 => {
                for [left, right] in tops {
                    self.polygon(&[left, right, right.with_y(bottom), left.with_y(bottom)], None);
                }
            }
            2 => {
                outline.extend([vec2(COLUMNS as f32, bottom), vec2(0.0, bottom)]);
                self.polygon(&outline, None);
            }
            _ => self.line(&outline, None),
        }
    }

    fn clutter(&mut self) {
        let random = &mut self.random;
        let (column, row) = (random.i32(1..COLUMNS - 4), random.i32(2..ROWS - 3));
        let at = vec2(column as f32, row as f32);
        let facing = random.bool().then(|| any_facing(random));
        let (length, size) = (random.i32(1..6), between(random, 0.2, 1.5));
        match random.u32(..8) {
            0 | 1 => self.tiles((0..length).map(|x| ([column + x, row], [1.0; 2])), facing),
            2 => self.tiles((0..length).map(|y| ([column, row + y], [1.0; 2])), facing),
            3 => self.tiles((0..length).map(|x| ([column + x, row - x], [0.0, 1.0])), facing),
            4 => {
                let points: Vec<_> =
                    polygon(random, size).iter().map(|p| at + p.as_vec2()).collect();
                self.polygon(&points, facing);
            }
            5 => {
                let bend =
                    |point: &Vec2| Some(point + vec2(size, pick(random, [0.0, 0.3, -0.5, 1.0])));
                let points: Vec<_> = std::iter::successors(Some(at), bend).take(5).collect();
                self.line(&points, facing);
            }
            6 => {
                let (placed, points) = self.place(&[at]);
                self.insert(Collider2::circle(size * self.cell).at(placed[0]), facing);
                let (radius, facing) =
                    (f64::from(size * self.cell), facing.map(|it| it.as_dvec2()));
                self.drawing.add(Piece { points, radius, facing });
            }
            _ => {
                let size = vec2(length as f32, pick(random, [0.125, 0.25, 1.0])) * self.cell;
                let (placed, exact) = self.place(&[at]);
                self.insert(Collider2::rect(size.x, size.y).at(placed[0]), facing);
                let half = size.as_dvec2() / 2.0;
                let corners = Extent::of([exact[0] - half, exact[0] + half]).corners();
                self.drawing.add_polygon(corners, facing.map(|it| it.as_dvec2()));
            }
        }
    }
}
