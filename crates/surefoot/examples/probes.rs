//! Collision by the colours round a sprite: `cargo run -p surefoot --example probes`.

use surefoot::{Colours, GroundSensor, Mask, Pixels, Probes};

fn main() -> surefoot::Result<()> {
    // The game's own screen: white, with a thin black floor, a red wall and a black hill.
    let colour = |x: u32, y: u32| match (x, y) {
        (_, 40) => [4, 4, 8, 255],
        (0..4, _) => [255, 0, 0, 255],
        _ if x + y >= 90 => [0, 0, 0, 255],
        _ => [255; 4],
    };
    let screen: Vec<u8> = (0..64 * 48).flat_map(|n| colour(n % 64, n / 64)).collect();
    let not_white = Colours::near([255, 255, 255], 8).inverted();
    let backdrop = Pixels::rgba(&screen, 64, 48)?.backdrop(not_white)?;

    let ball = Mask::from_fn(9, 9, |x, y| (x - 4).pow(2) + (y - 4).pow(2) <= 18)?;
    let probes = Probes::from_mask(&ball);
    println!("A ball has {} probes round it", probes.offsets().count());
    for at in [[20.0, 10.0], [4.0, 10.0], [20.0, 31.0]] {
        match probes.first(&backdrop, at)? {
            Some(hit) => {
                let colour = hit.found.colour.unwrap_or_default();
                println!("  at {at:?}, {:?} touches {colour:?} at {}", hit.side, hit.pixel);
            }
            None => println!("  at {at:?}, nothing is near"),
        }
    }

    // Reading only at the end of a fast fall would miss the floor. A sweep reads the whole way.
    if let Some(stop) = probes.sweep(&backdrop, [20.0, 0.0], [0.0, 500.0])? {
        println!("It falls 500 in one tick, and stops at {}", stop.position);
    }
    if let Some(ground) = GroundSensor::new(16).read(&backdrop, [57.0, 25.0])? {
        println!("The hill is {} below, at {} degrees", ground.distance, ground.slope_degrees);
    }
    Ok(())
}
