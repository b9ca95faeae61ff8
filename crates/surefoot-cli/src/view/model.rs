//! A 3D level from above, with its roofs off, coloured by what a walker can stand on.

use std::collections::BTreeSet;

use anyhow::{Result, ensure};
use surefoot::{Bounds, Drawing3, Face, Ink, Mover3, Role, Vec2, Vec3, vec2, vec3};

use super::Args;
use super::canvas::{Canvas, MARK_SIZE};
use super::findings::Findings;
use super::page::Page;
use super::raster::{Camera, NOTHING, Raster};
use super::roofs::{self, Showing};
use crate::numbers::finite;
use crate::output::{self, counted};
use crate::stage::Stage;
use crate::theme;

const BORDER: f32 = 36.0;
const TILT: f32 = 48.0;
/// Of these, the one is taken at which the level looks largest.
const TURNS: [f32; 2] = [28.0, 118.0];
/// Samples across each pixel.
const FINENESS: i32 = 2;
/// The cosine between two faces below which a line is drawn where they meet.
const CREASE: f32 = 0.93;
/// How far round a pixel to look for what darkens it, in samples.
const NOOKS: [(i32, i32); 12] = [
    (3, 1),
    (-2, 4),
    (6, -3),
    (3, 8),
    (-9, 6),
    (13, 3),
    (-3, 15),
    (13, 13),
    (-19, 8),
    (8, 23),
    (25, 9),
    (-19, 23),
];

#[derive(clap::Args, Default, PartialEq)]
#[command(next_help_heading = "3D view")]
pub struct CameraFlags {
    /// Look from this far round from +z, towards +x [default: along the level's shorter side]
    #[arg(long, value_name = "DEGREES", allow_hyphen_values = true, value_parser = finite)]
    turn: Option<f32>,
    /// Look down by this much; 90 gives a plan [default: 48]
    #[arg(long, value_name = "DEGREES", value_parser = clap::value_parser!(u8).range(0..=90))]
    tilt: Option<u8>,
    /// Leave out all that is above this height, to see a lower floor
    #[arg(long, value_name = "HEIGHT", allow_hyphen_values = true, value_parser = finite)]
    cut: Option<f32>,
    /// Show the level from outside, with its roofs and near walls
    #[arg(long)]
    keep_roofs: bool,
}

pub fn page(args: &Args, mut stage: Stage<Vec3>) -> Result<Page> {
    let (flags, mover) = (&args.camera, args.findings.mover.walker()?);
    let margin = stage.bounds.size().max_element() / 20.0;
    let all = Bounds { min: stage.bounds.min - margin, max: stage.bounds.max + margin };
    let is_cropped = args.region.is_none() && stage.detail != stage.bounds;
    let mut region = args.region()?.unwrap_or(if is_cropped { stage.detail } else { all });
    region.max.y = region.max.y.min(flags.cut.unwrap_or(f32::INFINITY));
    let (mut solids, mut zones) = (Drawing3::new(), Drawing3::new());
    solids.set_faces(true);
    zones.set_faces(true);
    if region.max.y > region.min.y {
        solids.set_region(Some(region))?;
        zones.set_region(Some(region))?;
        for id in stage.world.ids() {
            let is_zone = stage.world.role(id)? == Role::Zone;
            stage.world.draw_collider(id, if is_zone { &mut zones } else { &mut solids })?;
        }
    }
    let faces = solids.faces();
    let (low, high) = (output::place(stage.bounds.min), output::place(stage.bounds.max));
    let framed = if faces.is_empty() { zones.faces() } else { faces };
    ensure!(!stage.world.is_empty(), "there is nothing to draw");
    ensure!(
        !framed.is_empty(),
        "--region or --cut leaves nothing: the level runs from {low} to {high}"
    );

    let corners =
        || framed.iter().flat_map(|face| face.corners).map(|it| it.clamp(region.min, region.max));
    let (most, tilt) = (vec2(1.0, 0.7) * args.size as f32, flags.tilt.map_or(TILT, f32::from));
    let turns = flags.turn.map_or(TURNS.to_vec(), |turn| vec![turn]);
    let cameras = turns
        .into_iter()
        .map(|turn| (turn, Camera::fitting(corners(), [turn, tilt], most, BORDER)));
    let larger =
        |a: (f32, Camera), b: (f32, Camera)| if b.1.scale > 1.1 * a.1.scale { b } else { a };
    let (turn, camera) = cameras.reduce(larger).expect("there is a turn");
    let sun = Camera::fitting(corners(), [turn - 42.0, 58.0], Vec2::splat(most.x * 1.6), 4.0);

    let showing = match flags.keep_roofs {
        true => vec![Showing::Front; faces.len()],
        false => roofs::showing(&stage, faces, camera.towards())?,
    };
    let (mut seen, mut lit) = (Raster::new(camera.magnified(FINENESS as f32)), Raster::new(sun));
    let cut = Some(&region).filter(|region| **region != all);
    for ((face, &showing), index) in faces.iter().zip(&showing).zip(0..) {
        match showing {
            Showing::Front => {
                seen.add(index, face.corners, true, cut);
                lit.add(index, face.corners, true, cut);
            }
            Showing::Back => seen.add(index, face.corners, false, cut),
            Showing::Stub(top) => {
                let low = Bounds { max: region.max.with_y(top.min(region.max.y)), ..region };
                seen.add(index, face.corners, true, Some(&low));
            }
            Showing::Ceiling | Showing::Roof => {}
        }
    }
    let sides = faces.iter().map(|face| Side::of(face, camera.towards(), &mover)).collect();
    let mut canvas = Shading { seen, lit, sides, heights: stage.detail }.paint(camera.size)?;

    let project = |point| camera.project(point).truncate();
    canvas.draw(&zones, project, 2.0);
    let mut notes =
        vec![format!("{} units", size_of(&stage.bounds)), counted(faces.len(), "triangle")];
    notes.extend(showing.contains(&Showing::Roof).then(|| "roofs off".into()));
    notes.extend(is_cropped.then(|| "bare ground cropped".into()));
    let mut findings = Findings::new(&args.findings, &mut stage, MARK_SIZE / camera.scale)?;
    findings.name_places(&stage, region)?;
    findings.draw(&mut canvas, project, !args.no_labels);
    notes.extend(findings.notes);
    Ok(Page { title: stage.name, notes, canvas, names: &[] })
}

