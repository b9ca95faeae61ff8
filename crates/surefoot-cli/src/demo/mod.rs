//! `surefoot demo`. Each level has a module with its script; `player` acts scripts out.

mod hill;
mod player;

use std::io::Write;

use anyhow::Result;

pub fn run(out: &mut impl Write) -> Result<()> {
    hill::run(out)?;
    writeln!(out, "\nTry a map of your own: surefoot inspect MAP.tmx")?;
    Ok(())
}
