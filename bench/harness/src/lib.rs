//! What every row of the benchmark shares: options, timing, targets and output.

mod compare;
mod disputes;
mod journeys;
mod memory;
mod options;
mod race;
mod random;
mod report;
mod targets;

pub use compare::differences;
pub use disputes::Disputes;
pub use journeys::{Journeys, Leeway, Tally};
pub use memory::bytes_held;
pub use options::{Options, Row, run_rows};
pub use race::{Contender, OwnTime, Race, Workload};
pub use random::Random;
pub use report::Line;
