//! A short cut for the commonest move: a box with nothing near it but one level floor, or nothing.
//!
//! There is then nothing to solve. Whenever it is in any doubt this gives up, and the solver runs.

use super::moved::{Ground, Moved, Side};
use super::planes::Surface;
use super::rounding::tidy;
use super::{Errand, Steering};
use crate::geometry::{Convex, Core, Slack, Strike};
use crate::index::{Limit, Motion, Probe};
use crate::math::{Bounds, Vector, larger, round_towards};
use crate::shape::Part;
use crate::simd::set_bits;
use crate::tolerance::{GROUND_REACH, SKIN_OF_HEIGHT, TOUCH};
use crate::world::{Storage, Waypoint};
use crate::{ColliderId, Hit, Impact, Space, Target};

/// The most pieces of floor that are looked at.
const MAX_PIECES: usize = 8;

#[derive(Clone, Copy)]
struct Slab<V: Space> {
    bounds: Bounds<V::Precise>,
    id: ColliderId,
    part: Part,
    tag: Option<u32>,
}

impl<V: Space> Slab<V> {
    #[inline(always)]
    fn target(&self, storage: &Storage<V>) -> Target {
        storage.target(self.id, self.part, self.tag)
    }

    #[inline(always)]
    fn hit(&self, storage: &Storage<V>, body: &Bounds<V::Precise>, fraction: f64) -> Hit<V> {
        let point =
            Convex::<V>::aligned(*body).contact_point(&Convex::aligned(self.bounds), V::UP.widen());
        Hit::new(self.target(storage), Impact::new(&Strike::at(fraction, V::UP.widen()), point))
    }
}

/// For each place of the body, a bit for each piece that it is over by more than `touch`.
#[inline(always)]
fn under<V: Space>(floor: &[Slab<V>], places: [Bounds<V::Precise>; 2], touch: f64) -> [u32; 2] {
    let mut bits = [0; 2];
    for (index, slab) in floor.iter().enumerate() {
        for (bits, body) in bits.iter_mut().zip(&places) {
            let shared = (body.max - slab.bounds.min).min(slab.bounds.max - body.min);
            *bits |= u32::from(V::all(|axis| (axis == 1) | (shared[axis] > touch))) << index;
        }
    }
    bits
}

/// True only if the pieces are in the order that breaks ties.
#[inline(always)]
fn is_in_order<V: Space>(floor: &[Slab<V>]) -> bool {
    let mut is_in_order = true;
    for [a, b] in floor.array_windows() {
        is_in_order &= a.id == b.id && a.part.rank() <= b.part.rank();
    }
    is_in_order
}

type Floor<V> = arrayvec::ArrayVec<Slab<V>, MAX_PIECES>;

/// Gathers the pieces that touch `region`. False unless they are all plain boxes.
#[inline(always)]
fn gather<V: Space>(
    storage: &Storage<V>,
    slot: usize,
    region: Bounds<V::Precise>,
    floor: &mut Floor<V>,
) -> bool {
    let limit = &Limit::whole();
    storage.for_each_met_by(
        &{ *storage.member(slot) },
        &Probe::new(region, Motion::Still, limit),
        #[inline(always)]
        move |member| {
            let (id, posed) = (member.id, storage.posed(member.slot()));
            let is_solid = storage.details(member.slot()).facing().is_none();
            if posed.shape.has_pixels() {
                return limit.stop();
            }
            let (probe, floor) = (Probe::new(region, Motion::Still, limit), &mut *floor);
            posed.shape.visit(
                &posed.pose,
                &probe,
                #[inline(always)]
                move |piece| match piece.convex.core {
                    Core::Aligned(bounds) if is_solid && !floor.is_full() => {
                        floor.push(Slab { bounds, id, part: piece.part, tag: piece.tag });
                    }
                    _ => limit.stop(),
                },
            );
        },
    );
    !limit.is_stopped()
}

