//! Snapshots and settings through serde.

use fastrand::Rng;
use serde::Serialize;
use serde::de::DeserializeOwned;
use surefoot::{
    CellGrid2, Collider2, Filter, Label, Mask, Mover, Mover2, Mover3, Part, Reach, Snapshot,
    Snapshot2, Snapshot3, Space, Value, World, World2, limits, vec2,
};

use crate::rollback::game::{any_world, play};
use crate::rollback::levels::{door, future, level_2d, level_3d, with_key};

pub fn through_postcard<T: Serialize + DeserializeOwned>(value: &T) -> T {
    postcard::from_bytes(&postcard::to_vec(value).unwrap()).unwrap()
}

fn through_json<T: Serialize + DeserializeOwned>(value: &T) -> T {
    serde_json::from_str(&serde_json::to_string(value).unwrap()).unwrap()
}

pub fn world_from<V: Space>(snapshot: &Snapshot<V>) -> World<V> {
    let mut world = World::new();
    world.restore(snapshot);
    world
}

fn assert_same_future<V: Space>(mut world: World<V>, mover: Mover<V>)
where
    Snapshot<V>: Serialize + DeserializeOwned,
{
    let snapshot = world.snapshot();
    let expected = future(&mut world, mover, 40);
    for read in [through_postcard(&snapshot), through_json(&snapshot)] {
        assert!(future(&mut world_from(&read), mover, 40) == expected);
    }
}

#[test]
fn a_stored_world_with_every_kind_of_shape_has_the_same_future() {
    assert_same_future(level_2d(), Mover2::platformer());
    assert_same_future(level_3d(), Mover3::walker());
    assert_same_future(World2::new(), Mover2::platformer());
}

#[test]
fn a_world_stored_after_any_changes_has_the_same_future() {
    for seed in 0..12 {
        let rng = &mut Rng::with_seed(seed);
        let mut world = any_world(rng, 60, 200.0);
        for _ in 0..10 {
            let mut read = world_from(&through_postcard(&world.snapshot()));
            for turn in [rng.u64(..), rng.u64(..)] {
                assert!(play(&mut read, turn) == play(&mut world, turn), "seed {seed}");
            }
        }
    }
}

#[test]
fn a_zone_of_endless_height_comes_back() {
    let mut world = level_3d();
    let grid = CellGrid2::unbounded([2.0, 2.0]).unwrap();
    world.insert(grid.zone_xz([[0, 0], [0, 1]]).unwrap()).unwrap();
    assert_same_future(world, Mover3::walker());
}

#[test]
fn masks_of_any_size_come_back_whole() {
    for (width, height) in [(0, 0), (0, 9), (200, 0), (1, 1), (64, 3), (65, 130)] {
        let mask = Mask::from_fn(width, height, |x, y| (x * 3 + y) % 7 < 3).unwrap();
        let mut world = World2::new();
        let id = world.insert(Collider2::pixels(mask.clone())).unwrap();
        assert_eq!(world_from(&through_postcard(&world.snapshot())).mask(id), Ok(&mask));
    }
}

#[test]
fn what_colliders_share_is_stored_once_and_is_shared_again() {
    let flat = serde_json::to_value(through_json(&level_2d().snapshot())).unwrap();
    let solid = serde_json::to_value(through_json(&level_3d().snapshot())).unwrap();
    let count =
        |json: &serde_json::Value, table| json["world"]["tables"][table].as_array().unwrap().len();
    assert_eq!(count(&flat, "masks"), 1);
    let counts = ["surfaces", "materials", "hulls", "labels"].map(|table| count(&solid, table));
    assert_eq!(counts, [2, 1, 1, 1]);
}

#[test]
fn a_label_nested_past_the_limit_is_refused_when_it_is_written() {
    let nested = |depth: usize| {
        let value = (0..depth).fold(Value::Int(1), |inner, _| Value::List(vec![inner]));
        let label = Label { properties: [("deep".into(), value)].into(), ..Label::default() };
        let mut world = World2::new();
        world.insert(Collider2::circle(1.0).label(label)).unwrap();
        world.snapshot()
    };
    through_json(&nested(limits::MAX_STORED_NESTING));
    let error = serde_json::to_string(&nested(limits::MAX_STORED_NESTING + 1)).unwrap_err();
    assert!(error.to_string().contains("nesting of a label's properties"), "{error}");
}

