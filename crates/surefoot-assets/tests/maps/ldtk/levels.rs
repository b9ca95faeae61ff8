//! Where levels, layers and entities lie.

use super::*;

#[test]
fn a_level_in_its_own_file_is_the_same_as_inline_and_is_named_if_missing() {
    let mut grid = int_grid("Collisions", &["0000", "1101"]);
    grid["__pxTotalOffsetY"] = 8.into();
    let inline = project(&["walls"], &[level_at("Cave", 0, [256, 0], &[grid])]);
    let mut split = inline.clone();
    let file = split_off(&mut split["levels"][0], "game/Cave.ldtkl");

    let solid = [Rect::new(256.0, 24.0, 32.0, 16.0), Rect::new(304.0, 24.0, 16.0, 16.0)];
    for files in [files(&inline), files(&split).with("game/Cave.ldtkl", file)] {
        let world = load_2d_from(&files, "game.ldtk").unwrap().world().unwrap();
        for pixel in 0..100 * 60 {
            let (x, y) = (240.5 + (pixel % 100) as f32, (pixel / 100) as f32 - 9.5);
            let expected = solid.iter().any(|area| area.contains_point([x, y]));
            assert_eq!(solid_at(&world, x, y).is_some(), expected, "{x},{y}");
        }
    }
    let error = choose(&split, Choice::default()).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Unreadable);
    assert_eq!(error.file().unwrap(), "game/Cave.ldtkl");
    assert!(error.to_string().ends_with("(needed by game.ldtk)"), "{error}");
}

fn positions(level: &Level2) -> Vec<(&str, [f32; 2])> {
    level.levels.iter().map(|info| (info.label.name.as_str(), info.position.into())).collect()
}

#[test]
fn linear_layouts_are_laid_end_to_end_and_others_are_where_they_say() {
    let mut file = project(&[], &[floor("A", 0, [-1, -1]), floor("B", 5, [96, -1])]);
    for (layout, a, b) in [
        ("Free", [-1.0, -1.0], [96.0, -1.0]),
        ("GridVania", [-1.0, -1.0], [96.0, -1.0]),
        ("LinearHorizontal", [0.0, 0.0], [64.0, 0.0]),
        ("LinearVertical", [0.0, 0.0], [0.0, 32.0]),
    ] {
        file["worldLayout"] = layout.into();
        let level = load(&file);
        assert_eq!(positions(&level), [("A", a), ("B", b)], "{layout}");
        assert_eq!(extent(&level.world().unwrap()), [a[0], a[1] + 16.0, b[0] + 64.0, b[1] + 32.0]);
        assert_eq!(positions(&choose(&file, Choice::default().level("B")).unwrap()), [("B", b)]);
    }
}

