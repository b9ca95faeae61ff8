//! The benchmark's 2D rows.

mod drift;
mod moves;
mod pairs;
mod platforms;
mod probes;
mod query;
mod rapier_scene;
mod server;
mod snapshots;
mod zones;

use std::process::ExitCode;

use harness::Row;
use pairs::Layout;

const ROWS: &[Row] = &[
    ("pairs/uniform/100", |line| pairs::race(line, Layout::Uniform, 100)),
    ("pairs/uniform/1k", |line| pairs::race(line, Layout::Uniform, 1_000)),
    ("pairs/uniform/10k", |line| pairs::race(line, Layout::Uniform, 10_000)),
    ("pairs/uniform/1m", |line| pairs::race(line, Layout::Uniform, 1_000_000)),
    ("pairs/clustered/100k", |line| pairs::race(line, Layout::Clustered, 100_000)),
    ("pairs/mixed/10k", |line| pairs::race(line, Layout::Mixed, 10_000)),
    ("pairs/mostly-static/100k", |line| pairs::race(line, Layout::MostlyStatic, 100_000)),
    ("pairs/churn/10k", |line| pairs::race(line, Layout::Churn, 10_000)),
    ("pairs/outliers/100k", |line| pairs::race(line, Layout::Outliers, 100_000)),
    ("pairs/memory", pairs::memory),
    ("query2/ray", query::rays),
    ("query2/overlap", query::overlaps),
    ("move2/tiles", moves::tiles),
    ("move2/slopes", moves::slopes),
    ("move2/crowd", moves::crowd),
    ("move2/platforms", platforms::report),
    ("zones/10k", |line| zones::teleported(line, 10_000, 0)),
    ("zones/100k", |line| zones::teleported(line, 100_000, 0)),
    ("zones/moving", |line| zones::teleported(line, 10_000, 100)),
    ("zones/swept", |line| zones::swept(line, 10_000)),
    ("server/1k", |line| server::tick(line, 1_000)),
    ("server/10k", |line| server::tick(line, 10_000)),
    ("server/100k", |line| server::tick(line, 100_000)),
    ("probes/rgba", probes::rgba),
    ("probes/indexed", probes::indexed),
    ("probes/world", probes::world),
    ("snapshot/save-and-restore", snapshots::save_and_restore),
];

fn main() -> ExitCode {
    harness::run_rows(ROWS)
}
