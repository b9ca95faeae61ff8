//! Projects as people save them, and broken or oversized ones.

use surefoot_assets::limits::{MAX_LEVELS, MAX_STACKED_TILES, MAX_TILE_TAGS};

use super::*;

fn sample() -> Json {
    let door =
        json!({"__identifier": "Door", "px": [8, 8], "__pivot": [0.5, 1], "width": 4, "height": 4});
    let layers = [
        int_grid("Collisions", &["12"]),
        layer("Things", "Entities", "entityInstances", json!([door])),
        layer("Solid", "Tiles", "gridTiles", json!([{"t": 1, "f": 1, "px": [16, 16]}])),
    ];
    let mut file = one_level(&["walls", "water"], &layers);
    file["defs"]["tilesets"] = json!([{"uid": 3, "tileGridSize": 16}]);
    file
}

fn world_of(text: impl Into<Vec<u8>>) -> Result<World2> {
    load_2d_from(&Memory::new().with("game.ldtk", text), "game.ldtk")?.world()
}

#[test]
fn a_project_loads_the_same_however_it_was_saved() {
    let clean = load(&sample());
    let mut file = sample();
    let level = split_off(&mut file["levels"][0], r"Mon jeu\Forêt 1.LDTKL");
    let text = serde_json::to_string_pretty(&file).unwrap().replace('\n', "\r\n");
    let utf16 = format!("\u{feff}{level}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for level in [level.replace(":16,", ":16.0,").replace("[1,2]", "[1.0,2.0]").into_bytes(), utf16]
    {
        let files = Memory::new()
            .with("a b/Mon jeu.LDTK", format!("\u{feff}{text}"))
            .with("a b/Mon jeu/Forêt 1.LDTKL", level);
        assert_eq!(load_2d_from(&files, "a b/Mon jeu.LDTK").unwrap().layers, clean.layers);
    }
}

#[test]
fn a_project_cut_short_anywhere_is_refused() {
    let text = sample().to_string();
    for length in 0..text.len() {
        assert_error(world_of(&text[..length]), ErrorKind::Invalid, "game.ldtk: ");
    }
}

#[test]
fn no_value_of_any_number_causes_a_panic() {
    let text = sample().to_string();
    let mut refused = 0;
    for (at, _) in text.match_indices(|c: char| c.is_ascii_digit()) {
        for number in ["0", "-1", "0.5", "1e-40", "4294967295", "999999999", "1e39", "null"] {
            let damaged = format!("{}{number}{}", &text[..at], &text[at + 1..]);
            if let Err(error) = world_of(damaged) {
                assert!(error.file().is_some(), "{error}");
                refused += 1;
            }
        }
    }
    assert!(refused > 100);
}

#[test]
fn an_error_names_the_level_the_layer_and_the_cause() {
    let grid = "/levels/0/layerInstances/0";
    for (pointer, value, kind, words) in [
        (format!("{grid}/__cWid"), json!(3), ErrorKind::Invalid, "2 values for 3 cells"),
        (format!("{grid}/intGridCsv"), Json::Null, ErrorKind::Invalid, "no intGridCsv"),
        (
            format!("{grid}/__gridSize"),
            json!(0),
            ErrorKind::Invalid,
            "layer \"Collisions\": __grid",
        ),
        (format!("{grid}/__cHei"), json!(1 << 30), ErrorKind::TooLarge, "cells"),
        (
            "/levels/0/layerInstances".into(),
            Json::Null,
            ErrorKind::Invalid,
            "level \"Cave\": it has",
        ),
        ("/worldLayout".into(), json!("Spiral"), ErrorKind::Invalid, "Spiral"),
        ("/levels".into(), json!([]), ErrorKind::NotInLevel, "nothing in the level is solid"),
        ("/levels".into(), json!(vec![json!({}); MAX_LEVELS + 1]), ErrorKind::TooLarge, "levels"),
    ] {
        let mut file = sample();
        *file.pointer_mut(&pointer).unwrap() = value;
        assert_error(world_of(file.to_string()), kind, words);
    }
}

#[test]
fn a_level_file_alone_says_to_load_its_project() {
    assert_error(
        world_of(sample()["levels"][0].to_string()),
        ErrorKind::Invalid,
        "Load the project",
    );
}

#[test]
fn a_level_file_that_holds_something_else_is_named() {
    let mut file = sample();
    split_off(&mut file["levels"][0], "Cave.ldtkl");
    for text in ["", "{}", "<map/>", &file.to_string()] {
        let loaded = load_2d_from(&files(&file).with("Cave.ldtkl", text), "game.ldtk");
        assert_error(loaded, ErrorKind::Invalid, "Cave.ldtkl: ");
    }
}

#[test]
fn a_tile_cannot_have_tags_without_end() {
    let mut file = sample();
    let tags = vec![json!({"enumValueId": "Solid", "tileIds": [1]}); MAX_TILE_TAGS + 1];
    file["defs"]["tilesets"][0]["enumTags"] = tags.into();
    assert_error(world_of(file.to_string()), ErrorKind::TooLarge, "enum tags");
}

#[test]
fn tiles_cannot_pile_up_in_one_cell_without_end() {
    let tiles: Vec<_> =
        (0..=MAX_STACKED_TILES).map(|n| json!({"px": [n as f32 / 16.0, 0]})).collect();
    let file = one_level(&[], &[layer("Solid", "Tiles", "gridTiles", json!(tiles))]);
    assert_error(world_of(file.to_string()), ErrorKind::TooLarge, "in one cell");
}
