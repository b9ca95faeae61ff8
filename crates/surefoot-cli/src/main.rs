//! The `surefoot` program.

mod check;
mod demo;
mod dimension;
mod flags;
mod inspect;
mod level;
mod moves;
mod numbers;
mod output;
mod pictures;
mod start;
mod trace;

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Bad usage or an unreadable file. clap exits with the same status.
const BAD_INPUT: u8 = 2;

/// Collision detection for games: see what a level holds, replay moves through it, and find its holes.
#[derive(Parser)]
#[command(name = "surefoot", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

const EXAMPLES: &str = "\
Examples:
  surefoot demo
  surefoot inspect cave.tmx
  surefoot trace cave.tmx --box 12,16 --at 40,96 --moves moves.txt
  surefoot trace castle.glb --capsule 0.4,1.8 --at 0,2,-5 --moves moves.txt
  surefoot check castle.glb --capsule 0.4,1.8 --at Spawn

Exit status: 0 if all went well, 1 if `check` found a leak, 2 for bad usage or an unreadable file.";

#[derive(Subcommand)]
enum Command {
    /// Run a scripted player through the built-in levels, and tell what it hits and triggers
    Demo,
    Inspect(inspect::Args),
    Trace(trace::Args),
    Check(check::Args),
}

fn main() -> ExitCode {
    let command = Cli::parse().command;
    let mut out = BufWriter::new(io::stdout().lock());
    let outcome = run(command, &mut out);
    output::unless_closed(outcome).unwrap_or_else(|error| {
        let _ = out.flush();
        output::complain("error", &format!("{error:#}"));
        ExitCode::from(BAD_INPUT)
    })
}

fn run(command: Command, out: &mut impl Write) -> anyhow::Result<ExitCode> {
    match command {
        Command::Demo => demo::run(out)?,
        Command::Inspect(args) => inspect::run(&args, out)?,
        Command::Trace(args) => trace::run(&args, out)?,
        Command::Check(args) => return check::run(&args, out),
    }
    out.flush()?;
    Ok(ExitCode::SUCCESS)
}
