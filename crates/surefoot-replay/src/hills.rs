//! The 3D scene: a height field, meshes with materials, shapes, platforms and zones.

use surefoot::{Collider3, Mesh, Mover3, Response, Result, Rotation3, Shape3, Vec3, vec3};

use crate::play::Game;
use crate::tape::Tape;

const TICKS: usize = 400;

/// Twelve steps that rise along x, whose treads and risers are of different materials.
fn stairs() -> Result<Mesh> {
    let edge = |index: u32| {
        [-2.0, 2.0].map(|z| vec3((index / 2) as f32 * 0.4, index.div_ceil(2) as f32 * 0.2, z))
    };
    let vertices: Vec<_> = (0..25).flat_map(edge).collect();
    let quad = |first: u32| [[first, first + 1, first + 3], [first, first + 3, first + 2]];
    let triangles: Vec<_> = (0..48).step_by(2).flat_map(quad).collect();
    let materials: Vec<_> = (0..48).map(|triangle| triangle / 2 % 2).collect();
    Mesh::new(&vertices, &triangles)?.with_materials(&materials, ["riser".into(), "tread".into()])
}

fn add_shapes(game: &mut Game<Vec3>, tape: &mut Tape) -> Result<()> {
    let rock = Shape3::convex_hull((0..24).map(|_| tape.draw_vector::<Vec3>() * 1.5))?;
    let tilt = Rotation3::from_axis_angle([1.0, 0.5, -2.0], 0.4);
    let table = Shape3::compound([
        Shape3::cuboid(3.0, 0.2, 3.0).at([0.0, 1.0, 0.0]).rotated(tilt),
        Shape3::capsule(0.3, 2.0).at([0.0, 0.0, 0.0]),
    ])?;
    for collider in [
        Collider3::new(rock).at([-4.0, 0.5, 4.0]),
        Collider3::new(table).at([0.0, 0.5, 4.0]),
        Collider3::sphere(1.5).at([4.0, 0.0, 4.0]),
        Collider3::mesh(stairs()?.scaled([-0.8, 1.1, 0.7])?).at([-2.0, 0.0, 0.0]).rotated(tilt),
        Collider3::cuboid(3.0, 0.1, 3.0).at([0.0, 2.0, -4.0]).one_way([0.0, 1.0, 0.0]),
    ] {
        game.add(collider.scenery())?;
    }
    game.add(Collider3::cuboid(5.0, 3.0, 5.0).rotated(tilt).zone())?;
    game.add(Collider3::sphere(3.0).at([4.0, 1.0, 2.0]).zone()).map(drop)
}

fn add_walkers(game: &mut Game<Vec3>, tape: &mut Tape) -> Result<()> {
    let walking = Mover3::walker();
    let bodies = [
        (Shape3::capsule(0.4, 1.8), walking),
        (Shape3::cuboid(0.7, 1.6, 0.7), walking),
        (Shape3::sphere(0.5), Mover3 { response: Response::Bounce, ..walking }),
        (Shape3::convex_hull((0..10).map(|_| tape.draw_vector::<Vec3>() * 0.6))?, walking),
        (Shape3::cuboid(1.0, 2.0, 1.0), Mover3 { whole_pixels: true, ..walking }),
    ];
    for (index, (shape, mover)) in bodies.into_iter().cycle().take(9).enumerate() {
        let home = vec3((index % 3) as f32, 2.0, (index / 3) as f32) * 4.0 - 4.0;
        game.add_walker(Collider3::new(shape), home, mover)?;
    }
    Ok(())
}

pub fn play(tape: &mut Tape) -> Result<()> {
    let mut game = Game::new(1.0);
    let heights: Vec<_> = (0..41 * 41).map(|_| tape.draw() * 0.3).collect();
    let ground = Mesh::height_field(&heights, 41, [1.0, 1.0])?;
    game.add(Collider3::mesh(ground).at([-20.0, 0.0, -20.0]))?;
    let stairs = game.add(Collider3::mesh(stairs()?).at([1.0, 0.0, 0.0]))?;
    let lift = game.add(Collider3::cuboid(3.0, 0.3, 3.0).at([-4.0, 0.5, -4.0]).scenery())?;
    let disc = game.add(Collider3::cuboid(4.0, 0.3, 3.0).at([4.0, 1.0, -4.0]).scenery())?;
    add_shapes(&mut game, tape)?;
    add_walkers(&mut game, tape)?;

    for tick in 0..TICKS {
        let way = if tick / 50 % 2 == 0 { 1.0 } else { -1.0 };
        game.move_platform(tape, lift, (vec3(0.02, 0.03, 0.0) * way, Rotation3::IDENTITY))?;
        game.move_platform(tape, disc, (Vec3::ZERO, Rotation3::from_axis_angle(Vec3::Y, 0.02)))?;
        if tick % 100 == 0 {
            game.world.set_material_enabled(stairs, "riser", tick % 200 == 0)?;
        }
        game.tick(tape, tick)?;
    }
    game.finish();
    Ok(())
}
