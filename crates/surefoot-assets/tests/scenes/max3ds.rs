//! 3D Studio .3ds. The file has z up, so its (x, y, z) is the scene's (x, z, -y).

use std::f32::consts::FRAC_PI_2;

use glam::DVec3;
use surefoot_assets::ErrorKind;
use surefoot_assets::scene::Options;

use crate::support::*;

type Chunk = Vec<u8>;

const ROOT: u16 = 0xFFFF;
/// It lies flat and faces up.
const TRIANGLE: [f32; 9] = [0., 0., 0., 1., 0., 0., 0., 2., 0.];

fn chunk(id: u16, parts: &[Vec<u8>]) -> Chunk {
    let body = parts.concat();
    [shorts(&[id]), longs(&[body.len() as u32 + 6]), body].concat()
}

fn string(text: &str) -> Vec<u8> {
    [text.as_bytes(), &[0]].concat()
}

fn file(objects: &[Chunk], nodes: &[Chunk]) -> Chunk {
    chunk(0x4D4D, &[chunk(0x3D3D, objects), chunk(0xB000, nodes)])
}

fn object_with_faces(name: &str, points: &[f32], faces: &[Vec<u8>], rest: &[Chunk]) -> Chunk {
    let points = chunk(0x4110, &[shorts(&[points.len() as u16 / 3]), floats(points)]);
    let mesh = chunk(0x4100, &[points, chunk(0x4120, faces), rest.concat()]);
    chunk(0x4000, &[string(name), mesh])
}

fn object(name: &str, points: &[f32], rest: &[Chunk]) -> Chunk {
    object_with_faces(name, points, &[shorts(&[1, 0, 1, 2, 0])], rest)
}

fn matrix(x_scale: f32, [x, y, z]: [f32; 3]) -> Chunk {
    chunk(0x4160, &[floats(&[x_scale, 0., 0., 0., 1., 0., 0., 0., 1., x, y, z])])
}

fn node(id: u16, object: &str, parent: u16, rest: &[Chunk]) -> Chunk {
    let header = chunk(0xB010, &[string(object), shorts(&[0, 0, parent])]);
    chunk(0xB002, &[chunk(0xB030, &[shorts(&[id])]), header, rest.concat()])
}

fn instance(name: &str) -> Chunk {
    chunk(0xB011, &[string(name)])
}

/// A first key with two spline settings, and a later one that must not matter.
fn keys(id: u16, value: &[f32]) -> Chunk {
    let first = [longs(&[0]), shorts(&[0b101]), floats(&[0.3, 0.7]), floats(value)];
    let later = [longs(&[10]), shorts(&[0]), floats(&vec![9.0; value.len()])];
    chunk(id, &[vec![0; 10], longs(&[2]), first.concat(), later.concat()])
}

fn position(value: [f32; 3]) -> Chunk {
    keys(0xB020, &value)
}

/// A door stored at x = 7, on a hinge that turns a quarter anticlockwise, with a knob.
fn door() -> Chunk {
    let stored = [7., 0., 0., 8., 0., 0., 7., 2., 0.];
    let pivot = chunk(0xB013, &[floats(&[1., 0., 0.])]);
    let turn = keys(0xB021, &[FRAC_PI_2, 0., 0., -1.]);
    file(
        &[object("Door", &stored, &[matrix(1.0, [7., 0., 0.])])],
        &[
            node(5, "Door", 9, &[pivot, position([10., 0., 0.])]),
            node(9, "$$$DUMMY", ROOT, &[instance("Hinge"), position([0., 0., 3.]), turn]),
            node(2, "$$$DUMMY", 5, &[instance("Knob")]),
        ],
    )
}

#[test]
fn without_a_keyframer_vertices_stay_where_they_are_stored() {
    let bytes = file(&[object("Floor", &TRIANGLE, &[matrix(-1.0, [5., 5., 5.])])], &[]);
    let scene = load("a.3ds", &bytes);
    assert_bounds(&scene, [0.0, 0.0, -2.0], [1.0, 0.0, 0.0]);
    assert_eq!(normals(&scene), [DVec3::Y]);

    let options = Options { keep_axes: true, ..Options::default() };
    assert_bounds(&load_with("a.3ds", bytes, &options).unwrap(), [0.0; 3], [1.0, 2.0, 0.0]);
}

#[test]
fn the_keyframer_places_a_mesh_by_its_pivot_which_does_not_move_children() {
    let scene = load("a.3ds", door());
    assert_eq!(outline(&scene), ["Hinge", "Hinge/Door", "Door/Knob"]);
    assert_bounds(&scene, [-2.0, 3.0, -10.0], [0.0, 3.0, -9.0]);
    assert_near(scene.nodes[2].transform.translation, [0.0, 3.0, -10.0]);
}

#[test]
fn instances_share_a_mesh_and_objects_with_one_name_do_not() {
    let nodes = [
        node(0, "Box", ROOT, &[]),
        node(1, "Box", ROOT, &[instance("Copy"), position([4., 0., 0.])]),
        node(2, "Box", ROOT, &[]),
    ];
    let objects = ["Box", "Box", "Unlisted"].map(|name| object(name, &TRIANGLE, &[]));
    let scene = load("a.3ds", file(&objects, &nodes));
    assert_eq!(outline(&scene), ["Box", "Box.Copy", "Box", "Unlisted"]);
    assert_eq!(scene.instances().map(|instance| instance.mesh).collect::<Vec<_>>(), [0, 0, 1, 2]);
    assert_bounds(&scene, [0.0, 0.0, -2.0], [5.0, 0.0, 0.0]);
}

