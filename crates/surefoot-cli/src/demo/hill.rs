//! The 2D level: a wall, a puddle and a hill, made in Tiled's format.

use std::io::Write;

use anyhow::Result;
use surefoot::{Collider2, Filter, Mover2, Shape2, Vec2, World2, vec2};
use surefoot_assets::{Memory, load_2d_from};

use super::player::{Act, Player, Until};

const HERO_SIZE: Vec2 = vec2(12.0, 16.0);
/// In pixels a tick, and gravity in pixels a tick per tick.
const RUN: Vec2 = vec2(2.0, 0.0);
const JUMP: f32 = 4.75;
const GRAVITY: f32 = 0.25;

/// The pixels that one character of the picture stands for, and how many there are.
const CHARACTER: Vec2 = vec2(8.0, 16.0);
const COLUMNS: u8 = 72;
const ROWS: u8 = 9;

pub fn run(out: &mut impl Write) -> Result<()> {
    let files = Memory::new().with("hill.tmx", include_str!("../../levels/hill.tmx"));
    let level = load_2d_from(&files, "hill.tmx")?;
    let mut world = level.world()?;
    let hero = Collider2::rect(HERO_SIZE.x, HERO_SIZE.y).feet_at(level.marker("Spawn")?);
    let hero = world.insert(hero)?;

    let still = Vec2::ZERO;
    let script = [
        Act::new("Drop in", still, Until::Lands),
        Act::new("Run right", RUN, Until::Stopped),
        Act::new("Jump onto the wall", RUN, Until::Lands).jump(JUMP),
        Act::new("Run on, and up the hill", RUN, Until::Passes(level.marker("Lookout")?)),
        Act::new("Jump through the one-way plank", still, Until::Lands).jump(JUMP),
        Act::new("Run down to the door", RUN, Until::Stopped),
    ];
    writeln!(
        out,
        "A {} x {} box in a Tiled map. Positions are its feet, and y is down.",
        HERO_SIZE.x, HERO_SIZE.y
    )?;
    let path = Player::new(&mut world, hero, Mover2::platformer(), GRAVITY).act(&script, out)?;

    writeln!(out)?;
    world.remove(hero)?;
    for row in 0..ROWS {
        let at = |column| character(&world, &path, vec2(f32::from(column), f32::from(row)));
        writeln!(out, "  {}", (0..COLUMNS).map(at).collect::<Result<String>>()?)?;
    }
    writeln!(out, "  # rock   / \\ slope   = one-way plank   : zone   o the path")?;
    Ok(())
}

/// Asks the world what lies under one character of the picture.
fn character(world: &World2, path: &[Vec2], place: Vec2) -> Result<char> {
    let area = Shape2::rect(CHARACTER.x, CHARACTER.y).at((place + 0.5) * CHARACTER);
    let solid = world.first_overlapping(&area, Filter::SOLIDS)?;
    let class = solid.and_then(|target| world.label(target)).map(|label| label.class.as_str());
    let rock_to_the_right = world.any_at_point(area.position + vec2(16.0, 0.0), Filter::SOLIDS)?;
    Ok(match class {
        Some("plank") => '=',
        Some("slope") if rock_to_the_right => '/',
        Some("slope") => '\\',
        Some(_) => '#',
        None if world.any_overlapping(&area, Filter::ZONES)? => ':',
        None if path.iter().any(|centre| (*centre / CHARACTER).floor() == place) => 'o',
        None => ' ',
    })
}
