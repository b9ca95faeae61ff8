//! The ways in which cells, text and references are stored.

use std::io::Write;

use base64::Engine;
use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};
use ruzstd::encoding::{CompressionLevel, compress_to_vec};
use surefoot::{IVec2, Part};

use super::*;

pub fn pack(gids: &[u32], compression: &str) -> String {
    let bytes: Vec<_> = gids.iter().flat_map(|gid| gid.to_le_bytes()).collect();
    let mut packed = Vec::new();
    let fast = Compression::fast();
    match compression {
        "zlib" => ZlibEncoder::new(&mut packed, fast).write_all(&bytes).unwrap(),
        "gzip" => GzEncoder::new(&mut packed, fast).write_all(&bytes).unwrap(),
        "zstd" => packed = compress_to_vec(&bytes[..], CompressionLevel::Fastest),
        _ => packed = bytes,
    }
    base64::engine::general_purpose::STANDARD.encode(packed)
}

const GIDS: [u32; 6] = [1, 0, 2, 0, 0x8000_0003, 0];

fn xml_with(data: &str) -> String {
    let tileset = tileset("");
    map(&format!(r#"{tileset}<layer name="Walls" width="3" height="2">{data}</layer>"#))
}

fn json_with(data: &str) -> String {
    format!(
        r#"{{"tilewidth":16,"tileheight":16,"tilesets":[{{"firstgid":1,"tilewidth":16,"tileheight":16}}],
        "layers":[{{"type":"tilelayer","name":"Walls","width":3,"height":2,{data}}}]}}"#
    )
}

#[test]
fn every_encoding_gives_the_same_cells() {
    let mut files = vec![
        xml_with("<data encoding=\"csv\">\r\n1,0,2,\r\n0,2147483651,0\r\n</data>"),
        xml_with(
            r#"<data><tile gid="1"/><tile/><tile gid="2"/><tile gid="0"/><tile gid="2147483651"/><tile/></data>"#,
        ),
        json_with(r#""data":[1,0,2,0,2147483651,0]"#),
        json_with(r#""id":1.0,"data":[1.0,0.0,2.0,0,2.147483651e9,0]"#),
    ];
    for compression in ["", "zlib", "gzip", "zstd"] {
        let text = pack(&GIDS, compression);
        let (start, end) = text.split_at(10);
        files.push(xml_with(&format!(
            "<data encoding=\"base64\" compression=\"{compression}\">\n {start}\n {end}\n</data>"
        )));
        files.push(json_with(&format!(
            r#""encoding":"base64","compression":"{compression}","data":"{text}""#
        )));
    }
    for file in files {
        let world = try_load(file.as_str()).unwrap().world().unwrap();
        let tag = |cell: usize| {
            let (x, y) = ((cell % 3 * 16 + 8) as f32, (cell / 3 * 16 + 8) as f32);
            solid_at(&world, x, y).map_or(0, |target| target.tag)
        };
        assert_eq!(std::array::from_fn(tag), [1, 0, 2, 0, 3, 0], "{file}");
    }
}

#[test]
fn an_infinite_map_has_cells_far_apart_and_at_negative_places() {
    let xml = xml_with(
        r#"<data encoding="csv"><chunk x="-2" y="-1" width="2" height="1">1,0</chunk>
        <chunk x="5000" y="9" width="1" height="2">0,2</chunk></data>"#,
    );
    let json = json_with(
        r#""chunks":[{"x":-2,"y":-1,"width":2,"height":1,"data":[1,0]},
        {"x":5000,"y":9,"width":1,"height":2,"data":[0,2]}]"#,
    );
    for file in [xml, json] {
        let level = try_load(file).unwrap();
        assert_eq!(level.survey()[0].count, 2);
        let world = level.world().unwrap();
        let cell = |x, y| solid_at(&world, x, y).unwrap().part;
        assert_eq!(cell(-24.0, -8.0), Part::Cell(IVec2::new(-2, -1)));
        assert_eq!(cell(80_008.0, 168.0), Part::Cell(IVec2::new(5000, 10)));
    }
}

#[test]
fn an_infinite_map_may_have_a_layer_with_no_chunks() {
    let file = xml_with(r#"<data encoding="base64" compression="zlib"/>"#);
    let level = try_load(file.replace("<map ", r#"<map infinite="1" "#)).unwrap();
    assert_eq!(level.survey()[0].count, 0);
}

#[test]
fn text_loads_the_same_however_it_was_saved() {
    let xml = xml_with(r#"<data encoding="csv">1,0,2,0,3,0</data>"#);
    let json = json_with(r#""data":[1,0,2,0,3,0]"#);
    let doctype = r#"<?xml version="1.0"?><!DOCTYPE map SYSTEM "map.dtd">"#;
    assert_eq!(try_load(format!("{doctype}{xml}")), try_load(xml.as_str()));
    for clean in [xml, json].map(|file| file.replace("Walls", "Walls é")) {
        let expected = try_load(clean.as_str()).unwrap();
        let marked = format!("\u{feff}{clean}");
        let utf16 = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let crlf = format!("\r\n{}\r\n", clean.replace('\n', "\r\n"));
        for saved in [marked.clone().into_bytes(), utf16, crlf.into_bytes()] {
            assert_eq!(try_load(saved).unwrap(), expected);
        }
    }
}

#[test]
fn a_tileset_is_found_beside_the_map_whatever_its_name_and_format() {
    let rock = properties("collides=true");
    let body = format!(
        r#"<tileset firstgid="1" source="..\Décor sets\A.TSJ"/>
        <tileset firstgid="10" source="b.xml"/>{}"#,
        row("Ground", &[1, 2, 10, 11])
    );
    let files = Memory::new()
        .with("maps/LEVEL.TMX", map(&body))
        .with("Décor sets/A.TSJ", tileset(&format!(r#"<tile id="0">{rock}</tile>"#)))
        .with(
            "maps/b.xml",
            r#"{"tilewidth":16,"tileheight":16,"tileproperties":{"1":{"solid":"true"}}}"#,
        );
    let level = load_2d_from(&files, "maps/LEVEL.TMX").unwrap();
    let solid = [[8.0, 8.0], [56.0, 8.0]];
    assert_covers(&level.world().unwrap(), &solid, &[[24.0, 8.0], [40.0, 8.0]]);
}
