//! Tests between two whole shapes, built from the tests between their pieces.

use std::cmp::Ordering;

use super::{Contact, Form, Impact, Part, Piece, Shape};
use crate::Space;
use crate::geometry::{Convex, Core, Hull, Obstruction, Separation, Slack, Strike, escape};
use crate::index::{Limit, Motion, Probe};
use crate::math::{Bounds, Direction, Pose, Vector, larger};
use crate::tolerance::{ASIDE, LOOK_BACK, NOISE, ROLL, TOUCH, ULP};

/// A checked shape and where it is.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Posed<'a, V: Space> {
    pub shape: &'a Shape<V>,
    pub pose: Pose<V>,
}

impl<V: Space> Posed<'_, V> {
    #[inline(always)]
    pub fn holds(&self, point: V) -> bool {
        match &self.shape.0 {
            Form::Primitive(primitive) => {
                primitive.piece(&self.pose, Part::Whole).convex.holds(point.widen())
            }
            _ => Subject::point(point).overlaps(self),
        }
    }
}

/// The shape that a question is about, prepared for testing against many others.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Subject<'a, V: Space> {
    pieces: Pieces<'a, V>,
    pub bounds: Bounds<V::Precise>,
}

#[derive(Clone, Copy, Debug)]
enum Pieces<'a, V: Space> {
    One(Convex<'a, V>),
    /// A shape, moved from its pose by an offset.
    Many(Posed<'a, V>, V::Precise),
}

impl<'a, V: Space> Subject<'a, V> {
    #[inline(always)]
    pub fn new(posed: Posed<'a, V>) -> Self {
        match &posed.shape.0 {
            Form::Primitive(primitive) => {
                Self::convex(primitive.place(&posed.pose).with_rounded_edges())
            }
            _ => Self {
                pieces: Pieces::Many(posed, V::Precise::ZERO),
                bounds: Bounds::<V>::outside(&posed.shape.bounds(&posed.pose)).widen(),
            },
        }
    }

    #[inline(always)]
    pub fn point(point: V) -> Self {
        Self::convex(Convex::point(point.widen()))
    }

    #[inline(always)]
    fn convex(convex: Convex<'a, V>) -> Self {
        Self { bounds: convex.bounds(), pieces: Pieces::One(convex) }
    }

    #[inline]
    pub fn shifted(&self, offset: V::Precise) -> Self {
        let pieces = match self.pieces {
            Pieces::One(convex) => Pieces::One(convex.shifted(offset)),
            Pieces::Many(posed, earlier) => Pieces::Many(posed, earlier + offset),
        };
        Self { pieces, bounds: self.bounds.shifted(offset) }
    }

    #[inline(always)]
    pub fn probe<'l>(&self, motion: Motion<V::Precise>, limit: &'l Limit) -> Probe<'l, V> {
        Probe::new(self.bounds, motion, limit)
    }

    /// Calls `visit` with each piece of this shape and each piece of `other` that it may meet.
    #[inline(always)]
    fn for_each_pair<'b>(
        &self,
        other: &Posed<'b, V>,
        motion: Motion<V::Precise>,
        limit: &Limit,
        visit: &mut impl FnMut(&Convex<'a, V>, &Piece<'b, V>),
    ) {
        match &self.pieces {
            Pieces::One(own) => other.shape.visit(
                &other.pose,
                &self.probe(motion, limit).shaped_like(own),
                &mut |piece| visit(own, piece),
            ),
            Pieces::Many(posed, offset) => {
                Self::for_each_of_many(posed, *offset, other, motion, limit, visit)
            }
        }
    }

    fn for_each_of_many<'b>(
        posed: &Posed<'a, V>,
        offset: V::Precise,
        other: &Posed<'b, V>,
        motion: Motion<V::Precise>,
        limit: &Limit,
        visit: &mut dyn FnMut(&Convex<'a, V>, &Piece<'b, V>),
    ) {
        let near_other =
            Probe::new(other.shape.bounds(&other.pose).shifted(-offset), motion.reversed(), limit);
        posed.shape.visit(&posed.pose, &near_other.allowing_rounding(), &mut |own| {
            let own = own.convex.shifted(offset);
            other.shape.visit(
                &other.pose,
                &Probe::new(own.bounds(), motion, limit).shaped_like(&own),
                &mut |piece| visit(&own, piece),
            );
        });
    }

    #[inline(always)]
    fn noise(&self) -> f64 {
        self.bounds.magnitude() * NOISE
    }

    #[inline(always)]
    pub fn for_each_overlap<'b>(
        &self,
        other: &Posed<'b, V>,
        limit: &Limit,
        mut visit: impl FnMut(&Piece<'b, V>),
    ) {
        self.for_each_pair(other, Motion::Still, limit, &mut |own, piece| {
            if own.overlaps(&piece.convex, self.noise()) {
                visit(piece);
            }
        });
    }

    #[inline(always)]
    pub fn overlaps(&self, other: &Posed<V>) -> bool {
        let limit = Limit::whole();
        self.for_each_overlap(other, &limit, |_| limit.stop());
        limit.is_stopped()
    }

    /// Calls `visit` with each meeting of two pieces up to the limit, as this shape moves by `delta`.
    #[inline(always)]
    pub fn for_each_meeting<'b>(
        &self,
        delta: V::Precise,
        other: &Posed<'b, V>,
        limit: &Limit,
        mut visit: impl FnMut(&Meeting<'a, 'b, V>),
    ) {
        let slack = Slack::around(&self.bounds);
        self.for_each_pair(other, Motion::Along(delta), limit, &mut |own, piece| {
            if let Some(strike) =
                own.sweep(delta, &piece.convex, Slack { limit: limit.get(), ..slack })
                && strike.fraction <= limit.get()
            {
                visit(&Meeting { own: *own, piece: *piece, delta, strike });
            }
        });
    }

    pub fn sweep(&self, delta: V::Precise, other: &Posed<V>) -> Option<Impact<V>> {
        let limit = Limit::whole();
        let mut first: Option<Meeting<V>> = None;
        let impact = |meeting: &Meeting<V>| {
            meeting.impact(|probe, visit| {
                other.shape.visit(&other.pose, probe, &mut |piece| visit(piece))
            })
        };
        self.for_each_meeting(delta, other, &limit, |meeting| {
            if first.as_ref().is_none_or(|first| {
                meeting
                    .order(first)
                    .then(meeting.piece.part.rank().cmp(&first.piece.part.rank()))
                    .then_with(|| impact(meeting).break_tie(&impact(first)))
                    .is_lt()
            }) {
                meeting.rule_out_later(&limit);
                first = Some(*meeting);
            }
        });
        first.as_ref().map(impact)
    }

    /// Calls `visit` with each stretch of a move, as two fractions, in which two pieces overlap.
    pub fn for_each_span(
        &self,
        delta: V::Precise,
        other: &Posed<V>,
        mut visit: impl FnMut(f64, f64),
    ) {
        let slack = Slack::around(&self.bounds.swept(delta));
        // Thin pieces enter and exit at one moment, but for the rounding of their coordinates.
        let blur = larger(self.noise() / delta.norm(), NOISE);
        self.for_each_pair(other, Motion::Along(delta), &Limit::whole(), &mut |own, piece| {
            if let Some(enter) = own.sweep(delta, &piece.convex, slack)
                && let Some(exit) = own.shifted(delta).sweep(-delta, &piece.convex, slack)
                && enter.fraction < 1.0 - exit.fraction + blur
            {
                visit(enter.fraction, larger(1.0 - exit.fraction, enter.fraction));
            }
        });
    }

    /// Calls `visit` with the pieces that may be nearest, within `reach` times the limit. Each one
    /// that it accepts lowers the limit.
    pub fn for_each_near<'b>(
        &self,
        reach: f64,
        other: &Posed<'b, V>,
        limit: &Limit,
        mut visit: impl FnMut(&Convex<'a, V>, &Piece<'b, V>, Separation<V>) -> bool,
    ) {
        self.for_each_pair(other, Motion::Outward(reach), limit, &mut |own, piece| {
            let mut separation = own.separation(&piece.convex);
            separation.distance = larger(separation.distance, 0.0);
            if separation.distance <= reach * limit.get()
                && visit(own, piece, separation)
                && reach > 0.0
            {
                limit.lower_to(separation.distance / reach * (1.0 + 2.0 * ULP));
            }
        });
    }

    pub fn distance(&self, other: &Posed<V>) -> Option<f64> {
        let reach = 2.0 * self.bounds.union(&other.shape.bounds(&other.pose)).size().norm();
        let mut least: Option<f64> = None;
        self.for_each_near(reach, other, &Limit::whole(), |_, _, separation| {
            least = Some(least.map_or(separation.distance, |least| least.min(separation.distance)));
            true
        });
        least
    }

    pub fn contact(&self, other: &Posed<V>) -> Option<Contact<V>> {
        let (separation, own, piece) = self.deepest(other, None)?;
        let mut point = own.contact_point(&piece, separation.normal);
        let size = self.bounds.size();
        let width = larger(size.min_element(), size.max_element() / 8.0);
        let way_out = match (&self.pieces, &other.shape.0) {
            (Pieces::One(_), Form::Primitive(_)) => None,
            _ => escape(&mut (self, other), larger(width, -separation.distance))
                .filter(|way| way.norm() > 0.0),
        };
        let (normal, depth) = way_out.map_or((separation.normal, -separation.distance), |way| {
            (way / way.norm(), way.norm())
        });
        // The deepest piece may be buried, but what is nearest once the shape is out is not.
        if let Some(way) = way_out {
            let mut least = f64::INFINITY;
            self.shifted(way).for_each_near(depth, other, &Limit::whole(), |own, piece, gap| {
                if gap.distance < least {
                    (least, point) = (gap.distance, own.contact_point(&piece.convex, gap.normal));
                }
                true
            });
        }
        Some(Contact {
            normal: V::narrow(normal),
            depth: larger(depth, 0.0) as f32,
            point: V::narrow(point),
        })
    }

    /// The deepest overlap of two pieces. A point or a segment fits in the seam between two
    /// pieces, unless it is given a `hair` of thickness. With none, it may overlap with no depth.
    fn deepest<'b>(
        &self,
        other: &Posed<'b, V>,
        hair: Option<f64>,
    ) -> Option<(Separation<V>, Convex<'a, V>, Convex<'b, V>)> {
        let mut deepest: Option<(Separation<V>, Convex<V>, Convex<V>)> = None;
        let mut to_beat = hair.map_or(f64::INFINITY, |_| -self.noise());
        self.for_each_pair(other, Motion::Still, &Limit::whole(), &mut |own, piece| {
            let mut own = *own;
            if own.radius == 0.0
                && (matches!(own.core, Core::Segment(..))
                    || own.bounds().size().min_element() == 0.0)
            {
                own.radius = hair.unwrap_or(0.0);
            }
            if own.overlaps(&piece.convex, self.noise()) {
                let separation = own.separation(&piece.convex);
                if separation.distance < to_beat {
                    to_beat = separation.distance;
                    deepest = Some((separation, own, piece.convex));
                }
            }
        });
        deepest
    }
}

