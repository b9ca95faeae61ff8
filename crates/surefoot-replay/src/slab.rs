//! A capsule on a tilted slab that turns a little on each of very many ticks, so that a difference
//! in the last bit of a sine or a sum has time to grow.

use surefoot::{Collider3, Mover3, Pushes3, Result, Rotation3, Vec3, World3};

use crate::tape::Tape;

const TICKS: usize = 10_000;

pub fn play(tape: &mut Tape) -> Result<()> {
    let (mut world, mut pushes, mover) = (World3::new(), Pushes3::new(), Mover3::walker());
    let tilt = Rotation3::from_axis_angle([1.0, 2.0, 3.0], 0.3);
    let turn = Rotation3::from_axis_angle(Vec3::Y, 0.000_443_632_98);
    let slab = world.insert(Collider3::cuboid(20.0, 1.0, 20.0).rotated(tilt).scenery())?;
    let capsule = world.insert(Collider3::capsule(0.3, 1.8).feet_at([0.0, 3.0, 0.0]))?;
    let mut ticks_on_slab = 0;
    for tick in 0..TICKS {
        let way = if tick / 100 % 2 == 0 { 1.0 } else { -1.0 };
        world.move_and_turn_solid(slab, Vec3::ZERO, turn, &mover, &mut pushes)?;
        let moved = world.move_and_slide(capsule, [0.03 * way, -0.05, 0.02 * way], &mover)?;
        ticks_on_slab += usize::from(moved.grounded());
        tape.moved(&moved);
        tape.end_tick(&mut world);
    }
    assert!(ticks_on_slab > TICKS * 9 / 10, "the capsule stood for only {ticks_on_slab} ticks");
    Ok(())
}
