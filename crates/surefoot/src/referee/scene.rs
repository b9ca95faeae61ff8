//! What blocks one player, as far as the referee can be sure.

use super::report::Foul;
use super::unsettled::Unsettled;
use crate::geometry::Hull;
use crate::index::{Limit, Motion, Probe};
use crate::math::{Direction, Pose, Vector, larger, smaller};
use crate::shape::{Caster, Form, Piece, Posed, Primitive, Subject};
use crate::tolerance::{CORE, FLESH, SLIDE_REACH, SLOPE_SLACK};
use crate::world::{Member, Storage};
use crate::{ColliderId, Error, Part, Result, Role, Rotation, Shape, Space, Target};

/// A one-way solid is a floor, which players may drop through, if it faces up by this cosine.
const FLOOR: f64 = 0.5;

/// The smaller shapes that stand in for a body.
pub struct Figure<V: Space> {
    flesh: Shape<V>,
    core: Shape<V>,
    rotation: Rotation<V>,
}

impl<V: Space> Figure<V> {
    #[inline]
    pub fn of(storage: &Storage<V>, slot: usize) -> Result<Self> {
        let details = storage.details(slot);
        let (Form::Primitive(primitive), Role::Body) = (&details.shape.0, storage.spot(slot).role)
        else {
            return Err(Error::Invalid("a player must be a body of one convex shape"));
        };
        let shrunk = |scale: f32| Shape(Form::Primitive(shrunk(primitive, scale)));
        Ok(Self { flesh: shrunk(FLESH), core: shrunk(CORE), rotation: details.rotation })
    }

    #[inline(always)]
    fn place<'a>(&self, shape: &'a Shape<V>, position: V) -> Subject<'a, V> {
        Subject::new(Posed { shape, pose: Pose::new(position, self.rotation) })
    }

    /// The spacing of a lattice that has a point within the room that the core has in the body.
    pub fn spacing(&self) -> V::Precise {
        let radius = match self.core.0 {
            Form::Primitive(Primitive::Round { radius, .. }) => f64::from(radius),
            _ => 0.0,
        };
        let rounding = radius * (2.0 - std::f64::consts::SQRT_2);
        self.place(&self.core, V::ZERO).bounds.size() - Vector::splat(rounding)
    }
}

/// A hull cannot be scaled without allocating, so it becomes a ball inside itself.
#[inline(always)]
fn shrunk<V: Space>(primitive: &Primitive<V>, scale: f32) -> Primitive<V> {
    match *primitive {
        Primitive::Box { half } => Primitive::Box { half: half * scale },
        Primitive::Round { start, end, radius } => {
            let inset = (end - start) * ((1.0 - scale) / 2.0);
            Primitive::Round { start: start + inset, end: end - inset, radius: radius * scale }
        }
        Primitive::Hull(ref hull) => {
            let corners = hull.vertices();
            let sum = corners.iter().fold(V::Precise::ZERO, |sum, corner| sum + corner.widen());
            let middle = sum / corners.len() as f64;
            let room = hull.planes().map(|(normal, offset)| offset - normal.dot(middle));
            let radius = larger(room.fold(f64::MAX, smaller), 0.0) as f32 * scale;
            Primitive::Round { start: V::narrow(middle), end: V::narrow(middle), radius }
        }
    }
}

pub struct Scene<'a, V: Space> {
    pub storage: &'a Storage<V>,
    pub unsettled: &'a Unsettled<V>,
    pub now: f64,
    pub up: V::Precise,
    pub own: Member,
    pub figure: &'a Figure<V>,
    /// The last good position.
    pub start: V,
    /// The layers of the scenery, and of the zones, that block.
    pub walls: u32,
    pub forbidden: u32,
}

impl<'a, V: Space> Scene<'a, V> {
    /// What the body would be inside at `position`.
    #[inline]
    pub fn trespass(&self, position: V) -> Option<Foul> {
        let mut first = None;
        self.for_each_overlap(position, |id, piece| {
            if self.storage.details(id.slot as usize).facing().is_none() && self.blocks(id, piece) {
                self.keep_first(&mut first, 0.0, id, piece);
            }
        });
        first.map(|(_, target)| self.foul(target, Foul::InsideSolid))
    }

    /// Whether the body at `position` is in solid scenery. Platforms, which anyone can enter, do not count.
    pub fn is_buried(&self, position: V) -> bool {
        let mut is_buried = false;
        self.for_each_overlap(position, |id, piece| {
            is_buried |= !self.is_zone(id)
                && self.storage.details(id.slot as usize).facing().is_none()
                && !self.unsettled.may_crush(piece.convex.bounds(), self.now, |other| other == id);
        });
        is_buried
    }

    /// The first thing to block the core between two offsets from the start, and at what fraction.
    #[inline]
    pub fn obstacle(&self, from: V::Precise, to: V::Precise) -> Option<(f32, Foul)> {
        let (mut first, limit) = (None, Limit::whole());
        self.for_each_strike(from, to, &limit, |id, piece, fraction, normal| {
            let stops = |facing: &V| {
                facing.widen().dot(self.up) < FLOOR && facing.widen().dot(normal) > 0.0
            };
            if self.storage.details(id.slot as usize).facing().is_none_or(stops)
                && self.blocks(id, piece)
            {
                self.keep_first(&mut first, fraction, id, piece);
                limit.lower_to(fraction + f64::from(f32::EPSILON));
            }
        });
        first.map(|(fraction, target)| (fraction, self.foul(target, Foul::ThroughWall)))
    }

