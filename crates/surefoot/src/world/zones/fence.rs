//! A zone's faces as eight planes, which say at once whether a box is wholly in or wholly out.

use fearless_simd::{f32x8, prelude::*};

use crate::Space;
use crate::geometry::Hull;
use crate::index::Entry;
use crate::math::{Bounds, Vector};
use crate::shape::{Form, Primitive};
use crate::simd::LANES;
use crate::world::{Member, Storage};

#[derive(Clone, Copy, Debug)]
#[repr(C, align(64))]
pub struct Fence<V: Space> {
    normals: V::PerAxis<[f32; LANES]>,
    offsets: [f32; LANES],
    /// How far from the planes rounding leaves a doubt. Infinite where they are not the whole zone.
    doubt: f32,
    /// The zone's slot.
    pub zone: u32,
}

impl<V: Space> Fence<V> {
    pub fn around(storage: &Storage<V>, zone: &Entry<V, Member>) -> Self {
        let mut fence = Self {
            normals: V::per_axis(|_| [0.0; LANES]),
            offsets: [f32::MAX; LANES],
            doubt: f32::INFINITY,
            zone: zone.owner.id.slot,
        };
        let posed = storage.posed(zone.owner.slot());
        let Form::Primitive(primitive) = &posed.shape.0 else {
            return fence;
        };
        let rotation = posed.pose.rotation;
        let mut set = |lane: usize, (normal, offset): (V::Precise, f64)| {
            let normal = rotation.apply(normal);
            (0..V::AXES).for_each(|axis| fence.normals[axis][lane] = normal[axis] as f32);
            fence.offsets[lane] = (offset + normal.dot(posed.pose.position)) as f32;
        };
        match primitive {
            Primitive::Box { half } => {
                for lane in 0..2 * V::AXES {
                    set(
                        lane,
                        (Vector::along(lane / 2, [1.0, -1.0][lane % 2]), half[lane / 2].into()),
                    );
                }
            }
            Primitive::Hull(hull) if hull.planes().len() <= LANES => {
                hull.planes().enumerate().for_each(|(lane, plane)| set(lane, plane))
            }
            _ => return fence,
        }
        Self {
            doubt: (zone.bounds.magnitude() + posed.pose.position.abs().max_element() as f32)
                * 16.0
                * f32::EPSILON,
            ..fence
        }
    }

    /// Whether the box is sure to be inside the zone, and whether it is sure to be outside.
    #[inline(always)]
    pub fn classify<S: Simd>(&self, simd: S, bounds: &Bounds<V>) -> (bool, bool) {
        let mut nearest = -f32x8::load_array_ref(simd, &self.offsets);
        let mut farthest = nearest;
        for axis in 0..V::AXES {
            let normals = f32x8::load_array_ref(simd, &self.normals[axis]);
            let (low, high) = (normals * bounds.min[axis], normals * bounds.max[axis]);
            nearest += low.min(high);
            farthest += low.max(high);
        }
        (farthest.simd_lt(-self.doubt).all_true(), nearest.simd_gt(self.doubt).any_true())
    }
}
