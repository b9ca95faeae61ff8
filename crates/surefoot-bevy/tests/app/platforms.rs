use std::f32::consts::{FRAC_PI_2, PI};

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_transform::prelude::*;
use glam::{Quat, Vec3, vec2, vec3};
use surefoot_bevy::*;

use crate::game::{Game, at};

/// Its top is at y = 0.
fn lift(game: &mut Game) -> Entity {
    game.spawn((Collider2::rect(64.0, 8.0), Platform2::default(), at(0.0, -4.0)))
}

#[test]
fn a_rider_and_what_it_holds_are_drawn_on_the_lift_in_the_same_frame() {
    let mut game = Game::new();
    let (lift, hero) = (lift(&mut game), game.hero(0.0, 0.0));
    let torch = game.spawn((Collider2::circle(1.0), Zone, at(9.0, 0.0), ChildOf(hero)));
    game.0.add_systems(Update, move |mut transforms: Query<&mut Transform>| {
        transforms.get_mut(lift).unwrap().translation += vec3(3.0, 50.0, 0.0);
    });
    game.update();
    game.update();
    assert_eq!(
        game.entity(hero).get::<GlobalTransform>().unwrap().translation(),
        vec3(6.0, 108.0, 0.0)
    );
    assert_eq!(game.flat().position(torch), Ok(vec2(15.0, 108.0)));
    let moved = game.walk(hero, 0.0, -1.0);
    assert_eq!((moved.carried, moved.ground.unwrap().target.entity), (vec2(6.0, 100.0), lift));
}

#[test]
fn each_fixed_tick_carries_riders() {
    let mut game = Game::new();
    let (lift, hero) = (lift(&mut game), game.hero(0.0, 0.0));
    game.update();
    game.transform(lift).translation.y -= 5.0;
    game.0.world_mut().run_schedule(FixedPostUpdate);
    assert_eq!(game.translation(hero), vec2(0.0, 3.0));
}

#[test]
fn a_platform_carries_when_its_parent_moves() {
    let mut game = Game::new();
    let (rig, lift, hero) = (game.spawn(at(0.0, 0.0)), lift(&mut game), game.hero(0.0, 0.0));
    game.entity(lift).insert(ChildOf(rig));
    game.update();
    game.transform(rig).translation.x = 20.0;
    game.update();
    assert_eq!(game.translation(hero), vec2(20.0, 8.0));
}

#[test]
fn a_rider_that_is_the_platforms_child_is_carried_once() {
    let mut game = Game::new();
    let (lift, hero) = (lift(&mut game), game.hero(0.0, 4.0));
    game.entity(hero).insert(ChildOf(lift));
    game.update();
    game.transform(lift).translation.x = 20.0;
    game.walk(hero, 5.0, -1.0);
    game.update();
    assert_eq!(game.flat().feet(hero), Ok(vec2(25.0, 0.0)));
    assert_eq!(game.translation(hero), vec2(5.0, 12.0));
}

#[test]
fn a_turntable_takes_its_rider_round() {
    let mut game = Game::new();
    let table =
        game.spawn((Collider3::cuboid(10.0, 1.0, 10.0), Platform3::default(), at(0.0, -0.5)));
    let hero = game.spawn((Collider3::cuboid(1.0, 2.0, 1.0), Body, at(3.0, 1.0)));
    game.update();
    for _ in 0..10 {
        game.transform(table).rotate_y(FRAC_PI_2 / 10.0);
        game.update();
    }
    assert!(game.transform(hero).translation.abs_diff_eq(vec3(0.0, 1.0, -3.0), 0.01));

    game.transform(table).rotate_y(PI);
    game.update();
    assert!(game.transform(hero).translation.abs_diff_eq(vec3(0.0, 1.0, -3.0), 0.01));
    assert_eq!(game.failures(), []);
}

#[test]
fn a_seesaw_lifts_the_side_that_bevy_draws_rising() {
    let mut game = Game::new();
    let (lift, hero) = (lift(&mut game), game.hero(20.0, 0.0));
    game.update();
    game.transform(lift).rotation = Quat::from_rotation_z(0.2);
    game.update();
    assert!((4.0..6.0).contains(&game.flat().feet(hero).unwrap().y));
}

#[test]
fn a_lift_crushes_a_body_against_a_roof() {
    let mut game = Game::new();
    let (lift, hero) = (lift(&mut game), game.hero(0.0, 0.0));
    let roof = game.spawn((Collider2::rect(64.0, 8.0), at(0.0, 24.0)));
    game.entity(hero).observe(|event: On<Crushed>, mut commands: Commands| {
        commands.entity(event.body).despawn();
    });
    game.update();
    game.transform(lift).translation += Vec3::Y * 10.0;
    game.update();
    let [crush] = game.take::<Crushed>()[..] else { panic!("not one crush") };
    assert_eq!((crush.body, crush.by.entity, crush.against.entity), (hero, lift, roof));
    assert!(!game.flat().contains(hero));
}

#[test]
fn a_teleported_platform_and_plain_scenery_leave_their_riders() {
    let mut game = Game::new();
    let (lift, hero) = (lift(&mut game), game.hero(0.0, 0.0));
    game.with(move |all: &mut Movement2| all.teleport(lift, [5.0, -4.0])).unwrap();
    game.update();
    assert_eq!(game.translation(lift), vec2(5.0, -4.0));
    game.entity(lift).remove::<Platform2>();
    game.transform(lift).translation.x = 10.0;
    game.update();
    assert_eq!(game.translation(hero), vec2(0.0, 8.0));
}

#[test]
fn a_platform_whose_collider_is_on_a_child_is_reported_once() {
    let mut game = Game::new();
    let rig = game.spawn((Platform2::default(), at(0.0, 0.0)));
    game.spawn((Collider2::rect(64.0, 8.0), ChildOf(rig)));
    let mut failures = Vec::new();
    for _ in 0..3 {
        game.transform(rig).translation.x += 1.0;
        game.update();
        failures.extend(game.take::<Failed>());
    }
    assert_eq!(failures, [Failed { entity: rig, error: Error::NoCollider(rig) }]);
}
