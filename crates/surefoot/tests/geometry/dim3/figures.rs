//! Random shapes, each made twice: for the library and for the reference.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4};
use std::fmt;

use fastrand::Rng;
use surefoot::glam::DMat3;
use surefoot::{Mesh, Part, Placed3, Rotation3, Shape3, Vec3, vec3};

use super::reference::Blob;

#[derive(Clone, Copy, Debug)]
pub struct Turn(pub Vec3, pub f32);

impl Turn {
    pub const NONE: Self = Self(Vec3::Y, 0.0);

    pub fn rotation(self) -> Rotation3 {
        Rotation3::from_axis_angle(self.0, self.1)
    }

    pub fn matrix(self) -> DMat3 {
        let matrix = DMat3::from_axis_angle(self.0.as_dvec3().normalize(), self.1.into());
        let whole = DMat3::from_cols_array(&matrix.to_cols_array().map(f64::round));
        if matrix.abs_diff_eq(whole, 2e-7) { whole } else { matrix }
    }
}

#[derive(Clone)]
pub struct Figure {
    recipe: String,
    pub shape: Shape3,
    pieces: Vec<Blob>,
    pub position: Vec3,
    pub turn: Turn,
}

impl fmt::Debug for Figure {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{} at {} {:?}", self.recipe, self.position, self.turn)
    }
}

impl Figure {
    fn new(recipe: String, shape: Shape3, pieces: Vec<Blob>) -> Self {
        Self { recipe, shape, pieces, position: Vec3::ZERO, turn: Turn::NONE }
    }

    pub fn point() -> Self {
        Self::new("point".into(), Shape3::point(), vec![Blob::point(Vec3::ZERO)])
    }

    pub fn is_point(&self) -> bool {
        self.recipe == "point"
    }

    pub fn cuboid(size: Vec3) -> Self {
        let shape = Shape3::cuboid(size.x, size.y, size.z);
        Self::new(format!("box {size}"), shape, vec![Blob::cuboid(size.as_dvec3())])
    }

    fn round(recipe: String, shape: Shape3, [start, end]: [Vec3; 2], radius: f32) -> Self {
        let blob = Blob::round(start.as_dvec3(), end.as_dvec3(), radius.into());
        Self::new(recipe, shape, vec![blob])
    }

    pub fn hull(points: &[Vec3]) -> Option<Self> {
        let blob = Blob::hull(points)?;
        let shape = Shape3::convex_hull(points.iter().copied()).unwrap();
        Some(Self::new(format!("hull {points:?}"), shape, vec![blob]))
    }

    fn compound(children: &[Self]) -> Self {
        let pieces = children.iter().zip(0..).flat_map(|(child, index)| {
            child.blobs().into_iter().map(move |mut blob| {
                blob.part = Part::Child(index);
                blob
            })
        });
        let shape = Shape3::compound(children.iter().map(Self::placed)).unwrap();
        Self::new(format!("compound {children:?}"), shape, pieces.collect())
    }

    /// Triangle `i` has material `i % 3`.
    fn surface(recipe: String, mesh: Mesh, triangles: &[[Vec3; 3]], scale: Vec3) -> Self {
        let materials: Vec<_> = (0..triangles.len() as u32).map(|index| index % 3).collect();
        let mesh = mesh.with_materials(&materials, MATERIALS.map(String::from)).unwrap();
        let pieces = triangles.iter().zip(0..).filter_map(|(corners, index)| {
            Blob::triangle(corners.map(|corner| corner.as_dvec3()))?;
            let mut blob = Blob::triangle(corners.map(|at| at.as_dvec3() * scale.as_dvec3()))?;
            (blob.part, blob.tag) = (Part::Triangle(index), Some(index % 3));
            Some(blob)
        });
        let shape = mesh.scaled(scale).unwrap().into();
        Self::new(format!("{recipe} times {scale}"), shape, pieces.collect())
    }

    pub fn mesh(triangles: &[[Vec3; 3]], scale: Vec3) -> Self {
        let indices = (0..triangles.len() as u32).map(|index| [0, 1, 2].map(|at| 3 * index + at));
        let mesh = Mesh::new(triangles.as_flattened(), &indices.collect::<Vec<_>>()).unwrap();
        let recipe =
            format!("mesh of {} {:?}", triangles.len(), &triangles[..triangles.len().min(12)]);
        Self::surface(recipe, mesh, triangles, scale)
    }

    pub fn height_field(heights: &[f32], columns: usize, cell: [f32; 2], scale: Vec3) -> Self {
        let mesh = Mesh::height_field(heights, columns, cell).unwrap();
        let recipe =
            format!("field {:?} in {columns} by {cell:?}", &heights[..heights.len().min(20)]);
        Self::surface(recipe, mesh, &grid(heights, columns, cell), scale)
    }

