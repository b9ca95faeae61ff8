//! Meshes and height fields: their trees, their seams, their materials and their vertices.

use std::f32::consts::{PI, TAU};

use surefoot::{Collider3, Filter, Mesh, Part, Role, Shape3, Target, Vec3, World3, vec3};

use super::figures::{Dice, Figure, MATERIALS, grid};
use super::model::Model;
use crate::geometry::blobs::tolerance;
use crate::geometry::support::{Checked, Faults, at_every_level, ensure, listed};
use crate::support::seeds;

/// A world of one large untidy mesh or height field, placed anyhow.
fn level(dice: &mut Dice) -> Model {
    let figure = if dice.one_in(3) {
        dice.height_field(16)
    } else {
        Figure::mesh(&dice.soup(300, 20.0), dice.scale())
    };
    let figure = if dice.is_whole { figure } else { figure.inexact() };
    let mut model = Model::default();
    model.insert(figure.at(dice.origin + dice.vector(9.0)).turned(dice.turn()), Role::Scenery, 1);
    model
}

fn some_corner(dice: &mut Dice, model: &Model) -> Vec3 {
    let triangle = dice.rng.choice(&model.entries[0].blobs).unwrap();
    dice.pick(&triangle.points).as_vec3()
}

#[test]
fn queries_find_every_triangle_that_is_met_and_no_other() {
    let mut faults = Faults::default();
    for seed in seeds(36) {
        let mut dice = Dice::new(seed, 0);
        let mut model = level(&mut dice);
        for round in 0..20 {
            if round == 15 {
                let entry = &mut model.entries[0];
                model.world.set_material_enabled(entry.id, MATERIALS[2], false).unwrap();
                entry.off[2] = true;
                entry.refresh();
            }
            let near = some_corner(&mut dice, &model) + dice.vector(2.0);
            let (figure, delta) = (dice.probe().at(near), dice.displacement(6.0));
            faults.note(model.check_overlaps(&figure, 1), (seed, &figure));
            let figure = figure.at(near - delta * dice.pick(&[0.0, 0.5, 1.0]));
            faults.note(model.check_cast(&figure, delta, 1), (seed, &figure, delta));
            faults.note(model.check_nearest(&figure, f32::INFINITY, 1), (seed, &figure));
        }
    }
    faults.assert_none();
}

/// The first hit comes from a short cut, and the list from the full search.
#[test]
fn the_first_hit_of_a_ray_heads_the_list_of_all_its_hits() {
    let is_not_glass = |target: &Target| target.tag != 1;
    let filters = [
        Filter::SOLIDS,
        Filter::SOLIDS.ignoring_back_faces(),
        Filter::SOLIDS.matching(&is_not_glass),
    ];
    let mut struck = 0;
    for seed in seeds(36) {
        let mut dice = Dice::new(seed, 1);
        let mut model = level(&mut dice);
        let (id, figure) = (model.entries[0].id, model.entries[0].figure.clone());
        for round in 0..240 {
            let corner = some_corner(&mut dice, &model);
            match round {
                60 => model.world.set_material_enabled(id, MATERIALS[2], false).unwrap(),
                120 => drop(model.world.insert(figure.placed())),
                150 | 160 | 170 => drop(model.world.insert(figure.clone().at(corner).placed())),
                180.. if round % 10 == 0 => {
                    drop(model.world.insert(dice.probe().at(corner).placed()))
                }
                _ => {}
            }
            let aim = corner + dice.vector(2.0) * dice.pick(&[0.0, 1.0, 1.0, 1.0]);
            let delta = dice.displacement(9.0) * dice.pick(&[1.0, 1.0, 20.0, 1e-40]);
            let (origin, filter) =
                (aim - delta * dice.pick(&[0.0, 0.3, 0.5, 1.0]), dice.pick(&filters));
            let first = at_every_level(|| model.world.cast_ray(origin, delta, filter));
            let mut all = Vec::new();
            let listed = model.world.cast_ray_all(origin, delta, filter, &mut all);
            assert_eq!(first, listed.map(|()| all.first().copied()), "{seed}: {origin} by {delta}");
            struck += usize::from(!all.is_empty());
        }
    }
    assert!(struck > 2000, "only {struck} rays hit anything");
}

