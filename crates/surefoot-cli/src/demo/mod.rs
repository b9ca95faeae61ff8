//! `surefoot demo`. Each level has a module with its script; `player` acts scripts out.

mod hill;
mod keep;
mod player;

use std::io::Write;

use anyhow::Result;

pub fn run(out: &mut impl Write) -> Result<()> {
    hill::run(out)?;
    writeln!(out, "\n")?;
    keep::run(out)?;
    writeln!(out, "\nTry a level of your own: surefoot inspect MAP.tmx, or LEVEL.glb")?;
    Ok(())
}
