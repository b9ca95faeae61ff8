//! Debug drawing.

mod flat;
mod marks;
mod solid;

use surefoot::{Collider, Drawing, Ink, Space, World};

fn drawn<V: Space>(collider: Collider<V>) -> Drawing<V> {
    let (mut world, mut drawing) = (World::new(), Drawing::new());
    world.insert(collider).unwrap();
    drawing.set_faces(true);
    world.draw(&mut drawing);
    drawing
}

fn count<V: Space>(drawing: &Drawing<V>, ink: Ink) -> usize {
    drawing.lines().iter().filter(|line| line.ink == ink).count()
}

#[track_caller]
fn assert_near(found: f32, expected: f32) {
    assert!((found - expected).abs() <= 1e-3 * expected.abs(), "{found} is not {expected}");
}
