//! Tiled's `.world` and `.tiled-project` files.

use surefoot::{Rect, Value};
use surefoot_assets::{Choice, Project, Stream, load_2d_levels};

use super::*;

/// A floor of 32 by 16 pixels.
fn floor() -> String {
    map(&(tileset("") + &row("Walls", &[1, 1])))
}

const LISTED: &str = r#"{"type": "world", "maps": [
    {"fileName": "maps\\west.tmx", "x": -32, "y": 8, "width": 32, "height": 16},
    {"fileName": "maps/east.tmx", "x": 0, "y": 8, "width": 32, "height": 16}]}"#;

fn listed() -> Memory {
    Memory::new().with("land.world", LISTED).with("maps/west.tmx", floor())
}

#[test]
fn a_world_places_its_maps_and_a_body_walks_from_one_to_the_next() {
    let files = listed().with("maps/east.tmx", floor());
    let whole = load_2d_from(&files, "land.world").unwrap().world().unwrap();
    assert_eq!(extent(&whole), [-32.0, 8.0, 32.0, 24.0]);
    let key = |world: &World2, x| solid_at(world, x, 16.0).map(|hit| hit.key);
    assert_ne!(key(&whole, -8.0), key(&whole, 8.0));

    let project = Project::open_from(&files, "land.world").unwrap();
    let (mut world, mut stream) =
        (World2::new(), Stream::new(project, &Choice::default()).unwrap());
    let hero = world.insert(Collider2::rect(4.0, 4.0).feet_at([-20.0, 8.0])).unwrap();
    for x in (-20..20).map(|x| x as f32) {
        stream.keep_near(&mut world, Rect::new(x - 4.0, 0.0, 8.0, 16.0)).unwrap();
        world.move_and_slide(hero, [1.0, 3.0], &Mover2::platformer()).unwrap();
        assert_eq!(world.feet(hero).unwrap(), Vec2::new(x + 1.0, 8.0));
    }
    assert_eq!([key(&world, -8.0), key(&world, 8.0)], [None, key(&whole, 8.0)]);
}

#[test]
fn a_missing_map_is_named_unless_it_is_not_chosen() {
    assert_error(load_2d_from(&listed(), "land.world"), ErrorKind::Unreadable, "east.tmx: cannot");
    let west = Choice::default().level("west");
    let level = load_2d_levels(&listed(), "land.world", &west).unwrap();
    assert_eq!(extent(&level.world().unwrap()), [-32.0, 8.0, 0.0, 24.0]);
    assert_error(
        load_2d_levels(&listed(), "maps/west.tmx", &west),
        ErrorKind::NotInLevel,
        "single map",
    );
}

fn with_pattern(regexp: &str) -> Result<Level2> {
    let world = serde_json::json!({
        "maps": [],
        "patterns": [{"regexp": regexp, "multiplierX": 32, "multiplierY": -100, "offsetX": 5}],
    });
    let mut files = Memory::new().with("a/land.world", world.to_string());
    for name in ["a/x2y0.tmx", "a/x-1y1.tmx", "a/menu.tmx", "a/b/x7y7.tmx", "x8y8.tmx"] {
        files = files.with(name, floor());
    }
    load_2d_from(&files, "a/land.world")
}

#[test]
fn a_pattern_places_the_maps_beside_the_world_by_their_names() {
    let level = with_pattern(r"x(-?\d+)y(\d+)\.tmx").unwrap();
    let bounds: Vec<_> = level.levels.iter().map(|info| info.bounds().unwrap()).collect();
    assert_eq!(bounds, [Rect::new(-27.0, -100.0, 32.0, 100.0), Rect::new(69.0, 0.0, 32.0, 100.0)]);
    assert_eq!(extent(&level.world().unwrap()), [-27.0, -100.0, 101.0, 16.0]);
}

#[test]
fn a_pattern_that_is_broken_or_fits_nothing_is_refused() {
    assert_error(with_pattern(r"x(\d+)"), ErrorKind::Invalid, "capture two numbers");
    assert_error(with_pattern(r"x(\d+"), ErrorKind::Invalid, "pattern \"x(");
    assert_error(with_pattern(r"((x{999}){999})"), ErrorKind::Invalid, "size limit");
    assert_error(with_pattern(r"(\d)-(\d)"), ErrorKind::Unreadable, "no file");
}

#[test]
fn a_world_that_lists_itself_is_refused() {
    let files =
        Memory::new().with("a.world", r#"{"type":"world","maps":[{"fileName":"a.world"}]}"#);
    assert_error(load_2d_from(&files, "a.world"), ErrorKind::Invalid, "not a Tiled map");
}

const CLASSES: &str = r#"{"propertyTypes": [
    {"type": "enum", "name": "Mood", "values": ["calm"]},
    {"type": "class", "name": "Rock", "useAs": ["tile", "object", "wangset"], "members": [
        {"name": "solid", "type": "bool", "value": true}, {"name": "grip", "type": "float", "value": 1}]}]}"#;

