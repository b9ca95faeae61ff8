//! One small motion of a solid, or of a body that it moves.

use crate::Space;
use crate::math::{Bounds, Direction, Pose, Rotation, Vector};

#[derive(Clone, Copy, Debug)]
pub struct Stride<V: Space> {
    pub from: Pose<V>,
    pub to: Pose<V>,
}

impl<V: Space> Stride<V> {
    pub fn along(delta: V::Precise) -> Self {
        let from = Pose::new(V::ZERO, Rotation::IDENTITY);
        Self { from, to: from.shifted(delta) }
    }

    fn is_straight(&self) -> bool {
        self.from.rotation == self.to.rotation
    }

    /// How far it takes a point that is fixed to the solid.
    pub fn shift_at(&self, point: V::Precise) -> V::Precise {
        let shift = self.to.position - self.from.position;
        if self.is_straight() {
            return shift;
        }
        // A difference, because an `f32` rotation is not undone exactly by its transpose.
        let own = self.from.undo(point);
        shift + self.to.rotation.apply(own) - self.from.rotation.apply(own)
    }

    /// The point fixed to the solid that ends at `point`.
    pub fn undo(&self, point: V::Precise) -> V::Precise {
        point + Self { from: self.to, to: self.from }.shift_at(point)
    }

    /// How far the tip of `vector` swings.
    pub fn swing(&self, vector: V::Precise) -> f64 {
        (self.shift_at(self.from.position + vector) - self.shift_at(self.from.position)).norm()
    }

    /// The most that any vector of this length swings.
    pub fn widest_swing(&self, length: f64) -> f64 {
        (0..V::AXES).map(|axis| self.swing(V::Precise::along(axis, length))).sum()
    }

    /// All that a box round the solid covers.
    pub fn cover(&self, bounds: &Bounds<V::Precise>) -> Bounds<V::Precise> {
        let swing = self.widest_swing(bounds.size().norm() / 2.0);
        let shift = self.shift_at(bounds.centre());
        bounds.swept(shift).padded(swing + shift.norm() * self.widest_swing(1.0))
    }
}
