//! Judging the positions that clients report.

mod pace;
mod player;
mod report;
mod route;
mod rules;
mod scene;
mod unsettled;
mod weighing;

pub use pace::Pace;
pub use player::Player;
pub use report::{Foul, Report, Verdict};
pub use rules::RefereeRules;

use crate::error::{check_count, check_size, check_vector};
use crate::limits::MAX_REFEREE_SWEEPS;
use crate::math::Direction;
use crate::{Bounds, ColliderId, Error, Mover, Result, Space, World};
use pace::Peak;
use route::Router;
use scene::Figure;
use unsettled::Unsettled;

/// The gentlest slope, in degrees, down which a slide is believed. On less, any fall excuses any speed.
const LEAST_SLIDE: f32 = 10.0;

/// Accepts or refuses the positions that clients report. One serves all the players of a world.
///
/// Every `now` is the server's clock in seconds, from any start.
///
/// ```
/// use surefoot::{Collider2, Foul, Mover2, Pace, Referee, Report, Verdict, World2, vec2};
///
/// let mut world = World2::new();
/// let body = world.insert(Collider2::circle(8.0))?;
/// let mut referee = Referee::new(&Mover2::top_down())?;
/// let mut player = referee.admit(&world, body, Pace::floating(100.0), 0.0)?;
///
/// let report = Report { position: vec2(5.0, 0.0), sequence: 1, epoch: 0 };
/// assert_eq!(referee.judge(&mut world, &mut player, report, 0.05)?, Verdict::Accepted);
/// let report = Report { position: vec2(900.0, 0.0), sequence: 2, epoch: 0 };
/// let refusal = Verdict::Refused { foul: Foul::TooFast, last_good: vec2(5.0, 0.0) };
/// assert_eq!(referee.judge(&mut world, &mut player, report, 0.1)?, refusal);
/// # Ok::<(), surefoot::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Referee<V: Space> {
    rules: RefereeRules,
    up: V::Precise,
    /// The cosine of the steepest ground.
    least_ground_rise: f64,
    /// How far across a body gets for each unit that it slides down.
    slide_run: f64,
    unsettled: Unsettled<V>,
    router: Router,
}

impl<V: Space> Referee<V> {
    /// A referee with the default rules, for clients that have this mover's up direction and slope limit.
    pub fn new(mover: &Mover<V>) -> Result<Self> {
        Self::with_rules(mover, RefereeRules::default())
    }

    /// As [`new`](Self::new), with other rules.
    pub fn with_rules(mover: &Mover<V>, rules: RefereeRules) -> Result<Self> {
        mover.check()?;
        check_size("leeway", rules.leeway)?;
        check_count("number of sweeps", rules.max_sweeps, MAX_REFEREE_SWEEPS)?;
        if check_size("longest lag", rules.max_lag)? == 0.0 {
            return Err(Error::Invalid("the longest lag is zero, so no player could move"));
        }
        let slope = mover.max_slope_degrees.max(LEAST_SLIDE).to_radians();
        Ok(Self {
            rules,
            up: mover.up.widen().unit().unwrap_or_default(),
            least_ground_rise: f64::from(libm::cosf(slope)),
            slide_run: 1.0 / f64::from(libm::tanf(slope)),
            unsettled: Unsettled::default(),
            router: Router::default(),
        })
    }

    /// Starts to follow a body of one convex shape, from where it is in the world.
    pub fn admit(
        &self,
        world: &World<V>,
        body: ColliderId,
        pace: Pace,
        now: f64,
    ) -> Result<Player<V>> {
        let slot = world.storage.slot(body)?;
        Figure::of(&world.storage, slot)?;
        Ok(Player {
            forbidden: 0,
            body,
            last_good: world.position(body)?,
            half_height: world.half_height(slot),
            epoch: 0,
            sequence: None,
            pace: pace.checked()?,
            former_pace: Peak::NONE,
            debts: [0.0; 2],
            time: check_time(now, f64::MIN)?,
        })
    }

