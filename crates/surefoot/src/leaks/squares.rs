//! Telling which points are near each other, by the squares or cubes round them.

use crate::groups::Groups;
use crate::{Pairs, Result, Shape, Space, World};

/// The groups of the cubes that overlap. Each is given by its centre and its side.
pub fn overlapping<V: Space>(cubes: impl Iterator<Item = (V::Precise, f64)>) -> Result<Groups> {
    let (mut world, mut pairs) = (World::new(), Pairs::new());
    for (centre, side) in cubes {
        world.insert(Shape::with_sides(V::splat(side as f32)).at(V::narrow(centre)))?;
    }
    world.pairs(&mut pairs);
    let mut groups = Groups::new(world.len());
    for pair in &pairs {
        groups.join(pair.a.slot as usize, pair.b.slot as usize);
    }
    Ok(groups)
}

/// A cell of a grid, in either dimension.
pub type Square = [i32; 3];

/// The cell that holds a point, where cells have these sides.
#[inline(always)]
pub fn square_at<V: Space>(point: V::Precise, sides: V::Precise) -> Square {
    let mut square = [0; 3];
    for axis in 0..V::AXES {
        let exact = point[axis] / sides[axis];
        square[axis] = (exact as i32).saturating_sub(i32::from(exact < f64::from(exact as i32)));
    }
    square
}

/// The offsets of a cell's neighbours, and its own.
pub fn offsets_around<V: Space>() -> impl Iterator<Item = V::PerAxis<i32>> {
    let count = 3i32.pow(V::AXES as u32);
    (0..count).map(|digits| V::per_axis(|axis| digits / 3i32.pow(axis as u32) % 3 - 1))
}
