//! `surefoot demo`. Each scene has a module; `player` acts scripts out.

mod asteroids;
mod craters;
mod hill;
mod keep;
mod player;

use std::io::Write;

use anyhow::Result;

pub fn run(out: &mut impl Write) -> Result<()> {
    hill::run(out)?;
    writeln!(out, "\n")?;
    keep::run(out)?;
    writeln!(out, "\n")?;
    asteroids::run(out)?;
    writeln!(out, "\n")?;
    craters::run(out)?;
    writeln!(out, "\nTry a level of your own: surefoot inspect MAP.tmx, PICTURE.png or LEVEL.glb")?;
    Ok(())
}
