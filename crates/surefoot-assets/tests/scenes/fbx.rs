//! Autodesk FBX.

use glam::DVec3;
use surefoot_assets::ErrorKind;
use surefoot_assets::scene::Options;

use crate::support::*;

/// Centimetres with z up. An L-shaped floor is shown twice, once below a mirrored parent.
const LEVEL: &str = r#"; FBX 7.4.0 project file
FBXHeaderExtension: { FBXVersion: 7400 }
GlobalSettings: { Properties70: {
  P: "UpAxis", "int", "Integer", "",2
  P: "UpAxisSign", "int", "Integer", "",1
  P: "FrontAxis", "int", "Integer", "",1
  P: "FrontAxisSign", "int", "Integer", "",-1
  P: "CoordAxis", "int", "Integer", "",0
  P: "CoordAxisSign", "int", "Integer", "",1
  P: "UnitScaleFactor", "double", "Number", "",1
} }
Objects: {
  Geometry: 1, "Geometry::Slab", "Mesh" {
    Vertices: *18 { a: 0,0,0, 200,0,0, 200,100,0, 100,100,0, 100,200,0, 0,200,0 }
    PolygonVertexIndex: *6 { a: 2,3,4,5,0,-2 }
  }
  Model: 2, "Model::Mirror", "Null" { Properties70: {
    P: "Lcl Scaling", "Lcl Scaling", "", "A",-1,1,1
  } }
  Model: 3, "Model::West", "Mesh" { Properties70: {
    P: "GeometricTranslation", "Vector3D", "Vector", "",0,0,300
    P: "damage", "int", "Integer", "U",5
  } }
  Model: 4, "Model::East", "Mesh" { Properties70: {
    P: "Visibility", "Visibility", "", "A",0
  } }
  Material: 5, "Material::Stone", "" { }
}
Connections: {
  C: "OO",2,0
  C: "OO",3,2
  C: "OO",4,0
  C: "OO",1,3
  C: "OO",1,4
  C: "OO",5,3
  C: "OO",5,4
}
"#;

#[test]
fn a_shared_concave_floor_comes_out_in_metres_and_faces_up_below_a_mirror() {
    let scene = load("a.fbx", LEVEL);
    assert_eq!(outline(&scene), ["Mirror", "East", "Mirror/West"]);
    assert_eq!(scene.meshes.len(), 1);
    assert_bounds(&scene, [-2.0, 0.0, -2.0], [2.0, 3.0, 0.0]);
    assert_eq!(scene.summary().area, 6.0);
    assert!(normals(&scene).iter().all(|&normal| normal == DVec3::Y));
    assert_eq!(materials(&scene), ["Stone"; 8]);
}

#[test]
fn visibility_and_user_properties_are_read() {
    let scene = load("a.fbx", LEVEL);
    let (east, west) = (named(&scene, "East"), named(&scene, "West"));
    assert_eq!([east.visible, west.visible], [false, true]);
    assert_eq!(west.properties.len(), 1);
    assert_eq!(west.properties["damage"], surefoot::Value::Int(5));
}

#[test]
fn the_files_own_axes_can_be_kept() {
    let options = Options { keep_axes: true, ..Options::default() };
    assert_bounds(&load_with("a.fbx", LEVEL, &options).unwrap(), [-2.0, 0.0, 0.0], [2.0, 2.0, 3.0]);
}

#[test]
fn an_index_out_of_range_is_an_error() {
    assert_refused(
        "a.fbx",
        LEVEL.replace("a: 2,3", "a: 9,3"),
        ErrorKind::Invalid,
        &["not a usable FBX file"],
    );
}

#[test]
fn a_file_that_is_all_one_comment_is_not_an_empty_level() {
    assert_refused("a.fbx", LEVEL.replace('\n', "\r"), ErrorKind::Invalid, &["no objects"]);
}

#[test]
fn damage_gives_an_error_or_a_sound_scene() {
    damage("a.fbx", LEVEL);
}
