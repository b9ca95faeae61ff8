//! Projects made by other people, in the folder that `SUREFOOT_CORPUS` names.

use std::collections::BTreeMap;
use std::path::Path;

use surefoot::{Collider2, Mover2};
use surefoot_assets::level2::{Content, Paint};
use surefoot_assets::{Disk, load_2d};

use super::*;
use crate::corpus::corpus;

#[test]
#[ignore = "needs the corpus"]
fn every_project_has_the_layers_that_an_independent_reader_found() {
    let table = std::fs::read_to_string(corpus("ldtk/expected.tsv")).unwrap();
    let rows: Vec<Vec<_>> = table.lines().skip(1).map(|line| line.split('\t').collect()).collect();
    assert!(rows.len() > 100);
    for rows in rows.chunk_by(|a, b| a[0] == b[0]) {
        let level = load_2d_levels(&Disk, corpus(rows[0][0]), &Choice::everything()).unwrap();
        let surveys = level.survey();
        assert_eq!(surveys.len(), rows.len(), "{}", rows[0][0]);
        for (survey, row) in surveys.iter().zip(rows) {
            let layer = survey.layer;
            let info = layer.level.as_ref().unwrap();
            let (kind, names): (_, Vec<_>) = match &layer.content {
                Content::Objects(objects) => {
                    ("Entities", objects.iter().map(|o| o.label.name.clone()).collect())
                }
                Content::Tiles(grid) if grid.paint == Paint::Values => {
                    let kinds = grid.cells().map(|(_, kind)| &grid.kinds[kind]);
                    ("IntGrid", kinds.map(|k| format!("{}({})", k.tag, k.label.name)).collect())
                }
                Content::Tiles(grid) if grid.paint == Paint::Art => ("Tiles", Vec::new()),
                Content::Tiles(_) => ("AutoLayer", Vec::new()),
            };
            let Vec2 { x, y } = layer.offset - info.position;
            let found =
                format!("{} {x} {y} {} {kind} {}", info.label.name, layer.path(), survey.count);
            assert_eq!(found, [&row[1..2], &row[7..12]].concat().join(" "), "{}", row[0]);

            let mut counts = BTreeMap::new();
            names.iter().for_each(|name| *counts.entry(name.as_str()).or_insert(0) += 1);
            let detail = row[12].split(' ').filter_map(|pair| pair.split_once('='));
            let detail = detail.filter(|(name, _)| *name != "tile_instances");
            assert_eq!(counts, detail.map(|(name, n)| (name, n.parse().unwrap())).collect());
        }
    }
}

fn read(path: &Path) -> Json {
    serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap()
}

fn list(json: &Json) -> &[Json] {
    json.as_array().map_or(&[], Vec::as_slice)
}

fn pair(json: &Json, x: &str, y: &str) -> Vec2 {
    Vec2::from([x, y].map(|key| json[key].as_f64().unwrap() as f32))
}

/// The levels of the first world at depth 0 and their positions, read with none of the loader's code.
fn levels(path: &Path) -> Vec<(Json, Vec2)> {
    let project = read(path);
    let world = list(&project["worlds"]).first().unwrap_or(&project);
    let mut end = Vec2::ZERO;
    let place = |level: &Json| {
        let position = match world["worldLayout"].as_str().unwrap() {
            "LinearHorizontal" => end * Vec2::X,
            "LinearVertical" => end * Vec2::Y,
            _ => pair(level, "worldX", "worldY"),
        };
        end += pair(level, "pxWid", "pxHei");
        let external = level["externalRelPath"].as_str();
        (external.map_or(level.clone(), |file| read(&path.with_file_name(file))), position)
    };
    let is_ground = |level: &&Json| level["worldDepth"].as_i64().unwrap_or(0) == 0;
    list(&world["levels"]).iter().filter(is_ground).map(place).collect()
}

#[test]
#[ignore = "needs the corpus"]
fn every_cell_and_entity_is_what_its_game_means() {
    for (path, name, zone, solids) in [
        ("ldtk-samples/Typical_2D_platformer_example", "Collisions", Some("ladder"), 1713 + 343),
        ("ldtk-samples/WorldMap_Free_layout", "Collisions", Some("water"), 1886),
        ("ldtk-samples/Typical_TopDown_example", "Collisions", None, 363),
        ("ldtk-samples/Entities", "Collisions", None, 1069),
        ("ldtk-samples/SeparateLevelFiles", "IntGrid", None, 51),
        ("ldtk-samples/Test_file_for_API_showing_all_features", "IntGrid_with_rules", None, 221),
        ("ldtk-tests/tests/multiWorldsTest", "IntGrid", None, 67),
        ("ldtk-tests/tests/oldVersions/0.9.3/AutoLayers_1_basic", "IntGrid_layer", None, 325),
        ("ldtk-tests/tests/oldVersions/0.9.3/SeparateLevelFiles", "IntGrid", None, 51),
    ] {
        let path = corpus(&format!("ldtk/{path}.ldtk"));
        let world = load_2d(&path).unwrap().world().unwrap();
        let zones_at = |point: Vec2| {
            let mut found = Vec::new();
            world.at_point(point, Filter::ZONES, &mut found).unwrap();
            found.iter().map(|zone| world.label(*zone).unwrap().name.as_str()).collect::<Vec<_>>()
        };
        let mut count = 0;
        for (level, origin) in levels(&path) {
            let layers = list(&level["layerInstances"]);
            let grid = layers.iter().find(|layer| layer["__identifier"] == name).unwrap();
            let Vec2 { x: columns, y: size } = pair(grid, "__cWid", "__gridSize");
            for (index, value) in list(&grid["intGridCsv"]).iter().enumerate() {
                let cell = Vec2::new(index as f32 % columns, (index as f32 / columns).floor());
                // The last row of a level can be half a cell high.
                let point = origin + cell * size + 1.0;
                let value = value.as_u64().unwrap() as u32;
                let tag = solid_at(&world, point.x, point.y).map(|target| target.tag);
                assert_eq!(tag, Some(value).filter(|v| ![0, 2].contains(v)), "{path:?} {point}");
                assert_eq!(zone.is_some_and(|zone| zones_at(point).contains(&zone)), value == 2);
                count += usize::from(tag.is_some());
            }
            for entity in layers.iter().flat_map(|layer| list(&layer["entityInstances"])) {
                let vector = |key: &str| serde_json::from_value(entity[key].clone()).unwrap();
                let [px, pivot]: [[f32; 2]; 2] = [vector("px"), vector("__pivot")];
                let size = pair(entity, "width", "height");
                let middle = origin + Vec2::from(px) + (0.5 - Vec2::from(pivot)) * size;
                assert!(zones_at(middle).contains(&entity["__identifier"].as_str().unwrap()));
            }
        }
        assert_eq!(count, solids, "{path:?}");
    }
}

#[test]
#[ignore = "needs the corpus"]
fn the_platformers_player_starts_on_the_ground() {
    let level = load_2d(corpus("ldtk/ldtk-samples/Typical_2D_platformer_example.ldtk")).unwrap();
    let (mut world, feet) = (level.world().unwrap(), level.marker("Player").unwrap());
    let hero = world.insert(Collider2::rect(12.0, 20.0).feet_at(feet)).unwrap();
    assert!(world.move_and_slide(hero, [0.0, 100.0], &Mover2::platformer()).unwrap().grounded());
    assert_eq!(world.feet(hero).unwrap(), feet);
}
