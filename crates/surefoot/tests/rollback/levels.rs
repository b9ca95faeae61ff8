//! Small worlds that hold one of everything, and a way to see all that follows in them.

use std::sync::Arc;

use surefoot::{
    Collider, Collider2, Collider3, ColliderId, Filter, Hits, Label, Mask, Mesh, Mover, Mover2,
    Mover3, Pairs, Pushes, Role, Rotation2, Rotation3, Shape2, Shape3, Space, Tile, TileLayer,
    Value, World, World2, World3, vec2, vec3,
};

pub fn door() -> Label {
    let nested = Value::Map([("on".into(), Value::Bool(true))].into());
    let list = Value::List(vec![Value::Int(-3), nested, Value::Text("é".into())]);
    let properties = [("list".into(), list), ("speed".into(), Value::Float(0.1 + 0.2))].into();
    Label { name: "door".into(), class: "exit".into(), properties }
}

pub fn with_key<V: Space>(world: &World<V>, key: u64) -> ColliderId {
    world.ids().find(|&id| world.key(id) == Ok(Some(key))).unwrap()
}

/// The keys count from 0. A slot is left free.
fn world_of<V: Space>(colliders: Vec<Collider<V>>) -> World<V> {
    let mut world = World::new();
    let dummy = world.insert(Collider::capsule(1.0, 2.0)).unwrap();
    for (collider, key) in colliders.into_iter().zip(0..) {
        world.insert(collider.key(key)).unwrap();
    }
    world.remove(dummy).unwrap();
    world
}

pub fn level_2d() -> World2 {
    let mut layer = TileLayer::new([16.0, 16.0]).unwrap();
    let slope = Shape2::polygon([[0.0, 16.0], [16.0, 0.0], [16.0, 16.0]]).unwrap();
    let mound = Arc::new(Mask::from_fn(70, 16, |x, y| y > (x - 35).abs() / 3).unwrap());
    let tiles = [
        Tile::full().tag(7).label(door()),
        Tile::shaped(slope.clone().at([0.0, 0.0])),
        Tile::pixels(Mask::from_fn(16, 16, |x, y| y > x / 2).unwrap()),
    ];
    for (tile, column) in tiles.into_iter().zip(-3..) {
        let tile = layer.add_tile(tile).unwrap();
        layer.set([column, 2], Some(tile)).unwrap();
        layer.set([40, 40], Some(tile)).unwrap();
    }
    layer.set([40, 40], None).unwrap();
    let notched =
        Shape2::polygon([[0, 0], [9, 5], [20, 0], [9, 15]].map(|[x, y]| vec2(x as f32, y as f32)));
    let tilt = Rotation2::from_degrees(20.0);
    let pair = [slope.at([0.1, 0.0]).rotated(tilt), Shape2::circle(4.0).at([20.0, 3.0])];

    let mut world = world_of(vec![
        Collider2::tiles(layer),
        Collider2::pixels(mound.clone()).at([40.0, 40.0]).scenery(),
        Collider2::new(Shape2::scaled_mask(mound, [-1.0, 0.5])).at([110.0, 40.0]).scenery(),
        Collider2::rect(30.0, 4.0).at([-80.0, 20.0]).one_way([0.0, -2.0]).scenery(),
        Collider2::rect(12.0, 16.0).feet_at([-80.0, 18.0]),
        Collider2::new(notched.unwrap()).at([70.0, 10.0]).scenery().tag(3),
        Collider2::new(Shape2::compound(pair).unwrap()).at([-130.0, 30.0]).rotated(tilt).scenery(),
        Collider2::new(Shape2::polyline([[0.0, 0.0], [9.0, 3.0], [30.0, 0.0]]).unwrap()).scenery(),
        Collider2::rect(200.0, 40.0).zone().label(door()),
        Collider2::circle(50.0).at([-50.0, 0.0]).zone().layers(3).mask(1),
        Collider2::capsule(4.0, 14.0).at([-20.3, 10.0]),
        Collider2::circle(5.0).at([45.0, 10.0]),
        Collider2::rect(8.0, 8.0).at([78.0, -5.0]),
        Collider2::rect(8.0, 8.0).at([-120.0, 10.0]),
        Collider2::rect(8.0, 8.0),
    ]);
    let [lift, rider, capsule, spare] = [3, 4, 10, 14].map(|key| with_key(&world, key));
    let mover = Mover2 { whole_pixels: true, ..Mover2::platformer() };
    world.move_and_slide(rider, [0.3, 1.0], &mover).unwrap();
    world.move_solid(lift, [2.0, -1.0], &mover, &mut Pushes::new()).unwrap();
    world.move_and_slide(capsule, [0.0001, 0.1], &Mover2::platformer()).unwrap();
    world.set_enabled(spare, false).unwrap();
    world
}

