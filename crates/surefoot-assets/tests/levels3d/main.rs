//! From 3D scenes to worlds.

mod corpus;
mod markings;
mod parts;
mod placement;
mod rules;
mod volumes;

use glam::{DAffine3, DVec3, Vec3, dvec3, vec3};
use surefoot::{Collider3, Filter, Hit3, Mover3, Part, Value, World3};
use surefoot_assets::scene::{Instance, Mesh, Node, Options, Shape};
use surefoot_assets::{ErrorKind, Level3, Memory, Role, Rules, load_3d_from};

/// A cube of side 1 round the origin, facing outwards. Its top is Grass and the rest Stone.
fn cube() -> Mesh {
    let corner = |i: u32| DVec3::from([1, 2, 4].map(|bit| f64::from((i & bit).min(1)) - 0.5));
    #[rustfmt::skip]
    let faces = [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [0, 2, 3, 1], [4, 5, 7, 6], [2, 6, 7, 3]];
    let halves = |[a, b, c, d]: [u32; 4]| [[a, b, c], [a, c, d]];
    Mesh {
        name: String::new(),
        positions: (0..8).map(corner).collect(),
        triangles: faces.into_iter().flat_map(halves).collect(),
        materials: (0..12).map(|i| Some(u32::from(i >= 10))).collect(),
    }
}

/// A node that shows mesh 0.
fn node(name: &str, transform: DAffine3) -> Node {
    Node { instances: vec![Instance { mesh: 0, transform }], ..empty(name, transform) }
}

fn empty(name: &str, transform: DAffine3) -> Node {
    Node { name: name.into(), transform, ..Node::default() }
}

fn along_x(x: f64) -> DAffine3 {
    DAffine3::from_translation(DVec3::X * x)
}

fn level(nodes: impl IntoIterator<Item = Node>) -> Level3 {
    let mut level = Level3::default();
    level.model.file = "a.glb".into();
    level.model.scene.nodes = nodes.into_iter().collect();
    level.model.scene.meshes = vec![cube()];
    level.model.scene.materials = vec!["Stone".into(), "Grass".into()];
    level
}

/// Cubes at x = 0, 2, 4 and so on.
fn row(names: &[&str]) -> Level3 {
    let at = |(index, name): (usize, &&str)| node(name, along_x(2.0 * index as f64));
    level(names.iter().enumerate().map(at))
}

fn from_text(name: &str, text: &str, options: &Options) -> Level3 {
    load_3d_from(&Memory::new().with(name, text), name, options).unwrap()
}

/// The sorted names of the colliders with a role.
fn names(world: &World3, role: surefoot::Role) -> Vec<String> {
    let ids = world.ids().filter(|&id| world.role(id) == Ok(role));
    let mut names: Vec<_> = ids.map(|id| world.label(id).unwrap().name.clone()).collect();
    names.sort();
    names
}

fn solids(level: &Level3) -> Vec<String> {
    names(&level.world().unwrap(), surefoot::Role::Scenery)
}

/// What a ray that falls from y = 10 meets.
fn below(world: &World3, x: f32, z: f32) -> Option<Hit3> {
    let hit = world.cast_ray([x, 10.0, z], [0.0, -20.0, 0.0], Filter::SOLIDS);
    hit.unwrap()
}

fn holds(world: &World3, point: [f32; 3]) -> bool {
    world.any_at_point(point, Filter::ALL).unwrap()
}

#[track_caller]
fn assert_near(actual: Vec3, expected: [f32; 3]) {
    let is_near = actual.abs_diff_eq(expected.into(), 1e-4);
    assert!(is_near, "{actual} is not {expected:?}");
}
