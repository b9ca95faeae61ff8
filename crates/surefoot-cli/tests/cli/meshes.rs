//! `inspect` and `trace` on 3D levels.

use super::*;

/// The demo's level. Five steps rise from x = 3 to a gallery at y = 1. A wall at x = 16 is solid up
/// to z = 4 and only drawn beyond, and the level ends at x = 20.
const KEEP: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/levels/keep.obj");

fn file(extension: &str, text: &str) -> NamedTempFile {
    let file = NamedTempFile::with_suffix(extension).unwrap();
    std::fs::write(&file, text).unwrap();
    file
}

#[track_caller]
fn assert_ends_at(outcome: &Outcome, expected: [f64; 3]) {
    let last = outcome.lines().pop().unwrap();
    let miss = |axis: usize| (last["position"][axis].as_f64().unwrap() - expected[axis]).abs();
    assert!((0..3).all(|axis| miss(axis) < 0.01), "{last}");
}

#[test]
fn inspect_measures_all_that_is_drawn_and_says_what_is_solid_and_why() {
    let report = &run("inspect", KEEP, "--json --ignore name:Ramp", "").lines()[0];
    assert_eq!((&report["kind"], &report["triangles"]), (&json!("mesh"), &json!(46)));
    assert_eq!(report["max"], json!([20.0, 4.0, 6.0]));
    let roles = report["roles"].as_array().unwrap().iter();
    let roles: Vec<_> = roles.map(|r| json!([r["role"], r["reason"], r["count"]])).collect();
    let expected = json!([
        ["solid", "suffix -col", 5],
        ["zone", "suffix -trigger", 1],
        ["ignored", "no marking", 3],
        ["ignored", "the rule name:Ramp", 1],
    ]);
    assert_eq!(json!(roles), expected);
    assert!(run("inspect", KEEP, "", "").stdout.contains("6 solid    suffix -col"));
}

#[test]
fn inspect_succeeds_where_nothing_is_solid_but_trace_does_not() {
    let report = &run("inspect", KEEP, "--json --no-default-rules", "").lines()[0];
    assert!(report["problem"].as_str().unwrap().contains("--solid"));
    trace(KEEP, "--sphere 1 --at 0,0,0 --no-default-rules", "").assert_refused("--solid");
}

#[test]
fn scale_and_axes_are_flags_for_3d_files_only() {
    let x = file(".X", "xof 0303txt 0032\nMesh {3; 0;1;2;, 0;1;4;, 2;1;2;; 1; 3;0,1,2;;}");
    let report = |flags| run("inspect", path(&x), flags, "").lines().remove(0);
    assert_eq!(report("--json")["max"], json!([2.0, 1.0, -2.0]));
    let own = report("--json --keep-axes --scale 0.5");
    assert_eq!((&own["max"], &own["area"]), (&json!([1.0, 0.5, 2.0]), &json!(0.5)));
    run("inspect", path(&x), "--scale -1", "").assert_refused("scale");
    run("inspect", HILL, "--scale 2", "").assert_refused("for 3D files");
}

#[test]
fn a_hit_names_its_triangle_node_and_material() {
    let line = &trace(KEEP, "--sphere 0.25 --at 1,1,5", "0 -5 0").lines()[0];
    let hit = &line["hits"][0];
    let found = json!([line["grounded"], hit["triangle"], hit["name"], hit["material"]]);
    assert_eq!(found, json!([true, 0, "Floor-col", "Flagstone"]));
}

#[test]
fn a_box_and_a_capsule_climb_the_stairs_unless_stepping_is_off() {
    let walk = "0.1, -0.05, 0\n".repeat(55);
    for body in ["--box 0.6,1.8,0.6", "--capsule 0.3,1.8"] {
        let outcome = trace(KEEP, &format!("{body} --at 1,0,2"), &walk);
        let last = outcome.lines().pop().unwrap();
        assert!(position(&last)[0] > 5.5 && (position(&last)[1] - 1.0).abs() < 0.01, "{last}");
    }
    let outcome = trace(KEEP, "--box 0.6,1.8,0.6 --at 1,0,2 --step 0", &walk);
    assert_ends_at(&outcome, [2.7, 0.0, 2.0]);
}

#[test]
fn filters_and_a_second_file_choose_the_collision_mesh() {
    let walk = |flags: &str| trace(KEEP, &format!("--box 1,1,1 --at 14,0,5 {flags}"), "9 0 0");
    assert_ends_at(&walk(""), [19.5, 0.0, 5.0]);
    assert_eq!(events(&walk("").lines()), ["enter Treasure-trigger", "exit Treasure-trigger"]);
    assert_ends_at(&walk("--solid name:False*"), [15.5, 0.0, 5.0]);
    assert_ends_at(&walk("--ignore material:brick"), [23.0, 0.0, 5.0]);
    let second = file(".obj", "v 17 -9 0\nv 17 9 0\nv 17 0 20\nf 1 2 3\n");
    assert_ends_at(&walk(&format!("--collision {}", path(&second))), [16.5, 0.0, 5.0]);
    assert!(walk("--ignore material:Glass").stderr.contains("picks nothing"));
}

#[test]
fn two_numbers_are_not_enough_in_3d() {
    trace(KEEP, "--box 1,1 --at 1,1,1", "").assert_refused("--box: expected 3");
    trace(KEEP, "--box 1,1,1 --at 1,1", "").assert_refused("--at: expected 3");
    trace(KEEP, "--box 1,1,1 --at 1,1,1", "0 1").assert_refused("line 1: expected 3");
}

#[test]
fn a_3d_format_that_is_not_read_is_refused_with_those_that_are() {
    let file = tempfile::Builder::new().suffix(".STL").tempfile().unwrap();
    run("inspect", file.path().to_str().unwrap(), "", "").assert_refused("Export it as .gltf");
}