/// The answer for a ball or a capsule comes from a short cut, and the list from the full search.
#[test]
fn a_shape_overlaps_anything_just_when_its_list_is_not_empty() {
    let is_not_glass = |target: &Target| target.tag != 1;
    let filters = [Filter::SOLIDS, Filter::SOLIDS.matching(&is_not_glass)];
    let mut answers = [0, 0];
    for seed in seeds(36) {
        let mut dice = Dice::new(seed, 1);
        let mut model = level(&mut dice);
        let id = model.entries[0].id;
        for round in 0..120 {
            let corner = some_corner(&mut dice, &model);
            match round {
                40 => model.world.set_material_enabled(id, MATERIALS[2], false).unwrap(),
                80.. if round % 10 == 0 => {
                    drop(model.world.insert(dice.probe().at(corner).placed()))
                }
                _ => {}
            }
            let radius = dice.pick(&[0.001, 0.3, 1.0]);
            let shape =
                if round % 2 == 0 { Shape3::sphere(radius) } else { Shape3::capsule(radius, 2.5) };
            let (from, filter) = (corner + dice.vector(4.0), dice.pick(&filters));
            let mut is_inside = |share: f32| {
                let (placed, mut all) = (shape.clone().at(from.lerp(corner, share)), Vec::new());
                model.world.overlapping(&placed, filter, &mut all).unwrap();
                let any = at_every_level(|| model.world.any_overlapping(&placed, filter));
                assert_eq!(any, Ok(!all.is_empty()), "{seed}: {placed:?}");
                answers[usize::from(all.is_empty())] += 1;
                !all.is_empty()
            };
            // Closes in on where the answer changes.
            (1..20).fold(0.5, |share, step| {
                share + 0.5f32.powi(step + 1) * if is_inside(share) { -1.0 } else { 1.0 }
            });
        }
    }
    assert!(answers.iter().all(|&count| count > 10_000), "{answers:?}");
}

#[test]
fn triangles_that_grow_without_end_are_all_found() {
    let places = (-180..=180).map(|power| 1.1f32.powi(power));
    let pane = |x: f32, y: f32| [vec3(x, y, -x), vec3(x, y + x, 0.0), vec3(x, y, x)];
    let triangles: Vec<_> = places.clone().flat_map(|x| [pane(x, 0.0); 9]).collect();
    let mut world = World3::new();
    world.insert(Figure::mesh(&triangles, Vec3::ONE).placed()).unwrap();
    for (x, index) in places.zip(0..) {
        let hit = world.cast_ray([x * 0.96, x * 0.5, 0.0], [x * 0.08, 0.0, 0.0], Filter::SOLIDS);
        assert_eq!(hit.unwrap().unwrap().target.part, Part::Triangle(9 * index));
    }
}

/// A lumpy ball round the origin with mixed winding. Some edges are split on one side only.
fn closed_surface(dice: &mut Dice, has_t_junctions: bool) -> Vec<[Vec3; 3]> {
    let (rings, around) = (dice.rng.usize(3..9), dice.rng.usize(5..12));
    let mut vertices = Vec::new();
    for ring in 0..=rings {
        for step in 0..around {
            let (height, width) = libm::sincosf(PI * (ring as f32 / rings as f32 - 0.5));
            let (x, z) = libm::sincosf(TAU * step as f32 / around as f32);
            vertices.push(if ring % rings == 0 {
                Vec3::Y * height * 9.0 * dice.unit
            } else {
                vec3(x * width, height, z * width) * dice.number(8.0, 10.0)
            });
        }
    }
    let at = |ring: usize, step: usize| vertices[ring * around + step % around];
    let mut triangles = Vec::new();
    for (ring, step) in (0..rings).flat_map(|ring| (0..around).map(move |step| (ring, step))) {
        for third in [at(ring + 1, step), at(ring, step + 1)] {
            let mut corners = [at(ring, step), at(ring + 1, step + 1), third];
            dice.rng.shuffle(&mut corners);
            let [a, b, c] = corners;
            if has_t_junctions && dice.one_in(3) {
                let split = a.as_dvec3().lerp(b.as_dvec3(), dice.rng.f64()).as_vec3();
                triangles.extend([[a, split, c], [split, b, c]]);
            } else {
                triangles.push(corners);
            }
        }
    }
    triangles
}