impl<V: Space> Obstruction<V> for (&Subject<'_, V>, &Posed<'_, V>) {
    fn deepest(&mut self, offset: V::Precise) -> Option<Separation<V>> {
        let there = self.0.shifted(offset);
        let hair = larger(there.bounds.magnitude(), offset.norm()) * ULP / 16.0;
        there.deepest(self.1, Some(hair)).map(|found| found.0)
    }

    fn free_way_back(&mut self, offset: V::Precise) -> f64 {
        let limit = Limit::whole();
        self.0.shifted(offset).for_each_meeting(-offset, self.1, &limit, |meeting| {
            limit.lower_to(meeting.strike.fraction)
        });
        if limit.get() < 1.0 { limit.get() } else { 0.0 }
    }
}

/// A moving piece and a piece that it strikes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Meeting<'a, 'b, V: Space> {
    own: Convex<'a, V>,
    pub piece: Piece<'b, V>,
    delta: V::Precise,
    pub strike: Strike<V>,
}

impl<V: Space> Meeting<'_, '_, V> {
    /// Earlier first. At the same time, deeper first, then surfaces before seams.
    #[inline]
    pub fn order(&self, other: &Self) -> Ordering {
        let fraction = |meeting: &Self| meeting.strike.fraction as f32 + 0.0;
        let depth = |meeting: &Self| meeting.strike.depth as f32 + 0.0;
        (fraction(self).total_cmp(&fraction(other)))
            .then(depth(other).total_cmp(&depth(self)))
            .then_with(|| self.is_on_an_edge().cmp(&other.is_on_an_edge()))
    }