    pub fn at(self, position: Vec3) -> Self {
        Self { position, ..self }
    }

    pub fn turned(self, turn: Turn) -> Self {
        Self { turn, ..self }
    }

    pub fn inexact(mut self) -> Self {
        self.pieces.iter_mut().for_each(|blob| blob.is_exact = false);
        self
    }

    pub fn placed(&self) -> Placed3 {
        self.shape.clone().at(self.position).rotated(self.turn.rotation())
    }

    pub fn blobs(&self) -> Vec<Blob> {
        let (turn, position) = (self.turn.matrix(), self.position.as_dvec3());
        self.pieces.iter().map(|blob| blob.placed(turn, position)).collect()
    }
}

pub const MATERIALS: [&str; 3] = ["stone", "glass", "secret"];

/// The triangles of a height field, as its documentation numbers them.
pub fn grid(heights: &[f32], columns: usize, cell: [f32; 2]) -> Vec<[Vec3; 3]> {
    let at = |index: usize| {
        let (x, z) = ((index % columns) as f32, (index / columns) as f32);
        vec3(x * cell[0], heights[index], z * cell[1])
    };
    let cells = (0..heights.len() - columns).filter(|low| low % columns != columns - 1);
    let halves = |low| [[low, low + columns, low + columns + 1], [low, low + columns + 1, low + 1]];
    cells.flat_map(halves).map(|corners| corners.map(at)).collect()
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Box,
    TurnedBox,
    Sphere,
    Capsule,
    Point,
    Segment,
    Hull,
    Compound,
    Mesh,
    HeightField,
}

impl Kind {
    /// The convex ones, then the compound, then the surfaces.
    pub const ALL: [Self; 10] = [
        Self::Box,
        Self::TurnedBox,
        Self::Sphere,
        Self::Capsule,
        Self::Point,
        Self::Segment,
        Self::Hull,
        Self::Compound,
        Self::Mesh,
        Self::HeightField,
    ];

    pub fn is_surface(self) -> bool {
        matches!(self, Self::Mesh | Self::HeightField)
    }
}

/// Seeded choices. The seed also says how large the scene is, where, and whether it is on a lattice.
pub struct Dice {
    pub rng: Rng,
    pub is_whole: bool,
    pub unit: f32,
    pub origin: Vec3,
}

impl Dice {
    pub fn new(seed: u64, stream: u64) -> Self {
        let far = vec3(5000.0, -3000.0, 4096.0);
        let (unit, origin) = match seed / 2 % 6 {
            0..3 => (1.0, Vec3::ZERO),
            3 => (1.0, far),
            4 => (1.0 / 1_048_576.0, Vec3::ZERO),
            _ => (1_048_576.0, Vec3::ZERO),
        };
        let rng = Rng::with_seed(seed << 16 | stream);
        Self { rng, is_whole: seed.is_multiple_of(2), unit, origin }
    }

