//! What the games came to.

use std::fmt;

use super::Conduct;

#[derive(Default)]
pub struct Tally {
    /// Honest clients' reports that were judged, and those that were overtaken on the way.
    pub reports: u64,
    pub outdated: u64,
    /// What the honest clients went through.
    pub lift_ticks: u64,
    pub teleports: u64,
    pub pace_changes: u64,
    /// Each cheat that was refused, and how far into its game.
    caught: Vec<(Conduct, f64)>,
    /// Honest reports that were refused, and cheats that were not.
    pub faults: Vec<String>,
}

impl Tally {
    pub fn catch(&mut self, conduct: Conduct, seconds: f64) {
        self.caught.push((conduct, seconds));
    }

    /// When each client with this conduct was caught, soonest first.
    pub fn caught(&self, conduct: Conduct) -> Vec<f64> {
        let mut times: Vec<_> =
            self.caught.iter().filter(|each| each.0 == conduct).map(|each| each.1).collect();
        times.sort_by(f64::total_cmp);
        times
    }

    pub fn add(&mut self, other: Self) {
        self.reports += other.reports;
        self.outdated += other.outdated;
        self.lift_ticks += other.lift_ticks;
        self.teleports += other.teleports;
        self.pace_changes += other.pace_changes;
        self.caught.extend(other.caught);
        self.faults.extend(other.faults);
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { reports, outdated, lift_ticks, teleports, pace_changes, .. } = self;
        write!(
            out,
            "{} faults; {reports} honest reports and {outdated} outdated, {lift_ticks} ticks on \
             lifts, {teleports} teleports, {pace_changes} changes of pace; caught",
            self.faults.len()
        )?;
        for conduct in Conduct::CHEATS {
            write!(out, " {conduct:?} {}", self.caught(conduct).len())?;
        }
        let speeders = self.caught(Conduct::Speeding);
        match speeders.get(speeders.len() / 2) {
            Some(median) => write!(out, "; half the speeders within {median:.1} s"),
            None => Ok(()),
        }
    }
}
