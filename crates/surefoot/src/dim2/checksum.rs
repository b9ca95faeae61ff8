//! The digests of polygons, tile layers and masks as shapes.

use super::TileLayer;
use super::outline::ConvexPolygon;
use super::terrain::Terrain2;
use crate::digest::{Digest, Digested};

impl Digested for ConvexPolygon {
    fn digest(&self) -> u64 {
        Digest::of(|digest| {
            digest.vectors(&self.vertices).vectors(self.seams.as_flattened().as_flattened());
        })
    }
}

impl Digested for Terrain2 {
    fn digest(&self) -> u64 {
        match self {
            Self::Tiles(layer) => layer.digest(),
            Self::Sprite(sprite) => {
                Digest::of(|digest| _ = digest.u64(sprite.mask.digest()).vector(sprite.scale))
            }
        }
    }
}

impl Digested for TileLayer {
    fn digest(&self) -> u64 {
        let kinds = self.kinds_memo.get(|digest| {
            for kind in &self.kinds {
                digest.u32(kind.tag).u64(kind.shape.as_ref().map_or(0, |shape| shape.digest()));
            }
            if let Some(size) = self.pixel_size {
                digest.f64(size.x).f64(size.y);
            }
        });
        Digest::of(|digest| {
            digest.vector(self.cell_size()).u64(kinds).u64(self.chunks.digest());
            // The layer's bounds come from it.
            if let Some((first, last)) = self.extent {
                digest.vector(first.as_vec2()).vector(last.as_vec2());
            }
        })
    }
}
