//! A random game that does a little of everything to a world, and logs all that it sees.

use fastrand::Rng;
use surefoot::{
    Collider2, ColliderId, Filter, Label, Mover2, Pairs2, Pushes2, Role, Rotation2, Shape2, Travel,
    Vec2, World2, vec2,
};

pub fn point(rng: &mut Rng, side: f32) -> Vec2 {
    vec2(rng.f32(), rng.f32()) * side
}

pub fn any_collider(rng: &mut Rng, side: f32) -> Collider2 {
    let size = point(rng, 20.0) + 4.0;
    let shape =
        if rng.bool() { Shape2::rect(size.x, size.y) } else { Shape2::circle(size.x / 2.0) };
    let collider = Collider2::new(shape).at(point(rng, side)).layers(1 << rng.u8(..2));
    match rng.u8(..8) {
        0..3 => collider.key(rng.u64(..50)),
        3..5 => collider.scenery(),
        5 => collider.scenery().one_way([0.0, -1.0]),
        _ => Collider2::rect(size.x * 5.0, size.y * 5.0)
            .at(point(rng, side))
            .zone()
            .label(Label::named("pool")),
    }
}

pub fn any_world(rng: &mut Rng, colliders: usize, side: f32) -> World2 {
    let mut world = World2::new();
    for _ in 0..colliders {
        world.insert(any_collider(rng, side)).unwrap();
    }
    world
}

pub fn bodies(world: &World2) -> Vec<ColliderId> {
    world.ids().filter(|&id| world.role(id) == Ok(Role::Body)).collect()
}

/// Makes some changes, leaves their events waiting, and gives all that can then be seen.
pub fn play(world: &mut World2, seed: u64) -> String {
    let (rng, mut log) = (&mut Rng::with_seed(seed), Vec::new());
    log.extend(world.drain_events().map(|event| format!("{event:?}")));
    for _ in 0..12 {
        let ids: Vec<_> = world.ids().collect();
        let Some(&id) = rng.choice(&ids) else { break };
        let mover = Mover2 { whole_pixels: rng.bool(), ..Mover2::platformer() };
        let delta = point(rng, 12.0) - 6.0;
        log.push(match rng.u8(..14) {
            0..3 => format!("{:?}", world.insert(any_collider(rng, 200.0))),
            3..5 => format!("{:?}", world.remove(id)),
            5 => format!("{:?}", world.set_enabled(id, rng.bool())),
            6 => format!("{:?}", world.set_layers(id, 1 << rng.u8(..3), rng.u32(1..8))),
            7 => format!("{:?}", world.set_rotation(id, Rotation2::from_degrees(delta.x))),
            8 => format!("{:?}", world.set_shape(id, Shape2::rect(9.0, 9.0))),
            9 => {
                let some = &ids[..ids.len() / 2];
                let places: Vec<_> =
                    some.iter().map(|&id| world.position(id).unwrap() + delta).collect();
                format!("{:?}", world.set_positions(some, &places, Travel::Swept))
            }
            10 => {
                let mut pushes = Pushes2::new();
                format!("{:?} {:?}", world.move_solid(id, delta, &mover, &mut pushes), &pushes[..])
            }
            _ => format!(
                "{:?}",
                bodies(world)
                    .iter()
                    .map(|&id| world.move_and_slide(id, delta, &mover))
                    .collect::<Vec<_>>()
            ),
        });
    }

    let (mut pairs, mut hits) = (Pairs2::new(), Vec::new());
    world.pairs(&mut pairs);
    let filter = Filter::ALL.layers(rng.u32(1..8));
    world.cast_ray_all(point(rng, 200.0), point(rng, 400.0) - 200.0, filter, &mut hits).unwrap();
    log.push(format!("{:?} {hits:?} {}", &pairs[..], world.len()));
    for id in world.ids() {
        let zones: Vec<_> = world.zones_of(id).unwrap().collect();
        log.push(format!(
            "{id:?} {:?} {:?} {:?} {zones:?}",
            world.bounds(id),
            world.layers(id),
            world.is_enabled(id)
        ));
    }
    log.join("\n")
}
