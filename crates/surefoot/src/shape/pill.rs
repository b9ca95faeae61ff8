//! A ball or a capsule as a terrain's short cut takes it.

use super::{Form, Placed, Primitive, Shot};
use crate::Space;
use crate::geometry::{Convex, Core};
use crate::index::{Limit, Motion, Probe};
use crate::math::{Bounds, Vector};

pub struct Pill {
    /// From the centre to one end of the spine.
    pub half_spine: Shot,
    pub radius: f32,
}

impl Pill {
    /// `None` for other shapes, and for one that is turned, off centre or out of range.
    #[inline(always)]
    pub fn of<V: Space>(placed: &Placed<V>) -> Option<Self> {
        let Form::Primitive(Primitive::Round { start, end, radius }) = placed.shape.0 else {
            return None;
        };
        let half_spine = Shot { origin: placed.position.spread(), delta: end.spread() };
        (start == -end
            && radius > 0.0
            && placed.rotation.is_identity()
            && half_spine.is_within_limits())
        .then_some(Self { half_spine, radius })
    }

    #[inline(always)]
    pub fn convex<V: Space>(&self) -> Convex<'static, V> {
        let (centre, half) = self.half_spine.precise::<V>();
        Convex { core: Core::Segment(centre - half, centre + half), radius: self.radius.into() }
    }

    #[inline(always)]
    pub fn probe<'a, V: Space>(&self, limit: &'a Limit) -> Probe<'a, V> {
        let (centre, half) = self.half_spine.precise::<V>();
        Probe::new(
            Bounds::centred(centre, half.abs()).padded(self.radius.into()),
            Motion::Still,
            limit,
        )
    }
}
