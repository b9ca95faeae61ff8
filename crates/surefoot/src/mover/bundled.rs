//! The triangles near a moving body. They stay in sheaves until one may be struck.

use arrayvec::ArrayVec;

use crate::math::Bounds;
use crate::shape::{Form, Passing, Piece, Posed, Sheaves, Silhouette, Terrain};
use crate::simd::LANES;
use crate::world::Storage;
use crate::{ColliderId, Space};

type SheavesOf<V> = <<V as Space>::Terrain as Terrain<V>>::Sheaves;

/// In place of the index of what has not been made.
const UNMADE: u32 = u32::MAX;

#[derive(Clone, Debug, Default)]
pub struct Bundled<V: Space> {
    /// Terrains that have been found, and not yet gathered.
    pub waiting: Vec<ColliderId>,
    sheaves: SheavesOf<V>,
    /// For each sheaf: its collider, and the index of what was made from each lane.
    sources: Vec<(ColliderId, [u32; LANES])>,
    /// The lanes that the body may meet, each with the fraction before which it does not.
    pub met: Vec<(f32, u32)>,
    /// The middle of the region.
    middle: V::Precise,
    silhouette: Silhouette<V>,
    /// Of what the body has struck.
    normals: ArrayVec<V, 3>,
}

impl<V: Space> Bundled<V> {
    pub const IS_USED: bool = SheavesOf::<V>::IS_USED;

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.sheaves.count() == 0
    }

    #[inline(always)]
    pub fn start(&mut self, region: &Bounds<V::Precise>, silhouette: Silhouette<V>) {
        self.sheaves.clear();
        self.sources.clear();
        self.normals.clear();
        (self.middle, self.silhouette) = (region.centre(), silhouette);
    }

    #[inline(always)]
    pub fn gather(&mut self, id: ColliderId, posed: &Posed<V>, region: &Bounds<V::Precise>) {
        if let Form::Terrain(terrain) = &posed.shape.0 {
            self.sheaves.gather(terrain, &posed.pose, region);
        }
        while self.sources.len() < self.sheaves.count() {
            self.sources.push((id, [UNMADE; LANES]));
        }
    }

    /// Notes the normal of a surface that the body has struck.
    #[inline(always)]
    pub fn note(&mut self, normal: V::Precise) {
        let normal = V::narrow(normal);
        if !self.normals.contains(&normal) {
            if self.normals.is_full() {
                self.normals.remove(0);
            }
            self.normals.push(normal);
        }
    }

    /// Lists in `met` the lanes that the body may meet, as its centre goes a way within the region.
    #[inline(always)]
    pub fn list(&mut self, centre: V::Precise, delta: V::Precise) {
        self.met.clear();
        if !self.is_empty() {
            let (from, delta) = (V::narrow(centre - self.middle), V::narrow(delta));
            let passing = Passing { shape: &self.silhouette, from, delta, normals: &self.normals };
            self.sheaves.meet(&passing, &mut self.met);
        }
    }

    /// Lists in `met` the faces that seem to be below a point: see [`Sheaves::faces_below`].
    #[inline(always)]
    pub fn list_faces_below(&mut self, point: V::Precise, distance: f64) {
        self.met.clear();
        self.sheaves.faces_below(V::narrow(point - self.middle), distance as f32, &mut self.met);
    }

    /// Takes the lane that may be met first, unless that is after `limit`.
    #[inline(always)]
    pub fn take_earliest(&mut self, limit: f64) -> Option<usize> {
        // Fractions are not negative, so their bits sort as they do.
        let ranks =
            self.met.iter().zip(0..).map(|(lane, at)| u64::from(lane.0.to_bits() << 1) << 32 | at);
        let (fraction, lane) = self.met.swap_remove(ranks.min()? as u32 as usize);
        (f64::from(fraction) <= limit).then_some(lane as usize)
    }

    /// Calls `visit` with each lane that a ray within the region may come within `blur` of.
    #[inline(always)]
    pub fn for_each_on_ray(
        &self,
        (origin, delta): (V::Precise, V::Precise),
        blur: f64,
        visit: &mut dyn FnMut(usize),
    ) {
        let ray = (V::narrow(origin - self.middle), V::narrow(delta));
        self.sheaves.for_each_on_ray(ray, blur as f32, visit);
    }

    /// `None` if the piece is switched off.
    #[inline(always)]
    pub fn piece(
        &self,
        storage: &Storage<V>,
        lane: usize,
    ) -> Option<(ColliderId, Piece<'static, V>)> {
        let id = self.sources[lane / LANES].0;
        let posed = storage.posed(id.slot as usize);
        let Form::Terrain(terrain) = &posed.shape.0 else { return None };
        Some((id, self.sheaves.piece(terrain, &posed.pose, lane)?))
    }

    /// The index of what was made from a lane.
    #[inline(always)]
    pub fn made(&self, lane: usize) -> Option<usize> {
        let index = self.sources[lane / LANES].1[lane % LANES];
        (index != UNMADE).then_some(index as usize)
    }

    /// Adds what `make` gives for the piece in a lane to a list, and gives its index there. A lane
    /// from which nothing is made is never listed again.
    #[inline(always)]
    pub fn make<T>(
        &mut self,
        (storage, lane): (&Storage<V>, usize),
        list: &mut Vec<T>,
        make: impl FnOnce((ColliderId, Piece<'static, V>)) -> Option<T>,
    ) -> Option<usize> {
        let index = list.len();
        // With room assured, the item is made in its place and not copied there.
        list.reserve(1);
        let Some(item) = self.piece(storage, lane).and_then(make) else {
            self.sheaves.leave_out(lane);
            return None;
        };
        list.push(item);
        self.sources[lane / LANES].1[lane % LANES] = index as u32;
        Some(index)
    }
}
