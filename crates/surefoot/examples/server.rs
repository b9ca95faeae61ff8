//! A headless server loop with a referee: `cargo run -p surefoot --example server`.

use surefoot::{
    Collider2, Interest, Label, Mover2, Pace, Rect, Referee, Report, Vec2, Verdict, World2, vec2,
};

const TICK: f32 = 0.05;
const SPEED: f32 = 100.0;
const STAFF_ONLY: u32 = 1 << 1;

/// Stands in for a client at the other end of a network.
struct Client {
    name: &'static str,
    velocity: Vec2,
    report: Report<Vec2>,
}

fn main() -> surefoot::Result<()> {
    let mut world = World2::new();
    world.insert(Collider2::from(Rect::new(100.0, -500.0, 4.0, 1000.0)).scenery())?;
    let vault = Collider2::from(Rect::new(-200.0, -50.0, 50.0, 100.0));
    world.insert(vault.zone().layers(STAFF_ONLY))?;
    let market = Collider2::circle(30.0).at([0.0, 150.0]);
    world.insert(market.zone().label(Label::named("the market")))?;

    let mut referee = Referee::new(&Mover2::top_down())?;
    let mut interest = Interest::new().margin(10.0)?;
    let (mut clients, mut players) = (Vec::new(), Vec::new());
    let cast = [
        ("walker", Vec2::Y),
        ("speeder", Vec2::NEG_Y * 1.5),
        ("ghost", Vec2::X),
        ("burglar", Vec2::NEG_X),
    ];
    for ((name, heading), key) in cast.into_iter().zip(0..) {
        let position = heading * 20.0;
        let body = world.insert(Collider2::circle(8.0).at(position).key(key))?;
        let mut player = referee.admit(&world, body, Pace::floating(SPEED), 0.0)?;
        player.forbidden = STAFF_ONLY;
        players.push(player);
        let report = Report { position, sequence: 0, epoch: 0 };
        clients.push(Client { name, velocity: heading * SPEED, report });
    }
    interest.watch(&world, players[0].body(), 200.0)?;

    for tick in 1..=50 {
        let now = f64::from(tick) * f64::from(TICK);
        for (client, player) in clients.iter_mut().zip(&mut players) {
            client.report.position += client.velocity * TICK;
            client.report.sequence = tick;
            let verdict = referee.judge(&mut world, player, client.report, now)?;
            if let Verdict::Refused { foul, last_good } = verdict {
                println!("{now:.2} s: {} goes back to {last_good}: {foul}", client.name);
                // A real server sends these two to the client.
                client.report.epoch = referee.teleport(&mut world, player, last_good)?;
                client.report.position = last_good;
                client.velocity = vec2(0.0, 0.0);
            }
        }
        let name = |key: Option<u64>| key.map_or("", |key| clients[key as usize].name);
        for event in world.drain_events() {
            println!("{now:.2} s: {:?} {}: {}", event.kind, event.name(), name(event.body_key));
        }
        for change in interest.update(&world) {
            let (observer, body) = (name(change.observer_key), name(change.body_key));
            println!("{now:.2} s: {:?} {observer}'s range: {body}", change.kind);
        }
    }
    Ok(())
}
