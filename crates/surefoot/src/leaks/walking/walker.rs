//! A body that can be put anywhere in a copy of the world, and moved from there.

use rustc_hash::FxHashSet;

use super::Gait;
use super::jump::Jump;
use crate::leaks::level::Level;
use crate::leaks::squares::{Square, square_at};
use crate::leaks::{REPORT, check_precision};
use crate::math::{Bounds, Direction, Vector};
use crate::{ColliderId, Crossing, Error, Mover, Response, Result, Role, Space, World};

/// A pace over open ground, and one by a wall or an edge, as fractions of the body's width.
const LONG_PACE: f64 = 0.5;
const SHORT_PACE: f64 = 0.125;

pub struct Walker<'a, V: Space> {
    pub level: &'a Level<'a, V>,
    world: World<V>,
    mover: Mover<V>,
    pub jump: Option<Jump>,
    pub up: V::Precise,
    /// The body's.
    pub height: f64,
    pub long_pace: f64,
    pub short_pace: f64,
    /// Level unit vectors, in order round the compass. In 3D the even ones are axes and diagonals.
    pub compass: Vec<V::Precise>,
    /// The positions at which scenery or a zone is at hand.
    pub region: Bounds<V::Precise>,
    moves: usize,
    progress: &'a mut dyn FnMut(usize),
    visit: &'a mut dyn FnMut(V::Precise),
}

/// How a move ended.
#[derive(Clone, Copy)]
pub struct Step<V: Space> {
    pub at: V::Precise,
    pub is_grounded: bool,
    pub hit_wall: bool,
    pub hit_ceiling: bool,
}

fn compass<V: Space>(up_axis: usize) -> Vec<V::Precise> {
    let along = |turn: usize, length| V::Precise::along((up_axis + turn) % V::AXES, length);
    if V::AXES == 2 {
        return vec![along(1, 1.0), along(1, -1.0)];
    }
    let point = |index: u8| {
        let (sine, cosine) = libm::sincos(f64::from(index) * std::f64::consts::FRAC_PI_8);
        let exact = |part: f64| if part.abs() < 0.1 { 0.0 } else { part };
        along(1, exact(cosine)) + along(2, exact(sine))
    };
    (0..16).map(point).collect()
}

impl<'a, V: Space> Walker<'a, V> {
    pub fn new(
        level: &'a Level<'a, V>,
        gait: &Gait<V>,
        progress: &'a mut dyn FnMut(usize),
        visit: &'a mut dyn FnMut(V::Precise),
    ) -> Result<Self> {
        let mover = gait.mover;
        mover.check()?;
        let up = mover.up.widen().unit().filter(|up| up.abs().max_element() == 1.0);
        let up = up.filter(|_| mover.response == Response::Slide && !mover.whole_pixels).ok_or(
            Error::Invalid(
                "exploring on foot needs a mover that slides, with up along an axis and \
                 whole_pixels off",
            ),
        )?;
        let mut world = level.world.clone();
        for (other, _) in level.meeting(Role::Body) {
            world.set_enabled(other, false)?;
        }
        // A zone far from all scenery is out of reach, and must not widen the search.
        let jump_distance = f64::from(gait.jump_distance);
        let near = level.inside.padded(level.inside.size().max_element() + jump_distance);
        let zones = level.meeting(Role::Zone).map(|(_, zone)| Bounds {
            min: zone.min.max(near.min).min(near.max),
            max: zone.max.max(near.min).min(near.max),
        });
        let region = Bounds::enclosing(zones.chain([level.inside, Bounds::point(level.start)]));
        let (jump, region) = (Jump::new(gait, level.width)?, region.padded(level.width));
        check_precision(&region, level.width * SHORT_PACE)?;
        Ok(Self {
            level,
            world,
            mover,
            jump,
            up,
            height: level.body.extent(up) + level.body.extent(-up),
            long_pace: level.width * LONG_PACE,
            short_pace: level.width * SHORT_PACE,
            compass: compass::<V>(up.abs().max_axis()),
            region,
            moves: 0,
            progress,
            visit,
        })
    }

