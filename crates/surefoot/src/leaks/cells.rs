//! The positions of a body, as a tree of cubes that is divided only where a flood gets to.
//!
//! A cube is left whole if all of it is free, or if one flat face cuts right across it. So small
//! cubes are needed only along edges, and a tiny body in a large room costs no more than those do.

use super::level::Level;
use super::squares::offsets_around;
use super::{check_precision, too_fine};
use crate::geometry::Convex;
use crate::limits::MAX_LEAK_CELLS;
use crate::math::{Bounds, Direction, Vector, smaller};
use crate::{Result, Space};

/// An opening 25% wider than the body leaves this much of its width on either side.
const CLEARANCE: f64 = 0.125;

/// How far the flood keeps from every surface, as a fraction of the body's width.
const MARGIN: f64 = 0.01;

/// Cubes smaller than this many of the smallest are quicker to divide than to test for a face.
const MIN_LAYERED: u32 = 4;

pub const NONE: u32 = u32::MAX;

/// A cube, in units of the smallest.
#[derive(Clone, Copy, Debug)]
pub struct Cube<V: Space> {
    pub corner: V::PerAxis<u32>,
    pub side: u32,
}

impl<V: Space> Cube<V> {
    pub fn child(&self, index: usize) -> Self {
        let side = self.side / 2;
        Self {
            corner: V::per_axis(|axis| self.corner[axis] + side * (index >> axis & 1) as u32),
            side,
        }
    }

    /// The index of the child that holds a smaller cube.
    pub fn child_holding(&self, other: &Self) -> usize {
        let is_high = |axis: usize| other.corner[axis] >= self.corner[axis] + self.side / 2;
        (0..V::AXES).map(|axis| usize::from(is_high(axis)) << axis).sum()
    }
}

/// The positions beyond `height` along `normal`.
#[derive(Clone, Copy, Debug)]
pub struct Side<V: Space> {
    pub normal: V::Precise,
    pub height: f64,
    /// The place of the flood that is here, if it has come.
    pub place: u32,
}

#[derive(Clone, Copy, Debug)]
pub enum Cell {
    Unknown,
    Blocked,
    /// With the index of its first child.
    Divided(u32),
    /// Each of these two has the place of the flood that is here, if it has come.
    Free(u32),
    /// The smallest kind, of which only the centre is known to be free.
    Speck(u32),
    /// With the index of the first of two [`Side`]s. All between them is blocked.
    Layered(u32),
}

pub struct Cells<V: Space> {
    pub list: Vec<Cell>,
    pub sides: Vec<Side<V>>,
    pub root: Cube<V>,
    origin: V::Precise,
    /// The side of the smallest cube.
    pub unit: f64,
}

impl<V: Space> Cells<V> {
    pub fn new(level: &Level<V>) -> Result<Self> {
        // Then a way with that clearance passes near enough to each centre to leave it free.
        let unit = 2.0 * (CLEARANCE - 1.5 * MARGIN) * level.width / (V::AXES as f64).sqrt();
        let all = level.inside.union(&Bounds::point(level.start)).padded(level.width);
        let count = all.size().max_element() / unit;
        check_precision(&all, unit)?;
        let root =
            Cube { corner: V::per_axis(|_| 0), side: (count as u32 + 1).next_power_of_two() };
        Ok(Self { list: vec![Cell::Unknown], sides: Vec::new(), root, origin: all.min, unit })
    }

    pub fn bounds(&self, cube: &Cube<V>) -> Bounds<V::Precise> {
        let min =
            self.origin + V::Precise::from_fn(|axis| f64::from(cube.corner[axis])) * self.unit;
        Bounds { min, max: min + V::Precise::splat(f64::from(cube.side) * self.unit) }
    }

    /// The smallest cubes round a position, each with its centre.
    pub fn around(&self, position: V::Precise) -> Vec<(Cube<V>, V::Precise)> {
        let middle = (position - self.origin) / self.unit;
        let cubes = offsets_around::<V>().map(|offset| Cube {
            corner: V::per_axis(|axis| (middle[axis] as u32).saturating_add_signed(offset[axis])),
            side: 1,
        });
        cubes.map(|cube| (cube, self.bounds(&cube).centre())).collect()
    }

