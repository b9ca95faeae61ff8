//! What a client says, and what the referee answers.

use std::fmt;

use crate::{ColliderId, Target};

/// Where a client says that its body is. None of it is trusted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Report<V> {
    /// The body's position.
    pub position: V,
    /// Higher in each report than in the one before, such as the client's tick. It may wrap round.
    pub sequence: u32,
    /// The number of the last [teleport](crate::Referee::teleport) that the client has heard of, or zero.
    pub epoch: u32,
}

/// The referee's answer to a report.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub enum Verdict<V> {
    /// The body is now where the client said.
    Accepted,
    /// A later report came first, or the server has teleported the player since. Networks do this
    /// to honest players. Nothing has changed.
    Outdated,
    /// The body cannot have got there. Nothing has changed.
    Refused {
        /// Why not.
        foul: Foul,
        /// The last position that was accepted, or that the server chose.
        last_good: V,
    },
}

/// Why a report was refused.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Foul {
    /// The position is not finite, or is past the [limit](crate::limits::MAX_COORDINATE).
    Malformed,
    /// It is too far away for the time that has passed.
    TooFast,
    /// This is in the way, and no way round it is short enough.
    ThroughWall(Target),
    /// The body would be inside this.
    InsideSolid(Target),
    /// The body would be in this zone, or must have crossed it.
    ForbiddenZone(ColliderId),
}

impl fmt::Display for Foul {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::Malformed => "not a position",
            Self::TooFast => "too fast",
            Self::ThroughWall(_) => "through a wall",
            Self::InsideSolid(_) => "inside a solid",
            Self::ForbiddenZone(_) => "in a forbidden zone",
        })
    }
}
