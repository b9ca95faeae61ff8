//! Interest sets against brute force.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use surefoot::{
    Collider, Collider2, Crossing, Interest, Shape, Space, Travel, Vec2, Vec3, World, World2, vec2,
};

fn matches_brute_force<V: Space>(margin: f32) {
    let mut random = Rng::with_seed(6);
    let (mut world, mut interest) =
        (World::<V>::new(), Interest::new().margin(margin).unwrap().layers(1));
    // Whole numbers, so that many distances are exactly a range.
    let anywhere = |random: &mut Rng| V::from_fn(|_| random.i32(-15..15) as f32);
    let off_centre = Shape::segment(V::splat(6.0), V::splat(7.0));
    let shapes = [Shape::point(), Shape::capsule(1.0, 4.0), off_centre];
    let (mut keys, mut ranges, mut bodies) = (BTreeMap::new(), BTreeMap::new(), Vec::new());
    let (mut seen, mut changes) = (BTreeSet::new(), 0);
    for tick in 0..60 {
        while bodies.len() < 150 {
            let (shape, key) = (shapes[random.usize(..3)].clone(), random.u64(..));
            let body =
                world.insert(Collider::new(shape).at(anywhere(&mut random)).key(key)).unwrap();
            keys.insert(body, Some(key));
            bodies.push(body);
        }
        bodies.retain(|&body| {
            let step = V::from_fn(|_| random.i32(-1..=1) as f32);
            match random.u32(..40) {
                0 => world.remove(body).unwrap(),
                1 => world.set_enabled(body, random.bool()).unwrap(),
                2 => world.set_layers(body, random.u32(1..4), 1).unwrap(),
                3 => {
                    interest.unwatch(body);
                    ranges.remove(&body);
                }
                4..8 => {
                    ranges.insert(body, [0.0, 5.0, 9.0, 100.0][random.usize(..4)]);
                    interest.watch(&world, body, ranges[&body]).unwrap();
                }
                _ => world.teleport(body, world.position(body).unwrap() + step).unwrap(),
            }
            world.contains(body)
        });

        let mut expected = BTreeSet::new();
        for (&observer, &range) in ranges.iter().filter(|(id, _)| world.contains(**id)) {
            for &body in bodies.iter().filter(|&&body| body != observer) {
                let offset = world.position(body).unwrap() - world.position(observer).unwrap();
                let reach = if seen.contains(&(observer, body)) { range + margin } else { range };
                let shows =
                    world.is_enabled(body).unwrap() && world.layers(body).unwrap().0 & 1 != 0;
                if shows && offset.dot(offset) <= reach * reach {
                    expected.insert((observer, body));
                }
            }
        }
        let found = interest.update(&world);
        assert!(found.is_sorted_by_key(|it| (it.observer_key, it.kind, it.body_key)));
        for change in found {
            let pair = (change.observer, change.body);
            assert_eq!((change.observer_key, change.body_key), (keys[&pair.0], keys[&pair.1]));
            let is_enter = change.kind == Crossing::Enter;
            assert!(if is_enter { seen.insert(pair) } else { seen.remove(&pair) });
            changes += 1;
        }
        assert!(seen == expected, "tick {tick}");
        let listed =
            keys.keys().flat_map(|&id| interest.seen_by(id).iter().map(move |&body| (id, body)));
        let mut listed: Vec<_> = listed.collect();
        listed.sort();
        assert!(listed.iter().eq(&expected));
    }
    assert!(changes > 10_000);
}

#[test]
fn sets_match_brute_force_as_bodies_move_come_and_go() {
    for margin in [0.0, 2.0] {
        matches_brute_force::<Vec2>(margin);
        matches_brute_force::<Vec3>(margin);
    }
}

#[test]
fn a_hundred_thousand_bodies_each_see_their_neighbours() {
    let (mut world, mut interest) = (World2::new(), Interest::new());
    let mut places: Vec<_> =
        (0..100_000).map(|n| vec2((n % 400) as f32, (n / 400) as f32)).collect();
    let mut insert = |&place: &Vec2| world.insert(Collider2::circle(0.2).at(place)).unwrap();
    let bodies: Vec<_> = places.iter().map(&mut insert).collect();
    bodies.iter().for_each(|&body| interest.watch(&world, body, 1.0).unwrap());
    assert_eq!(interest.update(&world).len(), 2 * (399 * 250 + 400 * 249));
    places[1000].x = -1e6;
    world.set_positions(&bodies, &places, Travel::Swept).unwrap();
    assert_eq!(interest.update(&world).len(), 8);
}

#[test]
fn a_bad_range_or_a_removed_observer_is_an_error() {
    let (mut world, mut interest) = (World2::new(), Interest::new());
    let body = world.insert(Collider2::circle(1.0)).unwrap();
    for range in [-1.0, f32::NAN, f32::INFINITY] {
        assert!(interest.watch(&world, body, range).is_err());
        assert!(interest.clone().margin(range).is_err());
    }
    interest.watch(&world, body, 1.0).unwrap();
    world.remove(body).unwrap();
    assert!(interest.watch(&world, body, 1.0).is_err());
    assert_eq!(interest.update(&world), []);
}
