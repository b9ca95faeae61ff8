//! A ship among asteroids, which finds them by the colours round it on the game's own screen.

use std::io::Write;

use anyhow::{Context, Result};
use surefoot::glam::ivec2;
use surefoot::{Colours, IVec2, Mask, Pixels, Probes, Vec2, vec2};

const SHIP: [&str; 6] =
    ["###........", ".######....", "..#########", "..#########", ".######....", "###........"];

const SCREEN: IVec2 = ivec2(72, 36);
const SPACE: [u8; 4] = [8, 8, 24, 255];

/// What an asteroid is made of: its name, its colour, and its character in the picture.
type Stuff = (&'static str, [u8; 4], char);
const ROCK: Stuff = ("rock", [140, 120, 100, 255], '#');
const ICE: Stuff = ("ice", [170, 220, 255, 255], '%');

/// Each with its centre and radius.
const ASTEROIDS: [(Stuff, IVec2, i32); 4] = [
    (ROCK, ivec2(64, 16), 8),
    (ICE, ivec2(32, 34), 5),
    (ROCK, ivec2(6, 19), 7),
    (ICE, ivec2(35, 1), 4),
];

const START: Vec2 = vec2(30.0, 14.0);
/// Each is one tick from the start, and longer than the screen is wide.
const FLIGHTS: [(&str, Vec2); 4] = [
    ("right", vec2(100.0, 0.0)),
    ("down", vec2(0.0, 100.0)),
    ("left", vec2(-100.0, 0.0)),
    ("up", vec2(0.0, -100.0)),
];

pub fn run(out: &mut impl Write) -> Result<()> {
    let is_hull = |x: i32, y: i32| SHIP[y as usize].as_bytes()[x as usize] == b'#';
    let ship = Mask::from_fn(SHIP[0].len() as u32, SHIP.len() as u32, is_hull)?;
    let probes = Probes::from_mask(&ship);

    let pixels = (0..SCREEN.y).flat_map(|y| (0..SCREEN.x).map(move |x| ivec2(x, y)));
    let screen: Vec<u8> = pixels.flat_map(|at| stuff_at(at).map_or(SPACE, |s| s.1)).collect();
    let not_space = Colours::all_but([SPACE[0], SPACE[1], SPACE[2]]);
    let backdrop = Pixels::rgba(&screen, SCREEN.x as u32, SCREEN.y as u32)?.backdrop(not_space)?;

    let count = probes.offsets().count();
    writeln!(out, "A ship among asteroids, with {count} colour probes taken from its outline.\n")?;
    let mut stops = Vec::new();
    for (way, flight) in FLIGHTS {
        let stop = probes.sweep(&backdrop, START, flight)?;
        let stop = stop.context("the ship is lost in space")?;
        let colour @ [red, green, blue, _] = stop.hit.found.colour.unwrap_or_default();
        let name = if colour == ICE.1 { ICE.0 } else { ROCK.0 };
        let (side, IVec2 { x, y }) =
            (format!("{:?}", stop.hit.side).to_lowercase(), stop.hit.pixel);
        writeln!(
            out,
            "  flies {way:<5}  its {side} side hits {name} (#{red:02x}{green:02x}{blue:02x}) at ({x}, {y})"
        )?;
        stops.push(stop.position);
    }

    writeln!(out)?;
    let character = |at: IVec2| {
        let stop = stops.iter().position(|corner| ship.get(at - corner.as_ivec2()));
        let number = stop.and_then(|stop| char::from_digit(stop as u32 + 1, 10));
        number.or(stuff_at(at).map(|stuff| stuff.2)).unwrap_or(' ')
    };
    // A character is about twice as tall as it is wide.
    for y in (0..SCREEN.y).step_by(2) {
        let row: String = (0..SCREEN.x).map(|x| character(ivec2(x, y))).collect();
        writeln!(out, "  {}", row.trim_end())?;
    }
    writeln!(out, "  # rock   % ice   1 to 4 the ship at each hit")?;
    Ok(())
}

fn stuff_at(pixel: IVec2) -> Option<Stuff> {
    let lump = (pixel.x / 3 * 7 + pixel.y / 3 * 5) % 3;
    let is_in =
        |centre: IVec2, radius: i32| pixel.distance_squared(centre) <= radius * (radius - lump);
    ASTEROIDS.iter().find(|(_, centre, radius)| is_in(*centre, *radius)).map(|asteroid| asteroid.0)
}
