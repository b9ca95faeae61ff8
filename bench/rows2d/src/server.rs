//! `server/`: a whole tick of a server, for players who walk about a map whose area is in
//! proportion to their number. No peer does all this, so there is no target.

use anyhow::{Result, ensure};
use harness::{Contender, Line, Race, Random, Workload};
use surefoot::{
    CellGrid2, Collider2, ColliderId, IVec2, Interest, Mover2, Pace, Player, Referee, Report, Role,
    Tile, TileLayer, Vec2, Verdict, World2,
};

const TILE: f32 = 16.0;
/// Each player starts in a plot of this many tiles a side.
const PLOT: i32 = 8;
const SPEED: f32 = 80.0;
const TICK: f32 = 1.0 / 20.0;
/// About 20 other players are within this.
const RANGE: f32 = 320.0;
const FORBIDDEN: u32 = 1 << 1;

/// What each player wants to do this tick.
struct Crowd {
    random: Random,
    steps: Vec<Vec2>,
}

impl Workload for Crowd {
    type Answer = ();
    const OPERATION: &'static str = "player";

    fn advance(&mut self) {
        for step in &mut self.steps {
            if *step == Vec2::ZERO || self.random.chance(0.05) {
                *step = self.random.direction2() * (SPEED * TICK);
            }
        }
    }

    fn operations(&self) -> usize {
        self.steps.len()
    }

    fn check(&self, (): &(), (): &()) -> Result<()> {
        anyhow::bail!("this row has no peer")
    }
}

/// Every player is both moved and judged, where a real server does one or the other. The moves are
/// made in a world of their own, so that the referee's world hears of them only by report.
struct Server {
    clients: World2,
    world: World2,
    referee: Referee<Vec2>,
    interest: Interest<Vec2>,
    players: Vec<Player<Vec2>>,
    positions: Vec<Vec2>,
    tick: u32,
}

/// A tenth of the tiles are walls. Every fourth plot has a zone of cells, and one of the zones in ten
/// is forbidden, which for the clients is a wall.
fn map(plots: i32, random: &mut Random) -> Result<(World2, Vec<ColliderId>)> {
    let (mut layer, last) = (TileLayer::new([TILE; 2])?, plots * PLOT);
    let wall = layer.add_tile(Tile::full())?;
    for cell in (0..=last).flat_map(|y| (0..=last).map(move |x| IVec2::new(x, y))) {
        let is_edge = cell.min_element() == 0 || cell.max_element() == last;
        if is_edge || (cell % PLOT != IVec2::ONE && random.chance(0.1)) {
            layer.set(cell, Some(wall))?;
        }
    }
    let (mut world, mut forbidden) = (World2::new(), Vec::new());
    world.insert(Collider2::tiles(layer))?;
    let grid = CellGrid2::unbounded([TILE; 2])?;
    for plot in (0..plots * plots).step_by(4) {
        let corner = IVec2::new(plot % plots, plot / plots) * PLOT + 3;
        let zone =
            grid.zone([[0, 0], [1, 0], [2, 0], [1, 1], [1, 2]].map(|it| corner + IVec2::from(it)))?;
        if plot % 40 == 0 {
            forbidden.push(world.insert(zone.layers(FORBIDDEN))?);
        } else {
            world.insert(zone)?;
        }
    }
    Ok((world, forbidden))
}

impl Server {
    fn new(crowd: &Crowd) -> Result<Self> {
        let (count, mut random) = (crowd.steps.len(), Random::new(1));
        let plots = (count as f32).sqrt().ceil() as i32;
        let (mut world, forbidden) = map(plots, &mut random)?;
        // Players join in no order of place.
        let mut homes: Vec<_> = (0..plots * plots).collect();
        random.shuffle(&mut homes);
        let referee = Referee::new(&Mover2::top_down())?;
        let (mut players, mut interest) = (Vec::new(), Interest::new().margin(TILE)?);
        for (plot, key) in homes.into_iter().take(count).zip(0..) {
            let home = ((IVec2::new(plot % plots, plot / plots) * PLOT).as_vec2() + 1.5) * TILE;
            let body = Collider2::rect(10.0, 10.0).at(home).key(key);
            let body = world.insert(body.layers(1 << 2).mask(1 | FORBIDDEN))?;
            let mut player = referee.admit(&world, body, Pace::floating(SPEED), 0.0)?;
            player.forbidden = FORBIDDEN;
            players.push(player);
            interest.watch(&world, body, RANGE)?;
        }
        let mut clients = world.clone();
        for zone in world.ids().filter(|&id| world.role(id) == Ok(Role::Zone)) {
            clients.remove(zone)?;
        }
        for zone in forbidden {
            clients.insert(Collider2::new(world.shape(zone)?.clone()).scenery())?;
        }
        let mut server =
            Self { clients, world, referee, interest, players, positions: Vec::new(), tick: 0 };
        // Until the players have left their starting places.
        let mut crowd = Crowd { random, steps: crowd.steps.clone() };
        for _ in 0..20 {
            crowd.advance();
            server.run(&crowd)?;
        }
        Ok(server)
    }
}

impl Contender<Crowd> for Server {
    fn run(&mut self, crowd: &Crowd) -> Result<()> {
        self.tick += 1;
        let (mover, now) = (Mover2::top_down(), f64::from(self.tick) * f64::from(TICK));
        self.positions.clear();
        for (player, &step) in self.players.iter().zip(&crowd.steps) {
            self.positions.push(self.clients.move_and_slide(player.body(), step, &mover)?.position);
        }
        for (player, &position) in self.players.iter_mut().zip(&self.positions) {
            let report = Report { position, sequence: self.tick, epoch: 0 };
            let verdict = self.referee.judge(&mut self.world, player, report, now)?;
            ensure!(verdict == Verdict::Accepted, "an honest player got {verdict:?}");
        }
        let events = self.world.drain_events().count();
        let changes = self.interest.update(&self.world).len();
        ensure!(self.tick < 20 || (events > 0 && changes > 0), "nothing happened in a tick");
        Ok(())
    }

    fn answer(&self, _: &Crowd) {}
}

pub fn tick(line: Line, players: usize) -> Result<()> {
    let crowd = Crowd { random: Random::new(2), steps: vec![Vec2::ZERO; players] };
    Race::new(line, crowd, Server::new)?.best_of((2_000_000 / players).min(200))
}
