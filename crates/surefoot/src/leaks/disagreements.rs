//! Comparing what is drawn with what is solid.

use rustc_hash::{FxHashMap, FxHashSet};

use super::cells::Cells;
use super::flood::{Flood, Goal};
use super::level::Level;
use super::squares::{Square, offsets_around, overlapping, square_at};
use super::surfaces::{Sample, Surfaces};
use super::walking::{self, Gait};
use crate::math::{Bounds, Direction, Vector};
use crate::{ColliderId, Filter, Result, Space, World};

/// Surfaces within this much of the body's width of each other agree.
const TOLERANCE: f64 = 0.5;

/// How far a body is held from a surface that it is against, as a fraction of its width.
const GAP: f64 = 0.125;

/// Samples within so many of the body's widths of each other are one place.
const NEAR: f64 = 2.0;

/// Where what is drawn and what is solid disagree.
#[derive(Clone, Debug, PartialEq)]
pub struct Disagreements<V> {
    /// Drawn surfaces that the body can go through.
    pub secret_passages: Vec<Disagreement<V>>,
    /// Solid surfaces that stop the body where nothing is drawn.
    pub invisible_walls: Vec<Disagreement<V>>,
}

/// A stretch of surface that is only drawn, or only solid.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Disagreement<V> {
    /// A point on it, near its middle.
    pub position: V,
    /// The box round the points at which it was found.
    pub bounds: Bounds<V>,
    /// What `position` is on: in the drawn world for a secret passage, and in the solid one for an
    /// invisible wall.
    pub collider: ColliderId,
}

impl<V: Space> World<V> {
    /// Compares this world's scenery with `drawn`, whose scenery is what the player sees, and
    /// finds each secret passage and invisible wall that the body can get to. It gets about by
    /// `gait` or, with none, may go anywhere that it fits within the bounds of the scenery.
    ///
    /// Surfaces within half the body's width of each other agree, and a drawn one that is narrower
    /// than the body is no passage. `progress` is told now and then how many places have been reached.
    ///
    /// ```
    /// use surefoot::{Collider3, World3};
    ///
    /// let mut drawn = World3::new();
    /// drawn.insert(Collider3::cuboid(20.0, 1.0, 20.0).feet_at([0.0, -1.0, 0.0]).scenery())?;
    /// let mut world = drawn.clone();
    /// let wall = world.insert(Collider3::cuboid(0.2, 3.0, 6.0).feet_at([4.0, 0.0, 0.0]).scenery())?;
    /// let hero = world.insert(Collider3::capsule(0.4, 1.8).feet_at([0.0, 0.0, 0.0]))?;
    ///
    /// let found = world.find_disagreements(hero, &drawn, None, |_| {})?;
    /// assert!(found.invisible_walls.len() == 1 && found.invisible_walls[0].collider == wall);
    /// assert!(found.secret_passages.is_empty());
    /// # Ok::<(), surefoot::Error>(())
    /// ```
    pub fn find_disagreements(
        &self,
        body: ColliderId,
        drawn: &Self,
        gait: Option<&Gait<V>>,
        mut progress: impl FnMut(usize),
    ) -> Result<Disagreements<V>> {
        let mut level = Level::new(self, body)?;
        // Something may be drawn on the highest floor.
        let up = gait.map_or(V::UP, |gait| gait.mover.up).widen().unit().unwrap_or_default();
        level.inside = level.inside.swept(up * level.body.bounds().size().max_element());
        let solid = Surfaces { world: self, filter: level.filter(), width: level.width };
        let drawn = Surfaces { world: drawn, filter: Filter::SCENERY, width: level.width };
        let (within, tolerance) = (&level.inside, TOLERANCE * level.width);
        let passages = drawn.apart_from(&solid, tolerance, (within, None), &|point, normal| {
            let fits = level.inside.contains_point(point) && level.is_free(point, point);
            (fits && hides_the_body(&drawn, point, normal)).then_some(point)
        })?;
        let walls = [1.0, -1.0].map(|side| {
            solid.apart_from(&drawn, tolerance, (within, Some(&level.own)), &|point, normal| {
                position_against(&level, point, normal * side)
            })
        });
        let [fronts, backs] = walls;
        let mut found = [passages, [fronts?, backs?].concat()];

        if found.iter().any(|samples| !samples.is_empty()) {
            let is_reached = reach(&level, gait, &mut progress)?;
            found.iter_mut().for_each(|samples| samples.retain(|sample| is_reached(sample.body)));
        }
        Ok(Disagreements {
            secret_passages: places(&found[0], level.width)?,
            invisible_walls: places(&found[1], level.width)?,
        })
    }
}

