//! Random solids that plough through random levels, checked against the reference.

use surefoot::{Mover2, Pushes2, Rotation2, Vec2, vec2};

use super::random_level::{Level, any_figure, any_turn, between};
use super::reference::ulp;
use crate::support::{Context, for_each_seed};

#[test]
fn a_body_is_never_put_into_the_level_or_left_inside_a_solid_without_a_crush() {
    let (mut pushed, mut ridden, mut crushed) = (0, 0, 0);
    for_each_seed(150, |rng| {
        let level = Level::random(rng);
        let (mut world, cell) = (level.world(), level.cell);
        let slack = 4.0 * ulp(level.origin.abs() + 2.0 * level.side());
        let mover = [Mover2::platformer(), Mover2::top_down()][rng.usize(..2)];
        let figure = any_figure(rng, 1.2 * cell);
        let body = world.insert(figure.collider(level.free_spot(rng, &figure))).unwrap();
        let ram = any_figure(rng, 4.0 * cell);

        let below = world.position(body).unwrap() + vec2(0.0, 5.0 * cell);
        let solid = world.insert(ram.collider(below).scenery()).unwrap();
        let spin = [0.0, 0.0, 1.0, -20.0][rng.usize(..4)];
        let (mut pushes, mut delta) = (Pushes2::new(), Vec2::ZERO);
        for tick in 0..60 {
            let _context = Context(tick);
            if tick % 10 == 0 {
                let towards = world.position(body).unwrap() - world.position(solid).unwrap();
                let aim = towards.normalize_or_zero() + any_turn(rng).rotate(Vec2::X) * 0.3;
                delta = aim * cell * [0.1, 0.5, 0.5, 2.0][rng.usize(..4)];
            }
            let turn = Rotation2::from_degrees(spin);
            world.move_and_turn_solid(solid, delta, turn, &mover, &mut pushes).unwrap();
            let own = figure.outline(world.position(body).unwrap());
            assert!(
                own.clearance(&level.solids) >= -slack,
                "in the level by {}",
                own.clearance(&level.solids)
            );
            pushed += pushes.len();
            ridden += pushes.iter().filter(|push| push.is_riding).count();
            if pushes.crushed().count() > 0 {
                crushed += 1;
                break;
            }
            let turned = ram.clone().rotated(world.rotation(solid).unwrap());
            let gap = own.gap(&turned.outline(world.position(solid).unwrap()));
            assert!(gap >= -slack, "in the solid by {gap} with {:?}", &pushes[..]);
            let wish = vec2(between(rng, -0.05, 0.05), 0.1) * cell;
            world.move_and_slide(body, wish, &mover).unwrap();
        }
    });
    assert!(pushed > 500 && ridden > 100 && crushed > 20, "{pushed} {ridden} {crushed}");
}
