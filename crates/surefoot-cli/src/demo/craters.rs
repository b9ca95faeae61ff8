//! Terrain made of pixels: shells carve it, and a walker crosses what is left.

use std::io::Write;

use anyhow::{Context, Result};
use surefoot::{Collider2, Filter, Mask, Mover2, Shape2, Vec2, World2, vec2};

const SIZE: Vec2 = vec2(288.0, 96.0);
/// The pixels that one character of the picture stands for.
const CHARACTER: Vec2 = vec2(4.0, 8.0);
/// Where each shell falls, and the radius of its crater.
const SHELLS: [(f32, f32); 2] = [(64.0, 14.0), (250.0, 18.0)];
const TUNNEL_RADIUS: f32 = 11.0;
/// One pixel to the right, and gravity.
const STRIDE: Vec2 = vec2(1.0, 3.0);

pub fn run(out: &mut impl Write) -> Result<()> {
    let is_earth = |x: i32, y: i32| y >= (16 + (x - 160).pow(2) / 40).min(64);
    let hill = Mask::from_fn(SIZE.x as u32, SIZE.y as u32, is_earth)?;
    let mut world = World2::new();
    let terrain = world.insert(Collider2::pixels(hill).top_left_at(Vec2::ZERO).scenery())?;
    writeln!(out, "Terrain of {} pixels is carved.\n", world.mask(terrain)?.count())?;

    for (x, radius) in SHELLS {
        let hit = world.cast_ray([x, 0.0], [0.0, SIZE.y], Filter::SOLIDS)?;
        let point = hit.context("a shell misses")?.point;
        let gone = world.carve(terrain, &Shape2::circle(radius).at(point))?;
        writeln!(out, "  a shell lands at ({x}, {}) and carves {gone} pixels", point.y)?;
    }
    let drill = Shape2::rect(100.0, 2.0 * TUNNEL_RADIUS).at([160.0, 64.0 - TUNNEL_RADIUS]);
    writeln!(out, "  a drill carves {} pixels from the hill", world.carve(terrain, &drill)?)?;

    let walker = world.insert(Collider2::rect(6.0, 10.0).feet_at([88.0, 64.0]))?;
    let mut path = Vec::new();
    for _ in 0..SIZE.x as u32 {
        let moved = world.move_and_slide(walker, STRIDE, &Mover2::platformer())?;
        path.push((moved.position / CHARACTER).floor());
        if moved.hit_wall() {
            break;
        }
    }
    let Vec2 { x, y } = world.feet(walker)?;
    writeln!(out, "  a walker heads right from (88, 64), and stops at ({x:.0}, {y:.0})\n")?;

    let (mask, [columns, rows]) = (world.mask(terrain)?, (SIZE / CHARACTER).as_ivec2().to_array());
    for row in 2..rows {
        let character = |column| match vec2(column as f32, row as f32) {
            place if path.contains(&place) => 'o',
            place if mask.get(((place + 0.5) * CHARACTER).as_ivec2()) => '#',
            _ => ' ',
        };
        writeln!(out, "  {}", (0..columns).map(character).collect::<String>().trim_end())?;
    }
    writeln!(out, "  # earth   o the path")?;
    Ok(())
}
