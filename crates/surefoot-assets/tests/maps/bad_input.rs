//! Broken, truncated and oversized files.

use surefoot_assets::{ErrorKind, limits, load_2d};

use super::encodings::pack;
use super::*;

#[track_caller]
fn assert_refused(file: impl Into<Vec<u8>>, kind: ErrorKind, words: &str) {
    assert_error(try_load(file).and_then(|level| level.world()), kind, words);
}

fn layer_with(size: u32, encoding: &str, compression: &str, data: &str) -> String {
    let tileset = tileset("");
    map(&format!(
        r#"{tileset}<layer name="Walls" width="{size}" height="{size}"><data encoding="{encoding}" compression="{compression}">{data}</data></layer>"#
    ))
}

fn with_object(object: &str) -> String {
    map(&object_layer("Collision", object))
}

#[test]
fn a_file_cut_short_anywhere_is_refused() {
    for file in [twins::XML, &twins::new_json()] {
        for length in 0..file.len() {
            assert_refused(&file[..length], ErrorKind::Invalid, "map.tmx: ");
        }
    }
}

#[test]
fn no_value_of_any_number_causes_a_panic() {
    let extremes = ["-1", "0", "1e-40", "0.5", "1e9", "4294967295", "1e308", "NaN", "inf", ""];
    let (mut loaded, mut refused) = (0, 0);
    for file in [twins::XML, &twins::new_json()] {
        for (at, _) in file.match_indices(|c: char| c.is_ascii_digit()) {
            for extreme in extremes {
                let changed = format!("{}{extreme}{}", &file[..at], &file[at + 1..]);
                match try_load(changed).and_then(|level| level.world()) {
                    Ok(_) => loaded += 1,
                    Err(error) => refused += usize::from(error.file().is_some()),
                }
            }
        }
    }
    let digits = |file: &str| file.matches(|c: char| c.is_ascii_digit()).count();
    let tried = (digits(twins::XML) + digits(&twins::new_json())) * extremes.len();
    assert!(loaded > 0 && refused > 0);
    assert_eq!(loaded + refused, tried, "every error names a file");
}

