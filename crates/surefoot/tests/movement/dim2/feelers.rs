//! Feeling for ground, walls, ceilings and ledges.

use surefoot::{Collider2, Mover2, Shape2, World2, vec2};

use super::stage::{ANY_BODY, block, body, on_every_stage};

#[test]
fn a_body_feels_what_it_is_up_against_and_what_is_within_the_distance() {
    on_every_stage(ANY_BODY, |stage| {
        let mut scene = stage.scene([10.0, -30.0, 12.0, 12.0]);
        scene.cells(0..4, 0..1);
        scene.cells(3..4, -2..0);
        let roof = scene.solid([0.0, -48.0, 64.0, 16.0]);
        scene.go([100.0, 100.0]);
        let (world, id, mover) = (&scene.world, scene.body, &scene.world_mover());
        let length = |distance: f64| stage.vector([distance, 0.0]).length();

        scene.assert_normal_near(
            world.ground_below(id, 0.0, mover).unwrap().unwrap().normal,
            [0.0, -1.0],
        );
        let wall = world.wall_ahead(id, stage.vector([0.001, 0.0]), mover).unwrap();
        scene.assert_normal_near(wall.unwrap().normal, [-1.0, 0.0]);
        assert_eq!(world.wall_ahead(id, stage.vector([-20.0, 0.0]), mover), Ok(None));
        assert_eq!(world.ceiling_above(id, length(19.0), mover), Ok(None));
        assert_eq!(world.ceiling_above(id, length(20.0), mover).unwrap().unwrap().target.id, roof);
    });
}

#[test]
fn only_what_would_block_the_body_is_felt() {
    let (mut world, mover) = (World2::new(), Mover2::platformer());
    let id = world.insert(body([0.0, 0.0, 12.0, 16.0])).unwrap();
    for top in [-10.0, 8.0] {
        world.insert(block([-20.0, top, 60.0, 2.0]).one_way([0.0, -1.0])).unwrap();
    }
    let plank = world.insert(block([-20.0, 30.0, 60.0, 2.0]).one_way([0.0, -1.0])).unwrap();
    world.insert(block([20.0, -20.0, 4.0, 40.0]).mask(2)).unwrap();
    assert_eq!(world.ceiling_above(id, 50.0, &mover), Ok(None));
    assert_eq!(world.wall_ahead(id, [50.0, 0.0], &mover), Ok(None));
    assert_eq!(world.ground_below(id, 50.0, &mover).unwrap().unwrap().target.id, plank);
    // With no key held, a game asks about no direction.
    assert_eq!(world.wall_ahead(id, [0.0, 0.0], &mover), Ok(None));
    assert_eq!(world.ledge_ahead(id, [0.0, 0.0], &mover), Ok(None));
    assert_eq!(world.is_drop_ahead(id, [0.0, 0.0], &mover), Ok(false));
    assert!(world.ground_below(id, f32::NAN, &mover).is_err());
}

#[test]
fn a_ledge_is_felt_between_a_step_and_the_top_of_the_body() {
    on_every_stage(ANY_BODY, |stage| {
        for (share, is_ledge) in [(0.2, false), (0.3, true), (0.9, true), (1.1, false)] {
            let mut scene = stage.scene([20.0, -20.0, 12.0, 20.0]);
            let height = share * scene.height;
            scene.solid([32.0, -height, 32.0, 100.0]);
            let ledge =
                scene.world.ledge_ahead(scene.body, stage.vector([2.0, 0.0]), &scene.world_mover());
            let point = ledge.unwrap().map(|hit| hit.point);
            assert_eq!(point.is_some(), is_ledge, "at {share}");
            let error = point.map_or(0.0, |point| {
                stage.own_vector(point - stage.point([34.0, -height])).length()
            });
            assert!(error < 0.05, "{error}");
        }
    });
}

#[test]
fn a_slope_that_can_be_walked_up_is_no_ledge() {
    for shape in [Shape2::rect(12.0, 20.0), Shape2::circle(8.0), Shape2::capsule(6.0, 20.0)] {
        let (mut world, mover) = (World2::new(), Mover2::platformer());
        let slope = Shape2::polygon([[-100.0, 100.0], [100.0, -100.0], [100.0, 100.0]]).unwrap();
        world.insert(Collider2::new(slope).scenery()).unwrap();
        let id = world.insert(shape.at([0.0, -40.0])).unwrap();
        assert!(world.move_and_slide(id, [0.0, 100.0], &mover).unwrap().grounded());
        for ahead in [1.0, 4.0, 8.0] {
            assert_eq!(world.ledge_ahead(id, [ahead, 0.0], &mover), Ok(None));
        }
    }
}

#[test]
fn a_guard_follows_slopes_and_small_steps_and_turns_only_at_a_drop() {
    for shape in [Shape2::rect(12.0, 20.0), Shape2::circle(8.0), Shape2::capsule(6.0, 20.0)] {
        let (mut world, mover) = (World2::new(), Mover2::platformer());
        let top = [
            [0.0, 0.0],
            [40.0, 0.0],
            [80.0, -38.0],
            [100.0, -38.0],
            [140.0, 0.0],
            [170.0, 0.0],
            [170.0, 3.0],
            [200.0, 3.0],
        ];
        let outline =
            top.into_iter().chain([[200.0, 12.0], [400.0, 12.0], [400.0, 50.0], [0.0, 50.0]]);
        world.insert(Collider2::new(Shape2::polygon(outline).unwrap()).scenery()).unwrap();
        let id = world.insert(Collider2::new(shape).feet_at([20.0, 0.0])).unwrap();
        let (mut heading, mut turns) = (vec2(1.0, 0.0), Vec::new());
        for _ in 0..400 {
            if world.is_drop_ahead(id, heading, &mover).unwrap() {
                let bounds = world.bounds(id).unwrap();
                turns.push(if heading.x > 0.0 { bounds.max.x } else { bounds.min.x }.round());
                heading = -heading;
            }
            assert!(world.move_and_slide(id, heading + vec2(0.0, 0.5), &mover).unwrap().grounded());
        }
        assert!(matches!(turns[..], [199.0..=200.0, 0.0..=1.0]), "{turns:?}");
    }
}
