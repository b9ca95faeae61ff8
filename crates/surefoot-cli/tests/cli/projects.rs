//! Files with several levels, markers, and slanted grids.

use super::*;

/// "Hall" and "Yard" lie side by side, with "Cellar" under the first. Each has a floor at y = 16
/// whose right half is mud, and a marker above it.
fn project() -> NamedTempFile {
    let level = |name: &str, x: i32, depth: i32| {
        let layer = |name, kind, key: &str, content| json!({"__identifier": name, "__type": kind, "__cWid": 2, "__cHei": 2, "__gridSize": 16, key: content});
        let start = json!([{"__identifier": format!("{name}Start"), "px": [8, 4]}]);
        let layers = [
            layer("Map", "IntGrid", "intGridCsv", json!([0, 0, 1, 2])),
            layer("Things", "Entities", "entityInstances", start),
        ];
        json!({"identifier": name, "worldX": x, "worldY": 0, "worldDepth": depth, "layerInstances": layers})
    };
    let values = json!([{"value": 1, "identifier": "stone"}, {"value": 2, "identifier": "mud"}]);
    let levels = [level("Hall", 0, 0), level("Cellar", 0, -1), level("Yard", 32, 0)];
    temporary(
        json!({"defs": {"layers": [{"intGridValues": values}]}, "levels": levels}).to_string(),
    )
}

#[test]
fn inspect_lists_every_level_unless_flags_choose_some() {
    let file = project();
    let inspect = |flags: &str| run("inspect", path(&file), flags, "");
    let levels = |flags: &str| -> Vec<_> {
        let report = &inspect(&format!("--json {flags}")).lines()[0];
        let levels = report["levels"].as_array().unwrap().iter();
        levels
            .map(|level| format!("{} {}", level["name"].as_str().unwrap(), level["chosen"]))
            .collect()
    };
    assert_eq!(levels(""), ["Hall true", "Cellar false", "Yard true"]);
    assert_eq!(levels("--depth -1"), ["Cellar true"]);
    assert_eq!(levels("--world World --level Yard --level cellar"), ["Cellar true", "Yard true"]);
    assert_eq!(inspect("--json").lines()[0]["layers"][2]["level"], "Cellar");

    let text = inspect("--zone value:mud").stdout;
    let cellar =
        "Level \"Cellar\" at 0,0, depth -1 of \"World\" (not chosen)\n  \"Map\": 2 cells\n";
    for words in [cellar, "1 solid    the only IntGrid layer", "1 zone     the rule value:mud"] {
        assert!(text.contains(words), "{text}");
    }
    inspect("--level Attic").assert_refused(r#""Cellar", "Hall", "Yard""#);
    run("inspect", HILL, "--depth 1", "").assert_refused("single map");
}

#[test]
fn a_trace_starts_at_a_marker() {
    let file = project();
    let lines =
        trace(path(&file), "--box 4,4 --at YardStart --zone value:mud", "0 50\n16 0\n0 10").lines();
    assert_eq!(position(&lines[0]), [40.0, 16.0]);
    assert_eq!(events(&lines), ["enter mud"]);
    trace(path(&file), "--box 4,4 --at CellarStart", "").assert_refused("\"HallStart\"");

    let keep = HILL.replace("hill.tmx", "keep.obj");
    assert_eq!(trace(&keep, "--sphere 0.2 --at Spawn", "0 -5 0").lines()[0]["grounded"], true);
}

#[test]
fn a_hit_on_an_isometric_map_names_the_editors_cell() {
    let map = temporary(
        r#"<map orientation="isometric" height="2" tilewidth="64" tileheight="32">
        <tileset firstgid="1" tilewidth="64" tileheight="32"/>
        <layer name="Walls" width="2" height="2"><data encoding="csv">0,0,7,0</data></layer></map>"#,
    );
    let hit = &trace(path(&map), "--circle 2 --at 32,0 --top-down", "0 50").lines()[0]["hits"][0];
    assert_eq!(
        [&hit["cell"], &hit["tag"], &hit["point"]],
        [&json!([0, 1]), &json!(7), &json!([32, 16])]
    );
}
