//! Questions about a world: by point, by shape, by ray, by moving shape, and the nearest.

use arrayvec::ArrayVec;

use super::hit::keep_first_of_each_target;
use super::{ColliderId, Filter, Hit, Member, Nearest, Target, World};
use crate::error::{check_size, check_vector};

use crate::index::{Limit, Motion, Probe};
use crate::limits::MAX_COORDINATE;

use crate::shape::{Caster, Kept, Meeting, Piece, Subject, Tip};
use crate::{Impact, Placed, Result, Space};

#[inline(always)]
fn tip_at<V: Space>(origin: V) -> Result<Tip<V>> {
    Ok(Tip(check_vector("ray's origin", origin)?.widen()))
}

/// # Queries
///
/// Lists are cleared and then filled, with one entry for each collider or, where it has parts, for
/// each part. Overlaps are in order of key, and hits in order of fraction.
impl<V: Space> World<V> {
    /// Lists all that holds the point.
    pub fn at_point(
        &self,
        point: impl Into<V>,
        filter: Filter,
        found: &mut Vec<Target>,
    ) -> Result<()> {
        self.list_overlaps(&Subject::point(check_vector("point", point.into())?), &filter, found);
        Ok(())
    }

    /// The first that [`at_point`](Self::at_point) would list.
    pub fn first_at_point(&self, point: impl Into<V>, filter: Filter) -> Result<Option<Target>> {
        Ok(self.first_overlap(&Subject::point(check_vector("point", point.into())?), &filter))
    }

    /// Whether anything holds the point.
    pub fn any_at_point(&self, point: impl Into<V>, filter: Filter) -> Result<bool> {
        Ok(self.any_overlap(&Subject::point(check_vector("point", point.into())?), &filter))
    }

    /// Lists all that the shape overlaps. Touching is not overlapping.
    #[inline(never)]
    pub fn overlapping(
        &self,
        shape: &Placed<V>,
        filter: Filter,
        found: &mut Vec<Target>,
    ) -> Result<()> {
        self.list_overlaps(&Subject::new(shape.posed()?), &filter, found);
        Ok(())
    }

    /// The first that [`overlapping`](Self::overlapping) would list.
    #[inline(never)]
    pub fn first_overlapping(&self, shape: &Placed<V>, filter: Filter) -> Result<Option<Target>> {
        Ok(self.first_overlap(&Subject::new(shape.posed()?), &filter))
    }

    /// Whether the shape overlaps anything.
    #[inline(never)]
    pub fn any_overlapping(&self, shape: &Placed<V>, filter: Filter) -> Result<bool> {
        Ok(self.any_overlap(&Subject::new(shape.posed()?), &filter))
    }

    /// The first hit on the line from `origin` to `origin + displacement`.
    pub fn cast_ray(
        &self,
        origin: impl Into<V>,
        displacement: impl Into<V>,
        filter: Filter,
    ) -> Result<Option<Hit<V>>> {
        self.first_hit(&tip_at(origin.into())?, displacement.into(), &filter)
    }

    /// Whether the line hits anything: a test of line of sight.
    pub fn cast_ray_any(
        &self,
        origin: impl Into<V>,
        displacement: impl Into<V>,
        filter: Filter,
    ) -> Result<bool> {
        self.any_hit(&tip_at(origin.into())?, displacement.into(), &filter)
    }

    /// Lists every hit on the line.
    pub fn cast_ray_all(
        &self,
        origin: impl Into<V>,
        displacement: impl Into<V>,
        filter: Filter,
        hits: &mut Vec<Hit<V>>,
    ) -> Result<()> {
        self.list_hits(&tip_at(origin.into())?, displacement.into(), &filter, hits)
    }

    /// The first hit of a shape that moves by `displacement`. A shape that rests on a surface can
    /// be cast along it or away from it.
    pub fn cast_shape(
        &self,
        shape: &Placed<V>,
        displacement: impl Into<V>,
        filter: Filter,
    ) -> Result<Option<Hit<V>>> {
        self.first_hit(&Subject::new(shape.posed()?), displacement.into(), &filter)
    }

    /// Whether the moving shape hits anything.
    pub fn cast_shape_any(
        &self,
        shape: &Placed<V>,
        displacement: impl Into<V>,
        filter: Filter,
    ) -> Result<bool> {
        self.any_hit(&Subject::new(shape.posed()?), displacement.into(), &filter)
    }

    /// Lists every hit of the moving shape.
    pub fn cast_shape_all(
        &self,
        shape: &Placed<V>,
        displacement: impl Into<V>,
        filter: Filter,
        hits: &mut Vec<Hit<V>>,
    ) -> Result<()> {
        self.list_hits(&Subject::new(shape.posed()?), displacement.into(), &filter, hits)
    }

