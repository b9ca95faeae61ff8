use bevy_ecs::prelude::*;
use glam::{Vec2, vec2};
use surefoot_bevy::*;

use crate::game::{Game, at};

/// Three boxes of side 10, one above another, of which the highest is on layer 2.
fn tower(game: &mut Game) -> [Entity; 3] {
    let boxes =
        [0.0, 20.0, 40.0].map(|y| game.spawn((Collider2::rect(10.0, 10.0).tag(7), at(0.0, y))));
    game.entity(boxes[2]).insert(CollisionLayers { layers: 2, ..Default::default() });
    boxes
}

#[test]
fn casts_name_entities_in_bevys_axes() {
    let mut game = Game::new();
    let [low, middle, high] = tower(&mut game);
    let (all, down) = (game.flat(), vec2(0.0, -110.0));
    let hit = all.cast_ray([1.0, 100.0], down, Filter::SOLIDS).unwrap().unwrap();
    assert_eq!((hit.target.entity, hit.target.tag, hit.fraction), (high, 7, 0.5));
    assert_eq!((hit.point, hit.normal), (vec2(1.0, 45.0), Vec2::Y));
    assert!(!all.cast_ray_any([1.0, 100.0], -down, Filter::SOLIDS).unwrap());

    let (ball, from, mut hits) = (Collider2::circle(11.0), at(0.0, 100.0), Vec::new());
    let hit = all.cast_shape(&ball, &from, down, Filter::SOLIDS).unwrap().unwrap();
    assert_eq!((hit.target.entity, hit.fraction), (high, 0.4));
    all.cast_shape_all(&ball, &from, down, Filter::SOLIDS, &mut hits).unwrap();
    assert!(hits.iter().map(|hit| hit.target.entity).eq([high, middle, low]));
    all.cast_ray_all([1.0, 30.0], down, Filter::SOLIDS, &mut hits).unwrap();
    assert!(hits.iter().map(|hit| hit.target.entity).eq([middle, low]));

    let nearest = all.nearest(&ball, &from, 99.0, Filter::SOLIDS).unwrap().unwrap();
    assert_eq!(
        (nearest.target.entity, nearest.distance, nearest.point),
        (high, 44.0, vec2(0.0, 45.0))
    );
}

#[test]
fn the_any_queries_take_y_as_up() {
    let mut game = Game::new();
    tower(&mut game);
    let (all, ball) = (game.flat(), Collider2::circle(2.0));
    for (y, is_found) in [(40.0, true), (-40.0, false)] {
        assert_eq!(all.any_at_point([0.0, y], Filter::SOLIDS), Ok(is_found));
        assert_eq!(all.any_overlapping(&ball, &at(0.0, y), Filter::SOLIDS), Ok(is_found));
        assert_eq!(
            all.cast_shape_any(&ball, &at(0.0, 10.0), [0.0, y], Filter::SOLIDS.layers(2)),
            Ok(is_found)
        );
    }
}

#[test]
fn filters_choose_by_entity_layer_and_role() {
    let mut game = Game::new();
    let [low, middle, high] = tower(&mut game);
    let found = |filter| {
        let mut found = Vec::new();
        game.flat()
            .overlapping(&Collider2::rect(2.0, 99.0), &at(0.0, 20.0), filter, &mut found)
            .unwrap();
        found.iter().map(|target| target.entity).collect::<Vec<_>>()
    };
    // This one makes a query of its own.
    let is_under_a_box = |target: &Target| {
        let (above, mut list) =
            (game.flat().position(target.entity).unwrap() + vec2(0.0, 20.0), vec![]);
        game.flat().at_point(above, Filter::ALL, &mut list).is_ok() && !list.is_empty()
    };
    assert_eq!(found(Filter::SOLIDS.except(middle)), [low, high]);
    assert_eq!(found(Filter::SOLIDS.layers(2)), [high]);
    assert_eq!(found(Filter::SOLIDS.matching(&is_under_a_box)), [low, middle]);
    assert_eq!(found(Filter::BODIES), []);
}

#[test]
fn pairs_name_entities() {
    let mut game = Game::new();
    let [_, _, high] = tower(&mut game);
    let (hero, mut pairs) = (game.hero(0.0, 20.0), Vec::new());
    game.flat().pairs(&mut pairs);
    assert_eq!(pairs.len(), 2);
    game.flat().pairs_between(2, 1, &mut pairs);
    assert_eq!(pairs, [(high, hero)]);
}

#[test]
fn feelers_take_y_as_up() {
    let mut game = Game::new();
    let floor = game.floor();
    let roof = game.spawn((Collider2::rect(12.0, 2.0), at(493.0, 30.0)));
    let ledge = game.spawn((Collider2::rect(10.0, 10.0), at(481.0, 5.0)));
    let (hero, mover) = (game.hero(493.0, 0.0), Mover2::platformer());
    let all = game.flat();
    let entity =
        |hit: surefoot_bevy::Result<Option<Hit<Vec2>>>| hit.unwrap().unwrap().target.entity;
    assert_eq!(entity(all.ground_below(hero, 1.0, &mover)), floor);
    assert_eq!(entity(all.ceiling_above(hero, 20.0, &mover)), roof);
    assert_eq!(entity(all.wall_ahead(hero, [-2.0, 0.0], &mover)), ledge);
    assert_eq!(all.ledge_ahead(hero, [-4.0, 0.0], &mover).unwrap().unwrap().point.y, 10.0);
    assert!(all.is_drop_ahead(hero, [4.0, 0.0], &mover).unwrap());
}
