//! Bad input is an error that names the cause, and changes nothing.

use surefoot::glam::Quat;
use surefoot::{Collider3, Filter, Mesh, Rotation3, Shape3, Vec3, World3, limits, vec3};

use crate::support::assert_refused;

fn triangle() -> Mesh {
    Mesh::new(&Vec3::AXES, &[[0, 1, 2]]).unwrap()
}

#[test]
fn a_bad_number_is_refused_wherever_it_is_given() {
    let mut world = World3::new();
    let id = world.insert(Collider3::sphere(1.0)).unwrap();
    let ball = Shape3::sphere(1.0).at(Vec3::ZERO);
    for (bad, cause) in [(f32::NAN, "NaN"), (f32::INFINITY, "finite"), (2e9, "past the limit")] {
        for axis in 0..3 {
            let mut vector = Vec3::ONE;
            vector[axis] = bad;
            let points = [Vec3::X, Vec3::Y, Vec3::Z, vector];
            assert_refused(Shape3::convex_hull(points), cause);
            assert_refused(Mesh::new(&points, &[[0, 1, 3]]), cause);
            assert_refused(triangle().scaled(vector), cause);
            assert_refused(world.insert(Collider3::cuboid(vector.x, vector.y, vector.z)), cause);
            assert_refused(world.insert(Collider3::mesh(triangle()).at(vector)), cause);
            assert_refused(world.set_shape(id, Shape3::segment(Vec3::ZERO, vector)), cause);
            assert_refused(world.teleport(id, vector), cause);
            assert_refused(world.cast_ray(vector, Vec3::X, Filter::ALL), cause);
            assert_refused(world.cast_shape(&ball, vector, Filter::ALL), cause);
            for (centre, size) in [(vector, Vec3::ONE), (Vec3::ONE, vector)] {
                assert_refused(world.vertices_near(centre, size, Filter::ALL, &mut vec![]), cause);
            }
        }
        assert_refused(Shape3::sphere(bad).at(Vec3::ZERO).overlaps(&ball), cause);
        assert_refused(Mesh::height_field(&[0.0, 0.0, 0.0, bad], 2, [1.0; 2]), cause);
        assert_refused(Mesh::height_field(&[0.0; 4], 2, [1.0, bad]), cause);
    }
    assert_eq!((world.len(), world.bounds(id)), (1, Ok(ball.bounds())));
}

#[test]
fn a_bad_size_is_named() {
    let mut world = World3::new();
    assert_refused(world.insert(Collider3::cuboid(1.0, 1.0, -1.0)), "depth is -1");
    assert_refused(world.insert(Collider3::sphere(-2.0)), "radius is -2");
    assert_refused(world.insert(Collider3::capsule(1.0, 1.5)), "twice its radius");
}

#[test]
fn a_hull_needs_volume_and_not_too_many_points() {
    let flat = [Vec3::X, Vec3::Y, Vec3::Z, vec3(1.0, 1.0, -1.0), Vec3::X];
    for count in 0..=flat.len() {
        assert_refused(Shape3::convex_hull(flat.into_iter().take(count)), "not in one plane");
    }
    assert_refused(Shape3::convex_hull([Vec3::ONE; 9]), "not in one plane");
    let too_many = vec![Vec3::ONE; limits::MAX_POLYGON_POINTS + 1];
    assert_refused(Shape3::convex_hull(too_many), "number of points");
}

#[test]
fn a_mesh_needs_its_vertices_and_some_area() {
    assert_refused(Mesh::new(&Vec3::AXES, &[[0, 1, 2], [0, 1, 3]]), "triangle 1 has an index past");
    assert_refused(Mesh::new(&Vec3::AXES, &[]), "at least one triangle");
    assert_refused(Mesh::new(&Vec3::AXES, &[[0, 1, 1]]), "some area");
    assert_refused(triangle().scaled([1.0, 0.0, 1.0]), "scaled to nothing");
    assert_refused(triangle().scaled([1e6; 3]).unwrap().scaled([1e6; 3]), "past the limit");
    assert_refused(
        Shape3::compound([Shape3::from(triangle()).at(Vec3::ZERO)]),
        "mesh cannot be part",
    );
}

#[test]
fn a_height_field_needs_whole_rows_and_cells_with_a_size() {
    for (count, columns) in [(0, 0), (4, 0), (4, 1), (4, 4), (5, 2), (4, usize::MAX)] {
        assert_refused(Mesh::height_field(&vec![0.0; count], columns, [1.0; 2]), "whole rows");
    }
    assert_refused(Mesh::height_field(&[0.0; 4], 2, [0.0, 1.0]), "above zero");
    assert_refused(Mesh::height_field(&[0.0; 4], 2, [1.0, -1.0]), "negative");
    assert_refused(Mesh::height_field(&[0.0; 9], 3, [9e8, 1.0]), "past the limit");
}

#[test]
fn materials_must_match_the_mesh() {
    let names = || ["stone".to_owned()];
    assert_refused(triangle().with_materials(&[0, 0], names()), "one material for each");
    assert_refused(triangle().with_materials(&[1], names()), "not among the names");
    let mut world = World3::new();
    let mesh =
        world.insert(Collider3::mesh(triangle().with_materials(&[0], names()).unwrap())).unwrap();
    let ball = world.insert(Collider3::sphere(1.0)).unwrap();
    assert_refused(world.set_material_enabled(mesh, "wood", false), "no material of that name");
    assert_refused(world.set_material_enabled(ball, "stone", false), "not a mesh");
    assert_eq!(world.cast_ray_any(Vec3::ZERO, Vec3::ONE, Filter::SCENERY), Ok(true));
}

#[test]
fn a_rotation_from_nothing_is_refused_where_it_is_used() {
    let mut world = World3::new();
    let id = world.insert(Collider3::sphere(1.0)).unwrap();
    for rotation in [
        Rotation3::from_axis_angle(Vec3::ZERO, 1.0),
        Rotation3::from_axis_angle(Vec3::Y, f32::NAN),
        Rotation3::from_axis_angle(Vec3::INFINITY, 1.0),
        Quat::from_array([0.0; 4]).into(),
        Quat::NAN.into(),
    ] {
        assert_refused(world.set_rotation(id, rotation), "rotation");
        assert_refused(world.insert(Collider3::sphere(1.0).rotated(rotation)), "rotation");
    }
    assert_eq!(world.rotation(id), Ok(Rotation3::IDENTITY));
}
