//! The 3D level: stairs, a ramp and a secret room, in an OBJ file.

use std::io::Write;

use anyhow::{Context, Result};
use surefoot::{Collider3, Filter, Mover3, Vec3, World3};
use surefoot_assets::scene::Options;
use surefoot_assets::{Memory, Role, Rules, Selector, load_3d_from};

use super::player::{Act, Player, Until};

const RADIUS: f32 = 0.4;
const HEIGHT: f32 = 1.8;
/// In metres a tick, and gravity in metres a tick per tick.
const SPEED: f32 = 0.07;
const GRAVITY: f32 = 0.003;

pub fn run(out: &mut impl Write) -> Result<()> {
    let files = Memory::new().with("keep.obj", include_str!("../../levels/keep.obj"));
    let level = load_3d_from(&files, "keep.obj", &Options::default())?;
    let mut world = level.world()?;
    let hero = world.insert(Collider3::capsule(RADIUS, HEIGHT).feet_at(level.marker("Spawn")?))?;

    let (east, south) = (Vec3::X * SPEED, Vec3::Z * SPEED);
    let plaque = level.marker("Plaque")?;
    let script = [
        Act::new("Drop in", Vec3::ZERO, Until::Lands),
        Act::new("Walk up the stairs and down the ramp", east, Until::Stopped),
        Act::new("Follow the wall to the plaque", south, Until::Passes(plaque)),
        Act::new("Walk into the wall there", east, Until::Stopped),
    ];
    writeln!(
        out,
        "A capsule {HEIGHT} m tall in an OBJ level. Positions are its feet, and y is up."
    )?;
    Player::new(&mut world, hero, Mover3::walker(), GRAVITY).act(&script, out)?;

    writeln!(out, "\nThe room is drawn shut. Looking east from the plaque,")?;
    let everything = Rules::none().with(Role::Solid, Selector::Name("*".into()));
    let drawn = level.with_rules(everything).world()?;
    for (name, world) in [("level as drawn", &drawn), ("collision mesh", &world)] {
        writeln!(out, "  a ray in the {name} meets {}", look_east(world, plaque)?)?;
    }
    Ok(())
}

fn look_east(world: &World3, feet: Vec3) -> Result<String> {
    let hit = world.cast_ray(feet + Vec3::Y * HEIGHT, Vec3::X * 100.0, Filter::SCENERY)?;
    let hit = hit.context("the level has no east wall")?;
    let name = world.label(hit.target).map_or("something", |l| &l.name);
    Ok(format!("{name} at x = {:.0}", hit.point.x))
}
