//! The shapes, the queries, and the checks of their answers.

use std::f32::consts::TAU;

use anyhow::Result;
use glam::{Vec2, vec2};
use harness::{Contender, Disputes, Random, Workload};
use rstar::RTree;
use rstar::primitives::GeomWithData;

use super::referee::Rounded;

const SHAPES: usize = 10_000;
const SIDE: f32 = 300.0;
/// No obstacle reaches this far from its centre.
const REACH: f32 = 1.5;
/// The least distance from the origin of a ray to an obstacle.
const CLEARANCE: f64 = 0.02;
const QUERIES: usize = 10_000;
const RAY_LENGTH: f32 = 30.0;
/// Answers may differ for a query that comes this close to just touching a shape.
const GRAZE: f64 = 0.001;

pub enum Outline {
    Rect(Vec2),
    Circle { radius: f32 },
    Capsule { radius: f32, height: f32 },
    Polygon(Vec<Vec2>),
}

pub struct Obstacle {
    pub outline: Outline,
    pub centre: Vec2,
    pub angle: f32,
}

impl Obstacle {
    fn new(number: usize, random: &mut Random) -> Self {
        let radius = random.float(0.25..1.0);
        let angle = random.float(0.0..TAU);
        let (outline, angle) = match number % 5 {
            0 => (Outline::Rect(random.vec2(0.5..2.0)), 0.0),
            1 => (Outline::Rect(random.vec2(0.5..2.0)), angle),
            2 => (Outline::Circle { radius }, 0.0),
            3 => (
                Outline::Capsule { radius: radius / 2.0, height: radius + random.float(0.25..1.0) },
                angle,
            ),
            _ => (Outline::Polygon(convex_corners(radius, random)), angle),
        };
        Self { outline, centre: random.vec2(0.0..SIDE), angle }
    }

    fn rounded(&self) -> Rounded {
        let rounded = match self.outline {
            Outline::Rect(size) => Rounded::rect(size),
            Outline::Circle { radius } => Rounded::new(&[Vec2::ZERO], radius),
            Outline::Capsule { radius, height } => {
                let end = vec2(0.0, height / 2.0 - radius);
                Rounded::new(&[-end, end], radius)
            }
            Outline::Polygon(ref corners) => Rounded::new(corners, 0.0),
        };
        rounded.placed(self.centre, self.angle)
    }
}

fn convex_corners(radius: f32, random: &mut Random) -> Vec<Vec2> {
    let count = random.int(3..9);
    (0..count)
        .map(|corner| (corner as f32 + random.float(0.0..0.4)) * TAU / count as f32)
        .map(|angle| vec2(libm::cosf(angle), libm::sinf(angle)) * radius)
        .collect()
}

pub struct Field {
    pub obstacles: Vec<Obstacle>,
    /// The obstacles' centres and indices.
    centres: RTree<GeomWithData<[f32; 2], u32>>,
    random: Random,
}

impl Field {
    fn new() -> Self {
        let mut random = Random::new(2);
        let obstacles: Vec<_> =
            (0..SHAPES).map(|number| Obstacle::new(number, &mut random)).collect();
        let centres = (0..)
            .zip(&obstacles)
            .map(|(index, obstacle)| GeomWithData::new(obstacle.centre.into(), index));
        Self { centres: RTree::bulk_load(centres.collect()), obstacles, random }
    }

    /// The libraries differ on what a ray that starts inside a shape hits.
    fn free_spot(&mut self) -> Vec2 {
        loop {
            let spot = self.random.vec2(0.0..SIDE);
            let mut near = self.centres.locate_within_distance(spot.into(), REACH * REACH);
            if near.all(|centre| self.gap(centre.data, &Rounded::new(&[spot], 0.0)) > CLEARANCE) {
                return spot;
            }
        }
    }