    /// Lowers the limit as far as keeps the meetings that tie with this one.
    #[inline]
    pub fn rule_out_later(&self, limit: &Limit) {
        limit.lower_to(self.strike.fraction * (1.0 + 2.0 * ULP));
    }

    /// Whether it ran into a piece that has edges, from outside.
    fn is_sharp(&self) -> bool {
        self.strike.depth == 0.0
            && self.piece.convex.radius == 0.0
            && self.delta != V::Precise::ZERO
    }

    /// Whether a sharp piece was struck on its very edge, which may be hidden in a seam.
    pub fn is_on_an_edge(&self) -> bool {
        if !self.is_sharp() {
            return false;
        }
        let nearby = if self.own.radius > 0.0 {
            // On an edge, and only there, a round shape's normal turns as it shifts sideways.
            let aside = Self::askew().across(self.strike.normal) * (self.own.radius * ROLL);
            let there = self.own.shifted(self.delta * self.strike.fraction + aside);
            there.separation(&self.piece.convex)
        } else {
            self.just_before(&self.piece.convex, 0.0)
        };
        (nearby.normal - self.strike.normal).norm() > ULP
    }

    /// Whether a tip met a corner, where the struck piece alone cannot say which face is open.
    #[inline]
    fn is_tip_on_a_corner(&self) -> bool {
        let travelled = self.delta * self.strike.fraction;
        match (self.own.as_point(), &self.piece.convex.core) {
            (Some(origin), Core::Hull(hull, pose)) => {
                let (tip, step) = (pose.undo(origin + travelled), self.look_back());
                let is_there = |vertex: &V| (vertex.widen() - tip).abs().max_element() < step;
                hull.vertices().iter().any(is_there)
            }
            (Some(_), _) | (_, Core::Facet(_)) => false,
            (_, Core::Aligned(_)) if self.own.is_aligned() => false,
            _ => {
                let (normal, step) = (self.strike.normal, self.look_back());
                [step, -step].into_iter().any(|side| {
                    let offset = travelled + normal * step + Self::askew().across(normal) * side;
                    let beside = self.own.shifted(offset).separation(&self.piece.convex);
                    (beside.normal - normal).norm() > ULP
                })
            }
        }
    }

