//! Maps made by other people, in the folder that `SUREFOOT_CORPUS` names.

use std::collections::BTreeMap;
use std::path::PathBuf;

use surefoot_assets::level2::{Content, Outline};
use surefoot_assets::{Role, load_2d};

use super::*;

pub fn corpus(path: &str) -> PathBuf {
    let root = std::env::var_os("SUREFOOT_CORPUS").expect("SUREFOOT_CORPUS names the corpus");
    PathBuf::from(root).join(path)
}

fn load(path: &str) -> Level2 {
    load_2d(corpus("tiled").join(path)).unwrap()
}

#[test]
#[ignore = "needs the corpus"]
fn every_map_has_the_layers_that_independent_readers_found() {
    let table = std::fs::read_to_string(corpus("tiled/expected.tsv")).unwrap();
    let mut maps = BTreeMap::<_, Vec<Vec<_>>>::new();
    for line in table.lines().skip(1) {
        let row: Vec<_> = line.split('\t').collect();
        maps.entry(row[0]).or_default().push(row);
    }
    assert!(maps.len() >= 30, "only {} maps", maps.len());
    for (path, rows) in maps {
        let level = load_2d(corpus(path)).unwrap();
        let surveys = level.survey();
        assert_eq!(surveys.len(), rows.len(), "{path}");
        for (survey, row) in surveys.iter().zip(&rows) {
            let detail = |key: &str| {
                let value = row[11].split(' ').find_map(|pair| pair.strip_prefix(key));
                value.map_or(0, |value| value.parse().unwrap())
            };
            let (kind, found, expected) = match &survey.layer.content {
                Content::Tiles(grid) => {
                    let cells = grid.cells().map(|(_, kind)| &grid.kinds[kind]);
                    let flipped = cells.clone().filter(|kind| {
                        let matrix = kind.picture.transform.matrix2;
                        matrix.x_axis.x <= 0.0 || matrix.y_axis.y <= 0.0
                    });
                    let shaped = cells.filter(|kind| !kind.shapes.is_empty());
                    let expected = [detail("flipped="), detail("with_tile_shapes=")];
                    ("tiles", [flipped.count(), shaped.count()], expected)
                }
                Content::Objects(objects) => {
                    let tiles = objects.iter().filter(|object| object.form.tile().is_some());
                    let lines = objects.iter().filter(|object| {
                        matches!(object.form.figure().outline, Outline::Polyline(_))
                    });
                    let expected = [detail("tile="), detail("polyline=")];
                    ("objects", [tiles.count(), lines.count()], expected)
                }
            };
            let name = survey.layer.path();
            let count = survey.count.to_string();
            assert_eq!([&name, kind, &count], [row[7], row[8], row[10]], "{path}");
            assert_eq!(found, expected, "{path}: {name}");
        }
        level.colliders([0.0, 0.0]).unwrap();
    }
}

#[test]
#[ignore = "needs the corpus"]
fn maps_get_the_solids_and_zones_that_their_games_mean() {
    for (path, expected) in [
        ("phaser-tilemap-posts/post-5/assets/tilemaps/level.tmx", [202 + 141 + 3, 0, 1]),
        ("phaser-tilemap-posts/post-2/assets/tilemaps/platformer.tmx", [216, 0, 0]),
        ("phaser-tilemap-posts/post-1/assets/tilemaps/tuxemon-town.tmx", [689, 0, 0]),
        ("melonjs/platformer/map/map1.tmx", [13, 6, 7]),
        ("melonjs/platformer/map/map2.json", [6, 7, 23]),
        ("tuxemon/maps/taba_town.tmx", [73, 0, 75]),
        ("tuxemon/maps/route1.tmx", [34, 0, 55]),
        ("tuxemon/maps/player_house_downstairs.tmx", [5, 0, 18]),
        ("the-mana-world/maps/009-1.tmx", [7377, 0, 17]),
        ("melonjs/isometricRpg/isometric.tmx", [8, 0, 1]),
        ("tiled-examples/perspective_walls.tmx", [79, 0, 0]),
    ] {
        let level = load(path);
        let found = [Role::Solid, Role::OneWay, Role::Zone].map(|role| count(&level, role));
        assert_eq!(found, expected, "{path}: {:#?}", survey(&level));
        level.world().unwrap();
    }
    for (path, solids) in [
        ("sticker-knight/sandbox.tmx", 16 + 2),
        ("sticker-knight/sandbox2.tmx", 28 + 4),
        ("tiled-examples/orthogonal-outside.tmx", 1),
    ] {
        assert_eq!(count(&load(path), Role::Solid), solids, "{path}");
    }
}

fn count(level: &Level2, role: Role) -> usize {
    let tallies = level.survey().into_iter().flat_map(|layer| layer.tallies);
    tallies.filter(|t| t.role == role).map(|t| t.count).sum()
}

#[test]
#[ignore = "needs the corpus"]
fn xml_and_json_twins_give_the_same_world() {
    for stem in ["phaser-tilemap-posts/post-5/assets/tilemaps/level", "melonjs/platformer/map/map1"]
    {
        let [xml, json] = ["tmx", "json"].map(|end| load(&format!("{stem}.{end}")));
        let [xml, json] = [xml.world().unwrap(), json.world().unwrap()];
        assert_eq!(xml.len(), json.len());
        let mut hits = 0;
        for step in 0..100_000 {
            let origin = Vec2::new((step % 400) as f32 * 7.7, (step / 400) as f32 * 4.3);
            let [a, b] = [&xml, &json].map(|world| {
                let hit = world.cast_ray(origin, [23.0, 31.0], Filter::ALL).unwrap()?;
                let Target { key, part, tag, .. } = hit.target;
                Some((key, part, tag, hit.fraction, hit.normal, world.label(hit.target)))
            });
            assert_eq!(a, b, "{stem} at {origin}");
            hits += usize::from(a.is_some());
        }
        assert!(hits > 1000, "{stem}");
    }
}

#[test]
#[ignore = "needs the corpus"]
fn the_isometric_map_is_fenced_round_its_diamond() {
    let level = load("melonjs/isometricRpg/isometric.tmx");
    let world = level.world().unwrap();
    // 20 by 20 cells of 64 by 32, with a tree in cell (5, 5), below the player in cell (3, 3).
    assert_eq!(extent(&world), [0.0, 0.0, 1280.0, 640.0]);
    let start = level.marker("mainPlayer").unwrap();
    assert_eq!(start, Vec2::new(640.0, 4.0 * 32.0));
    for (direction, end) in [(DOWN, [640.0, 5.0 * 32.0]), (LEFT, [640.0 - 256.0, 128.0])] {
        let hit = world.cast_ray(start, direction * 1024.0, Filter::SOLIDS).unwrap().unwrap();
        assert_eq!(hit.point, Vec2::from(end));
    }
}
