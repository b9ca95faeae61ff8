//! The check for rows in which each library moves its own bodies.
//!
//! Two movers never agree to the last bit, and a small difference grows once a body catches a
//! ledge in one library and misses it in the other. So positions are compared only after the first
//! run, which starts from the same spots. Totals and faults are compared after every run.

use std::ops::RangeInclusive;

use anyhow::{Result, ensure};
use glam::Vec2;

/// What the bodies did in one run.
pub struct Journeys {
    /// Where each body ended. In 3D, as seen from above.
    pub positions: Vec<Vec2>,
    /// Totals over all moves.
    pub tally: Tally,
    /// How many bodies ended inside something or outside the level, by a test that is not the mover's.
    pub astray: usize,
}

/// Totals that show whether two libraries did the same amount of work.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    moves: u32,
    grounded: u32,
    distance: f64,
}

impl Tally {
    /// Counts a move by its part along the ground, and by whether it ended on the ground.
    #[inline]
    pub fn add(&mut self, along_ground: Vec2, grounded: bool) {
        self.moves += 1;
        self.grounded += u32::from(grounded);
        self.distance += f64::from(along_ground.abs().element_sum());
    }

    fn grounded_share(self) -> f64 {
        f64::from(self.grounded) / f64::from(self.moves)
    }
}

/// How far two libraries' journeys may differ.
pub struct Leeway {
    /// Bodies that end within this distance of each other have gone the same way.
    pub distance: f32,
    /// The share of bodies that must go the same way in the first run.
    pub same_way: f64,
    /// The share by which the distances covered may differ.
    pub covered: f64,
    /// The share of surefoot's moves that end on the ground, minus the peer's, must lie in this.
    pub grounded: RangeInclusive<f64>,
    /// The share of a peer's bodies that may go astray. None of surefoot's may.
    pub peer_astray: f64,
}

impl Leeway {
    /// Fails if the journeys differ by more than this.
    pub fn check(&self, ours: &Journeys, theirs: &Journeys, first_run: bool) -> Result<()> {
        let bodies = ours.positions.len() as f64;
        ensure!(
            ours.astray == 0,
            "{} of surefoot's bodies are inside something or outside the level",
            ours.astray
        );
        ensure!(
            theirs.astray as f64 <= self.peer_astray * bodies,
            "{} of the peer's bodies are inside something or outside the level",
            theirs.astray
        );
        let (our_distance, their_distance) = (ours.tally.distance, theirs.tally.distance);
        ensure!(
            (our_distance - their_distance).abs()
                <= self.covered * our_distance.max(their_distance),
            "surefoot's bodies covered {our_distance:.0}, and the peer's {their_distance:.0}"
        );
        let [our_share, their_share] = [ours, theirs].map(|side| side.tally.grounded_share());
        ensure!(
            self.grounded.contains(&(our_share - their_share)),
            "{our_share:.2} of surefoot's moves ended on the ground, and {their_share:.2} of the peer's"
        );
        if first_run {
            let ends = ours.positions.iter().zip(&theirs.positions);
            let same = ends.filter(|&(a, &b)| a.distance(b) <= self.distance).count();
            ensure!(
                same as f64 >= self.same_way * bodies,
                "only {same} of {bodies} bodies went the same way"
            );
        }
        Ok(())
    }
}
