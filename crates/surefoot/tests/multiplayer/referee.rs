//! The referee, a situation at a time. The player is a box of 0.6 x 1.8 x 0.6 that runs at 5 m/s.

use std::ops::Range;

use surefoot::{
    CellGrid2, Collider3, ColliderId, Foul, Mover3, Pace, Player, Referee, RefereeRules, Report,
    Shape3, Vec3, Verdict, World3, vec3,
};

const MIDDLE: Vec3 = vec3(0.0, 0.9, 0.0);

#[derive(Clone)]
struct Server {
    world: World3,
    referee: Referee<Vec3>,
    player: Player<Vec3>,
    now: f64,
    sequence: u32,
    /// The last that the client has heard of.
    epoch: u32,
}

fn block(x: Range<f32>, y: Range<f32>, z: Range<f32>) -> Collider3 {
    let (min, max) = (vec3(x.start, y.start, z.start), vec3(x.end, y.end, z.end));
    let size = max - min;
    Collider3::cuboid(size.x, size.y, size.z).at(min.midpoint(max)).scenery()
}

impl Server {
    /// The player's feet are at x = 0.5 on a floor.
    fn new() -> Self {
        let mut world = World3::new();
        world.insert(block(-1e3..1e3, -1.0..0.0, -1e3..1e3)).unwrap();
        let body = world.insert(Collider3::cuboid(0.6, 1.8, 0.6).feet_at([0.5, 0.0, 0.0])).unwrap();
        let referee = Referee::new(&Mover3::walker()).unwrap();
        let player = referee.admit(&world, body, Pace::walking(5.0, 1.25, 50.0), 0.0).unwrap();
        Self { world, referee, player, now: 0.0, sequence: 0, epoch: 0 }
    }

    fn with(solid: Collider3) -> (Self, ColliderId) {
        let mut server = Self::new();
        let id = server.world.insert(solid).unwrap();
        (server, id)
    }

    fn hear(&mut self, seconds_later: f64, feet: impl Into<Vec3>) -> Verdict<Vec3> {
        (self.now, self.sequence) = (self.now + seconds_later, self.sequence.wrapping_add(1));
        let report =
            Report { position: feet.into() + MIDDLE, sequence: self.sequence, epoch: self.epoch };
        self.referee.judge(&mut self.world, &mut self.player, report, self.now).unwrap()
    }

    fn foul(&mut self, seconds_later: f64, feet: impl Into<Vec3>) -> Option<Foul> {
        match self.hear(seconds_later, feet) {
            Verdict::Refused { foul, .. } => Some(foul),
            Verdict::Accepted => None,
            Verdict::Outdated => panic!("the report is outdated"),
        }
    }

    fn feet(&self) -> Vec3 {
        self.player.last_good() - MIDDLE
    }

    /// How many reports of this step, this far apart, are accepted before one is refused.
    fn run(&mut self, reports: usize, seconds: f64, step: Vec3) -> usize {
        (0..reports).take_while(|_| self.foul(seconds, self.feet() + step).is_none()).count()
    }
}

#[test]
fn a_stall_a_teleport_and_a_higher_limit_are_not_speeding() {
    let (mut server, step) = (Server::new(), Vec3::X * 0.25);
    for _ in 0..5 {
        assert_eq!(server.run(40, 0.05, step), 40);
        server.now += 0.5;
        assert_eq!(server.run(10, 0.0, step), 10);
    }

    let (old, new) = (server.feet(), server.player.last_good() + Vec3::Z * 100.0);
    let epoch = server.referee.teleport(&mut server.world, &mut server.player, new).unwrap();
    for in_flight in [old + step, old + 2.0 * step] {
        assert_eq!(server.hear(0.05, in_flight), Verdict::Outdated);
        assert_eq!(server.world.position(server.player.body()), Ok(new));
    }
    server.epoch = epoch;
    assert_eq!(server.run(40, 0.05, step), 40);

    server
        .referee
        .set_pace(&mut server.player, Pace::walking(10.0, 1.25, 50.0), server.now)
        .unwrap();
    assert_eq!(server.run(200, 0.05, 2.0 * step), 200);
}

#[test]
fn twice_the_limit_is_refused_by_the_21st_report() {
    assert!((15..21).contains(&Server::new().run(100, 0.05, Vec3::X * 0.5)));
}

