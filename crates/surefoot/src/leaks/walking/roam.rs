//! Spreading over all the ground that a body can get to.
//!
//! Places keep the exact position at which the mover left the body, so the moves to each replay.
//! Of those that fall in one cell, the first stands for all. Cells are small by walls and edges.

use rustc_hash::{FxHashMap, FxHashSet};

use super::flying::Air;
use super::walker::{Step, Walker};
use crate::leaks::cells::NONE;
use crate::leaks::squares::Square;
use crate::leaks::too_fine;
use crate::limits::MAX_WALK_PLACES;
use crate::math::Vector;
use crate::{ColliderId, Error, Result, Space};

/// Where the body is, and how it came there.
#[derive(Clone, Copy)]
pub struct Way<V: Space> {
    pub at: V::Precise,
    /// Its last move, in the trail.
    pub link: u32,
    /// The last place where it stood.
    pub from: u32,
}

/// A move that is made `times` over, after another.
struct Link<V> {
    parent: u32,
    delta: V,
    times: u8,
}

#[derive(Clone, Copy, PartialEq)]
enum Footing {
    Open,
    /// By a wall, or anywhere in 2D, where short paces cost little.
    Close,
    Verge,
}

/// A place on the ground.
pub struct Stand<V: Space> {
    pub way: Way<V>,
    footing: Footing,
}

/// Where a body first had nothing under it.
pub struct Fall<V: Space> {
    pub at: V::Precise,
    /// The level direction in which it was going, if any.
    pub heading: V::Precise,
    /// The way on to below the level.
    pub out: Way<V>,
}

#[derive(Default)]
pub struct Roam<V: Space> {
    pub stands: Vec<Stand<V>>,
    /// Pairs of stands, with a way from the first to the second. Not every way is here.
    pub ways: Vec<[u32; 2]>,
    pub falls: Vec<Fall<V>>,
    pub zones: FxHashSet<ColliderId>,
    trail: Vec<Link<V>>,
}

pub struct Spread<'s, 'a, V: Space> {
    pub walker: &'s mut Walker<'a, V>,
    pub roam: Roam<V>,
    pub air: Air<V>,
    /// The stand in each cell, and whether that is a small one.
    known: FxHashMap<(Square, bool), u32>,
    /// The patches of steep ground that have been slid down.
    slid: FxHashSet<Square>,
    /// The patches at which to stop, as also at any fall.
    goal: Option<&'s FxHashSet<Square>>,
    pub is_done: bool,
}

impl<V: Space> Roam<V> {
    pub fn everywhere(walker: &mut Walker<V>) -> Result<Self> {
        let start = Way { at: walker.level.start, link: NONE, from: NONE };
        let mut spread = Spread::new(walker, None);
        spread.drop(start, V::Precise::ZERO)?;
        if spread.roam.stands.is_empty() && spread.roam.falls.is_empty() {
            return Err(Error::Invalid(
                "the body finds no ground to stand on: start it above some, where a player would be",
            ));
        }
        spread.run()?;
        Ok(spread.roam)
    }

    /// All that can be reached from a place on the ground, unless that includes a fall or `goal`.
    pub fn unless_it_reaches(
        goal: &FxHashSet<Square>,
        walker: &mut Walker<V>,
        at: V::Precise,
    ) -> Result<Option<Self>> {
        let mut spread = Spread::new(walker, Some(goal));
        spread.stand(Way { at, link: NONE, from: NONE }, true);
        spread.run()?;
        Ok((!spread.is_done).then_some(spread.roam))
    }

    pub fn moves(&self, way: &Way<V>) -> Vec<V> {
        let link = |index: u32| self.trail.get(index as usize);
        let links = std::iter::successors(link(way.link), |last| link(last.parent));
        let mut moves: Vec<_> =
            links.flat_map(|link| std::iter::repeat_n(link.delta, link.times.into())).collect();
        moves.reverse();
        moves
    }
}

impl<'s, 'a, V: Space> Spread<'s, 'a, V> {
    fn new(walker: &'s mut Walker<'a, V>, goal: Option<&'s FxHashSet<Square>>) -> Self {
        let (known, slid) = Default::default();
        Self {
            walker,
            roam: Roam::default(),
            air: Air::default(),
            known,
            slid,
            goal,
            is_done: false,
        }
    }

    /// Walks as far as it can before each round of jumps, so that a way needs few of them.
    fn run(&mut self) -> Result<()> {
        let mut next = 0;
        while next < self.roam.stands.len() && !self.is_done {
            self.walk_from(next)?;
            next += 1;
            if next == self.roam.stands.len() {
                self.fly()?;
            }
        }
        Ok(())
    }

