//! Bodies that block one another.

use surefoot::{Mover2, World2, vec2};

use super::random_level::{any_figure, between};
use super::reference::ulp;
use super::stage::{block, body, top_left};
use crate::support::for_each_seed;

#[test]
fn a_queue_closes_up_against_a_wall() {
    let mut world = World2::new();
    world.insert(block([100.0, 0.0, 10.0, 10.0])).unwrap();
    let ids = [0.0, 25.0, 50.0].map(|x| world.insert(body([x, 0.0, 10.0, 10.0])).unwrap());
    for id in ids.into_iter().cycle().take(60) {
        world.move_and_slide(id, [7.0, 0.0], &Mover2::top_down()).unwrap();
    }
    assert_eq!(ids.map(|id| top_left(&world, id)[0]), [70.0, 80.0, 90.0]);
}

#[test]
fn a_body_stands_on_another() {
    let mut world = World2::new();
    let lower = world.insert(body([0.0, 50.0, 10.0, 10.0])).unwrap();
    let upper = world.insert(body([3.0, 0.0, 10.0, 10.0])).unwrap();
    let moved = world.move_and_slide(upper, [0.0, 99.0], &Mover2::platformer()).unwrap();
    assert_eq!((top_left(&world, upper), moved.ground.unwrap().target.id), ([3.0, 40.0], lower));
}

#[test]
fn bodies_block_only_if_enabled_and_each_has_the_other_in_its_mask() {
    for (layers, mask, is_enabled, x) in
        [(2, 1, true, 10.0), (4, 1, true, 50.0), (2, 2, true, 50.0), (2, 1, false, 50.0)]
    {
        let mut world = World2::new();
        let other = world.insert(body([20.0, 0.0, 10.0, 10.0]).layers(layers).mask(mask)).unwrap();
        world.set_enabled(other, is_enabled).unwrap();
        let id = world.insert(body([0.0, 0.0, 10.0, 10.0]).mask(2)).unwrap();
        world.move_and_slide(id, [50.0, 0.0], &Mover2::top_down()).unwrap();
        assert_eq!(top_left(&world, id), [x, 0.0]);
    }
}

#[test]
fn a_crowd_that_presses_to_one_spot_never_overlaps() {
    for_each_seed(6, |rng| {
        let centre = vec2(1.0, -1.0) * [0.0, 5000.0][rng.usize(..2)];
        let mut world = World2::new();
        let mut crowd = Vec::new();
        for place in 0..16 {
            let figure = any_figure(rng, 12.0);
            let position = centre + vec2((place % 4) as f32 - 1.5, (place / 4) as f32 - 1.5) * 20.0;
            crowd.push((
                world.insert(figure.collider(position)).unwrap(),
                figure.outline(position),
                figure,
            ));
        }
        for index in (0..16).cycle().take(16 * 40) {
            let (id, _, figure) = crowd[index].clone();
            let jostle = vec2(between(rng, -1.0, 1.0), between(rng, -1.0, 1.0));
            let delta = (centre - world.position(id).unwrap()) * 0.1 + jostle;
            let moved = world.move_and_slide(id, delta, &Mover2::top_down()).unwrap();
            crowd[index].1 = figure.outline(moved.position);
            let others = crowd.iter().filter(|other| other.0 != id);
            let others: Vec<_> = others.map(|other| other.1.clone()).collect();
            assert!(crowd[index].1.is_free(&others, ulp(centre.abs() + 20.0)), "{moved:?}");
            assert_eq!(moved.recovery.length(), 0.0);
        }
    });
}
