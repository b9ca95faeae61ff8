//! Collision with plain rectangles and no world: `cargo run -p surefoot --example boxes`.

use surefoot::{Placed2, Rect};

fn main() -> surefoot::Result<()> {
    let coin = Rect::new(24.0, 4.0, 8.0, 8.0);
    println!("A player walks into a coin at x = {}", coin.x);
    for x in [4.0, 8.0, 12.0, 20.0] {
        let player = Rect::new(x, 0.0, 16.0, 16.0);
        println!(
            "  x = {x:2}  touches: {:5}  overlaps: {:5}  contains: {}",
            player.touches(coin),
            player.overlaps(coin),
            player.contains(coin),
        );
    }

    // A test at each end of a tick misses what a fast body jumps over. A sweep tests the whole way.
    let enemy = Rect::new(52.0, 0.0, 16.0, 16.0);
    let (bullet, speed) = (Rect::new(0.0, 7.0, 2.0, 2.0), 100.0);
    let after = Rect::new(bullet.x + speed, bullet.y, bullet.w, bullet.h);
    println!("A bullet goes {speed} in one tick, past an enemy");
    println!("  overlaps before: {}", bullet.overlaps(enemy));
    println!("  overlaps after: {}", after.overlaps(enemy));
    if let Some(impact) = Placed2::from(bullet).sweep([speed, 0.0], &enemy.into())? {
        println!("  swept, it hits after {} of the tick", impact.fraction);
    }
    Ok(())
}
