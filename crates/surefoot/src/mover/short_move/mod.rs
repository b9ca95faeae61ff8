//! A short cut for the commonest move in 3D: an upright round body that goes a little way among
//! meshes, on the ground or through the air, and slides along what it cannot step onto.
//!
//! Such a body keeps a gap from everything, so none of the solver's care over seams is needed.
//! Whenever it is in any doubt this gives up, and the solver runs.

mod barriers;
mod patch;

use patch::{Footing, Knock, Patch};

use super::moved::{Ground, Moved, Workspace};
use super::planes::{Plane, Surface};
use super::rounding::tidy;
use super::stance::{Stance, ground_probe_length, stop_short};
use super::{Errand, Reach, Steering, skin_for};
use crate::geometry::{Core, Facet, Slack, Strike};
use crate::math::{Bounds, Vector, larger};
use crate::shape::{Form, Primitive};
use crate::tolerance::{GROUND_REACH, SQUARE};
use crate::world::{Storage, Waypoint};
use crate::{Hit, Impact, Space};

/// The most strikes in one move. With the floor, they are as many planes as are kept.
const MAX_STRIKES: usize = 3;

/// The share of a skin that is kept from everything. Rounding the position takes less than this.
const LEAST_GAP: f64 = 0.6;

/// A fall that keeps a body to any slope, as a multiple of its level move.
const PRESSURE: f64 = 100.0;

/// The move is not of the simple kind.
pub struct Doubt;

pub type Sure<T> = Result<T, Doubt>;

/// The axis that is up.
const UP: usize = 1;

#[inline(always)]
fn upward<V: Space>(height: f64) -> V::Precise {
    Vector::along(UP, height)
}

#[inline(always)]
fn level_part<V: Space>(mut vector: V::Precise) -> V::Precise {
    vector[UP] = 0.0;
    vector
}

fn ensure(is_so: bool) -> Sure<()> {
    if is_so { Ok(()) } else { Err(Doubt) }
}

struct ShortMove<'w, V: Space> {
    patch: Patch<'w, V>,
    stance: Stance<V>,
    snap: f64,
    /// The widest gap to the ground that a standing body has.
    reach: f64,
    may_slip_past_corners: bool,
    start: V::Precise,
    position: V::Precise,
    /// How much of the move is done.
    fraction: f64,
    /// How level the ground is that it started on, unless it is leaving that upward.
    first_rise: Option<f64>,
    /// Set where it is kept to a slope down, over which the solver would fly.
    is_descending: bool,
    moved: &'w mut Moved<V>,
    path: &'w mut Vec<Waypoint<V>>,
    hits: Option<&'w mut Vec<Hit<V>>>,
}

/// Fills in `moved` if the move is of the simple kind, and otherwise leaves it and the hits in any
/// state. The input has been checked.
#[inline(never)]
pub fn try_move<V: Space>(
    storage: &Storage<V>,
    Errand { slot, start, wish }: Errand<V>,
    steering: Steering<V>,
    workspace: &mut Workspace<V>,
    hits: Option<&mut Vec<Hit<V>>>,
    moved: &mut Moved<V>,
) -> Sure<()> {
    let (details, mover, up) = (storage.details(slot), steering.mover, V::UP.widen());
    let Form::Primitive(Primitive::Round { start: low, end: high, radius }) = details.shape.0
    else {
        return Err(Doubt);
    };
    let is_upright =
        details.rotation.is_identity() && high == V::along(UP, high[UP]) && low == -high;
    ensure(steering.is_plain() && mover.keeps_horizontal_speed && is_upright)?;
    let (radius, half_spine) = (f64::from(radius), upward::<V>(high[UP].abs().into()));
    let (level, height) = (level_part::<V>(wish), 2.0 * (half_spine[UP] + radius));
    ensure(level.dot(level) < radius * radius && wish[UP].abs() < height)?;

    let bounds = Bounds::centred(start, half_spine).padded(radius);
    let skin = skin_for(height, &bounds);
    let (step, max_slope_degrees) = (mover.step.resolve(height), mover.max_slope_degrees);
    let Workspace { path, seen, sheaves, pieces, .. } = workspace;
    pieces.clear();
    path.clear();
    path.push(Waypoint { position: start, fraction: 0.0 });
    let mut it = ShortMove {
        patch: Patch {
            storage,
            slot,
            sheaves,
            seen,
            half_spine,
            radius,
            least_gap: skin * LEAST_GAP,
            room: Bounds::empty(),
            pieces,
            was_clear: false,
        },
        stance: Stance { up, radius, skin, step, max_slope_degrees },
        snap: mover.snap.resolve(height),
        reach: skin * GROUND_REACH + Slack::around(&bounds).touch,
        may_slip_past_corners: mover.corner != Reach::Off,
        start,
        position: start,
        fraction: 0.0,
        first_rise: None,
        is_descending: false,
        moved,
        path,
        hits,
    };
    // Sliding takes a body to somewhere in the ball that has its move for a diameter.
    let run = level[0].abs() + level[2].abs();
    let mut room = Bounds::point(start + level * 0.5).padded(run * 0.5 + skin);
    room.max[UP] += larger(wish[UP], 0.0) + larger(step, run);
    room.min[UP] -= larger(-wish[UP], 0.0) + radius / 8.0 + 2.0 * run;
    it.patch.gather(room)?;
    it.go(wish, run)?;

    let exact = tidy(it.position, start, start.abs().max_element() + height);
    it.moved.position = V::narrow(exact);
    it.moved.remainder = V::narrow(exact - it.moved.position.widen());
    Ok(())
}

