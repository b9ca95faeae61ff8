//! The referee for the positions that clients report.

use pyo3::prelude::*;
use pyo3::types::PyType;
use pyo3::{PyTraverseError, PyVisit};
use surefoot::{Bounds, Foul, Mover, RefereeRules, Report, Target, Verdict};

use crate::args::{Any, Object, Read, arg, instance, named, read};
use crate::dimension::{Both, Dimension, Point, each, point};
use crate::errors::Result;
use crate::keywords::{Keywords, for_each_keyword, unknown_keyword};
use crate::records::{Records, record};
use crate::rect::Size;
use crate::world::{WorldRef, live, present};

/// The most that a player's body can do. Speeds are in world units a second.
#[pyclass(frozen, eq, module = "surefoot")]
#[derive(PartialEq)]
pub struct Pace(surefoot::Pace);

impl Read for surefoot::Pace {
    fn read(value: &Any) -> Result<Self> {
        Ok(instance::<Pace>(value)?.get().0)
    }
}

#[pymethods]
impl Pace {
    #[new]
    fn new(speed: &Any, rise: &Any, fall: &Any, jump_height: &Any) -> Result<Self> {
        let (Size(speed), Size(rise), Size(fall)) =
            (arg!(speed: Size), arg!(rise: Size), arg!(fall: Size));
        Ok(Self(surefoot::Pace { speed, rise, fall, jump_height: arg!(jump_height: Size).0 }))
    }

    /// For a body under gravity, which falls no faster than `fall`.
    #[staticmethod]
    fn walking(speed: &Any, jump_height: &Any, fall: &Any) -> Result<Self> {
        Ok(Self(surefoot::Pace::walking(
            arg!(speed: Size).0,
            arg!(jump_height: Size).0,
            arg!(fall: Size).0,
        )))
    }

    /// For a body whose mover has no up direction.
    #[staticmethod]
    fn floating(speed: &Any) -> Result<Self> {
        Ok(Self(surefoot::Pace::floating(arg!(speed: Size).0)))
    }

    /// Across the up direction or, where there is none, in any direction.
    #[getter]
    fn speed(&self) -> f32 {
        self.0.speed
    }

    /// Upwards, by jumping or climbing.
    #[getter]
    fn rise(&self) -> f32 {
        self.0.rise
    }

    /// Downwards.
    #[getter]
    fn fall(&self) -> f32 {
        self.0.fall
    }

    /// How far above the ground it gets, double jumps included.
    #[getter]
    fn jump_height(&self) -> f32 {
        self.0.jump_height
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (f32, f32, f32, f32)) {
        (py.get_type::<Self>(), (self.0.speed, self.0.rise, self.0.fall, self.0.jump_height))
    }

    fn __repr__(&self) -> String {
        let surefoot::Pace { speed, rise, fall, jump_height } = self.0;
        format!("Pace(speed={speed}, rise={rise}, fall={fall}, jump_height={jump_height})")
    }
}

/// One player's standing with a `Referee`, from `Referee.admit`.
#[pyclass(generic, module = "surefoot")]
pub struct Player(Both!(surefoot::Player));

#[pymethods]
impl Player {
    /// The id of the player's collider.
    #[getter]
    fn body(&self) -> u64 {
        each!(&self.0, |player| player.body().to_bits())
    }

    /// The last position that was accepted, or that the server chose.
    #[getter]
    fn last_good(&self) -> Point {
        each!(&self.0, |player| point(player.last_good()))
    }

    /// The epoch that its reports must carry.
    #[getter]
    fn epoch(&self) -> u32 {
        each!(&self.0, |player| player.epoch())
    }

    /// The limits that were last set.
    #[getter]
    fn pace(&self) -> Pace {
        Pace(each!(&self.0, |player| player.pace()))
    }

    /// The layers of the zones that it may not enter. At first there are none.
    #[getter]
    fn forbidden(&self) -> u32 {
        each!(&self.0, |player| player.forbidden)
    }

    #[setter]
    fn set_forbidden(&mut self, forbidden: &Any) -> PyResult<()> {
        each!(&mut self.0, |player| player.forbidden = arg!(forbidden: u32));
        Ok(())
    }

    fn __copy__(&self) -> Self {
        Self(self.0)
    }

    fn __repr__(&self) -> String {
        format!("<Player with body {} in epoch {}>", self.body(), self.epoch())
    }
}

/// Accepts or refuses the positions that clients report. Every `now` is the server's clock in seconds.
///
/// `mover` gives the clients' up direction and slope limit. The rules are:
///
/// max_lag: the longest stall that is forgiven, in seconds (1).
/// leeway: how much faster than the server's a client's clock may run (0.02).
/// max_sweeps: the most that is spent on looking for a way round an obstacle (4096).
/// walls: the layers of the scenery that blocks (all).
/// survives_crushing: whether a player may be squeezed out from under a platform (True).
#[pyclass(generic, module = "surefoot")]
pub struct Referee(WorldRef, Both!(surefoot::Referee));

/// Lends the state of the `player` argument, whose body must still be in the world.
fn with_player<V: Dimension, T>(
    player: &Any,
    world: &mut surefoot::World<V>,
    act: impl FnOnce(&mut surefoot::World<V>, &mut surefoot::Player<V>) -> surefoot::Result<T>,
) -> Result<T> {
    let mut player = named("player", player, |player| {
        let player = instance::<Player>(player)?.try_borrow_mut()?;
        present(world, player.0.get::<surefoot::Player<V>>()?.body()).map(|_| player)
    })?;
    Ok(act(world, player.0.get_mut()?)?)
}

