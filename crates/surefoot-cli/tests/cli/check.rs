//! `surefoot check`.

use std::io::{Write, pipe};

use serde_json::{Value, json};
use tempfile::NamedTempFile;

use crate::{HILL, command, path, position, run, trace};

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

/// The JSON of a check that ends with `status`.
#[track_caller]
fn report(level: &str, flags: &str, status: i32) -> Value {
    let checked = run("check", level, &format!("{flags} --json"), "");
    assert_eq!((checked.status, checked.stderr.as_str()), (Some(status), ""));
    serde_json::from_str(&checked.stdout).unwrap()
}

#[track_caller]
fn only(list: &Value) -> &Value {
    let [only] = &list.as_array().unwrap()[..] else { panic!("{list}") };
    only
}

fn replay(level: &str, flags: &str, finding: &Value) -> Vec<Value> {
    let moves = finding["moves"].as_array().unwrap().iter();
    let moves: Vec<_> = moves.map(|delta| delta.to_string().replace(['[', ']'], "")).collect();
    trace(level, flags, moves.join("\n")).lines()
}

/// The last line of a trace of the one leak, in which nothing is hit.
#[track_caller]
fn replay_leak(level: &str, body: &str) -> Value {
    let report = report(level, body, 1);
    let mut lines = replay(level, &format!("{body} --step 0 --snap 0"), only(&report["leaks"]));
    assert!(lines.iter().all(|line| line["hits"].as_array().unwrap().is_empty()));
    lines.pop().unwrap()
}

/// An OBJ file of squares, each with a name and its lowest and highest corners.
fn squares(squares: &[(&str, [i32; 3], [i32; 3])]) -> NamedTempFile {
    let mut file = tempfile::Builder::new().suffix(".obj").tempfile().unwrap();
    for &(name, [x0, y0, z0], [x1, y1, z1]) in squares {
        writeln!(file, "o {name}\nv {x0} {y0} {z0}\nv {x0} {y0} {z1}").unwrap();
        writeln!(file, "v {x1} {y1} {z1}\nv {x1} {y1} {z0}\nf -4 -3 -2 -1").unwrap();
    }
    file
}

