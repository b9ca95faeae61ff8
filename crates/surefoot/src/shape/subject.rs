//! Tests between two whole shapes, built from the tests between their pieces.

use super::{Caster, Contact, Form, Grain, Impact, Kept, Meeting, Part, Piece, Primitive, Shape};
use crate::Space;
use crate::geometry::{Convex, Core, Obstruction, Separation, Slack, escape};
use crate::index::{Limit, Motion, Probe};
use crate::math::{Bounds, Direction, Pose, Vector, larger};
use crate::tolerance::{NOISE, ULP};

/// A checked shape and where it is.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Posed<'a, V: Space> {
    pub shape: &'a Shape<V>,
    pub pose: Pose<V>,
}

impl<'a, V: Space> Posed<'a, V> {
    /// As [`Shape::visit`], with what a bitmap can make use of: see [`super::Bitmap::search`].
    #[inline]
    pub fn search(
        &self,
        probe: &Probe<V>,
        seeker: Option<&Convex<V>>,
        grain: Grain,
        mut visit: &mut dyn FnMut(&Piece<'a, V>),
    ) {
        match self.shape.bitmap() {
            Some(bitmap) => {
                bitmap.search(&self.pose, probe, seeker, grain, &mut |piece| visit(piece))
            }
            None => self.shape.visit(&self.pose, probe, &mut visit),
        }
    }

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
            Form::Primitive(primitive @ Primitive::Round { .. }) => {
                Self::convex(primitive.place(&posed.pose))
            }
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
    pub fn convex(convex: Convex<'a, V>) -> Self {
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

    /// How far it reaches along a unit vector or, if it has many pieces, how far its bounds do.
    pub fn extent(&self, direction: V::Precise) -> f64 {
        match &self.pieces {
            Pieces::One(own) => own.extent(direction),
            Pieces::Many(..) => Convex::<V>::aligned(self.bounds).extent(direction),
        }
    }

    #[inline(always)]
    pub fn probe<'l>(&self, motion: Motion<V::Precise>, limit: &'l Limit) -> Probe<'l, V> {
        Probe::new(self.bounds, motion, limit)
    }

