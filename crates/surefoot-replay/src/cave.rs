//! The 2D scene: tiles, pixel terrain that is carved, shapes, platforms and zones.

use surefoot::{
    Collider2, Mask, Mover2, Reach, Response, Result, Rotation2, Shape2, Tile, TileLayer, Vec2,
    vec2,
};

use crate::play::Game;
use crate::tape::Tape;

const TICKS: usize = 600;

/// A floor at y = 160, from x = -320 to 0, with bumps on it and a wall at its left end.
fn tiles() -> Result<TileLayer> {
    let mut layer = TileLayer::new([16.0, 16.0])?;
    let slope = Shape2::polygon([[0.0, 16.0], [16.0, 4.0], [16.0, 16.0]])?;
    let mound = Mask::from_fn(16, 16, |x, y| y > 7 + (x - 8).abs())?;
    let full = layer.add_tile(Tile::full().tag(1))?;
    let bumps = [
        layer.add_tile(Tile::shaped(slope.at(Vec2::ZERO)).tag(2))?,
        layer.add_tile(Tile::pixels(mound).tag(3))?,
    ];
    for column in -20..0 {
        layer.set([column, 10], Some(full))?;
        layer.set([column, 9], bumps.get(column.rem_euclid(5) as usize).copied())?;
        layer.set([-21, column + 11], Some(full))?;
    }
    Ok(layer)
}

fn add_shapes(game: &mut Game<Vec2>) -> Result<()> {
    let notched = [[0.0, 0.0], [20.0, 12.0], [45.0, -3.0], [50.0, 25.0], [-5.0, 22.0]];
    let rope = [[0.0, 0.0], [25.0, 9.0], [50.0, 11.0], [80.0, 2.0]];
    let anvil = Shape2::compound([
        Shape2::rect(40.0, 6.0).at([0.0, 0.0]).rotated(Rotation2::from_degrees(12.0)),
        Shape2::circle(7.0).at([18.0, -2.0]),
    ])?;
    for collider in [
        Collider2::new(Shape2::polygon(notched)?).at([-290.0, 80.0]),
        Collider2::new(Shape2::polyline(rope)?).at([-200.0, 70.0]),
        Collider2::new(anvil).at([60.0, 70.0]),
        Collider2::rect(60.0, 4.0).at([-40.0, 100.0]).one_way([0.0, -1.0]),
    ] {
        game.add(collider.scenery())?;
    }
    game.add(Collider2::rect(90.0, 50.0).at([-100.0, 140.0]).zone())?;
    game.add(Collider2::circle(35.0).at([120.0, 120.0]).zone()).map(drop)
}

fn add_walkers(game: &mut Game<Vec2>) -> Result<()> {
    let walking = Mover2::platformer();
    let bodies = [
        (Shape2::rect(12.0, 16.0), walking),
        (Shape2::capsule(5.0, 16.0), walking),
        (Shape2::rect(8.0, 12.0), Mover2 { whole_pixels: true, ..walking }),
        (Shape2::circle(6.0), Mover2 { response: Response::Bounce, ..walking }),
        (Shape2::rect(10.0, 14.0), Mover2 { corner: Reach::Distance(3.0), ..walking }),
        (Shape2::polygon([[-6.0, 7.0], [0.0, -8.0], [6.0, 7.0]])?, walking),
        (Shape2::mask(Mask::from_fn(8, 12, |x, y| (x - 4).abs() <= y)?), walking),
    ];
    for (index, (shape, mover)) in bodies.into_iter().cycle().take(21).enumerate() {
        let home = vec2(index as f32 * 26.0 - 290.0, 20.0);
        game.add_walker(Collider2::new(shape), home, mover)?;
    }
    Ok(())
}

pub fn play(tape: &mut Tape) -> Result<()> {
    let mut game = Game::new(16.0);
    let floor = game.add(Collider2::tiles(tiles()?))?;
    let earth = Mask::from_fn(320, 120, |x, y| y > 20 + (x % 90 - 45).abs() / 2 || x > 310)?;
    let earth = game.add(Collider2::pixels(earth).top_left_at([0.0, 118.0]).scenery())?;
    let lift = game.add(Collider2::rect(50.0, 8.0).at([-100.0, 110.0]).scenery())?;
    let wheel = game.add(Collider2::rect(70.0, 8.0).at([180.0, 80.0]).scenery())?;
    add_shapes(&mut game)?;
    add_walkers(&mut game)?;

    for tick in 0..TICKS {
        let way = if tick / 60 % 2 == 0 { 1.0 } else { -1.0 };
        game.move_platform(tape, lift, (vec2(0.3, 0.7) * way, Rotation2::IDENTITY))?;
        game.move_platform(tape, wheel, (Vec2::ZERO, Rotation2::from_radians(0.013)))?;
        if tick % 20 == 0 {
            let blast = Shape2::circle(9.5).at(tape.draw_vector::<Vec2>() * 20.0 + 150.0);
            tape.number(game.world.carve(earth, &blast)?);
            game.world.set_tile(floor, [-(tick as i32) / 40, 9], None)?;
        }
        game.tick(tape, tick)?;
    }
    game.finish();
    Ok(())
}