#[test]
fn a_mirrored_mesh_matrix_keeps_the_mirror_that_the_keyframer_lacks() {
    let stored = [5., 0., 0., 5., 2., 0., 4., 0., 0.];
    let objects = [object("Wing", &stored, &[matrix(-1.0, [5., 0., 0.])])];
    let scene = load("a.3ds", file(&objects, &[node(0, "Wing", ROOT, &[position([5., 0., 0.])])]));
    assert_bounds(&scene, [4.0, 0.0, -2.0], [5.0, 0.0, 0.0]);
    assert_eq!(normals(&scene), [DVec3::Y]);
}

#[test]
fn a_mirrored_parent_leaves_the_floor_facing_up() {
    let nodes =
        [node(0, "$$$DUMMY", ROOT, &[keys(0xB022, &[-3., 1., 1.])]), node(1, "Floor", 0, &[])];
    let scene = load("a.3ds", file(&[object("Floor", &TRIANGLE, &[])], &nodes));
    assert_bounds(&scene, [-3.0, 0.0, -2.0], [0.0; 3]);
    assert_eq!(normals(&scene), [DVec3::Y]);
}

#[test]
fn material_groups_are_read_and_what_the_viewport_hides_stays_visible() {
    let faces =
        [shorts(&[2, 0, 1, 2, 0, 2, 1, 0, 0]), chunk(0x4130, &[string("Ice"), shorts(&[1, 1])])];
    let shown = object_with_faces("Pond", &TRIANGLE, &faces, &[]);
    let hidden = chunk(0x4000, &[string("Ghost"), chunk(0x4010, &[]), chunk(0x4100, &[])]);
    let scene = load("a.3ds", file(&[shown, hidden], &[]));
    assert_eq!(materials(&scene), ["-", "Ice"]);
    assert_eq!([scene.nodes[0].visible, scene.nodes[1].visible], [true, true]);
}

#[test]
fn a_project_and_a_lone_editor_section_are_read_like_a_mesh_file() {
    let objects = [object("Floor", &TRIANGLE, &[])];
    let editor = chunk(0x3D3D, &objects);
    for bytes in [editor.clone(), chunk(0xC23D, &[editor])] {
        assert_eq!(load("a.3ds", bytes), load("a.3ds", file(&objects, &[])));
    }
}

#[test]
fn the_target_of_a_camera_or_a_light_is_named_apart_from_it() {
    let header = [chunk(0xB010, &[string("Spawn"), shorts(&[0, 0, ROOT])])];
    let nodes = [0xB004, 0xB003, 0xB006, 0xB007].map(|kind| chunk(kind, &header));
    let scene = load("a.3ds", file(&[], &nodes));
    assert_eq!(outline(&scene), ["Spawn.Target", "Spawn", "Spawn.Target", "Spawn"]);
}

#[test]
fn bad_meshes_are_named() {
    let with_faces = |faces: &[u16]| object_with_faces("Wall", &TRIANGLE, &[shorts(faces)], &[]);
    for (object, phrase) in [
        (with_faces(&[1, 0, 1, 3, 0]), "vertex 3 is out of range"),
        (with_faces(&[60000, 0, 1, 2, 0]), "a count is wrong"),
        (object("Wall", &[f32::NAN; 9], &[]), "vertex 0"),
        (object("Wall", &TRIANGLE, &[vec![0; 6]]), "shorter than its own header"),
    ] {
        assert_refused(
            "a.3ds",
            file(&[object], &[]),
            ErrorKind::Invalid,
            &["object \"Wall\"", phrase],
        );
    }
}

#[test]
fn bad_hierarchies_are_errors() {
    for (nodes, phrase) in [
        (vec![node(0, "A", 1, &[]), node(1, "B", 0, &[])], "cycle"),
        (vec![node(0, "A", 0, &[])], "cycle"),
        (vec![node(0, "A", 7, &[])], "node 7, is not in the file"),
        (vec![node(0, "A", ROOT, &[position([f32::NAN; 3])])], "NaN"),
    ] {
        assert_refused("a.3ds", file(&[], &nodes), ErrorKind::Invalid, &[phrase]);
    }
}

#[test]
fn a_large_mesh_placed_very_often_is_refused() {
    let faces = [shorts(&[60000]), shorts(&[0, 1, 2, 0]).repeat(60000)];
    let objects = [object_with_faces("Tree", &TRIANGLE, &faces, &[])];
    let nodes: Vec<_> = (0..4000).map(|id| node(id, "Tree", ROOT, &[])).collect();
    assert_refused("a.3ds", file(&objects, &nodes), ErrorKind::TooLarge, &["over all instances"]);
}

#[test]
fn damage_gives_an_error_or_a_sound_scene() {
    assert_eq!(damage("a.3ds", door()), 0);
}
