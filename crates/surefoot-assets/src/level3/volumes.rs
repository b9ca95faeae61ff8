//! Shapes with an inside, fitted to vertices: hulls, spheres and capsules.

use std::collections::BTreeMap;
use std::f64::consts::TAU;

use disjoint::DisjointSet;
use glam::{DQuat, DVec3, dvec3};
use surefoot::{Placed3, Shape3};

use super::conventions::Form;
use crate::budget::Budget;
use crate::limits::MAX_HULL_WORK;
use crate::{Error, Result};

/// Sides of the polygon that stands for a circle. It keeps within 0.5% of the radius.
const SIDES: i32 = 32;

/// The thickness that a flat hull gets, as a share of its largest coordinate. Less would be lost in
/// rounding to `f32`.
const THINNEST: f64 = 1e-6;

pub(super) struct Volumes {
    work: Budget,
}

impl Default for Volumes {
    fn default() -> Self {
        let work = Budget::new(MAX_HULL_WORK, "as the sum of the squares of hulls' points");
        Self { work }
    }
}

impl Volumes {
    /// `None` if no triangle has an area.
    pub fn fit(
        &mut self,
        form: Form,
        positions: &[DVec3],
        triangles: &[[u32; 3]],
    ) -> Result<Option<Shape3>> {
        let mut parts = Vec::new();
        for points in pieces(positions, triangles, form == Form::Hulls) {
            parts.extend(match form {
                Form::Sphere => Some(sphere(&points)),
                Form::Capsule => Some(capsule(&points)),
                _ => self.hull(points)?.map(|hull| hull.at([0.0; 3])),
            });
        }
        match &parts[..] {
            [] => Ok(None),
            [hull] if matches!(form, Form::Hull | Form::Hulls) => Ok(Some(hull.shape.clone())),
            _ => Shape3::compound(parts).map(Some).map_err(Error::invalid),
        }
    }

    /// `None` if the points lie in one line. If they lie in one plane, the hull is a thin slab.
    pub fn hull(&mut self, mut points: Vec<DVec3>) -> Result<Option<Shape3>> {
        self.work.spend(points.len().saturating_pow(2))?;
        let around =
            |points: &[DVec3]| match Shape3::convex_hull(points.iter().map(|p| p.as_vec3())) {
                Err(surefoot::Error::Invalid(_)) => Ok(None),
                hull => {
                    (hull.map(Some)).map_err(|cause| Error::invalid(cause).at("its convex hull"))
                }
            };
        if let Some(hull) = around(&points)? {
            return Ok(Some(hull));
        }
        let start = points[0];
        let along = longest(points.iter().map(|point| point - start));
        let normal = longest(points.iter().map(|point| along.cross(point - start)));
        let thickness = THINNEST * longest(points.iter().copied()).length();
        points.push(mean(&points) - normal.normalize_or_zero() * thickness);
        around(&points)
    }
}

/// The distinct corners of the triangles that have an area: all together, or by connected piece.
fn pieces(positions: &[DVec3], triangles: &[[u32; 3]], apart: bool) -> Vec<Vec<DVec3>> {
    // Flat shading gives each face its own vertices, so they are joined by position.
    let (mut welded, mut points) = (BTreeMap::new(), Vec::new());
    let mut joined = DisjointSet::with_len(positions.len());
    for triangle in triangles {
        let corners @ [a, b, c] = triangle.map(|index| positions[index as usize]);
        if (b - a).cross(c - a) == DVec3::ZERO {
            continue;
        }
        let ids = corners.map(|corner| {
            let bits = (corner.as_vec3() + 0.0).to_array().map(f32::to_bits);
            *welded.entry(bits).or_insert_with(|| {
                points.push(corner);
                points.len() - 1
            })
        });
        for id in ids {
            joined.join(if apart { ids[0] } else { 0 }, id);
        }
    }
    let mut pieces = BTreeMap::<_, Vec<_>>::new();
    for (id, point) in points.into_iter().enumerate() {
        pieces.entry(joined.root_of(id)).or_default().push(point);
    }
    pieces.into_values().collect()
}

fn mean(points: &[DVec3]) -> DVec3 {
    points.iter().sum::<DVec3>() / points.len() as f64
}

fn longest(vectors: impl Iterator<Item = DVec3>) -> DVec3 {
    let longest = vectors.max_by(|a, b| a.length_squared().total_cmp(&b.length_squared()));
    longest.unwrap_or_default()
}

fn sphere(points: &[DVec3]) -> Placed3 {
    let centre = mean(points);
    let radius = longest(points.iter().map(|point| point - centre)).length();
    Shape3::sphere(radius as f32).at(centre.as_vec3())
}

/// A capsule along the direction in which the points spread most.
fn capsule(points: &[DVec3]) -> Placed3 {
    const REFINEMENTS: usize = 32;

    let centre = mean(points);
    let offsets = || points.iter().map(|point| point - centre);
    let mut axis = longest(offsets()).normalize_or(DVec3::Y);
    for _ in 0..REFINEMENTS {
        let spread: DVec3 = offsets().map(|offset| offset * offset.dot(axis)).sum();
        axis = spread.normalize_or(axis);
    }
    let axis = axis * axis.y.signum();
    let radius = longest(offsets().map(|offset| offset.reject_from(axis))).length() as f32;
    let reach = longest(offsets().map(|offset| offset.project_onto(axis))).length() as f32;
    Placed3 {
        shape: Shape3::capsule(radius, 2.0 * reach.max(radius)),
        position: centre.as_vec3(),
        rotation: DQuat::from_rotation_arc(DVec3::Y, axis).as_quat().into(),
    }
}

pub(super) fn box_corners(size: DVec3) -> Vec<DVec3> {
    let side = |corner: u8, axis: u8| f64::from(corner >> axis & 1) - 0.5;
    let corner = |corner| size * DVec3::from([0, 1, 2].map(|axis| side(corner, axis)));
    (0..8).map(corner).collect()
}

/// Points on two discs that lie `height` apart on the y axis, and on domes over them if asked.
pub(super) fn round_points(height: f64, radii: [f64; 2], has_domes: bool) -> Vec<DVec3> {
    const RINGS: i32 = 4;

    let mut points = Vec::new();
    for (radius, end) in radii.into_iter().zip([-1.0, 1.0]) {
        let mut add = |on_ball: DVec3| {
            points.push((on_ball * radius + DVec3::Y * height / 2.0) * dvec3(1.0, end, 1.0));
        };
        for ring in 0..if has_domes { RINGS } else { 1 } {
            let (up, out) = libm::sincos(TAU / 4.0 * f64::from(ring) / f64::from(RINGS));
            for side in 0..SIDES {
                let (z, x) = libm::sincos(TAU * f64::from(side) / f64::from(SIDES));
                add(dvec3(x * out, up, z * out));
            }
        }
        if has_domes {
            add(DVec3::Y);
        }
    }
    points
}