#[test]
fn an_error_names_the_place_and_the_cause() {
    let zlib = pack(&[1, 2, 3, 4], "zlib");
    for (file, words) in [
        (
            layer_with(2, "csv", "", "1,2,3"),
            r#"layer "Walls": the data ends after 3 of its 4 cells"#,
        ),
        (layer_with(1, "csv", "", "1,2"), "more than its 1 cells"),
        (layer_with(2, "csv", "", "1,x,3,4"), r#"line 1: <data> holds "x""#),
        (layer_with(2, "hex", "", ""), r#"unknown encoding "hex""#),
        (layer_with(2, "base64", "", "!!!!"), "broken base64"),
        (layer_with(2, "base64", "lzma", &zlib), "cannot unpack the lzma data"),
        (layer_with(2, "base64", "gzip", &zlib), "cannot unpack the gzip data"),
        (layer_with(2, "base64", "zstd", &zlib), "cannot unpack the zstd data"),
        (layer_with(2, "base64", "zlib", &zlib[..8]), r#"layer "Walls""#),
        (map(&row("Walls", &[5])), "tile 5 is in no tileset"),
        (map("").replace("16", "0"), "must be positive"),
        (with_object("\n\n<object x=\"1,5\"/>"), r#"line 3: <object> has x="1,5""#),
        (with_object(r#"<object id="4" x="NaN"/>"#), "object 4: the position NaN"),
        (with_object(r#"<object width="1e30"/>"#), "the size 1e30"),
        (with_object(r#"<object rotation="inf"/>"#), "the rotation is inf"),
        (with_object(r#"<object><polygon points="0,0 1"/></object>"#), r#"the point "1""#),
        (tileset(""), "expected a Tiled <map>, but found <tileset>"),
        (r#"{"tilewidth":8,"tileheight":8}"#.into(), "missing field `layers`"),
        ("return { layers = {} }".into(), "neither XML nor a JSON object"),
    ] {
        assert_refused(file, ErrorKind::Invalid, words);
    }
    assert_refused(*b"<map name=\"\xe9\"/>", ErrorKind::Invalid, "not UTF-8");
}

#[test]
fn a_missing_tileset_or_template_is_named_and_so_is_the_map() {
    let no_tileset = map(r#"<tileset firstgid="1" source="sets/rock.tsx"/>"#);
    assert_refused(&*no_tileset, ErrorKind::Unreadable, "map.tmx)");
    assert_refused(no_tileset, ErrorKind::Unreadable, "rock.tsx: cannot be read");
    let no_template = with_object(r#"<object template="crate.tx"/>"#);
    assert_refused(&*no_template, ErrorKind::Unreadable, "map.tmx)");
    assert_refused(no_template, ErrorKind::Unreadable, "crate.tx: cannot be read");
}

#[test]
fn json_that_is_not_a_tiled_map_is_said_not_to_be() {
    for (file, what) in [
        (r#"{"type":"tileset","tilewidth":8,"tileheight":8}"#, r#"JSON of type "tileset""#),
        (r#"{"name":"cave","layers":[]}"#, "some other kind of JSON"),
    ] {
        assert_refused(file, ErrorKind::Invalid, &format!("not a Tiled map: it is {what}"));
    }
    assert_refused("[1, 2]", ErrorKind::Invalid, "neither XML nor a JSON object");
}

#[test]
fn a_map_that_is_its_own_tileset_is_refused() {
    let xml = map(r#"<tileset firstgid="1" source="map.tmx"/>"#);
    assert_refused(xml, ErrorKind::Invalid, "expected a Tiled <tileset>");
    let json = r#"{"type":"map","tilewidth":8,"tileheight":8,"layers":[],"tilesets":[{"source":"map.tmx"}]}"#;
    assert_refused(json, ErrorKind::Invalid, "expected a Tiled tileset");
}

#[test]
fn a_folder_is_not_a_map() {
    let error = load_2d(env!("CARGO_MANIFEST_DIR")).unwrap_err();
    assert!(error.to_string().contains("not a regular file"), "{error}");
}

#[test]
fn compressed_data_is_not_unpacked_past_the_layers_size() {
    for compression in ["zlib", "gzip", "zstd"] {
        // The end is cut off, so only a reader that stops early gives this message.
        let bomb = pack(&vec![0; 1 << 20], compression);
        let file = layer_with(2, "base64", compression, &bomb[..bomb.len() - 8]);
        assert_refused(file, ErrorKind::Invalid, "more than its 4 cells");
    }
}

#[test]
fn a_layer_that_claims_too_many_cells_is_refused_before_it_is_unpacked() {
    for size in [8193, u32::MAX] {
        let file = layer_with(size, "base64", "zlib", "not even base64");
        assert_refused(file, ErrorKind::TooLarge, "cells");
    }
}

#[test]
fn entities_are_not_expanded() {
    let file = format!(r#"<!DOCTYPE map [<!ENTITY a "aaaa">]>{}"#, map("&a;"));
    assert_refused(file, ErrorKind::Invalid, "DTD");
}

#[test]
fn an_element_with_thousands_of_attributes_is_refused() {
    let attributes: String = (0..60_000).map(|index| format!(" a{index}=''")).collect();
    assert_refused(map(&format!("<group{attributes}/>")), ErrorKind::TooLarge, "attributes");
}

#[test]
fn groups_may_nest_deeply_but_not_without_end() {
    let nested =
        |depth| map(&("<group>".repeat(depth) + "<objectgroup/>" + &"</group>".repeat(depth)));
    assert_eq!(try_load(nested(90)).unwrap().layers[0].groups.len(), 90);
    assert_refused(nested(100_000), ErrorKind::TooLarge, "nesting");
    let json = r#"{"tilewidth":8,"layers":["#.repeat(100_000) + &"]}".repeat(100_000);
    assert_refused(json, ErrorKind::Invalid, "recursion limit");
}

#[test]
fn a_tile_cannot_hand_its_properties_down_until_the_memory_is_full() {
    let heavy = properties(&format!("a={}", "x".repeat(1 << 20)));
    let objects = object_layer("A", &r#"<object gid="1"/>"#.repeat(100_000));
    let file = map(&(tileset(&format!(r#"<tile id="0">{heavy}</tile>"#)) + &objects));
    assert_refused(file, ErrorKind::TooLarge, "shapes and properties");
}

#[test]
fn an_outline_has_a_limit_and_a_scribble_within_it_still_loads() {
    let scribble = |count: usize| {
        let points: String =
            (0..count).map(|i| format!("{},{} ", i * i % 997, i * 389 % 991)).collect();
        with_object(&format!(r#"<object><polygon points="{points}"/></object>"#))
    };
    assert_eq!(try_load(scribble(500)).unwrap().world().unwrap().len(), 1);
    let too_long = scribble(limits::MAX_OUTLINE_POINTS + 1);
    assert_refused(too_long, ErrorKind::TooLarge, "points in one polygon");
}

#[test]
fn names_in_messages_cannot_drive_a_terminal() {
    let file =
        r#"{"tilewidth":8,"tileheight":8,"layers":[{"type":"objectgroup","name":"\u001b[2J"}]}"#;
    assert_refused(file, ErrorKind::NotInLevel, r"\u{1b}[2J");
}

#[test]
fn a_tile_cannot_repeat_a_long_polygon_without_end() {
    let points: String = (0..5000).map(|x| format!("{x},{} ", x % 2)).collect();
    let tile = format!(
        r#"<tile id="0"><objectgroup><object><polygon points="{points}"/></object></objectgroup></tile>"#
    );
    let objects = object_layer("A", &r#"<object gid="1"/>"#.repeat(100));
    assert_refused(map(&(tileset(&tile) + &objects)), ErrorKind::TooLarge, "polygons");
}

#[test]
fn a_file_of_countless_empty_elements_is_refused_before_it_is_parsed() {
    for element in ["<a/>", "{},"] {
        let file = element.repeat(limits::MAX_MAP_ELEMENTS + 1);
        assert_refused(file, ErrorKind::TooLarge, "elements");
    }
}

#[test]
fn a_json_file_of_too_many_small_values_is_refused_before_it_is_read() {
    let zeros = "0,".repeat(surefoot_assets::limits::MAX_JSON_VALUES);
    let file = format!(r#"{{"tilewidth": 1, "tileheight": 1, "layers": [], "x": [{zeros}0]}}"#);
    assert_error(try_load(file), ErrorKind::TooLarge, "JSON values");
}

#[test]
fn a_long_json_file_with_every_kind_of_value_is_read() {
    let padding = " ".repeat(2 * surefoot_assets::limits::MAX_JSON_VALUES);
    let values = r#""x": [null, true, -1, 0.5, "\n", {"\t": 1}]"#;
    let file = format!(r#"{{"tilewidth": 1, "tileheight": 1, "layers": [], {values}{padding}}}"#);
    assert!(try_load(file).is_ok());
}

#[test]
fn a_name_cannot_break_or_reverse_the_line_of_an_error() {
    let layer = "<layer name='a\u{202e}b\u{2028}c'/>";
    assert_error(try_load(map(layer)), ErrorKind::Invalid, r"a\u{202e}b\u{2028}c");
}
