//! Stored snapshots that are corrupt.

use fastrand::Rng;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use surefoot::{Mover, Mover2, Mover3, Snapshot, Space, Vec2, Vec3, World};

use crate::rollback::levels::{future, level_2d, level_3d};
use crate::rollback::storing::world_from;

/// Reads a snapshot as if a faulty program had written it, and so with a seal that fits.
fn read_resealed<V: Space>(mut json: Value) -> Result<Snapshot<V>, String>
where
    Snapshot<V>: DeserializeOwned,
{
    let read = |json: &Value| serde_json::from_value(json.clone()).map_err(|it| it.to_string());
    read(&json).or_else(|error| {
        let (_, seal) = error.split_once("its contents give ").ok_or(error.clone())?;
        json["seal"] = seal.parse::<u64>().unwrap().into();
        read(&json)
    })
}

fn assert_refused<V: Space>(mut world: World<V>, faults: &[(&str, Value, &str)])
where
    Snapshot<V>: Serialize + DeserializeOwned,
{
    let sound = serde_json::to_value(world.snapshot()).unwrap();
    for (path, value, cause) in faults {
        let mut json = sound.clone();
        *json["world"].pointer_mut(path).expect(path) = value.clone();
        let error = read_resealed::<V>(json).expect_err(path);
        assert!(error.contains("corrupt") && error.contains(cause), "{path}: {error}");
    }
}

#[test]
fn each_fault_in_a_2d_snapshot_is_named() {
    let [nan, one, two, minus_one] = [f32::NAN, 1.0, 2.0, -1.0].map(f32::to_bits);
    let deep = vec![json!(["", {"List": 1}]); 10_000];
    let faults = [
        ("/colliders/0/position/0", json!(nan), "position is NaN"),
        ("/colliders/0/position", json!([0]), "number of dimensions"),
        ("/colliders/0/rotation/0/0", json!(two), "length one"),
        ("/colliders/0/rotation/1", json!([one, 0]), "right angles"),
        ("/colliders/0/rotation/0/0", json!(minus_one), "mirror"),
        ("/colliders/0/id/slot", json!(u32::MAX), "slot"),
        ("/colliders/0/shape", json!({"Compound": 99}), "does not hold"),
        ("/colliders/0/shape", json!({"Mask": {"mask": 0, "scale": [0, 0]}}), "scale"),
        ("/colliders/0/zones", json!([1]), "cannot be in"),
        ("/colliders/0/zones", json!([u32::MAX]), "cannot be in"),
        ("/free_slots", json!([0, 0]), "slot"),
        ("/events/0/fraction", json!(nan), "fraction is NaN"),
        ("/tables/hulls/0/points", json!([[0, 0], [two, 0], [0, one], [one, two]]), "not convex"),
        ("/tables/hulls/0/points", json!([]), "not convex"),
        ("/tables/masks/0/height", json!(65_536), "number of pixels"),
        ("/tables/masks/0/width", json!(u32::MAX), "past the limit"),
        ("/tables/tile_layers/0/blocks/0/tiles/0", json!(4), "not added"),
        ("/tables/tile_layers/0/blocks/0/first/0", json!(i32::MAX), "past the limit"),
        ("/tables/labels/0/properties/0/1", json!({"List": u64::MAX}), "lacks"),
        ("/tables/labels/0/properties", json!(deep), "nesting"),
    ];
    assert_refused(level_2d(), &faults);
}

#[test]
fn each_fault_in_a_3d_snapshot_is_named() {
    let faults = [
        ("/tables/surfaces/0/HeightField/columns", json!(0), "whole rows"),
        (
            "/tables/surfaces/0/HeightField/heights/3",
            json!(f32::INFINITY.to_bits()),
            "height is inf",
        ),
        ("/tables/surfaces/1/Triangles/triangles/0/0", json!(4), "past the last"),
        ("/tables/materials/0/by_triangle", json!([0]), "for each triangle"),
        ("/tables/materials/0/by_triangle/0", json!(2), "among the names"),
        ("/tables/hulls/0/points", json!([]), "four points"),
        ("/colliders/0/shape", json!({"Tiles": 0}), "2D shape"),
    ];
    assert_refused(level_3d(), &faults);
}

