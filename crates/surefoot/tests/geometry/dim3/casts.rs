//! Casts that start at rest, that cross seams, and that meet very large shapes.

use surefoot::{Filter, Part, Placed3, Shape3, Vec3, World3, vec3};

use super::figures::{Dice, Figure, grid};
use crate::geometry::support::at_every_level;

/// Floors whose top is at y = 0, from -20 to 20 in x and z.
fn floors() -> Vec<Placed3> {
    let (corner, heights) = (vec3(-20.0, 0.0, -20.0), [0.0; 11 * 11]);
    let slab = Figure::cuboid(vec3(40.0, 20.0, 40.0)).at(Vec3::Y * -10.0);
    let corners: Vec<_> = slab.blobs()[0].points.iter().map(|point| point.as_vec3()).collect();
    let strip = |x: i8| Shape3::cuboid(4.0, 20.0, 40.0).at([f32::from(x), -10.0, 0.0]);
    vec![
        slab.placed(),
        Shape3::convex_hull(corners).unwrap().at(Vec3::ZERO),
        Shape3::compound((-18..20).step_by(4).map(strip)).unwrap().at(Vec3::ZERO),
        Figure::height_field(&heights, 11, [4.0; 2], Vec3::ONE).at(corner).placed(),
        Figure::mesh(&grid(&heights, 11, [4.0; 2]), Vec3::ONE).at(corner).placed(),
    ]
}

/// Shapes that reach 2 from their centre along each axis.
fn bodies() -> [Shape3; 4] {
    let tips = Vec3::AXES.into_iter().flat_map(|axis| [axis * 2.0, axis * -2.0]);
    let capsule = Shape3::capsule(1.0, 4.0);
    let beads = [capsule.at(Vec3::ZERO), Shape3::sphere(1.0).at(Vec3::X)];
    [
        Shape3::cuboid(4.0, 4.0, 4.0),
        Shape3::sphere(2.0),
        Shape3::convex_hull(tips).unwrap(),
        Shape3::compound(beads).unwrap(),
    ]
}

#[test]
fn a_shape_at_rest_on_a_surface_can_be_cast_along_it_and_off_it() {
    for (floor, index) in floors().into_iter().zip(0..) {
        let mut world = World3::new();
        world.insert(floor.clone()).unwrap();
        let wall = world.insert(Shape3::cuboid(2.0, 50.0, 50.0).at([13.0, 0.0, 0.0])).unwrap();
        for (body, kind) in bodies().into_iter().zip(0..) {
            for z in [0.0, 1.0, 2.0, 2.7] {
                let scene = format!("floor {index}, body {kind}, z {z}");
                let cast = |height: f32, delta: [f32; 3]| {
                    let shape = body.clone().at([0.0, height, z]);
                    at_every_level(|| world.cast_shape(&shape, delta, Filter::SOLIDS).unwrap())
                };
                for free in [[9.0, 0.0, 0.0], [-7.0, 0.0, 9.0], [0.0, 10.0, 0.0], [10.0, 0.0, 0.0]]
                {
                    assert_eq!(cast(2.0, free), None, "{scene}");
                }
                for down in [[0.0, -10.0, 0.0], [3.0, -10.0, 1.0]] {
                    let hit = cast(2.0, down).unwrap();
                    assert_eq!(
                        (hit.fraction, hit.normal, hit.depth),
                        (0.0, Vec3::Y, 0.0),
                        "{scene}"
                    );
                }
                let hit = cast(2.0, [20.0, 0.0, 0.0]).unwrap();
                assert_eq!(
                    (hit.target.id, hit.fraction, hit.normal),
                    (wall, 0.5, -Vec3::X),
                    "{scene}"
                );
                let hit = cast(1.75, [9.0, 0.0, 0.0]).unwrap();
                assert!(hit.started_inside(), "{scene}");
                // A hit's depth is within the part that it names; a contact's is within them all.
                assert!(
                    hit.depth == 0.25 || (hit.depth < 0.25 && hit.target.part != Part::Whole),
                    "{scene}"
                );
                let contact = body.clone().at([0.0, 1.75, z]).contact(&floor).unwrap().unwrap();
                assert_eq!((contact.normal, contact.depth), (Vec3::Y, 0.25), "{scene}");
            }
        }
    }
}

#[test]
fn a_shape_that_lands_on_a_seam_gets_the_normal_of_the_surface() {
    let mut dice = Dice::new(0, 0);
    for (floor, index) in floors().iter().zip(0..) {
        for (body, kind) in bodies().into_iter().zip(0..) {
            for _ in 0..100 {
                let (landing, delta) =
                    (dice.vector(8.0).with_y(2.0), dice.vector(8.0).with_y(-4.0));
                let start = body.clone().at(landing - delta / 2.0);
                let impact = start.sweep(delta, floor).unwrap().unwrap();
                let scene =
                    format!("floor {index}, body {kind} at {landing} by {delta}: {impact:?}");
                assert!(
                    impact.fraction == 0.5 && impact.normal.abs_diff_eq(Vec3::Y, 1e-6),
                    "{scene}"
                );
            }
        }
    }
}

#[test]
fn the_error_of_a_cast_does_not_grow_with_the_size_of_the_floor() {
    let mut dice = Dice::new(1, 0);
    for half_width in [5.0, 50.0, 500.0, 5000.0] {
        let width = 2.0 * half_width;
        let slab = Figure::cuboid(vec3(width, 1.0, width)).at(Vec3::Y * -0.5);
        let corners: Vec<_> = slab.blobs()[0].points.iter().map(|point| point.as_vec3()).collect();
        let sheet = Figure::mesh(&grid(&[0.0; 4], 2, [width; 2]), Vec3::ONE);
        let sheet = sheet.at(vec3(-half_width, 0.0, -half_width));
        for floor in [slab, Figure::hull(&corners).unwrap(), sheet].map(|floor| floor.placed()) {
            for _ in 0..200 {
                let ball = Shape3::sphere(0.5166).at(dice.vector(4.0).with_y(3.0));
                let impact =
                    at_every_level(|| ball.sweep([0.0, -10.0, 0.0], &floor).unwrap().unwrap());
                assert!((impact.fraction * 10.0 - 2.4834).abs() < 1e-5, "{half_width}: {impact:?}");
                assert!(impact.normal.abs_diff_eq(Vec3::Y, 1e-6), "{half_width}: {impact:?}");
            }
        }
    }
}

#[test]
fn nothing_tunnels_through_a_floor_at_any_speed() {
    let thin = [Shape3::point(), Shape3::segment(-Vec3::X, Vec3::X), Shape3::cuboid(1.0, 0.0, 1.0)];
    let mut floors = floors();
    floors.push(Shape3::cuboid(40.0, 0.0, 40.0).at(Vec3::ZERO));
    let shapes = bodies().map(|body| (body, 2.0)).into_iter().chain(thin.map(|body| (body, 0.0)));
    for ((body, reach), kind) in shapes.zip(0..) {
        for (floor, index) in floors.iter().zip(0..) {
            for speed in [9.0, 500.0, 1e6, 1e9] {
                let start = body.clone().at([0.3, 8.0 + reach, 0.7]);
                let impact = at_every_level(|| start.sweep([0.0, -speed, 0.0], floor).unwrap());
                let is_right = impact.is_some_and(|impact| {
                    (impact.fraction * speed - 8.0).abs() < 1e-5
                        && impact.normal.abs_diff_eq(Vec3::Y, 1e-6)
                });
                assert!(is_right, "floor {index}, body {kind} at {speed}: {impact:?}");
            }
        }
    }
}
