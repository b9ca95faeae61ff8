//! The digests of the shapes that every dimension has.

use super::{Compound, Form, Part, Primitive, Shape};
use crate::Space;
use crate::digest::{Digest, Digested};

impl<V: Space> Shape<V> {
    #[inline(always)]
    pub(crate) fn add_to(&self, digest: &mut Digest) {
        match &self.0 {
            Form::Primitive(primitive) => primitive.add_to(digest),
            Form::Compound(compound) => _ = digest.bytes(*b"C").u64(compound.digest()),
            Form::Terrain(terrain) => _ = digest.bytes(*b"T").u64(terrain.digest()),
            Form::Invalid(_) => {}
        }
    }
}

impl<V: Space> Primitive<V> {
    #[inline(always)]
    fn add_to(&self, digest: &mut Digest) {
        match *self {
            Self::Box { half } => digest.bytes(*b"B").vector(half),
            Self::Round { start, end, radius } => {
                digest.bytes(*b"R").vector(start).vector(end).f32(radius)
            }
            Self::Hull(ref hull) => digest.bytes(*b"H").u64(hull.digest()),
        };
    }
}

impl<V: Space> Digested for Compound<V> {
    fn digest(&self) -> u64 {
        self.memo.get(|digest| {
            for member in &self.members {
                member.primitive.add_to(digest);
                for axis in 0..V::AXES {
                    digest.f64(member.pose.position[axis]);
                }
                let child = if let Part::Child(index) = member.part { index } else { u32::MAX };
                digest.rotation(&member.pose.rotation).u32(child);
            }
        })
    }
}
