//! Plays one scene in many ways: mirrored, turned, scaled, far away, and built of different things.
//!
//! A test speaks in the scene's own coordinates, where y is down and a tile is 16 wide.

use std::fmt::Debug;

use surefoot::glam::{DVec2, dvec2};
use surefoot::{
    Collider2, ColliderId, Hits2, Moved2, Mover2, Pushes2, Rotation2, Tile, TileLayer, Vec2, World2,
};

use super::reference::{Figure, Outline, corners, ulp};

use crate::support::Context;

pub const TILE: f64 = 16.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Build {
    Tiles,
    Boxes,
    Polygons,
    Mixture,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Body {
    Box,
    Circle,
    Capsule,
}

#[derive(Clone, Copy, Debug)]
pub struct Stage {
    pub body: Body,
    pub build: Build,
    mirror: f64,
    degrees: f32,
    scale: f64,
    origin: DVec2,
}

/// Mirror, degrees, scale and origin.
const FRAMES: [(f64, f32, f64, [f32; 2]); 14] = [
    (1.0, 0.0, 1.0, [0.0, 0.0]),
    (-1.0, 0.0, 1.0, [0.0, 0.0]),
    (1.0, 90.0, 1.0, [0.0, 0.0]),
    (-1.0, 180.0, 1.0, [-48.0, 7.0]),
    (1.0, 270.0, 1.0, [5000.0, -5000.0]),
    (-1.0, 0.0, 1.0, [-100_000.0, 60_000.0]),
    (1.0, 0.0, 0.7, [0.3, -0.1]),
    (-1.0, 90.0, 0.013, [1.7, 2.9]),
    (1.0, 180.0, 2.54, [5000.1, 4999.7]),
    (-1.0, 0.0, 0.11, [-5000.3, 5000.9]),
    (1.0, 30.0, 1.0, [0.0, 0.0]),
    (-1.0, 45.0, 1.0, [10.0, 20.0]),
    (1.0, 200.5, 0.37, [-3.3, 8.1]),
    (-1.0, 100.0, 1.0, [5000.0, 5000.0]),
];

pub const ANY_BODY: &[Body] = &[Body::Box, Body::Circle, Body::Capsule];

pub fn on_every_stage(bodies: &[Body], mut test: impl FnMut(Stage)) {
    for (mirror, degrees, scale, origin) in FRAMES {
        for &body in bodies {
            for build in [Build::Tiles, Build::Boxes, Build::Polygons, Build::Mixture] {
                let origin = Vec2::from(origin).as_dvec2();
                let stage = Stage { body, build, mirror, degrees, scale, origin };
                let _context = Context(stage);
                test(stage);
            }
        }
    }
}

impl Stage {
    /// Whether whole numbers stay whole, and boxes stay along the axes.
    pub fn is_whole(&self) -> bool {
        self.scale == 1.0 && self.degrees % 90.0 == 0.0
    }

    fn rotation(&self) -> Rotation2 {
        Rotation2::from_degrees(self.degrees)
    }

    fn axes(&self) -> [DVec2; 2] {
        [Vec2::X * self.mirror as f32, Vec2::Y].map(|axis| self.rotation().rotate(axis).as_dvec2())
    }

    fn direction(&self, own: DVec2) -> DVec2 {
        self.axes()[0] * own.x + self.axes()[1] * own.y
    }

    pub fn own_direction(&self, direction: Vec2) -> DVec2 {
        DVec2::from(self.axes().map(|axis| axis.dot(direction.as_dvec2()) / axis.length_squared()))
    }

    pub fn vector(&self, own: impl Into<DVec2>) -> Vec2 {
        (self.direction(own.into()) * self.scale).as_vec2()
    }

    pub fn own_vector(&self, vector: Vec2) -> DVec2 {
        self.own_direction(vector) / self.scale
    }

    pub fn point(&self, own: impl Into<DVec2>) -> Vec2 {
        (self.origin + self.direction(own.into()) * self.scale).as_vec2()
    }

    fn own_point(&self, point: Vec2) -> DVec2 {
        let offset = point.as_dvec2() - self.origin;
        DVec2::from(self.axes().map(|axis| axis.dot(offset) / axis.length_squared())) / self.scale
    }

    /// A box given by its top-left corner and size, and where to put it.
    pub fn rect(&self, [x, y, width, height]: [f64; 4]) -> (Figure, Vec2) {
        let (corner, size) = (dvec2(x, y), dvec2(width, height));
        if self.build == Build::Polygons {
            return (self.polygon(&corners(corner, corner + size)), Vec2::ZERO);
        }
        let figure = Figure::rect((size * self.scale).as_vec2()).rotated(self.rotation());
        (figure, self.point(corner + size / 2.0))
    }

    fn polygon(&self, points: &[DVec2]) -> Figure {
        Figure::polygon(&points.iter().map(|&point| self.point(point)).collect::<Vec<_>>())
    }

    /// A scene with only the body, which fills this box. A circle fills the bottom of it.
    pub fn scene(self, [x, y, width, height]: [f64; 4]) -> Scene {
        let size = dvec2(width, if self.body == Body::Circle { width } else { height });
        let scaled = (size * self.scale).as_vec2();
        let figure = match self.body {
            Body::Box => Figure::rect(scaled),
            Body::Circle => Figure::circle(scaled.x / 2.0),
            Body::Capsule => Figure::capsule(scaled.x / 2.0, scaled.y),
        }
        .rotated(self.rotation());
        let to_centre = dvec2(width / 2.0, height - size.y / 2.0);
        let mut world = World2::new();
        let body = world.insert(figure.collider(self.point(dvec2(x, y) + to_centre))).unwrap();
        Scene {
            stage: self,
            world,
            body,
            mover: Mover2::platformer(),
            hits: Hits2::new(),
            height: size.y,
            figure,
            to_centre,
            solids: Vec::new(),
        }
    }
}

pub struct Scene {
    pub stage: Stage,
    pub world: World2,
    pub body: ColliderId,
    /// Its up direction is in the scene's own coordinates.
    pub mover: Mover2,
    /// Those of the last move.
    pub hits: Hits2,
    pub height: f64,
    figure: Figure,
    to_centre: DVec2,
    solids: Vec<Outline>,
}

impl Scene {
    fn add(&mut self, (figure, position): (Figure, Vec2)) -> ColliderId {
        self.solids.push(figure.outline(position));
        self.world.insert(figure.collider(position).scenery()).unwrap()
    }

    pub fn solid(&mut self, rect: [f64; 4]) -> ColliderId {
        self.add(self.stage.rect(rect))
    }

    pub fn polygon(&mut self, points: &[[f64; 2]]) -> ColliderId {
        let points: Vec<_> = points.iter().map(|&point| point.into()).collect();
        self.add((self.stage.polygon(&points), Vec2::ZERO))
    }

    pub fn one_way(&mut self, rect: [f64; 4], facing: [f64; 2]) -> ColliderId {
        let (figure, position) = self.stage.rect(rect);
        let collider = figure.collider(position).scenery().one_way(self.stage.vector(facing));
        self.world.insert(collider).unwrap()
    }

    /// A solid that is going to move, and so is not among those that the body is checked against.
    pub fn moving(&mut self, rect: [f64; 4]) -> ColliderId {
        let (figure, position) = self.stage.rect(rect);
        self.world.insert(figure.collider(position).scenery()).unwrap()
    }

    /// Moves a solid, after which the body must be clear of all that stands still.
    #[track_caller]
    pub fn move_solid(&mut self, id: ColliderId, delta: [f64; 2]) -> Pushes2 {
        let (mover, mut pushes) = (self.world_mover(), Pushes2::new());
        self.world.move_solid(id, self.stage.vector(delta), &mover, &mut pushes).unwrap();
        self.assert_free();
        pushes
    }

    pub fn world_mover(&self) -> Mover2 {
        Mover2 { up: self.stage.direction(self.mover.up.as_dvec2()).as_vec2(), ..self.mover }
    }

    pub fn zone(&mut self, key: u64, rect: [f64; 4]) -> ColliderId {
        let (figure, position) = self.stage.rect(rect);
        self.world.insert(figure.collider(position).zone().key(key)).unwrap()
    }

    /// Fills a block of cells, each with a piece of its own.
    pub fn cells(&mut self, columns: std::ops::Range<i32>, rows: std::ops::Range<i32>) {
        let stage = self.stage;
        let mut layer = TileLayer::new(Vec2::splat((TILE * stage.scale) as f32)).unwrap();
        let full = layer.add_tile(Tile::full()).unwrap();
        for (column, row) in rows.flat_map(|row| columns.clone().map(move |column| (column, row))) {
            let build = match stage.build {
                Build::Mixture => [Build::Tiles, Build::Boxes, Build::Polygons]
                    [(column + row).rem_euclid(3) as usize],
                build => build,
            };
            let cell = [f64::from(column) * TILE, f64::from(row) * TILE, TILE, TILE];
            let (figure, position) = Stage { build, ..stage }.rect(cell);
            if build == Build::Tiles {
                let column = if stage.mirror < 0.0 { -1 - column } else { column };
                layer.set([column, row], Some(full)).unwrap();
                self.solids.push(figure.outline(position));
            } else {
                self.add((figure, position));
            }
        }
        let tiles = Collider2::tiles(layer).rotated(stage.rotation()).at(stage.origin.as_vec2());
        self.world.insert(tiles).unwrap();
    }

    /// The top-left corner of the box that the body was given.
    pub fn at(&self) -> DVec2 {
        self.stage.own_point(self.world.position(self.body).unwrap()) - self.to_centre
    }

    pub fn teleport(&mut self, corner: [f64; 2]) {
        let position = self.stage.point(DVec2::from(corner) + self.to_centre);
        self.world.teleport(self.body, position).unwrap();
    }

    /// One ulp of the coordinates near the body, in the scene's units.
    fn ulp(&self) -> f64 {
        let position = self.world.position(self.body).unwrap();
        ulp(position.abs() + (256.0 * self.stage.scale) as f32) / self.stage.scale
    }

    /// How far the body may be from where arithmetic on paper puts it.
    pub fn tolerance(&self) -> f64 {
        if self.stage.is_whole() && self.stage.body == Body::Box { 0.0 } else { self.gap() }
    }

    /// The widest gap that is promised, and the rounding of the level itself.
    pub fn gap(&self) -> f64 {
        f64::max(self.height * 0.001, 4.0 * self.ulp()) + 2.0 * self.ulp()
    }

    pub fn clearance(&self) -> f64 {
        let outline = self.figure.outline(self.world.position(self.body).unwrap());
        outline.clearance(&self.solids) / self.stage.scale
    }

    /// Moves the body, and checks what is true of every move.
    #[track_caller]
    pub fn go(&mut self, delta: [f64; 2]) -> Moved2 {
        let (mover, delta) = (self.world_mover(), self.stage.vector(delta));
        let preview = self.world.preview_move(self.body, delta, &mover, &mut self.hits).unwrap();
        let previewed_hits = self.hits.to_vec();
        let moved = self.world.move_with_hits(self.body, delta, &mover, &mut self.hits).unwrap();
        assert_eq!((preview, &previewed_hits[..]), (moved, &self.hits[..]));
        assert_eq!(moved.position, self.world.position(self.body).unwrap());
        assert_eq!(moved.first_hit.as_ref(), self.hits.first());
        assert!(self.hits.is_sorted_by_key(|hit| hit.fraction));
        self.assert_free();
        moved
    }

    #[track_caller]
    fn assert_free(&self) {
        let rounding = if self.stage.is_whole() { 1e-9 } else { 3.0 * self.ulp() };
        assert!(self.clearance() >= -rounding, "{} inside at {}", -self.clearance(), self.at());
    }

    #[track_caller]
    pub fn assert_at(&self, corner: [f64; 2]) {
        self.assert_near(corner, self.tolerance());
    }

    #[track_caller]
    pub fn assert_near(&self, corner: [f64; 2], tolerance: f64) {
        let at = self.at();
        assert!(
            at.abs_diff_eq(corner.into(), tolerance),
            "at {at}, not within {tolerance} of {corner:?}"
        );
    }

    #[track_caller]
    pub fn assert_normal(&self, normal: Vec2, expected: [f64; 2]) {
        if self.tolerance() == 0.0 {
            assert_eq!(self.stage.own_direction(normal), expected.into(), "at {}", self.at());
        }
        self.assert_normal_near(normal, expected);
    }

    /// Allows for a round body on the corner of a piece that rounding has left standing proud.
    #[track_caller]
    pub fn assert_normal_near(&self, normal: Vec2, expected: [f64; 2]) {
        let normal = self.stage.own_direction(normal);
        assert!(
            normal.abs_diff_eq(expected.into(), self.ulp().sqrt()),
            "normal {normal} at {}",
            self.at()
        );
    }
}

/// A scenery box by its top-left corner and size.
pub fn block([x, y, width, height]: [f32; 4]) -> Collider2 {
    body([x, y, width, height]).scenery()
}

pub fn body([x, y, width, height]: [f32; 4]) -> Collider2 {
    Collider2::rect(width, height).top_left_at([x, y])
}

pub fn top_left(world: &World2, id: ColliderId) -> [f32; 2] {
    world.bounds(id).unwrap().min.into()
}