#[test]
fn a_gap_narrower_than_the_body_passes() {
    assert_eq!(report(path(&room(9.3)), BODY, 0)["leaks"], json!([]));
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
fn a_start_inside_a_solid_is_refused_with_one_that_works() {
    let refused = run("check", HILL, "--box 12,16 --at 40,132", "");
    refused.assert_refused("starts inside a solid");
    let start = &refused.stderr[refused.stderr.find("--at").unwrap()..];
    report(HILL, &format!("--box 12,16 {start}"), 1);

    // The way down is shorter, but leaves the room.
    let sunk = run("check", path(&room(10.0)), "--capsule 0.4,1.8 --at 2,-1,2", "");
    sunk.assert_refused("--at 2,0.01,2");
    // Above a wall is the roof, and behind it is outside.
    for x in ["0.3", "-0.1"] {
        let in_wall = run("check", path(&room(10.0)), &format!("--box 1,2,1 --at {x},0,5"), "");
        in_wall.assert_refused("--at 0.51,0,5");
    }
}

#[test]
fn a_sealed_level_says_how_much_of_it_the_body_reached() {
    let room = room(10.0);
    for gait in ["", "--walk"] {
        let flags = format!("--box 1,2,1 --at 5,0,5 {gait}");
        let reached = &report(path(&room), &flags, 0)["reached"];
        for (corner, wall) in [("min", 0.0), ("max", 10.0)] {
            let at = [0, 2].map(|axis| reached[corner][axis].as_f64().unwrap());
            assert!(at.iter().all(|at| (at - wall).abs() < 0.5), "{reached}");
        }
        let text = run("check", path(&room), &flags, "").stdout;
        assert!(text.contains("in a level that runs from 0,0,0 to 10,3,10"), "{text}");
    }
}

#[test]
fn a_start_outside_the_level_is_bad_usage_and_not_a_leak() {
    let (room, floor) = (room(10.0), squares(&[("Floor", [0, 0, 0], [9, 0, 9])]));
    for start in ["12,0,2", "2,-5,2", "2,20,2", "12,20,2 --walk", "2,-5,2 --jump 1,2"] {
        run("check", path(&room), &format!("--capsule 0.4,1.8 --at {start}"), "")
            .assert_refused("outside the level, whose solids run from 0,0,0 to 10,3,10");
    }
    run("check", HILL, "--box 12,16 --at -100,64", "").assert_refused("outside the level");
    run("view", HILL, "--at -100,64 --leaks -o -", "").assert_refused("outside the level");
    // Open ground does leak, and a body on foot may be dropped onto it.
    for start in ["2,0.5,2", "2,20,2 --walk"] {
        report(path(&floor), &format!("--capsule 0.4,1.8 --at {start}"), 1);
    }
}

#[test]
fn a_level_with_nothing_solid_is_refused_with_what_to_do() {
    let level = squares(&[("Floor-noimp", [0, 0, 0], [9, 0, 9])]);
    run("check", path(&level), BODY, "")
        .assert_refused("nothing in the level is solid. End a mesh");
}

#[test]
fn on_foot_open_sky_is_no_leak_until_the_walls_can_be_jumped() {
    let hero = "--box 12,16 --at Spawn";
    let sound = json!({"leaks": [], "pits": [], "unreached_zones": []});
    let mut findings = report(HILL, &format!("{hero} --jump 40,60 --strict"), 0);
    findings.as_object_mut().unwrap().remove("reached");
    assert_eq!(findings, sound);

    let leaks = &report(HILL, &format!("{hero} --jump 140,60"), 1)["leaks"];
    assert_eq!(leaks.as_array().unwrap().len(), 2);
    for leak in leaks.as_array().unwrap() {
        assert!(position(replay(HILL, hero, leak).last().unwrap())[1] > 144.0 + 16.0);
    }
}

#[test]
fn pits_and_unreached_zones_are_listed_and_fail_only_a_strict_check() {
    let hero = "--box 12,16 --at Lookout --step 2";
    let found = report(HILL, &format!("{hero} --walk --slope 30"), 0);
    assert_eq!(found["pits"][0]["zones"], json!(["door"]));
    assert_eq!(found["pits"][1]["zones"], json!(["puddle"]));
    let end = replay(HILL, &format!("{hero} --slope 30"), &found["pits"][1]).pop().unwrap();
    assert_eq!(end["position"], found["pits"][1]["position"]);

    let strict = run("check", HILL, &format!("{hero} --walk --slope 30 --strict"), "");
    assert_eq!(strict.status, Some(1));
    for words in ["2 pits", "2 unreached zones", "\"checkpoint\"", "\"gem\""] {
        assert!(strict.stdout.contains(words), "{}", strict.stdout);
    }
}

#[test]
fn a_bad_jump_is_refused() {
    for (jump, words) in [("40", "a height and a distance"), ("-4,4", "negative"), ("4,0", "both")]
    {
        run("check", HILL, &format!("--box 12,16 --at Spawn --jump {jump}"), "")
            .assert_refused(words);
    }
}

#[test]
fn the_false_wall_of_the_keep_is_its_one_secret_passage() {
    let keep = concat!(env!("CARGO_MANIFEST_DIR"), "/levels/keep.obj");
    for (flags, status) in [("", 1), ("--walk", 0), ("--jump 1,3 --strict", 1)] {
        let found = report(keep, &format!("--capsule 0.4,1.8 --at Spawn {flags}"), status);
        assert_eq!(only(&found["secret_passages"])["name"], "FalseWall");
        assert_eq!(found["invisible_walls"], json!([]));
    }
    report(keep, "--capsule 0.4,1.8 --at Spawn --walk --strict --ignore name:FalseWall", 0);
}

#[test]
fn a_second_file_or_a_collision_only_node_can_be_an_invisible_wall() {
    let (floor, wall) = (([0, 0, 0], [9, 0, 9]), ([5, 0, 0], [5, 3, 9]));
    let drawn = squares(&[("Floor", floor.0, floor.1)]);
    let solid = squares(&[("Floor", floor.0, floor.1), ("Pane", wall.0, wall.1)]);
    let found = report(path(&drawn), &format!("{BODY} --collision {}", path(&solid)), 1);
    assert_eq!(only(&found["invisible_walls"])["name"], "Pane");
    let found = report(path(&solid), &format!("{BODY} --collision {}", path(&drawn)), 1);
    assert_eq!(only(&found["secret_passages"])["name"], "Pane");

    let marked = squares(&[("Floor-col", floor.0, floor.1), ("Pane-colonly", wall.0, wall.1)]);
    let found = report(path(&marked), BODY, 1);
    assert_eq!(only(&found["invisible_walls"])["name"], "Pane-colonly");
    assert_eq!(found["secret_passages"], json!([]));
}
