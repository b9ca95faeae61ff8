//! One client and a server, until time is up or the referee refuses a report.

use fastrand::Rng;
use surefoot::{Collider, Pace, Player, Referee, Report, Shape, Space, Verdict, World};

use super::arena::{Arena, Dimension, length};
use super::client::{Client, Order};
use super::lift::Lift;
use super::network::Link;
use super::{Conduct, JUMP_HEIGHT, RUNNING_SPEED, TERMINAL_SPEED, TICK, Tally};

const SECONDS: f64 = 30.0;
/// The server's tick, in seconds.
const SERVER_TICK: f64 = 1.0 / 30.0;
/// A speeder whose reports show less than this share of the limit was held up too much to have gained.
const CLEARLY_SPEEDING: f32 = 1.1;

pub struct Game<'a, V: Space> {
    arena: &'a Arena<V>,
    conduct: Conduct,
    number: u64,
    random: Rng,
    shape: Shape<V>,
    lift: Option<Lift<V>>,

    client: Client<V>,
    /// The length of the client's tick by the server's clock.
    client_tick: f64,
    ticks_a_report: u32,
    uplink: Link<Report<V>>,
    downlink: Link<Order<V>>,

    world: World<V>,
    referee: Referee<V>,
    player: Player<V>,

    /// Where the deleted wall crosses the x axis.
    wall: f32,
    /// The client's tick when it cheated, for a cheat that happens once.
    cheated_at: Option<u32>,
    /// The level distance between the accepted reports.
    distance: f32,
}

fn pace<V: Space>(arena: &Arena<V>, speed: f32) -> Pace {
    if arena.mover.up == V::ZERO {
        Pace::floating(speed * arena.metre)
    } else {
        Pace::walking(speed * arena.metre, JUMP_HEIGHT * arena.metre, TERMINAL_SPEED * arena.metre)
    }
}

impl<'a, V: Dimension> Game<'a, V> {
    pub fn new(arena: &'a Arena<V>, conduct: Conduct, number: u64) -> Option<Self> {
        let mut random = Rng::with_seed(number);
        let shape = arena.any_body(&mut random);
        let start = arena.any_place(&shape, &mut random)?;
        let mut world = arena.level.clone();
        let body = world.insert(shape.clone().at(start)).unwrap();
        let has_lift = conduct == Conduct::Honest && arena.mover.up != V::ZERO && random.bool();
        let feet = world.feet(body).unwrap();
        let lift = has_lift.then(|| Lift::under(feet, arena, &mut world, &mut random));

        let mut client = Client::new(world.clone(), body, random.fork());
        client.is_racing = conduct == Conduct::Speeding;
        client.speed *= if client.is_racing { 1.2 } else { 1.0 };
        let wall = start[0] + arena.metre;
        if conduct == Conduct::DeletingWall {
            let size = V::from_fn(|axis| if axis == 0 { 0.05 } else { 2000.0 } * arena.metre);
            let middle = start + V::along(0, arena.metre);
            world.insert(Collider::new(V::block(size)).at(middle).scenery()).unwrap();
        }

        let referee = Referee::new(&arena.mover).unwrap();
        Some(Self {
            arena,
            conduct,
            number,
            shape,
            lift,
            client,
            client_tick: TICK * (0.995 + 0.01 * random.f64()),
            ticks_a_report: [1, 2, 3, 6][random.usize(..4)],
            uplink: Link::new(random.fork(), false),
            downlink: Link::new(random.fork(), true),
            random,
            player: referee.admit(&world, body, pace(arena, RUNNING_SPEED), 0.0).unwrap(),
            world,
            referee,
            wall,
            cheated_at: None,
            distance: 0.0,
        })
    }

    pub fn play(&mut self, tally: &mut Tally) {
        let mut now = 0.0;
        while now < SECONDS {
            now += SERVER_TICK;
            while f64::from(self.client.tick + 1) * self.client_tick <= now {
                self.run_client(f64::from(self.client.tick + 1) * self.client_tick);
            }
            self.give_orders(now, tally);
            while let Some(report) = self.uplink.receive(now) {
                if !self.judge(report, now, tally) {
                    return;
                }
            }
        }
        let speed = self.distance / (SECONDS as f32 * RUNNING_SPEED * self.arena.metre);
        if self.conduct == Conduct::Speeding && speed >= CLEARLY_SPEEDING {
            self.blame(tally, format!("ran at {speed} times the limit, and was not refused"));
        }
    }