/// Fills in `moved` if the move is of the simple kind. The input has been checked.
#[inline(always)]
pub fn try_move<V: Space>(
    storage: &Storage<V>,
    Errand { slot, start, wish }: Errand<V>,
    steering: Steering<V>,
    path: &mut Vec<Waypoint<V>>,
    hits: Option<&mut Vec<Hit<V>>>,
    moved: &mut Moved<V>,
) -> Option<()> {
    let spot = storage.spot(slot);
    let extent = spot.own_bounds.widen();
    let is_short = wish.abs().max_element() <= extent.size().max_element();
    if !(spot.is_box() && is_short && steering.is_plain()) {
        return None;
    }

    let body = extent.shifted(start);
    let touch = Slack::around(&body).touch;
    // From what is known soonest, since the search waits for it.
    let magnitude = spot.position.abs().dot(V::splat(1.0)) + spot.own_bounds.max.dot(V::splat(1.0));
    let margin = f64::from(
        spot.own_bounds.max[1] * (2.0 * SKIN_OF_HEIGHT * GROUND_REACH) as f32
            + magnitude * (4.0 * TOUCH) as f32,
    );
    let mut floor = Floor::new();
    if !gather(
        storage,
        slot,
        extent.swept(wish).shifted(spot.position.widen()).padded(margin),
        &mut floor,
    ) {
        return None;
    }

    // Heights are along the up direction, whichever way y runs.
    let sign = f64::from(V::UP[1]);
    let top_of = |bounds: &Bounds<V::Precise>| {
        if sign > 0.0 { bounds.max[1] } else { -bounds.min[1] }
    };
    let top = floor.first().map_or(f64::NEG_INFINITY, |slab| top_of(&slab.bounds));
    let (half_height, descent) = (extent.max[1], -wish[1] * sign);
    let gap = start[1] * sign - half_height - top;
    if gap < -touch || floor.iter().any(|slab| top_of(&slab.bounds) != top) {
        return None;
    }

    let mut end = start + wish;
    path.clear();
    let wants_path = hits.is_some() || storage.has_zones();
    let mut mark = |position: V::Precise, fraction: f64| {
        if wants_path {
            path.push(Waypoint { position, fraction });
        }
    };
    mark(start, 0.0);
    if gap - descent <= margin {
        if descent <= larger(gap, 0.0) {
            return None;
        }
        let fraction = if gap > 0.0 { gap / descent } else { 0.0 };
        let mut landing = start + wish * fraction;
        landing[1] = (top + half_height) * sign;
        end[1] = landing[1];
        let landed = extent.shifted(landing);
        if !is_in_order(&floor) {
            floor.sort_unstable_by(|a, b| a.target(storage).order(&b.target(storage)));
        }
        let [at_landing, at_end] = under(&floor, [landed, extent.shifted(end)], touch);
        let struck = floor.get(at_landing.trailing_zeros() as usize)?;
        let underfoot = floor.get(at_end.trailing_zeros() as usize)?;
        moved.first_hit = Some(struck.hit(storage, &landed, fraction));
        moved.ground = Some(Ground { target: underfoot.target(storage), normal: V::UP });
        (moved.sides, moved.surfaces) = (1 << Side::Bottom as u8, Surface::Ground.bit());
        if let Some(hits) = hits {
            hits.extend(
                set_bits(at_landing).map(|index| floor[index].hit(storage, &landed, fraction)),
            );
        }
        if fraction > 0.0 {
            mark(landing, fraction);
        }
    }
    mark(end, 1.0);

    let exact = tidy(end, start, body.swept(wish).magnitude());
    moved.position = V::narrow(exact);
    moved.remainder = V::narrow(exact - moved.position.widen());
    if moved.grounded() && f64::from(moved.position[1]) * sign < end[1] * sign {
        (moved.position[1], moved.remainder[1]) = (round_towards(end[1], sign), 0.0);
    }
    Some(())
}
