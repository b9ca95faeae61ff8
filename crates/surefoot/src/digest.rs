//! The hash behind [`World::checksum`](crate::World::checksum).
//!
//! It is XXH3 over little-endian numbers of fixed width, so it is the same on every platform.
//! `std::hash::Hash` would not be: it writes lengths as `usize`, and may change with the compiler.

use std::sync::OnceLock;

use arrayvec::ArrayVec;
use twox_hash::XxHash3_64;

use crate::{Rotation, Space};

/// The longest input that XXH3 takes without setting up its accumulators.
const BUFFER: usize = 240;

/// A shape, or a part of one, whose contents one number stands for.
pub trait Digested {
    fn digest(&self) -> u64;
}

/// A hash of some numbers in order.
#[derive(Default)]
pub(crate) struct Digest(ArrayVec<u8, BUFFER>);

impl Digest {
    #[inline(always)]
    pub fn of(write: impl FnOnce(&mut Self)) -> u64 {
        let mut digest = Self::default();
        write(&mut digest);
        XxHash3_64::oneshot(&digest.0)
    }

    #[inline(always)]
    pub fn bytes<const COUNT: usize>(&mut self, bytes: [u8; COUNT]) -> &mut Self {
        while self.0.try_extend_from_slice(&bytes).is_err() {
            self.condense();
        }
        self
    }

    /// Makes room, by replacing what has been written with its hash.
    #[inline(never)]
    fn condense(&mut self) {
        self.0 = XxHash3_64::oneshot(&self.0).to_le_bytes().into_iter().collect();
    }

    #[inline(always)]
    pub fn u32(&mut self, number: u32) -> &mut Self {
        self.bytes(number.to_le_bytes())
    }

    #[inline(always)]
    pub fn u64(&mut self, number: u64) -> &mut Self {
        self.bytes(number.to_le_bytes())
    }

    #[inline(always)]
    pub fn count(&mut self, count: usize) -> &mut Self {
        self.u64(count as u64)
    }

    /// The two zeros are one number.
    #[inline(always)]
    pub fn f32(&mut self, number: f32) -> &mut Self {
        self.u32((number + 0.0).to_bits())
    }

    #[inline(always)]
    pub fn f64(&mut self, number: f64) -> &mut Self {
        self.u64((number + 0.0).to_bits())
    }

    #[inline(always)]
    pub fn vector<V: Space>(&mut self, vector: V) -> &mut Self {
        (0..V::AXES).fold(self, |digest, axis| digest.f32(vector[axis]))
    }

    pub fn vectors<V: Space>(&mut self, vectors: &[V]) -> &mut Self {
        vectors.iter().fold(self.count(vectors.len()), |digest, &vector| digest.vector(vector))
    }

    #[inline(always)]
    pub fn rotation<V: Space>(&mut self, rotation: &Rotation<V>) -> &mut Self {
        (0..V::AXES).fold(self, |digest, axis| digest.vector(rotation.axes[axis]))
    }
}

/// Joins digests so that their order does not matter, and so that one can be taken out again.
pub(crate) fn unordered(digests: impl Iterator<Item = u64>) -> u64 {
    digests.fold(0, u64::wrapping_add)
}

/// A digest that is worked out when it is first needed. It is boxed so that the compiler can
/// still take its owner's other fields to stay the same throughout a search.
#[derive(Clone, Debug, Default)]
pub(crate) struct Memo(Box<OnceLock<u64>>);

impl Memo {
    #[inline]
    pub fn get(&self, write: impl FnOnce(&mut Digest)) -> u64 {
        *self.0.get_or_init(|| Digest::of(write))
    }

    pub fn forget(&mut self) {
        self.0.take();
    }
}
