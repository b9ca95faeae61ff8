//! Objects, templates, markers and keys.

use surefoot::{Collider2, Crossing, Mover2, Value};
use surefoot_assets::level2::Content;

use super::*;

fn solid(object: &str) -> World2 {
    world(&object_layer("Collision", object))
}

fn polygon(points: &str) -> World2 {
    solid(&format!(r#"<object><polygon points="{points}"/></object>"#))
}

#[test]
fn a_rectangle_turns_clockwise_about_its_corner_and_quarter_turns_are_exact() {
    for (degrees, expected) in [
        (0, [100.0, 50.0, 130.0, 60.0]),
        (90, [90.0, 50.0, 100.0, 80.0]),
        (180, [70.0, 40.0, 100.0, 50.0]),
        (-90, [100.0, 20.0, 110.0, 50.0]),
        (630, [100.0, 20.0, 110.0, 50.0]),
    ] {
        let object =
            format!(r#"<object x="100" y="50" width="30" height="10" rotation="{degrees}"/>"#);
        assert_eq!(extent(&solid(&object)), expected, "{degrees} degrees");
    }
    let tilted = solid(r#"<object width="100" height="2" rotation="30"/>"#);
    assert_covers(&tilted, &[[77.4, 45.9]], &[[77.4, -45.9], [77.4, 43.0]]);
}

#[test]
fn an_ellipse_fills_its_box_but_not_the_corners() {
    let world = solid(r#"<object x="10" width="80" height="20"><ellipse/></object>"#);
    assert_eq!(extent(&world), [10.0, 0.0, 90.0, 20.0]);
    assert_covers(&world, &[[11.0, 10.0], [78.0, 16.9]], &[[78.5, 17.2]]);
}

#[test]
fn a_capsule_lies_along_its_longer_side() {
    let lying = solid(r#"<object width="80" height="20"><capsule/></object>"#);
    assert_eq!(extent(&lying), [0.0, 0.0, 80.0, 20.0]);
    assert_covers(&lying, &[[11.0, 0.5], [0.5, 10.0]], &[[2.0, 2.0]]);
    let upright = solid(r#"<object width="20" height="80"><capsule/></object>"#);
    assert_covers(&upright, &[[0.5, 11.0], [10.0, 79.5]], &[[2.0, 2.0]]);
}

#[test]
fn a_concave_polygon_leaves_its_notch_free() {
    let world = polygon("0,0 10,0 10,20 20,20 20,0 30,0 30,30 0,30");
    assert_covers(&world, &[[5.0, 5.0], [15.0, 25.0]], &[[15.0, 5.0]]);
}

#[test]
fn a_polygon_that_crosses_itself_is_solid_where_the_editor_paints_it() {
    let bow_tie = polygon("0,0 40,40 40,0 0,40");
    let wings = [[5.0, 20.0], [35.0, 20.0], [2.0, 5.0]];
    assert_covers(&bow_tie, &wings, &[[20.0, 5.0], [20.0, 35.0]]);

    let star = polygon("50,0 79,90 2,35 98,35 21,90");
    let tips = [[50.0, 15.0], [15.0, 38.0], [85.0, 38.0], [30.0, 75.0]];
    assert_covers(&star, &tips, &[[50.0, 50.0], [50.0, 85.0]]);
}

#[test]
fn seeded_scribbles_are_solid_exactly_where_a_ray_crosses_them_an_odd_number_of_times() {
    let mut seed = 7_u32;
    let mut next = |range: u32| {
        seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        ((seed >> 16) % range) as f32
    };
    for case in 0..3000 {
        // A coarse grid makes repeated points, shared edges and crossings at corners common.
        let mut corner = |_| Vec2::new(next(7), next(7)) * 16.0;
        let corners: Vec<_> = (0..3 + case % 9).map(&mut corner).collect();
        let text: String = corners.iter().map(|p| format!("{},{} ", p.x, p.y)).collect();
        let floor = r#"<object x="-500" width="1" height="1"/>"#;
        let world = solid(&format!(r#"{floor}<object><polygon points="{text}"/></object>"#));
        for _ in 0..50 {
            // These fractions keep the point off every line between two corners.
            let p = Vec2::new(next(96) + 0.317, next(96) + 0.113);
            let edges = corners.iter().zip(corners.iter().cycle().skip(1));
            let crossed = edges.filter(|(a, b)| {
                (a.y < p.y) != (b.y < p.y) && p.x < a.x + (b.x - a.x) * (p.y - a.y) / (b.y - a.y)
            });
            let winding: i32 = crossed.map(|(a, b)| if a.y < b.y { 1 } else { -1 }).sum();
            let inside = winding % 2 != 0;
            assert_eq!(solid_at(&world, p.x, p.y).is_some(), inside, "{p} in {text}");
        }
    }
}

#[test]
fn a_solid_with_no_area_blocks_as_a_line() {
    for object in [
        r#"<object><polygon points="0,0 20,0 40,0 40,0"/></object>"#,
        r#"<object><polygon points="0,0 40,0"/></object>"#,
        r#"<object><polyline points="0,0 0,0 40,0"/></object>"#,
        r#"<object width="40"/>"#,
        r#"<object width="40"><ellipse/></object>"#,
    ] {
        let hit = solid(object).cast_ray([30.0, -10.0], [0.0, 20.0], Filter::SOLIDS);
        assert_eq!(hit.unwrap().unwrap().fraction, 0.5, "{object}");
    }
}

#[test]
fn slips_of_the_mouse_make_no_collider_and_no_error() {
    let world = solid(
        r#"<object width="9" height="9"/><object/><object><polygon points=""/></object>
        <object><polygon points="3,3 3,3 3,3"/></object><object><polyline points="1,1"/></object>"#,
    );
    assert_eq!(world.len(), 1);
}

const POST: &str = r#"<tile id="0" type="post"><properties><property name="hp" value="1"/><property name="wood" value="oak"/></properties>
    <objectgroup><object x="2" y="8" width="4" height="8"/></objectgroup></tile>"#;

fn tile_object(alignment: &str, attributes: &str) -> [f32; 4] {
    let tileset =
        tileset(POST).replace("<tileset ", &format!(r#"<tileset objectalignment="{alignment}" "#));
    let object = format!(r#"<object x="100" y="100" {attributes}/>"#);
    extent(&world(&(tileset + &object_layer("Props", &object))))
}

#[test]
fn a_tile_object_is_anchored_scaled_flipped_and_turned() {
    for (alignment, attributes, expected) in [
        ("", r#"gid="1""#, [102.0, 92.0, 106.0, 100.0]),
        ("topleft", r#"gid="1""#, [102.0, 108.0, 106.0, 116.0]),
        ("center", r#"gid="1""#, [94.0, 100.0, 98.0, 108.0]),
        ("bottomright", r#"gid="1""#, [86.0, 92.0, 90.0, 100.0]),
        ("", r#"gid="1" width="32" height="48""#, [104.0, 76.0, 112.0, 100.0]),
        ("", r#"gid="2147483649""#, [110.0, 92.0, 114.0, 100.0]),
        ("", r#"gid="1073741825""#, [102.0, 84.0, 106.0, 92.0]),
        ("", r#"gid="1" rotation="90""#, [100.0, 102.0, 108.0, 106.0]),
    ] {
        assert_eq!(tile_object(alignment, attributes), expected, "{alignment} {attributes}");
    }
}

#[test]
fn a_stretched_tile_object_shears_its_turned_shapes() {
    let diamond = r#"<tile id="0"><objectgroup><object x="8" width="11.3137" height="11.3137" rotation="45"/></objectgroup></tile>"#;
    let object = r#"<object gid="1" y="16" width="64" height="16"/>"#;
    let world = world(&(tileset(diamond) + &object_layer("Props", object)));
    let inside = [[2.0, 8.0], [62.0, 8.0], [32.0, 1.0]];
    assert_covers(&world, &inside, &[[10.0, 3.0], [54.0, 13.0]]);
}

#[test]
fn an_object_beats_its_template_which_beats_its_tile() {
    let template = format!(
        r#"<template><tileset firstgid="1" source="../props.tsx"/>
        <object name="fence" gid="1" width="32" height="32">{}</object></template>"#,
        properties("hp=2 paint=red")
    );
    let own = properties("paint=blue");
    let body = format!(
        r#"{}<tileset firstgid="50" source="props.tsx"/><objectgroup name="Props">
        <object template="kit/fence.tx" y="32" width="16" height="32">{own}</object></objectgroup>"#,
        tileset("")
    );
    let files = Memory::new()
        .with("map.tmx", map(&body))
        .with("kit/fence.tx", template)
        .with("props.tsx", tileset(POST));
    let world = load_2d_from(&files, "map.tmx").unwrap().world().unwrap();
    assert_eq!(extent(&world), [2.0, 16.0, 6.0, 32.0]);
    let target = solid_at(&world, 4.0, 20.0).unwrap();
    assert_eq!(target.tag, 50);
    let label = world.label(target).unwrap();
    assert_eq!((&*label.name, &*label.class), ("fence", "post"));
    for (name, value) in [("wood", "oak"), ("hp", "2"), ("paint", "blue")] {
        assert_eq!(label.properties[name], Value::Text(value.into()));
    }
}

#[test]
fn a_size_with_no_area_and_tile_0_leave_the_templates_in_force() {
    let template = r#"<template><tileset firstgid="1" source="props.tsx"/>
        <object gid="1" width="32" height="32"/></template>"#;
    let placed = |own: &str| {
        let body = object_layer("Props", &format!(r#"<object template="a.tx" {own}/>"#));
        let files = Memory::new().with("map.tmx", map(&body)).with("a.tx", template);
        let level = load_2d_from(&files.with("props.tsx", tileset(POST)), "map.tmx");
        extent(&level.unwrap().world().unwrap())
    };
    for own in [r#"width="0" height="0""#, r#"width="5""#, r#"gid="0""#] {
        assert_eq!(placed(own), placed(""), "{own}");
    }
    assert_ne!(placed(r#"width="5" height="5""#), placed(""));
}

#[test]
fn a_json_template_lends_its_shape() {
    let template = r#"{"object":{"type":"collision","rotation":90,"polygon":[{"x":0,"y":0},{"x":8,"y":0},{"x":0,"y":4}]}}"#;
    let body = object_layer("Props", r#"<object template="ramp.tj" x="10" y="10"/>"#);
    let files = Memory::new().with("map.tmx", map(&body)).with("ramp.tj", template);
    let world = load_2d_from(&files, "map.tmx").unwrap().world().unwrap();
    assert_eq!(extent(&world), [6.0, 10.0, 10.0, 18.0]);
}

#[test]
fn a_zone_raises_events_with_its_label() {
    let door = format!(
        r#"<object name="door" class="warp" x="50" width="10" height="20">{}</object>
        <object type="collision" y="20" width="200" height="8"/>"#,
        properties("to=cellar")
    );
    let mut world = world(&object_layer("Things", &door));
    let hero = world.insert(Collider2::rect(10.0, 10.0).feet_at([20.0, 20.0])).unwrap();
    world.move_and_slide(hero, [100.0, 0.0], &Mover2::platformer()).unwrap();
    let events: Vec<_> = world.drain_events().collect();
    let crossings: Vec<_> = events.iter().map(|e| (e.kind, e.name(), e.fraction)).collect();
    assert_eq!(crossings, [(Crossing::Enter, "door", 0.25), (Crossing::Exit, "door", 0.45)]);
    let label = events[0].label().unwrap();
    assert_eq!(label.class, "warp");
    assert_eq!(label.properties["to"], Value::Text("cellar".into()));
}

#[test]
fn a_marker_is_found_by_name_then_class_then_layer() {
    let level = level(
        r#"<objectgroup name="Start" offsetx="100"><object x="1" y="2"><point/></object>
        <object type="Spawn" x="3" y="4"/><object name="spawn" x="10" y="10" width="8" height="6"/>
        <object type="chest" x="5" y="6"/><object width="5" height="5"/></objectgroup>"#,
    );
    assert_eq!(level.marker("Spawn").unwrap(), Vec2::new(114.0, 16.0));
    assert_eq!(level.marker("CHEST").unwrap(), Vec2::new(105.0, 6.0));
    assert_eq!(level.marker("Start").unwrap(), Vec2::new(101.0, 2.0));
    assert_eq!(level.markers().len(), 4);
    assert_eq!(
        level.marker("Exit").unwrap_err().to_string(),
        r#"map.tmx: no marker is called "Exit" (names and classes: "Spawn", "chest", "spawn")"#
    );
}

#[test]
fn a_key_outlasts_edits_to_the_rest_of_the_map() {
    let wall = r#"<object id="7" width="9" height="9"/>"#;
    let edited = format!(r#"<object id="8" x="50" width="9" height="9"/>{wall}"#);
    let key = |objects| solid_at(&solid(objects), 1.0, 1.0).unwrap().key.unwrap();
    assert_eq!(key(wall), key(&edited));
    assert_eq!(key(wall) as u32, 7);
}

#[test]
fn missing_and_repeated_ids_are_made_unique() {
    let level = level(&object_layer("A", r#"<object/><object id="1"/><object id="1"/>"#));
    let Content::Objects(objects) = &level.layers[0].content else {
        panic!("an object layer");
    };
    assert_eq!(objects.iter().map(|o| o.id).collect::<Vec<_>>(), [2, 1, 3]);
}

#[test]
fn levels_join_and_leave_a_running_world() {
    let mut level = level(&(tileset("") + &row("Walls", &[1, 1])));
    let mut world = level.world().unwrap();
    level.number = 1;
    let added = level.add_to(&mut world, [32.0, 0.0]).unwrap();
    let key = |x| solid_at(&world, x, 8.0).unwrap().key;
    assert_ne!(key(8.0), key(40.0));

    let hero = world.insert(Collider2::rect(8.0, 8.0).feet_at([8.0, 0.0])).unwrap();
    world.move_and_slide(hero, [48.0, 4.0], &Mover2::platformer()).unwrap();
    assert_eq!(world.feet(hero).unwrap(), Vec2::new(56.0, 0.0));

    for id in added {
        world.remove(id).unwrap();
    }
    assert_covers(&world, &[[8.0, 8.0]], &[[40.0, 8.0]]);
}

#[test]
fn a_level_that_does_not_fit_leaves_the_world_as_it_was() {
    let objects = r#"<object type="collision" x="-99" width="9" height="9"/><object name="here" x="-900000000" width="999" height="999"/>
        <object name="too far" x="900000000" width="999" height="999"/>"#;
    let mut world = World2::new();
    world.insert(Collider2::rect(5000.0, 5000.0)).unwrap();
    assert!(level(&object_layer("A", objects)).add_to(&mut world, [9e8, 0.0]).is_err());
    assert_eq!((world.len(), world.drain_events().count()), (1, 0));
}

#[test]
fn a_levels_own_colliders_are_found_by_name_or_class() {
    let lifts = r#"<object name="East lift" type="Lift" x="32" width="16" height="4"/>
        <object name="West lift" type="Lift" width="16" height="4"/><object width="1" height="1"/>"#;
    let mut level = level(&object_layer("Solids", lifts));
    let mut world = level.world().unwrap();
    let label = surefoot::Label::named("Lift");
    world.insert(Collider2::circle(1.0).key(7).label(label)).unwrap();
    let places = |level: &Level2, world: &World2, name| -> Vec<_> {
        level.part(world, name).unwrap().iter().map(|id| world.position(*id).unwrap().x).collect()
    };
    assert_eq!(places(&level, &world, "lift"), [40.0, 8.0]);
    assert_eq!(places(&level, &world, "west*"), [8.0]);
    assert_error(level.part(&world, "Door"), ErrorKind::NotInLevel, "\"East lift\", \"Lift\"");

    level.number = 1;
    level.add_to(&mut world, [100.0, 0.0]).unwrap();
    assert_eq!(places(&level, &world, "lift"), [140.0, 108.0]);
}