    /// The indices in the compass of the ways that a body walks and steers.
    pub fn headings(&self) -> impl Iterator<Item = usize> + use<V> {
        (0..self.compass.len()).step_by(V::AXES - 1)
    }

    /// Makes one move, and adds the zones on its way to `zones`.
    pub fn step(
        &mut self,
        from: V::Precise,
        delta: V,
        zones: &mut FxHashSet<ColliderId>,
    ) -> Result<Step<V>> {
        let (world, body) = (&mut self.world, self.level.own.id);
        let (slot, position) = (body.slot as usize, V::narrow(from));
        // Not a teleport, which would lose the remainder that a replay keeps.
        world.storage.set_position(slot, position);
        world.storage.set_remainder(slot, V::narrow(from - position.widen()));
        let moved = world.move_and_slide(body, delta, &self.mover)?;
        if world.storage.has_zones() {
            let events = world.drain_events();
            let entries =
                events.filter(|event| event.kind == Crossing::Enter && event.body == body);
            zones.extend(entries.map(|event| event.zone));
            // It may still be listed in a zone from before it was put here.
            let held = world.zones_of(body)?;
            zones.extend(held.filter(|zone| world.storage.overlap(slot, zone.slot as usize)));
        }
        let at = world.storage.exact_position(slot);
        (self.visit)(at);
        self.moves += 1;
        if self.moves.is_multiple_of(REPORT) {
            (self.progress)(self.moves);
        }
        Ok(Step {
            at,
            is_grounded: moved.grounded(),
            hit_wall: moved.hit_wall(),
            hit_ceiling: moved.hit_ceiling(),
        })
    }

    /// Notes the positions on the way down a free fall.
    pub fn visit_fall(&mut self, from: V::Precise, depth: f64) {
        for widths in 1..(depth / self.level.width) as u32 {
            (self.visit)(from - self.up * (f64::from(widths) * self.level.width));
        }
    }

    /// The cell that holds a position, where cells are `side` across and `tall` high.
    #[inline(always)]
    pub fn square(&self, at: V::Precise, side: f64, tall: f64) -> Square {
        square_at::<V>(
            at,
            V::Precise::from_fn(|axis| [side, tall][usize::from(self.up[axis] != 0.0)]),
        )
    }

    /// The cell within which places on the ground are taken to be alike. No wall fits in it.
    pub fn patch(&self, at: V::Precise) -> Square {
        self.square(at, self.long_pace, self.long_pace)
    }

    /// How far it is down to the bottom of the region.
    pub fn depth_below(&self, at: V::Precise) -> f64 {
        let bottom = if self.up.max_element() > 0.0 { self.region.min } else { self.region.max };
        (at - bottom).dot(self.up)
    }

    /// Whether a position is in the region or above it.
    pub fn is_at_hand(&self, at: V::Precise) -> bool {
        let beside = self.region.centre() + (at - self.region.centre()).across(self.up);
        self.region.contains_point(beside) && self.depth_below(at) > 0.0
    }

    /// Whether the body would fall from here straight out of the level.
    pub fn is_over_nothing(&self, at: V::Precise) -> bool {
        let down = self.up * -self.depth_below(at).max(0.0);
        self.level.is_in_sight(at, at + down) && self.level.is_free(at, at + down)
    }

    /// Whether a standing body has its middle over a drop.
    pub fn is_on_a_verge(&self, at: V::Precise) -> bool {
        let depth = self.level.body.extent(-self.up) + self.level.width;
        self.level.is_in_sight(at, at - self.up * depth)
    }

    pub fn feet(&self, at: V::Precise) -> V {
        let middle = self.level.body.bounds().centre().across(self.up);
        V::narrow(at + middle - self.up * self.level.body.extent(-self.up))
    }
}
