//! What does not depend on the format.

use surefoot_assets::ErrorKind;
use surefoot_assets::scene::{Options, Scene};

use crate::support::*;

const TRIANGLE: &str = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";

#[test]
fn the_extension_may_be_in_any_case() {
    assert_eq!(load("LEVEL.OBJ", TRIANGLE), load("level.obj", TRIANGLE));
}

#[test]
fn an_unknown_extension_lists_the_known_ones() {
    assert_refused("level.blend", TRIANGLE, ErrorKind::Unsupported, &[".gltf", ".3ds"]);
}

#[test]
#[cfg(not(feature = "fbx"))]
fn a_format_that_is_not_built_in_names_its_feature() {
    assert_refused("a.fbx", "Kaydara", ErrorKind::Unsupported, &["feature `fbx`"]);
}

#[test]
fn a_missing_file_is_named() {
    let error = Scene::load("no/such/level.glb").unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Unreadable);
    assert!(error.to_string().starts_with("no/such/level.glb: "));
}

#[test]
fn an_empty_file_or_one_of_another_kind_is_an_error() {
    for name in ["a.gltf", "a.glb", "a.obj", "a.x", "a.3ds"] {
        assert_refused(name, "", ErrorKind::Invalid, &["empty"]);
        assert_refused(name, "<html>Not found, sorry</html>\n", ErrorKind::Invalid, &[]);
    }
}

#[test]
fn a_scale_must_be_positive_and_finite() {
    for scale in [0.0, -1.0, f64::NAN, f64::INFINITY] {
        let options = Options { scale, ..Options::default() };
        let error = load_with("a.obj", TRIANGLE, &options).unwrap_err();
        assert!(error.to_string().contains("scale"), "{error}");
    }
}
