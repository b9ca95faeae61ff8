//! Slopes where they meet other things: their own joints, roofs, high speed, pixels and moving solids.

use surefoot::{Collider2, Mover2, Pushes2, Rotation2, Shape2, World2, vec2};

use super::stage::{ANY_BODY, block, body, on_every_stage};

const MOVER: Mover2 = Mover2::platformer();
const BY_PIXELS: Mover2 = Mover2 { whole_pixels: true, ..MOVER };

fn polygon(points: &[[f32; 2]]) -> Collider2 {
    Collider2::new(Shape2::polygon(points.iter().copied()).unwrap()).scenery()
}

#[test]
fn a_body_that_passes_a_whole_slope_in_one_move_keeps_to_the_ground_but_flies_off_a_cliff() {
    on_every_stage(ANY_BODY, |stage| {
        for has_slope in [true, false] {
            let mut scene = stage.scene([-20.0, -17.0, 12.0, 16.0]);
            scene.solid([-64.0, 0.0, 64.0, 16.0]);
            scene.solid([-64.0, 16.0, 192.0, 16.0]);
            if has_slope {
                scene.polygon(&[[0.0, 0.0], [32.0, 16.0], [0.0, 16.0]]);
            }
            scene.go([0.0, 2.0]);
            assert_eq!(scene.go([70.0, 0.25]).grounded(), has_slope);
        }
    });
}

#[test]
fn a_ball_runs_down_a_low_sloping_tunnel_at_full_speed() {
    let mut world = World2::new();
    world.insert(polygon(&[[0.0, 0.0], [200.0, 200.0], [0.0, 200.0]])).unwrap();
    world.insert(polygon(&[[0.0, -27.5], [200.0, -27.5], [200.0, 172.5]])).unwrap();
    let ball = world.insert(Collider2::circle(9.0).at([40.0, 26.0])).unwrap();
    world.move_and_slide(ball, [0.0, 5.0], &MOVER).unwrap();
    for tick in 1..=20 {
        let moved = world.move_and_slide(ball, [3.0, 0.0], &MOVER).unwrap();
        assert!(moved.grounded() && (moved.position.x - 40.0 - 3.0 * tick as f32).abs() < 0.01);
    }
}

#[test]
fn a_box_that_stops_right_on_the_joint_of_a_slope_is_grounded() {
    let mut world = World2::new();
    world.insert(polygon(&[[0.0, 8.0], [16.0, 0.0], [16.0, 32.0], [0.0, 32.0]])).unwrap();
    world.insert(polygon(&[[16.0, 0.0], [32.0, -8.0], [32.0, 32.0], [16.0, 32.0]])).unwrap();
    let id = world.insert(body([10.0, -20.0, 8.0, 16.0])).unwrap();
    world.move_and_slide(id, [0.0, 10.0], &MOVER).unwrap();
    assert!(world.move_and_slide(id, [-2.0, 5.0], &MOVER).unwrap().grounded());
    assert!(world.move_and_slide(id, [0.0, 0.0], &MOVER).unwrap().grounded());
}

#[test]
fn a_box_does_not_fall_through_the_joint_of_a_one_way_slope_that_faces_sideways() {
    let mut world = World2::new();
    for x in [0.0, 16.0] {
        let tile = polygon(&[[x, 16.0 - x], [x + 16.0, -x], [x + 16.0, 16.0 - x]]);
        world.insert(tile.one_way([-1.0, 0.0])).unwrap();
    }
    let id = world.insert(body([8.0, -20.0, 8.0, 16.0])).unwrap();
    assert!(world.move_and_slide(id, [0.0, 10.0], &MOVER).unwrap().grounded());
    assert!(world.feet(id).unwrap().y <= 0.0);
}

