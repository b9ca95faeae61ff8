//! Decides which triangles would hide the inside of a level.
//!
//! Those that face away from the viewer are seen through, which opens a level that is modelled only
//! from within. A roof with an outer side is found by looking for a room under it.

use anyhow::Result;
use disjoint::DisjointSet;
use fnv::FnvHashMap;
use surefoot::{Face, Filter, Hit, Vec3};

use crate::stage::{Room, Stage};

/// The least that a roof or a floor faces up or down, as a cosine.
const LEAST_RISE: f32 = 0.25;
/// The share of the rays from a place that must meet walls, and the roof, for it to be a room.
const WALLED: f32 = 0.7;
const COVERED: f32 = 0.8;
/// What is hollow and has less space than this is a pillar or a crate, as a fraction of the level.
const LEAST_HALL: f32 = 0.2;
/// What is left of a wall that is in the way, in heights of the body.
const STUB: f32 = 0.2;

#[derive(Clone, Copy, PartialEq)]
pub enum Showing {
    Front,
    /// It faces away, so it is shown only where there is nothing behind it.
    Back,
    /// It faces away and stands on a floor, so it is shown up to this height.
    Stub(f32),
    Ceiling,
    Roof,
}

pub fn showing(stage: &Stage<Vec3>, faces: &[Face<Vec3>], towards: Vec3) -> Result<Vec<Showing>> {
    let mut survey = Survey { stage, hits: Vec::new() };
    let mut showing =
        faces.iter().map(|face| survey.showing(face, towards)).collect::<Result<Vec<_>>>()?;
    // A surface goes or stays as a whole, by the vote of its area, so that none is left in rags.
    for surface in upper_surfaces(faces) {
        let mut vote = 0.0;
        for &index in &surface {
            let [a, b, c] = faces[index].corners;
            let area = (b - a).cross(c - a).length() / 2.0;
            vote += if survey.is_a_roof((a + b + c) / 3.0)? { area } else { -area };
        }
        if vote > stage.body_size.y.powi(2) {
            surface.into_iter().for_each(|index| showing[index] = Showing::Roof);
        }
    }
    Ok(showing)
}

/// The faces that face up, in groups that are joined by their corners.
fn upper_surfaces(faces: &[Face<Vec3>]) -> Vec<Vec<usize>> {
    let faces_up = |index: &usize| faces[*index].normal.y >= LEAST_RISE;
    let (mut surfaces, mut first_at) = (DisjointSet::with_len(faces.len()), FnvHashMap::default());
    for index in (0..faces.len()).filter(faces_up) {
        for corner in faces[index].corners {
            let first = first_at.entry(corner.to_array().map(f32::to_bits)).or_insert(index);
            surfaces.join(*first, index);
        }
    }
    surfaces.sets().into_iter().filter(|surface| faces_up(&surface[0])).collect()
}

struct Survey<'a> {
    stage: &'a Stage<Vec3>,
    hits: Vec<Hit<Vec3>>,
}

impl Survey<'_> {
    fn showing(&self, face: &Face<Vec3>, towards: Vec3) -> Result<Showing> {
        let (middle, height) = (face.corners.iter().sum::<Vec3>() / 3.0, self.stage.body_size.y);
        // With nothing under it, one that faces down is a floor that was wound the wrong way.
        if face.normal.dot(towards) > 0.0
            || (face.normal.y < -LEAST_RISE && !self.sees(middle, Vec3::NEG_Y, Filter::SCENERY)?)
        {
            return Ok(Showing::Front);
        }
        let fronts = Filter::SCENERY.ignoring_back_faces();
        if !self.sees(middle, -towards, fronts)? {
            return Ok(Showing::Back);
        }
        if face.normal.y < -LEAST_RISE {
            return Ok(Showing::Ceiling);
        }
        let lowest = face.corners.into_iter().fold(middle, |a, b| if b.y < a.y { b } else { a });
        let foot = lowest.move_towards(middle, height / 20.0) + face.normal * (height / 20.0);
        let stands = self.stage.world.cast_ray_any(foot, Vec3::NEG_Y * (height / 10.0), fronts)?;
        Ok(if stands { Showing::Stub(lowest.y + STUB * height) } else { Showing::Back })
    }

    fn ray(&self, from: Vec3, direction: Vec3) -> (Vec3, Vec3) {
        let start = from + direction * (self.stage.body_size.y / 100.0);
        (start, direction * self.stage.bounds.size().length())
    }

    fn sees(&self, from: Vec3, direction: Vec3, filter: Filter) -> Result<bool> {
        let (start, ray) = self.ray(from, direction);
        Ok(self.stage.world.cast_ray_any(start, ray, filter)?)
    }

    fn is_a_roof(&mut self, top: Vec3) -> Result<bool> {
        if self.sees(top, Vec3::Y, Filter::SCENERY)? {
            return Ok(false);
        }
        let (world, height) = (&self.stage.world, self.stage.body_size.y);
        let (start, ray) = self.ray(top, Vec3::NEG_Y);
        world.cast_ray_all(start, ray, Filter::SCENERY, &mut self.hits)?;
        let levels = self.hits.iter().filter(|hit| !hit.started_inside()).map(|hit| hit.point);
        let levels: Vec<_> = [top].into_iter().chain(levels).collect();
        let reach = self.stage.detail.size().max_element();
        for gap in levels.windows(2).filter(|gap| gap[0].y - gap[1].y > height) {
            let eye = gap[1].lerp(gap[0], 0.7);
            let walls = Room::round(world, eye, reach, 0.0)?;
            let is_hollow = walls.from_behind > 0.5 && walls.space(reach) < LEAST_HALL;
            if walls.walled > WALLED
                && !is_hollow
                && !world.any_at_point(eye, Filter::SCENERY)?
                && Room::round(world, gap[1].lerp(gap[0], 0.2), reach, 0.6)?.walled > COVERED
            {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
