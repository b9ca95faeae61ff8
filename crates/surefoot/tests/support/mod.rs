//! What tests of every subject share.

use std::fmt::Debug;
use std::ops::Range;

use fastrand::Rng;

/// Names the case that was running if a test fails.
pub struct Context<T: Debug>(pub T);

impl<T: Debug> Drop for Context<T> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("  in {:?}", self.0);
        }
    }
}

/// The seeds of a test that usually tries `count`.
pub fn seeds(count: u64) -> Range<u64> {
    0..count * std::env::var("SUREFOOT_EFFORT").map_or(1, |effort| effort.parse().unwrap())
}

/// Runs `test` with each of the [`seeds`], and names the one that fails.
pub fn for_each_seed(count: u64, mut test: impl FnMut(&mut Rng)) {
    for seed in seeds(count) {
        let _context = Context(("seed", seed));
        test(&mut Rng::with_seed(seed));
    }
}

#[track_caller]
pub fn assert_refused<T>(result: surefoot::Result<T>, cause: &str) {
    let message = result.err().expect("it was accepted").to_string();
    assert!(message.contains(cause), "\"{message}\" does not say \"{cause}\"");
}
