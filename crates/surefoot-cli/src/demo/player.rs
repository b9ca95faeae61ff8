//! A small game loop that follows a script and tells what happens. It knows no level, and works in
//! any number of dimensions.

use std::io::Write;

use anyhow::{Result, bail};
use surefoot::{
    ColliderId, Crossing, Ground, Hit, Hits, Mover, Space, Target, Value, World, ZoneEvent,
};

/// An act that takes longer than this is stuck.
const MAX_TICKS_AN_ACT: u32 = 1000;
/// A round body on the edge of a step meets a new angle all the time; a slope keeps its own.
const TICKS_TO_A_SLOPE: u32 = 3;

/// What the player does with the controls, and for how long.
pub struct Act<V> {
    caption: &'static str,
    run: V,
    jump: Option<f32>,
    until: Until<V>,
}

pub enum Until<V> {
    Lands,
    Stopped,
    Passes(V),
}

impl<V> Act<V> {
    pub fn new(caption: &'static str, run: V, until: Until<V>) -> Self {
        Self { caption, run, jump: None, until }
    }

    /// Starts with a jump at this speed.
    pub fn jump(self, speed: f32) -> Self {
        Self { jump: Some(speed), ..self }
    }
}

/// What the body touches. Only changes are told.
#[derive(Clone, Copy, Default)]
struct Footing {
    /// What it stands on, and how steep that is in whole degrees.
    ground: Option<(ColliderId, f32)>,
    /// How long `ground` has been the same.
    steady_ticks: u32,
    /// The last ground that lasted long enough to tell of.
    settled: Option<(ColliderId, f32)>,
    stopped: bool,
}

pub struct Player<'a, V: Space> {
    world: &'a mut World<V>,
    body: ColliderId,
    mover: Mover<V>,
    gravity: f32,
    rising_speed: f32,
    footing: Footing,
    hits: Hits<V>,
}

impl<'a, V: Space> Player<'a, V> {
    pub fn new(world: &'a mut World<V>, body: ColliderId, mover: Mover<V>, gravity: f32) -> Self {
        let (footing, hits) = (Footing::default(), Hits::new());
        Self { world, body, mover, gravity, rising_speed: 0.0, footing, hits }
    }

    /// Plays the script, and returns where the body's centre was after each tick.
    pub fn act(mut self, script: &[Act<V>], out: &mut impl Write) -> Result<Vec<V>> {
        let mut path = Vec::new();
        'script: for act in script {
            writeln!(out, "\n{}", act.caption)?;
            self.rising_speed = act.jump.unwrap_or(self.rising_speed);
            for _ in 0..MAX_TICKS_AN_ACT {
                let news = self.tick(act.run)?;
                let feet = self.world.feet(self.body)?;
                path.push(self.world.position(self.body)?);
                for line in news {
                    writeln!(out, "  tick {:>3}  {} {line}", path.len(), place(feet))?;
                }
                let done = match act.until {
                    Until::Lands => self.footing.ground.is_some(),
                    Until::Stopped => self.footing.stopped,
                    Until::Passes(goal) => (goal - feet).dot(act.run) <= 0.0,
                };
                if done {
                    continue 'script;
                }
            }
            bail!("the player is stuck in \"{}\"", act.caption);
        }
        Ok(path)
    }

    /// Makes one move, and says what was new about it.
    fn tick(&mut self, run: V) -> Result<Vec<String>> {
        let up = self.mover.up;
        self.rising_speed -= self.gravity;
        let velocity = run + up * self.rising_speed;
        let moved = self.world.move_with_hits(self.body, velocity, &self.mover, &mut self.hits)?;
        if moved.grounded() || moved.hit_ceiling() {
            self.rising_speed = 0.0;
        }

        let degrees = |normal: V| normal.dot(up).min(1.0).acos().to_degrees().round();
        let is_wall = |hit: &&Hit<V>| degrees(hit.normal) > self.mover.max_slope_degrees;
        let wall = self.hits.iter().find(is_wall);
        let before = self.footing;
        let ground = (moved.ground).map(|ground| (ground.target.id, degrees(ground.normal)));
        let is_steady = ground == before.ground;
        self.footing = Footing {
            ground,
            steady_ticks: if is_steady { before.steady_ticks + 1 } else { 0 },
            settled: before.settled,
            stopped: moved.hit_wall(),
        };
        if self.footing.steady_ticks == TICKS_TO_A_SLOPE {
            self.footing.settled = ground;
        }

        let what = |target: Target| match self.world.label(target) {
            Some(label) if label.class.is_empty() => &label.name,
            Some(label) => &label.class,
            None => "something",
        };
        let mut news = Vec::new();
        match (before.ground, moved.ground) {
            (Some(_), None) => news.push("leaves the ground".into()),
            (None, Some(now)) => news.push(format!("lands on {}", what(now.target))),
            (Some((id, _)), Some(now)) if id != now.target.id => {
                news.push(format!("walks onto {}", what(now.target)));
            }
            _ => {}
        }
        if let Some(hit) = wall.filter(|_| moved.hit_wall() && !before.stopped) {
            news.push(format!("is stopped by {}", what(hit.target)));
        }
        if let Some(Ground { normal, .. }) = moved.ground
            && degrees(normal) > 0.0
            && self.footing.settled != before.settled
        {
            let verb = if normal.dot(run) < 0.0 { "climbs" } else { "goes down" };
            news.push(format!("{verb} a {}° slope", degrees(normal)));
        }
        news.extend(self.world.drain_events().map(crossing));
        Ok(news)
    }
}

fn crossing(event: ZoneEvent) -> String {
    if event.kind == Crossing::Exit {
        return format!("leaves {}", event.name());
    }
    let mut line = format!("enters {}", event.name());
    for (name, value) in event.label().iter().flat_map(|label| &label.properties) {
        line += &match value {
            Value::Int(number) => format!(" ({name} = {number})"),
            Value::Text(text) => format!(" ({name} = {text})"),
            other => format!(" ({name} = {other:?})"),
        };
    }
    line
}

/// Whole pixels, or metres to a tenth.
fn place<V: Space>(feet: V) -> String {
    let (decimals, width) = if V::AXES == 2 { (0, 11) } else { (1, 17) };
    let rounded: Vec<_> = (0..V::AXES).map(|axis| format!("{:.decimals$}", feet[axis])).collect();
    format!("{:<width$}", format!("({})", rounded.join(", ")))
}
