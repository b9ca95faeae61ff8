//! Once a server has warmed up, a tick allocates nothing.

use surefoot::{
    CellGrid2, CellTracker, Collider2, Interest, Mover2, Pace, Referee, Report, Verdict, World2,
    ZoneMargin, vec2,
};

#[test]
fn a_server_tick_allocates_nothing() {
    let grid = CellGrid2::unbounded([4.0; 2]).unwrap();
    let (mut world, mut referee) = (World2::new(), Referee::new(&Mover2::top_down()).unwrap());
    let (mut interest, mut tracker) = (Interest::new(), CellTracker::new(grid));
    let mut margin = ZoneMargin::new(1.0).unwrap();
    world.insert(grid.zone((0..100).map(|column| [column, 1])).unwrap()).unwrap();
    let door = world.insert(Collider2::rect(1.0, 1.0).at([-20.0, 0.0]).scenery()).unwrap();
    let mut players = Vec::new();
    for x in (0..80).map(|index| index as f32 * 4.0) {
        world.insert(Collider2::circle(0.5).at([x, 3.0]).scenery()).unwrap();
        let body = world.insert(Collider2::circle(0.4).at([x, 0.0])).unwrap();
        interest.watch(&world, body, 4.2).unwrap();
        players.push(referee.admit(&world, body, Pace::floating(10.0), 0.0).unwrap());
    }

    let mut ticks = 0..;
    let mut run = || {
        let mut found = [0; 3];
        for tick in ticks.by_ref().take(256) {
            let now = f64::from(tick) / 2.0;
            referee.platform_moved(&world, door, [1.0, 0.0], now).unwrap();
            referee.solid_changed(door, world.bounds(door).unwrap(), now).unwrap();
            // To and fro round a pillar, out of step with the neighbours.
            for (player, index) in players.iter_mut().zip(0..) {
                let y = [0.0, 2.0, 4.5, 2.0][(tick + index % 2) as usize % 4];
                let report =
                    Report { position: vec2(index as f32 * 4.0, y), sequence: tick, epoch: 0 };
                assert_eq!(referee.judge(&mut world, player, report, now), Ok(Verdict::Accepted));
            }
            interest.watch(&world, players[0].body(), [4.2, 9.0][tick as usize % 2]).unwrap();
            found[0] += margin.drain_events(&mut world).count();
            found[1] += tracker.update(&world).len();
            found[2] += interest.update(&world).len();
        }
        assert!(found.iter().all(|&count| count > 50));
    };
    assert!(allocation_counter::measure(&mut run).count_total > 0);
    assert_eq!(allocation_counter::measure(&mut run).count_total, 0);
}
