//! Cuts faces into triangles.

use earcut::Earcut;
use glam::DVec3;

use crate::budget::Budget;
use crate::limits::{MAX_CONCAVE_WORK, MAX_FACE_CORNERS};
use crate::{Error, Result};

/// Scratch space that is reused from face to face.
pub(super) struct Triangulator {
    earcut: Earcut<f64>,
    ears: Vec<u32>,
    triangles: Vec<[u32; 3]>,
    work: Budget,
}

impl Default for Triangulator {
    fn default() -> Self {
        Self {
            earcut: Earcut::new(),
            ears: Vec::new(),
            triangles: Vec::new(),
            work: Budget::new(MAX_CONCAVE_WORK, "pairs of corners in concave faces"),
        }
    }
}

pub(super) fn check_corner_count(count: usize) -> Result<()> {
    if count > MAX_FACE_CORNERS {
        return Err(Error::too_large(MAX_FACE_CORNERS, "corners in one face"));
    }
    Ok(())
}

impl Triangulator {
    /// The n - 2 triangles of a face with n corners, wound as the face is. `corners` index
    /// `positions`, and so do the triangles.
    pub fn cut(&mut self, corners: &[u32], positions: &[DVec3]) -> Result<&[[u32; 3]]> {
        check_corner_count(corners.len())?;
        self.triangles.clear();
        let Some((&first, rest)) = corners.split_first() else {
            return Ok(&[]);
        };
        let fan = rest.windows(2).map(|edge| [first, edge[0], edge[1]]);
        self.triangles.extend(fan);
        if corners.len() <= 3 {
            return Ok(&self.triangles);
        }

        // A fan is what renderers draw, which matters for a bent quad. It is right unless one of
        // its triangles faces backwards.
        let facing = |triangle: &[u32; 3]| {
            let [a, b, c] = triangle.map(|index| positions[index as usize]);
            (b - a).cross(c - a)
        };
        let normal: DVec3 = self.triangles.iter().map(facing).sum();
        if self.triangles.iter().any(|t| facing(t).dot(normal) < 0.0) {
            self.work.spend(corners.len().pow(2))?;
            self.cut_concave(corners, positions, normal);
        }
        Ok(&self.triangles)
    }

    fn cut_concave(&mut self, corners: &[u32], positions: &[DVec3], normal: DVec3) {
        // Dropping an axis, unlike rotating, keeps points that were in line exactly so. The other
        // two are ordered so that the face is counter-clockwise, as earcut's triangles are.
        let dropped = normal.abs().max_position();
        let mut kept = [(dropped + 1) % 3, (dropped + 2) % 3];
        if normal[dropped] < 0.0 {
            kept.reverse();
        }
        let flatten = |&corner: &u32| kept.map(|axis| positions[corner as usize][axis]);
        self.earcut.earcut(corners.iter().map(flatten), &[], &mut self.ears);

        self.triangles.clear();
        let (ears, _) = self.ears.as_chunks::<3>();
        let ears = ears.iter().map(|ear| ear.map(|i| corners[i as usize]));
        self.triangles.extend(ears);
        // Earcut leaves out triangles with no area. Editors count them, so they are put back.
        let count = self.triangles.len().max(corners.len() - 2);
        self.triangles.resize(count, [corners[0]; 3]);
    }
}