    /// What is nearest to the shape, if anything is within `max_distance`, which may be infinite.
    /// For the nearest to a point, use [`Shape::point`](crate::Shape::point).
    #[inline(never)]
    pub fn nearest(
        &self,
        shape: &Placed<V>,
        max_distance: f32,
        filter: Filter,
    ) -> Result<Option<Nearest<V>>> {
        let subject = shape.subject()?;
        let reach = f64::from(if max_distance > MAX_COORDINATE {
            16.0 * MAX_COORDINATE
        } else {
            check_size("distance", max_distance)?
        });
        let limit = Limit::whole();
        let mut nearest: Option<Nearest<V>> = None;
        self.for_each_candidate(
            &subject.probe(Motion::Outward(reach), &limit),
            &filter,
            |member| {
                subject.for_each_near(
                    reach,
                    &self.storage.posed(member.slot()),
                    &limit,
                    |own, piece, separation| {
                        let Some(target) = self.accepted(member.id, piece, &filter) else {
                            return false;
                        };
                        let distance = separation.distance as f32 + 0.0;
                        if nearest.is_none_or(|best| {
                            distance
                                .total_cmp(&best.distance)
                                .then(target.order(&best.target))
                                .is_lt()
                        }) {
                            let point =
                                V::narrow(own.contact_point(&piece.convex, separation.normal));
                            nearest = Some(Nearest { target, distance, point });
                        }
                        true
                    },
                );
            },
        );
        Ok(nearest)
    }

    #[inline(always)]
    fn for_each_candidate(
        &self,
        probe: &Probe<V>,
        filter: &Filter,
        mut visit: impl FnMut(&Member),
    ) {
        for &role in filter.roles {
            self.storage.search(
                role,
                probe,
                filter.layers,
                #[inline(always)]
                |member| {
                    if Some(member.id) != filter.except {
                        visit(member);
                    }
                },
            );
        }
    }

    /// Calls `visit` with at least the pieces that the probe meets.
    pub(crate) fn for_each_piece(
        &self,
        probe: &Probe<V>,
        filter: Filter,
        mut visit: impl FnMut(&Piece<V>),
    ) {
        let filter = &filter;
        self.for_each_candidate(probe, filter, |member| {
            let posed = self.storage.posed(member.slot());
            posed.shape.visit(&posed.pose, probe, |piece| {
                if self.accepted(member.id, piece, filter).is_some() {
                    visit(piece);
                }
            });
        });
    }

    #[inline(always)]
    fn accepted(&self, id: ColliderId, piece: &Piece<V>, filter: &Filter) -> Option<Target> {
        Some(self.storage.target(id, piece.part, piece.tag)).filter(|target| filter.accepts(target))
    }

    #[inline(always)]
    fn for_each_overlap(
        &self,
        subject: &Subject<V>,
        filter: &Filter,
        limit: &Limit,
        mut visit: impl FnMut(Target),
    ) {
        // Found first and tested after, so that the waits for their records overlap.
        let mut waiting = ArrayVec::<u32, 16>::new();
        self.for_each_candidate(
            &subject.probe(Motion::Still, limit),
            filter,
            #[inline(always)]
            |member| {
                if waiting.is_full() {
                    self.test_overlaps(subject, &waiting, filter, limit, &mut visit);
                    waiting.clear();
                }
                self.storage.prefetch(member.slot());
                waiting.push(member.id.slot);
            },
        );
        self.test_overlaps(subject, &waiting, filter, limit, &mut visit);
    }

    fn test_overlaps(
        &self,
        subject: &Subject<V>,
        slots: &[u32],
        filter: &Filter,
        limit: &Limit,
        visit: &mut impl FnMut(Target),
    ) {
        for slot in slots.iter().map(|&slot| slot as usize).take_while(|_| !limit.is_stopped()) {
            subject.for_each_overlap(&self.storage.posed(slot), limit, |piece| {
                self.accepted(self.storage.member(slot).id, piece, filter).map(&mut *visit);
            });
        }
    }

    #[inline(never)]
    fn list_overlaps(&self, subject: &Subject<V>, filter: &Filter, found: &mut Vec<Target>) {
        found.clear();
        self.for_each_overlap(subject, filter, &Limit::whole(), |target| found.push(target));
        found.sort_unstable_by(Target::order);
        found.dedup();
    }

