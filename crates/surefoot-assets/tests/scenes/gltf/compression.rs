//! Meshopt and Draco.

use draco_core::{
    DataType, EncoderBuffer, EncoderOptions, GeometryAttributeType, Mesh, MeshEncoder,
    PointAttribute,
};
use glam::DVec3;
use optimesh::{indexcodec, vertexcodec};

use super::*;
use crate::support::*;

/// Makes a view's own buffer one with no data, and packs it into buffer 0.
fn pack(
    mut gltf: Gltf,
    view: usize,
    mut packing: Value,
    encode: impl Fn(&mut [u8]) -> usize,
) -> Gltf {
    let mut packed = vec![0; 1000];
    let length = encode(&mut packed);
    packing["buffer"] = 0.into();
    packing["byteOffset"] = gltf.buffer.len().into();
    packing["byteLength"] = length.into();
    gltf.add_view(&packed[..length]);
    let fallback = gltf.push("buffers", json!({"byteLength": 48}));
    gltf.with(&format!("bufferViews/{view}/buffer"), fallback)
        .with(&format!("bufferViews/{view}/extensions/EXT_meshopt_compression"), packing)
}

fn meshopt_square(index_mode: &str) -> Gltf {
    // Each word is a 24-bit mantissa below an 8-bit exponent: here 4 times 2 to the -2.
    let words = longs(&SQUARE.map(|number| 0xFE00_0000 | (4.0 * number) as u32));
    let packing =
        json!({"mode": "ATTRIBUTES", "filter": "EXPONENTIAL", "count": 4, "byteStride": 12});
    let gltf = pack(Gltf::square(), 0, packing, |out| {
        vertexcodec::encode_vertex_buffer(out, &words, 4, 12)
    });
    let encode = match index_mode {
        "TRIANGLES" => indexcodec::encode_index_buffer,
        _ => indexcodec::encode_index_sequence,
    };
    let packing = json!({"mode": index_mode, "count": 6, "byteStride": 2});
    pack(gltf, 1, packing, |out| encode(out, &SQUARE_INDICES.map(u32::from)))
}

fn draco_square(speed: i32) -> Gltf {
    let mut positions = PointAttribute::new();
    positions.init(GeometryAttributeType::Position, 3, DataType::Float32, false, 4);
    positions.buffer_mut().write(0, &floats(&SQUARE));
    let mut mesh = Mesh::new();
    mesh.add_attribute(positions);
    mesh.set_num_faces(2);
    mesh.set_faces_from_flat_indices(&SQUARE_INDICES.map(u32::from));
    let mut options = EncoderOptions::new();
    options.set_compression_level(10 - speed);
    let (mut encoder, mut packed) = (MeshEncoder::new(), EncoderBuffer::new());
    encoder.set_mesh(mesh);
    encoder.encode(&options, &mut packed).unwrap();

    let mut gltf = Gltf::square();
    let packing =
        json!({"bufferView": gltf.add_view(packed.data()), "attributes": {"POSITION": 0}});
    gltf.with_primitive("extensions/KHR_draco_mesh_compression", packing)
        .with("accessors/0/bufferView", Value::Null)
        .with("accessors/1/bufferView", Value::Null)
}

#[test]
fn compressed_squares_are_the_plain_one() {
    for gltf in
        [meshopt_square("TRIANGLES"), meshopt_square("INDICES"), draco_square(3), draco_square(10)]
    {
        let scene = gltf.load();
        assert_bounds(&scene, [0.0; 3], [1.0, 0.0, 1.0]);
        assert_eq!(normals(&scene), [DVec3::Y; 2]);
        assert_eq!(scene.summary().area, 1.0);
    }
}

#[test]
fn draco_may_hold_a_strip_or_leave_the_positions_to_their_accessor() {
    let expected = triangles(&Gltf::square().load());
    let strip = draco_square(10).with_primitive("mode", 5);
    let only_faces = draco_square(10)
        .with_primitive("extensions/KHR_draco_mesh_compression/attributes", json!({}))
        .with("accessors/0/bufferView", 0);
    for gltf in [strip, only_faces] {
        assert_eq!(triangles(&gltf.load()), expected);
    }
}

#[test]
fn meshopt_is_read_under_both_its_names_and_in_both_its_versions() {
    let expected = triangles(&Gltf::square().load());
    for (name, version) in [("EXT", 0), ("KHR", 0), ("KHR", 1)] {
        let packing = json!({"mode": "ATTRIBUTES", "count": 4, "byteStride": 12});
        let gltf = pack(Gltf::square(), 0, packing, |out| {
            vertexcodec::encode_vertex_buffer_level(out, &floats(&SQUARE), 4, 12, 2, version)
        });
        let scene = load("a.gltf", gltf.text().replace("EXT_meshopt", &format!("{name}_meshopt")));
        assert_eq!(triangles(&scene), expected);
    }
}

#[test]
fn meshopt_rotations_are_unfiltered() {
    let mut gltf = Gltf::square();
    let rotations = gltf.add_accessor(&[0; 8], I16, "VEC4", 1);
    let mut filtered = [0; 4];
    optimesh::vertexfilter::encode_filter_quat(&mut filtered, 16, &[0.0, 1.0, 0.0, 0.0]);
    let bytes = shorts(&filtered.map(i16::cast_unsigned));
    let packing =
        json!({"mode": "ATTRIBUTES", "filter": "QUATERNION", "count": 1, "byteStride": 8});
    let scene = pack(gltf, 2, packing, |out| vertexcodec::encode_vertex_buffer(out, &bytes, 1, 8))
        .with("accessors/2/normalized", true)
        .with("nodes/0/extensions/EXT_mesh_gpu_instancing/attributes/ROTATION", rotations)
        .load();
    assert_bounds(&scene, [-1.0, 0.0, -1.0], [0.0; 3]);
}

#[test]
fn a_meshopt_bomb_is_refused() {
    meshopt_square("INDICES")
        .with("bufferViews/0/extensions/EXT_meshopt_compression/count", 4e9)
        .assert_refused(ErrorKind::TooLarge, &["buffer view 0", "unpacked"]);
}

#[test]
fn a_draco_bomb_is_refused() {
    // Counts have seven bits to a byte. This one is about 268 million.
    let huge = [0xFF, 0xFF, 0xFF, 0x7F];
    let header = |method| [b"DRACO", &[2, 2, 1, method, 0, 0][..]].concat();
    let sequential = [&header(0)[..], &huge, &[4, 1], &[0; 64]].concat();
    let edgebreaker = [&header(1)[..], &[0], &huge, &huge, &[0], &huge, &[0; 64]].concat();
    for (packed, kind) in [(sequential, ErrorKind::Invalid), (edgebreaker, ErrorKind::TooLarge)] {
        let mut gltf = draco_square(3);
        let view = gltf.add_view(&packed);
        gltf.with_primitive("extensions/KHR_draco_mesh_compression/bufferView", view)
            .assert_refused(kind, &["mesh 0, primitive 0", "Draco"]);
    }
}

#[test]
fn damage_gives_an_error_or_a_sound_scene() {
    for gltf in [meshopt_square("TRIANGLES"), draco_square(3), draco_square(10)] {
        assert_eq!(damage("a.glb", gltf.glb()), 0);
    }
}
