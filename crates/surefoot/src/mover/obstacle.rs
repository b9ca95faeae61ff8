//! One piece that is in a body's way.

use std::cmp::Ordering;

use super::clearance::Clearance;
use super::pixels::on_ramp;
use super::{Response, Steering};
use crate::geometry::{Convex, Slack, Strike};
use crate::math::Vector;
use crate::shape::Piece;
use crate::tolerance::ONE_WAY;
use crate::world::Storage;
use crate::{ColliderId, Space};

#[derive(Clone, Debug)]
pub struct Obstacle<'w, V: Space> {
    pub piece: Piece<'w, V>,
    pub id: ColliderId,
    pub response: Response,
    /// The side from which it blocks, if it is one-way.
    pub facing: Option<&'w V>,
    /// Whether it only smooths pixels, and so does not mind a body that is inside it.
    pub is_ramp: bool,
    pub clearance: Clearance<V>,
}

impl<'w, V: Space> Obstacle<'w, V> {
    #[inline(always)]
    pub fn new(
        storage: &'w Storage<V>,
        steering: &Steering<V>,
        (id, piece): (ColliderId, Piece<'w, V>),
    ) -> Self {
        let mover = steering.mover;
        let response = match steering.respond {
            Some(respond) => respond(&storage.target(id, piece.part, piece.tag)),
            None => mover.response,
        };
        let facing = storage.details(id.slot as usize).facing();
        let is_dropped =
            |facing: &V| mover.drops_through && facing.widen().dot(mover.unit_up()) > ONE_WAY;
        let response = if facing.is_some_and(is_dropped) { Response::Ignore } else { response };
        Self { piece, id, response, facing, is_ramp: false, clearance: Clearance::UNKNOWN }
    }

    #[inline(always)]
    pub fn blocks_along(&self, normal: V::Precise) -> bool {
        self.facing.is_none_or(|facing| facing.widen().dot(normal) > ONE_WAY)
    }

    #[inline(always)]
    pub fn strike(&self, body: &Convex<V>, delta: V::Precise, slack: Slack) -> Option<Strike<V>> {
        let mut strike = body.sweep(delta, &self.piece.convex, slack)?;
        if V::AXES == 2 && self.is_ramp {
            strike = on_ramp(&self.piece.convex, (body, delta), strike, slack.touch)?;
        }
        if self.facing.is_none() || (strike.depth == 0.0 && self.blocks_along(strike.normal)) {
            return Some(strike);
        }
        if strike.depth > 0.0 { None } else { self.strike_beside_tip(body, delta, slack, strike) }
    }

    /// A box that comes down right on the joint of a one-way slope meets only the tip of a piece,
    /// which may not face its way. A hair to the solid side, it meets the slope.
    #[cold]
    fn strike_beside_tip(
        &self,
        body: &Convex<V>,
        delta: V::Precise,
        slack: Slack,
        on_tip: Strike<V>,
    ) -> Option<Strike<V>> {
        let piece = &self.piece.convex;
        let facing = self.facing.filter(|_| body.radius == 0.0 && !piece.is_aligned())?;
        let hair = facing.widen() * (4.0 * slack.touch);
        let beside = body.shifted(hair).sweep(delta, piece, slack)?;
        let is_slope = beside.depth == 0.0 && beside.normal.abs().max_element() < 1.0;
        (is_slope && self.blocks_along(beside.normal))
            .then(|| Strike::at(on_tip.fraction, beside.normal))
    }
}

/// Empties a list, and keeps its memory for obstacles that borrow for another lifetime.
#[inline(always)]
pub fn recycle<'b, V: Space>(mut obstacles: Vec<Obstacle<'_, V>>) -> Vec<Obstacle<'b, V>> {
    obstacles.clear();
    obstacles.into_iter().map(|_| unreachable!("the list is empty")).collect()
}

#[inline(always)]
pub fn order<V: Space>(storage: &Storage<V>, a: &Obstacle<V>, b: &Obstacle<V>) -> Ordering {
    if a.id == b.id {
        a.piece.part.rank().cmp(&b.piece.part.rank())
    } else {
        storage.order(a.id, b.id)
    }
}
