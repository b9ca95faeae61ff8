//! DirectX .x.

use glam::{DMat3, DVec3};
use surefoot_assets::ErrorKind;
use surefoot_assets::scene::Options;

use crate::support::*;

/// Clockwise as seen from above, so it faces up.
const TRIANGLE: &str = "3; 0.;0.;0.;, 0.;0.;1.;, 1.;0.;0.;; 1; 3;0,1,2;;";

/// Whole numbers have no point and all others have one, so that `binary` can tell them apart.
const LEVEL: &str = r#"
template Custom { <01234567-89ab-cdef-0123-456789abcdef> DWORD n; array FLOAT v[n]; [...] }
Material Stone { 1.;1.;1.;1.;; 0.; 0.;0.;0.;; 0.;0.;0.;; }
Frame Room {
  Frame Floor-col {
    FrameTransformMatrix { 0.,0.,-1.,0., 0.,1.,0.,0., 1.,0.,0.,0., 0.,0.,5.,1.;; }
    Mesh Slab {
      6; 0.;0.;0.;, 0.;0.;2.;, 1.;0.;2.;, 1.;0.;1.;, 2.;0.;1.;, 2.;0.;0.;;
      3; 6;2,3,4,5,0,1;, 3;0,1,2;, 3;0,2,3;;
      MeshNormals { 1; 0.;1.;0.;; 0; }
      MeshMaterialList { 2; 2; 0,1;; { Stone } Material { 1.;1.;1.;1.;; TextureFilename { "moss}.bmp"; } } }
    }
  }
  FrameTransformMatrix { 1.,0.,0.,0., 0.,1.,0.,0., 0.,0.,1.,0., 10.,20.,30.,1.;; }
  Frame Spawn { }
}
"#;

fn text(body: &str) -> String {
    format!("xof 0303txt 0032\n{body}")
}

fn binary(body: &str, float_bits: u32) -> Vec<u8> {
    let record = |token: u16, count: usize, data: &[u8]| {
        [&shorts(&[token]), &longs(&[count as u32]), data].concat()
    };
    let float = |word: &str| match float_bits {
        32 => floats(&[word.parse().unwrap()]),
        _ => word.parse::<f64>().unwrap().to_le_bytes().to_vec(),
    };
    let is_float = |word: &str| word.contains('.') && word.parse::<f64>().is_ok();
    let is_integer = |word: &str| word.parse::<u32>().is_ok();
    let words: Vec<_> = body.split([' ', '\n', ',', ';']).filter(|word| !word.is_empty()).collect();
    let runs = words.chunk_by(|a, b| is_float(a) && is_float(b) || is_integer(a) && is_integer(b));
    let tokens = runs.flat_map(|run| match run[0] {
        "{" => shorts(&[10]),
        "}" => shorts(&[11]),
        "template" => shorts(&[31]),
        "DWORD" => shorts(&[41]),
        guid if guid.starts_with('<') => [shorts(&[5]), vec![11; 16]].concat(),
        string if string.starts_with('"') => {
            let string = string.trim_matches('"').as_bytes();
            [record(2, string.len(), string), shorts(&[20])].concat()
        }
        word if is_integer(word) => {
            let numbers: Vec<u32> = run.iter().map(|word| word.parse().unwrap()).collect();
            record(6, run.len(), &longs(&numbers))
        }
        word if is_float(word) => {
            record(7, run.len(), &run.iter().flat_map(|word| float(word)).collect::<Vec<_>>())
        }
        name => record(1, name.len(), name.as_bytes()),
    });
    format!("xof 0303bin {float_bits:04}").bytes().chain(tokens).collect()
}

fn block(size: usize, deflated: &[u8]) -> Vec<u8> {
    [&shorts(&[size as u16, deflated.len() as u16 + 2]), &b"CK"[..], deflated].concat()
}

fn compressed(file: &[u8]) -> Vec<u8> {
    let deflate = |part: &[u8]| block(part.len(), &miniz_oxide::deflate::compress_to_vec(part, 6));
    let blocks: Vec<u8> = file[16..].chunks(300).flat_map(deflate).collect();
    let size = longs(&[file.len() as u32]);
    [&file[..9], b"zip", &file[12..16], &size, &blocks].concat()
}