impl<V: Space> ShortMove<'_, V> {
    #[inline(always)]
    fn go(&mut self, mut wish: V::Precise, run: f64) -> Sure<()> {
        if self.patch.sheaves.is_empty() {
            self.advance(wish, 1.0);
            return Ok(());
        }
        let is_rising = wish[UP] > run * SQUARE;
        let floor = if is_rising { None } else { self.find_floor(wish)? };
        let mut motion = wish;
        if let Some(Footing { knock, gap }) = floor {
            // It keeps to this face, so neither the strike nor the drop needs a sweep.
            let (normal, level) = (knock.strike.normal, level_part::<V>(wish));
            let descent = -wish.dot(normal);
            if descent > gap {
                self.report(Knock { strike: Strike::at(gap / descent, normal), ..knock }, wish);
            }
            self.is_descending = descent < 0.0;
            self.moved.planes.add(Plane { normal, surface: Surface::Ground });
            self.patch.sheaves.note(normal);
            (wish[UP], motion[UP]) = (
                -run * PRESSURE,
                -(level.dot(normal) + larger(gap - self.stance.skin, 0.0)) / normal[UP],
            );
        }
        self.slide(wish, motion, is_rising)?;

        let mut is_clear = self.patch.was_clear;
        if let Some(floor) = &floor
            && self.is_still_on(floor)
        {
            self.stand_on(&floor.knock, floor.knock.strike.normal);
        } else if !is_rising || self.moved.planes.has(Surface::Ground) {
            is_clear &= !self.land(run)?;
        }
        if is_clear { Ok(()) } else { self.patch.check_gap(self.position) }
    }

    /// Finds out whether the body is walking, and gives the face that it will keep to, if any.
    #[inline(always)]
    fn find_floor(&mut self, wish: V::Precise) -> Sure<Option<Footing<V>>> {
        let stance = &self.stance;
        let is_ground = |normal| stance.surface(normal) == Surface::Ground;
        let floor = self.patch.face_underfoot(self.position, self.reach, is_ground);
        self.first_rise = match &floor {
            Some(floor) => Some(floor.knock.strike.normal[UP]),
            None => self.rise_of_edge_underfoot()?,
        };
        Ok(floor
            .filter(|floor| self.snap > 0.0 || -wish.dot(floor.knock.strike.normal) > floor.gap))
    }

    #[inline(never)]
    fn rise_of_edge_underfoot(&mut self) -> Sure<Option<f64>> {
        let Some(Footing { knock, gap }) = self.underfoot()? else { return Ok(None) };
        let normal = knock.strike.normal;
        if self.stance.surface(normal) != Surface::Ground {
            self.ledge_top(&knock, self.position - upward::<V>(gap / normal[UP]))?.ok_or(Doubt)?;
        }
        Ok(Some(normal[UP]))
    }

    #[inline(always)]
    fn slide(&mut self, mut wish: V::Precise, mut motion: V::Precise, is_rising: bool) -> Sure<()> {
        let mut strikes = 0;
        while let Some(knock) = self.patch.sweep(self.position, motion)? {
            strikes += 1;
            ensure(strikes <= MAX_STRIKES)?;
            let normal = knock.strike.normal;
            let surface = self.stance.surface(normal);
            self.report(knock, motion);
            let (free, _) = stop_short(&knock.strike, motion, self.stance.skin);
            let gap = knock.strike.fraction * -motion.dot(normal);
            if strikes == 1 && surface == Surface::Ground && gap <= self.reach && !is_rising {
                self.first_rise.get_or_insert(normal[UP]);
            }
            let contact = self.position + motion * knock.strike.fraction;
            self.advance(motion, free);
            wish = wish * (1.0 - free);
            self.moved.planes.add(Plane { normal, surface });
            if surface != Surface::Ground {
                self.check_barrier(&knock, surface, contact, (wish, is_rising))?;
            }
            self.moved.touch(normal, surface);
            motion = self.moved.planes.clip(wish);
        }
        self.advance(motion, 1.0);
        Ok(())
    }

    /// Goes a fraction of what is left of the move.
    #[inline(always)]
    fn advance(&mut self, motion: V::Precise, fraction: f64) {
        let position = self.position + motion * fraction;
        self.fraction += (1.0 - self.fraction) * fraction;
        if position != self.position {
            self.position = position;
            self.path.push(Waypoint { position, fraction: self.fraction });
        }
    }

    #[inline(always)]
    fn report(&mut self, knock: Knock<V>, motion: V::Precise) {
        if self.hits.is_none() && self.moved.first_hit.is_some() {
            return;
        }
        let body = self.patch.body_at(self.position);
        let point = body.strike_point(motion, self.patch.convex(&knock), &knock.strike);
        let fraction = self.fraction + (1.0 - self.fraction) * knock.strike.fraction;
        let impact = Impact::new(&Strike::at(fraction, knock.strike.normal), point);
        let mut hit = Hit::new(self.patch.target(&knock), impact);
        if self.moved.first_hit.is_none() {
            self.moved.first_hit = Some(hit);
        }
        if let Some(hits) = &mut self.hits {
            hit.fraction =
                hits.last().map_or(hit.fraction, |last| larger(last.fraction, hit.fraction));
            hits.push(hit);
        }
    }

    #[inline(always)]
    fn below(&mut self, depth: f64) -> Sure<Option<Footing<V>>> {
        let knock = self.patch.sweep(self.position, upward::<V>(-depth))?;
        Ok(knock.map(|knock| {
            let gap = knock.strike.fraction * depth * knock.strike.normal[UP];
            Footing { knock, gap }
        }))
    }

    #[inline(always)]
    fn underfoot(&mut self) -> Sure<Option<Footing<V>>> {
        let below = self.below(ground_probe_length(self.stance.radius, self.stance.skin))?;
        Ok(below.filter(|below| below.gap <= self.reach))
    }

    #[inline(always)]
    fn is_still_on(&self, floor: &Footing<V>) -> bool {
        let gap = floor.gap + (self.position - self.start).dot(floor.knock.strike.normal);
        let heel = self.position - self.patch.half_spine;
        gap <= self.reach
            && matches!(&self.patch.convex(&floor.knock).core,
                Core::Facet(facet) if facet.is_under_some(heel, V::Precise::ZERO))
    }

    /// Finds the ground after a move of this length, and says whether the body had to be pulled down to it.
    #[inline(never)]
    fn land(&mut self, run: f64) -> Sure<bool> {
        let Stance { radius, skin, .. } = self.stance;
        let depth = ground_probe_length(radius, skin) + 1.5 * run;
        let may_snap = self.first_rise.is_some() && self.snap > 0.0;
        let found = self.below(depth)?.filter(|below| may_snap || below.gap <= self.reach);
        let Some(Footing { knock, gap }) = found else {
            return ensure(!may_snap).map(|()| false);
        };
        let (down, mut normal) = (upward::<V>(-depth), knock.strike.normal);
        let mut free = stop_short(&knock.strike, down, skin).0;
        if self.stance.surface(normal) != Surface::Ground {
            let contact = self.position + down * knock.strike.fraction;
            normal = self.ledge_top(&knock, contact)?.ok_or(Doubt)?;
            free = self.stance.stop_short_of_edge(&knock.strike, down);
        }
        self.stand_on(&knock, normal);
        if gap <= self.reach {
            return Ok(false);
        }
        ensure(free * depth <= self.snap)?;
        self.advance(down, free);
        Ok(true)
    }

    #[inline(always)]
    fn stand_on(&mut self, knock: &Knock<V>, normal: V::Precise) {
        self.moved.ground =
            Some(Ground { target: self.patch.target(knock), normal: V::narrow(normal) });
        self.moved.touch(V::UP.widen(), Surface::Ground);
    }
}
