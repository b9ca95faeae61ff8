//! What one move of a body leaves for its next. Few bodies have any, so it is kept apart.

use super::Storage;
use crate::Space;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Leftovers<V> {
    /// How far moving ground has taken the body.
    pub carried: V,
    /// The part of a pixel that whole-pixel mode has yet to move it.
    pub(super) sub_pixel: V,
}

impl<V: Space> Storage<V> {
    #[inline(always)]
    pub fn leftovers(&self, slot: usize) -> Option<&Leftovers<V>> {
        self.leftovers.get(slot)
    }

    #[inline]
    pub fn leftovers_mut(&mut self, slot: usize) -> &mut Leftovers<V> {
        self.note_change(slot);
        if slot >= self.leftovers.len() {
            self.leftovers.resize(self.slots(), Leftovers::default());
        }
        &mut self.leftovers[slot]
    }

    /// A teleport forgets it, as it does the remainder.
    pub fn sub_pixel(&self, slot: usize) -> V {
        self.leftovers(slot)
            .filter(|_| self.spot(slot).has_remainder)
            .map_or(V::ZERO, |it| it.sub_pixel)
    }

    #[inline(never)]
    pub fn set_sub_pixel(&mut self, slot: usize, sub_pixel: V) {
        self.set_remainder(slot, V::ZERO);
        self.leftovers_mut(slot).sub_pixel = sub_pixel;
    }
}
