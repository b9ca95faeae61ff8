//! The command line, and the choice of rows.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;

use crate::Line;

/// Times surefoot against its peers, and checks that their answers agree.
#[derive(Parser)]
#[command(name = "bench/run", bin_name = "bench/run")]
pub struct Options {
    /// Run only the rows whose names start with this
    #[arg(default_value = "", hide_default_value = true)]
    pub prefix: String,
    /// Print one JSON object a line instead of a table
    #[arg(long)]
    pub json: bool,
    /// Also run the 3D rows on this level (OBJ, glTF, .x or .3ds, in metres)
    #[arg(long = "level", value_name = "FILE")]
    pub levels: Vec<PathBuf>,
    /// Run the 3D rows only on levels whose names start with this: 10k, 1m, or a file's name
    #[arg(long, value_name = "NAME", default_value = "", hide_default_value = true)]
    pub scene: String,
    /// Run surefoot alone in a loop, unchecked, for a profiler
    #[arg(long)]
    pub only_ours: bool,
    /// How long --only-ours loops on each line
    #[arg(long, default_value_t = 5, requires = "only_ours")]
    pub seconds: u64,
}

/// A row's name, and the function that measures it and prints its lines.
pub type Row = (&'static str, fn(Line) -> Result<()>);

/// Runs those of `rows` that the command line asks for, stopping at the first failure.
pub fn run_rows(rows: &[Row]) -> ExitCode {
    let options = Options::parse();
    let chosen: Vec<_> =
        rows.iter().filter(|(name, _)| name.starts_with(&options.prefix)).collect();
    if chosen.is_empty() {
        let names: Vec<_> = rows.iter().map(|&(name, _)| name).collect();
        eprintln!("error: no row starts with {:?}", options.prefix);
        eprintln!("rows: {}", names.join(" "));
        return ExitCode::from(2);
    }
    crate::report::print_heading(&options);
    for (name, measure) in chosen {
        if let Err(error) = measure(Line::new(name, &options)) {
            eprintln!("error: {error:#}");
            return ExitCode::FAILURE;
        }
    }
    ExitCode::SUCCESS
}