#[test]
fn nested_frames_place_a_concave_face_with_its_materials() {
    let scene = load("a.x", text(LEVEL));
    assert_eq!(outline(&scene), ["Room", "Room/Floor-col", "Room/Spawn"]);
    assert_bounds(&scene, [10.0, 20.0, -35.0], [12.0, 20.0, -33.0]);
    assert_eq!(scene.summary().area, 4.5);
    assert!(normals(&scene).iter().all(|&normal| normal == DVec3::Y));
    assert_eq!(materials(&scene), [&["Stone"; 4][..], &["moss}.bmp"; 2]].concat());

    let spawn = named(&scene, "Spawn");
    assert!(spawn.instances.is_empty());
    assert_eq!(spawn.transform.matrix3, DMat3::IDENTITY);
    assert_near(spawn.transform.translation, [10.0, 20.0, -30.0]);
}

#[test]
fn every_encoding_gives_the_same_scene() {
    let expected = load("a.x", text(LEVEL));
    for file in [text(LEVEL).into_bytes(), binary(LEVEL, 32), binary(LEVEL, 64)] {
        assert_eq!(load("a.x", &file), expected);
        assert_eq!(load("a.x", compressed(&file)), expected);
    }
}

#[test]
fn sixty_four_bit_floats_keep_their_precision() {
    let body = format!("Mesh {{ {} }}", TRIANGLE.replace("1.;0.;0.", "1.000000000001;0.;0."));
    assert_eq!(load("a.x", binary(&body, 64)).meshes[0].positions[2].x, 1.000000000001);
}

#[test]
fn a_compressed_block_may_copy_from_the_one_before() {
    let body = "Frame A{}";
    let first = block(9, &miniz_oxide::deflate::compress_to_vec(body.as_bytes(), 6));
    // Fixed codes: copy 9 bytes from 9 back, then end.
    let second = block(9, &[0x83, 0x33, 0x00]);
    let file = [b"xof 0303tzip0032", &longs(&[16 + 18])[..], &first, &second].concat();
    assert_eq!(outline(&load("a.x", file)), ["A", "A"]);
}

#[test]
fn comments_line_ends_and_byte_order_marks_change_nothing() {
    let clean = load("a.x", text(LEVEL));
    assert_eq!(load("a.x", text(LEVEL).replace('\n', " // {\r\n# }\r\n")), clean);
    assert_eq!(load("a.x", format!("\u{FEFF}{}}}\0", text(LEVEL))), clean);
}

#[test]
fn a_referenced_mesh_is_shared_and_appears_only_where_it_is_referred_to() {
    let scene = load("a.x", text(&format!(
        "Frame Crate {{ {{Crate}} }}
         Mesh Crate {{ {TRIANGLE} }}
         Mesh Loose {{ {TRIANGLE} }}
         Frame Two words {{ FrameTransformMatrix {{ 1,0,0,0, 0,1,0,0, 0,0,1,0, 4,0,0,1;; }} {{ Crate }} }}"
    )));
    assert_eq!(outline(&scene), ["Crate", "Loose", "Two words"]);
    assert_eq!(scene.instances().map(|instance| instance.mesh).collect::<Vec<_>>(), [0, 1, 0]);
    assert_bounds(&scene, [0.0, 0.0, -1.0], [5.0, 0.0, 0.0]);
}

#[test]
fn a_mirrored_parent_leaves_the_floor_facing_up() {
    let scene = load(
        "a.x",
        text(&format!(
            "Frame {{ FrameTransformMatrix {{ -1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1;; }} Frame {{ Mesh {{ {TRIANGLE} }} }} }}"
        )),
    );
    assert!(scene.nodes[1].instances[0].is_mirrored());
    assert_bounds(&scene, [-1.0, 0.0, -1.0], [0.0; 3]);
    assert_eq!(normals(&scene), [DVec3::Y]);
}