fn flip_bits<V: Space>(mut world: World<V>, rng: &mut Rng)
where
    Snapshot<V>: Serialize + DeserializeOwned,
{
    let snapshot = world.snapshot();
    let (compact, text) =
        (postcard::to_vec(&snapshot).unwrap(), serde_json::to_vec(&snapshot).unwrap());
    let mut damaged = |sound: &[u8]| {
        let (mut bytes, at) = (sound.to_vec(), rng.usize(..sound.len()));
        match rng.u8(..8) {
            0 => bytes.truncate(at),
            1 => bytes[at..].iter_mut().take(9).for_each(|byte| *byte = 0xff),
            _ => bytes[at] ^= 1 << rng.u8(..8),
        }
        bytes
    };
    for _ in 0..1500 {
        let memory = allocation_counter::measure(|| {
            let of_compact = postcard::from_bytes::<Snapshot<V>>(&damaged(&compact)).ok();
            // Damage may be harmless, such as to the name of a field that is null.
            for read in of_compact.into_iter().chain(serde_json::from_slice(&damaged(&text)).ok()) {
                assert_eq!(postcard::to_vec(&read).unwrap(), compact);
            }
        });
        assert!(memory.bytes_max < 8 << 20, "{} bytes", memory.bytes_max);
    }
}

#[test]
fn damaged_bytes_never_give_another_world() {
    let rng = &mut Rng::with_seed(1);
    flip_bits(level_2d(), rng);
    flip_bits(level_3d(), rng);
}

fn spoil(json: &mut Value, rng: &mut Rng) {
    let floats = [0.0, -1.0, 0.5, 1e-30, 1e9, 1e12, f32::MAX, f32::NAN].map(f32::to_bits);
    match json {
        Value::Object(fields) => spoil(rng.choice(fields.values_mut()).unwrap(), rng),
        Value::Array(items) if !items.is_empty() => {
            let (a, b) = (rng.usize(..items.len()), rng.usize(..items.len()));
            match rng.u8(..16) {
                0 => drop(items.remove(a)),
                1 => items.push(items[a].clone()),
                2 => items.swap(a, b),
                _ => spoil(&mut items[a], rng),
            }
        }
        Value::Array(items) => items.push(rng.u8(..16).into()),
        Value::Bool(value) => *value ^= true,
        Value::String(text) => *text = rng.choice(["Body", "Scenery", "Zone"]).unwrap().into(),
        _ => {
            *json = match rng.u8(..3) {
                0 => rng.u8(..16).into(),
                1 => rng.choice(floats).into(),
                _ => (json.as_u64().unwrap_or(0) ^ 1 << rng.u8(..32)).into(),
            }
        }
    }
}

fn play_spoiled<V: Space>(mut world: World<V>, mover: Mover<V>)
where
    Snapshot<V>: Serialize + DeserializeOwned,
{
    let (sound, mut accepted) = (serde_json::to_value(world.snapshot()).unwrap(), 0);
    for seed in 0..1000 {
        let (rng, mut json) = (&mut Rng::with_seed(seed), sound.clone());
        let part = rng.choice(["colliders", "colliders", "tables", "tables", "events"]).unwrap();
        spoil(&mut json["world"][part], rng);
        if let Ok(snapshot) = read_resealed::<V>(json) {
            future(&mut world_from(&snapshot), mover, 2);
            accepted += 1;
        }
    }
    assert!((100..900).contains(&accepted), "{accepted} were accepted");
}

#[test]
fn a_spoiled_snapshot_with_a_good_seal_is_refused_or_gives_a_world_that_works() {
    play_spoiled::<Vec2>(level_2d(), Mover2::platformer());
    play_spoiled::<Vec3>(level_3d(), Mover3::walker());
}