    /// Whether a flood has come next to a position, and the body can go straight on from there.
    pub fn is_flooded_near(&self, level: &Level<V>, position: V::Precise) -> bool {
        self.around(position).into_iter().any(|(smallest, centre)| {
            let (mut index, mut cube) = (0, self.root);
            while let Cell::Divided(first) = self.list[index] {
                let child = cube.child_holding(&smallest);
                (index, cube) = (first as usize + child, cube.child(child));
            }
            let is_flooded = match self.list[index] {
                Cell::Free(place) | Cell::Speck(place) => place != NONE,
                Cell::Layered(first) => self.sides[first as usize..][..2]
                    .iter()
                    .any(|side| side.place != NONE && centre.dot(side.normal) > side.height),
                _ => false,
            };
            is_flooded && level.is_free(centre, position)
        })
    }

    /// Forgets that the flood has come to its places from `first` on.
    pub fn forget_places(&mut self, first: u32) {
        let of_cells = self.list.iter_mut().filter_map(|cell| match cell {
            Cell::Free(place) | Cell::Speck(place) => Some(place),
            _ => None,
        });
        let all = of_cells.chain(self.sides.iter_mut().map(|side| &mut side.place));
        all.filter(|place| **place >= first).for_each(|place| *place = NONE);
    }

    /// What the cell at `index` is, which is worked out the first time.
    #[inline]
    pub fn get(&mut self, level: &Level<V>, index: usize, cube: &Cube<V>) -> Result<Cell> {
        if let Cell::Unknown = self.list[index] {
            self.list[index] = self.classify(level, cube)?;
        }
        Ok(self.list[index])
    }

    fn classify(&mut self, level: &Level<V>, cube: &Cube<V>) -> Result<Cell> {
        let (bounds, margin) = (self.bounds(cube), level.width * MARGIN);
        let (centre, half) = (bounds.centre(), bounds.size()[0] / 2.0);
        let mut near = level.near(centre, half + margin);
        if near.is_crowded && cube.side == 1 {
            return Ok(if level.is_free(centre, centre) {
                Cell::Speck(NONE)
            } else {
                Cell::Blocked
            });
        }
        if !near.is_crowded {
            let body = level.body.shifted(centre);
            let mut nearest = (f64::INFINITY, V::Precise::ZERO, body);
            near.solids.retain(|piece| {
                let gap = body.separation(piece);
                if gap.distance < nearest.0 {
                    nearest = (gap.distance, gap.normal, *piece);
                }
                gap.distance < half * gap.normal.abs().dot(V::Precise::splat(1.0)) + margin
            });
            if near.solids.is_empty() && !near.has_one_ways {
                return Ok(Cell::Free(NONE));
            }
            if cube.side == 1 {
                return Ok(if nearest.0 >= margin { Cell::Speck(NONE) } else { Cell::Blocked });
            }
            if cube.side >= MIN_LAYERED
                && !near.has_one_ways
                && let Some(sides) = layers(level, &bounds, (nearest.1, &nearest.2), &near.solids)
            {
                self.sides.extend(sides);
                return Ok(Cell::Layered(self.sides.len() as u32 - 2));
            }
        }
        if self.list.len() > MAX_LEAK_CELLS {
            return Err(too_fine());
        }
        self.list.extend((0..1 << V::AXES).map(|_| Cell::Unknown));
        Ok(Cell::Divided(self.list.len() as u32 - (1 << V::AXES)))
    }
}

/// The two free sides of a cube, if `wall` blocks all of a layer across it, and no other piece sticks out.
fn layers<V: Space>(
    level: &Level<V>,
    cube: &Bounds<V::Precise>,
    (normal, wall): (V::Precise, &Convex<V>),
    pieces: &[Convex<V>],
) -> Option<[Side<V>; 2]> {
    let (margin, whole) = (level.width * MARGIN, Convex::<V>::aligned(*cube));
    let mut sides = [normal, -normal].map(|normal| Side { normal, height: 0.0, place: NONE });
    for side in &mut sides {
        let (normal, top) = (side.normal, whole.extent(side.normal));
        let touching = |piece: &Convex<V>| piece.extent(normal) + level.body.extent(-normal);
        let face = touching(wall);
        side.height = face + margin;
        if top > face && pieces.iter().any(|piece| touching(piece) > face + margin / 2.0) {
            return None;
        }
        // The blocked positions are convex, so if they hold the layer's corners they hold it all.
        let depth = smaller(top, face - margin / 2.0);
        for index in 0..1 << V::AXES {
            let corner = V::Precise::from_fn(|axis| [cube.min, cube.max][index >> axis & 1][axis]);
            if !level.body.shifted(corner.across(normal) + normal * depth).overlaps(wall, 0.0) {
                return None;
            }
        }
    }
    Some(sides)
}
