//! What the referee remembers of one player.

use super::pace::{Pace, Peak};
use super::report::Report;
use crate::ColliderId;

/// One player's standing with a [`Referee`](crate::Referee). It is plain data, and the game keeps it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Player<V> {
    /// The player may not enter zones that are on any of these layers. At first there are none.
    pub forbidden: u32,
    pub(super) body: ColliderId,
    pub(super) last_good: V,
    /// That of the body when it was at `last_good`.
    pub(super) half_height: Option<f32>,
    pub(super) epoch: u32,
    /// That of the last report that was accepted in this epoch.
    pub(super) sequence: Option<u32>,
    pub(super) pace: Pace,
    pub(super) former_pace: Peak,
    /// The seconds of travel that the clock has yet to pay for at `time`: across, and up or down.
    pub(super) debts: [f64; 2],
    pub(super) time: f64,
}

impl<V: Copy> Player<V> {
    /// The player's collider.
    pub fn body(&self) -> ColliderId {
        self.body
    }

    /// The last position that was accepted, or that the server chose.
    pub fn last_good(&self) -> V {
        self.last_good
    }

    /// What [`Report::epoch`] must be.
    pub fn epoch(&self) -> u32 {
        self.epoch
    }

    /// The limits that were last set.
    pub fn pace(&self) -> Pace {
        self.pace
    }

    #[inline(always)]
    pub(super) fn is_outdated(&self, report: &Report<V>) -> bool {
        let is_not_after = |last: u32| report.sequence.wrapping_sub(last).cast_signed() <= 0;
        report.epoch != self.epoch || self.sequence.is_some_and(is_not_after)
    }
}
