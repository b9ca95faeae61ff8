//! The first hit of a ray, by the short cut of each terrain that has one.

use super::casts::{First, tip_at};
use super::{Filter, Hit, Member, World};
use crate::index::{Limit, generous};
use crate::shape::{Form, Mark, Part, Shot, Terrain, Tip};
use crate::tolerance::ULP;
use crate::{Result, Space};

impl<V: Space> World<V> {
    /// Fills in `first`, so that the hit is written once, where the caller wants it.
    #[inline(never)]
    pub(super) fn first_on_ray(
        &self,
        shot: &Shot,
        filter: &Filter,
        first: &mut Option<Hit<V>>,
    ) -> Result<()> {
        if !shot.is_within_limits() {
            return self.without_short_cuts(shot, filter, first);
        }
        let (limit, mut met) = (Limit::whole(), None);
        self.for_each_candidate(
            &shot.probe(&limit),
            filter,
            #[inline(always)]
            |member| {
                if !self.take_short_cut(member, shot, filter, &limit, first) {
                    self.meet_in_full(member, shot, filter, &limit, &mut met);
                }
            },
        );
        if met.is_none() || self.keep_earlier(first, &met, filter) {
            return Ok(());
        }
        self.without_short_cuts(shot, filter, first)
    }

    /// This names what is wrong with a ray, and settles ties between colliders.
    #[cold]
    fn without_short_cuts(
        &self,
        shot: &Shot,
        filter: &Filter,
        first: &mut Option<Hit<V>>,
    ) -> Result<()> {
        let (origin, displacement) = shot.vectors();
        *first = self.first_hit(&tip_at(origin)?, displacement, filter)?;
        Ok(())
    }

    /// Says whether the collider is dealt with.
    #[inline(always)]
    fn take_short_cut(
        &self,
        member: &Member,
        shot: &Shot,
        filter: &Filter,
        limit: &Limit,
        first: &mut Option<Hit<V>>,
    ) -> bool {
        let (spot, details) =
            (self.storage.spot(member.slot()), self.storage.details(member.slot()));
        let Form::Terrain(terrain) = &details.shape.0 else { return false };
        match terrain.mark(&spot.position, &details.rotation, shot, generous(limit)) {
            Mark::Doubtful => false,
            Mark::Nothing => true,
            Mark::Face { triangle, tag, impact, is_from_behind } => {
                let target = self.storage.target(member.id, Part::Triangle(triangle), tag);
                let is_first = (filter.sees_back_faces || !is_from_behind)
                    && filter.accepts(&target)
                    && first.as_ref().is_none_or(|first| impact.fraction < first.fraction);
                if is_first {
                    limit.lower_to(f64::from(impact.fraction) * (1.0 + 2.0 * ULP));
                    *first = Some(Hit::new(target, impact));
                }
                is_first
            }
        }
    }

    #[inline(never)]
    fn meet_in_full<'a>(
        &'a self,
        member: &Member,
        shot: &Shot,
        filter: &Filter,
        limit: &Limit,
        first: &mut First<'a, V>,
    ) {
        let (origin, delta) = shot.precise::<V>();
        self.meet(
            member,
            (&Tip(origin), delta),
            filter,
            limit,
            #[inline(always)]
            |target, meeting| {
                self.keep_if_first(first, (target, meeting), filter, limit);
            },
        );
    }

    /// False if they tie.
    #[inline(never)]
    fn keep_earlier(&self, first: &mut Option<Hit<V>>, met: &First<V>, filter: &Filter) -> bool {
        let met = self.hit_of(met, filter);
        let [old, new] =
            [&*first, &met].map(|hit| hit.as_ref().map_or(f32::INFINITY, |hit| hit.fraction));
        if new < old {
            *first = met;
        }
        new != old
    }
}
