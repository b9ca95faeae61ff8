//! A small game loop that follows a script and tells what happens. It knows no level, and works in
//! any number of dimensions.

use std::io::Write;

use anyhow::{Result, bail};
use surefoot::{ColliderId, Crossing, Hit, Hits, Mover, Space, Value, World, ZoneEvent};

/// An act that takes longer than this is stuck.
const MAX_TICKS_AN_ACT: u32 = 1000;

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
        Self {
            caption,
            run,
            jump: None,
            until,
        }
    }

    /// Starts with a jump at this speed.
    pub fn jump(self, speed: f32) -> Self {
        Self {
            jump: Some(speed),
            ..self
        }
    }
}

/// What the body touches. Only changes are told.
#[derive(Clone, Copy, Default)]
struct Footing {
    grounded: bool,
    stopped: bool,
    on_slope: bool,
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
        Self {
            world,
            body,
            mover,
            gravity,
            rising_speed: 0.0,
            footing,
            hits,
        }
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
                    writeln!(out, "  tick {:>3}  {:<11} {line}", path.len(), place(feet))?;
                }
                let done = match act.until {
                    Until::Lands => self.footing.grounded,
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
        let moved = self
            .world
            .move_with_hits(self.body, velocity, &self.mover, &mut self.hits)?;
        if moved.grounded() || moved.hit_ceiling() {
            self.rising_speed = 0.0;
        }

        let degrees = |hit: &Hit<V>| hit.normal.dot(up).min(1.0).acos().to_degrees().round();
        let is_ground = |hit: &&Hit<V>| degrees(hit) <= self.mover.max_slope_degrees;
        let ground = self.hits.iter().rfind(is_ground);
        let wall = self.hits.iter().find(|hit| !is_ground(hit));
        let slope = ground.filter(|hit| degrees(hit) > 0.0);
        let before = self.footing;
        self.footing = Footing {
            grounded: moved.grounded(),
            stopped: moved.hit_wall(),
            on_slope: slope.is_some(),
        };

        let what = |hit: &Hit<V>| {
            self.world
                .label(hit.target)
                .map_or("something", |l| &l.class)
        };
        let mut news = Vec::new();
        if before.grounded && !moved.grounded() {
            news.push("leaves the ground".into());
        }
        if let Some(hit) = ground.filter(|_| moved.grounded() && !before.grounded) {
            news.push(format!("lands on {}", what(hit)));
        }
        if let Some(hit) = wall.filter(|_| moved.hit_wall() && !before.stopped) {
            news.push(format!("is stopped by {}", what(hit)));
        }
        if let Some(hit) = slope.filter(|_| !before.on_slope) {
            let verb = if hit.normal.dot(run) < 0.0 {
                "climbs"
            } else {
                "goes down"
            };
            news.push(format!("{verb} a {}° slope", degrees(hit)));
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

fn place<V: Space>(feet: V) -> String {
    let rounded: Vec<_> = (0..V::AXES)
        .map(|axis| format!("{:.0}", feet[axis]))
        .collect();
    format!("({})", rounded.join(", "))
}