    #[inline(never)]
    fn first_overlap(&self, subject: &Subject<V>, filter: &Filter) -> Option<Target> {
        let mut first: Option<Target> = None;
        self.for_each_overlap(subject, filter, &Limit::whole(), |target| {
            first = first.filter(|first| first.order(&target).is_le()).or(Some(target));
        });
        first
    }

    #[inline(never)]
    fn any_overlap(&self, subject: &Subject<V>, filter: &Filter) -> bool {
        let limit = Limit::whole();
        self.for_each_overlap(subject, filter, &limit, |_| limit.stop());
        limit.is_stopped()
    }

    #[inline(always)]
    fn for_each_meeting<'a>(
        &'a self,
        caster: &impl Caster<'a, V>,
        displacement: V,
        filter: &Filter,
        limit: &Limit,
        mut visit: impl FnMut(Target, &Meeting<'_, 'a, V>),
    ) -> Result<()> {
        let delta = check_vector("displacement", displacement)?.widen();
        let probe = Probe::new(caster.bounds(), Motion::Along(delta), limit);
        self.for_each_candidate(
            &probe,
            filter,
            #[inline(always)]
            |member| {
                let other = self.storage.posed(member.slot());
                caster.for_each_meeting(
                    delta,
                    &other,
                    limit,
                    #[inline(always)]
                    |meeting| {
                        if (filter.sees_back_faces || !meeting.is_from_behind())
                            && let Some(target) = self.accepted(member.id, meeting.piece, filter)
                        {
                            visit(target, meeting);
                        }
                    },
                );
            },
        );
        Ok(())
    }

    #[inline(always)]
    fn impact(&self, meeting: &Meeting<V>, filter: &Filter) -> Impact<V> {
        meeting.impact(|probe, visit| self.for_each_piece(probe, *filter, visit))
    }

    #[inline(never)]
    fn first_hit<'a>(
        &'a self,
        caster: &impl Caster<'a, V>,
        displacement: V,
        filter: &Filter,
    ) -> Result<Option<Hit<V>>> {
        self.first_hit_where(caster, displacement, filter, |_, _| true)
    }

    /// The first hit among the meetings that `counts`.
    pub(crate) fn first_hit_where<'a>(
        &'a self,
        caster: &impl Caster<'a, V>,
        displacement: V,
        filter: &Filter,
        counts: impl Fn(&Target, &Meeting<V>) -> bool,
    ) -> Result<Option<Hit<V>>> {
        let limit = Limit::whole();
        let mut first: Option<(Target, Kept<V>)> = None;
        self.for_each_meeting(
            caster,
            displacement,
            filter,
            &limit,
            #[inline(always)]
            |target, meeting| {
                if counts(&target, meeting)
                    && first.as_ref().is_none_or(|first| {
                        meeting.is_earlier(&first.1.get())
                            || self.wins_tie(&(target, meeting.keep()), first, filter)
                    })
                {
                    meeting.rule_out_later(&limit);
                    first = Some((target, meeting.keep()));
                }
            },
        )?;
        Ok(first
            .as_ref()
            .map(|(target, meeting)| Hit::new(*target, self.impact(&meeting.get(), filter))))
    }

    #[inline(never)]
    fn wins_tie(
        &self,
        (target, meeting): &(Target, Kept<V>),
        (first_target, first): &(Target, Kept<V>),
        filter: &Filter,
    ) -> bool {
        let (meeting, first) = (meeting.get(), first.get());
        meeting
            .order(&first)
            .then_with(|| target.order(first_target))
            .then_with(|| self.impact(&meeting, filter).break_tie(&self.impact(&first, filter)))
            .is_lt()
    }

    #[inline(never)]
    fn any_hit<'a>(
        &'a self,
        caster: &impl Caster<'a, V>,
        displacement: V,
        filter: &Filter,
    ) -> Result<bool> {
        let limit = Limit::whole();
        self.for_each_meeting(caster, displacement, filter, &limit, |_, _| limit.stop())?;
        Ok(limit.is_stopped())
    }

    #[inline(never)]
    fn list_hits<'a>(
        &'a self,
        caster: &impl Caster<'a, V>,
        displacement: V,
        filter: &Filter,
        hits: &mut Vec<Hit<V>>,
    ) -> Result<()> {
        check_vector("displacement", displacement)?;
        hits.clear();
        self.for_each_meeting(caster, displacement, filter, &Limit::whole(), |target, meeting| {
            hits.push(Hit {
                is_on_an_edge: meeting.is_on_an_edge(),
                ..Hit::new(target, self.impact(meeting, filter))
            });
        })?;
        keep_first_of_each_target(hits);
        Ok(())
    }
}