    fn gap(&self, obstacle: u32, shape: &Rounded) -> f64 {
        self.obstacles[obstacle as usize].rounded().gap(shape)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct RayHit {
    pub obstacle: u32,
    pub fraction: f32,
}

/// The two queries, as one library answers them. Obstacles are named by their index.
pub trait Queries: Sized {
    fn new(obstacles: &[Obstacle]) -> Result<Self>;
    fn cast_ray(&self, origin: Vec2, displacement: Vec2) -> Result<Option<RayHit>>;
    fn overlapping(&mut self, centre: Vec2, size: Vec2, found: impl FnMut(u32)) -> Result<()>;
}

/// Puts a run's queries to a library and keeps the answers.
pub struct Asker<Q> {
    library: Q,
    hits: Vec<Option<RayHit>>,
    overlaps: Vec<(u32, u32)>,
}

impl<Q: Queries> Asker<Q> {
    pub fn new(field: &Field) -> Result<Self> {
        Ok(Self { library: Q::new(&field.obstacles)?, hits: Vec::new(), overlaps: Vec::new() })
    }
}

pub struct Rays {
    pub field: Field,
    /// Origins and displacements.
    rays: Vec<(Vec2, Vec2)>,
}

impl Rays {
    pub fn new() -> Self {
        Self { field: Field::new(), rays: Vec::new() }
    }
}

impl Workload for Rays {
    type Answer = Vec<Option<RayHit>>;
    const OPERATION: &'static str = "ray";

    fn advance(&mut self) {
        let field = &mut self.field;
        self.rays = (0..QUERIES)
            .map(|_| (field.free_spot(), field.random.direction2() * RAY_LENGTH))
            .collect();
    }

    fn operations(&self) -> usize {
        QUERIES
    }

    fn check(&self, ours: &Self::Answer, theirs: &Self::Answer) -> Result<()> {
        let mut disputes = Disputes::new(QUERIES);
        for ((&(origin, displacement), &ours), &theirs) in self.rays.iter().zip(ours).zip(theirs) {
            let end =
                |hit: Option<RayHit>| origin + displacement * hit.map_or(1.0, |hit| hit.fraction);
            let obstacle = |hit: Option<RayHit>| hit.map(|hit| hit.obstacle);
            if obstacle(ours) == obstacle(theirs)
                && f64::from(end(ours).distance(end(theirs))) <= GRAZE
            {
                continue;
            }
            let is_right = |hit| {
                let (path, tip) =
                    (Rounded::new(&[origin, end(hit)], 0.0), Rounded::new(&[end(hit)], 0.0));
                let mut named = obstacle(ours).into_iter().chain(obstacle(theirs));
                named.all(|obstacle| self.field.gap(obstacle, &path) >= -GRAZE)
                    && obstacle(hit).is_none_or(|obstacle| self.field.gap(obstacle, &tip) <= GRAZE)
            };
            disputes.settle(is_right(ours), is_right(theirs), || {
                format!("the ray from {origin} along {displacement} gives {ours:?} and {theirs:?}")
            })?;
        }
        Ok(())
    }
}

impl<Q: Queries> Contender<Rays> for Asker<Q> {
    fn run(&mut self, rays: &Rays) -> Result<()> {
        self.hits.clear();
        for &(origin, displacement) in &rays.rays {
            self.hits.push(self.library.cast_ray(origin, displacement)?);
        }
        Ok(())
    }

    fn answer(&self, _: &Rays) -> Vec<Option<RayHit>> {
        self.hits.clone()
    }
}

pub struct Overlaps {
    pub field: Field,
    /// Centres and sizes.
    boxes: Vec<(Vec2, Vec2)>,
}

impl Overlaps {
    pub fn new() -> Self {
        Self { field: Field::new(), boxes: Vec::new() }
    }
}

impl Workload for Overlaps {
    /// Each query's number with each obstacle that it found, sorted.
    type Answer = Vec<(u32, u32)>;
    const OPERATION: &'static str = "query";

    fn advance(&mut self) {
        let random = &mut self.field.random;
        self.boxes =
            (0..QUERIES).map(|_| (random.vec2(0.0..SIDE), random.vec2(1.0..6.0))).collect();
    }

    fn operations(&self) -> usize {
        QUERIES
    }

    fn check(&self, ours: &Self::Answer, theirs: &Self::Answer) -> Result<()> {
        let mut disputes = Disputes::new(QUERIES);
        for ((query, obstacle), side) in harness::differences(ours, theirs) {
            let (centre, size) = self.boxes[query as usize];
            let gap = self.field.gap(obstacle, &Rounded::rect(size).placed(centre, 0.0));
            let is_right = |answer: &Self::Answer| {
                let times_found =
                    answer.iter().filter(|&&found| found == (query, obstacle)).count();
                times_found == usize::from(gap < 0.0) || gap.abs() <= GRAZE
            };
            disputes.settle(is_right(ours), is_right(theirs), || {
                format!("only {side} finds shape {obstacle}, {gap} from the box of size {size} at {centre}")
            })?;
        }
        Ok(())
    }
}

impl<Q: Queries> Contender<Overlaps> for Asker<Q> {
    fn run(&mut self, overlaps: &Overlaps) -> Result<()> {
        self.overlaps.clear();
        for (query, &(centre, size)) in (0..).zip(&overlaps.boxes) {
            self.library
                .overlapping(centre, size, |obstacle| self.overlaps.push((query, obstacle)))?;
        }
        Ok(())
    }

    fn answer(&self, _: &Overlaps) -> Vec<(u32, u32)> {
        let mut overlaps = self.overlaps.clone();
        overlaps.sort_unstable();
        overlaps
    }
}
