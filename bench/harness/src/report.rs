//! Lines of output, as a table or as JSON.

use serde_json::{Map, Value, json};

use crate::{Options, targets};

/// A contender's name and its best time for one operation, in nanoseconds.
pub(crate) type Timing = (&'static str, f64);

/// A line of output that is yet to be measured.
#[derive(Clone)]
pub struct Line<'a> {
    /// What the command line asked for.
    pub options: &'a Options,
    row: &'static str,
    case: String,
    target: Option<f64>,
}

impl<'a> Line<'a> {
    pub(crate) fn new(row: &'static str, options: &'a Options) -> Self {
        Self { options, row, case: String::new(), target: targets::ratio(row) }
    }

    /// One of several lines of a row, such as a level or a length. Calls add up.
    pub fn case(&self, name: &str) -> Self {
        let case = format!("{} {name}", self.case).trim().to_owned();
        Self { case, ..self.clone() }
    }

    /// Lowers the target to that for scenes far larger than the processor's caches.
    pub fn memory_bound(self) -> Self {
        let target = self.target.map(|ratio| ratio.min(targets::MEMORY_BOUND_RATIO));
        Self { target, ..self }
    }

    pub(crate) fn title(&self) -> String {
        format!("{} {}", self.row, self.case.escape_debug()).trim().to_owned()
    }

    /// Prints the bytes that one `item` takes.
    pub fn print_bytes(&self, bytes: f64, item: &str) {
        let limit = targets::bytes(self.row);
        let met = limit.map(|limit| bytes <= limit);
        if self.options.json {
            self.print_json(
                json!({"ours_bytes": rounded(bytes), "per": item, "at_most": limit, "met": met}),
            );
        } else {
            let limit = limit.map_or(String::new(), |limit| format!("{limit} B"));
            print_cells([
                &self.title(),
                &format!("{bytes:.1} B"),
                item,
                "",
                &limit,
                verdict(met),
                "",
            ]);
        }
    }

    /// Prints the times for one `operation`, and names the peers that could not be run.
    pub(crate) fn print_times(
        &self,
        operation: &str,
        ours: f64,
        mut peers: Vec<Timing>,
        skipped: &[&str],
    ) {
        peers.sort_by(|a, b| a.1.total_cmp(&b.1));
        let fastest = peers.first().copied();
        let ratio = fastest.map(|(_, time)| time / ours);
        let met = ratio.zip(self.target).map(|(ratio, target)| ratio >= target);
        if self.options.json {
            let all: Map<_, _> =
                peers.iter().map(|&(name, time)| (name.to_owned(), json!(rounded(time)))).collect();
            self.print_json(json!({
                "ours_ns": rounded(ours),
                "peer": fastest.map(|(name, _)| name),
                "peer_ns": fastest.map(|(_, time)| rounded(time)),
                "per": operation,
                "ratio": ratio.map(rounded),
                "at_least": self.target,
                "met": met,
                "peers": all,
                "skipped": skipped,
            }));
        } else {
            let timed = peers.iter().map(|&(name, time)| format!("{name} {}", duration(time)));
            let skipped = skipped.iter().map(|name| format!("{name} SKIPPED (not installed)"));
            print_cells([
                &self.title(),
                &duration(ours),
                operation,
                &ratio.map_or(String::new(), |ratio| format!("{ratio:.2}x")),
                &self.target.map_or(String::new(), |target| format!("{target}x")),
                verdict(met),
                &timed.chain(skipped).collect::<Vec<_>>().join(", "),
            ]);
        }
    }

    fn print_json(&self, figures: Value) {
        let mut object = Map::new();
        object.insert("row".into(), json!(self.row));
        if !self.case.is_empty() {
            object.insert("case".into(), json!(self.case));
        }
        object.extend(figures.as_object().cloned().unwrap_or_default());
        println!("{}", Value::Object(object));
    }
}

pub(crate) fn print_heading(options: &Options) {
    if !options.json {
        print_cells(["row", "ours", "per", "ratio", "target", "met", "peers, fastest first"]);
    }
}

fn print_cells([title, ours, per, ratio, target, met, peers]: [&str; 7]) {
    let line = format!("{title:<44} {ours:>9} {per:<8} {ratio:>7} {target:>6} {met:<3}  {peers}");
    println!("{}", line.trim_end());
}

fn verdict(met: Option<bool>) -> &'static str {
    match met {
        Some(true) => "yes",
        Some(false) => "NO",
        None => "-",
    }
}

fn rounded(value: f64) -> f64 {
    (value * 100.0).round() / 100.0
}

fn duration(nanoseconds: f64) -> String {
    match nanoseconds {
        ..1e3 => format!("{nanoseconds:.1} ns"),
        ..1e6 => format!("{:.2} us", nanoseconds / 1e3),
        _ => format!("{:.2} ms", nanoseconds / 1e6),
    }
}