pub fn level_3d() -> World3 {
    let corners =
        [[0, 0, 0], [0, 0, 3], [3, 1, 3], [3, 1, 0]].map(|it| it.map(|n| n as f32).into());
    let ramp = Mesh::new(&corners, &[[0, 1, 2], [1, 1, 2], [0, 2, 3]]).unwrap();
    let ramp = ramp.with_materials(&[0, 0, 1], ["stone".into(), "glass".into()]).unwrap();
    let heights: Vec<_> = (0..20).map(|index| (index * 7 % 5) as f32 * 0.1).collect();
    let ground = Mesh::height_field(&heights, 5, [4.0, 5.0]).unwrap();
    let points =
        (0..12).map(|n| vec3((n % 3) as f32, (n * 5 % 7) as f32 * 0.2, (n % 4) as f32 * 0.6));
    let rock = Shape3::convex_hull(points).unwrap();
    let tilt = Rotation3::from_axis_angle([1.0, 2.0, 3.0], 0.3);
    let pair = [rock.clone().at([0.1, 0.0, 0.0]).rotated(tilt), Shape3::sphere(1.0).at([0.0; 3])];

    let mut world = world_of(vec![
        Collider3::mesh(ground).at([-8.0, -1.0, -8.0]),
        Collider3::mesh(ramp.clone()),
        Collider3::mesh(ramp.scaled([-1.0, 2.0, 1.0]).unwrap()).rotated(tilt),
        Collider3::new(rock).at([-4.0, 0.0, -4.0]).scenery(),
        Collider3::new(Shape3::compound(pair).unwrap()).at([3.0, 0.0, -4.0]).scenery(),
        Collider3::cuboid(9.0, 4.0, 9.0).zone().label(door()),
        Collider3::capsule(0.4, 1.8).at([1.0, 2.0, 2.0]),
        Collider3::cuboid(0.5, 1.0, 0.5).at([-3.0, 2.2, -3.0]),
        Collider3::sphere(0.5).at([3.5, 2.2, -3.0]),
        Collider3::sphere(0.5).at([-1.5, 3.0, 1.0]),
    ]);
    world.set_material_enabled(with_key(&world, 1), "glass", false).unwrap();
    world.move_and_slide(with_key(&world, 6), [0.1, -3.0, 0.0], &Mover3::walker()).unwrap();
    world
}

/// Plays some ticks, and prints all that is seen. Printing tells every two floats apart.
pub fn future<V: Space>(world: &mut World<V>, mover: Mover<V>, ticks: usize) -> String {
    let (mut log, mut hits, mut pairs) = (String::new(), Hits::new(), Pairs::new());
    let ids: Vec<_> = world.ids().collect();
    for tick in 0..ticks {
        let mover = Mover { whole_pixels: tick % 8 == 0, ..mover };
        log += &format!("{:?}", world.drain_events().collect::<Vec<_>>());
        for &id in &ids {
            let delta = V::along(0, [0.7, -0.6][tick / 10 % 2]) - V::UP * 1.3;
            if world.role(id) == Ok(Role::Body) {
                let moved = world.move_with_hits(id, delta, &mover, &mut hits);
                log += &format!("{moved:?} {:?}", &hits[..]);
            }
            let from = world.position(id).unwrap() + V::UP * 9.0;
            let hit = world.cast_ray(from, delta * 30.0, Filter::ALL).ok().flatten();
            let zones: Vec<_> = world.zones_of(id).unwrap().collect();
            let label = hit.and_then(|hit| world.label(hit.target));
            log += &format!("{hit:?} {label:?} {zones:?} {:?}", world.bounds(id));
        }
        world.pairs(&mut pairs);
        log += &format!("{:?} {}", &pairs[..], world.checksum());
    }
    log += &format!("{:?}", world.insert(Collider::capsule(1.0, 2.0)));
    ids.iter().for_each(|&id| world.remove(id).unwrap());
    log + &format!("{:?}", world.drain_events().collect::<Vec<_>>())
}
