use std::io::{BufRead, BufReader};

use super::*;

const HERO: &str = "--box 12,16 --at 40,64";

#[test]
fn each_move_gives_the_feet_the_hits_and_the_events() {
    let lines = trace(HILL, HERO, "0 10\n0,100\n128 0\n").lines();
    let expected = json!({"position": [40, 74], "grounded": false, "hits": [], "events": []});
    assert_eq!(lines[0], expected);

    assert_eq!(lines[1]["position"], json!([40, 128]));
    assert_eq!(lines[1]["grounded"], true);
    let floor = &lines[1]["hits"][0];
    assert_eq!(floor["normal"], json!([0, -1]));
    assert_eq!((&floor["cell"], &floor["tag"]), (&json!([2, 8]), &json!(1)));

    assert_eq!(lines[2]["position"], json!([138, 128]));
    assert_eq!(lines[2]["hits"][0]["normal"], json!([-1, 0]));
    assert_eq!(events(&lines), ["enter checkpoint", "exit checkpoint"]);
    let [enter, exit] = [0, 1].map(|i| lines[2]["events"][i]["fraction"].as_f64().unwrap());
    assert!(0.0 < enter && enter < exit && exit < 1.0);
}

#[test]
fn every_body_is_placed_by_its_feet() {
    for body in ["--box 12,16", "--circle 5", "--capsule 5,20"] {
        let lines = trace(HILL, &format!("{body} --at 40,64"), "0 0\n0 100").lines();
        assert_eq!(position(&lines[0]), [40.0, 64.0], "{body}");
        assert!((position(&lines[1])[1] - 128.0).abs() < 0.03, "{body}");
    }
}

#[test]
fn negative_numbers_are_not_taken_for_flags() {
    let lines = trace(HILL, "--box 2,2 --at -50.5,-7", "-1,-2\n-.5 +1e1").lines();
    assert_eq!(position(&lines[1]), [-52.0, 1.0]);
}

#[test]
fn a_body_that_starts_in_a_zone_enters_it_on_the_first_move() {
    let lines = trace(HILL, "--box 4,4 --at 88,128", "0 0").lines();
    assert_eq!(events(&lines), ["enter checkpoint"]);
}

#[test]
fn step_snap_and_slope_reach_the_mover() {
    let last = |flags: &str, moves: &str| {
        let lines = trace(HILL, &format!("--box 12,16 {flags}"), moves).lines();
        position(lines.last().unwrap())
    };
    let walk = "0 1\n".to_owned() + &"2 0\n".repeat(15);
    assert_eq!(last("--at 130,128 --step 0", &walk), [138.0, 128.0]);
    assert_eq!(last("--at 130,128 --step 40", &walk), [160.0, 96.0]);
    assert_eq!(last("--at 170,96 --snap 0", &walk), [200.0, 96.0]);
    assert_eq!(last("--at 170,96 --snap 40", &walk), [200.0, 128.0]);
    assert!(last("--at 260,128 --step 0 --slope 50", &walk)[1] < 120.0);
    assert!(last("--at 260,128 --step 0 --slope 30", &walk)[1] > 127.9);
}

#[test]
fn a_top_down_body_has_no_ground() {
    let lines = trace(HILL, &format!("{HERO} --top-down"), "0 100").lines();
    assert_eq!(lines[0]["position"], json!([40, 128]));
    assert_eq!(lines[0]["grounded"], false);
}

#[test]
fn a_moves_file_reads_the_same_however_it_was_saved() {
    let expected = trace(HILL, HERO, "0 100\n5 0\n").lines();
    let windows = "\u{feff}0 100\r\n5 0\r\n";
    for saved in [
        windows.as_bytes().to_vec(),
        b"0 100\r,\r5 0\r".to_vec(),
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        b"# fall, \xe9\n\n  0,\t100, \n\n5.0\t-0 # walk".to_vec(),
    ] {
        let file = temporary(saved);
        let mut from_file = command("trace", HILL, &format!("{HERO} --moves"));
        let output = from_file.arg(path(&file)).output().unwrap();
        let lines = serde_json::Deserializer::from_slice(&output.stdout).into_iter();
        assert_eq!(lines.collect::<Result<Vec<Value>, _>>().unwrap(), expected);
    }
}

