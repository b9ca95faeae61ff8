//! Tiled maps, from the file to the world.

mod bad_input;
mod corpus;
mod encodings;
mod objects;
mod rules;
mod tiles;
mod twins;

use surefoot::{Filter, Target, Vec2, World2};
use surefoot_assets::{Level2, Memory, Result, load_2d_from};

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
