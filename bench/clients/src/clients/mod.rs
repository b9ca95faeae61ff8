//! Clients that move with the real mover, and report over a bad network to a server with a referee.
//! Each game follows from its number alone.

mod arena;
mod client;
mod game;
mod lift;
mod network;
mod tally;

pub use arena::{Arena, Dimension};
pub use tally::Tally;

/// The seconds in a client's tick.
const TICK: f64 = 1.0 / 60.0;
/// In metres and seconds.
const RUNNING_SPEED: f32 = 5.0;
const TERMINAL_SPEED: f32 = 50.0;
const JUMP_HEIGHT: f32 = 1.25;

/// How a client behaves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Conduct {
    /// It runs at exactly its limit, jumps and rides lifts.
    Honest,
    /// It runs 20% too fast.
    Speeding,
    /// It has left a thin wall out of its level, and says nothing while it is in there.
    DeletingWall,
    /// It hops through one of the level's own walls between two reports.
    HoppingWall,
    /// It appears at a free place that is at least two seconds' run away.
    Teleporting,
}

impl Conduct {
    pub const CHEATS: [Self; 4] =
        [Self::Speeding, Self::DeletingWall, Self::HoppingWall, Self::Teleporting];
}

impl<V: Dimension> Arena<V> {
    /// Plays the games with these numbers.
    pub fn play(&self, conduct: Conduct, numbers: std::ops::Range<u64>, tally: &mut Tally) {
        for mut game in numbers.filter_map(|number| game::Game::new(self, conduct, number)) {
            game.play(tally);
        }
    }

    /// Plays until the referee has judged this many reports, or a player finds no room.
    pub fn play_honestly(&self, first: u64, reports: u64, tally: &mut Tally) {
        let goal = tally.reports + reports;
        for number in first.. {
            let before = tally.reports;
            self.play(Conduct::Honest, number..number + 1, tally);
            if tally.reports >= goal || tally.reports == before {
                return;
            }
        }
    }
}
