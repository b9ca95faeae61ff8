//! Questions about a world: what a ray or a moving shape hits.

use super::hit::keep_first_of_each_target;
use super::{Filter, Hit, Member, Target, World};
use crate::error::check_vector;
use crate::index::{Limit, Motion, Probe};
use crate::shape::{Caster, Kept, Meeting, Shot, Subject, Tip};
use crate::{Impact, Placed, Result, Space};

/// The earliest meeting so far.
pub(super) type First<'a, V> = Option<(Target, Kept<'a, V>)>;

#[inline(always)]
pub(super) fn tip_at<V: Space>(origin: V) -> Result<Tip<V>> {
    Ok(Tip(check_vector("ray's origin", origin)?.widen()))
}

/// # Casts
///
/// Lists are cleared and then filled in order of fraction, with one hit for each collider or, where
/// it has parts, for each part.
impl<V: Space> World<V> {
    /// The first hit on the line from `origin` to `origin + displacement`.
    #[inline]
    pub fn cast_ray(
        &self,
        origin: impl Into<V>,
        displacement: impl Into<V>,
        filter: Filter,
    ) -> Result<Option<Hit<V>>> {
        let (origin, displacement): (V, V) = (origin.into(), displacement.into());
        if V::AXES == 2 {
            return self.first_hit(&tip_at(origin)?, displacement, &filter);
        }
        let (shot, mut first) =
            (Shot { origin: origin.spread(), delta: displacement.spread() }, None);
        self.first_on_ray(&shot, &filter, &mut first)?;
        Ok(first)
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
                self.meet(
                    member,
                    (caster, delta),
                    filter,
                    limit,
                    #[inline(always)]
                    |target, meeting| visit(target, meeting),
                )
            },
        );
        Ok(())
    }

    /// Calls `visit` with each meeting with one collider that the filter accepts.
    #[inline(always)]
    pub(super) fn meet<'a>(
        &'a self,
        member: &Member,
        (caster, delta): (&impl Caster<'a, V>, V::Precise),
        filter: &Filter,
        limit: &Limit,
        mut visit: impl FnMut(Target, &Meeting<'_, 'a, V>),
    ) {
        caster.for_each_meeting(
            delta,
            &self.storage.posed(member.slot()),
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
    }

    #[inline(always)]
    fn impact(&self, meeting: &Meeting<V>, filter: &Filter) -> Impact<V> {
        meeting.impact(|probe, visit| self.for_each_piece(probe, *filter, visit))
    }

    #[inline(never)]
    pub(super) fn first_hit<'a>(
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
        let mut first = None;
        self.for_each_meeting(
            caster,
            displacement,
            filter,
            &limit,
            #[inline(always)]
            |target, meeting| {
                if counts(&target, meeting) {
                    self.keep_if_first(&mut first, (target, meeting), filter, &limit);
                }
            },
        )?;
        Ok(self.hit_of(&first, filter))
    }

    #[inline(always)]
    pub(super) fn keep_if_first<'a>(
        &self,
        first: &mut First<'a, V>,
        (target, meeting): (Target, &Meeting<'_, 'a, V>),
        filter: &Filter,
        limit: &Limit,
    ) {
        if first.as_ref().is_none_or(|first| {
            meeting.is_earlier(&first.1.get())
                || self.wins_tie(&(target, meeting.keep()), first, filter)
        }) {
            meeting.rule_out_later(limit);
            *first = Some((target, meeting.keep()));
        }
    }

    #[inline(always)]
    pub(super) fn hit_of(&self, first: &First<V>, filter: &Filter) -> Option<Hit<V>> {
        let (target, meeting) = first.as_ref()?;
        Some(Hit::new(*target, self.impact(&meeting.get(), filter)))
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
