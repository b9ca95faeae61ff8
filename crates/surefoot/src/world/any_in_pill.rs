//! Whether a ball or a capsule overlaps anything, by the short cut of each terrain that has one.

use super::{Filter, Member, World};
use crate::Space;
use crate::index::Limit;
use crate::shape::{Form, Pill, Subject, Terrain};

impl<V: Space> World<V> {
    #[inline(always)]
    pub(super) fn any_in_pill(&self, pill: &Pill, filter: &Filter) -> bool {
        let limit = Limit::whole();
        self.for_each_candidate(
            &pill.probe(&limit),
            filter,
            #[inline(always)]
            |member| match self.by_short_cut(member, pill, filter) {
                Some(true) => limit.stop(),
                Some(false) => {}
                None => self.test_in_full(member, pill, filter, &limit),
            },
        );
        limit.is_stopped()
    }

    #[inline(always)]
    fn by_short_cut(&self, member: &Member, pill: &Pill, filter: &Filter) -> Option<bool> {
        let (spot, details) =
            (self.storage.spot(member.slot()), self.storage.details(member.slot()));
        let Form::Terrain(terrain) = &details.shape.0 else { return None };
        terrain.any_near(
            &spot.position,
            &details.rotation,
            pill,
            #[inline(always)]
            |piece| {
                let own = pill.convex();
                own.overlaps(&piece.convex, Subject::convex(own).noise())
                    && self.accepted(member.id, piece, filter).is_some()
            },
        )
    }

    #[inline(never)]
    fn test_in_full(&self, member: &Member, pill: &Pill, filter: &Filter, limit: &Limit) {
        let subject = Subject::convex(pill.convex());
        self.test_overlaps(&subject, &[member.id.slot], filter, limit, &mut |_| limit.stop());
    }
}
