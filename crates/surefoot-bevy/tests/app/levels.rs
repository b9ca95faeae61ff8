use bevy_ecs::prelude::*;
use bevy_transform::prelude::*;
use glam::{IVec2, Vec2, Vec3, vec2, vec3};
use surefoot_bevy::assets::{Memory, Rules, load_2d, load_2d_from, load_3d_from};
use surefoot_bevy::*;

use crate::game::{Game, at};

const CAVE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/app/cave.tmx");

fn cave(transform: Transform) -> (Game, Entity) {
    let mut game = Game::new();
    let level = game.spawn((Level2::file(CAVE), transform));
    game.update();
    assert_eq!(game.failures(), []);
    assert_eq!(game.take::<LevelLoaded>(), [LevelLoaded { entity: level }]);
    (game, level)
}

#[test]
fn a_map_hangs_down_from_its_entity_with_its_floor_at_the_bottom() {
    let (mut game, level) = cave(Transform::IDENTITY);
    let spawn = game.entity(level).get::<LoadedLevel2>().unwrap().marker("Spawn").unwrap();
    assert_eq!(spawn, vec2(8.0, -40.0));
    let hero = game.hero(spawn.x, spawn.y);
    let ground = game.walk(hero, 0.0, -100.0).ground.unwrap().target;
    assert_eq!((ground.part, ground.tag), (Part::Cell(IVec2::new(0, 3)), 1));
    assert_eq!(game.entity(ground.entity).get::<Name>().unwrap().as_str(), "Collision");

    game.walk(hero, 0.0, 60.0);
    game.walk(hero, 0.0, -60.0);
    assert_eq!(game.flat().feet(hero), Ok(vec2(8.0, -8.0)), "on the one-way plank");
}

#[test]
fn a_maps_zones_and_markers_have_their_names_and_properties() {
    let (mut game, _) = cave(at(1000.0, 0.0));
    let hero = game.hero(1008.0, -48.0);
    game.walk(hero, 45.0, 0.0);
    let [event] = &game.take::<ZoneEvent>()[..] else { panic!("not one event") };
    let label = game.entity(event.zone).get::<Labelled>().unwrap().clone();
    assert_eq!((event.name(), label.class.as_str()), ("door", "Exit"));
    assert_eq!(label.properties["leads to"], Value::Text("cellar".into()));

    let world = game.0.world_mut();
    let mut markers = world.query::<(&Labelled, &LevelMarker, &GlobalTransform)>();
    let (_, marker, place) = markers.iter(world).find(|it| it.0.name == "door").unwrap();
    assert_eq!(
        (marker.size, place.translation()),
        (vec3(16.0, 32.0, 0.0), vec3(1056.0, -48.0, 0.0))
    );
}

#[test]
fn a_spawned_map_answers_rays_as_the_librarys_own_world_does() {
    let (game, _) = cave(Transform::IDENTITY);
    let (world, mut keys) = (load_2d(CAVE).unwrap().world().unwrap(), Vec::new());
    for x in (1..150).step_by(4).map(|x| x as f32) {
        let theirs = world.cast_ray([x, -20.0], [0.0, 99.0], surefoot::Filter::ALL).unwrap();
        let ours = game.flat().cast_ray([x, 20.0], [0.0, -99.0], Filter::ALL).unwrap();
        assert_eq!(ours.map(|hit| hit.target.key), theirs.map(|hit| hit.target.key));
        if let Some((ours, theirs)) = ours.zip(theirs) {
            assert!(ours.point.abs_diff_eq(theirs.point * vec2(1.0, -1.0), 1e-4));
            keys.push(ours.target.key);
        }
    }
    keys.sort();
    keys.dedup();
    assert_eq!(keys.len(), world.len());
}

#[test]
fn a_map_scaled_up_for_pixel_art_keeps_its_cells() {
    let (mut game, _) = cave(Transform::from_scale(Vec3::splat(3.0)));
    let hero = game.hero(200.0, -100.0);
    let moved = game.walk(hero, 100.0, -100.0);
    assert_eq!(game.flat().feet(hero), Ok(vec2(234.0, -144.0)));
    assert_eq!(moved.ground.unwrap().target.part, Part::Cell(IVec2::new(4, 3)));
}

