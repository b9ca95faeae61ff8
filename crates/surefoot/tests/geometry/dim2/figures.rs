//! Random shapes, each made twice: for the library, and as blobs for the reference.

use std::collections::BTreeMap;
use std::fmt;

use fastrand::Rng;
use surefoot::glam::{DVec2, ivec2};
use surefoot::{IVec2, Part, Placed2, Rotation2, Shape2, Tile, TileId, TileLayer, Vec2, vec2};

use super::reference::{Blob, hull, sides};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Box,
    TurnedBox,
    QuarterTurnedBox,
    Circle,
    Capsule,
    Point,
    Segment,
    Convex,
    ManySided,
    Concave,
    Polyline,
    Compound,
    Tiles,
}

impl Kind {
    /// The convex ones come first, and the one that cannot be nested last.
    pub const ALL: [Self; 13] = [
        Self::Box,
        Self::TurnedBox,
        Self::QuarterTurnedBox,
        Self::Circle,
        Self::Capsule,
        Self::Point,
        Self::Segment,
        Self::Convex,
        Self::ManySided,
        Self::Concave,
        Self::Polyline,
        Self::Compound,
        Self::Tiles,
    ];
}

#[derive(Clone)]
pub struct Figure {
    pub shape: Shape2,
    pub position: Vec2,
    pub degrees: f32,
    /// In its own coordinates.
    pub local: Vec<Blob>,
    /// How it was made, for the report of a failure.
    pub recipe: String,
}

impl fmt::Debug for Figure {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{} at {} by {}°", self.recipe, self.position, self.degrees)
    }
}

impl Figure {
    fn new(shape: Shape2, local: Vec<Blob>, recipe: String) -> Self {
        Self { shape, position: Vec2::ZERO, degrees: 0.0, local, recipe }
    }

    pub fn point() -> Self {
        Self::new(Shape2::point(), vec![Blob::point(DVec2::ZERO)], "point".into())
    }

    pub fn rect(size: Vec2) -> Self {
        let half = size.as_dvec2() / 2.0;
        Self::new(
            Shape2::rect(size.x, size.y),
            vec![Blob::rect(-half, half)],
            format!("rect {size}"),
        )
    }

    fn polygon(outline: &[Vec2], local: Vec<Blob>) -> Self {
        let shape = Shape2::polygon(outline.iter().copied()).unwrap();
        Self::new(shape, local, format!("polygon {}", list(outline)))
    }

    pub fn at(self, position: Vec2) -> Self {
        Self { position, ..self }
    }

    pub fn turned(self, degrees: f32) -> Self {
        Self { degrees, ..self }
    }

    pub fn placed(&self) -> Placed2 {
        let rotation = Rotation2::from_degrees(self.degrees);
        self.shape.clone().at(self.position).rotated(rotation)
    }

    /// In the world's coordinates.
    pub fn blobs(&self) -> Vec<Blob> {
        let place = |blob: &Blob| blob.turned(self.degrees).moved(self.position.as_dvec2());
        self.local.iter().map(place).collect()
    }
}

fn list(points: &[Vec2]) -> String {
    points.iter().map(Vec2::to_string).collect()
}

fn blob(points: &[Vec2], radius: f32) -> Blob {
    Blob::new(points.iter().copied().map(Vec2::as_dvec2), radius.into())
}

fn as_part(mut blob: Blob, part: Part) -> Blob {
    blob.part = part;
    blob
}

/// A tile layer, and a plain list of its cells.
#[derive(Clone)]
pub struct Grid {
    layer: TileLayer,
    /// A tile's tag is its index here.
    pub kinds: Vec<(TileId, Figure)>,
    pub cells: BTreeMap<[i32; 2], usize>,
}

impl Grid {
    /// Kind 0 is a full tile, and the shapes follow.
    pub fn new(cell_size: Vec2, shapes: Vec<Figure>) -> Self {
        let mut layer = TileLayer::new(cell_size).unwrap();
        let full = Figure::rect(cell_size).at(cell_size / 2.0);
        let mut kinds = vec![(layer.add_tile(Tile::full()).unwrap(), full)];
        for (shape, tag) in shapes.into_iter().zip(1..) {
            let tile = Tile::shaped(shape.placed()).tag(tag);
            kinds.push((layer.add_tile(tile).unwrap(), shape));
        }
        Self { layer, kinds, cells: BTreeMap::new() }
    }

