//! Loading from memory, and checks that every format shares.

use glam::DVec3;
use surefoot_assets::scene::{Node, Options, Scene};
use surefoot_assets::{ErrorKind, Memory, Result};

pub fn load_with(name: &str, bytes: impl AsRef<[u8]>, options: &Options) -> Result<Scene> {
    Scene::load_from(&Memory::new().with(name, bytes.as_ref()), name, options)
}

#[track_caller]
pub fn load(name: &str, bytes: impl AsRef<[u8]>) -> Scene {
    let scene = load_with(name, bytes, &Options::default()).unwrap();
    assert_sound(&scene);
    scene
}

/// The file must fail with a message that starts with its name and holds all the `phrases`.
#[track_caller]
pub fn assert_refused(name: &str, bytes: impl AsRef<[u8]>, kind: ErrorKind, phrases: &[&str]) {
    let Err(error) = load_with(name, bytes, &Options::default()) else {
        panic!("{name} was accepted");
    };
    let message = error.to_string();
    assert_eq!(error.kind(), kind, "{message}");
    assert!(message.starts_with(&format!("{name}: ")), "{message}");
    for phrase in phrases {
        assert!(message.contains(phrase), "{phrase:?} is not in: {message}");
    }
}

pub fn named<'a>(scene: &'a Scene, name: &str) -> &'a Node {
    scene.nodes.iter().find(|node| node.name == name).expect(name)
}

pub fn triangles(scene: &Scene) -> Vec<[DVec3; 3]> {
    scene.instances().flat_map(|instance| scene.triangles(instance)).collect()
}

/// The unit normal of each triangle that has an area.
pub fn normals(scene: &Scene) -> Vec<DVec3> {
    let normal = |[a, b, c]: [DVec3; 3]| (b - a).cross(c - a).try_normalize();
    triangles(scene).into_iter().filter_map(normal).collect()
}

/// The name of each triangle's material, or "-".
pub fn materials(scene: &Scene) -> Vec<&str> {
    let indices = scene.instances().flat_map(|instance| &scene.meshes[instance.mesh].materials);
    indices.map(|index| index.map_or("-", |i| &scene.materials[i as usize])).collect()
}

/// Each node as `parent/name`.
pub fn outline(scene: &Scene) -> Vec<String> {
    let line = |node: &Node| match node.parent {
        Some(parent) => format!("{}/{}", scene.nodes[parent].name, node.name),
        None => node.name.clone(),
    };
    scene.nodes.iter().map(line).collect()
}

#[track_caller]
pub fn assert_near(actual: DVec3, expected: [f64; 3]) {
    assert!(actual.abs_diff_eq(expected.into(), 1e-4), "{actual} is not {expected:?}");
}

#[track_caller]
pub fn assert_bounds(scene: &Scene, min: [f64; 3], max: [f64; 3]) {
    let bounds = scene.summary().bounds.expect("there are triangles");
    assert_near(bounds.0, min);
    assert_near(bounds.1, max);
}

/// What the documentation of `Scene` promises.
pub fn assert_sound(scene: &Scene) {
    for (index, node) in scene.nodes.iter().enumerate() {
        assert!(node.parent.is_none_or(|parent| parent < index));
        assert!(node.transform.is_finite());
        assert!(node.instances.iter().all(|instance| instance.transform.is_finite()));
        let trigger = node.physics.trigger.clone().unwrap_or_default();
        assert!(trigger.parts.iter().all(|&part| part < scene.nodes.len()));
        let shapes = [node.physics.collider, trigger.shape].into_iter().flatten();
        assert!(shapes.filter_map(|shape| shape.mesh()).all(|mesh| mesh < scene.meshes.len()));
    }
    for mesh in &scene.meshes {
        assert_eq!(mesh.materials.len(), mesh.triangles.len());
        assert!(mesh.positions.iter().all(|position| position.is_finite()));
        assert!(mesh.triangles.iter().flatten().all(|&i| (i as usize) < mesh.positions.len()));
        assert!(mesh.materials.iter().flatten().all(|&i| (i as usize) < scene.materials.len()));
    }
    assert!(scene.summary().area.is_finite());
}

/// Cuts the file at every length and changes it at random. Each result must be a sound scene or an
/// error that names the file. Returns how many of the cut files were accepted.
pub fn damage(name: &str, bytes: impl AsRef<[u8]>) -> usize {
    const MUTATIONS: usize = 3000;
    const TELLING_BYTES: &[u8] = b"\x00\x01\x7f\x80\xff-.019e{}[]\", \n";

    let bytes = bytes.as_ref();
    assert!(load(name, bytes).summary().triangles > 0);
    let is_accepted = |bytes: &[u8]| match load_with(name, bytes, &Options::default()) {
        Ok(scene) => {
            assert_sound(&scene);
            true
        }
        Err(error) => {
            assert!(error.to_string().starts_with(name), "{error}");
            false
        }
    };

    let mut state = 0x5EED_u64;
    let mut below = |bound: usize| {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1);
        (state >> 33) as usize % bound
    };
    let mut refused = 0;
    for _ in 0..MUTATIONS {
        let mut changed = bytes.to_vec();
        for _ in 0..=below(3) {
            let at = below(changed.len());
            match below(8) {
                0 => _ = changed.remove(at),
                1 => changed.insert(at, TELLING_BYTES[below(TELLING_BYTES.len())]),
                2..=4 => changed[at] = TELLING_BYTES[below(TELLING_BYTES.len())],
                _ => changed[at] ^= 1 << below(8),
            }
        }
        refused += usize::from(!is_accepted(&changed));
    }
    assert!(0 < refused && refused < MUTATIONS, "{refused} were refused");
    (0..bytes.len()).filter(|&length| is_accepted(&bytes[..length])).count()
}

pub fn floats(numbers: &[f32]) -> Vec<u8> {
    numbers.iter().flat_map(|n| n.to_le_bytes()).collect()
}

pub fn shorts(numbers: &[u16]) -> Vec<u8> {
    numbers.iter().flat_map(|n| n.to_le_bytes()).collect()
}

pub fn longs(numbers: &[u32]) -> Vec<u8> {
    numbers.iter().flat_map(|n| n.to_le_bytes()).collect()
}