#[test]
fn an_hour_of_standing_still_saves_up_one_second() {
    let mut server = Server::new();
    assert_eq!(server.foul(3600.0, [100.5, 0.0, 0.0]), Some(Foul::TooFast));
    assert_eq!(server.foul(0.0, [6.0, 0.0, 0.0]), Some(Foul::TooFast));
    assert_eq!(server.foul(0.0, [0.5, 100.0, 0.0]), Some(Foul::TooFast));
    assert_eq!(server.foul(0.0, [5.5, 0.0, 0.0]), None);
}

#[test]
fn a_lower_limit_counts_once_the_client_must_have_heard_even_if_it_is_set_every_tick() {
    let mut server = Server::new();
    let accepted = (0..400).take_while(|_| {
        server
            .referee
            .set_pace(&mut server.player, Pace::walking(1.0, 1.25, 50.0), server.now)
            .unwrap();
        server.run(1, 0.05, Vec3::X * 0.25) == 1
    });
    assert!((40..90).contains(&accepted.count()));
}

#[test]
fn a_jump_onto_a_block_is_accepted_though_the_straight_line_cuts_it() {
    let (mut server, _) = Server::with(block(1.0..2.0, 0.0..1.0, -10.0..10.0));
    assert_eq!(server.clone().foul(0.5, [2.5, 0.0, 0.0]), None, "or right over it");
    assert_eq!(server.foul(0.5, [1.5, 1.0, 0.0]), None);
    assert_eq!(server.world.position(server.player.body()), Ok(vec3(1.5, 1.0, 0.0) + MIDDLE));
}

#[test]
fn a_step_through_a_high_wall_is_refused_with_the_last_good_position() {
    for height in [10.0, 2.5] {
        let (mut server, wall) = Server::with(block(1.0..2.0, 0.0..height, -10.0..10.0));
        let Verdict::Refused { foul: Foul::ThroughWall(target), last_good } =
            server.hear(0.5, [2.5, 0.0, 0.0])
        else {
            panic!("it got through a wall of {height}");
        };
        assert_eq!((target.id, last_good), (wall, vec3(0.5, 0.9, 0.0)));
        assert_eq!(server.world.position(server.player.body()), Ok(last_good));
        assert!(
            matches!(server.foul(0.5, [0.8, 0.0, 0.0]), Some(Foul::InsideSolid(it)) if it.id == wall)
        );
    }
}

#[test]
fn a_block_placed_on_a_player_is_no_foul_and_nor_is_getting_out() {
    let (mut server, _) = Server::with(block(-2.0..3.0, 0.0..5.0, -9.0..9.0));
    assert_eq!(server.run(100, 0.05, Vec3::ZERO), 100);
    assert_eq!(server.foul(0.05, [3.3, 0.0, 0.0]), None);
    server.now += 0.9;
    assert_eq!(server.run(19, 0.0, Vec3::X * 0.25), 19, "and it is not charged for");
    assert!(matches!(server.foul(2.0, [3.0 + 0.2, 0.0, 0.0]), Some(Foul::InsideSolid(_))));
}

#[test]
fn the_way_round_a_corner_is_accepted_and_charged_for() {
    let (mut server, _) = Server::with(block(1.0..1.1, 0.0..10.0, -10.0..1.5));
    assert_eq!(server.foul(1.0, [1.5, 0.0, 0.0]), None);
    assert!(matches!(server.foul(0.2, [0.5, 0.0, 0.0]), Some(Foul::ThroughWall(_))));
    assert_eq!(server.foul(0.8, [0.5, 0.0, 0.0]), None);
}

#[test]
fn the_search_for_a_way_stops_at_its_limit() {
    let (mut server, _) = Server::with(block(1.0..1.1, 0.0..10.0, -10.0..1.5));
    let rules = RefereeRules { max_sweeps: 20, ..RefereeRules::default() };
    server.referee = Referee::with_rules(&Mover3::walker(), rules).unwrap();
    assert!(matches!(server.foul(1.0, [1.5, 0.0, 0.0]), Some(Foul::ThroughWall(_))));
}