    /// Judges a report and, if it is accepted, moves the body there and raises its zone events.
    /// Nothing in a report causes an error: those are for the server's own mistakes.
    #[inline(never)]
    pub fn judge(
        &mut self,
        world: &mut World<V>,
        player: &mut Player<V>,
        report: Report<V>,
        now: f64,
    ) -> Result<Verdict<V>> {
        let slot = world.storage.slot(player.body)?;
        let figure = Figure::of(&world.storage, slot)?;
        check_time(now, player.time)?;
        // A body crouches or stands up with its feet in place. Left at the old centre, it would
        // seem to be in the floor, and so be free to pass through.
        let half_height = world.half_height(slot);
        if let Some((new, old)) =
            half_height.zip(std::mem::replace(&mut player.half_height, half_height))
            && new != old
        {
            player.last_good += world.storage.details(slot).rotation.rotate(V::UP) * (new - old);
        }
        let refused = |foul| Ok(Verdict::Refused { foul, last_good: player.last_good });
        if check_vector("position", report.position).is_err() {
            return refused(Foul::Malformed);
        }
        if player.is_outdated(&report) {
            return Ok(Verdict::Outdated);
        }
        match self.weigh(world, (player, &figure), report.position, now) {
            Ok((debts, travel)) => {
                world.zones.move_one(&mut world.storage, slot, report.position, travel);
                (player.last_good, player.sequence) = (report.position, Some(report.sequence));
                (player.debts, player.time) = (debts, now);
                Ok(Verdict::Accepted)
            }
            Err(foul) => refused(foul),
        }
    }

    /// Puts a player somewhere else, or back at the last good position. Send the client the position
    /// and the epoch that this gives. Until its reports carry that epoch, they are outdated.
    pub fn teleport(
        &self,
        world: &mut World<V>,
        player: &mut Player<V>,
        position: impl Into<V>,
    ) -> Result<u32> {
        let position = position.into();
        world.teleport(player.body, position)?;
        (player.last_good, player.sequence) = (position, None);
        player.half_height = world.half_height(player.body.slot as usize);
        player.epoch = player.epoch.wrapping_add(1);
        Ok(player.epoch)
    }

    /// Changes a player's limits. Higher ones count at once, and lower ones when the client must
    /// have heard of them.
    pub fn set_pace(&self, player: &mut Player<V>, pace: Pace, now: f64) -> Result<()> {
        let (pace, now) = (pace.checked()?, check_time(now, player.time)?);
        let former = std::mem::replace(&mut player.pace, pace);
        player.former_pace.note(former, now, self.grace());
        Ok(())
    }

    /// Call this each tick for scenery that is moving. Clients see it somewhere else, so it blocks
    /// nobody, and players near it may go faster by its speed.
    pub fn platform_moved(
        &mut self,
        world: &World<V>,
        platform: ColliderId,
        velocity: impl Into<V>,
        now: f64,
    ) -> Result<()> {
        let velocity = check_vector("velocity", velocity.into())?.widen();
        let (place, time) = (world.bounds(platform)?, (check_time(now, f64::MIN)?, self.grace()));
        self.unsettled.add_motion((platform, place.loosened()), velocity, self.up, time);
        Ok(())
    }

    /// Call this when scenery or a forbidden zone appears, closes or grows within `region`. That
    /// part of it blocks nobody until every client must have heard.
    pub fn solid_changed(&mut self, solid: ColliderId, region: Bounds<V>, now: f64) -> Result<()> {
        let [a, b] = [region.min, region.max].map(|corner| check_vector("region's corner", corner));
        let (region, now) = (Bounds::around([a?, b?]), check_time(now, f64::MIN)?);
        self.unsettled.add(solid, region, now, self.grace());
        Ok(())
    }

    /// The time for news to reach a client, and for its next report to come back.
    fn grace(&self) -> f64 {
        2.0 * f64::from(self.rules.max_lag)
    }
}

#[inline]
fn check_time(now: f64, earliest: f64) -> Result<f64> {
    if !now.is_finite() {
        return Err(Error::NotFinite { what: "time", value: now as f32 });
    }
    if now < earliest {
        return Err(Error::Invalid("the time is before that of the player's last accepted report"));
    }
    Ok(now)
}
