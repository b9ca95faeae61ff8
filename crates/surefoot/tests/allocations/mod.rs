//! Once a game has warmed up, a tick allocates nothing.

use std::hint::black_box;

use surefoot::{
    Collider2, ColliderId, Filter, Hits2, Label, Mask, Mover2, Pairs2, Pushes2, Rotation2, Shape2,
    Snapshot2, SweptPairs2, Tile, TileLayer, Travel, Vec2, World2, vec2,
};

/// The motion repeats after this many ticks.
const PERIOD: usize = 40;

fn polygon(corners: usize, radius: impl Fn(usize) -> f32) -> Shape2 {
    let angle = std::f32::consts::TAU / corners as f32;
    Shape2::polygon((0..corners).map(|n| Vec2::from_angle(n as f32 * angle) * radius(n))).unwrap()
}

fn home(index: usize) -> Vec2 {
    vec2((index % 20) as f32 * 30.0, (index / 20) as f32 * -30.0 - 10.0)
}

/// Two hundred bodies above a floor of tiles, among scenery and zones.
fn level() -> (World2, Vec<ColliderId>) {
    let mut layer = TileLayer::new([16.0, 16.0]).unwrap();
    let tile = layer.add_tile(Tile::full()).ok();
    (-20..60).for_each(|x| layer.set([x, 0], tile).unwrap());
    let mut world = World2::new();
    world.insert(Collider2::tiles(layer)).unwrap();
    let scenery = [polygon(10, |n| [9.0, 4.0][n % 2]), polygon(50, |_| 6.0)];
    for index in (0..200).step_by(7) {
        let rock = Collider2::new(scenery[index % 2].clone()).scenery();
        world.insert(rock.at(home(index) + 15.0)).unwrap();
        let zone = Collider2::circle(12.0).zone().label(Label::named("coin"));
        world.insert(zone.at(home(index + 3))).unwrap();
    }
    let shapes = [Shape2::rect(10.0, 14.0), Shape2::circle(6.0), Shape2::capsule(4.0, 14.0)];
    let body = |index: usize| Collider2::new(shapes[index % 3].clone()).layers(1 << (index % 2));
    let bodies = (0..200).map(|index| world.insert(body(index).at(home(index))).unwrap()).collect();
    (world, bodies)
}

/// To and fro, with neighbours going opposite ways.
fn offset(index: usize, tick: usize) -> Vec2 {
    let swing = (tick % PERIOD).abs_diff(PERIOD / 2) as f32;
    [vec2(2.0, 1.0), vec2(-2.0, 0.5)][index % 2] * swing
}

/// `tick` gives the number of things that it found, so that an idle one cannot pass.
#[track_caller]
fn assert_no_allocation_once_warm(mut tick: impl FnMut(usize) -> usize) {
    let mut run = |periods: usize| (0..periods * PERIOD).map(&mut tick).sum::<usize>();
    let cold = allocation_counter::measure(|| assert!(run(3) > 0));
    let warm = allocation_counter::measure(|| assert!(run(3) > 0));
    assert!(cold.count_total > 0, "the counter sees the buffers grow");
    assert_eq!(warm.count_total, 0);
}

#[test]
fn moves_and_their_events_allocate_nothing() {
    let (mut world, bodies) = level();
    let homes: Vec<_> = (0..60).map(home).collect();
    let (movers, mut hits) = ([Mover2::platformer(), Mover2::top_down()], Hits2::new());
    assert_no_allocation_once_warm(|tick| {
        // All go home before any moves, so that every period is the same.
        if tick % PERIOD == 0 {
            world.set_positions(&bodies[..60], &homes, Travel::Teleport).unwrap();
        }
        for (index, &body) in bodies.iter().enumerate().take(60) {
            let (step, mover) = (offset(index, tick) / 8.0, &movers[index / 2 % 2]);
            world.preview_move(body, step, mover, &mut hits).unwrap();
            world.move_with_hits(body, step, mover, &mut hits).unwrap();
            world.move_and_slide(body, [0.0, 1.0], mover).unwrap();
        }
        world.drain_events().map(black_box).count()
    });
}

#[test]
fn solids_that_carry_and_push_allocate_nothing() {
    let (mut world, bodies) = level();
    let homes: Vec<_> = (0..bodies.len()).map(home).collect();
    let plough = world.insert(Collider2::rect(120.0, 8.0).scenery()).unwrap();
    let (mover, mut pushes) =
        (Mover2 { whole_pixels: true, ..Mover2::platformer() }, Pushes2::new());
    assert_no_allocation_once_warm(|tick| {
        if tick % PERIOD == 0 {
            world.set_positions(&bodies, &homes, Travel::Teleport).unwrap();
            world.teleport(plough, home(45) + 14.0).unwrap();
            world.set_rotation(plough, Rotation2::IDENTITY).unwrap();
        }
        let turn = Rotation2::from_degrees(0.5);
        world.move_and_turn_solid(plough, [0.5, -1.0], turn, &mover, &mut pushes).unwrap();
        for push in &pushes {
            world.move_and_slide(push.body, [0.0, 0.3], &mover).unwrap();
            black_box(world.is_drop_ahead(push.body, [1.0, 0.0], &mover).unwrap());
        }
        world.drain_events().for_each(drop);
        pushes.len()
    });
}