fn check_watertight(has_t_junctions: bool) {
    let mut faults = Faults::default();
    for seed in seeds(48) {
        let mut dice = Dice::new(seed, 0);
        let surface = Figure::mesh(&closed_surface(&mut dice, has_t_junctions), dice.scale());
        let surface = surface.at(dice.origin + dice.vector(9.0)).turned(dice.turn());
        let placed = surface.placed();
        for triangle in surface.blobs() {
            let [a, b] = [dice.rng.usize(..2), 2].map(|corner| triangle.points[corner]);
            for aim in [a, b, a.midpoint(b), a.lerp(b, dice.rng.f64())] {
                let inside = surface.position + dice.vector(0.3);
                let outward = (aim - inside.as_dvec3()).as_vec3() * dice.pick(&[8.0, 32.0]);
                let check = |origin: Vec3, delta: Vec3| -> Checked {
                    let hit = at_every_level(|| placed.cast_ray(origin, delta).unwrap());
                    ensure!(hit.is_some(), "no ray gets through a closed mesh", origin, delta);
                    Ok(())
                };
                faults.note(check(inside, outward), (seed, surface.turn));
                faults.note(check(inside + outward, -outward), (seed, surface.turn));
            }
        }
    }
    faults.assert_none();
}

#[test]
fn rays_aimed_at_the_vertices_and_edges_of_a_closed_mesh_never_get_through() {
    check_watertight(false);
}

#[test]
fn rays_never_get_through_the_cracks_of_t_junctions() {
    check_watertight(true);
}

#[test]
fn a_ray_never_slips_between_the_triangles_of_flat_ground() {
    let heights = [0.0; 21 * 21];
    let field = Figure::height_field(&heights, 21, [5.0; 2], Vec3::ONE);
    let mesh = Figure::mesh(&grid(&heights, 21, [5.0; 2]), Vec3::ONE);
    let lattice = (1..40).flat_map(|x| (1..40).map(move |z| [x as f32 * 2.5, z as f32 * 2.5]));
    for ground in [field.placed(), mesh.placed()] {
        for [x, z] in lattice.clone().chain([[5.0, 2.63113], [9.50162, 5.0]]) {
            let hit = at_every_level(|| ground.cast_ray([x, 10.0, z], [0.0, -20.0, 0.0]).unwrap());
            assert_eq!(hit.map(|hit| (hit.fraction, hit.normal)), Some((0.5, Vec3::Y)), "{x}, {z}");
        }
    }
}

#[test]
fn vertices_near_lists_each_vertex_in_the_box_once() {
    for seed in seeds(36) {
        let mut dice = Dice::new(seed, 1);
        let model = level(&mut dice);
        let blobs = &model.entries[0].blobs;
        let blur = if blobs[0].is_exact { 0.0 } else { tolerance(blobs, blobs) };
        let corners = || blobs.iter().flat_map(|blob| &blob.points);
        for _ in 0..20 {
            let centre = some_corner(&mut dice, &model) + dice.vector(1.0);
            let size = dice.vector(4.0).abs() * 2.0;
            let found = at_every_level(|| {
                listed(|found| model.world.vertices_near(centre, size, Filter::ALL, found))
            });
            let outside_by = |corner: surefoot::glam::DVec3| {
                ((corner - centre.as_dvec3()).abs() - size.as_dvec3() / 2.0).max_element()
            };
            for corner in corners().filter(|&&corner| outside_by(corner) <= -blur) {
                let is_listed = found.iter().any(|own| corner.distance(own.as_dvec3()) <= blur);
                assert!(is_listed, "seed {seed}: {corner} is within {size} round {centre}");
            }
            for (index, own) in found.iter().enumerate() {
                assert!(outside_by(own.as_dvec3()) <= blur, "seed {seed}: {own}");
                assert!(corners().any(|corner| corner.distance(own.as_dvec3()) <= blur));
                assert!(!found[..index].contains(own), "seed {seed}: {own}");
            }
        }
    }
}

