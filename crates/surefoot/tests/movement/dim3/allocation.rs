//! Moves reuse their memory.

use super::stage::{bar, everywhere, floor, ramp};

#[test]
fn a_warm_move_allocates_nothing() {
    everywhere(|setting| {
        let solids =
            [bar(1.0..2.0, 0.0..0.2), ramp(3.0..5.0, 3.0, 30.0), bar(5.0..6.0, 0.0..5.0), floor()];
        let mut stage = setting.stage(&solids, [0.0; 3]);
        let mut lap = || {
            let (world, body, mover) = (&mut stage.world, stage.body, &stage.mover);
            world.teleport(body, setting.point([0.0, 0.25, 0.0])).unwrap();
            for (speed, ticks) in [(0.1, 60), (-4.0, 1), (6.0, 1)] {
                let wish = setting.vector([speed, -0.05, 0.01]);
                for _ in 0..ticks {
                    world.preview_move(body, wish, mover, &mut stage.hits).unwrap();
                    world.move_and_slide(body, wish, mover).unwrap();
                }
            }
        };
        lap();
        lap();
        assert_eq!(allocation_counter::measure(lap).count_total, 0);
    });
}
