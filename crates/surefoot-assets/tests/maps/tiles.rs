//! Where a tile layer's shapes end up.

use surefoot::{IVec2, Part, Value};

use super::*;

const H: u32 = 1 << 31;
const V: u32 = 1 << 30;
const D: u32 = 1 << 29;

/// A tile whose one shape spans x 1 to 3 and y 4 to 10, so that no two flips agree.
const LOPSIDED: &str =
    r#"<tile id="0"><objectgroup><object x="1" y="4" width="2" height="6"/></objectgroup></tile>"#;

/// The extent of the one solid in a level, found from its sides.
fn measure(world: &World2) -> [f32; 4] {
    let wall = |size: [f32; 2], from: Vec2| {
        let plank = surefoot::Shape2::rect(size[0], size[1]).at(from);
        let hit = world.cast_shape(&plank, -2.0 * from, Filter::SOLIDS).unwrap();
        let reached = from * (1.0 - 2.0 * hit.unwrap().fraction) - from.normalize();
        (reached.element_sum() * 100.0).round() / 100.0
    };
    let (upright, flat) = ([2.0, 512.0], [512.0, 2.0]);
    [
        wall(upright, Vec2::NEG_X * 256.0),
        wall(flat, Vec2::NEG_Y * 256.0),
        wall(upright, Vec2::X * 256.0),
        wall(flat, Vec2::Y * 256.0),
    ]
}

#[test]
fn all_eight_flips_move_a_tiles_shapes() {
    for (flips, expected) in [
        (0, [1.0, 4.0, 3.0, 10.0]),
        (H, [13.0, 4.0, 15.0, 10.0]),
        (V, [1.0, 6.0, 3.0, 12.0]),
        (H | V, [13.0, 6.0, 15.0, 12.0]),
        (D, [4.0, 1.0, 10.0, 3.0]),
        (D | H, [6.0, 1.0, 12.0, 3.0]),
        (D | V, [4.0, 13.0, 10.0, 15.0]),
        (D | H | V, [6.0, 13.0, 12.0, 15.0]),
        (1 << 28, [1.0, 4.0, 3.0, 10.0]),
    ] {
        let world = world(&(tileset(LOPSIDED) + &row("Ground", &[1 | flips])));
        assert_eq!(measure(&world), expected, "flips {flips:x}");
    }
}

#[test]
fn a_mirrored_slope_rises_the_other_way() {
    let slope = r#"<tile id="0"><objectgroup><object y="16"><polygon points="0,0 16,-16 16,0"/></object></objectgroup></tile>"#;
    let world = world(&(tileset(slope) + &row("Ground", &[1, 1 | H])));
    let inside = [[14.0, 6.0], [18.0, 6.0]];
    assert_covers(&world, &inside, &[[2.0, 6.0], [30.0, 6.0]]);
}

fn tall_tile(attributes: &str, content: &str, layer: &str, gid: u32) -> [f32; 4] {
    let tileset = format!(
        r#"<tileset firstgid="1" tilewidth="32" tileheight="64" {attributes}>{content}</tileset>"#
    );
    measure(&world(&(tileset + &row(layer, &[gid]))))
}