/// Three panes across the z axis at z = 1, 2 and 3, with their fronts towards -z.
fn panes() -> Figure {
    let pane = |z: f32| [vec3(-4.0, -4.0, z), vec3(0.0, 4.0, z), vec3(4.0, -4.0, z)];
    Figure::mesh(&[1.0, 2.0, 3.0].map(pane), Vec3::ONE)
}

#[test]
fn switching_a_material_changes_one_placement_of_a_mesh_alone() {
    let mut world = World3::new();
    let [first, _] = [0.0, 20.0].map(|x| world.insert(panes().at(Vec3::X * x).placed()).unwrap());
    let seen = |world: &World3, x: f32| {
        let hit = world.cast_ray(Vec3::X * x, Vec3::Z * 9.0, Filter::SOLIDS).unwrap().unwrap();
        (hit.target.part, world.material(hit.target).unwrap().to_owned())
    };
    let pane = |index: u32| (Part::Triangle(index), MATERIALS[index as usize].to_owned());
    world.set_material_enabled(first, "stone", false).unwrap();
    assert_eq!([seen(&world, 0.0), seen(&world, 20.0)], [pane(1), pane(0)]);
    world.set_material_enabled(first, "glass", false).unwrap();
    let near = listed(|found| world.vertices_near(Vec3::ZERO, [9.0; 3], Filter::ALL, found));
    assert_eq!(near.iter().map(|at| at.z).collect::<Vec<_>>(), [3.0; 3]);
    world.set_material_enabled(first, "stone", true).unwrap();
    assert_eq!(seen(&world, 0.0), pane(0));
}

#[test]
fn switching_a_material_off_ends_its_part_of_a_zone() {
    let mut world = World3::new();
    let zone = world.insert(Collider3::from(panes().placed()).zone()).unwrap();
    let body = world.insert(Shape3::sphere(0.25).at(Vec3::Z)).unwrap();
    assert_eq!(world.zones_of(body).unwrap().collect::<Vec<_>>(), [zone]);
    world.set_material_enabled(zone, "stone", false).unwrap();
    assert_eq!(world.zones_of(body).unwrap().count(), 0);
}

#[test]
fn a_mirrored_mesh_keeps_its_front_faces_outward() {
    let corners = [vec3(1.0, -4.0, -4.0), vec3(1.0, -4.0, 4.0), vec3(1.0, 4.0, 0.0)];
    let facing_the_origin = Mesh::new(&corners, &[[0, 1, 2]]).unwrap();
    for signs in 0..8 {
        let scale = Vec3::from([1, 2, 4].map(|bit| if signs & bit == 0 { 2.0 } else { -2.0 }));
        let mut world = World3::new();
        world.insert(Collider3::mesh(facing_the_origin.scaled(scale).unwrap())).unwrap();
        let (way, fronts) = (Vec3::X * scale * 2.0, Filter::SOLIDS.ignoring_back_faces());
        let hit = world.cast_ray(Vec3::ZERO, way, fronts).unwrap().unwrap();
        assert_eq!((hit.fraction, hit.normal), (0.5, -way / 4.0));
        assert_eq!(world.cast_ray_any(way, -way, fronts), Ok(false));
        assert_eq!(world.cast_ray_any(way, -way, Filter::SOLIDS), Ok(true));
    }
}

#[test]
fn a_ray_that_starts_on_a_mesh_hits_going_in_at_the_front_and_misses_going_out() {
    let corners = [vec3(-4.0, 2.0, -4.0), vec3(0.0, 2.0, 4.0), vec3(4.0, 2.0, -4.0)];
    let mut world = World3::new();
    world.insert(Collider3::mesh(Mesh::new(&corners, &[[0, 1, 2]]).unwrap())).unwrap();
    let origin = vec3(0.5, 2.0, -1.0);
    for way_in in [Vec3::NEG_Y, vec3(3.0, -0.5, 1.0)] {
        let hit = world.cast_ray(origin, way_in, Filter::SOLIDS).unwrap().unwrap();
        assert_eq!((hit.fraction, hit.normal, hit.point), (0.0, Vec3::Y, origin));
        assert_eq!(world.cast_ray(origin, -way_in, Filter::SOLIDS), Ok(None));
    }
}
