//! Other people's files, against values from independent readers.

use std::path::PathBuf;

use surefoot_assets::scene::Scene;

use crate::support::assert_sound;

#[test]
#[ignore = "needs the corpus: set SUREFOOT_CORPUS"]
fn every_mesh_matches_its_expected_row() {
    let corpus =
        PathBuf::from(std::env::var_os("SUREFOOT_CORPUS").expect("SUREFOOT_CORPUS is set"));
    let table = std::fs::read_to_string(corpus.join("meshes/expected.tsv")).unwrap();
    let rows: Vec<Vec<&str>> =
        table.lines().skip(1).map(|line| line.split('\t').collect()).collect();
    assert!(!rows.is_empty());

    let mismatch = |row: &Vec<&str>| match Scene::load(corpus.join(row[0])) {
        Ok(scene) if matches(&scene, row) => None,
        Ok(scene) => Some(format!("{:?}\n  gave {:?}", &row[..9], scene.summary())),
        Err(error) => Some(error.to_string()),
    };
    let mismatches: Vec<String> = rows.iter().filter_map(mismatch).collect();
    assert!(mismatches.is_empty(), "{}", mismatches.join("\n"));
}

/// The columns are the path, triangles, three minima, three maxima and area.
fn matches(scene: &Scene, row: &[&str]) -> bool {
    const TOLERANCE: f64 = 1e-4;

    assert_sound(scene);
    let summary = scene.summary();
    let number = |column: usize| row[column].parse::<f64>().unwrap();
    let point =
        |first: usize| glam::DVec3::new(number(first), number(first + 1), number(first + 2));
    let bounds_match = match summary.bounds {
        Some((min, max)) => {
            let slack = TOLERANCE * (point(5) - point(2)).max_element();
            min.abs_diff_eq(point(2), slack) && max.abs_diff_eq(point(5), slack)
        }
        None => row[2] == "-",
    };
    summary.triangles as f64 == number(1)
        && bounds_match
        && (summary.area - number(8)).abs() <= TOLERANCE * number(8)
}
