//! Containers, buffers, accessors and primitives.

use glam::DVec3;
use surefoot_assets::Memory;
use surefoot_assets::scene::Options;

use super::*;
use crate::support::*;

/// The square with no stored positions but its last three, which are sparse.
fn sparse(targets: &[u8]) -> Gltf {
    let mut gltf = Gltf::square();
    let indices = json!({"bufferView": gltf.add_view(targets), "componentType": U8});
    let values = json!({"bufferView": 0, "byteOffset": 12});
    gltf.with("accessors/0/bufferView", Value::Null)
        .with("accessors/0/sparse", json!({"count": 3, "indices": indices, "values": values}))
}

#[test]
fn a_buffer_may_be_embedded_inline_or_in_another_file() {
    let gltf = Gltf::square();
    assert_eq!(gltf.load().summary().area, 1.0);
    assert_eq!(load("a.gltf", format!("\u{FEFF}{}", gltf.text())), gltf.load());

    let json = gltf.clone().with("buffers/0/uri", "my%20data.bin").json.to_string();
    let files = Memory::new().with("levels/a.gltf", json);
    let load = |files: &Memory| Scene::load_from(files, "levels/a.gltf", &Options::default());
    assert!(load(&files).unwrap_err().to_string().contains("my data.bin"));
    let files = files.with("levels/my data.bin", &gltf.buffer[..]);
    assert_eq!(load(&files).unwrap(), gltf.load());
}

#[test]
fn what_has_no_bearing_on_geometry_cannot_fail() {
    let mut gltf = Gltf::square()
        .with("extensionsRequired", ["EXT_texture_webp", "ACME_sparkles"])
        .with("images", json!([{"uri": "missing.webp"}]))
        .with("animations", "nonsense")
        .with_primitive("attributes/NORMAL", 99)
        .with("accessors/0/count", 4.0);
    gltf.push("buffers", json!({"uri": "missing-animation.bin"}));
    assert_eq!(gltf.load(), Gltf::square().load());
}

#[test]
fn strips_and_fans_face_one_way_and_lines_are_dropped() {
    let unindexed = Gltf::square().with_primitive("indices", Value::Null);
    assert_eq!(normals(&unindexed.clone().with_primitive("mode", 5).load()), [DVec3::Y; 2]);
    assert_eq!(unindexed.with_primitive("mode", 1).load().summary().triangles, 0);

    let mut fan = Gltf::square();
    let indices = fan.add_accessor(&[0, 1, 3, 2], U8, "SCALAR", 4);
    let scene = fan.with_primitive("indices", indices).with_primitive("mode", 6).load();
    assert_eq!(normals(&scene), [DVec3::Y; 2]);
}

#[test]
fn each_primitive_gives_its_triangles_a_material() {
    let primitive = |material: Value| json!({"attributes": {"POSITION": 0}, "indices": 1, "material": material});
    let scene = Gltf::square()
        .with("materials", json!([{"name": "Ice"}, {}]))
        .with("meshes/0/primitives", [json!(1), json!(0), Value::Null].map(primitive))
        .load();
    assert_eq!(materials(&scene), ["-", "-", "Ice", "Ice", "-", "-"]);
    assert_eq!(scene.meshes[0].positions.len(), 4);
}

#[test]
fn quantized_positions_are_read_through_their_stride() {
    let mut gltf = Gltf::square();
    // The lowest value stands for -1, as the one above it does.
    let padded = [0, 0, 0, 9, 0, 0, 127, 9, 0x80, 0, 0, 9, 0x80, 0, 127];
    let positions = gltf.add_accessor(&padded, I8, "VEC3", 4);
    let gltf =
        gltf.with_primitive("attributes/POSITION", positions).with("bufferViews/2/byteStride", 4);
    assert_bounds(&gltf.load(), [-128.0, 0.0, 0.0], [0.0, 0.0, 127.0]);
    let normalized = gltf.with("accessors/2/normalized", true);
    assert_bounds(&normalized.load(), [-1.0, 0.0, 0.0], [0.0, 0.0, 1.0]);
}

#[test]
fn sparse_values_replace_zeros_or_stored_ones() {
    assert_eq!(sparse(&[1, 2, 3]).load(), Gltf::square().load());
    let over_stored = sparse(&[0, 1, 2]).with("accessors/0/bufferView", 0).load();
    assert_eq!(triangles(&over_stored)[0], [DVec3::Z, DVec3::X, DVec3::X + DVec3::Z]);
    sparse(&[1, 2, 4])
        .assert_refused(ErrorKind::Invalid, &["accessor 0", "element 4 is out of range"]);
}

#[test]
fn bad_data_is_named_by_its_place() {
    for (path, value, phrase) in [
        ("accessors/0/count", json!(3), "vertex 3 is out of range"),
        ("accessors/0/count", json!(1e18), "accessor 0: the data is cut short"),
        ("accessors/0/type", json!("VEC2"), "accessor 0: its type is \"VEC2\""),
        ("accessors/1/count", json!(5), "5 corners"),
        ("accessors/1/componentType", json!(I16), "accessor 1: indices must be unsigned"),
        ("accessors/1/bufferView", json!(7), "buffer view 7 is out of range"),
        ("bufferViews/0/byteOffset", json!(1e30), "buffer view 0: buffer 0: the data is cut short"),
        ("bufferViews/0/byteStride", json!(4), "overlap"),
        ("meshes/0/primitives/0/material", json!(0), "material 0 is out of range"),
    ] {
        let gltf = Gltf::square().with(path, value);
        gltf.assert_refused(ErrorKind::Invalid, &["mesh 0, primitive 0", phrase]);
    }

    let mut gltf = Gltf::square();
    gltf.buffer[12..16].copy_from_slice(&f32::NAN.to_le_bytes());
    gltf.assert_refused(ErrorKind::Invalid, &["accessor 0: vertex 1", "NaN"]);
}

#[test]
fn a_count_that_needs_no_data_is_still_limited() {
    let gltf = sparse(&[1, 2, 3]).with("accessors/0/count", 4e9);
    gltf.assert_refused(ErrorKind::TooLarge, &["accessor 0", "vertices"]);
    let gltf = gltf.with("accessors/0/count", 29e6);
    gltf.assert_refused(ErrorKind::TooLarge, &["accessor 0", "with no data"]);
}

#[test]
fn geometry_in_an_unknown_extension_is_not_silently_left_out() {
    let gltf = Gltf::square().with("accessors/0/bufferView", Value::Null);
    gltf.assert_refused(ErrorKind::Unsupported, &["accessor 0", "extension"]);
}

#[test]
fn version_1_is_named_as_such() {
    let json = r#"{"nodes": {"a": {}}, "asset": {"version": "1.0"}}"#;
    assert_refused("a.gltf", json, ErrorKind::Unsupported, &["version \"1.0\""]);
}

#[test]
fn damage_gives_an_error_or_a_sound_scene() {
    assert_eq!(damage("a.glb", sparse(&[1, 2, 3]).glb()), 0);
    assert_eq!(damage("a.gltf", Gltf::square().text()), 0);
}
