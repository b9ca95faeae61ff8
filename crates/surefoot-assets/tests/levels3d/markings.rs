use surefoot_assets::scene::Trigger;

use super::*;

#[test]
fn with_no_marking_all_visible_geometry_is_solid() {
    let mut level = row(&["Floor", "Ghost", "Paths-navmesh", "Old-noimp", "Bit", "my-column"]);
    level.model.scene.nodes[1].visible = false;
    level.model.scene.nodes[4].parent = Some(3);
    assert_eq!(solids(&level), ["Floor", "my-column"]);
}

#[test]
fn a_marked_node_is_the_only_solid_even_if_hidden() {
    for (name, has_inside) in [
        ("Wall-col", false),
        ("Wall-COL.001", false),
        ("Wall.001-ColOnly", false),
        ("Wall-col_Cube.002", false),
        ("Wall-convcol", true),
        ("Wall-convcolonly.012", true),
        ("UCX_Wall_01", true),
        ("ubx_Wall.001", true),
        ("USP_Wall", true),
        ("Ucp_Wall", true),
    ] {
        let mut level = row(&[name, "Drawn"]);
        level.model.scene.nodes[0].visible = false;
        assert_eq!(solids(&level), [name]);
        assert_eq!(holds(&level.world().unwrap(), [0.0; 3]), has_inside, "{name}");
    }
}

#[test]
fn a_group_hands_its_marking_down_but_a_mesh_does_not() {
    let below = |parent, name| Node { parent: Some(parent), ..node(name, along_x(0.0)) };
    let group = empty("Walls-col", along_x(0.0));
    let tower = node("Tower-col", along_x(0.0));
    let level = level([group, tower, below(0, "North"), below(1, "Flag")]);
    assert_eq!(solids(&level), ["North", "Tower-col"]);
}

#[test]
fn a_marking_with_no_mesh_does_not_switch_the_level_off() {
    let level = level([empty("Box-colonly", along_x(0.0)), node("Floor", along_x(0.0))]);
    assert_eq!(solids(&level), ["Floor"]);
}

#[test]
fn a_trigger_is_a_zone_that_a_body_stays_inside() {
    let big = DAffine3::from_scale(DVec3::splat(10.0));
    let by_name = node("Hall-Trigger.001", big);
    let mut by_property = node("Hall", big);
    by_property.properties.insert("Trigger".into(), Value::Int(1));
    let mut by_physics = empty("Hall", big);
    by_physics.physics.trigger =
        Some(Trigger { shape: Some(Shape::Triangles { mesh: 0 }), parts: Vec::new() });
    for mut hall in [by_name, by_property, by_physics] {
        hall.properties.insert("music".into(), Value::Int(3));
        let mut world = level([hall, node("Floor", along_x(50.0))]).world().unwrap();
        let body = world.insert(Collider3::sphere(0.5).at([-9.0, 0.0, 0.0])).unwrap();
        let moved = world.move_and_slide(body, [9.0, 0.0, 0.0], &Mover3::flyer());
        assert_eq!(moved.unwrap().position, Vec3::ZERO);
        let events: Vec<_> = world.drain_events().collect();
        assert_eq!(events.len(), 1);
        assert_eq!(events[0].label().unwrap().properties["music"], Value::Int(3));
    }
}

#[test]
fn a_trigger_of_several_nodes_is_one_zone() {
    let trigger = |name, x, shape, parts| {
        let mut node = empty(name, along_x(x));
        node.physics.trigger = Some(Trigger { shape, parts });
        node
    };
    let ball = Some(Shape::Sphere { radius: 1.0 });
    let nodes = [
        trigger("Swamp", 0.0, None, vec![1, 2]),
        trigger("A", 3.0, ball, vec![]),
        trigger("B", 7.0, ball, vec![]),
        node("Floor", along_x(50.0)),
    ];
    let world = level(nodes).world().unwrap();
    assert_eq!(names(&world, surefoot::Role::Zone), ["Swamp"]);
    let inside = [3.0, 5.0, 7.0].map(|x| holds(&world, [x, 0.0, 0.0]));
    assert_eq!(inside, [true, false, true]);
}

#[test]
fn a_second_file_supplies_all_solids_and_both_supply_zones_and_markers() {
    let mut drawn = row(&["Wall-col", "Secret", "Exit-trigger"]);
    drawn.model.scene.nodes.push(empty("Spawn", along_x(7.0)));
    let level = drawn.with_collision(row(&["Simple", "Pit-trigger"]));
    assert_eq!(solids(&level), ["Simple"]);
    let zones = names(&level.world().unwrap(), surefoot::Role::Zone);
    assert_eq!(zones, ["Exit-trigger", "Pit-trigger"]);
    assert_eq!(level.marker("spawn"), Ok(vec3(7.0, 0.0, 0.0)));
}

#[test]
fn empty_nodes_are_markers_and_a_mesh_answers_with_its_underside() {
    let turned = along_x(3.0) * DAffine3::from_rotation_y(std::f64::consts::FRAC_PI_2);
    let mut pad = node("Pad", along_x(5.0));
    pad.parent = Some(0);
    let level = level([empty("Group", along_x(0.0)), pad, empty("Spawn", turned)]);
    let markers = level.markers();
    assert_eq!(markers.len(), 1);
    assert_eq!(markers[0].position, vec3(3.0, 0.0, 0.0));
    assert_eq!(markers[0].rotation.rotate(Vec3::Z), Vec3::X);
    assert_eq!(level.marker("Pad"), Ok(vec3(5.0, -0.5, 0.0)));
    let error = level.marker("Start").unwrap_err().to_string();
    assert!(error.contains("(markers: \"Spawn\")"), "{error}");
}

#[test]
fn nothing_solid_is_an_error_that_says_what_to_do() {
    let flattened = node("Speck", DAffine3::from_scale(DVec3::ZERO));
    for level in [row(&["Exit-trigger"]), level([flattened])] {
        let error = level.world().unwrap_err();
        assert_eq!(error.kind(), ErrorKind::NotInLevel);
        for words in ["a.glb: nothing", "-col", "--solid name:NAME", "\"Grass\""] {
            assert!(error.to_string().contains(words), "{error}");
        }
    }
    assert_eq!(row(&["Exit-trigger"]).colliders(Vec3::ZERO).unwrap().len(), 1);
}

const TWO_TRIANGLES: &str = "v 2 1 0\nv 2 1 2\nv 4 1 0\nv 4 3 2\n";

#[test]
fn each_of_the_groups_on_one_line_of_an_obj_marks_and_names_its_faces() {
    let text =
        format!("{TWO_TRIANGLES}g Mesh1 Gate-col Old-town\nf 1 2 3\ng Mesh2 Old-town\nf 3 2 4\n");
    let level = from_text("a.obj", &text, &Options::default());
    assert_eq!(solids(&level), ["Mesh1 Gate-col Old-town"]);
    let world = level.world().unwrap();
    for name in ["Mesh1", "Gate", "Old-town"] {
        assert_eq!(level.part(&world, name).unwrap().len(), 1);
    }
    assert!(level.markers().is_empty());
}

#[test]
fn an_obj_object_whose_faces_are_in_groups_answers_with_their_underside() {
    let text = format!("{TWO_TRIANGLES}o Spawn\ng Spawn\nf 1 2 3\ng Top\nf 3 2 4\n");
    let level = from_text("a.obj", &text, &Options::default());
    assert_eq!(level.marker("Spawn"), Ok(vec3(3.0, 1.0, 1.0)));
}
