//! Levels that come and go while a world runs.

use std::collections::BTreeSet;

use surefoot::{Collider2, Mover2};
use surefoot_assets::{Project, Stream};

use super::*;

fn corridor() -> Json {
    let levels: Vec<_> = (0..8).map(|n| floor(&format!("L{n}"), n, [64 * n as i32, 0])).collect();
    project(&[], &levels)
}

fn stream(files: Memory) -> Stream<Memory> {
    Stream::new(Project::open_from(files, "game.ldtk").unwrap(), &Choice::default()).unwrap()
}

fn present(stream: &Stream<Memory>) -> Vec<&str> {
    stream.present().map(|level| level.label.name.as_str()).collect()
}

#[test]
fn a_body_crosses_the_borders_of_streamed_levels_without_a_snag() {
    let mover = Mover2 { step: surefoot::Reach::Off, ..Mover2::platformer() };
    for body in [Collider2::rect(12.0, 16.0), Collider2::circle(6.0), Collider2::capsule(5.0, 16.0)]
    {
        for speed in [1.0, 3.7, 16.0] {
            let (mut world, mut stream) = (World2::new(), stream(files(&corridor())));
            let hero = world.insert(body.clone().feet_at([16.0, 16.0])).unwrap();
            let (mut added, mut removed) = (0, 0);
            for step in [speed, -speed] {
                for _ in 0..(480.0 / speed) as usize {
                    let x = world.feet(hero).unwrap().x;
                    let near = Rect::new(x - 30.0, 0.0, 60.0, 32.0);
                    let changes = stream.keep_near(&mut world, near).unwrap();
                    added += changes.added.len();
                    removed += changes.removed.len();
                    let moved = world.move_and_slide(hero, [step, 5.0], &mover).unwrap();
                    assert!(moved.grounded() && !moved.hit_wall(), "at {x}");
                    let feet = world.feet(hero).unwrap();
                    assert!(feet.abs_diff_eq(Vec2::new(x + step, 16.0), 0.02), "{feet} from {x}");
                    assert!(world.len() <= 3);
                }
            }
            assert_eq!(added - removed, stream.present().count());
            assert!(removed >= 13, "{removed}");
        }
    }
}

#[test]
fn a_stream_that_is_restored_with_its_world_goes_on_as_it_did_before() {
    let (mut world, mut stream) = (World2::new(), stream(files(&corridor())));
    let view = |x| Rect::new(x, 0.0, 10.0, 32.0);
    stream.keep_near(&mut world, view(10.0)).unwrap();
    let saved = (world.snapshot(), stream.snapshot());
    let runs = [(); 2].map(|()| {
        world.restore(&saved.0);
        stream.restore(&saved.1).unwrap();
        assert_eq!(present(&stream), ["L0"]);
        stream.keep_near(&mut world, view(200.0)).unwrap();
        assert_eq!(present(&stream), ["L3"]);
        world.ids().map(|id| (id, world.key(id).unwrap())).collect::<Vec<_>>()
    });
    assert_eq!(runs[0], runs[1]);
}

#[test]
fn keys_are_the_same_streamed_whole_or_after_an_edit() {
    let coin =
        |iid| json!({"__identifier": "Coin", "iid": iid, "px": [0, 0], "width": 8, "height": 8});
    let level = |name, uid, coins| {
        let things = layer("Things", "Entities", "entityInstances", coins);
        level_at(name, uid, [0, 0], &[things, int_grid("Collisions", &["123"])])
    };
    let keys = |world: &World2| -> BTreeSet<_> {
        world.ids().map(|id| world.key(id).unwrap().unwrap()).collect()
    };
    let values = ["walls", "water", "lava"];
    let before = project(&values, &[level("A", 4, json!([coin("a")]))]);
    let edited = level("A", 4, json!([coin("new"), coin("a")]));
    let after = project(&values, &[level("B", 9, json!([coin("b")])), edited]);

    let whole = keys(&load(&after).world().unwrap());
    assert_eq!(whole.len(), 9);
    assert!(keys(&load(&before).world().unwrap()).is_subset(&whole));
    let (mut world, mut stream) = (World2::new(), stream(files(&after)));
    stream.add(&mut world, "A").unwrap();
    stream.add(&mut world, "B").unwrap();
    assert_eq!(keys(&world), whole);
}

#[test]
fn a_level_is_added_once_and_removed_even_if_the_game_took_part_of_it() {
    let file = one_level(&["walls", "water"], &[int_grid("Map", &["12"])]);
    let (mut world, mut stream) = (World2::new(), stream(files(&file)));
    assert_eq!(stream.add(&mut world, "cave").unwrap().unwrap().label.name, "Cave");
    assert!(stream.add(&mut world, "Cave").unwrap().is_none());
    assert_eq!(world.len(), 2);
    world.remove(solid_at(&world, 8.0, 8.0).unwrap().id).unwrap();
    assert_eq!(stream.remove(&mut world, "Cave"), Ok(true));
    assert_eq!(stream.remove(&mut world, "Cave"), Ok(false));
    assert!(world.is_empty());
    assert_error(stream.add(&mut world, "Cove"), ErrorKind::NotInLevel, "\"Cave\"");
}

#[test]
fn a_level_file_is_read_only_when_needed_and_its_loss_changes_nothing() {
    let mut file = corridor();
    split_off(&mut file["levels"][3], "L3.ldtkl");
    let (mut world, mut stream) = (World2::new(), stream(files(&file)));
    stream.keep_near(&mut world, Rect::new(8.0, 0.0, 8.0, 8.0)).unwrap();
    let lost = stream.keep_near(&mut world, Rect::new(150.0, 0.0, 60.0, 8.0));
    assert_error(lost, ErrorKind::Unreadable, "L3.ldtkl");
    assert!(stream.keep_near(&mut world, Rect::new(f32::NAN, 0.0, 8.0, 8.0)).is_err());
    assert_eq!((present(&stream), world.len()), (vec!["L0"], 1));
}

#[test]
fn choosing_another_depth_swaps_the_levels() {
    let mut file = project(&[], &[floor("Hall", 0, [0, 0]), floor("Attic", 1, [0, 0])]);
    file["levels"][1]["worldDepth"] = 1.into();
    let (mut world, mut stream) = (World2::new(), stream(files(&file)));
    for (depth, name) in [(0, "Hall"), (1, "Attic")] {
        stream.choose(&Choice::default().depth(depth)).unwrap();
        stream.keep_near(&mut world, Rect::new(8.0, 8.0, 0.0, 0.0)).unwrap();
        assert_eq!((present(&stream), world.len()), (vec![name], 1));
    }
}