/// Whether the drawn surface goes on for half a body on every side of a point.
fn hides_the_body<V: Space>(drawn: &Surfaces<V>, point: V::Precise, normal: V::Precise) -> bool {
    let axes = (0..V::AXES).map(|axis| V::Precise::along(axis, 1.0).across(normal));
    let mut sides = axes.filter(|side| side.norm() > 0.5).flat_map(|side| [side, -side]);
    sides.all(|side| {
        drawn.has_piece_near(&[point + side * (drawn.width / 2.0 / side.norm())], drawn.width * GAP)
    })
}

/// A free position at which the body is against a point of a surface, with its middle or an end.
fn position_against<V: Space>(
    level: &Level<V>,
    point: V::Precise,
    normal: V::Precise,
) -> Option<V::Precise> {
    let size = level.body.bounds().size();
    let end = V::Precise::along(size.max_axis(), (size.max_element() - level.width) / 2.0);
    let middle = point + normal * (level.body.extent(-normal) + level.width * GAP);
    let mut positions =
        [middle, middle + end.across(normal), middle - end.across(normal)].into_iter();
    positions.find(|&at| level.inside.contains_point(at) && level.is_free(at, at))
}

type Test<'a, P> = Box<dyn Fn(P) -> bool + 'a>;

/// A test of whether the body can get to a free position.
fn reach<'a, V: Space>(
    level: &'a Level<V>,
    gait: Option<&Gait<V>>,
    progress: &mut dyn FnMut(usize),
) -> Result<Test<'a, V::Precise>> {
    let Some(gait) = gait else {
        let mut cells = Cells::new(level)?;
        Flood::run(level, &mut cells, Goal::Everywhere, progress)?;
        return Ok(Box::new(move |at| cells.is_flooded_near(level, at)));
    };
    let (sides, mut visited) = (V::Precise::splat(level.width), FxHashMap::default());
    walking::visit_all(level, gait, progress, &mut |at| {
        visited.entry(square_at::<V>(at, sides)).or_insert(at);
    })?;
    Ok(Box::new(move |at| {
        offsets_around::<V>().any(|offset| {
            let beside = at + V::Precise::from_fn(|axis| f64::from(offset[axis]) * level.width);
            let visit = visited.get(&square_at::<V>(beside, sides));
            visit.is_some_and(|&from| level.is_free(from, at))
        })
    }))
}

fn places<V: Space>(samples: &[Sample<V>], width: f64) -> Result<Vec<Disagreement<V>>> {
    let (sides, mut seen) = (V::Precise::splat(width / 2.0), FxHashSet::<Square>::default());
    let samples: Vec<_> =
        samples.iter().filter(|sample| seen.insert(square_at::<V>(sample.point, sides))).collect();
    let groups = overlapping::<V>(samples.iter().map(|sample| (sample.point, NEAR * width)))?;
    let places = groups.split(samples).into_iter().filter_map(|samples| {
        let bounds = Bounds::around(samples.iter().map(|sample| sample.point));
        let distance = |sample: &Sample<V>| (sample.point - bounds.centre()).norm();
        let middle = samples.iter().min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
        let (position, bounds) = (V::narrow(middle.point), Bounds::nearest(&bounds));
        Some(Disagreement { position, bounds, collider: middle.collider })
    });
    Ok(places.collect())
}
