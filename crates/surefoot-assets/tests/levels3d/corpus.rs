//! Other people's levels.

use std::path::PathBuf;

use surefoot_assets::{Disk, load_3d};

use super::*;

fn corpus() -> PathBuf {
    PathBuf::from(std::env::var_os("SUREFOOT_CORPUS").expect("SUREFOOT_CORPUS is set"))
}

/// Each file's path and count of triangles.
fn files() -> Vec<(PathBuf, usize)> {
    let table = std::fs::read_to_string(corpus().join("meshes/expected.tsv")).unwrap();
    let file = |line: &str| {
        let row: Vec<_> = line.split('\t').collect();
        (corpus().join(row[0]), row[1].parse().unwrap())
    };
    table.lines().skip(1).map(file).collect()
}

fn path(ending: &str) -> PathBuf {
    let mut paths = files().into_iter().map(|(path, _)| path);
    paths.find(|p| p.to_string_lossy().ends_with(ending)).expect(ending)
}

#[test]
#[ignore = "needs the corpus: set SUREFOOT_CORPUS"]
fn every_file_gives_a_world_with_all_its_solid_triangles_where_they_are_drawn() {
    assert!(!files().is_empty());
    for (path, triangles) in files() {
        let level = load_3d(&path).unwrap();
        if triangles == 0 {
            let error = level.world().unwrap_err().to_string();
            assert!(error.contains("It has no triangles"), "{error}");
            continue;
        }
        let (world, scene) = (level.world().unwrap(), &level.model.scene);
        if !level.survey().iter().all(|s| s.reason.starts_with("visible")) {
            continue;
        }
        let (min, max) = scene.summary().bounds.unwrap();
        let radius = 1e-5 * min.abs().max(max.abs()).max_element();
        for [a, b, c] in scene.instances().flat_map(|i| scene.triangles(i)) {
            let ball = surefoot::Shape3::sphere(radius as f32).at(((a + b + c) / 3.0).as_vec3());
            let is_speck = (b - a).cross(c - a).length() < radius * radius;
            let is_there = world.any_overlapping(&ball, Filter::SOLIDS).unwrap();
            assert!(is_there || is_speck, "{path:?} lacks {a} {b} {c}");
        }
    }
}

#[test]
#[ignore = "needs the corpus: set SUREFOOT_CORPUS"]
fn marked_files_give_their_marked_solids() {
    let town = load_3d(path("town_model.gltf")).unwrap();
    let names = solids(&town);
    assert_eq!(names.len(), 20);
    assert!(names.iter().all(|name| name.ends_with("Collider")), "{names:?}");
    assert_eq!(town.part(&town.world().unwrap(), "House01").unwrap().len(), 1);

    let hints = solids(&load_3d(path("hints-with-empty.gltf")).unwrap());
    assert_eq!(hints, ["cube-col", "cube-colonly", "cube-convcol", "cube-convcolonly"]);

    let names = solids(&load_3d(path("name-sanitization.gltf")).unwrap());
    assert_eq!(names.len(), 10);
    assert!(names.iter().all(|name| name.ends_with("-col")), "{names:?}");

    let options = Options { gltf_scene: Some(0), ..Options::default() };
    let asset = load_3d_from(&Disk, path("collection-test.gltf"), &options).unwrap();
    assert_eq!(solids(&asset), ["Cube-colonly"]);
}

#[test]
#[ignore = "needs the corpus: set SUREFOOT_CORPUS"]
fn a_capsule_dropped_on_each_walkable_level_stands_on_it() {
    let names = "pandora.obj zdm2.glb fortitude.obj town_model.gltf dungeon.obj dutility.obj \
        undulating.obj platformer-diorama.glb Canyon.x interior.X nav_test.obj CASTLE1.X house.3ds \
        /level.x level_mesh.obj";
    for name in names.split(' ') {
        let mut world = load_3d(path(name)).unwrap().world().unwrap();
        let boxes = world.ids().map(|id| world.bounds(id).unwrap());
        let bounds = boxes.reduce(|a, b| a.union(&b)).unwrap();
        let height = bounds.size().max_element() / 200.0;
        let fall = Vec3::NEG_Y * (bounds.size().y + 2.0 * height);
        let mut landings = 0;
        for cell in 0..400_u16 {
            let across = (vec3(f32::from(cell % 20), 0.0, f32::from(cell / 20)) + 0.37) / 20.0;
            let start = (bounds.min + bounds.size() * across).with_y(bounds.max.y + height);
            let shape = surefoot::Shape3::capsule(height / 4.0, height).at(start);
            let hit = world.cast_shape(&shape, fall, Filter::SOLIDS).unwrap();
            let Some(hit) = hit.filter(|hit| hit.normal.y > 0.9) else {
                continue;
            };
            let body = world.insert(shape).unwrap();
            for push in [fall, fall / 100.0, fall / 100.0] {
                let moved = world.move_and_slide(body, push, &Mover3::walker()).unwrap();
                let miss = moved.position.distance(start + fall * hit.fraction);
                assert!(moved.grounded() && miss < 0.02 * height, "{name}: {start} {miss}");
            }
            world.remove(body).unwrap();
            landings += 1;
        }
        assert!(landings >= 10, "{name}: {landings}");
    }
}
