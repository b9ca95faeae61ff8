//! From a file's axes and units to the caller's.

use std::ops::RangeInclusive;

use glam::{DAffine3, DMat3, DVec3};

use super::Options;
use crate::scene::Scene;
use crate::{Error, Result};

/// The largest number accepted in a position, a size or a transform. With [`SCALES`], it keeps
/// areas in world space finite.
pub(super) const MAX_MAGNITUDE: f64 = 1e30;

const SCALES: RangeInclusive<f64> = 1e-9..=1e9;

/// The axes and the unit of a file.
pub(super) struct Space {
    /// Turns the file's coordinates right-handed and y-up. It only swaps and negates them.
    pub axes: DMat3,
    /// The length of one unit in metres, or 1 if the format does not say.
    pub unit: f64,
}

impl Space {
    pub const Y_UP: Self = Self::new(DVec3::Y, DVec3::Z);
    pub const Y_UP_LEFT_HANDED: Self = Self::new(DVec3::Y, DVec3::NEG_Z);
    pub const Z_UP: Self = Self::new(DVec3::NEG_Z, DVec3::Y);

    const fn new(y_becomes: DVec3, z_becomes: DVec3) -> Self {
        Self { axes: DMat3::from_cols(DVec3::X, y_becomes, z_becomes), unit: 1.0 }
    }

    /// Converts meshes and nodes alike, rather than putting one transform above them all, so that
    /// a node which was not turned, scaled or mirrored in the editor is none of those here.
    pub fn convert(&self, mut scene: Scene, options: &Options) -> Result<Scene> {
        let scale = options.scale * self.unit;
        if !SCALES.contains(&scale) {
            return Err(Error::invalid(format_args!(
                "a scale of {scale:?} is not between {:e} and {:e}",
                SCALES.start(),
                SCALES.end()
            )));
        }
        let axes = if options.keep_axes { DMat3::IDENTITY } else { self.axes };
        let convert_point = |point: DVec3| axes * point * scale;
        let convert_transform = |transform: &mut DAffine3| {
            transform.matrix3 = axes * transform.matrix3 * axes.transpose();
            transform.translation = convert_point(transform.translation);
        };

        for mesh in &mut scene.meshes {
            for position in &mut mesh.positions {
                *position = convert_point(*position);
            }
            if axes.determinant() < 0.0 {
                mesh.triangles.iter_mut().for_each(|corners| corners.swap(1, 2));
            }
        }
        for node in &mut scene.nodes {
            convert_transform(&mut node.transform);
            for instance in &mut node.instances {
                convert_transform(&mut instance.transform);
            }
            // Only glTF has shapes, and its axes never change.
            node.physics.shapes_mut().for_each(|shape| shape.scale(scale));
        }
        Ok(scene)
    }
}
