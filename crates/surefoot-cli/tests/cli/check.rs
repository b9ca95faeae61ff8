//! `surefoot check`.

use std::io::{Write, pipe};

use serde_json::Value;
use tempfile::NamedTempFile;

use crate::{HILL, command, path, run, trace};

const BODY: &str = "--capsule 0.4,1.8 --at 2,0,2";

/// A room of 10 x 3 x 10 whose floor stops at `floor_end` along x.
fn room(floor_end: f32) -> NamedTempFile {
    let mut file = tempfile::Builder::new().suffix(".obj").tempfile().unwrap();
    for (x, y) in [(10.0, 0), (10.0, 3), (floor_end, 0)] {
        writeln!(file, "v 0 {y} 0\nv {x} {y} 0\nv {x} {y} 10\nv 0 {y} 10").unwrap();
    }
    writeln!(file, "f 1 2 6 5\nf 2 3 7 6\nf 3 4 8 7\nf 4 1 5 8\nf 5 6 7 8\nf 9 10 11 12").unwrap();
    file
}

/// The last line of a trace of the one leak, in which nothing is hit.
#[track_caller]
fn replay_leak(level: &str, body: &str) -> Value {
    let checked = run("check", level, &format!("{body} --json"), "");
    assert_eq!((checked.status, checked.stderr.as_str()), (Some(1), ""));
    let report: Value = serde_json::from_str(&checked.stdout).unwrap();
    let [leak] = &report["leaks"].as_array().unwrap()[..] else { panic!("{report}") };
    let moves = leak["moves"].as_array().unwrap().iter();
    let moves: Vec<_> = moves.map(|delta| delta.to_string().replace(['[', ']'], "")).collect();
    let mut lines = trace(level, &format!("{body} --step 0 --snap 0"), moves.join("\n")).lines();
    assert!(lines.iter().all(|line| line["hits"].as_array().unwrap().is_empty()));
    lines.pop().unwrap()
}

#[test]
fn a_gap_narrower_than_the_body_passes() {
    let checked = run("check", path(&room(9.3)), &format!("{BODY} --json"), "");
    assert_eq!((checked.status, checked.stdout.as_str()), (Some(0), "{\"leaks\":[]}\n"));
}

#[test]
fn the_moves_of_a_leak_take_a_traced_body_out() {
    assert!(replay_leak(path(&room(9.0)), BODY)["position"][1].as_f64().unwrap() < -1.8);
    replay_leak(HILL, "--box 12,16 --at Spawn");
}

#[test]
fn a_leak_fails_even_if_nobody_reads_the_report() {
    let (level, closed) = (room(9.0), pipe().unwrap().1);
    let status = command("check", path(&level), BODY).stdout(closed).status().unwrap();
    assert_eq!(status.code(), Some(1));
}

#[test]
fn a_start_inside_a_solid_is_refused() {
    run("check", HILL, "--box 12,16 --at 40,140", "").assert_refused("starts inside a solid");
}
