//! The OMI physics extensions.

use glam::DVec3;
use surefoot_assets::scene::{Motion, Options, Shape, Trigger};

use super::*;
use crate::support::*;

fn body(body: Value) -> Value {
    json!({"extensions": {"OMI_physics_body": body}})
}

fn with_shape(shape: Value, nodes: impl Into<Value>) -> Gltf {
    Gltf::square().with("extensions/OMI_physics_shape/shapes", [shape]).with("nodes", nodes)
}

fn collider(shape: Value) -> Gltf {
    with_shape(shape, [body(json!({"collider": {"shape": 0}}))])
}

#[test]
fn every_shape_is_read_with_its_defaults_and_scaled() {
    let capsule = |height, radii| Shape::Capsule { height, radii };
    for (kind, sizes, doubled) in [
        ("box", json!({}), Shape::Box { size: DVec3::splat(2.0) }),
        ("box", json!({"size": [1, 2, 3]}), Shape::Box { size: DVec3::new(2.0, 4.0, 6.0) }),
        ("sphere", json!({"radius": 3}), Shape::Sphere { radius: 6.0 }),
        ("capsule", json!({}), capsule(2.0, [1.0, 1.0])),
        ("capsule", json!({"height": 3, "radiusTop": 1}), capsule(6.0, [1.0, 2.0])),
        ("capsule", json!({"height": 3, "radius": 1}), capsule(2.0, [2.0, 2.0])),
        ("cylinder", json!({"radius": 2}), Shape::Cylinder { height: 4.0, radii: [4.0, 4.0] }),
        ("convex", json!({"mesh": 0}), Shape::Convex { mesh: 0 }),
        ("trimesh", json!({"mesh": 0}), Shape::Triangles { mesh: 0 }),
    ] {
        let options = Options { scale: 2.0, ..Options::default() };
        let file = collider(json!({"type": kind, kind: sizes})).glb();
        let scene = load_with("a.glb", file, &options).unwrap();
        assert_eq!(scene.nodes[0].physics.collider, Some(doubled));
    }
}

#[test]
fn a_mesh_that_only_a_shape_uses_is_loaded_but_not_counted() {
    let scene = collider(json!({"type": "trimesh", "trimesh": {"mesh": 0}})).load();
    assert_eq!(scene.meshes[0].triangles.len(), 2);
    assert_eq!(scene.summary().triangles, 0);
}

#[test]
fn a_compound_trigger_names_its_parts_as_the_scene_numbers_them() {
    let part = body(json!({"trigger": {"shape": 0}}));
    let whole =
        body(json!({"motion": {"type": "kinematic"}, "trigger": {"shape": -1, "nodes": [0]}}));
    let gltf = with_shape(json!({"type": "sphere"}), [part, whole]).with("nodes/1/children", [0]);
    let scene = gltf.load();
    assert_eq!(scene.nodes[0].physics.motion, Some(Motion::Kinematic));
    assert_eq!(scene.nodes[0].physics.trigger, Some(Trigger { shape: None, parts: vec![1] }));
    let part = scene.nodes[1].physics.trigger.as_ref().unwrap();
    assert_eq!(part.shape, Some(Shape::Sphere { radius: 0.5 }));
    damage("a.glb", gltf.with("nodes/0/mesh", 0).glb());
}

#[test]
fn in_the_early_form_the_body_above_a_shape_says_whether_it_is_a_trigger() {
    for (kind, is_trigger) in [("trigger", true), ("rigid", false)] {
        let shape = json!({"extensions": {"OMI_physics_shape": {"shape": 0}}});
        let gltf = with_shape(json!({"type": "box"}), [body(json!({"type": kind})), shape]);
        let physics = &gltf.with("nodes/0/children", [1]).load().nodes[1].physics;
        assert_eq!([physics.trigger.is_some(), physics.collider.is_none()], [is_trigger; 2]);
    }
}

#[test]
fn bad_shapes_are_named() {
    for (shape, kind, phrase) in [
        (json!({"type": "sphere", "sphere": {"radius": -1}}), ErrorKind::Invalid, "-1.0"),
        (json!({"type": "trimesh"}), ErrorKind::Invalid, "no mesh"),
        (json!({"type": "torus"}), ErrorKind::Unsupported, "\"torus\""),
    ] {
        collider(shape).assert_refused(kind, &["node 0: physics shape 0", phrase]);
    }
}