    pub fn set(&mut self, cell: IVec2, kind: Option<usize>) -> Option<TileId> {
        let tile = kind.map(|kind| self.kinds[kind].0);
        self.layer.set(cell, tile).unwrap();
        assert_eq!(self.layer.get(cell), tile);
        match kind {
            Some(kind) => self.cells.insert(cell.into(), kind),
            None => self.cells.remove(&cell.to_array()),
        };
        tile
    }

    pub fn figure(&self) -> Figure {
        let size = self.layer.cell_size();
        let mut local = Vec::new();
        for (&cell, &kind) in &self.cells {
            let cell = IVec2::from(cell);
            for blob in self.kinds[kind].1.blobs() {
                let mut blob = blob.moved(cell.as_dvec2() * size.as_dvec2());
                blob.tag = Some(kind as u32);
                local.push(as_part(blob, Part::Cell(cell)));
            }
        }
        let shapes: Vec<_> = self.kinds[1..].iter().map(|kind| &kind.1).collect();
        let recipe = format!("tiles {size} {:?} of {shapes:?}", self.cells);
        Figure::new(self.layer.clone().into(), local, recipe)
    }
}

/// Whole numbers make shapes touch, share corners and line up. Floats reach everything else.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Numbers {
    Whole,
    Float,
}

pub const FAR: Vec2 = vec2(5000.0, -3000.0);

pub struct Dice {
    pub rng: Rng,
    numbers: Numbers,
}

impl Dice {
    pub fn new(seed: u64, numbers: Numbers) -> Self {
        Self { rng: Rng::with_seed(seed), numbers }
    }