    /// Whether there is scenery within `depth` under the core, at an offset from the start.
    pub fn has_ground(&self, offset: V::Precise, depth: f64) -> bool {
        let limit = Limit::whole();
        self.for_each_strike(offset, offset - self.up * depth, &limit, |id, _, _, _| {
            if !self.is_zone(id) {
                limit.stop();
            }
        });
        limit.is_stopped()
    }

    /// Whether the body at `position` is against a slope that turns a fall, or an overhang that
    /// turns a jump, towards `motion`.
    pub fn is_deflected(&self, position: V, motion: V::Precise, least_ground_rise: f64) -> bool {
        let (aside, against) = (motion.across(self.up), self.up * -motion.dot(self.up).signum());
        let body = self.body_at(position);
        let (reach, limit) = (body.bounds.size().max_element() * SLIDE_REACH, Limit::whole());
        self.for_each_collider(&body.probe(Motion::Outward(reach), &limit), |id, posed| {
            body.for_each_near(reach, posed, &limit, |_, _, gap| {
                let rise = gap.normal.dot(against);
                let is_steep = rise > SLOPE_SLACK && rise < least_ground_rise;
                if is_steep && gap.normal.dot(aside) > 0.0 && !self.is_zone(id) {
                    limit.stop();
                }
                false
            });
        });
        limit.is_stopped()
    }

    #[inline(always)]
    fn body_at(&self, position: V) -> Subject<'a, V> {
        self.figure.place(&self.storage.details(self.own.slot()).shape, position)
    }

    #[inline(always)]
    fn is_zone(&self, id: ColliderId) -> bool {
        self.storage.spot(id.slot as usize).role == Role::Zone
    }

    fn foul(&self, target: Target, of_solid: fn(Target) -> Foul) -> Foul {
        if self.is_zone(target.id) { Foul::ForbiddenZone(target.id) } else { of_solid(target) }
    }

    /// False for what clients may not know of, and for what the body is already in: no report
    /// that went into it was accepted, so that is the server's doing.
    #[inline(never)]
    fn blocks(&self, id: ColliderId, piece: &Piece<V>) -> bool {
        let slot = id.slot as usize;
        let details = self.storage.details(slot);
        let own = &self.storage.details(self.own.slot()).shape;
        let shape = if details.facing().is_some() { own } else { &self.figure.flesh };
        let before = self.figure.place(shape, self.start);
        let was_inside = match &shape.0 {
            Form::Primitive(primitive) if !self.is_zone(id) => {
                let pose = Pose::new(self.start, self.figure.rotation);
                primitive.piece(&pose, Part::Whole).convex.overlaps(&piece.convex, before.noise())
            }
            _ => before.overlaps(&self.storage.posed(slot)),
        };
        !was_inside && !self.unsettled.excuses(id, piece.convex.bounds(), self.now)
    }

    fn keep_first(
        &self,
        first: &mut Option<(f32, Target)>,
        fraction: f64,
        id: ColliderId,
        piece: &Piece<V>,
    ) {
        let (fraction, target) =
            (fraction as f32 + 0.0, self.storage.target(id, piece.part, piece.tag));
        if first.is_none_or(|(best, other)| {
            fraction.total_cmp(&best).then(target.order(&other)).is_lt()
        }) {
            *first = Some((fraction, target));
        }
    }

    #[inline(always)]
    fn for_each_overlap(&self, position: V, mut visit: impl FnMut(ColliderId, &Piece<V>)) {
        let (flesh, limit) = (self.figure.place(&self.figure.flesh, position), Limit::whole());
        self.for_each_collider(&flesh.probe(Motion::Still, &limit), |id, posed| {
            flesh.for_each_overlap(posed, &limit, |piece| visit(id, piece));
        });
    }

    #[inline(always)]
    fn for_each_strike(
        &self,
        from: V::Precise,
        to: V::Precise,
        limit: &Limit,
        mut visit: impl FnMut(ColliderId, &Piece<V>, f64, V::Precise),
    ) {
        let core = self.figure.place(&self.figure.core, self.start).shifted(from);
        self.for_each_collider(&core.probe(Motion::Along(to - from), limit), |id, posed| {
            core.for_each_meeting(to - from, posed, limit, |meeting| {
                visit(id, meeting.piece, meeting.strike.fraction, meeting.strike.normal);
            });
        });
    }

    #[inline(always)]
    fn for_each_collider(
        &self,
        probe: &Probe<V>,
        mut visit: impl FnMut(ColliderId, &Posed<'a, V>),
    ) {
        for (role, layers) in [(Role::Scenery, self.walls), (Role::Zone, self.forbidden)] {
            self.storage.search(role, probe, layers, |member| {
                if member.meets(&self.own) {
                    visit(member.id, &self.storage.posed(member.slot()));
                }
            });
        }
    }
}
