//! Triangles as flat prisms, which a moving shape is quick to test against, again and again.

use fearless_simd::{f32x8, mask32x8, prelude::*};

use super::body::{Body, Seen, unit};
use super::{Column, ERROR, Way};
use crate::dim3::wide::{Eight, Wide};
use crate::math::Each;

/// Each triangle lies between two planes along its normal, behind one for each edge, and in a box.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(32))]
pub struct Prisms {
    normal: [Column; 3],
    middle: Column,
    /// Only rounding, but a sliver's normal has much of that.
    half_thickness: Column,
    blur: Column,
    low: [Column; 3],
    high: [Column; 3],
    inward: [[Column; 3]; 3],
    /// How far along `inward` each edge is.
    edges: [Column; 3],
}

/// The fractions between which the body may be meeting each triangle.
struct Window<S: Simd> {
    enter: f32x8<S>,
    exit: f32x8<S>,
}

/// One over a speed, which is never infinite.
#[inline(always)]
fn pace<S: Simd>(speed: f32x8<S>) -> f32x8<S> {
    speed.abs().max(1e-28).copysign(speed).recip()
}

impl<S: Simd> Window<S> {
    /// Narrows to when something that moves at `pace` has gone between `low` and `high`.
    #[inline(always)]
    fn narrow(&mut self, low: f32x8<S>, high: f32x8<S>, pace: f32x8<S>) {
        let (first, second) = (low * pace, high * pace);
        self.enter = self.enter.max(first.min(second));
        self.exit = self.exit.min(first.max(second));
    }

    /// Narrows to when it has gone at least `low`.
    #[inline(always)]
    fn narrow_to_past(&mut self, low: f32x8<S>, pace: f32x8<S>) {
        let (fraction, is_going) = (low * pace, pace.simd_gt(0.0));
        self.enter = is_going.select(self.enter.max(fraction), self.enter);
        self.exit = is_going.select(self.exit, self.exit.min(fraction));
    }

    #[inline(always)]
    fn is_open(&self) -> mask32x8<S> {
        self.enter.simd_le(self.exit)
    }
}

impl Prisms {
    #[inline(always)]
    pub fn fill<S: Simd>(&mut self, seen: &Seen<S>) {
        let store = |vector: Eight<S>| {
            vector.0.each(
                #[inline(always)]
                |part| part.into(),
            )
        };
        let edges = seen.edges();
        let normal = unit(edges[0].cross(edges[1]));
        let (lowest, highest) = seen.shadow(normal);
        self.normal = store(normal);
        self.middle = ((lowest + highest) * 0.5).into();
        self.half_thickness = ((highest - lowest) * 0.5).into();
        self.blur = seen.blur.into();
        (self.low, self.high) = (store(seen.low), store(seen.high));
        for (index, edge) in edges.into_iter().enumerate() {
            let inward = normal.cross(unit(edge));
            self.inward[index] = store(inward);
            self.edges[index] = inward.dot(seen.corners[index]).into();
        }
    }

    /// Those of `among` that the body may meet by `limit`, and a fraction before which it does not.
    #[inline(always)]
    pub fn meet<S: Simd>(
        &self,
        simd: S,
        (body, way): (&Body, &Way),
        among: u64,
        limit: f32,
    ) -> (u64, f32x8<S>) {
        let load = |column: &Column| f32x8::load_array_ref(simd, column);
        let vector = |[x, y, z]: &[Column; 3]| Wide([load(x), load(y), load(z)]);
        let (from, delta) = (Eight::splat(simd, way.from), Eight::splat(simd, way.delta));
        let blur = load(&self.blur) + way.from.abs().element_sum() * (2.0 * ERROR);
        let radius = blur + body.radius;

        let normal = vector(&self.normal);
        let (height, rise) = (normal.dot(from) - load(&self.middle), normal.dot(delta));
        let thickness = load(&self.half_thickness) + body.core_reach(simd, normal);
        let mut window = Window { enter: f32x8::splat(simd, 0.0), exit: f32x8::splat(simd, limit) };
        let (reach, rise_pace) = (thickness + radius, pace(rise));
        window.narrow(-reach - height, reach - height, rise_pace);
        if window.is_open().to_bitmask() & among == 0 {
            return (0, window.enter);
        }
        let at_plane = window.enter;

        let (low, high, core) = (vector(&self.low) - from, vector(&self.high) - from, body.core());
        for axis in 0..3 {
            let reach = radius + core[axis];
            window.narrow(low.0[axis] - reach, high.0[axis] + reach, pace(delta.0[axis]));
        }

        // The less that the ball dips into the plane, the narrower it is there.
        let away = rise * f32x8::splat(simd, 1.0).copysign(height);
        let gap = height.abs() - thickness + (away * window.enter).min(away * window.exit);
        let dip = body.dip(simd, normal, -height, radius - gap);
        let gap = gap.max(0.0);
        let width = (radius * radius - gap * gap).max(0.0).sqrt() + blur;
        let mut beside = f32x8::splat(simd, 0.0);
        for index in 0..3 {
            let inward = vector(&self.inward[index]);
            let (speed, reach) = (inward.dot(delta), body.dip_reach(simd, &dip, inward));
            let outside = load(&self.edges[index]) - inward.dot(from) - reach;
            window.narrow_to_past(outside - width, pace(speed));
            beside = beside.max(outside - speed * at_plane - blur);
        }

        // What reaches the plane beside the triangle must go on, to get nearer or to dip deeper.
        // That puts a face before its neighbours.
        let nearer = beside * (0.5 / (way.delta.abs().element_sum() + 1e-28));
        let deeper = beside * beside / (radius * 8.0) * rise_pace.abs();
        let delay = at_plane.simd_gt(0.0).select(nearer.min(deeper), at_plane);
        window.enter = window.enter.max(at_plane + delay);
        (window.is_open().to_bitmask() & among, window.enter)
    }
}
