//! Terrain made of pixels, and bodies to put on it.

use surefoot::{
    Collider2, ColliderId, Filter, IVec2, Mask, Moved2, Mover2, Placed2, Shape2, Tile, TileLayer,
    Vec2, World2, vec2,
};

use crate::masks::support::places;

pub const GRAVITY: f32 = 1.0;

/// Ground of 400 x 400 pixels under a surface that gives y for each x.
pub fn ground(surface: impl Fn(f32) -> f32) -> Mask {
    Mask::from_fn(400, 400, |x, y| y as f32 + 0.5 > surface(x as f32 + 0.5)).unwrap()
}

/// Level at y = 350 as far as x = 100, and then rising.
pub fn slope(degrees: f32) -> Mask {
    ground(|x| 350.0 - (x - 100.0).max(0.0) * degrees.to_radians().tan())
}

pub fn as_collider(mask: &Mask) -> Collider2 {
    Collider2::pixels(mask.clone()).top_left_at([0.0, 0.0]).scenery()
}

pub fn as_tiles(mask: &Mask) -> Collider2 {
    let mut layer = TileLayer::new([16.0, 16.0]).unwrap();
    for cell in places(IVec2::splat(25)) {
        let part = mask.part(cell * 16, 16, 16).unwrap();
        let tile = if part.count() == 256 { Tile::full() } else { Tile::pixels(part) };
        let tile = layer.add_tile(tile).unwrap();
        layer.set(cell, Some(tile)).unwrap();
    }
    Collider2::tiles(layer)
}

pub fn egg() -> Shape2 {
    let is_inside =
        |x: i32, y: i32| vec2((x as f32 - 5.5) / 6.0, (y as f32 - 7.5) / 8.0).length() < 1.0;
    Shape2::mask(Mask::from_fn(12, 16, is_inside).unwrap())
}

/// Each is 16 high.
pub fn bodies() -> [(&'static str, Shape2); 5] {
    [
        ("box", Shape2::rect(12.0, 16.0)),
        ("capsule", Shape2::capsule(5.0, 16.0)),
        ("circle", Shape2::circle(8.0)),
        ("full mask", Shape2::mask(Mask::filled(12, 16).unwrap())),
        ("egg", egg()),
    ]
}

pub struct Walker {
    pub world: World2,
    pub id: ColliderId,
}

impl Walker {
    pub fn at(mut world: World2, shape: &Shape2, feet: impl Into<Vec2>) -> Self {
        let id = world.insert(Collider2::new(shape.clone()).feet_at(feet)).unwrap();
        Self { world, id }
    }

    /// Dropped from the top of the terrain.
    pub fn on(terrain: Collider2, shape: &Shape2, x: f32) -> Self {
        let mut world = World2::new();
        world.insert(terrain).unwrap();
        let mut walker = Self::at(world, shape, [x, -200.0]);
        walker.go([0.0, 1000.0], &Mover2::platformer());
        walker
    }

    /// Every move ends free.
    #[track_caller]
    pub fn go(&mut self, by: impl Into<Vec2>, mover: &Mover2) -> Moved2 {
        let moved = self.world.move_and_slide(self.id, by, mover).unwrap();
        assert_eq!(
            self.world.first_overlapping(&self.placed(), Filter::SOLIDS.except(self.id)),
            Ok(None)
        );
        moved
    }

    #[track_caller]
    pub fn walk(&mut self, speed: f32) -> Moved2 {
        self.go([speed, GRAVITY], &Mover2::platformer())
    }

    pub fn placed(&self) -> Placed2 {
        let shape = self.world.shape(self.id).unwrap().clone();
        shape
            .at(self.world.position(self.id).unwrap())
            .rotated(self.world.rotation(self.id).unwrap())
    }

    pub fn feet(&self) -> Vec2 {
        self.world.feet(self.id).unwrap()
    }
}
