//! One strike of a cast: which of two comes first, and the normal of the surface that it is on.

use std::cmp::Ordering;

use super::{Impact, Piece};
use crate::Space;
use crate::geometry::{Convex, Core, Facet, Hull, Separation, Strike};
use crate::index::{Limit, Motion, Probe};
use crate::math::{Direction, Vector};
use crate::tolerance::{ASIDE, LOOK_BACK, ROLL, TOUCH, ULP};

/// A moving piece and a piece that it strikes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Meeting<'m, 'a, V: Space> {
    pub(super) own: &'m Convex<'a, V>,
    pub piece: &'m Piece<'a, V>,
    pub(super) delta: V::Precise,
    pub strike: Strike<V>,
}

/// A meeting that outlasts the search that found it.
pub(crate) struct Kept<'a, V: Space> {
    own: Convex<'a, V>,
    piece: Piece<'a, V>,
    delta: V::Precise,
    strike: Strike<V>,
}

impl<'a, V: Space> Kept<'a, V> {
    #[inline(always)]
    pub fn get(&self) -> Meeting<'_, 'a, V> {
        Meeting { own: &self.own, piece: &self.piece, delta: self.delta, strike: self.strike }
    }
}

impl<'a, V: Space> Meeting<'_, 'a, V> {
    #[inline(always)]
    pub fn keep(&self) -> Kept<'a, V> {
        // Field by field, since a copy of the whole is long enough to become a call.
        let Piece { convex, part, tag } = *self.piece;
        Kept {
            own: *self.own,
            piece: Piece { convex, part, tag },
            delta: self.delta,
            strike: self.strike,
        }
    }

    /// Earlier first. At the same time, deeper first, then surfaces before seams.
    #[inline]
    pub fn order(&self, other: &Meeting<V>) -> Ordering {
        let fraction = |meeting: &Meeting<V>| meeting.strike.fraction as f32 + 0.0;
        let depth = |meeting: &Meeting<V>| meeting.strike.depth as f32 + 0.0;
        (fraction(self).total_cmp(&fraction(other)))
            .then(depth(other).total_cmp(&depth(self)))
            .then_with(|| self.is_on_an_edge().cmp(&other.is_on_an_edge()))
    }

    /// Whether it comes first by its fraction alone.
    #[inline(always)]
    pub fn is_earlier(&self, other: &Meeting<V>) -> bool {
        (self.strike.fraction as f32) < other.strike.fraction as f32
    }

    /// Whether it is with the back of a triangle.
    #[inline(always)]
    pub fn is_from_behind(&self) -> bool {
        matches!(&self.piece.convex.core, Core::Facet(facet) if facet.normal().dot(self.delta) > 0.0)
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
        if self.own.radius > 0.0 && matches!(self.piece.convex.core, Core::Facet(_)) {
            return !self.piece.convex.has_face(self.strike.normal);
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
            (Some(_), _) => false,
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
    #[inline(always)]
    pub fn impact(&self, search: impl FnOnce(&Probe<V>, &mut dyn FnMut(&Piece<V>))) -> Impact<V> {
        let mut strike = self.strike;
        let is_facet = matches!(self.piece.convex.core, Core::Facet(_));
        if self.own.radius == 0.0 && !is_facet && self.is_sharp() && self.is_tip_on_a_corner() {
            strike.normal = self.surface_normal(search);
        }
        Impact::new(&strike, self.own.strike_point(self.delta, &self.piece.convex, &self.strike))
    }
}
