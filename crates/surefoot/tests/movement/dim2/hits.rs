//! What a move says that it hit.

use surefoot::{Collider2, Hits2, Label, Mover2, Part, Side, Tile, TileLayer, World2, vec2};

use super::stage::{ANY_BODY, block, body, on_every_stage, top_left};

#[test]
fn a_landing_names_each_cell_under_the_body() {
    const SPIKES: u32 = 7;
    for (shift, scale) in [(0, 1.0), (-19, 1.0), (13, 1.0), (4000, 1.0), (0, 0.25), (-300, 0.3)] {
        let mut layer = TileLayer::new([16.0 * scale; 2]).unwrap();
        let plain = layer.add_tile(Tile::full()).unwrap();
        let spikes =
            layer.add_tile(Tile::full().tag(SPIKES).label(Label::named("spikes"))).unwrap();
        for column in 0..32 {
            layer
                .set([column + shift, 5], Some(if column == 19 { spikes } else { plain }))
                .unwrap();
        }
        for (x, expected) in [(298.0, &[(18, 0), (19, SPIKES)][..]), (292.0, &[(18, 0)])] {
            let mut world = World2::new();
            let tiles = world.insert(Collider2::tiles(layer.clone())).unwrap();
            let start = [x + 16.0 * shift as f32, 60.0, 12.0, 16.0].map(|value| value * scale);
            let id = world.insert(body(start)).unwrap();
            let mut hits = Hits2::new();
            world
                .move_with_hits(id, [0.0, 10.0 * scale], &Mover2::platformer(), &mut hits)
                .unwrap();

            assert!((top_left(&world, id)[1] / scale - 64.0).abs() < 2e-5);
            assert_eq!(hits.len(), expected.len(), "{hits:?}");
            for (hit, &(column, tag)) in hits.iter().zip(expected) {
                let cell = Part::Cell([column + shift, 5].into());
                assert_eq!((hit.target.id, hit.target.part, hit.target.tag), (tiles, cell, tag));
                assert_eq!(world.label(hit.target).is_some(), tag == SPIKES);
            }
        }
    }
}

#[test]
fn hits_come_in_the_order_of_the_path() {
    on_every_stage(ANY_BODY, |stage| {
        let mut scene = stage.scene([0.0, -30.0, 10.0, 10.0]);
        let wall = scene.solid([70.0, -50.0, 10.0, 50.0]);
        let floor = scene.solid([-20.0, 0.0, 120.0, 10.0]);
        scene.go([80.0, 80.0]);
        let [first, second] = scene.hits[..] else { panic!("{:?}", scene.hits) };
        assert_eq!([first.target.id, second.target.id], [floor, wall]);
        assert!((first.fraction - 0.25).abs() < 1e-3 && (second.fraction - 0.75).abs() < 1e-3);
        scene.assert_normal(first.normal, [0.0, -1.0]);
        scene.assert_normal(second.normal, [-1.0, 0.0]);
        let error = stage.own_vector(first.point - stage.point([25.0, 0.0]));
        assert!(error.y.abs() <= scene.gap() && error.x.abs() <= 5.0 + scene.gap(), "{error}");
    });
}

#[test]
fn each_side_says_when_it_is_blocked() {
    const SIDES: [Side; 4] = [Side::Left, Side::Right, Side::Top, Side::Bottom];
    let moves: [([f32; 2], &[Side]); 7] = [
        ([1.0, 1.0], &[]),
        ([-50.0, 0.0], &[Side::Left]),
        ([50.0, 3.0], &[Side::Right]),
        ([3.0, -50.0], &[Side::Top]),
        ([0.0, 50.0], &[Side::Bottom]),
        ([-50.0, 70.0], &[Side::Left, Side::Bottom]),
        ([50.0, -50.0], &[Side::Right, Side::Top]),
    ];
    for collider in
        [Collider2::rect(8.0, 8.0), Collider2::circle(4.0), Collider2::capsule(3.0, 9.0)]
    {
        for up in [[0.0, -1.0], [0.0, 0.0], [1.0, 0.0], [0.0, 1.0]] {
            let mut world = World2::new();
            for [x, y] in [[-60.0, -20.0], [20.0, -20.0], [-20.0, -60.0], [-20.0, 20.0]] {
                world.insert(block([x, y, 40.0, 40.0])).unwrap();
            }
            let id = world.insert(collider.clone()).unwrap();
            let mover = Mover2 { up: up.into(), ..Mover2::platformer() };
            for (delta, expected) in moves {
                let moved = world.preview_move(id, delta, &mover, &mut Hits2::new()).unwrap();
                let touched: Vec<_> =
                    SIDES.into_iter().filter(|&side| moved.touched(side)).collect();
                assert_eq!(touched, expected, "{delta:?} with up {up:?}");
            }
        }
    }
}

