//! Wavefront OBJ, and the triangulation that all formats share.

use glam::DVec3;
use surefoot_assets::ErrorKind;
use surefoot_assets::limits::{MAX_FACE_CORNERS, MAX_MATERIALS};

use crate::support::*;

const SQUARE: &str = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n";

const HOUSE: &str = "# A comment
mtllib missing.mtl
v 0 0 0
v 1 0 0 1.0
v 1 1 0 0.5 0.5 0.5
v 0 1 0 # the last
vt 0 0
vn 0 0 1
o House
usemtl Material #25
f 1/1/1 2/1/1 3/1/1
g Front door
f 1//1 3//1 4//1
g Roof
usemtl tiles
f -4/1 -3/1 \\
  -2/1 -1/1
g Front door
f 1 2 3
o Wire
l 1 2 3
p 1
f 1 2
";

/// One face, with its first corner at `start`.
fn face(corners: &[DVec3], start: usize) -> String {
    let vertices = corners.iter().map(|c| format!("v {} {} {}\n", c.x, c.y, c.z));
    let numbers = (0..corners.len()).map(|i| format!(" {}", (start + i) % corners.len() + 1));
    vertices.chain(["f".to_owned()]).chain(numbers).collect()
}

#[test]
fn objects_and_groups_become_nodes_with_materials() {
    let scene = load("a.obj", HOUSE);
    assert_eq!(
        outline(&scene),
        ["House", "House/door", "door/Front", "Front/Front door", "House/Roof"]
    );
    assert_eq!(materials(&scene), ["Material #25", "Material #25", "tiles", "tiles", "tiles"]);
    assert_eq!(scene.summary().area, 2.5);
    let vertex_counts: Vec<_> = scene.meshes.iter().map(|mesh| mesh.positions.len()).collect();
    assert_eq!(vertex_counts, [3, 4, 4]);
}

#[test]
fn line_ends_tabs_and_byte_order_marks_change_nothing() {
    let clean = load("a.obj", HOUSE);
    let utf16: Vec<u16> = format!("\u{FEFF}{HOUSE}").encode_utf16().collect();
    assert_eq!(load("a.obj", shorts(&utf16)), clean);
    assert_eq!(load("a.obj", format!("\u{FEFF}{HOUSE}")), clean);
    assert_eq!(load("a.obj", HOUSE.replace('\n', " \r\n")), clean);
    assert_eq!(load("a.obj", HOUSE.replace('\n', "\r")), clean);
    assert_eq!(load("a.obj", HOUSE.replace("\nv ", "\n  v\t")), clean);
}

#[test]
fn a_group_named_just_before_an_object_holds_its_faces_but_not_the_next_objects() {
    let scene = load("a.obj", format!("{SQUARE}g Solid\no A\nf 1 2 3\no B\nf 1 3 4\n"));
    assert_eq!(outline(&scene), ["A", "A/Solid", "B"]);
}

#[test]
fn a_backslash_that_ends_a_comment_does_not_swallow_the_next_line() {
    let text = SQUARE.replacen('\n', " # from C:\\\n", 1) + "# to D:\\\nf 1 2 3 4\n";
    assert_eq!(load("a.obj", text).summary().area, 1.0);
}

#[test]
fn a_face_may_come_before_its_vertices() {
    assert_eq!(load("a.obj", format!("f 1 2 3 4\n{SQUARE}")).summary().area, 1.0);
}

#[test]
fn a_concave_face_keeps_its_area_and_front_in_every_plane_and_from_every_corner() {
    // A U, with one corner in the middle of a straight edge.
    let u = [[0, 0], [1, 0], [3, 0], [3, 3], [2, 3], [2, 1], [1, 1], [1, 3], [0, 3]];
    let axes = [DVec3::X, DVec3::Y, DVec3::Z, DVec3::NEG_X];
    let planes = axes.into_iter().flat_map(|a| axes.map(|b| (a, b)));
    for (right, up) in planes.filter(|(a, b)| a.dot(*b) == 0.0) {
        let corners = u.map(|[x, y]| right * f64::from(x) + up * f64::from(y) + 5000.0);
        for start in 0..corners.len() {
            let scene = load("a.obj", face(&corners, start));
            assert_eq!((scene.summary().triangles, scene.summary().area), (7, 7.0));
            assert!(normals(&scene).iter().all(|&normal| normal == right.cross(up)));
        }
    }
}