#[test]
fn the_first_world_at_depth_0_is_taken_unless_another_is_chosen() {
    let at_depth = |name, uid, depth: i32| {
        let mut level = floor(name, uid, [0, 0]);
        level["worldDepth"] = depth.into();
        level
    };
    let mut file = project(&[], &[]);
    file["worldLayout"] = Json::Null;
    file["worlds"] = json!([
        {"identifier": "Castle", "levels": [at_depth("Cellar", 1, -1), at_depth("Hall", 2, 0)]},
        {"identifier": "Sky", "levels": [at_depth("Hall", 3, 2), at_depth("Cloud", 4, 1)]},
    ]);
    let numbers = |choice| -> Vec<_> {
        choose(&file, choice).unwrap().levels.iter().map(|level| level.number - 1).collect()
    };
    let any = Choice::default;
    assert_eq!(numbers(any()), [2]);
    assert_eq!(numbers(any().depth(-1)), [1]);
    assert_eq!(numbers(any().world("sky")), [4]);
    assert_eq!(numbers(any().world("Sky").level("Hall")), [3]);
    assert_eq!(numbers(any().level("cloud").level("Cellar")), [1, 4]);
    assert_eq!(numbers(Choice::everything()), [1, 2, 3, 4]);
    for (choice, words) in [
        (any().world("Sea"), r#""Sea" (there are: "Castle", "Sky")"#),
        (any().depth(2), r#"depth 2 (there are: "-1", "0")"#),
        (any().world("Castle").level("Cloud"), r#""Cloud" (there are: "Cellar", "Hall")"#),
    ] {
        assert_error(choose(&file, choice), ErrorKind::NotInLevel, words);
    }
}

#[test]
fn an_entity_hangs_from_its_pivot_and_keeps_its_fields() {
    let field = |name, kind, value| json!({"__identifier": name, "__type": kind, "__value": value});
    let door = json!({
        "__identifier": "Door", "iid": "d-1", "px": [40, 30], "__pivot": [0.5, 1], "width": 12,
        "height": 20, "__tags": ["exit"], "fieldInstances": [
            field("cost", "Int", json!(3)), field("speed", "Float", json!(2)),
            field("key", "LocalEnum.Key", json!("Gold")), field("next", "EntityRef", Json::Null),
            field("path", "Array<Point>", json!([{"cx": 1, "cy": 2}])),
        ],
    });
    let pond = json!({"__identifier": "Pond", "px": [200, 0], "defUid": 7});
    let mut things = layer("Things", "Entities", "entityInstances", json!([door, pond]));
    things["__pxTotalOffsetX"] = 1.into();
    let layers = [things, int_grid("Collisions", &["1"])];
    let mut file = project(&[], &[level_at("Cave", 0, [100, 1000], &layers)]);
    file["defs"]["entities"] =
        json!([{"uid": 7, "width": 20, "height": 20, "pivotX": 0.5, "renderMode": "Ellipse"}]);
    let level = load(&file);
    let world = level.world().unwrap();

    assert_eq!(level.marker("door").unwrap(), Vec2::new(141.0, 1030.0));
    let zone = world.first_at_point([141.0, 1020.0], Filter::ZONES).unwrap().unwrap();
    let bounds = world.bounds(zone.id).unwrap();
    assert_eq!([bounds.min, bounds.max], [[135.0, 1010.0], [147.0, 1030.0]].map(Vec2::from));
    let point = Value::Map([("cx".into(), Value::Int(1)), ("cy".into(), Value::Int(2))].into());
    let expected = [
        ("cost", Value::Int(3)),
        ("exit", Value::Bool(true)),
        ("iid", Value::Text("d-1".into())),
        ("key", Value::Text("Gold".into())),
        ("path", Value::List(vec![point])),
        ("speed", Value::Float(2.0)),
    ];
    let expected = expected.map(|(name, value)| (name.to_owned(), value));
    assert_eq!(world.label(zone).unwrap().properties, expected.into());
    assert_eq!(zone_at(&world, 292.0, 1010.0), Some("Pond"));
    assert_eq!(zone_at(&world, 292.0, 1001.0), None);
}

#[test]
fn a_file_from_before_value_lists_and_world_positions_still_loads() {
    let grid = json!({
        "__identifier": "Map", "__type": "IntGrid", "layerDefUid": 1, "__gridSize": 16, "__cWid": 4,
        "__cHei": 2, "pxOffsetX": 2, "intGrid": [{"coordId": 4, "v": 0}, {"coordId": 6, "v": 1}],
    });
    let level = |uid| json!({"uid": uid, "pxWid": 64, "pxHei": 32, "layerInstances": [grid]});
    let values = json!([{"identifier": "walls"}, {"identifier": "water"}]);
    let defs = json!({"layers": [{"uid": 1, "intGridValues": values}]});
    let file = json!({"jsonVersion": "0.5.0", "defs": defs, "levels": [level(0), level(1)]});
    let world = load(&file).world().unwrap();
    assert_covers(&world, &[[17.0, 20.0], [81.0, 20.0]], &[[1.0, 20.0], [40.0, 20.0]]);
    assert_eq!(solid_at(&world, 17.0, 20.0).unwrap().tag, 1);
    assert_eq!(zone_at(&world, 40.0, 20.0), Some("water"));
}
