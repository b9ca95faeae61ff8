use std::collections::BTreeSet;

use super::*;

#[test]
fn a_part_is_switched_off_and_on_by_its_plain_name() {
    let mut level = row(&["Door-col", "UCX_Door_01", "Knob-col", "Door-col.001"]);
    level.model.scene.nodes[2].parent = Some(0);
    let mut world = level.world().unwrap();
    let standing = |world: &World3| [0.0, 2.0, 4.0, 6.0].map(|x| below(world, x, 0.0).is_some());

    level.set_part_enabled(&mut world, "door", false).unwrap();
    assert_eq!(standing(&world), [false, false, false, true]);
    level.set_part_enabled(&mut world, "Door", true).unwrap();
    level.set_part_enabled(&mut world, "Door.001", false).unwrap();
    assert_eq!(standing(&world), [true, true, true, false]);
    assert_eq!(level.part(&world, "Door*").unwrap().len(), 4);

    let error = level.part(&world, "Gate").unwrap_err().to_string();
    assert!(error.contains("\"Gate\"") && error.contains("\"Knob-col\""), "{error}");
}

#[test]
fn levels_that_share_a_world_keep_their_parts_apart_by_number() {
    let (west, mut east) = (row(&["Door"]), row(&["Door"]));
    east.number = 1;
    let mut world = west.world().unwrap();
    let added = east.add_to(&mut world, [9.0, 0.0, 0.0]).unwrap();
    assert_eq!(east.part(&world, "Door").unwrap(), added);
}

#[test]
fn keys_are_distinct_and_outlast_edits_to_other_nodes() {
    let keys = |names: &[&str]| -> BTreeSet<_> {
        let world = row(names).world().unwrap();
        let name = |id| world.label(id).unwrap().name.clone();
        world.ids().map(|id| (world.key(id).unwrap().unwrap(), name(id))).collect()
    };
    let before = keys(&["Wall", "Wall", "Door", ""]);
    assert_eq!(before.len(), 4);
    assert!(before.iter().all(|(key, _)| *key >= 1 << 32));
    assert!(before.is_subset(&keys(&["", "New", "Door", "Wall", "Wall"])));
}