#[test]
fn a_whole_pixel_ball_rides_a_tilted_platform_on_every_tick() {
    for degrees in [10.0, 29.0, -35.0] {
        let (mut world, mut pushes) = (World2::new(), Pushes2::new());
        let plank = Collider2::rect(200.0, 8.0).rotated(Rotation2::from_degrees(degrees));
        let plank = world.insert(plank.scenery()).unwrap();
        let ball = world.insert(Collider2::circle(4.0).at([0.0, -20.0])).unwrap();
        world.move_and_slide(ball, [0.0, 20.0], &BY_PIXELS).unwrap();
        for _ in 0..60 {
            world.move_solid(plank, [0.37, 3.2], &BY_PIXELS, &mut pushes).unwrap();
            assert!(pushes[0].is_riding);
            assert!(world.move_and_slide(ball, [0.3, 0.25], &BY_PIXELS).unwrap().grounded());
        }
    }
}

#[test]
fn a_solid_that_goes_down_a_slope_takes_a_ball_under_it_along_and_does_not_crush_it() {
    let (mut world, mut pushes) = (World2::new(), Pushes2::new());
    world.insert(polygon(&[[-40.0, 20.0], [40.0, -20.0], [40.0, 20.0]])).unwrap();
    let ball = world.insert(Collider2::circle(4.0).at([0.0, -5.0])).unwrap();
    let press = world.insert(block([-6.0, -13.0, 12.0, 4.0])).unwrap();
    world.move_solid(press, [-4.0, 2.0], &MOVER, &mut pushes).unwrap();
    assert_eq!(pushes.crushed().count(), 0);
    assert!(world.position(ball).unwrap().abs_diff_eq(vec2(-4.0, -3.0), 0.1));
}

#[test]
fn a_box_that_is_left_a_skin_above_the_floor_still_follows_it_down_a_step() {
    let mut world = World2::new();
    world.insert(block([0.0, 16.0, 16.0, 16.0])).unwrap();
    world.insert(block([16.0, 18.0, 64.0, 16.0])).unwrap();
    let id = world.insert(body([15.0, -0.008, 8.0, 16.0])).unwrap();
    assert!(world.move_and_slide(id, [3.0, 0.0], &MOVER).unwrap().grounded());
    assert_eq!(world.feet(id).unwrap().y, 18.0);
}

#[test]
fn a_one_way_lift_picks_up_a_ball_though_it_passes_through_another_one_way_solid() {
    let (mut world, mut pushes) = (World2::new(), Pushes2::new());
    world.insert(block([-20.0, 9.0, 40.0, 20.0]).one_way([0.0, -1.0])).unwrap();
    let lift = world.insert(block([-20.0, 17.0, 40.0, 4.0]).one_way([0.0, -1.0])).unwrap();
    let ball = world.insert(Collider2::circle(8.0)).unwrap();
    world.move_solid(lift, [0.0, -24.0], &MOVER, &mut pushes).unwrap();
    assert!(world.feet(ball).unwrap().abs_diff_eq(vec2(0.0, -7.0), 0.02));
}

#[test]
fn a_body_that_walks_off_a_floor_into_a_steep_face_is_not_grounded() {
    let mut world = World2::new();
    world.insert(block([-50.0, 0.0, 50.0, 16.0])).unwrap();
    world.insert(polygon(&[[10.0, 40.0], [30.0, -40.0], [30.0, 40.0]])).unwrap();
    let id = world.insert(Collider2::rect(12.0, 16.0).feet_at([-2.0, 0.0])).unwrap();
    let moved = world.move_and_slide(id, [30.0, 1.0], &MOVER).unwrap();
    assert!(world.feet(id).unwrap().x > 13.0 && !moved.grounded());
}

#[test]
fn a_body_that_drops_through_a_plank_rides_the_solid_that_is_level_with_it() {
    let (mut world, mover) = (World2::new(), Mover2 { drops_through: true, ..MOVER });
    world.insert(block([-50.0, 0.0, 100.0, 4.0]).one_way([0.0, -1.0])).unwrap();
    let cart = world.insert(block([-20.0, 0.0, 40.0, 16.0])).unwrap();
    let id = world.insert(Collider2::rect(12.0, 16.0).feet_at([0.0, 0.0])).unwrap();
    world.move_solid(cart, [3.0, 0.0], &mover, &mut Pushes2::new()).unwrap();
    assert_eq!(world.feet(id), Ok(vec2(3.0, 0.0)));
}
