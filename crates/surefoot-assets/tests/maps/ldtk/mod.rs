//! LDtk projects.

mod bad_input;
mod corpus;
mod levels;
mod markings;
mod streaming;

use serde_json::{Value as Json, json};
use surefoot::{Rect, Value};
use surefoot_assets::{Choice, ErrorKind, load_2d_levels};

use super::*;

/// An IntGrid layer of 16-pixel cells, with a digit for each.
fn int_grid(name: &str, rows: &[&str]) -> Json {
    let cells: Vec<_> = rows.concat().chars().map(|digit| digit.to_digit(10).unwrap()).collect();
    json!({
        "__identifier": name, "__type": "IntGrid", "layerDefUid": 1, "__gridSize": 16,
        "__cWid": rows[0].len(), "__cHei": rows.len(), "intGridCsv": cells,
    })
}

fn layer(name: &str, kind: &str, list: &str, items: Json) -> Json {
    json!({
        "__identifier": name, "__type": kind, "layerDefUid": 2, "__gridSize": 16,
        "__cWid": 4, "__cHei": 2, "__tilesetDefUid": 3, list: items,
    })
}

/// A level of 64 by 32 pixels.
fn level_at(name: &str, uid: u32, [x, y]: [i32; 2], layers: &[Json]) -> Json {
    json!({
        "identifier": name, "uid": uid, "worldX": x, "worldY": y, "pxWid": 64, "pxHei": 32,
        "layerInstances": layers,
    })
}

/// A level whose lower row is solid.
fn floor(name: &str, uid: u32, position: [i32; 2]) -> Json {
    level_at(name, uid, position, &[int_grid("Collisions", &["0000", "1111"])])
}

/// `values` are the names of the IntGrid values from 1 up.
fn project(values: &[&str], levels: &[Json]) -> Json {
    let value = |(name, value)| json!({"value": value, "identifier": name});
    let values: Vec<_> = values.iter().zip(1..).map(value).collect();
    json!({
        "jsonVersion": "1.5.3", "worldLayout": "Free", "levels": levels,
        "defs": {"layers": [{"uid": 1, "intGridValues": values}]},
    })
}

fn one_level(values: &[&str], layers: &[Json]) -> Json {
    project(values, &[level_at("Cave", 0, [0, 0], layers)])
}

fn files(project: &Json) -> Memory {
    Memory::new().with("game.ldtk", project.to_string())
}

fn choose(project: &Json, choice: Choice) -> Result<Level2> {
    load_2d_levels(&files(project), "game.ldtk", &choice)
}

fn load(project: &Json) -> Level2 {
    choose(project, Choice::default()).unwrap()
}

/// Moves a level's layers to the file `reference`, and returns that file.
fn split_off(level: &mut Json, reference: &str) -> String {
    let file = level.to_string();
    level["layerInstances"] = Json::Null;
    level["externalRelPath"] = reference.into();
    file
}