    pub fn step(&mut self, from: V::Precise, delta: V) -> Result<Step<V>> {
        if self.roam.trail.len() > MAX_WALK_PLACES {
            return Err(too_fine());
        }
        self.walker.step(from, delta, &mut self.roam.zones)
    }

    /// `way`, and then a move that is made `times` over and ends `at`.
    pub fn extend(&mut self, way: Way<V>, (delta, times): (V, u8), at: V::Precise) -> Way<V> {
        self.roam.trail.push(Link { parent: way.link, delta, times });
        Way { at, link: self.roam.trail.len() as u32 - 1, ..way }
    }

    fn walk_from(&mut self, index: usize) -> Result<()> {
        let Stand { way, footing } = self.roam.stands[index];
        let (way, walker) = (Way { from: index as u32, ..way }, &*self.walker);
        let paces = match footing {
            Footing::Open => [Some(walker.long_pace), None],
            Footing::Close => [Some(walker.long_pace), Some(walker.short_pace)],
            // A long pace would stride over a hole.
            Footing::Verge => [Some(walker.short_pace), None],
        };
        self.take_off(way);
        for pace in paces.into_iter().flatten() {
            for point in self.walker.headings() {
                self.pace(way, point, pace)?;
            }
        }
        Ok(())
    }

    fn pace(&mut self, way: Way<V>, point: usize, length: f64) -> Result<()> {
        let (heading, up) = (self.walker.compass[point], self.walker.up);
        // A diagonal pace is longer, so that it too ends in the next cell.
        let delta = V::narrow((heading / heading.abs().max_element() - up / 16.0) * length);
        let step = self.step(way.at, delta)?;
        if step.is_grounded {
            self.land(way, (delta, 1), &step);
            return Ok(());
        }
        let over = self.extend(way, (delta, 1), step.at);
        if self.drop(over, heading)? > self.walker.level.width {
            self.run_off(way, over, point);
        }
        Ok(())
    }

    /// Falls straight down, and down any steep slope. Gives the depth of the fall.
    pub fn drop(&mut self, mut way: Way<V>, heading: V::Precise) -> Result<f64> {
        let (start, up, pace) = (way.at, self.walker.up, self.walker.long_pace);
        loop {
            let depth = self.walker.depth_below(way.at).max(0.0);
            // No longer than it has to be, since a move keeps to a slope even past its end.
            let free = self.walker.level.free_fraction(way.at, up * -depth) * depth;
            let delta = V::narrow(up * -(free + pace));
            let step = self.step(way.at, delta)?;
            self.walker.visit_fall(way.at, free);
            let fallen = (start - step.at).dot(up);
            if step.is_grounded {
                self.land(way, (delta, 1), &step);
                return Ok(fallen);
            }
            let next = self.extend(way, (delta, 1), step.at);
            if self.walker.depth_below(step.at) <= 0.0 {
                self.roam.falls.push(Fall { at: way.at, heading, out: next });
                self.is_done |= self.goal.is_some();
                return Ok(f64::INFINITY);
            }
            let patch = self.walker.patch(step.at);
            let is_stuck = (way.at - step.at).dot(up) < pace / 64.0;
            if is_stuck || (patch != self.walker.patch(way.at) && !self.slid.insert(patch)) {
                return Ok(f64::INFINITY);
            }
            way = next;
        }
    }

    /// Ends a move on the ground.
    pub fn land(&mut self, way: Way<V>, moves: (V, u8), step: &Step<V>) {
        let way = self.extend(way, moves, step.at);
        if !self.stand(way, step.hit_wall) {
            self.roam.trail.pop();
        }
    }

    /// Says whether the place is new.
    fn stand(&mut self, way: Way<V>, is_by_a_wall: bool) -> bool {
        let walker = &*self.walker;
        let footing = match (walker.is_on_a_verge(way.at), is_by_a_wall || V::AXES == 2) {
            (true, _) => Footing::Verge,
            (false, true) => Footing::Close,
            (false, false) => Footing::Open,
        };
        let patch = walker.patch(way.at);
        self.is_done |= self.goal.is_some_and(|goal| goal.contains(&patch));
        let key = match footing {
            Footing::Open => (patch, false),
            _ => (walker.square(way.at, walker.short_pace, walker.long_pace), true),
        };
        let count = self.roam.stands.len() as u32;
        let index = *self.known.entry(key).or_insert(count);
        if index == count {
            self.roam.stands.push(Stand { way, footing });
        }
        if way.from != NONE && way.from != index {
            self.roam.ways.push([way.from, index]);
        }
        index == count
    }
}
