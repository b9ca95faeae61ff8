//! What a search looks for.

use std::cell::Cell;

use crate::Space;
use crate::geometry::{Convex, Core};
use crate::math::{Bounds, Pose, Vector};
use crate::tolerance::ULP;

/// How much of a search's motion still matters, as a fraction. Visitors lower it as they find things.
#[derive(Debug)]
pub struct Limit(Cell<f64>);

impl Limit {
    #[inline(always)]
    pub fn whole() -> Self {
        Self(Cell::new(1.0))
    }

    #[inline(always)]
    pub fn get(&self) -> f64 {
        self.0.get()
    }

    #[inline(always)]
    pub fn lower_to(&self, fraction: f64) {
        self.0.set(crate::math::smaller(fraction, self.get()));
    }

    #[inline(always)]
    pub fn stop(&self) {
        self.0.set(-1.0);
    }

    #[inline(always)]
    pub fn is_stopped(&self) -> bool {
        self.get() < 0.0
    }
}

/// What becomes of a probe's box as the fraction goes from 0 to 1.
#[derive(Clone, Copy, Debug)]
pub enum Motion<P> {
    Still,
    /// It moves by this displacement.
    Along(P),
    /// It grows by this much on every side.
    Outward(f64),
}

impl<P: Vector> Motion<P> {
    /// The motion as the other party sees it.
    #[inline(always)]
    pub fn reversed(self) -> Self {
        match self {
            Self::Along(delta) => Self::Along(-delta),
            other => other,
        }
    }
}

/// A search for all that a box touches. It may also find what the box only comes near.
#[derive(Clone, Copy, Debug)]
pub struct Probe<'a, V: Space> {
    pub bounds: Bounds<V::Precise>,
    pub motion: Motion<V::Precise>,
    pub limit: &'a Limit,
    /// Where the probe is round: a capsule that fits in `bounds`. Only what this capsule touches
    /// as it slides about in there has to be found.
    pub half_spine: V::Precise,
    pub radius: f64,
}

impl<'a, V: Space> Probe<'a, V> {
    #[inline(always)]
    pub fn new(bounds: Bounds<V::Precise>, motion: Motion<V::Precise>, limit: &'a Limit) -> Self {
        Self { bounds, motion, limit, half_spine: V::Precise::ZERO, radius: 0.0 }
    }

    /// Says that the search is on behalf of this piece, which may be anywhere within the box.
    #[inline(always)]
    pub fn shaped_like(self, piece: &Convex<V>) -> Self {
        match piece.core {
            // Only meshes make use of it.
            Core::Segment(start, end) if V::AXES > 2 => {
                Self { half_spine: (end - start) * 0.5, radius: piece.radius, ..self }
            }
            _ => self,
        }
    }

    /// Half the size of what is left of the box without the capsule.
    #[inline(always)]
    pub fn box_part(&self) -> V::Precise {
        (self.bounds.size() * 0.5 - self.half_spine.abs() - V::Precise::splat(self.radius))
            .max(V::Precise::ZERO)
    }

    /// All that the box covers up to the limit.
    #[inline(always)]
    pub fn region(&self) -> Bounds<V::Precise> {
        match self.motion {
            Motion::Still => self.bounds,
            Motion::Along(delta) => self.bounds.swept(delta * self.limit.get()),
            Motion::Outward(distance) => self.bounds.padded(distance * self.limit.get()),
        }
    }

    /// Widened to find boxes whose edges only meet it once they are rounded to `f32`.
    #[inline(always)]
    pub fn allowing_rounding(&self) -> Self {
        Self { bounds: self.bounds.padded(ULP * self.region().magnitude()), ..*self }
    }

    /// The same search in the coordinates of a shape at `pose`.
    #[inline(always)]
    pub fn within(&self, pose: &Pose<V>) -> Self {
        let bounds = self.bounds.shifted(-pose.position);
        if pose.rotation.is_identity() {
            return Self { bounds, ..*self };
        }
        let (half, half_spine) = (self.box_part(), pose.rotation.undo(self.half_spine));
        let reach = Vector::from_fn(|axis| {
            pose.rotation.axes[axis].widen().abs().dot(half) + half_spine[axis].abs() + self.radius
        });
        let motion = match self.motion {
            Motion::Along(delta) => Motion::Along(pose.rotation.undo(delta)),
            other => other,
        };
        // An `f32` rotation is not undone exactly by its transpose.
        let error = 4.0 * ULP * self.region().shifted(-pose.position).magnitude();
        Self {
            bounds: Bounds::centred(pose.rotation.undo(bounds.centre()), reach).padded(error),
            motion,
            half_spine,
            ..*self
        }
    }
}
