//! Runs contenders in turn on the same input, keeps their best times and compares their answers.

use std::hint::black_box;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use crate::Line;

/// A seeded scene, and the input for one run on it.
pub trait Workload {
    /// What a contender found in a run, in a form that can be compared.
    type Answer;
    /// What times are given for, such as "frame" or "ray".
    const OPERATION: &'static str;

    /// Makes the input for the next run. It is new each time, so that nothing can be memorised.
    fn advance(&mut self);
    /// How many operations a run has.
    fn operations(&self) -> usize;
    /// Fails if the answers differ by more than the libraries' conventions explain.
    fn check(&self, ours: &Self::Answer, theirs: &Self::Answer) -> Result<()>;
}

/// A library, set up for a workload.
pub trait Contender<W: Workload> {
    /// Called before each run, and not timed.
    fn prepare(&mut self, _workload: &W) {}
    /// The timed work.
    fn run(&mut self, workload: &W) -> Result<()>;
    /// How long the last run took, if it ran in another process and timed itself.
    fn own_time(&self) -> Option<OwnTime> {
        None
    }
    /// What the last run found. Not timed.
    fn answer(&self, workload: &W) -> W::Answer;
}

/// The time of a run, and the part of it that is not the library's.
#[derive(Clone, Copy, Default)]
pub struct OwnTime {
    /// The whole run.
    pub total: Duration,
    /// As many calls with nothing to do, such as through an interpreter.
    pub idle: Duration,
}

struct Entry<W> {
    name: &'static str,
    contender: Box<dyn Contender<W>>,
    times: Vec<OwnTime>,
}

impl<W: Workload> Entry<W> {
    fn new(name: &'static str, contender: impl Contender<W> + 'static) -> Self {
        Self { name, contender: Box::new(contender), times: Vec::new() }
    }

    fn run(&mut self, workload: &W) -> Result<()> {
        self.contender.prepare(workload);
        let start = Instant::now();
        black_box(&mut self.contender).run(workload).context(self.name)?;
        let outside = OwnTime { total: start.elapsed(), idle: Duration::ZERO };
        self.times.push(self.contender.own_time().unwrap_or(outside));
        Ok(())
    }

    /// Leaves out the first run, which warms up.
    fn best_nanoseconds(&self, workload: &W) -> f64 {
        let best = |part: fn(&OwnTime) -> Duration| {
            self.times[1..].iter().map(part).min().expect("a run follows the warm-up")
        };
        let best = best(|time| time.total).saturating_sub(best(|time| time.idle));
        best.as_secs_f64() * 1e9 / workload.operations() as f64
    }
}

/// Surefoot and its peers on one workload, giving one line of output.
pub struct Race<'a, W> {
    line: Line<'a>,
    workload: W,
    ours: Entry<W>,
    peers: Vec<Entry<W>>,
    skipped: Vec<&'static str>,
}

impl<'a, W: Workload> Race<'a, W> {
    /// Sets surefoot up on the workload.
    pub fn new<C: Contender<W> + 'static>(
        line: Line<'a>,
        workload: W,
        ours: impl FnOnce(&W) -> Result<C>,
    ) -> Result<Self> {
        let ours = Entry::new("surefoot", ours(&workload)?);
        Ok(Self { line, workload, ours, peers: Vec::new(), skipped: Vec::new() })
    }

    /// Sets a peer up, unless surefoot is to run alone.
    pub fn peer<C: Contender<W> + 'static>(
        mut self,
        name: &'static str,
        set_up: impl FnOnce(&W) -> Result<C>,
    ) -> Result<Self> {
        if !self.line.options.only_ours {
            self.peers.push(Entry::new(name, set_up(&self.workload).context(name)?));
        }
        Ok(self)
    }

    /// Sets a peer up if it is installed. Otherwise the line says that it was skipped.
    pub fn peer_if<C: Contender<W> + 'static>(
        mut self,
        is_installed: fn() -> bool,
        name: &'static str,
        set_up: impl FnOnce(&W) -> Result<C>,
    ) -> Result<Self> {
        if self.line.options.only_ours || is_installed() {
            return self.peer(name, set_up);
        }
        self.skipped.push(name);
        Ok(self)
    }

    /// Warms up once, takes the best of `runs` runs and prints the line.
    pub fn best_of(mut self, runs: usize) -> Result<()> {
        let options = self.line.options;
        let start = Instant::now();
        let looping = || options.only_ours && start.elapsed().as_secs() < options.seconds;
        while self.ours.times.len() <= runs || looping() {
            self.round().with_context(|| self.line.title())?;
        }
        let peers =
            self.peers.iter().map(|peer| (peer.name, peer.best_nanoseconds(&self.workload)));
        let ours = self.ours.best_nanoseconds(&self.workload);
        self.line.print_times(W::OPERATION, ours, peers.collect(), &self.skipped);
        Ok(())
    }

    fn round(&mut self) -> Result<()> {
        self.workload.advance();
        let workload = &self.workload;
        // Whoever goes first finds the input in the cache, so they take turns.
        let first = self.ours.times.len() % (self.peers.len() + 1);
        let mut order: Vec<_> = std::iter::once(&mut self.ours).chain(&mut self.peers).collect();
        order.rotate_left(first);
        for entry in order {
            entry.run(workload)?;
        }
        let mut ours = None;
        for peer in &self.peers {
            let ours = ours.get_or_insert_with(|| self.ours.contender.answer(workload));
            workload
                .check(ours, &peer.contender.answer(workload))
                .with_context(|| format!("surefoot and {} disagree", peer.name))?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Options;
    use clap::Parser;

    struct Count(u32);

    impl Workload for Count {
        type Answer = u32;
        const OPERATION: &'static str = "count";

        fn advance(&mut self) {
            self.0 += 1;
        }
        fn operations(&self) -> usize {
            1
        }
        fn check(&self, ours: &u32, theirs: &u32) -> Result<()> {
            anyhow::ensure!(ours == theirs, "{ours} and {theirs}");
            Ok(())
        }
    }

    struct CountsUpTo(u32);

    impl Contender<Count> for CountsUpTo {
        fn run(&mut self, _: &Count) -> Result<()> {
            Ok(())
        }
        fn answer(&self, count: &Count) -> u32 {
            count.0.min(self.0)
        }
    }

    fn race_against(peer: CountsUpTo) -> Result<()> {
        let options = Options::parse_from(["run"]);
        Race::new(Line::new("count", &options), Count(0), |_| Ok(CountsUpTo(u32::MAX)))?
            .peer("abacus", |_| Ok(peer))?
            .best_of(3)
    }

    #[test]
    fn a_mismatch_in_the_last_run_fails_and_names_the_peer() {
        race_against(CountsUpTo(4)).unwrap();
        let error = race_against(CountsUpTo(3)).unwrap_err();
        assert!(format!("{error:#}").contains("abacus disagree: 4 and 3"));
    }
}