#[test]
fn a_bent_quad_is_cut_from_its_first_corner_as_renderers_do() {
    let scene = load("a.obj", "v 0 0 0\nv 1 0 0\nv 1 1 0.5\nv 0 1 0\nf 1 2 3 4");
    assert_eq!(scene.meshes[0].triangles, [[0, 1, 2], [0, 2, 3]]);
}

#[test]
fn a_face_that_crosses_itself_keeps_both_halves() {
    let scene = load("a.obj", format!("{SQUARE}f 1 2 4 3"));
    assert_eq!(scene.summary().triangles, 2);
    assert_bounds(&scene, [0.0; 3], [1.0, 1.0, 0.0]);
}

#[test]
fn bad_statements_are_named_by_line() {
    for (statement, phrase) in [
        ("f 1 2 5\n", "vertex 5 is out of range: there are 4"),
        ("f 0 1 2\n", "vertex 0 is out of range"),
        ("f -5 1 2\n", "vertex -5 is out of range"),
        ("f 1 2 x\n", "\"x\" is not a vertex number"),
        ("f 1 2", "cut short"),
        ("v 1 2\n", "three coordinates"),
        ("v 1,5 2 3\n", "\"1,5\" is not a number"),
        ("v nan 0 0\n", "NaN"),
        ("v 0 1e999 0\n", "inf"),
    ] {
        let text = format!("{SQUARE}{statement}");
        assert_refused("a.obj", text, ErrorKind::Invalid, &["line 5", phrase]);
    }
}

#[test]
fn a_free_form_surface_or_a_called_file_is_not_silently_left_out() {
    for statement in ["surf 0 1 0 1 1 2 3 4", "bzp 1 2 3 4", "call walls.obj"] {
        let text = format!("{SQUARE}{statement}\n");
        assert_refused("a.obj", text, ErrorKind::Unsupported, &["line 5"]);
    }
}

#[test]
fn a_face_with_too_many_corners_is_refused() {
    let text = format!("{SQUARE}f{}", " 1".repeat(MAX_FACE_CORNERS + 1));
    assert_refused("a.obj", text, ErrorKind::TooLarge, &["line 5", "corners"]);
}

#[test]
fn as_many_materials_as_a_world_can_hold_are_read_and_one_more_is_refused() {
    let names: String = (0..MAX_MATERIALS).map(|number| format!("usemtl {number}\n")).collect();
    let most = format!("{SQUARE}{names}f 1 2 3\n");
    let files = surefoot_assets::Memory::new().with("a.obj", most.as_str());
    surefoot_assets::load_3d_from(&files, "a.obj", &Default::default()).unwrap().world().unwrap();
    assert_refused("a.obj", most + "usemtl extra\n", ErrorKind::TooLarge, &["65535 materials"]);
}

#[test]
fn many_huge_concave_faces_are_refused() {
    let zigzag = (2..MAX_FACE_CORNERS).map(|i| DVec3::new(i as f64, (i % 2) as f64, 0.0));
    let corners: Vec<_> = zigzag.chain([DVec3::new(5000.0, 1e6, 0.0)]).collect();
    let one = face(&corners, 0) + "\n";
    assert_eq!(load("a.obj", &one).summary().triangles, corners.len() - 2);
    assert_refused("a.obj", one.repeat(6), ErrorKind::TooLarge, &["line 60000", "concave"]);
}

#[test]
fn damage_gives_an_error_or_a_sound_scene() {
    damage("a.obj", HOUSE);
}
