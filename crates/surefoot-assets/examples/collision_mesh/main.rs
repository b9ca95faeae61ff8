//! The collision mesh: a second, undrawn mesh decides where the player can go. Leave a wall out of
//! it, and the room behind that wall is a secret.
//!
//! Run it with `cargo run -p surefoot-assets --example collision_mesh`.

use std::error::Error;

use surefoot::{Collider3, Filter, Mover3, Vec3, World3, vec3};
use surefoot_assets::scene::Options;
use surefoot_assets::{Memory, load_3d_from};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// The player walks 8 m along x, at a wall that is drawn at x = 4.
const STRIDE: Vec3 = vec3(0.125, 0.0, 0.0);
const TICKS: usize = 64;

/// Where along the wall it tries.
const LANES: [(&str, f32); 3] =
    [("beside a vertex", 1.75), ("between vertices", -2.0), ("at the secret door", 3.0)];

fn world() -> Result<World3> {
    let files = Memory::new()
        .with("drawn.obj", include_str!("drawn.obj"))
        .with("collision.obj", include_str!("collision.obj"));
    let load = |name| load_3d_from(&files, name, &Options::default());
    let level = load("drawn.obj")?.with_collision(load("collision.obj")?);
    Ok(level.world()?)
}

/// The classic test: if a vertex lies in a box round the player, keep the old position. It is blind
/// between vertices, so it needs one every metre.
fn walk_by_vertices(world: &World3, mut feet: Vec3) -> Result<Vec3> {
    let mut near = Vec::new();
    for _ in 0..TICKS {
        world.vertices_near(feet + STRIDE, Vec3::ONE, Filter::SCENERY, &mut near)?;
        if near.is_empty() {
            feet += STRIDE;
        }
    }
    Ok(feet)
}

/// The mover meets the triangles themselves, however large they are.
fn walk_with_mover(world: &mut World3, feet: Vec3) -> Result<Vec3> {
    let player = world.insert(Collider3::capsule(0.2, 1.8).feet_at(feet))?;
    let gravity = vec3(0.0, -0.1, 0.0);
    for _ in 0..TICKS {
        world.move_and_slide(player, STRIDE + gravity, &Mover3::walker())?;
    }
    let feet = world.feet(player)?;
    world.remove(player)?;
    Ok(feet)
}

/// How far along x each method gets.
fn compare(world: &mut World3, z: f32) -> Result<[f32; 2]> {
    let start = vec3(0.0, 0.0, z);
    Ok([walk_by_vertices(world, start)?.x, walk_with_mover(world, start)?.x])
}

fn main() -> Result<()> {
    let mut world = world()?;
    println!("Walking 8 m at a wall that is drawn at x = 4\n");
    println!("{:<20}{:<24}the mover", "", "the vertex test");
    for (place, z) in LANES {
        let [classic, mover] = compare(&mut world, z)?.map(|x| {
            let verb = if x < 4.0 { "stops at" } else { "passes, to" };
            format!("{verb} x = {x:.2}")
        });
        println!("{place:<20}{classic:<24}{mover}");
    }
    Ok(())
}

#[test]
fn only_the_mover_stops_between_vertices_and_both_find_the_secret() -> Result<()> {
    let mut world = world()?;
    let expected = [[3.375, 3.8], [8.0, 3.8], [8.0, 8.0]];
    for ((place, z), expected) in LANES.into_iter().zip(expected) {
        for (x, expected) in compare(&mut world, z)?.into_iter().zip(expected) {
            assert!((x - expected).abs() < 0.01, "{place}: {x}");
        }
    }
    main()
}
