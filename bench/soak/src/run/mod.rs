//! What a soak run is in either dimension. The library's tests share this module.

mod legs;
mod tally;

use std::fmt::Display;

pub use legs::{Legs, Plan, Surefoot};
use surefoot::Space;
pub use tally::{Kind, Tally};

/// The moves that one walker makes, unless it falls off the level.
pub const LIFE: u32 = 400;

/// A run gives up on a level after this many walkers in a row have found nowhere to stand.
const MAX_UNPLACED: u32 = 100;

/// What is wrong with a move.
pub type Verdict = Option<(Kind, String)>;

/// A level, as the library holds it and as the checker does.
pub trait Soak<V: Space> {
    /// Runs one walker to the end of its life, or to its first fault.
    fn walk(
        &mut self,
        number: u64,
        legs: &mut dyn Legs<V>,
        tally: &mut Tally,
        watch: impl FnMut(&dyn Display),
    );

    /// Sends walkers, numbered from `first`, until they have made this many moves.
    fn soak(&mut self, first: u64, moves: u64, legs: &mut dyn Legs<V>) -> Tally {
        let (mut tally, mut walker, mut unplaced) = (Tally::default(), first, 0);
        while tally.moves < moves && unplaced < MAX_UNPLACED {
            let before = tally.moves;
            self.walk(walker, legs, &mut tally, |_| {});
            unplaced = if tally.moves > before { 0 } else { unplaced + 1 };
            walker += 1;
        }
        tally
    }
}
