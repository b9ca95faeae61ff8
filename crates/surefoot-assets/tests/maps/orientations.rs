//! Isometric, staggered, hexagonal and oblique maps.

use surefoot::{Collider2, IVec2, Mover2, Part};
use surefoot_assets::ErrorKind;

use super::*;

fn try_map(attributes: &str, body: &str) -> Result<Level2> {
    try_load(format!(r#"<map {attributes} width="3" height="3">{body}</map>"#))
}

const ISOMETRIC: &str = r#"orientation="isometric" tilewidth="64" tileheight="32""#;

/// Three rows of three cells, with the tiles 1 to 9.
fn nine_walls() -> String {
    let data = r#"<data encoding="csv">1,2,3,4,5,6,7,8,9</data>"#;
    tileset("") + &format!(r#"<layer name="Walls" width="3" height="3">{data}</layer>"#)
}

#[test]
fn cells_lie_where_tiled_draws_them_without_gaps_and_hits_name_them() {
    let staggered = |axis, index| {
        format!(
            r#"orientation="staggered" tilewidth="64" tileheight="32" staggeraxis="{axis}" staggerindex="{index}""#
        )
    };
    let hexagonal = |axis, index| {
        format!(
            r#"orientation="hexagonal" tilewidth="32" tileheight="28" hexsidelength="16" staggeraxis="{axis}" staggerindex="{index}""#
        )
    };
    let oblique = |x, y| {
        format!(r#"orientation="oblique" tilewidth="32" tileheight="32" skewx="{x}" skewy="{y}""#)
    };
    // The middles of the cells (0, 0), (1, 0), (0, 1) and (2, 2), and the area of a cell.
    for (attributes, middles, area) in [
        (ISOMETRIC.to_owned(), [[96, 16], [128, 32], [64, 32], [96, 80]], 1024),
        (staggered("y", "odd"), [[32, 16], [96, 16], [64, 32], [160, 48]], 1024),
        (staggered("y", "even"), [[64, 16], [128, 16], [32, 32], [192, 48]], 1024),
        (staggered("x", "odd"), [[32, 16], [64, 32], [32, 48], [96, 80]], 1024),
        (hexagonal("y", "odd"), [[16, 14], [48, 14], [32, 36], [80, 58]], 32 * 22),
        (hexagonal("x", "even"), [[16, 28], [40, 14], [16, 56], [64, 84]], 24 * 28),
        (oblique(16, 8), [[24, 20], [56, 28], [40, 52], [120, 100]], 1024 - 16 * 8),
        (oblique(-6, 0), [[13, 16], [45, 16], [7, 48], [65, 80]], 1024),
    ] {
        let level = try_map(&attributes, &nine_walls()).unwrap();
        let world = level.world().unwrap();
        for ([x, y], cell) in middles.into_iter().zip([[0, 0], [1, 0], [0, 1], [2, 2]]) {
            // A cell is symmetric about its middle.
            let [right, left] = [1.0, -1.0].map(|side| {
                let ray = (1..200).map(|n| Vec2::new(0.31, 0.17) * side * n as f32);
                let hits = ray.map(|to| solid_at(&world, x as f32 + to.x, y as f32 + to.y));
                let cells = hits.map(|hit| level.cell(hit?));
                cells.take_while(|found| *found == Some(cell.into())).count()
            });
            assert!(right > 20 && right == left, "{attributes}: {cell:?}");
        }
        let (mut areas, mut found) = ([0; 9], Vec::new());
        for pixel in 0..300 * 150 {
            let point = [(pixel % 300) as f32 - 29.69, (pixel / 300) as f32 - 9.57];
            world.at_point(point, Filter::SOLIDS, &mut found).unwrap();
            assert!(found.len() <= 1, "{attributes}: {point:?}");
            if let Some(hit) = found.pop() {
                let cell = IVec2::new((hit.tag as i32 - 1) % 3, (hit.tag as i32 - 1) / 3);
                assert_eq!(level.cell(hit), Some(cell));
                assert!(!attributes.contains("stagger") || hit.part == Part::Cell(cell));
                areas[hit.tag as usize - 1] += 1;
            }
        }
        assert_eq!(areas, [area; 9], "{attributes}");
    }
}

#[test]
fn a_body_slides_along_a_row_of_diamonds_without_a_snag() {
    let body = tileset("") + &row("Walls", &[1; 20]);
    for shape in [Collider2::rect(10.0, 6.0), Collider2::circle(5.0)] {
        let mut world = try_map(ISOMETRIC, &body).unwrap().world().unwrap();
        let hero = world.insert(shape.at([110.0, -10.0])).unwrap();
        let mut x =
            world.move_and_slide(hero, [0.0, 20.0], &Mover2::top_down()).unwrap().position.x;
        for _ in 0..300 {
            // Along the row, whose direction is (2, 1), this is (1.6, 0.8).
            let moved = world.move_and_slide(hero, [0.0, 4.0], &Mover2::top_down()).unwrap();
            assert!((moved.position.x - x - 1.6).abs() < 0.05, "at {x}");
            x = moved.position.x;
        }
    }
}

fn object_extent(attributes: &str, object: &str) -> [f32; 4] {
    let body = tileset("") + &object_layer("Collision", object);
    extent(&try_map(attributes, &body).unwrap().world().unwrap())
}

#[test]
fn shapes_are_projected_and_then_turned_while_pictures_stay_upright() {
    let square = |more| format!(r#"<object x="32" y="0" width="32" height="32" {more}/>"#);
    assert_eq!(object_extent(ISOMETRIC, &square("")), [96.0, 16.0, 160.0, 48.0]);
    assert_eq!(object_extent(ISOMETRIC, &square(r#"rotation="90""#)), [96.0, -16.0, 128.0, 48.0]);
    assert_eq!(object_extent(ISOMETRIC, &square(r#"gid="1""#)), [112.0, -16.0, 144.0, 16.0]);
    let oblique = r#"orientation="oblique" tilewidth="32" tileheight="32" skewx="16" skewy="8""#;
    assert_eq!(object_extent(oblique, &square("")), [32.0, 8.0, 80.0, 48.0]);
    assert_eq!(object_extent(oblique, &square(r#"gid="1""#)), [32.0, -24.0, 64.0, 8.0]);

    let spawn = object_layer("Things", r#"<object name="Spawn" x="48" y="16"><point/></object>"#);
    let level = try_map(ISOMETRIC, &spawn).unwrap();
    assert_eq!(level.marker("Spawn").unwrap(), Vec2::new(128.0, 32.0));
}

/// A tile of 64 by 64 that has one collision rectangle, in cell (0, 0).
fn shaped(attributes: &str, grid: &str, gid: u32) -> World2 {
    let tile = r#"<tile id="0"><objectgroup><object width="32" height="16"/></objectgroup></tile>"#;
    let set =
        format!(r#"<tileset firstgid="1" tilewidth="64" tileheight="64">{grid}{tile}</tileset>"#);
    try_map(attributes, &(set + &row("Ground", &[gid]))).unwrap().world().unwrap()
}

#[test]
fn an_isometric_tileset_has_its_shapes_on_its_own_diamond() {
    let grid = r#"<grid orientation="isometric" width="64" height="32"/>"#;
    let with_grid = shaped(ISOMETRIC, grid, 1);
    assert_covers(&with_grid, &[[96.0, 2.0], [126.0, 16.0]], &[[78.0, 16.0], [70.0, -24.0]]);
    assert_covers(&shaped(ISOMETRIC, "", 1), &[[65.0, -31.0], [95.0, -17.0]], &[[96.0, 2.0]]);
}

#[test]
fn a_hexagonal_tile_turns_in_steps_of_sixty_degrees() {
    let map = r#"orientation="hexagonal" tilewidth="64" tileheight="64" hexsidelength="32""#;
    // The shape's middle is 16 left of the tile's, and 24 above it.
    for (flags, degrees) in [(0, 0.0), (1 << 29, 60.0), (1 << 28, 120.0), (3 << 28, 180.0_f32)] {
        let to_middle = Vec2::from_angle(degrees.to_radians()).rotate(Vec2::new(-16.0, -24.0));
        let others =
            [60.0, -60.0_f32].map(|by| Vec2::from_angle(by.to_radians()).rotate(to_middle));
        let outside = others.map(|other| (32.0 + other).into());
        assert_covers(&shaped(map, "", flags | 1), &[(32.0 + to_middle).into()], &outside);
    }
}

#[test]
fn an_unknown_or_impossible_grid_is_refused() {
    for (attributes, kind, words) in [
        (r#"orientation="polar""#, ErrorKind::Unsupported, "polar"),
        (r#"orientation="oblique" skewx="16" skewy="16""#, ErrorKind::Invalid, "slivers"),
        (r#"orientation="oblique" skewx="NaN""#, ErrorKind::Invalid, "slivers"),
        (r#"orientation="hexagonal" hexsidelength="40""#, ErrorKind::Invalid, "does not fit"),
    ] {
        let attributes = format!(r#"{attributes} tilewidth="16" tileheight="16""#);
        assert_error(try_map(&attributes, &nine_walls()), kind, words);
    }
}

#[test]
fn json_gives_the_same_grids_as_xml() {
    for pairs in [
        &[("orientation", "\"isometric\"")][..],
        &[("orientation", "\"oblique\""), ("skewx", "4"), ("skewy", "-2")],
        &[
            ("orientation", "\"hexagonal\""),
            ("hexsidelength", "8"),
            ("staggeraxis", "\"x\""),
            ("staggerindex", "\"even\""),
        ],
    ] {
        let attribute =
            |(key, value): &(&str, &str)| format!(r#"{key}="{}" "#, value.trim_matches('"'));
        let xml =
            pairs.iter().map(attribute).collect::<String>() + r#"tilewidth="16" tileheight="16""#;
        let json: String =
            pairs.iter().map(|(key, value)| format!(r#""{key}":{value},"#)).collect();
        let json = format!(
            r#"{{{json}"height":3,"tilewidth":16,"tileheight":16,"tilesets":[{{"tilewidth":16,"tileheight":16}}],
            "layers":[{{"name":"Walls","width":3,"height":3,"data":[1,2,3,4,5,6,7,8,9]}}]}}"#
        );
        assert_eq!(try_load(json).unwrap().layers, try_map(&xml, &nine_walls()).unwrap().layers);
    }
}