fn rocks() -> String {
    let rock =
        |x, own| format!(r#"<object type="Rock" x="{x}" width="16" height="16">{own}</object>"#);
    let objects = rock(16, String::new()) + &rock(32, properties("solid=false"));
    let tiles = tileset(r#"<tile id="0" type="Rock"/>"#);
    map(&(tiles + &row("Ground", &[1]) + &object_layer("Things", &objects)))
}

#[test]
fn the_nearest_project_gives_tiles_and_objects_the_defaults_of_their_class() {
    for place in ["game/maps/A.TILED-PROJECT", "game/a.tiled-project"] {
        let files = Memory::new().with("game/maps/cave.tmx", rocks()).with(place, CLASSES);
        let level =
            load_2d_from(&files.with("far.tiled-project", "{}"), "game/maps/cave.tmx").unwrap();
        assert_eq!(level.class_file.as_deref().unwrap(), place);
        let world = level.world().unwrap();
        assert_covers(&world, &[[8.0, 8.0], [24.0, 8.0]], &[[40.0, 8.0]]);
        let label = world.label(solid_at(&world, 24.0, 8.0).unwrap()).unwrap();
        assert_eq!(label.properties["grip"], Value::Float(1.0));
    }
    let files = Memory::new().with("cave.tmx", rocks()).with("../../a.tiled-project", CLASSES);
    assert!(load_2d_from(&files, "cave.tmx").unwrap().world().is_ok());
}

#[test]
fn a_broken_project_is_named_but_only_if_the_map_has_classes() {
    let load =
        |map| load_2d_from(&Memory::new().with("a.tiled-project", "{").with("a.tmx", map), "a.tmx");
    assert_error(load(rocks()), ErrorKind::Invalid, "a.tiled-project: ");
    assert!(load(floor()).is_ok());
}

const TYPES_XML: &str = r#"<objecttypes><objecttype name="Rock" color="gray">
    <property name="solid" type="bool" default="true"/><property name="grip" type="float" default="1"/>
    </objecttype></objecttypes>"#;
const TYPES_JSON: &str = r#"[{"name": "Rock", "properties": [
    {"name": "solid", "type": "bool", "value": true}, {"name": "grip", "type": "float", "value": 1}]}]"#;

#[test]
fn object_types_count_if_the_project_names_them_or_there_is_no_project() {
    let map = Memory::new().with("maps/cave.tmx", rocks());
    let project = map.clone().with("a.tiled-project", r#"{"objectTypesFile": "data/kinds.xml"}"#);
    for files in [
        map.clone().with("objecttypes.xml", TYPES_XML),
        map.clone().with("maps/ObjectTypes.json", TYPES_JSON),
        project.clone().with("data/kinds.xml", TYPES_XML),
    ] {
        let world = load_2d_from(&files, "maps/cave.tmx").unwrap().world().unwrap();
        assert_covers(&world, &[[8.0, 8.0], [24.0, 8.0]], &[[40.0, 8.0]]);
        let label = world.label(solid_at(&world, 24.0, 8.0).unwrap()).unwrap();
        assert_eq!(label.properties["grip"], Value::Float(1.0));
    }
    assert_error(load_2d_from(&project, "maps/cave.tmx"), ErrorKind::Unreadable, "kinds.xml: ");
    let left_over = map.with("a.tiled-project", "{}").with("maps/objecttypes.xml", TYPES_XML);
    assert!(load_2d_from(&left_over, "maps/cave.tmx").unwrap().world().is_err());
}

/// A map with a property of class Door, of which only `lock.key` is set.
const DOORS: [&str; 2] = [
    r#"<map tilewidth="1" tileheight="1"><properties><property name="door" type="class" propertytype="Door">
    <properties><property name="lock" type="class" propertytype="Lock"><properties>
    <property name="key" value="gold"/></properties></property></properties></property></properties></map>"#,
    r#"{"tilewidth": 1, "tileheight": 1, "layers": [], "properties": [
    {"name": "door", "type": "class", "propertytype": "Door", "value": {"lock": {"key": "gold"}}}]}"#,
];

fn members<const N: usize>(members: [(&str, Value); N]) -> Value {
    Value::Map(members.map(|(name, value)| (name.into(), value)).into())
}

