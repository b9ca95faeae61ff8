//! Events by cell number, and a T-shaped area: `cargo run -p surefoot --example tile_events`.

use surefoot::{CellGrid2, CellTracker, Crossing, Label, Shape2, Travel, World2, vec2};

fn main() -> surefoot::Result<()> {
    //   1 2 3
    //   . 5 .
    //   . 8 .
    let grid = CellGrid2::new([64.0, 64.0], [3, 3])?;
    let allowed = grid.cells_with_numbers(&[1, 2, 3, 5, 8])?;

    let mut world = World2::new();
    world.insert(grid.zone(allowed)?.label(Label::named("the T")))?;
    let hero = world.insert(Shape2::point().at([32.0, 32.0]))?;
    let mut tracker = CellTracker::new(grid);

    // The last move starts and ends in the T. A look at each tick's cell would miss that it cuts across 6.
    let route = [
        [32.0, 32.0],
        [96.0, 32.0],
        [96.0, 96.0],
        [32.0, 96.0],
        [96.0, 96.0],
        [96.0, 160.0],
        [160.0, 32.0],
    ];
    for [x, y] in route {
        world.set_positions(&[hero], &[vec2(x, y)], Travel::Swept)?;
        for change in tracker.update(&world) {
            if let Some(number) = change.to.and_then(|cell| grid.number(cell)) {
                println!("({x}, {y}) is in cell {number}");
            }
        }
        for event in world.drain_events() {
            let verb = if event.kind == Crossing::Enter { "entered" } else { "left" };
            println!("  {verb} {} after {} of the move", event.name(), event.fraction);
        }
    }
    Ok(())
}