fn show_verdict<V: Dimension>(
    records: Records,
    verdict: Verdict<V>,
    last_good: V,
) -> Result<Object> {
    let (outcome, foul) = match verdict {
        Verdict::Accepted => ("accepted", None),
        Verdict::Outdated => ("outdated", None),
        Verdict::Refused { foul, .. } => ("refused", Some(foul)),
    };
    let (foul, obstacle) = foul.map(name_foul).unzip();
    let obstacle = obstacle.flatten().map(|target| records.target(&target)).transpose()?;
    record!(records.py, Verdict(outcome, foul, obstacle, point(last_good)))
}

fn name_foul(foul: Foul) -> (&'static str, Option<Target>) {
    match foul {
        Foul::TooFast => ("too_fast", None),
        Foul::ThroughWall(target) => ("through_wall", Some(target)),
        Foul::InsideSolid(target) => ("inside_solid", Some(target)),
        Foul::ForbiddenZone(zone) => ("forbidden_zone", Some(zone.into())),
        _ => ("malformed", None),
    }
}

#[pymethods]
impl Referee {
    #[new]
    #[pyo3(signature = (world, mover, **rules))]
    fn new(world: &Any, mover: &Any, rules: Option<&Keywords>) -> Result<Self> {
        let (world, mut all) = (arg!(world: WorldRef), RefereeRules::default());
        for_each_keyword(rules, |keyword, value| {
            match keyword {
                "max_lag" => all.max_lag = read::<Size>(value)?.0,
                "leeway" => all.leeway = read::<Size>(value)?.0,
                "max_sweeps" => all.max_sweeps = read(value)?,
                "walls" => all.walls = read(value)?,
                "survives_crushing" => all.survives_crushing = read(value)?,
                _ => unknown_keyword(&[&[
                    "max_lag",
                    "leeway",
                    "max_sweeps",
                    "walls",
                    "survives_crushing",
                ]])?,
            }
            Ok(())
        })?;
        let referee = each!(world.which, |()| V::wrap(surefoot::Referee::with_rules(
            &arg!(mover: Mover<V>),
            all
        )?));
        Ok(Self(world, referee))
    }

    /// Starts to follow a body of one convex shape, from where it is in the world.
    fn admit(&self, body: &Any, pace: &Any, now: &Any) -> Result<Player> {
        let this = self.0.borrow(body.py())?;
        each!(&self.1, |referee| {
            let world = this.inner.get()?;
            let player = referee.admit(
                world,
                live!(world, body),
                arg!(pace: surefoot::Pace),
                arg!(now: f64),
            )?;
            Ok(Player(V::wrap(player)))
        })
    }

    /// Judges a report and, if it is accepted, moves the body there.
    ///
    /// `sequence` rises with each report, and `epoch` is the last that the client was sent. Both are
    /// 32-bit. A position that is not finite is refused as "malformed", and raises nothing.
    #[pyo3(signature = (player, position, *, sequence, epoch, now))]
    fn judge(
        &mut self,
        player: &Any,
        position: &Any,
        sequence: &Any,
        epoch: &Any,
        now: &Any,
    ) -> Result<Object> {
        let (sequence, epoch, now) = (arg!(sequence: u32), arg!(epoch: u32), arg!(now: f64));
        let mut this = self.0.borrow_mut(player.py())?;
        each!(&mut self.1, |referee| {
            let report = Report {
                position: named("position", position, V::read_unchecked)?,
                sequence,
                epoch,
            };
            let (verdict, last_good) =
                with_player(player, this.inner.get_mut()?, |world, player| {
                    Ok((referee.judge(world, player, report, now)?, player.last_good()))
                })?;
            show_verdict(this.records(player.py()), verdict, last_good)
        })
    }

    /// Puts a player somewhere else. Send the client the position, and the epoch that this returns.
    fn teleport(&self, player: &Any, position: &Any) -> Result<u32> {
        let mut this = self.0.borrow_mut(player.py())?;
        each!(&self.1, |referee| {
            let position = arg!(position: V);
            with_player(player, this.inner.get_mut()?, |world, player| {
                referee.teleport(world, player, position)
            })
        })
    }

    /// Changes a player's limits. Higher ones count at once, and lower ones when the client must know.
    fn set_pace(&self, player: &Any, pace: &Any, now: &Any) -> Result<()> {
        let (pace, now) = (arg!(pace: surefoot::Pace), arg!(now: f64));
        let mut this = self.0.borrow_mut(player.py())?;
        each!(&self.1, |referee| {
            with_player(player, this.inner.get_mut()?, |_, player| {
                referee.set_pace(player, pace, now)
            })
        })
    }

    /// Call this each tick for scenery that is moving.
    fn platform_moved(&mut self, platform: &Any, velocity: &Any, now: &Any) -> Result<()> {
        let this = self.0.borrow(platform.py())?;
        each!(&mut self.1, |referee| {
            let world = this.inner.get()?;
            Ok(referee.platform_moved(
                world,
                live!(world, platform),
                arg!(velocity: V),
                arg!(now: f64),
            )?)
        })
    }

    /// Call this when scenery or a forbidden zone appears, closes or grows within `region`.
    fn solid_changed(&mut self, solid: &Any, region: &Any, now: &Any) -> Result<()> {
        let this = self.0.borrow(solid.py())?;
        each!(&mut self.1, |referee| {
            let solid = live!(this.inner.get::<surefoot::World<V>>()?, solid);
            Ok(referee.solid_changed(solid, arg!(region: Bounds<V>), arg!(now: f64))?)
        })
    }

    fn __copy__(&self, py: Python) -> Self {
        Self(self.0.again(py), self.1.clone())
    }

    fn __repr__(&self, py: Python) -> PyResult<String> {
        self.0.describe(py, "Referee")
    }

    fn __traverse__(&self, visit: PyVisit) -> std::result::Result<(), PyTraverseError> {
        self.0.traverse(visit)
    }
}