    pub fn one_in(&mut self, count: u32) -> bool {
        self.rng.u32(..count) == 0
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())]
    }

    pub fn number(&mut self, low: f32, high: f32) -> f32 {
        let number = low + (high - low) * self.rng.f32();
        self.unit * if self.is_whole { number.round() } else { number }
    }

    pub fn vector(&mut self, reach: f32) -> Vec3 {
        Vec3::from([(); 3].map(|()| self.number(-reach, reach)))
    }

    /// Often along an axis or in the plane of two, and sometimes very long.
    pub fn displacement(&mut self, reach: f32) -> Vec3 {
        let kept = Vec3::from([(); 3].map(|()| self.pick(&[0.0, 1.0, 1.0])));
        self.vector(reach) * kept * if self.one_in(16) { 16.0 } else { 1.0 }
    }

    pub fn direction(&mut self) -> Vec3 {
        Vec3::from([(); 3].map(|()| self.rng.f32() - 0.5)).normalize_or(Vec3::X)
    }

    pub fn slant(&mut self) -> Turn {
        match self.rng.u32(..6) {
            0 | 1 => Turn(self.pick(&Vec3::AXES), self.pick(&[FRAC_PI_4, 0.3])),
            2 => Turn(self.direction(), self.pick(&[1e-3, 1e-5])),
            _ => Turn(self.direction(), 0.1 + self.rng.f32() * 6.0),
        }
    }

    fn quarter_turn(&mut self) -> Turn {
        Turn(self.pick(&Vec3::AXES), FRAC_PI_2 * self.pick(&[0.0, 0.0, 1.0, 2.0, -1.0]))
    }

    pub fn turn(&mut self) -> Turn {
        if self.one_in(if self.is_whole { 8 } else { 2 }) {
            self.slant()
        } else {
            self.quarter_turn()
        }
    }

    pub fn scale(&mut self) -> Vec3 {
        let odd = if self.is_whole { -2.0 } else { 0.3 + self.rng.f32() };
        let scale = Vec3::from([(); 3].map(|()| self.pick(&[1.0, -1.0, 0.5, odd])));
        self.pick(&[scale, Vec3::ONE])
    }

    /// Triangles as untidy as those of real levels, spread over `reach`.
    pub fn soup(&mut self, count: usize, reach: f32) -> Vec<[Vec3; 3]> {
        let mut triangles = vec![Vec3::AXES.map(|axis| axis * 2.0 * self.unit)];
        while triangles.len() < count {
            let [a, b, c] = self.pick(&triangles);
            let (near, far) = (a + self.vector(3.0), self.vector(reach));
            let hair = self.direction() * self.unit * if self.is_whole { 0.0 } else { 1e-5 };
            triangles.push(match self.rng.u32(..10) {
                0 => [c, b, a],
                1 => [a, a, near],
                2 => [a, near, a.midpoint(near) + hair],
                3 if !self.is_whole => [a, a.midpoint(b), near],
                3..6 => [b, a, near],
                6 => [far, far + self.vector(4.0).with_y(0.0), far + self.vector(4.0).with_y(0.0)],
                _ => [far, far + self.vector(4.0), far + self.vector(4.0)],
            });
        }
        triangles
    }

    pub fn height_field(&mut self, most: usize) -> Figure {
        let (columns, rows) = (self.rng.usize(2..=most), self.rng.usize(2..=most));
        let relief = self.pick(&[0.0, 1.0, 2.0]);
        let heights: Vec<_> = (0..columns * rows).map(|_| self.number(-relief, relief)).collect();
        let cell = [(); 2].map(|()| self.number(0.6, 3.0));
        Figure::height_field(&heights, columns, cell, self.scale())
    }

    fn cloud(&mut self) -> Vec<Vec3> {
        let count = if self.one_in(20) { 24 } else { self.rng.usize(4..9) };
        let mut points: Vec<_> = (0..count).map(|_| self.vector(3.0)).collect();
        if self.rng.bool() {
            // Flat faces, with points in the middle of them.
            let limit = Vec3::splat(self.unit * self.pick(&[1.0, 2.0]));
            points.iter_mut().for_each(|point| *point = point.clamp(-limit, limit));
        }
        points.push(points[0]);
        points
    }

    /// A shape at the origin.
    pub fn figure(&mut self, kind: Kind) -> Figure {
        let figure = match kind {
            Kind::Box | Kind::TurnedBox => {
                let mut size = Vec3::from([(); 3].map(|()| 2.0 * self.number(0.6, 3.0)));
                if self.one_in(12) {
                    size[self.rng.usize(..3)] = 0.0;
                }
                Figure::cuboid(size)
            }
            Kind::Sphere => {
                let radius = self.number(0.6, 3.0);
                Figure::round(
                    format!("sphere {radius}"),
                    Shape3::sphere(radius),
                    [Vec3::ZERO; 2],
                    radius,
                )
            }
            Kind::Capsule => {
                let (radius, half) = (self.number(0.6, 2.0), self.number(0.0, 2.0));
                let shape = Shape3::capsule(radius, 2.0 * (radius + half));
                let ends = [Vec3::Y * -half, Vec3::Y * half];
                Figure::round(format!("capsule {radius} {ends:?}"), shape, ends, radius)
            }
            Kind::Point => Figure::point(),
            Kind::Segment => {
                let ends = [self.vector(3.0), self.vector(3.0)];
                Figure::round(
                    format!("segment {ends:?}"),
                    Shape3::segment(ends[0], ends[1]),
                    ends,
                    0.0,
                )
            }
            Kind::Hull => {
                std::iter::repeat_with(|| Figure::hull(&self.cloud())).flatten().next().unwrap()
            }
            Kind::Compound => {
                let children = (0..self.rng.u32(1..4)).map(|_| {
                    let kind = self.pick(&Kind::ALL[..8]);
                    self.figure(kind).at(self.vector(3.0))
                });
                Figure::compound(&children.collect::<Vec<_>>())
            }
            Kind::Mesh => {
                let count = self.rng.usize(1..12);
                Figure::mesh(&self.soup(count, 3.0), self.scale())
            }
            Kind::HeightField => self.height_field(4),
        };
        let figure = if self.is_whole { figure } else { figure.inexact() };
        figure.turned(match kind {
            Kind::Box => self.quarter_turn(),
            Kind::TurnedBox => self.slant(),
            _ => self.turn(),
        })
    }

    /// Any shape that is not a mesh or a height field. Many are points.
    pub fn probe(&mut self) -> Figure {
        let kind = self.pick(&Kind::ALL[..8]);
        let kind = self.pick(&[kind, kind, kind, Kind::Point]);
        self.figure(kind)
    }
}
