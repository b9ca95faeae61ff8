//! Listing what a move hit, in order.

use super::moved::Outcome;
use super::slide::Slide;
use crate::math::larger;
use crate::{Hit, Part, Space, Target};

fn is_repeat<V: Space>(a: &Hit<V>, b: &Hit<V>) -> bool {
    a.target == b.target && a.normal == b.normal
}

/// Drops the hits from `earlier` on that repeat one before that. They are in order of collider.
fn drop_repeats<V: Space>(hits: &mut Vec<Hit<V>>, earlier: usize) {
    let (old, new) = hits.split_at_mut(earlier);
    let whole = |hit: &Hit<V>| Target { part: Part::Whole, ..hit.target };
    for old in old {
        let first = new.partition_point(|hit| whole(hit).order(&whole(old)).is_lt());
        let of_collider = new[first..].iter_mut().take_while(|hit| hit.target.id == old.target.id);
        of_collider.filter(|hit| is_repeat(old, hit)).for_each(|hit| hit.fraction = f32::NAN);
    }
    hits.retain(|hit| !hit.fraction.is_nan());
}

impl<V: Space> Slide<'_, V> {
    /// Records what the last sweep struck. That was at `fraction` of the move.
    #[inline(always)]
    pub fn report(&mut self, from: V::Precise, motion: V::Precise, fraction: f64) {
        if self.is_trial || (self.hits.is_none() && self.moved.first_hit.is_some()) {
            return;
        }
        let earlier = self.hits.as_ref().map_or(0, |hits| hits.len());
        let lists_repeats = matches!(self.moved.outcome, Outcome::Bounced(_));
        for blow in self.scene.blows.iter() {
            let mut hit =
                self.scene.hit(&self.scene.obstacles[blow.index], from, motion, &blow.strike);
            let last = self.hits.as_ref().and_then(|hits| hits.last());
            hit.fraction = larger(last.map_or(0.0, |last| last.fraction), fraction as f32);
            self.moved.first_hit.get_or_insert(hit);
            let Some(hits) = &mut self.hits else { return };
            // Blows are in order, so a repeat within one sweep is of the last.
            if lists_repeats || !hits.last().is_some_and(|last| is_repeat(last, &hit)) {
                hits.push(hit);
            }
        }
        if let Some(hits) = self.hits.as_mut().filter(|_| !lists_repeats) {
            drop_repeats(hits, earlier);
        }
    }

    /// Adds what the finished path went through to what blocked it.
    #[cold]
    pub fn report_passed(&mut self) {
        let rank = |a: &Hit<V>, b: &Hit<V>| {
            a.fraction.total_cmp(&b.fraction).then_with(|| a.target.order(&b.target))
        };
        let blocking = self.hits.as_ref().map_or(0, |hits| hits.len());
        let mut first: Option<Hit<V>> = None;
        for (index, from) in self.path.iter().enumerate().take(larger(self.path.len() - 1, 1)) {
            let to = self.path.get(index + 1).unwrap_or(from);
            self.scene.for_each_passed(from.position, to.position - from.position, |mut hit| {
                hit.fraction = (from.fraction
                    + (to.fraction - from.fraction) * f64::from(hit.fraction))
                    as f32;
                first = first.filter(|first| rank(first, &hit).is_le()).or(Some(hit));
                if let Some(hits) = &mut self.hits {
                    match hits[blocking..].iter_mut().find(|old| old.target == hit.target) {
                        Some(old) if hit.fraction < old.fraction => *old = hit,
                        Some(_) => {}
                        None => hits.push(hit),
                    }
                }
            });
        }
        if let Some(first) = first {
            self.moved.first_hit =
                self.moved.first_hit.filter(|old| old.fraction <= first.fraction).or(Some(first));
        }
        if let Some(hits) = &mut self.hits {
            hits[blocking..].sort_unstable_by(rank);
            for index in blocking..hits.len() {
                let place =
                    hits[..index].partition_point(|old| old.fraction <= hits[index].fraction);
                hits[place..=index].rotate_right(1);
            }
        }
    }
}