/// Files that users have stored look like these, so they are never written again.
fn version_1<V: Space>(json: &str, bytes: &[u8], checksum: u64) -> World<V>
where
    Snapshot<V>: Serialize + DeserializeOwned,
{
    let snapshots: [Snapshot<V>; 2] =
        [serde_json::from_str(json).unwrap(), postcard::from_bytes(bytes).unwrap()];
    for snapshot in &snapshots {
        assert_eq!(snapshot.checksum(), checksum);
        assert_eq!(postcard::to_vec(snapshot).unwrap(), bytes, "nothing is lost");
    }
    world_from(&snapshots[0])
}

#[test]
fn a_2d_snapshot_of_version_1_opens_whole() {
    let (json, bytes) =
        (include_str!("fixtures/v1-2d.json"), include_bytes!("fixtures/v1-2d.postcard"));
    let mut world: World2 = version_1(json, bytes, 0x23e4_af7d_ce31_036f);
    let rider = with_key(&world, 4);
    assert_eq!((world.len(), world.feet(rider)), (15, Ok(vec2(-78.0, 17.0))));
    assert_eq!(world.zones_of(rider).unwrap().count(), 2);
    assert_eq!(world.next_event().unwrap().label(), Some(&door()));
    let tile = world.first_at_point([-40.0, 40.0], Filter::SOLIDS).unwrap().unwrap();
    assert_eq!((tile.part, tile.tag), (Part::Cell([-3, 2].into()), 7));
    assert_eq!(world.label(tile), Some(&door()));
    let mound = Mask::from_fn(70, 16, |x, y| y > (x - 35).abs() / 3).unwrap();
    assert_eq!(world.mask(with_key(&world, 2)), Ok(&mound));
}

#[test]
fn a_3d_snapshot_of_version_1_opens_whole() {
    let (json, bytes) =
        (include_str!("fixtures/v1-3d.json"), include_bytes!("fixtures/v1-3d.postcard"));
    let mut world: surefoot::World3 = version_1(json, bytes, 0x929a_7907_db4d_8a45);
    let below = |world: &surefoot::World3| {
        let hit = world.cast_ray([2.5, 3.0, 0.5], [0.0, -9.0, 0.0], Filter::SCENERY).unwrap();
        hit.map(|hit| (hit.target.key, world.material(hit.target).map(str::to_owned)))
    };
    assert_eq!((world.len(), below(&world)), (10, Some((Some(0), None))));
    world.set_material_enabled(with_key(&world, 1), "glass", true).unwrap();
    assert_eq!(below(&world), Some((Some(1), Some("glass".into()))));
}

#[test]
fn settings_and_ids_keep_their_stored_form() {
    let mover = Mover2 { snap: Reach::Distance(2.0), ..Mover2::platformer() };
    let json = r#"{"up":[0.0,-1.0],"response":"Slide","max_slope_degrees":45.0,
        "step":{"OfHeight":0.25},"snap":{"Distance":2.0},"corner":"Off",
        "keeps_horizontal_speed":true,"drops_through":false,"whole_pixels":false}"#;
    assert_eq!(serde_json::from_str::<Mover2>(json).unwrap(), mover);
    assert_eq!(through_postcard(&Mover3::walker()), Mover3::walker());
    let id = World2::new().insert(Collider2::circle(1.0)).unwrap();
    assert_eq!(serde_json::to_string(&id).unwrap(), r#"{"serial":1,"slot":0}"#);
    assert_eq!(through_postcard(&id), id);
}

#[test]
fn an_unknown_version_or_the_wrong_dimension_is_named() {
    let later = r#"{"format_version":2,"anything":"else"}"#;
    let error = serde_json::from_str::<Snapshot2>(later).unwrap_err().to_string();
    assert!(error.contains("version 2, but this release reads only 1"), "{error}");
    let mut bytes = postcard::to_vec(&Snapshot2::default()).unwrap();
    bytes[0] = 2;
    assert!(postcard::from_bytes::<Snapshot2>(&bytes).is_err());

    let flat = serde_json::to_string(&Snapshot2::default()).unwrap();
    let error = serde_json::from_str::<Snapshot3>(&flat).unwrap_err().to_string();
    assert!(error.contains("2D, not 3D"), "{error}");
}
