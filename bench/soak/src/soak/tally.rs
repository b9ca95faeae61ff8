//! What a run finds.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Tunnelling,
    Penetration,
    Stall,
    Wedged,
}

#[derive(Debug)]
pub struct Fault {
    pub kind: Kind,
    pub walker: u64,
    /// The body, the move, and what is wrong with it.
    pub story: String,
}

#[derive(Debug, Default)]
pub struct Tally {
    pub moves: u64,
    /// Moves that ended on the ground, and moves that lost half of their level part or more.
    pub grounded: u64,
    pub blocked: u64,
    pub faults: Vec<Fault>,
}

impl Tally {
    pub fn count(&self, kind: Kind) -> usize {
        let of_kind = |fault: &&Fault| fault.kind == kind;
        self.faults.iter().filter(of_kind).count()
    }

    pub fn add(&mut self, other: Self) {
        self.moves += other.moves;
        self.grounded += other.grounded;
        self.blocked += other.blocked;
        self.faults.extend(other.faults);
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let percent = |count: u64| 100 * count / self.moves.max(1);
        write!(
            formatter,
            "{} moves ({}% grounded, {}% blocked): {} tunnelling, {} penetration, {} stalls, {} wedged",
            self.moves,
            percent(self.grounded),
            percent(self.blocked),
            self.count(Kind::Tunnelling),
            self.count(Kind::Penetration),
            self.count(Kind::Stall),
            self.count(Kind::Wedged),
        )
    }
}