#[test]
fn a_bad_move_is_refused_by_its_line_after_the_moves_before_it() {
    for (line, words) in [
        ("1 two", "\"two\" is not a number"),
        ("1", "expected 2 numbers"),
        ("1,5 2,5", "but found 4"),
        ("1,,2", "missing"),
        ("#DIV/0!,2", "not a number"),
        ("1;2", "commas or spaces"),
        ("NaN 0", "not a finite number"),
        ("1e39 0", "not a finite number"),
        ("1e20 0", "displacement"),
        (&"1".repeat(5000), "longer than"),
    ] {
        let outcome = trace(HILL, HERO, format!("0 1\r\n\n{line}\n0 1\n"));
        outcome.assert_refused("standard input: line 3: ");
        outcome.assert_refused(words);
        assert_eq!(outcome.stdout.lines().count(), 1);
    }
}

#[test]
fn bad_flags_are_refused_before_any_move() {
    for (flags, words) in [
        ("--at 1,2", "--box"),
        ("--box 1,2 --circle 3 --at 1,2", "cannot be used with"),
        ("--box 1,2,3 --at 1,2", "--box: expected 2 numbers"),
        ("--box -1,2 --at 1,2", "--box"),
        ("--circle -1 --at 1,2", "--circle"),
        ("--capsule 5,4 --at 1,2", "capsule"),
        ("--box 1,2 --at 1,2,3", "--at: expected 2 numbers"),
        ("--box 1,2 --at 1,inf", "finite"),
        ("--box 1,2 --at 1,2 --step -1", "negative"),
        ("--box 1,2 --at 1,2 --slope 91", "--slope"),
        ("--box 1,2 --at 1,2 --slope 90", "--slope: "),
        ("--box 1,2 --at 1,2 --step 1e20", "--step"),
        ("--box 1,2 --at 1,2 --snap 1e20", "--snap"),
        ("--box 0,0 --at 1,2", "--box: "),
        ("--box 4,0 --at 1,2", "--box: "),
        ("--circle 0 --at 1,2", "--circle"),
        ("--capsule 0,4 --at 1,2", "--capsule: "),
    ] {
        trace(HILL, flags, "").assert_refused(words);
    }
    let no_moves = run("trace", HILL, &format!("{HERO} --moves nowhere.txt"), "");
    no_moves.assert_refused("nowhere.txt: cannot be read");
}

#[test]
fn each_move_is_answered_at_once_and_a_closed_pipe_ends_the_run_quietly() {
    let mut trace = command("trace", HILL, &format!("{HERO} --moves -"));
    let mut child = trace.stdin(Stdio::piped()).spawn().unwrap();
    let mut moves = child.stdin.take().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap());
    // What follows the move is no move yet, so it must not hold the answer back.
    moves.write_all(b"0 100\r\n# next\r\n0 ").unwrap();
    let mut line = String::new();
    answers.read_line(&mut line).unwrap();
    assert!(line.starts_with(r#"{"position":[40,128],"grounded":true"#));

    drop(answers);
    moves.write_all(b"0\n").unwrap();
    // This ends when the program does.
    while moves.write_all(b"0 1\n").is_ok() {}
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn a_start_inside_a_solid_is_told_of() {
    let outcome = run("trace", HILL, "--box 12,16 --at 40,131 --moves -", "0 0\n0 0\n");
    let lines = outcome.lines();
    assert_eq!([&lines[0]["recovery"], &lines[1]["recovery"]], [&json!([0, -3]), &json!(null)]);
    assert!(outcome.stderr.contains("inside a solid, and was moved out by 0,-3"));
}

#[test]
fn a_comment_with_no_space_is_explained() {
    run("trace", HILL, "--box 12,16 --at Spawn --moves -", "#jump\n")
        .assert_refused("a space after it");
}