#[test]
fn a_level_goes_with_its_entity_and_with_its_component() {
    let (mut game, level) = cave(Transform::IDENTITY);
    let (count, own_child) =
        (game.flat().world().len(), game.spawn((at(0.0, 0.0), ChildOf(level))));
    game.transform(level).translation.y = 500.0;
    game.update();
    assert!(game.found_at(8.0, 444.0).is_some() && game.found_at(8.0, -56.0).is_none());

    game.entity(level).insert(Level2::file(CAVE));
    game.update();
    assert_eq!(game.flat().world().len(), count);
    game.entity(level).remove::<Level2>();
    assert!(game.flat().world().is_empty());
    assert_eq!(game.entity(level).get::<Children>().unwrap()[..], [own_child]);

    game.entity(level).insert(Level2::file(CAVE));
    game.update();
    game.entity(level).despawn();
    assert!(game.flat().world().is_empty());
}

#[test]
fn a_level_is_switched_off_as_a_whole_and_its_own_switches_are_kept() {
    let mut game = Game::new();
    let level = game.spawn((Level2::file(CAVE), ColliderDisabled));
    let switch = |game: &mut Game, entity: Entity, is_on: bool| {
        if is_on {
            game.entity(entity).remove::<ColliderDisabled>();
        } else {
            game.entity(entity).insert(ColliderDisabled);
        }
        game.update();
        [game.found_at(8.0, -56.0), game.found_at(56.0, -30.0)]
    };
    assert_eq!(switch(&mut game, level, false), [None, None]);
    let [Some(tiles), Some(door)] = switch(&mut game, level, true) else { panic!("still off") };
    assert_eq!(switch(&mut game, door, false), [Some(tiles), None]);
    assert_eq!(switch(&mut game, level, false), [None, None]);
    assert_eq!(switch(&mut game, level, true), [Some(tiles), None]);

    switch(&mut game, level, false);
    game.entity(tiles).remove::<ChildOf>();
    game.update();
    assert_eq!(game.found_at(8.0, -56.0), Some(tiles), "it has left the level");
}

#[test]
fn an_object_with_no_name_is_named_for_its_class() {
    let map = std::fs::read_to_string(CAVE).unwrap().replace(r#"name="door""#, "");
    let level = load_2d_from(&Memory::new().with("cave.tmx", map), "cave.tmx").unwrap();
    let mut game = Game::new();
    game.spawn(Level2::new(level));
    game.update();
    let door = game.found_at(56.0, -30.0).unwrap();
    assert_eq!(game.entity(door).get::<Name>().unwrap().as_str(), "Exit");
}

#[test]
fn an_observer_can_spawn_the_player_when_the_level_is_loaded() {
    let mut game = Game::new();
    game.0.world_mut().spawn(Level2::file(CAVE)).observe(
        |event: On<LevelLoaded>, levels: Query<&LoadedLevel2>, mut commands: Commands| {
            let level = levels.get(event.entity).unwrap();
            assert!(level.marker("Boss").unwrap_err().to_string().contains("Spawn"));
            let ball = Collider2::circle(2.0);
            commands.spawn((ball.standing_at(level.marker("Spawn").unwrap()), ball, Body));
        },
    );
    game.update();
    assert!(game.flat().first_at_point(Vec2::new(8.0, -38.0), Filter::BODIES).unwrap().is_some());
}

#[test]
fn a_level_with_nothing_solid_is_an_error() {
    let mut game = Game::new();
    let level = game.spawn(Level2::new(load_2d(CAVE).unwrap().with_rules(Rules::none())));
    game.update();
    let failures = game.failures();
    assert!(failures[0].0 == level && failures[0].1.contains("nothing in the level is solid"));
}

#[test]
fn a_3d_level_takes_its_entitys_scale() {
    let yard = "o Ground\nv -1 1 -1\nv -1 1 1\nv 1 1 1\nv 1 1 -1\nusemtl grass\nf 1 2 3 4\n";
    let files = Memory::new().with("yard.obj", yard);
    let yard = load_3d_from(&files, "yard.obj", &Default::default()).unwrap();
    let mut game = Game::new();
    game.spawn((Level3::new(yard), Transform::from_scale(Vec3::splat(10.0))));
    game.update();
    let hit = game.solid().cast_ray([8.0, 20.0, 1.0], [0.0, -20.0, 0.0], Filter::SOLIDS);
    let hit = hit.unwrap().unwrap();
    assert_eq!((hit.point.y, game.solid().material(hit.target)), (10.0, Some("grass")));
    assert_eq!(game.solid().label(hit.target).unwrap().name, "Ground");
}