#[test]
fn a_slit_is_no_way_through_for_any_shape() {
    let corners = (0..8).map(|n| vec3((n & 1) as f32, (n >> 1 & 1) as f32, (n >> 2) as f32) - 0.5);
    let hull = Shape3::convex_hull(corners.map(|corner| corner * 0.6)).unwrap();
    for shape in [Shape3::cuboid(0.6, 1.8, 0.6), Shape3::capsule(0.3, 1.8), hull] {
        for (half_gap, passes) in [(0.1, false), (0.31, true)] {
            let (mut server, _) = Server::with(block(1.0..1.1, 0.0..10.0, -10.0..0.77 - half_gap));
            server.world.insert(block(1.0..1.1, 0.0..10.0, 0.77 + half_gap..10.0)).unwrap();
            server.world.set_shape(server.player.body(), shape.clone()).unwrap();
            assert_eq!(server.foul(1.0, [1.6, 0.0, 0.0]).is_none(), passes, "{shape:?}");
        }
    }
}

#[test]
fn a_forbidden_zone_can_be_neither_entered_nor_crossed_but_can_be_left() {
    let strip = CellGrid2::unbounded([1.0, 1.0]).unwrap().zone_xz((-9..9).map(|z| [1, z]));
    let (mut server, zone) = Server::with(strip.unwrap().layers(2));
    let mut guest = server.clone();
    server.player.forbidden = 2;
    for x in [1.5, 2.5] {
        assert_eq!(server.foul(1.0, [x, 0.0, 0.0]), Some(Foul::ForbiddenZone(zone)));
    }
    assert_eq!(server.world.drain_events().count(), 0);

    assert_eq!(guest.foul(1.0, [2.5, 0.0, 0.0]), None);
    assert_eq!(guest.world.drain_events().count(), 2, "the move is swept");
    assert_eq!(guest.foul(1.0, [1.5, 0.0, 0.0]), None);
    guest.player.forbidden = 2;
    assert_eq!(guest.run(4, 0.05, Vec3::X * 0.25), 4);
}

#[test]
fn a_one_way_wall_blocks_one_way_and_other_players_not_at_all() {
    let (mut server, _) = Server::with(block(1.0..1.1, 0.0..10.0, -10.0..10.0).one_way(Vec3::X));
    server.world.insert(Collider3::cuboid(1.0, 20.0, 20.0).at([2.5, 0.0, 0.0])).unwrap();
    assert_eq!(server.run(12, 0.05, Vec3::X * 0.25), 12);
    assert!(matches!(server.foul(1.0, [0.5, 0.0, 0.0]), Some(Foul::ThroughWall(_))));
}

#[test]
fn a_door_that_has_just_closed_blocks_once_clients_must_have_heard() {
    let (mut server, door) = Server::with(block(1.0..1.1, 0.0..10.0, -10.0..10.0));
    for _ in 0..3 {
        server.referee.solid_changed(door, server.world.bounds(door).unwrap(), server.now).unwrap();
        assert_eq!(server.clone().foul(1.5, [1.5, 0.0, 0.0]), None);
        assert!(matches!(server.foul(2.5, [1.5, 0.0, 0.0]), Some(Foul::ThroughWall(_))));
    }
}

#[test]
fn a_platform_adds_its_speed_only_near_it_and_while_it_moves() {
    for (z, is_moving, is_carried) in [(0.0, true, true), (0.0, false, false), (200.0, true, false)]
    {
        let (mut server, deck) = Server::with(block(-2.0..2.0, -0.2..0.0, z - 2.0..z + 2.0));
        let accepted = (0..200).take_while(|&tick| {
            let position = server.world.position(deck).unwrap() + Vec3::X;
            server.world.teleport(deck, position).unwrap();
            if is_moving || tick == 0 {
                server
                    .referee
                    .platform_moved(&server.world, deck, Vec3::X * 20.0, server.now)
                    .unwrap();
            }
            server.run(1, 0.05, Vec3::X) == 1
        });
        assert_eq!(accepted.count() == 200, is_carried);
    }
}

#[test]
fn a_platform_opens_no_way_through_a_thin_wall() {
    let (mut server, _) = Server::with(block(1.0..1.1, 0.0..10.0, -10.0..10.0));
    let ram = server.world.insert(block(-2.0..0.1, 0.0..3.0, -1.0..1.0)).unwrap();
    server.referee.platform_moved(&server.world, ram, Vec3::X, 0.0).unwrap();
    assert!(matches!(server.foul(1.0, [1.5, 0.0, 0.0]), Some(Foul::ThroughWall(_))));
}