#[test]
fn a_property_of_a_class_type_gets_the_members_that_it_leaves_unset() {
    let project = r#"{"propertyTypes": [
        {"name": "Door", "members": [{"name": "open", "type": "bool", "value": false},
            {"name": "lock", "type": "class", "propertyType": "Lock", "value": {"turns": 2}}]},
        {"name": "Lock", "members": [{"name": "key", "type": "string", "value": "iron"},
            {"name": "turns", "type": "int", "value": 1}, {"name": "pins", "type": "int", "value": 5}]}]}"#;
    let key = || ("key", Value::Text("gold".into()));
    for map in DOORS {
        let door = |files| load_2d_from(files, "a.tmx").unwrap().label.properties["door"].clone();
        let alone = Memory::new().with("a.tmx", map);
        let in_project = alone.clone().with("a.tiled-project", project);
        assert_eq!(door(&alone), members([("lock", members([key()]))]));
        // A lock that is set replaces the door's own, so its turns are those of any lock.
        let lock = members([key(), ("turns", Value::Int(1)), ("pins", Value::Int(5))]);
        assert_eq!(door(&in_project), members([("lock", lock), ("open", Value::Bool(false))]));
    }
}

const GATE: &str = r#"{"propertyTypes": [{"name": "Gate", "useAs": ["property"], "members": [
    {"name": "speed", "type": "float", "value": 0.5}, {"name": "open", "type": "bool", "value": false}]}]}"#;

#[test]
fn an_objects_own_class_property_replaces_its_templates_and_has_the_types_of_its_class() {
    let gate = |value| {
        format!(
            r#"[{{"name": "gate", "type": "class", "propertytype": "Gate", "value": {value}}}]"#
        )
    };
    let template = format!(r#"{{"object": {{"properties": {}}}}}"#, gate(r#"{"open": true}"#));
    let map = format!(
        r#"{{"tilewidth": 1, "tileheight": 1, "layers": [{{"type": "objectgroup", "objects": [
        {{"template": "a.tj"}}, {{"template": "a.tj", "properties": {}}}]}}]}}"#,
        gate(r#"{"speed": 2}"#)
    );
    let files = Memory::new().with("a.tmj", map).with("a.tj", template);
    let level = load_2d_from(&files.with("a.tiled-project", GATE), "a.tmj").unwrap();
    let gates: Vec<_> = level.markers().iter().map(|it| &it.label.properties["gate"]).collect();
    let gate = |open, speed| members([("open", Value::Bool(open)), ("speed", Value::Float(speed))]);
    assert_eq!(gates, [&gate(true, 0.5), &gate(false, 2.0)]);
}

#[test]
fn a_class_gives_defaults_only_to_what_it_is_for_and_may_share_its_name() {
    let class = |uses: &str, solid| {
        let members = format!(r#"[{{"name": "solid", "type": "bool", "value": {solid}}}]"#);
        format!(r#"{{"type": "class", "name": "Rock", {uses} "members": {members}}}"#)
    };
    // The first is as Tiled 1.8 writes it, and is for properties.
    let classes = [
        class("", true),
        class(r#""useAs": ["object"],"#, false),
        class(r#""useAs": ["tile", "object"],"#, true),
    ];
    let project = format!(r#"{{"propertyTypes": [{}]}}"#, classes.join(","));
    let files = Memory::new().with("a.tmx", rocks()).with("a.tiled-project", project);
    let world = load_2d_from(&files, "a.tmx").unwrap().world().unwrap();
    assert_covers(&world, &[[8.0, 8.0]], &[[24.0, 8.0]]);
}

#[test]
fn lists_and_properties_with_no_value_are_read_from_both_formats() {
    let xml = r#"<map tilewidth="1" tileheight="1"><properties><property name="all" type="list">
        <item type="bool"/><item type="float"/><item value="7"/>
        <item type="list"><item type="object" value="3"/></item>
        <item type="class" propertytype="Gate"/></property></properties></map>"#;
    let json = r#"{"tilewidth": 1, "tileheight": 1, "layers": [], "properties": [
        {"name": "all", "type": "list", "value": [{"type": "bool", "value": false},
        {"type": "float", "value": 0}, {"type": "string", "value": "7"},
        {"type": "list", "value": [{"type": "object", "value": 3}]},
        {"type": "class", "propertytype": "Gate", "value": {}}]}]}"#;
    let expected = Value::List(vec![
        Value::Bool(false),
        Value::Float(0.0),
        Value::Text("7".into()),
        Value::List(vec![Value::Int(3)]),
        members([("open", Value::Bool(false)), ("speed", Value::Float(0.5))]),
    ]);
    for map in [xml, json] {
        let files = Memory::new().with("a.tmx", map).with("a.tiled-project", GATE);
        assert_eq!(load_2d_from(&files, "a.tmx").unwrap().label.properties["all"], expected);
    }
}

#[test]
fn a_class_that_holds_itself_is_refused() {
    let project = r#"{"propertyTypes": [{"name": "Door", "members": [
        {"name": "next", "type": "class", "propertyType": "Door", "value": {}}]}]}"#;
    let files = Memory::new().with("a.tmx", DOORS[0]).with("a.tiled-project", project);
    assert_error(load_2d_from(&files, "a.tmx"), ErrorKind::TooLarge, "classes within classes");
}
