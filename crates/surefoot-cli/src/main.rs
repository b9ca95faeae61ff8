//! The `surefoot` program.

mod demo;
mod dimension;
mod flags;
mod inspect;
mod level;
mod moves;
mod numbers;
mod output;
mod pictures;
mod trace;

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Bad usage or an unreadable file. clap exits with the same status.
const BAD_INPUT: u8 = 2;

/// Collision detection for games: see what a level holds, and replay moves through it.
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

Exit status: 0 if all went well, 2 for bad usage or an unreadable file.";

#[derive(Subcommand)]
enum Command {
    /// Run a scripted player through the built-in levels, and tell what it hits and triggers
    Demo,
    Inspect(inspect::Args),
    Trace(trace::Args),
}

fn main() -> ExitCode {
    let command = Cli::parse().command;
    let mut out = BufWriter::new(io::stdout().lock());
    let outcome = match command {
        Command::Demo => demo::run(&mut out),
        Command::Inspect(args) => inspect::run(&args, &mut out),
        Command::Trace(args) => trace::run(&args, &mut out),
    };
    let flushed = out.flush();
    match outcome.and(flushed.map_err(Into::into)) {
        Err(error) if !is_closed_pipe(&error) => {
            output::complain("error", &format!("{error:#}"));
            ExitCode::from(BAD_INPUT)
        }
        _ => ExitCode::SUCCESS,
    }
}

/// A reader such as `head` has seen enough, which is no fault.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let kind = error.downcast_ref().map(io::Error::kind);
    kind == Some(io::ErrorKind::BrokenPipe)
}