#[test]
fn a_player_who_may_not_move_can_be_squeezed_out_from_under_a_lift() {
    let (mut server, lift) = Server::with(block(0.0..5.0, 2.0..2.2, -2.0..2.0));
    server.referee.set_pace(&mut server.player, Pace::walking(0.0, 0.0, 50.0), 0.0).unwrap();
    assert_eq!(server.foul(5.0, [-1.0, 0.0, 0.0]), Some(Foul::TooFast));
    server.referee.platform_moved(&server.world, lift, Vec3::NEG_Y, server.now).unwrap();
    let mut deadly = server.clone();
    let rules = RefereeRules { survives_crushing: false, ..RefereeRules::default() };
    deadly.referee = Referee::with_rules(&Mover3::walker(), rules).unwrap();
    deadly.referee.platform_moved(&server.world, lift, Vec3::NEG_Y, server.now).unwrap();
    assert_eq!(deadly.foul(0.0, [-1.0, 0.0, 0.0]), Some(Foul::TooFast));
    assert_eq!(server.foul(0.0, [-1.0, 0.0, 0.0]), None);
}

#[test]
fn standing_up_keeps_the_feet_on_the_floor_and_opens_no_way_through_it() {
    let mut server = Server::new();
    let set_height = |server: &mut Server, height| {
        server.world.try_set_height(server.player.body(), height).unwrap()
    };
    assert!(set_height(&mut server, 1.0));
    assert_eq!(server.foul(1.0, [1.0, -0.4, 0.0]), None); // the middle is lower by 0.4
    let beam = server.world.insert(block(0.0..2.0, 1.2..2.0, -1.0..1.0)).unwrap();
    assert!(!set_height(&mut server, 1.8));

    server.world.remove(beam).unwrap();
    assert!(set_height(&mut server, 1.8));
    assert!(matches!(server.foul(1.0, [1.0, -3.0, 0.0]), Some(Foul::ThroughWall(_))));
    assert!(server.feet().abs_diff_eq(vec3(1.0, 0.0, 0.0), 1e-6));
    assert_eq!(server.foul(0.05, [1.2, 0.0, 0.0]), None);
}

#[test]
fn bad_reports_change_nothing() {
    let mut server = Server::new();
    server.sequence = u32::MAX - 2;
    assert_eq!(server.run(5, 0.05, Vec3::X * 0.25), 5, "the sequence wraps round");
    let before = server.player;
    for x in [f32::NAN, f32::INFINITY, -1e30] {
        assert_eq!(server.foul(0.05, [x, 0.0, 0.0]), Some(Foul::Malformed));
    }
    assert_eq!(server.foul(0.05, [9e8, 0.0, -9e8]), Some(Foul::TooFast));
    for (sequence, epoch) in [(1, 0), (u32::MAX - 1, 0), (50, 1)] {
        (server.sequence, server.epoch) = (sequence, epoch);
        assert_eq!(server.hear(0.05, server.feet()), Verdict::Outdated);
    }
    assert_eq!(server.player, before);
    assert_eq!(server.world.position(before.body()), Ok(before.last_good()));
}

#[test]
fn the_servers_own_mistakes_are_errors_and_change_nothing() {
    let Server { mut world, mut referee, mut player, .. } = Server::new();
    let (before, body, pace) = (player, player.body(), player.pace());
    let report = Report { position: MIDDLE, sequence: 1, epoch: 0 };
    for now in [-1.0, f64::NAN, f64::INFINITY] {
        assert!(referee.judge(&mut world, &mut player, report, now).is_err());
        assert!(referee.set_pace(&mut player, pace, now).is_err());
    }
    assert!(referee.set_pace(&mut player, Pace::floating(-1.0), 0.0).is_err());
    assert!(referee.teleport(&mut world, &mut player, Vec3::NAN).is_err());
    assert!(referee.platform_moved(&world, body, Vec3::NAN, 0.0).is_err());
    let floor = world.ids().next().unwrap();
    assert!(referee.admit(&world, floor, pace, 0.0).is_err());
    let rules = RefereeRules { max_lag: 0.0, ..RefereeRules::default() };
    assert!(Referee::with_rules(&Mover3::walker(), rules).is_err());
    world.remove(body).unwrap();
    assert!(referee.judge(&mut world, &mut player, report, 1.0).is_err());
    assert_eq!(player, before);
}
