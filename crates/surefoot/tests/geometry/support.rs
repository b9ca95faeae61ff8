//! What the tests of every dimension share.

use std::collections::BTreeMap;
use std::fmt::Debug;

use surefoot::at_every_simd_level;

/// A broken promise, and the values that broke it.
pub type Fault = (&'static str, String);
pub type Checked = Result<(), Fault>;

/// Returns a [`Fault`] that lists the given values, unless the condition holds.
macro_rules! ensure {
    ($condition:expr, $promise:literal $(, $value:expr)* $(,)?) => {
        let holds: bool = $condition;
        if !holds {
            let values: &[String] = &[$(format!("{} = {:?}", stringify!($value), $value)),*];
            return Err(($promise, values.join("\n  ")));
        }
    };
}
pub(crate) use ensure;

/// Gathers faults, so that one run shows every kind and the shortest example of each.
#[derive(Default)]
pub struct Faults(BTreeMap<&'static str, (usize, String)>);

impl Faults {
    pub fn note(&mut self, checked: Checked, scene: impl Debug) {
        if let Err((promise, values)) = checked {
            let example = format!("{values}\n  in {scene:?}");
            let (count, shortest) = self.0.entry(promise).or_default();
            if *count == 0 || example.len() < shortest.len() {
                *shortest = example;
            }
            *count += 1;
        }
    }

    #[track_caller]
    pub fn assert_none(self) {
        let report: Vec<_> = (self.0.iter())
            .map(|(promise, (count, example))| format!("{count} broke \"{promise}\":\n  {example}"))
            .collect();
        assert!(report.is_empty(), "{}", report.join("\n"));
    }
}

/// What the reference says about whether two things overlap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    No,
    /// Rounding decides.
    Either,
    Yes,
}

impl Verdict {
    pub fn allows(self, answer: bool) -> bool {
        self != if answer { Self::No } else { Self::Yes }
    }
}

/// The answer, which must have the same bits and the same order at every SIMD level.
#[track_caller]
pub fn at_every_level<T: Debug>(mut ask: impl FnMut() -> T) -> T {
    let mut first: Option<(T, String)> = None;
    at_every_simd_level(|level| {
        let answer = ask();
        // Unlike `==`, the text of a float tells 0 from -0.
        let text = format!("{answer:?}");
        let expected = &first.get_or_insert_with(|| (answer, text.clone())).1;
        assert_eq!(&text, expected, "{level} differs from scalar");
    });
    first.expect("there is always a scalar level").0
}

/// What a query puts into a list.
pub fn listed<T>(query: impl FnOnce(&mut Vec<T>) -> surefoot::Result<()>) -> Vec<T> {
    let mut list = Vec::new();
    query(&mut list).unwrap();
    list
}
