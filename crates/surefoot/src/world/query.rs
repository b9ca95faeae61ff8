//! Questions about a world: what is at a point or in a shape, and what is nearest.

use arrayvec::ArrayVec;

use super::{ColliderId, Filter, Member, Nearest, Target, World};
use crate::error::{check_size, check_vector};
use crate::index::{Limit, Motion, Probe};
use crate::limits::MAX_COORDINATE;
use crate::shape::{Piece, Pill, Subject};
use crate::{Placed, Result, Space};

/// # Queries
///
/// Lists are cleared and then filled, with one entry for each collider or, where it has parts, for
/// each part. They are in order of key.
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
        // Only meshes have a short cut.
        if V::AXES > 2
            && let Some(pill) = Pill::of(shape)
        {
            return Ok(self.any_in_pill(&pill, &filter));
        }
        Ok(self.any_overlap(&Subject::new(shape.posed()?), &filter))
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
    pub(super) fn for_each_candidate(
        &self,
        probe: &Probe<V>,
        filter: &Filter,
        mut visit: impl FnMut(&Member),
    ) {
        for &role in filter.roles {
            self.storage.group(role).boxes.search_loosely(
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
    pub(super) fn accepted(
        &self,
        id: ColliderId,
        piece: &Piece<V>,
        filter: &Filter,
    ) -> Option<Target> {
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

    pub(super) fn test_overlaps(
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
}
