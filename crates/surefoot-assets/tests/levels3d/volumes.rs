use super::*;

/// The level with mesh 0 replaced by a fan through these points.
fn of_points(name: &str, points: Vec<DVec3>) -> Level3 {
    let mut level = row(&[name]);
    let count = points.len() as u32;
    level.model.scene.meshes[0] = Mesh {
        positions: points,
        triangles: (2..count).map(|i| [0, i - 1, i]).collect(),
        materials: (2..count).map(|_| None).collect(),
        ..Mesh::default()
    };
    level
}

fn distance(world: &World3, point: DVec3) -> f64 {
    let probe = surefoot::Shape3::point().at(point.as_vec3());
    let id = world.ids().next().unwrap();
    let mut placed = world.shape(id).unwrap().clone().at(world.position(id).unwrap());
    placed.rotation = world.rotation(id).unwrap();
    probe.distance(&placed).unwrap().into()
}

#[test]
fn spheres_and_capsules_are_fitted_to_their_vertices_wherever_those_lie() {
    let pose = along_x(4.0) * DAffine3::from_rotation_z(2.2);
    let round = [DVec3::X, DVec3::Z, DVec3::NEG_X, DVec3::NEG_Z];
    for (name, half_spine) in [("USP_Ball", 0.0), ("UCP_Log", 2.0)] {
        let ring = |end: f64| round.map(|point| point + DVec3::Y * end * half_spine);
        let poles = [1.0, -1.0].map(|end| DVec3::Y * end * (half_spine + 1.0));
        let points = [&poles[..1], &ring(1.0), &ring(-1.0), &poles[1..]].concat();
        let points = points.iter().map(|&p| pose.transform_point3(p)).collect();
        let world = of_points(name, points).world().unwrap();
        for point in [dvec3(3.0, 0.0, 4.0), dvec3(0.0, half_spine + 3.0, 4.0)] {
            let found = distance(&world, pose.transform_point3(point));
            assert!((found - 4.0).abs() < 1e-4, "{name}: {found}");
        }
    }
}

#[test]
fn physics_shapes_follow_their_nodes_scale() {
    let (height, radii) = (2.0, [1.0; 2]);
    let size = dvec3(2.0, 3.0, 2.0);
    let cone = [1.0, 0.0];
    for (shape, top, side) in [
        (Shape::Box { size }, 1.5, 1.0),
        (Shape::Sphere { radius: 1.0 }, 1.0, 1.0),
        (Shape::Capsule { height, radii }, 2.0, 1.0),
        (Shape::Cylinder { height, radii }, 1.0, 1.0),
        (Shape::Cylinder { height, radii: cone }, 1.0, 1.0),
        (Shape::Convex { mesh: 0 }, 0.5, 0.5),
        (Shape::Triangles { mesh: 0 }, 0.5, 0.5),
    ] {
        for scale in [DVec3::splat(2.0), dvec3(-3.0, 2.0, 1.0)] {
            let mut collider = empty("Collider", DAffine3::from_scale(scale));
            collider.physics.collider = Some(shape);
            let world = level([collider, node("Drawn", along_x(9.0))]).world().unwrap();
            assert_eq!(world.len(), 1);
            let bounds = world.bounds(world.ids().next().unwrap()).unwrap();
            assert_near(bounds.max, (dvec3(side, top, side) * scale.abs()).as_vec3().into());
        }
    }
}

#[test]
fn a_flat_hull_is_a_floor() {
    let square = [(-1.0, -1.0), (-1.0, 1.0), (1.0, 1.0), (1.0, -1.0)];
    let points = square.map(|(x, z)| dvec3(x, 3.0, z)).into();
    let world = of_points("Plane-convcol", points).world().unwrap();
    assert_near(below(&world, 0.9, 0.9).unwrap().point, [0.9, 3.0, 0.9]);
}

#[test]
fn the_space_between_the_pieces_of_a_trigger_is_outside_it() {
    let mut level = row(&["Pools-trigger"]);
    // Each triangle has vertices of its own, as with flat shading.
    let cube = cube();
    let corners = || cube.triangles.iter().flatten().map(|&i| cube.positions[i as usize]);
    level.model.scene.meshes[0] = Mesh {
        positions: corners().chain(corners().map(|p| p + DVec3::Z * 4.0)).collect(),
        triangles: (0..24).map(|i| [3 * i, 3 * i + 1, 3 * i + 2]).collect(),
        materials: vec![None; 24],
        ..Mesh::default()
    };
    let mut world = World3::new();
    for collider in level.colliders(Vec3::ZERO).unwrap() {
        world.insert(collider).unwrap();
    }
    let inside = [0.0, 2.0, 4.0].map(|z| holds(&world, [0.0, 0.0, z]));
    assert_eq!(inside, [true, false, true]);
}

#[test]
fn a_hull_of_too_many_points_is_refused_by_name() {
    let point = |i: i32| dvec3(f64::from(i % 200), f64::from(i / 200), f64::from(i * i % 7));
    let level = of_points("Statue-convcol", (0..30_000).map(point).collect());
    let error = level.world().unwrap_err();
    assert_eq!(error.kind(), ErrorKind::TooLarge);
    assert!(error.to_string().contains("Statue-convcol"), "{error}");
}
