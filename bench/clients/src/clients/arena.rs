//! A level, and the places in it where a player can stand.

use fastrand::Rng;
use surefoot::{Bounds, Filter, Mover, Role, Shape, Shape2, Shape3, Space, Vec2, Vec3, World};

pub trait Dimension: Space {
    fn block(size: Self) -> Shape<Self>;
}

impl Dimension for Vec2 {
    fn block(size: Self) -> Shape2 {
        Shape2::rect(size.x, size.y)
    }
}

impl Dimension for Vec3 {
    fn block(size: Self) -> Shape3 {
        Shape3::cuboid(size.x, size.y, size.z)
    }
}

pub fn length<V: Space>(vector: V) -> f32 {
    vector.dot(vector).sqrt()
}

pub struct Arena<V: Space> {
    pub level: World<V>,
    pub mover: Mover<V>,
    /// A metre in the level's units.
    pub metre: f32,
    pub bounds: Bounds<V>,
}

impl<V: Dimension> Arena<V> {
    /// `height` is that of a person.
    pub fn new(level: World<V>, mover: Mover<V>, height: f32) -> Self {
        let scenery = level.ids().filter(|&id| level.role(id) == Ok(Role::Scenery));
        let bounds = scenery.map(|id| level.bounds(id).unwrap()).reduce(|a, b| a.union(&b));
        Self { bounds: bounds.unwrap_or_default(), level, mover, metre: height / 1.8 }
    }

    /// Without its part along the up direction.
    pub fn across(&self, vector: V) -> V {
        vector - self.mover.up * vector.dot(self.mover.up)
    }

    /// A box of this height, and this width on the other axes, in metres.
    pub fn block(&self, width: f32, height: f32) -> Shape<V> {
        V::block(V::from_fn(|axis| if axis == 1 { height } else { width }) * self.metre)
    }

    pub fn any_body(&self, random: &mut Rng) -> Shape<V> {
        match random.u32(..5) {
            0..2 => Shape::capsule(0.3 * self.metre, 1.8 * self.metre),
            2 => Shape::capsule(0.5 * self.metre, self.metre),
            _ => self.block(0.6, 1.8),
        }
    }

    pub fn is_free(&self, shape: &Shape<V>, position: V) -> bool {
        !self.level.any_overlapping(&shape.clone().at(position), Filter::SCENERY).unwrap()
    }

    /// A free place and, where there is gravity, one just above the ground.
    pub fn any_place(&self, shape: &Shape<V>, random: &mut Rng) -> Option<V> {
        let (Bounds { min, max }, up) = (self.bounds, self.mover.up);
        (0..10_000).find_map(|_| {
            let mut place = V::from_fn(|axis| min[axis] + (max[axis] - min[axis]) * random.f32());
            if up != V::ZERO {
                place += up * (2.0 * self.metre);
                let (body, drop) = (shape.clone().at(place), up * -(max - min)[1]);
                let hit = self.level.cast_shape(&body, drop, Filter::SCENERY).unwrap()?;
                place += drop * hit.fraction + up * (0.3 * self.metre);
            }
            self.is_free(shape, place).then_some(place)
        })
    }

    /// Whether a player has fallen off the level, or walked off it.
    pub fn is_lost(&self, position: V) -> bool {
        let (Bounds { min, max }, margin) = (self.bounds, V::splat(10.0 * self.metre));
        !Bounds { min: min - margin, max: max + margin }.contains_point(position)
    }

    /// Whether an unbroken wall lies across the hop, as far as can be seen for 4 metres to each side.
    /// Then no player can have gone round it within a second.
    pub fn is_walled_off(&self, from: V, hop: V) -> bool {
        let aside = match V::AXES {
            2 => V::from_fn(|axis| [-hop[1], hop[0]][axis]),
            _ => V::from_fn(|axis| [-hop[2], 0.0, hop[0]][axis]),
        };
        let gap = 0.1 * self.metre;
        let steps = || (-40..=40).map(|step| step as f32 * gap);
        let cast = |from, way| self.level.cast_ray(from, way, Filter::SCENERY).unwrap();
        steps().filter(|&height| V::AXES > 2 || height == 0.0).all(|height| {
            let mut offsets =
                steps().map(|side| aside * (side / length(aside)) + V::along(1, height));
            let mut last_depth = None;
            offsets.all(|offset| {
                if cast(from, offset).is_some() {
                    last_depth = None;
                    return true;
                }
                cast(from + offset, hop).is_some_and(|hit| {
                    let depth = hit.fraction * length(hop);
                    last_depth.replace(depth).is_none_or(|last| (depth - last).abs() < 2.0 * gap)
                })
            })
        })
    }
}
