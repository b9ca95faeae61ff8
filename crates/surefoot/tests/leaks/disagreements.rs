//! What is drawn, against what is solid.

use fastrand::Rng;
use surefoot::{
    Collider2, Collider3, Disagreements, Gait, Mover3, Rotation3, Vec3, World2, World3, vec3,
};

use crate::leaks::rooms::{room, world_of};

const SIZE: Vec3 = vec3(10.0, 4.0, 10.0);

/// A wall across the room at `x`, from one z and y to another.
fn wall(x: f32, [z0, z1]: [f32; 2], [y0, y1]: [f32; 2]) -> [Vec3; 4] {
    [vec3(x, y0, z0), vec3(x, y0, z1), vec3(x, y1, z1), vec3(x, y1, z0)]
}

/// A wall at x = 5 with a doorway from `z`.
fn wall_with_door(z: f32, width: f32, height: f32) -> Vec<[Vec3; 4]> {
    let sides = [[0.0, z], [z + width, 10.0]].map(|side| wall(5.0, side, [0.0, 4.0]));
    vec![sides[0], sides[1], wall(5.0, [z, z + width], [height, 4.0])]
}

/// Compares two closed rooms with these things in them.
fn compare(
    [drawn, solid]: [&[[Vec3; 4]]; 2],
    turn: Rotation3,
    gait: Option<&Gait<Vec3>>,
) -> Disagreements<Vec3> {
    let [drawn, mut world] = [drawn, solid].map(|it| world_of(&[&room(SIZE), it].concat(), turn));
    let body = Collider3::capsule(0.4, 1.8).feet_at(turn.rotate([2.0, 0.01, 2.0]));
    let body = world.insert(body).unwrap();
    world.find_disagreements(body, &drawn, gait, |_| {}).unwrap()
}

fn counts(drawn: &[[Vec3; 4]], solid: &[[Vec3; 4]], gait: Option<&Gait<Vec3>>) -> [usize; 2] {
    let found = compare([drawn, solid], Rotation3::IDENTITY, gait);
    [found.secret_passages.len(), found.invisible_walls.len()]
}

#[test]
fn a_doorway_in_only_one_mesh_is_found_once_if_the_body_fits_it() {
    let (whole, walking) = ([wall(5.0, [0.0, 10.0], [0.0, 4.0])], Gait::walking(Mover3::walker()));
    for seed in 0..12 {
        let rng = &mut Rng::with_seed(seed);
        let turn = Rotation3::from_axis_angle(Vec3::Y, 6.0 * rng.f32());
        let (z, fits) = (1.0 + 6.0 * rng.f32(), seed % 3 != 0);
        let width = if fits { 1.0 + rng.f32() * rng.f32() } else { 0.78 };
        let (door, middle) = (wall_with_door(z, width, 2.25), vec3(5.0, 1.1, z + width / 2.0));
        let gait = (seed % 2 == 0).then_some(&walking);
        let secret = compare([&whole, &door], turn, gait);
        let barred = compare([&door, &whole], turn, gait);
        assert!(secret.invisible_walls.is_empty() && barred.secret_passages.is_empty());
        for found in [secret.secret_passages, barred.invisible_walls] {
            assert_eq!(found.len(), usize::from(fits), "seed {seed}");
            assert!(found.iter().all(|it| it.position.distance(turn.rotate(middle)) < 0.8));
        }
    }
}

#[test]
fn surfaces_that_are_near_each_other_agree() {
    let [drawn, near, far] = [5.0, 5.35, 6.0].map(|x| [wall(x, [0.0, 10.0], [0.0, 4.0])]);
    assert_eq!(counts(&drawn, &near, None), [0, 0]);
    assert_eq!(counts(&drawn, &far, None), [1, 1]);
}

#[test]
fn a_small_ornament_is_no_passage_but_a_low_or_thin_obstacle_is_a_wall() {
    assert_eq!(counts(&[wall(5.0, [5.0, 5.3], [1.0, 1.3])], &[], None), [0, 0]);
    let (low, thin) = (wall(5.0, [2.0, 4.0], [0.0, 0.7]), wall(5.0, [7.0, 7.1], [0.0, 4.0]));
    assert_eq!(counts(&[], &[low, thin], None), [0, 2]);
}

#[test]
fn only_what_the_body_can_get_to_counts() {
    let [barrier, behind] = [5.0, 8.0].map(|x| wall(x, [0.0, 10.0], [0.0, 4.0]));
    assert_eq!(counts(&[barrier, behind], &[barrier], None), [0, 0]);
    assert_eq!(counts(&[barrier], &[barrier, behind], None), [0, 0]);

    let (high, mover) = ([wall(5.0, [3.0, 7.0], [3.2, 3.5])], Mover3::walker());
    assert_eq!(counts(&[], &high, Some(&Gait::walking(mover))), [0, 0]);
    assert_eq!(counts(&[], &high, Some(&Gait::jumping(mover, 1.6, 3.0))), [0, 1]);
}

#[test]
fn a_solid_box_agrees_with_the_mesh_of_that_box() {
    let cube =
        room(Vec3::splat(2.0)).into_iter().map(|quad| quad.map(|it| it + vec3(4.0, 0.0, 4.0)));
    let drawn = world_of(&[room(SIZE), cube.collect()].concat(), Rotation3::IDENTITY);
    for (height, walls) in [(2.0, 0), (3.0, 1)] {
        let mut world: World3 = world_of(&room(SIZE), Rotation3::IDENTITY);
        world
            .insert(Collider3::cuboid(2.0, height, 2.0).feet_at([5.0, 0.0, 5.0]).scenery())
            .unwrap();
        let body = world.insert(Collider3::capsule(0.4, 1.8).feet_at([2.0, 0.0, 2.0])).unwrap();
        let found = world.find_disagreements(body, &drawn, None, |_| {}).unwrap();
        assert_eq!([found.secret_passages.len(), found.invisible_walls.len()], [0, walls]);
    }
}

#[test]
fn worlds_in_2d_are_compared_too() {
    let block =
        |x: f32, size: [f32; 2]| Collider2::rect(size[0], size[1]).feet_at([x, 0.0]).scenery();
    let mut drawn = World2::new();
    drawn.insert(Collider2::rect(300.0, 16.0).top_left_at([0.0, 0.0]).scenery()).unwrap();
    let mut world = drawn.clone();
    let curtain = drawn.insert(block(100.0, [4.0, 60.0])).unwrap();
    let pane = world.insert(block(200.0, [4.0, 60.0])).unwrap();
    let body = world.insert(Collider2::rect(12.0, 16.0).feet_at([20.0, 0.0])).unwrap();
    let found = world.find_disagreements(body, &drawn, None, |_| {}).unwrap();
    assert!(matches!(found.secret_passages[..], [it] if it.collider == curtain), "{found:?}");
    assert!(matches!(found.invisible_walls[..], [it] if it.collider == pane), "{found:?}");
}
