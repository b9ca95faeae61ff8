//! What is cast: a whole shape, or the tip of a ray.

use super::{Grain, Meeting, Posed, Subject};
use crate::Space;
use crate::geometry::{Convex, Slack};
use crate::index::{Limit, Motion, Probe};
use crate::math::Bounds;

pub(crate) trait Caster<'a, V: Space> {
    fn bounds(&self) -> Bounds<V::Precise>;

    /// Calls `visit` with each meeting of two pieces up to the limit, as this moves by `delta`.
    fn for_each_meeting(
        &self,
        delta: V::Precise,
        other: &Posed<'a, V>,
        limit: &Limit,
        visit: impl FnMut(&Meeting<'_, 'a, V>),
    );
}

impl<'a, V: Space> Caster<'a, V> for Subject<'a, V> {
    #[inline(always)]
    fn bounds(&self) -> Bounds<V::Precise> {
        self.bounds
    }

    #[inline(always)]
    fn for_each_meeting(
        &self,
        delta: V::Precise,
        other: &Posed<'a, V>,
        limit: &Limit,
        mut visit: impl FnMut(&Meeting<'_, 'a, V>),
    ) {
        self.for_each_pair(
            other,
            Motion::Along(delta),
            (limit, Grain::Pixels),
            #[inline(always)]
            move |own, piece| {
                let slack = Slack { limit: limit.get(), ..Slack::around(&self.bounds) };
                if let Some(strike) = own.sweep(delta, &piece.convex, slack)
                    && strike.fraction <= limit.get()
                {
                    visit(&Meeting { own, piece, delta, strike });
                }
            },
        );
    }
}

/// A point as a type of its own, so that rays are compiled without all that a shape needs.
pub(crate) struct Tip<V: Space>(pub V::Precise);

impl<'a, V: Space> Caster<'a, V> for Tip<V> {
    #[inline(always)]
    fn bounds(&self) -> Bounds<V::Precise> {
        Bounds::point(self.0)
    }

    #[inline(always)]
    fn for_each_meeting(
        &self,
        delta: V::Precise,
        other: &Posed<'a, V>,
        limit: &Limit,
        mut visit: impl FnMut(&Meeting<'_, 'a, V>),
    ) {
        if other.shape.bitmap().is_some() {
            let visit: &mut dyn FnMut(&Meeting<'_, 'a, V>) = &mut visit;
            return Subject::convex(Convex::point(self.0))
                .for_each_meeting(delta, other, limit, visit);
        }
        let origin = self.0;
        other.shape.visit(
            &other.pose,
            &Probe::new(self.bounds(), Motion::Along(delta), limit),
            #[inline(always)]
            move |piece| {
                if let Some(strike) = piece.convex.cast_ray(origin, delta)
                    && strike.fraction <= limit.get()
                {
                    visit(&Meeting { own: &Convex::point(origin), piece, delta, strike });
                }
            },
        );
    }
}