    pub fn one_in(&mut self, count: u32) -> bool {
        self.rng.u32(..count) == 0
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())]
    }

    pub fn number(&mut self, low: f32, high: f32) -> f32 {
        match self.numbers {
            Numbers::Whole => self.rng.i32(low as i32..=high as i32) as f32,
            Numbers::Float => low + (high - low) * self.rng.f32(),
        }
    }

    pub fn vector(&mut self, reach: f32) -> Vec2 {
        vec2(self.number(-reach, reach), self.number(-reach, reach))
    }

    pub fn size(&mut self, most: f32) -> Vec2 {
        vec2(self.number(1.0, most), self.number(1.0, most))
    }

    pub fn cell(&mut self, reach: i32) -> IVec2 {
        ivec2(self.rng.i32(-reach..=reach), self.rng.i32(-reach..=reach))
    }

    /// Often along an axis or a diagonal, and sometimes zero.
    pub fn displacement(&mut self, reach: f32) -> Vec2 {
        if self.one_in(3) {
            self.cell(1).as_vec2() * self.number(1.0, reach)
        } else {
            self.vector(reach)
        }
    }

    pub fn degrees(&mut self) -> f32 {
        if self.numbers == Numbers::Float && self.rng.bool() {
            self.number(-360.0, 360.0)
        } else {
            self.pick(&[0.0, 0.0, 90.0, 180.0, -90.0])
        }
    }

    pub fn any_figure(&mut self) -> Figure {
        let kind = self.pick(&Kind::ALL);
        self.figure(kind)
    }

    /// A few units across, about the origin.
    pub fn figure(&mut self, kind: Kind) -> Figure {
        let degrees = match kind {
            Kind::Box => 0.0,
            Kind::TurnedBox => self.number(1.0, 5.0) * 15.0,
            Kind::QuarterTurnedBox => self.pick(&[90.0, 180.0, 270.0, -90.0]),
            _ => self.degrees(),
        };
        self.upright(kind).turned(degrees)
    }

    fn upright(&mut self, kind: Kind) -> Figure {
        match kind {
            Kind::Box | Kind::TurnedBox | Kind::QuarterTurnedBox => {
                Figure::rect(self.size(4.0) * 2.0)
            }
            Kind::Circle => {
                let radius = self.number(1.0, 5.0);
                let local = vec![blob(&[Vec2::ZERO], radius)];
                Figure::new(Shape2::circle(radius), local, format!("circle {radius}"))
            }
            Kind::Capsule => {
                let (radius, spine) = (self.number(1.0, 3.0), self.number(0.0, 3.0));
                let height = 2.0 * (radius + spine);
                let local = vec![blob(&[vec2(0.0, -spine), vec2(0.0, spine)], radius)];
                Figure::new(
                    Shape2::capsule(radius, height),
                    local,
                    format!("capsule {radius} {height}"),
                )
            }
            Kind::Point => Figure::point(),
            Kind::Segment => {
                let start = self.vector(3.0);
                let ends = [start, start + self.displacement(6.0)];
                let recipe = format!("segment {}", list(&ends));
                Figure::new(Shape2::segment(ends[0], ends[1]), vec![blob(&ends, 0.0)], recipe)
            }
            Kind::Convex => self.convex(),
            Kind::ManySided => self.many_sided(),
            Kind::Concave => self.star(),
            Kind::Polyline => {
                let points: Vec<_> = (0..self.rng.usize(2..12)).map(|_| self.vector(5.0)).collect();
                let segment = |(ends, index)| as_part(blob(ends, 0.0), Part::Child(index));
                let local = points.windows(2).zip(0..).map(segment).collect();
                let recipe = format!("polyline {}", list(&points));
                Figure::new(Shape2::polyline(points).unwrap(), local, recipe)
            }
            Kind::Compound => self.compound(),
            Kind::Tiles => self.grid().figure(),
        }
    }

    fn convex(&mut self) -> Figure {
        let points = (0..self.rng.usize(3..9)).map(|_| self.vector(4.0).as_dvec2());
        let mut outline: Vec<_> = hull(points.collect()).into_iter().map(DVec2::as_vec2).collect();
        if outline.len() < 3 {
            return self.convex();
        }
        if self.rng.bool() {
            outline.reverse();
        }
        Figure::polygon(&outline, vec![blob(&outline, 0.0)])
    }

    /// Steps in 48 directions, taken in order of angle, close into a convex ring.
    fn many_sided(&mut self) -> Figure {
        let mut steps: Vec<_> = (0..81).map(|n| ivec2(n % 9 - 4, n / 9 - 4)).collect();
        steps.retain(|step| step % 2 != IVec2::ZERO && step % 3 != IVec2::ZERO);
        steps.sort_by(|a, b| a.as_vec2().to_angle().total_cmp(&b.as_vec2().to_angle()));
        let (stretch, mut at) = (self.size(2.0) / 8.0, ivec2(0, 25));
        let corner = |step: &IVec2| {
            at += step;
            at.as_vec2() * stretch
        };
        let outline: Vec<_> = steps.iter().map(corner).collect();
        Figure::polygon(&outline, vec![blob(&outline, 0.0)])
    }

    /// The reference sees a fan of triangles, with more blobs over the seams between them.
    fn star(&mut self) -> Figure {
        let spokes = [[1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1], [0, -1], [1, -1]];
        let outline = spokes.map(|spoke| IVec2::from(spoke).as_vec2() * self.number(1.0, 4.0));
        let tips = outline.map(|tip| tip.as_dvec2());
        let fan = sides(&tips).map(|(a, b)| Blob::new([DVec2::ZERO, a, b], 0.0));
        let cover =
            |n: usize| Blob::new([tips[(n + 7) % 8] / 8.0, tips[n], tips[(n + 1) % 8] / 8.0], 0.0);
        let hub = Blob::new([DVec2::ZERO], 0.625);
        Figure::polygon(&outline, fan.chain((0..8).map(cover)).chain([hub]).collect())
    }

    fn child(&mut self, reach: f32) -> Figure {
        let kinds = if self.one_in(6) { 12 } else { 8 };
        let kind = self.pick(&Kind::ALL[..kinds]);
        self.figure(kind).at(self.vector(reach))
    }

    fn compound(&mut self) -> Figure {
        let children: Vec<_> = (0..self.rng.usize(1..5)).map(|_| self.child(4.0)).collect();
        let mut local = Vec::new();
        for (child, index) in children.iter().zip(0..) {
            local.extend(child.blobs().into_iter().map(|blob| as_part(blob, Part::Child(index))));
        }
        let shape = Shape2::compound(children.iter().map(Figure::placed)).unwrap();
        Figure::new(shape, local, format!("compound {children:?}"))
    }

    /// A small layer, some of whose tiles overhang their cells.
    pub fn grid(&mut self) -> Grid {
        let shapes = (0..self.rng.usize(..3)).map(|_| self.child(3.0)).collect();
        let mut grid = Grid::new(self.size(4.0), shapes);
        for _ in 0..self.rng.usize(1..12) {
            let kind = self.tile_kind(&grid);
            grid.set(self.cell(2), Some(kind));
        }
        grid
    }

    pub fn tile_kind(&mut self, grid: &Grid) -> usize {
        self.rng.usize(..grid.kinds.len()) * usize::from(self.rng.bool())
    }
}