    /// Calls `visit` with each piece of this shape and each piece of `other` that it may meet.
    #[inline(always)]
    pub(super) fn for_each_pair<'b>(
        &self,
        other: &Posed<'b, V>,
        motion: Motion<V::Precise>,
        (limit, grain): (&Limit, Grain),
        mut visit: impl FnMut(&Convex<'a, V>, &Piece<'b, V>),
    ) {
        match &self.pieces {
            Pieces::One(own) if other.shape.bitmap().is_none() => other.shape.visit(
                &other.pose,
                &self.probe(motion, limit).shaped_like(own),
                #[inline(always)]
                |piece| visit(own, piece),
            ),
            _ => self.for_each_of_many(&{ *other }, motion, (limit, grain), &mut visit),
        }
    }

    #[inline(never)]
    fn for_each_of_many<'b>(
        &self,
        other: &Posed<'b, V>,
        motion: Motion<V::Precise>,
        (limit, grain): (&Limit, Grain),
        visit: &mut dyn FnMut(&Convex<'a, V>, &Piece<'b, V>),
    ) {
        if let Pieces::Many(posed, offset) = &self.pieces
            && let Some((own, bitmap)) = posed.shape.bitmap().zip(other.shape.bitmap())
            && own.pair_up(
                (&posed.pose, *offset),
                (bitmap, &other.pose),
                (motion, limit),
                grain,
                &mut |own, piece| visit(own, piece),
            )
        {
            return;
        }
        // A line between two pixels only touches them, but would be inside a patch.
        let mut meet = |own: &Convex<'a, V>| {
            let is_line = own.radius == 0.0 && matches!(own.core, Core::Segment(..));
            let probe = Probe::new(own.bounds(), motion, limit).shaped_like(own);
            let grain = if is_line { Grain::Pixels } else { grain };
            other.search(&probe, Some(own), grain, &mut |piece| visit(own, piece));
        };
        match &self.pieces {
            Pieces::One(own) => meet(own),
            Pieces::Many(posed, offset) => {
                let bounds = other.shape.bounds(&other.pose).shifted(-*offset);
                let near_other = Probe::new(bounds, motion.reversed(), limit).allowing_rounding();
                let is_line = matches!(&other.shape.0, Form::Primitive(it) if !it.has_thickness());
                let grain = if is_line { Grain::Pixels } else { Grain::Patches };
                posed.search(&near_other, None, grain, &mut |own| {
                    meet(&own.convex.shifted(*offset))
                });
            }
        }
    }

    #[inline(always)]
    pub fn noise(&self) -> f64 {
        self.bounds.magnitude() * NOISE
    }

    #[inline(always)]
    pub fn for_each_overlap<'b>(
        &self,
        other: &Posed<'b, V>,
        limit: &Limit,
        visit: impl FnMut(&Piece<'b, V>),
    ) {
        self.for_each_overlap_of(other, (limit, Grain::Pixels), visit);
    }

    #[inline(always)]
    fn for_each_overlap_of<'b>(
        &self,
        other: &Posed<'b, V>,
        search: (&Limit, Grain),
        mut visit: impl FnMut(&Piece<'b, V>),
    ) {
        self.for_each_pair(
            other,
            Motion::Still,
            search,
            #[inline(always)]
            |own, piece| {
                if own.overlaps(&piece.convex, self.noise()) {
                    visit(piece);
                }
            },
        );
    }

    #[inline(always)]
    pub fn overlaps(&self, other: &Posed<V>) -> bool {
        let limit = Limit::whole();
        self.for_each_overlap_of(other, (&limit, Grain::Patches), |_| limit.stop());
        limit.is_stopped()
    }

    #[inline(never)]
    pub fn sweep(&self, delta: V::Precise, other: &Posed<'a, V>) -> Option<Impact<V>> {
        let limit = Limit::whole();
        let mut first: Option<Kept<V>> = None;
        let impact = |meeting: &Meeting<V>| {
            meeting
                .impact(|probe, visit| other.shape.visit(&other.pose, probe, |piece| visit(piece)))
        };
        self.for_each_meeting(delta, other, &limit, |meeting| {
            if first.as_ref().map(Kept::get).is_none_or(|first| {
                meeting
                    .order(&first)
                    .then(meeting.piece.part.rank().cmp(&first.piece.part.rank()))
                    .then_with(|| impact(meeting).break_tie(&impact(&first)))
                    .is_lt()
            }) {
                meeting.rule_out_later(&limit);
                first = Some(meeting.keep());
            }
        });
        first.as_ref().map(|first| impact(&first.get()))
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
        self.for_each_pair(
            other,
            Motion::Along(delta),
            (&Limit::whole(), Grain::Patches),
            #[inline(always)]
            |own, piece| {
                if let Some(enter) = own.sweep(delta, &piece.convex, slack)
                    && let Some(exit) = own.shifted(delta).sweep(-delta, &piece.convex, slack)
                    && enter.fraction < 1.0 - exit.fraction + blur
                {
                    visit(enter.fraction, larger(1.0 - exit.fraction, enter.fraction));
                }
            },
        );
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
        self.for_each_pair(other, Motion::Outward(reach), (limit, Grain::Pixels), |own, piece| {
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
        // Otherwise the depth of every piece that overlaps would be worked out, and thrown away.
        if self.overlaps(other) {
            return Some(0.0);
        }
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
        self.for_each_pair(
            other,
            Motion::Still,
            (&Limit::whole(), Grain::Patches),
            |own, piece| {
                let mut own = *own;
                if own.radius == 0.0
                    && (matches!(own.core, Core::Segment(..))
                        || own.bounds().size().min_element() == 0.0)
                {
                    own.radius = hair.unwrap_or(0.0);
                }
                if own.may_sink_into(&piece.convex, -to_beat)
                    && own.overlaps(&piece.convex, self.noise())
                {
                    let separation = own.separation(&piece.convex);
                    if separation.distance < to_beat {
                        to_beat = separation.distance;
                        deepest = Some((separation, own, piece.convex));
                    }
                }
            },
        );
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
