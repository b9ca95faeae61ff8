//! Sprites, and pictures as levels.

use super::*;

/// 96 x 48, on white. The black floor is at y = 40, with red in it from x = 64 to 80. A green ledge
/// spans x = 16 to 48 at y = 24, and a yellow square x = 8 to 12 stands on the floor.
const CAVE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/levels/cave.png");

#[test]
fn inspect_gives_a_sprites_size_opaque_pixels_and_colours() {
    let report = &run("inspect", CAVE, "--json", "").lines()[0];
    let found = ["kind", "width", "height", "opaque"].map(|key| report[key].clone());
    assert_eq!(found, [json!("sprite"), json!(96), json!(48), json!(96 * 48)]);
    let red = json!({"colour": "#ff0000", "role": "zone", "zone": "red", "count": 64, "reason": "by default"});
    assert!(report["colours"].as_array().unwrap().contains(&red), "{report}");
    assert!(run("inspect", CAVE, "", "").stdout.contains("empty    #ffffff, the background"));
}

#[test]
fn inspect_cuts_a_sheet() {
    let report = &run("inspect", CAVE, "--json --grid 30,20 --margin 1 --spacing 2", "").lines()[0];
    assert_eq!((&report["width"], report["frames"].as_array().unwrap().len()), (&json!(30), 6));
    run("inspect", CAVE, "--grid 16", "").assert_refused("a width and a height");
    run("inspect", HILL, "--grid 16,16", "").assert_refused("--grid is for pictures");
}

#[test]
fn inspect_succeeds_where_nothing_is_solid_and_trace_does_not() {
    let report = &run("inspect", CAVE, "--json --colour others=empty", "").lines()[0];
    assert!(report["problem"].as_str().unwrap().contains("no colour in the picture is solid"));
    trace(CAVE, "--box 4,4 --at 0,0 --colour others=empty", "").assert_refused("--colour");
}

#[test]
fn a_body_jumps_through_green_lands_on_it_and_falls_into_red() {
    let lines = trace(CAVE, "--box 4,6 --at 30,36", "0 99\n0 -30\n0 99\n42 0\n0 99\n").lines();
    let path: Vec<_> = lines.iter().map(position).collect();
    assert_eq!(path, [[30.0, 40.0], [30.0, 10.0], [30.0, 24.0], [72.0, 24.0], [72.0, 44.0]]);
    assert_eq!(lines[0]["hits"][0]["pixel"][1], 40);
    assert_eq!(events(&lines), ["enter red"]);
}

#[test]
fn flags_choose_what_colours_mean() {
    let fall = |flags: &str| trace(CAVE, &format!("--box 4,6 --at 72,20 {flags}"), "0 99");
    assert_eq!(events(&fall("--colour #f00000=lava").lines()), ["enter lava"]);
    assert_eq!(position(&fall("--color red=solid").lines()[0]), [72.0, 40.0]);
    let missed = fall("--colour f00000=lava --tolerance 4");
    assert_eq!(events(&missed.lines()), ["enter red"]);
    assert_eq!(missed.stderr, "warning: no pixel is #f00000\n");
    fall("--colour lava").assert_refused("COLOUR=MEANING");
    fall("--layer Sky").assert_refused("no layer is called \"Sky\"");
    fall("--tile-pixels").assert_refused("for Tiled maps");
    fall("--level One").assert_refused("--level");
    trace(HILL, "--box 4,6 --at 0,0 --colour red=lava", "").assert_refused("are for pictures");
}

#[test]
fn flags_for_maps_and_3d_files_are_refused_on_a_picture() {
    for (flag, cause) in [
        ("--solid layer:Ground", "use --colour"),
        ("--zone name:red", "use --colour"),
        ("--no-default-rules", "use --colour"),
        ("--level One", "are for LDtk projects"),
        ("--scale 2", "are for 3D files"),
    ] {
        run("inspect", CAVE, flag, "").assert_refused(cause);
        trace(CAVE, &format!("--box 4,6 --at 0,0 {flag}"), "").assert_refused(cause);
    }
}

#[test]
fn inspect_warns_of_a_colour_that_the_picture_lacks() {
    assert_eq!(
        run("inspect", CAVE, "--colour 123456=lava", "").stderr,
        "warning: no pixel is #123456\n"
    );
}

#[test]
fn a_tile_takes_the_shape_of_its_pixels_only_when_asked() {
    let map = temporary(format!(
        r#"<map tilewidth="96" tileheight="48"><tileset firstgid="1" tilewidth="96" tileheight="48">
        <image source="{CAVE}" trans="ffffff"/></tileset>
        <layer name="Collision" width="1" height="1"><data encoding="csv">1</data></layer></map>"#
    ));
    let landing = |flags: &str| {
        position(&trace(path(&map), &format!("--box 4,4 --at 30,-9 {flags}"), "0 99").lines()[0])
    };
    assert_eq!([landing(""), landing("--tile-pixels")], [[30.0, 0.0], [30.0, 24.0]]);
}

#[test]
fn a_broken_picture_is_refused_by_name() {
    let file = tempfile::Builder::new().suffix(".png").tempfile().unwrap();
    std::fs::write(&file, &std::fs::read(CAVE).unwrap()[..60]).unwrap();
    run("inspect", path(&file), "", "").assert_refused(".png: the PNG file is damaged");
}