    /// A direction that no face is likely to be square to.
    fn askew() -> V::Precise {
        Vector::from_fn(|axis| ((axis + 2) as f64).sqrt())
    }

    fn look_back(&self) -> f64 {
        let path = self.own.bounds().swept(self.delta * self.strike.fraction);
        path.padded(1e-9).magnitude() * TOUCH * LOOK_BACK
    }

    /// The separation from `piece` a moment earlier, and a little to one `side` of the path.
    fn just_before(&self, piece: &Convex<V>, side: f64) -> Separation<V> {
        let step = self.look_back();
        let askew = Self::askew() * (side * step * ASIDE);
        self.own.shifted(askew).just_before(self.delta, piece, self.strike.fraction, step)
    }

    /// A tip that lands on a seam may strike only a face that is hidden there. If another piece
    /// is level with the struck one, the normal is that of the nearer a moment earlier.
    #[cold]
    fn surface_normal(
        &self,
        search: impl FnOnce(&Probe<V>, &mut dyn FnMut(&Piece<V>)),
    ) -> V::Precise {
        let (step, limit) = (self.look_back(), Limit::whole());
        let there = self.own.shifted(self.delta * self.strike.fraction);
        let touch = step / LOOK_BACK;
        let mut best = Separation::<V> { distance: f64::INFINITY, normal: self.strike.normal };
        let near = Probe::new(there.bounds().padded(step), Motion::Still, &limit);
        search(&near, &mut |piece| {
            let both = [&piece.convex, &self.piece.convex];
            for side in [1.0, -1.0] {
                let [other, struck] = both.map(|piece| self.just_before(piece, side));
                let nearer = if other.distance < struck.distance { other } else { struck };
                let Separation { distance, normal } = nearer;
                let is_another = (other.distance - struck.distance).abs() > touch * ASIDE * ASIDE;
                let is_approached = distance > touch && normal.dot(self.delta) < 0.0;
                let is_level = |piece: &Convex<V>| {
                    (piece.extent(normal) + there.extent(-normal)).abs() <= touch
                };
                if is_another
                    && other.distance < 2.0 * step
                    && is_approached
                    && distance < best.distance
                    && both.into_iter().all(is_level)
                {
                    best = nearer;
                }
            }
        });
        best.normal
    }

    /// `search` finds the pieces that may lie flush with the one that was struck.
    #[inline]
    pub fn impact(&self, search: impl FnOnce(&Probe<V>, &mut dyn FnMut(&Piece<V>))) -> Impact<V> {
        let mut strike = self.strike;
        if self.own.radius == 0.0 && self.is_sharp() && self.is_tip_on_a_corner() {
            strike.normal = self.surface_normal(search);
        }
        Impact::new(&strike, self.own.strike_point(self.delta, &self.piece.convex, &self.strike))
    }
}
