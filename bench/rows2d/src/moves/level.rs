//! Generated platformer levels: storeys with gaps, ledges and obstacles. A tile is one unit; y is down.

use glam::{IVec2, Vec2, ivec2, vec2};
use harness::Random;

pub const SIDE: i32 = 256;
const STOREY: i32 = 8;

/// The slope tiles' outlines, from the cell's top-left corner.
pub const SLOPES: [&[Vec2]; 6] = [
    &[vec2(0.0, 1.0), vec2(1.0, 0.0), vec2(1.0, 1.0)],
    &[vec2(0.0, 0.0), vec2(1.0, 1.0), vec2(0.0, 1.0)],
    &[vec2(0.0, 1.0), vec2(1.0, 0.5), vec2(1.0, 1.0)],
    &[vec2(0.0, 0.5), vec2(1.0, 0.0), vec2(1.0, 1.0), vec2(0.0, 1.0)],
    &[vec2(0.0, 0.0), vec2(1.0, 0.5), vec2(1.0, 1.0), vec2(0.0, 1.0)],
    &[vec2(0.0, 0.5), vec2(1.0, 1.0), vec2(0.0, 1.0)],
];

#[derive(Clone, Copy, PartialEq)]
pub enum Cell {
    Empty,
    Full,
    /// An index into [`SLOPES`].
    Slope(usize),
}

const STEEP_HILL: &[Cell] = &[Cell::Slope(0), Cell::Full, Cell::Full, Cell::Slope(1)];
const GENTLE_HILL: &[Cell] =
    &[Cell::Slope(2), Cell::Slope(3), Cell::Full, Cell::Slope(4), Cell::Slope(5)];

pub struct Level {
    cells: Vec<Cell>,
    /// Convex obstacles that are not tiles.
    pub polygons: Vec<Vec<Vec2>>,
    /// Points on open floor.
    pub spawns: Vec<Vec2>,
}

/// Puts an obstacle on the floor, with its bottom-left tile at the cell, and returns its width.
type Obstacle = fn(&mut Level, IVec2, &mut Random) -> i32;

impl Level {
    /// Full tiles only.
    pub fn blocks() -> Self {
        Self::generate(&[Self::gap, Self::block, Self::block, Self::block])
    }

    /// With slope tiles and polygons.
    pub fn hills() -> Self {
        Self::generate(&[
            Self::gap,
            Self::block,
            Self::hill,
            Self::hill,
            Self::hill,
            Self::mound,
            Self::mound,
        ])
    }

    fn generate(obstacles: &[Obstacle]) -> Self {
        let random = &mut Random::new(4);
        let mut level = Self {
            cells: vec![Cell::Full; (SIDE * SIDE) as usize],
            polygons: Vec::new(),
            spawns: Vec::new(),
        };
        for floor in (STOREY - 1..SIDE).step_by(STOREY as usize) {
            let top = (floor + 1 - STOREY).max(1);
            level.fill(ivec2(1, top), ivec2(SIDE - 2, floor - top), Cell::Empty);
            let mut x = 1;
            while x < SIDE - 16 {
                let open = random.int(3..9);
                level.spawns.extend((x..x + open).map(|x| vec2(x as f32 + 0.5, floor as f32)));
                if random.chance(0.4) {
                    level.fill(ivec2(x, floor - 4), ivec2(open, 1), Cell::Full);
                }
                x += open;
                x += obstacles[random.index(obstacles.len())](
                    &mut level,
                    ivec2(x, floor - 1),
                    random,
                );
            }
        }
        level
    }

    fn gap(&mut self, at: IVec2, random: &mut Random) -> i32 {
        let width = random.int(2..5);
        if at.y + 2 < SIDE {
            self.fill(at + IVec2::Y, ivec2(width, 1), Cell::Empty);
        }
        width
    }

    fn block(&mut self, at: IVec2, random: &mut Random) -> i32 {
        let size = ivec2(random.int(1..5), random.int(1..3));
        self.fill(at - ivec2(0, size.y - 1), size, Cell::Full);
        size.x
    }

    fn hill(&mut self, at: IVec2, random: &mut Random) -> i32 {
        let cells = if random.chance(0.5) { STEEP_HILL } else { GENTLE_HILL };
        for (x, &cell) in (at.x..).zip(cells) {
            self.fill(ivec2(x, at.y), IVec2::ONE, cell);
        }
        cells.len() as i32
    }

    fn mound(&mut self, at: IVec2, random: &mut Random) -> i32 {
        let width = random.int(4..8);
        let size = vec2(width as f32, -random.float(0.6..1.2));
        let foot = (at + IVec2::Y).as_vec2();
        let outline = [(0.0, 0.0), (0.25, 0.75), (0.5, 1.0), (0.75, 0.75), (1.0, 0.0)];
        self.polygons.push(outline.map(|corner| foot + Vec2::from(corner) * size).to_vec());
        width
    }

    fn fill(&mut self, corner: IVec2, size: IVec2, cell: Cell) {
        for y in corner.y..corner.y + size.y {
            self.cells[(y * SIDE + corner.x) as usize..][..size.x as usize].fill(cell);
        }
    }

    pub fn cells(&self) -> impl Iterator<Item = (IVec2, Cell)> {
        (0..).zip(&self.cells).map(|(index, &cell)| (ivec2(index % SIDE, index / SIDE), cell))
    }

    /// The full tiles as few rectangles, each a corner and a size: runs along rows, stacked
    /// where they are alike.
    pub fn merged_tiles(&self) -> Vec<(IVec2, IVec2)> {
        let mut rectangles: Vec<(IVec2, IVec2)> = Vec::new();
        for (y, row) in (0..).zip(self.cells.chunks(SIDE as usize)) {
            let mut x = 0;
            for run in row.chunk_by(|a, b| a == b) {
                let width = run.len() as i32;
                if run[0] == Cell::Full {
                    let above = rectangles.iter_mut().find(|(corner, size)| {
                        (corner.x, size.x, corner.y + size.y) == (x, width, y)
                    });
                    match above {
                        Some((_, size)) => size.y += 1,
                        None => rectangles.push((ivec2(x, y), ivec2(width, 1))),
                    }
                }
                x += width;
            }
        }
        rectangles
    }
}