#[test]
fn saving_and_restoring_allocate_nothing() {
    let (mut world, bodies) = level();
    let (first, mut latest) = (world.snapshot(), Snapshot2::default());
    assert_no_allocation_once_warm(|tick| {
        if tick % PERIOD == 0 {
            world.restore(&first);
        }
        for (index, &body) in bodies.iter().enumerate().take(60) {
            world.move_and_slide(body, offset(index, tick) / 8.0, &Mover2::top_down()).unwrap();
        }
        world.save(&mut latest);
        world.remove(bodies[tick % PERIOD]).unwrap();
        world.restore(&latest);
        world.drain_events().count()
    });
}

#[test]
fn bulk_updates_pairs_and_their_events_allocate_nothing() {
    let (mut world, bodies) = level();
    let (mut pairs, mut swept, mut positions) = (Pairs2::new(), SweptPairs2::new(), Vec::new());
    assert_no_allocation_once_warm(|tick| {
        positions.clear();
        positions.extend((0..bodies.len()).map(|index| home(index) + offset(index, tick)));
        world.swept_pairs(&bodies, &positions, &mut swept).unwrap();
        world.set_positions(&bodies, &positions, Travel::Swept).unwrap();
        world.pairs_between(1, 2, &mut pairs);
        let between = pairs.len();
        world.pairs(&mut pairs);
        swept.len() * between * pairs.len() * world.drain_events().count()
    });
}

#[test]
fn queries_allocate_nothing_while_bodies_jump_about() {
    let (mut world, bodies) = level();
    let shapes =
        [Shape2::rect(40.0, 40.0), polygon(8, |n| [30.0, 9.0][n % 2]), polygon(50, |_| 20.0)];
    let (mut found, mut hits, all) = (Vec::new(), Vec::new(), Filter::ALL);
    assert_no_allocation_once_warm(|tick| {
        let tick = tick % PERIOD;
        for (index, &body) in bodies.iter().enumerate() {
            world.teleport(body, home((index * (tick + 1)) % 199)).unwrap();
        }
        world.drain_events().for_each(drop);
        let (at, delta) = (home(tick * 5), vec2(90.0, 300.0));
        let shape = shapes[tick % 3].clone().at(at);
        world.at_point(at, all, &mut found).unwrap();
        world.overlapping(&shape, all, &mut found).unwrap();
        world.cast_ray_all(at, delta, all, &mut hits).unwrap();
        world.cast_shape_all(&shape, delta, all, &mut hits).unwrap();
        black_box(world.cast_ray(at, delta, all).unwrap());
        black_box(world.cast_shape(&shape, delta, all).unwrap());
        black_box(world.nearest(&shape, f32::INFINITY, all).unwrap());
        black_box(shape.contact(&shapes[1].clone().at(at + 5.0)).unwrap());
        found.len() * hits.len()
    });
}

#[test]
fn masks_allocate_nothing_in_queries_moves_zones_and_carving() {
    let mut world = World2::new();
    let hill = Mask::from_fn(300, 200, |x, y| y > 150 - x / 3).unwrap();
    let ground = world.insert(Collider2::pixels(hill).top_left_at([0.0, 0.0]).scenery()).unwrap();
    let blob = Shape2::mask(Mask::from_fn(12, 16, |x, y| (x + y) % 9 != 0).unwrap());
    world.insert(Collider2::new(blob.clone()).at([90.0, 110.0]).zone()).unwrap();
    let shapes = [blob, Shape2::rect(12.0, 16.0), Shape2::circle(8.0)];
    let bodies = shapes.clone().map(|shape| world.insert(Collider2::new(shape)).unwrap());
    let homes = [60.0, 100.0, 200.0].map(|x| vec2(x, 135.0 - x / 3.0));
    let (mut found, mut hits, mut pairs) = (Vec::new(), Vec::new(), Pairs2::new());
    assert_no_allocation_once_warm(|tick| {
        if tick % PERIOD == 0 {
            world.set_positions(&bodies, &homes, Travel::Teleport).unwrap();
        }
        for body in bodies {
            world.move_and_slide(body, [1.5, 1.0], &Mover2::platformer()).unwrap();
        }
        let shape = shapes[tick % PERIOD % 3].clone().at(vec2(200.0, 150.0) + offset(0, tick));
        world.overlapping(&shape, Filter::ALL, &mut found).unwrap();
        world.carve(ground, &shape).unwrap();
        world.cast_shape_all(&shape, [9.0, 5.0], Filter::ALL, &mut hits).unwrap();
        black_box(world.cast_ray([0.0, 0.0], shape.position, Filter::ALL).unwrap());
        black_box(world.nearest(&shape, f32::INFINITY, Filter::ALL).unwrap());
        world.fill(ground, &shape).unwrap();
        world.pairs(&mut pairs);
        found.len() * hits.len() * world.drain_events().count()
    });
}