    fn run_client(&mut self, now: f64) {
        while let Some(order) = self.downlink.receive(now) {
            self.client.obey(order);
        }
        if let Some(lift) = &self.lift {
            // Some clients draw the past, and some predict.
            let offset = self.downlink.latency * [-2.0, 1.0][self.number as usize % 2];
            self.client.follow_lift(lift, now + offset - 0.3, &self.arena.mover);
        }
        self.client.run(self.arena);
        if self.cheated_at.is_none() && self.cheat() {
            self.cheated_at = Some(self.client.tick);
        }
        let is_hiding = self.conduct == Conduct::DeletingWall
            && (self.client.position()[0] - self.wall).abs() < 0.55 * self.arena.metre;
        if self.client.tick.is_multiple_of(self.ticks_a_report) && !is_hiding {
            self.uplink.send(self.client.report(self.arena), now);
        }
    }

    /// Says whether the client has now done what it set out to.
    fn cheat(&mut self) -> bool {
        let (arena, from) = (self.arena, self.client.position());
        let to = match self.conduct {
            Conduct::DeletingWall => return from[0] > self.wall + 0.55 * arena.metre,
            Conduct::HoppingWall
                if self.client.is_blocked && self.client.tick.is_multiple_of(8) =>
            {
                let hop = |step: u8| self.client.heading * (f32::from(step) * 0.25 * arena.metre);
                let hop = (3..16).map(hop).find(|&hop| arena.is_free(&self.shape, from + hop));
                hop.filter(|&hop| arena.is_walled_off(from, hop)).map(|hop| from + hop)
            }
            Conduct::Teleporting if self.client.tick.is_multiple_of(120) => {
                let far = 2.0 * RUNNING_SPEED * arena.metre;
                let place = arena.any_place(&self.shape, &mut self.random);
                place.filter(|&place| length(arena.across(place - from)) > far)
            }
            _ => None,
        };
        to.map(|to| self.client.world.teleport(self.client.body, to).unwrap()).is_some()
    }

    fn give_orders(&mut self, now: f64, tally: &mut Tally) {
        if let Some(lift) = &self.lift {
            let position = lift.position(now - 0.3);
            let velocity = (position - self.world.position(lift.id).unwrap()) / SERVER_TICK as f32;
            self.world.teleport(lift.id, position).unwrap();
            self.referee.platform_moved(&self.world, lift.id, velocity, now).unwrap();
            tally.lift_ticks += std::mem::take(&mut self.client.rides);
        }
        if self.conduct != Conduct::Honest {
            return;
        }
        if (self.arena.is_lost(self.player.last_good()) || self.random.u32(..400) == 0)
            && let Some(position) = self.arena.any_place(&self.shape, &mut self.random)
        {
            let epoch = self.referee.teleport(&mut self.world, &mut self.player, position).unwrap();
            self.downlink.send(Order::GoTo { position, epoch }, now);
            tally.teleports += 1;
        }
        if self.random.u32(..200) == 0 {
            let speed = RUNNING_SPEED * [0.0, 0.5, 1.0, 1.0, 1.0, 2.0][self.random.usize(..6)];
            self.referee.set_pace(&mut self.player, pace(self.arena, speed), now).unwrap();
            self.downlink.send(Order::RunAt(speed), now);
            tally.pace_changes += 1;
        }
    }

    /// Says whether the game goes on.
    fn judge(&mut self, report: Report<V>, now: f64, tally: &mut Tally) -> bool {
        let from = self.player.last_good();
        let verdict = self.referee.judge(&mut self.world, &mut self.player, report, now).unwrap();
        self.world.drain_events().for_each(drop);
        let is_cheat = match self.conduct {
            Conduct::DeletingWall => report.position[0] > self.wall,
            _ => self.cheated_at.is_some_and(|tick| report.sequence >= tick),
        };
        let story = || format!("at {now:.2} s from {from:?} to {:?}: {verdict:?}", report.position);
        match verdict {
            Verdict::Outdated => tally.outdated += u64::from(self.conduct == Conduct::Honest),
            Verdict::Accepted if !is_cheat => {
                tally.reports += u64::from(self.conduct == Conduct::Honest);
                self.distance += length(self.arena.across(report.position - from));
            }
            Verdict::Refused { .. } if is_cheat || self.conduct == Conduct::Speeding => {
                tally.catch(self.conduct, now);
                return false;
            }
            // A client that hides in a wall for long is refused for its silence.
            Verdict::Refused { .. } if self.conduct == Conduct::DeletingWall => return false,
            _ => {
                tally.reports += u64::from(self.conduct == Conduct::Honest);
                self.blame(tally, story());
                return false;
            }
        }
        // Nobody brings a cheat back onto the level.
        self.conduct == Conduct::Honest || !self.arena.is_lost(report.position)
    }

    fn blame(&self, tally: &mut Tally, story: String) {
        tally.faults.push(format!("{:?} client {}: {story}", self.conduct, self.number));
    }
}
