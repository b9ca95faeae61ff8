use super::*;

fn ruled(level: Level3, rules: &[(Role, &str)]) -> Level3 {
    let add = |rules: Rules, (role, text): &(Role, &str)| rules.with(*role, text.parse().unwrap());
    level.with_rules(rules.iter().fold(Rules::default(), add))
}

#[test]
fn names_can_be_included_and_excluded() {
    let level = || row(&["Wall1", "wall2", "Bush"]);
    let walls = (Role::Solid, "name:WALL*");
    assert_eq!(solids(&ruled(level(), &[walls])), ["Wall1", "wall2"]);
    let secret = (Role::Ignored, "name:Wall2");
    assert_eq!(solids(&ruled(level(), &[secret])), ["Bush", "Wall1"]);
    assert_eq!(solids(&ruled(level(), &[walls, secret])), ["Wall1"]);
}

#[test]
fn a_misspelt_filter_does_not_make_everything_solid() {
    let level = ruled(row(&["Wall"]), &[(Role::Solid, "name:Wal")]);
    assert_eq!(level.world().unwrap_err().kind(), ErrorKind::NotInLevel);
    assert_eq!(level.unused_selectors().count(), 1);
}

#[test]
fn a_material_filter_keeps_the_files_triangle_numbers() {
    let top = ruled(row(&["Block"]), &[(Role::Solid, "material:grass")]);
    let world = top.world().unwrap();
    let hit = below(&world, 0.25, -0.25).unwrap();
    assert_eq!(hit.target.part, Part::Triangle(11));
    assert_eq!(world.material(hit.target), Some("Grass"));
    let through_the_side = world.cast_ray([-5.0, 0.0, 0.0], [9.0, 0.0, 0.0], Filter::SOLIDS);
    assert!(through_the_side.unwrap().is_none());

    let open = ruled(row(&["Block"]), &[(Role::Ignored, "material:Grass")]);
    assert_eq!(below(&open.world().unwrap(), 0.0, 0.0).unwrap().point.y, -0.5);
    let shares: Vec<_> = open.survey().iter().map(|s| (s.role, s.triangles)).collect();
    assert_eq!(shares, [(Role::Solid, 10), (Role::Ignored, 2)]);
}

#[test]
fn between_a_name_and_a_material_the_later_rule_wins() {
    let (stone, secret) = ((Role::Solid, "material:*"), (Role::Ignored, "name:Secret"));
    let level = || row(&["Secret", "Wall"]);
    assert_eq!(solids(&ruled(level(), &[stone, secret])), ["Wall"]);
    assert_eq!(solids(&ruled(level(), &[secret, stone])), ["Secret", "Wall"]);
}

#[test]
fn a_rule_covers_the_nodes_below_unless_they_have_their_own_or_are_triggers() {
    let mut level = row(&["House", "Roof", "Curtain", "Hall-trigger", "Tree"]);
    for node in &mut level.model.scene.nodes[1..4] {
        node.parent = Some(0);
    }
    let rules = [(Role::Ignored, "name:Curtain"), (Role::Solid, "name:House")];
    assert_eq!(solids(&ruled(level, &rules)), ["House", "Roof"]);
}

#[test]
fn without_the_usual_markings_only_rules_count() {
    let rules = Rules::none().with(Role::Solid, "name:Bush".parse().unwrap());
    let level = row(&["Wall-col", "Exit-trigger", "Bush"]).with_rules(rules);
    assert_eq!(solids(&level), ["Bush"]);
    assert_eq!(level.world().unwrap().len(), 1);
}

#[test]
fn a_one_way_mesh_blocks_only_from_above() {
    let level = ruled(row(&["Cloud"]), &[(Role::OneWay, "name:Cloud")]);
    let mut world = level.world().unwrap();
    let body = world.insert(Collider3::sphere(0.25).at([0.0, -3.0, 0.0])).unwrap();
    let mut go = |y| world.move_and_slide(body, [0.0, y, 0.0], &Mover3::walker()).unwrap();
    assert_eq!(go(6.0).position.y, 3.0);
    assert!(go(-6.0).grounded());
}