fn size_of(bounds: &Bounds<Vec3>) -> String {
    let decimals = if bounds.size().max_element() < 10.0 { 2 } else { 0 };
    bounds.size().to_array().map(|side| format!("{side:.decimals$}")).join(" x ")
}

/// The side of a face that the viewer sees.
struct Side {
    normal: Vec3,
    ink: Ink,
}

impl Side {
    fn of(face: &Face<Vec3>, towards: Vec3, mover: &Mover3) -> Self {
        let normal = face.normal * face.normal.dot(towards).signum();
        let ink = if face.ink == Ink::Solid { Ink::of_surface(normal, mover) } else { face.ink };
        Self { normal, ink }
    }
}

struct Shading {
    seen: Raster,
    /// As the sun sees it.
    lit: Raster,
    sides: Vec<Side>,
    heights: Bounds<Vec3>,
}

impl Shading {
    fn paint(&self, size: Vec2) -> Result<Canvas> {
        let mut canvas = Canvas::new(size, theme::PANEL)?;
        let (columns, mut inks) = (size.x as i32, BTreeSet::new());
        for (pixel, index) in canvas.pixmap.data_mut().as_chunks_mut::<4>().0.iter_mut().zip(0..) {
            let (x, y) = (index % columns * FINENESS, index / columns * FINENESS);
            let (openness, mut sum) = (self.openness(x, y), Vec3::ZERO);
            for within in 0..FINENESS * FINENESS {
                sum += self.colour(x + within % FINENESS, y + within / FINENESS, openness);
            }
            let mean = sum / (FINENESS * FINENESS) as f32 + 0.5;
            pixel[..3].copy_from_slice(&[mean.x as u8, mean.y as u8, mean.z as u8]);
            inks.extend(self.side(x, y).map(|side| side.ink));
        }
        canvas.inks = inks;
        Ok(canvas)
    }

    #[inline]
    fn side(&self, x: i32, y: i32) -> Option<&Side> {
        self.sides.get(self.seen.at(x, y).index as usize)
    }

    #[inline]
    fn point(&self, x: i32, y: i32) -> Vec3 {
        self.seen.camera.unproject(vec3(
            x as f32 + 0.5,
            y as f32 + 0.5,
            self.seen.at(x, y).nearness,
        ))
    }

    fn colour(&self, x: i32, y: i32, openness: f32) -> Vec3 {
        let Some(&Side { normal, ink }) = self.side(x, y) else { return theme::rgb(theme::PANEL) };
        let point = self.point(x, y);
        let sun = normal.dot(self.lit.camera.towards()).max(0.0) * self.sunlit(point, normal);
        // Higher floors are lighter, which tells storeys apart.
        let height = (point.y - self.heights.min.y) / self.heights.size().y.max(1e-6);
        let light = (0.5 + 0.08 * normal.y + 0.42 * sun) * openness * (0.88 + 0.24 * height);
        let is_edge = [(1, 0), (0, 1)].into_iter().any(|(across, down)| {
            let (x, y) = (x + across, y + down);
            self.side(x, y).is_some_and(|next| {
                let step = normal.dot(self.point(x, y) - point).abs() * self.seen.camera.scale;
                next.normal.dot(normal) < CREASE || step > 2.0
            })
        });
        theme::rgb(ink.colour()) * light * if is_edge { 0.45 } else { 1.0 }
    }

    /// From 0 in shadow to 1.
    fn sunlit(&self, point: Vec3, normal: Vec3) -> f32 {
        // Off the surface, so that it does not shade itself.
        let at = self.lit.camera.project(point + normal * (3.0 / self.lit.camera.scale));
        let is_lit = |&(x, y): &(f32, f32)| {
            self.lit.at((at.x + x) as i32, (at.y + y) as i32).nearness < at.z + 1.0
        };
        [(-0.9, -0.3), (0.3, -0.9), (0.9, 0.3), (-0.3, 0.9)].iter().filter(|it| is_lit(it)).count()
            as f32
            / 4.0
    }

    /// Less than 1 in a nook: where the surroundings are nearer than a flat surface would be.
    fn openness(&self, x: i32, y: i32) -> f32 {
        let middle = self.seen.at(x, y);
        if middle.index == NOTHING {
            return 1.0;
        }
        let hollow = |&(across, down): &(i32, i32)| {
            let (a, b) = (self.seen.at(x + across, y + down), self.seen.at(x - across, y - down));
            let depth = (a.nearness + b.nearness) / 2.0 - middle.nearness;
            let steepness = depth / (across.abs() + down.abs()) as f32;
            // What is far in front is no part of the nook.
            steepness.min(1.5 - steepness).max(0.0)
        };
        1.0 - 0.7 * NOOKS.iter().map(hollow).sum::<f32>() / NOOKS.len() as f32
    }
}
