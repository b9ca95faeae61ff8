use glam::{DMat3, DQuat};

use super::*;

#[test]
fn a_mirrored_or_scaled_parent_is_followed_and_faces_stay_outward() {
    use base64::Engine;

    let cube = cube();
    let corners = cube.triangles.iter().flatten().map(|&i| cube.positions[i as usize]);
    let numbers = corners.flat_map(|corner| corner.as_vec3().to_array());
    let bytes: Vec<_> = numbers.flat_map(f32::to_le_bytes).collect();
    let data = base64::engine::general_purpose::STANDARD.encode(bytes);
    for (scale, distance) in [(-1, 2.5), (-2, 5.0)] {
        let gltf = serde_json::json!({
            "asset": {"version": "2.0"},
            "nodes": [
                {"scale": [scale, 1, 1], "children": [1]},
                {"name": "Crate", "translation": [3, 0, 0], "mesh": 0},
            ],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
            "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 36}],
            "bufferViews": [{"buffer": 0, "byteLength": 432}],
            "buffers": [{"byteLength": 432, "uri": format!("data:;base64,{data}")}],
        });
        let level = from_text("a.gltf", &gltf.to_string(), &Options::default());
        let world = level.world().unwrap();
        let fronts = Filter::SOLIDS.ignoring_back_faces();
        let cast = |x| world.cast_ray(Vec3::ZERO, [x, 0.0, 0.0], fronts).unwrap();
        let hit = cast(-16.0).unwrap();
        assert_eq!((hit.fraction * 16.0, hit.normal), (distance, Vec3::X));
        assert_eq!(world.label(hit.target).unwrap().name, "Crate");
        assert!(cast(16.0).is_none());
    }
}

#[test]
fn every_triangle_is_hit_where_it_is_drawn_under_any_transform() {
    let turn = DMat3::from_quat(DQuat::from_xyzw(1.0, 2.0, -3.0, 4.0).normalize());
    let stretch = |x, y, z| DMat3::from_diagonal(dvec3(x, y, z));
    for matrix in [
        turn,
        turn * stretch(2.0, 3.0, 0.5),
        turn * stretch(2.0, -3.0, 0.5),
        stretch(-1.0, -1.0, -1.0),
        stretch(2.0, 3.0, 0.5) * turn,
        stretch(2.0, 3.0, -0.5) * turn,
    ] {
        let transform = DAffine3::from_mat3_translation(matrix, dvec3(5.0, -6.0, 7.0));
        let mut level = level([node("Crate", transform)]);
        // A pivot: the instance decides, and not the node.
        level.model.scene.nodes[0].transform = DAffine3::IDENTITY;
        let (world, scene) = (level.world().unwrap(), &level.model.scene);
        for (index, [a, b, c]) in (0..).zip(scene.triangles(&scene.nodes[0].instances[0])) {
            let centre = ((a + b + c) / 3.0).as_vec3();
            let normal = (b - a).cross(c - a).normalize().as_vec3();
            let fronts = Filter::SOLIDS.ignoring_back_faces();
            let hit = world.cast_ray(centre + normal, -2.0 * normal, fronts);
            let hit = hit.unwrap().unwrap();
            assert_eq!(hit.target.part, Part::Triangle(index));
            assert_near(hit.point, centre.into());
            assert_near(hit.normal, normal.into());
            let material = if index < 10 { "Stone" } else { "Grass" };
            assert_eq!(world.material(hit.target), Some(material));
        }
    }
}

#[test]
fn a_mesh_flattened_by_a_scale_of_zero_is_still_a_floor() {
    let flat = node("Floor", DAffine3::from_scale(dvec3(4.0, 0.0, 4.0)));
    let world = level([flat]).world().unwrap();
    assert_eq!(below(&world, 1.5, 0.0).unwrap().point.y, 0.0);
}

#[test]
fn instances_share_their_mesh() {
    // Copies would go far past the limit on triangles.
    let turned = |index| {
        let scale = DAffine3::from_scale(dvec3(1.0, 1.0 + f64::from(index) / 4000.0, -1.0));
        let turn = DAffine3::from_rotation_y(f64::from(index));
        node("Tree", along_x(2.0 * f64::from(index)) * turn * scale)
    };
    let mut level = level((0..4001).map(turned));
    let mesh = &mut level.model.scene.meshes[0];
    (mesh.triangles, mesh.materials) = (mesh.triangles.repeat(1000), mesh.materials.repeat(1000));
    let world = level.world().unwrap();
    assert_eq!(world.len(), 4001);
    assert_near(below(&world, 8000.0, 0.0).unwrap().point, [8000.0, 1.0, 0.0]);
}

#[test]
fn scale_and_axes_are_options() {
    let text = "xof 0303txt 0032\nMesh {3; 0;1;2;, 0;1;4;, 2;1;2;; 1; 3;0,1,2;;}";
    let bounds = |options| {
        let world = from_text("a.x", text, &options).world().unwrap();
        world.bounds(world.ids().next().unwrap()).unwrap()
    };
    let mut options = Options::default();
    assert_near(bounds(options).max, [2.0, 1.0, -2.0]);
    (options.scale, options.keep_axes) = (0.5, true);
    assert_near(bounds(options).max, [1.0, 0.5, 2.0]);
}

#[test]
fn a_level_is_added_whole_or_not_at_all() {
    let mut world = row(&["West"]).world().unwrap();
    let added = row(&["East"]).add_to(&mut world, [8.0, 1.0, 0.0]).unwrap();
    let hit = below(&world, 8.0, 0.0).unwrap();
    assert_eq!((vec![hit.target.id], hit.point.y), (added, 1.5));

    let far = level([node("Near", along_x(0.0)), node("Far", along_x(1e12))]);
    let error = far.add_to(&mut world, Vec3::ZERO).unwrap_err();
    assert!(error.to_string().starts_with("a.glb: "), "{error}");
    assert_eq!(world.len(), 2);
}
