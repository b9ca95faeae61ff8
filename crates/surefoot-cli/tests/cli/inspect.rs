use super::*;

#[test]
fn json_gives_each_layers_count_and_the_reason_for_each_role() {
    let report = &run("inspect", HILL, "--json", "").lines()[0];
    assert_eq!(report["kind"], "map");
    assert_eq!(report["problem"], Value::Null);
    let ground = json!({"name": "Ground", "level": null, "count": 89, "unit": "cell", "roles": [
        {"role": "solid", "count": 80, "reason": "property collides"},
        {"role": "solid", "count": 6, "reason": "the tile's collision shapes"},
        {"role": "one-way", "count": 3, "reason": "property oneway"},
    ]});
    assert_eq!(report["layers"][0], ground);
    assert_eq!(report["layers"][1]["count"], 6);
    let spawn = json!({"name": "Spawn", "class": "", "layer": "Things", "position": [40, 64]});
    assert_eq!(report["markers"][0], spawn);
}

#[test]
fn a_spawn_point_is_called_a_marker() {
    let text = run("inspect", HILL, "", "").stdout;
    assert!(text.contains("2 marker   it is a point") && !text.contains("ignored"), "{text}");
    let report = &run("inspect", HILL, "--json", "").lines()[0];
    assert_eq!(report["layers"][1]["roles"][1]["role"], "marker");
}

#[test]
fn rule_flags_change_roles_and_a_flag_that_picks_nothing_gets_a_warning() {
    let flags = "--zone class:plank --ignore name:gem --solid layer:Gruond";
    let outcome = run("inspect", HILL, flags, "");
    assert_eq!(outcome.status, Some(0));
    assert!(outcome.stdout.contains("3 zone     the rule class:plank"));
    assert!(outcome.stdout.contains("1 ignored  the rule name:gem"));
    assert!(outcome.stderr.starts_with("warning: layer:Gruond"));
    run("inspect", HILL, "--solid Ground", "").assert_refused("layer:NAME");
}

#[test]
fn a_map_with_nothing_solid_is_inspected_but_not_traced() {
    let outcome = run("inspect", HILL, "--no-default-rules", "");
    assert_eq!(outcome.status, Some(0));
    assert!(outcome.stdout.contains("nothing in the level is solid"));
    trace(HILL, "--no-default-rules --box 1,1 --at 0,0", "").assert_refused("--solid layer:NAME");
}

#[test]
fn a_missing_or_broken_file_is_named() {
    run("inspect", "no such.tmx", "", "").assert_refused("no such.tmx: cannot be read");
    let cut = temporary(&std::fs::read(HILL).unwrap()[..900]);
    let outcome = run("inspect", path(&cut), "--json", "");
    outcome.assert_refused(&format!("{}: broken XML", path(&cut)));
    assert_eq!(outcome.stdout, "");
}

#[test]
fn names_stay_text() {
    let name = "\u{1b}[2J\u{9b}1m\n\"é\u{202e}\u{2028}";
    let layer = json!({"type": "objectgroup", "name": name, "objects": [{"name": name}]});
    let map = temporary(json!({"tilewidth": 8, "tileheight": 8, "layers": [layer]}).to_string());
    let [text, json] = ["", "--json"].map(|flags| run("inspect", path(&map), flags, ""));
    assert_eq!(json.lines()[0]["layers"][0]["name"], name);
    for output in [text.stdout, json.stdout] {
        assert!(
            output.contains('é') && !output.contains(['\u{1b}', '\u{9b}', '\u{202e}', '\u{2028}'])
        );
    }
}