#[test]
fn ties_go_by_key_whatever_the_order_of_creation() {
    on_every_stage(ANY_BODY, |stage| {
        let run = |keys: [u64; 2], dummies: usize| {
            let mut scene = stage.scene([0.0, 0.0, 10.0, 10.0]);
            scene.mover = Mover2::top_down();
            let dummies: Vec<_> = (0..dummies)
                .map(|_| scene.world.insert(block([0.0, 0.0, 5.0, 5.0])).unwrap())
                .collect();
            dummies.into_iter().for_each(|id| scene.world.remove(id).unwrap());
            for key in keys {
                let (figure, position) = stage.rect([20.0, key as f64 * 10.0 - 15.0, 10.0, 10.0]);
                scene.world.insert(figure.collider(position).key(key)).unwrap();
            }
            let moved = scene.go([20.0, 0.0]);
            scene.assert_at([10.0, 0.0]);
            let hits = scene
                .hits
                .iter()
                .map(|hit| (hit.target.key.unwrap(), hit.fraction, hit.normal, hit.point));
            (moved.position, hits.collect::<Vec<_>>(), scene.world.checksum())
        };
        let (position, hits, checksum) = run([1, 2], 0);
        assert_eq!((position, hits.clone(), checksum), run([2, 1], 50));
        if stage.is_whole() {
            let keys: Vec<_> = hits.iter().map(|hit| (hit.0, hit.1)).collect();
            assert_eq!(keys, [(1, 0.5), (2, 0.5)]);
        }
    });
}

#[test]
fn a_dry_run_changes_nothing() {
    let mut world = World2::new();
    world.insert(block([50.0, 0.0, 10.0, 10.0])).unwrap();
    world.insert(body([20.0, 0.0, 10.0, 10.0]).zone()).unwrap();
    let id = world.insert(body([0.0, 0.0, 10.0, 10.0])).unwrap();
    let moved =
        world.preview_move(id, [90.0, 0.0], &Mover2::top_down(), &mut Hits2::new()).unwrap();
    assert_eq!(moved.position, vec2(45.0, 5.0));
    assert_eq!(top_left(&world, id), [0.0, 0.0]);
    assert_eq!(world.drain_events().len(), 0);
}

#[test]
fn a_bad_move_is_refused_and_changes_nothing() {
    let mut world = World2::new();
    let id = world.insert(Collider2::rect(2.0, 2.0).at([9e8, 0.0])).unwrap();
    let good = Mover2::platformer();
    for delta in [[f32::NAN, 0.0], [0.0, f32::INFINITY], [-2e9, 0.0], [9e8, 0.0]] {
        assert!(world.move_and_slide(id, delta, &good).is_err(), "{delta:?}");
    }
    let movers = [
        Mover2 { up: vec2(f32::NAN, 0.0), ..good },
        Mover2 { max_slope_degrees: 90.0, ..good },
        Mover2 { step: surefoot::Reach::Distance(-1.0), ..good },
        Mover2 { snap: surefoot::Reach::OfHeight(f32::NAN), ..good },
    ];
    for mover in movers {
        assert!(world.move_and_slide(id, [0.0, 1.0], &mover).is_err(), "{mover:?}");
    }
    assert_eq!(world.position(id).unwrap(), vec2(9e8, 0.0));
    world.remove(id).unwrap();
    assert!(world.move_and_slide(id, [0.0, 1.0], &good).is_err());
}
