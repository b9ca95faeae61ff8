//! Spreading through the air, a tick at a time.
//!
//! Of the flights that are in one cell at one tick, the highest stands for all, and steers to the
//! middle of each column round it. That loses up to a column of reach, so a leap from an edge also
//! flies straight on by itself.

use rustc_hash::{FxHashMap, FxHashSet};

use super::jump::Jump;
use super::roam::{Spread, Way};
use super::walker::Step;
use crate::leaks::squares::Square;
use crate::math::{Direction, Vector};
use crate::{Result, Space};

/// Along a wall, a tick is cut into moves that rise or fall by this much of the body's height, so
/// that the body does not pass by an opening. There are at most so many.
const FEELING: f64 = 0.2;
const MAX_FEELS: f64 = 8.0;

#[derive(Clone, Copy)]
struct Flight<V: Space> {
    way: Way<V>,
    /// The point of the compass, for a leap.
    leap: Option<u8>,
    /// Whether it has been over nothing, so that its fall is on record.
    has_fallen: bool,
}

#[derive(Default)]
struct Tick<V: Space> {
    waiting: Vec<Flight<V>>,
    /// How high the highest flight in each cell was.
    highest: FxHashMap<Square, f32>,
}

#[derive(Default)]
pub struct Air<V: Space> {
    ticks: Vec<Tick<V>>,
    /// The first tick at which a flight fell through each cell.
    slowest: FxHashMap<Square, u32>,
    /// The patches that have been leapt from, and towards which point of the compass.
    leapt: FxHashSet<(Square, u8)>,
}

impl<V: Space> Air<V> {
    fn at(&mut self, tick: usize) -> &mut Tick<V> {
        if self.ticks.len() <= tick {
            self.ticks.resize_with(tick + 1, Tick::default);
        }
        &mut self.ticks[tick]
    }
}

impl<V: Space> Spread<'_, '_, V> {
    pub fn take_off(&mut self, way: Way<V>) {
        // Each place has its own try, since only one may be under a hatch.
        if self.walker.jump.is_some() {
            self.air.at(0).waiting.push(Flight { way, leap: None, has_fallen: false });
        }
    }

    /// Leaps from `brink`, and falls from `over`, which is a pace on towards `point`.
    pub fn run_off(&mut self, brink: Way<V>, over: Way<V>, point: usize) {
        let Some(jump) = self.walker.jump else { return };
        let has_fallen = self.walker.is_over_nothing(over.at);
        self.offer(&jump, jump.top + 1, Flight { way: over, leap: None, has_fallen });
        let (points, spread) = (self.walker.compass.len(), V::AXES - 2);
        for point in point + points - spread..=point + points + spread {
            let point = (point % points) as u8;
            if self.air.leapt.insert((self.walker.patch(brink.at), point)) {
                self.air.at(0).waiting.push(Flight {
                    way: brink,
                    leap: Some(point),
                    has_fallen: false,
                });
            }
        }
    }

    #[inline(always)]
    fn cell(&self, jump: &Jump, at: V::Precise) -> (Square, f64) {
        (self.walker.square(at, jump.column, self.walker.height), self.walker.depth_below(at))
    }

    /// How much higher a flight here would be than any other in its cell.
    #[inline(always)]
    fn lead(&self, jump: &Jump, tick: usize, at: V::Precise) -> f64 {
        let (cell, height) = self.cell(jump, at);
        let highest = self.air.ticks.get(tick).and_then(|tick| tick.highest.get(&cell));
        highest.map_or(f64::INFINITY, |&highest| f64::from(height as f32 - highest))
    }

    #[inline(always)]
    fn is_best(&self, jump: &Jump, tick: usize, at: V::Precise) -> bool {
        self.lead(jump, tick, at) > jump.margin(tick) && !self.is_outrun(jump, tick, at)
    }

    /// Whether a flight has fallen through here more slowly, and so could go further. It is another
    /// flight only if this one has since fallen by more than the cell is high.
    #[inline(always)]
    fn is_outrun(&self, jump: &Jump, tick: usize, at: V::Precise) -> bool {
        let spare = jump.depth_at(tick) - self.walker.height;
        let slowest = || self.air.slowest.get(&self.cell(jump, at).0);
        spare > 0.0 && slowest().is_some_and(|&slowest| jump.depth_at(slowest as usize) < spare)
    }

    fn claim(&mut self, jump: &Jump, tick: usize, at: V::Precise) -> bool {
        let is_best = self.is_best(jump, tick, at);
        if is_best {
            let (cell, height) = self.cell(jump, at);
            self.air.at(tick).highest.insert(cell, height as f32);
            if tick > jump.top {
                let slowest = self.air.slowest.entry(cell).or_insert(u32::MAX);
                *slowest = (*slowest).min(tick as u32);
            }
        }
        is_best
    }