#[test]
fn the_files_own_axes_can_be_kept_and_scaled() {
    let options = Options { scale: 2.0, keep_axes: true, ..Options::default() };
    let scene = load_with("a.x", text(LEVEL), &options).unwrap();
    assert_bounds(&scene, [20.0, 40.0, 66.0], [24.0, 40.0, 70.0]);
    assert!(normals(&scene).iter().all(|&normal| normal == DVec3::Y));
}

#[test]
fn bad_meshes_are_named_with_their_line() {
    for (data, phrase) in [
        ("3; 0;0;0;, 0;0;1;, 1;0;0;; 1; 3;0,1,3;;", "vertex 3 is out of range"),
        ("3; 0;0;0;, 0;0;1;, 1;0;0;; 1; 3;0,1,-1;;", "expected a count or an index"),
        ("4000000000; 0;0;0;;", "expected a number"),
        ("1; NaN;0;0;; 0;", "NaN"),
        ("1; -1.#IND00;0;0;; 0;", "-1.#IND00"),
        (&format!("{TRIANGLE} MeshMaterialList {{ 1; 1; 1;; }}"), "material 1 is out of range"),
    ] {
        let file = text(&format!("Mesh Wall {{\n{data} }}"));
        assert_refused("a.x", file, ErrorKind::Invalid, &["mesh \"Wall\": line 3", phrase]);
    }
}

#[test]
fn a_list_longer_than_the_file_is_named_by_its_byte() {
    let file = [binary("Mesh {", 32), shorts(&[7]), longs(&[u32::MAX])].concat();
    assert_refused("a.x", file, ErrorKind::Invalid, &["byte 34", "cut short"]);
}

#[test]
fn cycles_and_dangling_references_are_errors() {
    for body in
        ["Frame A { {A} }", "Frame A { {B} } Frame B { {A} }", "Frame R { Frame A { {A} } }"]
    {
        assert_refused("a.x", text(body), ErrorKind::Invalid, &["frame \"", "cycle"]);
    }
    assert_refused("a.x", text("Frame A { {B} }"), ErrorKind::Invalid, &["frame \"A\"", "\"B\""]);
}

#[test]
fn frames_that_double_at_each_level_or_nest_without_end_are_refused() {
    let level = |i: usize| format!("Frame F{} {{ {{F{i}}} {{F{i}}} }}", i + 1);
    let doubling = format!("Frame F0 {{ }} {}", (0..60).map(level).collect::<String>());
    assert_refused("a.x", text(&doubling), ErrorKind::TooLarge, &["nodes"]);
    assert_refused("a.x", text(&"Frame {".repeat(100_000)), ErrorKind::TooLarge, &["nested"]);
}

#[test]
fn a_decompression_bomb_is_refused_whatever_size_it_states() {
    let spaces = block(32768, &miniz_oxide::deflate::compress_to_vec(&[b' '; 32768], 6));
    let bomb =
        |stated| [&b"xof 0303tzip0032"[..], &longs(&[stated]), &spaces.repeat(100_000)].concat();
    assert_refused("a.x", bomb(u32::MAX), ErrorKind::TooLarge, &["unpacked"]);
    assert_refused("a.x", bomb(1000), ErrorKind::Invalid, &["more than the 1000 bytes"]);
}

#[test]
fn damage_gives_an_error_or_a_sound_scene() {
    // A plain file that is cut between its three outermost objects is still a whole file.
    assert_eq!(damage("a.x", binary(LEVEL, 32)), 3);
    assert_eq!(damage("a.x", compressed(&binary(LEVEL, 64))), 0);
    damage("a.x", text(LEVEL));
}

#[test]
fn curved_patches_and_references_by_guid_are_not_silently_left_out() {
    let guid = "<01234567-89ab-cdef-0123-456789abcdef>";
    for (body, phrase) in [
        ("Frame Hill { PatchMesh { 1; 0.;0.;0.;; 0; } }".to_owned(), "curved patches"),
        (format!("Mesh {{ {guid} {TRIANGLE} }} Frame Hill {{ {{ {guid} }} }}"), "GUID"),
    ] {
        assert_refused("a.x", text(&body), ErrorKind::Unsupported, &[phrase]);
    }
}
