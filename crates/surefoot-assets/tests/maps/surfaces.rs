//! Which way one-way surfaces face, and which tiles make one zone.

use surefoot::Value;
use surefoot_assets::{Role, Rules};

use super::*;

const HORIZONTAL: u32 = 1 << 31;
const VERTICAL: u32 = 1 << 30;
const DIAGONAL: u32 = 1 << 29;

fn one_way_tile(value: &str) -> String {
    tileset(&format!(r#"<tile id="0">{}</tile>"#, properties(&format!("oneway={value}"))))
}

#[test]
fn a_one_way_tile_follows_its_flips() {
    for (value, flips, side) in [
        ("true", 0, UP),
        ("true", HORIZONTAL, UP),
        ("true", VERTICAL, DOWN),
        ("true", DIAGONAL, LEFT),
        ("true", DIAGONAL | HORIZONTAL, RIGHT),
        ("Left", 0, LEFT),
        ("left", HORIZONTAL, RIGHT),
    ] {
        // A neighbour that is not flipped must not share its direction.
        let world = world(&(one_way_tile(value) + &row("Ground", &[flips | 1, 0, 0, 1])));
        assert_eq!(blocking_sides(world, [8.0, 8.0]), [side], "{value} {flips:x}");
    }
}

#[test]
fn a_one_way_object_follows_its_rotation_unless_it_or_its_layer_gives_a_direction() {
    for (of_layer, own, side) in
        [("true", "true", RIGHT), ("true", "down", DOWN), ("up", "true", UP)]
    {
        let [of_layer, own] = [of_layer, own].map(|value| properties(&format!("oneway={value}")));
        let object =
            format!(r#"<object x="16" width="16" height="16" rotation="90">{own}</object>"#);
        let world = world(&object_layer("Ledges", &(of_layer + &object)));
        assert_eq!(blocking_sides(world, [8.0, 8.0]), [side]);
    }
    let picture = r#"<object gid="1" width="16" height="16" rotation="90"/>"#;
    let world = world(&(one_way_tile("left") + &object_layer("Things", picture)));
    assert_eq!(blocking_sides(world, [8.0, 8.0]), [UP]);
}

/// The events of a walk along the top row.
fn walk(world: &mut World2) -> Vec<String> {
    let body = world.insert(Collider2::rect(2.0, 2.0).at([-8.0, 8.0])).unwrap();
    world.move_and_slide(body, [200.0, 0.0], &Mover2::top_down()).unwrap();
    world.drain_events().map(|event| format!("{:?} {}", event.kind, event.name())).collect()
}

#[test]
fn zone_tiles_of_one_class_are_one_zone_that_is_named_after_it() {
    let water = |id, list| format!(r#"<tile id="{id}" type="water">{}</tile>"#, properties(list));
    let tiles = water(0, "swim=yes depth=1")
        + &water(1, "swim=yes depth=2")
        + r#"<tile id="2" type="lava"/>"#;
    let rules = Rules::default().with(Role::Zone, "layer:Pools".parse().unwrap());
    let level =
        level(&(tileset(&tiles) + &row("Pools", &[1, 2, 1, 0, 3, 0, 4, 5]))).with_rules(rules);
    let mut world = World2::new();
    for collider in level.colliders([0.0, 0.0]).unwrap() {
        world.insert(collider).unwrap();
    }
    let expected =
        ["Enter water", "Exit water", "Enter lava", "Exit lava", "Enter Pools", "Exit Pools"];
    assert_eq!(walk(&mut world), expected);
    let cell = world.first_at_point([24.0, 8.0], Filter::ZONES).unwrap().unwrap();
    assert_eq!(world.label(cell).unwrap().properties["depth"], Value::Text("2".into()));
    assert!(world.label(cell.id).unwrap().properties.keys().eq(["swim"]));
}

#[test]
fn a_zone_tile_with_no_class_is_known_by_its_properties_or_its_number() {
    let lethal = |id| format!(r#"<tile id="{id}">{}</tile>"#, properties("lethal=true"));
    let mut rules = Rules::default();
    for selector in ["property:lethal", "tile:3", "tile:4"] {
        rules = rules.with(Role::Zone, selector.parse().unwrap());
    }
    let cells = [1, 2, 0, 3, 0, 4, 0, 0, 0, 0, 0, 0, 0, 5];
    let level = level(&(tileset(&(lethal(0) + &lethal(1))) + &row("Walls", &cells)));
    let events = walk(&mut level.with_rules(rules).world().unwrap());
    let names = ["Walls", "tile 3", "tile 4"];
    assert_eq!(
        events,
        names.map(|name| [format!("Enter {name}"), format!("Exit {name}")]).concat()
    );
}