    fn offer(&mut self, jump: &Jump, tick: usize, flight: Flight<V>) {
        if self.claim(jump, tick, flight.way.at) || flight.leap.is_some() {
            self.air.at(tick).waiting.push(flight);
        }
    }

    /// Follows every flight to its end.
    pub fn fly(&mut self) -> Result<()> {
        let Some(jump) = self.walker.jump else { return Ok(()) };
        // One that is still in the air by then is caught on something.
        let depth = self.walker.region.size().dot(self.walker.up.abs());
        let last = 2 * jump.tick_at_depth(depth + jump.rise(0) * jump.top as f64);
        let mut tick = 0;
        while tick < self.air.ticks.len() {
            let mut flights = std::mem::take(&mut self.air.ticks[tick].waiting);
            flights.retain(|flight| {
                tick < last
                    && (flight.leap.is_some() || self.lead(&jump, tick, flight.way.at) >= 0.0)
            });
            // The highest go first, so that few moves are made in vain.
            let rank = |flight: &Flight<V>| {
                (self.walker.depth_below(flight.way.at) / -jump.margin(tick + 1)) as i64
            };
            flights.sort_by_key(rank);
            let ranks: Vec<_> = flights.chunk_by(|a, b| rank(a) == rank(b)).collect();
            for peers in ranks {
                self.steer_all(&jump, tick, peers)?;
            }
            if self.is_done {
                return Ok(());
            }
            for flight in flights {
                if let Some(point) = flight.leap {
                    let ahead = self.walker.compass[usize::from(point)] * jump.stride;
                    self.advance(&jump, tick, flight, ahead)?;
                }
            }
            tick += 1;
        }
        Ok(())
    }

    /// Those that keep to their columns go first, so that they settle on the middles.
    fn steer_all(&mut self, jump: &Jump, tick: usize, flights: &[Flight<V>]) -> Result<()> {
        for point in [None].into_iter().chain(self.walker.headings().map(Some)) {
            let heading = point.map_or(V::Precise::ZERO, |point| self.walker.compass[point]);
            for &flight in flights {
                self.steer(jump, tick, flight, heading)?;
            }
        }
        Ok(())
    }

    /// Goes towards the middle of the next column along `heading`, unless another flight is there.
    #[inline(always)]
    fn steer(
        &mut self,
        jump: &Jump,
        tick: usize,
        flight: Flight<V>,
        heading: V::Precise,
    ) -> Result<()> {
        let (at, up) = (flight.way.at, self.walker.up);
        let column = self.walker.square(at + heading * jump.column, jump.column, jump.column);
        let middle = V::Precise::from_fn(|axis| (f64::from(column[axis]) + 0.5) * jump.column);
        let wish = (middle - at).across(up);
        let ahead = wish * (jump.stride / wish.norm().max(jump.stride));
        if !self.is_best(jump, tick + 1, at + ahead + up * jump.rise(tick)) {
            return Ok(());
        }
        self.advance(jump, tick, Flight { leap: None, ..flight }, ahead)
    }

    /// One tick of a flight.
    fn advance(
        &mut self,
        jump: &Jump,
        tick: usize,
        flight: Flight<V>,
        ahead: V::Precise,
    ) -> Result<()> {
        let wish = ahead + self.walker.up * jump.rise(tick);
        let (moves, step) = self.feel(flight.way.at, wish)?;
        if step.is_grounded {
            self.claim(jump, tick + 1, flight.way.at + wish);
            self.land(flight.way, moves, &step);
            return Ok(());
        }
        let next = if step.hit_ceiling { tick.max(jump.top) + 1 } else { tick + 1 };
        let leap = flight.leap.filter(|_| !step.hit_wall);
        if leap.is_none() && !self.is_best(jump, next, step.at) {
            return Ok(());
        }
        let way = self.extend(flight.way, moves, step.at);
        let falls = !flight.has_fallen && self.walker.is_over_nothing(step.at);
        if falls {
            self.drop(way, ahead.unit().unwrap_or_default())?;
        }
        if self.walker.is_at_hand(step.at) {
            self.offer(jump, next, Flight { way, leap, has_fallen: flight.has_fallen || falls });
        }
        Ok(())
    }

    /// Makes the move of one tick, in several parts if it runs along a wall.
    fn feel(&mut self, from: V::Precise, wish: V::Precise) -> Result<((V, u8), Step<V>)> {
        let mut step = self.step(from, V::narrow(wish))?;
        let rise = wish.dot(self.walker.up).abs();
        let parts = libm::ceil(rise / (self.walker.height * FEELING)).min(MAX_FEELS);
        if !step.hit_wall || parts < 2.0 {
            return Ok(((V::narrow(wish), 1), step));
        }
        let (delta, mut times) = (V::narrow(wish / parts), 1);
        step = self.step(from, delta)?;
        while f64::from(times) < parts && !step.is_grounded && !step.hit_ceiling {
            step = self.step(step.at, delta)?;
            times += 1;
        }
        Ok(((delta, times), Step { hit_wall: true, ..step }))
    }
}
