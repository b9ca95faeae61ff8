//! A ball or a capsule as a terrain's short cut takes it.

use glam::Vec4;

use super::{Form, Placed, Primitive};
use crate::Space;
use crate::geometry::{Convex, Core};
use crate::index::{Limit, Motion, Probe};
use crate::limits::MAX_COORDINATE;
use crate::math::{Bounds, Each, Vector};

/// A ball or a capsule, with each vector in a SIMD register.
pub struct Pill {
    pub centre: Vec4,
    pub half_spine: Vec4,
    pub radius: f32,
}

impl Pill {
    /// `None` for other shapes, and for one that is turned, off centre or out of range.
    #[inline(always)]
    pub fn of<V: Space>(placed: &Placed<V>) -> Option<Self> {
        let Form::Primitive(Primitive::Round { start, end, radius }) = placed.shape.0 else {
            return None;
        };
        let centre = placed.position.spread();
        (start == -end
            && radius > 0.0
            && placed.rotation.is_identity()
            && centre.abs().cmple(Vec4::splat(MAX_COORDINATE)).all())
        .then(|| Self { centre, half_spine: end.spread(), radius })
    }

    #[inline(always)]
    fn precise<V: Space>(&self) -> [V::Precise; 2] {
        [self.centre, self.half_spine].each(|wide| V::from_fn(|axis| wide[axis]).widen())
    }

    #[inline(always)]
    pub fn convex<V: Space>(&self) -> Convex<'static, V> {
        let [centre, half] = self.precise::<V>();
        Convex { core: Core::Segment(centre - half, centre + half), radius: self.radius.into() }
    }

    #[inline(always)]
    pub fn probe<'a, V: Space>(&self, limit: &'a Limit) -> Probe<'a, V> {
        let [centre, half] = self.precise::<V>();
        Probe::new(
            Bounds::centred(centre, half.abs()).padded(self.radius.into()),
            Motion::Still,
            limit,
        )
    }
}
