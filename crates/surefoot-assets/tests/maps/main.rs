//! Tiled maps and LDtk projects, from the file to the world.

mod bad_input;
mod corpus;
mod encodings;
mod ldtk;
mod objects;
mod orientations;
mod projects;
mod rules;
mod surfaces;
mod tiles;
mod twins;

use surefoot::{Collider2, Filter, Mover2, Target, Vec2, World2};
use surefoot_assets::{ErrorKind, Level2, Memory, Result, load_2d_from};

/// A tileset of 16-pixel tiles that starts at id 1, with `tiles` inside it.
fn tileset(tiles: &str) -> String {
    format!(r#"<tileset firstgid="1" tilewidth="16" tileheight="16">{tiles}</tileset>"#)
}

/// A map on a 16-pixel grid.
fn map(body: &str) -> String {
    format!(r#"<map orientation="orthogonal" tilewidth="16" tileheight="16">{body}</map>"#)
}

/// A tile layer of one row.
fn row(name: &str, gids: &[u32]) -> String {
    let csv: Vec<_> = gids.iter().map(u32::to_string).collect();
    let (width, csv) = (gids.len(), csv.join(","));
    format!(
        r#"<layer name="{name}" width="{width}" height="1"><data encoding="csv">{csv}</data></layer>"#
    )
}

fn object_layer(name: &str, objects: &str) -> String {
    format!(r#"<objectgroup name="{name}">{objects}</objectgroup>"#)
}

/// Untyped properties, written `name=value` with spaces between them.
fn properties(list: &str) -> String {
    let pairs = list.split(' ').map(|pair| pair.split_once('=').unwrap());
    let property = |(name, value)| format!(r#"<property name="{name}" value="{value}"/>"#);
    let all: String = pairs.map(property).collect();
    format!("<properties>{all}</properties>")
}

fn try_load(file: impl Into<Vec<u8>>) -> Result<Level2> {
    load_2d_from(&Memory::new().with("map.tmx", file), "map.tmx")
}

fn level(body: &str) -> Level2 {
    try_load(map(body)).unwrap()
}

fn world(body: &str) -> World2 {
    level(body).world().unwrap()
}

fn solid_at(world: &World2, x: f32, y: f32) -> Option<Target> {
    world.first_at_point([x, y], Filter::SOLIDS).unwrap()
}

/// The name that an event would give for the zone at a point.
fn zone_at(world: &World2, x: f32, y: f32) -> Option<&str> {
    let zone = world.first_at_point([x, y], Filter::ZONES).unwrap()?;
    Some(&world.label(zone.id).unwrap().name)
}

const UP: Vec2 = Vec2::NEG_Y;
const DOWN: Vec2 = Vec2::Y;
const LEFT: Vec2 = Vec2::NEG_X;
const RIGHT: Vec2 = Vec2::X;

/// The sides from which a small body is stopped on its way through `middle`.
fn blocking_sides(mut world: World2, middle: [f32; 2]) -> Vec<Vec2> {
    let body = world.insert(Collider2::rect(2.0, 2.0)).unwrap();
    let blocks = |side: &Vec2| {
        world.teleport(body, Vec2::from(middle) + *side * 14.0).unwrap();
        world.move_and_slide(body, *side * -28.0, &Mover2::top_down()).unwrap().first_hit.is_some()
    };
    [UP, DOWN, LEFT, RIGHT].into_iter().filter(blocks).collect()
}

#[track_caller]
fn assert_error<T>(outcome: Result<T>, kind: ErrorKind, words: &str) {
    let error = outcome.err().expect(words);
    assert!(error.to_string().contains(words), "{error}");
    assert!(error.file().is_some(), "{error}");
    assert_eq!(error.kind(), kind, "{error}");
}

/// Asserts that each of `inside` is solid, and that none of `outside` is.
#[track_caller]
fn assert_covers(world: &World2, inside: &[[f32; 2]], outside: &[[f32; 2]]) {
    for &[x, y] in inside {
        assert!(solid_at(world, x, y).is_some(), "{x},{y} should be solid");
    }
    for &[x, y] in outside {
        assert!(solid_at(world, x, y).is_none(), "{x},{y} should be free");
    }
}

/// The left, top, right and bottom of the box round every collider.
fn extent(world: &World2) -> [f32; 4] {
    let (mut min, mut max) = (Vec2::MAX, Vec2::MIN);
    for id in world.ids() {
        let bounds = world.bounds(id).unwrap();
        (min, max) = (min.min(bounds.min), max.max(bounds.max));
    }
    [min.x, min.y, max.x, max.y]
}

/// A line for each role and reason in each layer.
fn survey(level: &Level2) -> Vec<String> {
    let mut lines = Vec::new();
    for layer in level.survey() {
        for tally in layer.tallies {
            let (name, count) = (layer.layer.path(), tally.count);
            lines.push(format!("{name}: {count} {} ({})", tally.role, tally.reason));
        }
    }
    lines
}
