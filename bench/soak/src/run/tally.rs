//! What a run finds.

use std::fmt;

/// The benchmark's README says what each means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Tunnelling,
    Penetration,
    Stall,
    Wedged,
    Flicker,
    Backstop,
    LeftBehind,
    Buried,
    FalseCrush,
}

impl Kind {
    const ALL: [Self; 9] = [
        Self::Tunnelling,
        Self::Penetration,
        Self::Stall,
        Self::Wedged,
        Self::Flicker,
        Self::Backstop,
        Self::LeftBehind,
        Self::Buried,
        Self::FalseCrush,
    ];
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
    /// Moves of solids that carried or pushed a walker, and that crushed one.
    pub pushes: u64,
    pub crushes: u64,
    pub faults: Vec<Fault>,
}

impl Tally {
    pub fn count(&self, kind: Kind) -> usize {
        let of_kind = |fault: &&Fault| fault.kind == kind;
        self.faults.iter().filter(of_kind).count()
    }

    pub fn blame(&mut self, walker: u64, (kind, reason): (Kind, String), scene: fmt::Arguments) {
        self.faults.push(Fault { kind, walker, story: format!("{kind:?}: {scene}: {reason}") });
    }

    pub fn add(&mut self, other: Self) {
        self.moves += other.moves;
        self.grounded += other.grounded;
        self.blocked += other.blocked;
        self.pushes += other.pushes;
        self.crushes += other.crushes;
        self.faults.extend(other.faults);
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Self { moves, pushes, crushes, .. } = self;
        let [grounded, blocked] = [self.grounded, self.blocked].map(|n| 100 * n / moves.max(&1));
        write!(formatter, "{moves} moves ({grounded}% grounded, {blocked}% blocked)")?;
        if *pushes > 0 {
            write!(formatter, ", {pushes} pushes and rides, {crushes} crushes")?;
        }
        write!(formatter, ": {} faults", self.faults.len())?;
        let mut found = Kind::ALL.into_iter().filter(|&kind| self.count(kind) > 0);
        found.try_for_each(|kind| write!(formatter, ", {} {kind:?}", self.count(kind)))
    }
}
