//! Scenes, hierarchies and instances.

use glam::DVec3;
use surefoot_assets::limits::{MAX_INSTANCES, MAX_NODES};
use surefoot_assets::scene::Options;

use super::*;
use crate::support::*;

fn with_nodes(nodes: Value) -> Gltf {
    Gltf::square().with("nodes", nodes)
}

#[test]
fn children_follow_their_parents_and_share_meshes() {
    let scene = with_nodes(json!([
        {"name": "A", "mesh": 0, "matrix": [2,0,0,0, 0,2,0,0, 0,0,2,0, 10,0,0,1]},
        {"name": "Turned", "children": [0], "rotation": [0, 0.707, 0, 0.707], "translation": [0, 5, 0]},
        {"name": "B", "mesh": 0},
    ]))
    .load();
    assert_eq!(outline(&scene), ["Turned", "Turned/A", "B"]);
    assert_eq!(scene.meshes.len(), 1);
    assert_bounds(&scene, [0.0, 0.0, -12.0], [2.0, 5.0, 1.0]);
}

#[test]
fn a_mirrored_parent_leaves_the_floor_facing_up() {
    let scene = with_nodes(json!([{"scale": [-2, 1, 1], "children": [1]}, {"mesh": 0}])).load();
    assert_bounds(&scene, [-2.0, 0.0, 0.0], [0.0, 0.0, 1.0]);
    assert_eq!(normals(&scene), [DVec3::Y; 2]);
}

#[test]
fn only_the_default_or_the_chosen_scene_is_read() {
    let gltf = with_nodes(json!([{"name": "A", "children": [2]}, {"name": "B"}, {"name": "C"}]))
        .with("scenes", json!([{"nodes": [0]}, {"nodes": [1]}]))
        .with("scene", 1);
    assert_eq!(outline(&gltf.load()), ["B"]);
    let options = Options { gltf_scene: Some(0), ..Options::default() };
    assert_eq!(outline(&load_with("a.glb", gltf.glb(), &options).unwrap()), ["A", "A/C"]);
}

#[test]
fn extras_are_kept_and_a_hidden_node_hides_its_children() {
    let scene = with_nodes(json!([
        {"children": [1], "extensions": {"KHR_node_visibility": {"visible": false}}},
        {"extras": {"damage": 5}},
        {"extras": "not an object"},
    ]))
    .load();
    assert_eq!(
        scene.nodes.iter().map(|node| node.visible).collect::<Vec<_>>(),
        [false, false, true]
    );
    assert_eq!(scene.nodes[1].properties["damage"], surefoot::Value::Int(5));
}

#[test]
fn gpu_instances_are_placed_within_their_node() {
    let mut gltf = Gltf::square().with("nodes/0/translation", [0, 3, 0]);
    let attributes = json!({
        "TRANSLATION": gltf.add_accessor(&floats(&[0., 0., 0., 10., 0., 0.]), F32, "VEC3", 2),
        "ROTATION": gltf.add_accessor(&shorts(&[0, 0, 0, 32767, 0, 23170, 0, 23170]), I16, "VEC4", 2),
        "SCALE": gltf.add_accessor(&floats(&[1., 1., 1., 4., 1., 2.]), F32, "VEC3", 2),
    });
    let gltf = gltf
        .with("accessors/3/normalized", true)
        .with("nodes/0/extensions/EXT_mesh_gpu_instancing/attributes", attributes);
    let scene = gltf.load();
    assert_eq!(scene.nodes[0].instances.len(), 2);
    assert_bounds(&scene, [0.0, 3.0, -4.0], [12.0, 3.0, 1.0]);
    gltf.with("accessors/4/count", 1)
        .assert_refused(ErrorKind::Invalid, &["node 0", "differ in length"]);
}

#[test]
fn nodes_that_do_not_form_a_tree_are_errors() {
    for (nodes, phrase) in [
        (json!([{"children": [0]}]), "cycle"),
        (json!([{"children": [1]}, {"children": [0]}]), "cycle"),
        (json!([{"children": [1, 1]}, {}]), "already a child"),
        (json!([{"children": [4]}]), "child node 4 is out of range"),
        (json!([{"mesh": 4}]), "mesh 4 is out of range"),
        (json!([{"scale": [1e300, 1, 1]}]), "1e300"),
    ] {
        with_nodes(nodes).assert_refused(ErrorKind::Invalid, &["node 0", phrase]);
    }
}

#[test]
fn a_very_deep_chain_needs_no_stack() {
    let link = |i: usize| json!({"children": [i + 1], "translation": [1, 0, 0]});
    let chain = (0..20_000).map(link).chain([json!({"mesh": 0})]);
    assert_bounds(&with_nodes(chain.collect()).load(), [20_000.0, 0.0, 0.0], [20_001.0, 0.0, 1.0]);
}

#[test]
fn too_many_nodes_or_instances_are_refused() {
    let json =
        format!(r#"{{"asset": {{"version": "2.0"}}, "nodes": [{}{{}}]}}"#, "{},".repeat(MAX_NODES));
    assert_refused("a.gltf", json, ErrorKind::TooLarge, &["nodes"]);

    let mut gltf = Gltf::square();
    let count = MAX_INSTANCES + 1;
    let scales = gltf.add_accessor(&vec![1; 3 * count], U8, "VEC3", count);
    gltf.with("nodes/0/extensions/EXT_mesh_gpu_instancing/attributes/SCALE", scales)
        .assert_refused(ErrorKind::TooLarge, &["node 0", "instances"]);
}