#[test]
fn a_large_tile_stands_on_its_cells_bottom_left_corner() {
    let solid = format!(r#"<tile id="0">{}</tile>"#, properties("solid=true"));
    assert_eq!(tall_tile("", &solid, "A", 1), [0.0, -48.0, 32.0, 16.0]);
    assert_eq!(tall_tile("", &solid, "A", 1 | D), [0.0, -16.0, 64.0, 16.0]);
    assert_eq!(tall_tile("", LOPSIDED, "A", 1), [1.0, -44.0, 3.0, -38.0]);
    assert_eq!(tall_tile("", LOPSIDED, "A", 1 | V), [1.0, 6.0, 3.0, 12.0]);
}

#[test]
fn a_large_unmarked_tile_on_a_collision_layer_marks_only_its_cell() {
    assert_eq!(tall_tile("", "", "Walls", 1), [0.0, 0.0, 16.0, 16.0]);
}

#[test]
fn a_tile_offset_moves_shapes_and_is_not_flipped() {
    let content = format!(r#"<tileoffset x="5" y="-2"/>{LOPSIDED}"#);
    assert_eq!(tall_tile("", &content, "A", 1), [6.0, -46.0, 8.0, -40.0]);
    let mirrored = tall_tile("", &content, "A", 1 | H);
    assert_eq!(mirrored, [34.0, -46.0, 36.0, -40.0]);
}

#[test]
fn a_tile_drawn_at_the_grids_size_has_its_shapes_scaled() {
    let stretched = tall_tile(r#"tilerendersize="grid""#, LOPSIDED, "A", 1);
    assert_eq!(stretched, [0.5, 1.0, 1.5, 2.5]);
    let fitted = r#"tilerendersize="grid" fillmode="preserve-aspect-fit""#;
    assert_eq!(tall_tile(fitted, LOPSIDED, "A", 1), [4.25, 1.0, 4.75, 2.5]);
}

#[test]
fn each_image_of_a_collection_has_its_own_size() {
    let solid = properties("solid=true");
    let tiles = format!(
        r#"<tile id="4">{solid}<image source="a.png" width="10" height="20"/></tile>
        <tile id="9" x="3" width="6" height="5">{solid}<image source="a.png" width="10" height="20"/></tile>
        <tile id="11" width="0" height="0">{solid}<image source="a.png" width="10" height="20"/></tile>"#
    );
    assert_eq!(tall_tile("", &tiles, "A", 12), [0.0, -4.0, 10.0, 16.0]);
    assert_eq!(tall_tile("", &tiles, "A", 5), [0.0, -4.0, 10.0, 16.0]);
    assert_eq!(tall_tile("", &tiles, "A", 10), [0.0, 11.0, 6.0, 16.0]);
}

#[test]
fn an_image_is_opened_only_if_the_tileset_does_not_give_its_size() {
    let solid = properties("solid=true");
    let tile = format!(r#"<tile id="0">{solid}<image source="a.gif"/></tile>"#);
    let files = Memory::new().with("map.tmx", map(&(tileset(&tile) + &row("A", &[1]))));
    let error = load_2d_from(&files, "map.tmx").unwrap_err();
    assert_eq!(error.file().unwrap(), "a.gif");

    let files = files.with("a.gif", *b"GIF89a\x07\0\x09\0\0\0\0;");
    let world = load_2d_from(&files, "map.tmx").unwrap().world().unwrap();
    assert_eq!(measure(&world), [0.0, 7.0, 7.0, 16.0]);
}

#[test]
fn offsets_of_groups_and_layers_add_up() {
    let layer = row("Walls", &[1]).replace("<layer ", r#"<layer offsetx="1" offsety="2" "#);
    let level = level(&format!(
        r#"{}<group name="a" offsetx="100"><group name="b" offsetx="10" offsety="-20">{layer}</group></group>"#,
        tileset("")
    ));
    assert_eq!(level.layers[0].path(), "a/b/Walls");
    assert_eq!(measure(&level.world().unwrap()), [111.0, -18.0, 127.0, -2.0]);
}

#[test]
fn a_hit_names_the_cell_the_tile_and_its_properties() {
    let tile = r#"<tile id="6" type="lava"><properties><property name="damage" type="int" value="3"/></properties></tile>"#;
    let world = world(&(tileset(tile) + &row("Solid", &[1, 7 | H])));
    assert_eq!(world.len(), 1);
    let target = solid_at(&world, 24.0, 8.0).unwrap();
    assert_eq!((target.part, target.tag), (Part::Cell(IVec2::X), 7));
    let label = world.label(target).unwrap();
    assert_eq!(label.class, "lava");
    assert_eq!(label.properties["damage"], Value::Int(3));
}

#[test]
fn a_tile_with_several_shapes_is_solid_in_each_and_free_between() {
    let tile = r#"<tile id="0"><objectgroup><object width="4" height="4"/><object x="8" y="8"><point/></object>
        <object x="10" y="10" width="6" height="6"><ellipse/></object></objectgroup></tile>"#;
    let world = world(&(tileset(tile) + &row("Ground", &[1])));
    let inside = [[2.0, 2.0], [13.0, 13.0]];
    assert_covers(&world, &inside, &[[8.0, 8.0], [15.8, 15.8]]);
}

#[test]
fn the_properties_of_a_tiles_group_of_shapes_are_the_tiles_unless_it_has_its_own() {
    let (own, of_group) = (properties("grip=1"), properties("grip=2 solid=true"));
    let tile = format!(r#"<tile id="0">{own}<objectgroup>{of_group}</objectgroup></tile>"#);
    let world = world(&(tileset(&tile) + &row("Ground", &[1])));
    let label = world.label(solid_at(&world, 8.0, 8.0).unwrap()).unwrap();
    assert_eq!(label.properties["grip"], Value::Text("1".into()));
}
